//! Ordered decision diagrams: any function of a finite throw, with the ways to the same future shared.
//!
//! A diagram need be right only for falls that can happen, so it may have leaves that nothing reaches.

mod apply;
mod deal;
mod draft;
mod weigh;

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

pub use apply::Room;
pub use draft::{Diagrams, FEW_HANDFULS};
use rustc_hash::FxBuildHasher;

use super::{Face, Hand, Source, View};
use crate::prob::Nat;

/// What a node asks.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Variable {
    /// How many of a source's `dice` show the face.
    Count { face: Face, source: usize, dice: usize },
    /// Which of its few handfuls a source holds.
    Handful { source: usize, hands: Rc<Vec<(Hand, Nat)>> },
    /// Which of a shuffled deck's kinds of card lies at a place.
    Card { source: usize, place: usize },
}

/// The number of a node, or of a leaf if it has the bit `LEAF`.
type Edge = u32;
const LEAF: Edge = 1 << 31;

/// No two nodes are alike, and each comes after its children.
#[derive(Debug, PartialEq, Eq)]
struct Graph {
    hash: u64,
    /// In the order in which every path asks them.
    variables: Vec<Variable>,
    /// Each node's variable, and where its edges end. Its last edge serves all higher answers too.
    nodes: Vec<(u32, u32)>,
    edges: Vec<Edge>,
    root: Edge,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram<T> {
    graph: Rc<Graph>,
    leaves: Rc<Vec<T>>,
}

impl Variable {
    fn source(&self) -> usize {
        let (Variable::Count { source, .. }
        | Variable::Handful { source, .. }
        | Variable::Card { source, .. }) = self;
        *source
    }

    /// Large pools go face by face from the top, side by side. Small sources follow, each as a whole, and then
    /// decks, card by card and side by side.
    fn rank(&self) -> (usize, Option<Reverse<&Face>>, usize) {
        match self {
            Variable::Count { face, source, .. } => (0, Some(Reverse(face)), *source),
            Variable::Handful { source, .. } => (1, None, *source),
            Variable::Card { source, place } => (2 + place, None, *source),
        }
    }

    /// `None` unless its source has been seen.
    fn answer(&self, sources: &[Source]) -> Option<usize> {
        match (self, &sources[self.source()]) {
            (Variable::Count { face, .. }, Source::Settled(hand)) => Some(hand.showing(face)),
            (Variable::Handful { hands, .. }, Source::Settled(hand)) => {
                hands.iter().position(|known| known.0 == *hand)
            }
            (Variable::Card { place, .. }, Source::Shuffled(_, Some(order))) => Some(order[*place]),
            _ => None,
        }
    }
}

impl Graph {
    fn new(variables: Vec<Variable>, nodes: Vec<(u32, u32)>, edges: Vec<Edge>, root: Edge) -> Self {
        let ranks: Vec<_> = variables.iter().map(Variable::rank).collect();
        Self { hash: FxBuildHasher.hash_one((ranks, &edges, root)), variables, nodes, edges, root }
    }

    /// `None` at a leaf.
    fn variable_at(&self, edge: Edge) -> Option<usize> {
        (edge & LEAF == 0).then(|| self.nodes[edge as usize].0 as usize)
    }

    fn children(&self, node: Edge) -> &[Edge] {
        let start = node.checked_sub(1).map_or(0, |before| self.nodes[before as usize].1);
        &self.edges[start as usize..self.nodes[node as usize].1 as usize]
    }
}

fn child(children: &[Edge], answer: usize) -> Edge {
    children[answer.min(children.len() - 1)]
}

impl<T> Diagram<T> {
    pub fn constant(value: T) -> Self {
        let graph = Graph::new(Vec::new(), Vec::new(), Vec::new(), LEAF);
        Self { graph: graph.into(), leaves: vec![value].into() }
    }

    /// One question, with a leaf for each answer. The leaves may repeat.
    fn asking(variable: Variable, leaves: Vec<T>) -> Self {
        let edges: Vec<Edge> = (0..leaves.len() as Edge).map(|leaf| leaf | LEAF).collect();
        let graph = Graph::new(vec![variable], vec![(0, edges.len() as u32)], edges, 0);
        Self { graph: graph.into(), leaves: leaves.into() }
    }

    /// The card at each place of a shuffled deck that is a throw's first source. There is a leaf for each kind of card.
    pub fn cards(deck: &Hand, kinds: Vec<T>) -> impl Iterator<Item = Self> + use<T> {
        let leaves = Rc::new(kinds);
        (0..deck.size()).map(move |place| {
            let asking =
                Diagram::asking(Variable::Card { source: 0, place }, vec![(); leaves.len()]);
            Self { graph: asking.graph, leaves: leaves.clone() }
        })
    }

    pub fn leaves(&self) -> &[T] {
        &self.leaves
    }

    pub fn edges(&self) -> usize {
        self.graph.edges.len()
    }

    pub fn only(&self) -> Option<&T> {
        if let [only] = self.leaves() { Some(only) } else { None }
    }

    /// With other leaves, one for each of its own. Equal ones are not merged.
    pub fn with_leaves<U>(&self, leaves: impl IntoIterator<Item = U>) -> Diagram<U> {
        Diagram { graph: self.graph.clone(), leaves: Rc::new(leaves.into_iter().collect()) }
    }

    pub(super) fn sources(&self) -> Vec<usize> {
        let mut sources: Vec<usize> = self.graph.variables.iter().map(Variable::source).collect();
        sources.sort_unstable();
        sources.dedup();
        sources
    }

    /// All the dice that it asks about.
    pub fn view(&self) -> View {
        View::Join(self.sources().into_iter().map(View::Source).collect())
    }

    /// For a throw that has `shift` other sources in front of this one's.
    pub fn shifted(&self, shift: usize) -> Self {
        let mut graph = self.graph.clone();
        if shift > 0 {
            let mut variables = graph.variables.clone();
            for Variable::Count { source, .. }
            | Variable::Handful { source, .. }
            | Variable::Card { source, .. } in &mut variables
            {
                *source += shift;
            }
            graph =
                Graph::new(variables, graph.nodes.clone(), graph.edges.clone(), graph.root).into();
        }
        Self { graph, leaves: self.leaves.clone() }
    }

    /// Its value, if the sources that it asks about on the way have been seen.
    pub fn value(&self, sources: &[Source]) -> Option<&T> {
        let mut at = self.graph.root;
        while let Some(variable) = self.graph.variable_at(at) {
            at = child(self.graph.children(at), self.graph.variables[variable].answer(sources)?);
        }
        Some(&self.leaves[(at & !LEAF) as usize])
    }
}

impl<T: Hash> Hash for Diagram<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.graph.hash, self.leaves.first()).hash(state);
    }
}
