//! Counters: arguments that a loop only adds to and gives back.
//!
//! When states differ in just one number, the loop is followed again with a token in its place. A call takes what was
//! added off the token, so the states come round again, and the additions are the gains of a chain. Any other use of
//! the token is an error, after which the loop goes on as it was.
//!
//! Of several counters, each is followed in turn with the rest left unknown, which does if the question needs only one.

use indexmap::IndexSet;

use super::explore::Exploration;
use super::memo::Key;
use super::{CodeId, Flow, Here, Machine, NodeId};
use crate::base::{Error, Result};
use crate::eval::value::{Interval, Shape, Value, renumber};
use crate::prob::{Number, Quantity};
use crate::syntax::ast::Operator;
use crate::text::msg;

/// An argument, then the places of the fields or members that lead to a number in it.
pub type Path = Vec<usize>;

/// Only so many of a state's numbers are tried.
const MOST_PATHS: usize = 16;

pub struct Counted {
    pub code: CodeId,
    pub path: Path,
    pub start: Number,
    /// The other numbers that have served as counters so far.
    pub others: Vec<Path>,
    /// The loop with its numbers as they are.
    pub plain: Exploration,
}

/// It is caught where the token was put in.
pub fn no_counter() -> Error {
    Error::mistake(msg!("loop-unsolved"))
}

impl Value {
    pub fn counter() -> Value {
        Value::token(Shape::Counter(Number::ONE))
    }

    pub fn is_counter(&self) -> bool {
        matches!(self.shape(), Some(Shape::Counter(_)))
    }

    /// What the token in it has been multiplied by.
    pub fn counter_factor(&self) -> Option<&Number> {
        match self.shape() {
            Some(Shape::Counter(factor)) => Some(factor),
            _ => self.items().iter().find_map(Value::counter_factor),
        }
    }

    fn counters(&self) -> usize {
        match self {
            Value::Choice(_, choice) => choice.rows().iter().map(|row| row.0.counters()).sum(),
            Value::Reading(_, reading) => {
                reading.diagram.leaves().iter().map(Value::counters).sum()
            }
            _ => {
                usize::from(self.is_counter())
                    + self.items().iter().map(Value::counters).sum::<usize>()
            }
        }
    }

    /// With `new` in place of its token, which it has in plain sight.
    pub fn with_counter(&self, new: &Value) -> Result<Value> {
        match self {
            _ if self.is_counter() => Ok(new.clone()),
            Value::Bundle(_) if self.counters() > 0 => self.with_items(
                self.items().iter().map(|item| item.with_counter(new)).collect::<Result<_>>()?,
            ),
            _ => Ok(self.clone()),
        }
    }
}

/// Puts a bare token in place of the one in the values, and gives that one. `None` if there is none.
pub fn take_counter(values: &mut [Value]) -> Result<Option<Value>> {
    fn find(values: &[Value]) -> Option<&Value> {
        values
            .iter()
            .find_map(|value| if value.is_counter() { Some(value) } else { find(value.items()) })
    }
    let counter = match values.iter().map(Value::counters).sum() {
        0_usize => return Ok(None),
        1 => find(values).ok_or_else(no_counter)?.clone(),
        _ => return Err(no_counter()),
    };
    for value in values.iter_mut() {
        *value = value.with_counter(&counter.with_items(Vec::new())?)?;
    }
    // A gain must be independent of the state that it leads to.
    let mut is_tied = false;
    counter.visit(&mut |id, _| is_tied |= values.iter().any(|value| value.mentions(id) > 0));
    if is_tied { Err(no_counter()) } else { Ok(Some(counter)) }
}

fn paths_to_numbers(values: &[Value], above: &[usize], found: &mut Vec<(Path, Number)>) {
    for (at, value) in values.iter().enumerate().take(MOST_PATHS) {
        let path = [above, &[at]].concat();
        match (value, value.shape()) {
            _ if found.len() == MOST_PATHS => return,
            (Value::Number(number), _) => found.push((path, number.clone())),
            (_, Some(Shape::Record(_) | Shape::List)) => {
                paths_to_numbers(value.items(), &path, found)
            }
            _ => {}
        }
    }
}

