use proptest::prelude::*;

use super::*;
use crate::base::Span;
use crate::text::Message;

/// An error with a label on the first match of each needle, in one source each.
fn painted(places: &[(&str, &str, &str)]) -> String {
    let mut sources = Sources::default();
    let mut ids = std::collections::HashMap::new();
    let mut error = Error::mistake(Message::verbatim("there is no role called `sear`"))
        .with_hint(Message::verbatim("try `seer`"));
    for (text, needle, label) in places {
        let name = format!("{}.wolf", ids.len() + 1);
        let source = *ids.entry(text).or_insert_with(|| sources.add(&name, text));
        let start = text.find(needle).unwrap() as u32;
        error = error.label(
            Span { source, start, end: start + needle.len() as u32 },
            Message::verbatim(label),
        );
    }
    diagnostic(&error, &sources, Lang::En, false)
}

#[test]
fn columns_count_characters_whatever_the_line_ending() {
    let [lf, crlf, cr] = ["\n", "\r\n", "\r"].map(|ending| {
        painted(&[(&format!("# 村{ending}\"あき\" is sear{ending}"), "sear", "here")])
    });
    assert_eq!((&lf, &lf), (&crlf, &cr));
    insta::assert_snapshot!(lf);
}

#[test]
fn places_may_be_near_far_or_in_other_sources() {
    let text = "one two\nthree\nfour\nfive {\nsix }";
    let places = [
        (text, "two", "main"),
        (text, "one", ""),
        (text, "three", "next"),
        (text, "five {\nsix }", "far"),
    ];
    insta::assert_snapshot!(painted(&[&places[..], &[("other", "other", "used")]].concat()));
}

#[test]
fn a_long_line_is_shown_only_around_the_place() {
    let text = format!("{}sear{}", "(".repeat(50_000), ")".repeat(50_000));
    insta::assert_snapshot!(painted(&[(&text, "sear", "")]));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        cases: 1000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_span_of_any_text_is_painted_without_control_codes(
        text in "([a村\n\r\t\x1b\u{9b}\u{202e}\u{301}]|x{60}){0,30}",
        spans in prop::collection::vec((0..200u32, 0..200u32), 1..4),
    ) {
        let mut sources = Sources::default();
        let source = sources.add("a\x07.wolf", &text);
let quoted = Message::verbatim(&text);
        let error = spans.iter().fold(Error::mistake(quoted.clone()).with_hint(quoted.clone()), |error, &(start, end)| {
            error.label(Span { source, start, end }, quoted.clone())
        });
        let painted = diagnostic(&error, &sources, Lang::En, false);
        prop_assert!(painted.contains("a␇.wolf:") && !painted.contains("Failed"), "{}", painted);
        prop_assert!(!painted.chars().any(|character| character != '\n' && escape::steers(character)));
    }
}
