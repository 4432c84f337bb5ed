//! Walking a list or a pool, and reducing its members to one value.

use std::rc::Rc;

use super::{lists, numeric};
use crate::base::Error;
use crate::dice::Group;
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::ops::decide::Region;
use crate::eval::value::{Linear, Range, Value};
use crate::lower::{Reducer, TruthFor};
use crate::prob::{Number, Weight};
use crate::syntax::ast::Operator;
use crate::text::msg;

/// If the order does not matter, unseen dice are walked as independent rolls.
pub fn iterate(
    machine: &mut Machine,
    here: &Here,
    members: &Value,
    in_any_order: bool,
) -> Flow<Value> {
    let rolls = match machine.known(here, members)? {
        Value::Pool(id, pool) if in_any_order && here.is_free(*id) => {
            pool.throw.independent_dice(&pool.view)
        }
        _ => None,
    };
    let list = match rolls.map(|groups| as_rolls(machine, here, &groups)).transpose()?.flatten() {
        Some(rolls) => rolls,
        None => lists::members(machine, here, members)?,
    };
    Ok(if let Value::Bundle(list) = list { Value::Cursor(list, 0) } else { list })
}

fn as_rolls(machine: &mut Machine, here: &Here, groups: &[Group]) -> Flow<Option<Value>> {
    let mut rolls = Vec::new();
    for group in groups {
        let Some(die) = one_die(machine, group)? else { return Ok(None) };
        rolls.extend((0..group.count).map(|_| here.adopt(die.clone())));
    }
    Ok(Some(Value::list(rolls)?))
}

/// The face of one die of a group, as a closed value. `None` if it explodes into several.
pub fn one_die(machine: &mut Machine, group: &Group) -> Flow<Option<Value>> {
    let Some(faces) = group.die.finite_faces() else {
        return Ok(group.die.endless_law().map(|law| Linear::roll(0, law.clone()).into()));
    };
    let rows = faces.ways().iter().map(|(face, ways)| {
        (machine.face_value(face), Weight::new(ways.clone(), faces.total().clone()))
    });
    Ok(Some(Value::one_of(rows.collect(), machine.budget)?))
}

pub fn gather(
    machine: &mut Machine,
    here: &Here,
    reducer: Reducer,
    so_far: &Value,
    member: &Value,
) -> Flow<Value> {
    match (reducer, machine.known(here, so_far)?) {
        (Reducer::List, Value::Bundle(list)) => {
            let mut list = list.clone();
            Rc::make_mut(&mut list).push(member.clone())?;
            Ok(Value::Bundle(list))
        }
        (Reducer::Count, _) => {
            let passes = machine.truth(here, member, TruthFor::Filter)?;
            machine.add(here, so_far, &Value::number(i64::from(passes)), 1)
        }
        (Reducer::Len | Reducer::List, _) => machine.add(here, so_far, &Value::number(1_i64), 1),
        (Reducer::Any | Reducer::All, Value::Truth(truth)) => {
            let member = machine.expect_truth(here, member, TruthFor::Members)?;
            Ok(if *truth == (reducer == Reducer::Any) { so_far.clone() } else { member })
        }
        (Reducer::Max | Reducer::Min, Value::Nothing)
            if machine.known(here, member)?.is_unknown() =>
        {
            Ok(member.clone())
        }
        (Reducer::Sum | Reducer::Product, _) if so_far.is_unknown() || member.is_unknown() => {
            machine.binary(
                here,
                if reducer == Reducer::Sum { Operator::Add } else { Operator::Multiply },
                so_far,
                member,
            )
        }
        _ if !machine.known(here, member)?.is_numeric() && !member.is_unknown() => {
            Err(member.is_not(msg!("kind-number")).into())
        }
        (Reducer::Max | Reducer::Min, Value::Nothing) => {
            machine.add(here, &Value::number(0_i64), member, 1)
        }
        (Reducer::Max | Reducer::Min, _) => {
            numeric::extreme(machine, here, reducer == Reducer::Max, so_far, member)
        }
        (Reducer::Product, _) => machine.multiply(here, so_far, member),
        _ => machine.add(here, so_far, member, 1),
    }
}

pub fn gathered(
    machine: &mut Machine,
    here: &Here,
    reducer: Reducer,
    result: &Value,
) -> Flow<Value> {
    if matches!(reducer, Reducer::Max | Reducer::Min)
        && *machine.known(here, result)? == Value::Nothing
    {
        return Err(nothing_to_take(reducer).into());
    }
    Ok(result.clone())
}

/// The largest member times `sign`, for a list of finite rolls that is still needed afterwards. Asking each in
/// turn whether it has the highest value left takes a world for each member and value, not for each combination.
fn end_of_shared(
    machine: &mut Machine,
    here: &Here,
    sign: i64,
    list: &Value,
) -> Flow<Option<Value>> {
    let mut is_shared = false;
    list.visit(&mut |id, _| is_shared = is_shared || !here.is_free(id));
    let is_roll = |member: &Value| member.is_numeric() && !matches!(member, Value::Interval(_));
    let Some(members) = list.as_list().filter(|members| is_shared && members.iter().all(is_roll))
    else {
        return Ok(None);
    };
    let (sign, mut best) = (Number::Small(sign), None::<(Number, Linear)>);
    machine.budget.spend(10 * members.len())?;
    for member in members {
        let linear = machine.linear(here, member)?.scaled(&sign);
        let Range { low: Some(_), high: Some(high) } = machine.range_of(&linear)? else {
            return Ok(None);
        };
        if best.as_ref().is_none_or(|best| high > best.0) {
            best = Some((high, linear));
        }
    }
    let Some((high, linear)) = best else { return Ok(None) };
    let is_reached =
        machine.decide_now(here, &linear, &Region::between(high.clone(), high.clone()))?;
    Ok(is_reached.then(|| Value::Number(&high * &sign)))
}

/// Any reducer but `List` and `Len`, on a list or on the dice of a pool.
pub fn reduce(
    machine: &mut Machine,
    here: &Here,
    reducer: Reducer,
    members: &Value,
) -> Flow<Value> {
    let (helper, start) = match reducer {
        Reducer::Product => ("product_each", Value::number(1_i64)),
        Reducer::Max => ("max_each", Value::Nothing),
        Reducer::Min => ("min_each", Value::Nothing),
        Reducer::Any => ("any_each", Value::Truth(false)),
        Reducer::All => ("all_each", Value::Truth(true)),
        _ => ("sum_each", Value::number(0_i64)),
    };
    if matches!(reducer, Reducer::Max | Reducer::Min)
        && machine.is_repeating()
        && let Some(end) =
            end_of_shared(machine, here, if reducer == Reducer::Max { 1 } else { -1 }, members)?
    {
        return Ok(end);
    }
    if machine.known(here, members)?.is_open() && !matches!(members, Value::Formula(_)) {
        return machine.delegate(here, helper, &[members]);
    }
    let members = lists::members(machine, here, members)?;
    machine.budget.spend(members.items().len())?;
    let result = members
        .items()
        .iter()
        .try_fold(start, |so_far, member| gather(machine, here, reducer, &so_far, member))?;
    gathered(machine, here, reducer, &result)
}

pub fn nothing_to_take(reducer: Reducer) -> Error {
    let (message, method) = match reducer {
        Reducer::Max => (msg!("no-largest"), "highest"),
        _ => (msg!("no-smallest"), "lowest"),
    };
    Error::mistake(message).with_hint(msg!("nothing-to-take-hint", method = method))
}
