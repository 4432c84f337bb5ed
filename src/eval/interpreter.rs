//! Runs files one after another, keeping their definitions.

use std::rc::Rc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rpds::Vector;

use super::commands::Runner;
use super::machine::{Defined, Lets, Machine, Symbols};
use super::value::Value;
use crate::answer::Answer;
use crate::base::{Budget, Error, Result};
use crate::lower::{Mentions, Program, Scope, Unit};
use crate::syntax::ast::{Definition, Script, StatementKind};
use crate::syntax::log::{Defines, Setting};
use crate::village::{Lexicon, Village};

#[derive(Clone, Copy)]
pub struct Settings {
    /// How many forks deep `explain` goes.
    pub depth: usize,
    /// Multiplies the work of `advise`, `strategy` and `review`.
    pub effort: f64,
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

pub struct Survey {
    /// The top-level names that it defines or brings in, with the earlier ones.
    pub names: Vec<String>,
    pub mentions: Mentions,
    /// Its errors and warnings.
    pub problems: Vec<Error>,
}

pub enum Event {
    Answer(Box<Answer>),
    /// The advice so far, while the work goes on.
    Draft(Box<Answer>),
    Warning(Error),
    AssertPassed,
    AssertFailed(Error),
}

#[derive(Clone)]
pub struct Interpreter {
    settings: Settings,
    program: Result<Program>,
    scope: Scope,
    lets: Lets,
    symbols: Symbols,
    /// The functions that earlier runs defined and that still have their names.
    functions: Vector<Rc<Definition>>,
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

    /// How the next text is to be read.
    pub fn setting(&self, goes_on: bool) -> Setting<'_> {
        Setting { in_log: self.log().is_some(), goes_on, names: Some(self) }
    }

    /// The log that the runs so far have kept, unless it is random.
    pub fn log(&self) -> Option<&Rc<Village>> {
        match self.lets.get(self.scope.log()?.0)? {
            Some(Defined::Fixed(Value::Village(log), _)) => Some(log),
            _ => None,
        }
    }

    pub fn built_in_roles(&self) -> Lexicon {
        self.program.as_ref().map(Program::built_in_roles).unwrap_or_default()
    }

    /// All that can be known of a file before anything is worked out.
    pub fn survey(&self, file: &File) -> Result<Survey> {
        let mut program = self.program.clone()?;
        let units = lower_all(file, &mut program, &self.scope);
        let names = units.last().into_iter().flat_map(|unit| unit.scope.names());
        let problems = units.iter().flat_map(|unit| unit.warnings.iter().chain(&unit.errors));
        Ok(Survey {
            names: names.map(str::to_owned).collect(),
            problems: problems.cloned().collect(),
            mentions: program.take_mentions(),
        })
    }

    /// Gives what the names in the file meant. After an error nothing has changed.
    ///
    /// There are several errors only if they were found before anything was run.
    pub fn run(
        &mut self,
        file: &File,
        budget: &Budget,
        sink: &mut dyn FnMut(Event) -> Result<()>,
    ) -> Result<Mentions, Vec<Error>> {
        let mut program = self.program.clone().map_err(|error| vec![error])?;
        let units = lower_all(file, &mut program, &self.scope);
        let errors = Vec::from_iter(units.iter().flat_map(|unit| unit.errors.clone()));
        if !errors.is_empty() {
            return Err(errors);
        }
        self.run_units(file, program, units, budget, sink).map_err(|error| vec![error])
    }

    fn run_units(
        &mut self,
        file: &File,
        mut program: Program,
        mut units: Vec<Unit>,
        budget: &Budget,
        sink: &mut dyn FnMut(Event) -> Result<()>,
    ) -> Result<Mentions> {
        let machine = Machine::new(&program, self.lets.clone(), self.symbols.clone(), budget);
        let mut runner = Runner {
            machine,
            settings: self.settings,
            dice: self.dice.clone(),
            sink,
            warned: <_>::default(),
        };
        let ran = units.iter().try_for_each(|unit| {
            runner.warn(unit.warnings.clone())?;
            unit.commands.iter().try_for_each(|command| runner.run(command))
        });
        let on_orders = runner.machine.studies.take_warnings();
        ran.and(runner.warn(on_orders))?;
        let (lets, dice) = (runner.machine.lets, runner.dice);
        let main = units.pop().unwrap_or_default();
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
        if has_old_meanings {
            functions = functions.iter().filter(|it| scope.holds(it)).cloned().collect();
            program.lower_again(&Vec::from_iter(functions.iter().map(|it| &**it)), &mut scope)?;
        }
        let mentions = program.take_mentions();
        *self = Self { program: Ok(program), scope, lets, functions, dice, ..self.clone() };
        Ok(mentions)
    }
}

impl Defines for Interpreter {
    fn defines(&self, name: &str) -> bool {
        self.scope.has(name) || self.program.as_ref().is_ok_and(|it| it.library_has(name))
    }
}

/// Each used file once, after the files that it uses, and last the file itself. It ends at one that has errors.
fn lower_all(file: &File, program: &mut Program, earlier: &Scope) -> Vec<Unit> {
    let mut used = Vec::new();
    let imports = lower_uses(file, program, &mut used);
    let main = imports.map(|imports| program.lower(&file.script, earlier, &imports, false));
    used.into_iter().map(|(_, unit)| unit).chain(main).collect()
}

/// Gives the names that each `use` brings in, unless a file has errors.
fn lower_uses(
    file: &File,
    program: &mut Program,
    done: &mut Vec<(Rc<File>, Unit)>,
) -> Option<Vec<Scope>> {
    let mut scopes = Vec::new();
    for used in &file.uses {
        if !done.iter().any(|known| Rc::ptr_eq(&known.0, used)) {
            let imports = lower_uses(used, program, done)?;
            let unit = program.lower(&used.script, &Scope::default(), &imports, true);
            done.push((used.clone(), unit));
        }
        let (_, unit) = done.iter().find(|known| Rc::ptr_eq(&known.0, used))?;
        scopes.push(unit.errors.is_empty().then(|| unit.scope.clone())?);
    }
    Some(scopes)
}
