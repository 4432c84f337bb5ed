//! What everyone knows at one moment of a game, as far as it still matters.

use smallvec::SmallVec;

use super::marks::{Kind, Mark, Marks, Rename, Seat, moved};
use crate::village::call::{Call, Claims};
use crate::village::cast::{RoleId, RoleSet};
use crate::village::knowledge::Known;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Before play: the dead are shown, and seers draw their first white.
    Start,
    Report,
    /// The town calls or lynches.
    Day,
    /// The seats answer a call.
    Answer,
    Shot {
        at_night: bool,
    },
    /// The town gives its night orders aloud.
    Speak,
    Night,
}

/// The public record of a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Record {
    pub alive: bool,
    pub claim: RoleSet,
    /// Whether an `is` line or a seer claimant's report keeps it from being grey.
    pub noted: bool,
    pub accused: bool,
    /// Its place in the position, if the plan singles it out.
    pub cohort: Option<Seat>,
    /// A seer could have inspected it on the nights of the log before this one.
    pub nights: u8,
    /// It has reported on the nights of the log before this one.
    pub told: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scene {
    pub phase: Phase,
    /// Stops at 1 unless the plan reads it.
    pub day: usize,
    pub peace: bool,
    /// Whether nobody has died since the last day that was played began.
    pub stalled: bool,
    pub called: RoleSet,
    /// How many nights a claimant may yet have to report on.
    pub log: u8,
    /// Whether the first of them stands for the first white.
    pub first_white: bool,
    pub seats: SmallVec<[Record; 10]>,
    pub marks: Marks,
    /// What the public events prove, if the plan asks. It goes by the first numbers of the seats.
    pub known: Option<Known>,
}

impl Scene {
    pub fn seat(&self, seat: Seat) -> &Record {
        &self.seats[usize::from(seat)]
    }

    pub fn seat_mut(&mut self, seat: Seat) -> &mut Record {
        &mut self.seats[usize::from(seat)]
    }

    pub fn all(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        0..self.seats.len() as Seat
    }

    pub fn living(&self) -> impl Iterator<Item = Seat> + Clone {
        self.all().filter(|&seat| self.is_alive(seat))
    }

    pub fn is_alive(&self, seat: Seat) -> bool {
        self.seat(seat).alive
    }

    /// Whether the seat's role can still show: it lives, or a report may yet be made on it.
    pub fn speaks_of(&self, seat: Seat) -> bool {
        let is_buried = |mark: Mark| matches!(mark.kind, Kind::Buried { .. }) && mark.at == seat;
        self.is_alive(seat) || self.seat(seat).nights > 0 || self.marks.iter().any(is_buried)
    }

    /// The claim of a seat that answers the call with the group or part that holds this role.
    pub fn answer(&self, seat: Seat, role: RoleId) -> RoleSet {
        let (call, old) = (self.call(), self.seat(seat).claim);
        let mut groups = call.parts(old).into_iter().chain(call.new_groups());
        groups.find(|group| group.contains(role)).unwrap_or(old)
    }

    /// The call that is being answered.
    pub fn call(&self) -> Call {
        Call::new(&groups(&self.marks), self.called)
    }
}

/// The groups of the call in these marks.
pub fn groups(marks: &Marks) -> Claims {
    let mut groups = Claims::new();
    for mark in marks.iter() {
        if let Kind::Called { group, role } = mark.kind {
            groups.resize(usize::from(group) + 1, RoleSet::EMPTY);
            groups[usize::from(group)] = groups[usize::from(group)] | RoleSet::one(role);
        }
    }
    groups
}

impl Rename for Scene {
    fn renamed(&self, to: &[Seat]) -> Self {
        Self { seats: moved(&self.seats, to), marks: self.marks.renamed(to), ..*self }
    }
}
