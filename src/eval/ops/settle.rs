//! Looking at latents, as far as an operation needs and no further.

use std::rc::Rc;

use super::still_unknown;
use crate::base::Error;
use crate::eval::library::measures;
use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause, Signal, no_counter};
use crate::eval::value::{Change, Interval, Shape, Value};
use crate::lower::{Finish, TruthFor};
use crate::prob::{Number, Quantity, Weight};
use crate::text::{Message, msg};

impl Machine<'_> {
    /// The value, once it is known what kind of value it is.
    pub fn known<'v>(&mut self, here: &Here, value: &'v Value) -> Flow<&'v Value> {
        let (id, choice) = match value {
            Value::Choice(id, choice) => (id, choice),
            Value::Reading(id, reading) => return self.read(here, *id, reading),
            _ => return Ok(value),
        };
        let becomes = |(row, weight): (&Value, Weight)| {
            Alternative::changing(weight, *id, Change::Becomes(here.adopt(row.clone())))
        };
        Err(Pause::Fork(choice.chances().map(becomes).collect()))
    }

    pub fn truth(&mut self, here: &Here, value: &Value, purpose: TruthFor) -> Flow<bool> {
        match self.known(here, value)? {
            Value::Truth(truth) => Ok(*truth),
            other => Err(other.is_no_truth(purpose).into()),
        }
    }

    /// Checks it without looking at which truth it is.
    pub fn expect_truth(&mut self, here: &Here, value: &Value, purpose: TruthFor) -> Flow<Value> {
        match value {
            Value::Choice(_, choice)
                if choice.rows().iter().all(|row| matches!(row.0, Value::Truth(_))) =>
            {
                Ok(value.clone())
            }
            _ if matches!(self.known(here, value)?.shape(), Some(Shape::UnknownFlip(_))) => {
                Ok(value.clone())
            }
            _ => self.truth(here, value, purpose).map(Value::Truth),
        }
    }

    /// A number or an interval.
    pub fn number(&mut self, here: &Here, value: &Value) -> Flow<Value> {
        let value = self.known(here, value)?;
        if let Value::Number(_) | Value::Interval(_) = value {
            return Ok(value.clone());
        }
        let linear = self.linear(here, value)?;
        self.tidy_in_place(here, value)?;
        self.peel_to_number(here, &linear)
    }

    pub fn interval(&mut self, here: &Here, value: &Value) -> Flow<Interval> {
        Ok(match self.number(here, value)? {
            Value::Number(number) => {
                Interval { quantity: Quantity::Exact(number.ratio()), is_tail: false }
            }
            Value::Interval(interval) => Rc::unwrap_or_clone(interval),
            _ => Interval { quantity: Quantity::UNKNOWN, is_tail: true },
        })
    }

    pub fn exact(&mut self, here: &Here, value: &Value) -> Flow<Number> {
        match self.number(here, value)? {
            Value::Number(number) => Ok(number),
            Value::Interval(interval) => Err(self.unsettled(&interval, msg!("unsettled-number"))),
            _ => Err(Pause::lost()),
        }
    }

    /// `what` is the thing that must be whole, such as "a number of dice".
    pub fn whole(&mut self, here: &Here, value: &Value, what: impl Into<Message>) -> Flow<Number> {
        let number = self.exact(here, value)?;
        if number.is_whole() {
            return Ok(number);
        }
        let error = Error::mistake(msg!("must-be-whole", what = what.into(), number = &number));
        Err(error.with_hint(msg!("must-be-whole-hint")).into())
    }

    /// A whole number that is not negative. One that is too large for a machine word counts as the largest that fits.
    pub fn count(&mut self, here: &Here, value: &Value, what: impl Into<Message>) -> Flow<usize> {
        if let Value::Number(Number::Small(small)) = value
            && let Ok(count) = usize::try_from(*small)
        {
            return Ok(count);
        }
        let what = what.into();
        let number = self.whole(here, value, what.clone())?;
        if number.is_negative() {
            let error = Error::mistake(msg!("cannot-be-negative", what = what, number = &number));
            return Err(error.with_hint(msg!("cannot-be-negative-hint")).into());
        }
        Ok(number.small().and_then(|small| usize::try_from(small).ok()).unwrap_or(usize::MAX))
    }

    /// For a question that an interval leaves open.
    pub fn unsettled(&mut self, interval: &Interval, question: Message) -> Pause {
        if interval.is_tail {
            return Pause::lost();
        }
        let error = Error::mistake(msg!("only-an-interval", question = question))
            .with_hint(msg!("only-an-interval-hint"));
        self.signal(Signal::Unsettled, error).into()
    }

    /// With no latent left in it.
    pub fn settled(&mut self, here: &Here, value: &Value) -> Flow<Value> {
        let value = self.known(here, value)?;
        match value {
            _ if !value.is_open() => Ok(value.clone()),
            Value::Formula(_) => self.exact(here, value).map(Value::Number),
            Value::Pool(id, pool) => Err(self.see_pool(here, *id, pool)?),
            Value::Deal(id, deal) => Err(self.see_whole_deal(*id, deal)?),
            _ => self.with_each_item(here, value, Self::settled),
        }
    }

    /// Settled, with each pool as its sum, or as a list if its faces are not numbers.
    pub fn plain(&mut self, here: &Here, value: &Value) -> Flow<Value> {
        let value = self.known(here, value)?;
        match value {
            _ if value.is_counter() => Err(no_counter().into()),
            _ if value.is_unsolved() => Err(still_unknown().into()),
            Value::Hand(hand) => hand
                .sum()
                .map_or_else(|| Ok(self.hand_as_list(hand)?), |sum| Ok(Value::Number(sum))),
            Value::Pool(_, pool) if measures::has_only_numbers(self, pool)? => {
                self.exact(here, value).map(Value::Number)
            }
            Value::Bundle(_) if !value.is_function() => {
                self.with_each_item(here, value, Self::plain)
            }
            _ => self.settled(here, value),
        }
    }

    pub(super) fn with_each_item(
        &mut self,
        here: &Here,
        value: &Value,
        each: fn(&mut Self, &Here, &Value) -> Flow<Value>,
    ) -> Flow<Value> {
        self.budget.spend(1 + value.items().len())?;
        if value.is_open() {
            self.see_together(value.items())?;
        }
        let items =
            value.items().iter().map(|item| each(self, here, item)).collect::<Flow<Vec<_>>>()?;
        Ok(value.with_items(items)?)
    }

    /// The last step of a query's code.
    pub fn finish(&mut self, here: &Here, value: &Value, finish: Finish) -> Flow<Value> {
        let value = self.known(here, value)?;
        match (finish, value) {
            (Finish::Chance, _) if matches!(value.shape(), Some(Shape::UnknownFlip(_))) => {
                Ok(value.clone())
            }
            (Finish::Number, _) if value.is_unknown() => Ok(value.clone()),
            (Finish::Chance, _) => self.truth(here, value, TruthFor::Chance).map(Value::Truth),
            (Finish::Assert, _) => self.truth(here, value, TruthFor::Assert).map(Value::Truth),
            (Finish::Settled, _) => self.settled(here, value),
            (Finish::Number, _) | (Finish::Shown, Value::Formula(_)) => self.one_roll(here, value),
            (Finish::Shown, Value::Pool(_, pool)) if measures::has_only_numbers(self, pool)? => {
                self.one_roll(here, value)
            }
            (Finish::Shown, _) => self.plain(here, value),
        }
    }
}
