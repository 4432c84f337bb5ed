//! How likely each leaf of a diagram is: a sweep whose states are its nodes.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Diagram, Edge, LEAF, Variable, child};
use crate::base::{Budget, Result, limits};
use crate::dice::Source;
use crate::dice::supply::Supplies;
use crate::prob::Nat;

/// By the node, and the dice that are left.
type States = IndexMap<(Edge, usize), Nat, FxBuildHasher>;

impl<T> Diagram<T> {
    /// The ways for each leaf, whatever was seen of the sources.
    pub(in crate::dice) fn ways(&self, sources: &[Source], budget: &Budget) -> Result<Vec<Nat>> {
        let graph = &*self.graph;
        let counted = graph.variables.iter().filter(|variable| !variable.rank().0);
        let mut counted: Vec<usize> = counted.map(Variable::source).collect();
        counted.sort_unstable();
        counted.dedup();
        let mut supplies = Supplies::new(&counted, sources);
        let mut states = States::from_iter([((graph.root, Supplies::FULL), Nat::ONE)]);
        for (level, variable) in graph.variables.iter().enumerate() {
            let children =
                |at: &'_ Edge| (graph.variable_at(*at) == Some(level)).then(|| graph.children(*at));
            let mut next = States::default();
            let mut add =
                |at: Edge, left: usize, ways: Nat| *next.entry((at, left)).or_default() += ways;
            match (variable, &sources[variable.source()]) {
                (Variable::Count { face, source, .. }, _) => {
                    let mut round = supplies.round(face, Some(*source));
                    for ((at, left), ways) in &states {
                        let falls = round.falls(*left, budget)?;
                        budget.spend(falls.len())?;
                        for fall in falls {
                            let to = children(at)
                                .map_or(*at, |children| child(children, fall.shown[0] as usize));
                            add(to, fall.left, ways * &fall.ways);
                        }
                    }
                }
                (Variable::Handful { .. }, Source::Settled(hand)) => {
                    let answer = variable.answer(hand).unwrap_or(0);
                    for ((at, left), ways) in states {
                        add(
                            children(&at).map_or(at, |children| child(children, answer)),
                            left,
                            ways,
                        );
                    }
                }
                (Variable::Handful { hands, .. }, _) => {
                    let total: Nat = hands.iter().map(|hand| &hand.1).sum();
                    for ((at, left), ways) in states {
                        let Some(children) = children(&at) else {
                            add(at, left, ways * &total);
                            continue;
                        };
                        budget.spend(hands.len())?;
                        for (answer, (_, own)) in hands.iter().enumerate() {
                            add(child(children, answer), left, &ways * own);
                        }
                    }
                }
            }
            budget.spend(next.len())?;
            limits::OUTCOMES.check(next.len())?;
            states = next;
        }
        let (mut found, rest) = (vec![Nat::ZERO; self.leaves.len()], supplies.ways_for_the_rest());
        for ((leaf, left), ways) in states {
            found[(leaf & !LEAF) as usize] += ways * &rest[left];
        }
        Ok(found)
    }
}
