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

pub use infer::{Awaited, Chronicle, Fate, Seat, Toll, chronicle, next_for_seat, next_for_table};
pub use infer::{
    Note, Remarks, check_log, deal, gather_notes, log_seats, log_summary, plain_name,
    remarks_on_deal, seat_names, views, who,
};
pub use model::is_stand_in;
pub use model::{
    Assumption, Deed, Fact, HouseRule, Line, LogEntry, Order, OrderKind, Plan, Reading, Reads,
    Report, Role, RoleDraft, Roster, SeatName, Seats, Team, Verb, View, Village, excerpt,
};
pub use odds::{Course, explain_odds, odds, play, play_day, winners};
pub use roster::{Lexicon, folded, plural};
pub use solve::{Counsel, Solved, advise, explain_solve, review, solve, strategy};
