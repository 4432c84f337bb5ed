//! The sequence form of the play between one open node and the next ones, as a linear program.
//!
//! It holds only the moves of Max's that a best response has asked for; wherever he has none he
//! loses. It holds all of Min's replies to those moves, so what it promises Max is always true.

mod strategies;

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::guarantee::Guarantee;
use super::lp::{Program, Solution};
use super::round::{Move, Next, NodeId};
use super::scalar::Scalar;
use super::table::{Reach, Table, merged};
use crate::base::{Budget, Result};
use crate::prob::Ratio;
pub use strategies::Defence;

/// Min's last reply, or before his first one the situation at the start. It is a row of the program.
type Sequence = usize;

/// All that Max knows at one of his turns: the node, and how likely chance and his own moves make
/// each situation after each sequence. Histories that agree on this, up to scale, are one spot.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Spot {
    next: Next,
    weights: Vec<((usize, Sequence), Ratio)>,
}

struct SpotPlays {
    spot: Rc<Spot>,
    row: usize,
    plays: Vec<Play>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Choice {
    Move(Move),
    /// At an open node that ends the stage, one of its guarantees.
    Guarantee(usize),
}

pub struct Play {
    pub choice: Choice,
    pub column: usize,
    /// The spot behind each exit.
    pub after: Vec<(usize, usize)>,
    wins: Vec<(Sequence, Ratio)>,
}

struct Decision {
    after: Sequence,
    sequences: Range<Sequence>,
}

pub struct Stage {
    program: Program,
    /// For each situation at the start, its sequence and the column that holds its worth.
    starts: Vec<(Sequence, usize)>,
    /// By node and first reply. Each comes after the one that it follows.
    decisions: IndexMap<(NodeId, usize), Decision, FxBuildHasher>,
    spots: Vec<SpotPlays>,
    spot_ids: FxHashMap<Rc<Spot>, usize>,
    /// Whether the game broke its promise of perfect recall, without which nothing here is a proof.
    min_forgets: bool,
}

impl Stage {
    pub const FIRST_SPOT: usize = 0;

    pub fn new(node: NodeId, situations: usize) -> Self {
        let mut program = Program::new();
        let mut start = |_| {
            let sequence = program.add_row();
            (sequence, program.add_column([(sequence, Ratio::ONE)]))
        };
        let starts: Vec<_> = (0..situations).map(&mut start).collect();
        let weights = starts.iter().enumerate().map(|(at, start)| ((at, start.0), Ratio::ONE));
        let spot = Spot { next: Next::Secret(node), weights: weights.collect() };
        let spots = vec![SpotPlays { spot: Rc::new(spot), row: 0, plays: Vec::new() }];
        Self {
            program,
            starts,
            decisions: IndexMap::default(),
            spots,
            spot_ids: FxHashMap::default(),
            min_forgets: false,
        }
    }

    /// Grows with every play that is added.
    pub fn size(&self) -> usize {
        self.program.columns()
    }

    pub fn node(&self, spot: usize) -> Next {
        self.spot(spot).next
    }

    pub fn plays(&self, spot: usize) -> &[Play] {
        &self.spots[spot].plays
    }

    fn spot(&self, spot: usize) -> &Spot {
        &self.spots[spot].spot
    }

    pub fn solve<N: Scalar>(&mut self, belief: &Reach<N>, budget: &Budget) -> Result<Solution<N>> {
        let gains = belief.iter().map(|(at, chance)| (self.starts[*at].1, chance.clone()));
        self.program.solve(&gains.collect::<Vec<_>>(), budget)
    }

    /// Lets Max make this move at a spot, if he cannot yet. Gives its place among the plays there.
    pub fn allow_move(&mut self, spot: usize, node: NodeId, table: &Table, made: &Move) -> usize {
        let choice = Choice::Move(made.clone());
        if let Some(known) = self.plays(spot).iter().position(|play| play.choice == choice) {
            return known;
        }
        let exits = table.options[made.option].clone();
        let mut weights = vec![Vec::new(); exits.len()];
        for ((from, sequence), weight) in self.spot(spot).weights.clone() {
            for (exit, hop) in table.hops_under(from, made) {
                let last =
                    hop.reply().map_or(sequence, |at| self.sequence(node, table, at, sequence));
                weights[exit - exits.start]
                    .push(((hop.to(), last), weight.times(table.chance(hop))));
            }
        }
        let (mut wins, mut after, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for (exit, weights) in exits.zip(weights).filter(|(_, weights)| !weights.is_empty()) {
            match table.exits[exit] {
                Next::Win => wins.extend(weights.into_iter().map(|((_, last), win)| (last, win))),
                next => {
                    let (reached, scale) = self.find_spot(next, merged(weights));
                    after.push((exit, reached));
                    entries.push((self.spots[reached].row, -scale));
                }
            }
        }
        self.add_play(spot, choice, wins, after, entries);
        self.plays(spot).len() - 1
    }

    pub fn allow_guarantee(&mut self, spot: usize, index: usize, guarantee: &Guarantee) {
        let choice = Choice::Guarantee(index);
        if self.plays(spot).iter().all(|play| play.choice != choice) {
            let weights = self.spot(spot).weights.iter();
            let wins = weights
                .map(|((at, last), weight)| (*last, weight.times(&guarantee.wins[*at].exact)));
            self.add_play(spot, choice, wins.collect(), Vec::new(), Vec::new());
        }
    }

    fn add_play(
        &mut self,
        spot: usize,
        choice: Choice,
        wins: Vec<(Sequence, Ratio)>,
        after: Vec<(usize, usize)>,
        mut entries: Vec<(usize, Ratio)>,
    ) {
        let wins = merged(wins);
        entries.push((self.spots[spot].row, Ratio::ONE));
        entries.extend(wins.iter().map(|(sequence, win)| (*sequence, -win.clone())));
        let column = self.program.add_column(merged(entries));
        self.spots[spot].plays.push(Play { choice, column, after, wins });
    }

    /// The spot with these weights, and how many times its own weights they are.
    fn find_spot(
        &mut self,
        next: Next,
        mut weights: Vec<((usize, Sequence), Ratio)>,
    ) -> (usize, Ratio) {
        let scale = weights.iter().map(|(_, weight)| weight).max().cloned().unwrap_or(Ratio::ONE);
        weights.iter_mut().for_each(|(_, weight)| *weight = weight.over(&scale));
        let spot = Rc::new(Spot { next, weights });
        let id = self.spot_ids.entry(Rc::clone(&spot)).or_insert_with(|| {
            self.spots.push(SpotPlays { spot, row: self.program.add_row(), plays: Vec::new() });
            self.spots.len() - 1
        });
        (*id, scale)
    }

    fn sequence(&mut self, node: NodeId, table: &Table, reply: usize, after: Sequence) -> Sequence {
        let replies = table.decisions[table.decision_of(reply)].clone();
        let decision = self.decisions.entry((node, replies.start)).or_insert_with(|| {
            let first = self.program.rows();
            let rows: Vec<_> =
                replies.clone().map(|_| (self.program.add_row(), Ratio::ONE)).collect();
            self.program.add_column(rows.into_iter().chain([(after, -Ratio::ONE)]));
            Decision { after, sequences: first..first + replies.len() }
        });
        self.min_forgets |= decision.after != after;
        decision.sequences.start + (reply - replies.start)
    }
}
