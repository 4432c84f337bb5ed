use proptest::prelude::*;

use super::*;
use crate::prob::Nat;

fn ratio(text: &str) -> Ratio {
    text.parse().unwrap()
}

fn ten_to(exponent: isize) -> Ratio {
    let power = Ratio::from(Nat::from(10u8).pow(exponent.unsigned_abs()));
    if exponent < 0 { Ratio::ONE / power } else { power }
}

fn between(low: &str, high: &str) -> Quantity {
    let end = |text: &str| (!text.is_empty()).then(|| ratio(text));
    Quantity::Interval { low: end(low), high: end(high) }
}

/// The value of a printed decimal, and the size of its last place.
fn read(printed: &str) -> (Ratio, Ratio) {
    let shift = if printed.ends_with('%') { -2 } else { 0 };
    let printed = printed.replace(['≈', '%', '…'], "");
    let (digits, exponent) = printed.split_once('e').unwrap_or((&printed, "0"));
    let places = digits.split_once('.').map_or(0, |(_, places)| places.len() as isize);
    let place = ten_to(exponent.parse::<isize>().unwrap() - places + shift);
    (ratio(&digits.replace('.', "")) * &place, place)
}

#[test]
fn a_chance_is_marked_when_rounded_and_never_feigns_zero_or_certainty() {
    for (chance, expected) in [
        ("0", "0%"),
        ("1", "100%"),
        ("7/16", "43.75%"),
        ("67210335159/1562500000000", "≈4.30%"),
        ("1/7776", "≈0.013%"),
        ("1/3000000000", "≈3.33e-8%"),
        ("99999/100000", "99.999%"),
        ("299999/300000", "≈99.9997%"),
        ("999999999999/1000000000000", ">99.999999%"),
    ] {
        assert_eq!(rounded(&ratio(chance), Unit::Chance, Room::Alone), expected);
    }
}

#[test]
fn numbers_past_the_range_of_a_float_keep_their_size() {
    let huge = ten_to(5000) / ratio("3");
    assert_eq!(rounded(&huge, Unit::Number, Room::Alone), "≈3.333e4999");
    assert_eq!(fraction(&-huge.clone(), Room::Column), Err("-1000…0000/3".to_owned()));
    assert_eq!(for_spreadsheet(&Quantity::Exact(Ratio::ONE / &huge)), "3e-5000");
    assert_eq!(float(&huge), None);
}

#[test]
fn an_interval_gives_its_certain_digits_or_its_bounds() {
    for (low, high, expected) in [
        ("1414213/1000000", "1414219/1000000", "1.41421…"),
        ("-1414219/1000000", "-1414213/1000000", "-1.41421…"),
        ("4999999/10000000", "5000001/10000000", "0.4999 to 0.5001"),
        ("-1/3", "1/3", "-0.3334 to 0.3334"),
        ("2/3", "", "at least 0.6666"),
        ("", "1/3", "at most 0.3334"),
        ("", "", "unknown"),
    ] {
        assert_eq!(decimal(&between(low, high), Unit::Number, Room::Alone, Lang::En), expected);
    }
}

fn any_ratio() -> impl Strategy<Value = Ratio> {
    (-2000..2000i32, 1..2000u32, -30..30isize).prop_map(|(numerator, denominator, exponent)| {
        Ratio::from_parts(numerator.into(), denominator.into()) * ten_to(exponent)
    })
}

fn any_unit() -> impl Strategy<Value = Unit> {
    prop_oneof![Just(Unit::Number), Just(Unit::Chance)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        cases: 2000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_decimal_reads_back_as_the_nearest(value in any_ratio(), unit in any_unit()) {
        let printed = rounded(&value, unit, Room::Column);
        let (back, place) = read(&printed);
        prop_assert_eq!(back == value, !printed.starts_with('≈'));
        prop_assert_eq!(back.is_zero(), value.is_zero());
        prop_assert!((back - &value).abs() * ratio("2") <= place);
        let (back, _) = read(&for_spreadsheet(&Quantity::Exact(value.clone())));
        prop_assert!((back - &value).abs() <= value.abs() * ten_to(-14));
    }

    #[test]
    fn a_printed_interval_holds_both_ends(low in any_ratio(), width in any_ratio(), unit in any_unit()) {
        let high = &low + width.abs();
        let interval = Quantity::Interval { low: Some(low.clone()), high: Some(high.clone()) };
        let printed = decimal(&interval, unit, Room::Alone, Lang::En);
        if let Some((from, to)) = printed.split_once(" to ") {
            prop_assert!(read(from).0 <= low && high <= read(to).0);
        } else {
            let (digits, place) = read(&printed);
            for end in [low, high] {
                let rest = (end - &digits) * digits.signum();
                prop_assert!(Ratio::ZERO <= rest && rest < place, "{}", printed);
            }
        }
    }
}
