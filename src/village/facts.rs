//! A village as it was written: a log of facts.

use std::rc::Rc;

use super::Role;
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
