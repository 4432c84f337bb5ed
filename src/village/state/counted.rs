//! One way that a game may stand, as bands of seats that are alike.

use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;

use smallvec::SmallVec;

use super::{Memory, MemorySlot};
use crate::village::model::{Event, EventKind, Reading, RoleId, RoleSet, Spent, Verb};
use crate::village::rules::{Seat, SeatList, State};

/// Seats that nothing, public or hidden, tells apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Band {
    /// Seats share a class as long as no public event has parted them. Only `Knowledge` needs it.
    pub class: u32,
    /// One more than its cohort, if the plan singles it out.
    cohort: Option<NonZeroU32>,
    pub claim: RoleSet,
    flags: u8,
    pub role: RoleId,
    /// Where this one seat remembers those whom it has inspected.
    pub looks: MemorySlot,
    /// Where this one seat remembers whom it protected last night.
    pub guards: MemorySlot,
    pub spent: Spent,
    /// What each slot remembers of it, a byte each.
    pub(super) memories: u64,
    pub count: u32,
}

/// Three words in place of ten fields: hashing is much of a sweep's time.
impl Hash for Band {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let small = [self.flags, self.role, self.looks.number(), self.guards.number()];
        let spent = self.spent.iter().fold(0, |all, &uses| all << 8 | u32::from(uses));
        let cohort = self.cohort.map_or(0, NonZeroU32::get);
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        hasher.write_u64(pair(self.count ^ spent << 16, u32::from_le_bytes(small)));
        hasher.write_u64(pair(self.class ^ cohort.rotate_left(16), self.claim.bits()));
        hasher.write_u64(self.memories);
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Flag {
    Dead = 1,
    /// Its shot comes next.
    Armed = 2,
    /// Not grey.
    Noted = 4,
    Accused = 8,
    /// A medium knows whether it was a wolf.
    Autopsied = 16,
    /// The medium claimants have yet to report on it.
    Unreported = 32,
}

impl Band {
    #[inline]
    pub fn is(&self, flag: Flag) -> bool {
        self.flags & flag as u8 != 0
    }

    #[inline]
    pub fn set(&mut self, flag: Flag, on: bool) {
        self.flags = self.flags & !(flag as u8) | if on { flag as u8 } else { 0 };
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        !self.is(Flag::Dead)
    }

    /// Whether it holds a role that it claims.
    pub fn is_honest(&self) -> bool {
        self.claim.contains(self.role)
    }

    /// Its cohort, if the plan singles it out.
    pub fn cohort(&self) -> Option<usize> {
        self.cohort.map(|number| number.get() as usize - 1)
    }

    pub fn single_out(&mut self, cohort: usize) {
        self.cohort = NonZeroU32::new(cohort as u32 + 1);
    }

    /// The same record for so many seats of this role.
    pub fn dealt(self, role: RoleId, count: usize) -> Self {
        Self { role, count: count as u32, ..self }
    }

    /// Without its count or anything that slots remember.
    pub(super) fn bare(self) -> Self {
        Self { looks: MemorySlot::NONE, guards: MemorySlot::NONE, memories: 0, count: 0, ..self }
    }
}

/// A band keeps its place until `tidy` or `drop_dead`. The place of a band of one is its seat.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct CountedSeats {
    pub bands: SmallVec<[Band; 3]>,
}

/// The derived one would copy band by band.
impl Clone for CountedSeats {
    fn clone(&self) -> Self {
        Self { bands: SmallVec::from_slice(&self.bands) }
    }

    fn clone_from(&mut self, other: &Self) {
        self.bands.clear();
        self.bands.extend_from_slice(&other.bands);
    }
}

impl CountedSeats {
    /// The places of the living.
    #[inline]
    pub fn places(&self) -> impl Iterator<Item = usize> {
        self.bands.iter().enumerate().filter(|(_, band)| band.is_alive()).map(|(at, _)| at)
    }

    pub fn has_living(&self, roles: RoleSet) -> bool {
        self.bands.iter().any(|band| band.is_alive() && roles.contains(band.role))
    }

    /// Gives one seat of a band a place of its own.
    #[inline]
    pub fn take_one(&mut self, at: usize) -> Seat {
        if self.bands[at].count == 1 {
            return at;
        }
        self.bands[at].count -= 1;
        self.bands.push(Band { count: 1, ..self.bands[at] });
        self.bands.len() - 1
    }

    /// Gives each seat of the bands that pass the test a place of its own.
    pub fn take_all(&mut self, test: impl Fn(&Band) -> bool) -> SeatList {
        let mut seats = SeatList::new();
        for at in 0..self.bands.len() {
            if test(&self.bands[at]) {
                (0..self.bands[at].count).for_each(|_| seats.push(self.take_one(at)));
            }
        }
        seats
    }

