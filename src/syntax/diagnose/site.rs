//! A token where something went wrong, and its surroundings.

use super::excerpt;
use crate::base::{Error, Span};
use crate::syntax::scan::Kind;
use crate::syntax::tidy::{Placed, Tidy};
use crate::text::{Message, msg};

#[derive(Clone, Copy)]
pub struct Site<'a> {
    tidy: &'a Tidy<'a>,
    /// One past the last token at the end of the text.
    index: usize,
}

impl<'a> Site<'a> {
    pub fn at(tidy: &'a Tidy<'a>, index: usize) -> Self {
        Self { tidy, index }
    }

    /// The grammar skips the space after a token that it accepts, so a position before one is still in that token.
    pub fn at_position(tidy: &'a Tidy<'a>, position: usize) -> Self {
        let before_space = tidy.text.as_bytes().get(position) == Some(&b' ');
        Self::at(
            tidy,
            tidy.tokens
                .partition_point(|token| token.end() + usize::from(before_space) <= position),
        )
    }

    pub fn token(&self, offset: isize) -> Option<&'a Placed<'a>> {
        self.tidy.tokens.get(self.index.checked_add_signed(offset)?)
    }

    /// The plain spelling of a token near this one, or "" past either end.
    pub fn text(&self, offset: isize) -> &'a str {
        self.token(offset).map_or("", |token| &token.plain)
    }

    pub fn shown(&self, offset: isize) -> String {
        excerpt(self.text(offset))
    }

    pub fn typed(&self) -> &'a str {
        self.token(0).map_or("", |token| &self.tidy.typed[token.typed.clone()])
    }

    pub fn test(&self, offset: isize, test: impl FnOnce(&Placed) -> bool) -> bool {
        self.token(offset).is_some_and(test)
    }

    /// Whether a token follows the one before it with no space.
    pub fn touches(&self, offset: isize) -> bool {
        self.test(offset, |token| !token.spaced)
    }

    pub fn moved(&self, offset: isize) -> Self {
        Self { index: self.index.saturating_add_signed(offset), ..*self }
    }

    pub fn is(&self, other: &Site) -> bool {
        self.index == other.index
    }

    pub fn at_line_end(&self) -> bool {
        self.token(0).is_none_or(|token| token.kind == Kind::Newline)
    }

    /// At the end of a line there is nothing to point at, so this is the token before.
    pub fn span(&self) -> Span {
        let token = self.token(if self.at_line_end() { -1 } else { 0 });
        token.map_or(self.tidy.typed_span(0..0), |token| self.tidy.span_of(token))
    }

    /// The tidied text from this token up to another.
    pub fn text_until(&self, end: &Site) -> String {
        let start = |site: &Site| site.token(0).map_or(self.tidy.text.len(), |token| token.start);
        excerpt(self.tidy.text.get(start(self)..start(end)).unwrap_or_default().trim())
    }

    /// The site of the innermost bracket around this one.
    pub fn bracket(&self) -> Option<Self> {
        Some(Self::at(self.tidy, self.token(0)?.opener?))
    }

    /// The site of the bracket that closes this one.
    pub fn closer(&self) -> Option<Self> {
        let inside = (self.index + 1..self.tidy.tokens.len()).map(|at| Self::at(self.tidy, at));
        inside.take_while(|site| site.bracket().is_some_and(|it| it.index >= self.index)).last()
    }

    pub fn opener(&self) -> Option<&'a Placed<'a>> {
        self.bracket()?.token(0)
    }

    /// The tokens before this one in its statement or bracket, nearest first, less those in inner brackets.
    pub fn earlier(&self) -> impl Iterator<Item = Self> + use<'a> {
        let (tidy, opener) = (self.tidy, self.token(0).and_then(|token| token.opener));
        (opener.map_or(0, |opener| opener + 1)..self.index)
            .rev()
            .filter(move |&index| tidy.tokens[index].opener == opener)
            .take_while(move |&index| !tidy.tokens[index].ends_statement())
            .map(move |index| Self::at(tidy, index))
    }

    /// The first token of this one's statement or bracket.
    pub fn head(&self) -> Self {
        self.earlier().last().unwrap_or(*self)
    }

    /// This token and those before it on its line as typed, nearest first.
    pub fn earlier_on_line(&self) -> impl Iterator<Item = Self> + use<'a> {
        let step = |site: &Self| (!site.starts_line()).then(|| site.moved(-1));
        std::iter::successors(Some(*self), step)
    }

    pub fn starts_line(&self) -> bool {
        let Some(previous) = self.token(-1) else { return true };
        let gap_end = self.token(0).map_or(previous.typed.end, |token| token.typed.start);
        let gap = &self.tidy.typed[previous.typed.end..gap_end];
        previous.kind == Kind::Newline
            || gap.chars().any(|it| crate::syntax::characters::plain(it) == '\n')
    }

    /// The white space just before this token, in characters.
    pub fn indent(&self) -> usize {
        let before = &self.tidy.typed[..self.token(0).map_or(0, |token| token.typed.start)];
        before.chars().rev().take_while(|&it| crate::syntax::characters::plain(it) == ' ').count()
    }

    pub fn unexpected(&self) -> Error {
        Error::mistake(match self.text(0) {
            "" | "\n" => msg!("line-ends-too-soon"),
            _ => msg!("does-not-fit", found = self.shown(0)),
        })
    }

    pub fn missing(&self, what: Message) -> Error {
        if self.token(-1).is_none_or(|previous| previous.ends_statement()) {
            return Error::mistake(msg!("missing-before", what = &what, found = self.shown(0)));
        }
        let error = Error::mistake(msg!("missing-after", what = &what, found = self.shown(-1)));
        error.at(if self.at_line_end() {
            self.span()
        } else {
            self.moved(-1).span().to(self.span())
        })
    }
}
