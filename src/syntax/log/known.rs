//! The seats and roles by which a line of a log is told from its other readings.

use std::collections::BTreeSet;
use std::ops::Bound;

use rustc_hash::FxHashSet;

use super::vocabulary::NICKNAMES;

#[derive(Default)]
pub struct Known {
    seats: BTreeSet<String>,
    /// Whether a `seats` line has named them all.
    pub is_complete: bool,
    /// In small letters.
    roles: FxHashSet<String>,
}

impl Known {
    pub fn with_roles<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        let names = names.into_iter().chain(NICKNAMES.map(|(nickname, _)| nickname));
        Self { roles: names.map(str::to_ascii_lowercase).collect(), ..Self::default() }
    }

    pub fn add_seats<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) {
        if !self.is_complete {
            self.seats.extend(names.into_iter().map(String::from));
        }
    }

    pub(super) fn is_seat(&self, word: &str) -> bool {
        self.seats.contains(word)
    }

    pub(super) fn stands_for_seat(&self, word: &str) -> bool {
        let next = self.seats.range::<str, _>((Bound::Included(word), Bound::Unbounded)).next();
        next.is_some_and(|seat| seat == word || (self.is_complete && seat.starts_with(word)))
    }

    pub(super) fn is_role(&self, word: &str) -> bool {
        match word.bytes().any(|byte| byte.is_ascii_uppercase()) {
            true => self.roles.contains(&word.to_ascii_lowercase()),
            false => self.roles.contains(word),
        }
    }

    /// Whether it is one role, or several written together as in 猫狩.
    pub(super) fn is_roles(&self, word: &str) -> bool {
        if word.is_ascii() {
            return self.is_role(word);
        }
        let mut ends = vec![0];
        for end in word.char_indices().map(|(at, letter)| at + letter.len_utf8()) {
            let fits = |part: &str| self.is_role(part) || (part == "・" && end < word.len());
            if ends.iter().any(|&start| fits(&word[start..end])) {
                ends.push(end);
            }
        }
        ends.last() == Some(&word.len())
    }
}
