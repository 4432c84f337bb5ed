//! A village played seat by seat, deal by deal, straight from its lines. It is slow and plain.

mod deaths;
mod game;
mod talk;

use std::collections::{BTreeMap, BTreeSet};

use super::kit;
use crate::prob::Ratio;
use crate::village::{Fact, HouseRule, Role, SeatName, Seats, Team, Village};

/// Roles by name.
type Claim = BTreeSet<SeatName>;

fn claim_of(roles: &[Role]) -> Claim {
    roles.iter().map(|role| role.name.clone()).collect()
}

/// A deal gives each seat a place in `roles`.
pub struct Oracle {
    roles: Vec<Role>,
    names: Vec<SeatName>,
    named: usize,
    /// The roles that a random plan can name.
    spoken_of: Vec<Role>,
    /// Each fact with the seats that start it.
    lines: Vec<(Fact, Vec<usize>)>,
    rules: Vec<HouseRule>,
    day: usize,
    starts_at_night: bool,
}

impl Oracle {
    pub fn new(village: &Village) -> Self {
        let facts = || village.lines.iter().map(|line| &line.fact);
        let mut names = Vec::<SeatName>::new();
        for fact in facts() {
            let target = if let Fact::Finds { target, .. } = fact { Some(target) } else { None };
            for name in fact.seats().into_iter().flat_map(|seats| &seats.named).chain(target) {
                if !names.contains(name) {
                    names.push(name.clone());
                }
            }
        }
        let named = names.len();
        let mut oracle = Self {
            roles: vec![],
            names,
            named,
            spoken_of: vec![],
            lines: vec![],
            rules: vec![],
            day: 1,
            starts_at_night: false,
        };
        for fact in facts() {
            match fact {
                Fact::Roster(roles) => {
                    oracle.roles =
                        roles.iter().flat_map(|(n, role)| vec![role.clone(); *n]).collect();
                    oracle.roles.sort();
                    oracle.spoken_of = [oracle.roles.clone(), vec![kit::role("seer")]].concat();
                }
                Fact::Rules(rules) => oracle.rules.extend(rules),
                Fact::Day(day) => (oracle.day, oracle.starts_at_night) = (*day, false),
                Fact::Night(day) => (oracle.day, oracle.starts_at_night) = (*day, true),
                _ => {}
            }
            let seats = fact.seats().map(|seats| oracle.take_seats(seats)).unwrap_or_default();
            oracle.lines.push((fact.clone(), seats));
        }
        let unnamed = oracle.roles.len().saturating_sub(oracle.names.len());
        oracle.take_seats(&Seats { named: vec![], unnamed });
        oracle
    }

    fn take_seats(&mut self, seats: &Seats) -> Vec<usize> {
        let new = self.names.len()..self.names.len() + seats.unnamed;
        self.names.extend(new.clone().map(|seat| SeatName::from(format!("#{seat}"))));
        seats.named.iter().map(|name| self.seat(name)).chain(new).collect()
    }

    fn seat(&self, name: &str) -> usize {
        self.names.iter().position(|it| **it == *name).unwrap()
    }

    fn has(&self, rule: HouseRule) -> bool {
        self.rules.contains(&rule)
    }

    pub fn named_seats(&self) -> Vec<SeatName> {
        self.names[..self.named].to_vec()
    }

    fn winner(&self, deal: &[usize], alive: &[bool]) -> Option<Team> {
        let count = |test: fn(&Role) -> bool| {
            (0..deal.len()).filter(|&seat| alive[seat] && test(&self.roles[deal[seat]])).count()
        };
        let wolves = count(|role| role.traits.bites);
        let others = count(|role| !role.traits.bites && !role.traits.uncounted);
        let winner = if wolves <= usize::from(self.has(HouseRule::WolvesLoseAt(1))) {
            Team::Town
        } else if wolves > others || wolves == others && !self.has(HouseRule::MajorityWins) {
            Team::Wolves
        } else {
            return None;
        };
        Some(if count(|role| role.team == Team::Foxes) > 0 { Team::Foxes } else { winner })
    }

    /// None if some seat withdraws a claim.
    fn claims(&self) -> Option<Vec<Claim>> {
        let mut claims = vec![Claim::new(); self.names.len()];
        for (fact, seats) in &self.lines {
            let made = match fact {
                Fact::Claims { roles, .. } => claim_of(roles),
                Fact::Is { negated: false, roles, .. }
                    if roles.len() == 1 && roles[0].can_be_claimed() =>
                {
                    claim_of(roles)
                }
                _ => continue,
            };
            for &seat in seats {
                claims[seat] =
                    if claims[seat].is_empty() { made.clone() } else { &claims[seat] & &made };
                claims[seat].first()?;
            }
        }
        Some(claims)
    }

