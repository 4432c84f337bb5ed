//! Endless distributions as rational generating functions.

use dashu_base::{BitTest, UnsignedAbs};

use super::polynomial::Polynomial;
use super::{Int, Moments, Nat, Ratio, Recurrence, Table, Weight, linear, make_room};
use crate::base::{Budget, Result};

/// `z^low * top / (scale * denominator)`, whose coefficient of `z^n` is the chance of `n`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    pub low: i64,
    top: Polynomial,
    scale: Nat,
    pub recurrence: Recurrence,
}

impl Fraction {
    /// How far a head must reach to fix the numerator.
    pub fn head_needed(recurrence: &Recurrence) -> i64 {
        recurrence.after.saturating_add(recurrence.degree() as i64)
    }

    pub fn from_head(head: &Table, recurrence: Recurrence, budget: &Budget) -> Result<Self> {
        Ok(Self::from_part(head, recurrence, budget)?.1)
    }

    /// For chances that need not total one, with what they do total.
    pub fn from_part(
        head: &Table,
        recurrence: Recurrence,
        budget: &Budget,
    ) -> Result<(Weight, Self)> {
        let length = Table::length(head.low(), Self::head_needed(&recurrence))?;
        let top = recurrence.denominator(budget)?.times_below(&head.series(), length, budget)?;
        let (mass, fraction) = Self::normalised(head.low(), &top, recurrence);
        Ok(((mass / head.total()).into(), fraction))
    }

    /// Scaled so that its chances total one, after what they totalled before.
    fn normalised(low: i64, top: &Polynomial, mut recurrence: Recurrence) -> (Ratio, Self) {
        let Some((zeros, _)) = top.terms().next() else {
            return (Ratio::ZERO, Self::normalised(low, &Polynomial::one(), recurrence).1);
        };
        let bottom: Int =
            recurrence.factors.iter().map(|(factor, power)| factor.at_one().pow(*power)).product();
        let mass = Ratio::from_parts_signed(top.at_one(), bottom.clone());
        let top = Polynomial::new(top.coefficients()[zeros..].to_vec()).primitive();
        let (scale, multiple) = Ratio::from_parts_signed(top.at_one(), bottom).into_parts();
        let low = low + zeros as i64;
        recurrence.after = low + top.degree() as i64 - recurrence.degree() as i64;
        (
            mass,
            Self {
                low,
                top: top.scaled(&multiple.into()),
                scale: scale.unsigned_abs(),
                recurrence,
            },
        )
    }

    /// As one polynomial over another. No value is negative.
    pub fn as_quotient(&self, budget: &Budget) -> Result<(Polynomial, Polynomial)> {
        let shift = Polynomial::term(Int::ONE, Table::length(1, self.low)?);
        Ok((
            self.top.times(&shift, budget)?,
            self.recurrence.denominator(budget)?.scaled(&self.scale.clone().into()),
        ))
    }

    /// The sum of `count` independent copies, up to `limit`.
    pub fn head_of_copies(&self, count: usize, limit: i64, budget: &Budget) -> Result<Table> {
        let low = self.low * count as i64;
        let length = Table::length(low, limit)?;
        if length == 0 {
            return Ok(Table::EMPTY);
        }
        // Enough powers of each constant term are put in first that every division below is exact.
        let needs = self.recurrence.factors.iter().map(|(factor, power)| {
            let gap = factor.terms().nth(1).map_or(1, |(gap, _)| gap);
            (factor.coefficient(0).unsigned_abs(), power * count + (length - 1) / gap)
        });
        let bits = needs.clone().map(|(first, power)| first.bit_len().saturating_mul(power));
        make_room(length, bits.fold(0, usize::saturating_add), budget)?;
        let multiple: Nat = needs.map(|(first, power)| first.pow(power)).product();
        let mut series =
            self.top.power_below(count, length, budget)?.scaled(&multiple.clone().into());
        for (factor, power) in &self.recurrence.factors {
            for _ in 0..power * count {
                series = series.divided_below(factor, length, budget)?;
            }
        }
        Ok(Table::from_series(low, &series, multiple * self.scale.pow(count)).reduced())
    }

    /// Means and variances add under products, so the denominator's are taken from the numerator's.
    pub fn moments(&self) -> Moments {
        let mut moments = formal_moments(&self.top);
        moments.mean += Ratio::from(self.low);
        for (factor, power) in &self.recurrence.factors {
            let part = formal_moments(factor);
            moments.mean -= part.mean * Int::from(*power);
            moments.variance -= part.variance * Int::from(*power);
        }
        moments
    }

    /// Splits `self - other` into the part that runs upwards and the negation of the part that runs
    /// downwards, with the chance of the first.
    ///
    /// With `w = 1/z`, it solves `top(z) top'(w) = A(z) bottom'(w) + B(w) bottom(z)` for `A` and `B`.
    pub fn minus(&self, other: &Self, budget: &Budget) -> Result<(Weight, Self, Self)> {
        let (mine, theirs) =
            (self.recurrence.denominator(budget)?, other.recurrence.denominator(budget)?);
        let rising = self.top.degree().max(mine.degree().saturating_sub(1)) + 1;
        let falling = other.top.degree().max(theirs.degree());
        let mut rows = vec![Vec::new(); rising + falling];
        for power in 0..rising {
            theirs.terms().for_each(|(down, entry)| {
                rows[falling + power - down].push((power, entry.clone()))
            });
        }
        for power in 1..=falling {
            mine.terms().for_each(|(up, entry)| {
                rows[falling + up - power].push((rising + power - 1, entry.clone()))
            });
        }
        let mut targets = vec![Int::ZERO; rising + falling];
        for (up, entry) in self.top.terms() {
            budget.spend(falling)?;
            other
                .top
                .terms()
                .for_each(|(down, factor)| targets[falling + up - down] += entry * factor);
        }
        let (mut solution, divisor) = linear::solve(&rows, &targets, budget)?;
        let down = Polynomial::new(solution.split_off(rising));
        let origin = self.low - other.low;
        let (mass, up) =
            Self::normalised(origin, &Polynomial::new(solution), self.recurrence.clone());
        let (_, down) = Self::normalised(1 - origin, &down, other.recurrence.clone());
        Ok(((mass / (divisor * &self.scale * &other.scale)).into(), up, down))
    }
}

/// The mean and variance that a polynomial would have if its coefficients were weights.
fn formal_moments(polynomial: &Polynomial) -> Moments {
    let sum = |exponent| {
        polynomial.terms().map(|(power, next)| next * Int::from(power).pow(exponent)).sum::<Int>()
    };
    let average = |exponent| Ratio::from_parts_signed(sum(exponent), polynomial.at_one());
    Moments::from_power_sums(average(1), average(2))
}
