//! Shows the right form of the line of a village, a plan, a role or a branch in which the grammar stopped.

use super::site::Site;
use crate::base::{Error, nearest};
use crate::syntax::words;
use crate::text::msg;

pub fn line_of_block(site: &Site) -> Option<Error> {
    let brace = site.bracket().filter(|bracket| bracket.text(0) == "{")?;
    match (brace.text(-2), brace.text(-1)) {
        ("role", _) => Some(site.unexpected().with_hint(msg!("form-of-role-lines"))),
        (_, "with") if brace.text(2) == ":" => None,
        (_, "village" | "with") => Some(trailing_comma(site).unwrap_or_else(|| fact(site))),
        (_, "plan") => order(site),
        (_, "branch") => arm(site),
        _ => None,
    }
}

/// A comma at the end of a fact, which draws the next one into it.
fn trailing_comma(site: &Site) -> Option<Error> {
    let is_end = matches!(site.text(0), "}" | ";");
    let next = if is_end { *site } else { site.earlier_on_line().last()? };
    let is_fact = next.test(0, |word| word.is_any(words::FACTS))
        || [0, -1].iter().any(|&at| site.test(at, |word| word.is_any(words::VERBS)));
    let is_listing = next.head().test(0, |word| word.is_any(words::FACTS));
    (next.text(-1) == "," && (is_end || is_fact && is_listing)).then(|| {
        let error = Error::mistake(msg!("trailing-comma")).at(next.moved(-1).span());
        error.with_hint(msg!("form-between-facts"))
    })
}

fn fact(site: &Site) -> Error {
    let head = site.head();
    let verb = site.earlier().find(|earlier| earlier.test(0, |word| word.is_any(words::VERBS)));
    let starts_next_fact = [*site, site.moved(-1)].iter().any(|word| {
        word.test(0, |it| it.is_any(words::FACTS)) && !head.is(word) && !word.starts_line()
    });
    let hint = match verb.unwrap_or(head).text(0) {
        _ if starts_next_fact => msg!("form-between-facts"),
        "roster" => {
            msg!("form-of-roster")
        }
        "day" | "night" => {
            msg!("form-of-day")
        }
        "seats" => msg!("form-of-seats"),
        "rules" => msg!("form-of-rules"),
        "suspect" => msg!("form-of-suspect"),
        "is" | "are" => {
            msg!("form-of-is")
        }
        "claims" | "claim" => {
            msg!("form-of-claims")
        }
        "finds" | "find" => msg!("form-of-finds"),
        "was" | "were" => {
            msg!("form-of-was")
        }
        _ => return unknown_fact(site),
    };
    site.unexpected().with_hint(hint)
}

fn unknown_fact(site: &Site) -> Error {
    let head = site.head();
    let suggestion = |known: &[&str]| {
        nearest(site.text(0), known.iter().copied()).map(|word| msg!("did-you-mean", word = word))
    };
    if !head.is(site) && !head.test(0, |first| first.is_name()) && site.text(-1) != "," {
        let hint = suggestion(words::VERBS);
        return site.unexpected().with_hint(hint.unwrap_or(msg!("form-after-seats")));
    }
    let word = if site.text(-1) == "," { *site } else { head };
    let name = word.shown(0);
    let hint = match word.text(0) {
        "nobody" | "none" | "no" | "noone" | "peace" => msg!("form-of-nobody"),
        _ if word.test(0, |word| word.is_name())
            && word.test(1, |next| next.is_any(words::VERBS) || next.is(",")) =>
        {
            msg!("form-of-seat-name", name = &name)
        }
        order if words::ORDERS.contains(&order) => msg!("order-outside-plan"),
        other => match nearest(other, words::FACTS.iter().copied()) {
            Some(fact) => msg!("did-you-mean", word = fact),
            None => msg!("form-of-fact"),
        },
    };
    Error::mistake(msg!("cannot-start-fact", name = &name)).at(word.span()).with_hint(hint)
}

fn order(site: &Site) -> Option<Error> {
    let head = site.head();
    let verb = head.shown(0);
    if !head.test(0, |first| first.is_any(words::ORDERS)) {
        let hint = match nearest(head.text(0), words::ORDERS.iter().copied()) {
            _ if verb == "if" => msg!("form-of-order-condition"),
            Some(order) => msg!("did-you-mean", word = order),
            None => msg!("form-of-order-start", orders = words::ORDERS.join(", ")),
        };
        return Some(
            Error::mistake(msg!("not-an-order", verb = &verb)).at(head.span()).with_hint(hint),
        );
    }
    let in_expression =
        site.earlier().any(|earlier| earlier.text(0) == "if") && site.text(0) != "by";
    let hint = match &*verb {
        _ if site.test(0, |word| word.is_any(words::ORDERS))
            || site.test(1, |word| word.is_any(words::ORDERS) && site.text(0) == ",") =>
        {
            msg!("form-between-orders")
        }
        _ if in_expression => return None,
        "call" => msg!("form-of-call"),
        "fake" => msg!("form-of-fake"),
        "report" => msg!("form-of-report"),
        _ => msg!("form-of-aim", verb = &verb),
    };
    Some(site.unexpected().with_hint(hint))
}

fn arm(site: &Site) -> Option<Error> {
    let nearest_mark =
        site.earlier().map(|earlier| earlier.text(0)).find(|text| matches!(*text, "=>" | ","));
    let in_value = nearest_mark == Some("=>") && site.text(0) != "=>";
    let hint = msg!("form-of-arm");
    (!in_value).then(|| site.unexpected().with_hint(hint))
}
