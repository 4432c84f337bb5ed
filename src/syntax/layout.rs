//! Matches brackets, bounds their nesting, and drops the newlines that do not end a statement.

use super::log::{self, MARK, Setting};
use super::scan::{Kind, Token, scan};
use super::tidy::{Placed, Stretch, Tidy};
use super::words;
use crate::base::{Budget, Error, Result, SourceId, Span, limits};
use crate::text::msg;

pub fn tidy<'a>(
    typed: &'a str,
    source: SourceId,
    setting: Setting,
    budget: &Budget,
) -> Result<Tidy<'a>> {
    let mut layout = Layout::of(typed, source, setting, budget)?;
    layout.end_statement();
    Ok(layout.tidy)
}

/// Whether more lines must follow for the text to be whole.
pub fn is_unfinished(typed: &str, setting: Setting) -> bool {
    Layout::of(typed, SourceId::default(), setting, &Budget::default()).is_ok_and(|layout| {
        let awaits_else = |last: &Placed| layout.frame.open_ifs > 0 && last.is("}");
        let is_open = layout.frame.opener.is_some()
            || layout.tidy.tokens.last().is_some_and(|last| goes_on(last) || awaits_else(last));
        is_open && layout.flaw.is_none() && layout.tidy.is_sound()
    })
}

/// Whether the text holds nothing but comments.
pub fn is_blank(typed: &str) -> bool {
    scan(typed).all(|token| matches!(token.kind, Kind::Comment | Kind::Newline))
}

/// Whether the text would go on from a line above it.
pub fn continues(typed: &str) -> bool {
    let tokens = scan(typed).filter(|token| !matches!(token.kind, Kind::Comment | Kind::Newline));
    joins_on(&Vec::from_iter(tokens.take(2)))
}

/// An expression on one line, in its plain spelling and without comments, however it was typed.
pub fn one_line(typed: &str) -> String {
    let bracketed = format!("({typed}\n)");
    let Some(Tidy { tokens, .. }) =
        tidy(&bracketed, SourceId::default(), Setting::default(), &Budget::default())
            .ok()
            .filter(Tidy::is_sound)
    else {
        return typed.split_whitespace().collect::<Vec<_>>().join(" ");
    };
    let mut line = String::new();
    for trio in tokens.windows(3) {
        let (before, token, after) = (&trio[0], &trio[1], &trio[2]);
        if token.kind != Kind::Newline {
            line.extend([if token.spaced { " " } else { "" }, token.plain.trim_matches(MARK)]);
        } else if !before.is_any(&["{", ";"]) && !after.is("}") {
            line.push(';');
        }
    }
    line.trim_start().to_owned()
}

const BINARY: &[&str] = &[
    "or", "and", "==", "!=", "<", "<=", ">", ">=", "in", "..", "+", "-", "*", "/", "//", "mod",
    "^", "->", "given", "with",
];

pub fn goes_on(last: &Token) -> bool {
    last.is_any(BINARY) || last.is_any(&["=", "=>", ":", ",", "else"])
}

/// Whether a line that starts with these tokens belongs to the line before it.
fn joins_on(line: &[Token]) -> bool {
    match line {
        [first, ..] if first.is(".") => true,
        [first, next, ..] if first.is("else") => !next.is("=>") && next.kind != Kind::Text,
        [first, next, ..] if first.is("not") => next.is("in"),
        [first, next, ..] => first.is_any(BINARY) && (next.spaced || next.kind == Kind::Newline),
        _ => false,
    }
}

#[derive(Clone, Copy, Default)]
struct Frame {
    opener: Option<usize>,
    ignores_newlines: bool,
    /// Each `if` that awaits its `else` may be a level of nesting with no bracket.
    open_ifs: usize,
    /// The nesting of the frames around this one.
    depth: usize,
}

struct Layout<'a> {
    tidy: Tidy<'a>,
    frame: Frame,
    outer: Vec<Frame>,
    /// The first token of the top-level statement.
    statement: usize,
    flaw: Option<usize>,
}

