//! All the functions and top-level names that have been lowered so far.

use std::rc::Rc;

use rpds::{RedBlackTreeMap, Vector};

use super::ir::Function;
use super::mentions::Mentions;
use super::names::{Binding, Scope};
use super::reach::Reach;
use super::{Builtin, Constant, FunctionId, LetId, Query};
use crate::base::{Error, Result, SourceId, Span};
use crate::syntax::{one_line, parse};
use crate::text::msg;
use crate::village::{Lexicon, Team};

/// The source of the library's own text, which errors never point into.
pub const LIBRARY: SourceId = SourceId(u32::MAX);

const LIBRARY_TEXT: &str =
    concat!(include_str!("../../library/roles.wolf"), include_str!("../../library/lists.wolf"));

/// The functions of `library/lists.wolf` that scripts may name.
const PUBLIC_FUNCTIONS: [&str; 6] = ["clamp", "max_by", "min_by", "sort_by", "subsets", "zip"];

#[derive(Clone, Debug)]
pub struct Let {
    pub name: Rc<str>,
    pub span: Span,
    /// Gives its value, and takes no arguments.
    pub function: FunctionId,
}

/// How the options of a `max` or a `min` are written, for `explain`.
#[derive(Clone)]
pub enum Options {
    Written(Vec<Span>),
    /// The variable and the list of each `for`.
    Looped(Vec<(Rc<str>, Span)>),
}

#[derive(Clone, Default)]
pub struct Program {
    pub(super) functions: Vector<Rc<Function>>,
    /// One for each function, once its script is lowered.
    pub(super) reach: Vector<Rc<Reach>>,
    pub(super) lets: Vector<Let>,
    pub(super) library: Rc<Scope>,
    helpers: Rc<Scope>,
    pub(super) options: RedBlackTreeMap<Span, Options>,
    pub(super) mentions: Mentions,
    /// The text of each source, for quoting.
    pub(super) texts: RedBlackTreeMap<SourceId, Rc<str>>,
}

impl Program {
    pub fn new() -> Result<Self> {
        let mut library = Scope::default();
        let mut define = |name: &str, binding| library.set(name, binding, Span::default());
        Builtin::all().for_each(|builtin| {
            define(builtin.name(), Binding::Constant(Constant::Builtin(builtin)))
        });
        Query::ALL.into_iter().for_each(|query| define(query.name(), Binding::Query(query)));
        Team::ALL
            .into_iter()
            .for_each(|team| define(team.word(), Binding::Constant(Constant::Team(team))));
        define("win", Binding::Constant(Constant::Truth(true)));
        define("lose", Binding::Constant(Constant::Truth(false)));
        define("fold_in_place", Binding::FoldLoop);
        let mut program = Program { library: Rc::new(library.clone()), ..Program::default() };
        let unit = program.lower(&parse(LIBRARY_TEXT, LIBRARY)?, &Scope::default(), &[], true);
        let helpers = unit.errors.into_iter().next().map_or(Ok(unit.scope), Err)?;
        let mut library = library.only(|_, binding| match binding {
            Binding::Constant(Constant::Builtin(builtin)) => !builtin.is_private(),
            _ => *binding != Binding::FoldLoop,
        });
        let is_public = |name: &str, binding: &Binding| {
            !matches!(binding, Binding::Function(_)) || PUBLIC_FUNCTIONS.contains(&name)
        };
        library.take_in(&helpers.only(is_public));
        Ok(Program { library: Rc::new(library), helpers: Rc::new(helpers), ..program })
    }

    pub fn library_names(&self) -> impl Iterator<Item = &str> {
        self.library.names()
    }

    pub fn library_has(&self, name: &str) -> bool {
        self.library.has(name)
    }

    pub fn built_in_roles(&self) -> Lexicon {
        Lexicon::new(self.library.roles(), [])
    }

    /// A function of `library/lists.wolf`.
    pub fn helper(&self, name: &str) -> Result<FunctionId> {
        match self.helpers.get(name) {
            Some(Binding::Function(function)) => Ok(*function),
            _ => Err(Error::mistake(msg!("library-lacks", name = name))),
        }
    }

    pub fn name(&self, function: FunctionId) -> Option<&str> {
        self.functions[function.0].name.as_deref()
    }

    pub fn parameters(&self, function: FunctionId) -> &[Rc<str>] {
        &self.functions[function.0].parameters
    }

    pub fn options(&self, span: Span) -> Option<&Options> {
        self.options.get(&span)
    }

    pub fn definition(&self, name: LetId) -> &Let {
        &self.lets[name.0]
    }

    /// The text at a place, on one line and without its comments.
    pub fn quote(&self, span: Span) -> String {
        let typed = self.text(span.source).get(span.range());
        one_line(typed.unwrap_or_default())
    }

    pub fn text(&self, source: SourceId) -> &str {
        self.texts.get(&source).map_or("", |text| text)
    }

    pub(super) fn reserve(&mut self, name: Option<&str>, parameters: Vec<Rc<str>>) -> FunctionId {
        self.functions.push_back_mut(Rc::new(Function {
            name: name.map(Rc::from),
            parameters,
            ..Function::default()
        }));
        FunctionId(self.functions.len() - 1)
    }
}
