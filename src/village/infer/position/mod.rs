//! A village's facts, checked and gathered by seat.

mod reader;

use crate::base::{Error, Result, Span, nearest};
use crate::prob::Ratio;
use crate::text::{Message, msg};
use crate::village::model::{
    Cast, HouseRules, Order, Power, Reading, RoleSet, SeatName, Village, excerpt,
};
use crate::village::rules::{Moment, Phase, Setup};

/// The place of a line in its village.
pub type LineId = usize;

#[derive(Clone, Debug, Default)]
pub struct Position {
    pub cast: Cast,
    pub rules: HouseRules,
    pub day: usize,
    pub starts_at_night: bool,
    /// The named seats in the order of their first mention, then the unnamed ones.
    pub cohorts: Vec<Cohort>,
    pub called: RoleSet,
    pub findings: Vec<Finding>,
    /// The cohort that the guard protected last night.
    pub protected: Option<usize>,
    /// The place of each line in the source.
    pub spans: Vec<Span>,
    pub roster_line: LineId,
    /// The roster's preset, if that counts a first victim among its seats.
    pub victim_preset: Option<&'static str>,
    pub warnings: Vec<Error>,
}

/// One named seat, or unnamed seats of which the facts say the same.
#[derive(Clone, Debug, Default)]
pub struct Cohort {
    pub name: Option<SeatName>,
    pub count: usize,
    pub claim: RoleSet,
    /// Whether it has an `is` line.
    pub known: bool,
    /// Whether a seer claimant has reported on it.
    pub reported: bool,
    pub accused: bool,
    pub death: Option<Death>,
    /// The roles that each line leaves it.
    pub bounds: Vec<(LineId, RoleSet)>,
    /// The weight of each `suspect` line.
    pub suspicion: Vec<Ratio>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Death {
    pub cause: Cause,
    pub line: LineId,
    /// Rises with each death in the log.
    pub turn: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Lynch,
    Bite,
    Unknown,
}

/// A result that one named seat has reported on another.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub by: usize,
    pub target: usize,
    pub reading: Reading,
    pub power: Power,
    pub line: LineId,
}

impl Cohort {
    pub fn is_alive(&self) -> bool {
        self.death.is_none()
    }

    /// The roles that its own lines leave it.
    pub fn allowed(&self) -> RoleSet {
        self.bounds.iter().fold(RoleSet::ANY, |allowed, (_, roles)| allowed & *roles)
    }

    pub fn is_grey(&self) -> bool {
        self.claim.is_empty() && !self.known && !self.reported
    }
}

impl Position {
    /// The orders matter only for the roles that they name.
    pub fn new(village: &Village, orders: &[Order]) -> Result<Self> {
        let mut position = reader::read(village)?;
        for order in orders {
            for role in order.kind.roles() {
                position.cast.add(role, 0).map_err(|error| error.at(order.span))?;
            }
        }
        Ok(position)
    }

    /// The same position with one seat in each cohort. Named seats keep their numbers.
    pub fn seat_by_seat(&self) -> Self {
        let seats = |cohort: &Cohort| vec![Cohort { count: 1, ..cohort.clone() }; cohort.count];
        let first_seat = |cohort: usize| self.cohorts[..cohort].iter().map(|c| c.count).sum();
        Self {
            cohorts: self.cohorts.iter().flat_map(seats).collect(),
            protected: self.protected.map(first_seat),
            ..self.clone()
        }
    }

    #[inline]
    pub fn setup(&self) -> Setup<'_> {
        Setup { cast: &self.cast, rules: &self.rules }
    }

    pub fn opening(&self) -> Moment {
        Moment { day: self.day, phase: Phase::Opening { to_night: self.starts_at_night } }
    }

    /// The cohorts that a seer or a guard remembers, and the seers who do.
    pub fn remembered(&self) -> impl Iterator<Item = usize> {
        self.findings.iter().flat_map(|it| [it.by, it.target]).chain(self.protected)
    }

    pub fn living(&self) -> usize {
        self.cohorts.iter().filter(|cohort| cohort.is_alive()).map(|cohort| cohort.count).sum()
    }
}

/// Seat names are compared in this form, so that "Ａ" typed in full width is the seat "A".
pub fn plain_name(name: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    name.nfkc().collect()
}

/// An error or a warning, as `kind` makes it.
pub fn no_such_seat<'a>(
    name: &str,
    seats: impl IntoIterator<Item = &'a str>,
    kind: fn(Message) -> Error,
) -> Error {
    let seat = excerpt(name);
    let hint = match nearest(name, seats) {
        Some(near) => msg!("village-near-name", near = near),
        None => msg!("seat-unknown-hint", seat = &seat),
    };
    kind(msg!("seat-unknown", seat = seat)).with_hint(hint)
}
