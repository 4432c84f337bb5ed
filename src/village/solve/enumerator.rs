//! Lists the town's public moves in a public state, and runs the rules for all that can follow each.

use std::cmp::Reverse;

use super::duties::{Duties, OrderSlot};
use super::hidden::{HiddenState, ListedSeats};
use super::marks::{Marks, NOBODY, Seat, Seats, packed};
use super::public::{PublicState, SeatRecord};
use super::recorder::{Outcome, Outcomes, Recorder};
use super::reductions::Reductions;
use crate::base::{Budget, Result};
use crate::text::msg;
use crate::village::infer::{Deals, Knowledge, Known, Position};
use crate::village::model::{Plan, Reads, RoleSet, Team, Verb};
use crate::village::orders::{Board, Calling, Face, Orders};
use crate::village::rules::{Choice, Decider, Phase, Sequel, State, play_phase};
use crate::village::state::Tape;

/// A node with so many is a sign of a game that is out of reach.
const PLAYS_BETWEEN_REPORTS: usize = 100_000;

pub struct Enumerator<'a> {
    /// Seat by seat.
    pub position: &'a Position,
    /// The roles of the wolves' team. Any foxes are taken to have joined it.
    pub pack: RoleSet,
    pub orders: Orders<'a>,
    pub reads: Reads,
    /// With what is known at the start. Kept only if the plan reads `suspects` or `proven`.
    pub knowledge: Option<(Knowledge, Known)>,
    pub reductions: Reductions,
    pub assumed: Assumed,
    /// How many ways to play have been listed, and at how many that is next reported.
    listed: usize,
    next_report: usize,
    pub budget: &'a Budget,
}

/// The parts of the model that some state has used, which the answer must mention.
#[derive(Clone, Copy, Default)]
pub struct Assumed {
    pub secret_orders: bool,
    pub spoken_orders: bool,
    pub spoken_guard: bool,
    pub simple_orders: bool,
    pub hidden_seer: bool,
}

/// Everything that can happen in a public state.
pub struct Options {
    /// The state, with anything that all will remember of this moment.
    pub scene: PublicState,
    /// The town's secret orders.
    pub slots: Vec<OrderSlot>,
    /// What may follow each of the town's public moves.
    pub options: Vec<Outcomes>,
}

impl<'a> Enumerator<'a> {
    pub fn new(position: &'a Position, plan: &'a mut dyn Plan, budget: &'a Budget) -> Result<Self> {
        let orders = Orders::new(plan, position)?;
        let reads = orders.reads();
        let reasoning = || {
            // Each seat is a class of its own, for good.
            let is_seen = |at: usize| position.cohorts[at].is_alive() || position.will_show(at);
            let classes = (0..position.cohorts.len()).map(|at| is_seen(at).then_some(at as u32));
            let (classes, deals) = (Vec::from_iter(classes), Deals::fitting(position, budget)?);
            Knowledge::new(
                position,
                &deals,
                &classes,
                (RoleSet::ANY, orders.has_fakes_skip()),
                budget,
            )
        };
        Ok(Self {
            knowledge: reads.needs_knowledge().then(reasoning).transpose()?,
            reductions: Reductions::sound_for(position, &orders),
            assumed: Assumed::default(),
            listed: 0,
            next_report: usize::MAX,
            pack: position.cast.on_team(Team::Wolves) | position.cast.on_team(Team::Foxes),
            position,
            reads,
            orders,
            budget,
        })
    }

    pub fn options(&mut self, scene: &PublicState, worlds: &[HiddenState]) -> Result<Options> {
        self.next_report = self.listed + PLAYS_BETWEEN_REPORTS;
        let options = match scene.moment.phase {
            Phase::Calls if scene.call().is_none() => self.day(scene, worlds)?,
            Phase::Shot { .. } => {
                let hunter =
                    worlds.first().and_then(|world| ListedSeats::new(scene, world).armed());
                self.aimed(scene, worlds, Choice::new(Decider::Player(Verb::Shoot), hunter))?
            }
            Phase::Night if self.position.rules.spoken_orders && !scene.has_spoken => {
                let orders = self.spoken_orders(scene, worlds)?;
                orders
                    .iter()
                    .map(|orders| self.announce(scene, orders, worlds))
                    .collect::<Result<_>>()?
            }
            Phase::Night => {
                let duties = self.duties(scene, worlds)?;
                self.assumed.secret_orders |= !duties.slots.is_empty();
                let options = vec![self.outcomes(scene, worlds, &[], &duties)?];
                return Ok(Options {
                    scene: self.logging_night(scene)?,
                    slots: duties.slots,
                    options,
                });
            }
            _ => vec![self.outcomes(scene, worlds, &[], &Duties::default())?],
        };
        Ok(Options { scene: scene.clone(), slots: Vec::new(), options })
    }

    /// Lynches come before calls, so that a call is made only if it gains something.
    fn day(&mut self, scene: &PublicState, worlds: &[HiddenState]) -> Result<Vec<Outcomes>> {
        let calling = self.orders.call(&self.board(scene, None), scene.public.called)?;
        let mut options = match calling {
            Calling::Call(_) => Vec::new(),
            _ => {
                self.aimed(scene, worlds, self.position.setup().lynch_choice(scene.public.stalled))?
            }
        };
        for call in self.calls(calling, scene, worlds)? {
            options.push(self.announce(scene, &call, worlds)?);
        }
        Ok(options)
    }

