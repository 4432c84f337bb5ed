//! The public side of the budget.

use std::rc::Rc;

use super::Answer;
use crate::base::{self, Budget, Error, ErrorKind};
use crate::text::{Lang, Message};

/// Stops long work and hears of its progress. An `Err` is the reason to stop, which the user is shown.
pub trait Watch {
    /// Called about once a millisecond of work.
    fn check(&self) -> Result<(), String>;

    /// Called before a large piece of memory is taken.
    fn reserve(&self, _bytes: usize) -> Result<(), String> {
        Ok(())
    }

    /// Hears what the work is doing now, in the session's language. It may have several lines.
    fn progress(&self, _doing: &str) {}

    /// Hears the advice so far each time that it improves, while `advise` or `strategy` works.
    fn draft(&self, _advice: &Answer) {}
}

pub fn budget(watch: Rc<dyn Watch>, lang: Lang) -> Budget {
    Budget::watched_by(Rc::new(Adapter(watch, lang)))
}

struct Adapter(Rc<dyn Watch>, Lang);

impl base::Watch for Adapter {
    fn poll(&self) -> base::Result<()> {
        self.0.check().map_err(stopped)
    }

    fn reserve(&self, bytes: usize) -> base::Result<()> {
        self.0.reserve(bytes).map_err(stopped)
    }

    fn progress(&self, doing: Message) {
        self.0.progress(&doing.say(self.1));
    }
}

fn stopped(reason: String) -> Error {
    Error::new(ErrorKind::Stopped, Message::verbatim(reason))
}
