//! Work that cannot be exact: what is left out, and doing it again with less left out.
//!
//! Every weight that the machine finds is a lower bound, and all that is missing is counted as lost.
//! So any round gives a true interval, and later rounds only narrow it.

use super::{Machine, NodeId};
use crate::base::{Error, Result};
use crate::text::msg;

const FIRST_BITS: usize = 16;
pub const ENOUGH_BITS: usize = 128;
const MOST_BITS: usize = 512;

/// A round is followed by a finer one if it took fewer steps than this: the first to show more digits,
/// the second when the answer cannot be had without them.
const QUICK_ROUND: u64 = 2_000_000;
const BEARABLE_ROUND: u64 = 50_000_000;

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
        self.precision.bits = FIRST_BITS;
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

    /// Leaves the call's outcome in the memo, at a fixed precision since it cannot be asked for again.
    pub fn work_out_for_good(&mut self, node: NodeId, reach: f32) -> Result<()> {
        self.precision.bits = ENOUGH_BITS / 2;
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
