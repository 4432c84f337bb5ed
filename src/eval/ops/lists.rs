//! Lists and records.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::order;
use crate::base::{Error, limits, nearest};
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::value::{Shape, Value};
use crate::lower::{Builtin, quoted};
use crate::prob::Number;
use crate::syntax::ast::Operator;
use crate::text::{Joint, Message, msg};

impl Machine<'_> {
    /// Checks a list's length before it is built.
    fn make_list(&self, length: usize, items: impl Iterator<Item = Value>) -> Flow<Value> {
        limits::LIST_LENGTH.check(length)?;
        self.budget.reserve(length * size_of::<Value>())?;
        self.budget.spend(length / 2)?;
        Ok(Value::list(items.take(length))?)
    }

    /// A list itself, or the dice of a pool in rising order.
    pub fn members(&mut self, here: &Here, value: &Value) -> Flow<Value> {
        match self.known(here, value)? {
            Value::Hand(hand) => Ok(self.hand_as_list(hand)?),
            Value::Pool(id, pool) => Err(self.see_pool(here, *id, pool)?),
            _ if value.as_list().is_some() => Ok(value.clone()),
            Value::Number(_) | Value::Formula(_) => Err(value
                .is_not(msg!("kind-list-or-pool"))
                .with_hint(msg!("sum-is-no-list-hint"))
                .into()),
            _ => Err(value.is_not(msg!("kind-list-or-pool")).into()),
        }
    }

    pub fn range(&mut self, here: &Here, low: &Value, high: &Value) -> Flow<Value> {
        let (low, high) = (
            self.whole(here, low, msg!("what-range-end"))?,
            self.whole(here, high, msg!("what-range-end"))?,
        );
        let length = (&(&high - &low) + &Number::ONE)
            .max(Number::ZERO)
            .small()
            .and_then(|length| usize::try_from(length).ok());
        self.make_list(
            length.unwrap_or(usize::MAX),
            (0_usize..).map(|step| Value::Number(&low + &step.into())),
        )
    }

    pub fn join_lists(&mut self, left: &Value, right: &Value) -> Flow<Value> {
        self.make_list(
            left.items().len() + right.items().len(),
            left.items().iter().chain(right.items()).cloned(),
        )
    }

    pub fn repeat_list(&mut self, here: &Here, list: &Value, times: &Value) -> Flow<Value> {
        let times = self.count(here, times, msg!("what-repeats"))?;
        self.make_list(
            list.items().len().saturating_mul(times),
            list.items().iter().cycle().cloned(),
        )
    }

    pub fn remove_from_list(&mut self, here: &Here, list: &Value, unwanted: &Value) -> Flow<Value> {
        let (plain, unwanted) = (self.plain(here, list)?, self.plain(here, unwanted)?);
        let hashed: Option<IndexSet<&Value, FxBuildHasher>> =
            are_simple(plain.items().iter().chain(unwanted.items()))
                .then(|| unwanted.items().iter().collect());
        let mut kept = Vec::new();
        for (member, plain) in list.items().iter().zip(plain.items()) {
            if !hashed.as_ref().map_or_else(
                || self.contains(here, unwanted.items(), plain),
                |hashed| Ok(hashed.contains(plain)),
            )? {
                kept.push(member.clone());
            }
        }
        Ok(Value::list(kept)?)
    }

    pub fn unique(&mut self, here: &Here, list: &Value) -> Flow<Value> {
        let members = self.members(here, list)?;
        let plain = self.plain(here, &members)?;
        if are_simple(plain.items().iter()) {
            return Ok(Value::list(
                plain.items().iter().cloned().collect::<IndexSet<_, FxBuildHasher>>(),
            )?);
        }
        let mut kept: Vec<Value> = Vec::new();
        for member in plain.items() {
            if !self.contains(here, &kept, member)? {
                kept.push(member.clone());
            }
        }
        Ok(Value::list(kept)?)
    }

    pub fn sorted(&mut self, here: &Here, list: &Value) -> Flow<Value> {
        let members = self.members(here, list)?;
        if members.items().iter().filter(|member| member.is_open()).count() > 2 {
            return self.delegate(here, "sort_each", &[&members]);
        }
        let mut sorted = self.plain(here, &members)?.items().to_vec();
        self.budget.spend(4 * sorted.len())?;
        sorted.sort_by(order);
        for pair in sorted.windows(2) {
            // This refuses mixed kinds, and intervals whose order is not certain.
            let operator = if pair[0].is_numeric() { Operator::AtMost } else { Operator::Equal };
            self.binary(here, operator, &pair[0], &pair[1])?;
        }
        Ok(Value::list(sorted)?)
    }

    pub fn reversed(&mut self, here: &Here, list: &Value) -> Flow<Value> {
        let members = self.members(here, list)?;
        self.make_list(members.items().len(), members.items().iter().rev().cloned())
    }

    pub fn index(&mut self, here: &Here, subject: &Value, index: &Value) -> Flow<Value> {
        match (self.known(here, subject)?, self.known(here, index)?) {
            (Value::Deal(..), Value::Text(name)) => self.field(here, subject, name),
            (_, Value::Text(name)) if matches!(subject.shape(), Some(Shape::Record(_))) => {
                self.field(here, subject, name)
            }
            _ if subject.kind() == msg!("kind-record") => {
                Err(index.is_not(msg!("kind-string")).with_hint(msg!("record-by-name-hint")).into())
            }
            _ if subject.is_pool() => Err(Error::mistake(msg!("pool-has-no-order"))
                .with_hint(msg!("pool-has-no-order-hint"))
                .into()),
            _ => {
                let members =
                    subject.as_list().ok_or_else(|| subject.is_not(msg!("kind-list-or-record")))?;
                let place = self.whole(here, index, msg!("what-place"))?;
                let member = place
                    .small()
                    .and_then(|place| members.get(usize::try_from(place).ok()?.checked_sub(1)?));
                Ok(member.cloned().ok_or_else(|| no_such_place(&place, members.len()))?)
            }
        }
    }

    pub fn field(&mut self, here: &Here, subject: &Value, name: &str) -> Flow<Value> {
        match (self.known(here, subject)?, subject.shape()) {
            (Value::Deal(id, deal), _) => self.role_in_deal(*id, deal, name),
            (_, Some(Shape::Record(names))) => {
                match names.iter().position(|known| **known == *name) {
                    Some(at) => Ok(subject.items()[at].clone()),
                    None => Err(no_such_field(name, names.iter().map(|name| &**name)).into()),
                }
            }
            _ => Err(not_a_record(subject, name).into()),
        }
    }

    pub fn count_or_filter(
        &mut self,
        here: &Here,
        builtin: Builtin,
        list: &Value,
        test: &Value,
    ) -> Flow<Value> {
        let list = self.members(here, list)?;
        if list.is_open() || self.known(here, test)?.is_open() || test.is_function() {
            return self.delegate(
                here,
                if builtin == Builtin::Count { "count_each" } else { "filter_each" },
                &[&list, test],
            );
        }
        let mut kept = Vec::new();
        for member in list.items() {
            self.budget.spend(1)?;
            kept.extend(self.passes_now(here, member, test)?.then(|| member.clone()));
        }
        Ok(if builtin == Builtin::Count { Value::number(kept.len()) } else { Value::list(kept)? })
    }
}

