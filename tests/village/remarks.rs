//! Notes, warnings, refusals and limits.

use wolf::Status;

use crate::product::{Run, japanese, members, run, run_for};

fn village(roster: &str, lines: &str) -> String {
    format!("village {{ roster \"{roster}\"; {lines} }}")
}

fn odds(village: &str, orders: &str) -> Run {
    run(format!("odds({village}, plan {{ {orders} }})"))
}

fn notes(run: &Run) -> Vec<&str> {
    let [answer] = run.done();
    members(&answer["notes"]).iter().map(|note| note.as_str().unwrap()).collect()
}

#[test]
fn notes_name_only_the_defaults_that_were_used() {
    let notes = |orders| notes(&odds(&village("村3占狼", ""), orders)).join(" ");
    let blind = notes("");
    assert!(blind.contains("the lynch, the bite.") && blind.contains("nobody calls the seer"));
    let led = notes("call seer; lynch alive; bite alive");
    assert!(!led.contains("lynch") && !led.contains("bite") && !led.contains("nobody calls"));
    assert!(led.contains("no liar answers a call"));
}

#[test]
fn the_notes_of_many_villages_are_gathered_by_topic() {
    let (plain, strict) = (village("村3狩狼", ""), village("村4狼", "rules reveal"));
    let script = format!("compare odds({plain}), odds({strict})");
    let run = run(&script);
    let notes = notes(&run);
    assert_eq!(notes.len(), 2);
    assert!(notes[0].ends_with("the lynch, the bite; in some cases the guard's target."));
    assert!(
        japanese(&script).contains("狼は同数で勝ち。場合により連続護衛あり、死亡時に役職公開。")
    );
}

#[test]
fn an_order_that_can_never_apply_is_told_why() {
    for (orders, expected) in [
        ("lynch nobody", "may_pass"),
        ("protect alive", "no guard"),
        ("lynch \"Ake\"", "no seat called \"Ake\""),
        ("lynch accused", "never has a legal target"),
        ("lynch greys if day == 9", "condition never holds"),
        ("lynch alive; lynch greys", "always decides first"),
        ("call seer; call seer", "asks nothing new"),
        ("call cat", "the roster has no cat"),
        ("fake seer", "has no `call`"),
        ("call mason; fake mason", "nobody can fake"),
        ("report wolf", "no fake seer ever reports"),
    ] {
        let run = odds(&village("村3占共狼", "seats \"Aki\""), orders);
        run.done::<1>();
        let warnings = Vec::from_iter(run.diagnostics.iter().map(|said| &said.message));
        assert!(warnings.len() == 1 && warnings[0].contains(expected), "{warnings:?}{run}");
    }
}

#[test]
fn a_fallback_that_is_never_needed_gets_no_warning() {
    let run = odds(&village("村3占狼", "\"A\" claims seer"), "lynch greys; lynch alive");
    assert!(run.diagnostics.is_empty());
}

#[test]
fn the_town_may_not_peek() {
    let run = odds(&village("村4狼", ""), "lynch holders(wolf)");
    assert!(run.error(Status::Mistake).message.contains("the town cannot know"));
}

