//! Seeded villages of up to six seats, and plans for them.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::kit::{self, List, Rule, Script, Test, role};
use crate::prob::Ratio;
use crate::village::{Fact, HouseRule, OrderKind, Role, SeatName, Seats, Team, Verb, Village};

/// What a game is made to be rich in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    Any,
    Claims,
    Knowledge,
}

pub struct Generator {
    rng: ChaCha8Rng,
    flavour: Flavour,
    roster: Vec<Role>,
}

const NAMES: [&str; 4] = ["A", "B", "C", "D"];

fn seats(names: &[&str]) -> Seats {
    Seats { named: names.iter().map(|&name| name.into()).collect(), unnamed: 0 }
}

impl Generator {
    pub fn new(seed: u64, flavour: Flavour) -> Self {
        let mut it = Self { rng: ChaCha8Rng::seed_from_u64(seed), flavour, roster: Vec::new() };
        let size =
            it.one_of(if flavour == Flavour::Knowledge { &[4, 5, 5, 5] } else { &[4, 5, 5, 6, 6] });
        let wolves = if size > 4 && it.chance(0.3) { 2 } else { 1 };
        let mut names: Vec<_> =
            (0..wolves).map(|_| it.one_of(&["wolf", "wolf", "godfather"])).collect();
        if flavour != Flavour::Any {
            names.push(it.one_of(&["seer", "seer", "medium"]));
        }
        let common = ["villager", "seer", "medium", "guard", "cat", "hunter", "madman", "fox"];
        let rare = ["mason", "miller", "black_cat", "sentinel", "veteran"];
        while names.len() < size {
            let pool: &[_] = if it.chance(0.3) {
                &["villager"]
            } else if it.chance(0.8) {
                &common
            } else {
                &rare
            };
            names.push(it.one_of(pool));
        }
        it.roster = names.into_iter().map(role).collect();
        it
    }

    fn chance(&mut self, p: f64) -> bool {
        self.rng.random_bool(p)
    }

    fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        options.choose(&mut self.rng).unwrap().clone()
    }

    fn role_where(&mut self, test: impl Fn(&Role) -> bool) -> Option<Role> {
        let roles: Vec<_> = self.roster.iter().filter(|role| test(role)).collect();
        roles.choose(&mut self.rng).map(|&role| role.clone())
    }

    fn any_role(&mut self) -> Role {
        self.role_where(|_| true).unwrap()
    }

    fn claimable(&mut self) -> Role {
        let reports = self.flavour != Flavour::Any && self.chance(0.5);
        let role = self.role_where(|it| it.can_be_claimed() && (!reports || it.power().is_some()));
        role.unwrap_or(kit::role("seer"))
    }

    fn group(&mut self) -> Vec<Role> {
        let mut group = vec![self.claimable()];
        if self.chance(0.35) {
            group.push(self.claimable());
        }
        group.dedup();
        group
    }

    fn roster_line(&self) -> Fact {
        Fact::Roster(self.roster.iter().map(|role| (1, role.clone())).collect())
    }

    pub fn game(&mut self) -> (Village, Script) {
        let count = self.one_of(&[0, 0, 1, 1, 2]);
        (self.village(count), self.script())
    }

    pub fn eventful_village(&mut self) -> Village {
        let count = self.one_of(&[2, 3, 4]);
        self.village(count)
    }

    /// Only negative lines and pairs of roles, which claim nothing and so stand each on its own.
    pub fn crowded_with_is_lines(&mut self) -> Village {
        let mut facts = vec![self.roster_line()];
        for _ in 0..6 {
            let (name, roles) = (self.one_of(&NAMES), vec![self.any_role(), self.any_role()]);
            let negated = roles[0] == roles[1] || self.chance(0.3);
            facts.push(Fact::Is { seats: seats(&[name]), negated, roles });
        }
        kit::village(facts)
    }

    fn village(&mut self, count: usize) -> Village {
        use HouseRule::*;
        let mut rules =
            vec![Reveal, MayPass, MaySkipBite, QuietFirstNight, FirstWhite, MajorityWins];
        rules.extend([NoPowerPlay, SelfGuard, NoRepeatGuard, RandomBiter]);
        rules.retain(|_| self.chance(0.25));
        rules.extend([Nightless, WolvesLoseAt(1)].into_iter().filter(|_| self.chance(0.04)));
        let start = self.one_of(&[Fact::Day(1), Fact::Day(1), Fact::Night(0), Fact::Night(1)]);
        let mut facts =
            vec![self.roster_line(), Fact::Rules(rules), start, Fact::Seats(seats(&NAMES[..2]))];
        (0..count).for_each(|_| facts.extend(self.facts()));
        kit::village(facts)
    }

    fn facts(&mut self) -> Vec<Fact> {
        let (name, other) = (self.one_of(&NAMES[..2]), self.one_of(&NAMES[2..]));
        let some = match self.rng.random_range(0..6) {
            0 | 1 => seats(&[name]),
            2 => seats(&[other]),
            3 => seats(&NAMES[..2]),
            _ => Seats { named: Vec::new(), unnamed: self.rng.random_range(0..3) },
        };
        match self.rng.random_range(0..11) {
            0 => vec![Fact::Is {
                seats: some,
                negated: self.chance(0.4),
                roles: vec![self.any_role()],
            }],
            1..=3 => vec![Fact::Claims { seats: some, roles: self.group() }],
            4 | 5 => {
                let role = self.role_where(|it| it.power().is_some()).unwrap_or(role("seer"));
                let body = role.traits.autopsies.then(|| Fact::Lynched(seats(&[other])));
                let claimants = if self.chance(0.6) { seats(&NAMES[..2]) } else { seats(&[name]) };
                let finds = Fact::Finds {
                    seats: seats(&[name]),
                    target: other.into(),
                    wolf: self.chance(0.3),
                };
                body.into_iter()
                    .chain([Fact::Claims { seats: claimants, roles: vec![role] }, finds])
                    .collect()
            }
            6 => vec![Fact::Lynched(some)],
            7 => vec![Fact::Bitten(some)],
            8 => vec![Fact::Dead(some)],
            9 if self.roster.iter().filter(|role| role.traits.protects).count() == 1 => {
                vec![Fact::Protected(seats(&[name]))]
            }
            _ => vec![Fact::Suspect {
                seats: some,
                weight: Ratio::from(self.one_of(&[1, 4])) / Ratio::from(2),
            }],
        }
    }

    fn list(&mut self, is_wolves: bool) -> List {
        if self.flavour == Flavour::Knowledge && self.chance(0.55) {
            return if self.chance(0.6) { List::Suspects } else { List::Proven(self.any_role()) };
        }
        match self.rng.random_range(0..25) {
            0..=3 if is_wolves => {
                List::Holders(self.role_where(|it| it.team == Team::Wolves).unwrap())
            }
            0..=8 => List::Greys,
            9..=12 => List::Accused,
            13..=16 => List::Claimants(self.claimable()),
            17..=19 => List::Seat(SeatName::from(self.one_of(&NAMES[..2]))),
            20 => List::First(Box::new(self.list(is_wolves))),
            _ => List::Without(Box::new(List::Alive), Box::new(self.list(is_wolves))),
        }
    }

    fn script(&mut self) -> Script {
        let mut script = Script::default();
        let talks = self.flavour != Flavour::Any || self.chance(0.4);
        for _ in 0..if talks { self.rng.random_range(1..4) } else { 0 } {
            let mut groups: Vec<_> =
                (0..self.one_of(&[0, 1, 1, 1, 1, 2, 2])).map(|_| self.group()).collect();
            if let [first, second] = &mut groups[..] {
                second.retain(|role| !first.contains(role));
            }
            groups.retain(|group| !group.is_empty());
            script.add(self.rule(OrderKind::Call(groups)));
            let group = if self.chance(0.1) { Vec::new() } else { vec![self.claimable()] };
            script.add(self.rule(OrderKind::Fake(group)));
        }
        for _ in 0..self.rng.random_range(usize::from(talks) * 2..7) {
            let verbs = [Verb::Lynch, Verb::Lynch, Verb::Lynch, Verb::Bite, Verb::Bite];
            let others = [Verb::Inspect, Verb::Protect, Verb::Shoot];
            let kind = match self.rng.random_range(0..10) {
                0 => OrderKind::Spare(self.one_of(&verbs)),
                1 => OrderKind::Report { wolf: self.chance(0.8) },
                2..=6 => OrderKind::Aim { verb: self.one_of(&verbs), best: self.chance(0.1) },
                _ => OrderKind::Aim { verb: self.one_of(&others), best: false },
            };
            script.add(self.rule(kind));
        }
        script
    }

    fn rule(&mut self, kind: OrderKind) -> Rule {
        let is_wolves = kind.is_the_wolves();
        let targets = matches!(kind, OrderKind::Aim { .. }).then(|| self.list(is_wolves));
        let has_by = !matches!(kind.word(), "call" | "lynch") && self.chance(0.3);
        let by = has_by.then(|| self.list(is_wolves));
        let test = match self.rng.random_range(0..11) {
            0 => Some(Test::Day(self.one_of(&[1, 2]))),
            1 => Some(Test::FromDay(2)),
            2 => Some(Test::Peace(self.chance(0.5))),
            3 => Some(Test::Odd(self.list(is_wolves))),
            _ => None,
        };
        Rule { kind, targets, by, test }
    }
}
