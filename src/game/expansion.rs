//! One visit of a search to a node: what leaves by each exit, under any of Max's moves.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::round::{Need, Next};
use super::scalar::Scalar;
use super::transitions::{Belief, TransitionTable, merged};
use crate::base::{Budget, Result};

/// What is known of a value: it is at most `upper`.
#[derive(Clone, Debug)]
pub struct UpperBound<N> {
    pub upper: N,
    pub is_tight: bool,
}

pub struct Expansion<N> {
    pub table: Rc<TransitionTable>,
    /// The group, the next situation and the chance of all that leaves, in order of group.
    flows: Vec<(u32, u32, N)>,
    /// The groups that carry anything, in order of exit.
    groups: Vec<LiveGroup<N>>,
    /// The exits that anything leaves by, in order.
    pub exits: Vec<LiveExit>,
    pub cells: Vec<Cell<N>>,
    cell_of: FxHashMap<(usize, u64), usize>,
}

struct LiveGroup<N> {
    id: usize,
    flows: Range<usize>,
    /// At least its value if it left alone, which by convexity bounds what it adds to any cell.
    bound: UpperBound<N>,
}

pub struct LiveExit {
    pub id: usize,
    groups: Range<usize>,
    /// For each slot, the choices that any of the groups speaks of, as bits.
    telling: SmallVec<[u64; 6]>,
    /// How many such choices there are.
    pub telling_count: u32,
}

/// An exit, under all the profiles that send the same through it.
pub struct Cell<N> {
    pub exit: usize,
    pub bound: UpperBound<N>,
}

impl<N: Scalar> Expansion<N> {
    pub fn new(
        table: Rc<TransitionTable>,
        reach: &Belief<N>,
        replies: &[N],
        budget: &Budget,
    ) -> Result<Self> {
        let transitions = reach.iter().map(|(from, _)| table.transitions(*from).len()).sum();
        let mut flows = Vec::with_capacity(transitions);
        for (from, chance) in reach {
            budget.spend(table.transitions(*from).len() * chance.cost())?;
            for &transition in table.transitions(*from) {
                let chance = match transition.reply().map(|reply| &replies[reply]) {
                    Some(share) if share.is_zero() => continue,
                    Some(share) => chance.times(share).times(table.chance(transition)),
                    None => chance.times(table.chance(transition)),
                };
                flows.push((transition.group() as u32, transition.to() as u32, chance));
            }
        }
        let flows = by_group(flows, table.groups.len());

        let mut groups = Vec::with_capacity(flows.len().min(table.groups.len()));
        let mut exits = Vec::<LiveExit>::with_capacity(groups.capacity().min(table.exits.len()));
        let mut end = 0;
        for run in flows.chunk_by(|a, b| a.0 == b.0) {
            let (id, mass) = (run[0].0 as usize, N::total(run.iter().map(|flow| &flow.2)));
            let (group, first) = (&table.groups[id], groups.len());
            let bound = UpperBound { upper: mass, is_tight: false };
            groups.push(LiveGroup { id, flows: end..end + run.len(), bound });
            end += run.len();
            if exits.last().is_none_or(|exit| exit.id != group.exit) {
                let telling = smallvec![0; table.slots.len()];
                exits.push(LiveExit {
                    id: group.exit,
                    groups: first..first,
                    telling,
                    telling_count: 0,
                });
            }
            if let Some(exit) = exits.last_mut() {
                exit.groups.end += 1;
                for need in &group.needs {
                    let bits = &mut exit.telling[usize::from(need.slot)];
                    exit.telling_count += u32::from(*bits >> need.choice & 1 == 0);
                    *bits |= 1 << need.choice;
                }
            }
        }
        let cells = Vec::with_capacity(exits.len() * (1 + 2 * table.slots.len()));
        let shared = if table.slots.is_empty() { 0 } else { cells.capacity() };
        let cell_of = FxHashMap::with_capacity_and_hasher(shared, <_>::default());
        Ok(Self { table, flows, groups, exits, cells, cell_of })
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
    pub fn cell(&mut self, exit: usize, profile: &[u8]) -> usize {
        let mut key = 0;
        for ((&count, bits), &choice) in
            self.table.slots.iter().zip(&self.exits[exit].telling).zip(profile)
        {
            key = key * (count as u64 + 1) + (bits >> choice & 1) * (u64::from(choice) + 1);
        }
        let fresh = self.cells.len();
        let cell = if profile.is_empty() {
            fresh
        } else {
            *self.cell_of.entry((exit, key)).or_insert(fresh)
        };
        if cell == fresh {
            let upper = self.upper_by_groups(exit, profile);
            let is_tight = upper.is_zero() || self.next(exit) == Next::Win;
            self.cells.push(Cell { exit, bound: UpperBound { upper, is_tight } });
        }
        cell
    }

    pub fn upper_by_groups(&self, exit: usize, profile: &[u8]) -> N {
        N::total(self.groups_under(exit, profile).map(|group| &group.bound.upper))
    }

    /// A group of this cell whose value alone is not known yet, with what it carries.
    pub fn unbounded_group(&self, exit: usize, profile: &[u8]) -> Option<(usize, Belief<N>)> {
        let at = self.exits[exit].groups.clone().find(|&at| {
            let group = &self.groups[at];
            !group.bound.is_tight && Need::all_met(&self.table.groups[group.id].needs, profile)
        })?;
        Some((at, merged(self.carried(&self.groups[at]).collect())))
    }

    pub fn bound_group(&mut self, group: usize, upper: N) {
        self.groups[group].bound = UpperBound { upper, is_tight: true };
    }

    fn carried(&self, group: &LiveGroup<N>) -> impl Iterator<Item = (usize, N)> {
        self.flows[group.flows.clone()].iter().map(|(_, to, chance)| (*to as usize, chance.clone()))
    }

    pub fn next(&self, exit: usize) -> Next {
        self.table.exits[self.exits[exit].id]
    }

    fn groups_under(&self, exit: usize, profile: &[u8]) -> impl Iterator<Item = &LiveGroup<N>> {
        let groups = self.groups[self.exits[exit].groups.clone()].iter();
        groups.filter(|group| Need::all_met(&self.table.groups[group.id].needs, profile))
    }

    pub fn reach(&self, exit: usize, profile: &[u8]) -> Belief<N> {
        let groups = || self.groups_under(exit, profile);
        let mut reach = Vec::with_capacity(groups().map(|group| group.flows.len()).sum());
        groups().for_each(|group| reach.extend(self.carried(group)));
        merged(reach)
    }
}

/// A counting sort, since this is the hottest spot of a search.
fn by_group<N: Scalar>(flows: Vec<(u32, u32, N)>, groups: usize) -> Vec<(u32, u32, N)> {
    let mut places: SmallVec<[u32; 128]> = smallvec![0; groups + 1];
    flows.iter().for_each(|flow| places[flow.0 as usize + 1] += 1);
    (0..groups).for_each(|group| places[group + 1] += places[group]);
    let mut sorted = vec![(0, 0, N::ZERO); flows.len()];
    for flow in flows {
        let place = &mut places[flow.0 as usize];
        sorted[*place as usize] = flow;
        *place += 1;
    }
    sorted
}
