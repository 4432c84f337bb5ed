//! The lines of a log: a game as it was played, one event a line.

use super::{Reading, Role, SeatName, Team, Verb};
use crate::prob::Ratio;

/// Seats are given as they were typed, which may be the start of a name. The roster, `rules`,
/// `is`, `suspect` and `may hide` are ordinary facts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LogEntry {
    /// Stands first, and makes the village a log.
    Start,
    Day(usize),
    /// More than one role is a joint claim.
    Claims {
        seats: Vec<SeatName>,
        roles: Vec<Role>,
    },
    Denies {
        seats: Vec<SeatName>,
        roles: Vec<Role>,
    },
    Retracts(Vec<SeatName>),
    /// All that one typed line reports, in order.
    Reports {
        seats: Vec<SeatName>,
        reports: Vec<Report>,
    },
    Votes {
        seats: Vec<SeatName>,
        target: SeatName,
    },
    Revote,
    /// Nobody is `no lynch`.
    Lynched(Option<SeatName>),
    Dragged(SeatName),
    Shoots {
        hunter: SeatName,
        target: SeatName,
    },
    Followed(Vec<SeatName>),
    Died(Vec<SeatName>),
    FirstVictim,
    Peace,
    Wins(Team),
    MayBeFaked(Vec<Role>),
    Assume(Assumption),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Report {
    /// As the log's `day` lines number it, if the report is dated.
    pub night: Option<usize>,
    pub deed: Deed,
    /// A medium may leave it out, and a seer with no result has none.
    pub target: Option<SeatName>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Deed {
    Found(Reading),
    /// Protected, blocked or killed.
    Aimed(Verb),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Assumption {
    /// `claim` is the role that is faked, if one is named.
    Fakes {
        role: Role,
        claim: Option<Role>,
        chance: Ratio,
    },
    FakesFindWolf(Ratio),
    Bussing(Ratio),
    RandomNights,
}

impl LogEntry {
    /// Whether it tells who died in a lynch or a night, if anyone did.
    pub fn is_toll(&self) -> bool {
        use LogEntry::{Died, Dragged, FirstVictim, Followed, Lynched, Peace, Shoots};
        matches!(
            self,
            Lynched(_) | Dragged(_) | Shoots { .. } | Followed(_) | Died(_) | FirstVictim | Peace
        )
    }
}

impl Assumption {
    pub fn chance(&self) -> Option<&Ratio> {
        match self {
            Self::Fakes { chance, .. } | Self::FakesFindWolf(chance) | Self::Bussing(chance) => {
                Some(chance)
            }
            Self::RandomNights => None,
        }
    }
}
