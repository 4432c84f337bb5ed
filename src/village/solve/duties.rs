//! Who picks the targets of guards and seers at night: the town, or a seat's own coin.

use std::collections::BTreeMap;

use super::marks::{Kind, Marks, Post, Seat};
use super::referee::{Referee, Seats, Slot, Step};
use super::scene::Scene;
use super::start::too_large;
use super::world::World;
use crate::base::Result;
use crate::base::limits::Limit;
use crate::game::{Need, fillings};
use crate::village::orders::Board;
use crate::village::rules::{Night, Power, may_inspect};
use crate::village::{Team, Verb};

const NIGHT_ORDERS: Limit = Limit {
    most: 50_000_000,
    what: crate::text::Message::unworded("sets of night orders that `solve` weighs at once"),
};
const SPOKEN_ORDERS: Limit = Limit {
    most: 1_000_000,
    what: crate::text::Message::unworded("sets of spoken orders that `solve` weighs at once"),
};

/// What one guard or seer does tonight in one world.
pub struct Duty {
    pub by: Seat,
    /// The slot in which the town picks for him, if it does.
    pub post: Option<Post>,
    /// What his coin picks among: when the town does not pick, or picks a seat that is barred.
    pub targets: Seats,
}

pub struct Duties {
    /// By world.
    pub guards: Vec<Vec<Duty>>,
    pub seers: Vec<Vec<Duty>>,
    pub slots: Vec<Slot>,
}

/// A target that a duty may have.
pub struct Pick {
    pub at: Seat,
    /// The town's secret order that leads to it.
    pub need: Option<Need>,
    /// It is one of so many even draws.
    pub ways: usize,
}

impl Duties {
    pub fn slot(&self, duty: &Duty) -> Option<usize> {
        self.slots.iter().position(|slot| Some(slot.post) == duty.post && slot.by == duty.by)
    }

    pub fn picks(&self, duty: &Duty, spoken: &Marks) -> Vec<Pick> {
        let toss =
            |need| duty.targets.iter().map(move |&at| Pick { at, need, ways: duty.targets.len() });
        let obey = |at, need| match duty.targets.contains(&at) {
            true => vec![Pick { at, need, ways: 1 }],
            false => toss(need).collect(),
        };
        if let Some(at) = duty.post.and_then(|post| spoken.target(Kind::Ordered(post), duty.by)) {
            return obey(at, None);
        }
        let Some(slot) = self.slot(duty) else { return toss(None).collect() };
        let need = |choice| Some(Need { slot: slot as u8, choice, chosen: true });
        (0..)
            .zip(&self.slots[slot].targets)
            .flat_map(|(choice, &at)| obey(at, need(choice)))
            .collect()
    }
}

