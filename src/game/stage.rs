//! A game in which Max keeps no secret past a node, described one stage at a time.
//!
//! Min knows the situation at every node. Within a stage he may reply more than once, and Max's
//! move stays hidden but for what each decision is told. A stage need not hold all of Max's moves,
//! but it holds all of Min's replies to those that it has.

use std::ops::Range;

use super::round::{Exit, Flow, Needs, Next, NodeId, Round};
use crate::base::Result;
use crate::prob::Ratio;

/// How many of Max's moves a stage is asked to hold, from 0 up to `FULL_WIDTH`.
pub type Width = u8;

pub const FULL_WIDTH: Width = 7;

pub trait StagedGame {
    /// Adds the moves that look best at this belief. The moves and exits that a node has keep
    /// their numbers. No node may lead back to itself.
    fn widen(&mut self, node: NodeId, width: Width, belief: &[f64]) -> Result<Widening>;
}

pub struct Widening {
    /// `None` if no move was added.
    pub stage: Option<Stage<RoundedChance>>,
    /// Whether the node now holds every move.
    pub is_full: bool,
}

/// A sequence is a situation and Min's replies so far. The first ones are the situations.
#[derive(Default)]
pub struct Stage<C> {
    pub situations: usize,
    pub sequences: usize,
    /// Each comes after the one that it follows, and their replies are numbered in this order.
    pub decisions: Vec<Decision>,
    pub exits: Vec<StageExit>,
    /// Those of each exit are in order of sequence.
    pub flows: Vec<StageFlow<C>>,
    /// The part of `passages` that each move has.
    pub moves: Vec<Range<u32>>,
    pub passages: Vec<Passage>,
}

pub struct Decision {
    pub after: u32,
    pub replies: Range<u32>,
}

pub struct StageExit {
    pub leads: Leads,
    pub flows: Range<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leads {
    Win,
    Loss,
    On { node: u32, situations: u32 },
}

#[derive(Clone)]
pub struct StageFlow<C> {
    pub sequence: u32,
    /// The situation at the next node, or 0 where the game ends.
    pub to: u32,
    pub chance: C,
}

/// That a move can end in so many like events, all of which one exit stands for.
#[derive(Clone, Copy)]
pub struct Passage {
    pub exit: u32,
    pub events: u32,
}

pub fn span(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Leads {
    pub fn situations(self) -> usize {
        if let Self::On { situations, .. } = self { situations as usize } else { 1 }
    }
}

impl<C> Stage<C> {
    pub fn flows(&self, exit: usize) -> &[StageFlow<C>] {
        &self.flows[span(&self.exits[exit].flows)]
    }

    pub fn passages(&self, made: usize) -> &[Passage] {
        &self.passages[span(&self.moves[made])]
    }

    /// Adds to each sequence the most that Min can make of the decisions after it, and keeps the
    /// situations.
    pub fn worst_case<N: Clone + PartialOrd + std::ops::AddAssign>(&self, losses: &mut Vec<N>) {
        for decision in self.decisions.iter().rev() {
            let replies = losses[span(&decision.replies)].iter();
            if let Some(worst) = replies.reduce(|a, b| if b > a { b } else { a }).cloned() {
                losses[decision.after as usize] += worst;
            }
        }
        losses.truncate(self.situations);
    }
}

impl<C: Chance> Stage<C> {
    /// Whether all the weight leaves by some exit, whatever both sides do.
    pub fn conserves_chance(&self) -> bool {
        let conserves = |made: usize, sign: f64| {
            let mut weights = vec![0.0; self.sequences];
            for passage in self.passages(made) {
                for flow in self.flows(passage.exit as usize) {
                    let weight = f64::from(passage.events) * flow.chance.approx();
                    weights[flow.sequence as usize] += sign * weight;
                }
            }
            self.worst_case(&mut weights);
            weights.iter().all(|weight| (weight - sign).abs() < 1e-4)
        };
        (0..self.moves.len()).all(|made| conserves(made, 1.0) && conserves(made, -1.0))
    }
}

impl Stage<Ratio> {
    /// The same stage for the exact solver. It must hold every move.
    pub fn round(&self) -> Round {
        let reply = |sequence: u32| (sequence as usize).checked_sub(self.situations);
        let mut starts: Vec<usize> = (0..self.situations).collect();
        for decision in &self.decisions {
            starts.resize(decision.replies.end as usize, starts[decision.after as usize]);
        }
        let exit = |&Passage { exit, events }: &Passage| {
            let next = match self.exits[exit as usize].leads {
                Leads::Win => Next::Win,
                Leads::Loss => return None,
                Leads::On { node, .. } => Next::Open(node as usize),
            };
            let flow = |flow: &StageFlow<Ratio>| Flow {
                from: starts[flow.sequence as usize],
                to: flow.to as usize,
                reply: reply(flow.sequence),
                needs: Needs::new(),
                chance: &flow.chance * Ratio::from(events),
            };
            Some(Exit { next, flows: self.flows(exit as usize).iter().map(flow).collect() })
        };
        Round {
            situations: self.situations,
            decisions: self.decisions.iter().map(|it| it.replies.len()).collect(),
            follows: self.decisions.iter().map(|it| reply(it.after)).collect(),
            options: (0..self.moves.len())
                .map(|made| self.passages(made).iter().filter_map(exit).collect())
                .collect(),
            ..Round::default()
        }
    }
}

/// The chance of a flow: exact, or rounded up.
pub trait Chance: Clone + Default {
    fn fraction(part: u64, whole: u64) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn add(&mut self, other: &Self);
    fn approx(&self) -> f64;
}

/// In units of 2^-30, rounded up. Whatever is summed with these can only be overstated, so they
/// serve both for what Max may lose and for what he may win.
#[derive(Clone, Copy, Default)]
pub struct RoundedChance(pub u32);

/// A chance of 1, in those units.
pub const CERTAIN: u64 = 1 << 30;

impl RoundedChance {
    #[inline]
    pub fn of(self, amount: u64) -> u64 {
        (u64::from(self.0) * amount).div_ceil(CERTAIN)
    }
}

impl Chance for RoundedChance {
    #[inline]
    fn fraction(part: u64, whole: u64) -> Self {
        Self(match part.checked_mul(CERTAIN) {
            _ if part == whole => CERTAIN as u32,
            Some(scaled) => scaled.div_ceil(whole) as u32,
            None => (u128::from(part) * u128::from(CERTAIN)).div_ceil(whole.into()) as u32,
        })
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        Self(self.of(other.0.into()) as u32)
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        self.0 = (self.0 + other.0).min(CERTAIN as u32);
    }

    #[inline]
    fn approx(&self) -> f64 {
        f64::from(self.0) / CERTAIN as f64
    }
}

impl Chance for Ratio {
    fn fraction(part: u64, whole: u64) -> Self {
        Ratio::from_parts(part.into(), whole.into())
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn approx(&self) -> f64 {
        super::scalar::Scalar::approx(self)
    }
}
