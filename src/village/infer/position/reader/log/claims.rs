//! The claims and denials that each seat stands by, and the calls that they make.

use super::LogReader;
use super::reports::Told;
use crate::base::{Error, Result};
use crate::village::infer::position::LineId;
use crate::village::model::{Role, RoleSet, Trait};

/// All that a seat has said since he last retracted.
#[derive(Default)]
pub(super) struct Speech {
    pub claim: RoleSet,
    /// The line that last stated the claim.
    stated: LineId,
    /// The line that it dates from.
    since: LineId,
    denials: Vec<(LineId, RoleSet)>,
    pub reports: Vec<Told>,
}

impl LogReader {
    /// No seat knows which plain role he holds, and a liar need not say which lying one.
    fn meant_by(&self, roles: &[Role]) -> RoleSet {
        let cast = &self.reader.position.cast;
        let widened = |it: Trait, is_meant: fn(&Role) -> bool| match roles.iter().any(is_meant) {
            true => cast.with_trait(it),
            false => RoleSet::EMPTY,
        };
        cast.set_of(roles)
            | widened(Trait::Plain, |role| role.has(Trait::Plain))
            | widened(Trait::Lies, |role| role.has(Trait::Lies) && !role.can_be_claimed())
    }

    pub(super) fn retract(&mut self, seat: usize) -> Result<()> {
        self.speeches.remove(&seat);
        Ok(())
    }

    pub(super) fn read_claim(&mut self, seat: usize, roles: &[Role]) -> Result<()> {
        let (claim, line) = (self.meant_by(roles), self.reader.line);
        let position = &mut self.reader.position;
        let callable = claim & position.cast.those(Role::can_be_claimed);
        let warning = position.cast.missing(callable, Error::warning);
        position.warnings.extend(warning.map(|it| it.at(position.spans[line])));
        let speech = self.speeches.entry(seat).or_default();
        let is_change = !speech.claim.is_empty() && !speech.claim.holds(claim);
        if is_change || speech.denials.iter().any(|(_, denied)| denied.meets(claim)) {
            *speech = Speech::default();
        }
        if speech.claim.is_empty() {
            speech.since = line;
        }
        (speech.claim, speech.stated) = (claim, line);
        Ok(())
    }

    pub(super) fn read_denial(&mut self, seat: usize, roles: &[Role]) -> Result<()> {
        let denial = (self.reader.line, self.meant_by(roles));
        self.speeches.entry(seat).or_default().denials.push(denial);
        Ok(())
    }

    pub(super) fn enter_claims(&mut self) {
        let position = &mut self.reader.position;
        let liars = position.cast.with_trait(Trait::Lies);
        let callable = position.cast.those(Role::can_be_claimed);
        for (&seat, speech) in &self.speeches {
            let (cohort, claim) = (&mut position.cohorts[seat], speech.claim);
            let denials = speech.denials.iter();
            cohort
                .bounds
                .extend(denials.map(|&(line, roles)| (line, RoleSet::ANY - (roles - liars))));
            let is_fakeable =
                claim.len() > 1 || position.cast.fakeable(claim) || claim.meets(self.faked);
            if !claim.is_empty() {
                self.history.claims.push((seat, speech.stated));
                cohort
                    .bounds
                    .push((speech.stated, if is_fakeable { claim | liars } else { claim }));
            }
            if claim.meets(callable) {
                (cohort.claim, cohort.claim_line) =
                    (claim - (liars - callable), Some(speech.stated));
            }
        }
        for role in (callable - self.reader.hiding).iter() {
            let claims = self.speeches.values().filter(|speech| speech.claim.contains(role));
            let since = claims.map(|speech| speech.since).min();
            self.reader.position.calls.extend(since.map(|line| (line, RoleSet::one(role))));
        }
        self.reader.bound_the_silent();
    }
}
