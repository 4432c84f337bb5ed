//! Errors and warnings: the fact, the place and a hint.

use super::Span;
use crate::text::Message;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A mistake in the script or the call.
    Mistake,
    /// Input past one of the limits on size.
    Limit,
    /// The time limit, the memory limit or Ctrl-C.
    Stopped,
    FailedAssert,
    /// Something that looks wrong but does not stop the run.
    Warning,
}

/// Boxed, so that a `Result` costs little in hot loops.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub kind: ErrorKind,
    pub message: Message,
    /// The main place first. A label may be empty.
    pub places: Vec<(Span, Message)>,
    pub hint: Option<Message>,
}

impl Error {
    pub fn new(kind: ErrorKind, message: Message) -> Self {
        Self(Box::new(Details { kind, message, places: Vec::new(), hint: None }))
    }

    pub fn mistake(message: Message) -> Self {
        Self::new(ErrorKind::Mistake, message)
    }

    pub fn limit(message: Message) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub fn warning(message: Message) -> Self {
        Self::new(ErrorKind::Warning, message)
    }

    /// Sets the place unless there is one, so the innermost place is the one that is kept.
    pub fn at(self, span: Span) -> Self {
        if self.places.is_empty() { self.label(span, Message::default()) } else { self }
    }

    pub fn label(mut self, span: Span, label: Message) -> Self {
        self.0.places.push((span, label));
        self
    }

    pub fn with_hint(mut self, hint: Message) -> Self {
        self.0.hint = Some(hint);
        self
    }
}

impl std::ops::Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}
