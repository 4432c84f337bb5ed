//! Proposes both sides' mixes for one stage, by predictive CFR+. It proves nothing.
//!
//! Only the moves and the guarantees that have been let in are played.

use super::guarantees::{Guarantee, Plan, WHOLE_MIX, whole_mix};
use crate::game::stage::{CERTAIN, Chance, Leads, RoundedChance, Stage, span};

/// One choice at one decision of either side.
#[derive(Clone, Copy, Default)]
struct Arm {
    regret: f64,
    share: f64,
    /// What it would have gained in the last round.
    gain: f64,
    /// Its weighted sum of use.
    used: f64,
}

/// Moves the shares toward the arms that gained, and gives what the old shares gained.
#[inline]
fn learn(arms: &mut [Arm]) -> f64 {
    let mean: f64 = arms.iter().map(|arm| arm.share * arm.gain).sum();
    let mut total = 0.0;
    for arm in arms.iter_mut() {
        let surplus = arm.gain - mean;
        arm.regret = (arm.regret + surplus).max(0.0);
        arm.gain = (arm.regret + surplus).max(0.0);
        total += arm.gain;
    }
    if total > 0.0 {
        let scale = 1.0 / total;
        arms.iter_mut().for_each(|arm| arm.share = arm.gain * scale);
    }
    mean
}

/// An exit of a move in play, at which Max picks a guarantee.
struct Fork {
    exit: usize,
    sequences: Vec<u32>,
    /// For each arm, its loss after each of `sequences`.
    columns: Vec<f64>,
    guarantees: Vec<Guarantee>,
    arms: Vec<Arm>,
    gain: f64,
    reached: f64,
}

pub struct Regrets<'s> {
    stage: &'s Stage<RoundedChance>,
    belief: Vec<f64>,
    /// By sequence.
    replies: Vec<Arm>,
    /// Whether a move in play can lead to each sequence.
    is_met: Vec<bool>,
    decisions: Vec<usize>,
    /// Each with its forks, and how many events each stands for.
    moves: Vec<(usize, Vec<(usize, f64)>)>,
    move_arms: Vec<Arm>,
    forks: Vec<Fork>,
    fork_of: Vec<Option<usize>>,
    rounds: f64,
}

impl<'s> Regrets<'s> {
    pub fn new(stage: &'s Stage<RoundedChance>, belief: Vec<f64>) -> Self {
        let mut replies = vec![Arm::default(); stage.sequences];
        for decision in &stage.decisions {
            let share = 1.0 / decision.replies.len() as f64;
            replies[span(&decision.replies)].iter_mut().for_each(|arm| arm.share = share);
        }
        Self {
            stage,
            belief,
            replies,
            is_met: vec![false; stage.sequences],
            decisions: Vec::new(),
            moves: Vec::new(),
            move_arms: Vec::new(),
            forks: Vec::new(),
            fork_of: vec![None; stage.exits.len()],
            rounds: 0.0,
        }
    }

    pub fn plays(&self, made: usize) -> bool {
        self.moves.iter().any(|it| it.0 == made)
    }

    /// The exits at which Max picks a guarantee.
    pub fn exits(&self) -> Vec<usize> {
        self.forks.iter().map(|fork| fork.exit).collect()
    }

    /// Each of its exits that leads on must be given a guarantee before the next round.
    pub fn let_in_move(&mut self, made: usize) {
        let mut forks = Vec::new();
        for passage in self.stage.passages(made) {
            let exit = passage.exit as usize;
            if self.stage.exits[exit].leads != Leads::Win {
                let fork = self.fork_of[exit].unwrap_or_else(|| self.add_fork(exit));
                forks.push((fork, f64::from(passage.events)));
            }
        }
        let share = f64::from(self.moves.is_empty());
        self.moves.push((made, forks));
        self.move_arms.push(Arm { share, ..Arm::default() });
        self.decisions.clear();
    }

    fn add_fork(&mut self, exit: usize) -> usize {
        let mut sequences: Vec<u32> = self.stage.flows(exit).iter().map(|it| it.sequence).collect();
        sequences.dedup();
        sequences.iter().for_each(|&at| self.is_met[at as usize] = true);
        let (columns, guarantees, arms) = Default::default();
        let mut fork = Fork { exit, sequences, columns, guarantees, arms, gain: 0.0, reached: 0.0 };
        if self.stage.exits[exit].leads == Leads::Loss {
            fork.add_column(self.stage, &[CERTAIN as u32]);
        }
        self.fork_of[exit] = Some(self.forks.len());
        self.forks.push(fork);
        self.forks.len() - 1
    }

