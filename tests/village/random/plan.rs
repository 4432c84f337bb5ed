//! Plans that fix some of the play.

use rand::RngExt;

use super::village::NAMES;
use super::{Flavour, Generator};
use crate::script::{Act, Condition, List, Order, Team, Verb};

impl Generator {
    pub fn plan(&mut self) -> Vec<Order> {
        let mut plan = if self.flavour == Flavour::Splits { self.late_split() } else { Vec::new() };
        let talks =
            matches!(self.flavour, Flavour::Claims | Flavour::Knowledge) || self.chance(0.4);
        for _ in 0..if talks { self.rng.random_range(1..4) } else { 0 } {
            let mut groups: Vec<_> =
                (0..self.one_of(&[0, 1, 1, 1, 1, 2, 2])).map(|_| self.group()).collect();
            if let [first, second] = &mut groups[..] {
                second.retain(|role| !first.contains(role));
            }
            groups.retain(|group| !group.is_empty());
            let faked = match self.rng.random_range(0..10) {
                0 => Vec::new(),
                1 => self.group(),
                _ => vec![self.claimable()],
            };
            plan.extend([self.order(Act::Call(groups)), self.order(Act::Fake(faked))]);
        }
        for _ in 0..if talks { self.one_of(&[0, 1, 1, 2]) } else { 0 } {
            let result = self.one_of(&[Some(true), Some(true), Some(true), Some(false), None]);
            plan.push(self.order(Act::Report(result)));
        }
        for _ in 0..self.rng.random_range(usize::from(talks) * 2..8) {
            let verb = self.verb();
            let can_spare = matches!(verb, Verb::Lynch | Verb::Bite | Verb::Kill | Verb::Heal);
            let act = match can_spare && self.chance(0.2) {
                true => Act::Spare(verb),
                false => {
                    let may_peek = self.may_peek(verb);
                    Act::Aim { verb, targets: self.list(may_peek), best: self.chance(0.15) }
                }
            };
            plan.push(self.order(act));
        }
        plan
    }

    /// A joint claim with a seer or a medium in it, which a call on day 2 splits.
    fn late_split(&mut self) -> Vec<Order> {
        let first = self.reporter();
        let second = self.role_where(|role| role.can_be_claimed() && *role != first).unwrap();
        let joint = vec![first, second];
        let split = Act::Call(vec![vec![self.one_of(&joint)]]);
        let split = Order { condition: Some(Condition::FromDay(2)), ..Order::always(split) };
        let fake = Act::Fake(vec![self.one_of(&joint)]);
        let mut plan = vec![split, Order::always(Act::Call(vec![joint]))];
        plan.extend(self.chance(0.7).then(|| self.order(fake)));
        plan
    }

    /// Mostly one that some seat can follow.
    fn verb(&mut self) -> Verb {
        let mut verbs = vec![Verb::Lynch, Verb::Lynch, Verb::Lynch, Verb::Bite, Verb::Bite];
        verbs.push(self.one_of(&[Verb::Inspect, Verb::Protect, Verb::Shoot]));
        for role in &self.roster {
            let abilities = [
                (Verb::Shoot, role.shoots),
                (Verb::Protect, role.protects),
                (Verb::Inspect, role.inspects),
                (Verb::Block, role.blocks || role.jails),
                (Verb::Kill, role.kills || role.poisons),
                (Verb::Heal, role.heals),
            ];
            verbs.extend(abilities.iter().filter(|it| it.1).flat_map(|it| [it.0; 2]));
        }
        self.one_of(&verbs)
    }

    /// Whether an order may use `holders`.
    fn may_peek(&mut self, verb: Verb) -> bool {
        verb == Verb::Bite || matches!(verb, Verb::Block | Verb::Kill) && self.chance(0.5)
    }

    fn order(&mut self, act: Act) -> Order {
        let (may_peek, takes_by) = match act {
            Act::Aim { verb, .. } | Act::Spare(verb) => (self.may_peek(verb), verb != Verb::Lynch),
            Act::Call(_) => (false, false),
            Act::Fake(_) | Act::Report(_) => (true, true),
        };
        let by = (takes_by && self.chance(0.3)).then(|| self.list(may_peek));
        let condition = match self.rng.random_range(0..11) {
            0 => Some(Condition::Day(self.one_of(&[0, 1, 1, 2, 2]))),
            1 => Some(Condition::FromDay(2)),
            2 => Some(Condition::Peace(self.chance(0.5))),
            3 => Some(Condition::OddLength(self.list(may_peek))),
            _ => None,
        };
        Order { act, by, condition }
    }

    fn list(&mut self, may_peek: bool) -> List {
        let infers = match self.flavour {
            Flavour::Knowledge => 0.55,
            Flavour::Splits => 0.15,
            Flavour::Abilities if self.roster.len() < 6 => 0.1,
            _ => 0.0,
        };
        if self.chance(infers) {
            return if self.chance(0.6) { List::Suspects } else { List::Proven(self.any_role()) };
        }
        match self.rng.random_range(0..25) {
            0..=3 if may_peek => {
                List::Holders(self.role_where(|it| it.team == Team::Wolves).unwrap())
            }
            0..=8 => List::Greys,
            9..=12 => List::Accused,
            13..=16 => List::Claimants(self.claimable()),
            17..=19 => List::Seat(self.one_of(&NAMES[..2])),
            20 => List::Nth(self.list(may_peek).into(), self.one_of(&[1, 1, 2])),
            _ => List::Without(List::Alive.into(), self.list(may_peek).into()),
        }
    }
}
