//! Looking at latents, as far as an operation needs and no further.

use std::rc::Rc;

use indexmap::IndexSet;

use super::still_unknown;
use crate::base::Error;
use crate::dice::{Stat, Throw, View};
use crate::eval::library::measures;
use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause, Signal, no_counter};
use crate::eval::value::{Atom, Change, Deck, Id, Interval, Latent, Pool, Shape, Value};
use crate::lower::{Finish, TruthFor};
use crate::prob::{Law, Nat, Number, Quantity, Weight};
use crate::text::{Message, msg};

/// A loop's state is listed if it has no more outcomes than this: a number, then anything else.
/// Unless equal states are seen to be equal, a cycle is never closed.
pub const MOST_STATE_NUMBERS: f64 = 100_000.0;
const MOST_STATE_VALUES: f64 = 10_000.0;

impl Machine<'_> {
    /// The value, once it is known what kind of value it is.
    pub fn known<'v>(&mut self, here: &Here, value: &'v Value) -> Flow<&'v Value> {
        let (id, choice) = match value {
            Value::Choice(id, choice) => (id, choice),
            Value::Reading(id, reading) => return self.read(here, *id, reading),
            Value::Card(id, deck, place) => return Err(self.turn_over(*id, deck, *place)),
            _ => return Ok(value),
        };
        let becomes = |(row, weight): (&Value, Weight)| {
            Alternative::changing(weight, *id, Change::Becomes(here.adopt(row.clone())))
        };
        Err(Pause::Fork(choice.chances().map(becomes).collect()))
    }

    fn turn_over(&self, id: Id, deck: &Deck, place: u32) -> Pause {
        let cards = deck.rest.sets().map(|(face, copies)| (face, copies.into())).collect();
        in_proportion(id, cards, |face| {
            Change::Dealt(
                id,
                Deck { rest: deck.rest.without(face), dealt: vec![(place, self.face_value(face))] }
                    .into(),
            )
        })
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

    fn with_each_item(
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

    /// Pauses to find many statistics of one throw at once, which one by one would take a sweep for each value so far.
    pub fn see_together(&mut self, values: &[Value]) -> Flow<()> {
        let mut atoms = values
            .iter()
            .filter_map(|value| match value {
                Value::Formula(linear)
                    if let [(_, Atom::Stat(id, throw, stat))] = linear.terms() =>
                {
                    Some((*id, throw, stat))
                }
                _ => None,
            })
            .peekable();
        let Some(&(id, throw, first)) = atoms.peek() else { return Ok(()) };
        let stats: IndexSet<&Stat> =
            atoms.filter(|atom| atom.0 == id).map(|atom| &**atom.2).collect();
        if stats.len() < 3 || !throw.is_all_finite() {
            return Ok(());
        }
        if let Some((all, _)) = first.single().and_then(|(view, _)| view.as_place())
            && let View::Source(_) = **all
            && 2 * stats.len() >= all.size(throw.sources()).0
        {
            return Err(in_proportion(id, throw.settled(all, self.budget)?, |throw| {
                Change::Rethrown(id, throw.into(), 0)
            }));
        }
        let stats: Vec<Stat> = stats.into_iter().cloned().collect();
        let seen = |values: Vec<i64>| {
            Change::Rethrown(id, throw.having_seen_all(&stats, &values).into(), 0)
        };
        Err(in_proportion(id, throw.joint(&stats, self.budget)?, seen))
    }

    pub fn see_small_pool(&mut self, here: &Here, value: &Value) -> Flow<()> {
        match value {
            Value::Pool(id, pool) if pool.throw.handfuls(&pool.view) <= MOST_STATE_VALUES => {
                Err(self.see_pool(here, *id, pool)?)
            }
            _ => Ok(()),
        }
    }

    /// The ways for a pool to be a hand.
    pub fn see_pool(&mut self, here: &Here, id: Id, pool: &Pool) -> Flow<Pause> {
        if !pool.throw.is_finite(&pool.view) {
            return self.shorten(id, &pool.throw);
        }
        Ok(if here.mentions(id) == 1 {
            in_proportion(id, pool.throw.hands(&pool.view, self.budget)?, |hand| {
                Change::Becomes(Value::Hand(hand))
            })
        } else {
            in_proportion(id, pool.throw.settled(&pool.view, self.budget)?, |throw| {
                Change::Rethrown(id, throw.into(), 0)
            })
        })
    }

    /// The likely ways for unlimited dice to be finite ones.
    pub fn shorten(&mut self, id: Id, throw: &Throw) -> Flow<Pause> {
        let shortened = self.dice.odds.shortened(throw, self.bits(), self.budget)?.into_iter();
        Ok(Pause::partial(
            shortened
                .map(|(throw, weight)| {
                    Alternative::changing(weight, id, Change::Rethrown(id, throw.into(), 0))
                })
                .collect(),
        ))
    }

    /// An input of a call within a loop. Unlimited numbers go in whole, so that a test such as `hp <= 0` can
    /// take their whole tail as one state.
    pub fn as_state(&mut self, here: &Here, value: &Value) -> Flow<Value> {
        let value = self.known(here, value)?;
        match value {
            Value::Formula(linear) => {
                self.tidy_in_place(here, value)?;
                let laws = self.leaf_laws(linear)?;
                let is_listable = |law: &Law| outcomes(law) <= MOST_STATE_NUMBERS;
                match laws.iter().find(|(atom, law)| is_listable(law) && !atom.is_remainder()) {
                    _ if laws
                        .iter()
                        .all(|(atom, law)| is_listable(law) && !atom.is_remainder()) =>
                    {
                        self.number(here, value)
                    }
                    Some((atom, _)) => Err(self.list_atom(atom, 0)?),
                    None => Ok(value.clone()),
                }
            }
            Value::Pool(id, pool)
                if (pool.throw.sightings() > 0 || !here.is_free(*id))
                    && pool.throw.handfuls(&pool.view) <= MOST_STATE_VALUES =>
            {
                Err(self.see_pool(here, *id, pool)?)
            }
            Value::Bundle(bundle)
                if bundle.is_open()
                    && !value.is_counter()
                    && joint_outcomes(value, false) <= MOST_STATE_VALUES =>
            {
                self.with_each_item(here, value, Self::as_state)
            }
            _ => Ok(value.clone()),
        }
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

pub fn in_proportion<T>(id: Id, outcomes: Vec<(T, Nat)>, change: impl Fn(T) -> Change) -> Pause {
    let total: Nat = outcomes.iter().map(|outcome| &outcome.1).sum();
    Pause::Fork(
        outcomes
            .into_iter()
            .map(|(outcome, ways)| {
                Alternative::changing(Weight::new(ways, total.clone()), id, change(outcome))
            })
            .collect(),
    )
}

pub fn outcomes(law: &Law) -> f64 {
    law.bounds().finite().map_or(f64::INFINITY, |(low, high)| (high - low + 1) as f64)
}

/// Roughly. Unless it must be `complete`, it counts only the finite latents, and a throw as one roll.
pub fn joint_outcomes(value: &Value, complete: bool) -> f64 {
    const TYPICAL_THROW: f64 = 6.0;
    let mut product = 1.0;
    value.visit(&mut |_, latent| {
        product *= match latent {
            Latent::Choice(choice) if complete => {
                choice.rows().iter().map(|row| joint_outcomes(&row.0, true)).sum()
            }
            Latent::Choice(choice) => choice.rows().len() as f64,
            Latent::Roll(roll) if complete || roll.law.is_finite() => outcomes(&roll.law),
            Latent::Throw(throw) if complete => throw.all_handfuls(),
            Latent::Deck(deck) => deck.rest.sets().count() as f64,
            Latent::Deal(_) if complete => f64::INFINITY,
            Latent::Throw(_) => TYPICAL_THROW,
            _ => 1.0,
        }
    });
    product
}
