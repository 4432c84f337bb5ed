//! Polynomials with whole coefficients of either sign, lowest power first.

use dashu_base::{BitTest, UnsignedAbs};

use super::{Int, Nat, gcd};
use crate::base::{Budget, Result};

/// The last coefficient is never zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Polynomial(Vec<Int>);

impl Polynomial {
    pub fn new(mut coefficients: Vec<Int>) -> Self {
        while coefficients.last().is_some_and(Int::is_zero) {
            coefficients.pop();
        }
        Self(coefficients)
    }

    pub fn term(coefficient: Int, power: usize) -> Self {
        let mut coefficients = vec![Int::ZERO; power];
        coefficients.push(coefficient);
        Self::new(coefficients)
    }

    pub fn one() -> Self {
        Self(vec![Int::ONE])
    }

    pub fn coefficients(&self) -> &[Int] {
        &self.0
    }

    pub fn coefficient(&self, power: usize) -> Int {
        self.0.get(power).cloned().unwrap_or(Int::ZERO)
    }

    pub fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    /// The terms that are not zero.
    pub fn terms(&self) -> impl Iterator<Item = (usize, &Int)> + Clone {
        self.0.iter().enumerate().filter(|(_, coefficient)| !coefficient.is_zero())
    }

    pub fn at_one(&self) -> Int {
        self.0.iter().sum()
    }

    pub fn scaled(&self, factor: &Int) -> Self {
        Self::new(self.0.iter().map(|coefficient| coefficient * factor).collect())
    }

    pub fn minus(&self, other: &Self) -> Self {
        let length = self.0.len().max(other.0.len());
        Self::new(
            (0..length).map(|power| self.coefficient(power) - other.coefficient(power)).collect(),
        )
    }

    /// With `z^step` in place of `z`.
    pub fn stretched(&self, step: usize) -> Self {
        let mut coefficients = vec![Int::ZERO; self.degree() * step + 1];
        self.terms()
            .for_each(|(power, coefficient)| coefficients[power * step] = coefficient.clone());
        Self::new(coefficients)
    }

    /// The smallest whole multiple whose constant term is positive.
    pub fn primitive(&self) -> Self {
        let content =
            self.0.iter().fold(Nat::ZERO, |shared, next| gcd(&shared, &next.unsigned_abs()));
        let divisor = Int::from_parts(self.coefficient(0).sign(), content);
        Self(self.0.iter().map(|coefficient| coefficient / &divisor).collect())
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.times_below(other, usize::MAX, budget)
    }

    /// The first `length` terms of the product.
    pub fn times_below(&self, other: &Self, length: usize, budget: &Budget) -> Result<Self> {
        let mut product = vec![Int::ZERO; (self.0.len() + other.0.len()).min(length)];
        let others: Vec<_> = other.terms().collect();
        for (power, coefficient) in self.terms() {
            budget.spend(others.len() * (1 + coefficient.bit_len() / 256))?;
            for (other_power, other) in others.iter().take_while(|(next, _)| power + next < length)
            {
                product[power + other_power] += coefficient * *other;
            }
        }
        Ok(Self::new(product))
    }

    /// The first `length` terms of a power. The constant term is not zero.
    ///
    /// If `F = (N / D)^n` then `F' N D = n (N' D - N D') F`, which gives each term from a few before it.
    /// With `D = 1 - z`, the even faces of a die shrink to two terms of `N`.
    pub fn power_below(&self, exponent: usize, length: usize, budget: &Budget) -> Result<Self> {
        let step = Self(vec![Int::ONE, Int::NEG_ONE]);
        let differences = self.times(&step, budget)?;
        let sparser = 2 * differences.terms().count() < self.terms().count();
        let (top, bottom) = if sparser { (differences, step) } else { (self.clone(), Self::one()) };
        let left = top.times(&bottom, budget)?;
        let right = top.slope().times(&bottom, budget)?.minus(&top.times(&bottom.slope(), budget)?);
        let rules: Vec<(usize, Int, Int)> = (1..=left.degree().max(right.degree() + 1))
            .map(|back| (back, right.coefficient(back - 1) * exponent, left.coefficient(back)))
            .filter(|(_, right, left)| !right.is_zero() || !left.is_zero())
            .collect();
        let mut power = vec![self.coefficient(0).pow(exponent)];
        for at in 1..length.min(self.degree() * exponent + 1) {
            let mut sum = Int::ZERO;
            for (back, right, left) in rules.iter().take_while(|rule| rule.0 <= at) {
                sum += &power[at - back] * (right - left * (at - back));
            }
            budget.spend(rules.len() * (1 + sum.bit_len() / 256))?;
            power.push(sum / (left.coefficient(0) * at));
        }
        Ok(Self::new(power))
    }

    /// The first `length` terms of the quotient as a series, for a quotient whose terms are whole.
    pub fn divided_below(&self, divisor: &Self, length: usize, budget: &Budget) -> Result<Self> {
        let later: Vec<_> = divisor.terms().skip(1).collect();
        let first = divisor.coefficient(0);
        let mut quotient: Vec<Int> = Vec::with_capacity(length);
        for at in 0..length {
            let mut rest = self.coefficient(at);
            for (back, coefficient) in later.iter().take_while(|(back, _)| *back <= at) {
                rest -= &quotient[at - back] * *coefficient;
            }
            budget.spend((1 + later.len()) * (1 + rest.bit_len() / 256))?;
            quotient.push(rest / &first);
        }
        Ok(Self::new(quotient))
    }

    fn slope(&self) -> Self {
        Self::new(self.0.iter().enumerate().skip(1).map(|(power, next)| next * power).collect())
    }

    /// By fraction-free elimination. No leading minor may have a zero constant term.
    pub fn determinant(mut matrix: Vec<Vec<Self>>, budget: &Budget) -> Result<Self> {
        let mut last_pivot = Self::one();
        for step in 0..matrix.len() {
            let pivot_row = std::mem::take(&mut matrix[step]);
            for row in &mut matrix[step + 1..] {
                for column in step + 1..row.len() {
                    budget.spend(1)?;
                    let crossed = row[step].times(&pivot_row[column], budget)?;
                    let minor = row[column].times(&pivot_row[step], budget)?.minus(&crossed);
                    let length = minor.0.len().saturating_sub(last_pivot.degree());
                    row[column] = minor.divided_below(&last_pivot, length, budget)?;
                }
            }
            last_pivot = pivot_row[step].clone();
        }
        Ok(last_pivot)
    }
}
