//! Lowers a whole file: which names it defines, and in what order they come into scope.

use std::rc::Rc;

use super::names::{self, Binding, Scope};
use super::program::Let;
use super::roles::define_roles;
use super::writer::{Writer, parameter_names};
use super::{Command, CommandKind, Constant, FunctionId, LetId, Program};
use crate::base::{Error, Result, Span};
use crate::syntax::ast::{Definition, Name, RoleLine, Script, Statement, StatementKind};
use crate::syntax::is_last_error;

#[derive(Default)]
pub struct Unit {
    /// The earlier names, with those that the file defines or brings in.
    pub scope: Scope,
    pub commands: Vec<Command>,
    pub warnings: Vec<Error>,
    /// The first of each faulty statement. If there is any, nothing may be run.
    pub errors: Vec<Error>,
    /// Whether it gave an earlier name, or one of the library's, a new meaning.
    pub redefines: bool,
}

/// The names of a file that is being lowered.
struct Names<'a> {
    /// Those that it defines or brings in.
    own: Scope,
    /// Those that its functions see, and those that its next statement sees.
    whole: Scope,
    so_far: Scope,
    functions: Vec<&'a Definition>,
}

impl Program {
    /// Functions and roles are in scope all through the file, and a `let` from its definition on.
    pub fn lower(
        &mut self,
        script: &Script,
        earlier: &Scope,
        imports: &[Scope],
        only_definitions: bool,
    ) -> Unit {
        if let Some(first) = script.statements.first() {
            self.texts.insert_mut(first.span.source, script.text.clone());
        }
        let own = match self.declare(script, earlier, imports) {
            Ok(own) => own,
            Err(error) => return Unit { errors: vec![error], ..Unit::default() },
        };
        let redefines =
            own.names().any(|name| earlier.get(name).or(self.library.get(name)).is_some());
        let (mut whole, mut so_far) = (earlier.clone(), earlier.clone());
        whole.take_in(&own);
        let is_hoisted = |name: &str, binding: &Binding| {
            !matches!(binding, Binding::Let(_))
                || imports.iter().any(|used| used.get(name).is_some())
        };
        so_far.take_in(&own.only(is_hoisted));
        let functions = Vec::from_iter(script.statements.iter().filter_map(|it| match &it.kind {
            StatementKind::Define(function @ Definition::Function { .. }) => Some(function),
            _ => None,
        }));
        let mut names = Names { own, whole, so_far, functions };
        let mut unit = Unit { redefines, ..Unit::default() };
        for statement in &script.statements {
            let is_log = matches!(statement.kind, StatementKind::Log(_));
            unit.redefines |= is_log;
            match self.statement(statement, &mut names, only_definitions, &mut unit.warnings) {
                Ok(kind) => {
                    unit.commands.extend(kind.map(|kind| Command { kind, span: statement.span }))
                }
                Err(error) => {
                    // A log has the functions lowered again, and so meets their errors again.
                    let is_new = unit.errors.iter().all(|known| known.places != error.places);
                    unit.errors.extend(is_new.then_some(error));
                    // Without its log, all that asks about it would be faulty too.
                    if is_last_error(&unit.errors) || (is_log && names.so_far.log().is_none()) {
                        break;
                    }
                }
            }
        }
        if unit.errors.is_empty() {
            self.find_reach();
        }
        Unit { scope: names.whole, ..unit }
    }

