//! From what was said and seen to what may be true: the deals that fit, and what the town can know.

mod board;
mod deals;
mod knowledge;
mod notes;
mod position;
mod seating;
mod summary;
mod views;
mod who;

pub use board::{Awaited, Chronicle, Seat, Toll, chronicle, next_for_seat, next_for_table};
pub use deals::{Deals, Holding};
pub use knowledge::{Knowledge, Known, Observation};
pub use notes::{Defaults, Note, Remarks, gather_notes, notes_on_play, notes_on_position};
pub use position::{Cohort, Fate, Finding, Position, no_such_seat, plain_name};
pub use seating::{Abstraction, seat_everyone};
pub use summary::{check_log, log_seats, log_summary};
pub use views::views;
pub use who::{deal, remarks_on_deal, seat_names, who};

use crate::prob::{Nat, Ratio};

pub fn ratio(part: &Nat, whole: &Nat) -> Ratio {
    Ratio::from_parts(part.clone().into(), whole.clone())
}
