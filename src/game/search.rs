//! Max's best response to one strategy of Min's, by branch and bound over the whole game.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::fork::{Bound, Fork};
use super::round::{Game, Move, Next, NodeId, fillings};
use super::scalar::Scalar;
use super::solver::{Solver, scaled};
use super::table::{Reach, Table, mass, rough};
use crate::base::Result;

/// A float search only adds and multiplies chances, and lets near ties pass by a relative 1e-12 at
/// each level. It is therefore off by far less than this, and a move that it puts further behind
/// cannot be the best.
const FLOAT_MARGIN: f64 = 1e-9;

/// An exit that tells so many choices apart has far more cells than lanes, so its lanes are worth
/// weighing one by one.
const WIDE_EXIT: u32 = 12;

/// The chance of each of Min's replies, by node. At a node that is missing he picks evenly.
pub type Replies<N> = FxHashMap<NodeId, Vec<N>>;

/// What an open node is worth to a search, given the chance of each situation and a floor.
pub type Appraise<'b, G, N> = fn(&mut Solver<'b, G>, NodeId, &Reach<N>, &N) -> Result<Bound<N>>;

pub struct Found<N> {
    /// Tight if any move beat the floor, and otherwise no more than the floor.
    pub bound: Bound<N>,
    /// The moves that beat the floor and all before them, so the best is last.
    pub moves: Vec<Move>,
}

type Visit<N> = (NodeId, Vec<(usize, <N as Scalar>::Key)>);

pub struct Search<'b, G, N: Scalar> {
    pub replies: Replies<N>,
    pub appraise: Appraise<'b, G, N>,
    /// Different secret moves often leave Max with the same chances.
    seen: FxHashMap<Visit<N>, (Bound<N>, Option<Move>)>,
    /// The same search in floats, which spares fractions the moves that are clearly worse.
    scout: Option<Box<Search<'b, G, f64>>>,
}

impl<'b, G: Game, N: Scalar> Search<'b, G, N> {
    pub fn new(replies: Replies<N>, appraise: Appraise<'b, G, N>) -> Self {
        Self { replies, appraise, seen: FxHashMap::default(), scout: None }
    }

    /// Looks for moves at this node that are worth more than `floor`.
    pub fn best(
        &mut self,
        solver: &mut Solver<'b, G>,
        node: NodeId,
        reach: &Reach<N>,
        floor: &N,
    ) -> Result<Found<N>> {
        let mut fork = self.fork(solver, node, reach)?;
        let table = fork.table.clone();
        let choices = fork.choices();
        if N::EXACT && table.is_last_stage && !table.slots.is_empty() {
            let shortlist = self.shortlist(solver, node, reach, floor)?;
            let mut found = self.best_of(solver, &mut fork, shortlist, reach, floor)?;
            if found.moves.is_empty() {
                found.bound.most = floor.clone();
            }
            Ok(found)
        } else {
            self.best_of(solver, &mut fork, moves(&table, &choices), reach, floor)
        }
    }

    fn fork(
        &mut self,
        solver: &mut Solver<'b, G>,
        node: NodeId,
        reach: &Reach<N>,
    ) -> Result<Fork<N>> {
        let table = solver.table(node)?;
        let replies = match table.decisions.is_empty() {
            true => &[][..],
            false => self.replies.entry(node).or_insert_with(|| table.even_replies()),
        };
        Fork::new(table, reach, replies, solver.budget)
    }

    fn best_of(
        &mut self,
        solver: &mut Solver<'b, G>,
        fork: &mut Fork<N>,
        moves: impl IntoIterator<Item = Move>,
        reach: &Reach<N>,
        floor: &N,
    ) -> Result<Found<N>> {
        let whole = mass(reach);
        let (mut floor, mut most, mut better) = (floor.clone(), N::ZERO, Vec::new());
        for made in moves {
            let worth = self.weigh(solver, fork, &made, &floor)?;
            if worth.beats(&floor) {
                better.push(made);
                floor = worth.clone();
            }
            if worth > most {
                most = worth;
            }
            if !better.is_empty() && !whole.beats(&most) {
                break;
            }
        }
        Ok(Found { bound: Bound { most, is_tight: !better.is_empty() }, moves: better })
    }

    /// The moves that floats cannot show to be worse than the floor or than another move.
    fn shortlist(
        &mut self,
        solver: &mut Solver<'b, G>,
        node: NodeId,
        reach: &Reach<N>,
        floor: &N,
    ) -> Result<Vec<Move>> {
        let scout = self.scout.get_or_insert_with(|| {
            let rough = |(node, replies): (&NodeId, &Vec<N>)| {
                (*node, replies.iter().map(N::approx).collect())
            };
            Box::new(Search::new(self.replies.iter().map(rough).collect(), |_, _, _, _| {
                Err(super::unproven())
            }))
        });
        let mut fork = scout.fork(solver, node, &rough(reach))?;
        let (table, choices) = (fork.table.clone(), fork.choices());
        let (mut bar, mut listed) = (floor.approx() - FLOAT_MARGIN, Vec::new());
        for made in moves(&table, &choices) {
            let worth = scout.weigh(solver, &mut fork, &made, &bar)?;
            if worth.beats(&bar) {
                bar = bar.max(worth - FLOAT_MARGIN);
                listed.push((made, worth));
            }
        }
        Ok(listed.into_iter().filter(|(_, worth)| *worth > bar).map(|(made, _)| made).collect())
    }

