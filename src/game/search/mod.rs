//! Proves floors and ceilings for a staged game, as close as is asked and no closer.
//!
//! Floats choose the mixes and where to look. What is kept is then worked out again in whole
//! numbers, rounded against the claim, so work that is stopped at any point leaves only truths.

mod ceilings;
mod guarantees;
mod guesses;
mod outlook;
mod prospect;
mod regret;
mod script;
mod settle;

use std::rc::Rc;

use super::round::NodeId;
use super::stage::{FULL_WIDTH, Leads, Passage, RoundedChance, Stage, StagedGame, Width};
use crate::base::{Budget, Result};
use ceilings::Ceilings;
use guarantees::{Guarantee, Guarantees, Plan, WHOLE_MIX};
use guesses::{Guesses, gain_of_widening};
use outlook::{Outlook, even_mix, weights_above};
pub use prospect::Prospect;
pub use script::Script;
pub use settle::LEAST_TOLERANCE;

/// Floats do this many operations in one step of the budget.
const OPERATIONS_IN_A_STEP: usize = 32;

/// What a pass is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// Better plans. It guesses how much a node can still gain, and widens only where that pays.
    Floors,
    /// Proof that there are none. Each node that it visits gets all its moves.
    Ceilings,
}

pub struct Search<'b, G> {
    pub game: G,
    /// Whether each guarantee keeps its plan, which takes memory.
    pub keeps_plans: bool,
    pass: Pass,
    budget: &'b Budget,
    nodes: Vec<Record>,
    opened: usize,
}

#[derive(Default)]
struct Record {
    stage: Option<Rc<Stage<RoundedChance>>>,
    width: Width,
    is_full: bool,
    /// Whether every move ends the game, so that the best guarantee is the worth.
    is_final: bool,
    guarantees: Guarantees,
    ceilings: Ceilings,
    guesses: Guesses,
}

impl Record {
    /// The most that Max can win, and the operations that it took to find.
    fn cap(&self, weights: &[u64]) -> (u64, usize) {
        let Some(stage) = self.stage.as_ref().filter(|_| self.is_final) else {
            return self.ceilings.cap(weights);
        };
        let wins = |&Passage { exit, events }: &Passage| -> u64 {
            let is_won = stage.exits[exit as usize].leads == Leads::Win;
            let flows = stage.flows(exit as usize).iter().filter(|_| is_won);
            flows.map(|it| u64::from(events) * it.chance.of(weights[it.sequence as usize])).sum()
        };
        let caps = (0..stage.moves.len()).map(|made| stage.passages(made).iter().map(wins).sum());
        (caps.fold(0, u64::max), 2 * stage.flows.len())
    }
}

impl<'b, G: StagedGame> Search<'b, G> {
    pub fn new(game: G, budget: &'b Budget) -> Self {
        Self { game, keeps_plans: false, pass: Pass::Floors, budget, nodes: Vec::new(), opened: 0 }
    }

    /// How many nodes have a stage.
    pub fn opened(&self) -> usize {
        self.opened
    }

    fn work(&self, operations: usize) -> Result<()> {
        self.budget.spend(1 + operations / OPERATIONS_IN_A_STEP)
    }

    fn widen(
        &mut self,
        node: NodeId,
        width: Width,
        belief: &[f64],
    ) -> Result<Rc<Stage<RoundedChance>>> {
        if node >= self.nodes.len() {
            self.nodes.resize_with(node + 1, Record::default);
        }
        let record = &self.nodes[node];
        if record.stage.is_none() || !record.is_full && record.width < width {
            let widening = self.game.widen(node, width, belief)?;
            let record = &mut self.nodes[node];
            self.opened += usize::from(record.stage.is_none());
            (record.width, record.is_full) = (width, widening.is_full);
            if let Some(stage) = widening.stage {
                let last = stage.exits.iter().filter_map(|exit| next_node(exit.leads)).max();
                record.stage = Some(Rc::new(stage));
                let count = self.nodes.len().max(last.map_or(0, |last| last + 1));
                self.nodes.resize_with(count, Record::default);
            }
        }
        self.nodes[node].stage.clone().ok_or_else(super::unproven)
    }

    /// Gives a node its first guarantee: an even mix of the few moves that it starts with.
    fn open(&mut self, node: NodeId, belief: &[f64]) -> Result<()> {
        if self.nodes.get(node).is_some_and(|record| !record.guarantees.is_empty()) {
            return Ok(());
        }
        let stage = self.widen(node, 0, belief)?;
        let start = weights_above(&hedged(belief, 0.05));
        let outlook = Outlook::new(&stage, &start, &even_mix(&stage));
        self.work(8 * stage.flows.len())?;
        let moves = Vec::from_iter(0..stage.moves.len());
        moves.iter().try_for_each(|&made| self.open_exits(&stage, &outlook, made))?;
        if stage.decisions.is_empty() {
            for &made in &moves {
                self.keep(node, &stage, self.plan_of(&stage, &outlook, &[made]))?;
            }
        }
        if moves.len() > 1 || !stage.decisions.is_empty() {
            self.keep(node, &stage, self.plan_of(&stage, &outlook, &moves))?;
        }
        let ends = stage.exits.iter().all(|exit| next_node(exit.leads).is_none());
        self.nodes[node].is_final = self.nodes[node].is_full && ends && stage.decisions.is_empty();
        Ok(())
    }

