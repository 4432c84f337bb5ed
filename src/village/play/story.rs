//! The events of a game as a reader who sees the cards would tell them.

use crate::village::Team;
use crate::village::cast::{RoleId, RoleSet};
use crate::village::table::{Band, Flag};

/// An event, or the absence of one that could have happened at that point.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Beat {
    /// Each new claim with the role of its maker, or with None if nobody made it.
    /// No claims at all end the day's calls.
    Answers(Vec<(RoleSet, Option<RoleId>)>),
    /// Those of the true seers, or those of the fakes.
    Reports {
        are_fake: bool,
        said: Vec<Said>,
    },
    Lynch(Option<Who>),
    Drag(Who),
    Shot(Who),
    Bite(Option<Who>),
    Saved(bool),
    /// The victim is one that no bite kills.
    Unharmed,
    Revenge(Who),
    /// How many died of inspection.
    Cursed(usize),
    Verdict(Option<Team>),
    PowerPlay(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Who {
    pub standing: Standing,
    pub role: RoleId,
}

/// What the town knows a seat as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Standing {
    /// The cohort of that number.
    Named(u32),
    Accused,
    Claimant(RoleSet),
    /// Found human, or the subject of an `is` line.
    Noted,
    Grey,
}

/// A seer claimant's report on a living seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Said {
    pub wolf: bool,
    pub on_wolf: bool,
}

impl Who {
    pub fn of(band: &Band) -> Self {
        let standing = match band.seat {
            Some(cohort) => Standing::Named(cohort),
            None if band.is(Flag::Accused) => Standing::Accused,
            None if !band.claim.is_empty() => Standing::Claimant(band.claim),
            None if band.is(Flag::Noted) => Standing::Noted,
            None => Standing::Grey,
        };
        Self { standing, role: band.role }
    }
}
