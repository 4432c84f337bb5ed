//! Splits a roster string into roles and counts.

use super::PRESETS;
use super::names::{Names, folded};
use crate::base::limits::SEATS;
use crate::base::{Error, Result};
use crate::text::msg;
use crate::village::model::excerpt;

#[derive(Clone, Copy)]
pub enum Item {
    Role(usize),
    Count(usize),
}

/// What stands between two items, from the loosest tie to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Break,
    Space,
    Touch,
    Times,
}

pub struct Token {
    /// The gap before the item.
    pub gap: Gap,
    pub item: Item,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Digit,
    Letter,
    Gap(Gap),
}

fn kind(character: char) -> Kind {
    match character {
        '0'..='9' => Kind::Digit,
        '×' | '✕' | '✖' | '*' | ':' | '=' => Kind::Gap(Gap::Times),
        ',' | '、' | '/' | ';' | '+' | '&' | '|' | '・' | '·' | '。' | '.' | '\n' | '\r' => {
            Kind::Gap(Gap::Break)
        }
        '(' | ')' | '[' | ']' | '【' | '】' | '「' | '」' | '-' | '−' | '–' | '\u{fe0f}' => {
            Kind::Gap(Gap::Space)
        }
        _ if character.is_whitespace() => Kind::Gap(Gap::Space),
        _ => Kind::Letter,
    }
}

/// `text` is already folded. Also gives any preset in it that counts a first victim.
pub fn split(text: &str, names: &Names) -> Result<(Vec<Token>, Option<&'static str>)> {
    let mut victim_preset = None;
    let mut splitter = Splitter { names, tokens: Vec::new(), gap: Gap::Break };
    let presets = || PRESETS.iter().filter(|preset| preset.vocabulary <= names.vocabulary);
    refuse_odd_numbers(text)?;
    for part in text.split(|character| kind(character) == Kind::Gap(Gap::Break)).map(str::trim) {
        splitter.gap = Gap::Break;
        match (names.role(part), presets().find(|preset| folded(preset.name) == part)) {
            (Some(role), _) => splitter.push(Item::Role(role)),
            (None, Some(preset)) => {
                victim_preset = victim_preset.or(preset.has_victim.then_some(preset.name));
                splitter.read_part(preset.roles)?
            }
            (None, None) => splitter.read_part(part)?,
        }
    }
    Ok((splitter.tokens, victim_preset))
}

fn refuse_odd_numbers(text: &str) -> Result<()> {
    let characters: Vec<_> = std::iter::once(' ').chain(text.chars()).collect();
    let is_odd = |three: &[char]| match *three {
        [before, '.', after] => before.is_ascii_digit() && after.is_ascii_digit(),
        [before, '-' | '−', after] => !before.is_ascii_digit() && after.is_ascii_digit(),
        _ => false,
    };
    if characters.windows(3).any(is_odd) {
        return Err(Error::mistake(msg!("roster-odd-count", text = excerpt(text)))
            .with_hint(msg!("roster-odd-count-hint")));
    }
    Ok(())
}

struct Splitter<'a> {
    names: &'a Names<'a>,
    tokens: Vec<Token>,
    /// The gap since the last item.
    gap: Gap,
}

impl Splitter<'_> {
    fn push(&mut self, item: Item) {
        self.tokens.push(Token { gap: self.gap, item });
        self.gap = Gap::Touch;
    }

    fn widen(&mut self, gap: Gap) {
        if self.gap != Gap::Break && self.gap != Gap::Times {
            self.gap = gap;
        }
    }

    fn read_part(&mut self, mut rest: &str) -> Result<()> {
        while let Some(first) = rest.chars().next().map(kind) {
            let run;
            (run, rest) = rest.split_at(rest.find(|it| kind(it) != first).unwrap_or(rest.len()));
            match first {
                Kind::Gap(gap) => self.widen(gap),
                Kind::Digit => self.push(Item::Count(run.parse().map_err(|_| SEATS.passed())?)),
                Kind::Letter => self.read_letters(run)?,
            }
        }
        Ok(())
    }

    /// Letters are roles if they can be. Otherwise they may start with the counter of "5人" or the
    /// times of "2x", end with the times of "x2", or be an "and".
    fn read_letters(&mut self, run: &str) -> Result<()> {
        let error = match self.names.part(run) {
            Ok(roles) => {
                roles.into_iter().for_each(|role| self.push(Item::Role(role)));
                return Ok(());
            }
            Err(error) => error,
        };
        let follows_count = self.gap != Gap::Break
            && matches!(self.tokens.last(), Some(Token { item: Item::Count(_), .. }));
        let after_count = [
            run.strip_prefix(['人', '名']).map(|letters| (Gap::Break, letters)),
            run.strip_prefix('x').map(|letters| (Gap::Times, letters)),
        ];
        let starts = match run {
            "x" => vec![(Gap::Times, "")],
            "and" => vec![(Gap::Break, "")],
            _ => after_count.into_iter().flatten().filter(|_| follows_count).collect(),
        };
        let whole = starts.iter().map(|&(lead, letters)| (lead, letters, None));
        let before_times = [(self.gap, run)].into_iter().chain(starts.clone());
        let before_times = before_times.filter_map(|(lead, letters)| {
            Some((lead, letters.strip_suffix('x')?, Some(Gap::Times)))
        });
        for (lead, letters, trail) in whole.chain(before_times) {
            if let Ok(roles) = self.names.part(letters) {
                self.gap = lead;
                roles.into_iter().for_each(|role| self.push(Item::Role(role)));
                trail.into_iter().for_each(|gap| self.widen(gap));
                return Ok(());
            }
        }
        Err(error)
    }
}
