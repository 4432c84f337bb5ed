//! What the public events alone prove, for `suspects` and `proven`. It assumes no plan.
//!
//! What is known is the set of seatings that some legal history could have led to. Equal sets get
//! the same number, so games that reached the same knowledge in different ways are merged.

mod witness;

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use witness::Observation;

use super::{Abstraction, Deals, Position, seat_everyone};
use crate::base::{Budget, Result};
use crate::village::model::{Effect, Power, RoleId, RoleSet, Trait};
use crate::village::rules::{Phase, Public, Setup};
use crate::village::state::{Band, CountedSeats, Flag, Tape};
use witness::Witness;

/// One state of public knowledge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Known(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Update {
    /// One seat of a class becomes a class of its own.
    Apart {
        class: usize,
        new: usize,
    },
    /// Nobody will speak of the dead again. The classes are renumbered without them.
    Burial,
    Seen(Observation),
}

pub struct Knowledge {
    position: Position,
    callable: RoleSet,
    /// Whether it matters whom each seer inspected, and on which night.
    pub follows_looks: bool,
    tape: Tape,
    seatings: IndexSet<CountedSeats, FxBuildHasher>,
    /// For each `Known`, its seatings.
    states: IndexSet<Arc<[u32]>, FxBuildHasher>,
    /// For each `Known` and class, the roles that it may hold.
    roles: Vec<Box<[RoleSet]>>,
    updates: IndexSet<Update, FxBuildHasher>,
    steps: FxHashMap<(Known, u32), Known>,
    /// What each update makes of each seating that has met it, as a range of `sequels`.
    seating_steps: FxHashMap<(u32, u32), (u32, u32)>,
    sequels: Vec<u32>,
}

struct Classes<'a> {
    position: &'a Position,
    classes: &'a [Option<u32>],
    follows_looks: bool,
}

impl Abstraction for Classes<'_> {
    fn record(&self, cohort: usize) -> Option<Band> {
        let mut band = Band::default();
        band.class = self.classes[cohort]?;
        band.claim = self.position.cohorts[cohort].claim;
        band.set(Flag::Dead, !self.position.cohorts[cohort].is_alive());
        Some(band)
    }

    fn follows_looks(&self, _: &CountedSeats, band: &Band) -> bool {
        self.follows_looks && self.position.cast.with_power(Power::Seer).contains(band.role)
    }
}

/// Whether a seer's looks can show in more than the truth of his results: by killing, by a night
/// with no result, or by a first white that not every human can be or that there is no seat for.
fn looks_leave_traces(position: &Position) -> bool {
    let cast = &position.cast;
    let whites = cast.those(Setup::may_be_first_white);
    let dead = cast.seats(RoleSet::ANY) - position.living();
    let is_first_white_telling = cast
        .deals(|role| !role.reads_wolf && !Setup::may_be_first_white(role))
        || cast.seats(whites) <= 1 + dead + position.testimonies.len();
    !(cast.with_trait(Trait::DiesInspected) | cast.with_effect(Effect::Block)).is_empty()
        || position.rules.first_white && is_first_white_telling
}

impl Knowledge {
    /// `classes` has one for each cohort that will be seen again; the facts must say the same of all
    /// the cohorts in a class. `callable` is the roles that may yet be called, and `fakes_skip`
    /// whether a fake may give no result.
    pub fn new(
        position: &Position,
        deals: &Deals,
        classes: &[Option<u32>],
        (callable, fakes_skip): (RoleSet, bool),
        budget: &Budget,
    ) -> Result<(Self, Known)> {
        let follows_looks = fakes_skip || looks_leave_traces(position);
        let kept = Classes { position, classes, follows_looks };
        let mut knowledge = Self {
            position: position.clone(),
            callable,
            follows_looks,
            tape: Tape::default(),
            seatings: seat_everyone(position, deals, &kept, budget)?.into_keys().collect(),
            states: IndexSet::default(),
            roles: Vec::new(),
            updates: IndexSet::default(),
            steps: FxHashMap::default(),
            seating_steps: FxHashMap::default(),
            sequels: Vec::new(),
        };
        let known = knowledge.state((0..knowledge.seatings.len() as u32).collect());
        Ok((knowledge, known))
    }

    pub fn suspect(&self, known: Known, class: usize) -> bool {
        self.roles_of(known, class).meets(self.position.cast.with_trait(Trait::Bites))
    }

    pub fn proven(&self, known: Known, class: usize) -> Option<RoleId> {
        self.roles_of(known, class).only()
    }

