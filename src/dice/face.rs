//! What a die can show.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use crate::base::Result;
use crate::prob::{Nat, Number, Table, Weight, common_denominator, reduce};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Face {
    Number(Number),
    /// Anything else, by a number that the caller gave it.
    Other(usize),
}

impl Face {
    pub fn number(&self) -> Option<&Number> {
        match self {
            Face::Number(number) => Some(number),
            Face::Other(_) => None,
        }
    }

    pub(super) fn whole(&self) -> Option<i64> {
        self.number()?.small()
    }

    pub(super) fn is_whole(&self) -> bool {
        self.number().is_some_and(Number::is_whole)
    }

    /// Whether the two are numbers one apart.
    pub(super) fn adjoins(&self, other: &Face) -> bool {
        self.number()
            .zip(other.number())
            .is_some_and(|(a, b)| matches!(a - b, Number::Small(1 | -1)))
    }
}

impl From<i64> for Face {
    fn from(value: i64) -> Self {
        Face::Number(value.into())
    }
}

/// The faces of a finite die, rising, each with its ways.
#[derive(Debug, PartialEq, Eq)]
pub struct Faces {
    hash: u64,
    ways: Vec<(Face, Nat)>,
    total: Nat,
}

impl Faces {
    /// A face may be given more than once. There is at least one.
    pub fn new(mut sides: Vec<(Face, Nat)>) -> Rc<Self> {
        sides.sort_by(|a, b| a.0.cmp(&b.0));
        sides.dedup_by(|later, first| {
            let same = later.0 == first.0;
            if same {
                first.1 += &later.1;
            }
            same
        });
        let (faces, mut ways): (Vec<Face>, Vec<Nat>) = sides.into_iter().unzip();
        let mut total = ways.iter().sum();
        reduce(&mut ways, &mut total);
        let ways: Vec<_> = faces.into_iter().zip(ways).collect();
        Rc::new(Self { hash: FxBuildHasher.hash_one(&ways), ways, total })
    }

    pub fn even(faces: impl IntoIterator<Item = Face>) -> Rc<Self> {
        Self::new(faces.into_iter().map(|face| (face, Nat::ONE)).collect())
    }

    pub fn weighted(sides: Vec<(Face, Weight)>) -> Rc<Self> {
        let (ways, _) = common_denominator(sides.iter().map(|side| &side.1));
        Self::new(sides.into_iter().map(|side| side.0).zip(ways).collect())
    }

    pub fn of_table(table: &Table) -> Rc<Self> {
        Self::new(table.entries().map(|(value, ways)| (value.into(), ways.clone())).collect())
    }

    pub fn ways(&self) -> &[(Face, Nat)] {
        &self.ways
    }

    pub fn total(&self) -> &Nat {
        &self.total
    }

    pub(super) fn has(&self, face: &Face) -> bool {
        self.ways.binary_search_by(|side| side.0.cmp(face)).is_ok()
    }

    pub(super) fn top(&self) -> Option<&Face> {
        self.ways.last().map(|side| &side.0)
    }

    /// The distribution of what each face is worth.
    pub(super) fn table(&self, worth: impl Fn(&Face) -> i64) -> Result<Table> {
        let pairs = self.ways.iter().map(|(face, ways)| (worth(face), ways.clone()));
        Ok(Table::from_pairs(pairs.collect(), self.total.clone())?.reduced())
    }
}

impl Hash for Faces {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

/// A function of faces, as steps: each entry holds from its face up to the next entry's.
/// So one table serves a die without a top face, if the function stops changing.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FaceTable<T> {
    first: T,
    steps: Rc<[(Face, T)]>,
}

impl<T: Clone + PartialEq> FaceTable<T> {
    /// From entries in rising order of face. `None` if there are none.
    pub fn new(mut entries: Vec<(Face, T)>) -> Option<Self> {
        entries.dedup_by(|later, first| later.1 == first.1);
        let mut entries = entries.into_iter();
        Some(Self { first: entries.next()?.1, steps: entries.collect() })
    }

    pub fn get(&self, face: &Face) -> &T {
        let passed = self.steps.partition_point(|step| step.0 <= *face);
        passed.checked_sub(1).map_or(&self.first, |last| &self.steps[last].1)
    }

    /// The face from which it no longer changes.
    pub(super) fn last_step(&self) -> Option<&Face> {
        self.steps.last().map(|step| &step.0)
    }
}
