//! Solves a game one open node at a time.
//!
//! At each, a small linear program proposes a strategy for both sides. Max's best response to
//! Min's either proves it or shows moves that the program lacks. That response asks what the next
//! open nodes are worth, and what is proven about those is kept for every other path to them.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::guarantee::{Guarantee, Proven, Strategy};
use super::round::{Game, Move, Next, NodeId};
use super::scalar::Scalar;
use super::search::{Bound, Replies, Search};
use super::stage::{Defence, Stage};
use super::table::{Reach, Table, mass, merged};
use crate::base::{Budget, Result};
use crate::prob::Ratio;

pub struct Solver<'b, G> {
    pub game: G,
    pub(super) budget: &'b Budget,
    pub(super) nodes: Vec<Node>,
}

#[derive(Default)]
pub(super) struct Node {
    pub table: Option<Rc<Table>>,
    pub proven: Proven,
    /// Taken out while the node is being solved.
    pub stage: Option<Box<Stage>>,
}

impl<'b, G: Game> Solver<'b, G> {
    pub fn new(game: G, budget: &'b Budget) -> Self {
        Self { game, budget, nodes: Vec::new() }
    }

    /// Max's chance with best play from an open node, where each situation is so likely.
    pub fn value(&mut self, node: NodeId, reach: &Reach<Ratio>) -> Result<Ratio> {
        let bound = self.settle(node, reach, &Ratio::ZERO)?;
        if bound.is_tight { Ok(bound.most) } else { Err(super::unproven()) }
    }

    pub(super) fn node(&mut self, node: NodeId) -> &mut Node {
        if node >= self.nodes.len() {
            self.nodes.resize_with(node + 1, Node::default);
        }
        &mut self.nodes[node]
    }

    pub(super) fn table(&mut self, node: NodeId) -> Result<Rc<Table>> {
        if let Some(table) = &self.node(node).table {
            return Ok(Rc::clone(table));
        }
        let table = Table::new(self.game.round(node, self.budget)?);
        Ok(Rc::clone(self.node(node).table.insert(Rc::new(table))))
    }

    /// The worth of an open node, or a proof that it is no more than `floor`.
    fn settle(
        &mut self,
        node: NodeId,
        reach: &Reach<Ratio>,
        floor: &Ratio,
    ) -> Result<Bound<Ratio>> {
        let (belief, whole) = scaled(reach);
        let floor = floor.over(&whole);
        let mut bound = self.node(node).proven.bound(&belief);
        if !bound.is_tight && bound.most > floor {
            self.work_out(node, &belief, &floor)?;
            bound = self.node(node).proven.bound(&belief);
            if !bound.is_tight && bound.most > floor {
                return Err(super::unproven());
            }
        }
        Ok(Bound { most: bound.most.times(&whole), ..bound })
    }

    /// What the guarantees so far win at an open node. It is quick, but may be too low.
    fn recall<N: Scalar>(&mut self, node: NodeId, reach: &Reach<N>, _: &N) -> Result<Bound<N>> {
        let proven = &self.node(node).proven;
        let (most, work) = (proven.floor(reach), proven.guarantees.len() * reach.len());
        self.budget.spend(work)?;
        Ok(Bound { most, is_tight: true })
    }

    /// Finds a strategy of Min's that holds Max to the node's value, or else to `floor`.
    pub(super) fn work_out(
        &mut self,
        node: NodeId,
        belief: &Reach<Ratio>,
        floor: &Ratio,
    ) -> Result<Replies<Ratio>> {
        let table = self.table(node)?;
        if table.is_plain() {
            self.choose(node, &table, belief, floor)?;
            return Ok(Replies::default());
        }
        let stage = self.node(node).stage.take();
        let mut stage = stage.unwrap_or_else(|| Box::new(Stage::new(node, table.situations())));
        let replies = self.mix(node, &mut stage, belief, floor);
        self.node(node).stage = Some(stage);
        replies
    }

    /// Where Min has no say, Max takes the best move.
    fn choose(
        &mut self,
        node: NodeId,
        table: &Table,
        belief: &Reach<Ratio>,
        floor: &Ratio,
    ) -> Result<()> {
        let known = self.node(node).proven.floor(belief);
        let mut search = Search::new(self, Replies::default(), Self::settle);
        let mut found = search.best(node, belief, floor.max(&known))?;
        if let Some(made) = found.moves.pop() {
            let guarantee = self.follow(table, belief, made);
            self.node(node).proven.offer(belief, guarantee);
        }
        self.node(node).proven.cap(belief, found.bound.most);
        Ok(())
    }

    /// The guarantee of making one move at a plain node and going on as well as is known.
    pub(super) fn follow(&mut self, table: &Table, belief: &Reach<Ratio>, made: Move) -> Guarantee {
        let even = (0..table.situations()).map(|at| (at, Ratio::ONE)).collect();
        let (exits, led) = (table.options[made.option].start, carry(table, belief, &made));
        let mut taken = vec![None; led.len()];
        for (at, (led, any)) in led.iter().zip(carry(table, &even, &made)).enumerate() {
            if let Next::Open(next) = table.exits[exits + at].next {
                let proven = &self.node(next).proven;
                taken[at] = proven.best(led).or_else(|| proven.best(&any)).map(|best| best.0);
            }
        }
        let win = |from| {
            let mut win = Ratio::ZERO;
            for (exit, hop) in table.hops_under(from, &made) {
                match (table.exits[exit].next, taken[exit - exits]) {
                    (Next::Win, _) => win.add(table.chance(hop)),
                    (Next::Open(next), Some(index)) => {
                        let wins = &self.nodes[next].proven.guarantees[index].wins;
                        win.add_product(table.chance(hop), &wins[hop.to()].exact);
                    }
                    _ => {}
                }
            }
            win.into()
        };
        let wins = (0..table.situations()).map(win).collect();
        let after =
            taken.iter().enumerate().filter_map(|(at, index)| Some((exits + at, (*index)?)));
        Guarantee { wins, strategy: Strategy::Pure(made, after.collect()) }
    }

