//! Shows the right form of the line or construct in which the grammar stopped.

use super::site::Site;
use crate::base::{Error, nearest};
use crate::syntax::scan::Kind;
use crate::syntax::words;

/// A line of a village, a plan, a role or a branch.
pub fn line_of_block(site: &Site) -> Option<Error> {
    let brace = site.bracket().filter(|bracket| bracket.text(0) == "{")?;
    match (brace.text(-2), brace.text(-1)) {
        ("role", _) => Some(site.unexpected().with_hint(
            "a role is written `role miller { team town; reads wolf; names \"粉屋\" }`, with `;` or a new line between traits",
        )),
        (_, "village" | "with") => Some(fact(site)),
        (_, "plan") => order(site),
        (_, "branch") => arm(site),
        _ => None,
    }
}

fn fact(site: &Site) -> Error {
    let head = site.head();
    let verb = site.earlier().find(|earlier| earlier.test(0, |word| word.is_any(words::VERBS)));
    let starts_next_fact = [*site, site.moved(-1)].iter().any(|word| {
        word.test(0, |it| it.is_any(words::FACTS)) && !head.is(word) && !word.starts_line()
    });
    let hint = match verb.unwrap_or(head).text(0) {
        _ if starts_next_fact => "facts are parted by `;` or a new line, with no comma",
        "roster" => {
            "write `roster 3 villager, seer, 2 wolf` or `roster \"村3占狼2\"`; a count that is worked out goes in brackets: `(n - 1) villager`"
        }
        "day" | "night" => {
            "write `day 2` or `night 0`; a number that is worked out goes in brackets: `day (n)`"
        }
        "seats" => "write `seats \"Aki\", \"Ben\"`, with the names in quotes",
        "rules" => "write `rules reveal, may_pass`, with commas between the rules",
        "suspect" => "write `suspect \"Aki\" 2` to make that seat twice as likely a wolf",
        "is" | "are" => {
            "write `\"Aki\" is seer`, `is wolf or madman`, `is not wolf`, `is dead` or `was bitten`"
        }
        "claims" | "claim" => {
            "write `\"Aki\" claims seer`, or `3 claim guard or cat` for a joint claim"
        }
        "finds" | "find" => "write `\"Aki\" finds \"Ben\" wolf` or `\"Aki\" finds \"Ben\" human`",
        "was" | "were" => {
            "a seat `was lynched`, `was bitten` or `was protected`; for any other death write `is dead`"
        }
        _ => return unknown_fact(site),
    };
    site.unexpected().with_hint(hint)
}

fn unknown_fact(site: &Site) -> Error {
    let head = site.head();
    let suggestion = |known: &[&str]| {
        nearest(site.text(0), known.iter().copied()).map(|word| format!("did you mean `{word}`?"))
    };
    if !head.is(site) && !head.test(0, |first| first.is_name()) && site.text(-1) != "," {
        let hint = suggestion(words::VERBS);
        return site.unexpected().with_hint(
            hint.unwrap_or("after the seats comes `is`, `claims`, `finds` or `was`".into()),
        );
    }
    let word = if site.text(-1) == "," { *site } else { head };
    let name = word.shown(0);
    let hint = match word.text(0) {
        _ if word.test(0, |word| word.is_name()) && word.test(1, |next| next.is_any(words::VERBS) || next.is(",")) => {
            format!("a seat's name takes quotes, `\"{name}\"`; a name made with `let` takes brackets, `({name})`")
        }
        order if words::ORDERS.contains(&order) => "this is an order: it belongs inside `plan { ... }`".to_owned(),
        other => match nearest(other, words::FACTS.iter().copied()) {
            Some(fact) => format!("did you mean `{fact}`?"),
            None => "a fact starts with `roster`, `day`, `night`, `seats`, `rules`, `suspect` or a \"seat\"".to_owned(),
        },
    };
    Error::mistake(format!("`{name}` cannot start a fact about a village"))
        .at(word.span())
        .with_hint(hint)
}

fn order(site: &Site) -> Option<Error> {
    let head = site.head();
    let verb = head.shown(0);
    if !head.test(0, |first| first.is_any(words::ORDERS)) {
        let hint = match nearest(head.text(0), words::ORDERS.iter().copied()) {
            _ if verb == "if" => "the condition goes last: `lynch greys if day == 1`".to_owned(),
            Some(order) => format!("did you mean `{order}`?"),
            None => format!("an order starts with one of: {}", words::ORDERS.join(", ")),
        };
        return Some(
            Error::mistake(format!("`{verb}` is not an order")).at(head.span()).with_hint(hint),
        );
    }
    let in_expression =
        site.earlier().any(|earlier| earlier.text(0) == "if") && site.text(0) != "by";
    let hint = match &*verb {
        _ if site.test(0, |word| word.is_any(words::ORDERS)) || site.test(1, |word| word.is_any(words::ORDERS) && site.text(0) == ",") => {
            "orders are parted by `;` or a new line, with no comma".to_owned()
        }
        _ if in_expression => return None,
        "call" => "write `call seer, medium`, `call guard or cat` or `call nothing`".to_owned(),
        "fake" => "write `fake seer by holders(madman)`, `fake guard or cat` or `fake nothing`, one to a line".to_owned(),
        "report" => "write `report wolf` or `report human`".to_owned(),
        _ => format!("write `{verb} targets`, then perhaps `by actors`, then perhaps `if condition`; several seats are a list: `[\"Aki\", \"Ben\"]`"),
    };
    Some(site.unexpected().with_hint(hint))
}

