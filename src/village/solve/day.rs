//! The town's public moves: calls, the lynch and the hunter's shot.

use std::cmp::Reverse;

use super::marks::{Kind, Marks, NOBODY, Seat};
use super::referee::{Referee, Step};
use super::scene::Scene;
use super::start::too_large;
use super::world::World;
use crate::base::Result;
use crate::base::limits::Limit;
use crate::village::Verb;
use crate::village::call::{Call, Claims};
use crate::village::cast::RoleSet;
use crate::village::orders::{Aim, Calling};

const CALLS: Limit = Limit {
    most: 100_000,
    what: crate::text::Message::unworded("different calls that `solve` weighs at once"),
};

/// The town's options, each being the seats among which the target is drawn.
type Draws = Vec<Vec<Seat>>;

impl Referee<'_> {
    /// Lynches come before calls, so that a call is made only if it gains something.
    pub fn day(&mut self, scene: &Scene, worlds: &[World]) -> Result<Vec<Vec<Step>>> {
        let board = self.board(scene, None);
        let calls = match self.orders.call(&board, scene.called)? {
            Calling::Call(call) => {
                let claims = scene.seats.iter().map(|record| record.claim);
                return Ok(vec![announce(&call_marks(&plain_groups(&call, claims)), worlds)]);
            }
            Calling::Nothing => Vec::new(),
            Calling::Open => self.open_calls(scene, worlds).map_err(too_large)?,
        };
        let may_pass = self.rules.lets_pass(scene.stalled);
        let aim = self.orders.aim(Verb::Lynch, &board, None, may_pass, |_| true)?;
        let open = scene.living().chain(may_pass.then_some(NOBODY));
        let mut options =
            self.aimed(self.draws(aim, open, scene, worlds), worlds, |step, target, steps| {
                self.lynch(scene, step, target, steps);
            })?;
        for groups in calls {
            self.budget.spend(10 * worlds.len())?;
            options.push(announce(&call_marks(&groups), worlds));
        }
        Ok(options)
    }

    pub fn shot(&mut self, scene: &Scene, worlds: &[World]) -> Result<Vec<Vec<Step>>> {
        let hunter = scene.marks.seats(Kind::Shoots).next().map(usize::from);
        let aim =
            self.orders.aim(Verb::Shoot, &self.board(scene, None), hunter, false, |_| true)?;
        let open = scene.living().chain(scene.living().next().is_none().then_some(NOBODY));
        self.aimed(self.draws(aim, open, scene, worlds), worlds, |mut step, target, steps| {
            if target != NOBODY {
                step.event.add(Kind::Shot.at(target));
                self.kill(&mut step, target);
            }
            steps.push(step);
        })
    }

    /// An order draws among its targets, unless it leaves the best of them to the town. The likeliest
    /// wolves come first: that tends to be best, and is the natural choice among equals.
    fn draws(
        &self,
        aim: Option<Aim>,
        open: impl Iterator<Item = Seat>,
        scene: &Scene,
        worlds: &[World],
    ) -> Draws {
        let mut targets: Vec<Seat> = match &aim {
            Some(aim) if aim.targets.is_empty() => vec![NOBODY],
            Some(aim) => aim.targets.iter().map(|&at| at as Seat).collect(),
            None => open.collect(),
        };
        if aim.is_some_and(|aim| !aim.best) {
            return vec![targets];
        }
        let is_wolf = |world: &World, seat| seat != NOBODY && self.cast[world.role(seat)].is_wolf();
        targets.sort_by_cached_key(|&seat| {
            let has_claim = seat != NOBODY && !scene.seat(seat).claim.is_empty();
            (Reverse(worlds.iter().filter(|it| is_wolf(it, seat)).count()), has_claim)
        });
        targets.into_iter().map(|target| vec![target]).collect()
    }

    fn aimed(
        &self,
        draws: Draws,
        worlds: &[World],
        strike: impl Fn(Step, Seat, &mut Vec<Step>),
    ) -> Result<Vec<Vec<Step>>> {
        let option = |targets: Vec<Seat>| {
            let mut steps = Vec::new();
            for (from, world) in worlds.iter().enumerate() {
                self.budget.spend(10 * targets.len())?;
                let start = Step::start(from, world);
                targets.iter().for_each(|&at| strike(start.one_of(targets.len()), at, &mut steps));
            }
            Ok(steps)
        };
        draws.into_iter().map(option).collect()
    }

    fn lynch(&self, scene: &Scene, mut step: Step, target: Seat, steps: &mut Vec<Step>) {
        if target == NOBODY {
            return steps.push(step);
        }
        step.event.add(Kind::Lynched.at(target));
        self.kill(&mut step, target);
        let fate = self.cast[step.world.role(target)].when_lynched();
        if fate.shoots {
            self.arm(&mut step, target);
        }
        if !fate.drags {
            return steps.push(step);
        }
        let others = scene.living().filter(|&seat| seat != target);
        for dragged in others.clone() {
            let mut step = step.one_of(others.clone().count());
            self.kill(&mut step, dragged);
            steps.push(step);
        }
    }

    /// Every call that asks something new: any groups of uncalled roles, with any splits.
    fn open_calls(&self, scene: &Scene, worlds: &[World]) -> Result<Vec<Claims>> {
        let uncalled =
            (self.cast.those(|role| role.can_be_claimed()) & self.cast.dealt()) - scene.called;
        let mut openings = groupings(uncalled, true)?;
        if self.prunes && self.plan.is_empty() {
            // Only a plan can make a wolf claim a role that is known to be dead.
            let held = |world: &World| scene.living().map(|seat| world.role(seat)).collect();
            let living =
                worlds.iter().map(held).fold(RoleSet::EMPTY, |all, held: RoleSet| all | held);
            openings.retain(|groups| groups.iter().all(|group| group.meets(living)));
        }
        let joint =
            || scene.seats.iter().map(|record| record.claim).filter(|claim| claim.len() > 1);
        let mut splits = groupings(joint().fold(RoleSet::EMPTY, |all, claim| all | claim), false)?;
        let mut effects = rustc_hash::FxHashSet::default();
        splits.retain(|groups| {
            let call = Call::new(groups, scene.called);
            effects.insert(joint().map(|claim| sorted(call.parts(claim))).collect::<Vec<_>>())
        });
        CALLS.check(openings.len() * splits.len())?;
        let both = splits
            .iter()
            .flat_map(|split| openings.iter().map(move |new| [&new[..], split].concat()));
        let calls = both.map(|groups| Call::new(&groups, scene.called));
        Ok(calls
            .filter(|call| call.is_new(joint()))
            .map(|call| plain_groups(&call, joint()))
            .collect())
    }
}

