//! The scripts of `examples/`, `tests/saved/`, `tests/released/` and `tests/refused/`.

use std::fs;

use crate::{Desk, files_in, repository, wolf};

#[test]
fn every_example_is_built_in_and_runs_cleanly() {
    for path in files_in("examples", "wolf") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(
            fs::read_to_string(&path).unwrap().starts_with("# "),
            "{name} needs a title on its first line"
        );
        let ran = wolf(&["examples", name]).succeeded();
        assert!(!ran.out.is_empty() && ran.err.is_empty(), "{name}: {}", ran.err);
        match name {
            "two-and-two" => {
                let best = ran.out.lines().nth(2).unwrap();
                assert!(best.contains("Chie") && ran.out.contains("is proven"), "{}", ran.out);
            }
            "gidora" => {
                let strategy = ran.out.lines().skip_while(|it| !it.contains("this plan wins"));
                assert!((10..=60).contains(&strategy.count()), "{}", ran.out);
            }
            _ => {}
        }
    }
}

#[test]
fn every_saved_form_passes_from_a_file_and_from_a_pipe() {
    for path in files_in("tests/saved", "wolf") {
        let asserts = if path.ends_with("roster-spellings.wolf") { 7 } else { 2 };
        let expected = format!("{asserts} passed, 0 failed\n");
        assert_eq!(wolf(&["test", path.to_str().unwrap()]).succeeded().out, expected, "{path:?}");
        assert_eq!(
            Desk::with(&[]).pipe(&["test", "-"], fs::read(&path).unwrap()).out,
            expected,
            "{path:?}"
        );
    }
}

/// The first line of each names its status.
#[test]
fn every_refusal_has_its_status_and_its_message() {
    let mut messages = String::new();
    for path in files_in("tests/refused", "wolf") {
        let (name, text) =
            (path.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&path).unwrap());
        let status = text.strip_prefix("# exit ").and_then(|rest| rest[..1].parse().ok()).unwrap();
        let ran = Desk::with(&[(name, &text)]).run(&[name]).failed(status, name);
        messages += &format!("{}\n{}\n", text.lines().next().unwrap(), ran.err);
    }
    insta::assert_snapshot!(messages);
}

/// Release 0.1.0 saved the one file from its REPL, and answered it with the other.
#[test]
fn work_that_the_first_release_saved_gives_the_same_answers() {
    let [script, answers] =
        ["wolf", "jsonl"].map(|it| repository(&format!("tests/released/repl.{it}")));
    let ran = wolf(&["--format=json", script.to_str().unwrap()]).succeeded();
    assert_eq!((ran.out, ran.err), (fs::read_to_string(answers).unwrap(), String::new()));
}