/// With `new` at the end of the path. `None` if there is no number there.
fn replaced(values: &[Value], path: &[usize], new: &Value) -> Option<Vec<Value>> {
    let ((first, rest), mut values) = (path.split_first()?, values.to_vec());
    let value = values.get_mut(*first)?;
    *value = match (&*value, rest) {
        (Value::Number(_), []) => new.clone(),
        _ => value.with_items(replaced(value.items(), rest, new)?).ok()?,
    };
    Some(values)
}

impl Machine<'_> {
    /// A number that alone tells two of the states apart, and the first state with a token in its place.
    pub(super) fn likely_counter(
        &mut self,
        states: &Exploration,
        passed_over: &[Path],
    ) -> Option<(Path, Number, NodeId)> {
        let Key { code, values } = self.memo.key(states.nodes[0]).clone();
        let (mut paths, token) = (Vec::new(), Value::counter());
        paths_to_numbers(&values, &[], &mut paths);
        paths.retain(|(path, _)| {
            let place = (code, path.clone());
            !passed_over.contains(path)
                && !self.loops.no_counters.contains(&place)
                && !self.loops.ignored.contains(&place)
        });
        let (path, start) = paths.into_iter().find(|(path, _)| {
            let keys =
                states.nodes.iter().map(|node| self.memo.key(*node)).filter(|key| key.code == code);
            let mut others = IndexSet::new();
            keys.filter_map(|key| replaced(&key.values, path, &token))
                .any(|rest| !others.insert(rest))
        })?;
        let values = replaced(&values, &path, &token)?.into();
        Some((path, start, self.memo.intern(Key { code, values })))
    }

    pub fn add_to_counter(
        &mut self,
        here: &Here,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> Flow<Value> {
        let (counter, amount) = match operator {
            Operator::Add | Operator::Multiply if right.is_counter() => (right, left),
            _ => (left, right),
        };
        let Some(Shape::Counter(factor)) = counter.shape().filter(|_| amount.is_numeric()) else {
            return Err(no_counter().into());
        };
        match (operator, amount) {
            (Operator::Add | Operator::Subtract, _) => {
                let (zero, share) = (Value::number(0_i64), Number::ONE.divided_by(factor));
                let amount = match share.ok_or_else(no_counter)? {
                    Number::Small(1) => amount.clone(),
                    share => self.multiply(here, amount, &Value::Number(share))?,
                };
                let sum =
                    self.binary(here, operator, counter.items().first().unwrap_or(&zero), &amount)?;
                Ok(counter.with_items(vec![sum])?)
            }
            (Operator::Multiply | Operator::Divide, Value::Number(by)) if !by.is_zero() => {
                let factor = if operator == Operator::Multiply {
                    Some(factor * by)
                } else {
                    factor.divided_by(by)
                };
                Ok(Value::bundle(
                    Shape::Counter(factor.ok_or_else(no_counter)?),
                    counter.items().to_vec(),
                )?)
            }
            _ => Err(no_counter().into()),
        }
    }

    /// Puts the interval of all numbers in place of the counters that this round does not follow.
    pub(super) fn ignore_counters(&mut self, code: CodeId, inputs: &mut Vec<Value>) {
        if self.loops.ignored.is_empty() {
            return;
        }
        let any = Interval { quantity: Quantity::UNKNOWN, is_tail: true }.into();
        for (_, path) in self.loops.ignored.iter().filter(|place| place.0 == code) {
            if let Some(blurred) = replaced(inputs, path, &any) {
                *inputs = blurred;
            }
        }
        self.note_roughness();
    }

    /// A call within the loop, left pending with the token that it was given. `None` if it is given none.
    pub(super) fn call_with_counter(
        &mut self,
        here: &Here,
        code: CodeId,
        inputs: &mut [Value],
    ) -> Result<Option<Value>> {
        let Some(counter) = take_counter(inputs)? else { return Ok(None) };
        let mut is_shared = false;
        inputs.iter().for_each(|input| input.visit(&mut |id, _| is_shared |= !here.is_free(id)));
        if is_shared || counter.counter_factor() != Some(&Number::ONE) {
            return Err(no_counter());
        }
        renumber(inputs);
        let node = self.memo.intern(Key { code, values: (&*inputs).into() });
        Value::bundle(Shape::Pending(Some(node)), vec![counter]).map(Some)
    }
}
