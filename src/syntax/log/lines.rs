//! Finds the lines of logs in a script, and makes one token of each.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::vocabulary::{ROSTER, WEIGHTS, starts_with};
use super::{STEPS_FOR_A_BYTE, keywords};
use crate::base::{Budget, Result};
use crate::syntax::ast::Question;
use crate::syntax::grammar::{self, Rule};
use crate::syntax::layout::goes_on;
use crate::syntax::scan::{Kind, Token, scan};
use crate::syntax::words::{self, COMMANDS, RESERVED};

/// Stands round a log's line in the text that the grammar of scripts reads.
pub const MARK: char = '\u{1}';

/// After this line, a roster starts another log.
pub const NEW_GAME: [&str; 2] = ["new game", "次の村"];

/// What came before a text in its session.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a> {
    pub in_log: bool,
    /// Whether more may be typed, so that a log which asks nothing gets no ending.
    pub goes_on: bool,
    /// The names that are defined, which beat the words of a log.
    pub names: Option<&'a dyn Defines>,
}

pub trait Defines {
    fn defines(&self, name: &str) -> bool;
}

/// The tokens of any text.
pub fn tokens<'a>(text: &'a str, setting: Setting, budget: &Budget) -> Result<Vec<Token<'a>>> {
    let all =
        scan(text).map(|token| budget.spend(1).map(|()| token)).collect::<Result<Vec<_>>>()?;
    if !setting.in_log && !all.iter().any(|token| token.is("log") || heads(token, ROSTER)) {
        return Ok(all);
    }
    let own = LazyCell::new(|| {
        let defined = all.windows(2).filter(|pair| pair[0].is_any(&["let", "fn", "role"]));
        defined.map(|pair| &*pair[1].plain).collect::<FxHashSet<_>>()
    });
    let is_own =
        |name: &str| own.contains(name) || setting.names.is_some_and(|it| it.defines(name));
    let uses_files = all.windows(2).any(|pair| pair[0].is("use") && pair[1].kind == Kind::Text);
    let mut finder = Finder {
        text,
        is_own: &is_own,
        uses_files,
        in_log: setting.in_log,
        has_roster: false,
        brackets: Vec::new(),
        found: Vec::new(),
    };
    let mut rest = &all[..];
    while !rest.is_empty() {
        let (taken, later) = rest.split_at(finder.take(rest));
        budget.spend(STEPS_FOR_A_BYTE * taken.iter().map(|it| it.typed.len()).sum::<usize>())?;
        rest = later;
    }
    Ok(finder.found)
}

/// Whether the text starts the session's log or adds to it.
pub fn has_events(text: &str, setting: Setting) -> bool {
    let mut depth = 0;
    tokens(text, setting, &Budget::default()).unwrap_or_default().iter().any(|token| {
        depth += i32::from(token.is("{")) - i32::from(token.is("}"));
        depth == 0 && token.is_logged()
    })
}

fn heads(token: &Token, spellings: &[&str]) -> bool {
    let fits = |spelling: &&str| {
        starts_with(&token.plain, spelling)
            && (token.plain.len() == spelling.len() || !spelling.is_ascii())
    };
    token.kind == Kind::Word && spellings.iter().any(fits)
}

struct Finder<'a, 'b> {
    text: &'a str,
    is_own: &'b dyn Fn(&str) -> bool,
    /// If so, the text may read names that it does not define.
    uses_files: bool,
    in_log: bool,
    has_roster: bool,
    /// For each open bracket, whether it holds a log.
    brackets: Vec<bool>,
    found: Vec<Token<'a>>,
}

