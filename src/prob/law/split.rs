//! Cutting a law at a threshold. Every law here has exact chances.

use rand::Rng;

use super::{Bounds, Kind, Law};
use crate::base::{Budget, Result};
use crate::prob::{Nat, Table, Weight, choose};

impl Law {
    pub fn at_most(&self, limit: i64, budget: &Budget) -> Result<Weight> {
        match (self.bounds().low, self.bounds().high) {
            (_, Some(high)) if high <= limit => Ok(Weight::ONE),
            (Some(_), _) => Ok(self.head_reaching(limit, budget)?.at_most(limit)),
            (None, Some(_)) => Ok(self
                .scaled(-1)?
                .at_most(limit.saturating_add(1).saturating_neg(), budget)?
                .rest()),
            (None, None) => {
                let mut chance = Weight::ZERO;
                for (weight, side) in self.sides(budget)? {
                    chance.add(&weight.times(&side.at_most(limit, budget)?));
                }
                Ok(chance)
            }
        }
    }

    pub fn chance_within(&self, range: Bounds, budget: &Budget) -> Result<Weight> {
        if range.is_empty() {
            return Ok(Weight::ZERO);
        }
        let mut outside =
            range.high.map_or(Ok(Weight::ONE), |high| self.at_most(high, budget))?.rest();
        if let Some(low) = range.low {
            outside.add(&self.at_most(low.saturating_sub(1), budget)?);
        }
        Ok(outside.rest())
    }

    /// The chance of lying in the range, and the law given that. `None` if it cannot.
    pub fn within(&self, range: Bounds, budget: &Budget) -> Result<Option<(Weight, Law)>> {
        let range = range.overlap(self.bounds());
        if range == self.bounds() {
            return Ok(Some((Weight::ONE, self.clone())));
        }
        match (self.bounds().low, self.bounds().high) {
            _ if range.is_empty() => Ok(None),
            (Some(low), _) => self.rising_within(range.low.unwrap_or(low), range.high, budget),
            (None, Some(_)) => match self.scaled(-1)?.within(range.scaled(-1), budget)? {
                Some((chance, part)) => Ok(Some((chance, part.scaled(-1)?))),
                None => Ok(None),
            },
            (None, None) => {
                let mut parts = Vec::new();
                for (weight, side) in self.sides(budget)? {
                    parts.extend(
                        side.within(range, budget)?
                            .map(|(chance, part)| (weight.times(&chance), part)),
                    );
                }
                let chance = Weight::sum(parts.iter().map(|part| &part.0));
                if parts.is_empty() {
                    Ok(None)
                } else {
                    Ok(Some((chance, Law::mixture(parts, budget)?)))
                }
            }
        }
    }

    fn rising_within(
        &self,
        from: i64,
        high: Option<i64>,
        budget: &Budget,
    ) -> Result<Option<(Weight, Law)>> {
        if let Some(high) = high {
            let part = self.head_reaching(high, budget)?.within(from, high);
            return Ok(
                (!part.is_empty()).then(|| (part.mass(), Law::from_table(part.normalised())))
            );
        }
        let chance = self.at_most(from - 1, budget)?.rest().reduced();
        if chance.is_zero() {
            return Ok(None);
        }
        // A tail of a tail is cut from the same whole, so equal tails are equal however they were reached.
        let (whole, of_whole) = match &self.0.kind {
            Kind::Tail { whole, chance: before, .. } => (whole, before.times(&chance).reduced()),
            _ => (self, chance.clone()),
        };
        let kind = Kind::Tail { whole: whole.clone(), from, chance: of_whole };
        Ok(Some((chance, Law::combining(kind, Bounds::at_least(from), [whole].into_iter())?)))
    }

    /// The least value at which the chance of being at most that value reaches `share`, which lies
    /// strictly between zero and one.
    pub fn quantile(&self, share: &Weight, budget: &Budget) -> Result<i64> {
        let reaches = |value| {
            self.at_most(value, budget)
                .map(|chance| chance.ways * &share.total >= &share.ways * chance.total)
        };
        let start = self.bounds().low.or(self.bounds().high).unwrap_or(0);
        let (mut short, mut enough) = (start - 1, start);
        while reaches(short)? {
            (short, enough) = (short - 4 - Table::length(short, start)? as i64 / 2, short);
        }
        while !reaches(enough)? {
            (short, enough) = (enough, enough + 4 + Table::length(start, enough)? as i64 / 2);
        }
        while enough - short > 1 {
            let middle = short + (enough - short) / 2;
            *(if reaches(middle)? { &mut enough } else { &mut short }) = middle;
        }
        Ok(enough)
    }

    /// One value, drawn to within a chance of `2^-64`.
    pub fn sample(&self, random: &mut impl Rng, budget: &Budget) -> Result<i64> {
        const BITS: usize = 64;
        if self.abilities().chances {
            return self.quantile(
                &Weight::new(Nat::from(random.next_u64() | 1), Nat::ONE << BITS),
                budget,
            );
        }
        let outline = self.outline(BITS, budget)?;
        choose(outline.entries(), &outline.mass().ways.max(Nat::ONE), random)
            .ok_or_else(super::not_exact)
    }

    /// A finite range that leaves out a chance of at most `2^-bits` at each open end.
    pub fn bulk(&self, bits: usize, budget: &Budget) -> Result<(i64, i64)> {
        let tail = Weight::new(Nat::ONE, Nat::ONE << bits);
        let low = self.bounds().low.map_or_else(|| self.quantile(&tail, budget), Ok)?;
        Ok((low, self.bounds().high.map_or_else(|| self.quantile(&tail.rest(), budget), Ok)?))
    }

    /// A law that is open at both ends, as a mixture of laws that are not.
    pub(super) fn sides(&self, budget: &Budget) -> Result<&[(Weight, Law)]> {
        if let Some(sides) = self.0.sides.get() {
            return Ok(sides);
        }
        let mut sides = Vec::new();
        let mut include = |weight: &Weight, law: &Law| -> Result<()> {
            let own = if law.bounds() == Bounds::ALL {
                law.sides(budget)?
            } else {
                &[(Weight::ONE, law.clone())]
            };
            sides.extend(own.iter().map(|(share, side)| (weight.times(share), side.clone())));
            Ok(())
        };
        match &self.0.kind {
            Kind::Mixture(parts) => {
                parts.iter().try_for_each(|(weight, law)| include(weight, law))?
            }
            Kind::Sum(terms) => match terms.iter().position(|(law, _)| law.bounds() == Bounds::ALL)
            {
                Some(at) => {
                    let mut rest = terms.clone();
                    rest[at].1 -= 1;
                    let rest = Law::sum(rest, budget)?;
                    for (weight, side) in terms[at].0.sides(budget)? {
                        include(weight, &side.plus(&rest, budget)?)?;
                    }
                }
                None => {
                    let (rising, falling): (Vec<_>, Vec<_>) =
                        terms.iter().cloned().partition(|(law, _)| law.bounds().low.is_some());
                    let (rising, falling) =
                        (Law::sum(rising, budget)?, Law::sum(falling, budget)?.scaled(-1)?);
                    let (chance, up, down) =
                        rising.fraction(budget)?.minus(&*falling.fraction(budget)?, budget)?;
                    include(&chance, &Law::from_fraction(up.into()))?;
                    include(&chance.rest(), &Law::from_fraction(down.into()).scaled(-1)?)?;
                }
            },
            _ => return Err(super::not_exact()),
        }
        sides.retain(|(weight, _)| !weight.is_zero());
        Ok(self.0.sides.get_or_init(|| sides))
    }
}
