//! Habits from other languages and from written mathematics.

use super::site::Site;
use crate::base::{Error, nearest};
use crate::syntax::scan::Kind;
use crate::syntax::tidy::Placed;
use crate::syntax::words;
use crate::text::msg;

/// `// comment` and `/* comment */`, which go wrong somewhere after their start.
pub fn foreign_comment(site: &Site) -> Option<Error> {
    let is_word = |token: &Placed| {
        matches!(token.kind, Kind::Word | Kind::Stray) && !token.is_any(words::RESERVED)
    };
    let is_prose = |mark: &Site| {
        !mark.test(-1, |it| it.ends_value()) || (mark.test(1, is_word) && mark.test(2, is_word))
    };
    let opens_comment = |mark: &Site| match mark.text(0) {
        "//" => mark.starts_line() || is_prose(mark),
        "/" => mark.touches(1) && mark.text(1).starts_with('*'),
        _ => false,
    };
    let mark = site.earlier_on_line().filter(opens_comment).last()?;
    let error = Error::mistake(msg!("foreign-comment")).at(mark.span());
    Some(error.with_hint(msg!("form-of-comment")))
}

/// `max(1,000)` would be read as two numbers.
pub fn thousands(site: &Site) -> Option<Error> {
    let group = site.text(0);
    let is_group = group.len() == 3 && group.starts_with('0') && words::is_digits(group);
    (is_group && follows_digits_and_comma(site)).then(|| comma_in_number(site))
}

fn follows_digits_and_comma(site: &Site) -> bool {
    site.text(-1) == ","
        && site.touches(0)
        && site.touches(-1)
        && site.test(-2, |number| number.is_numeric())
}

fn comma_in_number(site: &Site) -> Error {
    let (before, after) = (site.shown(-2), site.shown(0));
    let hint = match after.len() {
        3 => msg!("form-of-thousands", before = &before, after = &after),
        _ => msg!("form-of-decimal", before = &before, after = &after),
    };
    Error::mistake(msg!("comma-in-number"))
        .at(site.moved(-2).span().to(site.span()))
        .with_hint(hint)
}

pub fn stray(site: &Site) -> Error {
    let character = site.text(0).chars().next().unwrap_or_default();
    let hint = match character {
        '\'' | '‘' | '’' => msg!("form-of-string"),
        '`' => msg!("remove-backticks"),
        '&' => msg!("write-and"),
        '|' => msg!("write-or-or-given"),
        '?' => msg!("form-for-question-mark"),
        '~' | '〜' => msg!("form-of-range"),
        '・' | '･' | '·' => {
            msg!("form-for-middle-dot")
        }
        '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' => msg!("form-of-power"),
        '¼'..='¾' | '⅐'..='⅞' => msg!("form-of-fraction"),
        '√' => msg!("form-of-root"),
        '\\' | '¥' => msg!("form-of-long-line"),
        '」' | '』' | '｣' => msg!("quote-closes-nothing"),
        '【' | '】' | '〔' | '〕' => msg!("form-of-list-or-string"),
        '\u{fffd}' => {
            msg!("text-was-garbled")
        }
        _ => msg!("form-of-name"),
    };
    let is_visible = character.escape_debug().len() == 1 || character.is_ascii_graphic();
    let fact = match is_visible {
        true => msg!("stray-character", character = character),
        false => msg!("stray-invisible-character", code = format!("{:04X}", u32::from(character))),
    };
    Error::mistake(fact).with_hint(hint)
}

pub fn slip(site: &Site) -> Option<Error> {
    [operator, equals_sign, number, first_word].iter().find_map(|slip| slip(site))
}

fn operator(site: &Site) -> Option<Error> {
    // The grammar reads the first half of some of these before it stops.
    let after = |sign: &str| site.text(-1) == sign && site.touches(0);
    let after_value = site.test(-1, |previous| previous.ends_value());
    let hint = match site.text(0) {
        ":" if site.starts_line() && site.touches(1) => {
            msg!("command-outside-repl")
        }
        "&&" => msg!("write-and"),
        "||" => msg!("write-or"),
        "**" => msg!("form-of-power"),
        "<>" => msg!("write-not-equal"),
        "!" | "!!" if !after_value => msg!("write-not"),
        "=" if after("==") || after("!=") => msg!("write-equal-or-not"),
        "=" if ["+", "-", "*", "/"].into_iter().any(after) => {
            msg!("names-never-change")
        }
        "=" if [">", "<", "!", "="].contains(&site.text(-1)) => {
            msg!("no-space-in-comparison")
        }
        "=" if site.text(1) == "<" && site.touches(1) => msg!("write-at-most"),
        "=>" => msg!("form-for-fat-arrow"),
        "%" => msg!("form-of-remainder-or-percent"),
        _ if site.text(-1) == "%" && site.test(0, |next| next.starts_value() && !next.is("{")) => {
            return Some(
                Error::mistake(msg!("percent-is-no-remainder"))
                    .at(site.moved(-1).span())
                    .with_hint(msg!("form-of-remainder")),
            );
        }
        "+" | "*" | "/" | "^" if site.starts_line() && site.token(-1).is_some() => {
            msg!("space-after-leading-operator")
        }
        "<" | "<=" | ">" | ">=" | "==" | "!=" if matches!(site.text(-1), "and" | "or") => {
            msg!("give-comparison-both-sides")
        }
        "is" if after_value && !site.head().test(0, |seat| seat.kind == Kind::Text) => {
            msg!("write-equal")
        }
        _ => return None,
    };
    Some(site.unexpected().with_hint(hint))
}