impl<'a> Finder<'a, '_> {
    /// Says how many tokens it took.
    fn take(&mut self, coming: &[Token<'a>]) -> usize {
        let token = &coming[0];
        let is_blank = token.ends_statement() || token.kind == Kind::Comment;
        if !is_blank && self.starts_line() {
            let ends = |it: &Token| {
                it.ends_statement()
                    || it.kind == Kind::Comment
                    || (it.is("}") && !self.brackets.is_empty())
            };
            let line = &coming[..coming.iter().position(ends).unwrap_or(coming.len())];
            let line = &line[..line
                .iter()
                .position(|it| it.is("(") && heads(token, WEIGHTS))
                .unwrap_or(line.len())];
            if let Some(kind) = self.kind_of(line, coming.get(line.len())) {
                let typed = token.typed.start..self.end_of(line);
                let words: Vec<_> = self.text[typed.clone()]
                    .split([MARK, ' ', '\t', '　'])
                    .filter(|it| !it.is_empty())
                    .collect();
                let plain = format!("{MARK}{}{MARK}", words.join(" ")).into();
                self.found.push(Token { kind, plain, typed, spaced: token.spaced });
                return line.len();
            }
        }
        match &*token.plain {
            "(" | "[" | "{" => {
                let opens_log = matches!(&self.found[..], [.., before, last] if last.is("log") && before.is_any(&["village", "with"]));
                self.brackets.push(opens_log && token.is("{"));
            }
            ")" | "]" | "}" => drop(self.brackets.pop()),
            _ => {}
        }
        self.found.push(token.clone());
        1
    }

    /// With the marks that belong to a closing emoji.
    fn end_of(&self, line: &[Token]) -> usize {
        let end = line.last().map_or(0, |last| last.typed.end);
        self.text.len() - self.text[end..].trim_start_matches('\u{fe0f}').len()
    }

    fn starts_line(&self) -> bool {
        let last = self.found.iter().rfind(|token| token.kind != Kind::Comment);
        match self.brackets.last() {
            Some(&holds_log) => {
                holds_log && last.is_some_and(|it| it.ends_statement() || it.is("{"))
            }
            None if last.is_some_and(|last| !last.ends_statement()) => false,
            None => {
                let is_blank = |token: &Token| matches!(token.kind, Kind::Comment | Kind::Newline);
                !self.found.iter().rfind(|token| !is_blank(token)).is_some_and(goes_on)
            }
        }
    }

    /// `None` for a line of script.
    fn kind_of(&mut self, line: &[Token], next: Option<&Token>) -> Option<Kind> {
        let first = line.first()?;
        let typed = &self.text[first.typed.start..self.end_of(line)];
        if line.iter().any(|token| token.kind == Kind::UnclosedText || token.is("{")) {
            return None;
        } else if !self.brackets.is_empty() {
            let is_worked_out = first.is("roster") && line.iter().any(|token| token.is("("));
            return (!is_worked_out).then_some(Kind::Logged);
        } else if (self.is_own)(&first.plain) && line.len() == 1 {
            return None;
        } else if heads(first, ROSTER) && self.is_roster(line) {
            self.in_log = true;
            let had_roster = std::mem::replace(&mut self.has_roster, true);
            return Some(if had_roster { Kind::Logged } else { Kind::LogStart });
        } else if !self.in_log {
            return None;
        } else if NEW_GAME.contains(&typed) {
            self.has_roster = false;
            return Some(Kind::Comment);
        }
        let is_call = next.is_some_and(|it| it.is("(")) && (self.is_own)(&first.plain);
        let is_script = is_call
            || first.is_any(RESERVED)
            || first.is_any(COMMANDS)
            || Question::named(&first.plain).is_some()
            || (first.kind == Kind::Text && line.get(1).is_some_and(|it| it.is(":")))
            || (line.iter().any(|token| token.is_any(&["(", "["]))
                && !line.get(..2).is_some_and(|it| it[1].kind != Kind::Symbol && is_no_script(it)));
        (!is_script && (keywords(typed).is_some() || is_no_script(line))).then_some(Kind::Logged)
    }

    /// A script may have its own `roster` or `配役A`, so a line that is an expression must be more than likely.
    fn is_roster(&self, line: &[Token]) -> bool {
        let spell = |token: &Token| [if token.spaced { " " } else { "" }, &token.plain].concat();
        let plain: String = line.iter().map(spell).collect();
        let is_name = (self.is_own)(&line[0].plain) || self.uses_files;
        let is_expression = || {
            line.last().is_some_and(goes_on)
                || line
                    .get(1)
                    .is_some_and(|it| it.kind == Kind::Symbol && !it.is(":") || it.is_any(RESERVED))
                || grammar::read(Rule::lone_expr, plain.trim_start()).is_some()
        };
        let is_bare = line.len() == 1 && line[0].is_any(ROSTER);
        !(is_bare || (is_name && is_expression()))
    }
}

/// Whether it has what a faulty line of a log has, and no expression can: two words in a row, or an odd sign.
fn is_no_script(line: &[Token]) -> bool {
    let is_die = |token: &Token| words::is_die(&token.plain);
    let has_phrase = line.windows(2).any(|pair| pair[0].ends_value() && pair[1].starts_value());
    let has_sign = line.iter().any(|token| token.kind == Kind::Stray);
    let is_cut_off = line.last().is_some_and(|last| last.is("->"));
    (has_phrase || has_sign || is_cut_off) && !line.iter().any(is_die)
}
