//! The larger and the smaller of two independent laws. Every law here has exact chances.

use super::{Bounds, Kind, Law};
use crate::base::{Budget, Result};
use crate::prob::Weight;

impl Law {
    pub fn larger(&self, other: &Law, budget: &Budget) -> Result<Law> {
        let (mine, theirs) = (self.bounds(), other.bounds());
        let under = |a: Bounds, b: Bounds| a.high.zip(b.low).is_some_and(|(high, low)| high <= low);
        match (mine.high, theirs.high) {
            _ if under(theirs, mine) => Ok(self.clone()),
            _ if under(mine, theirs) => Ok(other.clone()),
            (Some(_), Some(_)) => self
                .scaled(-1)?
                .smaller_of_rising(&other.scaled(-1)?, budget)?
                .scaled(-1)?
                .tabled(budget),
            (None, Some(high)) => self.larger_in_parts(high, other, budget),
            (Some(_), None) => other.larger(self, budget),
            (None, None) if mine.low.is_none() => self.larger_in_parts(0, other, budget),
            (None, None) if theirs.low.is_none() => other.larger(self, budget),
            (None, None) => self.endless_extreme(other, true, mine.larger(theirs), budget),
        }
    }

    pub fn smaller(&self, other: &Law, budget: &Budget) -> Result<Law> {
        self.scaled(-1)?.larger(&other.scaled(-1)?, budget)?.scaled(-1)?.tabled(budget)
    }

    fn tabled(self, budget: &Budget) -> Result<Law> {
        if self.is_finite() { self.worked_out(budget) } else { Ok(self) }
    }

    fn larger_in_parts(&self, cut: i64, other: &Law, budget: &Budget) -> Result<Law> {
        let mut parts: Vec<(Weight, Law)> = Vec::new();
        for range in [Bounds::at_most(cut), Bounds::at_least(cut + 1)] {
            if let Some((chance, part)) = self.within(range, budget)? {
                parts.push((chance, part.larger(other, budget)?));
            }
        }
        Law::mixture(parts, budget)
    }

    fn smaller_of_rising(&self, other: &Law, budget: &Budget) -> Result<Law> {
        let bounds = self.bounds().scaled(-1).larger(other.bounds().scaled(-1)).scaled(-1);
        match bounds.high {
            Some(high) => Ok(Law::from_table(
                self.head(high, budget)?.smaller(&other.head(high, budget)?, high)?,
            )),
            None => self.endless_extreme(other, false, bounds, budget),
        }
    }

    fn endless_extreme(
        &self,
        other: &Law,
        larger: bool,
        bounds: Bounds,
        budget: &Budget,
    ) -> Result<Law> {
        let sides = [self.shallow(budget)?, other.shallow(budget)?];
        let mut abilities = sides[0].abilities().and(sides[1].abilities());
        abilities.moments = abilities.recurrence;
        let depth = 1 + sides[0].depth().max(sides[1].depth());
        Law::checked(Kind::Extreme { larger, sides }, bounds, abilities, depth)
    }
}
