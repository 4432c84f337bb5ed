//! Links functions and queries when they are first needed, by when their top-level names have been run.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::pins::Pins;
use super::unordered::Uses;
use super::{Defined, Machine};
use crate::base::{Result, Span};
use crate::eval::value::Value;
use crate::lower::{
    Code, Constant, Finish, FunctionId, Instruction, LetId, Register, Subject, Variable,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CodeId(u32);

pub struct Loaded {
    pub instructions: Vec<Instruction>,
    /// For each step, what is later done with the list that it gives.
    pub(super) uses: Vec<OnceCell<Option<Uses>>>,
    /// For each step, the registers that it writes or finds dead, and those that it reads for the last time.
    pub(super) endings: Vec<[Pins; 2]>,
    pub constants: Vec<Value>,
    pub registers: usize,
    pub entries: Vec<Register>,
    /// `None` for the code that a query starts from.
    pub function: Option<FunctionId>,
    /// What that code works out.
    pub subject: Option<(Subject, Finish)>,
}

/// With the names that it rebinds, if any.
type Root = (Subject, Finish, Option<Rc<[LetId]>>);

#[derive(Default)]
pub struct Codes {
    loaded: Vec<Rc<Loaded>>,
    functions: FxHashMap<FunctionId, CodeId>,
    roots: FxHashMap<Root, CodeId>,
}

impl Loaded {
    /// Appends the registers of a call with these inputs.
    pub fn push_frame(&self, registers: &mut Vec<Value>, inputs: impl IntoIterator<Item = Value>) {
        let base = registers.len();
        registers.resize(base + self.registers, Value::Nothing);
        self.entries
            .iter()
            .zip(inputs)
            .for_each(|(register, input)| registers[base + register] = input);
        self.instructions[0]
            .dead_before
            .iter()
            .for_each(|register| registers[base + register] = Value::Nothing);
    }
}

impl Machine<'_> {
    pub fn code(&self, id: CodeId) -> &Rc<Loaded> {
        &self.codes.loaded[id.0 as usize]
    }

    pub fn is_random(&self, name: LetId) -> Option<bool> {
        Some(matches!(self.lets.get(name.0)?.as_ref()?, Defined::Random))
    }

    /// What the items of the function's value stand for. It is known for any function that has a value.
    pub fn captures(&self, function: FunctionId) -> Vec<Variable> {
        self.program
            .captures(function, &|name| self.is_random(name), Span::default())
            .unwrap_or_default()
    }

    pub(super) fn loaded(&self, function: FunctionId) -> Option<CodeId> {
        self.codes.functions.get(&function).copied()
    }

    pub fn load(&mut self, function: FunctionId) -> Result<CodeId> {
        if let Some(id) = self.loaded(function) {
            return Ok(id);
        }
        let code = self.program.link(function, &|name| self.is_random(name))?;
        let id = self.keep(code, Some(function), None);
        self.codes.functions.insert(function, id);
        Ok(id)
    }

    /// One that rebinds no names.
    pub(super) fn loaded_root(&self, subject: &Subject, finish: Finish) -> Option<CodeId> {
        self.codes.roots.get(&(*subject, finish, None)).copied()
    }

    pub fn load_root(
        &mut self,
        subject: &Subject,
        finish: Finish,
        rebound: Rc<[LetId]>,
    ) -> Result<CodeId> {
        let key = (*subject, finish, (!rebound.is_empty()).then(|| Rc::clone(&rebound)));
        if let Some(id) = self.codes.roots.get(&key) {
            return Ok(*id);
        }
        let code = self.program.root(subject, finish, &rebound, &|name| self.is_random(name))?;
        let id = self.keep(code, None, Some((*subject, finish)));
        self.codes.roots.insert(key, id);
        Ok(id)
    }

    fn keep(
        &mut self,
        code: Code,
        function: Option<FunctionId>,
        subject: Option<(Subject, Finish)>,
    ) -> CodeId {
        let Code { instructions, constants, registers, entries } = code;
        let constants = constants.into_iter().map(|constant| self.constant(constant)).collect();
        self.codes.loaded.push(Rc::new(Loaded {
            uses: vec![OnceCell::new(); instructions.len()],
            endings: instructions.iter().map(Pins::ended_by).collect(),
            instructions,
            constants,
            registers,
            entries,
            function,
            subject,
        }));
        CodeId(self.codes.loaded.len() as u32 - 1)
    }

    pub fn constant(&self, constant: Constant) -> Value {
        match constant {
            Constant::Nothing => Value::Nothing,
            Constant::Number(number) => Value::Number(number),
            Constant::Truth(truth) => Value::Truth(truth),
            Constant::Text(text) => Value::Text(text),
            Constant::Role(role) => Value::Role(role),
            Constant::Team(team) => Value::Team(team),
            Constant::Builtin(builtin) => Value::Builtin(builtin),
            Constant::Let(name) => match self.lets.get(name.0) {
                Some(Some(Defined::Fixed(value, _))) => value.clone(),
                _ => Value::Nothing,
            },
        }
    }
}
