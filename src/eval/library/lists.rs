//! Lists.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{places, pools, records};
use crate::base::{Error, limits};
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::ops::order;
use crate::eval::value::{Shape, Value};
use crate::lower::Builtin;
use crate::prob::Number;
use crate::syntax::ast::Operator;
use crate::text::msg;

/// Checks a list's length before it is built.
fn make_list(machine: &Machine, length: usize, items: impl Iterator<Item = Value>) -> Flow<Value> {
    limits::LIST_LENGTH.check(length)?;
    machine.budget.reserve(length * size_of::<Value>())?;
    machine.budget.spend(length / 2)?;
    Ok(Value::list(items.take(length))?)
}

/// A list itself, or the dice of a pool in rising order.
pub fn members(machine: &mut Machine, here: &Here, value: &Value) -> Flow<Value> {
    let value = machine.known(here, value)?;
    match value {
        Value::Hand(hand) => Ok(machine.hand_as_list(hand)?),
        Value::Pool(id, pool) if places::is_large(machine, pool) => {
            places::places(machine, here, *id, pool)
        }
        Value::Pool(id, pool) => Err(machine.see_pool(here, *id, pool)?),
        _ if value.as_list().is_some() => Ok(value.clone()),
        Value::Number(_) | Value::Formula(_) => Err(value
            .is_not(msg!("kind-list-or-pool"))
            .with_hint(msg!("sum-is-no-list-hint"))
            .into()),
        _ => Err(value.is_not(msg!("kind-list-or-pool")).into()),
    }
}

pub fn range(machine: &mut Machine, here: &Here, low: &Value, high: &Value) -> Flow<Value> {
    let (low, high) = (
        machine.whole(here, low, msg!("what-range-end"))?,
        machine.whole(here, high, msg!("what-range-end"))?,
    );
    let length = (&(&high - &low) + &Number::ONE)
        .max(Number::ZERO)
        .small()
        .and_then(|length| usize::try_from(length).ok());
    make_list(
        machine,
        length.unwrap_or(usize::MAX),
        (0_usize..).map(|step| Value::Number(&low + &step.into())),
    )
}

pub fn join_lists(machine: &mut Machine, left: &Value, right: &Value) -> Flow<Value> {
    make_list(
        machine,
        left.items().len() + right.items().len(),
        left.items().iter().chain(right.items()).cloned(),
    )
}

pub fn repeat_list(machine: &mut Machine, here: &Here, list: &Value, times: &Value) -> Flow<Value> {
    let times = machine.count(here, times, msg!("what-repeats"))?;
    make_list(
        machine,
        list.items().len().saturating_mul(times),
        list.items().iter().cycle().cloned(),
    )
}

pub fn remove_from_list(
    machine: &mut Machine,
    here: &Here,
    list: &Value,
    unwanted: &Value,
) -> Flow<Value> {
    let has_copies = || {
        let mut met = IndexSet::with_hasher(FxBuildHasher);
        !list.items().iter().all(|member| met.insert(member))
    };
    if unwanted.is_open() && !list.is_open() && has_copies() {
        machine
            .asides
            .warnings
            .push(Error::warning(msg!("every-copy-goes")).with_hint(msg!("remove-hint")));
    }
    let (plain, unwanted) = (machine.plain(here, list)?, machine.plain(here, unwanted)?);
    let hashed: Option<IndexSet<&Value, FxBuildHasher>> =
        are_simple(plain.items().iter().chain(unwanted.items()))
            .then(|| unwanted.items().iter().collect());
    let mut kept = Vec::new();
    for (member, plain) in list.items().iter().zip(plain.items()) {
        if !hashed.as_ref().map_or_else(
            || machine.contains(here, unwanted.items(), plain),
            |hashed| Ok(hashed.contains(plain)),
        )? {
            kept.push(member.clone());
        }
    }
    Ok(Value::list(kept)?)
}

/// Without one copy of the value, or of each of its dice.
pub fn remove(machine: &mut Machine, here: &Here, list: &Value, unwanted: &Value) -> Flow<Value> {
    let unwanted = if machine.known(here, unwanted)?.is_pool() {
        unwanted.clone()
    } else {
        Value::list([unwanted.clone()])?
    };
    if list.is_pool() {
        return pools::cancel(machine, here, list, &unwanted);
    }
    let (members, unwanted) = (members(machine, here, list)?, members(machine, here, &unwanted)?);
    let (plain, unwanted) = (machine.plain(here, &members)?, machine.plain(here, &unwanted)?);
    let mut kept: Vec<(&Value, &Value)> = members.items().iter().zip(plain.items()).collect();
    for unwanted in unwanted.items() {
        for at in 0..kept.len() {
            if machine.equal(here, kept[at].1, unwanted)? {
                kept.remove(at);
                break;
            }
        }
    }
    Ok(Value::list(kept.into_iter().map(|member| member.0.clone()))?)
}