fn arm(site: &Site) -> Option<Error> {
    let nearest_mark =
        site.earlier().map(|earlier| earlier.text(0)).find(|text| matches!(*text, "=>" | ","));
    let in_value = nearest_mark == Some("=>") && site.text(0) != "=>";
    let hint = "an arm is written `1/2 \"label\" => value` or `else => value`, with a comma or a new line between arms";
    (!in_value).then(|| site.unexpected().with_hint(hint))
}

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
    let fact = format!("`{}` is a reserved word, so it cannot be a name", site.shown(0));
    (needs_name && site.test(0, |word| word.is_any(words::RESERVED)))
        .then(|| Error::mistake(fact).with_hint("pick another name"))
}

fn choice(site: &Site) -> Option<Error> {
    const FORM: &str =
        "write `if c { a } else if d { b } else { e }`, each `{` on the line of its condition";
    let keyword = site.earlier().find(|earlier| matches!(earlier.text(0), "if" | "else" | "for"));
    let after_value = site.test(-1, |previous| previous.ends_value());
    let is_filter = site.earlier().any(|earlier| earlier.text(0) == "for");
    match keyword {
        _ if site.text(0) == "if" && after_value => Some(site.unexpected().with_hint(FORM)),
        Some(keyword) if keyword.text(0) == "if" && !is_filter && site.text(-1) == "}" => {
            let hint = if site.test(0, |word| word.is_name()) {
                FORM
            } else {
                "every `if` gives a value, so add `else { ... }`"
            };
            Some(Error::mistake("this `if` has no `else`").at(keyword.span()).with_hint(hint))
        }
        Some(keyword) if keyword.text(0) == "if" && !is_filter && after_value => {
            Some(site.missing("a `{`").with_hint(FORM))
        }
        Some(_) if site.text(-1) == "else" => Some(site.missing("a `{`").with_hint(FORM)),
        _ if site.text(0) == "else" => {
            Some(Error::mistake("this `else` follows no `if`").with_hint(FORM))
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
            "a definition goes at top level, or at the start of a `{ ... }` block"
        }
        "let" if !in_body && head.text(2) == "(" => "a function is written `fn name(x) = value`",
        "let" if !in_body => "write `let name = value`",
        "fn" if !in_body => {
            "write `fn name(a, b) = value`, or `fn name(a, b) {` with the `{` on the same line"
        }
        "for" => {
            "write `table n in 1..5 { ... }` for a row each, or `[f(n) for n in 1..5]` for a list"
        }
        "table" if at_top && !in_body => {
            "write `table n in 1..5 { \"caption\": value, value }`, with the `{` on the same line"
        }
        "simulate" if at_top && after_value => "write `simulate 3d6 times 10_000`",
        "use" if at_top => "write `use \"other.wolf\"`",
        "role" if at_top => "write `role miller { team town; reads wolf }`",
        "compare" if at_top && after_value => "write `compare a, b`, with commas between",
        _ if site.text(-2) == "for" || site.text(-1) == "for" => {
            "write `for n in 1..5`, with one name for each `for`"
        }
        _ if site.text(-1) == "with" => "write `v with { rules reveal }`",
        _ if head.test(0, |seat| seat.kind == Kind::Text)
            && site.test(0, |verb| verb.is_any(words::VERBS)) =>
        {
            "this line belongs inside `village { ... }`"
        }
        _ if at_top && site.text(0) == ":" => "a caption takes quotes: `\"caption\": value`",
        _ if at_top && site.text(0) == "," => {
            "to show values side by side, write `compare a, b`; a list is `[a, b]`"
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
            site.missing("`->`")
                .with_hint("a list is written `[a, b]`, and a function `(a, b) -> a + b`"),
        );
    }
    let bracket = site.bracket()?;
    let after_value = bracket.test(-1, |previous| previous.ends_value());
    let in_table = bracket.opener().is_none() && bracket.head().text(0) == "table";
    let in_record = bracket.text(2) == ":" && !after_value;
    let hint = match (bracket.text(0), site.text(0)) {
        ("(", ",") if !after_value => "a list is written `[a, b]`",
        ("(", "for") => "a list made by `for` takes square brackets: `sum([d6 for n in 1..3])`",
        ("(" | "[", ":") => "a record is written `{hits: 2}`, and a range `1..6`",
        ("{", ":") if in_table => "a caption takes quotes: `\"caption\": value`",
        ("{", _) if in_table => return None,
        ("{", _) if in_record => {
            "a record is written `{hits: 2, crit: false}`, with commas between the fields"
        }
        ("{", ":") => {
            "these braces hold a block; a record needs its own pair inside them: `{ {hits: 2} }`"
        }
        ("{", ",") => "a list is written `[a, b]`",
        ("{", "}")
            if site.text(-1) == "{"
                || site.test(-1, |it| it.ends_value() || it.ends_statement()) =>
        {
            return Some(
                Error::mistake("this block gives no value")
                    .with_hint("end it with an expression, as in `{ let a = d6; a * a }`"),
            );
        }
        ("{", _)
            if site.test(-1, |previous| previous.ends_statement())
                && site
                    .test(0, |next| next.starts_value() || next.is_any(&["let", "fn", "if"])) =>
        {
            "a block holds definitions and then one expression, its value; nothing can follow that"
        }
        _ => return None,
    };
    Some(site.unexpected().with_hint(hint))
}
