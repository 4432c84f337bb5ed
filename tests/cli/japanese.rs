//! Under `--lang ja`, all that wolf says is in Japanese.

use std::fs;

use crate::{Desk, files_in, wolf};

fn is_japanese(line: &str) -> bool {
    line.contains(|it| matches!(it, 'ぁ'..='ヶ' | '一'..='龠'))
}

/// The tags `error:`, `warning:` and `help:` stay, for scripts that look for them.
#[track_caller]
fn assert_japanese(diagnostics: &str) {
    let tags = ["error: ", "warning: ", "failed: ", "help: "];
    let tagged =
        diagnostics.lines().filter(|line| tags.iter().any(|tag| line.trim().starts_with(tag)));
    let lines: Vec<_> = tagged.collect();
    assert!(!lines.is_empty() && lines.iter().all(|line| is_japanese(line)), "{diagnostics}");
}

#[test]
fn syntax_errors_are_japanese() {
    for mistake in include_str!("../../src/syntax/tests/mistakes.txt").lines() {
        assert_japanese(&wolf(&["--lang=ja", "-e", &mistake.replace('⏎', "\n")]).err);
    }
}

#[test]
fn every_refused_mistake_is_japanese() {
    let scripts = files_in("tests/refused", "wolf").into_iter().map(|path| fs::read(path).unwrap());
    // To reach a limit takes long, and `samples` does it already.
    for script in scripts.filter(|script| !script.starts_with(b"# exit 3")) {
        assert_japanese(&Desk::with(&[]).pipe(&["--lang=ja"], script).err);
    }
}

#[test]
fn a_wrong_call_is_japanese() {
    let calls: [(&[&str], &str); 8] = [
        (&["--formt", "csv"], "`--format` の間違い"),
        (&["--format", "html"], "markdown"),
        (&["--format"], "値が必要"),
        (&["--time-limit", "0"], "秒数"),
        (&["--encoding", "klingon"], "shift_jis"),
        (&["test"], "PATH"),
        (&["--seed=1", "--seed=2"], "1 回"),
        (&["gone.wolf"], "ありません"),
    ];
    for (call, words) in calls {
        assert_japanese(&wolf(&[&["--lang", "ja"], call].concat()).failed(2, words).err);
    }
}

#[test]
fn help_is_japanese_wherever_the_language_is_named() {
    for call in [
        &["--help", "--lang", "ja"][..],
        &["--lang=JA", "help", "share"],
        &["examples", "--lang=ja", "-h"],
    ] {
        let help = wolf(call).succeeded().out;
        let is_usage = |line: &str| line.is_empty() || line.trim().starts_with("wolf [");
        assert!(help.lines().all(|line| is_usage(line) || is_japanese(line)), "{help}");
    }
    let ran = Desk::with(&[]).pipe(&["-i", "--lang=ja"], ":help\n:help given\n:lst\n:reset");
    assert!(ran.out.contains("出目の分布") && ran.out.contains("条件つき確率"));
    assert_japanese(&ran.failed(0, "定義を消しました").err);
}

#[test]
fn what_scripts_read_stays_the_same() {
    let desk = Desk::with(&[("a.wolf", "assert 1 == 2")]);
    assert_eq!(
        desk.run(&["--lang=ja", "test", "a.wolf"]).failed(1, "failed: ").out,
        "0 passed, 1 failed\n"
    );
}
