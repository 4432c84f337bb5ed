//! Finite distributions of whole numbers: whole weights over one total.

use dashu_base::{BitTest, UnsignedAbs};

use super::polynomial::Polynomial;
use super::{Int, Moments, Nat, Packed, Ratio, Weight, common_denominator, reduce};
use crate::base::{Budget, Result, limits};

/// Past this many terms, one big multiplication beats a pass for each term.
const FEW_TERMS: usize = 48;

/// The weights may fall short of the total, as they do in the first part of an endless distribution.
/// The first and the last weight are never zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    low: i64,
    ways: Vec<Nat>,
    total: Nat,
}

impl Table {
    pub const EMPTY: Table = Table { low: 0, ways: Vec::new(), total: Nat::ONE };

    pub fn new(low: i64, mut ways: Vec<Nat>, total: Nat) -> Self {
        let Some(first) = ways.iter().position(|way| !way.is_zero()) else { return Self::EMPTY };
        ways.drain(..first);
        while ways.last().is_some_and(Nat::is_zero) {
            ways.pop();
        }
        Self { low: low + first as i64, ways, total }
    }

    pub fn certain(value: i64) -> Self {
        Self { low: value, ways: vec![Nat::ONE], total: Nat::ONE }
    }

    pub fn from_pairs(pairs: Vec<(i64, Nat)>, total: Nat) -> Result<Self> {
        let values = pairs.iter().map(|pair| pair.0);
        let (Some(low), Some(high)) = (values.clone().min(), values.max()) else {
            return Ok(Self::EMPTY);
        };
        let mut ways = vec![Nat::ZERO; Self::length(low, high)?];
        pairs.into_iter().for_each(|(value, way)| ways[(value - low) as usize] += way);
        Ok(Self::new(low, ways, total))
    }

    /// How many values lie from `low` to `high`, if a table may be that long.
    pub fn length(low: i64, high: i64) -> Result<usize> {
        let length = usize::try_from(high.saturating_sub(low).saturating_add(1).max(0))
            .unwrap_or(usize::MAX);
        limits::OUTCOMES.check(length).map(|()| length)
    }

    pub fn from_series(low: i64, series: &Polynomial, total: Nat) -> Self {
        Self::new(low, series.coefficients().iter().map(UnsignedAbs::unsigned_abs).collect(), total)
    }

    pub fn series(&self) -> Polynomial {
        Polynomial::new(self.ways.iter().cloned().map(Int::from).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.ways.is_empty()
    }

    pub fn low(&self) -> i64 {
        self.low
    }

    pub fn high(&self) -> i64 {
        self.low + self.ways.len() as i64 - 1
    }

    pub fn total(&self) -> &Nat {
        &self.total
    }

    /// The values that can come up, rising, each with its ways.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (i64, &Nat)> + Clone {
        let valued = self.ways.iter().enumerate().map(|(at, way)| (self.low + at as i64, way));
        valued.filter(|(_, way)| !way.is_zero())
    }

    pub fn chances(&self) -> impl Iterator<Item = (i64, Weight)> {
        self.entries().map(|(value, way)| (value, Weight::new(way.clone(), self.total.clone())))
    }

    pub fn mass(&self) -> Weight {
        self.at_most(i64::MAX)
    }

    pub fn at_most(&self, limit: i64) -> Weight {
        Weight::new(self.slice(self.low, limit).iter().sum::<Nat>(), self.total.clone())
    }

    pub fn within(&self, low: i64, high: i64) -> Self {
        Self::new(low.max(self.low), self.slice(low, high).to_vec(), self.total.clone())
    }

    fn slice(&self, low: i64, high: i64) -> &[Nat] {
        let place =
            |value: i64| value.saturating_sub(self.low).clamp(0, self.ways.len() as i64) as usize;
        self.ways.get(place(low)..place(high.saturating_add(1))).unwrap_or_default()
    }

    pub fn reduced(mut self) -> Self {
        reduce(&mut self.ways, &mut self.total);
        self
    }

    /// Given that one of its values comes up.
    pub fn normalised(mut self) -> Self {
        self.total = self.ways.iter().sum();
        self.reduced()
    }

    pub fn weighted(&self, weight: &Weight) -> Self {
        let ways = self.ways.iter().map(|way| way * &weight.ways).collect();
        Self::new(self.low, ways, &self.total * &weight.total)
    }

    pub fn scaled(&self, factor: i64) -> Result<Self> {
        let pairs = self.entries().map(|(value, way)| (value.saturating_mul(factor), way.clone()));
        Self::from_pairs(pairs.collect(), self.total.clone())
    }

    pub fn mix(parts: &[(Weight, Table)], budget: &Budget) -> Result<Self> {
        let shares: Vec<_> = parts
            .iter()
            .map(|(weight, table)| weight.times(&Weight::new(Nat::ONE, table.total.clone())))
            .collect();
        let (factors, total) = common_denominator(shares.iter());
        let mut pairs = Vec::new();
        for (factor, (_, table)) in factors.iter().zip(parts) {
            budget.spend(table.ways.len() * (1 + total.bit_len() / 256))?;
            pairs.extend(table.entries().map(|(value, way)| (value, way * factor)));
        }
        Ok(Self::from_pairs(pairs, total)?.reduced())
    }

