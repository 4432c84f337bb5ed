//! The code that a query starts from: it rolls the top-level names that the query reaches, then its expression.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::ir::{Function, Input, Step};
use super::{
    Code, Finish, FunctionId, LetId, Op, Program, Randomness, Register, Subject, Variable,
};
use crate::base::{Result, Span};

struct Root<'a> {
    program: &'a Program,
    randomness: Randomness<'a>,
    function: Function,
    placed: FxHashMap<Variable, Register>,
}

impl Program {
    /// Its inputs are the subject's captured locals. `rebound` are the random top-level names that functions
    /// among those inputs read.
    pub fn root(
        &self,
        subject: &Subject,
        finish: Finish,
        rebound: &Rc<[LetId]>,
        randomness: Randomness,
    ) -> Result<Code> {
        let locals = self.captured_locals(subject.functions());
        let entries: Vec<Register> = (0..locals.len()).collect();
        let function = Function { registers: locals.len(), ..Function::default() };
        let mut root = Root {
            program: self,
            randomness,
            function,
            placed: locals.into_iter().zip(0..).collect(),
        };
        if !rebound.is_empty() {
            root.roll(rebound.to_vec(), subject.span)?;
            for &local in &entries {
                let lets = rebound.iter().map(|name| Input::Outer(Variable::Let(*name)));
                root.step(
                    Op::Rebind(rebound.clone()),
                    [Input::Register(local)].into_iter().chain(lets).collect(),
                    Some(local),
                    subject.span,
                );
            }
        }
        // What only the body reads is rolled after the condition, so it may fail where the condition does.
        if let Some((condition, span)) = subject.condition {
            let holds = root.call(condition, span)?;
            root.step(Op::Require, vec![Input::Register(holds)], None, span);
        }
        let value = root.call(subject.body, subject.span)?;
        root.step(Op::Finish(finish), vec![Input::Register(value)], None, subject.span);
        self.link_placed(&root.function, None, &root.placed, entries, randomness)
    }
}

impl Root<'_> {
    fn step(&mut self, op: Op, inputs: Vec<Input>, output: Option<Register>, span: Span) {
        self.function.steps.push(Step { op, inputs, output, span, repeats: false });
    }

    fn call(&mut self, function: FunctionId, span: Span) -> Result<Register> {
        self.roll(self.unrolled(function, span)?, span)?;
        let output = self.function.registers;
        self.function.registers += 1;
        self.step(Op::CallFunction(function), Vec::new(), Some(output), span);
        Ok(output)
    }

    fn unrolled(&self, function: FunctionId, span: Span) -> Result<Vec<LetId>> {
        let captures = self.program.captures(function, self.randomness, span)?.into_iter();
        let missing = captures.filter(|variable| !self.placed.contains_key(variable));
        Ok(missing
            .filter_map(
                |variable| if let Variable::Let(name) = variable { Some(name) } else { None },
            )
            .collect())
    }

    /// Each name is rolled straight after the names that it needs, so that these can die soon.
    fn roll(&mut self, mut wanted: Vec<LetId>, span: Span) -> Result<()> {
        wanted.reverse();
        while let Some(&name) = wanted.last() {
            let definition = self.program.definition(name);
            let needs = self.unrolled(definition.function, span)?;
            if !needs.is_empty() {
                wanted.extend(needs.into_iter().rev());
                continue;
            }
            wanted.pop();
            if !self.placed.contains_key(&Variable::Let(name)) {
                let register = self.call(definition.function, definition.span)?;
                self.placed.insert(Variable::Let(name), register);
            }
        }
        Ok(())
    }
}
