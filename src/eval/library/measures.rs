//! Numbers asked of a pool. Each is a formula, so nothing is worked out until it is used.

use std::cmp::Ordering;
use std::rc::Rc;

use super::gather::nothing_to_take;
use super::pools;
use super::pools::Held;
use crate::base::Result;
use crate::dice::{Cut, End, Face, Measure, Stat, View};
use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause, Then};
use crate::eval::ops::decide::Region;
use crate::eval::ops::simplify::no_sum;
use crate::eval::value::{Atom, Change, Id, Linear, Pool, Value};
use crate::lower::Reducer;
use crate::prob::{Nat, Number, Ratio, Weight, lcm};
use crate::syntax::ast::Operator;

/// With so few pairs, all the results of `versus` are found at once.
const FEW_PAIRS: usize = 5;

const PAIRINGS: [Ordering; 3] = [Ordering::Greater, Ordering::Less, Ordering::Equal];

impl Held {
    pub fn measure(&self, measure: Measure) -> Linear {
        Linear::of(Atom::Stat(
            self.id,
            self.throw.clone(),
            Stat::of(self.view.clone(), measure).into(),
        ))
    }
}

pub fn has_only_numbers(machine: &Machine, pool: &Pool) -> Result<bool> {
    Ok(sum_of(machine, pool)?.is_some()
        || pool.view.faces(pool.throw.sources(), 0)?.iter().all(|face| face.number().is_some()))
}

pub fn sum_of<'p>(machine: &Machine, pool: &'p Pool) -> Result<&'p Option<(i64, Rc<Stat>)>> {
    if let Some(sum) = pool.sum.get() {
        return Ok(sum);
    }
    let faces = pool.view.faces(pool.throw.sources(), 0)?;
    machine.budget.spend(faces.len())?;
    let scale = whole_scale(&faces, pool.view.size(pool.throw.sources()).1);
    Ok(pool.sum.get_or_init(|| {
        scale.map(|scale| (scale, Stat::of(pool.view.clone(), Measure::Sum(scale)).into()))
    }))
}

pub fn pool_sum(machine: &mut Machine, here: &Here, id: Id, pool: &Pool) -> Flow<Linear> {
    match sum_of(machine, pool)? {
        Some((1, stat)) => Ok(Linear::of(Atom::Stat(id, pool.throw.clone(), stat.clone()))),
        Some((scale, stat)) => Ok(Linear::of(Atom::Stat(id, pool.throw.clone(), stat.clone()))
            .scaled(&(Ratio::ONE / Ratio::from(*scale)).into())),
        None if has_only_numbers(machine, pool)? => Err(machine.see_pool(here, id, pool)?),
        None => Err(no_sum().into()),
    }
}

pub fn count_all(machine: &mut Machine, here: &Here, dice: &Value) -> Flow<Value> {
    let held = pools::held(machine, here, dice)?;
    Ok(match held.view.size(held.throw.sources()) {
        (fewest, Some(most)) if fewest == most => Value::number(most),
        _ => held.measure(Measure::Count).into(),
    })
}

pub fn end_die(machine: &mut Machine, here: &Here, dice: &Value, reducer: Reducer) -> Flow<Value> {
    let held = pools::held_numbers(machine, here, dice)?;
    let may_be_empty = held.view.size(held.throw.sources()).0 == 0;
    if may_be_empty
        && machine.decide_now(
            here,
            &held.measure(Measure::Count),
            &Region::against_zero(Operator::Equal),
        )?
    {
        return Err(nothing_to_take(reducer).into());
    }
    let cut = Cut {
        end: if reducer == Reducer::Max { End::Highest } else { End::Lowest },
        keeps: true,
        count: 1,
    };
    match held.with_view(View::Cut(held.view.clone().into(), cut)) {
        // A pause must be about the pool that the world holds, not this view of it.
        Value::Pool(_, end) if sum_of(machine, &end)?.is_none() => {
            Err(machine.see_pool(here, held.id, &Pool::new(held.throw, held.view))?)
        }
        end => Ok(machine.linear(here, &end)?.into()),
    }
}

