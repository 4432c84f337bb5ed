//! Werewolf villages: roles, facts, the rules of a day and a night, and the questions asked of them.

mod call;
mod cast;
mod deals;
mod explain;
mod facts;
mod knowledge;
mod notes;
mod orders;
mod plan;
mod play;
mod position;
mod role;
mod roster;
mod rules;
mod solve;
mod table;
#[cfg(test)]
mod tests;
mod who;

pub use explain::explain_odds;
pub use facts::{Fact, HouseRule, Line, SeatName, Seats, Village};
pub use notes::gather_notes;
pub use plan::{Order, OrderKind, Plan, Reads, Verb, View};
pub use play::{Ending, odds, play, winners};
pub use position::plain_name;
pub use role::{Role, Team, Traits};
pub use roster::{read_roster, role_named};
pub use solve::{Solved, explain_solve, solve};
pub use who::{deal, seat_names, who};

use crate::base::{Error, Phrase};

/// What comes with an answer.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    /// The rules and defaults that it rests on.
    pub notes: Vec<Phrase>,
    pub warnings: Vec<Error>,
}
