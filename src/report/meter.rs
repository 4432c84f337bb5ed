//! Holds painting to the limits on time and memory.

use std::cell::OnceCell;

use crate::base::{Budget, Error, Result};

/// About the work of writing one small number.
const STEPS_FOR_A_CELL: usize = 50;

/// Once the budget says stop, painters skip each cell that is left, and `finish` throws their work away.
#[derive(Default)]
pub struct Meter {
    budget: Budget,
    stop: OnceCell<Error>,
}

impl Meter {
    /// It counts from nothing, so a short answer is painted even after the work was told to stop.
    pub fn new(budget: &Budget) -> Self {
        Self { budget: budget.afresh(), stop: OnceCell::new() }
    }

    pub fn allows_cell(&self) -> bool {
        self.stop.get().is_none()
            && self.budget.spend(STEPS_FOR_A_CELL).map_err(|why| self.stop.set(why)).is_ok()
    }

    pub fn finish<T>(&self, painted: T) -> Result<T> {
        self.stop.get().map_or(Ok(painted), |why| Err(why.clone()))
    }
}