pub fn sets(machine: &mut Machine, here: &Here, dice: &Value) -> Flow<Value> {
    let held = pools::held_unmapped(machine, here, dice)?;
    if let View::Fixed(hand) = &held.view {
        let mut sizes: Vec<usize> = hand.sets().map(|set| set.1).collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        return Ok(Value::list(sizes.into_iter().map(Value::number))?);
    }
    let (true, Some(most)) =
        (held.throw.is_finite(&held.view), held.view.size(held.throw.sources()).1)
    else {
        return Err(machine.shorten(held.id, &held.throw)?);
    };
    let stats: Vec<Stat> = (1..=most)
        .rev()
        .map(|size| Stat::of(held.view.clone(), Measure::SetsOfSize(size)))
        .collect();
    let outcomes = held.throw.joint(&stats, machine.budget)?;
    let total: Nat = outcomes.iter().map(|outcome| &outcome.1).sum();
    let mut alternatives = Vec::with_capacity(outcomes.len());
    for (counts, ways) in outcomes {
        let sizes = (1..=most)
            .rev()
            .zip(&counts)
            .flat_map(|(size, count)| std::iter::repeat_n(Value::number(size), *count as usize));
        let mut alternative =
            Alternative::new(Weight::new(ways, total.clone()), Then::Gives(Value::list(sizes)?));
        if !here.is_free(held.id) {
            let seen = held.throw.having_seen_all(&stats, &counts);
            alternative.changes.push((held.id, Change::Rethrown(held.id, seen.into(), 0)));
        }
        alternatives.push(alternative);
    }
    Err(Pause::Fork(alternatives))
}

pub fn versus(machine: &mut Machine, here: &Here, mine: &Value, theirs: &Value) -> Flow<Value> {
    let key = match (mine, theirs) {
        (Value::Pool(a, first), Value::Pool(b, second))
            if a != b && here.is_free(*a) && here.is_free(*b) =>
        {
            Some([first.clone(), second.clone()])
        }
        _ => None,
    };
    if let Some(known) = key.as_ref().and_then(|key| machine.dice.versus.get(key)) {
        return Ok(here.adopt(known.clone()));
    }
    let sides = vec![
        pools::held_numbers(machine, here, mine)?,
        pools::held_numbers(machine, here, theirs)?,
    ];
    let (joined, views) = pools::together(here, sides)?;
    let stats = PAIRINGS
        .map(|pairing| Stat::of(views[0].clone(), Measure::Pairs(pairing, views[1].clone())));
    let record = |[won, lost, tied]: [Value; 3]| {
        Value::record([("won", won), ("lost", lost), ("tied", tied)])
    };
    let is_small =
        |view: &View| view.size(joined.throw.sources()).1.is_some_and(|most| most <= FEW_PAIRS);
    let Some(key) = key.filter(|_| {
        views.iter().any(is_small) && views.iter().all(|view| joined.throw.is_finite(view))
    }) else {
        return Ok(record(stats.map(|stat| {
            Linear::of(Atom::Stat(joined.id, joined.throw.clone(), stat.into())).into()
        }))?);
    };
    let row = |(counts, ways): (Vec<i64>, Nat)| {
        Ok((record([0, 1, 2].map(|at| Value::number(counts[at])))?, Weight::new(ways, Nat::ONE)))
    };
    let rows =
        joined.throw.joint(&stats, machine.budget)?.into_iter().map(row).collect::<Result<_>>()?;
    let result = Value::one_of(rows, machine.budget)?;
    Ok(here.adopt(machine.dice.versus.entry(key).or_insert(result).clone()))
}

/// What makes every face whole. `None` if the sums would then be too large or too thinly spread for a table.
fn whole_scale(faces: &[Face], most_dice: Option<usize>) -> Option<i64> {
    const LARGEST_FACE: i64 = 1 << 24;
    const WIDEST_SUM: i64 = 200_000;
    let numbers: Vec<&Number> = faces.iter().map(Face::number).collect::<Option<_>>()?;
    let fractions = numbers.iter().filter(|number| !number.is_whole());
    let scale = i64::try_from(
        fractions.fold(Nat::ONE, |scale, number| lcm(&scale, number.ratio().denominator())),
    )
    .ok()?;
    let scaled = |number: Option<&&Number>| {
        number.map_or(Some(0), |number| {
            (*number * &scale.into())
                .small()
                .filter(|whole| (-LARGEST_FACE..=LARGEST_FACE).contains(whole))
        })
    };
    let spread = scaled(numbers.last())? - scaled(numbers.first())?;
    let is_dense = spread <= 50 * faces.len() as i64;
    (is_dense || spread.saturating_mul(most_dice.unwrap_or(100) as i64) <= WIDEST_SUM)
        .then_some(scale)
}
