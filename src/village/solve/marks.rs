//! Events, packed. What is seen, remembered or kept secret is always a set of them, so that one
//! piece of code can rename the seats in any of these.

use smallvec::SmallVec;

use crate::village::model::{Event, EventKind};

pub type Seat = u8;

pub type Seats = SmallVec<[Seat; 16]>;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mark {
    /// Zero, but where the set that holds it gives this a meaning.
    pub stamp: u8,
    pub kind: EventKind,
    pub by: Seat,
    pub at: Seat,
}

impl Mark {
    pub fn new(kind: EventKind, by: Seat, at: Seat) -> Self {
        Self { stamp: 0, kind, by, at }
    }

    pub fn stamped(self, stamp: u8) -> Self {
        Self { stamp, ..self }
    }

    pub fn event(self) -> Event {
        Event { kind: self.kind, by: unpacked(self.by), at: unpacked(self.at) }
    }
}

impl From<Event> for Mark {
    fn from(Event { kind, by, at }: Event) -> Self {
        Self::new(kind, packed(by), packed(at))
    }
}

pub fn packed(seat: Option<usize>) -> Seat {
    seat.map_or(NOBODY, |seat| seat as Seat)
}

pub fn unpacked(seat: Seat) -> Option<usize> {
    (seat != NOBODY).then_some(seat.into())
}

/// Kept sorted, so that equal sets are equal values.
#[derive(Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Marks(SmallVec<[Mark; 4]>);

/// The derived one would copy mark by mark.
impl Clone for Marks {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Marks {
    pub fn add(&mut self, mark: Mark) {
        if self.0.last().is_none_or(|last| *last < mark) {
            self.0.push(mark);
        } else if let Err(place) = self.0.binary_search(&mark) {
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
    pub fn seats(&self, kind: EventKind) -> impl Iterator<Item = Seat> + Clone {
        self.iter().filter(move |mark| mark.kind == kind).map(|mark| mark.at)
    }

    /// The seat that an unstamped mark of this kind by this seat is at.
    pub fn target(&self, kind: EventKind, by: Seat) -> Option<Seat> {
        self.iter().find(|it| (it.stamp, it.kind, it.by) == (0, kind, by)).map(|mark| mark.at)
    }
}

impl FromIterator<Mark> for Marks {
    fn from_iter<I: IntoIterator<Item = Mark>>(marks: I) -> Self {
        Self::default().with(marks)
    }
}

impl Rename for Marks {
    fn renamed(&self, to: &[Seat]) -> Self {
        let renamed =
            |mark: Mark| Mark { by: mark.by.renamed(to), at: mark.at.renamed(to), ..mark };
        let mut marks: SmallVec<_> = self.iter().map(renamed).collect();
        marks.sort_unstable();
        Self(marks)
    }
}
