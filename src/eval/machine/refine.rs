//! Work that cannot be exact: what is left out, and doing it again with less left out.
//!
//! Every weight that the machine finds is a lower bound, and all that is missing is counted as lost.
//! So any round gives a true interval, and later rounds only narrow it.

use super::{Machine, NodeId};
use crate::base::{Error, ErrorKind, Result};
use crate::text::msg;

const FIRST_BITS: usize = 16;
pub const ENOUGH_BITS: usize = 128;
const MOST_BITS: usize = 512;

/// A round is followed by a finer one if it took fewer steps than this: the first to show more digits,
/// the second when the answer cannot be had without them.
const QUICK_ROUND: u64 = 2_000_000;
const BEARABLE_ROUND: u64 = 50_000_000;

/// The caps that are tried, in turn.
const CAPS: [i64; 7] = [32, 128, 1 << 10, 1 << 13, 1 << 17, 1 << 24, 1 << 40];

#[derive(Clone, Copy, PartialEq)]
enum Capping {
    Untried,
    Wanted,
    At(i64),
    Tried,
}

/// Why an answer under a cap is not exact.
#[derive(Clone, Copy, PartialEq)]
pub enum Blur {
    /// Some test could not be settled, and might be under a higher cap.
    Lost,
    /// The answer needs the very numbers that are past the cap.
    Interval,
}

/// Why an error is not what it seems.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    /// The machine has learnt how to go about it, and starts again.
    Restart,
    /// An interval could not settle something.
    Unsettled,
    /// A finer round took too long, so the one before it stands.
    GaveUp,
    /// A top-level name turned out to be random.
    Rolled,
}

pub struct Precision {
    /// What has a chance under `2^-bits` may be left out.
    bits: usize,
    /// Rises whenever something is left out.
    roughness: u64,
    signal: Option<Signal>,
    is_probing: bool,
    capping: Capping,
    has_ignored_counters: bool,
    blur: Option<Blur>,
    /// The step at which a round that only adds digits is given up.
    give_up_at: u64,
}

impl Default for Precision {
    fn default() -> Self {
        Self {
            bits: FIRST_BITS,
            roughness: 0,
            signal: None,
            is_probing: false,
            capping: Capping::Untried,
            has_ignored_counters: false,
            blur: None,
            give_up_at: u64::MAX,
        }
    }
}

