//! What an editor asks: the mistakes that show without a run, and completion.

use wolf::{Format, Lang, Session};

use super::session;

const LOG: &str =
    "配役 9スタ\n参加者 さくら さつき すみれ 🐺太郎 あやめ ききょう なずな ぼたん れんげ\n";

fn fresh() -> Session {
    session(Format::Text, Lang::En)
}

fn marked(text: &str) -> Vec<Vec<&str>> {
    let found = fresh().check("test.wolf", text);
    found
        .iter()
        .map(|it| it.places().into_iter().map(|(range, _)| &text[range]).collect())
        .collect()
}

/// What was typed of the word at the end, and what it may become.
fn completed<'a>(session: &Session, text: &'a str) -> (&'a str, Vec<String>) {
    let completion = session.complete("test.wolf", text, text.len());
    (&text[completion.range], completion.words)
}

#[test]
fn a_check_finds_mistakes_of_syntax_and_of_names_but_runs_nothing() {
    assert_eq!(marked("1 +* 2\n3 ** 4").len(), 2);
    assert_eq!(marked("\"村\": maen(2d6)"), [["maen"]]);
    assert!(marked("let x = 1 / 0\nassert false\nroster 2 villager, wolf\nx").is_empty());
}

#[test]
fn a_mistake_of_syntax_hides_no_other_and_causes_none() {
    assert_eq!(marked("maen(d6)\n1 +* 2\nfn f(x) = y").concat(), ["maen", "+*", "y"]);
    let (mut errors, text) = (0, "maen(d6)\n1 +* 2");
    fresh().run("test.wolf", text, &mut |_| errors += 1);
    assert_eq!(errors, 2);
    for text in [
        "let a = 1 +* 2\na + 1",
        "f(1)\nfn f(x) = x +* 2",
        "role spy { team town +* }\nodds(village { roster 2 Spies, wolf })",
        "use \"missing.wolf\"\nborrowed",
        "roster 3 villager, wolf 2 2\nAki claims villager\nP(deal(game)[\"Aki\"] == wolf)",
    ] {
        assert_eq!(marked(text).len(), 1, "{text}");
    }
}

#[test]
fn a_check_marks_every_line_of_a_conflict_in_a_log() {
    let mut lines =
        marked("roster 3 villager, wolf\nAki is wolf\nChie claims villager\nBen is wolf").concat();
    lines.sort();
    assert!(lines.starts_with(&["Aki is wolf", "Ben is wolf"]), "{lines:?}");
}

#[test]
fn a_check_leaves_no_definition_behind() {
    let session = fresh();
    assert!(session.check("test.wolf", "let tosses = 2\nroster 2 villager, wolf").is_empty());
    assert_eq!(session.check("test.wolf", "tosses").len(), 1);
    assert_eq!(session.check("test.wolf", "game").len(), 1);
}

#[test]
fn keywords_and_the_names_of_the_text_and_of_the_session_are_completed() {
    let mut session = fresh();
    session.run("first.wolf", "let simple = 1", &mut |_| {});
    let (typed, words) = completed(&session, "fn simmer( = \n1 + sim");
    assert_eq!(typed, "sim");
    assert!(["simmer", "simple", "simulate"].iter().all(|it| words.contains(&it.to_string())));
    assert_eq!(completed(&session, "let simp").1.iter().filter(|it| *it == "simp").count(), 0);
    assert!(completed(&session, "1 + ").1.is_empty());
}

#[test]
fn the_seats_of_a_log_are_completed_even_straight_after_a_keyword() {
    let (session, text) = (fresh(), format!("{LOG}吊りさ"));
    assert_eq!(completed(&session, &text), ("さ", vec!["さくら".into(), "さつき".into()]));
    assert_eq!(completed(&session, &format!("{LOG}噛み 🐺")).1, ["🐺太郎"]);
    assert!(completed(&session, "さ").1.is_empty());
}

#[test]
fn a_cursor_inside_a_character_or_past_the_end_is_moved_back() {
    assert_eq!(fresh().complete("test.wolf", "村人", 4).range, 0..3);
    assert_eq!(fresh().complete("test.wolf", "mea", 99).range, 0..3);
}