    fn mix(
        &mut self,
        node: NodeId,
        stage: &mut Stage,
        belief: &Reach<Ratio>,
        floor: &Ratio,
    ) -> Result<Replies<Ratio>> {
        let rough: Reach<f64> = belief.iter().map(|(at, chance)| (*at, chance.approx())).collect();
        loop {
            while self.grow_roughly(node, stage, &rough, floor.approx())? {}
            let solution = stage.solve(belief, self.budget)?;
            let guarantee = stage.guarantee(&solution, self.budget)?;
            let floor = guarantee.worth(belief).max(floor.clone());
            self.node(node).proven.offer(belief, guarantee);

            let defence = stage.defence(belief, &solution);
            let replies = self.replies(&defence)?;
            let found =
                Search::new(self, replies.clone(), Self::settle).best(node, belief, &floor)?;
            self.node(node).proven.cap(belief, found.bound.most);
            if found.moves.is_empty() {
                return Ok(replies);
            }
            let mut search = Search::new(self, replies, Self::recall);
            if !grow(stage, &mut search, node, &defence, &found.moves)? {
                return Err(super::unproven());
            }
        }
    }

    /// One pass in floats that proves nothing, but finds most of the moves. False if it found none.
    fn grow_roughly(
        &mut self,
        node: NodeId,
        stage: &mut Stage,
        belief: &Reach<f64>,
        floor: f64,
    ) -> Result<bool> {
        let solution = stage.solve(belief, self.budget)?;
        let defence = stage.defence(belief, &solution);
        let replies = self.replies(&defence)?;
        let mut search = Search::new(self, replies, Self::recall);
        let found = search.best(node, belief, &(floor.max(solution.prices[0]) + 1e-9))?;
        grow(stage, &mut search, node, &defence, &found.moves)
    }

    fn replies<N: Scalar>(&mut self, defence: &Defence<N>) -> Result<Replies<N>> {
        let mut replies = Replies::default();
        for ((node, first), mix) in &defence.mixes {
            let table = self.table(*node)?;
            let all = replies.entry(*node).or_insert_with(|| table.even_replies());
            all[*first..][..mix.len()].clone_from_slice(mix);
        }
        Ok(replies)
    }
}

/// Adds these first moves to the stage, each with Max's best response all the way down.
/// False if all of that was there already.
fn grow<G: Game, N: Scalar>(
    stage: &mut Stage,
    search: &mut Search<G, N>,
    node: NodeId,
    defence: &Defence<N>,
    moves: &[Move],
) -> Result<bool> {
    let size = stage.size();
    let mut defence = defence.clone();
    let mut waiting: Vec<_> =
        moves.iter().map(|made| (Stage::FIRST_SPOT, node, made.clone())).collect();
    let mut visited = FxHashSet::default();
    while let Some((spot, node, made)) = waiting.pop() {
        let play = stage.allow_move(spot, node, &*search.solver.table(node)?, &made);
        stage.extend(&mut defence);
        for (_, spot) in stage.plays(spot)[play].after.clone() {
            if !visited.insert(spot) {
                continue;
            }
            let (reach, _) = scaled(&stage.reach(spot, &defence));
            search.solver.budget.spend(reach.len() * 10)?;
            match stage.node(spot) {
                Next::Secret(node) => {
                    let best = search.best(node, &reach, &N::ZERO)?.moves.pop();
                    waiting.extend(best.map(|made| (spot, node, made)));
                }
                Next::Open(node) => {
                    let proven = &search.solver.node(node).proven;
                    if let Some((index, _)) = proven.best(&reach) {
                        stage.allow_guarantee(spot, index, &proven.guarantees[index]);
                    }
                }
                Next::Win => {}
            }
        }
    }
    Ok(stage.size() > size)
}

/// The same chances scaled to add up to 1, and what they added up to.
pub(super) fn scaled<N: Scalar>(reach: &Reach<N>) -> (Reach<N>, N) {
    let whole = mass(reach);
    (reach.iter().map(|(at, chance)| (*at, chance.over(&whole))).collect(), whole)
}

/// What leaves a plain node by each exit of a move.
pub(super) fn carry(table: &Table, reach: &Reach<Ratio>, made: &Move) -> Vec<Reach<Ratio>> {
    let exits = &table.options[made.option];
    let mut carried = vec![Vec::new(); exits.len()];
    for (from, chance) in reach {
        for (exit, hop) in table.hops_under(*from, made) {
            carried[exit - exits.start].push((hop.to(), chance.times(table.chance(hop))));
        }
    }
    carried.into_iter().map(merged).collect()
}