pub fn unique(machine: &mut Machine, here: &Here, list: &Value) -> Flow<Value> {
    if let Some(distinct) = places::distinct_dice(machine, list) {
        return members(machine, here, &distinct);
    }
    let members = members(machine, here, list)?;
    let plain = machine.plain(here, &members)?;
    if are_simple(plain.items().iter()) {
        return Ok(Value::list(
            plain.items().iter().cloned().collect::<IndexSet<_, FxBuildHasher>>(),
        )?);
    }
    let mut kept: Vec<Value> = Vec::new();
    for member in plain.items() {
        if !machine.contains(here, &kept, member)? {
            kept.push(member.clone());
        }
    }
    Ok(Value::list(kept)?)
}

pub fn sorted(machine: &mut Machine, here: &Here, list: &Value) -> Flow<Value> {
    // Dice with no top face cannot be listed, but each place among them has an exact law.
    if let Value::Pool(id, pool) = list
        && pool.throw.endless_dice(&pool.view).next().is_some()
        && pool.view.exact_size(pool.throw.sources()).is_some()
        && places::has_sum(machine, list)?
    {
        return places::places(machine, here, *id, pool);
    }
    let members = members(machine, here, list)?;
    if list.is_pool() && members.is_open() {
        return Ok(members);
    }
    if members.items().iter().filter(|member| member.is_open()).count() > 2 {
        return machine.delegate(here, "sort_each", &[&members]);
    }
    let mut sorted = machine.plain(here, &members)?.items().to_vec();
    machine.budget.spend(4 * sorted.len())?;
    sorted.sort_by(order);
    for pair in sorted.windows(2) {
        // This refuses mixed kinds, and intervals whose order is not certain.
        let operator = if pair[0].is_numeric() { Operator::AtMost } else { Operator::Equal };
        machine.binary(here, operator, &pair[0], &pair[1])?;
    }
    Ok(Value::list(sorted)?)
}

pub fn reversed(machine: &mut Machine, here: &Here, list: &Value) -> Flow<Value> {
    let members = members(machine, here, list)?;
    make_list(machine, members.items().len(), members.items().iter().rev().cloned())
}

pub fn index(machine: &mut Machine, here: &Here, subject: &Value, index: &Value) -> Flow<Value> {
    match (machine.known(here, subject)?, machine.known(here, index)?) {
        (Value::Deal(..), Value::Text(name)) => records::field(machine, here, subject, name),
        (_, key) if key.is_numeric() && matches!(subject.shape(), Some(Shape::Record(_))) => {
            let key = machine.exact(here, key)?.ratio().to_string();
            records::field(machine, here, subject, &key)
        }
        (_, Value::Text(name)) if matches!(subject.shape(), Some(Shape::Record(_))) => {
            records::field(machine, here, subject, name)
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
            let Some(places) = index.as_list() else {
                return member_at(machine, here, members, index);
            };
            machine.budget.spend(places.len())?;
            Ok(Value::list(
                places
                    .iter()
                    .map(|place| member_at(machine, here, members, place))
                    .collect::<Flow<Vec<_>>>()?,
            )?)
        }
    }
}

fn member_at(machine: &mut Machine, here: &Here, members: &[Value], place: &Value) -> Flow<Value> {
    let place = machine.whole(here, place, msg!("what-place"))?;
    let member =
        place.small().and_then(|place| members.get(usize::try_from(place).ok()?.checked_sub(1)?));
    Ok(member.cloned().ok_or_else(|| no_such_place(&place, members.len()))?)
}

pub fn count_or_filter(
    machine: &mut Machine,
    here: &Here,
    builtin: Builtin,
    list: &Value,
    test: &Value,
) -> Flow<Value> {
    let list = members(machine, here, list)?;
    if list.is_open() || machine.known(here, test)?.is_open() || test.is_function() {
        return machine.delegate(
            here,
            if builtin == Builtin::Count { "count_each" } else { "filter_each" },
            &[&list, test],
        );
    }
    let mut kept = Vec::new();
    for member in list.items() {
        machine.budget.spend(1)?;
        kept.extend(machine.passes_now(here, member, test)?.then(|| member.clone()));
    }
    Ok(if builtin == Builtin::Count { Value::number(kept.len()) } else { Value::list(kept)? })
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
