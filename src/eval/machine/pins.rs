//! Registers in which many worlds all differ. Until these die there is nothing to merge, so each world runs on alone.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::World;
use crate::eval::value::Value;
use crate::lower::{Instruction, Register};

/// A bit for each of a function's first registers, and the top bit for all of its callers'.
#[derive(Clone, Copy, Default)]
pub struct Pins(u128);

const CALLERS: usize = u128::BITS as usize - 1;

impl Pins {
    fn of<'a>(registers: impl Iterator<Item = &'a Register>) -> Self {
        Self(registers.filter(|at| **at < CALLERS).fold(0, |bits, at| bits | 1 << at))
    }

    /// Those that end on coming to the step, and those that end with it.
    pub fn ended_by(step: &Instruction) -> [Pins; 2] {
        [&step.dead_before, &step.dying].map(|dead| Self::of(dead.iter().chain(&step.output)))
    }

    /// The registers in which no two of the worlds are alike.
    pub fn telling_apart(worlds: &[World], base: usize) -> Self {
        let is_seen = |value: &Value| match value {
            Value::Marker(_, throw, _) => throw.sightings() == 0,
            _ => !value.is_open(),
        };
        let tells_apart = |at: &usize| {
            let mut values = IndexSet::with_hasher(FxBuildHasher);
            worlds
                .iter()
                .map(|world| &world.registers[*at])
                .all(|value| is_seen(value) && values.insert(value))
        };
        let pinned = (0..worlds[0].registers.len().min(base + CALLERS)).filter(tells_apart);
        Self(pinned.fold(0, |bits, at| bits | 1 << at.checked_sub(base).unwrap_or(CALLERS)))
    }

    /// Drops the ended ones, and says whether any is left.
    #[inline]
    pub fn outlast(&mut self, ended: [Pins; 2]) -> bool {
        self.0 &= !(ended[0].0 | ended[1].0);
        self.0 != 0
    }
}
