//! Where one mix of Min's leads: the weight of each situation behind each exit of a stage.

use super::guarantees::WHOLE_MIX;
use crate::game::stage::{CERTAIN, RoundedChance, Stage, span};

pub struct Outlook {
    /// Rounded up, and end to end.
    weights: Vec<u64>,
    reaches: Vec<f64>,
    starts: Vec<usize>,
    /// By exit: the least that a guarantee behind it loses.
    pub losses: Vec<f64>,
}

/// Weights that are no less than a belief.
pub fn weights_above(belief: &[f64]) -> Box<[u32]> {
    belief.iter().map(|chance| (chance * CERTAIN as f64).ceil() as u32).collect()
}

/// Min picks evenly at every decision. Shares that are rounded down suit guesses only.
pub fn even_mix(stage: &Stage<RoundedChance>) -> Vec<u32> {
    let mut mix = vec![WHOLE_MIX as u32; stage.situations];
    for decision in &stage.decisions {
        mix.resize(decision.replies.end as usize, WHOLE_MIX as u32 / decision.replies.len() as u32);
    }
    mix
}

impl Outlook {
    pub fn new(stage: &Stage<RoundedChance>, start: &[u32], mix: &[u32]) -> Self {
        let mut led: Vec<u64> = Vec::with_capacity(stage.sequences);
        led.extend(start.iter().map(|&weight| u64::from(weight)));
        for decision in &stage.decisions {
            let before = led[decision.after as usize];
            let shares = mix[span(&decision.replies)].iter();
            led.extend(shares.map(|&share| (before * u64::from(share)).div_ceil(WHOLE_MIX)));
        }
        let mut starts = Vec::with_capacity(stage.exits.len() + 1);
        starts.push(0);
        stage
            .exits
            .iter()
            .for_each(|it| starts.push(starts[starts.len() - 1] + it.leads.situations()));
        let mut weights = vec![0; starts[stage.exits.len()]];
        for (exit, &start) in starts[..stage.exits.len()].iter().enumerate() {
            for flow in stage.flows(exit) {
                weights[start + flow.to as usize] += flow.chance.of(led[flow.sequence as usize]);
            }
        }
        let reaches = weights.iter().map(|&weight| weight as i64 as f64 / CERTAIN as f64).collect();
        Self { weights, reaches, starts, losses: vec![0.0; stage.exits.len()] }
    }

    pub fn weights(&self, exit: usize) -> &[u64] {
        &self.weights[self.starts[exit]..self.starts[exit + 1]]
    }

    pub fn reach(&self, exit: usize) -> &[f64] {
        &self.reaches[self.starts[exit]..self.starts[exit + 1]]
    }

    pub fn mass(&self, exit: usize) -> f64 {
        self.reach(exit).iter().sum()
    }

    /// Even, behind an exit that Min never takes.
    pub fn belief(&self, exit: usize) -> Vec<f64> {
        let (reach, mass) = (self.reach(exit), self.mass(exit));
        let chance = |it: &f64| if mass > 0.0 { it / mass } else { 1.0 / reach.len() as f64 };
        reach.iter().map(chance).collect()
    }

    pub fn loss_of(&self, stage: &Stage<RoundedChance>, made: usize) -> f64 {
        let passages = stage.passages(made).iter();
        passages.map(|it| f64::from(it.events) * self.losses[it.exit as usize]).sum()
    }

    /// Every move with its loss, best first.
    pub fn ranking(&self, stage: &Stage<RoundedChance>) -> Vec<(usize, f64)> {
        let mut moves: Vec<_> =
            (0..stage.moves.len()).map(|made| (made, self.loss_of(stage, made))).collect();
        moves.sort_by(|a, b| a.1.total_cmp(&b.1));
        moves
    }
}
