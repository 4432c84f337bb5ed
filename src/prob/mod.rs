//! Exact numbers, distributions, series, chains and the tree that `explain` prints.

mod bellman;
mod chain;
mod components;
mod counting;
mod feedback;
mod flow;
mod fraction;
mod law;
mod linear;
mod modular;
mod number;
mod packed;
mod polynomial;
mod quantity;
mod recurrence;
mod table;
mod tree;
mod weight;

pub use bellman::{Affine, Bellman, solve_bellman};
pub use chain::{Chain, Gain, Move, State};
pub use components::components;
pub use counting::{binomial, product_above};
pub use dashu_int::{IBig as Int, UBig as Nat};
pub use dashu_ratio::RBig as Ratio;
pub use flow::Network;
pub use law::{Abilities, Bounds, Law, Moments, Recipe};
pub use linear::solve as solve_linear;
pub use number::Number;
pub use packed::Packed;
pub use quantity::Quantity;
pub use recurrence::Recurrence;
pub use table::{Table, make_room};
pub use tree::{Branch, Node, Tree};
pub use weight::{Weight, choose, common_denominator, gcd, lcm, reduce};