    /// The worth of a move if that is above `floor`, and otherwise a bound that is not.
    fn weigh(
        &mut self,
        solver: &mut Solver<'b, G>,
        fork: &mut Fork<N>,
        made: &Move,
        floor: &N,
    ) -> Result<N> {
        let exits = fork.exits_of(made.option);
        solver.budget.spend(1 + exits.len() * floor.cost())?;
        let mut cells: SmallVec<[usize; 16]> =
            exits.map(|exit| fork.cell(exit, &made.filling)).collect();
        let mut most = N::total(cells.iter().map(|&cell| &fork.cells[cell].bound.most));
        if !most.beats(floor) {
            return Ok(most);
        }
        // The exit that fewest moves share comes last, when the floor is at its most telling.
        cells.retain(|cell| !fork.cells[*cell].bound.is_tight);
        cells.sort_by_key(|&cell| fork.exits[fork.cells[cell].exit].variety);
        for cell in cells {
            let others = most.minus(&fork.cells[cell].bound.most);
            let bound = self.refine(solver, fork, cell, &made.filling, &floor.minus(&others))?;
            most = others.plus(&bound.most);
            let is_short = !bound.is_tight;
            fork.cells[cell].bound = bound;
            if is_short && most > *floor {
                // Only rounding can have put it there.
                return Ok(floor.clone());
            } else if !most.beats(floor) {
                break;
            }
        }
        Ok(most)
    }

    fn refine(
        &mut self,
        solver: &mut Solver<'b, G>,
        fork: &mut Fork<N>,
        cell: usize,
        filling: &[u8],
        floor: &N,
    ) -> Result<Bound<N>> {
        let exit = fork.cells[cell].exit;
        let next = fork.next(exit);
        if !N::EXACT
            && fork.table.is_last_stage
            && fork.exits[exit].variety >= WIDE_EXIT
            && floor.is_positive()
        {
            while let Some((lane, reach)) = fork.unknown_lane(exit, filling) {
                fork.know_lane(lane, self.worth(solver, next, &reach, &N::ZERO)?.most);
            }
            let most = fork.most_by_lanes(exit, filling);
            if !most.beats(floor) {
                return Ok(Bound { most, is_tight: false });
            }
        }
        self.worth(solver, next, &fork.reach(exit, filling), floor)
    }

    fn worth(
        &mut self,
        solver: &mut Solver<'b, G>,
        next: Next,
        reach: &Reach<N>,
        floor: &N,
    ) -> Result<Bound<N>> {
        match next {
            Next::Win => Ok(Bound { most: mass(reach), is_tight: true }),
            Next::Open(node) => (self.appraise)(solver, node, reach, floor),
            Next::Secret(node) if solver.table(node)?.is_final => {
                Ok(Bound { most: solver.table(node)?.last_word(reach), is_tight: true })
            }
            // A node with one move is reached by way of another, which is remembered already.
            Next::Secret(node) if !solver.table(node)?.has_moves() => {
                Ok(self.best(solver, node, reach, floor)?.bound)
            }
            Next::Secret(node) => Ok(self.visit(solver, node, reach, floor)?.0),
        }
    }

    /// Like `best`, but gives only the best move, and remembers it.
    pub fn visit(
        &mut self,
        solver: &mut Solver<'b, G>,
        node: NodeId,
        reach: &Reach<N>,
        floor: &N,
    ) -> Result<(Bound<N>, Option<Move>)> {
        let (belief, whole) = scaled(reach);
        let floor = floor.over(&whole);
        let visit = (node, belief.iter().map(|(at, chance)| (*at, chance.key())).collect());
        let seen =
            self.seen.get(&visit).filter(|seen| seen.0.is_tight || !seen.0.most.beats(&floor));
        let (bound, best) = match seen {
            Some(seen) => seen.clone(),
            None => {
                let Found { bound, mut moves } = self.best(solver, node, &belief, &floor)?;
                self.seen.entry(visit).insert_entry((bound, moves.pop())).get().clone()
            }
        };
        Ok((Bound { most: bound.most.times(&whole), ..bound }, best))
    }
}

/// Every move that needs trying, where `choices` lists what needs trying in each slot.
fn moves(table: &Table, choices: &[Vec<u8>]) -> impl Iterator<Item = Move> {
    let listed = table.fillings.iter().flatten().cloned();
    let fillings = listed.chain(fillings(choices).take_while(|_| table.fillings.is_none()));
    fillings.flat_map(|filling| {
        (0..table.options.len()).map(move |option| Move { option, filling: filling.clone() })
    })
}
