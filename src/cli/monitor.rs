//! Enforces the time limit, the memory limit and Ctrl-C.
//!
//! One thread reads the clock and the memory gauge, so the work pays only for a look at a flag. Work that is inside
//! one long step cannot look, so if it does not stop soon after it is told to, the process ends without it.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::memory::{self, Bytes};
use super::progress::Progress;
use crate::base::{Budget, Error, ErrorKind, Result, Watch};
use crate::text::{Lang, Message, msg};

const TICK: Duration = Duration::from_millis(10);
/// How long stopped work has to wind up and show what it reached.
const GRACE: Duration = Duration::from_millis(1500);
/// Smaller pieces are left to the next tick.
const LARGE_PIECE: usize = 1 << 20;
/// What an entry of the REPL may always take, for code and stack that were not touched before.
const HEADROOM: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reason {
    Time,
    Memory,
    SystemMemory,
    Interrupt,
}

struct Job {
    started: Instant,
    /// Memory that earlier work freed may not have gone back to the system, and is not held against this job.
    most_memory: usize,
    /// How much of that is thought to be there for the taking.
    spare_memory: usize,
    /// Ending the process would lose the REPL's definitions, so there a long step is waited for.
    in_repl: bool,
    stopped: Option<(Reason, Instant)>,
    interrupts: usize,
}

#[derive(Default)]
struct State {
    job: Option<Job>,
    spare_memory: usize,
    repl_started: bool,
    interrupted: bool,
}

pub struct Monitor {
    time_limit: Option<Duration>,
    max_memory: Bytes,
    state: Mutex<State>,
    job_started: Condvar,
    pub progress: Progress,
}

impl Monitor {
    pub fn new(time_limit: Option<Duration>, max_memory: Bytes, lang: Lang) -> Self {
        Self {
            time_limit,
            max_memory,
            state: Mutex::default(),
            job_started: Condvar::new(),
            progress: Progress::new(lang),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn budget(self: &Arc<Self>) -> Budget {
        Budget::watched_by(std::rc::Rc::new(Handle(self.clone())))
    }

    /// Does some work under the limits.
    pub fn job<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut state = self.state();
        let in_repl = state.repl_started;
        let held = if in_repl { memory::in_use() } else { 0 };
        let most_memory = self.max_memory.0.max(if in_repl { held + HEADROOM } else { 0 });
        state.job = Some(Job {
            started: Instant::now(),
            most_memory,
            spare_memory: state.spare_memory.min(held),
            in_repl,
            stopped: None,
            interrupts: 0,
        });
        drop(state);
        self.job_started.notify_one();
        self.progress.start();
        let result = work();
        let mut state = self.state();
        if let Some(job) = state.job.take().filter(|job| job.in_repl && job.stopped.is_some()) {
            // A stopped entry changes nothing, so all that it took is free again.
            state.spare_memory = (job.spare_memory + memory::in_use()).saturating_sub(held);
        }
        drop(state);
        self.progress.hide();
        result
    }

    pub fn start_repl(&self) {
        *self.state() = State { repl_started: true, ..State::default() };
    }

    /// Whether the job under way has been told to stop.
    pub fn is_stopped(&self) -> bool {
        self.state().job.as_ref().is_some_and(|job| job.stopped.is_some())
    }

    /// Whether Ctrl-C stopped the command, and not just one entry of the REPL.
    pub fn was_interrupted(&self) -> bool {
        self.state().interrupted
    }

    pub fn interrupt(&self) {
        let state = &mut *self.state();
        state.interrupted = !state.repl_started;
        match &mut state.job {
            Some(job) => {
                job.stopped.get_or_insert((Reason::Interrupt, Instant::now()));
                job.interrupts += 1;
                state.interrupted |= job.interrupts > 1 && job.is_overdue();
            }
            None if state.interrupted => super::exit(super::INTERRUPTED),
            None => {}
        }
    }

    /// Returns only if the process must end without waiting for the work.
    pub fn oversee(&self) -> Error {
        loop {
            drop(self.job_started.wait_while(self.state(), |state| state.job.is_none()));
            thread::sleep(TICK);
            if let Some(reason) = self.inspect() {
                return self.error(reason);
            }
            self.progress.tick();
        }
    }

    fn inspect(&self) -> Option<Reason> {
        let mut state = self.state();
        let interrupted = state.interrupted;
        let job = state.job.as_mut()?;
        let out_of_time = self.time_limit.is_some_and(|limit| job.started.elapsed() > limit);
        if job.stopped.is_none() {
            job.stopped = job
                .lacks_memory(0)
                .or(out_of_time.then_some(Reason::Time))
                .map(|it| (it, Instant::now()));
        }
        let (reason, _) = job.stopped?;
        let slack = if job.in_repl {
            job.most_memory.max(1 << 30)
        } else {
            (job.most_memory / 4).max(64 << 20)
        };
        if memory::in_use() > job.most_memory.saturating_add(slack) {
            return Some(Reason::Memory);
        }
        if job.in_repl && job.is_overdue() {
            self.progress.set(msg!("progress-stopping"));
        }
        (job.is_overdue() && (interrupted || !job.in_repl)).then_some(reason)
    }

    fn error(&self, reason: Reason) -> Error {
        let stopped = |message: Message| Error::new(ErrorKind::Stopped, message);
        match reason {
            Reason::Interrupt => stopped(msg!("stopped-by-ctrl-c")),
            Reason::Time => {
                let seconds = self.time_limit.unwrap_or_default().as_secs_f64().to_string();
                stopped(msg!("time-limit-reached", seconds = &seconds))
                    .with_hint(msg!("allow-more-time"))
            }
            Reason::Memory => {
                stopped(msg!("memory-limit-reached", size = self.max_memory.to_string()))
                    .with_hint(msg!("allow-more-memory"))
            }
            Reason::SystemMemory => {
                stopped(msg!("system-memory-reached")).with_hint(msg!("raise-system-memory"))
            }
        }
    }
}

impl Job {
    fn lacks_memory(&self, more: usize) -> Option<Reason> {
        if memory::in_use().saturating_add(more.saturating_sub(self.spare_memory))
            > self.most_memory
        {
            return Some(Reason::Memory);
        }
        memory::nears_system_cap(more).then_some(Reason::SystemMemory)
    }

    fn is_overdue(&self) -> bool {
        self.stopped.is_some_and(|(_, since)| since.elapsed() > GRACE)
    }
}

struct Handle(Arc<Monitor>);

impl Handle {
    fn unless(&self, reason: impl FnOnce(&Job) -> Option<Reason>) -> Result<()> {
        let reason = self.0.state().job.as_ref().and_then(reason);
        reason.map_or(Ok(()), |reason| Err(self.0.error(reason)))
    }
}

impl Watch for Handle {
    fn poll(&self) -> Result<()> {
        self.unless(|job| job.stopped.map(|(reason, _)| reason))
    }

    fn reserve(&self, bytes: usize) -> Result<()> {
        if bytes < LARGE_PIECE { Ok(()) } else { self.unless(|job| job.lacks_memory(bytes)) }
    }

    fn progress(&self, doing: Message) {
        self.0.progress.set(doing);
    }
}