/// Whether they are of one kind, and equal just when they are the same value.
fn are_simple<'a>(mut values: impl Iterator<Item = &'a Value> + Clone) -> bool {
    let kind = values.clone().next().map(std::mem::discriminant);
    values.all(|value| {
        Some(std::mem::discriminant(value)) == kind
            && matches!(value, Value::Number(_) | Value::Text(_) | Value::Truth(_) | Value::Role(_))
    })
}

fn no_such_place(place: &Number, length: usize) -> Error {
    let hint = if length == 0 {
        msg!("list-is-empty-hint")
    } else {
        msg!("list-places-hint", length = length)
    };
    Error::mistake(msg!("no-such-place", place = place)).with_hint(hint)
}

fn no_such_field<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Error {
    const MOST_LISTED: usize = 12;
    let listed = || {
        let fields = known.clone().take(MOST_LISTED).map(|field| Message::verbatim(quoted(field)));
        msg!("fields-hint", fields = Message::list(Joint::Comma, fields))
    };
    let hint = nearest(name, known.clone())
        .map_or_else(listed, |near| msg!("nearest-name-hint", name = quoted(near)));
    Error::mistake(msg!("no-such-field", name = quoted(name))).with_hint(hint)
}

fn not_a_record(subject: &Value, name: &str) -> Error {
    let error = Error::mistake(msg!("has-no-field", kind = subject.kind(), name = quoted(name)));
    match subject {
        Value::Village(_) => error.with_hint(msg!("village-has-no-field-hint")),
        _ => error.with_hint(msg!("method-parentheses-hint")),
    }
}
