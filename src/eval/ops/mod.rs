//! What each operation does in one world.

mod again;
mod arithmetic;
mod cache;
mod chance;
mod compare;
mod decide;
mod faces;
mod gather;
mod library;
mod lists;
mod measures;
mod numeric;
mod parts;
mod peel;
mod pools;
mod query;
mod settle;
mod simplify;
mod throws;

pub use cache::DiceCache;
pub use compare::order;
pub use parts::Part;
pub use simplify::common_unit;
