//! Solves a game one open node at a time.
//!
//! At each, a small linear program proposes a strategy for both sides. Max's best response to
//! Min's either proves it or shows moves that the program lacks. That response asks what the next
//! open nodes are worth, and what is proven about those is kept for every other path to them.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::corners::Corners;
use super::fork::Bound;
use super::guarantee::{Guarantee, Proven, Strategy};
use super::round::{Game, Move, Next, NodeId};
use super::scalar::Scalar;
use super::search::{Replies, Search};
use super::stage::Stage;
use super::table::{Reach, Table, mass};
use crate::base::{Budget, Result};
use crate::prob::Ratio;

pub struct Solver<'b, G> {
    pub game: G,
    /// Whether to take some time over making Max's strategy simple, because it will be shown.
    pub prefers_simple: bool,
    pub(super) budget: &'b Budget,
    pub(super) nodes: Vec<Node>,
    /// The chance of each situation at the first node.
    pub(super) start: Reach<Ratio>,
    pub(super) expanded: usize,
    /// How many stages are being solved, one inside another.
    pub(super) depth: usize,
}

#[derive(Default)]
pub(super) struct Node {
    pub table: Option<Rc<Table>>,
    pub proven: Proven,
    /// Taken out while the node is being solved.
    pub stage: Option<Box<Stage>>,
    corners: Option<Box<Corners>>,
    /// How often it has had to be solved.
    visits: usize,
}

impl<'b, G: Game> Solver<'b, G> {
    /// The game starts here, at an open node.
    pub const FIRST: NodeId = 0;

    /// `weights` says how likely each situation is at the start. None may be zero.
    pub fn new(game: G, weights: Vec<Ratio>, budget: &'b Budget) -> Self {
        let (start, _) = scaled(&weights.into_iter().enumerate().collect());
        Self {
            game,
            prefers_simple: false,
            budget,
            nodes: Vec::new(),
            start,
            expanded: 0,
            depth: 0,
        }
    }

    /// Max's chance with best play.
    pub fn value(&mut self) -> Result<Ratio> {
        let start = self.start.clone();
        // Holding Max to a high floor is quick, and gives a bound to show if the work is stopped.
        for quarters in [3, 2] {
            self.settle(Self::FIRST, &start, &Ratio::whole(quarters).over(&Ratio::whole(4)))?;
        }
        self.worth(Self::FIRST, &start)
    }

    /// Asks the game for every node, unless it has more than so many. Gives whether it did.
    pub fn visit_all(&mut self, most: usize) -> Result<bool> {
        let (mut waiting, mut seen) = (vec![Self::FIRST], FxHashSet::default());
        while let Some(node) = waiting.pop().filter(|_| seen.len() <= most) {
            for &exit in &self.table(node)?.exits {
                if let Next::Open(next) | Next::Secret(next) = exit {
                    waiting.extend(seen.insert(next).then_some(next));
                }
            }
        }
        Ok(seen.len() <= most)
    }

    pub(super) fn worth(&mut self, node: NodeId, reach: &Reach<Ratio>) -> Result<Ratio> {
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
        self.expanded += 1;
        if self.expanded.is_power_of_two() || self.expanded.is_multiple_of(2048) {
            self.report_progress();
        }
        Ok(Rc::clone(self.node(node).table.insert(Rc::new(table))))
    }

    /// The worth of an open node, or a proof that it is no more than `floor`.
    pub(super) fn settle(
        &mut self,
        node: NodeId,
        reach: &Reach<Ratio>,
        floor: &Ratio,
    ) -> Result<Bound<Ratio>> {
        if self.node(node).proven.is_complete {
            return self.recall(node, reach, floor);
        }
        let (belief, whole) = scaled(reach);
        let floor = floor.over(&whole);
        let mut bound = self.node(node).proven.bound(&belief);
        if !bound.is_tight && bound.most > floor {
            self.work_out(node, &belief, &floor)?;
            bound = self.node(node).proven.bound(&belief);
            if !bound.is_tight && bound.most > floor {
                return Err(super::unproven());
            }
            self.try_to_complete(node)?;
        }
        Ok(Bound { most: bound.most.times(&whole), ..bound })
    }

    /// Solves a node at all its corners, once it has been solved about as often as that would take.
    /// A node that is only ever held to a floor may never need its value, so this does not hurry.
    fn try_to_complete(&mut self, node: NodeId) -> Result<()> {
        let situations = self.table(node)?.situations();
        self.node(node).visits += 1;
        let visits = self.node(node).visits;
        if situations > Corners::MOST_SITUATIONS
            || visits < situations.max(4)
            || !visits.is_power_of_two()
        {
            return Ok(());
        }
        let corners = self.node(node).corners.take();
        let mut corners = corners.unwrap_or_else(|| Box::new(Corners::new(situations)));
        while corners.take_in(&self.nodes[node].proven.guarantees, 2 * visits) {
            self.budget.spend(corners.len().pow(2))?;
            let Some((belief, height)) = corners.unproven() else {
                self.node(node).proven.is_complete = true;
                return Ok(());
            };
            if self.node(node).proven.ceiling(&belief) > height {
                self.work_out(node, &belief, &height)?;
            }
            let proven = &self.nodes[node].proven;
            if proven.ceiling(&belief) == height {
                corners.prove();
            } else if proven.floor(&belief) == height {
                return Err(super::unproven());
            }
        }
        self.node(node).corners = Some(corners);
        Ok(())
    }

    /// What the guarantees so far win at an open node. It is quick, but may be too low.
    pub(super) fn recall<N: Scalar>(
        &mut self,
        node: NodeId,
        reach: &Reach<N>,
        _: &N,
    ) -> Result<Bound<N>> {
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
        self.depth += 1;
        let replies = self.mix(node, &mut stage, belief, floor);
        self.depth -= 1;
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
        let mut search = Search::new(Replies::default(), Self::settle);
        let mut found = search.best(self, node, belief, floor.max(&known))?;
        if let Some(made) = found.moves.pop() {
            let guarantee = self.follow(table, belief, made);
            self.node(node).proven.offer(belief, guarantee);
        }
        self.node(node).proven.cap(belief, found.bound.most.clone());
        Ok(())
    }

    /// The guarantee of making one move at a plain node and going on as well as is known.
    pub(super) fn follow(&mut self, table: &Table, belief: &Reach<Ratio>, made: Move) -> Guarantee {
        let even = (0..table.situations()).map(|at| (at, Ratio::ONE)).collect();
        let (exits, led) = (table.options[made.option].start, table.carry(belief, &made, &[]));
        let mut taken = vec![None; led.len()];
        for (at, (led, any)) in led.iter().zip(table.carry(&even, &made, &[])).enumerate() {
            if let Next::Open(next) = table.exits[exits + at] {
                let proven = &self.node(next).proven;
                taken[at] = proven.best(led).or_else(|| proven.best(&any)).map(|best| best.0);
            }
        }
        let win = |from| {
            let mut win = Ratio::ZERO;
            for (exit, hop) in table.hops_under(from, &made) {
                match (table.exits[exit], taken[exit - exits]) {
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
}

/// The same chances scaled to add up to 1, and what they added up to.
pub(super) fn scaled<N: Scalar>(reach: &Reach<N>) -> (Reach<N>, N) {
    let whole = mass(reach);
    (reach.iter().map(|(at, chance)| (*at, chance.over(&whole))).collect(), whole)
}
