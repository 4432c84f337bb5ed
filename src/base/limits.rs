//! The limits on input. Each is far above what a scenario needs, and has its own error.

use super::{Error, Result};
use crate::text::{Message, msg};

#[derive(Clone, Debug)]
pub struct Limit {
    pub most: usize,
    /// What is counted, as the entry `past-limit` takes it.
    pub what: Message,
}

pub const SOURCE_BYTES: Limit = Limit { most: 4_000_000, what: msg!("limit-source-bytes") };
pub const NESTING: Limit = Limit { most: 100, what: msg!("limit-nesting") };
pub const CALL_DEPTH: Limit = Limit { most: 1_000_000, what: msg!("limit-call-depth") };
pub const DIGITS: Limit = Limit { most: 1_000_000, what: msg!("limit-digits") };
pub const POOL_DICE: Limit = Limit { most: 100_000, what: msg!("limit-pool-dice") };
pub const LIST_LENGTH: Limit = Limit { most: 10_000_000, what: msg!("limit-list-length") };
pub const SEATS: Limit = Limit { most: 100_000, what: msg!("limit-seats") };
pub const OUTCOMES: Limit = Limit { most: 10_000_000, what: msg!("limit-outcomes") };
pub const VALUE_DEPTH: Limit = Limit { most: 1_000, what: msg!("limit-value-depth") };

impl Limit {
    pub fn check(&self, amount: usize) -> Result<()> {
        if amount <= self.most { Ok(()) } else { Err(self.passed()) }
    }

    pub fn passed(&self) -> Error {
        Error::limit(msg!("past-limit", most = grouped(self.most), what = &self.what))
    }
}

fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
