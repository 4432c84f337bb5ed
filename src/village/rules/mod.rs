//! The rules of the game: the only order of phases, and the only day and night.
//!
//! They keep no state and decide nothing. A [`Resolver`] holds the seats, settles each choice in
//! its own way, and hears every event. So one phase serves to play by a plan, to reason about what
//! was seen, and to list all that can happen for the solver.

mod choice;
mod day;
mod night;
mod phase;
mod resolver;
mod setup;
mod talk;

pub use choice::{Choice, Decider};
pub use phase::{Ending, Moment, Phase, Public, Sequel, play_phase};
pub use resolver::{Owed, Resolver, Seat, SeatList, State};
pub use setup::{NightKind, Setup};
