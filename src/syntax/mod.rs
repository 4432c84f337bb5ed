//! Text to syntax tree.
//!
//! `decode` turns bytes into text. `scan` cuts it into tokens and gives each its plain spelling,
//! `layout` matches brackets and decides which newlines count, the grammar reads each tidied statement,
//! and `build` makes the tree, with spans that point into the text as typed. Where the grammar
//! stops, `diagnose` says why.

pub mod ast;
mod build;
mod characters;
mod decode;
mod diagnose;
mod grammar;
mod highlight;
mod layout;
pub mod log;
mod scan;
#[cfg(test)]
mod tests;
mod tidy;
mod words;

pub use decode::{Decoded, Encoding, decode};
pub use highlight::{TokenClass, highlight, highlight_in};
pub use layout::{continues, is_blank, is_unfinished, one_line};
pub use scan::{names_around, words_in};
pub use words::keywords;

use crate::base::{Budget, Error, ErrorKind, Result, SourceId, Span, limits};
use ast::{Question, Statement, StatementKind};
use log::Setting;
use tidy::{Stretch, Tidy};

/// After this many, the text is more likely no script at all.
const MOST_ERRORS: usize = 10;

/// The script, or its first error.
pub fn parse(text: &str, source: SourceId) -> Result<ast::Script> {
    read(text, source, Setting::default(), &Budget::default())
        .map_err(|mut errors| errors.remove(0))
}

/// The script, or the first error of each statement that has one. Nothing is read past a limit.
pub fn read(
    text: &str,
    source: SourceId,
    setting: Setting,
    budget: &Budget,
) -> Result<ast::Script, Vec<Error>> {
    let (script, errors) = read_sound_part(text, source, setting, budget);
    if errors.is_empty() { Ok(script) } else { Err(errors) }
}

/// The statements that have no error, and the first error of each other.
pub fn read_sound_part(
    text: &str,
    source: SourceId,
    setting: Setting,
    budget: &Budget,
) -> (ast::Script, Vec<Error>) {
    let mut script =
        ast::Script { text: text.into(), statements: Vec::new(), warnings: Vec::new() };
    let tidy = limits::SOURCE_BYTES
        .check(text.len())
        .and_then(|()| layout::tidy(text, source, setting, budget));
    let tidy = match tidy {
        Ok(tidy) => tidy,
        Err(error) => return (script, vec![error.at(Span { source, start: 0, end: 0 })]),
    };
    let mut errors = Vec::new();
    for stretch in &tidy.statements {
        match statement(&tidy, stretch, budget) {
            Ok(read) => read.into_iter().for_each(|it| add(it, &mut script.statements)),
            Err(error) => errors.push(error),
        }
        if is_last_error(&errors) {
            break;
        }
    }
    if !setting.goes_on {
        end_log(&mut script.statements);
    }
    if errors.is_empty() {
        script.warnings = diagnose::warnings(&tidy);
    }
    (script, errors)
}

/// Whether it is of no use to look for more.
pub fn is_last_error(errors: &[Error]) -> bool {
    errors.len() >= MOST_ERRORS || errors.last().is_some_and(|it| it.kind != ErrorKind::Mistake)
}

/// Lines of a log in a row are one statement, so that the log is not copied for each.
fn add(statement: Statement, statements: &mut Vec<Statement>) {
    match (statements.last_mut(), statement.kind) {
        (Some(Statement { kind: StatementKind::Log(lines), span }), StatementKind::Log(more))
            if !ast::starts_log(&more) =>
        {
            lines.extend(more);
            *span = span.to(statement.span);
        }
        (_, kind) => statements.push(Statement { kind, span: statement.span }),
    }
}

/// A log that asks nothing ends with `who` and `views`.
fn end_log(statements: &mut Vec<Statement>) {
    use StatementKind::{AskLog, Define, Log, Role, Use};
    let is_log = statements.iter().any(|it| matches!(it.kind, Log(_)));
    let is_silent =
        statements.iter().all(|it| matches!(it.kind, Log(_) | Define(_) | Role(_) | Use(_)));
    if let Some(last) = statements.last().filter(|_| is_log && is_silent) {
        let span = Span { start: last.span.end, ..last.span };
        statements.extend(
            [Question::Who, Question::Views].map(|it| Statement { kind: AskLog(it), span }),
        );
    }
}

fn statement(tidy: &Tidy, stretch: &Stretch, budget: &Budget) -> Result<Option<ast::Statement>> {
    diagnose::refuse_flaws(tidy, stretch)?;
    let tokens = &tidy.tokens[stretch.tokens.clone()];
    let start = tokens[0].start;
    let end = tidy.tokens.get(stretch.tokens.end).map_or(tidy.text.len(), |next| next.start);
    let script = grammar::read_script(&tidy.text[start..end])
        .map_err(|position| diagnose::explain(tidy, stretch, start + position))?;
    build::statement(tidy, start, script, budget)
}
