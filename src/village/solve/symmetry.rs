//! The renamings of seats that leave a whole public history as it was.
//!
//! Both teams have a best strategy that treats such seats alike. So only one of each family of
//! moves and events need be followed, and the wolves need one decision for each family of theirs.

use std::hash::Hash;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::marks::{Marks, Rename, Renaming, Seat, moved};
use crate::base::{Budget, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    /// For each seat, the lowest seat with which it can be swapped alone.
    cells: Renaming,
    /// The renamings that need several swaps at once, such as of two seers and their targets.
    /// Each keeps the order of seats within a cell.
    joint: Vec<Renaming>,
}

/// Past this many renamings of several seats at once, they cost more than they save.
const MOST_JOINT: usize = 120;

/// Each event of a family, with a renaming that turns the first event into it.
pub type Family<T = Marks> = IndexMap<T, Renaming, FxBuildHasher>;

pub fn identity(seats: usize) -> Renaming {
    (0..seats as Seat).collect()
}

pub fn inverse(to: &[Seat]) -> Renaming {
    moved(&identity(to.len()), to)
}

/// `first`, then `second`.
pub fn chained(first: &[Seat], second: &[Seat]) -> Renaming {
    first.iter().map(|seat| seat.renamed(second)).collect()
}

pub fn swap(seats: usize, a: Seat, b: Seat) -> Renaming {
    let mut swap = identity(seats);
    swap.swap(a.into(), b.into());
    swap
}

impl Symmetry {
    /// From a test of whether two seats can be swapped, and some more renamings that are known.
    pub fn new(
        seats: usize,
        mut can_swap: impl FnMut(Seat, Seat) -> bool,
        more: impl IntoIterator<Item = Renaming>,
    ) -> Self {
        let mut cells = Renaming::new();
        for seat in 0..seats as Seat {
            let mut firsts = (0..seat).filter(|&other| other.renamed(&cells) == other);
            cells.push(firsts.find(|&first| can_swap(first, seat)).unwrap_or(seat));
        }
        let mut symmetry = Self { cells, joint: Vec::new() };
        let mut joint: Vec<_> = more.into_iter().map(|to| symmetry.straightened(&to)).collect();
        joint.sort_unstable();
        joint.dedup();
        joint.retain(|to| *to != identity(seats));
        symmetry.joint = joint;
        symmetry
    }

    pub fn cell(&self, seat: Seat) -> Seat {
        seat.renamed(&self.cells)
    }

    pub fn members(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        (0..self.cells.len() as Seat).filter(move |&other| self.cell(other) == self.cell(seat))
    }

    /// A renaming that moves cells as `to` does, and keeps the order within each.
    fn straightened(&self, to: &[Seat]) -> Renaming {
        let straight = |seat: Seat| {
            let mut pairs = self.members(seat).zip(self.members(seat.renamed(to)));
            pairs.find(|pair| pair.0 == seat).map_or(seat, |pair| pair.1)
        };
        (0..to.len() as Seat).map(straight).collect()
    }

    /// What it does to the seats that matter, which it must keep apart from the others. Equal
    /// symmetries come out as equal values.
    pub fn restricted(&self, matters: impl Fn(Seat) -> bool) -> Self {
        let seats = self.cells.len();
        let within = |to: &Renaming| -> Renaming {
            (0..).zip(to).map(|(seat, &to)| if matters(seat) { to } else { seat }).collect()
        };
        let joint: Vec<Renaming> = self.joint.iter().map(within).collect();
        let mut all = IndexSet::<_, FxBuildHasher>::from_iter([identity(seats)]);
        let mut next = 0;
        while let Some(known) = all.get_index(next).cloned() {
            all.extend(joint.iter().map(|to| chained(&known, to)));
            next += 1;
            if all.len() > MOST_JOINT {
                all.truncate(1);
            }
        }
        let can_swap =
            |a, b| matters(a) && self.cell(a) == self.cell(b) || all.contains(&swap(seats, a, b));
        Self::new(seats, can_swap, all.iter().cloned())
    }

    pub fn seats(&self) -> usize {
        self.cells.len()
    }

    /// Renamings from which all the others can be made.
    pub fn generators(&self) -> Vec<Renaming> {
        let seats = self.cells.len();
        let mut generators = self.joint.clone();
        for first in (0..seats as Seat).filter(|&seat| self.cell(seat) == seat) {
            let members: Renaming = self.members(first).collect();
            generators.extend(members.get(1).map(|&second| swap(seats, first, second)));
            if members.len() > 2 {
                let mut turn = identity(seats);
                for (&seat, &next) in members.iter().zip(members.iter().cycle().skip(1)) {
                    turn[usize::from(seat)] = next;
                }
                generators.push(turn);
            }
        }
        generators
    }

    /// The events that are like this one, and the symmetry that is left once it has happened.
    pub fn after(
        &self,
        event: &Marks,
        generators: &[Renaming],
        budget: &Budget,
    ) -> Result<(Family, Self)> {
        self.fixing(event, generators, |event, to| event.renamed(to), budget)
    }

    /// The same for anything that has an image under a renaming.
    pub fn fixing<T: Clone + Eq + Hash>(
        &self,
        event: &T,
        generators: &[Renaming],
        mut image: impl FnMut(&T, &Renaming) -> T,
        budget: &Budget,
    ) -> Result<(Family<T>, Self)> {
        let seats = self.cells.len();
        let mut family = Family::from_iter([(event.clone(), identity(seats))]);
        // By Schreier's lemma, the loops in this walk generate all that leaves the event as it is.
        let mut loops = Vec::new();
        let mut next = 0;
        while let Some((member, path)) = family.get_index(next).map(|(a, b)| (a.clone(), b.clone()))
        {
            for generator in generators {
                budget.spend(4 * seats)?;
                let path = chained(&path, generator);
                let known = family.entry(image(&member, generator)).or_insert_with(|| path.clone());
                if *known != path {
                    loops.push(chained(&path, &inverse(known)));
                }
            }
            next += 1;
        }
        let can_swap =
            |a, b| self.cell(a) == self.cell(b) && image(event, &swap(seats, a, b)) == *event;
        Ok((family, Self::new(seats, can_swap, loops)))
    }
}

impl Rename for Symmetry {
    fn renamed(&self, to: &[Seat]) -> Self {
        let (cells, back) = (moved(&self.cells, to), inverse(to));
        let joint = self.joint.iter().map(|joint| chained(&chained(&back, joint), to));
        Self::new(to.len(), |a, b| a.renamed(&cells) == b.renamed(&cells), joint)
    }
}

/// Numbers the families of `count` items, in the order of their first members. `image` gives the
/// item that a generator turns an item into.
pub fn families(
    count: usize,
    generators: &[Renaming],
    mut image: impl FnMut(usize, &Renaming) -> Option<usize>,
    budget: &Budget,
) -> Result<Vec<usize>> {
    let mut family_of = vec![usize::MAX; count];
    let (mut family, mut waiting) = (0, Vec::new());
    for first in 0..count {
        if family_of[first] != usize::MAX {
            continue;
        }
        family_of[first] = family;
        waiting.push(first);
        while let Some(item) = waiting.pop() {
            for generator in generators {
                budget.spend(generator.len())?;
                let other = image(item, generator).ok_or_else(crate::game::unproven)?;
                if std::mem::replace(&mut family_of[other], family) != family {
                    waiting.push(other);
                }
            }
        }
        family += 1;
    }
    Ok(family_of)
}
