//! Work that cannot be exact: what is left out, and doing it again with less left out.
//!
//! Every weight that the machine finds is a lower bound, and all that is missing is counted as lost.
//! So any round gives a true interval, and later rounds only narrow it.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashSet;

use super::explore::Exploration;
use super::memo::Edge;
use super::{Fate, Machine, NodeId, Outcome, World, merge};
use crate::base::{Error, Result};
use crate::eval::ops::Part;
use crate::eval::value::Value;
use crate::lower::FunctionId;
use crate::prob::{Nat, Number, Weight};

const FIRST_BITS: usize = 16;
const ENOUGH_BITS: usize = 128;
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
    /// Loops that seem to have no end of states.
    bottomless: FxHashSet<FunctionId>,
    /// Functions that were found to loop through calls of function values.
    entangled: FxHashSet<FunctionId>,
    /// Functions whose additions a chain cannot do.
    adding_early: FxHashSet<FunctionId>,
    /// What the calls that need themselves gave in the last round.
    assumed: IndexMap<NodeId, Rc<Outcome>>,
}

impl Default for Precision {
    fn default() -> Self {
        let (bottomless, entangled, adding_early, assumed) = Default::default();
        Self {
            bits: FIRST_BITS,
            roughness: 0,
            signal: None,
            is_probing: false,
            give_up_at: u64::MAX,
            bottomless,
            entangled,
            adding_early,
            assumed,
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

    pub fn is_signalling(&self) -> bool {
        self.precision.signal.is_some()
    }

    fn restart(&mut self) -> Error {
        self.signal(Signal::Restart, Error::mistake("this loop could not be solved"))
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
            return Err(
                self.signal(Signal::GaveUp, Error::limit("this takes too long to narrow down"))
            );
        }
        Ok(())
    }

    /// Whether anything has been left out in this statement, and whether a loop's endless states were a cause.
    pub fn left_out(&self) -> (bool, bool) {
        (self.precision.roughness > 0, !self.precision.bottomless.is_empty())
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
            return Err(self.signal(Signal::Rolled, Error::mistake("this rolls")));
        }
        Ok(())
    }

    pub fn loop_together(&self, caller: FunctionId, callee: FunctionId) -> bool {
        let entangled = &self.precision.entangled;
        self.program.ring(callee).is_some_and(|ring| self.program.ring(caller) == Some(ring))
            || (!entangled.is_empty() && entangled.contains(&caller) && entangled.contains(&callee))
    }

    pub(super) fn adds_late(&self, function: FunctionId) -> bool {
        !self.precision.adding_early.contains(&function)
    }

    pub(super) fn add_early(&mut self, nodes: impl Iterator<Item = NodeId>) -> Error {
        let functions: Vec<FunctionId> = nodes.filter_map(|node| self.function_of(node)).collect();
        self.precision.adding_early.extend(functions);
        self.memo.forget_equations();
        self.restart()
    }

    fn loop_of(&self, node: NodeId) -> Option<FunctionId> {
        self.function_of(node).map(|function| self.program.ring(function).unwrap_or(function))
    }

    pub(super) fn is_bottomless(&self, node: NodeId) -> bool {
        !self.precision.bottomless.is_empty()
            && self.loop_of(node).is_some_and(|ring| self.precision.bottomless.contains(&ring))
    }

    pub(super) fn is_negligible(&self, node: NodeId, reach: f32) -> bool {
        self.is_bottomless(node) && reach < -(self.precision.bits as f32)
    }

    pub(super) fn found_bottomless(&mut self, node: NodeId) -> Error {
        let ring = self.loop_of(node);
        self.precision.bottomless.extend(ring);
        self.restart()
    }

    pub(super) fn is_guessing(&self) -> bool {
        !self.precision.assumed.is_empty() || !self.precision.bottomless.is_empty()
    }

    /// `ring` are the functions on the way from the call back to itself.
    pub(super) fn assume(&mut self, node: NodeId, ring: &[FunctionId]) -> Result<Rc<Outcome>> {
        if !ring.iter().all(|function| self.loop_together(ring[0], *function)) {
            self.precision.entangled.extend(ring);
            return Err(self.restart());
        }
        self.note_roughness();
        Ok(self.precision.assumed.entry(node).or_insert_with(|| Rc::new(Outcome::lost())).clone())
    }

