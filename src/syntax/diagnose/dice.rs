//! The notations of other dice tools, and slips in wolf's own.

use super::site::Site;
use crate::base::Error;
use crate::syntax::words::{is_die, is_die_start, is_digits, is_keep};
use crate::text::msg;

/// `5d10!>=8`: other tools explode on 8 or more, where wolf's operators would compare the sum.
pub fn threshold(site: &Site) -> Option<Error> {
    let compares = |text: &str| text.starts_with(['=', '<', '>']) || text == "!=";
    let (marks, comparison, rest) = match site.text(0) {
        "!=" if site.typed().starts_with(['!', '！']) => {
            ("!", "==", if site.text(1) == "=" { 2 } else { 1 })
        }
        marks @ ("!" | "!!") if site.touches(1) && compares(site.text(1)) => {
            (marks, site.text(1), 2)
        }
        _ => return None,
    };
    let dice = die_before(site)?.text_until(site);
    let comparison = if comparison == "=" { "==" } else { comparison };
    let limit = if site.test(rest, |token| token.is_numeric() || token.is_name()) {
        site.shown(rest)
    } else {
        "n".into()
    };
    let method = if marks == "!" { "explode" } else { "compound" };
    // Roll20's `>` and `<` include the number.
    let faces = match comparison {
        ">" => ">=",
        "<" => "<=",
        other => other,
    };
    let mut hint = msg!(
        "explode-or-compare",
        method = method,
        on_faces = format!("{dice}.{method}({faces} {limit})"),
        on_sum = format!("{dice}{marks} {comparison} {limit}"),
    );
    if site.text(0) == "!=" {
        hint = msg!("or-is-not", hint = hint, form = format!("{dice} != {limit}"));
    } else if faces != comparison {
        hint = msg!("threshold-is-included", hint = hint, sign = comparison, limit = limit);
    }
    let error =
        Error::mistake(msg!("threshold-is-ambiguous", marks = site.text_until(&site.moved(rest))));
    Some(error.at(site.span().to(site.moved(rest - 1).span())).with_hint(hint))
}

/// The start of the die, with its suffixes, that this token touches.
fn die_before<'a>(site: &Site<'a>) -> Option<Site<'a>> {
    let mut end = *site;
    // A longer row of suffixes is past the limit on nesting.
    for _ in 0..=crate::base::limits::NESTING.most {
        if !end.touches(0) || end.token(-1).is_none() {
            return None;
        }
        end = end.moved(-1);
        let start = match end.text(0) {
            "!" | "!!" => continue,
            word if is_keep(word) => continue,
            word if is_die(word) => end,
            "%" => {
                Some(end).filter(|sign| sign.touches(0) && is_die_start(sign.text(-1)))?.moved(-1)
            }
            ")" => end
                .bracket()
                .filter(|open| open.touches(0) && is_die_start(open.text(-1)))?
                .moved(-1),
            _ => return None,
        };
        let counted = start.touches(0) && start.text(-1) == ")";
        let is_call = start.text(0).len() == 1 && start.text(1) == "(";
        return if counted { start.moved(-1).bracket() } else { Some(start).filter(|_| !is_call) };
    }
    None
}

pub fn slip(site: &Site) -> Option<Error> {
    [anydice, listed_faces, glued, parted].iter().find_map(|slip| slip(site))
}

/// AnyDice's `d{1, 1, 2}`.
fn listed_faces(site: &Site) -> Option<Error> {
    let brace = [0, 1]
        .map(|ahead| site.moved(ahead))
        .into_iter()
        .find(|brace| brace.text(0) == "{" && brace.touches(0) && is_die_start(brace.text(-1)))?;
    let count = brace.shown(-1).replace(['d', 'D'], "");
    let count = if count.is_empty() { "1" } else { &count };
    let faces = brace.moved(1).text_until(&brace.closer()?);
    let hint = msg!("anydice-faces", count = count, faces = faces);
    Some(Error::mistake(msg!("anydice-notation")).at(brace.span()).with_hint(hint))
}

/// BCDice's `K20@10` and `8DX@7`, at the `@` before the least critical roll.
pub fn critical(site: &Site) -> Option<Error> {
    let word = site.shown(-1).to_lowercase();
    let (count, rest) = split_digits(&word);
    let hint = match split_letters(rest).0 {
        _ if site.text(0) != "@" || !site.test(1, |token| token.is_numeric()) => return None,
        "k" if count.is_empty() => msg!("bcdice-power-table", critical = site.shown(1)),
        "dx" => msg!("bcdice-double-cross", count = count, critical = site.shown(1)),
        _ => return None,
    };
    Some(Error::mistake(msg!("bcdice-notation")).with_hint(hint))
}

