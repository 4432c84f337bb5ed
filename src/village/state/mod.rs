//! A game with the seats that are alike counted instead of listed, and the tape that runs a phase
//! once for each way that it can go.

mod counted;
mod memory;
mod tape;

pub use counted::{Band, CountedSeats, Flag};
pub use memory::{Memory, MemorySlot};
pub use tape::{Chance, Tape};
