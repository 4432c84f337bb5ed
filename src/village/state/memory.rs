//! What seers and guards remember of their targets. Each has a slot, and each band a byte for it.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Band, CountedSeats};
use crate::base::Result;
use crate::base::limits::Limit;
use crate::text::msg;
use crate::village::rules::{Owed, Seat};

const SLOTS: Limit = Limit { most: 8, what: msg!("limit-memories") };
const NIGHTS: Limit = Limit { most: 250, what: msg!("limit-dated-nights") };

/// Counts from 1, since the default is no slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MemorySlot(u8);

impl MemorySlot {
    pub const NONE: Self = Self(0);

    #[inline]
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

/// What one seer or guard remembers of a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Memory(u8);

impl Memory {
    pub const NONE: Self = Self(0);
    /// It was a target, and nothing is left to report on it.
    pub const TOLD: Self = Self(1);

    /// The number of the night that follows `day`, in a game that started on `first_day`.
    pub fn night_number(first_day: usize, day: usize) -> Result<u8> {
        NIGHTS.check(day - first_day).map(|()| (day - first_day) as u8 + 1)
    }

    /// A result from that night, which is not yet reported.
    pub fn untold(night: u8) -> Self {
        Self(night + 2)
    }

    /// The night of an untold result.
    pub fn night(self) -> Option<u8> {
        self.0.checked_sub(2)
    }
}

impl Band {
    #[inline]
    pub fn memory(&self, slot: MemorySlot) -> Memory {
        if slot.is_held() { Memory((self.memories >> slot.shift()) as u8) } else { Memory::NONE }
    }

    fn set_memory(&mut self, slot: MemorySlot, memory: Memory) {
        if slot.is_held() {
            self.memories &= !(0xff << slot.shift());
            self.memories |= u64::from(memory.0) << slot.shift();
        }
    }
}

impl CountedSeats {
    pub fn free_slot(&self) -> Result<MemorySlot> {
        let is_free = |&slot: &_| self.bands.iter().all(|it| it.looks != slot && it.guards != slot);
        (1..=SLOTS.most as u8).map(MemorySlot).find(is_free).ok_or_else(|| SLOTS.passed())
    }

    pub fn remember(&mut self, slot: MemorySlot, seat: Option<Seat>, memory: Memory) {
        seat.into_iter().for_each(|seat| self.bands[seat].set_memory(slot, memory));
    }

    #[inline]
    pub(super) fn rewrite(&mut self, slot: MemorySlot, change: impl Fn(Memory) -> Memory) {
        if slot.is_held() {
            self.bands.iter_mut().for_each(|band| band.set_memory(slot, change(band.memory(slot))));
        }
    }

    /// The results that a seer, true or fake, has yet to report.
    pub fn untold_looks(&mut self, seer: Seat) -> SmallVec<[Owed; 2]> {
        let slot = self.bands[seer].looks;
        let targets = self.take_all(|band| band.memory(slot).night().is_some()).into_iter();
        let owed = |at: Seat| Some((self.bands[at].memory(slot).night()?, Some(at)));
        targets.filter_map(owed).map(|(night, target)| Owed { night, target }).collect()
    }

    /// For a seer who will never report, it is enough to know whom he has inspected.
    pub fn forget_results(&mut self, seer: Seat) {
        self.rewrite(self.bands[seer].looks, |memory| memory.min(Memory::TOLD));
    }

    /// Stops following the inspections of a seat.
    pub fn forget_looks(&mut self, seer: Seat) {
        let slot = std::mem::take(&mut self.bands[seer].looks);
        self.rewrite(slot, |_| Memory::NONE);
    }

    /// Numbers the slots by what they remember, so that seers who are alike can swap pasts without
    /// making a new position. Any numbering is right; a steady one only merges more.
    pub fn sort_slots(&mut self) {
        let bare = |band: &Band| FxBuildHasher.hash_one(band.bare());
        let mut held = SmallVec::<[_; 8]>::new();
        for owner in &self.bands {
            for slot in [owner.looks, owner.guards].into_iter().filter(|slot| slot.is_held()) {
                let targets = self.bands.iter().filter(|band| band.memory(slot) != Memory::NONE);
                let past = targets.map(|band| bare(band).wrapping_mul(band.count.into()));
                held.push((bare(owner), past.fold(0, u64::wrapping_add), slot));
            }
        }
        held.sort_unstable();
        let moves = || held.iter().map(|(.., old)| *old).zip((1..).map(MemorySlot));
        let moved = |slot| moves().find(|it| it.0 == slot).map_or(MemorySlot::NONE, |it| it.1);
        for band in &mut self.bands {
            let before = *band;
            (band.looks, band.guards, band.memories) = (moved(band.looks), moved(band.guards), 0);
            moves().for_each(|(old, new)| band.set_memory(new, before.memory(old)));
        }
    }
}
