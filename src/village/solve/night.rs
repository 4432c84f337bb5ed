//! A night: the bite, the guards and the seers, all at once.

use super::duties::{Duties, Duty};
use super::marks::{Kind, NOBODY, Post, Seat};
use super::referee::{Outlook, Referee, Seats, Step};
use super::scene::Scene;
use super::world::World;
use crate::base::Result;
use crate::game::Need;
use crate::prob::Ratio;
use crate::village::Verb;
use crate::village::rules::Night;

/// A bite that the wolves have settled on, but for the biter if chance picks him.
struct Bite {
    step: Step,
    victim: Seat,
    biters: Seats,
}

impl Referee<'_> {
    pub fn night(&mut self, scene: &Scene, worlds: &[World]) -> Result<Outlook> {
        let duties = self.duties(scene, worlds)?;
        self.assumed.secret_orders |= !duties.slots.is_empty();
        let may_avenge = |&seat: &Seat| {
            !self.prunes || worlds.iter().any(|it| self.cast[it.role(seat)].when_bitten().avenges)
        };
        let avengers: Seats = scene.living().filter(may_avenge).collect();
        let is_telltale = self.prunes && self.is_peace_telltale(&duties);
        let mut all = Vec::new();
        for (from, world) in worlds.iter().enumerate() {
            for bite in self.bites(scene, Step::start(from, world), &avengers)? {
                for (step, is_shielded) in self.protect(scene, &duties, &bite)? {
                    let mut steps = self.land(&bite, step, is_shielded, is_telltale);
                    for duty in &duties.seers[from] {
                        steps = self.inspect(scene, &duties, duty, steps)?;
                    }
                    self.gather(&mut all, steps)?;
                }
            }
        }
        Ok(Outlook { scene: self.logging_night(scene)?, slots: duties.slots, options: vec![all] })
    }

    /// Whether a peaceful night can only mean that the town's one order to a guard named the seat
    /// that was bitten. Each team then knows the other's move, so it may as well be public.
    fn is_peace_telltale(&self, duties: &Duties) -> bool {
        let mut slots = duties.slots.iter().filter(|slot| slot.post != Post::Seer);
        let obeys = |guards: &Vec<Duty>| match &guards[..] {
            [] => true,
            [guard] => {
                duties.slot(guard).is_some_and(|at| duties.slots[at].targets == guard.targets)
            }
            _ => false,
        };
        let may_be_quiet =
            self.rules.may_skip_bite || self.cast.deals(|role| !role.when_bitten().dies);
        slots.next().is_some()
            && slots.next().is_none()
            && !may_be_quiet
            && duties.guards.iter().all(obeys)
    }

    /// The biter is chosen only for a victim who is among the possible `avengers`.
    fn bites(&mut self, scene: &Scene, start: Step, avengers: &Seats) -> Result<Vec<Bite>> {
        if self.rules.night(scene.day) != Night::Full {
            return Ok(vec![Bite { step: start, victim: NOBODY, biters: Seats::new() }]);
        }
        let role = |seat: Seat| &self.cast[start.world.role(seat)];
        let prey: Seats = scene.living().filter(|&seat| role(seat).may_be_bitten()).collect();
        let wolves: Seats = scene.living().filter(|&seat| role(seat).is_wolf()).collect();
        let (board, may_skip) = (self.board(scene, Some(&start.world)), self.rules.may_skip_bite);
        let aim = self
            .orders
            .aim(Verb::Bite, &board, None, may_skip, |at| prey.contains(&(at as Seat)))?;
        let seats = |places: &[usize]| places.iter().map(|&at| at as Seat).collect::<Seats>();
        let is_drawn = aim.as_ref().is_some_and(|aim| !aim.best);
        let picks_biter = !self.rules.random_biter
            && aim.as_ref().is_none_or(|aim| !self.plan[aim.order].has_actors);
        let (mut victims, biters) = match &aim {
            Some(aim) => (seats(&aim.targets), seats(&aim.biters)),
            None => (prey.iter().copied().chain(may_skip.then_some(NOBODY)).collect(), wolves),
        };
        victims.extend(victims.is_empty().then_some(NOBODY));

        let bit = Kind::Bit { count: start.world.memories() };
        let mut bites = Vec::new();
        for &victim in &victims {
            let mut step = start.one_of(if is_drawn { victims.len() } else { 1 });
            step.drawn = is_drawn.then_some(bit.at(victim)).into_iter().collect();
            let mut bite = |by: Seat, biters: Seats| {
                let reply = [bit.by(by, victim)].into_iter().collect();
                bites.push(Bite { step: Step { reply, ..step.clone() }, victim, biters });
            };
            if picks_biter && biters.len() > 1 && avengers.contains(&victim) {
                biters.iter().for_each(|&by| bite(by, Seats::from_elem(by, 1)));
            } else {
                bite(NOBODY, biters.clone());
            }
        }
        Ok(bites)
    }

    /// Each way that the guards may stand, with whether the victim is shielded.
    fn protect(&self, scene: &Scene, duties: &Duties, bite: &Bite) -> Result<Vec<(Step, bool)>> {
        let mut start = bite.step.clone();
        start.world.marks.retain(|mark| mark.kind != Kind::Guarded);
        let mut ways = vec![(start, false)];
        for duty in duties.guards[bite.step.from].iter().filter(|duty| !duty.targets.is_empty()) {
            let picks = duties.picks(duty, &scene.marks);
            let hit = picks.iter().find(|pick| pick.at == bite.victim);
            for (step, is_shielded) in std::mem::take(&mut ways) {
                self.budget.spend(10 * picks.len())?;
                if self.rules.no_repeat_guard || !self.prunes {
                    for pick in &picks {
                        let mut step = step.one_of(pick.ways);
                        step.needs.extend(pick.need);
                        let kept = self
                            .rules
                            .no_repeat_guard
                            .then_some(Kind::Guarded.by(duty.by, pick.at));
                        step.world.marks = step.world.marks.with(kept);
                        ways.push((step, is_shielded || pick.at == bite.victim));
                    }
                    continue;
                }
                // All that matters is whether he stands on the victim.
                let Some(hit) = hit else {
                    ways.push((step, is_shielded));
                    continue;
                };
                let (mut shielded, mut missed) = (step.one_of(hit.ways), step);
                shielded.needs.extend(hit.need);
                match hit.need {
                    Some(need) => missed.needs.push(Need { chosen: false, ..need }),
                    None => missed.chance -= &shielded.chance,
                }
                ways.extend((missed.chance != Ratio::ZERO).then_some((missed, is_shielded)));
                ways.push((shielded, true));
            }
        }
        Ok(ways)
    }

    fn land(&self, bite: &Bite, mut step: Step, is_shielded: bool, is_telltale: bool) -> Vec<Step> {
        let victim = Some(bite.victim).filter(|&victim| victim != NOBODY && !is_shielded);
        let fate = victim.map(|victim| self.cast[step.world.role(victim)].when_bitten());
        let dies = fate.is_some_and(|fate| fate.dies);
        if is_telltale && is_shielded {
            step.event.add(Kind::Saved.at(bite.victim));
        }
        // The wolves remember a bite unless the morning shows all of it.
        let memory = step.reply.iter().filter(|bit| !dies || bit.by != NOBODY);
        step.world.marks = step.world.marks.with(memory);
        let Some(fate) = fate else { return vec![step] };
        if fate.dies {
            self.kill(&mut step, bite.victim);
        }
        if fate.shoots {
            self.arm(&mut step, bite.victim);
        }
        if !fate.avenges {
            return vec![step];
        }
        let avenge = |&biter: &Seat| {
            let mut step = step.one_of(bite.biters.len());
            self.kill(&mut step, biter);
            step
        };
        bite.biters.iter().map(avenge).collect()
    }

    fn inspect(
        &self,
        scene: &Scene,
        duties: &Duties,
        duty: &Duty,
        steps: Vec<Step>,
    ) -> Result<Vec<Step>> {
        let picks = duties.picks(duty, &scene.marks);
        self.branch(steps, |mut step, steps| {
            let is_real = !self.pack.contains(step.world.role(duty.by));
            // A fake who is left to his coin makes up its fall in the morning.
            if step.kills(duty.by) || (!is_real && duty.post.is_none()) {
                return steps.push(step);
            } else if picks.is_empty() {
                step.world.marks =
                    step.world.marks.with((!is_real).then_some(Kind::Given.by(duty.by, NOBODY)));
                return steps.push(step);
            }
            let kind = if is_real { Kind::Looked { night: scene.log } } else { Kind::Given };
            for pick in &picks {
                let mut step = step.one_of(pick.ways);
                step.needs.extend(pick.need);
                step.world.marks.add(kind.by(duty.by, pick.at));
                steps.push(step);
            }
        })
    }
}
