//! One way that a game may stand, with the seats that are alike counted instead of listed.

mod night;
mod seating;
mod slots;
mod tape;

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

pub use night::{Choice, Chooser, Dawn, Dusk};
pub use seating::{Memory, seat_everyone};
pub use slots::{Mark, Slot};
pub use tape::{Chance, Tape};

use super::cast::{Cast, RoleId, RoleSet};
use super::rules::Census;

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
        let small =
            u32::from_le_bytes([self.flags, self.role, self.eye.number(), self.post.number()]);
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
