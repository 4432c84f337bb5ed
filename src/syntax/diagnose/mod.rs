//! Syntax errors in plain words. The grammar only says where it stopped; the tokens there say why.

mod dice;
mod forms;
mod lines;
mod pastes;
mod site;
mod slips;

use super::layout::closer;
use super::scan::Kind;
use super::tidy::{Stretch, Tidy};
use crate::base::{Error, Result};
use crate::text::msg;
pub use pastes::warnings;
use site::Site;

/// The error for a statement that the grammar could not read past `position`.
pub fn explain(tidy: &Tidy, stretch: &Stretch, position: usize) -> Error {
    let site = Site::at_position(tidy, position);
    let explanations =
        [slips::foreign_comment, dice::slip, lines::line_of_block, slips::slip, forms::construct];
    pastes::prose(tidy, &tidy.tokens[stretch.tokens.clone()])
        .or_else(|| explanations.iter().find_map(|explain| explain(&site)))
        .unwrap_or_else(|| plainly(&site))
        .at(site.span())
}

/// Refuses what the grammar cannot be given, and what it would read in one way but may have been meant in another.
pub fn refuse_flaws(tidy: &Tidy, stretch: &Stretch) -> Result<()> {
    if let Some(index) = stretch.flaw {
        let prose = pastes::prose(tidy, &tidy.tokens[stretch.tokens.clone()]);
        return Err(prose.unwrap_or_else(|| match &tidy.tokens[index] {
            token if token.kind != Kind::Symbol => unreadable(tidy, index),
            token if token.starts_value() => unclosed(tidy, index),
            _ => unmatched(tidy, index),
        }));
    }
    let ambiguity = |site: Site| {
        Some(dice::threshold(&site).or_else(|| slips::thousands(&site))?.at(site.span()))
    };
    stretch.tokens.clone().find_map(|index| ambiguity(Site::at(tidy, index))).map_or(Ok(()), Err)
}

fn plainly(site: &Site) -> Error {
    let (Some(previous), Some(found)) = (site.token(-1), site.token(0)) else {
        return site.missing(msg!("missing-value"));
    };
    if previous.ends_value() && found.starts_value() {
        let fact = msg!("missing-between", left = site.shown(-1), right = site.shown(0));
        let between = if site.opener().is_some_and(|opener| !opener.is("{")) {
            msg!("between-comma")
        } else {
            msg!("between-new-line")
        };
        Error::mistake(fact).with_hint(msg!("put-operator-between", between = &between))
    } else if previous.ends_value() || previous.ends_statement() {
        site.unexpected()
    } else {
        site.missing(msg!("missing-value"))
    }
}

/// The error for a stray character or a string with no end.
fn unreadable(tidy: &Tidy, index: usize) -> Error {
    let site = Site::at(tidy, index);
    let error = slips::foreign_comment(&site).unwrap_or_else(|| match tidy.tokens[index].kind {
        Kind::UnclosedText => {
            Error::mistake(msg!("string-not-closed")).with_hint(msg!("string-ends-on-its-line"))
        }
        _ => dice::critical(&site).unwrap_or_else(|| slips::stray(&site)),
    });
    error.at(site.span())
}

fn unclosed(tidy: &Tidy, opener: usize) -> Error {
    let token = &tidy.tokens[opener];
    let error = Error::mistake(msg!("bracket-never-closed", bracket = &*token.plain));
    error.at(tidy.span_of(token)).with_hint(msg!("add-closing-bracket", bracket = closer(token)))
}

fn unmatched(tidy: &Tidy, index: usize) -> Error {
    let site = Site::at(tidy, index);
    let error = slips::foreign_comment(&site).unwrap_or_else(|| match site.opener() {
        None => Error::mistake(msg!("bracket-closes-nothing", bracket = site.shown(0)))
            .with_hint(msg!("remove-or-open-bracket")),
        Some(opener) => Error::mistake(msg!(
            "bracket-missing-before",
            bracket = closer(opener),
            found = site.shown(0)
        ))
        .at(site.span())
        .label(tidy.span_of(opener), msg!("bracket-still-open")),
    });
    error.at(site.span())
}

/// The start of a piece of source, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown: String =
        text.chars().take(LONGEST).map(|it| if it.is_control() { ' ' } else { it }).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown
}
