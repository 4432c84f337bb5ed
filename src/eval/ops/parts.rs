//! A closed value as a mixture of plain values and single rolls.

use super::simplify::Merge;
use crate::base::{Budget, Result};
use crate::eval::library::measures;
use crate::eval::machine::{Here, Machine};
use crate::eval::value::{Atom, Value};
use crate::prob::{Law, Number, Weight};

#[derive(Clone)]
pub enum Part {
    Value(Value),
    Roll { offset: Number, factor: Number, law: Law },
}

impl Part {
    pub fn of(value: &Value) -> Part {
        match value {
            Value::Formula(linear) if let [(factor, Atom::Roll(roll))] = linear.terms() => {
                Part::Roll {
                    offset: linear.offset().clone(),
                    factor: factor.clone(),
                    law: roll.law.clone(),
                }
            }
            _ => Part::Value(value.clone()),
        }
    }

    /// The numbers that all its values are made of.
    pub fn numbers(&self) -> Vec<&Number> {
        match self {
            Part::Value(Value::Number(number)) => vec![number],
            Part::Roll { offset, factor, .. } => vec![offset, factor],
            Part::Value(_) => Vec::new(),
        }
    }

    /// Counted in units. `None` unless it is a whole number of them, and not a huge one.
    pub fn law(&self, unit: &Number, budget: &Budget) -> Result<Option<Law>> {
        let in_units = |number: &Number| {
            number.divided_by(unit)?.small().filter(|whole| whole.unsigned_abs() < 1 << 30)
        };
        match self {
            Part::Value(Value::Number(number)) => Ok(in_units(number).map(Law::certain)),
            Part::Roll { offset, factor, law }
                if let Some((offset, factor)) = in_units(offset).zip(in_units(factor)) =>
            {
                law.scaled(factor)?.plus(&Law::certain(offset), budget).map(Some)
            }
            _ => Ok(None),
        }
    }
}

impl Machine<'_> {
    /// If `as_sums`, pools become their sums. A part that cannot be made plain is left as it is.
    pub fn parts(&mut self, value: &Value, as_sums: bool) -> Result<Vec<(Weight, Part)>> {
        let rows: Vec<(&Value, Weight)> = if let Value::Choice(_, choice) = value {
            choice.chances().collect()
        } else {
            vec![(value, Weight::ONE)]
        };
        let mut parts = Vec::with_capacity(rows.len());
        for (row, weight) in rows {
            if let Value::Reading(_, reading) = row {
                let released = self.released(reading)?;
                parts.extend(
                    self.parts(&released, as_sums)?
                        .into_iter()
                        .map(|(share, part)| (weight.times(&share), part)),
                );
                continue;
            }
            let is_sum = match row {
                Value::Hand(hand) => as_sums && hand.sum().is_some(),
                Value::Pool(_, pool) => as_sums && measures::has_only_numbers(self, pool)?,
                _ => matches!(row, Value::Formula(_)),
            };
            let simplified = |machine: &mut Self, here: &Here| {
                let linear = machine.linear(here, row)?;
                Ok(Value::from(machine.simplify(here, &linear, Merge::All)?))
            };
            let sum = if is_sum { self.apart(simplified)? } else { None };
            parts.push((weight, Part::of(sum.as_ref().unwrap_or(row))));
        }
        Ok(parts)
    }
}