    fn open_exits(
        &mut self,
        stage: &Stage<RoundedChance>,
        outlook: &Outlook,
        made: usize,
    ) -> Result<()> {
        for exit in stage.passages(made).iter().map(|passage| passage.exit as usize) {
            if let Some(next) = next_node(stage.exits[exit].leads)
                && self.nodes[next].guarantees.is_empty()
            {
                self.open(next, &outlook.belief(exit))?;
            }
        }
        Ok(())
    }

    /// An even mix of these moves, then the guarantees that suit the outlook best.
    fn plan_of(&self, stage: &Stage<RoundedChance>, outlook: &Outlook, moves: &[usize]) -> Plan {
        let shares = guarantees::whole_mix(moves.iter().map(|_| 1.0), 0.0);
        let passages = moves.iter().flat_map(|&made| stage.passages(made));
        let mut exits: Vec<usize> = passages.map(|passage| passage.exit as usize).collect();
        exits.sort_unstable();
        exits.dedup();
        let sequel = |exit: usize| {
            let next = &self.nodes[next_node(stage.exits[exit].leads)?];
            let (best, _) = next.guarantees.best(outlook.reach(exit))?;
            Some((exit, vec![(best.clone(), WHOLE_MIX as u32)]))
        };
        Plan {
            moves: moves.iter().copied().zip(shares).collect(),
            sequels: exits.into_iter().filter_map(sequel).collect(),
        }
    }

    fn certify(&self, stage: &Stage<RoundedChance>, plan: Plan) -> Result<Guarantee> {
        let flows = plan.sequels.iter().map(|sequel| stage.flows(sequel.0).len() + 20);
        self.work(8 * flows.sum::<usize>() + stage.sequences + stage.exits.len() + 100)?;
        Ok(Guarantee { losses: plan.losses(stage), plan: self.keeps_plans.then(|| Rc::new(plan)) })
    }

    fn keep(&mut self, node: NodeId, stage: &Stage<RoundedChance>, plan: Plan) -> Result<()> {
        let guarantee = self.certify(stage, plan)?;
        self.nodes[node].guarantees.add(guarantee);
        Ok(())
    }

    /// The least that a guarantee loses behind an exit.
    fn loss_behind(&self, leads: Leads, reach: &[f64]) -> f64 {
        let best = next_node(leads).and_then(|next| self.nodes[next].guarantees.best(reach));
        match best {
            Some((_, loss)) => loss,
            None if leads == Leads::Win => 0.0,
            None => reach.iter().sum(),
        }
    }

    /// The most that Max can win behind an exit.
    fn cap_behind(&self, leads: Leads, weights: &[u64]) -> Result<u64> {
        let Some(next) = next_node(leads).map(|next| &self.nodes[next]) else {
            return Ok(if leads == Leads::Win { weights[0] } else { 0 });
        };
        let (cap, operations) = next.cap(weights);
        self.work(2 * operations + 100)?;
        Ok(cap)
    }

    fn look(&self, stage: &Stage<RoundedChance>, start: &[u32], mix: &[u32]) -> Result<Outlook> {
        let mut outlook = Outlook::new(stage, start, mix);
        let mut operations = 4 * (stage.flows.len() + stage.sequences) + stage.passages.len();
        for (exit, leads) in stage.exits.iter().map(|exit| exit.leads).enumerate() {
            outlook.losses[exit] = self.loss_behind(leads, outlook.reach(exit));
            let guarantees = next_node(leads).map_or(0, |next| self.nodes[next].guarantees.len());
            operations += 30 + guarantees * (leads.situations() + 8);
        }
        self.work(operations)?;
        Ok(outlook)
    }

    fn widest_for(&self, tolerance: f64) -> Width {
        let is_enough = |&width: &Width| gain_of_widening(width) <= tolerance;
        let narrow = (0..FULL_WIDTH).find(is_enough).filter(|_| self.pass == Pass::Floors);
        narrow.unwrap_or(FULL_WIDTH)
    }
}

fn next_node(leads: Leads) -> Option<NodeId> {
    if let Leads::On { node, .. } = leads { Some(node as usize) } else { None }
}

/// With some weight on every situation, so that a plan makes sense in those that Min now avoids.
fn hedged(belief: &[f64], doubt: f64) -> Vec<f64> {
    belief.iter().map(|chance| chance * (1.0 - doubt) + doubt / belief.len() as f64).collect()
}
