//! A village's facts, checked and gathered by seat.

mod history;
mod reader;

pub use history::{Fate, History, Stage, StandingReport, Vote};

use crate::base::{Error, Result, Span, nearest};
use crate::prob::Ratio;
use crate::text::{Message, msg};
use crate::village::model::{
    Cast, HouseRules, Order, Reading, RoleSet, SeatName, Team, Verb, Village, excerpt, is_stand_in,
};
use crate::village::rules::{Moment, Phase, Public, Setup};

/// The place of a line in its village.
pub type LineId = usize;

#[derive(Clone, Debug, Default)]
pub struct Position {
    pub cast: Cast,
    pub rules: HouseRules,
    pub day: usize,
    pub starts_at_night: bool,
    /// The named seats in the order of their first mention, then the unnamed ones. A log's first
    /// victim stands where he was mentioned.
    pub cohorts: Vec<Cohort>,
    pub public: Public,
    /// The roles that each claim line is the first to call.
    pub calls: Vec<(LineId, RoleSet)>,
    pub testimonies: Vec<Testimony>,
    pub findings: Vec<Finding>,
    pub bars: Vec<Bar>,
    /// A lynched cohort of which the mediums have yet to learn.
    pub autopsy: Option<usize>,
    /// Only a log has one.
    pub history: Option<History>,
    /// The place of each line in the source.
    pub spans: Vec<Span>,
    pub roster_line: LineId,
    /// The roster's preset, if that counts a first victim among its seats.
    pub victim_preset: Option<&'static str>,
    /// Whether one line has several named seats bitten.
    pub has_bites_in_a_row: bool,
    pub warnings: Vec<Error>,
}

/// One named seat, or unnamed seats of which the facts say the same.
#[derive(Clone, Debug, Default)]
pub struct Cohort {
    pub name: Option<SeatName>,
    pub count: usize,
    pub claim: RoleSet,
    /// The line that last changed or stated that.
    pub claim_line: Option<LineId>,
    /// Whether it has an `is` line.
    pub known: bool,
    /// Whether a seer claimant has reported on it.
    pub reported: bool,
    pub accused: bool,
    /// Whether a `suspect` line weighs it.
    pub is_suspected: bool,
    pub death: Option<Death>,
    /// The roles that each line leaves it.
    pub bounds: Vec<(LineId, RoleSet)>,
    /// A deal weighs this much more for each of its seats that holds one of the roles.
    pub weights: Vec<(RoleSet, Ratio)>,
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

/// What a report proves in the deals in which it binds its speaker.
#[derive(Clone, Copy, Debug)]
pub struct Testimony {
    pub by: usize,
    /// The speaker's roles with which it does.
    pub binds: RoleSet,
    /// A cohort, and the roles that are left to it.
    pub shows: Option<(usize, RoleSet)>,
    pub act: Option<Act>,
    /// The result that was given, if it is one.
    pub reading: Option<Reading>,
    pub line: LineId,
}

/// What a seat did in one night of a log.
#[derive(Clone, Copy, Debug)]
pub struct Act {
    pub stage: usize,
    pub verb: Verb,
    /// None is a seer's night with no result.
    pub target: Option<usize>,
}

/// A seer claimant has reported on this seat, and will not look at it again.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub by: usize,
    pub target: usize,
}

/// A seat that was protected last night.
#[derive(Clone, Copy, Debug)]
pub struct Bar {
    /// None is whoever holds the role.
    pub guard: Option<usize>,
    pub target: usize,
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

    /// The same position with one seat in each cohort. Named seats keep their numbers, and so do
    /// all those that a log speaks of.
    pub fn seat_by_seat(&self) -> Self {
        self.parted(|_| true)
    }

    pub fn with_claimants_apart(&self) -> Self {
        self.parted(|cohort| !cohort.claim.is_empty())
    }

    fn parted(&self, is_parted: impl Fn(&Cohort) -> bool) -> Self {
        let parts = |cohort: &Cohort| if is_parted(cohort) { cohort.count } else { 1 };
        let seats =
            |it: &Cohort| vec![Cohort { count: it.count / parts(it), ..it.clone() }; parts(it)];
        let first_seat = |cohort: usize| self.cohorts[..cohort].iter().map(parts).sum();
        Self {
            cohorts: self.cohorts.iter().flat_map(seats).collect(),
            bars: self
                .bars
                .iter()
                .map(|&bar| Bar { target: first_seat(bar.target), ..bar })
                .collect(),
            ..self.clone()
        }
    }

    #[inline]
    pub fn setup(&self) -> Setup<'_> {
        Setup { cast: &self.cast, rules: &self.rules }
    }

    pub fn opening(&self) -> Moment {
        let opening = Phase::Opening { to_night: self.starts_at_night };
        Moment { day: self.day, phase: self.winner().map_or(opening, Phase::Over) }
    }

    /// Who has won, if a log says so.
    pub fn winner(&self) -> Option<Team> {
        Some(self.history.as_ref()?.winner?.1)
    }

    /// The cohorts that the facts tie to others, and that are so like no other.
    pub fn remembered(&self) -> impl Iterator<Item = usize> {
        let spoken_of = self.testimonies.iter().flat_map(|it| {
            [Some(it.by), it.shows.map(|it| it.0), it.act.and_then(|act| act.target)]
        });
        let found = self.findings.iter().flat_map(|it| [it.by, it.target]);
        let barred = self.bars.iter().flat_map(|it| [it.guard, Some(it.target)]);
        let loyal =
            self.history.iter().filter(|it| it.bussing.as_ref().is_some_and(|it| it.1.is_zero()));
        let votes = loyal.flat_map(|it| &it.votes).flat_map(|vote| [vote.by, vote.target]);
        spoken_of.chain(barred).flatten().chain(found).chain(votes).chain(self.autopsy)
    }

    /// Whether play may yet tell anything of a dead cohort.
    pub fn will_show(&self, cohort: usize) -> bool {
        self.rules.reveal || self.autopsy == Some(cohort)
    }

    /// Whether the deals that fit may differ in weight.
    pub fn is_weighted(&self) -> bool {
        self.cohorts.iter().any(|cohort| !cohort.weights.is_empty())
            || self.history.as_ref().is_some_and(|history| !history.assumptions.is_empty())
    }

    /// Its name, or else what the facts say of it.
    pub fn title(&self, cohort: &Cohort) -> Message {
        if let Some(name) = &cohort.name {
            return Message::verbatim(&**name);
        }
        match cohort.death.map(|death| death.cause) {
            Some(Cause::Lynch) => msg!("who-lynched"),
            Some(Cause::Bite) => msg!("who-bitten"),
            Some(Cause::Unknown) if self.history.is_some() => msg!("who-first-victim"),
            Some(Cause::Unknown) => msg!("who-unnamed"),
            None if !cohort.claim.is_empty() => {
                msg!("who-claimant", claim = self.cast.short_claim_title(cohort.claim))
            }
            None if cohort.known => msg!("who-known"),
            None if cohort.is_suspected => msg!("who-suspected"),
            None => msg!("who-grey"),
        }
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
    if is_stand_in(name) {
        return kind(msg!("seat-has-no-name")).with_hint(msg!("seat-has-no-name-hint"));
    }
    let seat = excerpt(name);
    let hint = match nearest(name, seats) {
        Some(near) => msg!("village-near-name", near = near),
        None => msg!("seat-unknown-hint", seat = &seat),
    };
    kind(msg!("seat-unknown", seat = seat)).with_hint(hint)
}
