//! What the public events alone prove, for `suspects` and `proven`. It assumes no plan.
//!
//! What is known is the set of tables that some legal history could have led to. Equal sets get the
//! same number, so games that reached the same knowledge in different ways are merged.

mod events;

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub use events::Event;

use super::cast::{RoleId, RoleSet};
use super::deals::Deals;
use super::position::Position;
use super::table::{Band, Flag, Memory, Table, seat_everyone};
use crate::base::{Budget, Result};
use events::Reasoner;

/// One state of public knowledge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Known(u32);

pub struct Knowledge {
    reasoner: Reasoner,
    wolves: RoleSet,
    tables: IndexSet<Table, FxBuildHasher>,
    /// For each `Known`, its tables.
    states: IndexSet<Rc<[u32]>, FxBuildHasher>,
    /// For each `Known` and class, the roles that it may hold.
    roles: Vec<Box<[RoleSet]>>,
    events: IndexSet<Event, FxBuildHasher>,
    steps: FxHashMap<(Known, u32), Known>,
    /// What each event makes of each table that has met it, as a range of `sequels`.
    table_steps: FxHashMap<(u32, u32), (u32, u32)>,
    sequels: Vec<u32>,
}

struct Classes<'a> {
    position: &'a Position,
    classes: &'a [Option<u32>],
}

impl Memory for Classes<'_> {
    fn record(&self, cohort: usize) -> Option<Band> {
        let mut band = Band::default();
        band.class = self.classes[cohort]?;
        band.claim = self.position.cohorts[cohort].claim;
        band.set(Flag::Dead, !self.position.cohorts[cohort].is_alive());
        Some(band)
    }

    fn needs_eye(&self, _: &Table, band: &Band) -> bool {
        self.position.cast[band.role].traits.inspects && follows_looks(self.position)
    }
}

/// Whom a seer inspected leaves a trace only if inspection can kill.
pub fn follows_looks(position: &Position) -> bool {
    position.cast.deals(|role| role.traits.dies_inspected)
}

impl Knowledge {
    /// Each cohort must be one seat. Its number is then its class for good.
    pub fn seat_by_seat(position: &Position, budget: &Budget) -> Result<(Self, Known)> {
        let is_seen = |at: usize| position.cohorts[at].is_alive() || position.rules.reveal;
        let classes = (0..position.cohorts.len()).map(|at| is_seen(at).then_some(at as u32));
        let deals = Deals::fitting(position, budget)?;
        Self::new(position, &deals, &classes.collect::<Vec<_>>(), RoleSet::ANY, budget)
    }

    /// The facts must say the same of all the cohorts in a class. `callable` is the roles that may
    /// yet be called, whose holders would then give their past results.
    pub fn new(
        position: &Position,
        deals: &Deals,
        classes: &[Option<u32>],
        callable: RoleSet,
        budget: &Budget,
    ) -> Result<(Self, Known)> {
        let mut knowledge = Self {
            reasoner: Reasoner::new(position.clone(), callable),
            wolves: position.cast.those(|role| role.is_wolf()),
            tables: IndexSet::default(),
            states: IndexSet::default(),
            roles: Vec::new(),
            events: IndexSet::default(),
            steps: FxHashMap::default(),
            table_steps: FxHashMap::default(),
            sequels: Vec::new(),
        };
        let tables = seat_everyone(position, deals, &Classes { position, classes }, budget)?;
        knowledge.tables.extend(tables.into_keys());
        let mut known = knowledge.state((0..knowledge.tables.len() as u32).collect());
        if position.rules.first_white {
            known = knowledge.after(known, Event::FirstWhites, budget)?;
        }
        Ok((knowledge, known))
    }

    pub fn suspect(&self, known: Known, class: usize) -> bool {
        self.roles_of(known, class).meets(self.wolves)
    }

    pub fn proven(&self, known: Known, class: usize) -> Option<RoleId> {
        self.roles_of(known, class).only()
    }

    fn roles_of(&self, known: Known, class: usize) -> RoleSet {
        self.roles[known.0 as usize].get(class).copied().unwrap_or_default()
    }

    pub fn after(&mut self, known: Known, event: Event, budget: &Budget) -> Result<Known> {
        let event = self.events.insert_full(event).0 as u32;
        if let Some(&next) = self.steps.get(&(known, event)) {
            return Ok(next);
        }
        let mut tables = Vec::new();
        for &table in self.states[known.0 as usize].clone().iter() {
            budget.spend(3)?;
            let (start, end) = self.table_after(table, event, budget)?;
            tables.extend_from_slice(&self.sequels[start as usize..end as usize]);
        }
        let next = self.state(tables);
        self.steps.insert((known, event), next);
        Ok(next)
    }

    fn table_after(&mut self, table: u32, event: u32, budget: &Budget) -> Result<(u32, u32)> {
        if let Some(&range) = self.table_steps.get(&(table, event)) {
            return Ok(range);
        }
        let (before, happened) = (&self.tables[table as usize], &self.events[event as usize]);
        let sequels = self.reasoner.sequels(before, happened, budget)?;
        let start = self.sequels.len() as u32;
        for mut sequel in sequels {
            sequel.tidy();
            self.sequels.push(self.tables.insert_full(sequel).0 as u32);
        }
        let range = (start, self.sequels.len() as u32);
        self.table_steps.insert((table, event), range);
        Ok(range)
    }

    fn state(&mut self, mut tables: Vec<u32>) -> Known {
        tables.sort_unstable();
        tables.dedup();
        let (at, is_new) = self.states.insert_full(tables.into());
        if is_new {
            let mut roles = Vec::new();
            for band in self.states[at].iter().flat_map(|&it| &self.tables[it as usize].bands) {
                let class = band.class as usize;
                roles.resize(roles.len().max(class + 1), RoleSet::EMPTY);
                roles[class] = roles[class] | RoleSet::one(band.role);
            }
            self.roles.push(roles.into());
        }
        Known(at as u32)
    }
}
