//! The targets of `fuzz/` that need the private modules. Each panics if its input shows a fault.

use crate::base::Sources;
use crate::village::{Lexicon, Role, RoleDraft, Team};
use crate::{Lang, report, syntax};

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
        Err(error) => {
            let shown = report::diagnostic(&error, &sources, Lang::Ja, false);
            assert!(shown.chars().all(|it| !it.is_control() || it == '\n'), "{shown:?}");
        }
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

#[test]
fn inputs_that_once_failed_pass() {
    let replay = || {
        let inputs =
            std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/regressions")).unwrap();
        let inputs: Vec<_> =
            inputs.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
        assert!(!inputs.is_empty());
        inputs.iter().for_each(|input| [parser, roster].iter().for_each(|target| target(input)));
    };
    std::thread::Builder::new()
        .stack_size(crate::STACK_BYTES)
        .spawn(replay)
        .unwrap()
        .join()
        .unwrap();
}
