//! The two kinds of number that the solver runs on: floats that guide it and fractions that prove.

use std::hash::Hash;

use crate::prob::Ratio;

pub trait Scalar: Clone + PartialOrd {
    const EXACT: bool;
    const ZERO: Self;
    const ONE: Self;
    /// Stands for the number in a hash map.
    type Key: Hash + Eq;

    /// Picks this kind from a number that is held in both.
    fn of(number: &Dual) -> &Self;
    fn from_ratio(number: &Ratio) -> Self;
    fn whole(number: usize) -> Self;
    fn key(&self) -> Self::Key;
    fn approx(&self) -> f64;
    /// How many steps of the budget an operation on it takes.
    fn cost(&self) -> usize;
    fn is_zero(&self) -> bool;
    /// Greater by more than rounding can explain.
    fn exceeds(&self, other: &Self) -> bool;
    /// Greater, and for floats by more than a trillionth of the other.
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

/// A fraction with its nearest float.
#[derive(Clone, Debug)]
pub struct Dual {
    pub exact: Ratio,
    pub float: f64,
}

impl From<Ratio> for Dual {
    fn from(exact: Ratio) -> Self {
        Self { float: exact.approx(), exact }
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
    fn of(number: &Dual) -> &Self {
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

    fn of(number: &Dual) -> &Self {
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

    fn cost(&self) -> usize {
        let words = self.denominator().as_words().len() + 1;
        words * words
    }

    fn is_zero(&self) -> bool {
        Ratio::is_zero(self)
    }

    fn exceeds(&self, other: &Self) -> bool {
        self > other
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn minus(&self, other: &Self) -> Self {
        self - other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, other: &Self) -> Self {
        self / other
    }
}
