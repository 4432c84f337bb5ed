//! The spellings of roles, and how a run of letters parts into them.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use crate::base::{Error, Result, nearest};
use crate::village::Role;
use crate::village::role::excerpt;

/// Without differences of width or case.
pub fn folded(text: &str) -> String {
    text.nfkc().collect::<String>().to_lowercase()
}

pub fn plural(word: &str) -> String {
    let replaced = [("f", "ves"), ("man", "men"), ("x", "xes"), ("s", "ses"), ("ch", "ches")];
    let after_consonant = |stem: &&str| !stem.ends_with(['a', 'e', 'i', 'o', 'u']);
    (replaced.iter().find_map(|(end, new)| Some(format!("{}{new}", word.strip_suffix(end)?))))
        .or_else(|| Some(format!("{}ies", word.strip_suffix('y').filter(after_consonant)?)))
        .unwrap_or_else(|| format!("{word}s"))
}

/// A role is known by its place in the list that this was made from.
pub struct Names<'a> {
    known: &'a [Role],
    roles: FxHashMap<String, usize>,
    /// The lengths of the spellings, in bytes.
    lengths: IndexSet<usize>,
}

impl<'a> Names<'a> {
    pub fn new(known: &'a [Role]) -> Self {
        let singulars = || {
            let numbered = known.iter().enumerate();
            numbered.flat_map(|(at, role)| role.spellings().map(move |name| (folded(name), at)))
        };
        let plurals = singulars().filter(|(name, _)| name.is_ascii());
        let plurals = plurals.flat_map(|(name, at)| [(plural(&name), at), (name + "s", at)]);
        let roles: FxHashMap<_, _> = plurals.chain(singulars()).collect();
        Self { known, lengths: roles.keys().map(String::len).filter(|&it| it > 0).collect(), roles }
    }

    pub fn role(&self, word: &str) -> Option<usize> {
        self.roles.get(word).copied()
    }

    /// The roles that `run` spells one after another.
    pub fn part(&self, run: &str) -> Result<Vec<usize>> {
        if let Some(role) = self.role(run) {
            return Ok(vec![role]);
        }
        // A reading is a shorter reading and one more role, so equal readings get equal numbers.
        let mut readings = IndexSet::<(Option<usize>, usize)>::new();
        let mut ending_at = vec![SmallVec::<[Option<usize>; 2]>::new(); run.len() + 1];
        ending_at[0].push(None);
        for start in 0..run.len() {
            for end in self.lengths.iter().map(|length| start + length) {
                let Some(role) = run.get(start..end).and_then(|it| self.role(it)) else { continue };
                for before in ending_at[start].clone() {
                    let reading = Some(readings.insert_full((before, role)).0);
                    if ending_at[end].len() < 2 && !ending_at[end].contains(&reading) {
                        ending_at[end].push(reading);
                    }
                }
            }
        }
        let roles = |last: Option<usize>| {
            let chain = std::iter::successors(last, |&reading| readings[reading].0);
            let backwards: Vec<_> = chain.map(|reading| readings[reading].1).collect();
            backwards.into_iter().rev().collect()
        };
        match ending_at[run.len()][..] {
            [only] => Ok(roles(only)),
            [first, second] => Err(self.ambiguous(run, [roles(first), roles(second)])),
            _ => {
                let read = ending_at.iter().rposition(|readings| !readings.is_empty());
                Err(self.unknown(if run.is_ascii() { run } else { &run[read.unwrap_or(0)..] }))
            }
        }
    }

    fn ambiguous(&self, run: &str, readings: [Vec<usize>; 2]) -> Error {
        let [first, second] = readings.map(|roles| {
            let names: Vec<_> = roles.iter().map(|&role| &*self.known[role].name).collect();
            excerpt(&names.join(", "))
        });
        Error::mistake(format!("\"{}\" could be {first} or else {second}", excerpt(run)))
            .with_hint("part the roles with commas or spaces")
    }

    fn unknown(&self, word: &str) -> Error {
        let hint = match nearest(word, self.roles.keys().map(String::as_str)) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None => super::spellings_hint(),
        };
        Error::mistake(format!("\"{}\" in this roster is no role", excerpt(word))).with_hint(hint)
    }
}
