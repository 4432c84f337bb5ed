//! Text to syntax tree.
//!
//! `decode` turns bytes into text. `scan` cuts it into tokens and gives each its plain spelling,
//! `layout` matches brackets and decides which newlines count, the grammar reads the tidied text,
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
mod scan;
#[cfg(test)]
mod tests;
mod words;

pub use decode::decode;
pub use highlight::{TokenClass, highlight};
pub use layout::{is_unfinished, one_line};
pub use words::keywords;

use crate::base::{Result, SourceId, Span, limits};

pub fn parse(text: &str, source: SourceId) -> Result<ast::Script> {
    limits::SOURCE_BYTES
        .check(text.len())
        .map_err(|error| error.at(Span { source, start: 0, end: 0 }))?;
    let tidy = layout::tidy(text, source)?;
    diagnose::refuse_ambiguities(&tidy)?;
    let script =
        grammar::read_script(&tidy.text).map_err(|position| diagnose::explain(&tidy, position))?;
    Ok(ast::Script { text: text.into(), statements: build::statements(&tidy, script)? })
}
