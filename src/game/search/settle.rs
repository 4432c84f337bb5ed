//! Works on a node until no move can gain more than a tolerance over its best guarantee.
//!
//! The stage is solved against the guarantees of the next nodes. Min's mix is then held fixed, and
//! the next nodes are settled in turn, until every move is capped or one beats the stage.

use super::outlook::{Outlook, even_mix, weights_above};
use super::regret::Regrets;
use super::{Pass, Search, hedged, next_node};
use crate::base::Result;
use crate::game::round::NodeId;
use crate::game::stage::StagedGame;
use crate::game::stage::{CERTAIN, RoundedChance, Stage};

/// Below this, rounding is as large as what is sought.
pub const LEAST_TOLERANCE: f64 = 2e-6;

/// A pass for floors solves a stage at most this often in one visit, since the belief that it
/// came with is itself still a guess.
const SWEEPS_FOR_A_FLOOR: usize = 3;

/// A mix that is any rougher makes a guarantee that no later pass has use for.
const COARSEST_MIX: f64 = 0.015;

const MOST_ROUNDS: usize = 20_000;

/// The moves of one stage, being capped against one mix of Min's.
struct Trial<'s> {
    stage: &'s Stage<RoundedChance>,
    outlook: Outlook,
    /// By exit, once it has been asked: how much less than its best guarantee it may lose.
    gaps: Vec<Option<f64>>,
    caps: Vec<u64>,
    /// What the node's best guarantee loses.
    loss: f64,
    tolerance: f64,
}

