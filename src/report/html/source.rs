//! A source as highlighted code, with its free-standing comments as prose.

use super::{element, text, with_code_spans};
use crate::report::escape::html;
use crate::report::lines::lines;
use crate::report::screen::width;
use crate::syntax::{TokenClass, highlight};

/// A line of comment at least this wide was broken only for want of room.
const WRAPPED_WIDTH: usize = 60;

pub struct Line<'a> {
    /// Its first byte in the source.
    pub start: usize,
    text: &'a str,
    markup: String,
    /// Its words, if it is a comment that starts in the first column.
    prose: Option<&'a str>,
}

pub fn highlighted(source: &str) -> Vec<Line<'_>> {
    let tokens = highlight(source);
    let line = |(start, line): (usize, &str)| {
        let end = start + line.len();
        let own = &tokens[tokens.partition_point(|(range, _)| range.end <= start)..];
        let (mut markup, mut done, mut prose) = (String::new(), start, None);
        for (range, class) in own.iter().take_while(|(range, _)| range.start < end) {
            let (from, to) = (range.start.max(start), range.end.min(end));
            markup += &html(&source[done..from]);
            markup += &text("span", class_name(*class), &source[from..to]);
            done = to;
            if *class == TokenClass::Comment
                && source[start..from].trim_matches('\u{feff}').is_empty()
            {
                prose = Some(source[from..to].trim_start_matches(['#', '＃']));
            }
        }
        Line { start, text: &source[start..end], markup: markup + &html(&source[done..end]), prose }
    };
    lines(source).map(line).collect()
}

fn class_name(class: TokenClass) -> &'static str {
    match class {
        TokenClass::Comment => "comment",
        TokenClass::Text => "text",
        TokenClass::Number => "number",
        TokenClass::Dice => "dice",
        TokenClass::Keyword => "keyword",
        TokenClass::Operator => "operator",
    }
}

/// The lines as one block of code, without blank lines at either end.
pub fn code(lines: &[Line]) -> String {
    let is_filled = |line: &Line| !line.text.trim().is_empty();
    let Some((first, last)) =
        lines.iter().position(is_filled).zip(lines.iter().rposition(is_filled))
    else {
        return String::new();
    };
    let markup: Vec<_> = lines[first..=last].iter().map(|line| line.markup.as_str()).collect();
    element("pre", "source", &element("code", "", &markup.join("\n"))) + "\n"
}

/// The comment that the source opens with, and the rest.
pub fn split_opening<'a>(lines: &'a [Line<'a>]) -> (&'a [Line<'a>], &'a [Line<'a>]) {
    lines.split_at(lines.iter().take_while(|line| line.prose.is_some()).count())
}

/// The lines as paragraphs and blocks of code.
pub fn article(lines: &[Line]) -> String {
    let runs = lines.chunk_by(|one, next| one.prose.is_some() == next.prose.is_some());
    runs.map(|run| if run[0].prose.is_some() { paragraphs(run) } else { code(run) }).collect()
}

fn paragraphs(run: &[Line]) -> String {
    let lines: Vec<_> = run.iter().filter_map(|line| line.prose).map(str::trim_end).collect();
    let is_words = |line: &str| !line.is_empty() && heading(line).is_none();
    let parts =
        lines.chunk_by(|one, next| is_words(one) && is_words(next)).map(|part| {
            match heading(part[0]) {
                _ if is_words(part[0]) => paragraph(part) + "\n",
                Some(title) if !title.is_empty() => text("h2", "", title) + "\n",
                _ => String::new(),
            }
        });
    parts.collect()
}

/// The words of a line such as `---- Day 2 ----`.
fn heading(line: &str) -> Option<&str> {
    const RULES: [char; 4] = ['-', '=', '─', '━'];
    let line = line.trim();
    let is_ruled = line.strip_prefix(RULES)?.starts_with(RULES) && line.ends_with(RULES);
    is_ruled.then(|| line.trim_matches(RULES).trim())
}

fn paragraph(lines: &[&str]) -> String {
    if lines.iter().any(|line| line.contains("   ") || line.starts_with("  ")) {
        let laid_out: Vec<_> = lines.iter().map(|line| html(line)).collect();
        return element("pre", "prose", &laid_out.join("\n"));
    }
    let joints = lines.array_windows().map(|[line, next]| joint(line, next.trim_start()));
    let markup =
        lines.iter().zip(joints.chain([""])).map(|(line, joint)| html(line.trim()) + joint);
    element("p", "prose", &with_code_spans(&markup.collect::<String>()))
}

/// What goes between two lines of a paragraph. Japanese has no spaces between words.
fn joint(line: &str, next: &str) -> &'static str {
    let is_wide = |character: char| character >= '\u{3000}';
    if width(line) < WRAPPED_WIDTH || next.starts_with(['-', '*', '・']) {
        "<br>"
    } else if line.ends_with(is_wide) && next.starts_with(is_wide) {
        ""
    } else {
        " "
    }
}
