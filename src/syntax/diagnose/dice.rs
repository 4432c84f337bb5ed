//! The notations of other dice tools, and slips in wolf's own.

use super::site::Site;
use crate::base::Error;
use crate::syntax::words::{is_die, is_die_start, is_digits, is_keep};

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
    let mut hint = format!(
        "to {method} on those faces, write `{dice}.{method}({comparison} {limit})`; \
         to compare the sum, write `{dice}{marks} {comparison} {limit}`"
    );
    if site.text(0) == "!=" {
        hint += &format!("; for \"is not\", write `{dice} != {limit}`");
    }
    let error = Error::mistake(format!(
        "`{}` after a die can be read in more than one way",
        site.text_until(&site.moved(rest))
    ));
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
    anydice(site).or_else(|| glued(site)).or_else(|| parted(site))
}

fn anydice(site: &Site) -> Option<Error> {
    let outermost = std::iter::successors(Some(*site), Site::bracket).last()?;
    let inner = site.head();
    let hint = match (outermost.head().text(0), inner.text(0)) {
        (_, end @ ("highest" | "lowest")) if inner.text(2) == "of" => {
            let (count, dice) = (inner.shown(1), inner.shown(3));
            format!("write `{dice}.{end}({count})` on a line of its own; no `output` is needed")
        }
        (_, "explode") if site.opener().is_some_and(|opener| opener.is("[")) => {
            format!("write `{}!`", inner.shown(1))
        }
        ("output", _) => {
            "an expression on a line of its own is shown: `3d6`, or `\"caption\": 3d6`".to_owned()
        }
        ("loop", _) => "write `table n in 1..5 { (n)d6 }`".to_owned(),
        _ => return None,
    };
    Some(
        Error::mistake("this is AnyDice's notation, which wolf spells differently").with_hint(hint),
    )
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
            format!("give the number of sides: `{count}d6`, or `{count}d(sides)`")
        }
        ("d", "k" | "h" | "b") => format!("to keep the highest {amount}, write `{dice}kh{amount}`"),
        ("d", "d") => format!("to drop the lowest {amount}, write `{dice}dl{amount}`"),
        ("d", "r" | "rr") => format!("write `{dice}.reroll({amount})`"),
        ("d", "ro") => format!("write `{dice}.reroll_once({amount})`"),
        ("d", "e" | "x") => format!("to explode, write `{dice}!`; to multiply, write `{dice} * n`"),
        ("d", _) => format!(
            "dice take `!`, `!!`, `kh`, `kl`, `dh` and `dl`, or methods such as `{dice}.count(>= 5)`"
        ),
        (_, _) if sides.is_empty() => format!(
            "to multiply, write `{count} * {}`; a name cannot start with a digit",
            &word[count.len()..]
        ),
        ("b", _) => {
            format!("to count the dice that succeed, as BCDice does, write `{dice}.count({test})`")
        }
        ("r", _) => {
            format!("for BCDice's added dice, write `{dice}.explode({test}).count({test})`")
        }
        ("u", _) => format!("for BCDice's open-ended dice, write `max({dice}!!)`"),
        ("k", _) => format!("to roll {count} and keep {sides}, write `{count}d10!!kh{sides}`"),
        ("e", _) => format!("write `{count} * 10^{sides}`"),
        ("x", _) => format!("to multiply, write `{count} * {sides}`"),
        _ => "dice are written `3d6`, and a name cannot start with a digit".to_owned(),
    };
    Some(
        Error::mistake(format!("`{}` is not a number or a die that wolf knows", site.shown(0)))
            .at(site.span())
            .with_hint(hint),
    )
}

/// A count and its die with something between them, or a count with no brackets.
fn parted(site: &Site) -> Option<Error> {
    let hint = match site.text(0) {
        keep if keep.strip_prefix('k').is_some_and(is_digits) && die_before(site).is_some() => {
            format!("to keep the highest dice, write `kh{}`", &site.shown(0)[1..])
        }
        die if is_die(die)
            && site.test(0, |die| die.is_name())
            && site.test(-1, |count| count.ends_value()) =>
        {
            match site.text(-1) {
                count if is_digits(count) => {
                    format!("write `{}{}`, with no space", site.shown(-1), site.shown(0))
                }
                word if is_die(word) || site.moved(-1).starts_line() => return None,
                _ => format!(
                    "put the count in brackets, with no space after them: `(n){}`",
                    site.shown(0)
                ),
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
