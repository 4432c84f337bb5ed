//! Counters: arguments that a loop only adds to and gives back.
//!
//! When states differ in just one number, the loop is followed again with a token in its place. A call takes what was
//! added off the token, so the states come round again, and the additions are the gains of a chain. Any other use of
//! the token is an error, after which the loop goes on as it was.

use indexmap::IndexSet;

use super::explore::Exploration;
use super::memo::Key;
use super::{CodeId, Flow, Here, Machine, NodeId};
use crate::base::{Error, Result};
use crate::eval::value::{Shape, Value, renumber};
use crate::prob::Number;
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
    /// The loop with its numbers as they are.
    pub plain: Exploration,
}

/// It is caught where the token was put in.
pub fn no_counter() -> Error {
    Error::mistake(msg!("loop-unsolved"))
}

impl Value {
    pub fn is_counter(&self) -> bool {
        matches!(self.shape(), Some(Shape::Counter))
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
        *value = value.with_counter(&Value::token(Shape::Counter))?;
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

/// With a bare token at the end of the path. `None` if there is no number there.
fn blanked(values: &[Value], path: &[usize]) -> Option<Vec<Value>> {
    let ((first, rest), mut values) = (path.split_first()?, values.to_vec());
    let value = values.get_mut(*first)?;
    *value = match (&*value, rest) {
        (Value::Number(_), []) => Value::token(Shape::Counter),
        _ => value.with_items(blanked(value.items(), rest)?).ok()?,
    };
    Some(values)
}

impl Machine<'_> {
    /// A number that alone tells two of the states apart, and the first state with a token in its place.
    pub(super) fn likely_counter(
        &mut self,
        states: &Exploration,
    ) -> Option<(Path, Number, NodeId)> {
        let Key { code, values } = self.memo.key(states.nodes[0]).clone();
        let mut paths = Vec::new();
        paths_to_numbers(&values, &[], &mut paths);
        paths.retain(|(path, _)| !self.loops.no_counters.contains(&(code, path.clone())));
        let (path, start) = paths.into_iter().find(|(path, _)| {
            let keys =
                states.nodes.iter().map(|node| self.memo.key(*node)).filter(|key| key.code == code);
            let mut others = IndexSet::new();
            keys.filter_map(|key| blanked(&key.values, path)).any(|rest| !others.insert(rest))
        })?;
        let values = blanked(&values, &path)?.into();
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
            Operator::Add if right.is_counter() => (right, left),
            Operator::Add | Operator::Subtract => (left, right),
            _ => return Err(no_counter().into()),
        };
        if !amount.is_numeric() {
            return Err(no_counter().into());
        }
        let zero = Value::number(0_i64);
        let sum = self.binary(here, operator, counter.items().first().unwrap_or(&zero), amount)?;
        Ok(counter.with_items(vec![sum])?)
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
        if is_shared {
            return Err(no_counter());
        }
        renumber(inputs);
        let node = self.memo.intern(Key { code, values: (&*inputs).into() });
        Value::bundle(Shape::Pending(Some(node)), vec![counter]).map(Some)
    }
}
