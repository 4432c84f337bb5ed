//! A village and a plan made ready to play, and the ways that one phase can go.

use rustc_hash::FxBuildHasher;

use super::director::Director;
use super::needs::Needs;
use super::story::Beat;
use super::turn::Turn;
use super::{Ending, Worlds};
use crate::base::{Budget, Result};
use crate::prob::Nat;
use crate::village::cast::RoleSet;
use crate::village::deals::Deals;
use crate::village::knowledge::{Knowledge, Known};
use crate::village::notes::{self, Defaults};
use crate::village::orders::Orders;
use crate::village::position::Position;
use crate::village::table::{Chance, Table, Tape, seat_everyone};
use crate::village::{OrderKind, Plan, Remarks, Village};

/// All that the rest of a game depends on, but the day and the phase.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct World {
    pub table: Table,
    pub public: Public,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Public {
    pub called: RoleSet,
    pub known: Known,
    pub peace: bool,
    /// Whether nobody has died since the town last passed.
    pub stalled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Moment {
    pub day: usize,
    pub phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// From the facts to the first decision.
    Opening,
    Calls,
    Lynch,
    /// The night and the next morning.
    Night,
}

/// Where one way through a phase leads.
pub enum Goal<'a> {
    Next(&'a World),
    End(Ending),
}

/// One way through a phase.
pub struct Outcome<'a> {
    pub goal: Goal<'a>,
    pub chance: Chance,
    /// Empty unless the game tells its story.
    pub story: &'a [Beat],
}

pub struct Game<'a> {
    pub position: &'a Position,
    pub budget: &'a Budget,
    deals: &'a Deals,
    director: Director<'a>,
    known_at_start: Known,
    has_calls: bool,
    tape: Tape,
    story: Option<Vec<Beat>>,
    scratch: World,
}

impl<'a> Game<'a> {
    /// Runs `work`, which must play every game to its end, and adds the remarks on what it met.
    ///
    /// A liar who claims seer late needs a past of targets. Giving one to every liar would multiply
    /// the positions, so play starts without, and starts again for each role that turns out to.
    pub fn run<T>(
        village: &Village,
        plan: &mut dyn Plan,
        tells_story: bool,
        budget: &Budget,
        work: impl Fn(&mut Game) -> Result<T>,
    ) -> Result<(T, Remarks)> {
        let mut position = Position::new(village, plan.orders())?;
        if plan.tells_seats_apart() {
            position = position.seat_by_seat();
        }
        let deals = Deals::fitting(&position, budget)?;
        let mut shadowed = RoleSet::EMPTY;
        loop {
            let mut game = Game::new(&position, &deals, plan, tells_story, budget)?;
            game.director.needs.shadowed = shadowed;
            let answer = work(&mut game);
            if game.director.unshadowed.is_empty() {
                return Ok((answer?, game.remarks()));
            }
            shadowed = shadowed | game.director.unshadowed;
        }
    }

    fn new(
        position: &'a Position,
        deals: &'a Deals,
        plan: &'a mut dyn Plan,
        tells_story: bool,
        budget: &'a Budget,
    ) -> Result<Self> {
        let orders = Orders::new(plan, position)?;
        let needs = Needs::new(position, &orders, tells_story);
        let reasoning = needs
            .reads
            .needs_knowledge()
            .then(|| Knowledge::new(position, deals, &needs.classes(), needs.callable, budget));
        let (knowledge, known_at_start) = reasoning.transpose()?.unzip();
        Ok(Self {
            position,
            budget,
            deals,
            known_at_start: known_at_start.unwrap_or_default(),
            has_calls: orders.has(|kind| matches!(kind, OrderKind::Call(_))),
            director: Director {
                position,
                budget,
                orders,
                needs,
                knowledge,
                defaults: Defaults::default(),
                unshadowed: RoleSet::EMPTY,
            },
            tape: Tape::default(),
            story: tells_story.then(Vec::new),
            scratch: World::default(),
        })
    }

    fn remarks(&self) -> Remarks {
        let Director { position, orders, needs, defaults, .. } = &self.director;
        let notes = notes::of_play(position, defaults, needs.callable);
        Remarks { notes, warnings: orders.warnings() }
    }

    /// The worlds before the opening, and their weights.
    pub fn start(&self) -> Result<(Worlds, Vec<Nat>)> {
        let tables = seat_everyone(self.position, self.deals, &self.director.needs, self.budget)?;
        let public = Public {
            called: self.position.called,
            known: self.known_at_start,
            ..Public::default()
        };
        let mut worlds = Worlds::with_capacity_and_hasher(tables.len(), FxBuildHasher);
        let weights = tables.into_iter().map(|(table, weight)| {
            worlds.insert(World { table, public }, ());
            weight
        });
        let weights = weights.collect();
        Ok((worlds, weights))
    }

    pub fn opening(&self) -> Moment {
        Moment { day: self.position.day, phase: Phase::Opening }
    }

    pub fn after(&self, Moment { day, phase }: Moment) -> Moment {
        let first = if self.has_calls { Phase::Calls } else { Phase::Lynch };
        match phase {
            Phase::Opening if self.position.starts_at_night => Moment { day, phase: Phase::Night },
            Phase::Opening => Moment { day, phase: first },
            Phase::Calls => Moment { day, phase: Phase::Lynch },
            Phase::Lynch => Moment { day, phase: Phase::Night },
            Phase::Night => Moment { day: day + 1, phase: first },
        }
    }

    /// Frees what was remembered of a phase that is over.
    pub fn end_phase(&mut self) -> Result<()> {
        self.director.orders.forget_boards(self.budget)
    }

    /// Visits each way that a world can go through a phase.
    pub fn each_outcome(
        &mut self,
        moment: Moment,
        world: &World,
        mut visit: impl FnMut(Outcome),
    ) -> Result<()> {
        loop {
            self.budget.spend(20 + 4 * world.table.bands.len())?;
            self.scratch.table.clone_from(&world.table);
            self.scratch.public = world.public;
            self.story.iter_mut().for_each(Vec::clear);
            let mut turn = Turn {
                director: &mut self.director,
                tape: &mut self.tape,
                story: self.story.as_mut(),
                table: &mut self.scratch.table,
                public: &mut self.scratch.public,
                day: moment.day,
            };
            let goal = turn.play(moment.phase)?.map_or(Goal::Next(&self.scratch), Goal::End);
            let story = self.story.as_deref().unwrap_or_default();
            visit(Outcome { goal, chance: self.tape.chance(), story });
            if !self.tape.advance() {
                return Ok(());
            }
        }
    }
}
