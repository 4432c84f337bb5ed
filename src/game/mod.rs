//! Zero-sum games with hidden information, solved exactly.

mod bounds;
mod corners;
mod fork;
mod guarantee;
mod line;
mod lp;
mod matrix;
mod oracle;
#[cfg(test)]
mod poker;
mod round;
mod scalar;
mod search;
mod solver;
mod stage;
mod table;

pub use line::{Line, PointId};
pub use matrix::minimax;
pub use round::{Exit, Filling, Flow, Game, Move, Need, Needs, Next, NodeId, Round, fillings};
pub use solver::Solver;

use crate::base::Error;
use crate::text::msg;

/// A value is never given without its proof, even if the solver has a fault.
pub fn unproven() -> Error {
    Error::mistake(msg!("best-play-unproven")).with_hint(msg!("report-this-fault"))
}
