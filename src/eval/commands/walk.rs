//! Stepping through code with all the worlds that have made the same decisions so far.

use std::rc::Rc;

use crate::base::{Result, Span};
use crate::eval::machine::{
    CodeId, Fate, Loaded, Machine, Moved, Outcome, Pause, Run, World, merge,
};
use crate::eval::value::Value;
use crate::lower::{Instruction, Op, Slot};
use crate::prob::Weight;
use crate::syntax::ast::Operator;

#[derive(Clone)]
pub struct Frame {
    pub id: CodeId,
    pub code: Rc<Loaded>,
    pub base: usize,
    pub at: usize,
}

#[derive(Clone)]
pub struct Walk {
    /// The callers, outermost first.
    pub callers: Vec<Frame>,
    pub frame: Frame,
    pub worlds: Vec<World>,
    /// The expression that gave the value now being returned.
    pub source: Option<Span>,
}

/// What one world did at an instruction.
pub enum Did {
    Went(usize),
    Returned(Value),
    Calls(CodeId, Vec<Value>),
    Ended(Fate),
}

impl Frame {
    pub fn instruction(&self) -> &Instruction {
        &self.code.instructions[self.at]
    }

    /// Whether the result of the instruction at `at` is the function's result.
    pub fn returns_result_of(&self, at: usize) -> bool {
        let Some((next, output)) =
            self.code.instructions.get(at + 1).zip(self.code.instructions[at].output)
        else {
            return false;
        };
        next.inputs == [Slot::Register(output)]
            && (matches!(next.op, Op::Return | Op::Finish(_))
                || (matches!(next.op, Op::ExpectTruth(_)) && self.returns_result_of(at + 1)))
    }

    /// What is added to the result of its instruction, if the sum is the function's result.
    pub fn amount_added(&self) -> Option<Slot> {
        let (result, next) =
            (Slot::Register(self.instruction().output?), self.code.instructions.get(self.at + 1)?);
        let (Op::Binary(Operator::Add), [a, b]) = (&next.op, next.inputs.as_slice()) else {
            return None;
        };
        [(a, b), (b, a)]
            .into_iter()
            .find(|pair| *pair.0 == result && self.returns_result_of(self.at + 1))
            .map(|pair| *pair.1)
    }

    pub fn read(&self, slot: Slot, world: &World) -> Value {
        match slot {
            Slot::Register(register) => world.registers[self.base + register].clone(),
            Slot::Constant(index) => self.code.constants[index].clone(),
        }
    }
}

impl Walk {
    pub fn new(machine: &Machine, root: CodeId, inputs: Vec<Value>) -> Self {
        let (code, mut registers) = (machine.code(root).clone(), Vec::new());
        code.push_frame(&mut registers, inputs);
        Self {
            callers: Vec::new(),
            frame: Frame { id: root, code, base: 0, at: 0 },
            worlds: vec![World::new(registers, Weight::ONE)],
            source: None,
        }
    }

    pub fn weight(&self) -> Weight {
        Weight::sum(self.worlds.iter().map(|world| &world.weight))
    }

    pub fn with_worlds(&self, worlds: Vec<World>) -> Self {
        Self {
            callers: self.callers.clone(),
            frame: self.frame.clone(),
            worlds,
            source: self.source,
        }
    }

    /// Whether the result of the present instruction is the result of the whole walk.
    pub fn is_last(&self) -> bool {
        self.callers.iter().chain([&self.frame]).all(|frame| frame.returns_result_of(frame.at))
    }

