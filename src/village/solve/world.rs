//! One way that things may secretly stand.

use smallvec::SmallVec;

use super::marks::{Kind, Marks, Rename, Seat, moved};
use super::scene::Scene;
use crate::village::cast::{RoleId, RoleSet};

/// In place of a role that is unknown or no longer matters.
pub const BLANK: RoleId = RoleId::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct World {
    pub roles: SmallVec<[RoleId; 16]>,
    pub marks: Marks,
}

impl World {
    pub fn role(&self, seat: Seat) -> RoleId {
        self.roles[usize::from(seat)]
    }

    /// How many memories the wolves have, which puts the next one in its order.
    pub fn memories(&self) -> u8 {
        self.marks.iter().filter(|mark| mark.kind.is_memory()).count() as u8
    }

    /// What the wolves know of it, where `pack` is the roles of their team.
    pub fn view(&self, pack: RoleSet) -> Self {
        let known =
            |&role: &RoleId| if role != BLANK && pack.contains(role) { role } else { BLANK };
        let mut marks = self.marks.clone();
        marks.retain(|mark| mark.kind == Kind::Given || mark.kind.is_memory());
        Self { roles: self.roles.iter().map(known).collect(), marks }
    }

    /// Drops what no longer affects the game and the wolves never knew.
    pub fn tidy(&mut self, scene: &Scene, pack: RoleSet) {
        self.blank(scene, |role| !pack.contains(role));
        self.marks.retain(|mark| match mark.kind {
            Kind::Guarded => scene.is_alive(mark.by) && scene.is_alive(mark.at),
            Kind::Looked { .. } | Kind::Given => scene.is_alive(mark.by),
            _ => true,
        });
    }

    /// Without what the wolves remember but no longer affects the game.
    pub fn without_memories(&self, scene: &Scene) -> Self {
        let mut world = self.clone();
        world.blank(scene, |_| true);
        world.marks.retain(|mark| !mark.kind.is_memory());
        world
    }

    fn blank(&mut self, scene: &Scene, may_go: impl Fn(RoleId) -> bool) {
        for (seat, role) in (0..).zip(&mut self.roles) {
            if *role != BLANK && !scene.speaks_of(seat) && may_go(*role) {
                *role = BLANK;
            }
        }
    }
}

impl Rename for World {
    fn renamed(&self, to: &[Seat]) -> Self {
        Self { roles: moved(&self.roles, to), marks: self.marks.renamed(to) }
    }
}
