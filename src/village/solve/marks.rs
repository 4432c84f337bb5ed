//! Small facts about seats. Events, memories and secrets are all sets of them, so that one piece of
//! code can rename the seats in any of these.

use smallvec::SmallVec;

use crate::village::cast::RoleId;

pub type Seat = u8;

/// Stands where a mark needs no seat.
pub const NOBODY: Seat = Seat::MAX;

/// The new number of each seat.
pub type Renaming = SmallVec<[Seat; 16]>;

pub trait Rename {
    fn renamed(&self, to: &[Seat]) -> Self;
}

impl Rename for Seat {
    fn renamed(&self, to: &[Seat]) -> Self {
        to.get(usize::from(*self)).copied().unwrap_or(NOBODY)
    }
}

/// A list by seat, with each entry moved to its seat's new number.
pub fn moved<T: Copy, List: Clone + AsMut<[T]> + AsRef<[T]>>(list: &List, to: &[Seat]) -> List {
    let mut moved = list.clone();
    list.as_ref()
        .iter()
        .zip(to)
        .for_each(|(&entry, &seat)| moved.as_mut()[usize::from(seat)] = entry);
    moved
}

/// A duty for which the town gives a seat a target at night.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Post {
    Guard,
    /// For a guard who may not repeat the one target of the order that comes first.
    BarredGuard,
    Seer,
}

/// A `night` is a place in the scene's log of nights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    /// A role in one of the groups of a call.
    Called {
        group: u8,
        role: RoleId,
    },
    /// `by` claims the group or part that holds the role.
    Claimed(RoleId),
    /// `by` reports on `at`.
    Found {
        night: u8,
        wolf: bool,
    },
    Lynched,
    Died,
    Shown(RoleId),
    /// `at` is shown to be a hunter, and has yet to shoot.
    Shoots,
    Shot,
    /// The town's order to `by`, given aloud.
    Ordered(Post),
    /// The guard stopped a bite on `at`, in a way that lets both teams work that out.
    Saved,

    /// The seer claimant `by` has reported on `at`.
    Inspected,
    /// The plan offered `at` to `by` as a seer, in the order of this rank.
    Offered {
        night: u8,
        rank: u8,
    },
    /// `at` was lynched before this night.
    Buried {
        night: u8,
    },

    /// The real seer `by` holds a result on `at` that he has not yet reported.
    Looked {
        night: u8,
    },
    /// The fake seer `by` was ordered to inspect `at`, which may be nobody.
    Given,
    /// The guard `by` protected `at` last night.
    Guarded,
    /// The wolves remember biting `at`, and `by` whom if they chose that.
    Bit {
        count: u8,
    },
    /// The wolves remember that it was the plan that drew `by` to answer a call.
    Sent {
        count: u8,
    },
    /// The wolves remember that the plan changed the result that `by` had ready.
    Overruled {
        night: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mark {
    pub kind: Kind,
    pub by: Seat,
    pub at: Seat,
}

impl Kind {
    /// Whether it is a move of the wolves' that only they remember.
    pub fn is_memory(self) -> bool {
        matches!(self, Kind::Bit { .. } | Kind::Sent { .. } | Kind::Overruled { .. })
    }

    pub fn at(self, at: Seat) -> Mark {
        Mark { kind: self, by: NOBODY, at }
    }

    pub fn by(self, by: Seat, at: Seat) -> Mark {
        Mark { kind: self, by, at }
    }
}

/// Kept sorted, so that equal sets are equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Marks(SmallVec<[Mark; 4]>);

impl Marks {
    pub fn add(&mut self, mark: Mark) {
        if let Err(place) = self.0.binary_search(&mark) {
            self.0.insert(place, mark);
        }
    }

    pub fn with(&self, more: impl IntoIterator<Item = Mark>) -> Self {
        let mut all = self.clone();
        more.into_iter().for_each(|mark| all.add(mark));
        all
    }

    pub fn retain(&mut self, keep: impl Fn(Mark) -> bool) {
        self.0.retain(|mark| keep(*mark));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.0.contains(&mark)
    }

    pub fn iter(&self) -> impl Iterator<Item = Mark> + Clone {
        self.0.iter().copied()
    }

    /// The seats that marks of this kind are at.
    pub fn seats(&self, kind: Kind) -> impl Iterator<Item = Seat> + Clone {
        self.iter().filter(move |mark| mark.kind == kind).map(|mark| mark.at)
    }

    /// The seat that a mark of this kind by this seat is at.
    pub fn target(&self, kind: Kind, by: Seat) -> Option<Seat> {
        self.iter().find(|mark| mark.kind == kind && mark.by == by).map(|mark| mark.at)
    }
}

impl FromIterator<Mark> for Marks {
    fn from_iter<I: IntoIterator<Item = Mark>>(marks: I) -> Self {
        Self::default().with(marks)
    }
}

impl Rename for Marks {
    fn renamed(&self, to: &[Seat]) -> Self {
        let renamed = |mark: Mark| mark.kind.by(mark.by.renamed(to), mark.at.renamed(to));
        let mut marks: SmallVec<_> = self.iter().map(renamed).collect();
        marks.sort_unstable();
        Self(marks)
    }
}
