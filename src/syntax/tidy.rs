//! A source as the grammar reads it, with the way back to the source as typed.

use std::ops::Range;

use super::scan::Token;
use crate::base::{SourceId, Span};

pub struct Tidy<'a> {
    pub text: String,
    pub tokens: Vec<Placed<'a>>,
    /// The top-level statements, which are read apart so that a mistake in one hides none in the next.
    pub statements: Vec<Stretch>,
    pub typed: &'a str,
    pub source: SourceId,
}

pub struct Stretch {
    pub tokens: Range<usize>,
    /// The first token that is a stray character, a string with no end or a bracket with no partner.
    pub flaw: Option<usize>,
}

pub struct Placed<'a> {
    pub token: Token<'a>,
    /// Where it starts in the tidied text.
    pub start: usize,
    /// The innermost bracket around it. A closing bracket counts as inside its pair.
    pub opener: Option<usize>,
}

impl<'a> std::ops::Deref for Placed<'a> {
    type Target = Token<'a>;

    fn deref(&self) -> &Token<'a> {
        &self.token
    }
}

impl Placed<'_> {
    pub fn end(&self) -> usize {
        self.start + self.plain.len()
    }
}

impl Tidy<'_> {
    /// The place as typed of a range of the tidied text, less the white space at its ends.
    pub fn span(&self, range: Range<usize>) -> Span {
        let first =
            self.tokens.get(self.tokens.partition_point(|token| token.end() <= range.start));
        let last =
            self.tokens[..self.tokens.partition_point(|token| token.start < range.end)].last();
        let (Some(first), Some(last)) = (first, last) else { return self.typed_span(0..0) };
        let start = self.within(first, range.start).unwrap_or(first.typed.start);
        let end = self.within(last, range.end).unwrap_or(last.typed.end);
        self.typed_span(start..end.max(start))
    }

    /// The typed offset of a position inside a token, if the token was typed in its plain spelling.
    fn within(&self, token: &Placed, position: usize) -> Option<usize> {
        let inside = token.start < position && position < token.end();
        let as_typed =
            || token.typed.len() == token.plain.len() && self.typed[token.typed.clone()].is_ascii();
        (inside && as_typed()).then(|| token.typed.start + position - token.start)
    }

    pub fn is_sound(&self) -> bool {
        self.statements.iter().all(|statement| statement.flaw.is_none())
    }

    pub fn typed_span(&self, range: Range<usize>) -> Span {
        Span { source: self.source, start: range.start as u32, end: range.end as u32 }
    }

    pub fn span_of(&self, token: &Token) -> Span {
        self.typed_span(token.typed.clone())
    }
}
