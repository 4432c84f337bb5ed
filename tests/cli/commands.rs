//! The forms of the command, its options and its exit statuses.

use crate::{Desk, Ran, wolf};

#[test]
fn a_script_comes_from_a_file_an_option_or_a_pipe() {
    let desk = Desk::with(&[("game.wolf", "P(2d6 == 7)")]);
    let expected = desk.run(&["game.wolf"]).succeeded().out;
    assert!(expected.contains("1/6"));
    assert_eq!(desk.run(&["-e", "P(2d6 == 7)"]).out, expected);
    assert_eq!(desk.pipe(&["-"], "P(2d6 == 7)").out, expected);
    assert_eq!(desk.pipe(&[], "P(2d6 == 7)").out, expected);
    assert_eq!(wolf(&["--format", "json", "-e", "-7 // 2"]).exact(), ["-4"]);
}

#[test]
fn files_run_apart_and_source_goes_on_from_the_last() {
    let desk = Desk::with(&[
        ("a.wolf", "fn max(a, b) = 0\nmax(1, 2)"),
        ("b.wolf", "let x = max(1, 2)\nx"),
    ]);
    assert_eq!(
        desk.run(&["--format=json", "a.wolf", "b.wolf", "-e", "x + 1"]).succeeded().exact(),
        ["0", "2", "3"]
    );
}

#[test]
fn the_status_tells_how_the_run_ended() {
    let run = |source| wolf(&["--format=json", "-e", source]);
    assert_eq!(run("1; assert 1 == 2; 3").failed(1, "assert").exact(), ["1", "3"]);
    assert_eq!(run("1; 1 / 0; 3").failed(2, "zero").exact(), ["1"]);
    assert_eq!(run("1; 10 ^ 10 ^ 10; 3").failed(3, "digits").exact(), ["1"]);
}

#[test]
fn a_wrong_call_is_a_mistake() {
    wolf(&["--format", "html", "-e", "1"]).failed(2, "markdown");
    wolf(&["--time-limit", "0", "-e", "1"]).failed(2, "seconds above zero");
    wolf(&["--max-memory", "lots", "-e", "1"]).failed(2, "500M");
    wolf(&["--depth", "x", "-e", "1"]).failed(2, "whole number");
    wolf(&["-e", "1", "test", "."]).failed(2, "put the command first");
    wolf(&["shar"]).failed(2, "wolf share");
    wolf(&["P(d6 == 1)"]).failed(2, "wolf -e");
}

#[test]
fn test_counts_asserts_and_shows_no_answers() {
    let desk = Desk::with(&[
        ("good/a.wolf", "assert 1 == 1\n2d6\nassert 2 == 2"),
        ("good/deep/b.wolf", "assert true"),
        ("good/notes.txt", "not a script"),
        ("good/.hidden/c.wolf", "("),
        ("false.wolf", "assert 1 == 2\nassert true"),
        ("broken.wolf", "("),
        ("empty/notes.txt", ""),
    ]);
    assert_eq!(desk.run(&["test", "good"]).succeeded().out, "3 passed, 0 failed\n");
    assert_eq!(
        desk.run(&["test", "false.wolf", "good"]).failed(1, "false.wolf").out,
        "4 passed, 1 failed\n"
    );
    assert_eq!(
        desk.run(&["test", "broken.wolf", "good"]).failed(2, "1 of 3").out,
        "3 passed, 0 failed\n"
    );
    desk.run(&["test", "empty"]).failed(2, "no .wolf files");
}

#[test]
fn the_locale_picks_the_language() {
    let run = |locale, options: &[&str]| {
        let mut command =
            Desk::with(&[]).command(&["-e", "odds(village { roster 2 villager, wolf })"]);
        Ran::from(command.current_dir(".").args(options).env("LC_ALL", locale).output().unwrap())
            .succeeded()
            .out
    };
    assert!(run("ja_JP.UTF-8", &[]).contains("村勝率"));
    assert_eq!(run("ja_JP.UTF-8", &[]), run("C", &["--lang", "ja"]));
    assert_eq!(run("ja_JP.UTF-8", &["--lang", "en"]), run("jam_JM", &[]));
}

#[test]
fn pipes_get_colour_only_on_request() {
    let plain = wolf(&["-e", "2d6; 1 / 0"]);
    let coloured = wolf(&["--color", "always", "-e", "2d6; 1 / 0"]);
    assert!(!plain.out.contains('\x1b') && !plain.err.contains('\x1b'));
    assert!(coloured.out.contains('\x1b') && coloured.err.contains('\x1b'));
}

#[test]
fn roll_is_fresh_unless_it_is_seeded() {
    let roll = |options: &[&str]| wolf(&[&["-e", "roll 30d20"], options].concat()).succeeded().out;
    assert_ne!(roll(&[]), roll(&[]));
    assert_eq!(roll(&["--seed", "7"]), roll(&["--seed", "7"]));
    assert_ne!(roll(&["--seed", "7"]), roll(&["--seed", "8"]));
}

#[test]
fn share_writes_a_page_that_takes_in_used_files() {
    let desk = Desk::with(&[
        ("game.wolf", "use \"lib.wolf\"\nP(hit())"),
        ("lib.wolf", "# a marker\nfn hit() = d8 > 5"),
    ]);
    let page = desk.run(&["share", "game.wolf"]).succeeded().out;
    assert!(page.contains("a marker") && page.contains("3/8"));
    assert_eq!(desk.run(&["share", "game.wolf", "-o", "game.html"]).succeeded().out, "");
    assert_eq!(desk.read("game.html"), page);
}

#[test]
fn the_first_steps_of_the_help_work() {
    let help = wolf(&["--help"]).succeeded().out;
    let sources: Vec<_> = help
        .lines()
        .filter_map(|line| line.strip_prefix("  wolf -e \"")?.split('"').next())
        .collect();
    assert_eq!(sources.len(), 2);
    sources.iter().for_each(|source| drop(wolf(&["-e", source]).succeeded()));
    assert!(wolf(&["examples"]).out.contains("gidora"));
    assert!(wolf(&["examples", "gidora", "--source"]).out.contains("village {"));
    wolf(&["examples", "gidorah"]).failed(2, "did you mean `gidora`");
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(wolf(&["completions", shell]).succeeded().out.contains("time-limit"), "{shell}");
    }
}

#[test]
fn doubtful_dice_and_decks_get_the_form_that_was_meant() {
    assert!(wolf(&["-e", "P(d66 > 3)"]).out.contains("10 * d6 + d6"));
    for card in ["pick(deck)", "draw(deck, 1)"] {
        let script = |deck| format!("let deck = {deck}; mean(len(deck - [{card}]))");
        wolf(&["-e", &script("[1, 1, 2]")]).failed(0, "deck.remove(hand)");
        assert_eq!(wolf(&["-e", &script("[1, 2, 3]")]).err, "");
    }
    let chooses = "fn v(n) = if n == 2 { 1 } else { max(0, (v(n + 1) + v(0)) / 2) }; v(0)";
    wolf(&["-e", chooses]).failed(2, "mean(if flip(p)");
}

#[test]
fn a_rounded_number_shows_all_its_digits() {
    assert!(wolf(&["-e", "round(2/3, 6)"]).out.ends_with("= 0.666667\n"));
}
