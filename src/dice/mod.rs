//! Dice pools, kept symbolic until a statistic is asked of them.
//!
//! A pool is a [`View`] of a [`Throw`]. A throw is dice that nobody has looked at, but for the ranges
//! that some of its [`Stat`]s are known to lie in.

mod diagram;
mod die;
mod endless;
mod enumerate;
mod exploding;
mod face;
mod fold;
mod hand;
mod kept;
mod odds;
mod phases;
mod program;
mod sample;
mod sighting;
mod stage;
mod stat;
mod supply;
mod sweep;
mod tally;
#[cfg(test)]
mod tests;
mod throw;
mod view;

pub use diagram::{Diagram, Diagrams, FEW_HANDFULS, Room};
pub use die::{Again, Die, Match};
pub use face::{Face, FaceTable, Faces};
pub use fold::{Fold, States};
pub use hand::Hand;
pub use odds::Odds;
pub use stat::{Measure, Pairing, Stat};
pub use throw::{Group, Source, Sources, Throw};
pub use view::{Cut, End, View};
