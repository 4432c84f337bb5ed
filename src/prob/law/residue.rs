//! Cutting a law by the remainder of a division. Every m-th term of a linear recurrence follows another.

use super::Law;
use crate::base::{Budget, Error, Result};
use crate::prob::fraction::Fraction;
use crate::prob::{Table, Weight};

impl Law {
    pub fn can_be_divided(&self, divisor: i64, budget: &Budget) -> Result<bool> {
        let abilities = self.abilities();
        Ok(match (self.bounds().low, self.bounds().high) {
            (Some(_), Some(_)) => abilities.chances,
            _ if !abilities.chances || !abilities.recurrence => false,
            (Some(_), None) => self.recurrence(budget)?.thins_cheaply(divisor),
            (None, Some(_)) => self.scaled(-1)?.can_be_divided(divisor, budget)?,
            (None, None) => {
                let mut sides = self.sides(budget)?.iter();
                sides.try_fold(true, |can, side| {
                    Ok::<_, Error>(can && side.1.can_be_divided(divisor, budget)?)
                })?
            }
        })
    }

    /// The chance of leaving that remainder, and the law of the quotient given that. `None` if it cannot.
    /// The law has exact chances, and a recurrence if it is endless.
    pub fn quotient_leaving(
        &self,
        divisor: i64,
        remainder: i64,
        budget: &Budget,
    ) -> Result<Option<(Weight, Law)>> {
        let quotients = |head: &Table| {
            let fitting =
                head.entries().filter(|(value, _)| value.rem_euclid(divisor) == remainder);
            let pairs = fitting.map(|(value, ways)| (value.div_euclid(divisor), ways.clone()));
            Table::from_pairs(pairs.collect(), head.total().clone())
        };
        match (self.bounds().low, self.bounds().high) {
            (Some(_), Some(_)) => {
                let part = quotients(&*self.table(budget)?)?;
                Ok((!part.is_empty()).then(|| (part.mass(), Law::from_table(part.normalised()))))
            }
            (Some(_), None) => {
                let recurrence =
                    self.fraction(budget)?.recurrence.thinned(divisor, remainder, budget)?;
                let reach = Fraction::head_needed(&recurrence)
                    .saturating_mul(divisor)
                    .saturating_add(remainder);
                let head = quotients(&self.head(reach, budget)?)?;
                if head.is_empty() {
                    return Ok(None);
                }
                let (chance, part) = Fraction::from_part(&head, recurrence, budget)?;
                Ok(Some((chance, Law::from_fraction(part.into()))))
            }
            (None, Some(_)) => {
                let mirrored = self.scaled(-1)?.quotient_leaving(
                    divisor,
                    (-remainder).rem_euclid(divisor),
                    budget,
                )?;
                let Some((chance, part)) = mirrored else { return Ok(None) };
                Ok(Some((
                    chance,
                    part.scaled(-1)?.plus(&Law::certain(-remainder.signum()), budget)?,
                )))
            }
            (None, None) => {
                let mut parts = Vec::new();
                for (weight, side) in self.sides(budget)? {
                    let part = side.quotient_leaving(divisor, remainder, budget)?;
                    parts.extend(part.map(|(chance, part)| (weight.times(&chance), part)));
                }
                let chance = Weight::sum(parts.iter().map(|part| &part.0));
                (!parts.is_empty()).then(|| Ok((chance, Law::mixture(parts, budget)?))).transpose()
            }
        }
    }

    /// The same, with the law of the whole value.
    pub fn leaving(
        &self,
        divisor: i64,
        remainder: i64,
        budget: &Budget,
    ) -> Result<Option<(Weight, Law)>> {
        let Some((chance, quotient)) = self.quotient_leaving(divisor, remainder, budget)? else {
            return Ok(None);
        };
        Ok(Some((chance, quotient.scaled(divisor)?.plus(&Law::certain(remainder), budget)?)))
    }
}