impl<G: StagedGame> Search<'_, G> {
    /// The belief adds up to 1.
    pub(super) fn settle(&mut self, node: NodeId, belief: &[f64], tolerance: f64) -> Result<()> {
        let (tolerance, is_guessing) = (tolerance.max(LEAST_TOLERANCE), self.pass == Pass::Floors);
        if self.nodes[node].guarantees.is_empty() {
            self.open(node, belief)?;
            let is_guess_enough = is_guessing && tolerance >= super::guesses::MOST_GAIN;
            if is_guess_enough || self.nodes[node].is_final || self.loss(node, belief) <= tolerance
            {
                return Ok(());
            }
        }
        let stage = self.widen(node, self.widest_for(tolerance), belief)?;
        let (start, hedge) = (weights_above(belief), hedged(belief, tolerance / 20.0));
        let hedged_start = weights_above(&hedge);
        let mut regrets = (!stage.decisions.is_empty()).then(|| Regrets::new(&stage, hedge));
        let mut is_last_try = false;
        for sweep in 1.. {
            let mut mix = match &mut regrets {
                Some(regrets) => {
                    is_last_try |= !self.mix(node, &stage, regrets, &hedged_start, tolerance)?;
                    regrets.min_mix()
                }
                None => self.choose(node, &stage, &hedged_start)?,
            };
            if is_guessing {
                blur(&mut mix, &stage, tolerance.min(0.5));
            }
            let mut trial = Trial {
                stage: &stage,
                outlook: self.look(&stage, &start, &mix)?,
                gaps: vec![None; stage.exits.len()],
                caps: vec![0; stage.exits.len()],
                loss: self.loss(node, belief),
                tolerance,
            };
            let ranking = trial.outlook.ranking(&stage);
            // Rounding can leave a lead that no mix takes up, and that must not be tried for ever.
            is_last_try |= ranking[0].1 < trial.loss - 0.45 * tolerance;
            is_last_try |= is_guessing && sweep >= SWEEPS_FOR_A_FLOOR;
            if is_last_try {
                trial.loss = trial.loss.min(ranking[0].1);
            }
            let before = trial.loss;
            let Some(gap) = self.cap_all(&mut trial, &ranking, is_last_try)? else { continue };
            let after = trial.outlook.ranking(&stage)[0].1;
            if is_guessing && !is_last_try && before - after > tolerance / 2.0 {
                continue;
            }
            match &mut regrets {
                None => drop(self.choose(node, &stage, &hedged_start)?),
                Some(regrets) if ranking[0].1 - after > tolerance / 20.0 => {
                    self.mix(node, &stage, regrets, &hedged_start, tolerance)?;
                }
                Some(_) => {}
            }
            self.note(node, &trial, (belief, start), gap);
            break;
        }
        Ok(())
    }

    fn loss(&self, node: NodeId, belief: &[f64]) -> f64 {
        self.nodes[node].guarantees.best(belief).map_or(1.0, |best| best.1)
    }

    /// Where Min has no say, Max takes the best move.
    fn choose(
        &mut self,
        node: NodeId,
        stage: &Stage<RoundedChance>,
        start: &[u32],
    ) -> Result<Vec<u32>> {
        let mix = even_mix(stage);
        let outlook = self.look(stage, start, &mix)?;
        let best = outlook.ranking(stage)[0].0;
        self.open_exits(stage, &outlook, best)?;
        self.keep(node, stage, self.plan_of(stage, &outlook, &[best]))?;
        Ok(mix)
    }

    /// Solves the stage to a part of the tolerance, and keeps Max's plan. False if it gave up.
    fn mix(
        &mut self,
        node: NodeId,
        stage: &Stage<RoundedChance>,
        regrets: &mut Regrets,
        start: &[u32],
        tolerance: f64,
    ) -> Result<bool> {
        let coarsest = if self.pass == Pass::Floors { COARSEST_MIX } else { 1.0 };
        let (accuracy, mut played) = ((tolerance / 4.0).min(coarsest), 0);
        while played < MOST_ROUNDS {
            let mut outlook = self.look(stage, start, &regrets.min_mix())?;
            let mut ranking = outlook.ranking(stage);
            let worst = if played > 0 { regrets.worst_loss() } else { 9.0 };
            if worst - ranking[0].1 <= accuracy {
                self.refresh(stage, regrets, &mut outlook, accuracy)?;
                ranking = outlook.ranking(stage);
            }
            if worst - ranking[0].1 <= accuracy {
                break;
            }
            if self.let_in(stage, regrets, &outlook, &ranking, accuracy)? {
                regrets.fade();
            }
            let rounds = 8 + played / 4;
            self.work(2 * regrets.play(rounds))?;
            played += rounds;
        }
        let belief = Vec::from_iter(start.iter().map(|&it| f64::from(it) / CERTAIN as f64));
        let mixed = self.certify(stage, regrets.plan(accuracy / 20.0))?;
        // A sure win needs no mix, and only a plan without one can show that it is sure.
        if mixed.loss(&belief) < tolerance {
            self.keep(node, stage, regrets.plan(1.0))?;
        }
        if mixed.loss(&belief) < self.loss(node, &belief) {
            self.nodes[node].guarantees.add(mixed);
        }
        Ok(played < MOST_ROUNDS)
    }

    /// Lets each next node at which Min has no say choose again, among the guarantees behind it.
    fn refresh(
        &mut self,
        stage: &Stage<RoundedChance>,
        regrets: &Regrets,
        outlook: &mut Outlook,
        accuracy: f64,
    ) -> Result<()> {
        for exit in regrets.exits() {
            let Some(next) = next_node(stage.exits[exit].leads) else { continue };
            let (record, mass) = (&self.nodes[next], outlook.mass(exit));
            let Some(after) =
                record.stage.clone().filter(|it| it.decisions.is_empty() && !record.is_final)
            else {
                continue;
            };
            if mass < accuracy / 2.0 {
                continue;
            }
            let ahead =
                self.look(&after, &weights_above(&outlook.belief(exit)), &even_mix(&after))?;
            let (best, loss) = ahead.ranking(&after)[0];
            if loss + accuracy / 2.0 < outlook.losses[exit] / mass {
                self.keep(next, &after, self.plan_of(&after, &ahead, &[best]))?;
                outlook.losses[exit] =
                    self.loss_behind(stage.exits[exit].leads, outlook.reach(exit));
            }
        }
        Ok(())
    }

    /// Brings into play the moves and guarantees that do better than those in play.
    fn let_in(
        &mut self,
        stage: &Stage<RoundedChance>,
        regrets: &mut Regrets,
        outlook: &Outlook,
        ranking: &[(usize, f64)],
        accuracy: f64,
    ) -> Result<bool> {
        let mut is_changed = false;
        let better = ranking.iter().take_while(|it| !regrets.plays(it.0)).take(4).count();
        for &(made, _) in &ranking[..better] {
            self.open_exits(stage, outlook, made)?;
            regrets.let_in_move(made);
            is_changed = true;
        }
        for exit in regrets.exits() {
            let Some(next) = next_node(stage.exits[exit].leads) else { continue };
            let (guarantees, reach) = (&self.nodes[next].guarantees, outlook.reach(exit));
            self.work(50 + (guarantees.len() + 3) * (reach.len() + 8))?;
            if let Some((best, _)) = guarantees.best(reach) {
                is_changed |= regrets.offer(exit, best, reach, outlook.mass(exit) * accuracy / 3.0);
            }
        }
        Ok(is_changed)
    }

    /// The most that any move may still gain, unless one turns out to beat the stage.
    fn cap_all(
        &mut self,
        trial: &mut Trial,
        ranking: &[(usize, f64)],
        is_last_try: bool,
    ) -> Result<Option<f64>> {
        let mut most = 0.0f64;
        for &(made, _) in ranking {
            for _ in 0..if self.pass == Pass::Floors { 1 } else { 4 } {
                if self.gain(trial, made)? <= trial.tolerance {
                    break;
                }
                if !self.narrow(trial, made)? && !is_last_try {
                    return Ok(None);
                }
            }
            if self.pass == Pass::Floors {
                trial.loss = trial.loss.min(trial.outlook.loss_of(trial.stage, made));
            }
            most = most.max(self.gain(trial, made)?);
        }
        Ok(Some(most))
    }

    /// The most that a move may gain over the node's best guarantee.
    fn gain(&self, trial: &mut Trial, made: usize) -> Result<f64> {
        let mut gain = -self.lag(trial, made);
        for passage in trial.stage.passages(made) {
            gain += f64::from(passage.events) * self.gap(trial, passage.exit as usize)?;
        }
        self.work(8 * trial.stage.passages(made).len())?;
        Ok(gain)
    }

    fn lag(&self, trial: &Trial, made: usize) -> f64 {
        let lag = trial.outlook.loss_of(trial.stage, made) - trial.loss;
        if self.pass == Pass::Floors { lag.max(0.0) } else { lag }
    }

    /// Shares a move's slack among its exits by the square roots of their gaps, and settles each
    /// to its share. False if the move then beats the stage.
    fn narrow(&mut self, trial: &mut Trial, made: usize) -> Result<bool> {
        let mut exits = Vec::new();
        for passage in trial.stage.passages(made) {
            let (exit, events) = (passage.exit as usize, f64::from(passage.events));
            exits.push((exit, events, events * self.gap(trial, exit)?));
        }
        exits.sort_by(|a, b| b.2.total_cmp(&a.2));
        let mut kept = 0.0;
        for (at, &(exit, events, gap)) in exits.iter().enumerate() {
            let slack = (trial.tolerance + self.lag(trial, made) - kept).max(trial.tolerance / 8.0);
            let share = 0.95 * rate(exits[at..].iter().map(|it| it.2), slack) * gap.sqrt();
            let leads = trial.stage.exits[exit].leads;
            if let Some(next) = next_node(leads).filter(|_| gap > share) {
                let tolerance = share / events / trial.outlook.mass(exit);
                self.settle(next, &trial.outlook.belief(exit), tolerance)?;
                trial.gaps[exit] = None;
            }
            kept += events * self.gap(trial, exit)?;
            if self.pass == Pass::Ceilings
                && trial.outlook.loss_of(trial.stage, made) < trial.loss - trial.tolerance / 2.0
            {
                return Ok(false);
            } else if self.gain(trial, made)? <= trial.tolerance {
                break;
            }
        }
        Ok(true)
    }

    fn gap(&self, trial: &mut Trial, exit: usize) -> Result<f64> {
        if let Some(gap) = trial.gaps[exit] {
            return Ok(gap);
        }
        let (leads, mass) = (trial.stage.exits[exit].leads, trial.outlook.mass(exit));
        let loss = self.loss_behind(leads, trial.outlook.reach(exit));
        let gap = match (self.pass, next_node(leads).map(|next| &self.nodes[next])) {
            (Pass::Ceilings, _) => {
                trial.caps[exit] = self.cap_behind(leads, trial.outlook.weights(exit))?;
                trial.caps[exit] as f64 / CERTAIN as f64 - (mass - loss)
            }
            (_, Some(next)) if next.guarantees.is_empty() => mass,
            (_, Some(next)) if !next.is_final && mass > 0.0 => {
                let reach = trial.outlook.reach(exit);
                self.work((next.guesses.len() + next.guarantees.len() + 4) * (reach.len() + 8))?;
                next.guesses.gain(reach).min(loss)
            }
            _ => 0.0,
        };
        trial.outlook.losses[exit] = loss;
        Ok(*trial.gaps[exit].insert(gap.max(0.0)))
    }

    /// Keeps what a trial that capped every move has shown.
    fn note(
        &mut self,
        node: NodeId,
        trial: &Trial,
        (belief, start): (&[f64], Box<[u32]>),
        gap: f64,
    ) {
        let record = &mut self.nodes[node];
        if self.pass == Pass::Floors {
            let by_widening =
                if record.is_full { 0.0 } else { super::guesses::gain_of_widening(record.width) };
            record.guesses.add(belief, gap.max(by_widening).min(trial.tolerance));
        } else if record.is_full {
            let cap = |made| {
                let passages = trial.stage.passages(made).iter();
                passages.map(|it| u64::from(it.events) * trial.caps[it.exit as usize]).sum()
            };
            record.ceilings.add(start, (0..trial.stage.moves.len()).map(cap).fold(0, u64::max));
        }
    }
}

/// The rate at which shares of `rate * sqrt(gap)` use up the slack, if no gap takes more than
/// itself. The gaps come greatest first.
fn rate(gaps: impl DoubleEndedIterator<Item = f64> + Clone, mut slack: f64) -> f64 {
    let mut roots: f64 = gaps.clone().map(f64::sqrt).sum();
    for gap in gaps.rev() {
        if gap.sqrt() * roots > slack {
            return slack / roots;
        }
        (slack, roots) = (slack - gap, roots - gap.sqrt());
    }
    f64::MAX
}

/// Makes Min err now and then. Plans that are made against his exact mix fail once it shifts.
fn blur(mix: &mut [u32], stage: &Stage<RoundedChance>, part: f64) {
    for (share, even) in mix.iter_mut().zip(even_mix(stage)) {
        *share = (f64::from(*share) * (1.0 - part) + f64::from(even) * part) as u32;
    }
}
