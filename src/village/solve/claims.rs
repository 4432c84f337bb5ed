//! What seats say: their answers to a call, and the results of seer and medium claimants.

use super::marks::{Kind, Mark, Marks, NOBODY, Seat};
use super::referee::{Referee, Seats, Step};
use super::scene::Scene;
use super::world::World;
use crate::base::Result;
use crate::village::call::{Call, Claims};
use crate::village::cast::RoleSet;
use crate::village::orders::Fakes;
use crate::village::rules::{Power, may_inspect};
use crate::village::{Order, OrderKind};

/// A seat to whom a call gives anything to say, with each claim that he may have after it.
struct Asked {
    seat: Seat,
    is_liar: bool,
    answers: Claims,
}

impl Referee<'_> {
    pub fn answers(&mut self, scene: &Scene, worlds: &[World]) -> Result<Vec<Step>> {
        let (call, mut all) = (scene.call(), Vec::new());
        let is_blind = self.plan.iter().any(|Order { kind, reads, .. }| {
            let reads_claims = reads.claimants || reads.greys || reads.suspects || reads.proven;
            matches!(kind, OrderKind::Report { .. }) && reads_claims
        });
        for (from, world) in worlds.iter().enumerate() {
            let asked = self.asked(scene, world, &call);
            let fakes = self.orders.fakes(&self.board(scene, Some(world)), &call)?;
            let mut steps = self.sent(Step::start(from, world), &asked, &fakes);
            for Asked { seat, is_liar, answers } in &asked {
                steps = self.branch(steps, |step, steps| {
                    if step.drawn.iter().any(|mark| mark.by == *seat) {
                        return steps.push(step);
                    }
                    let is_silenced = fakes.silenced[usize::from(*seat)] || !step.drawn.is_empty();
                    let is_silent = is_silenced && answers.first().is_some_and(|it| it.is_empty());
                    for &answer in answers.iter().take(if is_silent { 1 } else { usize::MAX }) {
                        let mut step = step.clone();
                        step.event = step.event.with(claim(*seat, answer));
                        step.reply = step.reply.with(claim(*seat, answer).filter(|_| *is_liar));
                        steps.push(step);
                    }
                })?;
            }
            for mut step in steps {
                let sent = Kind::Sent { count: world.memories() };
                let sent = step.drawn.iter().map(|mark| sent.by(mark.by, NOBODY));
                step.world.marks = step.world.marks.with(sent);
                let claimed = self.noting(scene, &step.event)?;
                let told = self.reports(&claimed, step, is_blind)?;
                self.gather(&mut all, told)?;
            }
        }
        Ok(all)
    }

    fn asked(&self, scene: &Scene, world: &World, call: &Call) -> Vec<Asked> {
        let asked = scene.living().filter_map(|seat| {
            let (role, claim) = (world.role(seat), scene.seat(seat).claim);
            let answers = call.answers(&self.cast, role, claim);
            let is_liar = self.pack.contains(role);
            (answers.iter().any(|&answer| answer != claim)).then_some(Asked {
                seat,
                is_liar,
                answers,
            })
        });
        asked.collect()
    }

    /// Each `fake` line sends one more seat, drawn evenly from those who are able.
    fn sent(&mut self, start: Step, asked: &[Asked], fakes: &Fakes) -> Vec<Step> {
        let mut steps = vec![start];
        for line in &fakes.lines {
            for step in std::mem::take(&mut steps) {
                let is_free = |seat| step.drawn.iter().all(|mark| mark.by != seat);
                let able: Vec<Mark> = (asked.iter())
                    .filter(|it| line.by[usize::from(it.seat)] && is_free(it.seat))
                    .filter_map(|it| {
                        claim(it.seat, *it.answers.iter().find(|it| it.holds(line.roles))?)
                    })
                    .collect();
                for &mark in &able {
                    let mut step = step.one_of(able.len());
                    step.drawn.add(mark);
                    step.event.add(mark);
                    steps.push(step);
                    self.orders.mark_used(line.order);
                }
                steps.extend(able.is_empty().then_some(step));
            }
        }
        steps
    }

    pub fn morning(&mut self, scene: &Scene, worlds: &[World]) -> Result<Vec<Step>> {
        let mut all = Vec::new();
        for (from, world) in worlds.iter().enumerate() {
            let told = self.reports(scene, Step::start(from, world), false)?;
            self.gather(&mut all, told)?;
        }
        Ok(all)
    }

    /// All claimants give, at once, the results that they have not given yet.
    /// A liar `is_blind` if he cannot know whether the plan will pick his word, because that turns
    /// on claims that are made at the same moment. He then has a word ready in any case.
    fn reports(&mut self, scene: &Scene, start: Step, is_blind: bool) -> Result<Vec<Step>> {
        let world = start.world.clone();
        let mut steps = vec![start];
        for seat in scene.living() {
            let Some(power) = self.power(scene, seat) else { continue };
            let is_honest = scene.seat(seat).claim.contains(world.role(seat));
            for night in scene.seat(seat).told..scene.log {
                let found = |at, wolf| Kind::Found { night, wolf }.by(seat, at);
                let buried = || scene.marks.seats(Kind::Buried { night });
                if is_honest {
                    let looked = world.marks.target(Kind::Looked { night }, seat);
                    let target = if power == Power::Seer { looked } else { buried().next() };
                    let mark = target.map(|at| found(at, power.result(&self.cast[world.role(at)])));
                    steps.iter_mut().for_each(|step| step.event = step.event.with(mark));
                    continue;
                }
                if power == Power::Medium && buried().next().is_none() {
                    continue;
                }
                let word = match power {
                    Power::Seer if scene.first_white && night == 0 => Some(false),
                    _ => self.orders.report(&self.board(scene, Some(&world)), seat.into())?,
                };
                steps = self.branch(steps, |step, steps| {
                    let targets = match (power, world.marks.target(Kind::Given, seat)) {
                        (Power::Medium, _) => buried().collect(),
                        (Power::Seer, Some(NOBODY)) if night + 1 == scene.log => Seats::new(),
                        (Power::Seer, Some(given))
                            if night + 1 == scene.log && !has_said(&step.reply, seat, given) =>
                        {
                            Seats::from_elem(given, 1)
                        }
                        (Power::Seer, _) => inventions(scene, seat, night, &step.reply),
                    };
                    let is_ready = |&wolf: &bool| is_blind || word.is_none_or(|it| it == wolf);
                    for wolf in [false, true].into_iter().filter(is_ready) {
                        for &at in &targets {
                            let (mut step, said) = (step.clone(), word.unwrap_or(wolf));
                            step.reply.add(found(at, wolf));
                            step.event.add(found(at, said));
                            if said != wolf {
                                step.world.marks.add(Kind::Overruled { night }.by(seat, NOBODY));
                            }
                            steps.push(step);
                        }
                    }
                    steps.extend(targets.is_empty().then_some(step));
                })?;
            }
        }
        let is_told = |mark: Mark| {
            matches!(mark.kind, Kind::Looked { .. } | Kind::Given)
                && self.power(scene, mark.by).is_some()
        };
        steps.iter_mut().for_each(|step| step.world.marks.retain(|mark| !is_told(mark)));
        Ok(steps)
    }

    /// Replaces each step by the steps that `split` makes of it.
    pub fn branch(
        &self,
        steps: Vec<Step>,
        mut split: impl FnMut(Step, &mut Vec<Step>),
    ) -> Result<Vec<Step>> {
        let mut made = Vec::with_capacity(steps.len());
        for step in steps {
            let before = made.len();
            split(step, &mut made);
            self.budget.spend(10 * (made.len() - before))?;
        }
        Ok(made)
    }
}

