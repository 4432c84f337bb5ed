//! Methods that treat each die of a pool: rolling again, filtering and mapping.

use super::pools::{Held, pool_of};
use super::{gather, pools, throws};
use crate::dice::{Again, Die, Group, Match, Measure, View};
use crate::eval::machine::{Flow, Here, Machine, Pause};
use crate::eval::ops::faces::test_rolls;
use crate::eval::value::{Linear, Pool, Value};
use crate::text::msg;

/// Without a test, the top face is rolled again. With a `limit`, no die explodes more often than that.
pub fn again(
    machine: &mut Machine,
    here: &Here,
    how: Again,
    dice: &Value,
    test: Option<&Value>,
    limit: Option<usize>,
) -> Flow<Value> {
    let test = test.map(|test| machine.settled_test(here, test)).transpose()?;
    let held = pools::held(machine, here, dice)?;
    let Some(groups) = held.independent_dice(here) else {
        let fresh = test
            .filter(|_| how == Again::RerollOnce)
            .map(|test| all_afresh(machine, here, &held, &test.0))
            .transpose()?;
        return fresh.flatten().map_or_else(|| Err(see(machine, here, &held)?), Ok);
    };
    let mut rolled = Vec::with_capacity(groups.len());
    for Group { count, die } in groups {
        let matches = match &test {
            None => Match::TopFace,
            Some((_, None)) if die.endless_law().is_some() => {
                return Err(see(machine, here, &held)?);
            }
            Some((test, reach)) => {
                let mut faces = die.faces(reach.unwrap_or(0), true)?;
                faces.sort();
                faces.dedup();
                Match::Faces(machine.test_table(here, test, faces)?.ok_or_else(test_rolls)?)
            }
        };
        let Some(die) = machine.dice.again(die, how, matches, limit, machine.budget)? else {
            return Err(see(machine, here, &held)?);
        };
        rolled.push(Group { count, die });
    }
    Ok(pool_of(here, rolled)?)
}

/// As many new dice, if the dice are of one kind and every one of them passes the test.
fn all_afresh(
    machine: &mut Machine,
    here: &Here,
    held: &Held,
    test: &Value,
) -> Flow<Option<Value>> {
    let Some(plain) =
        held.throw.only_plain(&held.view).filter(|_| held.throw.is_finite(&held.view))
    else {
        return Ok(None);
    };
    let faces = held.view.faces(held.throw.sources(), 0)?;
    let passes = machine.test_table(here, test, faces.clone());
    if !machine
        .unless_mistaken(passes)?
        .is_some_and(|passes| faces.iter().all(|face| *passes.get(face)))
    {
        return Ok(None);
    }
    let count = machine.count(here, &held.measure(Measure::Count).into(), msg!("what-dice"))?;
    Ok(Some(pool_of(here, vec![Group { count, die: Die::new(plain.clone()) }])?))
}

pub fn see(machine: &mut Machine, here: &Here, held: &Held) -> Flow<Pause> {
    machine.see_pool(here, held.id, &Pool::new(held.throw.clone(), held.view.clone()))
}

/// `None` if the test must be put to each die in turn.
fn filtered(machine: &mut Machine, here: &Here, dice: &Value, test: &Value) -> Flow<Option<Held>> {
    let (test, reach) = machine.settled_test(here, test)?;
    let held = pools::held(machine, here, dice)?;
    let has_no_table = |die: &Die| {
        reach.is_none() || die.endless_law().is_some_and(|law| law.bounds().low.is_none())
    };
    if held.throw.endless_dice(&held.view).any(has_no_table) {
        return Ok(None);
    }
    let faces = held.view.faces(held.throw.sources(), reach.unwrap_or(0))?;
    if faces.is_empty() {
        return Ok(Some(held));
    }
    let table = machine.test_table(here, &test, faces);
    let table = if test.is_function() { machine.unless_mistaken(table)? } else { table? };
    Ok(table.map(|table| Held { view: View::Filter(held.view.clone().into(), table), ..held }))
}

pub fn filter_dice(machine: &mut Machine, here: &Here, dice: &Value, test: &Value) -> Flow<Value> {
    match filtered(machine, here, dice, test)? {
        Some(held) => Ok(held.with_view(held.view.clone())),
        None => machine.delegate(here, "filter_dice", &[dice, test]),
    }
}

pub fn count_dice(machine: &mut Machine, here: &Here, dice: &Value, test: &Value) -> Flow<Value> {
    match filtered(machine, here, dice, test)? {
        Some(held) => Ok(held.measure(Measure::Count).into()),
        None => machine.delegate(here, "count_each", &[dice, test]),
    }
}

pub fn dice_equal_to(
    machine: &mut Machine,
    here: &Here,
    dice: &Value,
    wanted: &Value,
) -> Flow<Linear> {
    let test = Value::list([wanted.clone()])?;
    match filtered(machine, here, dice, &test)? {
        Some(held) => Ok(held.measure(Measure::Count)),
        None => {
            let held = pools::held(machine, here, dice)?;
            Err(see(machine, here, &held)?)
        }
    }
}

pub fn map_dice(machine: &mut Machine, here: &Here, dice: &Value, function: &Value) -> Flow<Value> {
    let function = machine.settled(here, function)?;
    let held = pools::held(machine, here, dice)?;
    let has_table = held.throw.endless_dice(&held.view).next().is_none();
    let table = if has_table {
        machine.map_table(here, &function, held.view.faces(held.throw.sources(), 0)?)
    } else {
        Ok(None)
    };
    let table = machine.unless_mistaken(table)?;
    let Some(groups) = held.independent_dice(here).filter(|_| !held.is_seen()) else {
        return match table {
            Some(table) => Ok(held.with_view(View::Map(held.view.clone().into(), table))),
            None => machine.delegate(here, "map_dice", &[dice, &function]),
        };
    };
    let mut mapped = Vec::with_capacity(groups.len());
    for group in groups {
        let die = match (
            table.as_ref().and_then(|table| group.die.mapped(table)),
            gather::one_die(machine, &group)?,
        ) {
            (None, Some(face)) => throws::die_from_call(machine, &function, &[&face])?,
            (die, _) => die,
        };
        let Some(die) = die else { return machine.delegate(here, "map_dice", &[dice, &function]) };
        mapped.push(Group { count: group.count, die: die.spent() });
    }
    Ok(pool_of(here, mapped)?)
}
