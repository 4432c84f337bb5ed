//! Reads both sides' strategies from a solution of a subgame's program.

use super::{Action, ActionKind, Subgame};
use crate::base::{Budget, Result};
use crate::game::lp::Solution;
use crate::game::round::NodeId;
use crate::game::scalar::Scalar;
use crate::game::transitions::{Belief, merged};
use crate::game::unproven;
use crate::game::value_function::{AlphaVector, MaxStrategy};
use crate::prob::Ratio;

/// Small enough to choose only among strategies that are equally good.
const TOLL: f64 = 1e-7;

/// A strategy of Min's within a subgame.
#[derive(Clone)]
pub struct MinStrategy<N> {
    /// The chance that the subgame starts so and that Min makes all the replies, by sequence.
    sequences: Vec<N>,
    /// By node and first reply, the chances of the replies of each decision.
    pub mixes: Vec<((NodeId, usize), Vec<N>)>,
}

impl Subgame {
    /// Among equally good strategies, moves toward the one that takes the earliest options and the
    /// fewest different moves. The next solve stays there unless that loses anything.
    pub fn lean_to_simple(&mut self, belief: &Belief<f64>, budget: &Budget) -> Result<()> {
        let mut values = self.solve(belief, budget)?.values;
        for _ in 0..3 {
            // A toll that is highest on the moves that are used least drives them out.
            let tolls = self.sets.iter().flat_map(|set| {
                let whole: f64 = set.actions.iter().map(|action| values[action.column]).sum();
                set.actions.iter().map(move |action| (action, whole))
            });
            let toll = |(action, whole): (&Action, f64)| {
                let option =
                    if let ActionKind::Move(made) = &action.choice { made.option } else { 0 };
                let share = values[action.column] / whole.max(1e-9);
                (action.column, -TOLL * (option as f64 + 1.0 / (share.max(0.0) + 0.1)))
            };
            let gains = belief.iter().map(|(at, chance)| (self.starts[*at].1, *chance));
            let objective: Vec<_> = tolls.map(toll).chain(gains).collect();
            values = self.program.solve(&objective, budget)?.values;
        }
        self.solve(belief, budget).map(drop)
    }

    /// Reads Min's strategy from the prices of the rows.
    pub fn min_strategy<N: Scalar>(
        &self,
        belief: &Belief<N>,
        solution: &Solution<N>,
    ) -> MinStrategy<N> {
        let mut sequences = vec![N::ZERO; self.program.rows()];
        belief.iter().for_each(|(at, chance)| sequences[self.starts[*at].0] = chance.clone());
        let mut mixes = Vec::with_capacity(self.decisions.len());
        for (key, decision) in &self.decisions {
            let kept = |price: &N| if price.is_positive() { price.clone() } else { N::ZERO };
            let mut mix: Vec<N> =
                solution.prices[decision.sequences.clone()].iter().map(kept).collect();
            if mix.iter().all(N::is_zero) {
                mix.fill(N::ONE);
            }
            let total = N::total(&mix);
            for (share, sequence) in mix.iter_mut().zip(decision.sequences.clone()) {
                *share = share.over(&total);
                sequences[sequence] = sequences[decision.after].times(share);
            }
            mixes.push((*key, mix));
        }
        MinStrategy { sequences, mixes }
    }

    /// Has Min pick evenly at the decisions that were added since his strategy was read.
    pub fn extend<N: Scalar>(&self, min_strategy: &mut MinStrategy<N>) {
        min_strategy.sequences.resize(self.program.rows(), N::ZERO);
        for (key, decision) in &self.decisions[min_strategy.mixes.len()..] {
            let share = N::ONE.over(&N::whole(decision.sequences.len()));
            let chance = min_strategy.sequences[decision.after].times(&share);
            min_strategy.sequences[decision.sequences.clone()].fill(chance);
            min_strategy.mixes.push((*key, vec![share; decision.sequences.len()]));
        }
    }

    /// Reads Max's strategy from the values of the columns, and works out Min's best response.
    pub fn vector(&self, solution: &Solution<Ratio>, budget: &Budget) -> Result<AlphaVector> {
        let mut wins = vec![Ratio::ZERO; self.program.rows()];
        let mut columns = Vec::new();
        for action in self.sets.iter().flat_map(|set| &set.actions) {
            let weight = &solution.values[action.column];
            if !weight.is_zero() {
                budget.spend(action.wins.len() * weight.cost())?;
                action
                    .wins
                    .iter()
                    .for_each(|(sequence, win)| wins[*sequence].add_product(weight, win));
                columns.push((action.column, weight.clone()));
            }
        }
        if self.min_forgets || !self.is_strategy(solution) {
            return Err(unproven());
        }
        for decision in self.decisions.values().rev() {
            let least = wins[decision.sequences.clone()].iter().min().cloned().unwrap_or_default();
            wins[decision.after].add(&least);
        }
        columns.sort_by_key(|column| column.0);
        let wins = self.starts.iter().map(|start| wins[start.0].clone().into()).collect();
        Ok(AlphaVector { wins, strategy: MaxStrategy::Mixed(columns) })
    }

    /// Whether no information set is left more often than it is reached.
    fn is_strategy(&self, solution: &Solution<Ratio>) -> bool {
        let sums = self.program.row_sums(&solution.values);
        let allowed = |row| if row == 0 { Ratio::ONE } else { Ratio::ZERO };
        !solution.values.iter().any(Scalar::is_negative)
            && self.sets.iter().all(|set| sums[set.row] <= allowed(set.row))
    }

    /// The chance of each situation at an information set. Where Min never leads, it is as if he
    /// always did, so that Max has a sound answer ready for when he does.
    pub fn reach<N: Scalar>(&self, set: usize, min_strategy: &MinStrategy<N>) -> Belief<N> {
        let weights = &self.set(set).weights;
        let led = weights.iter().filter_map(|((at, sequence), weight)| {
            let chance =
                Some(&min_strategy.sequences[*sequence]).filter(|chance| !chance.is_zero())?;
            Some((*at, chance.times(&N::from_ratio(weight))))
        });
        let mut reach: Belief<N> = led.collect();
        if reach.is_empty() {
            reach.extend(weights.iter().map(|((at, _), weight)| (*at, N::from_ratio(weight))));
        }
        merged(reach)
    }
}