fn anydice(site: &Site) -> Option<Error> {
    let outermost = std::iter::successors(Some(*site), Site::bracket).last()?;
    let inner = site.head();
    let hint = match (outermost.head().text(0), inner.text(0)) {
        (_, end @ ("highest" | "lowest")) if inner.text(2) == "of" => {
            let (count, dice) = (inner.shown(1), inner.shown(3));
            msg!("anydice-keep", dice = &dice, end = &end, count = &count)
        }
        (_, "explode") if site.opener().is_some_and(|opener| opener.is("[")) => {
            msg!("anydice-explode", dice = inner.shown(1))
        }
        ("output", _) => {
            msg!("anydice-output")
        }
        ("loop", _) => msg!("anydice-loop"),
        _ => return None,
    };
    Some(Error::mistake(msg!("anydice-notation")).with_hint(hint))
}

/// A word that starts like a number or a die and goes on as neither.
fn glued(site: &Site) -> Option<Error> {
    let numeric = |offset| {
        site.test(offset, |token| {
            token.is_numeric() && !is_digits(&token.plain) && !is_die(&token.plain)
        })
    };
    let site = if numeric(0) { *site } else { Some(site.moved(-1)).filter(|_| numeric(-1))? };
    let word = site.shown(0).to_lowercase();
    let (count, rest) = split_digits(&word);
    let (letters, rest) = split_letters(rest);
    let (sides, rest) = split_digits(rest);
    let (suffix, rest) = split_letters(rest);
    let (amount, _) = split_digits(rest);
    let amount = if amount.is_empty() { "1" } else { amount };
    let dice = format!("{count}d{sides}");
    let test = match site.text(1) {
        sign @ ("<" | "<=" | ">" | ">=") => format!("{sign} {}", site.shown(2)),
        _ => format!(">= {sides}"),
    };
    let hint = match (letters, suffix) {
        ("d", _) if sides.is_empty() && site.text(1) == "%" => return None,
        ("d", _) if sides.is_empty() => {
            msg!("give-sides", count = &count)
        }
        ("d", "k" | "h" | "b") => msg!("form-keep-highest", amount = &amount, dice = &dice),
        ("d", "d") => msg!("form-drop-lowest", amount = &amount, dice = &dice),
        ("d", "r" | "rr") => msg!("form-reroll", dice = &dice, amount = &amount),
        ("d", "ro") => msg!("form-reroll-once", dice = &dice, amount = &amount),
        ("d", "e" | "x") => msg!("form-explode-or-multiply", dice = &dice),
        ("d", _) => msg!("form-of-dice-suffix", dice = &dice),
        ("dx", _) => {
            let critical = if sides.is_empty() { "10" } else { sides };
            msg!("bcdice-double-cross", count = count, critical = critical)
        }
        (_, _) if sides.is_empty() => {
            msg!("multiply-name", count = &count, name = &word[count.len()..])
        }
        ("b", _) => {
            msg!("bcdice-successes", dice = &dice, test = &test)
        }
        ("r", _) => {
            msg!("bcdice-added-dice", dice = &dice, test = &test)
        }
        ("u", _) => msg!("bcdice-open-ended", dice = &dice),
        ("k", _) => msg!("form-roll-and-keep", count = &count, sides = &sides),
        ("e", _) => msg!("form-of-exponent", count = &count, sides = &sides),
        ("x", _) => msg!("multiply-numbers", count = &count, sides = &sides),
        _ => msg!("form-of-dice"),
    };
    Some(
        Error::mistake(msg!("unknown-number-or-die", word = site.shown(0)))
            .at(site.span())
            .with_hint(hint),
    )
}

/// A count and its die with something between them, or a count with no brackets.
fn parted(site: &Site) -> Option<Error> {
    let hint = match site.text(0) {
        keep if keep.strip_prefix('k').is_some_and(is_digits) && die_before(site).is_some() => {
            msg!("form-of-keep", count = &site.shown(0)[1..])
        }
        die if is_die(die)
            && site.test(0, |die| die.is_name())
            && site.test(-1, |count| count.ends_value()) =>
        {
            match site.text(-1) {
                count if is_digits(count) => {
                    msg!("no-space-in-dice", count = site.shown(-1), die = site.shown(0))
                }
                word if is_die(word) || site.moved(-1).starts_line() => return None,
                _ => msg!("count-in-brackets", die = site.shown(0)),
            }
        }
        _ => return None,
    };
    Some(site.unexpected().with_hint(hint))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|it: char| !it.is_ascii_digit()).unwrap_or(text.len()))
}

fn split_letters(text: &str) -> (&str, &str) {
    text.split_at(text.find(|it: char| it.is_ascii_digit()).unwrap_or(text.len()))
}
