//! What has been seen, in public and by each team. Two histories are equal if their numbers are.

use rustc_hash::FxHashMap;

use super::state::NightOrder;
use super::{Seat, Set};

/// 0 is the empty history.
pub type HistoryId = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Event {
    /// Parts the events of one moment from those of the next.
    Pause,
    Death {
        seat: Seat,
        shown: Option<u8>,
        shoots: bool,
    },
    Called(Set),
    Claim(Seat, Set),
    Report {
        by: Seat,
        target: Seat,
        wolf: bool,
    },
    /// For the wolves: a member of their team, and his role.
    Ally(Seat, u8),
    /// For the wolves: what their plan drew.
    Drawn(usize),
    /// For the wolves: an order that they hear.
    Order(NightOrder),
}

#[derive(Default)]
pub struct Histories(FxHashMap<(HistoryId, Event), HistoryId>);

impl Histories {
    pub fn extend(&mut self, history: &mut HistoryId, event: Event) {
        let fresh = self.0.len() as HistoryId + 1;
        *history = *self.0.entry((*history, event)).or_insert(fresh);
    }
}

/// All that a team knows. Its last move names the moves before it, so it forgets nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Mind {
    /// As much of the public log as it has heard.
    pub heard: HistoryId,
    pub secrets: HistoryId,
    /// Its last move, as a sequence of the sequence form. 0 is before the first.
    pub sequence: u32,
}
