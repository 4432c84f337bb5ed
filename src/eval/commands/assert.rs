//! `assert`.

use super::Runner;
use super::shown::quote_quantity;
use crate::base::{Error, ErrorKind, Result};
use crate::eval::Event;

use crate::eval::machine::{Machine, Signal};
use crate::eval::value::Value;
use crate::lower::{Assert, Claim, Clause, Finish, Subject, TruthFor};
use crate::prob::{Quantity, Ratio};
use crate::text::{Joint, Message, msg};

impl Runner<'_> {
    pub(super) fn assert(&mut self, assert: &Assert) -> Result<Event> {
        let failure = self.first_failure(assert, &assert.clauses, &mut Vec::new())?;
        Ok(failure.map_or(Event::AssertPassed, Event::AssertFailed))
    }

    fn first_failure(
        &mut self,
        assert: &Assert,
        clauses: &[Clause],
        variables: &mut Vec<Value>,
    ) -> Result<Option<Error>> {
        match clauses.split_first() {
            None => {
                let mut chance_of = |subject| {
                    self.machine.refined(|machine| machine.chance_of_assert(subject, variables))
                };
                if chance_of(&assert.condition)? == Quantity::Exact(Ratio::ONE) {
                    return Ok(None);
                }
                for claim in &assert.claims {
                    let chance = chance_of(&claim.subject)?;
                    if chance != Quantity::Exact(Ratio::ONE) {
                        return self.failure(assert, claim, &chance, variables).map(Some);
                    }
                }
                Ok(Some(
                    Error::new(ErrorKind::FailedAssert, msg!("assert-fails"))
                        .at(assert.condition.span),
                ))
            }
            Some((Clause::If(test), rest)) => {
                match self.fixed(test, variables, msg!("what-assert-filter"))? {
                    Value::Truth(true) => self.first_failure(assert, rest, variables),
                    Value::Truth(false) => Ok(None),
                    other => Err(other.is_no_truth(TruthFor::If).at(test.span)),
                }
            }
            Some((Clause::For(_, members), rest)) => {
                for member in self.range(members, variables)? {
                    variables.push(member);
                    let failure = self.first_failure(assert, rest, variables)?;
                    variables.pop();
                    if failure.is_some() {
                        return Ok(failure);
                    }
                }
                Ok(None)
            }
        }
    }

    fn failure(
        &mut self,
        assert: &Assert,
        claim: &Claim,
        chance: &Quantity,
        variables: &[Value],
    ) -> Result<Error> {
        let names = assert
            .clauses
            .iter()
            .filter_map(|clause| if let Clause::For(name, _) = clause { Some(name) } else { None });
        let settings = names.zip(variables).map(|(name, value)| {
            Message::joined(
                &Message::verbatim(" = "),
                [Message::verbatim(name), self.machine.quote(value)],
            )
        });
        let mut message = match Message::list(Joint::Comma, settings) {
            none if none.is_empty() => msg!("assert-fails"),
            settings => msg!("assert-fails-for", settings = settings),
        };
        let mut sides = Vec::new();
        for side in claim.sides.iter().flatten() {
            let spread =
                self.machine.refined(|machine| machine.evaluate(side, Finish::Shown, variables))?;
            sides.push((
                side.span,
                spread
                    .only()
                    .map_or(msg!("assert-side-is-random"), |value| self.machine.quote(value)),
            ));
        }
        if *chance != Quantity::Exact(Ratio::ZERO) {
            message =
                msg!("assert-holds-by-chance", fails = message, chance = quote_quantity(chance));
        } else if let [(_, left), (_, right)] = sides.as_slice() {
            message = msg!("assert-sides", fails = message, left = left, right = right);
        }
        let error = sides
            .into_iter()
            .fold(Error::new(ErrorKind::FailedAssert, message), |error, (span, value)| {
                error.label(span, value)
            });
        Ok(error.at(claim.subject.span))
    }
}

impl Machine<'_> {
    /// An error unless it is certain to hold, or certain not always to.
    fn chance_of_assert(&mut self, condition: &Subject, variables: &[Value]) -> Result<Quantity> {
        let spread = self.evaluate(condition, Finish::Assert, variables)?;
        if spread.lost.is_zero() || !spread.all(|value| *value == Value::Truth(true)) {
            return Ok(spread.chance());
        }
        let error = Error::mistake(msg!("assert-unsettled"))
            .at(condition.span)
            .with_hint(msg!("assert-unsettled-hint"));
        Err(self.signal(Signal::Unsettled, error))
    }
}
