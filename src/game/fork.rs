//! One visit of a search to a node: what leaves by each exit, under any of Max's moves.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::round::{Need, Next};
use super::scalar::Scalar;
use super::table::{Reach, Table, merged};
use crate::base::{Budget, Result};

/// What is known of a worth: it is at most `most`.
#[derive(Clone, Debug)]
pub struct Bound<N> {
    pub most: N,
    pub is_tight: bool,
}

pub struct Fork<N> {
    pub table: Rc<Table>,
    /// The lane, the next situation and the chance of all that leaves, in order of lane.
    flows: Vec<(u32, u32, N)>,
    /// The lanes that carry anything, in order of exit.
    lanes: Vec<Lane<N>>,
    /// The exits that anything leaves by, in order.
    pub exits: Vec<Exit>,
    pub cells: Vec<Cell<N>>,
    cell_of: FxHashMap<(usize, u64), usize>,
}

struct Lane<N> {
    id: usize,
    flows: Range<usize>,
    /// At least its worth if it left alone, which by convexity bounds what it adds to any cell.
    bound: Bound<N>,
}

pub struct Exit {
    pub id: usize,
    lanes: Range<usize>,
    /// For each slot, the choices that any of the lanes speaks of, as bits.
    telling: SmallVec<[u64; 6]>,
    /// How many such choices there are.
    pub variety: u32,
}

/// An exit, under all the fillings that send the same through it.
pub struct Cell<N> {
    pub exit: usize,
    pub bound: Bound<N>,
}

impl<N: Scalar> Fork<N> {
    pub fn new(table: Rc<Table>, reach: &Reach<N>, replies: &[N], budget: &Budget) -> Result<Self> {
        let hops = reach.iter().map(|(from, _)| table.hops(*from).len()).sum();
        let mut flows = Vec::with_capacity(hops);
        for (from, chance) in reach {
            budget.spend(table.hops(*from).len() * chance.cost())?;
            for &hop in table.hops(*from) {
                let chance = match hop.reply().map(|reply| &replies[reply]) {
                    Some(share) if share.is_zero() => continue,
                    Some(share) => chance.times(share).times(table.chance(hop)),
                    None => chance.times(table.chance(hop)),
                };
                flows.push((hop.lane() as u32, hop.to() as u32, chance));
            }
        }
        let flows = by_lane(flows, table.lanes.len());

        let mut lanes = Vec::with_capacity(flows.len().min(table.lanes.len()));
        let mut exits = Vec::<Exit>::with_capacity(lanes.capacity().min(table.exits.len()));
        let mut end = 0;
        for run in flows.chunk_by(|a, b| a.0 == b.0) {
            let (id, mass) = (run[0].0 as usize, N::total(run.iter().map(|flow| &flow.2)));
            let (lane, first) = (&table.lanes[id], lanes.len());
            let bound = Bound { most: mass, is_tight: false };
            lanes.push(Lane { id, flows: end..end + run.len(), bound });
            end += run.len();
            if exits.last().is_none_or(|exit| exit.id != lane.exit) {
                let telling = smallvec![0; table.slots.len()];
                exits.push(Exit { id: lane.exit, lanes: first..first, telling, variety: 0 });
            }
            if let Some(exit) = exits.last_mut() {
                exit.lanes.end += 1;
                for need in &lane.needs {
                    let bits = &mut exit.telling[usize::from(need.slot)];
                    exit.variety += u32::from(*bits >> need.choice & 1 == 0);
                    *bits |= 1 << need.choice;
                }
            }
        }
        let cells = Vec::with_capacity(exits.len() * (1 + 2 * table.slots.len()));
        let shared = if table.slots.is_empty() { 0 } else { cells.capacity() };
        let cell_of = FxHashMap::with_capacity_and_hasher(shared, <_>::default());
        Ok(Self { table, flows, lanes, exits, cells, cell_of })
    }

