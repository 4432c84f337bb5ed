//! Whole-number statistics of a throw.

use super::{Diagram, Face, Hand, Source, View};
use crate::prob::Number;

/// How a die compares with the one that it is paired with.
pub type Pairing = std::cmp::Ordering;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// The sum times a scale that makes every face whole.
    Sum(i64),
    Count,
    Showing(Face),
    LargestSet,
    LongestRun,
    /// One if that many dice are alike. It needs far fewer states than the largest set.
    HasSet(usize),
    /// One if there is a straight that long.
    HasRun(usize),
    SetsOfSize(usize),
    Pairs(Pairing, View),
    /// One if the diagram is true. The view only says which sources that asks about.
    Holds(Diagram<bool>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub factor: i64,
    pub view: View,
    pub measure: Measure,
}

/// A sum of measures. Asking for the sum at once takes one running total where its terms would take one each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stat {
    pub(super) terms: Vec<Term>,
}

impl Measure {
    /// What one die adds, if each die counts for itself.
    pub(super) fn of_die(&self, face: &Face) -> Option<i64> {
        match self {
            Measure::Sum(scale) => Some(
                face.number().and_then(|face| (face * &Number::Small(*scale)).small()).unwrap_or(0),
            ),
            Measure::Count => Some(1),
            Measure::Showing(wanted) => Some(i64::from(wanted == face)),
            _ => None,
        }
    }

    pub(super) fn is_die_by_die(&self) -> bool {
        matches!(self, Measure::Sum(_) | Measure::Count | Measure::Showing(_))
    }

    fn of_hand(&self, hand: &Hand, sources: &[Source]) -> Option<i64> {
        let count = match self {
            Measure::Sum(_) | Measure::Count | Measure::Showing(_) => {
                return hand
                    .sets()
                    .map(|(face, count)| Some(self.of_die(face)? * count as i64))
                    .sum();
            }
            Measure::LargestSet => hand.largest_set(),
            Measure::LongestRun => hand.longest_run(),
            Measure::HasSet(size) => usize::from(hand.largest_set() >= *size),
            Measure::HasRun(length) => usize::from(hand.longest_run() >= *length),
            Measure::SetsOfSize(size) => hand.sets().filter(|set| set.1 == *size).count(),
            Measure::Pairs(pairing, other) => hand.pairs(&other.hand(sources)?, *pairing),
            Measure::Holds(diagram) => usize::from(*diagram.value(sources)?),
        };
        Some(count as i64)
    }
}

impl Stat {
    pub fn of(view: View, measure: Measure) -> Self {
        Self { terms: vec![Term { factor: 1, view, measure }] }
    }

    /// The view and the measure, if it is just one.
    pub fn single(&self) -> Option<(&View, &Measure)> {
        match self.terms.as_slice() {
            [Term { factor: 1, view, measure }] => Some((view, measure)),
            _ => None,
        }
    }

    pub fn add(&mut self, other: &Stat, factor: i64) {
        self.terms.extend(
            other.terms.iter().map(|term| Term { factor: term.factor * factor, ..term.clone() }),
        );
    }

    pub fn shifted(&self, shift: usize) -> Self {
        let shifted = |term: &Term| {
            let measure = match &term.measure {
                Measure::Pairs(pairing, other) => Measure::Pairs(*pairing, other.shifted(shift)),
                Measure::Holds(diagram) => Measure::Holds(diagram.shifted(shift)),
                measure => measure.clone(),
            };
            Term { factor: term.factor, view: term.view.shifted(shift), measure }
        };
        Self { terms: self.terms.iter().map(shifted).collect() }
    }

    /// Its value, if all the sources that it looks at have been seen.
    pub fn value(&self, sources: &[Source]) -> Option<i64> {
        self.terms
            .iter()
            .map(|term| {
                Some(term.factor * term.measure.of_hand(&term.view.hand(sources)?, sources)?)
            })
            .sum()
    }

    pub(super) fn views(&self) -> impl Iterator<Item = &View> {
        let others = self.terms.iter().filter_map(|term| match &term.measure {
            Measure::Pairs(_, other) => Some(other),
            _ => None,
        });
        self.terms.iter().map(|term| &term.view).chain(others)
    }

    pub fn sources(&self) -> Vec<usize> {
        let mut sources: Vec<usize> = self.views().flat_map(View::sources).collect();
        sources.sort_unstable();
        sources.dedup();
        sources
    }

    pub(super) fn is_die_by_die(&self) -> bool {
        self.terms.iter().all(|term| term.measure.is_die_by_die() && term.view.is_die_by_die())
    }

    /// Its value if one source shows `count` of one face and the others hold nothing.
    pub(super) fn value_alone(
        &self,
        sources: usize,
        source: usize,
        face: &Face,
        count: usize,
    ) -> i64 {
        let mut hands = vec![Source::Settled(Hand::default()); sources];
        hands[source] = Source::Settled(Hand::new(vec![super::hand::Stack {
            face: face.clone(),
            plain: None,
            count,
        }]));
        self.value(&hands).unwrap_or(0)
    }

    /// What the dice that have been seen add, if each die counts for itself.
    pub(super) fn of_seen_dice(&self, sources: &[Source]) -> i64 {
        let seen = |source: &Source| {
            if let Source::Settled(_) = source { source.clone() } else { Source::rolled([]) }
        };
        self.value(&sources.iter().map(seen).collect::<Vec<_>>()).unwrap_or(0)
    }

    /// What one die of a source adds, if each die counts for itself.
    pub(super) fn of_die(&self, source: usize, face: &Face) -> i64 {
        fn reaching(view: &View, source: usize, face: &Face) -> i64 {
            match view {
                View::Source(index) => i64::from(*index == source),
                View::Filter(_, test) if !test.get(face) => 0,
                _ => view.children().iter().map(|child| reaching(child, source, face)).sum(),
            }
        }
        let of_term = |term: &Term| {
            let worth =
                term.view.outward(face).and_then(|face| term.measure.of_die(face)).unwrap_or(0);
            term.factor * worth * reaching(term.view.core(), source, face)
        };
        self.terms.iter().map(of_term).sum()
    }

    /// A whole face from which no filter's answer changes.
    pub(super) fn settles_at(&self) -> Option<i64> {
        let mut last = None;
        for view in self.views() {
            view.visit(&mut |view| {
                if let View::Filter(_, test) = view {
                    last =
                        last.max(test.last_step().and_then(|face| face.number()?.ceil().small()));
                }
            });
        }
        last
    }
}
