//! What running a statement has shown about its loops that their text did not.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::counter::Path;
use super::{CodeId, Machine, NodeId, Outcome};
use crate::base::Error;
use crate::lower::FunctionId;

#[derive(Default)]
pub struct Loops {
    /// Loops that seem to have no end of states.
    pub bottomless: FxHashSet<FunctionId>,
    /// Functions that were found to loop through calls of function values.
    pub entangled: FxHashSet<FunctionId>,
    /// Functions whose additions a chain cannot do.
    pub adding_early: FxHashSet<FunctionId>,
    /// Whether some loop has been tried with a token for its counter, and the numbers that turned out to be none.
    pub is_counting: bool,
    pub no_counters: FxHashSet<(CodeId, Path)>,
    /// The counters of a loop that has several, and those of them that the present round leaves unknown.
    pub counters: Vec<(CodeId, Path)>,
    pub ignored: Vec<(CodeId, Path)>,
    /// What the calls that need themselves gave in the last round.
    pub assumed: IndexMap<NodeId, Rc<Outcome>>,
}

impl Machine<'_> {
    pub fn loop_together(&self, caller: FunctionId, callee: FunctionId) -> bool {
        let entangled = &self.loops.entangled;
        self.program.ring(callee).is_some_and(|ring| self.program.ring(caller) == Some(ring))
            || (!entangled.is_empty() && entangled.contains(&caller) && entangled.contains(&callee))
    }

    pub(super) fn adds_late(&self, function: FunctionId) -> bool {
        !self.loops.adding_early.contains(&function)
    }

    pub(super) fn add_early(&mut self, nodes: impl Iterator<Item = NodeId>) -> Error {
        let functions: Vec<FunctionId> = nodes.filter_map(|node| self.function_of(node)).collect();
        self.loops.adding_early.extend(functions);
        self.memo.forget_equations();
        self.restart()
    }

    fn loop_of(&self, node: NodeId) -> Option<FunctionId> {
        self.function_of(node).map(|function| self.program.ring(function).unwrap_or(function))
    }

    pub(super) fn is_bottomless(&self, node: NodeId) -> bool {
        !self.loops.bottomless.is_empty()
            && self.loop_of(node).is_some_and(|ring| self.loops.bottomless.contains(&ring))
    }

    pub(super) fn is_negligible(&self, node: NodeId, reach: f32) -> bool {
        self.is_bottomless(node) && reach < -(self.bits() as f32)
    }

    pub(super) fn found_bottomless(&mut self, node: NodeId) -> Error {
        let ring = self.loop_of(node);
        self.loops.bottomless.extend(ring);
        self.restart()
    }

    pub(super) fn is_guessing(&self) -> bool {
        !self.loops.assumed.is_empty() || !self.loops.bottomless.is_empty()
    }
}
