//! A large pool as a list, and a list of rolls as a pool, with no handful listed.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::fold::MOST_NESTING;
use super::pools::{Held, pool_of};
use super::throws::die_showing;
use super::{again, measures, pools};
use crate::base::Result;
use crate::dice::{Die, FEW_HANDFULS, Face, FaceTable, Group, Measure, Room, Stat, View};
use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause, Then};
use crate::eval::ops::order;
use crate::eval::value::{Id, Pool, Reading, Value, renumber};
use crate::lower::Reducer;
use crate::prob::{Number, Weight};
use crate::syntax::ast::Operator;
use crate::text::msg;

/// In a loop, calls are remembered by their hands, which pays for listing this many.
const FEW_HANDFULS_IN_A_LOOP: f64 = 10_000.0;

/// Whether it has too many handfuls to list, but finitely many.
pub fn is_large(machine: &Machine, pool: &Pool) -> bool {
    let few = if machine.is_repeating() { FEW_HANDFULS_IN_A_LOOP } else { FEW_HANDFULS };
    pool.throw.handfuls(&pool.view) > few && pool.throw.is_finite(&pool.view)
}

/// Its dice in rising order, each as a statistic of its own.
pub fn places(machine: &mut Machine, here: &Here, id: Id, pool: &Pool) -> Flow<Value> {
    let held = Held { id, throw: pool.throw.clone(), view: pool.view.clone() };
    let size = match pool.view.size(pool.throw.sources()) {
        (fewest, Some(most)) if fewest == most => most,
        _ => machine.count(here, &held.measure(Measure::Count).into(), msg!("what-dice"))?,
    };
    machine.budget.spend(10 * size)?;
    let rising = |view: View| {
        let view = Rc::new(view);
        (0..size).rev().map(move |above| view.place(above))
    };
    if let Some((scale, _)) = *measures::sum_of(machine, pool)? {
        let factor = Number::ONE.divided_by(&scale.into()).unwrap_or(Number::ONE);
        let place = |view| {
            Held { view, ..held.clone() }.measure(Measure::Sum(scale)).scaled(&factor).into()
        };
        return Ok(Value::list(rising(pool.view.clone()).map(place))?);
    }
    // Other faces are sorted by their ranks.
    let faces = pool.view.faces(pool.throw.sources(), 0)?;
    let mut ranked: Vec<(Value, &Face)> =
        faces.iter().map(|face| (machine.face_value(face), face)).collect();
    ranked.sort_by(|a, b| order(&a.0, &b.0));
    let mut ranks: Vec<(Face, Face)> =
        (0..).zip(&ranked).map(|(rank, face)| (face.1.clone(), rank.into())).collect();
    ranks.sort();
    let Some(ranks) = FaceTable::new(ranks) else { return Ok(Value::list([])?) };
    let room = Room::new(Room::AMPLE, machine.budget);
    let place = |view| {
        let rank = machine.dice.diagrams.of_stat(
            pool.throw.sources(),
            &Stat::of(view, Measure::Sum(1)),
            &room,
        )?;
        let faces =
            rank.with_leaves(rank.leaves().iter().map(|rank| ranked[*rank as usize].0.clone()));
        Ok(Reading::value(id, pool.throw.clone(), faces))
    };
    match room.unless_full(
        rising(View::Map(pool.view.clone().into(), ranks)).map(place).collect::<Result<Vec<_>>>(),
    )? {
        Some(places) => Ok(Value::list(places)?),
        None => Err(machine.see_pool(here, id, pool)?),
    }
}

/// One die of each face of a large pool.
pub fn distinct_dice(machine: &Machine, dice: &Value) -> Option<Value> {
    let Value::Pool(id, pool) = dice else { return None };
    is_large(machine, pool).then(|| {
        Pool::new(pool.throw.clone(), View::Unique(pool.view.clone().into())).into_value(*id)
    })
}