    /// Lets it in if it saves more than `least` at this reach. Gives whether it did.
    pub fn offer(&mut self, exit: usize, guarantee: &Guarantee, reach: &[f64], least: f64) -> bool {
        let Some(fork) = self.fork_of[exit].map(|at| &mut self.forks[at]) else { return false };
        if fork.guarantees.iter().any(|old| old.is_same(guarantee)) {
            return false;
        }
        let bar = guarantee.loss(reach) + least;
        if fork.guarantees.iter().any(|old| old.loss(reach) <= bar) {
            return false;
        }
        fork.add_column(self.stage, &guarantee.losses);
        fork.guarantees.push(guarantee.clone());
        true
    }

    /// Lets the averages so far count for less, since they knew nothing of what has been let in.
    pub fn fade(&mut self) {
        self.rounds = (self.rounds * 0.3).floor();
        let forks = self.forks.iter_mut().flat_map(|fork| &mut fork.arms);
        let arms = forks.chain(&mut self.move_arms).chain(&mut self.replies);
        arms.for_each(|arm| arm.used *= 0.01);
    }

    /// Gives the steps of work that it took.
    pub fn play(&mut self, rounds: usize) -> usize {
        if self.decisions.is_empty() {
            self.list_decisions();
        }
        let mut reach = self.belief.clone();
        reach.resize(self.stage.sequences, 0.0);
        let (mut losses, mut gathered) = (vec![0.0; reach.len()], Vec::new());
        for _ in 0..rounds {
            self.rounds += 1.0;
            let weight = self.rounds * self.rounds;
            self.lead(&mut reach, weight);
            self.teach_max(&reach, &mut gathered);
            self.spread(&mut losses, weight);
            self.teach_min(&mut losses);
        }
        let cells = self.forks.iter().map(|it| it.columns.len() + 2 * it.sequences.len() + 12);
        let replies = self.decisions.iter().map(|&at| self.stage.decisions[at].replies.len() + 3);
        let forks = self.moves.iter().map(|it| it.1.len());
        rounds * (cells.sum::<usize>() + 4 * replies.sum::<usize>() + forks.sum::<usize>())
    }

    fn list_decisions(&mut self) {
        for (at, decision) in self.stage.decisions.iter().enumerate().rev() {
            if self.is_met[span(&decision.replies)].contains(&true) {
                self.is_met[decision.after as usize] = true;
                self.decisions.push(at);
            }
        }
        self.decisions.reverse();
    }

    fn lead(&mut self, reach: &mut [f64], weight: f64) {
        for decision in self.decisions.iter().map(|&at| &self.stage.decisions[at]) {
            let (before, replies) = (reach[decision.after as usize], span(&decision.replies));
            for (arm, reach) in self.replies[replies.clone()].iter_mut().zip(&mut reach[replies]) {
                *reach = before * arm.share;
                arm.used += weight * *reach;
            }
        }
    }

    fn teach_max(&mut self, reach: &[f64], gathered: &mut Vec<f64>) {
        for fork in &mut self.forks {
            let led = fork.sequences.iter().map(|&at| reach[at as usize]);
            if fork.arms.len() == 1 {
                fork.gain = -led.zip(&fork.columns).map(|(a, b)| a * b).sum::<f64>();
                continue;
            }
            gathered.clear();
            gathered.extend(led);
            for (arm, column) in fork.arms.iter_mut().zip(fork.columns.chunks(gathered.len())) {
                arm.gain = -column.iter().zip(&*gathered).map(|(a, b)| a * b).sum::<f64>();
            }
            fork.gain = learn(&mut fork.arms);
        }
        for (arm, (_, forks)) in self.move_arms.iter_mut().zip(&self.moves) {
            arm.gain = forks.iter().map(|&(at, events)| events * self.forks[at].gain).sum();
        }
        learn(&mut self.move_arms);
    }