    /// The living whose looks are followed.
    #[inline]
    pub fn lookers(&self) -> SeatList {
        let bands = self.bands.iter().enumerate();
        bands.filter(|(_, band)| band.looks.is_held()).map(|(at, _)| at).collect()
    }

    /// Takes in what an event means for the rules.
    #[inline]
    pub fn apply(&mut self, event: Event) {
        match (event.kind, event.by, event.at) {
            (EventKind::Died, _, Some(at)) => self.bury(at),
            (EventKind::Armed, _, Some(at)) => self.bands[at].set(Flag::Armed, true),
            (EventKind::Shot, Some(by), _) => self.bands[by].set(Flag::Armed, false),
            (EventKind::Claimed(claim), Some(by), _) => self.bands[by].claim = claim,
            (EventKind::Spent { verb, uses }, Some(by), _) => {
                let counts = Verb::OPTIONAL.iter().zip(&mut self.bands[by].spent);
                counts.filter(|(it, _)| **it == verb).for_each(|(_, spent)| *spent = uses);
            }
            (EventKind::Barred, Some(by), at) => {
                self.rewrite(self.bands[by].guards, |_| Memory::NONE);
                self.remember(self.bands[by].guards, at, Memory::TOLD);
            }
            (EventKind::Looked { night }, Some(by), at) => {
                self.remember(self.bands[by].looks, at, Memory::untold(night));
            }
            (EventKind::Reported { night, reading: Reading::Nothing }, Some(by), _) => {
                let unsaid = |it: Memory| if it.night() == Some(night) { Memory::NONE } else { it };
                self.rewrite(self.bands[by].looks, unsaid);
            }
            (EventKind::Reported { .. }, Some(by), Some(at)) => {
                self.remember(self.bands[by].looks, Some(at), Memory::TOLD);
            }
            _ => {}
        }
    }

    /// What he remembered dies with him.
    #[inline]
    fn bury(&mut self, seat: Seat) {
        let band = &mut self.bands[seat];
        band.set(Flag::Dead, true);
        band.spent = Default::default();
        let slots = [&mut band.looks, &mut band.guards].map(std::mem::take);
        slots.into_iter().for_each(|slot| self.rewrite(slot, |_| Memory::NONE));
    }

    /// Removes the dead, and closes the gaps that they leave in the numbers of the classes.
    pub fn drop_dead(&mut self) {
        for at in (0..self.bands.len()).rev() {
            if !self.bands[at].is_alive() {
                self.bands.swap_remove(at);
            }
        }
        if self.bands.iter().any(|band| band.class > 0) {
            let mut classes: SmallVec<[_; 16]> = self.bands.iter().map(|it| it.class).collect();
            classes.sort_unstable();
            classes.dedup();
            for band in &mut self.bands {
                band.class = classes.partition_point(|&class| class < band.class) as u32;
            }
        }
    }

    /// Sorts the bands and joins those that are alike, so that equal positions compare equal.
    pub fn tidy(&mut self) {
        self.bands.sort_unstable();
        self.bands.dedup_by(|next, kept| {
            let alike = Band { count: kept.count, ..*next } == *kept;
            kept.count += if alike { next.count } else { 0 };
            alike
        });
    }
}

impl State for CountedSeats {
    #[inline]
    fn role(&self, seat: Seat) -> RoleId {
        self.bands[seat].role
    }

    fn claim(&self, seat: Seat) -> RoleSet {
        self.bands[seat].claim
    }

    #[inline]
    fn living(&self) -> impl Iterator<Item = (RoleId, usize)> {
        let living = self.bands.iter().filter(|band| band.is_alive());
        living.map(|band| (band.role, band.count as usize))
    }

    #[inline]
    fn holders(&mut self, roles: RoleSet) -> SeatList {
        if roles.is_empty() {
            return SeatList::new();
        }
        self.take_all(|band| band.is_alive() && roles.contains(band.role))
    }

    fn dead(&mut self) -> SeatList {
        self.take_all(|band| !band.is_alive())
    }

    #[inline]
    fn armed(&self) -> Option<Seat> {
        self.bands.iter().position(|band| band.is(Flag::Armed))
    }

    #[inline]
    fn has_looked(&self, actor: Seat, seat: Seat) -> bool {
        self.bands[seat].memory(self.bands[actor].looks) != Memory::NONE
    }

    fn is_barred(&self, actor: Seat, seat: Seat) -> bool {
        self.bands[seat].memory(self.bands[actor].guards) != Memory::NONE
    }

    fn spent(&self, actor: Seat, verb: Verb) -> u8 {
        let mut counts = Verb::OPTIONAL.into_iter().zip(self.bands[actor].spent);
        counts.find(|&(it, _)| it == verb).map_or(0, |(_, uses)| uses)
    }
}
