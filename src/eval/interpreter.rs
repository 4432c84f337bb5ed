//! Runs files one after another, keeping their definitions.

use std::rc::Rc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::commands::Runner;
use super::machine::{Defined, Machine, Symbols};
use super::value::Value;
use crate::answer::Answer;
use crate::base::{Budget, Error, Result};
use crate::lower::{Program, Scope, Unit};
use crate::syntax::ast::{Definition, Script, StatementKind};
use crate::village::Village;

#[derive(Clone, Copy)]
pub struct Settings {
    /// How many forks deep `explain` goes.
    pub depth: usize,
    pub seed: Option<u64>,
    /// What `roll` starts from when there is no seed.
    pub entropy: u64,
    pub asserts_only: bool,
}

/// A script with the files of its `use` statements, in order.
pub struct File {
    pub script: Script,
    pub uses: Vec<Rc<File>>,
}

pub enum Event {
    Answer(Box<Answer>),
    Warning(Error),
    AssertPassed,
    AssertFailed(Error),
}

#[derive(Clone)]
pub struct Interpreter {
    settings: Settings,
    program: Result<Program>,
    scope: Scope,
    lets: Vec<Option<Defined>>,
    symbols: Symbols,
    /// The functions that earlier runs defined and that still have their names.
    functions: Vec<Rc<Definition>>,
    dice: ChaCha8Rng,
}

impl Interpreter {
    pub fn new(settings: Settings) -> Self {
        let (scope, lets, symbols, functions) = Default::default();
        let dice = ChaCha8Rng::seed_from_u64(settings.seed.unwrap_or(settings.entropy));
        Self { settings, program: Program::new(), scope, lets, symbols, functions, dice }
    }

    /// The user's names, then the library's.
    pub fn names(&self) -> Vec<String> {
        self.scope
            .names()
            .chain(self.program.iter().flat_map(Program::library_names))
            .map(str::to_owned)
            .collect()
    }

    /// The log that the runs so far have kept, unless it is random.
    pub fn log(&self) -> Option<&Rc<Village>> {
        match self.lets.get(self.scope.log()?.0)? {
            Some(Defined::Fixed(Value::Village(log), _)) => Some(log),
            _ => None,
        }
    }

    /// Stops at the first error, and then nothing has changed.
    pub fn run(
        &mut self,
        file: &File,
        budget: &Budget,
        sink: &mut dyn FnMut(Event) -> Result<()>,
    ) -> Result<()> {
        let mut program = self.program.clone()?;
        let mut used = Vec::new();
        let imports = lower_uses(file, &mut program, &mut used)?;
        let main = program.lower(&file.script, &self.scope, &imports, false)?;
        let machine = Machine::new(&program, self.lets.clone(), self.symbols.clone(), budget);
        let mut runner = Runner {
            machine,
            settings: self.settings,
            dice: self.dice.clone(),
            sink,
            warned: Vec::new(),
        };
        for unit in used.iter().map(|used| &used.1).chain([&main]) {
            runner.warn(unit.warnings.clone())?;
            unit.commands.iter().try_for_each(|command| runner.run(command))?;
        }
        let (lets, dice) = (runner.machine.lets, runner.dice);
        let (mut scope, mut functions) = (main.scope, self.functions.clone());
        let has_old_meanings = main.redefines && !functions.is_empty();
        functions.extend(file.script.statements.iter().filter_map(
            |statement| match &statement.kind {
                StatementKind::Define(function @ Definition::Function { .. }) => {
                    Some(Rc::new(function.clone()))
                }
                _ => None,
            },
        ));
        functions.retain(|function| scope.holds(function));
        if has_old_meanings {
            program.lower_again(&functions, &mut scope)?;
        }
        *self = Self { program: Ok(program), scope, lets, functions, dice, ..self.clone() };
        Ok(())
    }
}

/// Lowers each used file once, after the files that it uses. Gives the names that each `use` brings in.
fn lower_uses(
    file: &File,
    program: &mut Program,
    done: &mut Vec<(Rc<File>, Unit)>,
) -> Result<Vec<Scope>> {
    let mut scopes = Vec::new();
    for used in &file.uses {
        if !done.iter().any(|known| Rc::ptr_eq(&known.0, used)) {
            let imports = lower_uses(used, program, done)?;
            done.push((
                used.clone(),
                program.lower(&used.script, &Scope::default(), &imports, true)?,
            ));
        }
        scopes.extend(
            done.iter().find(|known| Rc::ptr_eq(&known.0, used)).map(|known| known.1.scope.clone()),
        );
    }
    Ok(scopes)
}
