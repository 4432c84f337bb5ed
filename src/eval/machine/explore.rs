//! Finding all the states of a loop, breadth first.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::counter::Counted;
use super::memo::{Edge, Equation};
use super::tasks::too_deep;
use super::{Machine, NodeId, Outcome};
use crate::base::{Result, limits};
use crate::eval::value::{Atom, Value};
use crate::prob::{Number, components};
use crate::text::msg;

/// From this bulk on, each doubling asks whether any chance is still left beyond the states found.
const FIRST_CHECK: usize = 1 << 17;
const NEGLIGIBLE: f64 = 1e-12;

/// From this many states on, each fourfold growth asks whether a number in them is a counter, or runs away.
const FIRST_GUESS: usize = 64;
const LAST_COUNTER_GUESS: usize = 5_000;
const UNLIKELY: f64 = 1e-6;

/// A result built on more layers of others than this is found again from its own states, to keep laws shallow.
const DEEPEST_REUSED: usize = 6;

pub struct Exploration {
    pub nodes: IndexSet<NodeId, FxBuildHasher>,
    /// The states that are not followed further, by their places, with what each is taken to give.
    pub leaves: FxHashMap<usize, Rc<Outcome>>,
    /// For each state: how many calls lead to it, and the chance of the paths to it that were found first.
    paths: Vec<(u32, f32)>,
    pub counted: Option<Box<Counted>>,
    next_guess: usize,
    next: usize,
    reach: f32,
    bulk: usize,
    next_check: usize,
    was_negligible: bool,
}

impl Exploration {
    pub fn new(root: NodeId, reach: f32) -> Self {
        let nodes = [root].into_iter().collect();
        Self {
            nodes,
            leaves: FxHashMap::default(),
            paths: vec![(0, 0.0)],
            counted: None,
            next_guess: FIRST_GUESS,
            next: 0,
            reach,
            bulk: 0,
            next_check: FIRST_CHECK,
            was_negligible: false,
        }
    }

    /// Goes on until it is done, or until a state's code must be run.
    pub fn advance(&mut self, machine: &mut Machine) -> Result<Option<(NodeId, f32)>> {
        while let Some(&node) = self.nodes.get_index(self.next) {
            let (calls, log_chance) = self.paths[self.next];
            let known = &machine.memo[node];
            let is_reused = |outcome: &&Rc<Outcome>| {
                known.equation.is_none() || (known.rough.is_none() && is_shallow(outcome))
            };
            let leaf = match known.outcome.as_ref().filter(is_reused) {
                Some(outcome) => Some(outcome.clone()),
                None if known.running.is_some() && !machine.is_behind_query(node) => {
                    Some(machine.guess(node)?)
                }
                None if self.next > 0 && machine.is_negligible(node, self.reach + log_chance) => {
                    machine.note_roughness();
                    Some(Rc::new(Outcome::lost()))
                }
                None if known.equation.is_none() => {
                    return Ok(Some((node, self.reach + log_chance)));
                }
                None => None,
            };
            machine.use_result(node);
            if machine.memo[node].rough.is_some() {
                machine.note_roughness();
            }
            match (leaf, &machine.memo[node].equation) {
                (Some(leaf), _) => drop(self.leaves.insert(self.next, leaf)),
                (None, Some(equation)) => self.follow(equation, calls, log_chance),
                (None, None) => {}
            }
            self.next += 1;
            self.check(node, calls, machine)?;
            if self.nodes.len() >= self.next_guess {
                self.guess(machine)?;
            }
        }
        Ok(None)
    }

    fn guess(&mut self, machine: &mut Machine) -> Result<()> {
        let may_count = self.counted.is_none() && self.nodes.len() <= LAST_COUNTER_GUESS;
        if may_count && let Some((path, start, root)) = machine.likely_counter(self, &[]) {
            let (code, plain) =
                (machine.memo.key(root).code, std::mem::replace(self, Self::new(root, self.reach)));
            self.counted = Some(Box::new(Counted { code, path, start, others: Vec::new(), plain }));
            machine.loops.is_counting = true;
            return Ok(());
        }
        if machine.may_ignore_counters()
            && let Some(counted) = &mut self.counted
        {
            let served = [&counted.others[..], std::slice::from_ref(&counted.path)].concat();
            if let Some((path, start, root)) = machine.likely_counter(&counted.plain, &served) {
                (counted.path, counted.start, counted.others) = (path, start, served);
                *self = Self { counted: self.counted.take(), ..Self::new(root, self.reach) };
                return Ok(());
            }
            if served.len() > 1 {
                machine.loops.counters =
                    served.into_iter().map(|path| (counted.code, path)).collect();
                return Err(machine.restart());
            }
        }
        self.next_guess = 4 * self.nodes.len();
        let size =
            |node: &NodeId| machine.memo.key(*node).values.iter().map(Value::magnitude).max();
        let far = size(&self.nodes[0]).map(|first| &(&first + &8_i64.into()) * &Number::Small(4));
        if machine.may_cap()
            && self.nodes.iter().rev().take(FIRST_GUESS).any(|node| size(node) > far)
            && self.chance_beyond(machine)? < UNLIKELY
        {
            return Err(machine.ask_for_cap());
        }
        Ok(())
    }

