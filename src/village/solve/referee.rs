//! Lists what can happen in a scene. The files of each phase add their part.

use smallvec::SmallVec;

use super::marks::{Kind, Marks, Post, Seat};
use super::scene::{Phase, Record, Scene};
use super::world::World;
use crate::base::{Budget, Result};
use crate::game::Needs;
use crate::prob::Ratio;
use crate::village::cast::{Cast, RoleSet};
use crate::village::knowledge::{Knowledge, Known};
use crate::village::orders::{Board, Face, Orders};
use crate::village::position::Position;
use crate::village::rules::{Census, Rules};
use crate::village::{Order, Plan, Reads, Team};

pub type Seats = SmallVec<[Seat; 16]>;

pub struct Referee<'a> {
    pub cast: Cast,
    pub rules: Rules,
    /// The roles of the wolves' team.
    pub pack: RoleSet,
    pub orders: Orders<'a>,
    pub plan: Vec<Order>,
    pub reads: Reads,
    pub starts_at_night: bool,
    /// With what is known at the start. Kept only if the plan reads `suspects` or `proven`.
    pub knowledge: Option<(Knowledge, Known)>,
    pub assumed: Assumed,
    /// Whether to leave out moves and secrets that provably change nothing.
    pub prunes: bool,
    pub budget: &'a Budget,
}

/// The parts of the model that some scene has used, which the answer must mention.
#[derive(Clone, Copy, Default)]
pub struct Assumed {
    pub secret_orders: bool,
    pub spoken_orders: bool,
    pub spoken_guard: bool,
    pub hidden_seer: bool,
}

/// Everything that can happen in a scene.
pub struct Outlook {
    /// The scene, with anything that all will remember of this moment.
    pub scene: Scene,
    /// The town's secret orders.
    pub slots: Vec<Slot>,
    /// What may follow each of the town's public moves.
    pub options: Vec<Vec<Step>>,
}

/// A night order that is the town's to give.
#[derive(Clone, Debug)]
pub struct Slot {
    pub post: Post,
    pub by: Seat,
    pub targets: Seats,
    /// Whether it is sure to be obeyed and then reported, if the seat lives.
    pub shows_by_morning: bool,
}

/// One way for one world to go on.
#[derive(Clone, Debug)]
pub struct Step {
    pub from: usize,
    /// What the wolves' plan drew for them before they chose.
    pub drawn: Marks,
    /// What the wolves chose.
    pub reply: Marks,
    pub needs: Needs,
    pub chance: Ratio,
    /// What everyone sees.
    pub event: Marks,
    pub world: World,
}

impl Step {
    pub fn start(from: usize, world: &World) -> Self {
        let (drawn, reply, event) = Default::default();
        Self {
            from,
            drawn,
            reply,
            needs: Needs::new(),
            chance: Ratio::ONE,
            event,
            world: world.clone(),
        }
    }

    /// One of so many even ways on.
    pub fn one_of(&self, ways: usize) -> Self {
        let chance = if ways == 1 { self.chance.clone() } else { &self.chance / Ratio::from(ways) };
        Self { chance, ..self.clone() }
    }

    pub fn kills(&self, seat: Seat) -> bool {
        self.event.has(Kind::Died.at(seat))
    }
}

impl<'a> Referee<'a> {
    pub fn new(position: &Position, plan: &'a mut dyn Plan, budget: &'a Budget) -> Result<Self> {
        let list = plan.orders().to_vec();
        let orders = Orders::new(plan, position)?;
        let reads = orders.reads();
        let reasons = reads.suspects || reads.proven;
        Ok(Self {
            knowledge: reasons.then(|| Knowledge::seat_by_seat(position, budget)).transpose()?,
            assumed: Assumed::default(),
            cast: position.cast.clone(),
            rules: position.rules,
            pack: position.cast.those(|role| role.team == Team::Wolves),
            reads,
            orders,
            plan: list,
            starts_at_night: position.starts_at_night,
            prunes: true,
            budget,
        })
    }

