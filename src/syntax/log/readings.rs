//! Tries the ways of cutting a line, the least doubtful first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Known;
use super::clause::{Clause, Parse, Rule, Word, parse};
use super::cuts::{self, Cut, NEW_SEAT};
use super::runs::{Run, Sort};

/// A line that is not settled by then needs spaces or quotes.
const MOST_TRIES: usize = 3_000;

/// The doubts that outweigh a new seat, from the lightest to the heaviest.
const MIXED_RESULTS: usize = NEW_SEAT;
const UNKNOWN_REPORTER: usize = 2 * NEW_SEAT;
const UNKNOWN_ROLE: usize = 5 * NEW_SEAT;
const NO_SPEAKER: usize = 10 * NEW_SEAT;

pub struct Reading<'a> {
    pub words: Vec<Word<'a>>,
    pub parse: Parse,
}

/// The readings with the least doubt, each different from the others.
pub fn best<'a>(runs: &'a [Run], known: &Known) -> Vec<Reading<'a>> {
    let choices: Vec<Vec<(usize, Cut)>> =
        (0..runs.len()).map(|at| ranked(runs, at, known)).collect();
    if choices.iter().any(Vec::is_empty) {
        return Vec::new();
    }
    let bound =
        |picks: &[usize]| choices.iter().zip(picks).map(|(all, &it)| all[it].0).sum::<usize>();
    // Each pick is reached once, since a step changes no run before the one that the last step changed.
    let first = vec![0; runs.len()];
    let mut waiting = BinaryHeap::from([Reverse((bound(&first), first, 0))]);
    let (mut best, mut least) = (Vec::<Reading>::new(), usize::MAX);
    for _ in 0..MOST_TRIES {
        let Some(Reverse((_, picks, changed))) = waiting.pop().filter(|it| it.0.0 <= least) else {
            return best;
        };
        let cuts = choices.iter().zip(&picks).map(|(all, &pick)| &all[pick].1);
        if let Some(reading) = Reading::of(runs, cuts) {
            let doubt = reading.doubt(runs, known);
            if doubt < least {
                (best, least) = (Vec::new(), doubt);
            }
            if doubt == least && !best.iter().any(|it| it.clauses().eq(reading.clauses())) {
                best.push(reading);
            }
        }
        for run in (changed..runs.len()).filter(|&run| picks[run] + 1 < choices[run].len()) {
            let mut next = picks.clone();
            next[run] += 1;
            waiting.push(Reverse((bound(&next), next, run)));
        }
    }
    // With no roles known every reading is doubtful, and it is only asked whether there is one.
    if least >= UNKNOWN_ROLE { best } else { Vec::new() }
}

fn ranked(runs: &[Run], at: usize, known: &Known) -> Vec<(usize, Cut)> {
    let (run, next) = (&runs[at], runs.get(at + 1).map_or("", |next| &next.text));
    let cuts = cuts::cuts(run, next, known).into_iter();
    let mut ranked: Vec<_> = cuts.map(|cut| (cuts::least_doubt(run, &cut, known), cut)).collect();
    ranked.sort_by_key(|(doubt, _)| *doubt);
    ranked
}

impl<'a> Reading<'a> {
    pub fn of<'c>(runs: &'a [Run], cuts: impl Iterator<Item = &'c Cut>) -> Option<Self> {
        let mut words = Vec::new();
        for (index, (run, cut)) in runs.iter().zip(cuts).enumerate() {
            words.extend(cut.iter().map(|piece| Word {
                text: &run.text[piece.range.clone()],
                keyword: piece.keyword,
                is_quoted: run.sort == Sort::Quoted,
                run: index,
                range: piece.range.clone(),
            }));
        }
        Some(Self { parse: parse(&words)?, words })
    }

    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.parse.clauses.iter().map(|(clause, _)| clause)
    }

    pub fn seats(&self) -> impl Iterator<Item = &Word<'a>> {
        self.parse.seats.iter().map(|&at| &self.words[at])
    }

    pub fn lacks_speaker(&self) -> bool {
        self.clauses()
            .any(|it| matches!(it.form, Rule::claims | Rule::own_reports) && it.seats.is_empty())
    }

    fn doubt(&self, runs: &[Run], known: &Known) -> usize {
        let of_run = |(index, run)| {
            let seats =
                self.seats().filter(|seat| seat.run == index).map(|seat| seat.range.clone());
            cuts::doubt(run, &Vec::from_iter(seats), known)
        };
        let roles = self.parse.roles.iter().map(|&at| &self.words[at]);
        let unknown_roles =
            roles.filter(|it| it.keyword.is_none() && !known.is_roles(it.text)).count();
        let is_mixed = |clause: &Clause| {
            let results = || clause.reports.iter().filter(|it| it.deed != Rule::nothing);
            results().any(|it| it.target.is_some()) && results().any(|it| it.target.is_none())
        };
        // Whoever reports has claimed, so he is known.
        let is_stranger = |clause: &Clause| {
            clause.form == Rule::own_reports
                && !clause.seats.iter().all(|it| known.stands_for_seat(it))
        };
        runs.iter().enumerate().map(of_run).sum::<usize>()
            + MIXED_RESULTS * usize::from(self.clauses().any(is_mixed))
            + UNKNOWN_REPORTER * usize::from(self.clauses().any(is_stranger))
            + UNKNOWN_ROLE * unknown_roles
            + NO_SPEAKER * usize::from(self.lacks_speaker())
    }

    /// The line as it would be typed to get this reading and no other.
    pub fn spelled(&self) -> String {
        let spell = |(at, word): (usize, &Word)| match self.parse.seats.contains(&at) {
            true => format!("\"{}\"", word.text),
            false => word.text.to_owned(),
        };
        self.words.iter().enumerate().map(spell).collect::<Vec<_>>().join(" ")
    }
}
