//! What everyone knows at one moment of a game, as far as it still matters.

use smallvec::SmallVec;

use super::marks::{Mark, Marks, Rename, Seat, moved};
use crate::village::infer::Known;
use crate::village::model::{Call, Claims, EventKind, Reading, RoleSet};
use crate::village::rules::{Moment, Public};

/// Stands for any report of a seer claimant's, once all that matters is its target.
pub const REPORTED_ON: EventKind = EventKind::Reported { night: 0, reading: Reading::Nothing };

/// The public record of a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SeatRecord {
    pub alive: bool,
    pub claim: RoleSet,
    /// Whether an `is` line or a seer claimant's report keeps it from being grey.
    pub noted: bool,
    pub accused: bool,
    /// Its place in the position, if the plan singles it out.
    pub cohort: Option<Seat>,
    /// A seer could have inspected it on the nights before this one.
    pub nights: u8,
    /// It has reported on the nights before this one.
    pub told: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PublicState {
    /// Its day stops at 1 unless the plan reads it.
    pub moment: Moment,
    pub public: Public,
    /// Whether tonight's orders have been read out.
    pub has_spoken: bool,
    /// The number of the coming night. It starts again once no claimant can report on earlier ones.
    pub tonight: u8,
    pub seats: SmallVec<[SeatRecord; 10]>,
    /// - `Called`, `Ordered` and `Armed`: what the next phase acts on.
    /// - `REPORTED_ON`: the seats that a seer claimant has reported on.
    /// - `Autopsied`, stamped with its night: the seats that a medium may yet report on.
    /// - `Looked`, stamped with the rank of an order: the seats that it offered to a seer that night.
    pub marks: Marks,
    /// What the public events prove, if the plan asks. It goes by the first numbers of the seats.
    pub known: Option<Known>,
}

impl PublicState {
    pub fn seat(&self, seat: Seat) -> &SeatRecord {
        &self.seats[usize::from(seat)]
    }

    pub fn seat_mut(&mut self, seat: Seat) -> &mut SeatRecord {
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
        let is_autopsied = |mark: Mark| mark.kind == EventKind::Autopsied && mark.at == seat;
        self.is_alive(seat) || self.seat(seat).nights > 0 || self.marks.iter().any(is_autopsied)
    }

    /// The call that is about to be answered.
    pub fn call(&self) -> Option<Call> {
        let group =
            |mark: Mark| if let EventKind::Called(it) = mark.kind { Some(it) } else { None };
        let groups: Claims = self.marks.iter().filter_map(group).collect();
        (!groups.is_empty()).then(|| Call::new(&groups, self.public.called))
    }
}

impl Rename for PublicState {
    fn renamed(&self, to: &[Seat]) -> Self {
        Self { seats: moved(&self.seats, to), marks: self.marks.renamed(to), ..*self }
    }
}
