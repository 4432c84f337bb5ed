//! The sequence form of the play between one open node and the next ones, as a linear program.
//!
//! It holds only the moves of Max's that a best response has asked for; wherever he has none he
//! loses. It holds all of Min's replies to those moves, so what it promises Max is always true.

mod strategies;

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::lp::{LinearProgram, Solution};
use super::round::{Move, Next, NodeId};
use super::scalar::Scalar;
use super::transitions::{Belief, TransitionTable, merged};
use super::value_function::AlphaVector;
use crate::base::{Budget, Result};
use crate::prob::Ratio;
pub use strategies::MinStrategy;

/// Min's last reply, or before his first one the situation at the start. It is a row of the program.
type Sequence = usize;

/// All that Max knows at one of his turns: the node, and how likely chance and his own moves make
/// each situation after each sequence. Histories that agree on this, up to scale, are merged.
#[derive(Clone, PartialEq, Eq, Hash)]
struct InformationSet {
    next: Next,
    weights: Vec<((usize, Sequence), Ratio)>,
}

struct InformationSetActions {
    set: Rc<InformationSet>,
    row: usize,
    actions: Vec<Action>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum ActionKind {
    Move(Move),
    /// At an open node that ends the subgame, one of its alpha vectors.
    AlphaVector(usize),
}

pub struct Action {
    pub choice: ActionKind,
    pub column: usize,
    /// The information set behind each exit.
    pub after: Vec<(usize, usize)>,
    wins: Vec<(Sequence, Ratio)>,
}

struct Decision {
    after: Sequence,
    sequences: Range<Sequence>,
}

pub struct Subgame {
    program: LinearProgram,
    /// For each situation at the start, its sequence and the column that holds its value.
    starts: Vec<(Sequence, usize)>,
    /// By node and first reply. Each comes after the one that it follows.
    decisions: IndexMap<(NodeId, usize), Decision, FxBuildHasher>,
    sets: Vec<InformationSetActions>,
    set_ids: FxHashMap<Rc<InformationSet>, usize>,
    /// Whether the game broke its promise of perfect recall, without which nothing here is a proof.
    min_forgets: bool,
}

impl Subgame {
    pub const FIRST_SET: usize = 0;

    pub fn new(node: NodeId, situations: usize) -> Self {
        let mut program = LinearProgram::new();
        let mut start = |_| {
            let sequence = program.add_row();
            (sequence, program.add_column([(sequence, Ratio::ONE)]))
        };
        let starts: Vec<_> = (0..situations).map(&mut start).collect();
        let weights = starts.iter().enumerate().map(|(at, start)| ((at, start.0), Ratio::ONE));
        let set = InformationSet { next: Next::Secret(node), weights: weights.collect() };
        let sets = vec![InformationSetActions { set: Rc::new(set), row: 0, actions: Vec::new() }];
        Self {
            program,
            starts,
            decisions: IndexMap::default(),
            sets,
            set_ids: FxHashMap::default(),
            min_forgets: false,
        }
    }

    /// Grows with every action that is added.
    pub fn size(&self) -> usize {
        self.program.columns()
    }

    pub fn node(&self, set: usize) -> Next {
        self.set(set).next
    }

    pub fn actions(&self, set: usize) -> &[Action] {
        &self.sets[set].actions
    }

    fn set(&self, set: usize) -> &InformationSet {
        &self.sets[set].set
    }

    pub fn solve<N: Scalar>(&mut self, belief: &Belief<N>, budget: &Budget) -> Result<Solution<N>> {
        let gains = belief.iter().map(|(at, chance)| (self.starts[*at].1, chance.clone()));
        self.program.solve(&gains.collect::<Vec<_>>(), budget)
    }

    /// Lets Max make this move here, if he cannot yet. Gives its place among the set's actions.
    pub fn allow_move(
        &mut self,
        set: usize,
        node: NodeId,
        table: &TransitionTable,
        made: &Move,
    ) -> usize {
        let choice = ActionKind::Move(made.clone());
        if let Some(known) = self.actions(set).iter().position(|action| action.choice == choice) {
            return known;
        }
        let exits = table.options[made.option].clone();
        let mut weights = vec![Vec::new(); exits.len()];
        for ((from, sequence), weight) in self.set(set).weights.clone() {
            for (exit, transition) in table.transitions_under(from, made) {
                let last = transition
                    .reply()
                    .map_or(sequence, |at| self.sequence(node, table, at, sequence));
                weights[exit - exits.start]
                    .push(((transition.to(), last), weight.times(table.chance(transition))));
            }
        }
        let (mut wins, mut after, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for (exit, weights) in exits.zip(weights).filter(|(_, weights)| !weights.is_empty()) {
            match table.exits[exit] {
                Next::Win => wins.extend(weights.into_iter().map(|((_, last), win)| (last, win))),
                next => {
                    let (reached, scale) = self.find_set(next, merged(weights));
                    after.push((exit, reached));
                    entries.push((self.sets[reached].row, -scale));
                }
            }
        }
        self.add_action(set, choice, wins, after, entries);
        self.actions(set).len() - 1
    }

    pub fn allow_vector(&mut self, set: usize, index: usize, vector: &AlphaVector) {
        let choice = ActionKind::AlphaVector(index);
        if self.actions(set).iter().all(|action| action.choice != choice) {
            let weights = self.set(set).weights.iter();
            let wins =
                weights.map(|((at, last), weight)| (*last, weight.times(&vector.wins[*at].exact)));
            self.add_action(set, choice, wins.collect(), Vec::new(), Vec::new());
        }
    }

    fn add_action(
        &mut self,
        set: usize,
        choice: ActionKind,
        wins: Vec<(Sequence, Ratio)>,
        after: Vec<(usize, usize)>,
        mut entries: Vec<(usize, Ratio)>,
    ) {
        let wins = merged(wins);
        entries.push((self.sets[set].row, Ratio::ONE));
        entries.extend(wins.iter().map(|(sequence, win)| (*sequence, -win.clone())));
        let column = self.program.add_column(merged(entries));
        self.sets[set].actions.push(Action { choice, column, after, wins });
    }

    /// The information set with these weights, and how many times its own weights they are.
    fn find_set(
        &mut self,
        next: Next,
        mut weights: Vec<((usize, Sequence), Ratio)>,
    ) -> (usize, Ratio) {
        let scale = weights.iter().map(|(_, weight)| weight).max().cloned().unwrap_or(Ratio::ONE);
        weights.iter_mut().for_each(|(_, weight)| *weight = weight.over(&scale));
        let set = Rc::new(InformationSet { next, weights });
        let id = self.set_ids.entry(Rc::clone(&set)).or_insert_with(|| {
            self.sets.push(InformationSetActions {
                set,
                row: self.program.add_row(),
                actions: Vec::new(),
            });
            self.sets.len() - 1
        });
        (*id, scale)
    }

    fn sequence(
        &mut self,
        node: NodeId,
        table: &TransitionTable,
        reply: usize,
        after: Sequence,
    ) -> Sequence {
        let replies = table.decisions[table.decision_of(reply)].clone();
        let after =
            table.reply_before(reply).map_or(after, |it| self.sequence(node, table, it, after));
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
