//! Files, `use` and pipes.

use std::fs;

use crate::{Desk, Ran};

#[test]
fn what_cannot_be_read_is_named_with_its_cause() {
    let desk = Desk::with(&[
        ("games/seer.wolf", "1"),
        ("notes.wolf.txt", "1"),
        ("photo.wolf", "\x01\0\0\0\x02\0\0"),
    ]);
    desk.run(&["games/sear.wolf"]).failed(2, "no such file").failed(2, "seer.wolf`?");
    desk.run(&["notes.wolf"]).failed(2, "did you mean `notes.wolf.txt`?");
    desk.run(&["games"]).failed(2, "it is a folder");
    desk.run(&["photo.wolf"]).failed(2, "not a text file");
    desk.pipe(&[], "1\n".repeat(2_000_001)).failed(3, "4,000,000 bytes");
}

#[test]
fn use_follows_paths_from_each_file_and_reads_a_file_once() {
    let desk = Desk::with(&[
        ("games/main.wolf", "use \"../lib/a.wolf\"\nuse \"..\\lib\\b.wolf\"\nP(a() == b())"),
        ("lib/a.wolf", "use \"die.wolf\"\nfn a() = die\n123"),
        ("lib/b.wolf", "use \"./../lib/die.wolf\"\nfn b() = die"),
        ("lib/die.wolf", "let die = d6"),
    ]);
    assert_eq!(desk.run(&["--format=json", "games/main.wolf"]).succeeded().exact(), ["1"]);
}

#[test]
fn use_refuses_cycles_and_other_files() {
    let desk = Desk::with(&[
        ("a.wolf", "use \"b.wolf\""),
        ("b.wolf", "use \"a.wolf\""),
        ("secret.txt", "hidden ("),
    ]);
    desk.run(&["a.wolf"]).failed(2, "a.wolf -> b.wolf -> a.wolf");
    desk.run(&["-e", "use \"gone.wolf\""]).failed(2, "no such file");
    assert!(
        !desk
            .run(&["-e", "use \"secret.txt\""])
            .failed(2, "only .wolf files")
            .err
            .contains("hidden")
    );
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("secret.txt", desk.path("link.wolf")).unwrap();
        assert!(
            !desk
                .run(&["-e", "use \"link.wolf\""])
                .failed(2, "only .wolf files")
                .err
                .contains("hidden")
        );
    }
}

#[test]
fn a_failed_share_leaves_the_old_files() {
    let desk = Desk::with(&[("bad.wolf", "1\n1 / 0"), ("good.wolf", "1"), ("page.html", "old")]);
    desk.run(&["share", "bad.wolf", "-o", "page.html"]).failed(2, "zero");
    desk.run(&["share", "good.wolf", "-o", "./good.wolf"]).failed(2, "place of a script");
    desk.run(&["share", "good.wolf", "-o", "nowhere/page.html"]).failed(2, "cannot write");
    assert_eq!((desk.read("page.html"), desk.read("good.wolf")), ("old".into(), "1".into()));
    assert_eq!(fs::read_dir(desk.path(".")).unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let desk = Desk::with(&[("game.wolf", "3d6"), ("page.html", "old")]);
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" share game.wolf -o page.html";
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_wolf")]).current_dir(desk.path(".")).output();
    Ran::from(output.unwrap()).failed(2, "cannot write `page.html`");
    assert_eq!(desk.read("page.html"), "old");
    assert_eq!(fs::read_dir(desk.path(".")).unwrap().count(), 2);
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    let desk = Desk::with(&[]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(
        Ran::from(desk.command(&["-e", "3d6"]).stdout(writer).output().unwrap()).succeeded().err,
        ""
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let desk = Desk::with(&[]);
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    Ran::from(desk.command(&["-e", "3d6"]).stdout(full).output().unwrap())
        .failed(2, "the disk is full");
}

#[test]
fn every_command_writes_to_a_file_what_it_would_print() {
    let desk = Desk::with(&[("game.wolf", "2d6; assert true")]);
    for call in [
        &["game.wolf"][..],
        &["-e", "1"],
        &["test", "game.wolf"],
        &["examples"],
        &["completions", "bash"],
    ] {
        assert_eq!(desk.run(&[call, &["-o", "out.txt"]].concat()).succeeded().out, "");
        assert_eq!(desk.read("out.txt"), desk.run(call).out);
    }
    desk.run(&["game.wolf", "--format=csv", "-o", "out.csv"]).succeeded();
    assert_eq!(
        desk.read("out.csv"),
        format!("\u{feff}{}", desk.run(&["game.wolf", "--format=csv"]).out)
    );
}

#[test]
fn an_output_file_costs_neither_a_script_nor_an_answer() {
    let desk = Desk::with(&[("game.wolf", "7; 1 / 0"), ("out.txt", "old")]);
    desk.run(&["-e", "1", "-o", "game.wolf"]).failed(2, "place of a script");
    desk.run(&["examples", "gidora", "--source", "-o", "game.wolf"]).failed(2, "there already");
    assert_eq!(
        desk.run(&["game.wolf", "-o", "out.txt"]).failed(2, "Nothing was written").out,
        "7\n"
    );
    assert_eq!(
        desk.run(&["-e", "7", "-o", "nowhere/out.txt"]).failed(2, "cannot write").out,
        "7\n"
    );
    assert_eq!((desk.read("game.wolf"), desk.read("out.txt")), ("7; 1 / 0".into(), "old".into()));
    desk.run(&["examples", "gidora", "--source", "-o", "new.wolf"]).succeeded();
    assert!(desk.read("new.wolf").contains("village {"));
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_even_to_a_file_that_is_not_there_yet() {
    let desk = Desk::with(&[("site/other.txt", "")]);
    std::os::unix::fs::symlink("site/out.txt", desk.path("link")).unwrap();
    desk.run(&["-e", "7", "-o", "link"]).succeeded();
    assert!(desk.path("link").is_symlink() && desk.read("site/out.txt") == "7\n");
}
