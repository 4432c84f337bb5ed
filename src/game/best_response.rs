//! Max's best response to one strategy of Min's, by branch and bound over the whole game.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::expansion::{Expansion, UpperBound};
use super::round::{Game, Move, Next, NodeId, profiles};
use super::rounded_up::RoundedUp;
use super::scalar::Scalar;
use super::solver::{Solver, normalised};
use super::transitions::{Belief, TransitionTable, mass, rounded_up};
use crate::base::Result;

/// A move whose upper bound is this far behind is not tried in fractions. The bounds are far closer
/// than this to the truth; if ever they were not, the search would notice, and try every move.
const MARGIN: f64 = 1e-7;

/// An exit that tells so many choices apart has far more cells than groups, so it pays to bound
/// its groups one by one.
const WIDE_EXIT: u32 = 12;

/// The chance of each of Min's replies, by node. At a node that is missing he picks evenly.
pub type Replies<N> = FxHashMap<NodeId, Vec<N>>;

/// What an open node is worth to a search, given the chance of each situation and a floor.
pub type LeafValue<'b, G, N> =
    fn(&mut Solver<'b, G>, NodeId, &Belief<N>, &N) -> Result<UpperBound<N>>;

pub struct Found<N> {
    /// Tight if any move beat the floor, and otherwise no more than the floor.
    pub bound: UpperBound<N>,
    /// The moves that beat the floor and all before them, so the best is last.
    pub moves: Vec<Move>,
}

type Visit<N> = (NodeId, Vec<(usize, <N as Scalar>::Key)>);

pub struct BestResponse<'b, G, N: Scalar> {
    pub replies: Replies<N>,
    pub leaf_value: LeafValue<'b, G, N>,
    /// Different secret moves often leave Max with the same chances.
    seen: FxHashMap<Visit<N>, (UpperBound<N>, Option<Move>)>,
    /// The same search in upper bounds, which spares fractions the moves that are clearly worse.
    pub scout: Option<Box<BestResponse<'b, G, RoundedUp>>>,
}

impl<'b, G: Game, N: Scalar> BestResponse<'b, G, N> {
    pub fn new(replies: Replies<N>, leaf_value: LeafValue<'b, G, N>) -> Self {
        Self { replies, leaf_value, seen: FxHashMap::default(), scout: None }
    }

    /// Looks for moves at this node that are worth more than `floor`.
    pub fn best(
        &mut self,
        solver: &mut Solver<'b, G>,
        node: NodeId,
        reach: &Belief<N>,
        floor: &N,
    ) -> Result<Found<N>> {
        let mut expansion = self.expansion(solver, node, reach)?;
        let table = expansion.table.clone();
        if N::EXACT && table.is_last_subgame && !table.slots.is_empty() {
            let (shortlist, rest) = self.shortlist(solver, node, reach, floor)?;
            let mut found = self.best_of(solver, &mut expansion, shortlist, reach, floor)?;
            if found.moves.is_empty() {
                found.bound.upper = floor.clone();
            }
            if rest.is_none_or(|rest| rest < RoundedUp::below(&found.bound.upper)) {
                return Ok(found);
            }
        }
        let choices = expansion.choices();
        self.best_of(solver, &mut expansion, moves(&table, &choices), reach, floor)
    }

    fn expansion(
        &mut self,
        solver: &mut Solver<'b, G>,
        node: NodeId,
        reach: &Belief<N>,
    ) -> Result<Expansion<N>> {
        let table = solver.table(node)?;
        let replies = match table.decisions.is_empty() {
            true => &[][..],
            false => self.replies.entry(node).or_insert_with(|| table.even_replies()),
        };
        Expansion::new(table, reach, replies, solver.budget)
    }

    fn best_of(
        &mut self,
        solver: &mut Solver<'b, G>,
        expansion: &mut Expansion<N>,
        moves: impl IntoIterator<Item = Move>,
        reach: &Belief<N>,
        floor: &N,
    ) -> Result<Found<N>> {
        let whole = mass(reach);
        let (mut floor, mut upper, mut better) = (floor.clone(), N::ZERO, Vec::new());
        for made in moves {
            let value = self.bound_move(solver, expansion, &made, &floor)?;
            if value.is_tight {
                better.push(made);
                floor = value.upper.clone();
            }
            if value.upper > upper {
                upper = value.upper;
            }
            if !better.is_empty() && !whole.beats(&upper) {
                // No move that is left can win more than all there is.
                upper = whole;
                break;
            }
        }
        Ok(Found { bound: UpperBound { upper, is_tight: !better.is_empty() }, moves: better })
    }

