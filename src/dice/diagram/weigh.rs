//! How likely each leaf of a diagram is: a sweep whose states are its nodes.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::deal::Deals;
use super::{Diagram, Edge, LEAF, Variable, child};
use crate::base::{Budget, Result, limits};
use crate::dice::Source;
use crate::dice::supply::Supplies;
use crate::prob::Nat;

/// By the node, the dice that are left and the cards that are left.
type States = IndexMap<(Edge, usize, usize), Nat, FxBuildHasher>;

impl<T> Diagram<T> {
    /// The ways for each leaf, whatever was seen of the sources.
    pub(in crate::dice) fn ways(&self, sources: &[Source], budget: &Budget) -> Result<Vec<Nat>> {
        let graph = &*self.graph;
        let counted =
            graph.variables.iter().filter(|asked| matches!(asked, Variable::Count { .. }));
        let mut counted: Vec<usize> = counted.map(Variable::source).collect();
        counted.sort_unstable();
        counted.dedup();
        let (mut supplies, mut deals) =
            (Supplies::new(&counted, sources), Deals::new(graph, sources, budget)?);
        let mut states = States::from_iter([((graph.root, Supplies::FULL, Deals::FULL), Nat::ONE)]);
        for (level, variable) in graph.variables.iter().enumerate() {
            let children =
                |at: Edge| (graph.variable_at(at) == Some(level)).then(|| graph.children(at));
            let after = |at: Edge, answer: usize| children(at).map_or(at, |all| child(all, answer));
            let mut next = States::with_capacity_and_hasher(states.len(), FxBuildHasher);
            let mut add = |state, ways: Nat| *next.entry(state).or_default() += ways;
            match (variable, variable.answer(sources)) {
                (Variable::Count { face, source, .. }, _) => {
                    let mut round = supplies.round(face, Some(*source));
                    for ((at, dice, cards), ways) in states {
                        let falls = round.falls(dice, budget)?;
                        budget.spend(falls.len())?;
                        for fall in falls {
                            add(
                                (after(at, fall.shown[0] as usize), fall.left, cards),
                                &ways * &fall.ways,
                            );
                        }
                    }
                }
                (_, Some(answer)) => {
                    for ((at, dice, cards), ways) in states {
                        add((after(at, answer), dice, cards), ways);
                    }
                }
                (Variable::Handful { hands, .. }, None) => {
                    let total: Nat = hands.iter().map(|hand| &hand.1).sum();
                    for ((at, dice, cards), ways) in states {
                        if children(at).is_none() {
                            add((at, dice, cards), ways * &total);
                            continue;
                        }
                        budget.spend(hands.len())?;
                        // Neighbouring answers mostly lead the same way.
                        let mut run = Nat::ZERO;
                        for (answer, (_, own)) in hands.iter().enumerate() {
                            run += own;
                            if answer + 1 == hands.len()
                                || after(at, answer + 1) != after(at, answer)
                            {
                                add(
                                    (after(at, answer), dice, cards),
                                    &ways * std::mem::take(&mut run),
                                );
                            }
                        }
                    }
                }
                (Variable::Card { source, .. }, None) => {
                    let mut made = 0;
                    for ((at, dice, cards), ways) in states {
                        if children(at).is_none() {
                            add((at, dice, cards), ways);
                            continue;
                        }
                        let taken = deals.take(*source, cards);
                        budget.spend(taken.len() * (2 + taken.len() / 8))?;
                        made += taken.len();
                        limits::OUTCOMES.check(made)?;
                        for (kind, left, copies) in taken {
                            add((after(at, kind), dice, left), &ways * copies);
                        }
                    }
                }
            }
            budget.spend(next.len())?;
            limits::OUTCOMES.check(next.len())?;
            states = next;
        }
        let (mut found, rest) = (vec![Nat::ZERO; self.leaves.len()], supplies.ways_for_the_rest());
        for ((leaf, dice, cards), ways) in states {
            budget.spend(1)?;
            found[(leaf & !LEAF) as usize] += ways * &rest[dice] * deals.ways_for_the_rest(cards);
        }
        Ok(found)
    }
}
