//! Exact numbers, distributions, series, chains and the tree that `explain` prints.

mod quantity;
mod tree;

pub use dashu_int::{IBig as Int, UBig as Nat};
pub use dashu_ratio::RBig as Ratio;
pub use quantity::Quantity;
pub use tree::{Branch, Node, Tree};
