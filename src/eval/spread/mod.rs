//! The distribution that a query or a command has found, and the figures read from it.

mod listing;
mod rows;

use super::machine::{Fate, Machine, Outcome};
use super::ops::Part;
use super::value::{Shape, Value};
use crate::base::{Budget, Error, Result};
use crate::lower::{Program, Subject, quoted};
use crate::prob::{Affine, Number, Quantity, Ratio, Weight, common_denominator};
use crate::text::msg;

/// The weights are lower bounds. With `lost`, which could be any value at all, they total one.
pub struct Spread {
    pub parts: Vec<(Weight, Part)>,
    pub lost: Weight,
    /// All that is known of the lost values, if they are numbers.
    pub lost_range: Quantity,
}

impl Spread {
    pub fn whole(parts: Vec<(Weight, Part)>) -> Self {
        Self { parts, lost: Weight::ZERO, lost_range: Quantity::UNKNOWN }
    }

    pub fn of(outcome: &Outcome, subject: &Subject, program: &Program) -> Result<Self> {
        let lost = outcome.chance_of(Fate::Lost);
        if let Some((Fate::Endless(function), _)) =
            outcome.fates.iter().find(|fate| matches!(fate.0, Fate::Endless(_)))
        {
            let chance = Weight::sum(
                outcome
                    .fates
                    .iter()
                    .filter(|fate| matches!(fate.0, Fate::Endless(_)))
                    .map(|fate| &fate.1),
            );
            let name = function.and_then(|function| program.name(function));
            let hint = match function
                .is_some_and(|function| program.chooses(function) && !program.rolls(function))
            {
                true => msg!("never-ends-choosing-hint"),
                false => msg!("never-ends-hint"),
            };
            return Err(never_ends(name, &chance, lost.is_zero()).with_hint(hint).at(subject.span));
        }
        let kept = Weight::sum(outcome.cases.iter().map(|case| &case.weight).chain([&lost]));
        if kept.is_zero() {
            let error = Error::mistake(msg!("condition-never-holds"));
            return Err(error.at(subject.condition.map_or(subject.span, |condition| condition.1)));
        }
        let share =
            |weight: &Weight| if kept.is_one() { weight.clone() } else { weight.over(&kept) };
        Ok(Self {
            parts: outcome
                .cases
                .iter()
                .map(|case| (share(&case.weight), Part::of(case.last())))
                .collect(),
            lost: share(&lost),
            lost_range: Quantity::UNKNOWN,
        })
    }

    /// Its value, if it is not random.
    pub fn only(&self) -> Option<&Value> {
        match self.parts.as_slice() {
            [(_, Part::Value(value))] if self.lost.is_zero() => Some(value),
            _ => None,
        }
    }

    pub fn all(&self, test: impl Fn(&Value) -> bool) -> bool {
        self.parts.iter().all(|part| {
            if let Part::Value(value) = &part.1 { test(value) } else { test(&Value::number(0_i64)) }
        })
    }

    /// Of being true.
    pub fn chance(&self) -> Quantity {
        let mut found = Weight::sum(
            self.parts
                .iter()
                .filter(|part| matches!(part.1, Part::Value(Value::Truth(true))))
                .map(|part| &part.0),
        );
        let low = found.ratio();
        if self.lost.is_zero() {
            return Quantity::Exact(low);
        }
        found.add(&self.lost);
        Quantity::between(Some(low), Some(found.ratio()))
    }

    /// The mean, with true as one. `None` unless it is exact.
    pub fn affine_average(&self, budget: &Budget) -> Result<Option<Affine>> {
        let mut average = Affine::from(Number::ZERO);
        for (weight, part) in &self.parts {
            budget.spend(10 * weight.cost())?;
            let own = match part {
                Part::Value(Value::Number(number)) => number.clone().into(),
                Part::Value(Value::Truth(truth)) => Number::from(i64::from(*truth)).into(),
                Part::Value(value)
                    if let Some(Shape::Unknown(affine) | Shape::UnknownFlip(affine)) =
                        value.shape() =>
                {
                    (**affine).clone()
                }
                Part::Roll { offset, factor, law } if law.abilities().moments => {
                    (offset + &(factor * &law.moments(budget)?.mean.into())).into()
                }
                _ => return Ok(None),
            };
            average.add(&own, &weight.ratio().into());
        }
        Ok(self.lost.is_zero().then_some(average))
    }

