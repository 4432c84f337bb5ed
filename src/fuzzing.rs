//! What the targets of `fuzz/` run. Each panics if its input shows a fault.

use std::cell::Cell;

use crate::base::Sources;
use crate::village::{Lexicon, Role, RoleDraft, Team};
use crate::{Format, Lang, Options, Output, Session, Watch, report, syntax};

pub fn parser(bytes: &[u8]) {
    let Ok(text) = crate::decode(bytes) else { return };
    let mut done = 0;
    for (range, _) in syntax::highlight(&text) {
        assert!(
            done <= range.start && text.get(range.clone()).is_some(),
            "a highlight is out of place"
        );
        done = range.end;
    }
    let mut sources = Sources::default();
    let parsed = syntax::parse(&text, sources.add("input", &text));
    let spans: Vec<_> = match &parsed {
        Ok(script) => script.statements.iter().map(|statement| statement.span).collect(),
        Err(error) => error.places.iter().map(|&(span, _)| span).collect(),
    };
    assert!(spans.iter().all(|span| text.get(span.range()).is_some()));
    match parsed {
        Ok(_) => assert!(
            !syntax::is_unfinished(&text, Default::default()) || text.contains("if"),
            "the REPL would wait for more"
        ),
        Err(error) => assert_harmless(&report::diagnostic(&error, &sources, Lang::Ja, false)),
    }
}

/// A roster that is read means the same when it is written out plainly.
pub fn roster(bytes: &[u8]) {
    let spellings = [
        "villager 村 村人",
        "seer 占 占い師",
        "medium 霊 霊能 霊能者",
        "guard 狩",
        "cat 猫 猫又",
        "mason 共",
    ];
    let others = ["wolf 狼 人狼", "madman 狂 狂人", "fox 狐", "fanatic 狂信 信"];
    let role = |names: &&str| {
        let mut names = names.split(' ');
        let (name, mut draft) = (names.next()?, RoleDraft::default());
        (draft.names, draft.team) = (names.map(String::from).collect(), Some(Team::Town));
        draft.finish(name).ok()
    };
    let known: Vec<Role> = spellings.iter().chain(&others).filter_map(role).collect();
    let read = |text: &str| Lexicon::new(&known, []).roster(text).ok().map(|roster| roster.roles);
    if let Some(dealt) = read(&String::from_utf8_lossy(bytes)) {
        let plain: Vec<_> =
            dealt.iter().map(|(count, role)| format!("{count} {}", role.name)).collect();
        assert_eq!(read(&plain.join(", ")), Some(dealt));
    }
}

pub fn run(bytes: &[u8]) {
    let Ok(text) = crate::decode(bytes) else { return };
    let formats = [Format::Text, Format::Markdown, Format::Csv, Format::Json, Format::Html];
    let (format, lang) =
        (formats[bytes.len() % formats.len()], [Lang::En, Lang::Ja][bytes.len() % 2]);
    let mut session = Session::new(Options { format, lang, ..Options::default() });
    session.set_watch(Allowance { polls: Cell::new(20) });
    session.run("input", &text, &mut |output| match output {
        Output::Answer(text) => assert_harmless(&text.replace("\r\n", "\n")),
        Output::Diagnostic(diagnostic) => assert_harmless(&diagnostic.to_string()),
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

#[test]
fn inputs_that_once_failed_pass() {
    let replay = || {
        let inputs =
            std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/regressions")).unwrap();
        let inputs: Vec<_> =
            inputs.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
        assert!(!inputs.is_empty());
        inputs
            .iter()
            .for_each(|input| [parser, roster, log, run].iter().for_each(|target| target(input)));
    };
    std::thread::Builder::new()
        .stack_size(crate::STACK_BYTES)
        .spawn(replay)
        .unwrap()
        .join()
        .unwrap();
}
