//! Turns a function into code that can run: each variable in a register or among the constants.

use rustc_hash::FxHashMap;

use super::ir::{Function, Input};
use super::writer::used_too_soon;
use super::{Constant, FunctionId, LetId, Op, Program, Register, Variable, liveness};
use crate::base::{Error, Result, Span};
use crate::text::msg;

/// Whether a top-level name is random. `None` until its definition has been run.
pub type Randomness<'a> = &'a dyn Fn(LetId) -> Option<bool>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Register(Register),
    Constant(usize),
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub op: Op,
    pub inputs: Vec<Slot>,
    pub output: Option<Register>,
    pub span: Span,
    /// Registers that were still wanted on some other path, but are not on this one.
    pub dead_before: Vec<Register>,
    /// Inputs whose values nothing reads afterwards.
    pub dying: Vec<Register>,
    pub is_output_read: bool,
    /// Whether it runs once for each member of a comprehension.
    pub repeats: bool,
}

#[derive(Debug)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    pub constants: Vec<Constant>,
    pub registers: usize,
    /// Where a call's inputs go: the arguments, then what the function captures.
    pub entries: Vec<Register>,
}

impl Program {
    /// What a call must pass after the arguments: the captured locals, then the random top-level names.
    pub fn captures(
        &self,
        function: FunctionId,
        randomness: Randomness,
        used: Span,
    ) -> Result<Vec<Variable>> {
        let mut captures = Vec::new();
        for variable in &self.reach[function.0].variables {
            let is_passed = match variable {
                Variable::Local(..) => true,
                Variable::Let(name) => randomness(*name).ok_or_else(|| {
                    let definition = self.definition(*name);
                    used_too_soon(&definition.name, definition.span, used)
                })?,
            };
            captures.extend(is_passed.then_some(*variable));
        }
        Ok(captures)
    }

    pub fn link(&self, id: FunctionId, randomness: Randomness) -> Result<Code> {
        let function = &self.functions[id.0];
        let captures = self.captures(
            id,
            randomness,
            function.steps.first().map_or_else(Span::default, |step| step.span),
        )?;
        let registers = function.registers..function.registers + captures.len();
        let entries = (0..function.parameters.len()).chain(registers.clone()).collect();
        self.link_placed(
            function,
            Some(id),
            &captures.into_iter().zip(registers).collect(),
            entries,
            randomness,
        )
    }

    /// `placed` has the register of each outer variable that is not a constant.
    pub(super) fn link_placed(
        &self,
        function: &Function,
        id: Option<FunctionId>,
        placed: &FxHashMap<Variable, Register>,
        entries: Vec<Register>,
        randomness: Randomness,
    ) -> Result<Code> {
        let mut constants = Vec::new();
        let mut instructions = Vec::with_capacity(function.steps.len());
        for step in &function.steps {
            let captures = match &step.op {
                Op::Query(_, subject) => self.captured_locals(subject.functions()),
                op => op.function().map_or(Ok(Vec::new()), |callee| {
                    self.captures(callee, randomness, step.span)
                })?,
            };
            let slot = |input: Input| {
                let constant = match input {
                    Input::Register(register) => return Slot::Register(register),
                    Input::Outer(Variable::Local(owner, register)) if Some(owner) == id => {
                        return Slot::Register(register);
                    }
                    Input::Outer(variable) if let Some(register) = placed.get(&variable) => {
                        return Slot::Register(*register);
                    }
                    Input::Outer(Variable::Let(name)) => Constant::Let(name),
                    Input::Outer(Variable::Local(..)) => Constant::Nothing,
                    Input::Constant(constant) => constant,
                };
                constants.push(constant);
                Slot::Constant(constants.len() - 1)
            };
            let inputs = step
                .inputs
                .iter()
                .cloned()
                .chain(captures.into_iter().map(Input::Outer))
                .map(slot)
                .collect();
            let (op, output, span) = (step.op.clone(), step.output, step.span);
            instructions.push(Instruction {
                op,
                inputs,
                output,
                span,
                dead_before: Vec::new(),
                dying: Vec::new(),
                is_output_read: true,
                repeats: step.repeats,
            });
        }
        if let Some(unset) = liveness::mark(&mut instructions, &entries) {
            let reader = instructions
                .iter()
                .find(|instruction| instruction.inputs.contains(&Slot::Register(unset)));
            return Err(Error::mistake(msg!("name-has-no-value-yet"))
                .at(reader.map_or_else(Span::default, |reader| reader.span))
                .with_hint(msg!("name-has-no-value-yet-hint")));
        }
        let registers =
            placed.values().map(|register| register + 1).fold(function.registers, usize::max);
        Ok(Code { instructions, constants, registers, entries })
    }
}
