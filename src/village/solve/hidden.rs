//! One way that things may secretly stand, and the seats of such a game as the rules see them.

use smallvec::SmallVec;

use super::marks::{Mark, Marks, Rename, Seat, moved};
use super::public::{PublicState, REPORTED_ON};
use crate::village::model::{EventKind, RoleId, RoleSet, Verb};
use crate::village::rules::{SeatList, State};

/// In place of a role that is unknown or no longer matters.
const BLANK: RoleId = RoleId::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct HiddenState {
    pub roles: SmallVec<[RoleId; 16]>,
    /// What seats must remember: a seer's untold `Looked`, a fake's ordered one, a guard's `Barred`
    /// and any `Spent`. A stamped mark is a memory of the wolves', and its stamp gives its order.
    pub marks: Marks,
}

impl HiddenState {
    pub fn role(&self, seat: Seat) -> RoleId {
        self.roles[usize::from(seat)]
    }

    /// The stamp for the wolves' next memory.
    pub fn next_age(&self) -> u8 {
        self.marks.iter().map(|mark| mark.stamp).max().unwrap_or(0).saturating_add(1)
    }

    /// What the wolves know of it, where `pack` is the roles of their team.
    pub fn view(&self, pack: RoleSet) -> Self {
        let is_theirs = |role: RoleId| role != BLANK && pack.contains(role);
        let mut marks = self.marks.clone();
        marks.retain(|mark| mark.stamp > 0 || is_theirs(self.role(mark.by)));
        let known = |&role: &RoleId| if is_theirs(role) { role } else { BLANK };
        Self { roles: self.roles.iter().map(known).collect(), marks }
    }

    pub fn without_looks(&self) -> Self {
        let mut world = self.clone();
        world.marks.retain(|mark| mark.stamp > 0 || !matches!(mark.kind, EventKind::Looked { .. }));
        world
    }

    /// Drops what no longer affects the game and the wolves never knew.
    pub fn tidy(&mut self, scene: &PublicState, pack: RoleSet) {
        let roles = &self.roles;
        self.marks.retain(|mark| match mark.kind {
            _ if mark.stamp > 0 => true,
            EventKind::Barred => scene.is_alive(mark.by) && scene.is_alive(mark.at),
            EventKind::Spent { .. } if pack.contains(roles[usize::from(mark.by)]) => true,
            _ => scene.is_alive(mark.by),
        });
        self.blank(scene, |role| !pack.contains(role));
    }

    /// Without what the wolves remember but no longer affects the game.
    pub fn without_memories(&self, scene: &PublicState) -> Self {
        let mut world = self.clone();
        world.blank(scene, |_| true);
        world.marks.retain(|mark| mark.stamp == 0 && scene.is_alive(mark.by));
        world
    }

    fn blank(&mut self, scene: &PublicState, may_go: impl Fn(RoleId) -> bool) {
        for (seat, role) in (0..).zip(&mut self.roles) {
            if *role != BLANK && !scene.speaks_of(seat) && may_go(*role) {
                *role = BLANK;
            }
        }
    }
}

impl Rename for HiddenState {
    fn renamed(&self, to: &[Seat]) -> Self {
        Self { roles: moved(&self.roles, to), marks: self.marks.renamed(to) }
    }
}

/// A game as it stood when a phase began, but for the deaths since.
#[derive(Clone, Copy)]
pub struct ListedSeats<'a> {
    pub scene: &'a PublicState,
    pub world: &'a HiddenState,
    /// A bit for each seat.
    alive: u64,
    pub armed: Option<usize>,
}

impl<'a> ListedSeats<'a> {
    pub fn new(scene: &'a PublicState, world: &'a HiddenState) -> Self {
        let alive = scene.living().fold(0, |bits, seat| bits | 1 << seat);
        let armed = scene.marks.seats(EventKind::Armed).next().map(usize::from);
        Self { scene, world, alive, armed }
    }

    pub fn bury(&mut self, seat: usize) {
        self.alive &= !(1 << seat);
    }

    pub fn places(&self) -> impl Iterator<Item = usize> + use<> {
        let alive = self.alive;
        (0..self.world.roles.len()).filter(move |seat| alive >> seat & 1 == 1)
    }
}

impl State for ListedSeats<'_> {
    fn role(&self, seat: usize) -> RoleId {
        self.world.roles[seat]
    }

    fn claim(&self, seat: usize) -> RoleSet {
        self.scene.seats[seat].claim
    }

    fn living(&self) -> impl Iterator<Item = (RoleId, usize)> {
        self.places().map(|seat| (self.role(seat), 1))
    }

    fn holders(&mut self, roles: RoleSet) -> SeatList {
        if roles.is_empty() {
            return SeatList::new();
        }
        self.places().filter(|&seat| roles.contains(self.role(seat))).collect()
    }

    fn dead(&mut self) -> SeatList {
        (0..self.world.roles.len()).filter(|seat| self.alive >> seat & 1 == 0).collect()
    }

    fn armed(&self) -> Option<usize> {
        self.armed
    }

    fn has_looked(&self, actor: usize, seat: usize) -> bool {
        let reported = Mark::new(REPORTED_ON, actor as Seat, seat as Seat);
        let is_look = |mark: Mark| {
            matches!(mark.kind, EventKind::Looked { .. })
                && Mark { kind: REPORTED_ON, ..mark } == reported
        };
        self.scene.marks.has(reported) || self.world.marks.iter().any(is_look)
    }

    fn is_barred(&self, actor: usize, seat: usize) -> bool {
        self.world.marks.has(Mark::new(EventKind::Barred, actor as Seat, seat as Seat))
    }

    fn spent(&self, actor: usize, verb: Verb) -> u8 {
        let count = |mark: Mark| match mark.kind {
            EventKind::Spent { verb: it, uses } if it == verb && usize::from(mark.by) == actor => {
                Some(uses)
            }
            _ => None,
        };
        self.world.marks.iter().find_map(count).unwrap_or(0)
    }
}
