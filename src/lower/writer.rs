//! Writes the steps of functions, and keeps track of the names in scope.

use std::rc::Rc;

use super::ir::{Function, Input, Step};
use super::names::{self, Binding, Scope};
use super::{FunctionId, Op, Program, Register, Variable};
use crate::base::{Error, Result, Span};
use crate::syntax::ast::{Expr, Name};
use crate::text::msg;

/// Where the value of an expression goes.
#[derive(Clone, Copy)]
pub enum Target {
    Register(Register),
    Return,
}

pub struct Local {
    pub name: Rc<str>,
    pub binding: Binding,
    pub span: Span,
    pub is_read: bool,
}

/// A function that is being written.
struct Draft {
    id: FunctionId,
    function: Function,
    /// Registers whose one value is still to be read, and those that are free again.
    temporaries: Vec<Register>,
    spare: Vec<Register>,
    /// No register from this one on is in use.
    unused: Register,
    loops: usize,
}

pub struct Writer<'a> {
    pub program: &'a mut Program,
    pub scope: &'a Scope,
    /// The top-level names of the file that are not in scope yet.
    pub later: &'a Scope,
    pub locals: Vec<Local>,
    pub warnings: &'a mut Vec<Error>,
    /// The places where a `given` may stand inside a function: last in the block that a query is asked of.
    pub closing_givens: Vec<Span>,
    /// Whether the function being written is the `each` of a tally.
    pub is_tallying: bool,
    drafts: Vec<Draft>,
}

impl<'a> Writer<'a> {
    pub fn new(
        program: &'a mut Program,
        scope: &'a Scope,
        later: &'a Scope,
        warnings: &'a mut Vec<Error>,
    ) -> Self {
        Self {
            program,
            scope,
            later,
            locals: Vec::new(),
            warnings,
            closing_givens: Vec::new(),
            is_tallying: false,
            drafts: Vec::new(),
        }
    }

    /// Writes the body of a function that was reserved with these parameters.
    pub fn function(
        &mut self,
        id: FunctionId,
        parameters: &[Name],
        body: &Expr,
    ) -> Result<Vec<Local>> {
        self.function_with(id, parameters, |writer| writer.into(body, Target::Return))
    }

