//! The line of play that follows when both sides keep to their best strategies.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::guarantee::Strategy;
use super::round::{Game, Move, Next, NodeId};
use super::scalar::Scalar;
use super::search::Replies;
use super::solver::{Solver, scaled};
use super::stage::{Choice, Stage};
use super::table::{Reach, Table, mass};
use crate::base::Result;
use crate::prob::Ratio;

pub type PointId = usize;

/// A node on the line, with all that Max remembers there.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Point {
    node: NodeId,
    belief: Reach<Ratio>,
    /// The open node that began the stage, and the point at it if this is a later one.
    stage: (NodeId, Option<PointId>),
    guarantee: usize,
    spot: usize,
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
    points: IndexSet<Point, FxBuildHasher>,
    turns: FxHashMap<PointId, Rc<Turn>>,
    /// Min's strategy for the stage that begins at a point.
    defences: FxHashMap<PointId, Replies<Ratio>>,
}

/// A choice of Max's with its chance, and the spot or the guarantee behind each exit.
type Mix = Vec<(Ratio, Choice, Vec<(usize, usize)>)>;

impl<'a, 'b, G: Game> Line<'a, 'b, G> {
    /// The line of a solved game and its first point, unless Max never wins.
    pub fn new(solver: &'a mut Solver<'b, G>) -> (Self, Option<PointId>) {
        let (node, belief) = (Solver::<G>::FIRST, solver.start.clone());
        let best = solver.node(node).proven.best(&belief);
        let mut line = Self {
            solver,
            points: <_>::default(),
            turns: <_>::default(),
            defences: <_>::default(),
        };
        let first = best.map(|(guarantee, _)| line.open(node, belief, guarantee));
        (line, first)
    }

    pub fn turn(&mut self, id: PointId) -> Result<Rc<Turn>> {
        if let Some(turn) = self.turns.get(&id) {
            return Ok(Rc::clone(turn));
        }
        let point = self.points[id].clone();
        let table = self.solver.table(point.node)?;
        if point.stage.1.is_none() && !table.is_plain() {
            let defence = self.solver.work_out(point.node, &point.belief, &Ratio::ZERO)?;
            self.defences.insert(id, defence);
        }
        let defence = self.defences.get(&point.stage.1.unwrap_or(id));
        let replies = defence.and_then(|it| it.get(&point.node).cloned());
        let replies = replies.unwrap_or_else(|| table.even_replies());
        let mut moves = Vec::new();
        for (chance, choice, behind) in self.mix(&point, point.spot) {
            let Choice::Move(made) = choice else { continue };
            let exits = table.options[made.option].clone();
            let mut after = vec![Vec::new(); exits.len()];
            let reaches = table.carry(&point.belief, &made, &replies);
            for (exit, behind) in behind {
                let reach = &reaches[exit - exits.start];
                self.solver.budget.spend(20 * reach.len())?;
                if !reach.is_empty() {
                    after[exit - exits.start] =
                        self.after(id, &table, exit, behind, scaled(reach).0);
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
        table: &Table,
        exit: usize,
        behind: usize,
        belief: Reach<Ratio>,
    ) -> Vec<(Ratio, PointId)> {
        let point = self.points[id].clone();
        match table.exits[exit] {
            Next::Win => Vec::new(),
            Next::Open(node) if point.stage.1.is_none() && table.is_plain() => {
                vec![(Ratio::ONE, self.open(node, belief, behind))]
            }
            Next::Open(node) => {
                let mix = self.mix(&point, behind);
                let opened = |(chance, choice, _)| match choice {
                    Choice::Guarantee(index) => {
                        Some((chance, self.open(node, belief.clone(), index)))
                    }
                    Choice::Move(_) => None,
                };
                mix.into_iter().filter_map(opened).collect()
            }
            Next::Secret(node) => {
                let stage = (point.stage.0, point.stage.1.or(Some(id)));
                let point = Point { node, belief, stage, guarantee: point.guarantee, spot: behind };
                vec![(Ratio::ONE, self.points.insert_full(point).0)]
            }
        }
    }

    fn open(&mut self, node: NodeId, belief: Reach<Ratio>, guarantee: usize) -> PointId {
        self.points
            .insert_full(Point {
                node,
                belief,
                stage: (node, None),
                guarantee,
                spot: Stage::FIRST_SPOT,
            })
            .0
    }

    fn mix(&self, point: &Point, spot: usize) -> Mix {
        let node = &self.solver.nodes[point.stage.0];
        let columns = match &node.proven.guarantees[point.guarantee].strategy {
            Strategy::Pure(made, after) => {
                return vec![(Ratio::ONE, Choice::Move(made.clone()), after.clone())];
            }
            Strategy::Mixed(columns) => columns,
        };
        let plays = node.stage.iter().flat_map(|stage| stage.plays(spot));
        let weighed = plays.filter_map(|play| {
            let at = columns.binary_search_by_key(&play.column, |column| column.0).ok()?;
            Some((columns[at].1.clone(), play.choice.clone(), play.after.clone()))
        });
        let mut mix: Mix = weighed.collect();
        let whole = Ratio::total(mix.iter().map(|play| &play.0));
        mix.iter_mut().for_each(|play| play.0 = play.0.over(&whole));
        mix
    }
}

impl<G: Game> Solver<'_, G> {
    /// If the first node has a single exit, and that leads to a public choice of Max's: that node,
    /// and what each option there makes the game worth.
    pub fn first_choice(&mut self) -> Result<Option<(NodeId, Vec<Ratio>)>> {
        let first = self.table(Self::FIRST)?;
        let [Next::Open(node)] = first.exits[..] else { return Ok(None) };
        let table = self.table(node)?;
        if !first.is_public_choice() || !table.is_public_choice() {
            return Ok(None);
        }
        let reach = first.carry(&self.start, &Move::public(0), &[]).concat();
        let mut worths = vec![Ratio::ZERO; table.options.len()];
        for (option, (worth, exits)) in worths.iter_mut().zip(&table.options).enumerate() {
            for (exit, reach) in exits.clone().zip(table.carry(&reach, &Move::public(option), &[]))
            {
                worth.add(&match table.exits[exit] {
                    Next::Open(next) if !reach.is_empty() => self.worth(next, &reach)?,
                    _ => mass(&reach),
                });
            }
        }
        Ok(Some((node, worths)))
    }
}
