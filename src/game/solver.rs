//! Solves a game one open node at a time.
//!
//! At each, a small linear program proposes a strategy for both sides. Max's best response to
//! Min's either proves it or shows moves that the program lacks. That response asks what the next
//! open nodes are worth, and what is proven about those is kept for every other path to them.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::best_response::{BestResponse, Replies};
use super::envelope::Envelope;
use super::expansion::UpperBound;
use super::round::{Game, Move, Next, NodeId};
use super::scalar::Scalar;
use super::subgame::Subgame;
use super::transitions::{Belief, TransitionTable, mass};
use super::value_function::{AlphaVector, MaxStrategy, ValueFunction};
use crate::base::{Budget, Result};
use crate::prob::Ratio;

pub struct Solver<'b, G> {
    pub game: G,
    /// Whether to take some time over making Max's strategy simple, because it will be shown.
    pub prefers_simple: bool,
    pub(super) budget: &'b Budget,
    pub(super) nodes: Vec<NodeRecord>,
    /// The chance of each situation at the first node.
    pub(super) start: Belief<Ratio>,
    pub(super) expanded: usize,
    /// How many subgames are being solved, one inside another.
    pub(super) depth: usize,
}

#[derive(Default)]
pub(super) struct NodeRecord {
    pub table: Option<Rc<TransitionTable>>,
    pub bounds: ValueFunction,
    /// Taken out while the node is being solved.
    pub subgame: Option<Box<Subgame>>,
    envelope: Option<Box<Envelope>>,
    /// How often it has had to be solved.
    visits: usize,
}

impl<'b, G: Game> Solver<'b, G> {
    /// The game starts here, at an open node.
    pub const FIRST: NodeId = 0;

