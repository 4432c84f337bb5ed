//! The lines on what seats are, claim and find.

use super::Reader;
use crate::base::{Error, Result};
use crate::text::msg;
use crate::village::infer::position::{Cause, Finding, Testimony, plain_name};
use crate::village::model::{Fact, Power, Reading, Role, RoleSet, Seats, Trait};

impl Reader {
    /// The roles that an `is` line leaves its seats.
    pub(super) fn roles_held(
        &self,
        seats: &Seats,
        negated: bool,
        roles: &[Role],
    ) -> Result<RoleSet> {
        let cast = &self.position.cast;
        let roles = cast.set_of(roles);
        let is_needed = !negated && (seats.unnamed > 0 || !seats.named.is_empty());
        if is_needed && !roles.meets(cast.dealt()) {
            let missing = cast.missing(roles, Error::mistake);
            let roster = self.position.spans[self.position.roster_line];
            let here = self.position.spans[self.line];
            missing
                .map_or(Ok(()), |error| Err(error.at(here).label(roster, msg!("label-roster"))))?;
        }
        Ok(if negated { RoleSet::ANY - roles } else { roles })
    }

    pub(super) fn read_is(&mut self, seats: &Seats, negated: bool, roles: &[Role]) -> Result<()> {
        let (roles, cast) = (self.roles_held(seats, negated, roles)?, &self.position.cast);
        let is_claim = !negated && roles.only().is_some_and(|role| cast[role].can_be_claimed());
        self.each_cohort(seats, |reader, cohort| {
            reader.position.cohorts[cohort].known = true;
            reader.bound(cohort, roles);
            if is_claim {
                reader.known_roles.insert(cohort, roles);
                reader.narrow_claim(cohort, roles)?;
            }
            Ok(())
        })
    }

    pub(super) fn read_claims(&mut self, seats: &Seats, roles: &[Role]) -> Result<()> {
        let to_logs = |error: Error| error.with_hint(msg!("claim-needs-log-hint"));
        roles.iter().try_for_each(Role::check_claimable).map_err(to_logs)?;
        let cast = &self.position.cast;
        let claim = cast.set_of(roles);
        let liars = cast.those(|role| role.has(Trait::Lies) && cast.fakeable(claim));
        let warning = cast.missing(claim, Error::warning);
        self.position.warnings.extend(warning.map(|it| it.at(self.position.spans[self.line])));
        let new = self.position.calls.iter().fold(claim, |new, &(_, called)| new - called);
        self.position.calls.push((self.line, new));
        self.each_cohort(seats, |reader, cohort| {
            reader.bound(cohort, claim | liars);
            reader.narrow_claim(cohort, claim)
        })
    }

    fn narrow_claim(&mut self, cohort: usize, claim: RoleSet) -> Result<()> {
        let before = self.position.cohorts[cohort].claim;
        let narrowed = if before.is_empty() { claim } else { before & claim };
        if narrowed.is_empty() {
            let [first, second] = [before, claim].map(|it| self.position.cast.claim_title(it));
            let fact =
                msg!("claims-clash", seat = self.seat(cohort), first = &first, second = &second);
            return Err(self
                .clash(
                    fact,
                    second,
                    self.position.cohorts[cohort].claim_line.unwrap_or(self.line),
                    first,
                )
                .with_hint(msg!("claims-clash-hint")));
        }
        self.position.cohorts[cohort].claim = narrowed;
        self.position.cohorts[cohort].claim_line = Some(self.line);
        Ok(())
    }

    /// Read last, so that a result may stand above the claim or the death that it belongs to.
    pub(super) fn read_findings(&mut self, fact: &Fact) -> Result<()> {
        let Fact::Finds { seats, target, wolf } = fact else { return Ok(()) };
        let target = self.named[&plain_name(target)];
        self.each_cohort(seats, |reader, by| {
            let power = reader.power_behind(by, target)?;
            let (position, reading) = (&mut reader.position, Reading::wolf_if(*wolf));
            let has_died =
                position.cohorts[target].death.is_some_and(|it| it.cause == Cause::Unknown);
            let shows = Some((target, position.cast.bearing_out(power, reading, has_died)));
            let binds = position.cohorts[by].claim;
            position.testimonies.push(Testimony {
                by,
                binds,
                shows,
                act: None,
                reading: Some(reading),
                line: reader.line,
            });
            if power == Power::Seer {
                reader.note_finding(Finding { by, target }, reading);
            }
            Ok(())
        })
    }

    pub(super) fn note_finding(&mut self, finding: Finding, reading: Reading) {
        self.position.findings.push(finding);
        let cohort = &mut self.position.cohorts[finding.target];
        cohort.reported = true;
        cohort.accused |= reading == Reading::Wolf;
    }

    fn power_behind(&self, by: usize, target: usize) -> Result<Power> {
        let (speaker, cohorts) = (self.seat(by), &self.position.cohorts);
        let power = self.position.cast.power(cohorts[by].claim).ok_or_else(|| {
            Error::mistake(msg!("finds-without-claim", seat = &speaker))
                .with_hint(msg!("finds-without-claim-hint"))
        })?;
        if by == target {
            return Err(Error::mistake(msg!("finds-himself", seat = speaker)));
        }
        let maybe_lynched = cohorts[target].death.is_some_and(|death| death.cause != Cause::Bite);
        if power == Power::Medium && !maybe_lynched {
            let target = self.seat(target);
            return Err(Error::mistake(msg!("finds-unlynched", seat = &target))
                .with_hint(msg!("finds-unlynched-hint", seat = target)));
        }
        Ok(power)
    }

    /// A seat that was alive at a call and is no claimant is no honest holder.
    pub(super) fn bound_the_silent(&mut self) {
        let honest = self.position.cast.those(|role| !role.has(Trait::Lies));
        let calls = self.position.calls.iter().map(|&(line, roles)| (line, roles - self.hiding));
        for (line, roles) in calls.filter(|(_, roles)| !roles.is_empty()) {
            self.position.public.called = self.position.public.called | roles;
            for cohort in &mut self.position.cohorts {
                if cohort.death.is_none_or(|death| death.line > line) {
                    cohort.bounds.push((line, RoleSet::ANY - ((roles & honest) - cohort.claim)));
                }
            }
        }
    }
}
