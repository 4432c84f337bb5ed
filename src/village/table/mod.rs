//! One way that a game may stand, with the seats that are alike counted instead of listed.

mod night;
mod seating;
mod tape;

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

pub use night::{Choice, Chooser, Dawn, Dusk};
pub use seating::{Memory, seat_everyone};
pub use tape::{Chance, Tape};

use super::cast::{Cast, RoleId, RoleSet};
use super::rules::Census;
use crate::base::Result;
use crate::base::limits::Limit;

const SLOTS: Limit = Limit { most: 8, what: "living seers, true or fake, and guards to follow" };
const DATES: Limit = Limit { most: 250, what: "nights of results to follow around a fox" };

/// Seats that nothing, public or hidden, tells apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Band {
    /// Seats share a class as long as no public event has parted them. Only `Knowledge` needs it.
    pub class: u32,
    /// Its cohort, if the plan singles it out.
    pub seat: Option<u32>,
    pub claim: RoleSet,
    flags: u8,
    pub role: RoleId,
    /// The slot in which this one seat marks those whom it has inspected.
    pub eye: Slot,
    /// The slot in which this one seat marks whom it protected last night.
    pub post: Slot,
    /// A byte for each slot.
    marks: u64,
    pub count: u32,
}

/// Three words in place of nine fields: hashing is much of a sweep's time.
impl Hash for Band {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let small = u32::from_le_bytes([self.flags, self.role, self.eye.0, self.post.0]);
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        hasher.write_u64(pair(self.count, small));
        hasher.write_u64(pair(
            self.class ^ self.seat.unwrap_or(0).rotate_left(16),
            self.claim.bits(),
        ));
        hasher.write_u64(self.marks);
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Flag {
    Dead = 1,
    /// Not grey.
    Noted = 2,
    Accused = 4,
    /// A medium knows whether it was a wolf.
    Autopsied = 8,
    /// The medium claimants have yet to report on it.
    Fresh = 16,
}

/// Counts from 1, since the default is no slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot(u8);

impl Slot {
    pub const NONE: Self = Self(0);

    pub fn is_held(self) -> bool {
        self != Self::NONE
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
    pub fn is(&self, flag: Flag) -> bool {
        self.flags & flag as u8 != 0
    }

    pub fn set(&mut self, flag: Flag, on: bool) {
        self.flags = self.flags & !(flag as u8) | if on { flag as u8 } else { 0 };
    }

    pub fn is_alive(&self) -> bool {
        !self.is(Flag::Dead)
    }

    pub fn mark(&self, slot: Slot) -> Mark {
        if slot.is_held() { Mark((self.marks >> slot.shift()) as u8) } else { Mark::NONE }
    }

    pub fn set_mark(&mut self, slot: Slot, mark: Mark) {
        if slot.is_held() {
            self.marks = self.marks & !(0xff << slot.shift()) | u64::from(mark.0) << slot.shift();
        }
    }

    /// Whether it holds a role that it claims.
    pub fn is_honest(&self) -> bool {
        self.claim.contains(self.role)
    }
}

/// A band keeps its place until `tidy` or `drop_dead`.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Table {
    pub bands: SmallVec<[Band; 3]>,
}

/// The derived one would copy band by band.
impl Clone for Table {
    fn clone(&self) -> Self {
        Self { bands: SmallVec::from_slice(&self.bands) }
    }

    fn clone_from(&mut self, other: &Self) {
        self.bands.clear();
        self.bands.extend_from_slice(&other.bands);
    }
}

impl Table {
    /// The places of the living.
    pub fn living(&self) -> impl Iterator<Item = usize> {
        (0..self.bands.len()).filter(|&at| self.bands[at].is_alive())
    }

    pub fn has_living(&self, roles: RoleSet) -> bool {
        self.bands.iter().any(|band| band.is_alive() && roles.contains(band.role))
    }

    pub fn census(&self, cast: &Cast) -> Census {
        let living = self.bands.iter().filter(|band| band.is_alive());
        Census::of(cast, living.map(|band| (band.role, band.count as usize)))
    }

    /// Gives one seat of a band a place of its own.
    pub fn single_out(&mut self, at: usize) -> usize {
        if self.bands[at].count == 1 {
            return at;
        }
        self.bands[at].count -= 1;
        self.bands.push(Band { count: 1, ..self.bands[at] });
        self.bands.len() - 1
    }

    /// Gives each seat of a band a place of its own.
    pub fn spread(&mut self, at: usize) -> SmallVec<[usize; 2]> {
        (0..self.bands[at].count).map(|_| self.single_out(at)).collect()
    }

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

    /// `at` must be a single seat. What he knew dies with him.
    pub fn kill(&mut self, at: usize) {
        self.bands[at].set(Flag::Dead, true);
        self.close_eye(at);
        let post = std::mem::take(&mut self.bands[at].post);
        self.wipe(post);
    }

    /// Removes the dead, and closes the gaps that they leave in the numbers of the classes.
    pub fn drop_dead(&mut self) {
        for at in (0..self.bands.len()).rev() {
            if !self.bands[at].is_alive() {
                self.bands.swap_remove(at);
            }
        }
        if self.bands.iter().any(|band| band.class > 0) {
            let mut classes: SmallVec<[_; 16]> = self.bands.iter().map(|it| it.class).collect();
            classes.sort_unstable();
            classes.dedup();
            for band in &mut self.bands {
                band.class = classes.partition_point(|&class| class < band.class) as u32;
            }
        }
    }

    /// Sorts the bands and joins those that are alike, so that equal positions compare equal.
    pub fn tidy(&mut self) {
        self.bands.sort_unstable();
        self.bands.dedup_by(|next, kept| {
            let alike = Band { count: kept.count, ..*next } == *kept;
            kept.count += if alike { next.count } else { 0 };
            alike
        });
    }
}
