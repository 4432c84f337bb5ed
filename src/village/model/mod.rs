//! The nouns of the game: roles and their traits, house rules, facts, orders and events.

mod call;
mod cast;
mod event;
mod facts;
mod house_rules;
mod log;
mod plan;
mod role;
mod role_set;
mod traits;

pub use call::{Call, Claims};
pub use cast::Cast;
pub use event::{Audience, Event, EventKind, FIRST_WHITE, Reading};
pub use facts::{Fact, Line, Roster, SeatName, Seats, Village};
pub use house_rules::{HouseRule, HouseRules};
pub use log::{Assumption, Deed, LogEntry, Report};
pub use plan::{NoPlan, Order, OrderKind, Plan, Reads, View};
pub use role::{Power, Role, RoleDraft, Team};
pub use role_set::{RoleId, RoleSet};
pub use traits::{Ability, Effect, Spent, Trait, Verb};

use crate::base::nearest;
use crate::text::{Message, msg};

/// The start of a user's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// No user types it.
const PRIVATE_USE: char = '\u{e000}';

/// What an order calls a seat that has no name.
pub fn stand_in(number: usize) -> SeatName {
    format!("{PRIVATE_USE}{number:06}").into()
}

pub fn is_stand_in(name: &str) -> bool {
    name.starts_with(PRIVATE_USE)
}

/// The hint for a word that is none of `known`.
fn word_hint(word: &str, known: &[&str]) -> Message {
    match nearest(word, known.iter().copied()) {
        Some(near) => msg!("village-near-word", near = near),
        None => msg!("village-known-words", words = known.join(", ")),
    }
}