    /// Runs the present instruction in every world. Only the calls that `enters` allows are stepped into.
    pub fn step(
        &mut self,
        machine: &mut Machine,
        enters: impl Fn(&mut Machine, CodeId, &[Value]) -> Result<bool>,
    ) -> Result<Vec<(World, Did)>> {
        let Frame { code, base, at, .. } = &self.frame;
        let mut open: Vec<(World, bool)> =
            self.worlds.drain(..).rev().map(|world| (world, true)).collect();
        let mut done = Vec::new();
        while let Some((mut world, is_inline)) = open.pop() {
            match machine.step(code, *at, *base, &mut world, is_inline) {
                Ok(moved) => done.push((world, moved.into())),
                Err(Pause::Enter(callee, inputs)) if enters(machine, callee, &inputs)? => {
                    done.push((world, Did::Calls(callee, inputs)))
                }
                Err(Pause::Enter(..)) => open.push((world, false)),
                Err(Pause::Needs(node, reach)) => {
                    machine.work_out(node, reach)?;
                    open.push((world, is_inline));
                }
                Err(Pause::Fork(alternatives)) => {
                    let first = open.len();
                    for alternative in alternatives {
                        let retries = alternative.retries();
                        let (world, moved) =
                            machine.follow(code, *at, *base, world.clone(), alternative)?;
                        if retries {
                            open.push((world, is_inline))
                        } else {
                            done.push((world, moved.into()))
                        }
                    }
                    open[first..].reverse();
                }
                Err(Pause::Fails(error)) => return Err(error.at(self.frame.instruction().span)),
            }
        }
        Ok(done)
    }

    pub fn go_to(&mut self, next: usize, machine: &Machine) -> Result<()> {
        let result = self.frame.instruction().output.map(|register| self.frame.base + register);
        if self.worlds.len() > 1 {
            self.worlds = merge(std::mem::take(&mut self.worlds), result, machine)?;
        }
        self.frame.at = next;
        Ok(())
    }

    /// Each world has its own inputs. If `replaces`, the present frame has nothing left to do and is dropped.
    pub fn call(
        &mut self,
        callee: CodeId,
        calls: Vec<(World, Vec<Value>)>,
        replaces: bool,
        machine: &Machine,
    ) -> Result<()> {
        let code = machine.code(callee).clone();
        let base = self.frame.base + if replaces { 0 } else { self.frame.code.registers };
        let mut worlds = Vec::with_capacity(calls.len());
        for (mut world, inputs) in calls {
            world.clear(self.frame.base, &self.frame.instruction().dying);
            world.registers.truncate(base);
            code.push_frame(&mut world.registers, inputs);
            worlds.push(world);
        }
        self.worlds = merge(worlds, None, machine)?;
        let caller = std::mem::replace(&mut self.frame, Frame { id: callee, code, base, at: 0 });
        self.callers.extend((!replaces).then_some(caller));
        Ok(())
    }

    /// Hands each world's result to the caller. Says whether there was one.
    pub fn give_back(
        &mut self,
        results: Vec<(World, Value)>,
        machine: &mut Machine,
    ) -> Result<bool> {
        let Some(caller) = self.callers.pop() else {
            self.worlds = results
                .into_iter()
                .map(|(world, value)| World::new(vec![value], world.weight))
                .collect();
            return Ok(false);
        };
        let base = std::mem::replace(&mut self.frame, caller).base;
        for (mut world, value) in results {
            world.registers.truncate(base);
            machine.complete(
                &self.frame.code,
                self.frame.at,
                self.frame.base,
                &mut world,
                value,
                self.frame.at + 1,
            )?;
            self.worlds.push(world);
        }
        self.go_to(self.frame.at + 1, machine).map(|()| true)
    }

    /// All that is left of it, in the ordinary way.
    pub fn finish(mut self, machine: &mut Machine) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        loop {
            let worlds = self.worlds.drain(..).map(|world| (self.frame.at, world)).collect();
            let mut run = Run::new(self.frame.code.clone(), self.frame.base, worlds);
            while let Some((node, reach)) = run.advance(machine)? {
                machine.work_out(node, reach)?;
            }
            run.outcome.fates.iter().for_each(|(fate, weight)| outcome.add_fate(*fate, weight));
            let results = run
                .outcome
                .cases
                .into_iter()
                .filter_map(|mut world| world.registers.pop().map(|value| (world, value)));
            if !self.give_back(results.collect(), machine)? {
                return Ok(Outcome { cases: self.worlds, ..outcome });
            }
        }
    }
}

impl From<Moved> for Did {
    fn from(moved: Moved) -> Self {
        match moved {
            Moved::To(next) => Did::Went(next),
            Moved::Returned(value) => Did::Returned(value),
            Moved::Ended(fate) => Did::Ended(fate),
        }
    }
}
