//! Combining two diagrams leaf by leaf: Bryant's `apply`, which also knows how many dice are left.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Diagram, Edge, Graph, LEAF, Variable, child};
use crate::base::{Budget, Result, limits};

/// Each variable is one level of native recursion.
const MOST_VARIABLES: usize = 5_000;

/// How many edges a piece of work on diagrams may follow before it is given up.
pub struct Room<'a> {
    pub(in crate::dice) budget: &'a Budget,
    edges: Cell<Option<usize>>,
}

impl<'a> Room<'a> {
    /// As much as memory comfortably holds.
    pub const AMPLE: usize = 12_000_000;

    pub fn new(edges: usize, budget: &'a Budget) -> Self {
        Self { budget, edges: Cell::new(Some(edges)) }
    }

    pub(super) fn take(&self, edges: usize) -> Result<()> {
        self.edges.set(self.edges.get().and_then(|left| left.checked_sub(edges)));
        self.edges.get().ok_or_else(|| limits::OUTCOMES.passed())?;
        self.budget.spend(edges)
    }

    /// `None` if the work failed for want of room.
    pub fn unless_full<T>(&self, result: Result<T>) -> Result<Option<T>> {
        if self.edges.get().is_none() { Ok(None) } else { result.map(Some) }
    }
}

impl<T> Diagram<T> {
    pub fn map<U: Hash + Eq>(
        &self,
        room: &Room,
        mut function: impl FnMut(&T) -> Result<U>,
    ) -> Result<Diagram<U>> {
        self.zip(&Diagram::constant(()), room, |leaf, ()| function(leaf))
    }

    /// The function is called once for each pair of leaves that may meet.
    pub fn zip<U, V: Hash + Eq>(
        &self,
        other: &Diagram<U>,
        room: &Room,
        function: impl FnMut(&T, &U) -> Result<V>,
    ) -> Result<Diagram<V>> {
        self.zip_unless(other, room, |_| false, function)
    }

    /// For a function that tells all pairs apart, so that beside a constant the other graph serves as it is.
    pub fn paired<U, V: Hash + Eq>(
        &self,
        other: &Diagram<U>,
        room: &Room,
        decides: impl Fn(&T) -> bool,
        pair: impl Fn(&T, &U) -> V,
    ) -> Result<Diagram<V>> {
        match (self.only(), other.only()) {
            (Some(only), _) => {
                Ok(other.with_leaves(other.leaves.iter().map(|own| pair(only, own))))
            }
            (_, Some(only)) => Ok(self.with_leaves(self.leaves.iter().map(|own| pair(own, only)))),
            _ => self.zip_unless(other, room, decides, |a, b| Ok(pair(a, b))),
        }
    }

    /// As `zip`, but at a leaf that `decides` the other side does not matter, and is not followed.
    pub fn zip_unless<U, V: Hash + Eq>(
        &self,
        other: &Diagram<U>,
        room: &Room,
        decides: impl Fn(&T) -> bool,
        mut function: impl FnMut(&T, &U) -> Result<V>,
    ) -> Result<Diagram<V>> {
        let decides = self.leaves.iter().map(decides).collect();
        let mut leaves: IndexSet<V, FxBuildHasher> = IndexSet::default();
        let mut leaf = |a: usize, b: usize| {
            Ok(leaves.insert_full(function(&self.leaves[a], &other.leaves[b])?).0 as Edge | LEAF)
        };
        let graph = Apply::new([&self.graph, &other.graph], decides, room, &mut leaf).run()?;
        Ok(Diagram { graph: graph.into(), leaves: Vec::from_iter(leaves).into() })
    }
}

struct Apply<'a> {
    sides: [&'a Graph; 2],
    /// For each leaf of the first side.
    decides: Vec<bool>,
    /// The variables of both sides, and where each side's own stand among them.
    variables: Vec<&'a Variable>,
    levels: [Vec<u32>; 2],
    /// The dice left in each large source are the digits of one number. These are the place and the base of
    /// each variable's digit, if it has one.
    digits: Vec<Option<(u64, u64)>>,
    all_left: u64,
    /// What the first meeting of each node of the first side gave, with the other side's edge and the dice left.
    /// Most nodes meet only one.
    first_met: Vec<Option<(Edge, u64, Edge)>>,
    done: FxHashMap<(Edge, Edge, u64), Edge>,
    nodes: Vec<(u32, u32)>,
    edges: Vec<Edge>,
    /// Nodes by their hashes. If two clash, the later is merely not shared.
    known: FxHashMap<u64, Edge>,
    /// The edges of the nodes that are being made.
    open: Vec<Edge>,
    room: &'a Room<'a>,
    leaf: &'a mut dyn FnMut(usize, usize) -> Result<Edge>,
}

