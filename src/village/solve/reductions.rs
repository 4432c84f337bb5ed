//! The moves and secrets that may be left out because they provably change nothing.
//!
//! Each argument was made for the traits in `KNOWN`, so any other trait turns them all off.

use super::duties::Duties;
use super::enumerator::Enumerator;
use super::hidden::HiddenState;
use super::marks::Seats;
use super::public::PublicState;
use crate::village::infer::Position;
use crate::village::model::{Power, Role, Team, Trait, Verb};
use crate::village::orders::Orders;

const KNOWN: &[Trait] = &[
    Trait::Inspects,
    Trait::Autopsies,
    Trait::Protects,
    Trait::Drags,
    Trait::Avenges,
    Trait::Shoots,
    Trait::Provable,
    Trait::Plain,
    Trait::Bites,
    Trait::Lies,
    Trait::SurvivesBite,
    Trait::Uncounted,
];

#[derive(Clone, Copy)]
pub struct Reductions {
    /// A seer claimant who lives reports the target that he was given, so it is no lasting secret.
    pub reports_show_orders: bool,
    /// Nothing but revenge turns on who bites.
    pub only_revenge_needs_biter: bool,
    /// A seer claimant is spared the seats whose result is certain if he is honest. Any other look
    /// serves the town at least as well, since it can ignore the result until it would have asked.
    /// That holds if no plan reads results, and the wolves know how every seat reads.
    idle_looks: bool,
    /// A night with no death can only mean that a guard stopped the bite.
    peace_means_guarded: bool,
    /// A body in the morning shows that the bite landed, and so only that nobody guarded it.
    pub bodies_were_unguarded: bool,
    /// Only a plan can make a wolf claim a role that is known to be dead, so none is called.
    pub dead_roles_uncalled: bool,
}

impl Reductions {
    pub fn sound_for(position: &Position, orders: &Orders) -> Self {
        let (cast, has_plan) = (&position.cast, !orders.list().is_empty());
        let is_known = !cast.deals(|role| !role.has_only(KNOWN));
        let has_miller = cast.deals(|role| role.team == Team::Town && role.reads_wolf);
        let must_land =
            !position.rules.may_skip_bite && cast.with_trait(Trait::SurvivesBite).is_empty();
        Self {
            reports_show_orders: is_known && !orders.has_fakes_skip(),
            only_revenge_needs_biter: is_known,
            idle_looks: is_known && !has_plan && !has_miller,
            peace_means_guarded: is_known && must_land,
            bodies_were_unguarded: is_known && !has_plan,
            dead_roles_uncalled: !has_plan,
        }
    }

    /// Whether a peaceful night can only mean that the town's one order to a guard named the seat
    /// that was bitten. Each team then knows the other's move, so it may as well be public.
    pub fn is_peace_telltale(self, duties: &Duties) -> bool {
        let mut slots = duties.slots.iter().filter(|slot| slot.key.verb == Verb::Protect);
        let (Some(only), None) = (slots.next(), slots.next()) else { return false };
        let obeys = |world: &Vec<_>| {
            let mut guards = Duties::with_verb(world, Verb::Protect);
            guards.next().is_none_or(|guard| guard.slot.is_some() && guard.targets == only.targets)
                && guards.next().is_none()
        };
        self.peace_means_guarded && duties.by_world.iter().all(obeys)
    }
}

impl Enumerator<'_> {
    /// Whether the game under `simple_orders` is the village's own: by its rules, or because the
    /// only night orders go to seers, whose reports show them anyway.
    pub fn is_staged_game_whole(&self) -> bool {
        let Position { cast, rules, starts_at_night, .. } = self.position;
        let is_ordered = |role: &Role| {
            role.team == Team::Town && role.abilities.iter().any(|it| it.verb != Verb::Inspect)
        };
        let looks_show = self.reductions.reports_show_orders
            && cast.with_trait(Trait::Shoots).is_empty()
            && !(rules.first_white && *starts_at_night);
        let has_no_looks = cast.with_power(Power::Seer).is_empty();
        rules.simple_orders
            || rules.nightless
            || !cast.deals(is_ordered) && (looks_show || has_no_looks)
    }

    pub fn skips_idle_looks(&self, scene: &PublicState) -> bool {
        self.reductions.idle_looks && !self.is_report_due(scene)
    }

    pub fn drop_idle_looks(
        &self,
        scene: &PublicState,
        worlds: &[HiddenState],
        duties: &mut Duties,
    ) {
        let cast = &self.position.cast;
        for by in scene.living().filter(|&seat| self.power(scene, seat) == Some(Power::Seer)) {
            let honest =
                || worlds.iter().filter(|world| scene.seat(by).claim.contains(world.role(by)));
            let may_read = |at, wolf| honest().any(|it| cast[it.role(at)].reads_wolf == wolf);
            let telling: Seats =
                scene.living().filter(|&at| may_read(at, true) && may_read(at, false)).collect();
            for duty in duties.by_world.iter_mut().flatten() {
                if (duty.key.verb, duty.key.by) == (Verb::Inspect, by) {
                    duty.targets.retain(|at| telling.contains(at));
                }
            }
        }
    }
}