#[test]
fn facts_that_make_no_sense_are_refused() {
    for (lines, expected) in [
        ("roster wolf", "two rosters"),
        ("8 is not wolf", "more seats than the 7"),
        (r#""A" claims villager"#, "cannot be claimed"),
        (r#""A" claims seer; "A" claims medium"#, "cannot be both"),
        (r#""A" was bitten; "Ａ" was lynched"#, "dies twice"),
        (r#""A" finds "B" wolf"#, "no results to report"),
        (r#""A" claims seer; "A" finds "A" wolf"#, "on himself"),
        (r#""A" claims medium; "A" finds "B" wolf"#, "learns nothing of \"B\""),
        ("2 were protected", "only one seat"),
        (r#""A" is hunter"#, "no hunter"),
        ("5 were bitten", "already be over"),
        ("rules wolves_lose_at 1", "over before it starts"),
    ] {
        let run = run(format!("who {}", village("村3占霊狩狼", lines)));
        let error = run.error(Status::Mistake);
        assert!(error.message.contains(expected) && error.has_place, "{run}");
    }
}

#[test]
fn who_counts_lynches_as_players_do() {
    for (roster, lines, expected) in [
        ("村7狼2", "", [4, 2, 2]),
        ("村7狼2", "night 0", [3, 1, 1]),
        ("村7狼2", "1 was lynched; 1 was bitten", [3, 1, 2]),
        ("村6狼2", "rules majority_wins", [4, 2, 2]),
        ("村5狼2", "rules nightless", [5, 2, 2]),
    ] {
        let run = run(format!("who {}", village(roster, lines)));
        let [who] = run.done();
        let counts = [&who["lynches_left"], &who["may_miss"]["fewest"], &who["may_miss"]["most"]];
        assert_eq!(counts.map(|count| count.as_i64().unwrap()), expected, "{run}");
    }
}

#[test]
fn large_work_can_be_stopped_and_too_many_seats_are_refused() {
    for (roster, cause) in [("村99000狼1000", "out of steps"), ("村100000狼", "limit")] {
        let run = run_for(format!("odds({})", village(roster, "")), 3);
        assert!(run.error(Status::Limit).message.contains(cause), "{run}");
    }
}

fn warnings(script: &str) -> Vec<String> {
    run(script).diagnostics.into_iter().map(|said| said.message).collect()
}

#[test]
fn facts_that_may_mean_something_else_get_a_warning() {
    let seers = r#""A", "B" claim seer; "A" finds "C" human"#;
    for (lines, expected) in [
        (r#"seats "Aki", "aki""#, Some("are two seats")),
        (r#"seats "Aki"; "Aki " was bitten"#, Some("are two seats")),
        (r#"seats "Aki", "Ａｋｉ", "Akio""#, None),
        ("「あき、はる」 claim seer", Some("is one seat")),
        ("3 was lynched", Some("not as a seat's number")),
        ("1, 2 claim seer", Some("not as a seat's number")),
        ("1 was lynched; 2 were bitten; 2 claim seer", None),
        ("0 was bitten", Some("no effect")),
        (&format!(r#"rules first_white; {seers}; "B" finds "D" human"#), Some("on top of")),
        (&format!("rules first_white; {seers}"), None),
        (&format!(r#"rules first_white; day 2; {seers}; "B" finds "D" human"#), None),
    ] {
        let said = warnings(&format!("who {}", village("村8占狂狼2", lines)));
        assert_eq!(said.len(), usize::from(expected.is_some()), "{lines}: {said:?}");
        assert!(expected.is_none_or(|expected| said[0].contains(expected)), "{lines}: {said:?}");
    }
}

#[test]
fn notes_tell_of_uncalled_masons_and_of_bites_on_one_line() {
    let told = |lines, orders| notes(&odds(&village("村4共2狼", lines), orders)).join(" ");
    assert!(told("", "").contains("nobody calls the mason"));
    assert!(!told("", "call mason").contains("nobody calls"));
    assert!(told(r#""B", "I" were bitten"#, "").contains("separate nights"));
    assert!(!told(r#""B" was bitten"#, "").contains("separate nights"));
}

#[test]
fn an_order_is_blamed_only_if_no_use_needs_it() {
    let start = format!("let v = {}\nlet base = plan {{ lynch alive }}", village("村3占狼", ""));
    let (covered, needed) = ("odds(v, plan { lynch alive } + base)", "odds(v, base)");
    assert_eq!(warnings(&format!("{start}\n{covered}\n{covered}")).len(), 1);
    for uses in [format!("compare {needed}, {covered}"), format!("{covered}\n{needed}")] {
        assert_eq!(warnings(&format!("{start}\n{uses}")), [""; 0]);
    }
}

#[test]
fn an_error_never_shows_what_a_plan_calls_an_unnamed_seat() {
    let v = village("村4狼", "");
    let run = odds(&v, &format!("lynch [s for s in alive if deal({v})[s] == wolf]"));
    assert_eq!(run.error(Status::Mistake).message, "a seat with no name cannot be looked up");
}

#[test]
fn a_table_names_its_plans_as_they_were_written() {
    let start = format!("let v = {}\nlet quiet = plan {{ }}", village("村3占狼", ""));
    let list = "[quiet, plan { call seer }]";
    for (table, expected) in [
        (format!("table p in {list} {{ odds(v, p) }}"), "plan { call seer }"),
        (format!("let ps = {list}\ntable p in ps {{ odds(v, p) }}"), "#2"),
        (format!("table w in [v], p in {list} {{ odds(w, p) }}"), "plan { call seer }"),
    ] {
        let run = run(format!("{start}\n{table}"));
        let told = run.done::<1>()[0].to_string();
        assert!(told.contains("\"quiet\"") && told.contains(&format!("\"{expected}\"")), "{told}");
    }
}

#[test]
fn explain_lists_the_first_moves_after_a_power_play_or_a_night_with_one_outcome() {
    for (roster, lines, expected) in [
        ("村2占狂狼", r#""A" was lynched; "B" was bitten; "C" claims seer"#, 2),
        ("村2占狂狼", "night 0; rules quiet_first_night", 2),
        ("村5狼", "night 1", 1),
    ] {
        let run = run(format!("explain solve({})", village(roster, lines)));
        assert_eq!(members(&run.done::<1>()[0]["moves"]).len(), expected, "{run}");
    }
}

#[test]
fn a_whole_deal_is_checked_seat_by_seat_in_few_steps() {
    let roles = "villager ".repeat(7) + "seer medium guard madman wolf wolf wolf";
    let holds = roles.split(' ').zip(1..).map(|(role, seat)| format!("d[\"{seat}\"] == {role}"));
    let (v, holds) = (village("村7占霊狩狂狼3", ""), Vec::from_iter(holds).join(", "));
    let run = run_for(format!("P({{ let d = deal({v}); all([{holds}]) }})"), 100);
    assert_eq!(run.done::<1>()[0]["exact"], "1/2882880");
}
