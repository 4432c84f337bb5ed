//! Exact numbers that cost one machine word while they are small and whole.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};
use std::rc::Rc;

use dashu_base::BitTest;

use super::{Int, Ratio};
use crate::text::{Argument, Message, msg};

/// A value that fits `Small` is never `Large`, so equal numbers are equal in form.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Small(i64),
    Large(Rc<Ratio>),
}

impl Number {
    pub const ZERO: Number = Number::Small(0);
    pub const ONE: Number = Number::Small(1);

    pub fn ratio(&self) -> Ratio {
        match self {
            Number::Small(value) => Ratio::from(*value),
            Number::Large(value) => (**value).clone(),
        }
    }

    pub fn small(&self) -> Option<i64> {
        match self {
            Number::Small(value) => Some(*value),
            Number::Large(_) => None,
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Number::Small(0))
    }

    pub fn is_whole(&self) -> bool {
        match self {
            Number::Small(_) => true,
            Number::Large(value) => value.is_int(),
        }
    }

    pub fn is_negative(&self) -> bool {
        *self < Number::ZERO
    }

    /// The length of the longer of its numerator and denominator.
    pub fn bits(&self) -> usize {
        match self {
            Number::Small(value) => value.unsigned_abs().bit_len(),
            Number::Large(value) => value.numerator().bit_len().max(value.denominator().bit_len()),
        }
    }

    pub fn floor(&self) -> Number {
        match self {
            Number::Small(_) => self.clone(),
            Number::Large(value) => value.floor().into(),
        }
    }

    pub fn ceil(&self) -> Number {
        -&(-self).floor()
    }

    /// `None` when the divisor is zero.
    pub fn divided_by(&self, divisor: &Number) -> Option<Number> {
        if let (Number::Small(a), Number::Small(b)) = (self, divisor)
            && a.checked_rem(*b) == Some(0)
        {
            return Some(Number::Small(a / b));
        }
        (!divisor.is_zero()).then(|| (self.ratio() / divisor.ratio()).into())
    }

    /// Rounds down. `None` when the divisor is zero.
    pub fn floor_divided_by(&self, divisor: &Number) -> Option<Number> {
        match (self, divisor) {
            (Number::Small(a), Number::Small(b @ 1..)) => Some(Number::Small(a.div_euclid(*b))),
            _ => self.divided_by(divisor).map(|quotient| quotient.floor()),
        }
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Number::Small(value)
    }
}

impl From<usize> for Number {
    fn from(value: usize) -> Self {
        i64::try_from(value).map_or_else(|_| Int::from(value).into(), Number::Small)
    }
}

impl From<Int> for Number {
    fn from(value: Int) -> Self {
        Ratio::from(value).into()
    }
}

impl From<Ratio> for Number {
    fn from(value: Ratio) -> Self {
        match i64::try_from(value.numerator()) {
            Ok(small) if value.is_int() => Number::Small(small),
            _ => Number::Large(Rc::new(value)),
        }
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $checked:ident) => {
        impl $name for &Number {
            type Output = Number;

            #[inline]
            fn $method(self, other: &Number) -> Number {
                match (self, other) {
                    (Number::Small(a), Number::Small(b)) => a
                        .$checked(*b)
                        .map_or_else(|| Int::from(*a).$method(*b).into(), Number::Small),
                    (Number::Large(a), Number::Large(b)) => (&**a).$method(&**b).into(),
                    (Number::Large(a), Number::Small(b)) => (&**a).$method(Int::from(*b)).into(),
                    (Number::Small(a), Number::Large(b)) => Int::from(*a).$method(&**b).into(),
                }
            }
        }
    };
}

operator!(Add, add, checked_add);
operator!(Sub, sub, checked_sub);
operator!(Mul, mul, checked_mul);

impl Neg for &Number {
    type Output = Number;

    fn neg(self) -> Number {
        &Number::ZERO - self
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Number::Small(a), Number::Small(b)) => a.cmp(b),
            (Number::Large(a), Number::Large(b)) => a.cmp(b),
            (Number::Large(a), Number::Small(b)) => (**a).cmp(&Ratio::from(*b)),
            (Number::Small(a), Number::Large(b)) => Ratio::from(*a).cmp(b),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Number {
    /// A number too long to read is only described.
    pub fn message(&self) -> Message {
        const LONGEST_READABLE_BITS: usize = 200;
        match self {
            Number::Small(value) => Message::verbatim(value.to_string()),
            Number::Large(value) if self.bits() <= LONGEST_READABLE_BITS => {
                Message::verbatim(value.to_string())
            }
            Number::Large(value) => match value.to_f64().value() {
                rough if rough.is_normal() => msg!("about-number", number = format!("{rough:e}")),
                _ => msg!("very-long-number"),
            },
        }
    }
}

impl From<&Number> for Argument {
    fn from(number: &Number) -> Self {
        number.message().into()
    }
}
