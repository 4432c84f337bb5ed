//! The deals that fit the facts, found by trying every one.

use std::collections::BTreeMap;

use dashu_ratio::RBig;

use super::{Deal, MOST_SEATS, Seat, Set, Table};
use crate::script::{Fact, Rule};

impl Table<'_> {
    /// Each seat's claim, unless some seat withdraws one.
    pub(super) fn claims(&self) -> Option<[Set; MOST_SEATS]> {
        let mut claims = [Set::EMPTY; MOST_SEATS];
        for (fact, seats) in &self.facts {
            let made = match fact {
                Fact::Claims(roles) => self.role_set(roles),
                Fact::Is(roles) if roles.len() == 1 && roles[0].can_be_claimed() => {
                    self.role_set(roles)
                }
                _ => continue,
            };
            for &seat in seats {
                claims[seat] = if claims[seat].is_empty() { made } else { claims[seat] & made };
                claims[seat].iter().next()?;
            }
        }
        Some(claims)
    }

    /// Each deal that fits, with its chance.
    pub fn deals(&self) -> Vec<(Deal, RBig)> {
        let roster = &self.village.roster;
        let Some(claims) = (self.mentioned <= roster.len()).then(|| self.claims()).flatten() else {
            return Vec::new();
        };
        let mut deals = vec![Deal::default()];
        for seat in 0..roster.len() {
            let extended = |(mut deal, id): (Deal, usize)| {
                let dealt = (0..seat).filter(|&it| usize::from(deal[it]) == id).count();
                deal[seat] = id as u8;
                (dealt < roster.iter().filter(|it| **it == self.roles[id]).count()).then_some(deal)
            };
            let tries =
                deals.iter().flat_map(|&deal| (0..self.roles.len()).map(move |id| (deal, id)));
            deals = tries.filter_map(extended).collect();
        }
        let weighed =
            deals.into_iter().filter_map(|deal| Some((deal, self.weight(&deal, &claims)?)));
        let weighed: Vec<_> = weighed.collect();
        let total = weighed.iter().fold(RBig::ZERO, |sum, (_, weight)| sum + weight);
        weighed.into_iter().map(|(deal, weight)| (deal, weight / &total)).collect()
    }

    /// The chance of each way that the named seats can hold roles.
    pub fn named_roles(&self) -> BTreeMap<Vec<String>, RBig> {
        let mut chances = BTreeMap::<_, RBig>::new();
        for (deal, chance) in self.deals() {
            let roles = (0..self.names.len()).map(|seat| self.role(&deal, seat).name.clone());
            *chances.entry(roles.collect()).or_default() += chance;
        }
        chances
    }

    /// None if the deal does not fit.
    fn weight(&self, deal: &Deal, claims: &[Set]) -> Option<RBig> {
        let (mut alive, mut called, mut weight) = (self.everyone(), Set::EMPTY, RBig::ONE);
        let is_claimed_truly = |seat: Seat| claims[seat].has(deal[seat].into());
        let goes_on =
            |alive| self.winner(deal, alive).is_none() && self.bereaved(deal, alive).is_empty();
        for (line, (fact, seats)) in self.facts.iter().enumerate() {
            if let Fact::Claims(roles) = fact {
                let opened = self.role_set(roles) - called;
                let honest = self.holders(deal, alive, |role| !role.lies);
                let owed = honest.filter(|seat| opened.has(deal[seat].into()));
                owed.iter().all(is_claimed_truly).then_some(())?;
                called |= opened;
            }
            for &seat in seats {
                let (role, was_alive) = (self.role(deal, seat), alive.has(seat));
                alive = alive - Set::of(seat).when(fact.is_death());
                let fits = match fact {
                    Fact::Exists | Fact::Dead => true,
                    Fact::Is(roles) => roles.contains(role),
                    Fact::IsNot(roles) => !roles.contains(role),
                    Fact::Claims(roles) => self.may_claim(deal, seat, self.role_set(roles)),
                    Fact::Finds { target, wolf } => {
                        !is_claimed_truly(seat) || self.finds(deal, seat, self.seat(*target), *wolf)
                    }
                    Fact::Lynched => was_alive && !(role.drags || role.shoots) && goes_on(alive),
                    Fact::Bitten => {
                        let dies_alone = !(role.survives_bite || role.avenges || role.shoots);
                        was_alive && !role.bites && dies_alone && goes_on(alive)
                    }
                    Fact::Protected => {
                        let guard = self.holders(deal, self.everyone(), |it| it.protects).only()?;
                        (guard != seat || self.has(Rule::SelfGuard))
                            && !self.died_before_last_night(guard, line)
                    }
                    Fact::Suspect(times) => {
                        weight *= if role.bites { times.clone() } else { RBig::ONE };
                        true
                    }
                };
                fits.then_some(())?;
            }
        }
        goes_on(alive).then_some(weight)
    }

    /// Whether an honest speaker can have this result.
    fn finds(&self, deal: &Deal, speaker: Seat, target: Seat, wolf: bool) -> bool {
        let role = self.role(deal, target);
        if self.role(deal, speaker).autopsies {
            return role.bites == wolf;
        }
        let death =
            self.facts.iter().find(|(fact, seats)| fact.is_death() && seats.contains(&target));
        let may_have_died_of_it = matches!(death, Some((Fact::Dead, _)));
        role.reads_wolf == wolf && (may_have_died_of_it || !role.dies_inspected)
    }

    /// As far as the lines above this one show.
    fn died_before_last_night(&self, seat: Seat, line: usize) -> bool {
        let mut is_dead = false;
        for (fact, seats) in &self.facts[..line] {
            let holds_him = seats.contains(&seat);
            match fact {
                Fact::Lynched if holds_him && !self.village.starts_at_night => return true,
                Fact::Bitten if is_dead && !seats.is_empty() => return true,
                Fact::Bitten if holds_him && seats.last() != Some(&seat) => return true,
                Fact::Lynched | Fact::Bitten => is_dead |= holds_him,
                _ => {}
            }
        }
        false
    }
}