    fn roles_of(&self, known: Known, class: usize) -> RoleSet {
        self.roles[known.0 as usize].get(class).copied().unwrap_or_default()
    }

    pub fn after_seeing(
        &mut self,
        known: Known,
        mut seen: Observation,
        budget: &Budget,
    ) -> Result<Known> {
        let is_talk = matches!(seen.moment.phase, Phase::Calls | Phase::Reports);
        let silence_tells = self.follows_looks && seen.moment.phase == Phase::Reports;
        if is_talk && seen.events.is_empty() && !silence_tells {
            return Ok(known);
        }
        // The rules tell only day 0 from the others.
        if !self.follows_looks {
            seen.moment.day = seen.moment.day.min(1);
        }
        self.after(known, Update::Seen(seen), budget)
    }

    /// One seat of `class` is now the class `new`.
    pub fn after_parting(
        &mut self,
        known: Known,
        class: usize,
        new: usize,
        budget: &Budget,
    ) -> Result<Known> {
        self.after(known, Update::Apart { class, new }, budget)
    }

    /// The dead are forgotten, and the classes numbered as `CountedSeats::drop_dead` does.
    pub fn after_burial(&mut self, known: Known, budget: &Budget) -> Result<Known> {
        self.after(known, Update::Burial, budget)
    }

    fn after(&mut self, known: Known, update: Update, budget: &Budget) -> Result<Known> {
        let update = self.updates.insert_full(update).0 as u32;
        if let Some(&next) = self.steps.get(&(known, update)) {
            return Ok(next);
        }
        let mut seatings = Vec::new();
        for &seating in self.states[known.0 as usize].clone().iter() {
            budget.spend(3)?;
            let (start, end) = match self.seating_steps.get(&(seating, update)) {
                Some(&range) => range,
                None => self.add_sequels(seating, update, budget)?,
            };
            seatings.extend_from_slice(&self.sequels[start as usize..end as usize]);
        }
        let next = self.state(seatings);
        self.steps.insert((known, update), next);
        Ok(next)
    }

    /// Lists what a seating can become by an update. That is nothing if it rules the update out.
    fn add_sequels(&mut self, seating: u32, update: u32, budget: &Budget) -> Result<(u32, u32)> {
        let (start, mut seats) = (self.sequels.len(), CountedSeats::default());
        loop {
            seats.clone_from(&self.seatings[seating as usize]);
            budget.spend(10 * seats.bands.len())?;
            if self.apply(&mut seats, update)? {
                seats.tidy();
                let known = self.seatings.get_index_of(&seats);
                let sequel =
                    known.unwrap_or_else(|| self.seatings.insert_full(seats.clone()).0) as u32;
                if !self.sequels[start..].contains(&sequel) {
                    self.sequels.push(sequel);
                }
            }
            if !self.tape.advance() {
                break;
            }
        }
        let range = (start as u32, self.sequels.len() as u32);
        self.seating_steps.insert((seating, update), range);
        Ok(range)
    }

    /// Whether the update can happen with the draws that the tape makes.
    fn apply(&mut self, seats: &mut CountedSeats, update: u32) -> Result<bool> {
        match &self.updates[update as usize] {
            &Update::Apart { class, new } => {
                let members = |seats: &CountedSeats| {
                    let is_member = |&at: &usize| seats.bands[at].class as usize == class;
                    Ok((Vec::from_iter((0..seats.bands.len()).filter(is_member)), false))
                };
                let seat = self.tape.draw_seat(seats, members)?;
                Ok(seat.map(|seat| seats.bands[seat].class = new as u32).is_some())
            }
            Update::Burial => {
                seats.drop_dead();
                Ok(true)
            }
            Update::Seen(seen) => {
                let (position, callable, tape) = (&self.position, self.callable, &mut self.tape);
                let public = Public::default();
                Witness { position, callable, seen, tape, seats, public, matched: Some(0) }.fits()
            }
        }
    }

    fn state(&mut self, mut seatings: Vec<u32>) -> Known {
        seatings.sort_unstable();
        seatings.dedup();
        let (at, is_new) = self.states.insert_full(seatings.into());
        if is_new {
            let mut roles = Vec::new();
            for band in self.states[at].iter().flat_map(|&it| &self.seatings[it as usize].bands) {
                let class = band.class as usize;
                roles.resize(roles.len().max(class + 1), RoleSet::EMPTY);
                roles[class] = roles[class] | RoleSet::one(band.role);
            }
            self.roles.push(roles.into());
        }
        Known(at as u32)
    }
}
