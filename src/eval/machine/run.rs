//! Running one function's code in many worlds.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::pins::Pins;
use super::{
    Alternative, Fate, Loaded, Machine, Moved, NodeId, Outcome, Pause, Then, World, merge,
};
use crate::base::{ErrorKind, Result, Span, limits};
use crate::eval::reading::rejoin;
use crate::eval::value::Value;
use crate::lower::Op;

/// With fewer worlds than this, merging after every step costs more than it saves.
const FEW_WORLDS: usize = 8;

pub struct Run {
    code: Rc<Loaded>,
    base: usize,
    /// Each with its next step.
    ready: Vec<(usize, World)>,
    /// By their next step. The earliest go first, so worlds meet at every join.
    waiting: BTreeMap<usize, Vec<World>>,
    waiting_count: usize,
    /// Those of the first so many of the ready worlds.
    pinned: (Pins, usize),
    /// Those that are left to a world which has paused for a call.
    resumed: Pins,
    pub outcome: Outcome,
    /// The step that is running.
    pub span: Span,
}

impl Run {
    pub fn new(code: Rc<Loaded>, base: usize, ready: Vec<(usize, World)>) -> Self {
        Self {
            code,
            base,
            ready,
            waiting: BTreeMap::new(),
            waiting_count: 0,
            pinned: Default::default(),
            resumed: Pins::default(),
            outcome: Outcome::default(),
            span: Span::default(),
        }
    }

    pub fn base(&self) -> usize {
        self.base
    }

    /// Runs to the end, or until it needs a call that has not been worked out.
    pub fn advance(&mut self, machine: &mut Machine) -> Result<Option<(NodeId, f32)>> {
        while let Some((mut at, mut world)) = self.next_world(machine)? {
            let is_pinned = self.ready.len() < self.pinned.1;
            let mut pins =
                if is_pinned { self.pinned.0 } else { std::mem::take(&mut self.resumed) };
            self.pinned.1 = self.pinned.1.min(self.ready.len());
            loop {
                self.span = self.code.instructions[at].span;
                match machine.step(&self.code, at, self.base, &mut world, false) {
                    Ok(Moved::To(next))
                        if pins.outlast([self.code.endings[at][1], self.code.endings[next][0]])
                            || self.may_run_on(next) =>
                    {
                        at = next;
                        continue;
                    }
                    Ok(moved) => self.place(moved, world),
                    Err(Pause::Fork(alternatives)) => {
                        self.fork(at, &world, alternatives, machine)?
                    }
                    Err(Pause::Needs(node, reach)) => {
                        self.ready.push((at, world));
                        self.resumed = pins;
                        return Ok(Some((node, reach)));
                    }
                    Err(Pause::Fails(error)) => {
                        if matches!(error.kind, ErrorKind::Stopped | ErrorKind::Limit) {
                            machine.count_unfinished(&world.registers[self.base..]);
                        }
                        return Err(error);
                    }
                    Err(Pause::Enter(..)) => self.outcome.add_fate(Fate::Lost, &world.weight),
                }
                break;
            }
        }
        Ok(None)
    }

    fn may_run_on(&self, next: usize) -> bool {
        let others = self.ready.len() + self.waiting_count;
        others == 0 || (others < FEW_WORLDS && !matches!(self.code.instructions[next].op, Op::Join))
    }

    fn next_world(&mut self, machine: &mut Machine) -> Result<Option<(usize, World)>> {
        if self.ready.is_empty()
            && let Some((at, mut worlds)) = self.waiting.pop_first()
        {
            self.waiting_count -= worlds.len();
            let (next, last) =
                (&self.code.instructions[at], &self.code.instructions[at.saturating_sub(1)]);
            let joins = matches!(next.op, Op::Join);
            // Worlds can have become alike only if something has died.
            let may_merge = joins || !last.dying.is_empty() || !next.dead_before.is_empty();
            if worlds.len() > 1 && may_merge && !matches!(next.op, Op::Return) {
                let result = if joins { next.output } else { last.output };
                let result = result.map(|register| self.base + register);
                let before = worlds.len();
                worlds = merge(rejoin(worlds, result, machine)?, result, machine)?;
                if worlds.len() == before && before >= FEW_WORLDS {
                    self.pinned = (Pins::telling_apart(&worlds, self.base), before);
                }
            }
            self.ready.extend(worlds.into_iter().rev().map(|world| (at, world)));
        }
        Ok(self.ready.pop())
    }

    fn place(&mut self, moved: Moved, mut world: World) {
        match moved {
            Moved::To(next) if self.may_run_on(next) => self.ready.push((next, world)),
            Moved::To(next) => {
                self.waiting.entry(next).or_default().push(world);
                self.waiting_count += 1;
            }
            Moved::Returned(value) => {
                world.registers.truncate(self.base);
                world.registers.push(value);
                self.outcome.cases.push(world);
            }
            Moved::Ended(fate) => self.outcome.add_fate(fate, &world.weight),
        }
    }

    fn fork(
        &mut self,
        at: usize,
        world: &World,
        alternatives: Vec<Alternative>,
        machine: &mut Machine,
    ) -> Result<()> {
        limits::OUTCOMES.check(
            self.ready.len() + self.waiting_count + self.outcome.cases.len() + alternatives.len(),
        )?;
        machine.count_fork(self.span, &alternatives);
        // Counted as waiting, so that the first of them does not run on as if it were alone.
        self.waiting_count += alternatives.len();
        let first = self.ready.len();
        for alternative in alternatives {
            let retries = alternative.retries();
            let (world, moved) =
                machine.follow(&self.code, at, self.base, world.clone(), alternative)?;
            self.waiting_count -= 1;
            if retries { self.ready.push((at, world)) } else { self.place(moved, world) }
        }
        self.ready[first..].reverse();
        Ok(())
    }
}

impl Machine<'_> {
    /// The world in which one alternative of a paused step holds, and where it goes on.
    pub fn follow(
        &mut self,
        code: &Loaded,
        at: usize,
        base: usize,
        mut world: World,
        alternative: Alternative,
    ) -> Result<(World, Moved)> {
        world.weight = world.weight.times(&alternative.weight);
        self.budget.spend(2 + world.weight.cost() + world.registers.len() / 4)?;
        self.check_patience()?;
        world.apply(&alternative.changes);
        let moved = match alternative.then {
            Then::Retry => Moved::To(at),
            Then::Store(register, value) => {
                world.registers[base + register] = value;
                Moved::To(at)
            }
            Then::Gives(value) => self.complete(code, at, base, &mut world, value, at + 1)?,
            Then::Jump(target) => {
                self.complete(code, at, base, &mut world, Value::Nothing, target)?
            }
            Then::Ends(fate) => Moved::Ended(fate),
        };
        if matches!(moved, Moved::Ended(Fate::Lost)) {
            self.note_roughness();
        }
        Ok((world, moved))
    }
}
