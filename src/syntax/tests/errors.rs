use std::fmt::Write;

use super::refusal;
use crate::base::{Budget, Error, SourceId, Span};
use crate::syntax::{parse, read};
use crate::text::Lang;

/// `mistakes.txt` holds one faulty script a line, with `⏎` for its newlines.
#[test]
fn mistakes_are_explained() {
    let mut explained = String::new();
    for line in include_str!("mistakes.txt").lines() {
        let error = refusal(&line.replace('⏎', "\n"));
        let (span, _) = error.places[0];
        let mut marked = line.replace('⏎', "\n");
        marked.insert(span.end as usize, '»');
        marked.insert(span.start as usize, '«');
        let hint = error.hint.as_ref().map_or("none".to_owned(), |hint| hint.say(Lang::En));
        writeln!(
            explained,
            "{}\n  error: {}\n  hint: {hint}",
            marked.replace('\n', "⏎"),
            error.message.say(Lang::En)
        )
        .unwrap();
    }
    insta::assert_snapshot!(explained);
}

/// The text that each problem points at, and its id.
fn marked<'a>(text: &'a str, problems: &[Error]) -> Vec<(&'a str, &'static str)> {
    let place = |span: Span| &text[span.range()];
    problems.iter().map(|it| (place(it.places[0].0), it.message.id().unwrap())).collect()
}

#[test]
fn each_faulty_statement_gets_its_own_error() {
    let text = "let a = 2 ** 3\nlet b = 1\nfn f(x) {\n x $ 1 $\n}\n1 ]; \"open\nroll -1\nmax(1,\n";
    let errors = read(text, SourceId(1), Default::default(), &Budget::default()).unwrap_err();
    let expected = [
        ("**", "does-not-fit"),
        ("$", "stray-character"),
        ("]", "bracket-closes-nothing"),
        ("\"open", "string-not-closed"),
        ("(", "bracket-never-closed"),
    ];
    assert_eq!(marked(text, &errors), expected);
    assert_eq!(
        read(&"$\n".repeat(50), SourceId(1), Default::default(), &Budget::default())
            .unwrap_err()
            .len(),
        10
    );
}

#[test]
fn pasted_markdown_and_thousands_get_warnings() {
    let warnings = |text| marked(text, &parse(text, SourceId(1)).unwrap().warnings);
    assert_eq!(warnings("P(d6 > 1)\n\n---\n\nP(d6 > 2)"), [("---", "dashes-are-minus-signs")]);
    assert_eq!(warnings("- P(a)\n- P(b)"), [("-", "bullet-is-a-minus-sign"); 2]);
    assert_eq!(warnings("- 2d6\n- 3d6"), [("-", "bullet-is-a-minus-sign")]);
    assert_eq!(warnings("[1,500, 2,500]"), [("1,500", "read-as-two-numbers")]);
    for sound in [
        "let dmg = 2d6\n- 1",
        "1\n  - P(a)",
        "P(a) -\nP(b)",
        "(1\n- P(a))",
        "-P(a)",
        "[100,200,300]",
        "[1,2, 3,4]",
        "f([1,500], 2)",
    ] {
        assert_eq!(warnings(sound), [], "{sound}");
    }
}

#[test]
fn a_misspelt_command_is_not_taken_for_a_title() {
    for text in
        ["Explain odds(v)", "explian odds(v)\n1", "Who v", "asert a and b\n1", "print mean(x)\n1"]
    {
        assert_eq!(refusal(text).message.id(), Some("cannot-start-statement"), "{text}");
    }
}
