//! The dice that a sweep has still to place, and the ways for some of them to show the next face.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Face, Hand, Source};
use crate::base::{Budget, Result};
use crate::prob::{Nat, binomial};

/// Dice of one source that fall alike.
pub struct Supply {
    pub source: usize,
    pub count: usize,
    /// For rolled dice the ways of each face, and for drawn ones its copies in the deck.
    pub faces: Vec<(Face, Nat)>,
    pub is_drawn: bool,
}

impl Supply {
    pub fn of(source: usize, from: &Source) -> Vec<Supply> {
        let drawn = |deck: &Hand, count| {
            let faces = deck.sets().map(|(face, copies)| (face.clone(), copies.into())).collect();
            vec![Supply { source, count, faces, is_drawn: true }]
        };
        match from {
            Source::Settled(hand) | Source::Shuffled(hand, _) => drawn(hand, hand.size()),
            Source::Drawn { deck, count } => drawn(deck, *count),
            Source::Rolled(groups) => groups
                .iter()
                .filter_map(|group| Some((group.count, group.die.finite_faces()?.ways().to_vec())))
                .map(|(count, faces)| Supply { source, count, faces, is_drawn: false })
                .collect(),
        }
    }

    pub fn weight(&self, face: &Face) -> Nat {
        self.faces
            .binary_search_by(|side| side.0.cmp(face))
            .map_or(Nat::ZERO, |at| self.faces[at].1.clone())
    }

    fn total(&self) -> Nat {
        self.faces.iter().map(|side| &side.1).sum()
    }

    /// A bound on the ways for any number of its dice to fall.
    pub fn most_ways(&self) -> Nat {
        let total = self.total();
        self.ways(
            if self.is_drawn { self.count.min(small(&total) / 2) } else { self.count },
            &total,
        )
    }

    /// For so many dice to fall on faces of that weight in all.
    fn ways(&self, dice: usize, weight: &Nat) -> Nat {
        if self.is_drawn { binomial(small(weight), dice) } else { weight.pow(dice) }
    }

    /// How many of the `left` dice may show a face of that weight, when the faces after it weigh `later`.
    pub fn options(&self, left: usize, weight: &Nat, later: &Nat) -> Vec<(i64, Nat)> {
        let (fewest, most) = match self.is_drawn {
            true => (left.saturating_sub(small(later)), left.min(small(weight))),
            false if weight.is_zero() => (0, 0),
            false => (if later.is_zero() { left } else { 0 }, left),
        };
        let (from, each) = if self.is_drawn { (small(weight), &Nat::ONE) } else { (left, weight) };
        let mut ways = binomial(from, fewest) * each.pow(fewest);
        let option = |taken: usize| {
            let next = &ways * each * (from - taken) / (taken + 1);
            (taken as i64, std::mem::replace(&mut ways, next))
        };
        (fewest..=most).map(option).collect()
    }
}

fn small(number: &Nat) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// The supplies of some sources, as faces are taken one at a time in any order.
pub struct Supplies {
    sources: Vec<usize>,
    /// Each with the weight of the faces that are still to come.
    supplies: Vec<(Supply, Nat)>,
    /// The dice left in each supply. States name these by their places.
    lefts: IndexSet<SmallVec<[usize; 4]>, FxBuildHasher>,
}

/// One way for a face to come up.
pub struct Fall {
    /// For each source of the round.
    pub shown: SmallVec<[i64; 2]>,
    pub left: usize,
    pub ways: Nat,
}

/// One face.
pub struct Falls<'a> {
    of: &'a mut Supplies,
    /// The supplies that have the face: the place of each, that of its source in `shown`, and the face's weight.
    having: Vec<(usize, usize, Nat)>,
    sources: usize,
    known: Vec<Option<Vec<Fall>>>,
}

impl Supplies {
    /// The dice left before any face is taken.
    pub const FULL: usize = 0;

    pub fn new(wanted: &[usize], sources: &[Source]) -> Self {
        let supplies: Vec<Supply> =
            wanted.iter().flat_map(|at| Supply::of(*at, &sources[*at])).collect();
        let lefts = [supplies.iter().map(|supply| supply.count).collect()].into_iter().collect();
        let totals: Vec<Nat> = supplies.iter().map(Supply::total).collect();
        Self {
            sources: wanted.to_vec(),
            supplies: supplies.into_iter().zip(totals).collect(),
            lefts,
        }
    }

    /// Takes a face from one source, or from all.
    pub fn round(&mut self, face: &Face, only: Option<usize>) -> Falls<'_> {
        let sources = only.as_ref().map_or(&self.sources[..], std::slice::from_ref);
        let mut having = Vec::new();
        for (at, (supply, later)) in self.supplies.iter_mut().enumerate() {
            if let Some(place) = sources.iter().position(|source| *source == supply.source) {
                let weight = supply.weight(face);
                *later -= &weight;
                having.extend((!weight.is_zero()).then_some((at, place, weight)));
            }
        }
        Falls { having, sources: sources.len(), known: Vec::new(), of: self }
    }

    /// For each number of dice left, the ways for them to fall on the faces that were never taken.
    pub fn ways_for_the_rest(&self) -> Vec<Nat> {
        let ways = |left: &SmallVec<[usize; 4]>| {
            self.supplies
                .iter()
                .zip(left)
                .map(|((supply, later), dice)| supply.ways(*dice, later))
                .product()
        };
        self.lefts.iter().map(ways).collect()
    }
}

impl Falls<'_> {
    pub fn falls(&mut self, left: usize, budget: &Budget) -> Result<&[Fall]> {
        if self.known.len() <= left {
            self.known.resize_with(left + 1, || None);
        }
        if self.known[left].is_none() {
            self.known[left] = Some(self.find(left, budget)?);
        }
        Ok(self.known[left].as_deref().unwrap_or_default())
    }

    fn find(&mut self, left: usize, budget: &Budget) -> Result<Vec<Fall>> {
        let before = self.of.lefts[left].clone();
        let mut partial = vec![(SmallVec::from_elem(0, self.sources), before.clone(), Nat::ONE)];
        for (at, place, weight) in &self.having {
            let (supply, later) = &self.of.supplies[*at];
            let options = supply.options(before[*at], weight, later);
            budget.spend(4 * partial.len() * options.len())?;
            for (shown, left, ways) in std::mem::take(&mut partial) {
                for (taken, own) in &options {
                    let (mut shown, mut left): (SmallVec<[i64; 2]>, _) =
                        (shown.clone(), left.clone());
                    shown[*place] += taken;
                    left[*at] -= *taken as usize;
                    partial.push((shown, left, &ways * own));
                }
            }
        }
        let fall =
            |(shown, left, ways)| Fall { shown, left: self.of.lefts.insert_full(left).0, ways };
        Ok(partial.into_iter().map(fall).collect())
    }
}
