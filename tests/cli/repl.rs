//! The REPL, fed through a pipe.

use std::collections::BTreeSet;

use crate::{Desk, Ran};

fn converse(desk: &Desk, entries: &[&str]) -> Ran {
    desk.pipe(&["-i", "--format=json"], entries.join("\n")).succeeded()
}

#[test]
fn an_entry_goes_on_until_it_is_whole() {
    let entries = [
        "fn f(n) {",
        "  let m = n +",
        "  1",
        "  m",
        "}",
        "fn g(n) = if n > 1 { 5 }",
        "else { 6 }",
        "f(1); g(1)",
        "(1",
    ];
    assert_eq!(converse(&Desk::with(&[]), &entries).failed(0, "never closed").exact(), ["2", "6"]);
}

#[test]
fn a_failed_entry_changes_nothing() {
    let entries = ["let x = 1", "let x = 2; 1 / 0", "let x = 3; assert x == 4", "let x = (]", "x"];
    assert_eq!(converse(&Desk::with(&[]), &entries).exact(), ["1"]);
}

#[test]
fn definitions_are_listed_loaded_and_forgotten() {
    let desk = Desk::with(&[("my game.wolf", "let y = 5")]);
    let listed = converse(
        &desk,
        &["let x = 1", "fn f() = x", ":load my game.wolf", "let x = 2 # again", "：ｌｉｓｔ"],
    );
    assert_eq!(listed.out, "fn f() = x\nlet y = 5\nlet x = 2\n");
    assert_eq!(converse(&desk, &["let x = 1", ":reset", "x"]).failed(0, "`x`").out, "");
    assert_eq!(desk.pipe(&["--format=json", "-i", "my game.wolf"], "y\n:quit\n6").exact(), ["5"]);
}

#[test]
fn help_explains_and_runs_an_example() {
    let desk = Desk::with(&[]);
    assert!(converse(&desk, &["help"]).out.contains(":save"));
    assert!(converse(&desk, &["let x = 1", ":help given"]).out.contains("2/3"));
    assert!(converse(&desk, &[":examples"]).out.contains("gidora"));
    converse(&desk, &[":help explod", ":lst"]).failed(0, "`:help explode`").failed(0, "`:list`");
}

#[test]
fn every_word_that_is_completed_has_help() {
    let session = wolf::Session::new(wolf::Options::default());
    let japanese =
        [include_str!("../../library/roles.wolf"), include_str!("../../src/syntax/words.rs")];
    let japanese = japanese.into_iter().flat_map(str::chars).filter(|it| it.is_alphabetic());
    let letters = BTreeSet::from_iter(('a'..='z').chain('A'..='Z').chain(japanese));
    let words = letters
        .into_iter()
        .flat_map(|it| session.complete("", &String::from(it), it.len_utf8()).words);
    let entries = Vec::from_iter(words.map(|word| format!(":help {word}")));
    assert!(entries.len() > 100 && entries.contains(&":help 占い師".to_owned()));
    assert_eq!(Desk::with(&[]).pipe(&["-i"], entries.join("\n")).succeeded().err, "");
}

#[test]
fn every_example_of_the_help_answers_with_no_diagnostic() {
    let topics = include_str!("../../src/session/topics.rs").split("    topic(\"").skip(1);
    let names = topics.map(|it| it.split([' ', '"']).find(|&name| name != "|").unwrap());
    let without_example =
        ["help", "list", "load", "save", "undo", "reset", "examples", "quit", "use"];
    let answered = names.filter(|name| !without_example.contains(name)).inspect(|name| {
        let ran = converse(&Desk::with(&[]), &[&format!(":help {name}")]);
        let last = ran.out.trim_end().lines().last().unwrap();
        assert!(ran.out.contains("\n> "), "{name} has no example");
        assert!(ran.err.is_empty() && !last.starts_with("> "), "{name}: {}", ran.err);
    });
    assert!(answered.count() > 50);
}

#[test]
fn save_never_overwrites_silently() {
    let desk = Desk::with(&[("old.wolf", "old")]);
    converse(&desk, &["let x = 1", ":save old.wolf"]).failed(0, ":save! old.wolf");
    assert_eq!(desk.read("old.wolf"), "old");
    converse(&desk, &["# why", "let x = 1", "x +* 1", "x # one", ":save! old"]);
    assert_eq!(desk.read("old.wolf"), "# why\nlet x = 1\nx # one\n");
}

#[track_caller]
fn assert_saved_script_agrees(entries: &[&str]) -> Vec<String> {
    let desk = Desk::with(&[
        ("lib.wolf", "let k = 10\nfn times_k(n) = abs(n) * k\n999"),
        ("false.wolf", "let z = 4\nassert z == 5"),
    ]);
    let typed = converse(&desk, &[entries, &[":save saved.wolf"]].concat());
    let saved = desk.run(&["--format=json", "saved.wolf"]);
    assert_eq!(
        (saved.status, saved.exact()),
        (Some(0), typed.exact()),
        "{}\n{}",
        desk.read("saved.wolf"),
        saved.err
    );
    saved.exact()
}

