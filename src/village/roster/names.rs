//! The spellings of roles, and how a run of letters parts into them.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use super::Lexicon;
use crate::base::{Error, Result, nearest};
use crate::text::msg;
use crate::village::model::excerpt;

/// The names that built-in roles had in the first release. This list never grows.
pub const FIRST_NAMES: [&str; 35] = [
    "villager",
    "村人",
    "村",
    "市民",
    "seer",
    "占い師",
    "占",
    "medium",
    "霊能者",
    "霊",
    "霊能",
    "霊媒師",
    "guard",
    "狩人",
    "狩",
    "騎",
    "騎士",
    "cat",
    "猫又",
    "猫",
    "埋毒者",
    "hunter",
    "ハンター",
    "mason",
    "共有者",
    "共",
    "wolf",
    "人狼",
    "狼",
    "madman",
    "狂人",
    "狂",
    "fox",
    "妖狐",
    "狐",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Vocabulary {
    /// A script's own names, and `FIRST_NAMES`.
    First,
    Whole,
}

pub struct Spelling<'a> {
    pub name: &'a str,
    /// Its role's place in the lexicon.
    pub role: usize,
    /// The smallest that has it.
    pub vocabulary: Vocabulary,
}

impl Lexicon {
    pub(super) fn spellings(&self) -> impl DoubleEndedIterator<Item = Spelling<'_>> {
        self.roles.iter().enumerate().flat_map(move |(role, it)| {
            it.spellings().map(move |name| {
                let is_first = role >= self.built_in || FIRST_NAMES.contains(&name);
                Spelling {
                    name,
                    role,
                    vocabulary: if is_first { Vocabulary::First } else { Vocabulary::Whole },
                }
            })
        })
    }
}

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

/// A role is known by its place in the lexicon.
pub struct Names<'a> {
    lexicon: &'a Lexicon,
    pub vocabulary: Vocabulary,
    roles: FxHashMap<String, (usize, Vocabulary)>,
    /// The lengths of the spellings, in bytes.
    lengths: IndexSet<usize>,
}

/// Of two readings, the one with fewer names of last resort wins. Where they have any, so does
/// the one in fewer pieces: 狂信 is one fanatic.
#[derive(Clone, Copy, Default)]
struct Cost {
    last_resorts: usize,
    pieces: usize,
}

impl Cost {
    fn rank(self, counts_pieces: bool) -> (usize, usize) {
        (self.last_resorts, if counts_pieces { self.pieces } else { 0 })
    }
}

impl<'a> Names<'a> {
    pub fn new(lexicon: &'a Lexicon, vocabulary: Vocabulary) -> Self {
        let mut roles = FxHashMap::default();
        for tier in
            [Vocabulary::Whole, Vocabulary::First].into_iter().filter(|&it| it <= vocabulary)
        {
            let spellings = lexicon.spellings().filter(|it| it.vocabulary == tier);
            let singulars: Vec<_> =
                spellings.map(|it| (folded(it.name), (it.role, tier))).collect();
            for (name, role) in singulars.iter().filter(|(name, _)| name.is_ascii()) {
                roles.extend([(plural(name), *role), (format!("{name}s"), *role)]);
            }
            roles.extend(singulars);
        }
        let lengths = roles.keys().map(String::len).filter(|&it| it > 0).collect();
        Self { lexicon, vocabulary, roles, lengths }
    }

    pub fn entry(&self, word: &str) -> Option<(usize, Vocabulary)> {
        self.roles.get(word).copied()
    }

    pub fn role(&self, word: &str) -> Option<usize> {
        self.entry(word).map(|(role, _)| role)
    }

    /// The roles that `run` spells one after another.
    pub fn part(&self, run: &str) -> Result<Vec<usize>> {
        if let Some((role, Vocabulary::First)) = self.entry(run) {
            return Ok(vec![role]);
        }
        let (cost, mut readings) = self.cheapest(run, false)?;
        if cost.last_resorts > 0 {
            (_, readings) = self.cheapest(run, true)?;
        }
        match &readings[..] {
            [first, second] => Err(self.ambiguous(run, [first, second])),
            _ => Ok(readings.concat()),
        }
    }

    /// The best reading of `run`, or two of them if they tie.
    fn cheapest(&self, run: &str, counts_pieces: bool) -> Result<(Cost, Vec<Vec<usize>>)> {
        // A reading is a shorter reading and one more role, so equal readings get equal numbers.
        let mut readings = IndexSet::<(Option<usize>, usize)>::new();
        let mut ending_at =
            vec![(Cost::default(), SmallVec::<[Option<usize>; 2]>::new()); run.len() + 1];
        ending_at[0].1.push(None);
        for start in 0..run.len() {
            let (so_far, shorter) = ending_at[start].clone();
            for end in
                self.lengths.iter().map(|length| start + length).filter(|_| !shorter.is_empty())
            {
                let Some((role, tier)) = run.get(start..end).and_then(|it| self.entry(it)) else {
                    continue;
                };
                let last_resorts = so_far.last_resorts + usize::from(tier == Vocabulary::Whole);
                let (cost, (best, tied)) =
                    (Cost { last_resorts, pieces: so_far.pieces + 1 }, &mut ending_at[end]);
                if tied.is_empty() || cost.rank(counts_pieces) < best.rank(counts_pieces) {
                    (*best, *tied) = (cost, SmallVec::new());
                }
                for &before in
                    shorter.iter().filter(|_| cost.rank(counts_pieces) == best.rank(counts_pieces))
                {
                    let reading = Some(readings.insert_full((before, role)).0);
                    if tied.len() < 2 && !tied.contains(&reading) {
                        tied.push(reading);
                    }
                }
            }
        }
        let roles = |&last: &Option<usize>| {
            let chain = std::iter::successors(last, |&reading| readings[reading].0);
            let backwards: Vec<_> = chain.map(|reading| readings[reading].1).collect();
            backwards.into_iter().rev().collect()
        };
        match ending_at.iter().rposition(|(_, tied)| !tied.is_empty()).unwrap_or(0) {
            read if read == run.len() => {
                Ok((ending_at[read].0, ending_at[read].1.iter().map(roles).collect()))
            }
            _ if run.is_ascii() => Err(self.unknown(run)),
            read => Err(self.unknown(self.up_to_a_role(&run[read..]))),
        }
    }

    /// The start of `rest`, which is no role, without the roles that follow it.
    fn up_to_a_role<'t>(&self, rest: &'t str) -> &'t str {
        let starts_role = |at: usize| {
            self.lengths
                .iter()
                .any(|length| rest.get(at..at + length).is_some_and(|it| self.entry(it).is_some()))
        };
        &rest[..(1..rest.len()).find(|&at| starts_role(at)).unwrap_or(rest.len())]
    }

    fn ambiguous(&self, run: &str, readings: [&Vec<usize>; 2]) -> Error {
        let [first, second] = readings.map(|roles| {
            let names: Vec<_> = roles.iter().map(|&role| &*self.lexicon.roles[role].name).collect();
            excerpt(&names.join(", "))
        });
        Error::mistake(msg!(
            "roster-ambiguous",
            text = excerpt(run),
            first = first,
            second = second
        ))
        .with_hint(msg!("roster-ambiguous-hint"))
    }

    fn unknown(&self, word: &str) -> Error {
        let hint = match nearest(word, self.roles.keys().map(String::as_str)) {
            Some(near) => msg!("village-near-name", near = near),
            None => super::spellings_hint(),
        };
        Error::mistake(msg!("roster-unknown-role", word = excerpt(word))).with_hint(hint)
    }
}
