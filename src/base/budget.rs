//! The one hook through which all long work can be stopped and can show progress.

use std::cell::Cell;
use std::rc::Rc;

use super::{Error, ErrorKind, Result};
use crate::text::Message;

/// The front end's side of a budget: it owns the clock, the memory gauge and Ctrl-C.
pub trait Watch {
    /// Called about once a millisecond of work. An error, of kind `Stopped`, ends the work.
    fn poll(&self) -> Result<()>;

    /// Called before `bytes` are taken in one piece.
    fn reserve(&self, bytes: usize) -> Result<()>;

    /// Hears what the work is doing now, such as "solving: between 41% and 52%".
    fn progress(&self, doing: Message);
}

/// One step is about as much work as an operation on small numbers.
const STEPS_BETWEEN_POLLS: usize = 10_000;

#[derive(Clone, Default)]
pub struct Budget {
    watch: Option<Rc<dyn Watch>>,
    refuses_long_steps: bool,
    steps_since_poll: Cell<usize>,
    steps_polled: Cell<u64>,
    /// The count of steps at which the work in hand is to end.
    allowance: Cell<Option<u64>>,
    is_winding_up: Cell<bool>,
}

impl Budget {
    pub fn watched_by(watch: Rc<dyn Watch>) -> Self {
        Self { watch: Some(watch), ..Self::default() }
    }

    /// The same watch, with no steps counted.
    pub fn afresh(&self) -> Self {
        Self { watch: self.watch.clone(), ..Self::default() }
    }

    /// For work that must end at once when told to. A long step cannot be broken off, so none is begun.
    pub fn without_long_steps(self) -> Self {
        Self { refuses_long_steps: true, ..self }
    }

    /// Counts work, and stops it when the watch says so.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<()> {
        let total = self.steps_since_poll.get().saturating_add(steps);
        if total < STEPS_BETWEEN_POLLS {
            self.steps_since_poll.set(total);
            return Ok(());
        }
        self.poll(steps, total)
    }

    fn poll(&self, steps: usize, total: usize) -> Result<()> {
        if self.refuses_long_steps && steps >= STEPS_BETWEEN_POLLS {
            return Err(Error::new(ErrorKind::Stopped, Message::default()));
        }
        self.steps_since_poll.set(0);
        self.steps_polled.set(self.steps_polled.get().saturating_add(total as u64));
        if self.is_winding_up.get() {
            return Ok(());
        }
        self.watch.as_ref().map_or(Ok(()), |watch| watch.poll())?;
        match self.allowance.get().is_some_and(|most| self.spent() > most) {
            true => Err(Error::new(ErrorKind::Stopped, Message::default())),
            false => Ok(()),
        }
    }

    /// `None` if the work takes more than so many steps, and was broken off.
    pub fn within<T>(&self, steps: u64, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let (outer, most) = (self.allowance.get(), self.spent().saturating_add(steps));
        self.allowance.set(Some(outer.map_or(most, |outer| outer.min(most))));
        let done = work();
        self.allowance.set(outer);
        match done {
            Err(stop) if stop.kind == ErrorKind::Stopped && self.spent() > most => {
                // The watch, or an outer allowance, may have been what stopped it.
                self.poll(0, self.steps_since_poll.get()).map(|()| None)
            }
            done => done.map(Some),
        }
    }

    /// For the short work that winds up after a stop.
    pub fn unwatched<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_winding_up = self.is_winding_up.replace(true);
        let done = work();
        self.is_winding_up.set(was_winding_up);
        done
    }

    /// All the steps so far. Unlike a clock, it is the same on every run.
    pub fn spent(&self) -> u64 {
        self.steps_polled.get().saturating_add(self.steps_since_poll.get() as u64)
    }

    pub fn reserve(&self, bytes: usize) -> Result<()> {
        self.watch.as_ref().map_or(Ok(()), |watch| watch.reserve(bytes))
    }

    pub fn progress(&self, doing: Message) {
        if let Some(watch) = &self.watch {
            watch.progress(doing);
        }
    }
}
