//! Max's best response to one strategy of Min's, by branch and bound over the whole game.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::round::{Filling, Game, Move, Need, Next, NodeId, fillings};
use super::scalar::Scalar;
use super::solver::Solver;
use super::table::{Reach, Table, mass, merged};
use crate::base::Result;

/// The chance of each of Min's replies, by node. At a node that is missing he picks evenly.
pub type Replies<N> = FxHashMap<NodeId, Vec<N>>;

/// What is known of a worth: it is at most `most`.
#[derive(Clone, Debug)]
pub struct Bound<N> {
    pub most: N,
    pub is_tight: bool,
}

/// What an open node is worth to a search, given the chance of each situation and a floor.
pub type Appraise<'b, G, N> = fn(&mut Solver<'b, G>, NodeId, &Reach<N>, &N) -> Result<Bound<N>>;

pub struct Found<N> {
    /// Tight if any move beat the floor, and otherwise no more than the floor.
    pub bound: Bound<N>,
    /// The moves that beat the floor and all before them, so the best is last.
    pub moves: Vec<Move>,
}

type Visit<N> = (NodeId, Vec<(usize, <N as Scalar>::Key)>);

pub struct Search<'a, 'b, G, N: Scalar> {
    pub solver: &'a mut Solver<'b, G>,
    replies: Replies<N>,
    appraise: Appraise<'b, G, N>,
    /// Different secret moves often leave Max with the same chances.
    seen: FxHashMap<Visit<N>, Bound<N>>,
}

impl<'a, 'b, G: Game, N: Scalar> Search<'a, 'b, G, N> {
    pub fn new(solver: &'a mut Solver<'b, G>, replies: Replies<N>, by: Appraise<'b, G, N>) -> Self {
        Self { solver, replies, appraise: by, seen: FxHashMap::default() }
    }

    /// Looks for moves at this node that are worth more than `floor`.
    pub fn best(&mut self, node: NodeId, reach: &Reach<N>, floor: &N) -> Result<Found<N>> {
        let table = self.solver.table(node)?;
        let mut fork = self.fork(node, Rc::clone(&table), reach)?;
        let whole = mass(reach);
        let (mut floor, mut most, mut moves) = (floor.clone(), N::ZERO, Vec::new());
        let choices = fork.choices();
        let listed = table.fillings.iter().flatten().cloned();
        for filling in listed.chain(fillings(&choices).take_while(|_| table.fillings.is_none())) {
            for option in 0..table.options.len() {
                let worth = self.weigh(&mut fork, option, &filling, &floor)?;
                if worth.exceeds(&floor) {
                    moves.push(Move { option, filling: filling.clone() });
                    floor = worth.clone();
                }
                if worth > most {
                    most = worth;
                }
                if !moves.is_empty() && !whole.exceeds(&most) {
                    return Ok(Found { bound: Bound { most, is_tight: true }, moves });
                }
            }
        }
        Ok(Found { bound: Bound { most, is_tight: !moves.is_empty() }, moves })
    }

    fn fork(&mut self, node: NodeId, table: Rc<Table>, reach: &Reach<N>) -> Result<Fork<N>> {
        let replies = self.replies.entry(node).or_insert_with(|| table.even_replies());
        let mut lanes = vec![Vec::new(); table.lanes.len()];
        for (from, chance) in reach {
            let hops = table.hops(*from);
            self.solver.budget.spend(hops.len() * chance.cost())?;
            for &hop in hops {
                let chance = match hop.reply().map(|reply| &replies[reply]) {
                    Some(share) if share.is_zero() => continue,
                    Some(share) => chance.times(share),
                    None => chance.clone(),
                };
                lanes[hop.lane()].push((hop.to(), chance.times(table.chance(hop))));
            }
        }
        Ok(Fork::new(table, lanes))
    }

    /// The worth of a move if that is above `floor`, and otherwise a bound that is not.
    fn weigh(
        &mut self,
        fork: &mut Fork<N>,
        option: usize,
        filling: &Filling,
        floor: &N,
    ) -> Result<N> {
        let exits = fork.table.options[option].clone();
        self.solver.budget.spend(1 + exits.len() * floor.cost())?;
        let mut cells: SmallVec<[usize; 16]> =
            exits.filter_map(|exit| fork.cell(exit, filling)).collect();
        let mut most = N::total(cells.iter().map(|&cell| &fork.cells[cell].bound.most));
        // The exit that fewest moves share comes last, when the floor is at its most telling.
        cells.retain(|cell| !fork.cells[*cell].bound.is_tight);
        cells.sort_by_key(|&cell| fork.variety[fork.cells[cell].exit]);
        for cell in cells {
            if !most.exceeds(floor) {
                break;
            }
            let Cell { exit, bound } = &fork.cells[cell];
            let others = most.minus(&bound.most);
            let reach = fork.reach(*exit, filling);
            let bound = self.worth(fork.table.exits[*exit].next, &reach, &floor.minus(&others))?;
            most = others.plus(&bound.most);
            fork.cells[cell].bound = bound;
        }
        Ok(most)
    }

