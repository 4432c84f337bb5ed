//! Solves one subgame, adding Max's best responses to its program until none gains anything.

use rustc_hash::FxHashSet;

use super::best_response::{BestResponse, Replies};
use super::round::{Game, Move, Next, NodeId};
use super::scalar::Scalar;
use super::solver::{Solver, normalised};
use super::subgame::{MinStrategy, Subgame};
use super::transitions::{Belief, approximate};
use crate::base::Result;
use crate::prob::Ratio;

/// A gain in floats that is smaller than this is left for fractions to find.
const LEAST_GAIN: f64 = 1e-9;

impl<'b, G: Game> Solver<'b, G> {
    /// Gives a strategy of Min's that holds Max to the subgame's value, or else to `floor`.
    pub(super) fn generate_columns(
        &mut self,
        node: NodeId,
        subgame: &mut Subgame,
        belief: &Belief<Ratio>,
        floor: &Ratio,
    ) -> Result<Replies<Ratio>> {
        let floats = approximate(belief);
        loop {
            for passes in 1usize.. {
                if !self.float_pass(node, subgame, &floats, floor.approx())? {
                    break;
                } else if self.depth == 1 && passes >= 4 && passes.is_power_of_two() {
                    // So that there is a bound to show if the work is stopped.
                    subgame.solve(&floats, self.budget)?;
                    self.prove_lower_bound(node, subgame, belief)?;
                    self.report_progress();
                }
            }
            let (value, min_strategy) = self.prove_lower_bound(node, subgame, belief)?;
            let mut search = BestResponse::new(self.replies(&min_strategy)?, Self::solve_above);
            let found = search.best(self, node, belief, (&value).max(floor))?;
            self.node(node).bounds.cap_at(belief, found.bound.upper);
            if self.depth == 1 {
                self.report_progress();
            }
            if found.moves.is_empty() {
                return Ok(search.replies);
            }
            search.leaf_value = Self::known_value;
            if !self.grow(subgame, &mut search, node, min_strategy, &found.moves)? {
                return Err(super::unproven());
            }
        }
    }

    /// Solves the program in fractions, and keeps Max's strategy. Gives its value, and Min's strategy.
    fn prove_lower_bound(
        &mut self,
        node: NodeId,
        subgame: &mut Subgame,
        belief: &Belief<Ratio>,
    ) -> Result<(Ratio, MinStrategy<Ratio>)> {
        if self.prefers_simple {
            subgame.lean_to_simple(&approximate(belief), self.budget)?;
        }
        let solution = subgame.solve(belief, self.budget)?;
        let vector = subgame.vector(&solution, self.budget)?;
        let value = vector.value(belief);
        self.node(node).bounds.offer(belief, vector);
        Ok((value, subgame.min_strategy(belief, &solution)))
    }

    /// A pass in floats proves nothing, but finds most of the moves. False if it found none.
    fn float_pass(
        &mut self,
        node: NodeId,
        subgame: &mut Subgame,
        belief: &Belief<f64>,
        floor: f64,
    ) -> Result<bool> {
        let solution = subgame.solve(belief, self.budget)?;
        let min_strategy = subgame.min_strategy(belief, &solution);
        let mut search = BestResponse::new(self.replies(&min_strategy)?, Self::known_value);
        let floor = floor.max(solution.prices[0]) + LEAST_GAIN;
        let moves = search.best(self, node, belief, &floor)?.moves;
        self.grow(subgame, &mut search, node, min_strategy, &moves)
    }

    fn replies<N: Scalar>(&mut self, min_strategy: &MinStrategy<N>) -> Result<Replies<N>> {
        let mut replies = Replies::default();
        for ((node, first), mix) in &min_strategy.mixes {
            let table = self.table(*node)?;
            let all = replies.entry(*node).or_insert_with(|| table.even_mixes());
            all[*first..][..mix.len()].clone_from_slice(mix);
        }
        let chained = |(node, mixes)| Ok((node, self.table(node)?.chained(mixes)));
        replies.into_iter().map(chained).collect()
    }

    /// Adds these first moves to the subgame, each with Max's best response all the way down.
    /// False if all of that was there already.
    fn grow<N: Scalar>(
        &mut self,
        subgame: &mut Subgame,
        search: &mut BestResponse<'b, G, N>,
        node: NodeId,
        mut min_strategy: MinStrategy<N>,
        moves: &[Move],
    ) -> Result<bool> {
        let size = subgame.size();
        let mut waiting: Vec<_> =
            moves.iter().map(|made| (Subgame::FIRST_SET, node, made.clone())).collect();
        let mut visited = FxHashSet::default();
        while let Some((set, node, made)) = waiting.pop() {
            let action = subgame.allow_move(set, node, &*self.table(node)?, &made);
            subgame.extend(&mut min_strategy);
            for (_, set) in subgame.actions(set)[action].after.clone() {
                if !visited.insert(set) {
                    continue;
                }
                let (reach, _) = normalised(&subgame.reach(set, &min_strategy));
                self.budget.spend(reach.len() * 10)?;
                match subgame.node(set) {
                    Next::Secret(node) => {
                        let best = search.visit(self, node, &reach, &N::ZERO)?.1;
                        waiting.extend(best.map(|made| (set, node, made)));
                    }
                    Next::Open(node) => {
                        let bounds = &self.node(node).bounds;
                        if let Some((index, _)) = bounds.best(&reach) {
                            subgame.allow_vector(set, index, &bounds.vectors[index]);
                        }
                    }
                    Next::Win => {}
                }
            }
        }
        Ok(subgame.size() > size)
    }
}
