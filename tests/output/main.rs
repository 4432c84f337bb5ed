//! What a user sees of an answer, in every format and both languages.
//!
//! After a change that is meant, `INSTA_UPDATE=always cargo test --test output` rewrites the snapshots.

mod editing;
mod fuzzed;
mod hostile;
mod limits;
mod released;
mod values;

use serde_json::Value;
use wolf::{Format, Lang, Options, Output, Session, Status};

const EVERY_KIND: &str = include_str!("every-kind.wolf");

fn session(format: Format, lang: Lang) -> Session {
    let mut options = Options::default();
    (options.format, options.lang) = (format, lang);
    Session::new(options)
}

fn painted_by(mut session: Session, source: &str) -> String {
    let (mut answers, mut problems) = (String::new(), String::new());
    let status = session.run("test.wolf", source, &mut |output| match output {
        Output::Answer(answer) => answers += &answer,
        other => problems += &format!("{other:?}\n"),
    });
    assert_eq!(status, Status::Done, "{problems}");
    answers
}

fn painted(source: &str, format: Format) -> String {
    painted_by(session(format, Lang::En), source)
}

fn json(source: &str) -> Vec<Value> {
    painted(source, Format::Json).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// What is between the tags of the page's `main` element.
fn page(source: &str, lang: Lang) -> String {
    let page = session(Format::Text, lang).page("folder/test.wolf", source);
    let (_, main) = page.html.split_once("<main>").unwrap();
    main.split_once("</main>").unwrap().0.to_owned()
}

#[test]
fn every_kind_of_answer_is_painted_as_before() {
    for (lang, tag) in [(Lang::En, "en"), (Lang::Ja, "ja")] {
        for (format, name) in
            [(Format::Text, "text"), (Format::Markdown, "markdown"), (Format::Csv, "csv")]
        {
            insta::assert_snapshot!(
                format!("{name}-{tag}"),
                painted_by(session(format, lang), EVERY_KIND)
            );
        }
        insta::assert_snapshot!(format!("page-{tag}"), page(EVERY_KIND, lang));
    }
}

#[test]
fn json_is_as_before_in_either_language() {
    let english = painted(EVERY_KIND, Format::Json);
    assert_eq!(english, painted_by(session(Format::Json, Lang::Ja), EVERY_KIND));
    insta::assert_snapshot!("json", english);
}

#[test]
fn the_json_page_names_every_field_and_kind() {
    fn check(value: &Value, manual: &str) {
        let documented = |word: &str| {
            manual.contains(&format!("`{word}`")) || manual.contains(&format!("`\"{word}\""))
        };
        for (field, inner) in value.as_object().into_iter().flatten() {
            assert!(documented(field), "field {field}");
            match (field.as_str(), inner) {
                ("kind", Value::String(kind)) => assert!(documented(kind), "kind {kind}"),
                ("fields", Value::Object(own)) => {
                    own.values().for_each(|inner| check(inner, manual))
                }
                _ => check(inner, manual),
            }
        }
        value.as_array().into_iter().flatten().for_each(|inner| check(inner, manual));
    }
    check(&json(EVERY_KIND).into(), include_str!("../../docs/json.md"));
}

#[test]
fn wolf_finds_every_written_sum_true() {
    let answers = json(EVERY_KIND);
    let sums: Vec<_> = answers.iter().filter_map(|answer| answer["sum"].as_str()).collect();
    assert!(sums.len() >= 3);
    for sum in sums {
        assert_eq!(json(&sum.replace('=', "=="))[0]["value"], true, "{sum}");
    }
}

#[test]
fn colour_adds_nothing_but_colour() {
    let mut options = Options::default();
    options.color = true;
    let coloured = painted_by(Session::new(options), EVERY_KIND);
    let mut parts = coloured.split("\x1b[");
    let mut plain = parts.next().unwrap().to_owned();
    plain.extend(parts.map(|part| part.split_once('m').unwrap().1));
    assert_ne!(plain, coloured);
    assert_eq!(plain, painted(EVERY_KIND, Format::Text));
}

#[test]
fn a_huge_number_is_short_on_screen_and_whole_in_files() {
    let source = "10^100_000 / 3";
    let whole = format!("1{}/3", "0".repeat(100_000));
    assert!(
        painted(source, Format::Text)
            .starts_with("10^100_000 / 3 = 1000000000…0000000000/3 ≈ 3.333e99999\n")
    );
    assert!(painted(source, Format::Csv).ends_with(&format!(",3.33333333333333e99999,{whole}\n")));
    let answer = &json(source)[0];
    assert_eq!((&answer["exact"], &answer["approx"]), (&whole.into(), &Value::Null));
}

#[test]
fn a_long_distribution_is_merged_on_screen_and_whole_in_files() {
    let text = painted("d1000", Format::Text);
    let row = text.lines().find(|line| line.contains("991 to 1000")).unwrap();
    assert!(
        row.contains(" 1/100 ") && text.contains("Some rows stand for several values"),
        "{text}"
    );
    assert_eq!(painted("d1000", Format::Csv).lines().count(), 1 + 1000);
    assert_eq!(json("d1000")[0]["rows"].as_array().unwrap().len(), 1000);
}

#[test]
fn a_page_shows_a_failed_assert_after_its_line() {
    let page = page("assert 1 + 1 == 3\n\"later\": 7", Lang::En);
    let places = ["assert", "Failed check", "later"].map(|part| page.find(part).unwrap());
    assert!(places.is_sorted(), "{page}");
}