    fn statement(
        &mut self,
        Statement { kind, span }: &Statement,
        Names { own, whole, so_far, functions }: &mut Names,
        only_definitions: bool,
        warnings: &mut Vec<Error>,
    ) -> Result<Option<CommandKind>> {
        match kind {
            StatementKind::Log(lines) => {
                let log = self.lower_log(lines, *span, (so_far, own), warnings)?;
                so_far.set_log(log, *span);
                whole.set_log(log, *span);
                // In a function too, `game` is the log so far.
                self.write_again(functions, whole)?;
                for name in functions.iter().map(|function| defined_name(function)) {
                    if let Some((binding, span)) = whole.entry(&name.text) {
                        so_far.set(&name.text, binding.clone(), span);
                    }
                }
                Ok(Some(CommandKind::Let(log)))
            }
            StatementKind::Define(definition) => {
                match (definition, own.get(&defined_name(definition).text)) {
                    (
                        Definition::Function { parameters, body, .. },
                        Some(Binding::Function(id)),
                    ) => Writer::new(self, whole, own, warnings)
                        .function(*id, parameters, body)
                        .map(|_| None),
                    (Definition::Let { name, value }, Some(Binding::Let(id))) => {
                        let function = self.lets[id.0].function;
                        let written =
                            Writer::new(self, so_far, own, warnings).function(function, &[], value);
                        so_far.set(&name.text, Binding::Let(*id), name.span);
                        written.map(|_| Some(CommandKind::Let(*id)))
                    }
                    _ => Ok(None),
                }
            }
            StatementKind::Role(role) => {
                let mut writer = Writer::new(self, whole, own, warnings);
                for line in &role.lines {
                    if let RoleLine::Follows(word) = line
                        && let Some((leader, _)) = writer.lexicon().role(&word.text)
                    {
                        writer.mention_role(&word.text, word.span, leader);
                    }
                }
                Ok(None)
            }
            _ if only_definitions => Ok(None),
            kind => Writer::new(self, so_far, own, warnings).command(kind, *span),
        }
    }

    /// Lowers functions again, so that they see what their names now mean. What used the old ones keeps them.
    pub fn lower_again(&mut self, functions: &[&Definition], scope: &mut Scope) -> Result<()> {
        self.write_again(functions, scope)?;
        self.find_reach();
        Ok(())
    }

    fn write_again(&mut self, functions: &[&Definition], scope: &mut Scope) -> Result<()> {
        let ids: Vec<FunctionId> =
            functions.iter().map(|function| self.reserve_definition(function)).collect();
        for (function, id) in functions.iter().zip(&ids) {
            let name = defined_name(function);
            scope.set(&name.text, Binding::Function(*id), name.span);
        }
        for (function, id) in functions.iter().zip(ids) {
            if let Definition::Function { parameters, body, .. } = function {
                Writer::new(self, scope, scope, &mut Vec::new()).function(id, parameters, body)?;
            }
        }
        Ok(())
    }

    fn declare(&mut self, script: &Script, earlier: &Scope, imports: &[Scope]) -> Result<Scope> {
        let mut own = Scope::default();
        let mut add = |name: &str, binding: Binding, span: Span| match own.entry(name) {
            Some((known, first)) if *known != binding || first != span => {
                Err(names::defined_twice(name, first, span))
            }
            _ => {
                own.set(name, binding, span);
                Ok(())
            }
        };
        for (name, binding, span) in imports.iter().flat_map(Scope::entries) {
            add(name, binding.clone(), span)?;
        }
        let definitions = script.statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Role(definition) => Some(definition),
            _ => None,
        });
        let outer = Vec::from_iter([earlier].into_iter().chain(imports));
        let mut roles =
            define_roles(&Vec::from_iter(definitions), &self.library, &outer)?.into_iter();
        for statement in &script.statements {
            match &statement.kind {
                StatementKind::Define(definition) => {
                    let (name, function) =
                        (defined_name(definition), self.reserve_definition(definition));
                    let binding = if let Definition::Let { .. } = definition {
                        self.lets.push_back_mut(Let {
                            name: name.text.as_str().into(),
                            span: name.span,
                            function,
                        });
                        Binding::Let(LetId(self.lets.len() - 1))
                    } else {
                        Binding::Function(function)
                    };
                    add(&name.text, binding, name.span)?;
                }
                StatementKind::Role(_) => {
                    let Some((role, names)) = roles.next() else { continue };
                    let role = Rc::new(role);
                    for name in names {
                        add(
                            &name.text,
                            Binding::Constant(Constant::Role(role.clone())),
                            name.span,
                        )?;
                    }
                }
                _ => {}
            }
        }
        Ok(own)
    }

    fn reserve_definition(&mut self, definition: &Definition) -> FunctionId {
        match definition {
            Definition::Let { .. } => self.reserve(None, Vec::new()),
            Definition::Function { name, parameters, .. } => {
                self.reserve(Some(&name.text), parameter_names(parameters))
            }
        }
    }
}

fn defined_name(definition: &Definition) -> &Name {
    let (Definition::Let { name, .. } | Definition::Function { name, .. }) = definition;
    name
}

impl Scope {
    /// Whether the name still stands for this very definition.
    pub fn holds(&self, definition: &Definition) -> bool {
        let name = defined_name(definition);
        self.entry(&name.text).is_some_and(|(_, span)| span == name.span)
    }
}
