//! Making pools of pools: joining, keeping and cancelling.

use std::rc::Rc;

use super::{again, measures, places};
use crate::base::{Error, Result, limits};
use crate::dice::{Again, Cut, End, Group, Hand, Throw, View};
use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause, Then};
use crate::eval::ops::peel::FEW_HANDFULS_TO_QUESTION;
use crate::eval::ops::simplify::no_sum;
use crate::eval::value::{Change, Id, Pool, Value};
use crate::prob::Weight;
use crate::syntax::ast::DiceSuffix;
use crate::text::{Message, msg};

/// A view with more parts than this is seen before anything more is built on it.
const MOST_PARTS: usize = 200;

/// A pool or a hand, in one form. A hand is a fixed view of a throw without sources.
#[derive(Clone)]
pub struct Held {
    pub id: Id,
    pub throw: Rc<Throw>,
    pub view: View,
}

impl Held {
    pub fn is_seen(&self) -> bool {
        self.throw.sources().is_empty()
    }

    pub fn with_view(&self, view: View) -> Value {
        Pool::new(self.throw.clone(), view).into_value(self.id)
    }

    /// Its dice as independent ones, if it is the last mention of them.
    pub fn independent_dice(&self, here: &Here) -> Option<Vec<Group>> {
        self.throw.independent_dice(&self.view).filter(|_| self.is_seen() || here.is_free(self.id))
    }
}

pub fn pool_of(here: &Here, groups: Vec<Group>) -> Result<Value> {
    limits::POOL_DICE
        .check(groups.iter().map(|group| group.count).fold(0, usize::saturating_add))?;
    let (throw, view) = Throw::pool_of(groups);
    Ok(Pool::new(throw.into(), view).into_value(here.fresh_id()))
}

/// A list is taken as dice that show its members.
pub fn held(machine: &mut Machine, here: &Here, dice: &Value) -> Flow<Held> {
    let hand = match machine.known(here, dice)? {
        Value::Pool(id, pool) if pool.view.parts() > MOST_PARTS => {
            return Err(machine.see_pool(here, *id, pool)?);
        }
        Value::Pool(id, pool) => {
            return Ok(Held { id: *id, throw: pool.throw.clone(), view: pool.view.clone() });
        }
        Value::Hand(hand) => hand.clone(),
        _ if dice.as_list().is_some() => Hand::of(machine.faces_of(here, dice.items())?),
        Value::Number(_) | Value::Formula(_) => {
            return Err(dice
                .is_not(msg!("kind-pool"))
                .with_hint(msg!("sum-is-no-pool-hint"))
                .into());
        }
        _ => return Err(dice.is_not(msg!("kind-pool")).into()),
    };
    Ok(Held { id: 0, throw: Rc::default(), view: View::Fixed(hand) })
}

/// For what goes by the order or the likeness of faces, which a map would upset.
pub fn held_unmapped(machine: &mut Machine, here: &Here, dice: &Value) -> Flow<Held> {
    match machine.known(here, dice)? {
        Value::Pool(id, pool) if pool.view.is_mapped() && !places::is_large(machine, pool) => {
            Err(machine.see_pool(here, *id, pool)?)
        }
        _ => held(machine, here, dice),
    }
}

/// For what needs faces to be higher or lower.
pub fn held_numbers(machine: &mut Machine, here: &Here, dice: &Value) -> Flow<Held> {
    let held = held_unmapped(machine, here, dice)?;
    let are_numbers = match dice {
        Value::Pool(_, pool) => measures::has_only_numbers(machine, pool)?,
        _ => held.view.faces(&[], 0)?.iter().all(|face| face.number().is_some()),
    };
    if are_numbers { Ok(held) } else { Err(no_sum().into()) }
}

/// The same pools as views of one throw.
pub fn together(here: &Here, mut pools: Vec<Held>) -> Flow<(Held, Vec<View>)> {
    let mut throws: Vec<(Id, usize)> = Vec::new();
    let mut joined = Held { id: 0, throw: Rc::default(), view: View::Fixed(Hand::default()) };
    for pool in pools.iter_mut().filter(|pool| !pool.is_seen()) {
        let shift =
            throws.iter().find(|known| known.0 == pool.id).map(|known| known.1).unwrap_or_else(
                || {
                    let shift = joined.throw.sources().len();
                    (joined.id, joined.throw) = if shift == 0 {
                        (pool.id, pool.throw.clone())
                    } else {
                        (joined.id, Throw::together([&*joined.throw, &pool.throw]).into())
                    };
                    throws.push((pool.id, shift));
                    shift
                },
            );
        pool.view = pool.view.shifted(shift);
    }
    if throws.len() > 1 && !throws.iter().all(|known| here.is_free(known.0)) {
        let changes = throws.iter().map(|(id, shift)| {
            (*id, Change::Rethrown(joined.id, joined.throw.clone(), *shift as u32))
        });
        return Err(Pause::Fork(vec![Alternative {
            weight: Weight::ONE,
            changes: changes.collect(),
            then: Then::Retry,
        }]));
    }
    Ok((joined, pools.into_iter().map(|pool| pool.view).collect()))
}

