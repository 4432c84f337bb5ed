//! Means and variances.

use super::{Kind, Law};
use crate::base::{Budget, Result};
use crate::prob::{Int, Ratio};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moments {
    pub mean: Ratio,
    pub variance: Ratio,
}

impl Moments {
    /// From the mean and the mean of the square.
    pub fn from_power_sums(mean: Ratio, square: Ratio) -> Self {
        Self { variance: square - mean.sqr(), mean }
    }

    /// The mean of the square.
    pub fn square(&self) -> Ratio {
        &self.variance + self.mean.sqr()
    }
}

impl Law {
    pub fn moments(&self, budget: &Budget) -> Result<Moments> {
        if let Some(moments) = self.0.moments.get() {
            return Ok(moments.clone());
        }
        let moments = self.find_moments(budget)?;
        Ok(self.0.moments.get_or_init(|| moments).clone())
    }

    fn find_moments(&self, budget: &Budget) -> Result<Moments> {
        let (mut first, mut second) = (Ratio::ZERO, Ratio::ZERO);
        match &self.0.kind {
            Kind::Table(table) => Ok(table.moments()),
            Kind::Fraction(_) | Kind::Extreme { .. } => Ok(self.fraction(budget)?.moments()),
            Kind::Sum(terms) => {
                for (law, count) in terms {
                    let term = law.moments(budget)?;
                    first += term.mean * Int::from(*count);
                    second += term.variance * Int::from(*count);
                }
                Ok(Moments { mean: first, variance: second })
            }
            Kind::Scaled(factor, law) => {
                let (inner, factor) = (law.moments(budget)?, Int::from(*factor));
                Ok(Moments { mean: inner.mean * &factor, variance: inner.variance * factor.sqr() })
            }
            Kind::Mixture(parts) => {
                for (weight, law) in parts {
                    budget.spend(100 * weight.cost())?;
                    let (part, chance) = (law.moments(budget)?, weight.ratio());
                    second += part.square() * &chance;
                    first += part.mean * chance;
                }
                Ok(Moments::from_power_sums(first, second))
            }
            Kind::Tail { whole, from, chance } => {
                let (all, chance) = (whole.moments(budget)?, chance.ratio());
                (first, second) = whole.head(from - 1, budget)?.power_sums();
                Ok(Moments::from_power_sums(
                    (&all.mean - first) / &chance,
                    (all.square() - second) / chance,
                ))
            }
            Kind::Recipe(recipe) => recipe.0.moments(budget),
        }
    }
}
