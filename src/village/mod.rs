//! Werewolf villages: roles, facts, the rules of a day and a night, and the questions asked of them.
//!
//! `docs/architecture.md` says how the folders fit together, and how to add a trait.

mod infer;
mod model;
mod odds;
mod orders;
mod roster;
mod rules;
mod solve;
mod state;
mod story;

pub use infer::{Note, Remarks, deal, gather_notes, plain_name, seat_names, who};
pub use model::{
    Fact, HouseRule, Line, Order, OrderKind, Plan, Reading, Reads, Role, RoleDraft, Roster,
    SeatName, Seats, Team, Verb, View, Village, excerpt,
};
pub use odds::{Course, explain_odds, odds, play, play_day, winners};
pub use roster::{Lexicon, folded, plural};
pub use solve::{Solved, explain_solve, solve};
