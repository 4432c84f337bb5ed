//! The time limit, the memory limit and Ctrl-C.

use crate::{Desk, wolf};

const ENDLESS: &str = "assert n + m > 0 for n in 1..1_000_000 for m in 1..1_000_000";

#[test]
fn the_time_limit_keeps_earlier_answers() {
    let ran = wolf(&["--format=json", "--time-limit", "0.5", "-e", &format!("1/3\n{ENDLESS}")]);
    assert_eq!(ran.failed(3, "time limit of 0.5 s").exact(), ["1/3"]);
}

#[test]
fn the_memory_limit_is_named() {
    let source = "reversed([[n, m] for n in 1..3000 for m in 1..3000])[1]";
    wolf(&["--max-memory", "40M", "-e", source]).failed(3, "memory limit of 40 MiB");
}

/// Writing to a pipe that nobody reads is one step that never ends.
#[test]
fn the_time_limit_holds_inside_one_long_step() {
    let desk = Desk::with(&[("long.wolf", &format!("\"{}\": 1\n", "x".repeat(1000)).repeat(2000))]);
    let mut child =
        desk.command(&["--format=json", "--time-limit", "1", "long.wolf"]).spawn().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn the_repl_keeps_its_definitions_past_a_limit() {
    let entries = format!("let x = 7\n{ENDLESS}\nx");
    let ran = Desk::with(&[]).pipe(&["-i", "--format=json", "--time-limit", "0.5"], entries);
    assert_eq!(ran.failed(0, "time limit").exact(), ["7"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_script_but_only_an_entry_of_the_repl() {
    use std::io::{Read, Write};

    let interrupted = |mode: &str| {
        let desk = Desk::with(&[]);
        let mut child = desk.command(&["--format=json", mode]).spawn().unwrap();
        write!(child.stdin.take().unwrap(), "let x = 7\n1; {ENDLESS}\nx").unwrap();
        // The first answer shows that the endless work is next.
        let mut byte = [0];
        while byte != *b"\n" {
            child.stdout.as_mut().unwrap().read_exact(&mut byte).unwrap();
        }
        let kill = format!("kill -INT {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        crate::Ran::from(child.wait_with_output().unwrap())
    };
    assert_eq!(interrupted("-").failed(130, "Ctrl-C").out, "");
    assert_eq!(interrupted("-i").failed(0, "Ctrl-C").exact(), ["7"]);
}

#[test]
fn the_repl_recovers_from_the_memory_limit() {
    let entries = "table a in 1..3000, b in 1..3000 { a/b }\nP(501d20 > 5000) > 1/2";
    let ran = Desk::with(&[]).pipe(&["-i", "--max-memory", "80M"], entries);
    assert_eq!(ran.failed(0, "memory limit").out, "P(501d20 > 5000) > 1/2: true\n");
}

#[test]
fn a_limit_names_a_form_that_needs_less() {
    for (source, advice) in [
        ("mean(len(unique([a * b for a in 12d10 for b in [1, 2]])))", "fold_faces"),
        (
            "fn f(a, b) = if d20 == 1 or a > 3000 { a * b } else { f(a + d20, (b * 7 + a) mod 1009) }; mean(f(0, 0))",
            "later passes",
        ),
    ] {
        wolf(&["--max-memory", "40M", "-e", source]).failed(3, "--max-memory").failed(3, advice);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_die_is_refused_before_the_system_runs_out() {
    let script = format!("ulimit -v 2000000; exec {} -e d5000000", env!("CARGO_BIN_EXE_wolf"));
    let ran: crate::Ran =
        std::process::Command::new("sh").args(["-c", &script]).output().unwrap().into();
    ran.failed(3, "limit");
}