impl Machine<'_> {
    pub fn bits(&self) -> usize {
        self.precision.bits
    }

    pub(super) fn roughness(&self) -> u64 {
        self.precision.roughness
    }

    pub fn note_roughness(&mut self) {
        self.precision.roughness += 1;
    }

    pub fn signal(&mut self, signal: Signal, error: Error) -> Error {
        self.precision.signal = Some(signal);
        error
    }

    /// Says whether there was one.
    pub(super) fn drop_signal(&mut self) -> bool {
        self.precision.signal.take().is_some()
    }

    pub fn is_signalling(&self) -> bool {
        self.precision.signal.is_some()
    }

    pub(super) fn restart(&mut self) -> Error {
        self.signal(Signal::Restart, Error::mistake(msg!("loop-unsolved")))
    }

    /// Does the job again and again until it is exact, or fine enough, or too slow.
    pub fn refined<T>(&mut self, mut job: impl FnMut(&mut Self) -> Result<T>) -> Result<T> {
        (self.precision.bits, self.precision.capping) = (FIRST_BITS, Capping::Untried);
        self.precision.has_ignored_counters = false;
        let mut level_began = self.budget.spent();
        let mut coarser = None;
        loop {
            self.memo.forget_rough();
            let before = self.roughness();
            self.precision.give_up_at =
                if coarser.is_some() { self.budget.spent() + 4 * QUICK_ROUND } else { u64::MAX };
            let result = job(self);
            self.precision.give_up_at = u64::MAX;
            let signal = self.precision.signal.take_if(|signal| *signal != Signal::Rolled);
            if !self.loops.counters.is_empty()
                && let Some(exact) = self.with_one_counter(&mut job)?
            {
                return Ok(exact);
            }
            let needs_itself = self.may_cap()
                && !self.loops.assumed.is_empty()
                && signal != Some(Signal::Restart)
                && (result.is_ok() || signal.is_some());
            if needs_itself || self.precision.capping == Capping::Wanted {
                match self.under_caps(&mut job)? {
                    Some(exact) => return Ok(exact),
                    None => {
                        level_began = self.budget.spent();
                        continue;
                    }
                }
            }
            let (most_bits, most_steps) = match (&result, signal) {
                (Err(_), Some(Signal::Restart)) => {
                    level_began = self.budget.spent();
                    continue;
                }
                (Err(_), Some(Signal::GaveUp)) => return coarser.map_or(result, Ok),
                _ if self.roughness() == before || self.asides.stopped.is_some() => return result,
                (Ok(_), _) => (ENOUGH_BITS, QUICK_ROUND),
                (Err(_), Some(Signal::Unsettled)) => (MOST_BITS, BEARABLE_ROUND),
                (Err(_), _) => return result,
            };
            if self.budget.spent() - level_began > most_steps {
                return result;
            }
            if !self.improve_assumptions()? {
                if self.precision.bits >= most_bits {
                    return result;
                }
                self.precision.bits *= 2;
                level_began = self.budget.spent();
            }
            coarser = result.ok();
        }
    }

    /// Whether some numbers are taken for intervals, so that only an answer with none in it stands.
    pub fn is_blurring(&self) -> bool {
        self.cap().is_some() || !self.loops.ignored.is_empty()
    }

    pub(super) fn may_ignore_counters(&self) -> bool {
        self.may_cap() && !self.precision.has_ignored_counters
    }

    /// The job's result, if it is exact with all but one of a loop's counters left unknown.
    fn with_one_counter<T>(
        &mut self,
        job: &mut impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let counters = std::mem::take(&mut self.loops.counters);
        (self.precision.has_ignored_counters, self.precision.capping) = (true, Capping::Tried);
        let mut exact = Ok(None);
        for followed in &counters {
            self.loops.ignored =
                counters.iter().filter(|other| *other != followed).cloned().collect();
            self.precision.give_up_at = self.budget.spent() + 4 * QUICK_ROUND;
            self.precision.blur = None;
            self.memo.forget_rough();
            self.memo.forget_equations();
            match (job(self), self.precision.signal.take(), self.precision.blur) {
                (Ok(result), _, None) => exact = Ok(Some(result)),
                (Err(error), None, _) if error.kind == ErrorKind::Stopped => exact = Err(error),
                _ => continue,
            }
            break;
        }
        (self.precision.capping, self.precision.give_up_at) = (Capping::Untried, u64::MAX);
        self.loops.ignored.clear();
        self.memo.forget_rough();
        exact
    }

    pub fn cap(&self) -> Option<i64> {
        if let Capping::At(cap) = self.precision.capping { Some(cap) } else { None }
    }

    pub(super) fn may_cap(&self) -> bool {
        self.precision.capping == Capping::Untried
    }

    pub(super) fn ask_for_cap(&mut self) -> Error {
        self.precision.capping = Capping::Wanted;
        self.restart()
    }

    /// The first is the cause of any others.
    pub fn note_blur(&mut self, blur: Blur) {
        self.precision.blur.get_or_insert(blur);
    }

    /// The job's result, if some cap makes it exact soon enough.
    fn under_caps<T>(&mut self, job: &mut impl FnMut(&mut Self) -> Result<T>) -> Result<Option<T>> {
        self.precision.give_up_at = self.budget.spent() + 4 * QUICK_ROUND;
        let mut caps = CAPS.into_iter().peekable();
        let exact = loop {
            let Some(&cap) = caps.peek() else { break Ok(None) };
            self.precision.capping = Capping::At(cap);
            self.loops.assumed.clear();
            self.memo.forget_rough();
            match (self.under_cap(cap, job), self.precision.signal.take(), self.precision.blur) {
                (Err(_), Some(Signal::Restart), _) => {}
                (Err(error), None, _) if error.kind == ErrorKind::Stopped => break Err(error),
                (Ok(exact), _, None) => break Ok(exact),
                (Ok(Some(_)), ..) | (Err(_), Some(Signal::Unsettled), _)
                    if self.precision.blur != Some(Blur::Interval) =>
                {
                    _ = caps.next()
                }
                _ => break Ok(None),
            }
        };
        (self.precision.capping, self.precision.give_up_at) = (Capping::Tried, u64::MAX);
        self.loops.assumed.clear();
        self.memo.forget_rough();
        exact
    }

    fn under_cap<T>(
        &mut self,
        cap: i64,
        job: &mut impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.precision.blur = None;
        let first = job(self);
        let is_unsettled = self.precision.signal == Some(Signal::Unsettled);
        if self.loops.assumed.is_empty() || (first.is_err() && !is_unsettled) {
            return first.map(Some);
        }
        self.precision.signal = None;
        if !self.solve_assumptions(cap)? {
            return Ok(None);
        }
        self.precision.blur = None;
        job(self).map(Some)
    }

    /// Leaves the call's outcome in the memo, at a fixed precision since it cannot be asked for again.
    pub fn work_out_for_good(&mut self, node: NodeId, reach: f32) -> Result<()> {
        (self.precision.bits, self.precision.has_ignored_counters) = (ENOUGH_BITS / 2, true);
        loop {
            let result = self.work_out(node, reach);
            let restarts = self.precision.signal.take() == Some(Signal::Restart);
            if !restarts
                && (result.is_err()
                    || self.memo[node].rough.is_none()
                    || !self.improve_assumptions()?)
            {
                return result;
            }
            self.memo.forget_rough();
        }
    }

    pub(super) fn check_patience(&mut self) -> Result<()> {
        if self.budget.spent() > self.precision.give_up_at {
            return Err(self.signal(Signal::GaveUp, Error::limit(msg!("too-long-to-narrow"))));
        }
        Ok(())
    }

    /// Whether anything has been left out in this statement, and whether a loop's endless states were a cause.
    pub fn left_out(&self) -> (bool, bool) {
        (self.precision.roughness > 0, !self.loops.bottomless.is_empty())
    }

    /// Runs a job only as far as its first roll. `None` if it comes to one.
    pub fn unless_it_rolls<T>(
        &mut self,
        job: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        self.precision.is_probing = true;
        let result = self.refined(job);
        self.precision.is_probing = false;
        if self.precision.signal.take() == Some(Signal::Rolled) {
            Ok(None)
        } else {
            result.map(Some)
        }
    }

    /// Rolls inside a query, or inside a function given to dice or to a village, do not make a name random.
    pub fn check_no_roll(&mut self) -> Result<()> {
        if self.precision.is_probing && self.query_depth() <= 1 && self.nesting() <= 1 {
            return Err(self.signal(Signal::Rolled, Error::mistake(msg!("this-rolls"))));
        }
        Ok(())
    }
}