/// A comprehension over many dice, from what `each` says that one die adds to it. `None` if that rolls or may fail.
pub fn tally(
    machine: &mut Machine,
    here: &Here,
    reducer: Reducer,
    dice: &Value,
    each: &Value,
) -> Flow<Option<Value>> {
    let held = pools::held(machine, here, dice)?;
    if each.is_open()
        || machine.nesting() > MOST_NESTING
        || held.throw.endless_dice(&held.view).next().is_some()
    {
        return Ok(None);
    }
    if let Reducer::List | Reducer::Max | Reducer::Min = reducer {
        return match members_of_dice(machine, here, &held, each)? {
            Some(members) if reducer == Reducer::List => Ok(Some(members)),
            Some(members) if has_sum(machine, &members)? => {
                measures::end_die(machine, here, &members, reducer).map(Some)
            }
            _ => Ok(None),
        };
    }
    let table = machine.map_table(here, each, held.view.faces(held.throw.sources(), 0)?);
    let Some(table) = machine.unless_mistaken(table)? else { return Ok(None) };
    let mapped = held.with_view(View::Map(held.view.clone().into(), table));
    let (decisive, operator) = match reducer {
        Reducer::Any => (true, Operator::Greater),
        Reducer::All => (false, Operator::Equal),
        _ if !has_sum(machine, &mapped)? => {
            return Ok(None);
        }
        _ => return Ok(Some(machine.linear(here, &mapped)?.into())),
    };
    let count = again::count_dice(machine, here, &mapped, &Value::Truth(decisive))?;
    machine.compare(here, operator, &count, &Value::number(0_i64)).map(Some)
}

/// The pool of the members that `each` lists for the dice. `None` unless it lists one at most, and some.
fn members_of_dice(
    machine: &mut Machine,
    here: &Here,
    held: &Held,
    each: &Value,
) -> Flow<Option<Value>> {
    let (mut kept, mut mapped) = (Vec::new(), Vec::new());
    for face in held.view.faces(held.throw.sources(), 0)? {
        let members = machine.call_apart(each, &[&machine.face_value(&face)]);
        let members = machine.unless_mistaken(members.map_err(Into::into))?;
        let Some(members) = members.filter(|list| !list.is_open() && !list.holds_interval()) else {
            return Ok(None);
        };
        match members.items() {
            [] => {}
            [member] => mapped.push((face.clone(), machine.face(here, member)?)),
            _ => return Ok(None),
        }
        kept.push((face, !members.items().is_empty()));
    }
    let keeps_all = kept.len() == mapped.len();
    Ok(FaceTable::new(kept).zip(FaceTable::new(mapped)).map(|(kept, mapped)| {
        let all = held.view.clone();
        let some = if keeps_all { all } else { View::Filter(all.into(), kept) };
        held.with_view(View::Map(some.into(), mapped))
    }))
}

/// Whether the dice are numbers whose sum is a statistic.
pub fn has_sum(machine: &Machine, dice: &Value) -> Result<bool> {
    Ok(match dice {
        Value::Pool(_, pool) => measures::sum_of(machine, pool)?.is_some(),
        _ => true,
    })
}

/// Pauses to make dice of an argument that is a roll or a list of rolls, if nothing else mentions them.
pub fn pool_rolls(
    machine: &mut Machine,
    here: &Here,
    argument: &Value,
    numbers_only: bool,
) -> Flow<()> {
    let members = match argument {
        Value::Formula(_) => std::slice::from_ref(argument),
        _ => argument.as_list().filter(|_| argument.is_open()).unwrap_or_default(),
    };
    let holds = |register: &&usize| here.registers[here.base + **register] == *argument;
    if !members.is_empty()
        && let Some(register) = here.dying.iter().find(holds)
        && let Some(dice) = as_dice(machine, here.registers, members, numbers_only)?
    {
        let then = Then::Store(*register, pool_of(here, dice)?);
        return Err(Pause::Fork(vec![Alternative::new(Weight::ONE, then)]));
    }
    Ok(())
}

/// A die for each member. `None` if the registers mention the rolls of any elsewhere.
pub fn as_dice(
    machine: &mut Machine,
    registers: &[Value],
    members: &[Value],
    numbers_only: bool,
) -> Flow<Option<Vec<Group>>> {
    let mut mentions = FxHashMap::<Id, usize>::default();
    registers
        .iter()
        .for_each(|value| value.visit(&mut |id, _| *mentions.entry(id).or_default() += 1));
    let mut counts = IndexMap::<Value, usize, FxBuildHasher>::default();
    for member in members {
        let mut is_apart = true;
        member.visit(&mut |id, _| is_apart &= mentions.get(&id) == Some(&member.mentions(id)));
        if !is_apart {
            return Ok(None);
        }
        let mut closed = [member.clone()];
        renumber(&mut closed);
        let [closed] = closed;
        *counts.entry(closed).or_default() += 1;
    }
    let are_numbers = |die: &Die| {
        die.finite_faces()
            .is_some_and(|faces| faces.ways().iter().all(|side| side.0.number().is_some()))
    };
    let mut groups = Vec::with_capacity(counts.len());
    for (member, count) in counts {
        let die = die_showing(machine, &member)?.filter(|die| !numbers_only || are_numbers(die));
        let Some(die) = die else { return Ok(None) };
        groups.push(Group { count, die: die.spent() });
    }
    Ok(Some(groups))
}
