//! The typed lines to which an answer points.

use std::collections::BTreeMap;

use crate::base::Span;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Quotes(pub BTreeMap<Span, Quote>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Quote {
    /// From 1. A log that was typed in several entries or files is numbered by its own lines.
    pub line: usize,
    pub text: String,
}

impl Quotes {
    /// In order, and each line once.
    pub fn of(&self, places: &[Span]) -> Vec<&Quote> {
        let mut quotes: Vec<_> = places.iter().filter_map(|place| self.0.get(place)).collect();
        quotes.sort();
        quotes.dedup();
        quotes
    }
}
