//! A village and a plan made ready to play, and the ways that one world can go on.

use rustc_hash::FxBuildHasher;

use super::follower::PlanFollower;
use super::needs::Detail;
use super::policy::Policy;
use super::sweep::Worlds;
use super::world::World;
use crate::base::{Budget, Result};
use crate::prob::Nat;
use crate::village::infer::{Deals, Position, Remarks, notes_on_play, seat_everyone};
use crate::village::model::{Event, Plan, RoleSet, Village};
use crate::village::rules::{Ending, Moment, Phase, SeatList, Sequel, play_phase};
use crate::village::state::{Band, Chance, Tape};

/// Where one way on leads.
pub enum Goal<'a> {
    Next(&'a World, Moment),
    End(Ending),
}

/// The events of one phase, with each seat as it stood afterwards.
pub struct Passage {
    pub moment: Moment,
    pub called_before: RoleSet,
    pub events: Vec<Event<Band>>,
}

/// One way to the next moment at which worlds are merged.
pub struct Outcome<'a> {
    pub goal: Goal<'a>,
    pub chance: Chance,
    /// Empty unless the game records events.
    pub passages: &'a [Passage],
}

pub struct Game<'a> {
    pub position: &'a Position,
    pub budget: &'a Budget,
    pub records_events: bool,
    deals: &'a Deals,
    policy: Policy<'a>,
    tape: Tape,
    scratch: World,
    events: Vec<Event>,
    passages: Vec<Passage>,
}

impl<'a> Game<'a> {
    /// Runs `work`, and adds the remarks on what it met.
    ///
    /// A liar who claims seer late needs a past of targets. Giving one to every liar would multiply
    /// the positions, so play starts without. Once such a liar turns up, the game has no more
    /// outcomes, and the work is done again with a past for his role. Each round adds a role.
    pub fn run<T>(
        village: &Village,
        plan: &mut dyn Plan,
        detail: Detail,
        budget: &Budget,
        work: impl Fn(&mut Game) -> Result<T>,
    ) -> Result<(T, Remarks)> {
        let mut position = Position::new(village, plan.orders())?;
        if plan.tells_seats_apart() {
            position = position.seat_by_seat();
        }
        let deals = Deals::fitting(&position, budget)?;
        let mut pretenders = RoleSet::EMPTY;
        loop {
            let policy = Policy::new(&position, &deals, plan, (detail, pretenders), budget)?;
            let mut game = Game::new(policy, &deals);
            let answer = work(&mut game)?;
            let Policy { orders, needs, defaults, late_pretenders, .. } = &game.policy;
            if late_pretenders.is_empty() {
                let notes = notes_on_play(&position, defaults, needs.callable);
                let warnings = orders.warnings(detail != Detail::OneDay);
                return Ok((answer, Remarks { notes, warnings }));
            }
            pretenders = pretenders | *late_pretenders;
        }
    }

    fn new(policy: Policy<'a>, deals: &'a Deals) -> Self {
        Self {
            position: policy.position,
            budget: policy.budget,
            records_events: false,
            deals,
            policy,
            tape: Tape::default(),
            scratch: World::default(),
            events: Vec::new(),
            passages: Vec::new(),
        }
    }

    /// Whether the work so far is to be thrown away, and done again.
    pub fn is_abandoned(&self) -> bool {
        !self.policy.late_pretenders.is_empty()
    }

    /// The worlds before the opening, and their weights.
    pub fn start(&self) -> Result<(Worlds, Vec<Nat>)> {
        let seatings = seat_everyone(self.position, self.deals, &self.policy.needs, self.budget)?;
        let public = self.position.public;
        let mut worlds = Worlds::with_capacity_and_hasher(seatings.len(), FxBuildHasher);
        let weights = seatings.into_iter().map(|(seats, weight)| {
            worlds.insert(World { seats, public, known: self.policy.known_at_start }, ());
            weight
        });
        let weights = weights.collect();
        Ok((worlds, weights))
    }

    /// Frees what was remembered of a phase that is over.
    pub fn end_phase(&mut self) -> Result<()> {
        self.policy.orders.forget_boards(self.budget)
    }

    /// Visits each way that a world can go on. All that do not end reach the same moment.
    pub fn each_outcome(
        &mut self,
        moment: Moment,
        world: &World,
        mut visit: impl FnMut(Outcome),
    ) -> Result<()> {
        while !self.is_abandoned() {
            self.budget.spend(20 + 4 * world.seats.bands.len())?;
            self.scratch.seats.clone_from(&world.seats);
            (self.scratch.public, self.scratch.known) = (world.public, world.known);
            let goal = match self.play_on(moment)? {
                Sequel::Next(next) => Goal::Next(&self.scratch, next),
                Sequel::Over(ending) => Goal::End(ending),
            };
            visit(Outcome { goal, chance: self.tape.chance(), passages: &self.passages });
            if !self.tape.advance() {
                break;
            }
        }
        Ok(())
    }

    /// Plays phases up to the day's first call, the lynch or the night, which every game reaches.
    fn play_on(&mut self, start: Moment) -> Result<Sequel> {
        let keeps_events = self.records_events || self.policy.knowledge.is_some();
        let mut follower = PlanFollower {
            policy: &mut self.policy,
            tape: &mut self.tape,
            world: &mut self.scratch,
            events: keeps_events.then_some(&mut self.events),
            newcomers: SeatList::new(),
            moment: start,
        };
        self.passages.clear();
        loop {
            let (moment, called_before) = (follower.moment, follower.world.public.called);
            let sequel = play_phase(self.position.setup(), moment, &mut follower)?;
            if let Some(events) = follower.events.as_deref().filter(|_| self.records_events) {
                let described = |event: &Event| event.map(|at| follower.world.seats.bands[at]);
                let events = events.iter().map(described).collect();
                self.passages.push(Passage { moment, called_before, events });
            }
            let Sequel::Next(next) = sequel else {
                follower.events.into_iter().for_each(Vec::clear);
                return Ok(sequel);
            };
            follower.move_on(next, called_before)?;
            let starts_calls = next.phase == Phase::Calls && start.phase != Phase::Calls;
            if matches!(next.phase, Phase::Lynch | Phase::Night)
                || starts_calls && follower.policy.has_calls
            {
                follower.forget_the_irrelevant()?;
                return Ok(sequel);
            }
        }
    }
}
