//! A log as a board shows it: its seats, what each has said, and what can come next.

mod next;

pub use next::{next_for_seat, next_for_table};

use super::position::{Fate, History};
use super::{Deals, Position, plain_name};
use crate::base::{Budget, Result};
use crate::text::Message;
use crate::village::model::{Deed, Fact, LogEntry, Role, SeatName, Team, Village};

/// Where a log stands. A seat is known by its place in `seats`, and a day by the log's own number for it.
pub struct Chronicle {
    pub day: usize,
    pub is_night: bool,
    pub winner: Option<Team>,
    /// What must follow before any deal fits.
    pub awaits: Option<Awaited>,
    /// The roster's, in the order of `who`.
    pub roles: Vec<Role>,
    pub seats: Vec<Seat>,
    pub reports: Vec<Heard>,
    pub tolls: Vec<Toll>,
    /// Each voter with his latest target, in the round that is under way.
    pub votes: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Awaited {
    Deaths,
    Claims,
}

pub struct Seat {
    /// What a line may call him. A living seat that the log has not named gets a number that is free.
    pub name: Option<SeatName>,
    pub title: Message,
    /// His row in `who`.
    pub row: usize,
    pub is_alive: bool,
    /// The roles of his standing claim, as he gave them.
    pub claim: Vec<Role>,
}

/// A standing report, under the day after its night.
pub struct Heard {
    pub by: usize,
    pub day: usize,
    pub deed: Deed,
    pub target: Option<usize>,
}

/// The deaths of a lynch, or of the night before a day.
pub struct Toll {
    pub day: usize,
    pub at_night: bool,
    /// The place of its first line in the log.
    pub line: usize,
    pub deaths: Vec<(usize, Fate)>,
}

pub fn chronicle(village: &Village, budget: &Budget) -> Result<Chronicle> {
    let position = Position::new(village, &[])?;
    let history = position.history.clone().unwrap_or_default();
    let awaited = if history.is_in_stage() { Awaited::Deaths } else { Awaited::Claims };
    let tolls = history.stages.iter().map(|stage| Toll {
        day: history.numbering + stage.day + usize::from(stage.at_night),
        at_night: stage.at_night,
        line: stage.line,
        deaths: stage.deaths.clone(),
    });
    let reports = history.reports.iter().map(|told| Heard {
        by: told.by,
        day: history.numbering + told.night + 1,
        deed: told.deed,
        target: told.target,
    });
    Ok(Chronicle {
        day: position.day,
        is_night: position.starts_at_night,
        winner: position.winner(),
        awaits: (!Deals::any_fits(&position, budget)?).then_some(awaited),
        roles: position.cast.dealt().iter().map(|role| position.cast[role].clone()).collect(),
        seats: seats(village, &position, &history),
        reports: reports.collect(),
        tolls: tolls.collect(),
        votes: open_votes(&position, &history),
    })
}

/// The nameless living seats come last, so every other has the number of his cohort.
fn seats(village: &Village, position: &Position, history: &History) -> Vec<Seat> {
    let is_closed = village.lines.iter().any(|line| matches!(line.fact, Fact::Seats(_)));
    let names = position.cohorts.iter().filter_map(|cohort| cohort.name.as_deref());
    let taken = Vec::from_iter(names.map(plain_name));
    let mut numbers = (1..).map(|it: usize| it.to_string()).filter(|it| !taken.contains(it));
    let first_nameless = position.cohorts.iter().position(|it| it.name.is_none() && it.is_alive());
    let mut seats = Vec::new();
    for (at, cohort) in position.cohorts.iter().enumerate() {
        let stated = history.claims.iter().find(|claim| claim.0 == at);
        let claim = match stated.map(|claim| &village.lines[claim.1].fact) {
            Some(Fact::Log(LogEntry::Claims { roles, .. })) => &roles[..],
            _ => &[],
        };
        for _ in 0..cohort.count {
            let may_be_named = cohort.is_alive() && !is_closed;
            let number = || may_be_named.then(|| numbers.next()).flatten().map(SeatName::from);
            let name = cohort.name.clone().or_else(number);
            seats.push(Seat {
                title: name.as_ref().map_or_else(|| position.title(cohort), Message::verbatim),
                name,
                row: first_nameless.map_or(at, |first| first.min(at)),
                is_alive: cohort.is_alive(),
                claim: claim.to_vec(),
            });
        }
    }
    seats
}

fn open_votes(position: &Position, history: &History) -> Vec<(usize, usize)> {
    let now = history.votes.iter().filter(|it| (it.day, it.round) == (position.day, history.round));
    let latest = indexmap::IndexMap::<_, _>::from_iter(now.map(|vote| (vote.by, vote.target)));
    latest.into_iter().collect()
}