    fn worth(&mut self, next: Next, reach: &Reach<N>, floor: &N) -> Result<Bound<N>> {
        let node = match next {
            Next::Win => return Ok(Bound { most: mass(reach), is_tight: true }),
            Next::Open(node) => return (self.appraise)(self.solver, node, reach, floor),
            Next::Secret(node) => node,
        };
        let visit = (node, reach.iter().map(|(at, chance)| (*at, chance.key())).collect());
        let seen = self.seen.get(&visit).filter(|seen| seen.is_tight || !seen.most.exceeds(floor));
        if let Some(seen) = seen {
            return Ok(seen.clone());
        }
        let bound = self.best(node, reach, floor)?.bound;
        self.seen.insert(visit, bound.clone());
        Ok(bound)
    }
}

/// One visit to a node: what leaves by each exit, under any of Max's moves.
struct Fork<N> {
    table: Rc<Table>,
    lanes: Vec<Reach<N>>,
    masses: Vec<N>,
    /// For each exit and slot, the choices that any lane in use speaks of, as bits.
    telling: Vec<u64>,
    /// For each exit, how many such choices there are, or `None` if nothing leaves by it.
    variety: Vec<Option<u32>>,
    cells: Vec<Cell<N>>,
    cell_of: FxHashMap<(usize, u64), usize>,
}

/// An exit, under all the fillings that send the same through it.
struct Cell<N> {
    exit: usize,
    bound: Bound<N>,
}

impl<N: Scalar> Fork<N> {
    fn new(table: Rc<Table>, lanes: Vec<Reach<N>>) -> Self {
        let slots = table.slots.len();
        let mut telling = vec![0u64; table.exits.len() * slots];
        let mut variety = vec![None; table.exits.len()];
        for (lane, _) in table.lanes.iter().zip(&lanes).filter(|(_, reach)| !reach.is_empty()) {
            let bits = &mut telling[lane.exit * slots..][..slots];
            lane.needs.iter().for_each(|need| bits[need.slot as usize] |= 1 << need.choice);
            variety[lane.exit] = Some(bits.iter().map(|bits| bits.count_ones()).sum());
        }
        let masses = lanes.iter().map(|reach| mass(reach)).collect();
        Self { table, lanes, masses, telling, variety, cells: Vec::new(), cell_of: <_>::default() }
    }

    /// For each slot the telling choices, and one to stand for all the rest.
    fn choices(&self) -> Vec<Vec<u8>> {
        let slots = &self.table.slots;
        let choices = |(slot, &count): (usize, &usize)| {
            let telling = self.telling.iter().skip(slot).step_by(slots.len()).fold(0, |a, b| a | b);
            let telling: u64 = telling | telling.wrapping_add(1);
            (0..count as u8).filter(|choice| telling >> choice & 1 == 1).collect()
        };
        slots.iter().enumerate().map(choices).collect()
    }

    fn cell(&mut self, exit: usize, filling: &Filling) -> Option<usize> {
        self.variety[exit]?;
        let slots = &self.table.slots;
        let mut key = 0;
        for ((&count, bits), &choice) in
            slots.iter().zip(&self.telling[exit * slots.len()..]).zip(filling)
        {
            key = key * (count as u64 + 1) + (bits >> choice & 1) * (u64::from(choice) + 1);
        }
        let fresh = self.cells.len();
        let cell = if slots.is_empty() {
            fresh
        } else {
            *self.cell_of.entry((exit, key)).or_insert(fresh)
        };
        if cell == fresh {
            let most = N::total(self.lanes_under(exit, filling).map(|lane| &self.masses[lane]));
            let is_tight = most.is_zero() || self.table.exits[exit].next == Next::Win;
            self.cells.push(Cell { exit, bound: Bound { most, is_tight } });
        }
        Some(cell)
    }

    fn lanes_under(&self, exit: usize, filling: &Filling) -> impl Iterator<Item = usize> {
        self.table.exits[exit].lanes.clone().filter(|&lane| {
            !self.lanes[lane].is_empty() && Need::all_met(&self.table.lanes[lane].needs, filling)
        })
    }

    fn reach(&self, exit: usize, filling: &Filling) -> Reach<N> {
        merged(
            self.lanes_under(exit, filling).flat_map(|lane| &self.lanes[lane]).cloned().collect(),
        )
    }
}
