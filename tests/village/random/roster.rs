//! Rosters of built-in roles, and of roles that mix traits at random.

use rand::seq::SliceRandom;

use super::{Flavour, Generator};
use crate::script::{BUILT_IN, Role, Team};

const ABILITIES: [&str; 11] = [
    "blocks",
    "blocks",
    "jails",
    "kills",
    "kills once",
    "kills 2 times",
    "poisons",
    "poisons once",
    "heals",
    "heals once",
    "heals 2 times",
];

const OTHER_TRAITS: [&str; 16] = [
    "inspects",
    "inspects",
    "autopsies",
    "protects",
    "protects",
    "drags",
    "avenges",
    "shoots",
    "provable",
    "plain",
    "lies",
    "survives_bite",
    "dies_inspected",
    "uncounted",
    "reads wolf",
    "reads human",
];

/// Whether the manual says what this mix of traits does.
fn is_settled(role: &Role) -> bool {
    let is_refused = role.inspects && role.autopsies
        || role.survives_bite && (role.avenges || role.shoots)
        || role.kills && role.poisons
        || role.jails && (role.blocks || role.protects)
        || role.heals && role.team == Team::Wolves;
    let is_left_open = role.lies && role.reports()
        || role.bites && role.uncounted
        || (role.plain || role.provable) && role.team != Team::Town;
    !is_refused && !is_left_open
}

fn suits_solve(role: &Role) -> bool {
    let decides_for_the_town = role.protects || role.shoots || role.inspects;
    !role.dies_inspected
        && match role.team {
            Team::Town => !role.lies,
            Team::Wolves => !decides_for_the_town,
            Team::Foxes => false,
        }
}

impl Generator {
    pub(super) fn deal(&mut self, size: usize) {
        for _ in 0..if size > 4 && self.chance(0.3) { 2 } else { 1 } {
            self.add(|role| role.bites);
        }
        match self.flavour {
            Flavour::Any => self.add(|role| role.team == Team::Town),
            Flavour::Abilities => self.add(|role| {
                let acts = role.blocks || role.jails || role.kills || role.poisons || role.heals;
                role.team == Team::Town && acts
            }),
            _ => self.add(|role| role.can_be_claimed() && role.reports()),
        }
        if self.flavour == Flavour::Splits {
            let first = self.roster.last().cloned();
            self.add(|role| role.can_be_claimed() && Some(role) != first.as_ref());
        }
        while self.roster.len() < size {
            match self.one_of(&[
                "villager", "villager", "villager", "madman", "guard", "", "", "", "", "", "twin",
            ]) {
                "" => self.add(|role| !role.bites),
                "twin" => {
                    let twin = self.role_where(|role| !role.bites);
                    self.roster.extend(twin);
                }
                name => self.roster.push(Role::built_in(name)),
            }
        }
        self.roster.shuffle(&mut self.rng);
    }

    /// Adds a role that passes the test. A follower comes after the role that he follows.
    fn add(&mut self, test: impl Fn(&Role) -> bool) {
        let mixes = self.chance(if self.flavour == Flavour::Abilities { 0.5 } else { 0.3 });
        loop {
            let role =
                if mixes { self.mixed_role() } else { Role::built_in(self.one_of(&BUILT_IN).0) };
            let leads = |name: &String| self.roster.iter().any(|it| it.name == *name);
            let fits =
                role.follows.as_ref().is_none_or(leads) && (suits_solve(&role) || !self.two_teams);
            if fits && is_settled(&role) && test(&role) {
                return self.roster.push(role);
            }
        }
    }

    fn mixed_role(&mut self) -> Role {
        let (team, base): (_, &[&str]) = self.one_of(&[
            (Team::Town, &[][..]),
            (Team::Town, &[]),
            (Team::Town, &[]),
            (Team::Town, &[]),
            (Team::Wolves, &["bites", "lies"]),
            (Team::Wolves, &["bites", "lies"]),
            (Team::Wolves, &["bites"]),
            (Team::Wolves, &["lies"]),
            (Team::Foxes, &["lies"]),
            (Team::Foxes, &[]),
        ]);
        let mut words: Vec<String> = base.iter().map(|word| word.to_string()).collect();
        for _ in 0..self.one_of(&[1, 2, 2, 3]) {
            let word = if self.chance(0.15) && !self.roster.is_empty() {
                format!("follows {}", self.any_role().name)
            } else if self.chance(if self.flavour == Flavour::Abilities { 0.5 } else { 0.25 }) {
                self.one_of(&ABILITIES).into()
            } else {
                self.one_of(&OTHER_TRAITS).into()
            };
            if words.iter().all(|it| it.split(' ').next() != word.split(' ').next()) {
                words.push(word);
            }
        }
        Role::new(
            ["alpha", "beta", "gamma", "delta", "kappa", "omega"][self.roster.len()],
            team,
            &words,
        )
    }
}
