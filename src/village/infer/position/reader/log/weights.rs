//! The `assume` lines, as weights on the roles of single seats where they can be.

use super::LogReader;
use super::reports::Told;
use crate::base::{Error, Result};
use crate::prob::Ratio;
use crate::text::{Message, msg};
use crate::village::model::{Assumption, Reading, Role, RoleSet, Trait};

impl LogReader {
    pub(super) fn read_assumption(&mut self, assumption: &Assumption) -> Result<()> {
        let words = match assumption {
            Assumption::Fakes { role, claim, chance } => {
                let cast = &self.reader.position.cast;
                let named = Vec::from_iter([role].into_iter().chain(claim).cloned());
                cast.missing(cast.set_of(&named[..1]), Error::mistake).map_or(Ok(()), Err)?;
                claim.iter().try_for_each(Role::check_claimable)?;
                let (role, chance) = (role.title(), percent(chance)?);
                match claim {
                    None => msg!("assumed-fakes", role = role, chance = chance),
                    Some(claim) => msg!(
                        "assumed-fakes-role",
                        role = role,
                        claim = claim.title(),
                        chance = chance
                    ),
                }
            }
            Assumption::FakesFindWolf(chance) => msg!("assumed-blacks", chance = percent(chance)?),
            Assumption::Bussing(chance) => msg!("assumed-bussing", chance = percent(chance)?),
            Assumption::RandomNights => msg!("assumed-random-nights"),
        };
        self.history.assumptions.push((self.reader.line, words));
        self.assumed.push((self.reader.line, assumption.clone()));
        Ok(())
    }

    pub(super) fn enter_assumptions(&mut self) {
        for (line, assumption) in std::mem::take(&mut self.assumed) {
            self.reader.line = line;
            match assumption {
                Assumption::Fakes { role, claim, chance } => self.weigh_fakes(role, claim, &chance),
                Assumption::FakesFindWolf(chance) => self.weigh_results(&chance),
                Assumption::Bussing(chance) => self.weigh_votes(chance),
                Assumption::RandomNights => self.history.random_nights = Some(line),
            }
        }
    }

    fn weigh_fakes(&mut self, role: Role, claim: Option<Role>, chance: &Ratio) {
        let callable = self.reader.position.cast.those(Role::can_be_claimed);
        let (holders, faked) =
            (self.set_of(&[role]), claim.map_or(callable, |it| self.set_of(&[it])));
        for cohort in 0..self.reader.position.cohorts.len() {
            let fakes = self.reader.position.cohorts[cohort].claim.meets(faked);
            self.weigh_event(cohort, holders, fakes, chance);
        }
    }

    fn weigh_results(&mut self, chance: &Ratio) {
        let liars = self.reader.position.cast.with_trait(Trait::Lies);
        let result = |told: &Told| told.reading.filter(|&it| it != Reading::Nothing);
        let results = self.speeches.iter().flat_map(|(&seat, speech)| {
            speech.reports.iter().filter_map(result).map(move |reading| (seat, reading))
        });
        for (seat, reading) in results.collect::<Vec<_>>() {
            self.weigh_event(seat, liars, reading == Reading::Wolf, chance);
        }
    }

    fn weigh_event(&mut self, cohort: usize, roles: RoleSet, has_happened: bool, chance: &Ratio) {
        let weight = if has_happened { chance.clone() } else { Ratio::ONE - chance };
        self.reader.weigh(cohort, roles, &weight);
    }

    /// A vote for another seat ties two roles together, which is left to the dealer.
    fn weigh_votes(&mut self, chance: Ratio) {
        let wolves = self.reader.position.cast.with_trait(Trait::Bites);
        for vote in self.history.votes.iter().filter(|vote| vote.by == vote.target) {
            self.reader.weigh(vote.by, wolves, &chance);
        }
        self.history.bussing = Some(match self.history.bussing.take() {
            Some((line, before)) if before.is_zero() => (line, before),
            Some((_, before)) => (self.reader.line, before * chance),
            None => (self.reader.line, chance),
        });
    }
}

/// As a percentage where that is whole, and else as a fraction.
fn percent(chance: &Ratio) -> Result<Message> {
    if *chance < Ratio::ZERO || *chance > Ratio::ONE {
        return Err(Error::mistake(msg!("assumed-out-of-range")));
    }
    let hundredths = chance * Ratio::from(100);
    let is_whole = hundredths.denominator().is_one();
    Ok(Message::verbatim(if is_whole { format!("{hundredths}%") } else { chance.to_string() }))
}