    /// Takes what each call that needs itself gave in this round. Says whether another round is worth it.
    fn improve_assumptions(&mut self) -> Result<bool> {
        let mut is_worth_it = false;
        for (node, before) in self.precision.assumed.clone() {
            let Some(found) = self.found_so_far(node)? else { continue };
            let mut better = self.rounded_down(&found)?;
            let (was_lost, lost) = (before.chance_of(Fate::Lost), better.chance_of(Fate::Lost));
            if lost.ratio() < was_lost.ratio() {
                is_worth_it |= was_lost.log2() > -(self.precision.bits as f32);
            } else if found.cases.is_empty()
                && self.precision.assumed.len() == 1
                && self.precision.bits >= ENOUGH_BITS
                && self.precision.bottomless.is_empty()
                && lost.is_one()
            {
                // No pass ends unless the one inside it does, so none ever ends.
                better.fates = vec![(Fate::Endless(self.function_of(node)), Weight::ONE)];
                is_worth_it = true;
            } else {
                continue;
            }
            self.precision.assumed.insert(node, Rc::new(better));
        }
        Ok(is_worth_it)
    }

    /// From the equations that are at hand, with any state that has none counted as lost.
    fn found_so_far(&mut self, node: NodeId) -> Result<Option<Rc<Outcome>>> {
        if self.memo[node].outcome.is_some() || self.memo[node].equation.is_none() {
            return Ok(self.memo[node].outcome.clone());
        }
        let mut states = Exploration::new(node, 0.0);
        let mut next = 0;
        while let Some(known) = states.nodes.get_index(next).map(|node| &self.memo[*node]) {
            match (&known.equation, &known.outcome) {
                (Some(equation), _) => {
                    let called = equation.edges.iter().filter_map(|(edge, _)| {
                        if let Edge::Calls(node, _) = edge { Some(*node) } else { None }
                    });
                    states.nodes.extend(called.collect::<IndexSet<_>>());
                }
                (None, outcome) => {
                    states.leaves.extend(outcome.clone().map(|outcome| (next, outcome)))
                }
            }
            next += 1;
        }
        let solved = self.solve_loop(&states).map(Rc::new);
        if self.precision.signal.take().is_some() { Ok(None) } else { solved.map(Some) }
    }

    /// With short weights and finitely many values, or each round would double their length.
    fn rounded_down(&mut self, outcome: &Outcome) -> Result<Outcome> {
        let scale = Nat::ONE << (self.precision.bits + 32);
        let rounded =
            |weight: Weight| Weight::new(weight.ways * &scale / weight.total, scale.clone());
        let mut cases = Vec::new();
        for case in &outcome.cases {
            let (value, handles) = (case.last(), &case.registers[..case.registers.len() - 1]);
            let parts = if handles.iter().any(Value::is_open) {
                vec![(Weight::ONE, Part::Value(value.clone()))]
            } else {
                self.parts(value, false)?
            };
            for (share, part) in parts {
                let rows = match part {
                    Part::Value(value) => vec![(value, Weight::ONE)],
                    Part::Roll { offset, factor, law } => {
                        let at =
                            |whole: i64| Value::Number(&offset + &(&factor * &Number::from(whole)));
                        law.outline(self.precision.bits, self.budget)?
                            .chances()
                            .map(|(whole, chance)| (at(whole), chance))
                            .collect()
                    }
                };
                for (value, chance) in rows {
                    cases.push(World::new(
                        [handles, &[value]].concat(),
                        rounded(case.weight.times(&share).times(&chance)),
                    ));
                }
            }
        }
        cases.retain(|case| !case.weight.is_zero());
        let result = cases.first().map(|case| case.registers.len() - 1);
        let mut better = Outcome { cases: merge(cases, result, self.budget)?, fates: Vec::new() };
        outcome
            .fates
            .iter()
            .filter(|fate| fate.0 != Fate::Lost)
            .for_each(|(fate, weight)| better.add_fate(*fate, &rounded(weight.clone())));
        let found = Weight::sum(
            better
                .cases
                .iter()
                .map(|case| &case.weight)
                .chain(better.fates.iter().map(|fate| &fate.1)),
        );
        better.add_fate(Fate::Lost, &found.rest());
        Ok(better)
    }
}
