//! What is remembered of each call.

use std::rc::Rc;

use indexmap::{Equivalent, IndexSet};
use rustc_hash::FxBuildHasher;

use super::{CodeId, Fate, World};
use crate::eval::value::Value;
use crate::prob::{Nat, Weight};

/// So many cheap calls take little memory, and the first are often the commonest.
const MOST_CHEAP_KEPT: usize = 4_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

/// The values are handles on the latents that the caller still mentions, then the code's inputs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    pub code: CodeId,
    pub values: Box<[Value]>,
}

/// A key that is only looked for. It hashes as the key does.
#[derive(Hash)]
struct Wanted<'a>(CodeId, &'a [&'a Value]);

impl Equivalent<Key> for Wanted<'_> {
    fn equivalent(&self, key: &Key) -> bool {
        self.0 == key.code && self.1.iter().copied().eq(&key.values)
    }
}

/// In each case the registers are what became of the handles, then the result.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub cases: Vec<World>,
    pub fates: Vec<(Fate, Weight)>,
}

pub enum Edge {
    Ends(Value),
    /// With the amount that is added to the result, or nothing.
    Calls(NodeId, Value),
    Meets(Fate),
}

/// One pass of a loop.
pub struct Equation {
    pub total: Nat,
    pub edges: Box<[(Edge, Nat)]>,
}

#[derive(Default)]
pub struct Node {
    pub equation: Option<Equation>,
    pub outcome: Option<Rc<Outcome>>,
    /// Its place on the stack, while its code is running.
    pub running: Option<u32>,
    /// If it rests on anything left out: the logarithm of its chance of being reached when it was worked out.
    pub rough: Option<f32>,
    /// Whether it is quicker to work out again than to keep.
    pub is_cheap: bool,
}

#[derive(Default)]
pub struct Memo {
    keys: IndexSet<Key, FxBuildHasher>,
    nodes: Vec<Node>,
    rough: Vec<NodeId>,
    cheap_kept: usize,
}

impl Outcome {
    pub fn lost() -> Self {
        Self { cases: Vec::new(), fates: vec![(Fate::Lost, Weight::ONE)] }
    }

    pub fn add_fate(&mut self, fate: Fate, weight: &Weight) {
        match self.fates.iter_mut().find(|known| known.0 == fate) {
            Some(known) => known.1.add(weight),
            None if weight.is_zero() => {}
            None => self.fates.push((fate, weight.clone())),
        }
    }

    pub fn chance_of(&self, fate: Fate) -> Weight {
        Weight::sum(self.fates.iter().filter(|known| known.0 == fate).map(|known| &known.1))
    }

    /// Its one closed value, if it has no other way to end.
    pub fn only(&self) -> Option<&Value> {
        match (self.cases.as_slice(), self.fates.is_empty()) {
            ([case], true) if case.registers.len() == 1 => Some(case.last()),
            _ => None,
        }
    }
}

impl Memo {
    pub fn intern(&mut self, key: Key) -> NodeId {
        let (place, is_new) = self.keys.insert_full(key);
        self.nodes.extend(is_new.then(Node::default));
        NodeId(place as u32)
    }

    pub fn find(&self, code: CodeId, values: &[&Value]) -> Option<NodeId> {
        self.keys.get_index_of(&Wanted(code, values)).map(|place| NodeId(place as u32))
    }

    pub fn key(&self, id: NodeId) -> &Key {
        &self.keys[id.0 as usize]
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        self.keys.iter()
    }

    pub fn mark_rough(&mut self, id: NodeId, reach: f32) {
        if self[id].rough.replace(reach).is_none() {
            self.rough.push(id);
        }
    }

    pub fn forget_rough(&mut self) {
        for id in std::mem::take(&mut self.rough) {
            self[id] = Node::default();
        }
    }

    /// A loop's equations are made again when the way that it adds has changed.
    pub fn forget_equations(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.equation = None);
    }

    /// Only the newest node can go, since the others are known by their places.
    pub fn drop_if_cheap(&mut self, id: NodeId) {
        if !std::mem::take(&mut self[id].is_cheap) {
            return;
        }
        if self.cheap_kept < MOST_CHEAP_KEPT {
            self.cheap_kept += 1;
        } else if id.0 as usize + 1 == self.nodes.len() {
            self.nodes.pop();
            self.keys.pop();
        }
    }
}

impl std::ops::Index<NodeId> for Memo {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl std::ops::IndexMut<NodeId> for Memo {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }
}
