//! The kinds of number that the solver runs on: floats that guide it, fractions that prove, and
//! [`Upper`] bounds that prune.

use dashu_base::BitTest;

use std::hash::Hash;

use super::rounded_up::RoundedUp;
use crate::prob::Ratio;

pub trait Scalar: Clone + PartialOrd {
    const EXACT: bool;
    const ZERO: Self;
    const ONE: Self;
    /// Stands for the number in a hash map.
    type Key: Hash + Eq;

    /// Picks this kind from a number that is held in all three.
    fn of(number: &Coefficient) -> &Self;
    fn from_ratio(number: &Ratio) -> Self;
    fn whole(number: usize) -> Self;
    fn key(&self) -> Self::Key;
    /// Makes a bound on the value of one belief hold for every belief with the same keys.
    fn for_same_keys(self) -> Self {
        self
    }
    fn approx(&self) -> f64;
    fn upper(&self) -> RoundedUp;
    /// How many steps of the budget an operation on it takes.
    fn cost(&self) -> usize;
    fn is_zero(&self) -> bool;
    /// Greater by more than rounding can explain.
    fn exceeds(&self, other: &Self) -> bool;
    /// Greater, and for floats by more than a tiny share of the other.
    fn beats(&self, other: &Self) -> bool {
        self > other
    }
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn over(&self, other: &Self) -> Self;

    #[inline]
    fn is_positive(&self) -> bool {
        self.exceeds(&Self::ZERO)
    }

    #[inline]
    fn is_negative(&self) -> bool {
        Self::ZERO.exceeds(self)
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        *self = self.plus(other);
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        if !Self::EXACT || !(a.is_zero() || b.is_zero()) {
            *self = self.plus(&a.times(b));
        }
    }

    #[inline]
    fn subtract_product(&mut self, a: &Self, b: &Self) {
        if !Self::EXACT || !(a.is_zero() || b.is_zero()) {
            *self = self.minus(&a.times(b));
        }
    }

    fn total<'a>(terms: impl IntoIterator<Item = &'a Self>) -> Self
    where
        Self: 'a,
    {
        terms.into_iter().fold(Self::ZERO, |total, term| total.plus(term))
    }
}

/// A fraction, with a float near it and one above it.
#[derive(Clone, Debug)]
pub struct Coefficient {
    pub exact: Ratio,
    pub float: f64,
    pub upper: RoundedUp,
}

impl From<Ratio> for Coefficient {
    fn from(exact: Ratio) -> Self {
        let float = exact.approx();
        Self {
            float,
            upper: if exact.is_zero() { RoundedUp::ZERO } else { RoundedUp::near(float) },
            exact,
        }
    }
}

const ROUNDING: f64 = 1e-10;
const NEGLIGIBLE: f64 = 1e-14;

impl Scalar for f64 {
    const EXACT: bool = false;
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
    type Key = u64;

    #[inline]
    fn of(number: &Coefficient) -> &Self {
        &number.float
    }

    #[inline]
    fn from_ratio(number: &Ratio) -> Self {
        number.approx()
    }

    #[inline]
    fn whole(number: usize) -> Self {
        number as f64
    }

    #[inline]
    fn key(&self) -> u64 {
        // Sums that differ only in their order should meet.
        self.to_bits() >> 10
    }

    #[inline]
    fn approx(&self) -> f64 {
        *self
    }

    #[inline]
    fn upper(&self) -> RoundedUp {
        RoundedUp::near(*self)
    }

    #[inline]
    fn cost(&self) -> usize {
        1
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.abs() < NEGLIGIBLE
    }

    #[inline]
    fn exceeds(&self, other: &Self) -> bool {
        *self > other + ROUNDING
    }

    #[inline]
    fn beats(&self, other: &Self) -> bool {
        *self > other + other.abs() * 1e-12
    }

    #[inline]
    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    #[inline]
    fn minus(&self, other: &Self) -> Self {
        self - other
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    #[inline]
    fn over(&self, other: &Self) -> Self {
        self / other
    }
}

impl Scalar for Ratio {
    const EXACT: bool = true;
    const ZERO: Self = Ratio::ZERO;
    const ONE: Self = Ratio::ONE;
    type Key = Ratio;

    fn of(number: &Coefficient) -> &Self {
        &number.exact
    }

    fn from_ratio(number: &Ratio) -> Self {
        number.clone()
    }

    fn whole(number: usize) -> Self {
        Ratio::from(number)
    }

    fn key(&self) -> Ratio {
        self.clone()
    }

    fn approx(&self) -> f64 {
        self.to_f64_fast()
    }

    fn upper(&self) -> RoundedUp {
        if self.is_zero() { RoundedUp::ZERO } else { RoundedUp::near(self.approx()) }
    }

    fn cost(&self) -> usize {
        let words = self.denominator().bit_len().div_ceil(64) + 1;
        words * words
    }

    fn is_zero(&self) -> bool {
        Ratio::is_zero(self)
    }

    fn exceeds(&self, other: &Self) -> bool {
        self > other
    }

    // Many operands are 0 or 1, and these need no gcd.

    fn plus(&self, other: &Self) -> Self {
        if Ratio::is_zero(self) { other.clone() } else { self + other }
    }

    fn minus(&self, other: &Self) -> Self {
        self - other
    }

    fn times(&self, other: &Self) -> Self {
        if other.is_one() { self.clone() } else { self * other }
    }

    fn over(&self, other: &Self) -> Self {
        if other.is_one() { self.clone() } else { self / other }
    }
}
