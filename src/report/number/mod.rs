//! Numbers as people read them. Whatever is not the whole truth carries a mark:
//! `≈` before a rounded decimal, and `…` where digits are left out.

mod decimal;
#[cfg(test)]
mod tests;

use dashu_base::{Abs, BitTest, UnsignedAbs};

use self::decimal::{Decimal, Precision, Toward};
use super::Lang;
use crate::prob::{Int, Quantity, Ratio};
use crate::text::msg;

/// As many as a spreadsheet keeps.
const SPREADSHEET_DIGITS: isize = 15;

/// For a number that is the whole answer.
const MOST_EXTRA_PLACES: isize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Number,
    /// Written as a percentage.
    Chance,
}

impl Unit {
    /// The places that the point moves.
    pub fn shift(self) -> isize {
        if self == Self::Chance { 2 } else { 0 }
    }

    pub fn sign(self) -> &'static str {
        if self == Self::Chance { "%" } else { "" }
    }
}

/// Where a number stands, which decides how much of it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    /// As the whole answer.
    Alone,
    Sentence,
    Column,
}

impl Room {
    /// The longest fraction that is written whole, and the digits kept at each end of a longer one.
    fn fraction_lengths(self) -> (usize, usize) {
        match self {
            Self::Alone => (100, 10),
            Self::Sentence | Self::Column => (31, 4),
        }
    }
}

pub fn exact(quantity: &Quantity) -> Option<&Ratio> {
    match quantity {
        Quantity::Exact(value) => Some(value),
        Quantity::Interval { .. } => None,
    }
}

/// The fraction in full, if it takes at most `most` characters.
pub fn whole_fraction(value: &Ratio, most: usize) -> Option<String> {
    let bits = value.numerator().unsigned_abs().bit_len() + value.denominator().bit_len();
    (bits / 4 <= most).then(|| value.to_string()).filter(|written| written.len() <= most)
}

/// The fraction in full, or as the error with the middle of its long numbers left out.
pub fn fraction(value: &Ratio, room: Room) -> Result<String, String> {
    let (most, kept) = room.fraction_lengths();
    whole_fraction(value, most).ok_or_else(|| {
        let sign = if value.numerator() < &Int::ZERO { "-" } else { "" };
        let numerator = decimal::ends(&value.numerator().unsigned_abs(), kept);
        match value.is_int() {
            true => format!("{sign}{numerator}"),
            false => format!("{sign}{numerator}/{}", decimal::ends(value.denominator(), kept)),
        }
    })
}

/// The decimal or percentage.
pub fn decimal(quantity: &Quantity, unit: Unit, room: Room, lang: Lang) -> String {
    match quantity {
        Quantity::Exact(value) => rounded(value, unit, room),
        Quantity::Interval { low, high } => certain(quantity, unit, room)
            .unwrap_or_else(|| bounds(low.as_ref(), high.as_ref(), unit, lang)),
    }
}

fn rounded(value: &Ratio, unit: Unit, room: Room) -> String {
    let usual = Precision::fit_for(value, unit);
    // What `round(x, 6)` gives is not rounded again.
    let extra = if room == Room::Alone && unit == Unit::Number { MOST_EXTRA_PLACES } else { 0 };
    let mut whole = (0..=extra).map(|extra| usual.finer(extra).round(value, Toward::Nearest));
    let decimal = whole
        .find(|decimal| decimal.is_exact)
        .unwrap_or_else(|| usual.round(value, Toward::Nearest));
    let is_sure = unit == Unit::Chance && value.is_int();
    if decimal.feigns_certainty() && *value < Ratio::ONE {
        ">99.999999%".to_owned()
    } else if !decimal.is_exact {
        format!("≈{}", decimal.padded())
    } else if room == Room::Column && !is_sure {
        decimal.padded()
    } else {
        decimal.trimmed()
    }
}

