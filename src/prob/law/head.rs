//! The first chances of a law that has a least value, and the shape of the rest.

use std::rc::Rc;

use super::{Bounds, Kind, Law, not_exact};
use crate::base::{Budget, Result};
use crate::prob::fraction::Fraction;
use crate::prob::{Recurrence, Table, Weight};

impl Law {
    /// The chances of the values up to `limit`.
    pub fn head(&self, limit: i64, budget: &Budget) -> Result<Table> {
        let table = self.head_reaching(limit, budget)?;
        Ok(if table.high() <= limit {
            Rc::unwrap_or_clone(table)
        } else {
            table.within(i64::MIN, limit).reduced()
        })
    }

    /// All the chances of a finite law.
    pub fn table(&self, budget: &Budget) -> Result<Rc<Table>> {
        self.head_reaching(self.bounds().high.ok_or_else(not_exact)?, budget)
    }

    /// A head that is complete up to `limit`, and may go further.
    pub(super) fn head_reaching(&self, limit: i64, budget: &Budget) -> Result<Rc<Table>> {
        if let Kind::Table(table) = &self.0.kind {
            return Ok(table.clone());
        }
        let low = self.bounds().low.ok_or_else(not_exact)?;
        let clipped = |limit: i64| self.bounds().high.map_or(limit, |high| high.min(limit));
        let limit = match &*self.0.head.borrow() {
            _ if limit < low => return Ok(Rc::new(Table::EMPTY)),
            Some((reach, table)) if *reach >= clipped(limit) => return Ok(table.clone()),
            // A table of thresholds asks for a little more each time.
            Some((reach, _)) => clipped(limit.max(reach + (reach - low) / 2)),
            None => clipped(limit),
        };
        Table::length(low, limit)?;
        let table = Rc::new(self.find_head(low, limit, budget)?);
        *self.0.head.borrow_mut() = Some((limit, table.clone()));
        Ok(table)
    }

    fn find_head(&self, low: i64, limit: i64, budget: &Budget) -> Result<Table> {
        match &self.0.kind {
            Kind::Table(table) => Ok(table.within(low, limit)),
            Kind::Fraction(fraction) => fraction.head_of_copies(1, limit, budget),
            Kind::Sum(terms) => {
                let (mut sum, mut reach) = (Table::certain(0), limit - low);
                for (law, count) in terms {
                    let own_low = law.bounds().low.ok_or_else(not_exact)?;
                    let own_limit = own_low * *count as i64 + limit - low;
                    let copies = match &law.0.kind {
                        Kind::Fraction(fraction) if *count > 1 => {
                            fraction.head_of_copies(*count, own_limit, budget)?
                        }
                        _ => law
                            .head(own_low + limit - low, budget)?
                            .copies(*count, own_limit, budget)?,
                    };
                    reach += own_low * *count as i64;
                    sum = if sum == Table::certain(0) {
                        copies
                    } else {
                        sum.plus(&copies, reach, budget)?
                    };
                }
                Ok(sum)
            }
            Kind::Scaled(factor @ 1.., law) => {
                law.head(limit.div_euclid(*factor), budget)?.scaled(*factor)
            }
            Kind::Scaled(factor, law) => Ok(law.table(budget)?.scaled(*factor)?.within(low, limit)),
            Kind::Mixture(parts) => {
                let heads = parts
                    .iter()
                    .map(|(weight, law)| Ok((weight.clone(), law.head(limit, budget)?)));
                Table::mix(&heads.collect::<Result<Vec<_>>>()?, budget)
            }
            Kind::Tail { whole, from, chance } => {
                let part = whole.head_reaching(limit, budget)?.within(*from, limit);
                Ok(part.weighted(&Weight::ONE.over(chance)).reduced())
            }
            Kind::Extreme { larger, sides: [a, b] } => {
                let (a, b) = (a.head(limit, budget)?, b.head(limit, budget)?);
                if *larger { a.larger(&b, limit) } else { a.smaller(&b, limit) }
            }
            Kind::Recipe(recipe) => recipe.0.head(limit, budget),
        }
    }

    pub fn recurrence(&self, budget: &Budget) -> Result<Recurrence> {
        if let Some(high) = self.bounds().high {
            return Ok(Recurrence::finite(high));
        }
        if let Some(fraction) = self.0.fraction.get() {
            return Ok(fraction.recurrence.clone());
        }
        let mut found = Recurrence::finite(i64::MIN);
        match &self.0.kind {
            Kind::Table(table) => found.after = table.high(),
            Kind::Fraction(fraction) => found = fraction.recurrence.clone(),
            Kind::Sum(terms) => {
                found.after = 0;
                for (law, count) in terms {
                    found.add(&law.recurrence(budget)?, *count);
                }
            }
            Kind::Scaled(factor, law) => {
                found = law.recurrence(budget)?.stretched(factor.unsigned_abs() as usize)?
            }
            Kind::Mixture(parts) => {
                for (_, law) in parts {
                    found.mix(&law.recurrence(budget)?);
                }
            }
            Kind::Tail { whole, from, .. } => {
                found.after = from - 1;
                found.mix(&whole.recurrence(budget)?);
            }
            Kind::Extreme { larger, sides: [a, b] } => {
                let (a, b) = (a.recurrence(budget)?, b.recurrence(budget)?);
                found = a.termwise(&b, budget)?;
                if *larger {
                    found.mix(&a);
                    found.mix(&b);
                }
            }
            Kind::Recipe(recipe) => found = recipe.0.recurrence(budget)?,
        }
        Ok(found)
    }

    pub(in crate::prob) fn fraction(&self, budget: &Budget) -> Result<Rc<Fraction>> {
        if let Kind::Fraction(fraction) = &self.0.kind {
            return Ok(fraction.clone());
        }
        if let Some(fraction) = self.0.fraction.get() {
            return Ok(fraction.clone());
        }
        let recurrence = self.recurrence(budget)?;
        let head = self.head(Fraction::head_needed(&recurrence), budget)?;
        let fraction = Rc::new(Fraction::from_head(&head, recurrence, budget)?);
        Ok(self.0.fraction.get_or_init(|| fraction).clone())
    }

    /// Lower bounds on the chances. What they leave out shrinks as `bits` grows.
    pub fn outline(&self, bits: usize, budget: &Budget) -> Result<Table> {
        if self.abilities().chances {
            let (low, high) = self.bulk(bits, budget)?;
            let Some((chance, bulk)) = self.within(Bounds::between(low, high), budget)? else {
                return Ok(Table::EMPTY);
            };
            return Ok(bulk.table(budget)?.weighted(&chance));
        }
        match &self.0.kind {
            Kind::Sum(terms) => terms.iter().try_fold(Table::certain(0), |sum, (law, count)| {
                sum.plus(
                    &law.outline(bits, budget)?.copies(*count, i64::MAX, budget)?,
                    i64::MAX,
                    budget,
                )
            }),
            Kind::Scaled(factor, law) => law.outline(bits, budget)?.scaled(*factor),
            Kind::Mixture(parts) => {
                let outlines = parts
                    .iter()
                    .map(|(weight, law)| Ok((weight.clone(), law.outline(bits, budget)?)));
                Table::mix(&outlines.collect::<Result<Vec<_>>>()?, budget)
            }
            Kind::Recipe(recipe) => recipe.0.outline(bits, budget),
            _ => Err(not_exact()),
        }
    }
}
