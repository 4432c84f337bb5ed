//! One situation that a run may be in.

use super::{Alternative, Then};
use crate::eval::value::{Change, Id, Value, renumber};
use crate::prob::Weight;

#[derive(Clone, Debug)]
pub struct World {
    pub registers: Vec<Value>,
    pub weight: Weight,
    /// No latent in it has this id or a higher one.
    pub next_id: Id,
}

impl World {
    /// With its latents numbered from zero.
    pub fn new(mut registers: Vec<Value>, weight: Weight) -> Self {
        let next_id = renumber(&mut registers);
        Self { registers, weight, next_id }
    }

    /// All the changes happen at once.
    pub fn apply(&mut self, changes: &[(Id, Change)]) {
        if changes.is_empty() {
            return;
        }
        for value in self.registers.iter_mut().filter(|value| value.is_open()) {
            value.rewrite(&mut |id| {
                changes.iter().find(|change| change.0 == id).map(|change| change.1.clone())
            });
        }
    }

    /// For a world with no callers: itself in an alternative that only tells it more.
    pub fn retrying(&self, alternative: Alternative) -> Option<World> {
        let mut world = World { weight: self.weight.times(&alternative.weight), ..self.clone() };
        world.apply(&alternative.changes);
        match alternative.then {
            Then::Retry => {}
            Then::Store(register, value) => world.registers[register] = value,
            _ => return None,
        }
        Some(world)
    }

    #[inline]
    pub fn clear(&mut self, base: usize, registers: &[usize]) {
        registers.iter().for_each(|register| self.registers[base + register] = Value::Nothing);
    }

    pub fn last(&self) -> &Value {
        self.registers.last().unwrap_or(&Value::Nothing)
    }
}