    /// Each deal that fits, with its weight.
    pub fn deals(&self) -> Vec<(Vec<usize>, Ratio)> {
        let Some(claims) = self.claims().filter(|_| self.names.len() == self.roles.len()) else {
            return Vec::new();
        };
        let mut orders = vec![Vec::new()];
        for _ in &self.roles {
            let grow = |order: &Vec<usize>| {
                let unused = (0..self.roles.len()).filter(|role| !order.contains(role));
                unused.map(|role| [&order[..], &[role]].concat()).collect::<Vec<_>>()
            };
            orders = orders.iter().flat_map(grow).collect();
        }
        let first_copy =
            |role: usize| self.roles.iter().position(|it| *it == self.roles[role]).unwrap();
        let deals: BTreeSet<Vec<_>> =
            orders.into_iter().map(|it| it.into_iter().map(first_copy).collect()).collect();
        deals
            .into_iter()
            .filter_map(|deal| Some((deal.clone(), self.weight(&deal, &claims)?)))
            .collect()
    }

    /// None if the deal does not fit.
    fn weight(&self, deal: &[usize], claims: &[Claim]) -> Option<Ratio> {
        let role = |seat: usize| &self.roles[deal[seat]];
        let (mut alive, mut called) = (vec![true; deal.len()], Claim::new());
        let mut weight = Ratio::ONE;
        for (line, (fact, seats)) in self.lines.iter().enumerate() {
            if let Fact::Claims { roles, .. } = fact {
                let new = &claim_of(roles) - &called;
                let hides = |seat: usize| {
                    new.contains(&role(seat).name) && !claims[seat].contains(&role(seat).name)
                };
                (0..deal.len()).all(|seat| !(alive[seat] && hides(seat))).then_some(())?;
                called.extend(new);
            }
            for &seat in seats {
                let traits = role(seat).traits;
                let fits = match fact {
                    Fact::Is { negated, roles, .. } => roles.contains(role(seat)) != *negated,
                    Fact::Claims { roles, .. } => {
                        roles.contains(role(seat))
                            || traits.lies && roles.iter().any(|it| !it.traits.provable)
                    }
                    Fact::Finds { target, wolf, .. } => {
                        let target = self.seat(target);
                        !claims[seat].contains(&role(seat).name)
                            || self.is_true(role(seat), target, role(target), *wolf)
                    }
                    Fact::Lynched(_) | Fact::Bitten(_) => {
                        let has_company = match fact {
                            Fact::Lynched(_) => traits.drags || traits.shoots,
                            _ => {
                                traits.bites
                                    || traits.survives_bite
                                    || traits.avenges
                                    || traits.shoots
                            }
                        };
                        std::mem::take(&mut alive[seat])
                            && !has_company
                            && self.winner(deal, &alive).is_none()
                    }
                    Fact::Dead(_) => {
                        alive[seat] = false;
                        true
                    }
                    Fact::Protected(_) => {
                        let guard = (0..deal.len()).find(|&seat| role(seat).traits.protects)?;
                        (guard != seat || self.has(HouseRule::SelfGuard))
                            && !self.died_before_last_night(guard, line)
                    }
                    Fact::Suspect { weight: odds, .. } if traits.bites => {
                        weight *= odds;
                        true
                    }
                    _ => true,
                };
                fits.then_some(())?;
            }
        }
        self.winner(deal, &alive).is_none().then_some(weight)
    }

    fn is_true(&self, speaker: &Role, seat: usize, target: &Role, wolf: bool) -> bool {
        if speaker.traits.autopsies {
            return target.traits.bites == wolf;
        }
        let is_death =
            |fact: &Fact| matches!(fact, Fact::Dead(_) | Fact::Lynched(_) | Fact::Bitten(_));
        let death = self.lines.iter().find(|(fact, seats)| is_death(fact) && seats.contains(&seat));
        let may_have_died_of_it = matches!(death, Some((Fact::Dead(_), _)));
        target.reads_wolf == wolf && (may_have_died_of_it || !target.traits.dies_inspected)
    }

    fn died_before_last_night(&self, seat: usize, line: usize) -> bool {
        let mut is_dead = false;
        for (fact, seats) in &self.lines[..line] {
            let holds_him = seats.contains(&seat);
            match fact {
                Fact::Lynched(_) if holds_him && !self.starts_at_night => return true,
                Fact::Bitten(_) if is_dead && !seats.is_empty() => return true,
                Fact::Bitten(_) if holds_him && seats.last() != Some(&seat) => return true,
                Fact::Lynched(_) | Fact::Bitten(_) => is_dead |= holds_him,
                _ => {}
            }
        }
        false
    }

    /// The chance of each way that the first seats can hold roles.
    pub fn joint(&self, seats: usize) -> BTreeMap<Vec<Role>, Ratio> {
        let deals = self.deals();
        let total = deals.iter().fold(Ratio::ZERO, |sum, (_, weight)| sum + weight);
        let mut joint = BTreeMap::<Vec<Role>, Ratio>::new();
        for (deal, weight) in deals {
            let roles = deal[..seats].iter().map(|&role| self.roles[role].clone()).collect();
            *joint.entry(roles).or_default() += weight / &total;
        }
        joint
    }
}
