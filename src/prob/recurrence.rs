//! The shape of an endless tail: the denominator of its generating function.

use super::polynomial::Polynomial;
use super::{Int, Ratio, Table, gcd, lcm};
use crate::base::{Budget, Result};
use crate::prob::Nat;
use dashu_base::BitTest;

/// Past `after`, the chances follow the linear recurrence that the factors spell out.
/// Neither part need be the least that would do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recurrence {
    /// Primitive polynomials with their powers. They stay apart so that common ones can be shared.
    pub(super) factors: Vec<(Polynomial, usize)>,
    pub(super) after: i64,
}

impl Recurrence {
    /// For a distribution that ends at `high`.
    pub fn finite(high: i64) -> Self {
        Self { factors: Vec::new(), after: high }
    }

    pub(super) fn degree(&self) -> usize {
        self.factors.iter().map(|(factor, power)| factor.degree() * power).sum()
    }

    pub(super) fn denominator(&self, budget: &Budget) -> Result<Polynomial> {
        self.factors.iter().try_fold(Polynomial::one(), |product, (factor, power)| {
            product.times(&factor.power_below(*power, usize::MAX, budget)?, budget)
        })
    }

    /// The value after which each chance is a fixed share of the one a period before, with that period and share.
    pub fn geometric(&self) -> Option<(i64, usize, Ratio)> {
        let [(factor, 1)] = self.factors.as_slice() else { return None };
        binomial(factor).map(|(period, share)| (self.after, period, share))
    }

    pub(super) fn include(
        &mut self,
        factor: &Polynomial,
        power: usize,
        join: fn(usize, usize) -> usize,
    ) {
        match self.factors.iter_mut().find(|(known, _)| known == factor) {
            Some((_, known)) => *known = join(*known, power),
            None if factor.degree() > 0 => self.factors.push((factor.clone(), power)),
            None => {}
        }
    }

    /// Makes this hold for a sum, with `count` independent values of the other kind added.
    pub(super) fn add(&mut self, other: &Self, count: usize) {
        other
            .factors
            .iter()
            .for_each(|(factor, power)| self.include(factor, power * count, |a, b| a + b));
        self.after = self.after.saturating_add(other.after.saturating_mul(count as i64));
    }

    /// Makes this hold for a mixture with the other kind.
    pub(super) fn mix(&mut self, other: &Self) {
        other.factors.iter().for_each(|(factor, power)| self.include(factor, *power, usize::max));
        self.after = self.after.max(other.after);
    }

    pub(super) fn stretched(&self, step: usize) -> Result<Self> {
        Table::length(0, (self.degree() as i64).saturating_mul(step as i64))?;
        let factors = self.factors.iter().map(|(factor, power)| (factor.stretched(step), *power));
        Ok(Self { factors: factors.collect(), after: self.after.saturating_mul(step as i64) })
    }

    /// Whether every so-manyth term can be followed with numbers of a bearable length.
    pub fn thins_cheaply(&self, step: i64) -> bool {
        const MOST_DEGREE: usize = 60;
        const MOST_BITS: usize = 100_000;
        self.factors.iter().all(|(factor, _)| {
            (binomial(factor).is_some() || factor.degree() <= MOST_DEGREE)
                && factor.coefficient(0).bit_len().saturating_mul(step as usize) <= MOST_BITS
        })
    }

    /// For the terms at `start`, `start + step` and so on: each root is raised to the power `step`.
    pub(super) fn thinned(&self, step: i64, start: i64, budget: &Budget) -> Result<Self> {
        let mut thinned = Self::finite(self.after.saturating_sub(start).div_euclid(step));
        for (factor, power) in &self.factors {
            thinned.include(&root_powers(factor, step as usize, budget)?, *power, |a, b| a + b);
        }
        Ok(thinned)
    }

    /// For two sequences multiplied term by term: each root is a product of one root of each.
    pub(super) fn termwise(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let mut product = Self::finite(self.after.max(other.after));
        for (mine, my_power) in &self.factors {
            for (theirs, their_power) in &other.factors {
                let factor = root_products(mine, theirs, budget)?;
                product.include(&factor, my_power + their_power - 1, |a, b| a + b);
            }
        }
        Ok(product)
    }
}

/// The period and share of a factor of the form `1 - share * z^period`.
fn binomial(factor: &Polynomial) -> Option<(usize, Ratio)> {
    let period = factor.degree();
    (factor.terms().count() == 2).then(|| {
        (period, Ratio::from_parts_signed(-factor.coefficient(period), factor.coefficient(0)))
    })
}

fn as_binomial(period: usize, share: Ratio) -> Polynomial {
    let (top, bottom) = share.into_parts();
    Polynomial::term(bottom.into(), 0).minus(&Polynomial::term(top, period))
}

fn root_powers(factor: &Polynomial, power: usize, budget: &Budget) -> Result<Polynomial> {
    if let Some((period, share)) = binomial(factor) {
        let shared = usize::try_from(gcd(&period.into(), &power.into())).unwrap_or(1);
        return Ok(as_binomial(period / shared, share.pow((power / shared) as isize)));
    }
    let sums = power_sums(factor, factor.degree() * power, budget)?;
    with_power_sums(&Vec::from_iter(sums.into_iter().step_by(power)), budget)
}

fn root_products(a: &Polynomial, b: &Polynomial, budget: &Budget) -> Result<Polynomial> {
    if let (Some((a_period, a_share)), Some((b_period, b_share))) = (binomial(a), binomial(b)) {
        let shared = usize::try_from(gcd(&a_period.into(), &b_period.into())).unwrap_or(1);
        let period = Table::length(1, (a_period / shared) as i64 * b_period as i64)?;
        let share =
            a_share.pow((period / a_period) as isize) * b_share.pow((period / b_period) as isize);
        return Ok(as_binomial(period, share));
    }
    // Newton's identities turn coefficients into sums of powers of the roots, and back.
    let degree = Table::length(1, a.degree() as i64 * b.degree() as i64)?;
    let (a_sums, b_sums) = (power_sums(a, degree, budget)?, power_sums(b, degree, budget)?);
    let sums: Vec<Ratio> = a_sums.into_iter().zip(b_sums).map(|(a, b)| a * b).collect();
    with_power_sums(&sums, budget)
}

fn with_power_sums(sums: &[Ratio], budget: &Budget) -> Result<Polynomial> {
    let mut coefficients = vec![Ratio::ONE];
    for at in 1..sums.len() {
        budget.spend(100 * at)?;
        let sum =
            (1..=at).fold(Ratio::ZERO, |sum, back| sum + &sums[back] * &coefficients[at - back]);
        coefficients.push(-sum / Int::from(at));
    }
    let scale = coefficients.iter().fold(Nat::ONE, |scale, next| lcm(&scale, next.denominator()));
    Ok(Polynomial::new(
        coefficients.into_iter().map(|next| (next * &scale).into_parts().0).collect(),
    )
    .primitive())
}

/// The sums of the powers, up to `most`, of the reciprocals of the roots.
fn power_sums(polynomial: &Polynomial, most: usize, budget: &Budget) -> Result<Vec<Ratio>> {
    let mut sums = vec![Ratio::ZERO];
    for at in 1..=most {
        budget.spend(100 * polynomial.degree())?;
        let earlier = polynomial.terms().skip(1).take_while(|(back, _)| *back < at);
        let start = Ratio::from(polynomial.coefficient(at) * at);
        let sum =
            earlier.fold(start, |sum, (back, coefficient)| sum + &sums[at - back] * coefficient);
        sums.push(-sum / polynomial.coefficient(0));
    }
    Ok(sums)
}
