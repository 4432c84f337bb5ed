//! One phase, run by the rules from one world or one situation, under the town's orders.

use std::rc::Rc;

use dashu_base::Gcd;
use rustc_hash::FxHashMap;

use super::Stages;
use super::atlas::{MarksId, NO_MARKS, SceneId, SituationId, WorldId, remembered};
use crate::base::{Error, Result};
use crate::prob::Ratio;
use crate::text::msg;
use crate::village::model::{EventKind, Team, Trait, Verb};
use crate::village::rules::{Phase, Sequel};
use crate::village::solve::duties::{Duties, DutyKey};
use crate::village::solve::hidden::{HiddenState, ListedSeats};
use crate::village::solve::marks::{Mark, Marks, NOBODY, Seats};
use crate::village::solve::public::PublicState;
use crate::village::solve::recorder::{Outcome, Outcomes};
use crate::village::solve::start::too_large;

/// A night order that the town may give, in the worlds in which the seat has these targets.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Post {
    pub key: DutyKey,
    pub targets: Seats,
}

/// All that the wolves hear, choose and see in a phase, in that order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Course {
    pub told: MarksId,
    pub reply: MarksId,
    /// What everyone sees.
    pub event: MarksId,
    /// What only they know at its end.
    pub secret: MarksId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End<To> {
    Won,
    Lost,
    On(SceneId, To),
}

/// One way for a world or a situation to go on, with its chance as a part of a whole.
#[derive(Clone, Copy)]
pub struct Step<To> {
    pub course: Course,
    pub chance: (u64, u64),
    pub end: End<To>,
}

type Runs = Rc<[Step<WorldId>]>;
pub type Branches = Rc<[Step<SituationId>]>;

#[derive(Default)]
pub struct Steps {
    posts: FxHashMap<(SceneId, WorldId), Rc<[Post]>>,
    runs: FxHashMap<(SceneId, WorldId, MarksId), Runs>,
    branches: FxHashMap<(SceneId, SituationId, MarksId), Branches>,
    sequels: FxHashMap<(SceneId, MarksId), SceneId>,
}

pub fn too_fine() -> Error {
    too_large(Error::limit(msg!("solve-weights-too-fine")))
}

impl Post {
    /// The order that a seat at this post obeys: its first legal one, or else its first.
    fn obeys(&self, orders: &Marks) -> Option<Mark> {
        let is_his = |order: &Mark| {
            self.key.order(order.at) == Some(order.stamped(0))
                && [NOBODY, order.at].contains(&self.key.victim)
        };
        let mut his = orders.iter().filter(is_his).map(|order| order.stamped(0));
        his.clone().find(|order| self.targets.contains(&order.at)).or_else(|| his.next())
    }
}

