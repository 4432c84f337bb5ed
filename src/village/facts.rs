//! A village as it was written: a log of facts.

use std::rc::Rc;

use super::Role;
use super::role::unknown_word;
use crate::base::{Error, Result, Span};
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

/// The seats that a line speaks of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seats {
    pub named: Vec<SeatName>,
    /// How many new unnamed seats.
    pub unnamed: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Roster(Vec<(usize, Role)>),
    Day(usize),
    Night(usize),
    Seats(Seats),
    Rules(Vec<HouseRule>),
    Is { seats: Seats, negated: bool, roles: Vec<Role> },
    Claims { seats: Seats, roles: Vec<Role> },
    Finds { seats: Seats, target: SeatName, wolf: bool },
    Lynched(Seats),
    Bitten(Seats),
    Dead(Seats),
    Protected(Seats),
    Suspect { seats: Seats, weight: Ratio },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HouseRule {
    Reveal,
    MayPass,
    MaySkipBite,
    Nightless,
    QuietFirstNight,
    FirstWhite,
    MajorityWins,
    WolvesLoseAt(usize),
    NoPowerPlay,
    SelfGuard,
    NoRepeatGuard,
    RandomBiter,
    SpokenOrders,
}

impl Fact {
    /// The seats that start the line.
    pub(super) fn seats(&self) -> Option<&Seats> {
        match self {
            Self::Roster(_) | Self::Day(_) | Self::Night(_) | Self::Rules(_) => None,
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

impl HouseRule {
    const ALL: [(&str, HouseRule); 13] = [
        ("reveal", Self::Reveal),
        ("may_pass", Self::MayPass),
        ("may_skip_bite", Self::MaySkipBite),
        ("nightless", Self::Nightless),
        ("quiet_first_night", Self::QuietFirstNight),
        ("first_white", Self::FirstWhite),
        ("majority_wins", Self::MajorityWins),
        ("wolves_lose_at", Self::WolvesLoseAt(0)),
        ("no_power_play", Self::NoPowerPlay),
        ("self_guard", Self::SelfGuard),
        ("no_repeat_guard", Self::NoRepeatGuard),
        ("random_biter", Self::RandomBiter),
        ("spoken_orders", Self::SpokenOrders),
    ];

    pub fn named(word: &str, number: Option<usize>) -> Result<HouseRule> {
        let (_, rule) = (Self::ALL.into_iter().find(|(name, _)| *name == word))
            .ok_or_else(|| unknown_word("house rule", word, &Self::ALL.map(|(name, _)| name)))?;
        match (rule, number) {
            (Self::WolvesLoseAt(_), Some(left)) => Ok(Self::WolvesLoseAt(left)),
            (Self::WolvesLoseAt(_), None) => Err(Error::mistake("`wolves_lose_at` needs a number")
                .with_hint("with `wolves_lose_at 1` the town wins once one wolf is left")),
            (_, Some(_)) => Err(Error::mistake(format!("`{word}` takes no number"))),
            (_, None) => Ok(rule),
        }
    }
}