/// A number is taken as one die that shows it.
pub fn join_pools(machine: &mut Machine, here: &Here, parts: &[&Value]) -> Flow<Value> {
    let mut pools = Vec::new();
    for part in parts {
        let is_handful = machine.known(here, part)?.is_pool() || part.as_list().is_some();
        pools.push(held_unmapped(
            machine,
            here,
            &if is_handful { (*part).clone() } else { Value::list([(*part).clone()])? },
        )?);
    }
    // Pools that carry what was asked of them would all differ, and grow with every join.
    for pool in pools.iter().filter(|pool| pool.throw.sightings() > 0) {
        if pool.throw.handfuls(&pool.view) <= FEW_HANDFULS_TO_QUESTION {
            return Err(again::see(machine, here, pool)?);
        }
    }
    let repeats = |pool: &Held| {
        !pool.is_seen()
            && pools.iter().filter(|other| !other.is_seen() && other.id == pool.id).count() > 1
    };
    if !pools.iter().any(repeats)
        && let Some(groups) =
            pools.iter().map(|pool| pool.independent_dice(here)).collect::<Option<Vec<_>>>()
    {
        return Ok(pool_of(here, groups.concat())?);
    }
    let (joined, views) = together(here, pools)?;
    let view = View::Join(views.into());
    limits::POOL_DICE.check(view.size(joined.throw.sources()).0)?;
    Ok(joined.with_view(view))
}

pub fn cut(machine: &mut Machine, here: &Here, dice: &Value, cut: Cut) -> Flow<Value> {
    let held = held_numbers(machine, here, dice)?;
    // No pool is larger, and the count is summed with others later.
    let cut = Cut { count: cut.count.min(100 * limits::POOL_DICE.most), ..cut };
    Ok(held.with_view(View::Cut(held.view.clone().into(), cut)))
}

pub fn cancel(machine: &mut Machine, here: &Here, dice: &Value, others: &Value) -> Flow<Value> {
    let sides = vec![held_unmapped(machine, here, dice)?, held_unmapped(machine, here, others)?];
    let (joined, views) = together(here, sides)?;
    Ok(joined.with_view(View::Cancel(Rc::new([views[0].clone(), views[1].clone()]))))
}

pub fn dice_suffix(
    machine: &mut Machine,
    here: &Here,
    dice: &Value,
    suffix: DiceSuffix,
) -> Flow<Value> {
    let by = |end, keeps, count: u64| Cut {
        end,
        keeps,
        count: usize::try_from(count).unwrap_or(usize::MAX),
    };
    let is_number = matches!(machine.known(here, dice)?, Value::Number(_) | Value::Formula(_));
    match suffix {
        DiceSuffix::Explode if is_number => {
            Err(not_a_factorial("!", msg!("factorial-hint")).into())
        }
        DiceSuffix::Compound if is_number => {
            Err(not_a_factorial("!!", msg!("double-factorial-hint")).into())
        }
        DiceSuffix::Explode => again::again(machine, here, Again::Explode, dice, None, None),
        DiceSuffix::Compound => again::again(machine, here, Again::Compound, dice, None, None),
        DiceSuffix::KeepHighest(count) => cut(machine, here, dice, by(End::Highest, true, count)),
        DiceSuffix::KeepLowest(count) => cut(machine, here, dice, by(End::Lowest, true, count)),
        DiceSuffix::DropHighest(count) => cut(machine, here, dice, by(End::Highest, false, count)),
        DiceSuffix::DropLowest(count) => cut(machine, here, dice, by(End::Lowest, false, count)),
    }
}

fn not_a_factorial(sign: &str, hint: Message) -> Error {
    Error::mistake(msg!("number-cannot-explode", sign = sign)).with_hint(hint)
}
