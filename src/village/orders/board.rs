//! A moment of a game, as orders see it.

use smallvec::SmallVec;

use crate::village::model::{Cast, RoleId, RoleSet};

#[derive(Clone, Debug, Default)]
pub struct Board {
    pub day: usize,
    pub peace: bool,
    pub living: SmallVec<[Face; 12]>,
}

/// The public record of `count` living seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Face {
    /// It may be left out unless the plan singles it out.
    pub cohort: Option<usize>,
    pub claim: RoleSet,
    pub grey: bool,
    pub accused: bool,
    pub suspect: bool,
    pub proven: Option<RoleId>,
    /// Its role, if that is of the wolves' team. Only the wolves' orders see it.
    pub holds: Option<RoleId>,
    /// Zero for a place that holds no living seat.
    pub count: usize,
}

impl Board {
    /// The places that hold a living seat.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.living.len()).filter(|&at| self.living[at].count > 0)
    }

    pub fn is_wolf(&self, at: usize, cast: &Cast) -> bool {
        self.living[at].holds.is_some_and(|role| cast[role].is_wolf())
    }
}