impl<'a> Layout<'a> {
    fn of(typed: &'a str, source: SourceId, setting: Setting, budget: &Budget) -> Result<Self> {
        let tidy =
            Tidy { text: String::new(), tokens: Vec::new(), statements: Vec::new(), typed, source };
        let mut layout =
            Self { tidy, frame: Frame::default(), outer: Vec::new(), statement: 0, flaw: None };
        let mut tokens = log::tokens(typed, setting, budget)?;
        tokens.retain(|token| token.kind != Kind::Comment);
        tokens.dedup_by(|next, first| next.kind == Kind::Newline && first.kind == Kind::Newline);
        let mut tokens = tokens.into_iter();
        let mut after_newline = false;
        while let Some(mut token) = tokens.next() {
            budget.spend(1).map_err(|error| error.at(layout.tidy.span_of(&token)))?;
            token.spaced |= std::mem::replace(&mut after_newline, token.kind == Kind::Newline);
            if token.kind != Kind::Newline || layout.ends_statement(tokens.as_slice()) {
                layout.take(token, tokens.as_slice())?;
            }
        }
        Ok(layout)
    }

    fn ends_statement(&self, coming: &[Token]) -> bool {
        let Some(last) = self.tidy.tokens.last() else { return false };
        let is_joined = !last.is_logged() && (goes_on(last) || joins_on(coming));
        !(self.frame.ignores_newlines || coming.is_empty() || is_joined)
    }

    fn take(&mut self, token: Token<'a>, coming: &[Token]) -> Result<()> {
        let opens_record = token.is("{") && self.starts_record(coming);
        let index = self.place(token);
        let token = &self.tidy.tokens[index];
        match &*token.plain {
            _ if matches!(token.kind, Kind::Stray | Kind::UnclosedText) => {
                self.flaw.get_or_insert(index);
            }
            "(" | "[" => self.open(index, true),
            "{" => self.open(index, opens_record),
            ")" | "]" | "}" => self.close(index),
            "if" => self.frame.open_ifs += 1,
            "else" => self.frame.open_ifs = self.frame.open_ifs.saturating_sub(1),
            "\n" | ";" | "," => self.frame.open_ifs = 0,
            _ => {}
        }
        if self.frame.opener.is_none() && self.tidy.tokens[index].ends_statement() {
            self.end_statement();
        }
        let depth = self.frame.depth + self.frame.open_ifs.saturating_sub(1);
        limits::NESTING
            .check(depth)
            .map_err(|error| too_deep(error, self.tidy.span_of(&self.tidy.tokens[index])))
    }

    fn end_statement(&mut self) {
        let end = self.tidy.tokens.len();
        let tokens = std::mem::replace(&mut self.statement, end)..end;
        let flaw = self.flaw.take().or(self.frame.opener);
        self.tidy.statements.extend((!tokens.is_empty()).then_some(Stretch { tokens, flaw }));
    }

    fn place(&mut self, token: Token<'a>) -> usize {
        if token.spaced && !self.tidy.text.ends_with(' ') {
            self.tidy.text.push(' ');
        }
        let start = self.tidy.text.len();
        self.tidy.text.push_str(&token.plain);
        // This space tells an error in a reserved word from an error just after it.
        if token.is_any(words::RESERVED) {
            self.tidy.text.push(' ');
        }
        self.tidy.tokens.push(Placed { token, start, opener: self.frame.opener });
        self.tidy.tokens.len() - 1
    }

    /// A table's body can start like a record, with a caption.
    fn starts_record(&self, coming: &[Token]) -> bool {
        let tokens = &self.tidy.tokens;
        let is_table_body = self.frame.opener.is_none()
            && tokens.get(self.statement).is_some_and(|first| first.is("table"))
            && tokens.last().is_some_and(|last| last.ends_value());
        // A key that is a number may have a sign.
        let mut words = coming
            .iter()
            .filter(|token| token.kind != Kind::Newline)
            .skip_while(|token| token.is("-"));
        !is_table_body && words.nth(1).is_some_and(|token| token.is(":"))
    }

    fn open(&mut self, index: usize, ignores_newlines: bool) {
        let depth = self.frame.depth + self.frame.open_ifs.max(1);
        let inner = Frame { opener: Some(index), ignores_newlines, open_ifs: 0, depth };
        self.outer.push(std::mem::replace(&mut self.frame, inner));
    }

    /// A wrong bracket closes nothing, since a guess at what it meant could make sound lines look wrong.
    fn close(&mut self, index: usize) {
        let pairs = |opener: usize| self.tidy.tokens[index].is(closer(&self.tidy.tokens[opener]));
        if self.frame.opener.is_some_and(pairs) {
            self.frame = self.outer.pop().unwrap_or_default();
        } else {
            self.flaw.get_or_insert(index);
        }
    }
}

pub fn closer(opener: &Token) -> &'static str {
    match &*opener.plain {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

pub fn too_deep(error: Error, span: Span) -> Error {
    error.at(span).with_hint(msg!("name-inner-parts"))
}
