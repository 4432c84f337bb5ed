//! Classes the tokens of any text, whole or broken, for colouring.

use std::ops::Range;

use super::ast::Question;
use super::log::{self, Setting};
use super::scan::{Kind, Token};
use super::words;
use crate::base::Budget;

/// What a stretch of source text is, for a highlighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenClass {
    /// `# why`, or a Markdown code fence.
    Comment,
    /// `"Aki"`
    Text,
    /// `35%`
    Number,
    /// `4d6kh3`
    Dice,
    /// `let`, or a word such as `lynch` where it is special.
    Keyword,
    /// `>=`
    Operator,
}

/// The byte ranges to colour in any text, whole or broken, in rising order. Names and brackets are left out.
pub fn highlight(text: &str) -> Vec<(Range<usize>, TokenClass)> {
    highlight_in(text, Setting::default())
}

pub fn highlight_in(text: &str, setting: Setting) -> Vec<(Range<usize>, TokenClass)> {
    let tokens = log::tokens(text, setting, &Budget::default()).unwrap_or_default();
    let mut stretches: Vec<(Range<usize>, TokenClass)> = Vec::new();
    // For each open bracket, the word before it.
    let mut owners: Vec<&str> = Vec::new();
    let mut line_head = "";
    for (index, token) in tokens.iter().enumerate() {
        if token.is_logged() {
            let (start, line) = (token.typed.start, &text[token.typed.clone()]);
            for word in log::keywords(line).unwrap_or_default() {
                // Two keywords may be cut from one typed sign.
                let from = stretches.last().map_or(0, |(last, _)| last.end).max(start + word.start);
                stretches.extend(
                    (from < start + word.end)
                        .then_some((from..start + word.end, TokenClass::Keyword)),
                );
            }
            continue;
        }
        let previous = index.checked_sub(1).map(|before| &tokens[before]);
        let starts_line =
            previous.is_none_or(|previous| previous.ends_statement() || previous.is("{"));
        if starts_line {
            line_head = &token.plain;
        }
        let touching = stretches
            .last()
            .filter(|(range, _)| range.end == token.typed.start)
            .map(|&(_, class)| class);
        let place = Place { owner: owners.last().copied(), line_head, starts_line, touching };
        match (class(token, tokens.get(index + 1), &place), stretches.last_mut()) {
            (class, Some((range, _))) if class.is_some() && class == touching => {
                range.end = token.typed.end
            }
            (Some(class), _) => stretches.push((token.typed.clone(), class)),
            (None, _) => {}
        }
        match &*token.plain {
            "{" if line_head == "role" && owners.is_empty() => owners.push("role"),
            "{" => owners.push(previous.map_or("", |previous| &previous.plain)),
            "(" | "[" => owners.push(""),
            ")" | "]" | "}" => drop(owners.pop()),
            _ => {}
        }
    }
    stretches
}

struct Place<'a> {
    /// The word before the innermost bracket, or `None` at top level.
    owner: Option<&'a str>,
    line_head: &'a str,
    starts_line: bool,
    /// The class of the stretch that ends where this token starts.
    touching: Option<TokenClass>,
}

fn class(token: &Token, next: Option<&Token>, place: &Place) -> Option<TokenClass> {
    let touches =
        |spellings: &[&str]| next.is_some_and(|next| !next.spaced && next.is_any(spellings));
    let after_dice = place.touching == Some(TokenClass::Dice);
    let after_number = place.touching == Some(TokenClass::Number);
    Some(match token.kind {
        Kind::Comment => TokenClass::Comment,
        Kind::Text | Kind::UnclosedText => TokenClass::Text,
        Kind::Word
            if words::is_die(&token.plain) || (after_dice && words::is_keep(&token.plain)) =>
        {
            TokenClass::Dice
        }
        Kind::Word if words::is_die_start(&token.plain) && touches(&["%", "("]) => TokenClass::Dice,
        Kind::Word if token.is_numeric() => TokenClass::Number,
        Kind::Word if is_keyword(token, next, place) => TokenClass::Keyword,
        Kind::Symbol if after_dice && token.is_any(&["%", "!", "!!"]) => TokenClass::Dice,
        Kind::Symbol if after_number && token.is_any(&["%", "."]) => TokenClass::Number,
        Kind::Symbol if !"()[]{},;:".contains(&*token.plain) && !token.is(".") => {
            TokenClass::Operator
        }
        _ => return None,
    })
}

fn is_keyword(token: &Token, next: Option<&Token>, place: &Place) -> bool {
    let heads = |heads: &[&str]| place.starts_line && token.is_any(heads);
    let in_context = match place.owner {
        None => {
            heads(words::COMMANDS)
                || (place.starts_line && Question::named(&token.plain).is_some())
                || (token.is("times") && place.line_head == "simulate")
        }
        Some("village" | "with") => {
            heads(words::FACTS) || token.is_any(words::VERBS) || token.is_any(words::FATES)
        }
        Some("plan") => heads(words::ORDERS) || token.is_any(words::ORDER_PARTS),
        Some("role") => heads(words::ROLE_LINES),
        Some(_) => false,
    };
    in_context
        || token.is_any(words::RESERVED)
        || (token.is_any(words::OPENERS) && next.is_some_and(|next| next.is_any(&["{", "log"])))
        || (token.is("log") && next.is_some_and(|next| next.is("{")))
}