    pub fn outlook(&mut self, scene: &Scene, worlds: &[World]) -> Result<Outlook> {
        let options = match scene.phase {
            Phase::Start => vec![self.start(scene, worlds)?],
            Phase::Report => vec![self.morning(scene, worlds)?],
            Phase::Day => self.day(scene, worlds)?,
            Phase::Answer => vec![self.answers(scene, worlds)?],
            Phase::Shot { .. } => self.shot(scene, worlds)?,
            Phase::Speak => self.speak(scene, worlds)?,
            Phase::Night => return self.night(scene, worlds),
        };
        Ok(Outlook { scene: scene.clone(), slots: Vec::new(), options })
    }

    /// Adds steps to a list, which can be so long that doubling it must first be allowed.
    pub fn gather(&self, all: &mut Vec<Step>, steps: Vec<Step>) -> Result<()> {
        if all.len() + steps.len() > all.capacity() {
            self.budget.reserve(all.capacity() * size_of::<Step>())?;
        }
        all.extend(steps);
        Ok(())
    }

    /// Adds a death to a step, with the role if that is shown.
    pub fn kill(&self, step: &mut Step, seat: Seat) {
        step.event.add(Kind::Died.at(seat));
        if self.rules.reveal {
            step.event.add(Kind::Shown(step.world.role(seat)).at(seat));
        }
    }

    /// Shows a dying hunter, whose shot comes next.
    pub fn arm(&self, step: &mut Step, seat: Seat) {
        step.event.add(Kind::Shown(step.world.role(seat)).at(seat));
        step.event.add(Kind::Shoots.at(seat));
    }

    /// Whether the win check follows this event, and whether a day starts if the game goes on.
    pub fn checks(&self, scene: &Scene, event: &Marks) -> (bool, bool) {
        let waits = event.iter().any(|it| matches!(it.kind, Kind::Shoots | Kind::Called { .. }));
        match scene.phase {
            _ if waits => (false, false),
            Phase::Report | Phase::Answer | Phase::Speak => (false, false),
            Phase::Start => (true, !self.starts_at_night || self.rules.nightless),
            Phase::Day | Phase::Shot { at_night: false } => (true, self.rules.nightless),
            Phase::Night | Phase::Shot { at_night: true } => (true, true),
        }
    }

    /// The team that has won after this step, if any.
    pub fn winner(&self, scene: &Scene, step: &Step) -> Option<Team> {
        let (true, starts_day) = self.checks(scene, &step.event) else { return None };
        let living = scene.living().filter(|&seat| !step.kills(seat));
        let census = Census::of(&self.cast, living.map(|seat| (step.world.role(seat), 1)));
        let takes_vote = starts_day && self.rules.power_play(census);
        self.rules.winner(census).or(takes_vote.then_some(Team::Wolves))
    }

    /// The scene as the plan's orders see it. Only the wolves' orders are given a world.
    pub fn board(&self, scene: &Scene, world: Option<&World>) -> Board {
        let known = self.knowledge.as_ref().zip(scene.known).map(|((all, _), known)| (all, known));
        let face = |(seat, record): (Seat, &Record)| Face {
            seat: record.cohort.map(usize::from),
            claim: record.claim,
            grey: record.alive && record.claim.is_empty() && !record.noted,
            accused: record.accused,
            suspect: known.is_some_and(|(all, known)| all.suspect(known, seat.into())),
            proven: known.and_then(|(all, known)| all.proven(known, seat.into())),
            holds: (world.filter(|_| record.alive).map(|world| world.role(seat)))
                .filter(|&role| self.pack.contains(role)),
            count: record.alive.into(),
        };
        Board {
            day: scene.day,
            peace: scene.peace,
            living: (0..).zip(&scene.seats).map(face).collect(),
        }
    }
}
