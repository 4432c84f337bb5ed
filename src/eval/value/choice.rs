//! A finite choice among values of any kind.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Atom, Linear, Value};
use crate::base::{Budget, Result, limits};
use crate::prob::{Bounds, Law, Nat, Table, Weight, common_denominator, reduce};

/// Each row is closed: its latents are its own, numbered from zero. No row is itself a choice.
#[derive(Debug, PartialEq, Eq)]
pub struct Choice {
    hash: u64,
    rows: Vec<(Value, Nat)>,
    total: Nat,
    depth: usize,
}

impl Choice {
    pub fn rows(&self) -> &[(Value, Nat)] {
        &self.rows
    }

    pub fn total(&self) -> &Nat {
        &self.total
    }

    pub fn chances(&self) -> impl Iterator<Item = (&Value, Weight)> {
        self.rows.iter().map(|(value, ways)| (value, Weight::new(ways.clone(), self.total.clone())))
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    fn value(rows: Vec<(Value, Nat)>, total: Nat) -> Value {
        let depth = 1 + rows.iter().map(|row| row.0.depth()).max().unwrap_or(0);
        Value::Choice(
            0,
            Rc::new(Choice { hash: FxBuildHasher.hash_one(&rows), rows, total, depth }),
        )
    }
}

impl Hash for Choice {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl Value {
    /// A closed value that is true with that chance.
    pub fn flip(chance: Weight) -> Value {
        if chance.is_zero() || chance.is_one() {
            return Value::Truth(chance.is_one());
        }
        let Weight { ways, total } = chance.reduced();
        Choice::value(
            vec![(Value::Truth(true), ways.clone()), (Value::Truth(false), &total - ways)],
            total,
        )
    }

    /// A closed value that is one of these closed values, by its share of their weights.
    /// Whole numbers become a law, which sums and thresholds can use without listing it.
    pub fn one_of(rows: Vec<(Value, Weight)>, budget: &Budget) -> Result<Value> {
        let value = Value::choice_of(rows, budget)?;
        let Value::Choice(_, choice) = &value else { return Ok(value) };
        Ok(as_law(&choice.rows, &choice.total, budget)?
            .map_or(value, |law| Linear::roll(0, law).into()))
    }

    /// The same, but numbers stay listed.
    pub fn choice_of(mut rows: Vec<(Value, Weight)>, budget: &Budget) -> Result<Value> {
        if rows.len() <= 1 {
            return Ok(rows.pop().map(|row| row.0).unwrap_or_default());
        }
        let mut merged: IndexMap<Value, Weight, FxBuildHasher> = IndexMap::default();
        for (value, weight) in rows {
            budget.spend(2 * weight.cost())?;
            let mut add = |value: Value, weight: &Weight| {
                merged.entry(value).or_insert(Weight::ZERO).add(weight)
            };
            match value {
                Value::Choice(_, inner) => inner
                    .chances()
                    .for_each(|(value, share)| add(value.clone(), &weight.times(&share))),
                value => add(value, &weight),
            }
        }
        limits::OUTCOMES.check(merged.len())?;
        if merged.len() == 1 {
            return Ok(merged.into_keys().next().unwrap_or_default());
        }
        let (mut ways, _) = common_denominator(merged.values());
        let mut total = ways.iter().sum();
        reduce(&mut ways, &mut total);
        Ok(Choice::value(merged.into_keys().zip(ways).collect(), total))
    }
}

/// `None` unless all are whole numbers or plain rolls, and close enough together for one table.
fn as_law(rows: &[(Value, Nat)], total: &Nat, budget: &Budget) -> Result<Option<Law>> {
    const WIDEST_GAP: i64 = 50;
    let (mut numbers, mut rolls) = (Vec::new(), Vec::new());
    let (mut hull, mut covered) = (None::<Bounds>, 0_i64);
    for (value, ways) in rows {
        let bounds = match value {
            Value::Number(number)
                if let Some(number) = number.small().filter(|number| Law::holds(*number)) =>
            {
                numbers.push((number, ways.clone()));
                Bounds::point(number)
            }
            Value::Formula(linear)
                if let [(factor, Atom::Roll(roll))] = linear.terms()
                    && !roll.is_remainder
                    && roll.law.abilities().chances
                    && let (Some(factor @ (1 | -1)), Some(offset @ -1_000_000..=1_000_000)) =
                        (factor.small(), linear.offset().small()) =>
            {
                rolls.push((roll.law.clone(), factor, offset, ways));
                roll.law.bounds().scaled(factor).plus(Bounds::point(offset))
            }
            _ => return Ok(None),
        };
        let (low, high) =
            (bounds.low.or(bounds.high).unwrap_or(0), bounds.high.or(bounds.low).unwrap_or(0));
        covered = covered.saturating_add(high - low + WIDEST_GAP);
        hull = Some(
            hull.map_or(Bounds::between(low, high), |hull| hull.hull(Bounds::between(low, high))),
        );
    }
    if hull.and_then(Bounds::finite).is_none_or(|(low, high)| high - low > covered) {
        return Ok(None);
    }
    let mut parts = Vec::new();
    for (law, factor, offset, ways) in rolls {
        parts.push((
            Weight::new(ways.clone(), total.clone()),
            law.scaled(factor)?.plus(&Law::certain(offset), budget)?,
        ));
    }
    if !numbers.is_empty() {
        let table = Table::from_pairs(numbers, total.clone())?;
        parts.push((table.mass(), Law::from_table(table.normalised())));
    }
    Law::mixture(parts, budget).map(Some)
}
