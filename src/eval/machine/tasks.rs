//! The explicit stack on which calls are worked out, so that loops may go a million deep.

use std::rc::Rc;

use super::decisions::Marks;
use super::explore::Exploration;
use super::{Machine, NodeId, Outcome, Run, World};
use crate::base::limits::Limit;
use crate::base::{Error, ErrorKind, Result, Span, limits};
use crate::eval::value::Value;
use crate::lower::{FunctionId, LIBRARY};
use crate::prob::Weight;
use crate::text::msg;

/// How deep functions given to dice or to villages may themselves use dice or villages. Each level is native recursion.
const NESTED_WORK: Limit = Limit { most: 40, what: msg!("limit-nested-work") };

/// Deeper than this, and with no chance left to speak of, a recursion is taken to be endless.
const BOTTOMLESS_DEPTH: usize = 120_000;
const BOTTOMLESS_LOG_CHANCE: f32 = -1_000.0;

enum Work {
    Body(Box<Run>),
    Loop(Box<Exploration>),
    /// While the machine has it in hand.
    Out,
}

struct Task {
    node: NodeId,
    work: Work,
    /// The logarithm of the chance of reaching it from its query.
    reach: f32,
    roughness_before: u64,
    spent_before: u64,
    /// The bulk of the calls from the bottom of the stack up to it, and their number.
    bulk: usize,
    calls: usize,
    /// How many queries there are at or below it.
    queries: usize,
    /// Whether it is a pass of a loop, or was called from one.
    is_in_loop: bool,
    /// Tasks are numbered as they begin. It has used an unknown of the task `waits_for`, if that is any.
    order: u64,
    waits_for: Option<u64>,
    marks: Marks,
    /// Where the same call is also running, behind a query.
    outer: Option<u32>,
}

#[derive(Default)]
pub struct Stack {
    tasks: Vec<Task>,
    /// Those of the task that is running.
    reach: f32,
    queries: usize,
    nesting: usize,
    begun: u64,
}

