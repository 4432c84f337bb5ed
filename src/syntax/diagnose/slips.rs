//! Habits from other languages and from written mathematics.

use super::site::Site;
use crate::base::{Error, nearest};
use crate::syntax::layout::Placed;
use crate::syntax::scan::Kind;
use crate::syntax::words;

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
    let error = Error::mistake("comments start with `#`").at(mark.span());
    Some(error.with_hint("write `# comment`; in wolf, `//` divides and rounds down"))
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
        3 => format!(
            "write `{before}_{after}` for one number, or put a space after the comma for two"
        ),
        _ => format!("write `{before}.{after}` for a decimal"),
    };
    Error::mistake("a comma cannot be part of a number")
        .at(site.moved(-2).span().to(site.span()))
        .with_hint(hint)
}

pub fn stray(site: &Site) -> Error {
    let character = site.text(0).chars().next().unwrap_or_default();
    let hint = match character {
        '\'' | '‘' | '’' => "a string takes double quotes: \"Aki\"",
        '`' => "remove the backticks around the pasted text",
        '&' => "write `and`",
        '|' => "write `or`; for a condition, write `P(a given b)`",
        '?' => "write `if c { a } else { b }`; to ask for a chance, write `P(c)`",
        '~' | '〜' => "a range is written `1..6`",
        '・' | '･' | '·' => {
            "write `*` to multiply, `/` to divide, or `,` between the members of a list"
        }
        '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' => "a power is written `x ^ 2`",
        '¼'..='¾' | '⅐'..='⅞' => "a fraction is written `1/2`",
        '√' => "write `sqrt(x)`",
        '\\' | '¥' => "a line goes on by itself after an operator or a comma, and inside `( )`",
        '」' | '』' | '｣' => "this quote closes no string",
        '【' | '】' | '〔' | '〕' => "a list is written `[1, 2]`, and a string \"Aki\"",
        '\u{fffd}' => {
            "the text was damaged by a change of encoding; copy it again from the original"
        }
        _ => "outside a \"string\" or a # comment, names are made of letters, digits and `_`",
    };
    let is_visible = character.escape_debug().len() == 1 || character.is_ascii_graphic();
    let shown = if is_visible {
        format!("`{character}`")
    } else {
        format!("the character U+{:04X}", u32::from(character))
    };
    Error::mistake(format!("{shown} means nothing in wolf")).with_hint(hint)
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
            "commands such as `:help` work only in the REPL: run `wolf -i`"
        }
        "&&" => "write `and`",
        "||" => "write `or`",
        "**" => "a power is written `x ^ 2`",
        "<>" => "write `!=`",
        "!" | "!!" if !after_value => "write `not`",
        "=" if after("==") || after("!=") => "write `==` or `!=`",
        "=" if ["+", "-", "*", "/"].into_iter().any(after) => {
            "a name never changes: give the new value a new name"
        }
        "=" if [">", "<", "!", "="].contains(&site.text(-1)) => {
            "write `>=`, `<=`, `!=` and `==` with no space inside"
        }
        "=" if site.text(1) == "<" && site.touches(1) => "write `<=`",
        "=>" => "write `>=` to compare, or `x -> x + 1` for a function",
        "%" => "for a remainder, write `10 mod 3`; a percentage is written `35%`, with no space",
        _ if site.text(-1) == "%" && site.test(0, |next| next.starts_value() && !next.is("{")) => {
            return Some(
                Error::mistake("`%` makes a percentage")
                    .at(site.moved(-1).span())
                    .with_hint("for a remainder, write `10 mod 3`"),
            );
        }
        "+" | "*" | "/" | "^" if site.starts_line() && site.token(-1).is_some() => {
            "to go on from the line above, put a space after the operator"
        }
        "<" | "<=" | ">" | ">=" | "==" | "!=" if matches!(site.text(-1), "and" | "or") => {
            "give each comparison both sides: `x -> x >= 3 and x <= 5`"
        }
        "is" if after_value && !site.head().test(0, |seat| seat.kind == Kind::Text) => {
            "to compare, write `==`"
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
            format!("to name a value, write `let {left} = ...`; to compare, write `{left} == ...`")
        }
        (true, "(") => format!(
            "to define a function, write `fn {left} = ...`; to compare, write `{left} == ...`"
        ),
        (true, _) if head.test(1, |second| second.is_name()) => return None,
        _ => "to compare, write `==`".to_owned(),
    };
    Some(Error::mistake("a single `=` belongs only in `let` and `fn`").with_hint(hint))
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
        ("..", ".") => "a range has two dots: `1..6`",
        (_, ".") if numeric(1) => "write a zero before the point: `0.5`",
        (".", _) if numeric(0) => "write `xs[1]` for a member of a list, or `0.5` for a decimal",
        (".", _) => {
            return Some(
                site.missing("a name")
                    .with_hint("after `.` comes a field or a method, as in `3d6.count(6)`"),
            );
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
            format!("the caption goes after the command: `{shown} \"caption\": ...`")
        }
        _ if is_command && site.opener().is_some() => {
            let error = Error::mistake(format!(
                "`{shown}` is a command, and commands stand only at top level"
            ));
            return Some(
                error.at(word.span()).with_hint("give it a line of its own, outside all brackets"),
            );
        }
        _ if is_command || !in_statement => return None,
        "var" | "const" | "val" | "set" => "write `let name = value`".to_owned(),
        "def" | "function" | "func" | "fun" => "write `fn name(x) = value`".to_owned(),
        "return" => "a block's value is its last line, so leave `return` out".to_owned(),
        "print" | "show" | "echo" => {
            format!("an expression on a line of its own is shown, so leave `{shown}` out")
        }
        "while" => "a loop is a function that calls itself".to_owned(),
        "import" | "include" | "load" => "write `use \"other.wolf\"`".to_owned(),
        "P" | "mean" | "odds" | "solve" | "play" => format!("write `{shown}(...)`, with brackets"),
        "village" | "plan" | "branch" => {
            format!("write `{shown} {{ ... }}`, or name it: `let name = {shown} {{ ... }}`")
        }
        fact if words::FACTS.contains(&fact) => {
            "this line belongs inside `village { ... }`".to_owned()
        }
        order if words::ORDERS.contains(&order) => {
            "this line belongs inside `plan { ... }`".to_owned()
        }
        other => {
            let starters = words::COMMANDS.iter().chain(&["let", "fn", "if"]).copied();
            format!("did you mean `{}`?", nearest(other, starters)?)
        }
    };
    Some(
        Error::mistake(format!("`{shown}` cannot start a statement like this"))
            .at(word.span())
            .with_hint(hint),
    )
}
