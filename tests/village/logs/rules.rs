//! The rules of a day and a night, for one deal of the built-in roles.

use super::lines::{Log, NAMES, Seat};
use crate::plain::Set;
use crate::script::{Role, Rule, Team};

#[derive(Clone)]
pub struct Deal<'a> {
    pub log: &'a Log,
    pub roles: Vec<&'a Role>,
}

/// What a seat does in a night, apart from biting. No built-in role has two kinds of target.
#[derive(Clone, Copy, PartialEq)]
pub enum Act {
    Rest,
    Aim(Seat),
    Heal,
}

pub type Acts = [Act; NAMES.len()];

#[derive(Clone, Copy)]
pub struct Bite {
    pub biter: Seat,
    pub victim: Seat,
}

/// The witches who have used each of their two potions.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spent {
    poison: Set,
    heal: Set,
}

/// A night up to the shot.
pub struct Dawn {
    pub dead: Set,
    pub shooter: Option<Seat>,
    pub blocked: Set,
    pub spent: Spent,
}

impl Deal<'_> {
    pub fn holders(&self, among: Set, test: impl Fn(&Role) -> bool) -> Set {
        among.filter(|seat| test(self.roles[seat]))
    }

    /// The living followers who have nobody left to follow.
    pub fn bereaved(&self, alive: Set) -> Set {
        let is_gone = |leader: &String| self.holders(alive, |it| it.name == *leader).is_empty();
        self.holders(alive, |role| role.follows.as_ref().is_some_and(is_gone))
    }

    pub fn winner(&self, alive: Set) -> Option<Team> {
        let living = Vec::from_iter(alive.iter().map(|seat| self.roles[seat]));
        crate::plain::win_check(&self.log.roster, &self.log.rules, &living)
    }

    pub fn is_power_play(&self, alive: Set) -> bool {
        2 * self.holders(alive, |role| role.team == Team::Wolves).len() > alive.len()
            && self.holders(alive, Role::is_fox).is_empty()
            && !self.log.has(Rule::NoPowerPlay)
    }

    /// Every bite that the wolves can make.
    pub fn bites(&self, night: usize, alive: Set) -> Vec<Bite> {
        let wolves = self.holders(alive, |role| role.bites);
        let is_spared = |it: &Role| night == 0 && (it.survives_bite || it.avenges || it.shoots);
        let prey = self.holders(alive - wolves, |role| !is_spared(role));
        let by = |biter| prey.iter().map(move |victim| Bite { biter, victim });
        wolves.iter().flat_map(by).collect()
    }

    /// All that a living seat can do.
    pub fn acts(&self, seat: Seat, night: usize, alive: Set, spent: Spent) -> Vec<Act> {
        let (role, others) = (self.roles[seat], alive - Set::of(seat));
        let aims = |targets: Set| Vec::from_iter(targets.iter().map(Act::Aim));
        if role.inspects && night == 0 && self.log.has(Rule::FirstWhite) {
            aims(self.holders(others, |it| !it.reads_wolf && !it.is_fox()))
        } else if night == 0 && !role.inspects {
            vec![Act::Rest]
        } else if role.protects && self.log.has(Rule::SelfGuard) {
            aims(alive)
        } else if role.inspects || role.protects || role.jails {
            aims(others)
        } else if role.blocks {
            aims(self.holders(others, |it| !it.bites))
        } else {
            let mut acts = aims(others.when(role.kills || role.poisons && !spent.poison.has(seat)));
            acts.extend((role.heals && !spent.heal.has(seat)).then_some(Act::Heal));
            acts.push(Act::Rest);
            acts
        }
    }

    pub fn night(&self, alive: Set, spent: Spent, bite: Option<Bite>, acts: &Acts) -> Dawn {
        let target = |seat| if let Act::Aim(target) = acts[seat] { Some(target) } else { None };
        let targets = |among, test: fn(&Role) -> bool| -> Set {
            self.holders(among, test).iter().filter_map(target).collect()
        };
        let blocked = targets(alive, |it| it.blocks || it.jails);
        let free = alive - blocked;
        let protected = targets(free, |it| it.protects || it.jails);
        let healers = alive.filter(|seat| acts[seat] == Act::Heal);
        let mut dead = (targets(free, |it| it.kills) - protected)
            | targets(free, |it| it.poisons)
            | self.holders(targets(free, |it| it.inspects), |it| it.dies_inspected);
        let lands = |it: &Bite| {
            free.has(it.biter) && !protected.has(it.victim) && (healers & free).is_empty()
        };
        let mut shooter = None;
        if let Some(Bite { biter, victim }) = bite.filter(lands) {
            let role = self.roles[victim];
            dead |= Set::of(victim).when(!role.survives_bite) | Set::of(biter).when(role.avenges);
            shooter = role.shoots.then_some(victim);
        }
        let poisoners = self.holders(alive, |it| it.poisons).filter(|it| target(it).is_some());
        let spent = Spent { poison: spent.poison | poisoners, heal: spent.heal | healers };
        Dawn { dead, shooter, blocked, spent }
    }
}