    /// The moves that may beat the floor and each other, and an upper bound on any that are left out.
    fn shortlist(
        &mut self,
        solver: &mut Solver<'b, G>,
        node: NodeId,
        reach: &Belief<N>,
        floor: &N,
    ) -> Result<(Vec<Move>, Option<RoundedUp>)> {
        let scout = self.scout.get_or_insert_with(|| {
            let rounded = |(node, replies): (&NodeId, &Vec<N>)| {
                (*node, replies.iter().map(N::upper).collect())
            };
            Box::new(BestResponse::new(self.replies.iter().map(rounded).collect(), |_, _, _, _| {
                Err(super::unproven())
            }))
        });
        let mut expansion = scout.expansion(solver, node, &rounded_up(reach))?;
        let (table, choices) = (expansion.table.clone(), expansion.choices());
        let (mut bar, mut listed, mut rest) = (floor.upper().less(MARGIN), Vec::new(), None);
        let mut leave_out =
            |upper: RoundedUp| rest = rest.filter(|&rest| rest > upper).or(Some(upper));
        for made in moves(&table, &choices) {
            let UpperBound { upper, is_tight } =
                scout.bound_move(solver, &mut expansion, &made, &bar)?;
            if !is_tight {
                leave_out(upper);
                continue;
            }
            listed.push((made, upper));
            if upper.less(MARGIN) > bar {
                bar = upper.less(MARGIN);
            }
        }
        listed.extract_if(.., |(_, upper)| *upper <= bar).for_each(|(_, upper)| leave_out(upper));
        Ok((listed.into_iter().map(|(made, _)| made).collect(), rest))
    }

    /// A bound on the value of a move, which is tight just if the move beats `floor`.
    fn bound_move(
        &mut self,
        solver: &mut Solver<'b, G>,
        expansion: &mut Expansion<N>,
        made: &Move,
        floor: &N,
    ) -> Result<UpperBound<N>> {
        let exits = expansion.exits_of(made.option);
        solver.budget.spend(1 + exits.len() * floor.cost())?;
        let mut cells: SmallVec<[usize; 16]> =
            exits.map(|exit| expansion.cell(exit, &made.profile)).collect();
        let mut upper = N::total(cells.iter().map(|&cell| &expansion.cells[cell].bound.upper));
        if !upper.beats(floor) {
            return Ok(UpperBound { upper, is_tight: false });
        }
        // The exit that fewest moves share comes last, when the floor is at its most telling.
        cells.retain(|cell| !expansion.cells[*cell].bound.is_tight);
        cells.sort_by_key(|&cell| expansion.exits[expansion.cells[cell].exit].telling_count);
        for cell in cells {
            let others = upper.minus(&expansion.cells[cell].bound.upper);
            let bound =
                self.refine(solver, expansion, cell, &made.profile, &floor.minus(&others))?;
            upper = others.plus(&bound.upper);
            let is_short = !bound.is_tight;
            expansion.cells[cell].bound = bound;
            if is_short || !upper.beats(floor) {
                return Ok(UpperBound { upper, is_tight: false });
            }
        }
        Ok(UpperBound { upper, is_tight: true })
    }

    fn refine(
        &mut self,
        solver: &mut Solver<'b, G>,
        expansion: &mut Expansion<N>,
        cell: usize,
        profile: &[u8],
        floor: &N,
    ) -> Result<UpperBound<N>> {
        let exit = expansion.cells[cell].exit;
        let next = expansion.next(exit);
        if !N::EXACT
            && expansion.table.is_last_subgame
            && expansion.exits[exit].telling_count >= WIDE_EXIT
            && floor.is_positive()
        {
            while let Some((group, reach)) = expansion.unbounded_group(exit, profile) {
                expansion.bound_group(group, self.value(solver, next, &reach, &N::ZERO)?.upper);
            }
            let upper = expansion.upper_by_groups(exit, profile);
            if !upper.beats(floor) {
                return Ok(UpperBound { upper, is_tight: false });
            }
        }
        self.value(solver, next, &expansion.reach(exit, profile), floor)
    }

    fn value(
        &mut self,
        solver: &mut Solver<'b, G>,
        next: Next,
        reach: &Belief<N>,
        floor: &N,
    ) -> Result<UpperBound<N>> {
        match next {
            Next::Win => Ok(UpperBound { upper: mass(reach), is_tight: true }),
            Next::Open(node) => (self.leaf_value)(solver, node, reach, floor),
            Next::Secret(node) if solver.table(node)?.is_final => {
                Ok(UpperBound { upper: solver.table(node)?.final_value(reach), is_tight: true })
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
        reach: &Belief<N>,
        floor: &N,
    ) -> Result<(UpperBound<N>, Option<Move>)> {
        let (belief, whole) = normalised(reach);
        let floor = floor.over(&whole);
        let visit = (node, belief.iter().map(|(at, chance)| (*at, chance.key())).collect());
        let seen =
            self.seen.get(&visit).filter(|seen| seen.0.is_tight || !seen.0.upper.beats(&floor));
        let (bound, best) = match seen {
            Some(seen) => seen.clone(),
            None => {
                let Found { bound, mut moves } = self.best(solver, node, &belief, &floor)?;
                self.seen.entry(visit).insert_entry((bound, moves.pop())).get().clone()
            }
        };
        Ok((UpperBound { upper: bound.upper.for_same_keys().times(&whole), ..bound }, best))
    }
}

/// Every move that needs trying, where `choices` lists what needs trying in each slot.
fn moves(table: &TransitionTable, choices: &[Vec<u8>]) -> impl Iterator<Item = Move> {
    let listed = table.profiles.iter().flatten().cloned();
    let profiles = listed.chain(profiles(choices).take_while(|_| table.profiles.is_none()));
    profiles.flat_map(|profile| {
        (0..table.options.len()).map(move |option| Move { option, profile: profile.clone() })
    })
}
