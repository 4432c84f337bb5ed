//! Queries that need their own answers, as best play in a game that can come back to a state does.
//!
//! A query that is asked while it runs gives an unknown. Whatever is made of unknowns is an affine form, and each
//! `max`, `min` or further query of such forms is one more unknown. When the outermost query of a cycle ends, as
//! Tarjan's lowlinks tell, its Bellman equations are solved.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{CodeId, Machine, NodeId};
use crate::base::{Error, Result};
use crate::eval::ops::still_unknown;
use crate::eval::spread::Spread;
use crate::eval::value::Value;
use crate::lower::{Finish, Query, Subject};
use crate::prob::{Affine, Bellman, Number, solve_bellman};
use crate::text::msg;

#[derive(Default)]
pub struct Decisions {
    equations: Vec<Bellman>,
    /// The unknown of each query in a cycle that is still open.
    unknowns: FxHashMap<NodeId, usize>,
    /// The calls whose results hold unknowns: the earliest task that each waits for, and whether its pass does too.
    waiting: IndexMap<NodeId, (u64, bool), FxBuildHasher>,
    /// The exact answers of `P` and `mean` so far, in cycles or not.
    solved: FxHashMap<NodeId, Number>,
    pub has_solved_a_cycle: bool,
}

/// How many equations and waiting calls there were when a task began.
#[derive(Clone, Copy)]
pub struct Marks(u32, u32);

impl Decisions {
    pub(super) fn marks(&self) -> Marks {
        Marks(self.equations.len() as u32, self.waiting.len() as u32)
    }

    pub(super) fn has_open_cycle(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn answer(&self, node: NodeId) -> Option<&Number> {
        self.solved.get(&node)
    }

    pub fn keep_answer(&mut self, query: NodeId, answer: &Number) {
        self.solved.insert(query, answer.clone());
    }

    /// A new unknown.
    pub fn best_of(&mut self, takes_largest: bool, options: Vec<Affine>) -> Affine {
        self.equations.push(Bellman { takes_largest, options });
        Affine::unknown(self.equations.len() - 1)
    }

    fn unknown_of(&mut self, query: NodeId) -> usize {
        *self.unknowns.entry(query).or_insert_with(|| {
            self.equations
                .push(Bellman { takes_largest: true, options: vec![Number::ZERO.into()] });
            self.equations.len() - 1
        })
    }
}

impl Machine<'_> {
    /// The calls so far of the named functions that reach themselves through a query, with their inputs.
    pub fn decision_states(&self) -> Vec<(CodeId, Vec<Value>)> {
        let decides =
            |function| self.program.decides(function) && self.program.name(function).is_some();
        let states =
            self.memo.keys().filter(|key| self.code(key.code).function.is_some_and(decides));
        states
            .filter(|key| !key.values.iter().any(Value::is_open))
            .map(|key| (key.code, key.values.to_vec()))
            .collect()
    }

    /// The answer of a query if that is known, or an unknown if the query lies on a cycle that is still open.
    pub fn answer_in_cycle(&mut self, node: NodeId, query: Query) -> Result<Option<Value>> {
        let running = self.memo[node].running.map(|place| self.order_of(place));
        let answer = match (self.decisions.solved.get(&node).cloned(), running) {
            (Some(answer), _) => return Ok(Some(Value::Number(answer))),
            (None, Some(order)) => {
                self.wait_for(order);
                self.decisions.unknown_of(node)
            }
            (None, None) if self.use_result(node) => self.decisions.unknown_of(node),
            (None, None) => return Ok(None),
        };
        if !matches!(query, Query::Chance | Query::Mean) {
            return Err(still_unknown());
        }
        Ok(Some(Value::unknown(Affine::unknown(answer))))
    }

    /// Whoever uses a result waits for whatever that does. Says whether it waits.
    pub(super) fn use_result(&mut self, node: NodeId) -> bool {
        let waiting = &self.decisions.waiting;
        let waits_for =
            if waiting.is_empty() { None } else { waiting.get(&node).map(|waits| waits.0) };
        waits_for.inspect(|order| self.wait_for(*order)).is_some()
    }

    /// For a task that has ended, and has used an unknown of the task `waits_for` or of later ones.
    pub(super) fn end_in_cycle(
        &mut self,
        node: NodeId,
        is_pass: bool,
        waits_for: u64,
        own: (u64, Marks),
    ) -> Result<()> {
        self.memo[node].is_cheap = false;
        let known = self.decisions.waiting.entry(node).or_insert((waits_for, is_pass));
        *known = (known.0.min(waits_for), known.1 || is_pass);
        if let Some((subject, finish)) = self.code(self.memo.key(node).code).subject {
            let average =
                self.average(node, &subject, finish).map_err(|error| error.at(subject.span))?;
            let unknown = self.decisions.unknown_of(node);
            self.decisions.equations[unknown].options = vec![average];
            if waits_for >= own.0 {
                return self.solve_cycle(own.1).map_err(|error| error.at(subject.span));
            }
        }
        Ok(())
    }

    fn average(&mut self, node: NodeId, subject: &Subject, finish: Finish) -> Result<Affine> {
        let outcome = self.memo[node].outcome.clone().unwrap_or_default();
        let spread = Spread::of(&outcome, subject, self.program)?;
        let average = spread
            .affine_average(self.budget)?
            .filter(|_| matches!(finish, Finish::Chance | Finish::Number));
        average.ok_or_else(|| Error::mistake(msg!("cycle-needs-exact-numbers")))
    }

    fn solve_cycle(&mut self, marks: Marks) -> Result<()> {
        let first = marks.0 as usize;
        let values = solve_bellman(&self.decisions.equations[first..], first, self.budget)?;
        let values = values.ok_or_else(|| {
            Error::mistake(msg!("cycle-has-no-single-answer"))
                .with_hint(msg!("cycle-has-no-single-answer-hint"))
        })?;
        let Decisions { unknowns, waiting, solved, .. } = &mut self.decisions;
        for node in waiting.keys().skip(marks.1 as usize) {
            solved.extend(
                unknowns.remove(node).map(|unknown| (*node, values.of(unknown - first).into())),
            );
        }
        self.decisions.has_solved_a_cycle = true;
        self.forget_cycle(marks);
        Ok(())
    }

    /// Forgets all that holds the unknowns made since the marks. What is needed again is worked out from the answers.
    pub(super) fn forget_cycle(&mut self, Marks(equations, waiting): Marks) {
        let decisions = &mut self.decisions;
        for (node, (_, is_pass)) in decisions.waiting.split_off(waiting as usize) {
            self.memo[node].outcome = None;
            self.memo[node].equation.take_if(|_| is_pass);
        }
        decisions.equations.truncate(equations as usize);
        decisions.unknowns.retain(|_, unknown| *unknown < equations as usize);
    }
}