    fn spread(&mut self, losses: &mut [f64], weight: f64) {
        for (arm, (_, forks)) in self.move_arms.iter_mut().zip(&self.moves) {
            if arm.share > 0.0 {
                arm.used += weight * arm.share;
                forks.iter().for_each(|&(at, events)| self.forks[at].reached += events * arm.share);
            }
        }
        for fork in self.forks.iter_mut().filter(|fork| fork.reached > 0.0) {
            let reached = std::mem::take(&mut fork.reached);
            let columns = fork.arms.iter_mut().zip(fork.columns.chunks(fork.sequences.len()));
            for (arm, column) in columns.filter(|it| it.0.share > 0.0) {
                let share = reached * arm.share;
                arm.used += weight * share;
                for (&at, loss) in fork.sequences.iter().zip(column) {
                    losses[at as usize] += share * loss;
                }
            }
        }
    }

    fn teach_min(&mut self, losses: &mut [f64]) {
        for decision in self.decisions.iter().rev().map(|&at| &self.stage.decisions[at]) {
            let arms = &mut self.replies[span(&decision.replies)];
            for (arm, loss) in arms.iter_mut().zip(&mut losses[span(&decision.replies)]) {
                arm.gain = std::mem::take(loss);
            }
            losses[decision.after as usize] += learn(arms);
        }
    }

    /// What Max's average plan loses against Min's best replies.
    pub fn worst_loss(&self) -> f64 {
        let mut losses = vec![0.0; self.stage.sequences];
        for fork in &self.forks {
            for (arm, column) in fork.arms.iter().zip(fork.columns.chunks(fork.sequences.len())) {
                for (&at, loss) in fork.sequences.iter().zip(column) {
                    losses[at as usize] += arm.used * loss;
                }
            }
        }
        self.stage.worst_case(&mut losses);
        let whole: f64 = self.move_arms.iter().map(|arm| arm.used).sum();
        losses.iter().zip(&self.belief).map(|(a, b)| a * b).sum::<f64>() / whole
    }

    /// Min's average share of each reply within its decision, by sequence.
    pub fn min_mix(&self) -> Vec<u32> {
        let mut mix = vec![WHOLE_MIX as u32; self.stage.situations];
        for decision in &self.stage.decisions {
            let arms = &self.replies[span(&decision.replies)];
            let is_used = arms.iter().any(|arm| arm.used > 0.0);
            let weights = arms.iter().map(|arm| if is_used { arm.used } else { arm.share });
            let (scale, first) = (WHOLE_MIX as f64 / weights.clone().sum::<f64>(), mix.len());
            let mut left = WHOLE_MIX as u32;
            for weight in weights {
                mix.push(((weight * scale) as u32).min(left));
                left -= mix[mix.len() - 1];
            }
            mix[first..].iter_mut().max().into_iter().for_each(|greatest| *greatest += left);
        }
        mix
    }

    /// Max's average plan, without the choices that he makes under `least` as often as his favourite.
    pub fn plan(&self, least: f64) -> Plan {
        let mix = |arms: &[Arm]| whole_mix(arms.iter().map(|arm| arm.used), least);
        let (mut plan, mut is_reached) = (Plan::default(), vec![false; self.forks.len()]);
        for ((made, forks), share) in self.moves.iter().zip(mix(&self.move_arms)) {
            if share > 0 {
                plan.moves.push((*made, share));
                forks.iter().for_each(|&(at, _)| is_reached[at] = true);
            }
        }
        for (fork, _) in self.forks.iter().zip(is_reached).filter(|it| it.1) {
            let shares = fork.guarantees.iter().zip(mix(&fork.arms)).filter(|it| it.1 > 0);
            plan.sequels.push((fork.exit, shares.map(|(it, share)| (it.clone(), share)).collect()));
        }
        plan.sequels.sort_unstable_by_key(|sequel| sequel.0);
        plan
    }
}

impl Fork {
    fn add_column(&mut self, stage: &Stage<RoundedChance>, losses: &[u32]) {
        for flows in stage.flows(self.exit).chunk_by(|a, b| a.sequence == b.sequence) {
            let terms =
                flows.iter().map(|it| it.chance.approx() * f64::from(losses[it.to as usize]));
            self.columns.push(terms.sum::<f64>() / CERTAIN as f64);
        }
        self.arms.push(Arm { share: f64::from(self.arms.is_empty()), ..Arm::default() });
    }
}
