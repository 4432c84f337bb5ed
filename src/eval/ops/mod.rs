//! What each operation does in one world.

pub(super) mod arithmetic;
mod cache;
mod compare;
pub(super) mod decide;
pub(super) mod faces;
mod listing;
mod parts;
pub(super) mod peel;
mod query;
mod residues;
mod settle;
pub(super) mod simplify;
mod state;
mod unknowns;

pub use cache::DiceCache;
pub use compare::order;
pub use listing::{in_proportion, joint_outcomes, outcomes};
pub use parts::Part;
pub use simplify::common_unit;
pub use unknowns::still_unknown;
