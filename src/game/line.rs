//! The line of play that follows when both sides keep to their best strategies.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::best_response::Replies;
use super::round::{Game, Move, Next, NodeId};
use super::scalar::Scalar;
use super::solver::{Solver, normalised};
use super::subgame::{ActionKind, Subgame};
use super::transitions::{Belief, TransitionTable, mass, merged};
use super::value_function::MaxStrategy;
use crate::base::Result;
use crate::prob::Ratio;

pub type PointId = usize;

/// A node on the line, with all that Max remembers there.
#[derive(Clone, PartialEq, Eq, Hash)]
struct LinePoint {
    node: NodeId,
    belief: Belief<Ratio>,
    /// The open node that began the subgame, and the point at it if this is a later one.
    subgame: (NodeId, Option<PointId>),
    vector: usize,
    set: usize,
}

/// What both sides do at a point.
pub struct Turn {
    pub node: NodeId,
    /// The chance of each of Min's replies.
    pub replies: Vec<Ratio>,
    /// There are none if Max cannot win any more.
    pub moves: Vec<Played>,
}

pub struct Played {
    pub chance: Ratio,
    pub made: Move,
    /// For each exit of the move, the points at which Max goes on, each with its chance.
    /// There are none if he has won, or cannot win any more.
    pub after: Vec<Vec<(Ratio, PointId)>>,
}

pub struct Line<'a, 'b, G> {
    pub solver: &'a mut Solver<'b, G>,
    points: IndexSet<LinePoint, FxBuildHasher>,
    turns: FxHashMap<PointId, Rc<Turn>>,
    /// Min's strategy for the subgame that begins at a point.
    min_strategies: FxHashMap<PointId, Replies<Ratio>>,
}

/// A choice of Max's with its chance, and the information set or the alpha vector behind each exit.
type Mix = Vec<(Ratio, ActionKind, Vec<(usize, usize)>)>;

impl<'a, 'b, G: Game> Line<'a, 'b, G> {
    /// The line of a solved game and its first point, unless Max never wins.
    pub fn new(solver: &'a mut Solver<'b, G>) -> (Self, Option<PointId>) {
        let (node, belief) = (Solver::<G>::FIRST, solver.start.clone());
        let best = solver.node(node).bounds.best(&belief);
        let mut line = Self {
            solver,
            points: <_>::default(),
            turns: <_>::default(),
            min_strategies: <_>::default(),
        };
        let first = best.map(|(vector, _)| line.open(node, belief, vector));
        (line, first)
    }

    pub fn turn(&mut self, id: PointId) -> Result<Rc<Turn>> {
        if let Some(turn) = self.turns.get(&id) {
            return Ok(Rc::clone(turn));
        }
        let point = self.points[id].clone();
        let table = self.solver.table(point.node)?;
        if point.subgame.1.is_none() && !table.needs_no_mixing() {
            let min_strategy = self.solver.solve_node(point.node, &point.belief, &Ratio::ZERO)?;
            self.min_strategies.insert(id, min_strategy);
        }
        let min_strategy = self.min_strategies.get(&point.subgame.1.unwrap_or(id));
        let replies = min_strategy.and_then(|it| it.get(&point.node).cloned());
        let replies = replies.unwrap_or_else(|| table.even_replies());
        let mut moves = Vec::new();
        for (chance, choice, behind) in self.mix(&point, point.set) {
            let ActionKind::Move(made) = choice else { continue };
            let exits = table.options[made.option].clone();
            let mut after = vec![Vec::new(); exits.len()];
            let reaches = table.carry(&point.belief, &made, &replies);
            for (exit, behind) in behind {
                let reach = &reaches[exit - exits.start];
                self.solver.budget.spend(20 * reach.len())?;
                if !reach.is_empty() {
                    after[exit - exits.start] =
                        self.after(id, &table, exit, behind, normalised(reach).0);
                }
            }
            moves.push(Played { chance, made, after });
        }
        let turn = Rc::new(Turn { node: point.node, replies, moves });
        Ok(Rc::clone(self.turns.entry(id).or_insert(turn)))
    }

