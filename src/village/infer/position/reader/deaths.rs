//! The lines on deaths, and on last night's protection.

use super::Reader;
use crate::base::{Error, Result};
use crate::text::msg;
use crate::village::infer::position::{Bar, Cause, Death};
use crate::village::model::{Fact, RoleSet, Seats, Verb};
use crate::village::rules::Setup;

impl Reader {
    pub(super) fn read_deaths(&mut self, seats: &Seats, cause: Cause) -> Result<()> {
        self.position.has_bites_in_a_row |= cause == Cause::Bite && seats.named.len() > 1;
        // Bites take no wolves, so the check after the last covers the others, but for followers.
        let is_one_step = self.position.cast.followers().is_empty() && !self.dates_bites;
        if cause == Cause::Unknown || cause == Cause::Bite && is_one_step {
            return self.each_cohort(seats, |reader, cohort| reader.kill(cohort, cause));
        }
        let named = Seats { named: seats.named.clone(), unnamed: 0 };
        let one = Seats { named: Vec::new(), unnamed: 1 };
        let mut in_turn = std::iter::once(&named).chain(std::iter::repeat_n(&one, seats.unnamed));
        in_turn.try_for_each(|seats| self.each_cohort(seats, |it, cohort| it.kill(cohort, cause)))
    }

    fn kill(&mut self, cohort: usize, cause: Cause) -> Result<()> {
        if let Some(first) = self.position.cohorts[cohort].death {
            if cause == Cause::Unknown {
                return Ok(());
            }
            let fact = msg!("dies-twice", seat = self.seat(cohort));
            return Err(self.clash(
                fact,
                msg!("dies-twice-again"),
                first.line,
                msg!("dies-twice-first"),
            ));
        }
        self.note_death(cohort, cause);
        let fitting = self.position.cast.those(|role| match cause {
            Cause::Lynch => Setup::is_lynched_alone(role),
            Cause::Bite => Setup::is_bitten_alone(role),
            Cause::Unknown => true,
        });
        self.bound(cohort, fitting);
        Ok(())
    }

    pub(super) fn note_death(&mut self, cohort: usize, cause: Cause) {
        let death = Death { cause, line: self.line, turn: self.deaths };
        self.position.cohorts[cohort].death = Some(death);
        self.deaths += 1;
    }

    /// Read once the house rules are known.
    pub(super) fn read_protected(&mut self, fact: &Fact) -> Result<()> {
        let Fact::Protected(seats) = fact else { return Ok(()) };
        let guards = self.position.cast.able_to(Verb::Protect);
        let cohorts = self.cohorts(seats);
        let refusal = match (self.position.cast.seats(guards), &cohorts[..]) {
            (_, []) => return Ok(()),
            (1, &[cohort]) if self.position.cohorts[cohort].count == 1 => {
                self.protect(cohort, guards);
                return Ok(());
            }
            (0, _) => msg!("protected-no-guard"),
            (1, _) => msg!("protected-many-seats"),
            _ => msg!("protected-many-guards"),
        };
        Err(Error::mistake(refusal).with_hint(msg!("protected-hint")))
    }

    fn protect(&mut self, target: usize, guards: RoleSet) {
        self.position.bars = vec![Bar { guard: None, target }];
        if !self.position.rules.self_guard {
            self.bound(target, RoleSet::ANY - guards);
        }
        for cohort in self.dead_before_last_night() {
            self.bound(cohort, RoleSet::ANY - guards);
        }
    }

    /// The seats that the lines above this one show to have died before the latest bite in the log.
    fn dead_before_last_night(&self) -> Vec<usize> {
        let deaths = self.position.cohorts.iter().enumerate();
        let deaths = deaths.filter_map(|(cohort, it)| Some((cohort, it.death?)));
        let above: Vec<_> = deaths.filter(|(_, death)| death.line < self.line).collect();
        let bites = above.iter().filter(|(_, death)| death.cause == Cause::Bite);
        let last_bite = bites.map(|(_, death)| death.turn).max();
        let is_earlier = |death: &Death| match death.cause {
            Cause::Unknown => false,
            Cause::Lynch if !self.position.starts_at_night => true,
            Cause::Lynch | Cause::Bite => Some(death.turn) < last_bite,
        };
        above.iter().filter(|(_, death)| is_earlier(death)).map(|(cohort, _)| *cohort).collect()
    }
}