    pub fn function_with(
        &mut self,
        id: FunctionId,
        parameters: &[Name],
        body: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Vec<Local>> {
        let outer = self.locals.len();
        for (register, name) in parameters.iter().enumerate() {
            self.declare(name, Binding::Local(id, register), outer)?;
        }
        let function =
            Function { registers: parameters.len(), ..(*self.program.functions[id.0]).clone() };
        self.drafts.push(Draft {
            id,
            function,
            temporaries: Vec::new(),
            spare: Vec::new(),
            unused: parameters.len(),
            loops: 0,
        });
        body(self)?;
        if let Some(draft) = self.drafts.pop() {
            self.program.functions[id.0] = Rc::new(draft.function);
        }
        Ok(self.locals.split_off(outer))
    }

    pub fn lambda(&mut self, parameters: &[Name], body: &Expr) -> Result<FunctionId> {
        let id = self.program.reserve(None, parameter_names(parameters));
        self.function(id, parameters, body).map(|_| id)
    }

    /// It may hide any name but those declared since `group` names were in scope.
    pub fn declare(&mut self, name: &Name, binding: Binding, group: usize) -> Result<()> {
        if let Some(first) = self.locals[group..].iter().find(|local| *local.name == name.text) {
            let (first, second) = (first.span.min(name.span), first.span.max(name.span));
            return Err(names::defined_twice(&name.text, first, second));
        }
        self.locals.push(Local {
            name: name.text.as_str().into(),
            binding,
            span: name.span,
            is_read: false,
        });
        Ok(())
    }

    pub fn declare_register(
        &mut self,
        name: &Name,
        register: Register,
        group: usize,
    ) -> Result<()> {
        let function = self.draft().id;
        self.declare(name, Binding::Local(function, register), group)
    }

    pub fn find(&mut self, name: &str) -> Option<Binding> {
        if let Some(local) = self.locals.iter_mut().rev().find(|local| *local.name == *name) {
            local.is_read = true;
            return Some(local.binding.clone());
        }
        self.scope.get(name).cloned().or_else(|| self.library_binding(name))
    }

    pub fn resolve(&mut self, name: &str, span: Span) -> Result<Binding> {
        let found = self.find(name).inspect(|_| self.mention(name, span));
        found.ok_or_else(|| {
            if let Some((_, defined)) = self.later.entry(name) {
                return used_too_soon(name, defined, span);
            }
            let locals = self.locals.iter().rev().map(|local| &*local.name);
            names::unknown(
                name,
                locals.chain(self.scope.names()).chain(self.program.library.names()),
            )
            .at(span)
        })
    }

    pub fn variable(&mut self, function: FunctionId, register: Register) -> Input {
        if self.draft().id == function {
            Input::Register(register)
        } else {
            Input::Outer(Variable::Local(function, register))
        }
    }

    pub fn current(&mut self) -> FunctionId {
        self.draft().id
    }

    fn draft(&mut self) -> &mut Draft {
        let innermost = self.drafts.len() - 1;
        &mut self.drafts[innermost]
    }

    /// A register that nothing else on the same path uses.
    pub fn register(&mut self) -> Register {
        let draft = self.draft();
        draft.unused += 1;
        draft.function.registers = draft.function.registers.max(draft.unused);
        draft.unused - 1
    }

    /// Writes one of several arms, which can share registers since only one of them is run.
    pub fn arm(&mut self, value: &Expr, target: Target) -> Result<()> {
        let first = self.draft().unused;
        self.into(value, target)?;
        let draft = self.draft();
        draft.unused = first;
        draft.spare.retain(|&register| register < first);
        Ok(())
    }

    /// A register that is free again after the first step that reads it.
    pub fn temporary(&mut self) -> Register {
        let register = self.draft().spare.pop().unwrap_or_else(|| self.register());
        self.draft().temporaries.push(register);
        register
    }

    /// Gives the step's place.
    pub fn step(
        &mut self,
        op: Op,
        inputs: Vec<Input>,
        output: Option<Register>,
        span: Span,
    ) -> usize {
        let draft = self.draft();
        for input in &inputs {
            if let Input::Register(register) = input
                && output != Some(*register)
                && let Some(at) =
                    draft.temporaries.iter().rposition(|temporary| temporary == register)
            {
                draft.spare.push(draft.temporaries.remove(at));
            }
        }
        draft.function.steps.push(Step { op, inputs, output, span, repeats: draft.loops > 0 });
        draft.function.steps.len() - 1
    }

    pub fn compute(&mut self, op: Op, inputs: Vec<Input>, span: Span) -> Input {
        let at = self.step(op, inputs, None, span);
        let output = self.temporary();
        self.draft().function.steps[at].output = Some(output);
        Input::Register(output)
    }

    pub fn deliver(&mut self, value: Input, target: Target, span: Span) {
        match target {
            Target::Return => self.step(Op::Return, vec![value], None, span),
            Target::Register(register) => self.step(Op::Copy, vec![value], Some(register), span),
        };
    }

    pub fn next_step(&mut self) -> usize {
        self.draft().function.steps.len()
    }

    pub fn op_mut(&mut self, at: usize) -> &mut Op {
        &mut self.draft().function.steps[at].op
    }

    /// Makes the jumps at these places lead to the next step.
    pub fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let here = self.next_step();
        for jump in jumps {
            if let Op::Jump(target)
            | Op::JumpIf(_, target, _)
            | Op::JumpIfDone(target)
            | Op::Shortcut(_, target)
            | Op::Tally { exit: target, .. } = self.op_mut(jump)
            {
                *target = here;
            }
        }
    }

    pub fn join(&mut self, register: Register, span: Span) -> usize {
        self.step(Op::Join, vec![Input::Register(register)], Some(register), span)
    }

    pub fn set_loop_depth(&mut self, change: impl Fn(usize) -> usize) {
        self.draft().loops = change(self.draft().loops);
    }
}

pub fn parameter_names(parameters: &[Name]) -> Vec<Rc<str>> {
    parameters.iter().map(|name| name.text.as_str().into()).collect()
}

pub fn used_too_soon(name: &str, defined: Span, used: Span) -> Error {
    Error::mistake(msg!("used-too-soon", name = names::quoted(name)))
        .label(used, msg!("used-too-soon-use"))
        .label(defined, msg!("used-too-soon-definition"))
        .with_hint(msg!("used-too-soon-hint"))
}
