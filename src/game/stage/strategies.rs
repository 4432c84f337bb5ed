//! Reads both sides' strategies from a solution of a stage's program.

use super::{Choice, Play, Stage};
use crate::base::{Budget, Result};
use crate::game::guarantee::{Guarantee, Strategy};
use crate::game::lp::Solution;
use crate::game::round::NodeId;
use crate::game::scalar::Scalar;
use crate::game::table::{Reach, merged};
use crate::game::unproven;
use crate::prob::Ratio;

/// Small enough to choose only among strategies that are equally good.
const TOLL: f64 = 1e-7;

/// A strategy of Min's within a stage.
#[derive(Clone)]
pub struct Defence<N> {
    /// The chance that the stage starts so and that Min makes all the replies, by sequence.
    sequences: Vec<N>,
    /// By node and first reply, the chances of the replies of each decision.
    pub mixes: Vec<((NodeId, usize), Vec<N>)>,
}

impl Stage {
    /// Among equally good strategies, moves toward the one that takes the earliest options and the
    /// fewest different moves. The next solve stays there unless that loses anything.
    pub fn lean_to_simple(&mut self, belief: &Reach<f64>, budget: &Budget) -> Result<()> {
        let mut values = self.solve(belief, budget)?.values;
        for _ in 0..3 {
            // A toll that is highest on the moves that are used least drives them out.
            let tolls = self.spots.iter().flat_map(|spot| {
                let whole: f64 = spot.plays.iter().map(|play| values[play.column]).sum();
                spot.plays.iter().map(move |play| (play, whole))
            });
            let toll = |(play, whole): (&Play, f64)| {
                let option = if let Choice::Move(made) = &play.choice { made.option } else { 0 };
                let share = values[play.column] / whole.max(1e-9);
                (play.column, -TOLL * (option as f64 + 1.0 / (share.max(0.0) + 0.1)))
            };
            let gains = belief.iter().map(|(at, chance)| (self.starts[*at].1, *chance));
            let objective: Vec<_> = tolls.map(toll).chain(gains).collect();
            values = self.program.solve(&objective, budget)?.values;
        }
        self.solve(belief, budget).map(drop)
    }

    /// Reads Min's strategy from the prices of the rows.
    pub fn defence<N: Scalar>(&self, belief: &Reach<N>, solution: &Solution<N>) -> Defence<N> {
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
        Defence { sequences, mixes }
    }

    /// Has Min pick evenly at the decisions that were added since his strategy was read.
    pub fn extend<N: Scalar>(&self, defence: &mut Defence<N>) {
        defence.sequences.resize(self.program.rows(), N::ZERO);
        for (key, decision) in &self.decisions[defence.mixes.len()..] {
            let share = N::ONE.over(&N::whole(decision.sequences.len()));
            let chance = defence.sequences[decision.after].times(&share);
            defence.sequences[decision.sequences.clone()].fill(chance);
            defence.mixes.push((*key, vec![share; decision.sequences.len()]));
        }
    }

    /// Reads Max's strategy from the values of the columns, and works out Min's best response.
    pub fn guarantee(&self, solution: &Solution<Ratio>, budget: &Budget) -> Result<Guarantee> {
        let mut wins = vec![Ratio::ZERO; self.program.rows()];
        let mut columns = Vec::new();
        for play in self.spots.iter().flat_map(|spot| &spot.plays) {
            let weight = &solution.values[play.column];
            if !weight.is_zero() {
                budget.spend(play.wins.len() * weight.cost())?;
                play.wins
                    .iter()
                    .for_each(|(sequence, win)| wins[*sequence].add_product(weight, win));
                columns.push((play.column, weight.clone()));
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
        Ok(Guarantee { wins, strategy: Strategy::Mixed(columns) })
    }

    /// Whether no spot is left more often than it is reached.
    fn is_strategy(&self, solution: &Solution<Ratio>) -> bool {
        let sums = self.program.row_sums(&solution.values);
        let allowed = |row| if row == 0 { Ratio::ONE } else { Ratio::ZERO };
        !solution.values.iter().any(Scalar::is_negative)
            && self.spots.iter().all(|spot| sums[spot.row] <= allowed(spot.row))
    }

    /// The chance of each situation at a spot. Where Min never leads, it is as if he always did,
    /// so that Max has a sound answer ready for when he does.
    pub fn reach<N: Scalar>(&self, spot: usize, defence: &Defence<N>) -> Reach<N> {
        let weights = &self.spot(spot).weights;
        let led = weights.iter().filter_map(|((at, sequence), weight)| {
            let chance = Some(&defence.sequences[*sequence]).filter(|chance| !chance.is_zero())?;
            Some((*at, chance.times(&N::from_ratio(weight))))
        });
        let mut reach: Reach<N> = led.collect();
        if reach.is_empty() {
            reach.extend(weights.iter().map(|((at, _), weight)| (*at, N::from_ratio(weight))));
        }
        merged(reach)
    }
}
