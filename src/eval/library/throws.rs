//! Making fresh dice, and drawing from a deck.

use std::rc::Rc;

use super::lists;
use super::pools::pool_of;
use crate::base::{Error, limits};
use crate::dice::{Diagram, Die, Face, Faces, Group, Hand, Source, Throw, View};
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::ops::Part;
use crate::eval::value::{Pool, Reading, Value, renumber};
use crate::prob::{Law, Number};
use crate::text::msg;

/// For its face, its ways, and the copies of both that a table of them takes.
const BYTES_FOR_A_SIDE: usize = 400;

pub fn dice_literal(
    machine: &mut Machine,
    here: &Here,
    count: &Value,
    sides: Option<&Value>,
) -> Flow<Value> {
    if let Some(faces) = sides
        && !machine.known(here, faces)?.is_numeric()
    {
        return dice(machine, here, count, faces);
    }
    let count = machine.count(here, count, msg!("what-dice"))?;
    let sides = sides.map(|sides| machine.count(here, sides, msg!("what-sides"))).transpose()?;
    if let Some(pool) = machine.dice.plain.get(&(count, sides)) {
        return Ok(here.adopt(pool.clone()));
    }
    limits::POOL_DICE.check(count)?;
    let faces = match sides {
        None => -1..=1,
        Some(0) => return Err(Error::mistake(msg!("die-needs-a-side")).into()),
        Some(sides) => limits::OUTCOMES.check(sides).map(|()| 1..=sides as i64)?,
    };
    machine.budget.reserve(sides.unwrap_or(0) * BYTES_FOR_A_SIDE)?;
    machine.budget.spend(sides.unwrap_or(0))?;
    let mut pool =
        [pool_of(here, vec![Group { count, die: Die::new(Faces::even(faces.map(Face::from))) }])?];
    renumber(&mut pool);
    let [pool] = pool;
    Ok(here.adopt(machine.dice.plain.entry((count, sides)).or_insert(pool).clone()))
}

pub fn dice(machine: &mut Machine, here: &Here, count: &Value, kind: &Value) -> Flow<Value> {
    let die = match machine.known(here, kind)? {
        _ if kind.is_pool() => {
            let error = Error::mistake(msg!("pool-is-no-die"));
            return Err(error.with_hint(msg!("pool-is-no-die-hint")).into());
        }
        _ if kind.is_numeric() => return dice_literal(machine, here, count, Some(kind)),
        _ if kind.as_list().is_some_and(<[_]>::is_empty) => {
            return Err(Error::mistake(msg!("die-needs-a-face")).into());
        }
        _ if kind.as_list().is_some() => {
            Some(Die::new(Faces::even(machine.faces_of(here, kind.items())?)))
        }
        _ if kind.is_function() => {
            let function = machine.settled(here, kind)?;
            die_from_call(machine, &function, &[])?
        }
        _ => {
            return Err(kind.is_not(msg!("kind-die")).into());
        }
    };
    let dice = machine.count(here, count, msg!("what-dice"))?;
    limits::POOL_DICE.check(dice)?;
    match die {
        Some(die) => Ok(pool_of(here, vec![Group { count: dice, die }])?),
        None => machine.delegate(here, "roll_each", &[&Value::number(dice), kind]),
    }
}

/// A die that shows what the call gives. `None` if that is neither finite nor a whole number.
pub fn die_from_call(
    machine: &mut Machine,
    function: &Value,
    arguments: &[&Value],
) -> Flow<Option<Die>> {
    machine
        .call_apart(function, arguments)?
        .map_or(Ok(None), |result| die_showing(machine, &result))
}

/// The same for a closed value.
pub fn die_showing(machine: &mut Machine, value: &Value) -> Flow<Option<Die>> {
    let parts = machine.parts(value, true)?;
    let is_finite = parts.iter().all(|part| !matches!(&part.1, Part::Roll { law, .. } if !law.is_finite() || !law.abilities().chances));
    let (mut faces, mut laws) = (Vec::new(), Vec::new());
    for (weight, part) in parts {
        match part {
            Part::Value(value) if value.is_open() || matches!(value, Value::Interval(_)) => {
                return Ok(None);
            }
            Part::Value(value) if is_finite => {
                faces.push((Here::nowhere(|here| machine.face(here, &value))?, weight))
            }
            Part::Roll { offset, factor, law } if is_finite => {
                let face = |whole: i64| Face::Number(&offset + &(&factor * &whole.into()));
                faces.extend(
                    law.table(machine.budget)?
                        .chances()
                        .map(|(whole, chance)| (face(whole), weight.times(&chance))),
                );
            }
            part => match part.law(&Number::ONE, machine.budget)? {
                Some(law) => laws.push((weight, law)),
                None => return Ok(None),
            },
        }
    }
    Ok(Some(if is_finite {
        Die::new(Faces::weighted(faces))
    } else {
        Die::endless(Law::mixture(laws, machine.budget)?)
    }))
}

pub fn shuffle(machine: &mut Machine, here: &Here, deck: &Value) -> Flow<Value> {
    let members = lists::members(machine, here, deck)?;
    let deck = Hand::of(machine.faces_of(here, members.items())?);
    let kinds = deck.sets().map(|set| machine.face_value(set.0)).collect();
    machine.budget.spend(deck.size() * deck.sets().count())?;
    let cards = Diagram::cards(&deck, kinds);
    let (id, throw) = (here.fresh_id(), Rc::new(Throw::of(vec![Source::Shuffled(deck, None)])));
    Ok(Value::list(cards.map(|card| Reading::value(id, throw.clone(), card)))?)
}

pub fn draw(machine: &mut Machine, here: &Here, deck: &Value, count: &Value) -> Flow<Value> {
    let members = lists::members(machine, here, deck)?;
    let (deck, count) = (
        Hand::of(machine.faces_of(here, members.items())?),
        machine.count(here, count, msg!("what-draw"))?,
    );
    if count > deck.size() {
        return Err(Error::mistake(msg!("draws-too-many", size = deck.size())).into());
    }
    limits::POOL_DICE.check(count)?;
    Ok(match count {
        0 => Value::Hand(Hand::default()),
        _ if count == deck.size() => Value::Hand(deck),
        _ => Pool::new(Throw::of(vec![Source::Drawn { deck, count }]).into(), View::Source(0))
            .into_value(here.fresh_id()),
    })
}