    fn after(
        &mut self,
        id: PointId,
        table: &TransitionTable,
        exit: usize,
        behind: usize,
        belief: Belief<Ratio>,
    ) -> Vec<(Ratio, PointId)> {
        let point = self.points[id].clone();
        match table.exits[exit] {
            Next::Win => Vec::new(),
            Next::Open(node) if point.subgame.1.is_none() && table.needs_no_mixing() => {
                vec![(Ratio::ONE, self.open(node, belief, behind))]
            }
            Next::Open(node) => {
                let mix = self.mix(&point, behind);
                let opened = |(chance, choice, _)| match choice {
                    ActionKind::AlphaVector(index) => {
                        Some((chance, self.open(node, belief.clone(), index)))
                    }
                    ActionKind::Move(_) => None,
                };
                mix.into_iter().filter_map(opened).collect()
            }
            Next::Secret(node) => {
                let subgame = (point.subgame.0, point.subgame.1.or(Some(id)));
                let point = LinePoint { node, belief, subgame, vector: point.vector, set: behind };
                vec![(Ratio::ONE, self.points.insert_full(point).0)]
            }
        }
    }

    fn open(&mut self, node: NodeId, belief: Belief<Ratio>, vector: usize) -> PointId {
        self.points
            .insert_full(LinePoint {
                node,
                belief,
                subgame: (node, None),
                vector,
                set: Subgame::FIRST_SET,
            })
            .0
    }

    fn mix(&self, point: &LinePoint, set: usize) -> Mix {
        let node = &self.solver.nodes[point.subgame.0];
        let columns = match &node.bounds.vectors[point.vector].strategy {
            MaxStrategy::Pure(made, after) => {
                return vec![(Ratio::ONE, ActionKind::Move(made.clone()), after.clone())];
            }
            MaxStrategy::Mixed(columns) => columns,
        };
        let actions = node.subgame.iter().flat_map(|subgame| subgame.actions(set));
        let weighed = actions.filter_map(|action| {
            let at = columns.binary_search_by_key(&action.column, |column| column.0).ok()?;
            Some((columns[at].1.clone(), action.choice.clone(), action.after.clone()))
        });
        let mut mix: Mix = weighed.collect();
        let whole = Ratio::total(mix.iter().map(|action| &action.0));
        mix.iter_mut().for_each(|action| action.0 = action.0.over(&whole));
        mix
    }
}

impl<G: Game> Solver<'_, G> {
    /// If nobody has a say and play can only go one way up to the first node that `is_wanted`, and
    /// that is a public choice of Max's: the nodes up to it, and what each option there makes the game worth.
    pub fn first_choice(
        &mut self,
        is_wanted: impl Fn(&G, NodeId) -> bool,
    ) -> Result<Option<(Vec<NodeId>, Vec<Ratio>)>> {
        let (mut path, mut reach, mut won) = (vec![Self::FIRST], self.start.clone(), Ratio::ZERO);
        let mut table = self.table(Self::FIRST)?;
        while !is_wanted(&self.game, path[path.len() - 1]) {
            let mut onward = table.exits.iter().filter(|&&next| next != Next::Win);
            let Some(&next @ Next::Open(node)) = onward.next() else { return Ok(None) };
            if !table.is_public_choice() || table.options.len() > 1 || onward.any(|&it| it != next)
            {
                return Ok(None);
            }
            let carried = table.exits.iter().zip(table.carry(&reach, &Move::public(0), &[]));
            let (wins, rest): (Vec<_>, Vec<_>) = carried.partition(|it| *it.0 == Next::Win);
            wins.iter().for_each(|it| won += mass(&it.1));
            reach = merged(rest.into_iter().flat_map(|it| it.1).collect());
            path.push(node);
            table = self.table(node)?;
        }
        if !table.is_public_choice() {
            return Ok(None);
        }
        let mut values = vec![won; table.options.len()];
        for (option, (value, exits)) in values.iter_mut().zip(&table.options).enumerate() {
            for (exit, reach) in exits.clone().zip(table.carry(&reach, &Move::public(option), &[]))
            {
                value.add(&match table.exits[exit] {
                    Next::Open(next) if !reach.is_empty() => self.value_at(next, &reach)?,
                    _ => mass(&reach),
                });
            }
        }
        Ok(Some((path, values)))
    }
}
