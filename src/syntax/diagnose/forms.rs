//! Shows the right form of the construct in which the grammar stopped.

use super::site::Site;
use crate::base::Error;
use crate::syntax::scan::Kind;
use crate::syntax::words;
use crate::text::{Message, msg};

/// The innermost construct that is under way, by its keyword or its bracket.
pub fn construct(site: &Site) -> Option<Error> {
    reserved_name(site)
        .or_else(|| choice(site))
        .or_else(|| statement(site))
        .or_else(|| bracketed(site))
}

fn reserved_name(site: &Site) -> Option<Error> {
    let in_parameters = site.bracket().is_some_and(|bracket| bracket.text(-2) == "fn");
    let needs_name =
        matches!(site.text(-1), "let" | "fn" | "for" | "table" | "role") || in_parameters;
    let fact = msg!("reserved-word-as-name", word = site.shown(0));
    (needs_name && site.test(0, |word| word.is_any(words::RESERVED)))
        .then(|| Error::mistake(fact).with_hint(msg!("pick-another-name")))
}

fn choice(site: &Site) -> Option<Error> {
    const FORM: Message = msg!("form-of-if");
    let keyword = site.earlier().find(|earlier| matches!(earlier.text(0), "if" | "else" | "for"));
    let after_value = site.test(-1, |previous| previous.ends_value());
    let is_filter = site.earlier().any(|earlier| earlier.text(0) == "for");
    match keyword {
        _ if site.text(0) == "if" && after_value => Some(site.unexpected().with_hint(FORM)),
        Some(keyword) if keyword.text(0) == "if" && !is_filter && site.text(-1) == "}" => {
            let hint = if site.test(0, |word| word.is_name()) { FORM } else { msg!("add-else") };
            Some(Error::mistake(msg!("if-without-else")).at(keyword.span()).with_hint(hint))
        }
        Some(keyword) if keyword.text(0) == "if" && !is_filter && after_value => {
            Some(site.missing(msg!("missing-brace")).with_hint(FORM))
        }
        Some(_) if site.text(-1) == "else" => {
            Some(site.missing(msg!("missing-brace")).with_hint(FORM))
        }
        _ if site.text(0) == "else" => {
            Some(Error::mistake(msg!("else-without-if")).with_hint(FORM))
        }
        _ => None,
    }
}

fn statement(site: &Site) -> Option<Error> {
    let in_parameters = site.bracket().filter(|bracket| bracket.text(-2) == "fn");
    let head = in_parameters.unwrap_or(*site).head();
    let in_body = site.earlier().any(|earlier| matches!(earlier.text(0), "=" | "{"));
    let at_top = site.opener().is_none();
    let after_value = site.test(-1, |previous| previous.ends_value());
    let hint = match head.text(0) {
        "let" | "fn" if head.is(site) => {
            msg!("place-of-definition")
        }
        "let" if !in_body && head.text(2) == "(" => msg!("function-is-not-let"),
        "let" if !in_body => msg!("form-of-let"),
        "fn" if !in_body => {
            msg!("form-of-fn")
        }
        "for" => {
            msg!("form-for-loop")
        }
        "table" if at_top && !in_body => {
            msg!("form-of-table")
        }
        "simulate" if at_top && after_value => msg!("form-of-simulate"),
        "use" if at_top => msg!("form-of-use"),
        "role" if at_top => msg!("form-of-role"),
        "compare" if at_top && after_value => msg!("form-of-compare"),
        _ if site.text(-2) == "for" || site.text(-1) == "for" => {
            msg!("form-of-for")
        }
        _ if site.text(-1) == "with" => msg!("form-of-with"),
        _ if head.test(0, |seat| seat.kind == Kind::Text)
            && site.test(0, |verb| verb.is_any(words::VERBS)) =>
        {
            msg!("line-outside-village")
        }
        _ if at_top && site.text(0) == ":" => msg!("form-of-caption"),
        _ if at_top && site.text(0) == "," => {
            msg!("form-side-by-side")
        }
        _ => return None,
    };
    Some(site.unexpected().with_hint(hint))
}

fn bracketed(site: &Site) -> Option<Error> {
    if site.text(-1) == ")"
        && site.moved(-1).earlier().any(|earlier| earlier.text(0) == ",")
        && !site.moved(-1).bracket()?.test(-1, |callee| callee.ends_value())
    {
        return Some(
            site.missing(msg!("missing-arrow")).with_hint(msg!("form-of-list-or-function")),
        );
    }
    let bracket = site.bracket()?;
    let after_value = bracket.test(-1, |previous| previous.ends_value());
    let in_table = bracket.opener().is_none() && bracket.head().text(0) == "table";
    let in_record = bracket.text(2) == ":" && !after_value;
    let hint = match (bracket.text(0), site.text(0)) {
        ("(", ",") if !after_value => msg!("form-of-list"),
        ("(", "for") => msg!("form-of-comprehension"),
        ("(" | "[", ":") => msg!("form-of-record-or-range"),
        ("{", ":") if in_table => msg!("form-of-caption"),
        ("{", _) if in_table => return None,
        ("{", _) if in_record => {
            msg!("form-of-record")
        }
        ("{", ":") => {
            msg!("form-of-record-in-block")
        }
        ("{", ",") => msg!("form-of-list"),
        ("{", "}")
            if site.text(-1) == "{"
                || site.test(-1, |it| it.ends_value() || it.ends_statement()) =>
        {
            return Some(
                Error::mistake(msg!("block-without-value")).with_hint(msg!("end-block-with-value")),
            );
        }
        ("{", _)
            if site.test(-1, |previous| previous.ends_statement())
                && site
                    .test(0, |next| next.starts_value() || next.is_any(&["let", "fn", "if"])) =>
        {
            msg!("form-of-block")
        }
        _ => return None,
    };
    Some(site.unexpected().with_hint(hint))
}