impl Stages<'_> {
    pub(super) fn posts(&mut self, scene: SceneId, world: WorldId) -> Result<Rc<[Post]>> {
        Ok(remembered!(self.steps.posts, (scene, world), {
            self.budget.spend(60)?;
            let (scene, world) = (&self.atlas.scenes[scene], &self.atlas.worlds[world]);
            let board = self.enumerator.board(scene, None);
            let duties = self.enumerator.duties_in(ListedSeats::new(scene, world), &board)?;
            let open = duties.into_iter().filter(|it| it.is_open && !it.is_the_wolves);
            Rc::from_iter(open.map(|duty| Post { key: duty.key, targets: duty.targets }))
        }))
    }

    /// The wolves cannot tell apart the worlds that end up in one branch.
    pub(super) fn branches(
        &mut self,
        scene: SceneId,
        situation: SituationId,
        orders: MarksId,
    ) -> Result<Branches> {
        Ok(remembered!(self.steps.branches, (scene, situation, orders), {
            let (mut steps, mut mass) = (Vec::new(), 0u64);
            for &(world, weight) in Rc::clone(&self.atlas.situations[situation]).iter() {
                let obeyed = self.obeyed(scene, world, orders)?;
                steps.extend(self.runs(scene, world, obeyed)?.iter().map(|&step| (step, weight)));
                mass = mass.checked_add(weight).ok_or_else(too_fine)?;
            }
            self.budget.spend(20 + 6 * steps.len())?;
            steps.sort_by_key(|it| it.0.course);
            let alike = steps.chunk_by(|a, b| a.0.course == b.0.course);
            alike
                .map(|steps| self.branch(steps, mass).ok_or_else(too_fine))
                .collect::<Result<Branches>>()?
        }))
    }

    /// `None` if the weights outgrow a word.
    fn branch(&mut self, steps: &[(Step<WorldId>, u64)], mass: u64) -> Option<Step<SituationId>> {
        let mut wholes = steps.iter().map(|it| it.0.chance.1);
        let whole = wholes.try_fold(1u64, |all, it| match it {
            1 => Some(all),
            _ => (all / all.gcd(it)).checked_mul(it),
        })?;
        let (mut worlds, mut sum) = (Vec::with_capacity(steps.len()), 0u64);
        for (Step { chance, end, .. }, weight) in steps {
            let weight = weight.checked_mul(chance.0)?.checked_mul(whole / chance.1)?;
            sum = sum.checked_add(weight)?;
            if let End::On(_, world) = end {
                worlds.push((*world, weight));
            }
        }
        let end = match steps[0].0.end {
            End::Won => End::Won,
            End::Lost => End::Lost,
            End::On(scene, _) => End::On(scene, self.situation(worlds)),
        };
        Some(Step { course: steps[0].0.course, chance: (sum, mass.checked_mul(whole)?), end })
    }

    /// The weights must not be zero, and their sum must fit in a word.
    pub(super) fn situation(&mut self, mut worlds: Vec<(WorldId, u64)>) -> SituationId {
        worlds.sort_unstable();
        worlds.dedup_by(|later, earlier| {
            earlier.1 += if later.0 == earlier.0 { later.1 } else { 0 };
            later.0 == earlier.0
        });
        let weights = worlds.iter().map(|it| it.1);
        let factor = weights.reduce(|all, it| if all == 1 { 1 } else { all.gcd(it) }).unwrap_or(1);
        if factor > 1 {
            worlds.iter_mut().for_each(|it| it.1 /= factor);
        }
        self.atlas.situations.id(worlds.into())
    }

    /// The orders that count in this world, so that many sets of orders share its runs.
    fn obeyed(&mut self, scene: SceneId, world: WorldId, orders: MarksId) -> Result<MarksId> {
        if orders == NO_MARKS || self.atlas.scenes[scene].moment.phase != Phase::Night {
            return Ok(orders);
        }
        self.budget.spend(6)?;
        let (posts, orders) = (self.posts(scene, world)?, &self.atlas.marks[orders]);
        let obeyed = posts.iter().filter_map(|post| post.obeys(orders)).collect();
        Ok(self.atlas.marks.id(obeyed))
    }

    fn runs(
        &mut self,
        scene: SceneId,
        world: WorldId,
        orders: MarksId,
    ) -> Result<Rc<[Step<WorldId>]>> {
        Ok(remembered!(self.steps.runs, (scene, world, orders), {
            let outcomes = self.outcomes(
                self.atlas.scenes[scene].clone(),
                self.atlas.worlds[world].clone(),
                &self.atlas.marks[orders].clone(),
            )?;
            // Late claims come with lists of results, which take far longer to sort and keep.
            let long = outcomes.iter().map(|it| it.event.iter().count().saturating_sub(6));
            self.budget.spend(40 + 40 * outcomes.len() + 50 * long.sum::<usize>())?;
            outcomes.into_iter().map(|it| self.step(scene, *it)).collect::<Result<Rc<[_]>>>()?
        }))
    }

    /// `orders` are a call, the targets of a lynch or a shot, the orders of a night, or the looks
    /// that are to be reported.
    fn outcomes(
        &mut self,
        mut scene: PublicState,
        mut world: HiddenState,
        orders: &Marks,
    ) -> Result<Outcomes> {
        let (mut duties, mut targets) = (Duties::default(), Seats::new());
        match scene.moment.phase {
            Phase::Night => {
                duties = self.duties(&scene, &world, orders)?;
                (scene.has_spoken, scene.marks) = (true, scene.marks.with(orders.iter()));
            }
            Phase::Reports => {
                let is_fake = |by| self.enumerator.pack.contains(world.role(by));
                let looks = orders.iter().filter(|look| look.at != NOBODY || is_fake(look.by));
                world.marks = world.marks.with(looks);
            }
            _ if orders.iter().any(|mark| matches!(mark.kind, EventKind::Called(_))) => {
                let call = Outcome { event: orders.clone(), ..Outcome::start(&scene, 0, &world) };
                return Ok(vec![Box::new(call)]);
            }
            _ => targets.extend(orders.iter().map(|mark| mark.at)),
        }
        self.enumerator.outcomes(&scene, &[world], &targets, &duties)
    }

    /// A seer claimant who has no order here looks only when he reports.
    fn duties(
        &mut self,
        scene: &PublicState,
        world: &HiddenState,
        orders: &Marks,
    ) -> Result<Duties> {
        let board = self.enumerator.board(scene, None);
        let mut own = self.enumerator.duties_in(ListedSeats::new(scene, world), &board)?;
        own.retain_mut(|duty| {
            if duty.key.verb != Verb::Inspect || !duty.is_open {
                return true;
            } else if duty.key.order(NOBODY).is_some_and(|idle| orders.has(idle)) {
                duty.targets.clear();
            }
            orders.iter().any(|order| duty.key.order(order.at) == Some(order))
        });
        // The wolves must have the same choices in all the worlds that they cannot tell apart.
        let may_avenge = !self.enumerator.position.cast.with_trait(Trait::Avenges).is_empty();
        let avengers = scene.living().filter(|_| may_avenge).collect();
        Ok(Duties { by_world: vec![own], avengers, ..Duties::default() })
    }

    fn step(&mut self, scene: SceneId, outcome: Outcome) -> Result<Step<WorldId>> {
        let Outcome { drawn, reply, chance, event, mut world, public, sequel, .. } = outcome;
        let (event, mut secret) = (self.atlas.marks.id(event), NO_MARKS);
        let end = match sequel {
            Sequel::Over(ending) if ending.winner == Team::Town => End::Won,
            Sequel::Over(_) => End::Lost,
            Sequel::Next(moment) => {
                let next = remembered!(self.steps.sequels, (scene, event), {
                    let mut before = self.atlas.scenes[scene].clone();
                    if before.moment.phase == Phase::Night {
                        before = self.enumerator.logging_night(&before)?;
                    }
                    let next =
                        self.enumerator.after(&before, &self.atlas.marks[event], moment, public)?;
                    self.atlas.scenes.id(next)
                });
                world.tidy(&self.atlas.scenes[next], self.enumerator.pack);
                secret = self.atlas.marks.id(world.view(self.enumerator.pack).marks);
                End::On(
                    next,
                    self.atlas.worlds.id(world.without_memories(&self.atlas.scenes[next])),
                )
            }
        };
        let (told, reply) = (self.atlas.marks.id(drawn), self.atlas.marks.id(reply));
        Ok(Step { course: Course { told, reply, event, secret }, chance: parts(&chance)?, end })
    }
}

fn parts(chance: &Ratio) -> Result<(u64, u64)> {
    let parts =
        u64::try_from(chance.numerator()).ok().zip(u64::try_from(chance.denominator()).ok());
    parts.ok_or_else(too_fine)
}
