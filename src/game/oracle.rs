//! Solves one stage, adding Max's best responses to its program until none gains anything.

use rustc_hash::FxHashSet;

use super::round::{Game, Move, Next, NodeId};
use super::scalar::Scalar;
use super::search::{Replies, Search};
use super::solver::{Solver, scaled};
use super::stage::{Defence, Stage};
use super::table::{Reach, rough};
use crate::base::Result;
use crate::prob::Ratio;

/// A gain in floats that is smaller than this is left for fractions to find.
const LEAST_GAIN: f64 = 1e-9;

impl<'b, G: Game> Solver<'b, G> {
    /// Gives a strategy of Min's that holds Max to the stage's value, or else to `floor`.
    pub(super) fn mix(
        &mut self,
        node: NodeId,
        stage: &mut Stage,
        belief: &Reach<Ratio>,
        floor: &Ratio,
    ) -> Result<Replies<Ratio>> {
        let rough = rough(belief);
        loop {
            for passes in 1usize.. {
                if !self.rough_pass(node, stage, &rough, floor.approx())? {
                    break;
                } else if self.depth == 1 && passes >= 4 && passes.is_power_of_two() {
                    // So that there is a bound to show if the work is stopped.
                    stage.solve(&rough, self.budget)?;
                    self.secure(node, stage, belief)?;
                    self.report_progress();
                }
            }
            let (worth, defence) = self.secure(node, stage, belief)?;
            let mut search = Search::new(self.replies(&defence)?, Self::settle);
            let found = search.best(self, node, belief, (&worth).max(floor))?;
            self.node(node).proven.cap(belief, found.bound.most);
            if self.depth == 1 {
                self.report_progress();
            }
            if found.moves.is_empty() {
                return Ok(search.replies);
            }
            search.appraise = Self::recall;
            if !self.grow(stage, &mut search, node, defence, &found.moves)? {
                return Err(super::unproven());
            }
        }
    }

    /// Solves the program in fractions, and keeps Max's strategy. Gives its worth, and Min's strategy.
    fn secure(
        &mut self,
        node: NodeId,
        stage: &mut Stage,
        belief: &Reach<Ratio>,
    ) -> Result<(Ratio, Defence<Ratio>)> {
        if self.prefers_simple {
            stage.lean_to_simple(&rough(belief), self.budget)?;
        }
        let solution = stage.solve(belief, self.budget)?;
        let guarantee = stage.guarantee(&solution, self.budget)?;
        let worth = guarantee.worth(belief);
        self.node(node).proven.offer(belief, guarantee);
        Ok((worth, stage.defence(belief, &solution)))
    }

    /// A pass in floats proves nothing, but finds most of the moves. False if it found none.
    fn rough_pass(
        &mut self,
        node: NodeId,
        stage: &mut Stage,
        belief: &Reach<f64>,
        floor: f64,
    ) -> Result<bool> {
        let solution = stage.solve(belief, self.budget)?;
        let defence = stage.defence(belief, &solution);
        let mut search = Search::new(self.replies(&defence)?, Self::recall);
        let floor = floor.max(solution.prices[0]) + LEAST_GAIN;
        let moves = search.best(self, node, belief, &floor)?.moves;
        self.grow(stage, &mut search, node, defence, &moves)
    }

    fn replies<N: Scalar>(&mut self, defence: &Defence<N>) -> Result<Replies<N>> {
        let mut replies = Replies::default();
        for ((node, first), mix) in &defence.mixes {
            let table = self.table(*node)?;
            let all = replies.entry(*node).or_insert_with(|| table.even_replies());
            all[*first..][..mix.len()].clone_from_slice(mix);
        }
        Ok(replies)
    }

    /// Adds these first moves to the stage, each with Max's best response all the way down.
    /// False if all of that was there already.
    fn grow<N: Scalar>(
        &mut self,
        stage: &mut Stage,
        search: &mut Search<'b, G, N>,
        node: NodeId,
        mut defence: Defence<N>,
        moves: &[Move],
    ) -> Result<bool> {
        let size = stage.size();
        let mut waiting: Vec<_> =
            moves.iter().map(|made| (Stage::FIRST_SPOT, node, made.clone())).collect();
        let mut visited = FxHashSet::default();
        while let Some((spot, node, made)) = waiting.pop() {
            let play = stage.allow_move(spot, node, &*self.table(node)?, &made);
            stage.extend(&mut defence);
            for (_, spot) in stage.plays(spot)[play].after.clone() {
                if !visited.insert(spot) {
                    continue;
                }
                let (reach, _) = scaled(&stage.reach(spot, &defence));
                self.budget.spend(reach.len() * 10)?;
                match stage.node(spot) {
                    Next::Secret(node) => {
                        let best = search.visit(self, node, &reach, &N::ZERO)?.1;
                        waiting.extend(best.map(|made| (spot, node, made)));
                    }
                    Next::Open(node) => {
                        let proven = &self.node(node).proven;
                        if let Some((index, _)) = proven.best(&reach) {
                            stage.allow_guarantee(spot, index, &proven.guarantees[index]);
                        }
                    }
                    Next::Win => {}
                }
            }
        }
        Ok(stage.size() > size)
    }
}
