//! What a search is asked about, and its proven answers in fractions.

use super::outlook::{even_mix, weights_above};
use super::{Guarantee, Pass, Search};
use crate::base::Result;
use crate::game::round::{Game, NodeId};
use crate::game::scalar::Scalar;
use crate::game::solver::Solver;
use crate::game::stage::{CERTAIN, FULL_WIDTH, Leads, Stage, StagedGame};
use crate::prob::Ratio;

/// Where play may stand: the chance that Max has won, and of each situation at some nodes.
#[derive(Clone, Default)]
pub struct Prospect {
    pub won: Ratio,
    pub nodes: Vec<(NodeId, Vec<Ratio>)>,
}

impl Prospect {
    /// After a move in a stage at which Min has no say.
    pub fn after(stage: &Stage<Ratio>, reach: &[Ratio], made: usize) -> Self {
        let mut prospect = Self::default();
        for passage in stage.passages(made) {
            let leads = stage.exits[passage.exit as usize].leads;
            let mut led = vec![Ratio::ZERO; leads.situations()];
            for flow in stage.flows(passage.exit as usize) {
                led[flow.to as usize] +=
                    &reach[flow.sequence as usize] * &flow.chance * Ratio::from(passage.events);
            }
            match leads {
                Leads::Win => prospect.won += &led[0],
                Leads::Loss => {}
                Leads::On { node, .. } => prospect.nodes.push((node as usize, led)),
            }
        }
        prospect
    }

    /// Max's chance with best play.
    pub fn worth<G: Game>(&self, solver: &mut Solver<G>) -> Result<Ratio> {
        let mut worth = self.won.clone();
        for (node, reach) in &self.nodes {
            let reach = reach.iter().cloned().enumerate().filter(|it| !it.1.is_zero()).collect();
            worth += solver.value_at(*node, &reach)?;
        }
        Ok(worth)
    }
}

fn belief(reach: &[Ratio]) -> Vec<f64> {
    let whole = Ratio::total(reach.iter());
    reach.iter().map(|chance| (chance / &whole).approx()).collect()
}

impl<G: StagedGame> Search<'_, G> {
    /// Works until the floor is within the tolerance of the worth, by this pass's lights.
    pub fn improve(&mut self, prospect: &Prospect, pass: Pass, tolerance: f64) -> Result<()> {
        self.pass = pass;
        let mass: f64 = prospect.nodes.iter().map(|it| Ratio::total(it.1.iter()).approx()).sum();
        for (node, reach) in &prospect.nodes {
            let belief = belief(reach);
            self.open(*node, &belief)?;
            self.settle(*node, &belief, tolerance / mass)?;
        }
        Ok(())
    }

    /// Gives a node at which Min has no say the guarantee of its best move, out of all of them.
    pub fn decide(&mut self, node: NodeId, reach: &[Ratio]) -> Result<()> {
        let belief = belief(reach);
        let stage = self.widen(node, FULL_WIDTH, &belief)?;
        let outlook = self.look(&stage, &weights_above(&belief), &even_mix(&stage))?;
        let best = outlook.ranking(&stage)[0].0;
        self.keep(node, &stage, self.plan_of(&stage, &outlook, &[best]))
    }

    pub fn best_guarantee(&self, node: NodeId, reach: &[Ratio]) -> Option<&Guarantee> {
        Some(self.nodes.get(node)?.guarantees.best(&belief(reach))?.0)
    }

    /// What Max can be sure of.
    pub fn floor(&self, prospect: &Prospect) -> Ratio {
        let mut floor = prospect.won.clone();
        for (node, reach) in &prospect.nodes {
            let losses = self.best_guarantee(*node, reach).map_or(&[][..], |it| &it.losses);
            for (chance, &loss) in reach.iter().zip(losses) {
                floor += chance * Ratio::from(CERTAIN - u64::from(loss)) / Ratio::from(CERTAIN);
            }
        }
        floor
    }

    /// What Min can hold him to.
    pub fn ceiling(&self, prospect: &Prospect) -> Ratio {
        let mut ceiling = prospect.won.clone();
        for (node, reach) in &prospect.nodes {
            let weight = |chance: &Ratio| {
                u64::try_from((chance * Ratio::from(CERTAIN)).ceil()).unwrap_or(CERTAIN)
            };
            let weights: Vec<u64> = reach.iter().map(weight).collect();
            let cap = self.nodes.get(*node).map_or(CERTAIN, |record| record.cap(&weights).0);
            ceiling += Ratio::total(reach.iter()).min(Ratio::from(cap) / Ratio::from(CERTAIN));
        }
        ceiling
    }
}
