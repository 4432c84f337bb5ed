//! Decimals from exact fractions. No float is involved, so no size of number is too great.

use dashu_base::{BitTest, DivRem, UnsignedAbs};

use super::Unit;
use crate::prob::{Int, Nat, Ratio};

/// Beyond these powers of ten a number is written as `1.23e-7`.
const PLAIN_MAGNITUDES: std::ops::Range<isize> = -4..15;
/// A chance gains places up to this many rather than be rounded to 100%.
const MOST_PERCENT_PLACES: isize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toward {
    Nearest,
    Down,
    Up,
    Zero,
}

/// How finely a number is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precision {
    unit: Unit,
    /// Places after the point, in the unit. Negative for a number written as `1.23e20`.
    places: isize,
    scientific: bool,
}

/// A number rounded to a precision.
#[derive(Clone, Debug)]
pub struct Decimal {
    /// The number, in units of its last place.
    pub units: Int,
    pub is_exact: bool,
    precision: Precision,
}

impl Precision {
    /// The usual places of the unit, and more where they would make `value` look like 0 or 100%.
    pub fn fit_for(value: &Ratio, unit: Unit) -> Self {
        let (usual, significant) = match unit {
            Unit::Chance => (2, 2),
            Unit::Number => (4, 4),
        };
        let magnitude = if value.is_zero() { 0 } else { magnitude(value) + unit.shift() };
        if !PLAIN_MAGNITUDES.contains(&magnitude) {
            return Self { unit, places: significant.max(3) - 1 - magnitude, scientific: true };
        }
        let mut precision =
            Self { unit, places: (significant - 1 - magnitude).max(usual), scientific: false };
        while precision.places < MOST_PERCENT_PLACES
            && precision.round(value, Toward::Nearest).feigns_certainty()
        {
            precision = precision.finer(1);
        }
        precision
    }

    /// That many digits of `value`, wherever its point is.
    pub fn significant(value: &Ratio, digits: isize) -> Self {
        let magnitude = if value.is_zero() { 0 } else { magnitude(value) };
        let scientific = !PLAIN_MAGNITUDES.contains(&magnitude);
        Self { unit: Unit::Number, places: digits - 1 - magnitude, scientific }
    }

    pub fn finer(self, places: isize) -> Self {
        let places = self.places + places;
        Self { places, scientific: self.scientific || places < 0, ..self }
    }

    pub fn round(self, value: &Ratio, toward: Toward) -> Decimal {
        let (whole, rest, denominator) = scaled(value, self.places + self.unit.shift());
        let negative = value.numerator() < &Int::ZERO;
        let is_exact = rest.is_zero();
        let away = match toward {
            Toward::Nearest => rest << 1 >= denominator,
            Toward::Down => !is_exact && negative,
            Toward::Up => !is_exact && !negative,
            Toward::Zero => false,
        };
        let size = Int::from(whole + u8::from(away));
        Decimal { units: if negative { -size } else { size }, is_exact, precision: self }
    }
}

impl Decimal {
    /// Whether this reads 100% though the chance is not.
    pub fn feigns_certainty(&self) -> bool {
        let Precision { unit, places, scientific } = self.precision;
        unit == Unit::Chance
            && !self.is_exact
            && !scientific
            && self.units == Int::from(power_of_ten(places + unit.shift()))
    }

    /// With all its places, so that a column lines up.
    pub fn padded(&self) -> String {
        self.written(|digits| digits)
    }

    /// With no zeros at the end that say nothing.
    pub fn trimmed(&self) -> String {
        self.written(|digits| digits.trim_end_matches('0').trim_end_matches('.').to_owned())
    }

    /// As the first digits of a number that goes on.
    pub fn unfinished(&self) -> String {
        self.written(|digits| digits + "…")
    }

    fn written(&self, finish: impl Fn(String) -> String) -> String {
        let Precision { unit, places, scientific } = self.precision;
        let sign = if self.units < Int::ZERO { "-" } else { "" };
        let digits = (&self.units).unsigned_abs().to_string();
        let (after_point, exponent) = match scientific {
            true => (digits.len() - 1, format!("e{}", digits.len() as isize - 1 - places)),
            false => (places.unsigned_abs(), String::new()),
        };
        let mut digits = format!("{digits:0>width$}", width = after_point + 1);
        digits.insert(digits.len() - after_point, '.');
        format!("{sign}{}{exponent}{}", finish(digits), unit.sign())
    }
}

/// The power of ten of the first digit of a number that is not zero.
fn magnitude(value: &Ratio) -> isize {
    let bits = value.numerator().unsigned_abs().bit_len() as f64;
    let at_least = ((bits - value.denominator().bit_len() as f64 - 1.0) * 2f64.log10()).floor();
    let at_least = at_least as isize - 1;
    at_least + scaled(value, -at_least).0.to_string().len() as isize - 1
}

/// The size of `value` times a power of ten: the whole part, then the rest as a fraction.
fn scaled(value: &Ratio, exponent: isize) -> (Nat, Nat, Nat) {
    let mut numerator = value.numerator().unsigned_abs();
    let mut denominator = value.denominator().clone();
    *if exponent < 0 { &mut denominator } else { &mut numerator } *= power_of_ten(exponent);
    let (whole, rest) = numerator.div_rem(&denominator);
    (whole, rest, denominator)
}

fn power_of_ten(exponent: isize) -> Nat {
    Nat::from(10u8).pow(exponent.unsigned_abs())
}

/// The first and last `kept` digits of a long number, or all of it where that is no longer.
pub fn ends(number: &Nat, kept: usize) -> String {
    let whole = Ratio::from(number.clone());
    let length = if number.is_zero() { 1 } else { magnitude(&whole) + 1 };
    let width = kept as isize;
    if length <= 2 * width + 1 {
        return number.to_string();
    }
    let (first, last) = (number / power_of_ten(length - width), number % power_of_ten(width));
    format!("{first}…{:0>kept$}", last.to_string())
}
