//! Werewolf villages: roles, facts, the rules of a day and a night, and the questions asked of them.

mod facts;
mod plan;
mod role;

pub use facts::{Fact, HouseRule, Line, SeatName, Seats, Village};
pub use plan::{Order, OrderKind, Plan, Reads, Verb, View};
pub use role::{Role, Team, Traits};