impl<'a> Apply<'a> {
    fn new(
        sides: [&'a Graph; 2],
        decides: Vec<bool>,
        room: &'a Room,
        leaf: &'a mut dyn FnMut(usize, usize) -> Result<Edge>,
    ) -> Self {
        let mut variables: Vec<&Variable> = sides.iter().flat_map(|side| &side.variables).collect();
        variables.sort_by(|a, b| a.rank().cmp(&b.rank()));
        variables.dedup_by(|a, b| a.rank() == b.rank());
        let level =
            |own: &Variable| variables.partition_point(|all| all.rank() < own.rank()) as u32;
        let levels = sides.map(|side| side.variables.iter().map(level).collect());
        let (mut places, mut next_place) = (FxHashMap::default(), 1_u64);
        let mut digit = |variable: &&Variable| {
            let Variable::Count { source, dice, .. } = variable else { return None };
            *places.entry(*source).or_insert_with(|| {
                let (place, base) = (next_place, *dice as u64 + 1);
                next_place = place.checked_mul(base)?;
                Some((place, base))
            })
        };
        let digits = variables.iter().map(&mut digit).collect();
        let (done, open) = Default::default();
        let (size, edge_count) = (sides[0].nodes.len(), sides[0].edges.len());
        let (nodes, edges) = (Vec::with_capacity(size), Vec::with_capacity(edge_count));
        let known = FxHashMap::with_capacity_and_hasher(size, FxBuildHasher);
        let all_left = next_place - 1;
        Self {
            sides,
            decides,
            variables,
            levels,
            digits,
            all_left,
            first_met: vec![None; size],
            done,
            nodes,
            edges,
            known,
            open,
            room,
            leaf,
        }
    }

    fn run(mut self) -> Result<Graph> {
        let levels = self.variables.len();
        self.room.take(if levels > MOST_VARIABLES { usize::MAX } else { levels })?;
        let root = self.pair([self.sides[0].root, self.sides[1].root], self.all_left)?;
        let mut is_asked = vec![false; levels];
        self.nodes.iter().for_each(|node| is_asked[node.0 as usize] = true);
        let (mut variables, mut places) = (Vec::new(), Vec::with_capacity(levels));
        for (variable, is_asked) in self.variables.into_iter().zip(is_asked) {
            places.push(variables.len() as u32);
            variables.extend(is_asked.then(|| variable.clone()));
        }
        self.nodes.iter_mut().for_each(|node| node.0 = places[node.0 as usize]);
        Ok(Graph::new(variables, self.nodes, self.edges, root))
    }

    fn pair(&mut self, mut at: [Edge; 2], left: u64) -> Result<Edge> {
        if at[0] & LEAF != 0 && self.decides[(at[0] & !LEAF) as usize] {
            at[1] = LEAF;
        }
        let sides = self.sides;
        let level_of = |side: usize| {
            sides[side].variable_at(at[side]).map_or(u32::MAX, |own| self.levels[side][own])
        };
        let levels = [level_of(0), level_of(1)];
        let level = levels[0].min(levels[1]);
        let digit = self.digits.get(level as usize).copied().flatten();
        // Where the dice left are not followed, all may be left, which is true for every way to get here.
        let left = if digit.is_some() { left } else { self.all_left };
        let key = (at[0], at[1], left);
        let known = match self.first_met.get(at[0] as usize) {
            Some(None) => None,
            Some(Some((other, dice, edge))) if (*other, *dice) == (at[1], left) => Some(edge),
            _ => self.done.get(&key),
        };
        if let Some(edge) = known {
            return Ok(*edge);
        }
        let edge = if level == u32::MAX {
            (self.leaf)((at[0] & !LEAF) as usize, (at[1] & !LEAF) as usize)?
        } else {
            let children_of = |side: usize| match levels[side] == level {
                true => sides[side].children(at[side]),
                false => std::slice::from_ref(&at[side]),
            };
            let children = [children_of(0), children_of(1)];
            let (place, most) = match digit {
                None => (0, u64::MAX),
                // With one source there is nothing to divide, and dividing is slow.
                Some((1, base)) if left < base => (1, left),
                Some((place, base)) => (place, left / place % base),
            };
            let last = most.min(children[0].len().max(children[1].len()) as u64 - 1);
            self.room.take(last as usize + 1)?;
            let start = self.open.len();
            let mut before = None;
            for answer in 0..=last {
                let next =
                    [child(children[0], answer as usize), child(children[1], answer as usize)];
                let edge = match before {
                    Some((same, edge)) if same == next && place == 0 => edge,
                    _ => self.pair(next, left - answer * place)?,
                };
                before = Some((next, edge));
                self.open.push(edge);
            }
            self.close(level, start)
        };
        match self.first_met.get_mut(at[0] as usize) {
            Some(first @ None) => *first = Some((at[1], left, edge)),
            _ => drop(self.done.insert(key, edge)),
        }
        Ok(edge)
    }

    /// Makes the open edges from `start` on into a node, unless there is one like it or it asks in vain.
    fn close(&mut self, level: u32, start: usize) -> Edge {
        let mut children = &self.open[start..];
        while let [.., before, last] = children
            && before == last
        {
            children = &children[..children.len() - 1];
        }
        let edge = if let [only] = children {
            *only
        } else {
            let fresh = self.nodes.len() as Edge;
            let like =
                *self.known.entry(FxBuildHasher.hash_one((level, children))).or_insert(fresh);
            let is_alike = self.nodes.get(like as usize).is_some_and(|(own, end)| {
                let start = like.checked_sub(1).map_or(0, |before| self.nodes[before as usize].1);
                *own == level && self.edges[start as usize..*end as usize] == *children
            });
            if !is_alike {
                self.edges.extend_from_slice(children);
                self.nodes.push((level, self.edges.len() as u32));
            }
            if is_alike { like } else { fresh }
        };
        self.open.truncate(start);
        edge
    }
}
