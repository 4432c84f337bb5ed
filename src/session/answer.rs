//! An answer that a program can keep.

use std::ops::Range;

use super::Options;
use super::value::{Label, Value};
use crate::base::Budget;
use crate::report;

/// One answer, before any format or language is chosen. It owns its data, and outlives its session.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer(pub(super) crate::answer::Answer);

impl Answer {
    /// The caption that the script gave it.
    pub fn caption(&self) -> Option<&str> {
        self.0.heading.caption.as_deref()
    }

    /// What was asked, on one line.
    pub fn expression(&self) -> &str {
        &self.0.heading.expression
    }

    /// The bytes of the statement that asked for it, in the text that was run.
    pub fn range(&self) -> Range<usize> {
        self.0.span.range()
    }

    /// What it came to. Each call converts its numbers afresh.
    pub fn value(&self) -> Value {
        super::value::convert::body(&self.0.body)
    }

    /// What it rests on, and anything that a reader could take wrongly.
    pub fn notes(&self) -> Vec<Label> {
        self.0.notes.iter().cloned().map(Label).collect()
    }

    /// The answer in the options' format, language and colour, with a newline after it.
    pub fn paint(&self, options: &Options) -> String {
        // Only a watch can stop the painting, and there is none.
        report::paint(&self.0, options.style(), &Budget::default()).unwrap_or_default()
    }
}