impl Machine<'_> {
    pub fn query_depth(&self) -> usize {
        self.stack.queries
    }

    pub(super) fn reach(&self) -> f32 {
        self.stack.reach
    }

    pub fn is_in_loop(&self) -> bool {
        self.stack.tasks.last().is_some_and(|top| top.is_in_loop)
    }

    pub fn nesting(&self) -> usize {
        self.stack.nesting
    }

    pub(super) fn function_of(&self, node: NodeId) -> Option<FunctionId> {
        self.code(self.memo.key(node).code).function
    }

    pub(super) fn order_of(&self, place: u32) -> u64 {
        self.stack.tasks[place as usize].order
    }

    pub(super) fn wait_for(&mut self, order: u64) {
        if let Some(top) = self.stack.tasks.last_mut() {
            top.waits_for = Some(top.waits_for.map_or(order, |known| known.min(order)));
        }
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.stack.tasks.last().is_some_and(|top| top.waits_for.is_some())
    }

    /// Whether a query has begun since the call did. It then runs again, as far as that query.
    pub(super) fn is_behind_query(&self, node: NodeId) -> bool {
        let queries = |place: u32| self.stack.tasks[place as usize].queries;
        self.memo[node].running.is_some_and(|place| queries(place) < self.stack.queries)
    }

    /// The step of the user's that the running task was called from.
    pub(super) fn calling_span(&self) -> Option<Span> {
        self.stack.tasks.iter().rev().find_map(|task| match &task.work {
            Work::Body(run) if run.span.source != LIBRARY => Some(run.span),
            _ => None,
        })
    }

    /// For a call that is needed while it is running, in a way that makes its loop no chain.
    pub(super) fn guess(&mut self, node: NodeId) -> Result<Rc<Outcome>> {
        let place = self.memo[node].running.unwrap_or(0) as usize;

        let ring: Vec<FunctionId> = self.stack.tasks[place..]
            .iter()
            .filter_map(|task| self.function_of(task.node))
            .collect();
        self.assume(node, &ring)
    }

    pub fn work_out(&mut self, node: NodeId, reach: f32) -> Result<()> {
        NESTED_WORK.check(self.stack.nesting + 1)?;
        let (floor, outer) = (self.stack.tasks.len(), (self.stack.reach, self.stack.queries));
        self.stack.nesting += 1;
        let mut result = self.push(node, reach);
        while result.is_ok() && self.stack.tasks.len() > floor {
            result = self.advance_top().or_else(|error| self.without_counter(floor, error));
        }
        if let Err(error) = result {
            let states = self.stack.tasks.iter().map(|task| {
                if let Work::Loop(states) = &task.work { states.nodes.len() } else { 0 }
            });
            let states = states.max().unwrap_or(0);
            let error = self.unwind(floor, error);
            result = Err(if floor == 0 { self.with_advice(error, states) } else { error });
        }
        self.stack.nesting -= 1;
        (self.stack.reach, self.stack.queries) = outer;
        result
    }

    /// Drops the tasks from a place on, and gives the error the place of the innermost.
    fn unwind(&mut self, floor: usize, mut error: Error) -> Error {
        if let Some(lowest) = self.stack.tasks.get(floor) {
            self.forget_cycle(lowest.marks);
        }
        for task in self.stack.tasks.drain(floor..).rev() {
            self.memo[task.node].running = task.outer;
            if let Work::Body(run) = task.work
                && run.span.source != LIBRARY
                && run.span.end > 0
            {
                error = error.at(run.span);
            }
        }
        error
    }

    /// A mistake may only mean that a number is no counter. If it is the user's, it will come again.
    fn without_counter(&mut self, floor: usize, error: Error) -> Result<()> {
        let is_counted =
            |task: &Task| matches!(&task.work, Work::Loop(states) if states.counted.is_some());
        let place = self.stack.tasks.iter().rposition(is_counted).filter(|place| *place >= floor);
        let Some(place) =
            place.filter(|_| error.kind == ErrorKind::Mistake && !self.is_signalling())
        else {
            return Err(error);
        };
        self.unwind(place + 1, error);
        if let Work::Loop(states) = &mut self.stack.tasks[place].work
            && let Some(counted) = states.counted.take()
        {
            self.loops.no_counters.insert((counted.code, counted.path));
            **states = counted.plain;
        }
        Ok(())
    }

    fn push(&mut self, node: NodeId, reach: f32) -> Result<()> {
        let (key, place) = (self.memo.key(node), self.stack.tasks.len());
        let (code, outer) = (self.code(key.code).clone(), self.memo[node].running);
        let (mut bulk, mut calls, mut queries) =
            self.stack.tasks.last().map_or((0, 0, 0), |top| (top.bulk, top.calls, top.queries));
        let is_in_loop = code
            .function
            .is_some_and(|function| self.loop_together(function, function) || self.is_in_loop());
        let work = if self.memo[node].equation.is_some() {
            Work::Loop(Box::new(Exploration::new(node, reach)))
        } else {
            let base = key.values.len() - code.entries.len();
            let mut registers = Vec::with_capacity(base + code.registers);
            registers.extend_from_slice(&key.values[..base]);
            code.push_frame(&mut registers, key.values[base..].iter().cloned());
            bulk += 1 + key.values.iter().map(Value::bulk).sum::<usize>();
            calls += 1;
            queries += usize::from(code.function.is_none());
            self.memo[node].running = Some(place as u32);
            Work::Body(Box::new(Run::new(
                code,
                base,
                vec![(0, World::new(registers, Weight::ONE))],
            )))
        };
        let (roughness_before, spent_before) = (self.roughness(), self.budget.spent());
        self.stack.tasks.push(Task {
            node,
            work,
            reach,
            roughness_before,
            spent_before,
            bulk,
            calls,
            queries,
            is_in_loop,
            order: self.stack.begun,
            waits_for: None,
            marks: self.decisions.marks(),
            outer,
        });
        self.stack.begun += 1;
        if bulk > BOTTOMLESS_DEPTH && reach < BOTTOMLESS_LOG_CHANCE {
            return Err(self.found_bottomless(node));
        }
        limits::CALL_DEPTH.check(calls).map_err(too_deep)
    }

    fn advance_top(&mut self) -> Result<()> {
        let top = self.stack.tasks.len() - 1;
        let Task { node, reach, queries, roughness_before, spent_before, .. } =
            self.stack.tasks[top];
        (self.stack.reach, self.stack.queries) = (reach, queries);
        let mut work = std::mem::replace(&mut self.stack.tasks[top].work, Work::Out);
        let needs = match &mut work {
            Work::Body(run) => run.advance(self),
            Work::Loop(exploration) => exploration.advance(self),
            Work::Out => Ok(None),
        };
        if !matches!(needs, Ok(None)) {
            self.stack.tasks[top].work = work;
            return needs?.map_or(Ok(()), |(needed, reach)| self.push(needed, reach));
        }
        let is_pass = matches!(work, Work::Body(_));
        match work {
            Work::Body(run) => self.keep_body(node, *run, self.budget.spent() - spent_before)?,
            Work::Loop(states) => {
                let solved = self.solve_loop(&states);
                self.stack.tasks[top].work = Work::Loop(states);
                self.memo[node].outcome = Some(Rc::new(solved?));
            }
            Work::Out => {}
        }
        if self.roughness() != roughness_before {
            self.memo.mark_rough(node, reach);
            self.memo[node].is_cheap = false;
        }
        let Task { order, waits_for, marks, outer, .. } = self.stack.tasks[top];
        if let Some(waits_for) = waits_for {
            self.end_in_cycle(node, is_pass, waits_for, (order, marks))?;
        }
        self.memo[node].running = outer;
        self.stack.tasks.pop();
        waits_for.filter(|earlier| *earlier < order).inspect(|earlier| self.wait_for(*earlier));
        Ok(())
    }
}

pub(super) fn too_deep(error: Error) -> Error {
    error.with_hint(msg!("too-deep-hint"))
}
