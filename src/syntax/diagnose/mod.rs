//! Syntax errors in plain words. The grammar only says where it stopped; the tokens there say why.

mod dice;
mod forms;
mod site;
mod slips;

use super::layout::{Tidy, closer};
use super::scan::Kind;
use crate::base::{Error, Result};
use site::Site;

/// The error for a text that the grammar could not read past `position`.
pub fn explain(tidy: &Tidy, position: usize) -> Error {
    let site = Site::at_position(tidy, position);
    let explanations =
        [slips::foreign_comment, dice::slip, forms::line_of_block, slips::slip, forms::construct];
    explanations
        .iter()
        .find_map(|explain| explain(&site))
        .unwrap_or_else(|| plainly(&site))
        .at(site.span())
}

/// Refuses what the grammar would read in one way and the user may have meant in another.
pub fn refuse_ambiguities(tidy: &Tidy) -> Result<()> {
    let ambiguity = |site: Site| {
        Some(dice::threshold(&site).or_else(|| slips::thousands(&site))?.at(site.span()))
    };
    (0..tidy.tokens.len()).find_map(|index| ambiguity(Site::at(tidy, index))).map_or(Ok(()), Err)
}

fn plainly(site: &Site) -> Error {
    let (Some(previous), Some(found)) = (site.token(-1), site.token(0)) else {
        return site.missing("a value");
    };
    if previous.ends_value() && found.starts_value() {
        let fact =
            format!("something is missing between `{}` and `{}`", site.shown(-1), site.shown(0));
        let between = if site.opener().is_some_and(|opener| !opener.is("{")) {
            "a comma"
        } else {
            "a new line"
        };
        Error::mistake(fact)
            .with_hint(format!("put an operator such as `+` or `*` between them, or {between}"))
    } else if previous.ends_value() || previous.ends_statement() {
        site.unexpected()
    } else {
        site.missing("a value")
    }
}

/// The error for a stray character or a string with no end.
pub fn unreadable(tidy: &Tidy, index: usize) -> Error {
    let site = Site::at(tidy, index);
    let error = slips::foreign_comment(&site).unwrap_or_else(|| match tidy.tokens[index].kind {
        Kind::UnclosedText => Error::mistake("this string has no closing quote")
            .with_hint("a string ends on the line where it starts"),
        _ => slips::stray(&site),
    });
    error.at(site.span())
}

pub fn unclosed(tidy: &Tidy, opener: usize) -> Error {
    let token = &tidy.tokens[opener];
    let error = Error::mistake(format!("this `{}` is never closed", token.plain));
    error.at(tidy.span_of(token)).with_hint(format!("add the `{}` that ends it", closer(token)))
}

pub fn unmatched(tidy: &Tidy, index: usize) -> Error {
    let site = Site::at(tidy, index);
    let error = slips::foreign_comment(&site).unwrap_or_else(|| match site.opener() {
        None => Error::mistake(format!("this `{}` closes nothing", site.shown(0)))
            .with_hint("remove it, or add the bracket that opens it"),
        Some(opener) => Error::mistake(format!(
            "a `{}` is missing before this `{}`",
            closer(opener),
            site.shown(0)
        ))
        .at(site.span())
        .label(tidy.span_of(opener), "still open"),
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
