//! Parts a line of a log at its spaces, commas and signs.

use std::ops::Range;

use super::vocabulary::SIGNS;
use crate::syntax::characters::{is_invisible, is_long_vowel, plain_string};
use crate::syntax::scan::{Kind, Token, scan};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// It may hold several words.
    Letters,
    Quoted,
    Sign(&'static str),
}

#[derive(Clone, Debug)]
pub struct Run {
    pub sort: Sort,
    /// In its plain spelling.
    pub text: String,
    /// For each byte, where its character stands in the line as typed.
    places: Vec<Range<usize>>,
}

impl Run {
    fn new(sort: Sort) -> Self {
        Self { sort, text: String::new(), places: Vec::new() }
    }

    fn push(&mut self, plain: &str, typed: Range<usize>) {
        self.text.push_str(plain);
        self.places.resize(self.text.len(), typed);
    }

    fn push_token(&mut self, token: &Token, line: &str) {
        let typed = &line[token.typed.clone()];
        if token.kind == Kind::Word && typed.chars().count() == token.plain.chars().count() {
            for (plain, (at, letter)) in token.plain.chars().zip(typed.char_indices()) {
                let start = token.typed.start + at;
                self.push(plain.encode_utf8(&mut [0; 4]), start..start + letter.len_utf8());
            }
            return;
        }
        let is_part_of_name = typed.chars().all(|it| is_long_vowel(it) || matches!(it, '×' | '…'));
        self.push(if is_part_of_name { typed } else { &token.plain }, token.typed.clone());
        if token.kind == Kind::Stray {
            // Joiners and selectors are part of an emoji, here as in a string.
            let after = &line[token.typed.end..];
            let marks = &after[..after.len() - after.trim_start_matches(is_invisible).len()];
            self.push(&plain_string(marks), token.typed.clone());
        }
    }

    pub fn part(&self, range: Range<usize>, sort: Sort) -> Self {
        Self { sort, text: self.text[range.clone()].into(), places: self.places[range].into() }
    }

    /// Where these bytes stand in the line as typed.
    pub fn typed(&self, range: Range<usize>) -> Range<usize> {
        let places = &self.places[range];
        places.first().zip(places.last()).map_or(0..0, |(first, last)| first.start..last.end)
    }

    fn sign_at(&self, at: usize) -> Option<(&'static str, usize)> {
        let (before, rest) = self.text.split_at(at);
        let is_digit = |it: char| it.is_ascii_digit();
        if before.ends_with(is_digit)
            && rest.strip_prefix('/').is_some_and(|it| it.starts_with(is_digit))
        {
            return None;
        }
        // A sign's keyword may be a letter, such as 白, and is then no sign itself.
        let is_sign =
            |sign: &&&str| !matches!(**sign, "白" | "黒" | "or") && rest.starts_with(**sign);
        let longest = |row: &&[&'static str]| {
            let length = row.iter().filter(is_sign).map(|sign| sign.len()).max()?;
            Some((row[0], rest.len() - rest[length..].trim_start_matches(is_invisible).len()))
        };
        SIGNS.iter().filter_map(longest).max_by_key(|&(_, length)| length)
    }

    fn split_at_signs(&self, runs: &mut Vec<Run>) {
        let mut start = 0;
        for (at, _) in self.text.char_indices() {
            if let Some((sign, length)) = self.sign_at(at).filter(|_| at >= start) {
                runs.push(self.part(start..at, Sort::Letters));
                start = at + length;
                runs.push(self.part(at..start, Sort::Sign(sign)));
            }
        }
        runs.push(self.part(start..self.text.len(), Sort::Letters));
    }
}

/// A line without the bullet or number of a list, or the marks round a heading.
fn undecorated<'a, 'b>(tokens: &'b [Token<'a>]) -> &'b [Token<'a>] {
    let is_dash = |token: &&Token| token.is_any(&["-", "*"]);
    let dashes = tokens.iter().take_while(is_dash).count();
    match tokens {
        [first, inner @ .., last] if first.is("【") && last.is("】") => inner,
        [first, rest @ ..] if first.is_any(&["・", "･", "•", "■", "◆"]) => rest,
        [number, stop, next, ..] if number.is_numeric() && stop.is(".") && next.spaced => {
            &tokens[2..]
        }
        _ if dashes > 0 && tokens.get(dashes).is_some_and(|next| next.spaced) => {
            let closing = tokens.iter().rev().take_while(is_dash).count();
            &tokens[dashes..tokens.len() - if dashes > 1 { closing } else { 0 }]
        }
        _ => tokens,
    }
}

pub fn runs(line: &str) -> Vec<Run> {
    let (mut runs, mut open) = (Vec::new(), Run::new(Sort::Letters));
    let tokens = Vec::from_iter(scan(line));
    for token in undecorated(&tokens) {
        let is_full_stop = token.is(".") && !line[token.typed.clone()].starts_with(['.', '．']);
        let is_gap = token.is_any(&[",", ":", "&"]) || is_full_stop;
        if is_gap || token.spaced || token.kind == Kind::Text {
            std::mem::replace(&mut open, Run::new(Sort::Letters)).split_at_signs(&mut runs);
        }
        if token.kind == Kind::Text {
            let mut quoted = Run::new(Sort::Quoted);
            quoted.push(&token.content(), token.typed.clone());
            runs.push(quoted);
        } else if !is_gap {
            open.push_token(token, line);
        }
    }
    open.split_at_signs(&mut runs);
    runs.retain(|run| run.sort != Sort::Letters || !matches!(&*run.text, "" | "and"));
    runs
}
