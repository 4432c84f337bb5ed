//! The values of numbers, strings and dice suffixes.

use crate::base::{Result, limits};
use crate::prob::{Nat, Ratio};
use crate::syntax::ast::DiceSuffix;
use crate::syntax::grammar::Pair;
use crate::syntax::scan::unquoted;

/// Of digits, with perhaps a point and a percent sign.
pub fn decimal(written: &str) -> Result<Ratio> {
    let digits: String = written.chars().filter(char::is_ascii_digit).collect();
    limits::DIGITS.check(digits.len())?;
    let decimals = written
        .split_once('.')
        .map_or(0, |(_, after)| after.bytes().filter(u8::is_ascii_digit).count());
    let places = decimals + if written.ends_with('%') { 2 } else { 0 };
    let scaled: Nat = digits.parse().expect("the grammar requires digits");
    Ok(if places == 0 {
        scaled.into()
    } else {
        Ratio::from_parts(scaled.into(), Nat::from(10_u8).pow(places))
    })
}

pub fn text(pair: &Pair) -> String {
    unquoted(pair.as_str())
}

pub fn dice_suffix(pair: &Pair) -> DiceSuffix {
    let written = pair.as_str().to_ascii_lowercase().replace('_', "");
    let (word, digits) = written.split_at(written.len().min(2));
    // More than there are is all of them, so a count that overflows may as well be the largest.
    let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(u64::MAX) };
    match word {
        "!" => DiceSuffix::Explode,
        "!!" => DiceSuffix::Compound,
        "kh" => DiceSuffix::KeepHighest(count),
        "kl" => DiceSuffix::KeepLowest(count),
        "dh" => DiceSuffix::DropHighest(count),
        _ => DiceSuffix::DropLowest(count),
    }
}
