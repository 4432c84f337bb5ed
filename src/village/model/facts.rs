//! A village as it was written: a list of facts.

use std::rc::Rc;

use super::{Assumption, HouseRule, LogEntry, Role};
use crate::base::Span;
use crate::prob::Ratio;

pub type SeatName = Rc<str>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Village {
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub fact: Fact,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Roster {
    /// Each with its number of copies.
    pub roles: Vec<(usize, Role)>,
    /// The preset that it uses, if that counts a first victim among its seats.
    pub victim_preset: Option<&'static str>,
}

/// The seats that a line speaks of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seats {
    pub named: Vec<SeatName>,
    /// How many new unnamed seats.
    pub unnamed: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Roster(Roster),
    Day(usize),
    Night(usize),
    Seats(Seats),
    Rules(Vec<HouseRule>),
    Is {
        seats: Seats,
        negated: bool,
        roles: Vec<Role>,
    },
    Claims {
        seats: Seats,
        roles: Vec<Role>,
    },
    Finds {
        seats: Seats,
        target: SeatName,
        wolf: bool,
    },
    Lynched(Seats),
    Bitten(Seats),
    Dead(Seats),
    Protected(Seats),
    Suspect {
        seats: Seats,
        weight: Ratio,
    },
    /// Claims of these roles are no call.
    MayHide(Vec<Role>),
    Log(LogEntry),
}

impl Village {
    pub fn is_log(&self) -> bool {
        self.lines.first().is_some_and(|line| line.fact == Fact::Log(LogEntry::Start))
    }
}

impl Fact {
    /// The roles that the line names, but for a roster's.
    pub fn roles(&self) -> Vec<&Role> {
        match self {
            Self::Is { roles, .. }
            | Self::Claims { roles, .. }
            | Self::MayHide(roles)
            | Self::Log(LogEntry::Claims { roles, .. })
            | Self::Log(LogEntry::Denies { roles, .. })
            | Self::Log(LogEntry::MayBeFaked(roles)) => roles.iter().collect(),
            Self::Log(LogEntry::Assume(Assumption::Fakes { role, claim, .. })) => {
                [role].into_iter().chain(claim).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The seats that start the line.
    pub fn seats(&self) -> Option<&Seats> {
        match self {
            Self::Roster(_) | Self::Day(_) | Self::Night(_) | Self::Rules(_) => None,
            Self::MayHide(_) | Self::Log(_) => None,
            Self::Seats(seats)
            | Self::Is { seats, .. }
            | Self::Claims { seats, .. }
            | Self::Finds { seats, .. }
            | Self::Lynched(seats)
            | Self::Bitten(seats)
            | Self::Dead(seats)
            | Self::Protected(seats)
            | Self::Suspect { seats, .. } => Some(seats),
        }
    }
}