    /// For each slot the telling choices, and one to stand for all the rest.
    pub fn choices(&self) -> Vec<Vec<u8>> {
        let choices = |(slot, &count): (usize, &usize)| {
            let telling = self.exits.iter().fold(0, |bits, exit| bits | exit.telling[slot]);
            let telling: u64 = telling | telling.wrapping_add(1);
            (0..count as u8).filter(|choice| telling >> choice & 1 == 1).collect()
        };
        self.table.slots.iter().enumerate().map(choices).collect()
    }

    /// The places in `exits` of an option's exits.
    pub fn exits_of(&self, option: usize) -> Range<usize> {
        let place = |id| self.exits.partition_point(|exit| exit.id < id);
        place(self.table.options[option].start)..place(self.table.options[option].end)
    }

    /// A new cell is bounded by all that goes through it.
    pub fn cell(&mut self, exit: usize, filling: &[u8]) -> usize {
        let mut key = 0;
        for ((&count, bits), &choice) in
            self.table.slots.iter().zip(&self.exits[exit].telling).zip(filling)
        {
            key = key * (count as u64 + 1) + (bits >> choice & 1) * (u64::from(choice) + 1);
        }
        let fresh = self.cells.len();
        let cell = if filling.is_empty() {
            fresh
        } else {
            *self.cell_of.entry((exit, key)).or_insert(fresh)
        };
        if cell == fresh {
            let most = self.most_by_lanes(exit, filling);
            let is_tight = most.is_zero() || self.next(exit) == Next::Win;
            self.cells.push(Cell { exit, bound: Bound { most, is_tight } });
        }
        cell
    }

    pub fn most_by_lanes(&self, exit: usize, filling: &[u8]) -> N {
        N::total(self.lanes_under(exit, filling).map(|lane| &lane.bound.most))
    }

    /// A lane of this cell whose worth alone is not known yet, with what it carries.
    pub fn unknown_lane(&self, exit: usize, filling: &[u8]) -> Option<(usize, Reach<N>)> {
        let at = self.exits[exit].lanes.clone().find(|&at| {
            let lane = &self.lanes[at];
            !lane.bound.is_tight && Need::all_met(&self.table.lanes[lane.id].needs, filling)
        })?;
        Some((at, merged(self.carried(&self.lanes[at]).collect())))
    }

    pub fn know_lane(&mut self, lane: usize, most: N) {
        self.lanes[lane].bound = Bound { most, is_tight: true };
    }

    fn carried(&self, lane: &Lane<N>) -> impl Iterator<Item = (usize, N)> {
        self.flows[lane.flows.clone()].iter().map(|(_, to, chance)| (*to as usize, chance.clone()))
    }

    pub fn next(&self, exit: usize) -> Next {
        self.table.exits[self.exits[exit].id]
    }

    fn lanes_under(&self, exit: usize, filling: &[u8]) -> impl Iterator<Item = &Lane<N>> {
        let lanes = self.lanes[self.exits[exit].lanes.clone()].iter();
        lanes.filter(|lane| Need::all_met(&self.table.lanes[lane.id].needs, filling))
    }

    pub fn reach(&self, exit: usize, filling: &[u8]) -> Reach<N> {
        let lanes = || self.lanes_under(exit, filling);
        let mut reach = Vec::with_capacity(lanes().map(|lane| lane.flows.len()).sum());
        lanes().for_each(|lane| reach.extend(self.carried(lane)));
        merged(reach)
    }
}

/// A counting sort, since this is the hottest spot of a search.
fn by_lane<N: Scalar>(flows: Vec<(u32, u32, N)>, lanes: usize) -> Vec<(u32, u32, N)> {
    let mut places: SmallVec<[u32; 128]> = smallvec![0; lanes + 1];
    flows.iter().for_each(|flow| places[flow.0 as usize + 1] += 1);
    (0..lanes).for_each(|lane| places[lane + 1] += places[lane]);
    let mut sorted = vec![(0, 0, N::ZERO); flows.len()];
    for flow in flows {
        let place = &mut places[flow.0 as usize];
        sorted[*place as usize] = flow;
        *place += 1;
    }
    sorted
}
