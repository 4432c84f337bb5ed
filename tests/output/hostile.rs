//! Users' text stays text, wherever it can stand.

use pulldown_cmark::{Event, Parser, Tag};
use wolf::{Format, Lang};

use super::{json, page, painted};

/// How many answers `scenario` has. Each shows the text at least once.
const ANSWERS: usize = 10;

/// Puts the text in a comment, a caption, a value, a row, a column, a label and a seat's name.
fn scenario(text: &str) -> String {
    r#"# TEXT
    "TEXT": 1
    "TEXT"
    "value": ["TEXT"]
    "TEXT": d2
    "rows": pick(["TEXT", "b"])
    table name in ["TEXT"] { "TEXT": name }
    table n in 1..2, name in ["TEXT"] { n }
    compare "TEXT": d2, d3
    explain P(branch { 1/2 "TEXT" => win, else => lose })
    who village { roster 3 villager, wolf; seats "TEXT" }
    views village log { roster 3 villager, seer, wolf; "TEXT" claims seer, finds B wolf; B claims seer, finds "TEXT" wolf; B is wolf; B votes "TEXT" }
    "#
    .replace("TEXT", text)
}

#[test]
fn no_format_passes_on_a_control_code() {
    let steering = ['\x1b', '\x07', '\x08', '\x7f', '\u{9b}', '\u{202e}', '\u{2066}'];
    let source = scenario(&format!("a{}[31mb", String::from_iter(steering)));
    let formats = [Format::Text, Format::Markdown, Format::Csv, Format::Json];
    for output in
        formats.map(|format| painted(&source, format)).into_iter().chain([page(&source, Lang::En)])
    {
        assert!(
            output.matches("31mb").count() >= ANSWERS && !output.contains(steering),
            "{output:?}"
        );
    }
}

#[test]
fn json_keeps_the_text_itself() {
    let text = "a\x1b\u{9b}</script>𠮷";
    assert_eq!(json(&scenario(text))[0]["caption"], text);
}

#[test]
fn markdown_makes_nothing_of_the_text() {
    let read = |text: &str| {
        let markdown = painted(&scenario(text), Format::Markdown);
        let (mut structure, mut words) = (Vec::new(), String::new());
        for event in Parser::new_ext(
            &markdown,
            pulldown_cmark::Options::all() - pulldown_cmark::Options::ENABLE_SMART_PUNCTUATION,
        ) {
            match event {
                Event::Text(text) | Event::Code(text) => words += &text,
                Event::Start(Tag::Table(_)) => structure.push("table".to_owned()),
                other => structure.push(format!("{other:?}")),
            }
        }
        (structure, words)
    };
    let (plain, _) = read("plain");
    for text in [
        "<script>alert(1)</script>",
        "![x](http://example.com/x.png) <http://example.com>",
        "a | b ` c `` d",
        "**bold** _leaning_ ~~struck~~ $x$ &amp; [^1] {#id}",
        "# heading #",
        "- item",
        "1. item",
        "> quote",
        "---",
        "```",
        "[name]: target",
    ] {
        let (structure, words) = read(text);
        assert_eq!(structure, plain, "{text}");
        assert!(words.matches(text).count() >= ANSWERS, "{text} in {words}");
    }
}

#[test]
fn no_csv_cell_starts_a_formula() {
    for text in
        ["=1+cmd()", "+cmd()", "-cmd()", "@cmd()", " =cmd()", "\t=cmd()", "a,=cmd()", "a;=cmd()"]
    {
        let csv = painted(&scenario(text), Format::Csv);
        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(csv.as_bytes());
        let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
        let cells = rows.iter().flatten().flat_map(|cell| cell.split(';'));
        let own: Vec<_> = cells.filter(|cell| cell.contains("cmd()")).collect();
        assert!(own.len() >= ANSWERS, "{csv}");
        assert!(
            !own.iter().any(|cell| cell.trim_start().starts_with(['=', '+', '-', '@'])),
            "{csv}"
        );
    }
}

#[test]
fn a_page_makes_no_markup_of_the_text() {
    let tags = |text| page(&scenario(text), Lang::En).matches(['<', '>', '"']).count();
    assert_eq!(
        tags("</title><img src=x onerror=alert(1)>"),
        tags("the same length of harmless: plain words")
    );
}

#[test]
fn markdown_keeps_github_from_linking_an_address() {
    assert_eq!(painted("\"a@b.com @ c\": 1", Format::Markdown), "a\\@\u{2060}b.com \\@ c: 1\n");
}
