//! What can be tapped next, each with the line that it writes.

use serde_json::{Value, json};

use super::Board;
use super::lines::{Pen, joint};
use crate::base::Result;
use crate::session::Diagnostic;
use crate::text::Message;
use crate::village::{self, Chronicle, Deed, Fact, LogEntry, Reading, Role, SeatName};

impl Board {
    /// The moves of the seat at this place in the state, or else those that name no seat.
    ///
    /// Each has a `kind` and its `line`. It may have a `role`, a `target` (a seat's place), and a `heading`
    /// to write above the line.
    ///
    /// # Errors
    /// If the watch stops the work.
    pub fn moves(&self, seat: Option<usize>) -> Result<Value, Diagnostic> {
        self.try_moves(seat).map_err(|error| self.describe(&error))
    }

    fn try_moves(&self, seat: Option<usize>) -> Result<Value> {
        let budget = &self.session.budget;
        let chronicle = self.chronicle()?;
        let facts = match seat {
            Some(seat) => village::next_for_seat(&self.log, seat, budget)?,
            None => village::next_for_table(&self.log, budget)?,
        };
        let mut moves = Vec::new();
        for fact in &facts {
            let Some(line) = self.line_for(fact)? else { continue };
            let (kind, roles, target) = parts(fact);
            let is_target = |it: &village::Seat| it.name.as_ref() == target;
            moves.push(json!({
                "kind": kind,
                "line": line,
                "role": (!roles.is_empty()).then(|| self.say(&role_title(fact, roles))),
                "target": target.and_then(|_| chronicle.seats.iter().position(is_target)),
                "heading": self.heading(fact, chronicle),
            }));
        }
        Ok(moves.into())
    }

    /// The `day` line above a morning's first event, unless it is there.
    fn heading(&self, fact: &Fact, chronicle: &Chronicle) -> Option<String> {
        let day = Fact::Log(LogEntry::Day(chronicle.day + 1));
        let is_dawn = matches!(fact, Fact::Log(LogEntry::Died(_) | LogEntry::Peace));
        let is_wanted =
            is_dawn && chronicle.is_night && self.log.lines.iter().all(|line| line.fact != day);
        is_wanted.then(|| Pen { quotes: false, lang: self.session.options.lang }.line(&day))
    }
}

/// A supposed role is named as the state's `roles` name it.
fn role_title(fact: &Fact, roles: &[Role]) -> Message {
    match (fact, roles) {
        (Fact::Is { .. }, [role]) => role.title(),
        _ => joint(roles),
    }
}

fn parts(fact: &Fact) -> (&'static str, &[Role], Option<&SeatName>) {
    let entry = match fact {
        Fact::Log(entry) => entry,
        Fact::Is { roles, .. } => return ("is", roles, None),
        _ => return ("allow", &[], None),
    };
    match entry {
        LogEntry::Claims { roles, .. } => ("claim", roles, None),
        LogEntry::Denies { roles, .. } => ("deny", roles, None),
        LogEntry::Retracts(_) => ("retract", &[], None),
        LogEntry::Reports { reports, .. } if !reports.is_empty() => {
            (deed_word(reports[0].deed), &[], reports[0].target.as_ref())
        }
        LogEntry::Votes { target, .. } => ("vote", &[], Some(target)),
        LogEntry::Lynched(Some(_)) => ("lynched", &[], None),
        LogEntry::Died(_) => ("died", &[], None),
        LogEntry::Dragged(_) => ("dragged", &[], None),
        LogEntry::Followed(_) => ("followed", &[], None),
        LogEntry::Shoots { hunter, .. } => ("shot", &[], Some(hunter)),
        LogEntry::Assume(_) => ("assume", &[], None),
        LogEntry::MayBeFaked(_) => ("allow", &[], None),
        _ => ("event", &[], None),
    }
}

pub(super) fn deed_word(deed: Deed) -> &'static str {
    match deed {
        Deed::Found(Reading::Wolf) => "wolf",
        Deed::Found(Reading::Human) => "human",
        Deed::Found(Reading::Nothing) => "nothing",
        Deed::Aimed(verb) => verb.word(),
    }
}
