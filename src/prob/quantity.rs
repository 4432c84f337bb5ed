//! A number that is exact, or says that it is not.

use std::cmp::Ordering;

use dashu_base::{BitTest, UnsignedAbs};

use super::{Int, Nat, Ratio};

/// How many binary digits of an interval's ends are kept. They are rounded outwards to that.
const KEPT_BITS: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Exact(Ratio),
    /// The true value is proven to lie between the ends, both included. `None` is an open end.
    Interval {
        low: Option<Ratio>,
        high: Option<Ratio>,
    },
}

impl Quantity {
    pub const UNKNOWN: Quantity = Quantity::Interval { low: None, high: None };

    /// Exact if the ends meet.
    pub fn between(low: Option<Ratio>, high: Option<Ratio>) -> Self {
        match (low, high) {
            (Some(low), Some(high)) if low == high => Quantity::Exact(low),
            (low, high) => Quantity::Interval {
                low: low.map(rounded_down),
                high: high.map(|high| -rounded_down(-high)),
            },
        }
    }

    pub fn low(&self) -> Option<&Ratio> {
        match self {
            Quantity::Exact(value) => Some(value),
            Quantity::Interval { low, .. } => low.as_ref(),
        }
    }

    pub fn high(&self) -> Option<&Ratio> {
        match self {
            Quantity::Exact(value) => Some(value),
            Quantity::Interval { high, .. } => high.as_ref(),
        }
    }

    /// The signs that it may have, as the least and the greatest way that it may compare with zero.
    pub fn signs(&self) -> (Ordering, Ordering) {
        let sign = |end: &Ratio| end.numerator().cmp(&Int::ZERO);
        (self.low().map_or(Ordering::Less, sign), self.high().map_or(Ordering::Greater, sign))
    }

    /// Through a function that never falls.
    pub fn rising(&self, function: impl Fn(&Ratio) -> Ratio) -> Self {
        Self::between(self.low().map(&function), self.high().map(&function))
    }

    pub fn negated(&self) -> Self {
        Self::between(self.high().map(|high| -high), self.low().map(|low| -low))
    }

    pub fn plus(&self, other: &Self) -> Self {
        if let (Quantity::Exact(a), Quantity::Exact(b)) = (self, other) {
            return Quantity::Exact(a + b);
        }
        let sum = |a: Option<&Ratio>, b| a.zip(b).map(|(a, b): (_, &Ratio)| a + b);
        Self::between(sum(self.low(), other.low()), sum(self.high(), other.high()))
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.negated())
    }

    pub fn times(&self, other: &Self) -> Self {
        if let (Quantity::Exact(a), Quantity::Exact(b)) = (self, other) {
            return Quantity::Exact(a * b);
        }
        let ((my_least, my_most), (their_least, their_most)) = (self.signs(), other.signs());
        let ends =
            |of: &Self, least, most| [(of.low().cloned(), least), (of.high().cloned(), most)];
        let (mut products, mut falls, mut rises) = (Vec::new(), false, false);
        for (a, a_sign) in ends(self, my_least, my_most) {
            for (b, b_sign) in ends(other, their_least, their_most) {
                match (&a, b) {
                    (Some(a), Some(b)) => products.push(a * b),
                    _ if a_sign.is_eq() || b_sign.is_eq() => products.push(Ratio::ZERO),
                    _ if a_sign == b_sign => rises = true,
                    _ => falls = true,
                }
            }
        }
        let (low, high) =
            (products.iter().min().filter(|_| !falls), products.iter().max().filter(|_| !rises));
        Self::between(low.cloned(), high.cloned())
    }

    /// `None` if it may be zero.
    pub fn reciprocal(&self) -> Option<Self> {
        let (least, most) = self.signs();
        let inverted = |end: Option<&Ratio>| Some(end.map_or(Ratio::ZERO, |end| Ratio::ONE / end));
        (least == most && least.is_ne())
            .then(|| Self::between(inverted(self.high()), inverted(self.low())))
    }

    pub fn larger(&self, other: &Self) -> Self {
        Self::between(
            self.low().max(other.low()).cloned(),
            self.high().zip(other.high()).map(|(a, b)| a.max(b).clone()),
        )
    }

    pub fn smaller(&self, other: &Self) -> Self {
        self.negated().larger(&other.negated()).negated()
    }

    pub fn magnitude(&self) -> Self {
        self.larger(&self.negated()).larger(&Quantity::Exact(Ratio::ZERO))
    }

    pub fn power(&self, exponent: usize) -> Self {
        match exponent {
            0 => Quantity::Exact(Ratio::ONE),
            1 => self.clone(),
            _ => {
                let half = self.power(exponent / 2).magnitude();
                half.times(&half).times(&self.power(exponent % 2))
            }
        }
    }

    /// Any part below zero is taken as zero.
    pub fn root(&self, degree: usize) -> Self {
        let size = self.larger(&Quantity::Exact(Ratio::ZERO));
        Self::between(
            size.low().map(|low| root_between(low, degree).0),
            size.high().map(|high| root_between(high, degree).1),
        )
    }
}

/// Both ends are the root itself if that is a fraction.
fn root_between(power: &Ratio, degree: usize) -> (Ratio, Ratio) {
    let scaled: Nat = (power.numerator().unsigned_abs() * power.denominator().pow(degree - 1))
        << (degree * KEPT_BITS);
    let (root, divisor) = (scaled.nth_root(degree), power.denominator() << KEPT_BITS);
    let above = &root + u8::from(root.pow(degree) != scaled);
    (Ratio::from_parts(root.into(), divisor.clone()), Ratio::from_parts(above.into(), divisor))
}

/// Shortens a long end, so that the ends of intervals do not grow with every operation.
fn rounded_down(end: Ratio) -> Ratio {
    let (top, bottom) = (end.numerator().bit_len(), end.denominator().bit_len());
    if top.min(bottom) <= 2 * KEPT_BITS {
        return end;
    }
    let scale = Nat::ONE << (KEPT_BITS + bottom).saturating_sub(top);
    Ratio::from_parts((end * &scale).floor(), scale)
}