/// The digits that both ends share, if they are at least as many as a decimal usually has.
pub fn certain(interval: &Quantity, unit: Unit, room: Room) -> Option<String> {
    let (low, high) = interval.low().zip(interval.high())?;
    let usual = Precision::fit_for(&larger_size(low, high), unit);
    let extra = if room == Room::Alone { MOST_EXTRA_PLACES } else { 0 };
    Some(shared_digits(low, high, (0..=extra).rev().map(|extra| usual.finer(extra)))?.unfinished())
}

/// Both ends cut off at the first precision at which they agree.
fn shared_digits(
    low: &Ratio,
    high: &Ratio,
    mut precisions: impl Iterator<Item = Precision>,
) -> Option<Decimal> {
    precisions.find_map(|precision| {
        let [low, high] = [low, high].map(|end| precision.round(end, Toward::Zero));
        (low.units == high.units).then_some(low)
    })
}

fn larger_size(low: &Ratio, high: &Ratio) -> Ratio {
    low.clone().abs().max(high.clone().abs())
}

/// The ends of an interval, rounded outwards.
pub fn bounds(low: Option<&Ratio>, high: Option<&Ratio>, unit: Unit, lang: Lang) -> String {
    let end = |value, toward| Precision::fit_for(value, unit).round(value, toward).trimmed();
    match (low.map(|low| end(low, Toward::Down)), high.map(|high| end(high, Toward::Up))) {
        (Some(low), Some(high)) => range(&low, &high, lang),
        (Some(low), None) => msg!("bounds-at-least", low = low).say(lang),
        (None, Some(high)) => msg!("bounds-at-most", high = high).say(lang),
        (None, None) => msg!("bounds-unknown").say(lang),
    }
}

pub fn range(low: &str, high: &str, lang: Lang) -> String {
    msg!("bounds-range", low = low, high = high).say(lang)
}

/// A sampled figure and its margin of error, which is rounded up.
pub fn sampled(value: &Ratio, margin: &Ratio, unit: Unit) -> String {
    let estimate = Precision::fit_for(value, unit).round(value, Toward::Nearest);
    let estimate = if estimate.feigns_certainty() {
        rounded(value, unit, Room::Column)
    } else {
        estimate.padded()
    };
    format!("{estimate} ± {}", Precision::fit_for(margin, unit).round(margin, Toward::Up).padded())
}

/// A plain decimal. For an interval it has only the certain digits, and is empty if there are none.
pub fn for_spreadsheet(quantity: &Quantity) -> String {
    match quantity {
        Quantity::Exact(value) => Precision::significant(value, SPREADSHEET_DIGITS)
            .round(value, Toward::Nearest)
            .trimmed(),
        Quantity::Interval { low: Some(low), high: Some(high) } => {
            let finest = Precision::significant(&larger_size(low, high), SPREADSHEET_DIGITS);
            let places = (0..SPREADSHEET_DIGITS - 2).map(|fewer| finest.finer(-fewer));
            shared_digits(low, high, places).map_or_else(String::new, |digits| digits.trimmed())
        }
        Quantity::Interval { .. } => String::new(),
    }
}

pub fn bound_for_spreadsheet(bound: &Ratio, upper: bool) -> String {
    let toward = if upper { Toward::Up } else { Toward::Down };
    Precision::significant(bound, SPREADSHEET_DIGITS).round(bound, toward).trimmed()
}

/// The nearest float, unless the number is too large for one.
pub fn float(value: &Ratio) -> Option<f64> {
    Some(value.to_f64().value()).filter(|float| float.is_finite())
}

/// The nearest float to the number, or to the middle of a closed interval.
pub fn middle(quantity: &Quantity) -> Option<f64> {
    match quantity {
        Quantity::Exact(value) => float(value),
        Quantity::Interval { low, high } => {
            Some(float(low.as_ref()?)?.midpoint(float(high.as_ref()?)?))
        }
    }
}

/// A count with commas between its thousands.
pub fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}