fn announce(event: &Marks, worlds: &[World]) -> Vec<Step> {
    let step = |(from, world)| Step { event: event.clone(), ..Step::start(from, world) };
    worlds.iter().enumerate().map(step).collect()
}

fn sorted(mut groups: Claims) -> Claims {
    groups.sort_unstable();
    groups
}

/// The same call in a standard form: its new groups, and the parts of the claims that it splits.
fn plain_groups(call: &Call, claims: impl Iterator<Item = RoleSet>) -> Claims {
    let split = claims.filter(|&claim| call.parts(claim).len() > 1);
    let roles = split.fold(RoleSet::EMPTY, |all, claim| all | claim);
    sorted(call.new_groups().chain(call.parts(roles)).collect())
}

fn call_marks(groups: &[RoleSet]) -> Marks {
    let marks = |(group, roles): (u8, &RoleSet)| {
        roles.iter().map(move |role| Kind::Called { group, role }.at(NOBODY))
    };
    (0..).zip(groups).flat_map(marks).collect()
}

/// Every way to put these roles in groups, perhaps leaving some out.
fn groupings(roles: RoleSet, may_leave_out: bool) -> Result<Vec<Claims>> {
    let mut all = vec![Claims::new()];
    for role in roles.iter().map(RoleSet::one) {
        let mut longer = if may_leave_out { all.clone() } else { Vec::new() };
        for groups in &all {
            for place in 0..=groups.len() {
                let mut groups = groups.clone();
                match groups.get_mut(place) {
                    Some(group) => *group = *group | role,
                    None => groups.push(role),
                }
                longer.push(groups);
            }
        }
        CALLS.check(longer.len())?;
        all = longer;
    }
    Ok(all)
}