fn equals_sign(site: &Site) -> Option<Error> {
    if site.text(0) != "=" || !site.test(-1, |previous| previous.ends_value()) {
        return None;
    }
    let head = site.head();
    let left = head.text_until(site);
    let names_nothing_yet = !site.earlier().any(|earlier| earlier.text(0) == "=");
    if matches!(head.text(0), "let" | "fn") && names_nothing_yet {
        return None;
    }
    let starts_statement = head.test(0, |first| first.is_name() && !first.is_any(words::COMMANDS))
        && !site.earlier().any(|earlier| earlier.text(0) == "if")
        && site.opener().is_none_or(|opener| opener.is("{"));
    let hint = match (starts_statement, head.text(1)) {
        (true, "=") => {
            msg!("let-or-compare", left = &left)
        }
        (true, "(") => msg!("fn-or-compare", left = &left),
        (true, _) if head.test(1, |second| second.is_name()) => return None,
        _ => msg!("write-equal"),
    };
    Some(Error::mistake(msg!("single-equals-sign")).with_hint(hint))
}

fn number(site: &Site) -> Option<Error> {
    let numeric = |offset| site.test(offset, |token| token.is_numeric());
    if site.text(0) == ","
        && site.opener().is_none()
        && follows_digits_and_comma(&site.moved(1))
        && numeric(1)
    {
        return Some(comma_in_number(&site.moved(1)));
    }
    let hint = match (site.text(-1), site.text(0)) {
        ("..", ".") => msg!("range-has-two-dots"),
        (_, ".") if numeric(1) => msg!("zero-before-point"),
        (".", _) if numeric(0) => msg!("form-of-index-or-decimal"),
        (".", _) => {
            return Some(site.missing(msg!("missing-name")).with_hint(msg!("form-after-dot")));
        }
        _ => return None,
    };
    Some(site.unexpected().with_hint(hint))
}

/// A statement that starts with a word that is no command here.
fn first_word(site: &Site) -> Option<Error> {
    let head = site.head();
    let captioned = head.text(1) == ":";
    let word = if captioned { head.moved(2) } else { head };
    let in_statement = site.opener().is_none_or(|opener| opener.is("{"));
    let is_command = word.test(0, |word| word.is_any(words::COMMANDS));
    let stops_after_word =
        word.moved(1).is(site) && site.test(0, |next| next.starts_value() || next.is("if"));
    if !stops_after_word || !word.test(0, |word| word.is_name()) {
        return None;
    }
    let shown = word.shown(0);
    let hint = match word.text(0) {
        _ if is_command && captioned => {
            msg!("caption-after-command", shown = &shown)
        }
        _ if is_command && site.opener().is_some() => {
            let error = Error::mistake(msg!("command-inside-brackets", shown = &shown));
            return Some(error.at(word.span()).with_hint(msg!("give-command-a-line")));
        }
        _ if is_command || !in_statement => return None,
        "var" | "const" | "val" | "set" => msg!("form-of-let"),
        "def" | "function" | "func" | "fun" => msg!("form-of-short-fn"),
        "return" => msg!("leave-return-out"),
        "print" | "show" | "echo" => {
            msg!("leave-print-out", shown = &shown)
        }
        "while" => msg!("loop-is-a-function"),
        "import" | "include" | "load" => msg!("form-of-use"),
        "P" | "mean" | "odds" | "solve" | "play" => msg!("form-of-query", shown = &shown),
        "village" | "plan" | "branch" => {
            msg!("form-of-braced-value", shown = &shown)
        }
        fact if words::FACTS.contains(&fact) => {
            msg!("line-outside-village")
        }
        order if words::ORDERS.contains(&order) => {
            msg!("line-outside-plan")
        }
        other => {
            let starters = words::COMMANDS.iter().chain(&["let", "fn", "if"]).copied();
            msg!("did-you-mean", word = nearest(other, starters)?)
        }
    };
    Some(
        Error::mistake(msg!("cannot-start-statement", shown = &shown))
            .at(word.span())
            .with_hint(hint),
    )
}
