//! House rules, starts and facts.

use dashu_ratio::RBig;
use rand::RngExt;

use super::Generator;
use crate::script::{Fact, Line, Name, Rule, Seats, Village};

/// Every village names the first two, and so a plan may.
pub const NAMES: [Name; 4] = ['A', 'B', 'C', 'D'];

pub fn named(names: &[Name], fact: Fact) -> Line {
    Line { seats: Seats::Named(names.to_vec()), fact }
}

impl Generator {
    /// With about so many facts.
    pub fn village(&mut self, facts: usize) -> Village {
        use Rule::*;
        let mut rules =
            vec![Reveal, MayPass, MaySkipBite, QuietFirstNight, FirstWhite, MajorityWins];
        rules.extend([NoPowerPlay, SelfGuard, NoRepeatGuard, RandomBiter, SpokenOrders]);
        rules.retain(|_| self.chance(0.25));
        let rare = [(Nightless, 0.04), (WolvesLoseAtOne, 0.03), (WipeOutSide, 0.12)];
        rules.extend(rare.into_iter().filter(|&(_, p)| self.chance(p)).map(|(rule, _)| rule));
        let starts =
            [(1, false), (1, false), (1, false), (0, false), (0, true), (0, true), (1, true)];
        let (day, starts_at_night) = self.one_of(&starts);
        let mut lines = vec![named(&NAMES[..2], Fact::Exists)];
        (0..facts).for_each(|_| lines.extend(self.lines()));
        let has_one_guard = self.roster.iter().filter(|role| role.protects).count() == 1;
        if has_one_guard && self.chance(if rules.contains(&NoRepeatGuard) { 0.5 } else { 0.15 }) {
            let at = self.rng.random_range(1..=lines.len());
            lines.insert(at, named(&[self.one_of(&NAMES[..3])], Fact::Protected));
        }
        Village { roster: self.roster.clone(), rules, day, starts_at_night, lines }
    }

    /// Only negative lines and pairs of roles, which claim nothing and so stand each on its own.
    pub fn crowded_with_is_lines(&mut self) -> Village {
        let mut line = |_| {
            let (name, roles) = (self.one_of(&NAMES), vec![self.any_role(), self.any_role()]);
            let is_negated = roles[0] == roles[1] || self.chance(0.3);
            named(&[name], if is_negated { Fact::IsNot(roles) } else { Fact::Is(roles) })
        };
        let lines = (0..6).map(&mut line).collect();
        Village {
            roster: self.roster.clone(),
            rules: Vec::new(),
            day: 1,
            starts_at_night: false,
            lines,
        }
    }

    fn lines(&mut self) -> Vec<Line> {
        let (name, other) = (self.one_of(&NAMES[..2]), self.one_of(&NAMES[2..]));
        let seats = match self.rng.random_range(0..6) {
            0 | 1 => Seats::Named(vec![name]),
            2 => Seats::Named(vec![other]),
            3 => Seats::Named(NAMES[..2].to_vec()),
            _ => Seats::Unnamed(self.rng.random_range(0..3)),
        };
        let fact = match self.rng.random_range(0..12) {
            0 => Fact::IsNot(vec![self.any_role()]),
            1 | 2 => Fact::Is(vec![self.any_role()]),
            3..=5 => Fact::Claims(self.group()),
            6 | 7 => return self.finding(name, other),
            8 => Fact::Lynched,
            9 => Fact::Bitten,
            10 => Fact::Dead,
            _ => Fact::Suspect(RBig::from(self.one_of(&[1, 4])) / RBig::from(2)),
        };
        vec![Line { seats, fact }]
    }

    fn finding(&mut self, speaker: Name, target: Name) -> Vec<Line> {
        let role = self.reporter();
        let body = role.autopsies.then(|| named(&[target], Fact::Lynched));
        let claimants = if self.chance(0.6) { &NAMES[..2] } else { &[speaker] };
        let finds = Fact::Finds { target, wolf: self.chance(0.3) };
        let lines = [named(claimants, Fact::Claims(vec![role])), named(&[speaker], finds)];
        body.into_iter().chain(lines).collect()
    }
}
