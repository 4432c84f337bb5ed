//! The sequence form of the play between one open node and the next ones, as a linear program.
//!
//! It holds only the moves of Max's that a best response has asked for; wherever he has none he
//! loses. It holds all of Min's replies to those moves, so what it promises Max is always true.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::guarantee::{Guarantee, Strategy};
use super::lp::{Program, Solution};
use super::round::{Move, Next, NodeId};
use super::scalar::Scalar;
use super::table::{Reach, Table, merged};
use crate::base::{Budget, Result};
use crate::prob::Ratio;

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
}

/// A strategy of Min's within a stage.
#[derive(Clone)]
pub struct Defence<N> {
    /// The chance that the stage starts so and that Min makes all the replies, by sequence.
    sequences: Vec<N>,
    /// By node and first reply, the chances of the replies of each decision.
    pub mixes: Vec<((NodeId, usize), Vec<N>)>,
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
                (play.column, -1e-7 * (option as f64 + 1.0 / (share.max(0.0) + 0.1)))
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
        if !self.is_strategy(solution) {
            return Err(super::unproven());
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
            match table.exits[exit].next {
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
        debug_assert_eq!(decision.after, after, "Min must not forget a reply");
        decision.sequences.start + (reply - replies.start)
    }
}
