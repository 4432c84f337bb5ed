//! The limits on input. Each is far above what a scenario needs, and has its own error.

use super::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub most: usize,
    /// What is counted, as it reads after the number.
    pub what: &'static str,
}

pub const SOURCE_BYTES: Limit = Limit { most: 4_000_000, what: "bytes in one source" };
pub const NESTING: Limit = Limit { most: 100, what: "levels of nesting" };
pub const CALL_DEPTH: Limit = Limit { most: 1_000_000, what: "calls deep" };
pub const DIGITS: Limit = Limit { most: 1_000_000, what: "digits in a number" };
pub const POOL_DICE: Limit = Limit { most: 100_000, what: "dice in a pool" };
pub const LIST_LENGTH: Limit = Limit { most: 10_000_000, what: "members in a list" };
pub const SEATS: Limit = Limit { most: 100_000, what: "seats in a village" };
pub const OUTCOMES: Limit = Limit { most: 10_000_000, what: "outcomes held at once" };
pub const VALUE_DEPTH: Limit = Limit { most: 1_000, what: "levels of values inside values" };

impl Limit {
    pub fn check(self, amount: usize) -> Result<()> {
        if amount <= self.most { Ok(()) } else { Err(self.passed()) }
    }

    pub fn passed(self) -> Error {
        Error::limit(format!("this is past the limit of {} {}", grouped(self.most), self.what))
    }
}

fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
