//! The slots in which seers and guards mark their targets.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Band, Table};
use crate::base::Result;
use crate::base::limits::Limit;

const SLOTS: Limit = Limit {
    most: 8,
    what: crate::text::Message::unworded("living seers, true or fake, and guards to follow"),
};
const DATES: Limit = Limit {
    most: 250,
    what: crate::text::Message::unworded("nights of results to follow around a fox"),
};

/// Counts from 1, since the default is no slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot(u8);

impl Slot {
    pub const NONE: Self = Self(0);

    pub fn is_held(self) -> bool {
        self != Self::NONE
    }

    pub(super) fn number(self) -> u8 {
        self.0
    }

    fn shift(self) -> u32 {
        8 * u32::from(self.0 - 1)
    }
}

/// What one seer or guard remembers of a seat. Past `DONE` it is a result not yet reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mark(u8);

impl Mark {
    pub const NONE: Self = Self(0);
    pub const DONE: Self = Self(1);
    pub const FIRST_WHITE: Self = Self(2);
    pub const SOME_NIGHT: Self = Self(3);

    /// For a result from the given night of play, counted from 0.
    pub fn dated(night: usize) -> Result<Self> {
        DATES.check(night)?;
        Ok(Self(Self::SOME_NIGHT.0 + night as u8))
    }

    /// The night of a dated result.
    pub fn night(self) -> Option<usize> {
        self.0.checked_sub(Self::SOME_NIGHT.0).map(usize::from)
    }

    pub fn is_untold(self) -> bool {
        self > Self::DONE
    }
}

impl Band {
    pub fn mark(&self, slot: Slot) -> Mark {
        if slot.is_held() { Mark((self.marks >> slot.shift()) as u8) } else { Mark::NONE }
    }

    pub fn set_mark(&mut self, slot: Slot, mark: Mark) {
        if slot.is_held() {
            self.marks = self.marks & !(0xff << slot.shift()) | u64::from(mark.0) << slot.shift();
        }
    }
}

impl Table {
    pub fn free_slot(&self) -> Result<Slot> {
        let is_free = |slot: &Slot| self.bands.iter().all(|it| it.eye != *slot && it.post != *slot);
        (1..=SLOTS.most as u8).map(Slot).find(is_free).ok_or_else(|| SLOTS.passed())
    }

    pub fn wipe(&mut self, slot: Slot) {
        if slot.is_held() {
            self.bands.iter_mut().for_each(|band| band.set_mark(slot, Mark::NONE));
        }
    }

    /// Stops following the inspections of a seat.
    pub fn close_eye(&mut self, at: usize) {
        let eye = std::mem::take(&mut self.bands[at].eye);
        self.wipe(eye);
    }

    /// Numbers the slots by what is marked in them, so that seers who are alike can swap pasts
    /// without making a new table. Any numbering is right; a steady one only merges more.
    pub fn sort_slots(&mut self) {
        let bare = |band: &Band| {
            let seats = Band { eye: Slot::NONE, post: Slot::NONE, marks: 0, count: 0, ..*band };
            FxBuildHasher.hash_one(seats)
        };
        let mut held = SmallVec::<[_; 8]>::new();
        for owner in &self.bands {
            for slot in [owner.eye, owner.post].into_iter().filter(|slot| slot.is_held()) {
                let marked = self.bands.iter().filter(|band| band.mark(slot) != Mark::NONE);
                let past = marked.map(|band| bare(band).wrapping_mul(band.count.into()));
                held.push((bare(owner), past.fold(0, u64::wrapping_add), slot));
            }
        }
        held.sort_unstable();
        let moves = || held.iter().map(|(.., old)| *old).zip((1..).map(Slot));
        let moved = |slot| moves().find(|(old, _)| *old == slot).map_or(Slot::NONE, |it| it.1);
        for band in &mut self.bands {
            let before = *band;
            *band = Band { eye: moved(before.eye), post: moved(before.post), marks: 0, ..before };
            moves().for_each(|(old, new)| band.set_mark(new, before.mark(old)));
        }
    }
}
