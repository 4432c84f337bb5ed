//! What a run gives back.

use std::fmt;
use std::ops::Range;

use super::Options;
use super::value::Label;
use crate::base::{Error, ErrorKind, SourceId, Sources, Span};
use crate::report;
use crate::text::Lang;

/// One thing to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Output {
    /// An answer in the session's format, with any blank line before it and a newline after it.
    Answer(String),
    /// An error, a failed assert or a warning.
    Diagnostic(Diagnostic),
}

/// How a run ended, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Status {
    /// It ran to its end, and every assert held.
    Done,
    /// It ran to its end, but an assert failed.
    AssertFailed,
    /// It stopped at a mistake in the script.
    Mistake,
    /// It reached a limit, or the watch stopped it.
    Limit,
}

impl Status {
    pub(crate) fn after(error: &Error) -> Self {
        match error.kind {
            ErrorKind::Limit | ErrorKind::Stopped => Self::Limit,
            ErrorKind::Mistake | ErrorKind::FailedAssert | ErrorKind::Warning => Self::Mistake,
        }
    }
}

/// A script laid out with its answers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Page {
    /// A whole document, which needs no network and no script.
    pub html: String,
    /// The errors, failed asserts and warnings of the run.
    pub diagnostics: Vec<Diagnostic>,
    /// How the run ended.
    pub status: Status,
}

/// An error, a failed assert or a warning. It displays as the fact, the place in its source and a hint,
/// in the session's language.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    error: Error,
    message: String,
    hint: Option<String>,
    painted: String,
    script: SourceId,
}

impl Diagnostic {
    pub(crate) fn new(
        error: &Error,
        sources: &Sources,
        script: SourceId,
        options: &Options,
    ) -> Self {
        Self {
            error: error.clone(),
            message: error.message.say(Lang::En),
            hint: error.hint.as_ref().map(|hint| hint.say(Lang::En)),
            painted: report::diagnostic(error, sources, options.lang, options.color_diagnostics),
            script,
        }
    }

    pub(crate) fn without_place(error: &Error, options: &Options) -> Self {
        Self::new(error, &Sources::default(), SourceId::default(), options)
    }

    /// The fact, in English. Its wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to try in its place, in English.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// The fact, in any language.
    pub fn message_in(&self, lang: Lang) -> String {
        self.error.message.say(lang)
    }

    /// What to try in its place, in any language.
    pub fn hint_in(&self, lang: Lang) -> Option<String> {
        self.error.hint.as_ref().map(|hint| hint.say(lang))
    }

    /// Whether it leaves the run's status alone.
    pub fn is_warning(&self) -> bool {
        self.error.kind == ErrorKind::Warning
    }

    pub(crate) fn was_stopped(&self) -> bool {
        self.error.kind == ErrorKind::Stopped
    }

    pub(crate) fn status(&self) -> Status {
        if self.is_warning() { Status::Done } else { Status::after(&self.error) }
    }

    /// The bytes that it points at in the text that was run, unless its place is in another file or it has none.
    pub fn range(&self) -> Option<Range<usize>> {
        self.range_of(self.error.places.first()?.0)
    }

    /// Every place that it points at in the text that was run, each with its label, which may say nothing.
    pub fn places(&self) -> Vec<(Range<usize>, Label)> {
        let places = self.error.places.iter();
        places
            .filter_map(|(span, label)| Some((self.range_of(*span)?, Label(label.clone()))))
            .collect()
    }

    fn range_of(&self, span: Span) -> Option<Range<usize>> {
        (span.source == self.script).then_some(span.range())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.painted)
    }
}

impl std::error::Error for Diagnostic {}
