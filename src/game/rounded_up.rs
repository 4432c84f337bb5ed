//! Floats that are rounded up at every step, so that what is worked out in them is a true upper bound.

use super::scalar::{Coefficient, Scalar};
use crate::prob::Ratio;

/// A number that is at least the exact one that it stands for.
///
/// That holds through sums and products of numbers that are not negative. It holds through a
/// difference or a quotient if the right side stands for just itself.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct RoundedUp(f64);

/// As a share, far more than `approx` of a fraction can be off: that is two units in the last place.
const CONVERSION_ERROR: f64 = 16.0 * f64::EPSILON;

/// A key leaves out so many low bits, in which equal sums taken in different orders may differ.
const KEYLESS_BITS: u32 = 16;

/// Two numbers with the same key are within this factor of each other, unless they underflow.
const KEY_SPREAD: f64 = 1.0 + (2u64 << KEYLESS_BITS) as f64 * f64::EPSILON;

/// A smaller lead, as a share, is taken for a tie. This decides how hard a search tries to lower a
/// bound, but never whether the bound is true.
const TIE: f64 = 1e-9;

impl RoundedUp {
    /// From `approx` of a fraction that is not zero.
    pub fn near(approx: f64) -> Self {
        Self(approx + approx.abs() * CONVERSION_ERROR + f64::MIN_POSITIVE)
    }

    /// A threshold just under an exact number: what has a lower bound than this is less than it.
    pub fn below(exact: &impl Scalar) -> Self {
        Self(-Self::near(-exact.approx()).0)
    }

    /// A threshold this much lower. It bounds nothing.
    pub fn less(self, margin: f64) -> Self {
        Self(self.0 - margin)
    }

    /// `next_up` for a result that is finite and not negative, without its tests in a hot loop.
    #[inline]
    fn raised(rounded: f64) -> Self {
        debug_assert!(rounded.is_sign_positive() && rounded.is_finite());
        Self(f64::from_bits(rounded.to_bits() + 1))
    }
}

impl Scalar for RoundedUp {
    const EXACT: bool = false;
    const ZERO: Self = Self(0.0);
    const ONE: Self = Self(1.0);
    type Key = u64;

    #[inline]
    fn of(number: &Coefficient) -> &Self {
        &number.upper
    }

    fn from_ratio(number: &Ratio) -> Self {
        number.upper()
    }

    fn whole(number: usize) -> Self {
        Self(number as f64)
    }

    #[inline]
    fn key(&self) -> u64 {
        // Rounded to the nearest, so that numbers on both sides of a half or a quarter meet.
        (self.0.to_bits() + (1 << (KEYLESS_BITS - 1))) >> KEYLESS_BITS
    }

    #[inline]
    fn for_same_keys(self) -> Self {
        self.times(&Self(KEY_SPREAD)).plus(&Self(f64::MIN_POSITIVE))
    }

    #[inline]
    fn approx(&self) -> f64 {
        self.0
    }

    #[inline]
    fn upper(&self) -> Self {
        *self
    }

    #[inline]
    fn cost(&self) -> usize {
        1
    }

    #[inline]
    fn is_zero(&self) -> bool {
        self.0 == 0.0
    }

    #[inline]
    fn exceeds(&self, other: &Self) -> bool {
        self > other
    }

    #[inline]
    fn beats(&self, other: &Self) -> bool {
        self.0 > other.0 + other.0.abs() * TIE
    }

    #[inline]
    fn plus(&self, other: &Self) -> Self {
        Self::raised(self.0 + other.0)
    }

    #[inline]
    fn minus(&self, other: &Self) -> Self {
        Self((self.0 - other.0).next_up())
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        Self::raised(self.0 * other.0)
    }

    #[inline]
    fn over(&self, other: &Self) -> Self {
        Self((self.0 / other.0).next_up())
    }
}