impl Referee<'_> {
    pub fn duties(&mut self, scene: &Scene, worlds: &[World]) -> Result<Duties> {
        let board = self.board(scene, None);
        let is_full = self.rules.night(scene.day) == Night::Full;
        let (mut guards, mut seers) = (Vec::new(), Vec::new());
        for world in worlds {
            self.budget.spend(10 * scene.seats.len())?;
            let (mut protecting, mut inspecting) = (Vec::new(), Vec::new());
            for seat in scene.living() {
                let role = world.role(seat);
                let traits = self.cast[role].traits;
                if traits.protects && is_full {
                    protecting.push(self.guard_duty(&board, world, seat)?);
                }
                let is_claimant = self.power(scene, seat) == Some(Power::Seer);
                if is_claimant || (traits.inspects && !self.pack.contains(role)) {
                    inspecting.push(self.seer_duty(scene, &board, world, seat, is_claimant)?);
                }
            }
            guards.push(protecting);
            seers.push(inspecting);
        }
        if self.skips_idle_looks(scene) {
            self.drop_idle_looks(scene, worlds, &mut seers);
        }
        // For each slot, the seats that are legal in some world and in all, as bits.
        let mut open = BTreeMap::<_, (u64, u64)>::new();
        for duty in guards.iter().chain(&seers).flatten() {
            if let Some(post) = duty.post {
                let legal = duty.targets.iter().fold(0, |all, at| all | 1 << at);
                let (some, all) = open.entry((post, duty.by)).or_insert((legal, legal));
                (*some, *all) = (*some | legal, *all & legal);
            }
        }
        let slot = |((post, by), (some, all)): ((Post, Seat), (u64, u64))| Slot {
            post,
            by,
            targets: scene.living().filter(|at| some >> at & 1 == 1).collect(),
            shows_by_morning: post == Post::Seer && some == all,
        };
        let is_secret = |slot: &Slot| {
            slot.targets.len() > 1
                && scene.marks.target(Kind::Ordered(slot.post), slot.by).is_none()
        };
        let slots: Vec<Slot> = open.into_iter().map(slot).filter(is_secret).collect();
        NIGHT_ORDERS.check(count_fillings(&slots)).map_err(too_large)?;
        Ok(Duties { guards, seers, slots })
    }

    /// Whether to spare seer claimants the seats whose result is certain if they are honest. Any
    /// other look serves the town at least as well, since it can ignore the result until it would
    /// have asked. That holds if no plan reads results, and the wolves know how every seat reads.
    pub fn skips_idle_looks(&self, scene: &Scene) -> bool {
        let has_miller = self.cast.deals(|role| role.team == Team::Town && role.reads_wolf);
        let owes = |seat| self.power(scene, seat).is_some() && scene.seat(seat).told < scene.log;
        self.prunes && self.plan.is_empty() && !has_miller && !scene.living().any(owes)
    }

    fn drop_idle_looks(&self, scene: &Scene, worlds: &[World], seers: &mut [Vec<Duty>]) {
        for by in scene.living().filter(|&seat| self.power(scene, seat) == Some(Power::Seer)) {
            let honest =
                || worlds.iter().filter(|world| scene.seat(by).claim.contains(world.role(by)));
            let may_read = |at, wolf| honest().any(|it| self.cast[it.role(at)].reads_wolf == wolf);
            let telling: Seats =
                scene.living().filter(|&at| may_read(at, true) && may_read(at, false)).collect();
            let duties = seers.iter_mut().flatten().filter(|duty| duty.by == by);
            duties.for_each(|duty| duty.targets.retain(|at| telling.contains(at)));
        }
    }

    fn guard_duty(&mut self, board: &Board, world: &World, by: Seat) -> Result<Duty> {
        let (rules, barred) = (self.rules, world.marks.target(Kind::Guarded, by));
        let is_legal = |at: usize, barred| {
            rules.may_protect(at == usize::from(by), barred == Some(at as Seat))
        };
        let mut aim = |barred| {
            self.orders.aim(Verb::Protect, board, Some(by.into()), false, |at| is_legal(at, barred))
        };
        let (first, used) = (aim(None)?, aim(barred)?);
        let is_first = first.map(|aim| aim.order) == used.as_ref().map(|aim| aim.order);
        let post = if is_first { Post::Guard } else { Post::BarredGuard };
        let (is_open, targets) = match used {
            Some(aim) => (aim.best, aim.targets),
            None => (true, board.places().filter(|&at| is_legal(at, barred)).collect()),
        };
        let targets = targets.iter().map(|&at| at as Seat).collect();
        Ok(Duty { by, post: is_open.then_some(post), targets })
    }

    fn seer_duty(
        &mut self,
        scene: &Scene,
        board: &Board,
        world: &World,
        by: Seat,
        is_claimant: bool,
    ) -> Result<Duty> {
        let is_legal = |at: usize| {
            let at = at as Seat;
            let has_looked = (world.marks.iter()).any(|mark| {
                matches!(mark.kind, Kind::Looked { .. }) && (mark.by, mark.at) == (by, at)
            });
            may_inspect(at == by, has_looked || scene.marks.has(Kind::Inspected.by(by, at)))
        };
        let (is_open, targets) =
            match self.orders.aim(Verb::Inspect, board, Some(by.into()), false, is_legal)? {
                Some(aim) => (aim.best, aim.targets),
                None => (true, board.places().filter(|&at| is_legal(at)).collect()),
            };
        self.assumed.hidden_seer |= is_open && !is_claimant && targets.len() > 1;
        let targets = targets.iter().map(|&at| at as Seat).collect();
        Ok(Duty { by, post: (is_open && is_claimant).then_some(Post::Seer), targets })
    }

    /// The scene with tonight in its log, so that a liar can later invent a result for tonight.
    pub fn logging_night(&mut self, before: &Scene) -> Result<Scene> {
        let (mut scene, night) = (before.clone(), before.log);
        scene.log += 1;
        if !self.may_be_heard(before, Power::Seer) {
            return Ok(scene);
        }
        let board = self.board(before, None);
        for by in before.living() {
            scene.seat_mut(by).nights = night + 1;
            for rank in 0.. {
                let is_new = |at: usize| {
                    let is_offered =
                        |rank| scene.marks.has(Kind::Offered { night, rank }.by(by, at as Seat));
                    at != usize::from(by) && !(0..rank).any(is_offered)
                };
                let Some(aim) =
                    self.orders.aim(Verb::Inspect, &board, Some(by.into()), false, is_new)?
                else {
                    break;
                };
                let offers =
                    aim.targets.iter().map(|&at| Kind::Offered { night, rank }.by(by, at as Seat));
                scene.marks = scene.marks.with(offers);
            }
        }
        Ok(scene)
    }

    /// Every set of night orders, as a public move.
    pub fn speak(&mut self, scene: &Scene, worlds: &[World]) -> Result<Vec<Vec<Step>>> {
        let slots = self.duties(scene, worlds)?.slots;
        self.assumed.spoken_orders |= !slots.is_empty();
        self.assumed.spoken_guard |= slots.iter().any(|slot| slot.post != Post::Seer);
        SPOKEN_ORDERS.check(count_fillings(&slots)).map_err(too_large)?;
        let targets: Vec<Vec<Seat>> = slots.iter().map(|slot| slot.targets.to_vec()).collect();
        let option = |filling: crate::game::Filling| {
            self.budget.spend(10 * worlds.len())?;
            let orders = slots
                .iter()
                .zip(filling)
                .map(|(slot, at)| Kind::Ordered(slot.post).by(slot.by, at));
            let event: Marks = orders.collect();
            let step = |(from, world)| Step { event: event.clone(), ..Step::start(from, world) };
            Ok(worlds.iter().enumerate().map(step).collect())
        };
        fillings(&targets).map(option).collect()
    }
}

pub fn count_fillings(slots: &[Slot]) -> usize {
    slots.iter().fold(1, |count, slot| count.saturating_mul(slot.targets.len()))
}