    /// The mean and the variance.
    pub fn moments(&self, machine: &mut Machine) -> Result<(Quantity, Quantity)> {
        let mut terms: Vec<(Weight, Quantity, Quantity)> = Vec::with_capacity(self.parts.len());
        let squared = |weight: Weight, value: Quantity| (weight, value.clone(), value.power(2));
        for (weight, part) in &self.parts {
            match part {
                Part::Roll { offset, factor, law } if law.abilities().moments => {
                    let own = law.moments(machine.budget)?;
                    let (mean, variance) = (
                        own.mean * factor.ratio() + offset.ratio(),
                        own.variance * factor.ratio().sqr(),
                    );
                    if weight.is_one() {
                        return Ok((Quantity::Exact(mean), Quantity::Exact(variance)));
                    }
                    terms.push((
                        weight.clone(),
                        Quantity::Exact(mean.clone()),
                        Quantity::Exact(variance + mean.sqr()),
                    ));
                }
                _ => {
                    let alone = Spread::whole(vec![(weight.clone(), part.clone())]);
                    terms.extend(
                        alone
                            .listing(machine.bits(), true, machine)?
                            .into_iter()
                            .map(|entry| squared(entry.weight, entry.range)),
                    );
                }
            }
        }
        terms.extend(
            (!self.lost.is_zero()).then(|| squared(self.lost.clone(), self.lost_range.clone())),
        );
        let (mean, square) = averages(terms.iter(), machine)?;
        let variance = square.minus(&mean.power(2));
        if let Quantity::Exact(_) = variance {
            return Ok((mean, variance));
        }
        // Whatever the rest is, the values that are known keep their spread about their own mean.
        let known = terms.iter().filter(|term| matches!(term.1, Quantity::Exact(_)));
        let (first, second) = averages(known.clone(), machine)?;
        let mass = Quantity::Exact(Weight::sum(known.map(|term| &term.0)).ratio());
        let least =
            mass.reciprocal().map_or(mass, |inverse| second.minus(&first.power(2).times(&inverse)));
        Ok((mean, variance.larger(&least)))
    }
}

/// The weighted sums of both quantities.
fn averages<'a>(
    terms: impl Iterator<Item = &'a (Weight, Quantity, Quantity)> + Clone,
    machine: &Machine,
) -> Result<(Quantity, Quantity)> {
    let (ways, total) = common_denominator(terms.clone().map(|term| &term.0));
    let (mut first, mut second) = (Quantity::Exact(Ratio::ZERO), Quantity::Exact(Ratio::ZERO));
    for ((weight, value, square), ways) in terms.zip(ways) {
        machine.budget.spend(5 * weight.cost())?;
        let ways = Quantity::Exact(ways.into());
        (first, second) = (first.plus(&value.times(&ways)), second.plus(&square.times(&ways)));
    }
    let share = Quantity::Exact(Ratio::ONE / total);
    Ok((first.times(&share), second.times(&share)))
}

fn never_ends(name: Option<&str>, chance: &Weight, is_exact: bool) -> Error {
    let name = name.map_or(msg!("some-loop"), |name| msg!("named-loop", name = quoted(name)));
    let share = &Number::from(chance.ratio());
    Error::mistake(match (chance.is_one(), is_exact) {
        (true, _) => msg!("never-ends", name = name),
        (false, true) => msg!("never-ends-by-chance", name = name, chance = share),
        (false, false) => msg!("never-ends-at-least", name = name, chance = share),
    })
}
