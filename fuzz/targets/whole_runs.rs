//! The targets that need only the public API. Each panics if its input shows a fault.

use std::cell::Cell;

use wolf::{Format, Lang, Options, Output, Session, Watch};

pub fn run(bytes: &[u8]) {
    let Ok(text) = wolf::decode(bytes) else { return };
    let formats = [Format::Text, Format::Markdown, Format::Csv, Format::Json, Format::Html];
    let mut options = Options::default();
    options.format = formats[bytes.len() % formats.len()];
    options.lang = [Lang::En, Lang::Ja][bytes.len() % 2];
    let mut session = Session::new(options);
    session.set_watch(Allowance { polls: Cell::new(20) });
    session.run("input", &text, &mut |output| match output {
        Output::Answer(text) => assert_harmless(&text.replace("\r\n", "\n")),
        Output::Diagnostic(diagnostic) => assert_harmless(&diagnostic.to_string()),
        other => panic!("{other:?} is not checked"),
    });
}

/// The input is the middle of a log, so that most of it reaches the log's reader.
pub fn log(bytes: &[u8]) {
    const STARTS: [&str; 3] = [
        "roster 9スタ\nseats Aki Ben Chie Dai Emi 6 7 8 9\n",
        "配役 村占霊狩猫狼狂狐背\n",
        "roster villager, seer, witch, hunter, jailkeeper, roleblocker, wolf\n",
    ];
    let start = STARTS[bytes.len() % STARTS.len()];
    run(&[start.as_bytes(), bytes, b"\nwho\nviews"].concat());
}

fn assert_harmless(shown: &str) {
    assert!(
        !shown.contains(|it: char| it.is_control() && it != '\n'),
        "a control code would reach the terminal"
    );
}

/// Counts work and not time, so that a run can be repeated.
struct Allowance {
    polls: Cell<usize>,
}

impl Watch for Allowance {
    fn check(&self) -> Result<(), String> {
        self.polls.set(self.polls.get().checked_sub(1).ok_or("out of steps")?);
        Ok(())
    }

    fn reserve(&self, bytes: usize) -> Result<(), String> {
        if bytes < 50 << 20 { Ok(()) } else { Err("out of memory".to_owned()) }
    }
}
