//! The words that mean something to the grammar.

use super::grammar::{self, Rule};

pub const RESERVED: &[&str] = &[
    "let", "fn", "if", "else", "for", "in", "given", "and", "or", "not", "mod", "with", "true",
    "false",
];
pub const COMMANDS: &[&str] = &[
    "assert", "explain", "table", "compare", "simulate", "roll", "who", "views", "advise",
    "strategy", "review", "use", "role",
];
/// Special only before `{`.
pub const OPENERS: &[&str] = &["village", "plan", "branch"];
/// The words that start a line of a village, but for seats.
pub const FACTS: &[&str] = &["roster", "day", "night", "seats", "rules", "suspect"];
/// The words that follow the seats in a line of a village.
pub const VERBS: &[&str] = &["is", "are", "claims", "claim", "finds", "find", "was", "were"];
pub const FATES: &[&str] = &["lynched", "bitten", "protected", "dead"];
pub const ORDERS: &[&str] = &[
    "call", "fake", "report", "lynch", "shoot", "protect", "inspect", "bite", "block", "heal",
    "kill",
];
pub const ORDER_PARTS: &[&str] = &["by", "best", "nobody", "nothing"];
pub const ROLE_LINES: &[&str] = &["team", "reads", "names", "follows"];

pub fn keywords() -> impl Iterator<Item = &'static str> {
    [RESERVED, COMMANDS, &["times"], OPENERS, FACTS, VERBS, FATES, ORDERS, ORDER_PARTS, ROLE_LINES]
        .into_iter()
        .flatten()
        .copied()
}

/// Whether the word starts with a whole die, as `d6`, `3D6` and `4d6kh3` do.
pub fn is_die(word: &str) -> bool {
    word.starts_with(|first: char| matches!(first, '0'..='9' | 'd' | 'D'))
        && grammar::read(Rule::die, word).is_some()
}

/// The digits of a word such as `d2_1_1`, which is a die only if nothing has that name.
pub fn sides_of_nameable_die(word: &str) -> Option<&str> {
    word.strip_prefix(['d', 'D'])
        .filter(|rest| rest.contains('_') && is_digits(rest) && is_die(word))
}

/// Whether the word is a suffix such as `kh3`.
pub fn is_keep(word: &str) -> bool {
    word.starts_with(['k', 'K', 'd', 'D']) && grammar::read(Rule::keep, word).is_some()
}

/// Whether the word is the `d` or `3d` before `%` or `(`.
pub fn is_die_start(word: &str) -> bool {
    word.strip_suffix(['d', 'D']).is_some_and(is_digits)
}

pub fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
}