    /// `weights` says how likely each situation is at the start. None may be zero.
    pub fn new(game: G, weights: Vec<Ratio>, budget: &'b Budget) -> Self {
        let (start, _) = normalised(&weights.into_iter().enumerate().collect());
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
            self.solve_above(Self::FIRST, &start, &Ratio::whole(quarters).over(&Ratio::whole(4)))?;
        }
        self.value_at(Self::FIRST, &start)
    }

    /// Proves the value, or else that it is no more than `floor`. `bounds` then tells which.
    pub fn value_above(&mut self, floor: &Ratio) -> Result<()> {
        self.solve_above(Self::FIRST, &self.start.clone(), floor).map(drop)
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

    pub(super) fn value_at(&mut self, node: NodeId, reach: &Belief<Ratio>) -> Result<Ratio> {
        let bound = self.solve_above(node, reach, &Ratio::ZERO)?;
        if bound.is_tight { Ok(bound.upper) } else { Err(super::unproven()) }
    }

    pub(super) fn node(&mut self, node: NodeId) -> &mut NodeRecord {
        if node >= self.nodes.len() {
            self.nodes.resize_with(node + 1, NodeRecord::default);
        }
        &mut self.nodes[node]
    }

    pub(super) fn table(&mut self, node: NodeId) -> Result<Rc<TransitionTable>> {
        if let Some(table) = &self.node(node).table {
            return Ok(Rc::clone(table));
        }
        let before = self.budget.spent();
        let table = TransitionTable::new(self.game.round(node, self.budget)?);
        self.expanded += 1;
        let was_long = self.budget.spent() - before > 1_000_000;
        if was_long || self.expanded.is_power_of_two() || self.expanded.is_multiple_of(2048) {
            self.report_progress();
        }
        Ok(Rc::clone(self.node(node).table.insert(Rc::new(table))))
    }

    /// The value of an open node, or a proof that it is no more than `floor`.
    pub(super) fn solve_above(
        &mut self,
        node: NodeId,
        reach: &Belief<Ratio>,
        floor: &Ratio,
    ) -> Result<UpperBound<Ratio>> {
        if self.node(node).bounds.is_complete {
            return self.known_value(node, reach, floor);
        }
        let (belief, whole) = normalised(reach);
        let floor = floor.over(&whole);
        let mut bound = self.node(node).bounds.bound(&belief);
        if !bound.is_tight && bound.upper > floor {
            self.solve_node(node, &belief, &floor)?;
            bound = self.node(node).bounds.bound(&belief);
            if !bound.is_tight && bound.upper > floor {
                return Err(super::unproven());
            }
            self.try_to_complete(node)?;
        }
        Ok(UpperBound { upper: bound.upper.times(&whole), ..bound })
    }

    /// Solves a node at all its vertices, once it has been solved about as often as that would take.
    /// A node that is only ever held to a floor may never need its value, so this does not hurry.
    fn try_to_complete(&mut self, node: NodeId) -> Result<()> {
        let situations = self.table(node)?.situations();
        self.node(node).visits += 1;
        let visits = self.node(node).visits;
        if situations > Envelope::MOST_SITUATIONS
            || visits < situations.max(4)
            || !visits.is_power_of_two()
        {
            return Ok(());
        }
        let envelope = self.node(node).envelope.take();
        let mut envelope = envelope.unwrap_or_else(|| Box::new(Envelope::new(situations)));
        while envelope.take_in(&self.nodes[node].bounds.vectors, 2 * visits) {
            self.budget.spend(envelope.len().pow(2))?;
            let Some((belief, height)) = envelope.unproven() else {
                self.node(node).bounds.is_complete = true;
                return Ok(());
            };
            if self.node(node).bounds.upper_bound(&belief) > height {
                self.solve_node(node, &belief, &height)?;
            }
            let bounds = &self.nodes[node].bounds;
            if bounds.upper_bound(&belief) == height {
                envelope.prove();
            } else if bounds.lower_bound(&belief) == height {
                return Err(super::unproven());
            }
        }
        self.node(node).envelope = Some(envelope);
        Ok(())
    }

    /// What the alpha vectors so far win at an open node. It is quick, but may be too low.
    pub(super) fn known_value<N: Scalar>(
        &mut self,
        node: NodeId,
        reach: &Belief<N>,
        _: &N,
    ) -> Result<UpperBound<N>> {
        let bounds = &self.node(node).bounds;
        let (upper, work) = (bounds.lower_bound(reach), bounds.vectors.len() * reach.len());
        self.budget.spend(work)?;
        Ok(UpperBound { upper, is_tight: true })
    }

    /// Finds a strategy of Min's that holds Max to the node's value, or else to `floor`.
    pub(super) fn solve_node(
        &mut self,
        node: NodeId,
        belief: &Belief<Ratio>,
        floor: &Ratio,
    ) -> Result<Replies<Ratio>> {
        let table = self.table(node)?;
        if table.needs_no_mixing() {
            self.solve_pure(node, &table, belief, floor)?;
            return Ok(Replies::default());
        }
        let subgame = self.node(node).subgame.take();
        let mut subgame =
            subgame.unwrap_or_else(|| Box::new(Subgame::new(node, table.situations())));
        self.depth += 1;
        let replies = self.generate_columns(node, &mut subgame, belief, floor);
        self.depth -= 1;
        self.node(node).subgame = Some(subgame);
        replies
    }

    /// Where Min has no say, Max takes the best move.
    fn solve_pure(
        &mut self,
        node: NodeId,
        table: &TransitionTable,
        belief: &Belief<Ratio>,
        floor: &Ratio,
    ) -> Result<()> {
        let known = self.node(node).bounds.lower_bound(belief);
        let mut search = BestResponse::new(Replies::default(), Self::solve_above);
        let mut found = search.best(self, node, belief, floor.max(&known))?;
        if let Some(made) = found.moves.pop() {
            let vector = self.pure_vector(table, belief, made);
            self.node(node).bounds.offer(belief, vector);
        }
        self.node(node).bounds.cap_at(belief, found.bound.upper.clone());
        Ok(())
    }

    /// The alpha vector of making one move where Max need not mix, and going on as well as is known.
    pub(super) fn pure_vector(
        &mut self,
        table: &TransitionTable,
        belief: &Belief<Ratio>,
        made: Move,
    ) -> AlphaVector {
        let even = (0..table.situations()).map(|at| (at, Ratio::ONE)).collect();
        let (exits, led) = (table.options[made.option].start, table.carry(belief, &made, &[]));
        let mut taken = vec![None; led.len()];
        for (at, (led, any)) in led.iter().zip(table.carry(&even, &made, &[])).enumerate() {
            if let Next::Open(next) = table.exits[exits + at] {
                let bounds = &self.node(next).bounds;
                taken[at] = bounds.best(led).or_else(|| bounds.best(&any)).map(|best| best.0);
            }
        }
        let win = |from| {
            let mut win = Ratio::ZERO;
            for (exit, transition) in table.transitions_under(from, &made) {
                match (table.exits[exit], taken[exit - exits]) {
                    (Next::Win, _) => win.add(table.chance(transition)),
                    (Next::Open(next), Some(index)) => {
                        let wins = &self.nodes[next].bounds.vectors[index].wins;
                        win.add_product(table.chance(transition), &wins[transition.to()].exact);
                    }
                    _ => {}
                }
            }
            win.into()
        };
        let wins = (0..table.situations()).map(win).collect();
        let after =
            taken.iter().enumerate().filter_map(|(at, index)| Some((exits + at, (*index)?)));
        AlphaVector { wins, strategy: MaxStrategy::Pure(made, after.collect()) }
    }
}

/// The same chances scaled to add up to 1, and what they added up to.
pub(super) fn normalised<N: Scalar>(reach: &Belief<N>) -> (Belief<N>, N) {
    let whole = mass(reach);
    (reach.iter().map(|(at, chance)| (*at, chance.over(&whole))).collect(), whole)
}
