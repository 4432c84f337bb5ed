//! Zero-sum games with hidden information, solved exactly.

mod best_response;
mod bounds;
mod column_generation;
mod envelope;
mod expansion;
mod line;
mod lp;
mod matrix;
#[cfg(test)]
mod poker;
#[cfg(test)]
mod pruning;
mod round;
mod rounded_up;
mod scalar;
mod search;
mod solver;
mod stage;
mod subgame;
mod transitions;
mod value_function;

pub use bounds::progress;
pub use line::{Line, PointId};
pub use matrix::minimax;
pub use round::{Exit, Flow, Game, Move, Need, Needs, Next, NodeId, OrderProfile, Round, profiles};
pub use search::{LEAST_TOLERANCE, Pass, Prospect, Script, Search};
pub use solver::Solver;
pub use stage::{
    Chance, Decision, FULL_WIDTH, Leads, Passage, Stage, StageExit, StageFlow, StagedGame,
    Widening, Width,
};

use crate::base::Error;
use crate::text::msg;

/// A value is never given without its proof, even if the solver has a fault.
pub fn unproven() -> Error {
    Error::mistake(msg!("best-play-unproven")).with_hint(msg!("report-this-fault"))
}