    /// An order draws among its targets, unless it leaves the best of them to the town. The likeliest
    /// wolves come first: that tends to be best, and is the natural choice among equals.
    fn aimed(
        &mut self,
        scene: &PublicState,
        worlds: &[HiddenState],
        choice: Choice,
    ) -> Result<Vec<Outcomes>> {
        let (mut targets, is_open) = self.aims(scene, choice)?;
        if !is_open {
            return Ok(vec![self.outcomes(scene, worlds, &targets, &Duties::default())?]);
        }
        let cast = &self.position.cast;
        let is_wolf =
            |world: &HiddenState, seat| seat != NOBODY && cast[world.role(seat)].is_wolf();
        targets.sort_by_cached_key(|&seat| {
            let has_claim = seat != NOBODY && !scene.seat(seat).claim.is_empty();
            (Reverse(worlds.iter().filter(|it| is_wolf(it, seat)).count()), has_claim)
        });
        targets.iter().map(|&at| self.outcomes(scene, worlds, &[at], &Duties::default())).collect()
    }

    /// The targets that the plan leaves, and whether the town picks among them. If not, chance does.
    pub fn aims(&mut self, scene: &PublicState, choice: Choice) -> Result<(Seats, bool)> {
        let ordered = self.orders.targets(choice, &self.board(scene, None), |_| true)?;
        let targets: Seats = match &ordered {
            Some(order) => order.places.iter().map(|&at| packed(Some(at))).collect(),
            None => scene.living().chain(choice.may_spare.then_some(NOBODY)).collect(),
        };
        let is_open = !targets.is_empty() && ordered.is_none_or(|order| order.best);
        Ok((targets, is_open))
    }

    /// A move that the town makes known before the phase that acts on it.
    fn announce(
        &self,
        scene: &PublicState,
        event: &Marks,
        worlds: &[HiddenState],
    ) -> Result<Outcomes> {
        self.budget.spend(10 * worlds.len())?;
        let outcome = |(from, world)| {
            Box::new(Outcome { event: event.clone(), ..Outcome::start(scene, from, world) })
        };
        Ok(worlds.iter().enumerate().map(outcome).collect())
    }

    /// Each way for each world to reach the next point at which a team may act on what it has seen.
    /// The lynch or the shot is drawn among `targets`.
    pub fn outcomes(
        &mut self,
        scene: &PublicState,
        worlds: &[HiddenState],
        targets: &[Seat],
        duties: &Duties,
    ) -> Result<Outcomes> {
        let (setup, mut tape, mut all) = (self.position.setup(), Tape::default(), Vec::new());
        // The claims of the latest run, and the state in which their makers report.
        let mut answered: Option<(Marks, PublicState)> = None;
        for (from, world) in worlds.iter().enumerate() {
            loop {
                self.budget.spend(20)?;
                self.listed += 1;
                if self.listed >= self.next_report {
                    self.next_report += PLAYS_BETWEEN_REPORTS;
                    self.budget.progress(msg!("progress-listing", plays = self.listed));
                }
                let mut outcome = Box::new(Outcome::start(scene, from, world));
                let mut run =
                    |this: &mut Self, outcome: &mut Outcome, scene: &PublicState, moment| {
                        let seats = ListedSeats::new(scene, world);
                        let mut recorder =
                            Recorder::new(this, &mut tape, seats, outcome, (targets, duties));
                        recorder.outcome.sequel = play_phase(setup, moment, &mut recorder)?;
                        Ok(recorder.outcome.sequel)
                    };
                match run(self, &mut outcome, scene, scene.moment)? {
                    Sequel::Next(next) if next.phase == Phase::Lynch => {
                        run(self, &mut outcome, scene, next)?;
                    }
                    // A new claimant gives his results before he hears who else has claimed.
                    Sequel::Next(next) if scene.moment.phase == Phase::Calls => {
                        let (_, claimed) = match answered.take().filter(|it| it.0 == outcome.event)
                        {
                            Some(same) => answered.insert(same),
                            None => answered.insert((
                                outcome.event.clone(),
                                self.noting(scene, &outcome.event)?,
                            )),
                        };
                        run(self, &mut outcome, claimed, next)?;
                    }
                    _ => {}
                }
                outcome.chance = tape.chance().ratio();
                all.push(outcome);
                if !tape.advance() {
                    break;
                }
            }
        }
        Ok(all)
    }

    /// The state as the plan's orders see it. Only the wolves' orders are given a world.
    pub fn board(&self, scene: &PublicState, world: Option<&HiddenState>) -> Board {
        let known = self.knowledge.as_ref().zip(scene.known).map(|((all, _), known)| (all, known));
        let face = |(seat, record): (Seat, &SeatRecord)| Face {
            cohort: record.cohort.map(usize::from),
            claim: record.claim,
            grey: record.alive && record.claim.is_empty() && !record.noted,
            accused: record.accused,
            suspect: known.is_some_and(|(all, known)| all.suspect(known, seat.into())),
            proven: known.and_then(|(all, known)| all.proven(known, seat.into())),
            holds: (world.filter(|_| record.alive).map(|world| world.role(seat)))
                .filter(|&role| self.pack.contains(role)),
            count: record.alive.into(),
        };
        let living = (0..).zip(&scene.seats).map(face).collect();
        Board { day: scene.moment.day, peace: scene.public.peace, living }
    }
}
