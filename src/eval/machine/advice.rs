//! What to say when work is stopped: where the outcomes were multiplied, and a form that would not do that.

use super::{Alternative, Machine};
use crate::base::{Error, ErrorKind, Span};
use crate::eval::value::{Change, Latent, Value};
use crate::lower::LIBRARY;
use crate::text::{Message, msg};

/// Fewer outcomes than this cannot be why work was slow.
const MANY: usize = 5_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Listed {
    Handfuls,
    Rolls,
    Cards,
    /// The edges of diagrams, by the hundred.
    Readings,
}

impl Machine<'_> {
    /// A loop's forks are few for each state, so there the states are to blame.
    pub(super) fn count_fork(&mut self, span: Span, alternatives: &[Alternative]) {
        if self.is_in_loop() && alternatives.len() < 100 {
            return;
        }
        let listed = match alternatives.first().and_then(|first| first.changes.first()) {
            Some((_, Change::Rethrown(_, throw, _))) if throw.has_shuffle() => Listed::Cards,
            Some((_, Change::Rethrown(..) | Change::Becomes(Value::Hand(_)))) => Listed::Handfuls,
            _ => Listed::Rolls,
        };
        self.count_work(span, listed, alternatives.len());
    }

    pub fn count_reading(&mut self, span: Span, edges: usize) {
        self.count_work(span, Listed::Readings, edges / 100);
    }

    /// One long step has made no fork to count, so the dice that it held are to blame.
    pub(super) fn count_unfinished(&mut self, registers: &[Value]) {
        for value in registers {
            value.visit(&mut |_, latent| match latent {
                Latent::Throw(throw) if throw.is_all_finite() => {
                    self.unfinished_handfuls =
                        self.unfinished_handfuls.max(throw.sources().handfuls() as usize);
                }
                _ => {}
            });
        }
    }

    fn count_work(&mut self, span: Span, listed: Listed, count: usize) {
        let span = if span.source == LIBRARY { self.calling_span().unwrap_or(span) } else { span };
        *self.listed.entry((span, listed)).or_default() += count;
    }

    /// `states` is the most that any loop which was being followed had.
    pub(super) fn with_advice(&self, error: Error, states: usize) -> Error {
        if !matches!(error.kind, ErrorKind::Stopped | ErrorKind::Limit)
            || (error.kind == ErrorKind::Limit && error.hint.is_some())
            || self.is_signalling()
        {
            return error;
        }
        let most = self
            .listed
            .iter()
            .filter(|((span, _), _)| span.source != LIBRARY)
            .max_by_key(|(_, count)| **count);
        let (error, advice) = match most.filter(|(_, count)| **count >= MANY.max(states)) {
            Some(((span, listed), _)) => (error.label(*span, msg!("slow-here")), listed.advice()),
            None if states >= MANY => (error, msg!("slow-loop-hint", count = states)),
            None if self.unfinished_handfuls >= MANY => (error, Listed::Handfuls.advice()),
            None => return error,
        };
        let hints = [advice].into_iter().chain(error.hint.clone());
        error.with_hint(Message::joined(&Message::verbatim("\n"), hints))
    }
}

impl Listed {
    fn advice(self) -> Message {
        match self {
            Listed::Handfuls => msg!("every-handful-hint"),
            Listed::Rolls => msg!("slow-rolls-hint"),
            Listed::Cards => msg!("slow-cards-hint"),
            Listed::Readings => msg!("slow-reading-hint"),
        }
    }
}
