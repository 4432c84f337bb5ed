//! The machine that runs code over all outcomes at once.
//!
//! A [`World`] is one situation with its chance. An operation that needs to know a latent pauses with the ways
//! that it can turn out, and runs again in each. Worlds that differ only in a result are merged, and the result
//! becomes a latent again. Calls are remembered, run on an explicit stack, and solved together where they loop.

mod absorb;
mod advice;
mod assume;
mod call;
mod cap;
mod counter;
mod decisions;
mod explore;
mod flow;
mod load;
mod loops;
mod memo;
mod merge;
mod pending;
mod pins;
mod refine;
mod results;
mod run;
mod step;
mod tasks;
mod total;
mod unordered;
mod world;

use std::cell::RefCell;
use std::rc::Rc;

pub use counter::no_counter;
pub use flow::{Alternative, Fate, Flow, Here, Pause, Then};
use indexmap::IndexSet;
pub use load::{CodeId, Loaded};
pub use memo::{NodeId, Outcome};
pub use merge::merge;
pub use refine::{Blur, Signal};
pub use run::Run;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
pub use step::Moved;
pub use world::World;

use super::ops::DiceCache;
use super::value::Value;
use super::village::Studies;
use crate::base::{Budget, Error, Span};
use crate::lower::{Program, Subject};
use crate::village::Note;

/// What a top-level name turned out to be when its definition was run.
#[derive(Clone)]
pub enum Defined {
    Random,
    /// With the notes that its value rests on.
    Fixed(Value, Rc<[Note]>),
}

/// By `LetId`.
pub type Lets = rpds::Vector<Option<Defined>>;

/// The faces of dice that are not numbers, by the number that stands for each.
pub type Symbols = Rc<RefCell<IndexSet<Value, FxBuildHasher>>>;

/// What an answer must be accompanied by, gathered while it is worked out.
#[derive(Default)]
pub struct Asides {
    pub notes: IndexSet<Note>,
    pub warnings: Vec<Error>,
    /// Whether a query was asked once for each outcome of a roll outside it.
    pub fixed_names_varied: bool,
    /// Why `solve` gave only bounds.
    pub stopped: Option<Error>,
}

pub struct Machine<'a> {
    pub program: &'a Program,
    pub budget: &'a Budget,
    pub lets: Lets,
    pub symbols: Symbols,
    pub dice: DiceCache,
    pub studies: Studies,
    pub asides: Asides,
    /// The queries whose text is known to reach a roll.
    pub rolling_subjects: FxHashSet<Subject>,
    pub checked_conditions: FxHashSet<Subject>,
    pub decisions: decisions::Decisions,
    /// How many outcomes the forks at each place have made.
    listed: FxHashMap<(Span, advice::Listed), usize>,
    /// The handfuls of the largest throw that a stopped step held.
    unfinished_handfuls: usize,
    codes: load::Codes,
    loops: loops::Loops,
    memo: memo::Memo,
    stack: tasks::Stack,
    precision: refine::Precision,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, lets: Lets, symbols: Symbols, budget: &'a Budget) -> Self {
        Self {
            program,
            budget,
            lets,
            symbols,
            dice: Default::default(),
            studies: Default::default(),
            asides: Default::default(),
            rolling_subjects: Default::default(),
            checked_conditions: Default::default(),
            decisions: Default::default(),
            listed: Default::default(),
            unfinished_handfuls: 0,
            codes: Default::default(),
            loops: Default::default(),
            memo: Default::default(),
            stack: Default::default(),
            precision: Default::default(),
        }
    }

    /// Forgets the calls so far, so that each statement gathers its own notes and memory does not pile up.
    pub fn start_statement(&mut self) {
        (self.asides, self.loops, self.memo, self.precision) = Default::default();
        (self.decisions, self.listed, self.unfinished_handfuls, self.dice.diagrams) =
            Default::default();
    }
}