/// The mark of an answer. Silence has none.
fn claim(seat: Seat, answer: RoleSet) -> Option<Mark> {
    answer.iter().next().map(|role| Kind::Claimed(role).by(seat, NOBODY))
}

fn has_said(said: &Marks, by: Seat, at: Seat) -> bool {
    said.iter()
        .any(|mark| matches!(mark.kind, Kind::Found { .. }) && (mark.by, mark.at) == (by, at))
}

/// The seats that a seer's coin could have picked that night, had he made the reports in `said`.
fn inventions(scene: &Scene, seer: Seat, night: u8, said: &Marks) -> Seats {
    let is_legal = |&at: &Seat| {
        let before = scene.marks.has(Kind::Inspected.by(seer, at)) || has_said(said, seer, at);
        scene.seat(at).nights > night && may_inspect(at == seer, before)
    };
    let rank_of = |at: Seat| {
        let offers = scene.marks.iter().filter(|mark| (mark.by, mark.at) == (seer, at));
        let mut ranks = offers.filter_map(|mark| match mark.kind {
            Kind::Offered { night: then, rank } if then == night => Some(rank),
            _ => None,
        });
        ranks.next().unwrap_or(u8::MAX)
    };
    let first = scene.all().filter(is_legal).map(rank_of).min();
    scene.all().filter(is_legal).filter(|&at| Some(rank_of(at)) == first).collect()
}
