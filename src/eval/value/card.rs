//! The cards of a shuffled deck. Any card that has not been seen is as likely to be one thing as any other is.

use std::rc::Rc;

use super::{Id, Value};
use crate::dice::Hand;

/// What is left of a deck, and the cards that were taken from it, by their places.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deck {
    pub rest: Hand,
    /// Only a handle keeps these, so that worlds with the same cards left are equal.
    pub dealt: Vec<(u32, Value)>,
}

/// The place of a card that stands for its whole deck.
pub const HANDLE: u32 = u32::MAX;

impl Deck {
    /// The card at a place, once this is known.
    pub(super) fn card(&self, id: Id, place: u32, before: &Deck) -> Value {
        match self.dealt.iter().find(|card| card.0 == place) {
            Some((_, seen)) => seen.clone(),
            None => {
                let dealt = if place == HANDLE {
                    [&before.dealt[..], &self.dealt].concat()
                } else {
                    Vec::new()
                };
                Value::Card(id, Rc::new(Deck { rest: self.rest.clone(), dealt }), place)
            }
        }
    }
}