#[test]
fn a_saved_script_keeps_every_meaning() {
    let check = |entries: &[&str], expected: &[&str]| {
        assert_eq!(assert_saved_script_agrees(entries), expected)
    };
    check(&["let x = d6", "let y = x", "let x = d6", "P(x == y)"], &["1/6"]);
    check(
        &["let x = 1", "fn f() = x", "fn g() = f()", "let y = g()", "let x = 2", "y", "g()"],
        &["1", "2"],
    );
    check(&["let x = 1", "let x = x + 1", "let x_1 = 5", "x + x_1"], &["7"]);
    check(&["let a = max(1, 2)", "fn max(a, b) = 0", "a", "3.max(4)"], &["2", "0"]);
    check(
        &["let n = 2", "mean((n)d6) + {n: 1}.n + sum([n for n in 1..2]) + ｎ", "let n = 3"],
        &["13"],
    );
    check(&["5", "- 1", "```wolf", "6", "```", "```wolf", "7"], &["5", "-1", "6", "7"]);
    check(
        &["use \"lib.wolf\"", "times_k(1)", "let k = 2", "k", ":load false.wolf", "z"],
        &["10", "2", "4"],
    );
    check(
        &[
            "let day = 9",
            "let p = plan { lynch nobody if day == 1 }",
            "let day = 8",
            "odds(village { roster 3 villager, wolf; rules may_pass }, p)",
        ],
        &["1/3"],
    );
    check(
        &["fn abs(n) = 0", "use \"lib.wolf\"; let a = times_k(1)", "let k = 2", "a + times_k(1)"],
        &["20"],
    );
    let spies = [
        "role spy { team town }",
        "let v = village { roster 2 spies, 2 villager, wolf }",
        "let w = village { roster \"2 Spies, 2 villager, wolf\" }",
        "role spy { team wolves; bites }",
        "odds(v); odds(w)",
    ];
    check(&spies, &["7/15", "7/15"]);
    let question =
        "odds(village { roster 2 imps, 5 villager }); odds(village { roster \"imp 1, 村4, 狼1\" })";
    for (role, roster) in [("spy", "roster 2 Spies, 2 villager, wolf"), ("間者", "配役 間者2村2狼")]
    {
        let [first, second] =
            ["town", "wolves; lies"].map(|it| format!("role {role} {{ team {it} }}"));
        let claim = format!("Aki is {role}");
        check(&[&first, roster, &claim, "let v = game", &second, "odds(v)"], &["7/15"]);
    }
    assert_saved_script_agrees(&[
        "role imp { team wolves; bites }",
        question,
        "role imp { team town }",
        "odds(village { roster 2 imp, wolf })",
    ]);
}

#[test]
fn a_saved_script_agrees_after_random_redefinitions() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for _ in 0..40 {
        let mut entries =
            ["let a = 1", "let b = d2", "fn f(a) = a", "fn g(b) = b"].map(String::from).to_vec();
        for _ in 0..12 {
            let head = *["let a =", "let b =", "fn f(a) =", "fn g(b) =", "fn abs(n) =", "", ""]
                .choose(&mut random)
                .unwrap();
            let terms = ["a", "b", "d2", "abs(-3)", "f(b)", "a.g()"];
            // No function reaches itself, so every entry succeeds.
            let usable = match head {
                "fn abs(n) =" => 3,
                "fn f(a) =" => 4,
                "fn g(b) =" => 5,
                _ => 6,
            };
            let mut term = || terms[random.random_range(0..usable)];
            let value = format!("{} * {} + 1", term(), term());
            entries.push(if head.is_empty() {
                format!("mean({value})")
            } else {
                format!("{head} {value}")
            });
        }
        assert_saved_script_agrees(&entries.iter().map(String::as_str).collect::<Vec<_>>());
    }
}

#[test]
fn a_paste_that_comes_line_by_line_means_what_it_does_in_a_file() {
    let check = |entries: &[&str], expected: &[&str]| {
        assert_eq!(assert_saved_script_agrees(entries), expected)
    };
    check(&["let dmg = 2d6", "- 1", "mean(dmg)"], &["6"]);
    check(&["let hits = 3d6", "# sixes", "", "  .count(6)", "  * 4", "mean(hits)"], &["2"]);
    check(&["let x = 1", "let x = x + 1", "+ 1", "x"], &["3"]);
    check(&["let x = 1", "/ 0", "x"], &["1"]);
    check(&["let x = 1", "-1", "x"], &["-1", "1"]);
    assert_eq!(
        converse(&Desk::with(&[]), &["5", "- 1"]).failed(0, "on its own").exact(),
        ["5", "-1"]
    );
}

#[cfg(unix)]
#[test]
fn a_tilde_is_the_home_folder() {
    use std::io::Write;

    let desk =
        Desk::with(&[("home/lib.wolf", "let y = 5"), ("home/my game.wolf", "use \"lib.wolf\"")]);
    let mut child = desk.command(&["-i"]).env("HOME", desk.path("home")).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b":load ~/my game.wolf\n:save ~/saved").unwrap();
    Ran::from(child.wait_with_output().unwrap()).failed(0, "Saved");
    assert_eq!(desk.read("home/saved.wolf"), "let y = 5\n");
}
