//! What helps while an entry is typed: completion, colour and a preview of the answer.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use clap::builder::styling::AnsiColor;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper};

use crate::session::Watch;
use crate::session::repl::{Completions, Repl};
use crate::syntax::TokenClass;

pub struct Assistant {
    pub repl: Repl,
    paths: FilenameCompleter,
    color: bool,
}

impl Assistant {
    pub fn new(repl: Repl, color: bool) -> Self {
        Self { repl, paths: FilenameCompleter::new(), color }
    }

    /// The file of `:load` or `:save` is all the rest of the line, so its spaces need no escapes.
    fn complete_path(&self, line: &str) -> rustyline::Result<(usize, Vec<Pair>)> {
        let argument =
            line.trim_start().split_once(char::is_whitespace).map(|(_, rest)| rest.trim_start());
        let Some(typed) = argument.filter(|typed| !typed.starts_with(['"', '\''])) else {
            return self.paths.complete_path(line, line.len());
        };
        let (_, paths) = self.paths.complete_path(&format!("\"{typed}"), typed.len() + 1)?;
        Ok((line.len() - typed.len(), paths))
    }
}

impl Helper for Assistant {}

/// An answer shown after the cursor, which no key takes into the entry.
pub struct Preview(String);

impl Hint for Preview {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

/// Allows only work that typing will not feel.
struct Moment(Instant);

impl Watch for Moment {
    fn check(&self) -> Result<(), String> {
        if self.0.elapsed() < Duration::from_millis(20) { Ok(()) } else { Err(String::new()) }
    }

    fn reserve(&self, bytes: usize) -> Result<(), String> {
        if bytes < 1 << 16 { Ok(()) } else { Err(String::new()) }
    }
}

impl Hinter for Assistant {
    type Hint = Preview;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Preview> {
        // Without colour it could not be told from what was typed.
        let wanted = self.color && cursor == line.len();
        wanted.then(|| self.repl.preview(line, Moment(Instant::now())))?.map(Preview)
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        // Two empty lines send the entry as it is, so that a forgotten bracket gets its error.
        let waits = self.repl.is_unfinished(context.input()) && !context.input().ends_with("\n\n");
        Ok(if waits { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let Completions::Words(completion) = self.repl.completions(line, cursor) else {
            return self.complete_path(&line[..cursor]);
        };
        let pair = |word: String| Pair { display: word.clone(), replacement: word };
        Ok((completion.range.start, completion.words.into_iter().map(pair).collect()))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _cursor: usize) -> Cow<'l, str> {
        if line.starts_with(':') {
            return line.into();
        }
        let mut painted = String::new();
        let mut done = 0;
        for (range, class) in self.repl.highlight(line) {
            let style = color(class).on_default();
            painted +=
                &format!("{}{style}{}{style:#}", &line[done..range.start], &line[range.clone()]);
            done = range.end;
        }
        (painted + &line[done..]).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        let style = color(TokenClass::Comment).on_default();
        format!("{style}{hint}{style:#}").into()
    }

    fn highlight_char(&self, _line: &str, _cursor: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

fn color(class: TokenClass) -> AnsiColor {
    match class {
        TokenClass::Comment => AnsiColor::BrightBlack,
        TokenClass::Text => AnsiColor::Green,
        TokenClass::Number => AnsiColor::Cyan,
        TokenClass::Dice => AnsiColor::Yellow,
        TokenClass::Keyword => AnsiColor::Magenta,
        TokenClass::Operator => AnsiColor::Blue,
    }
}