    /// The sum of two independent values, up to `limit`.
    pub fn plus(&self, other: &Self, limit: i64, budget: &Budget) -> Result<Self> {
        let (long, short) =
            if self.ways.len() >= other.ways.len() { (self, other) } else { (other, self) };
        let total = &self.total * &other.total;
        let limit = limit.min(self.high() + other.high());
        make_room(Self::length(self.low + other.low, limit)?, total.bit_len(), budget)?;
        let packed = Packed::of(long.low, long.slice(long.low, limit - short.low), &total);
        let mut sum = packed.zero_like();
        if short.entries().count() <= FEW_TERMS {
            for (value, way) in short.entries() {
                budget.spend(packed.cost() / 8)?;
                sum.add_product(&packed, way, value, limit);
            }
        } else {
            budget.spend(packed.cost())?;
            sum = packed.times(&Packed::of(
                short.low,
                short.slice(short.low, limit - long.low),
                &total,
            ));
        }
        let mut ways = sum.coefficients();
        ways.truncate(Self::length(sum.low(), limit)?);
        Ok(Self::new(sum.low(), ways, total))
    }

    /// The sum of `count` independent copies, up to `limit`.
    pub fn copies(&self, count: usize, limit: i64, budget: &Budget) -> Result<Self> {
        if count == 1 || self.is_empty() {
            return Ok(self.within(self.low, limit));
        }
        let low = self.low * count as i64;
        let length = Self::length(low, limit.min(self.high() * count as i64))?;
        make_room(length, self.total.bit_len().saturating_mul(count), budget)?;
        let steps = self.ways.windows(2).filter(|pair| pair[0] != pair[1]).count();
        if length == 0 {
            Ok(Self::EMPTY)
        } else if steps <= FEW_TERMS {
            let series = self.series().power_below(count, length, budget)?;
            Ok(Self::from_series(low, &series, self.total.pow(count)))
        } else {
            let reach = |count: usize| self.low * count as i64 + length as i64 - 1;
            let half = self.copies(count / 2, reach(count / 2), budget)?;
            let even = half.plus(&half, reach(count / 2 * 2), budget)?;
            if count.is_multiple_of(2) { Ok(even) } else { even.plus(self, reach(count), budget) }
        }
    }

    /// The larger of two independent values, up to `limit`. Both tables are complete that far.
    pub fn larger(&self, other: &Self, limit: i64) -> Result<Self> {
        self.extreme(other, limit, |mine, theirs| mine * theirs)
    }

    /// The smaller of two independent values, up to `limit`. Both tables are complete that far.
    pub fn smaller(&self, other: &Self, limit: i64) -> Result<Self> {
        self.extreme(other, limit, |mine, theirs| {
            mine * &other.total + theirs * (&self.total - mine)
        })
    }

    /// `at_most` gives the ways for the result to be at most a value, from the same for each side.
    fn extreme(
        &self,
        other: &Self,
        limit: i64,
        at_most: impl Fn(&Nat, &Nat) -> Nat,
    ) -> Result<Self> {
        let mut values: Vec<i64> =
            self.entries().chain(other.entries()).map(|entry| entry.0).collect();
        values.retain(|value| *value <= limit);
        values.sort_unstable();
        values.dedup();
        let (mut mine, mut theirs, mut before) = (Nat::ZERO, Nat::ZERO, Nat::ZERO);
        let mut pairs = Vec::new();
        for value in values {
            mine += self.slice(value, value).iter().sum::<Nat>();
            theirs += other.slice(value, value).iter().sum::<Nat>();
            let so_far = at_most(&mine, &theirs);
            if so_far != before {
                pairs.push((value, &so_far - before));
            }
            before = so_far;
        }
        Ok(Self::from_pairs(pairs, &self.total * &other.total)?.reduced())
    }

    /// The sums of chance times value, and of chance times value squared.
    pub fn power_sums(&self) -> (Ratio, Ratio) {
        let (mut first, mut second) = (Int::ZERO, Int::ZERO);
        for (value, way) in self.entries() {
            let weighted = way * Int::from(value);
            second += &weighted * value;
            first += weighted;
        }
        (
            Ratio::from_parts(first, self.total.clone()),
            Ratio::from_parts(second, self.total.clone()),
        )
    }

    pub fn moments(&self) -> Moments {
        let (mean, square) = self.power_sums();
        Moments::from_power_sums(mean, square)
    }
}

/// Refuses a table that would pass the limit on digits or on memory, before any of it is built.
pub fn make_room(length: usize, bits: usize, budget: &Budget) -> Result<()> {
    limits::DIGITS.check(bits / 10 * 3)?;
    budget.reserve(length.saturating_mul(size_of::<Nat>() + bits / 8))
}