    fn follow(&mut self, equation: &Equation, calls: u32, log_chance: f32) {
        for (next, log_share) in equation.calls() {
            let (place, is_new) = self.nodes.insert_full(next);
            if is_new {
                self.paths.push((calls + 1, log_chance + log_share));
            } else if place > self.next {
                let (known, more) = (self.paths[place].1, log_chance + log_share);
                self.paths[place].1 = known.max(more)
                    + (-(known - more).abs()).exp2().ln_1p() / std::f32::consts::LN_2;
            }
        }
    }

    fn check(&mut self, node: NodeId, calls: u32, machine: &mut Machine) -> Result<()> {
        machine.budget.spend(2)?;
        limits::CALL_DEPTH.check(calls as usize).map_err(too_deep)?;
        limits::OUTCOMES.check(self.nodes.len())?;
        self.bulk += 1 + machine.memo.key(node).values.iter().map(Value::bulk).sum::<usize>();
        if self.bulk >= self.next_check && !machine.is_bottomless(node) {
            self.next_check = 2 * self.bulk;
            machine.budget.progress(msg!("progress-loop", states = self.nodes.len()));
            let is_negligible = self.chance_beyond(machine)? < NEGLIGIBLE;
            // Twice running, since a finite loop also has little chance left just before its last state.
            if is_negligible && self.was_negligible {
                return Err(machine.found_bottomless(node));
            }
            self.was_negligible = is_negligible;
        }
        Ok(())
    }

    /// About how likely the loop is to leave the states that have been followed. A cycle is only gone round a few times.
    fn chance_beyond(&self, machine: &Machine) -> Result<f64> {
        const ROUNDS: usize = 4;
        let calls = |place: usize| {
            let followed = place < self.next && !self.leaves.contains_key(&place);
            let equation = machine.memo[self.nodes[place]].equation.as_ref().filter(|_| followed);
            equation
                .into_iter()
                .flat_map(Equation::calls)
                .filter_map(|(next, share)| Some((self.nodes.get_index_of(&next)?, share)))
        };
        let parts = components(self.nodes.len(), |place| calls(place).map(|call| call.0));
        let mut chances = vec![0.0; self.nodes.len()];
        chances[0] = 1.0;
        for members in (0..parts.count()).rev().map(|part| parts.members(part)) {
            for &place in members
                .iter()
                .cycle()
                .take(members.len() * if members.len() > 1 { ROUNDS } else { 1 })
                .filter(|place| **place < self.next)
            {
                machine.budget.spend(2)?;
                let stays: f64 = calls(place)
                    .filter(|call| call.0 == place)
                    .map(|call| f64::from(call.1).exp2())
                    .sum();
                let chance = std::mem::take(&mut chances[place]) / (1.0 - stays).max(NEGLIGIBLE);
                calls(place)
                    .filter(|call| call.0 != place)
                    .for_each(|(next, share)| chances[next] += chance * f64::from(share).exp2());
            }
        }
        Ok(chances[self.next..].iter().sum())
    }
}

impl Equation {
    /// Each call, with the logarithm of its chance.
    fn calls(&self) -> impl Iterator<Item = (NodeId, f32)> {
        use dashu_base::EstimatedLog2;
        let total = self.total.log2_est();
        self.edges.iter().filter_map(move |(edge, ways)| {
            if let Edge::Calls(next, _) = edge {
                Some((*next, ways.log2_est() - total))
            } else {
                None
            }
        })
    }
}

fn is_shallow(outcome: &Outcome) -> bool {
    outcome.cases.iter().all(|case| match case.last() {
        Value::Formula(linear) => linear
            .terms()
            .iter()
            .all(|term| !matches!(&term.1, Atom::Roll(roll) if roll.law.depth() > DEEPEST_REUSED)),
        _ => true,
    })
}
