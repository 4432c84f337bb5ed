//! Where weight that starts at one node of a network ends up, cycles included.
//!
//! Weight is pushed forwards a level at a time, as whole numbers over one running divisor. So there is no
//! gcd of long numbers, and a node's number is freed as soon as it has been passed on.

use std::rc::Rc;

use dashu_base::{BitTest, UnsignedAbs};
use rustc_hash::FxHashMap;

use super::components::{Components, components};
use super::{Int, Nat, Ratio, Weight, lcm, linear};
use crate::base::{Budget, Result, limits};

/// Nodes are numbered in the order in which they are added. An edge may point to a node added later.
#[derive(Default)]
pub struct Network {
    totals: Vec<Nat>,
    ends: Vec<usize>,
    edges: Vec<(usize, Int)>,
    /// Whether each node drops part of what it gets.
    loses: Vec<bool>,
}

/// What came to rest at one node.
#[derive(Clone)]
pub struct Arrival {
    amount: Int,
    divisor: Rc<Nat>,
}

impl Arrival {
    pub fn ratio(&self) -> Ratio {
        Ratio::from_parts(self.amount.clone(), (*self.divisor).clone())
    }

    pub fn weight(&self) -> Weight {
        Weight::new((&self.amount).unsigned_abs(), (*self.divisor).clone())
    }
}

pub struct Flow {
    /// For each node without edges that was reached.
    pub arrivals: FxHashMap<usize, Arrival>,
    /// What entered a cycle with no way out.
    pub trapped: Weight,
}

/// Weight waiting at a node, over the divisor of some level.
#[derive(Clone, Default)]
struct Waiting {
    amount: Int,
    level: usize,
}

impl Waiting {
    fn raise(&mut self, level: usize, factors: &[Nat]) {
        if !self.amount.is_zero() {
            match &factors[self.level..level] {
                [] => {}
                [factor] => self.amount *= factor,
                several => self.amount *= several.iter().product::<Nat>(),
            }
        }
        self.level = level;
    }
}

impl Network {
    /// Adds a node that passes each edge its share of `total`. Any share that is left is dropped.
    /// Only an edge that lies on no cycle may have a share outside 0 to 1.
    pub fn add_node(&mut self, total: Nat, edges: impl IntoIterator<Item = (usize, Int)>) {
        let start = self.edges.len();
        self.edges.extend(edges);
        self.loses
            .push(self.edges[start..].iter().map(|edge| &edge.1).sum::<Int>() != *total.as_ibig());
        self.totals.push(total);
        self.ends.push(self.edges.len());
    }

    /// Adds a node where weight comes to rest.
    pub fn add_end(&mut self) {
        self.add_node(Nat::ONE, []);
    }

    fn edges(&self, node: usize) -> &[(usize, Int)] {
        &self.edges[node.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[node]]
    }

    /// Sends a weight of one from node 0.
    pub fn flow(&self, budget: &Budget) -> Result<Flow> {
        let parts =
            components(self.totals.len(), |node| self.edges(node).iter().map(|edge| edge.0));
        let mut flow = Flow { arrivals: FxHashMap::default(), trapped: Weight::ZERO };
        let mut waiting = vec![Waiting::default(); self.totals.len()];
        waiting[0].amount = Int::ONE;
        let mut factors: Vec<Nat> = Vec::new();
        let mut divisor = Rc::new(Nat::ONE);
        for (level, in_level) in self.levels(&parts).into_iter().enumerate() {
            let mut leaving = Vec::with_capacity(in_level.len());
            for part in in_level {
                let members = parts.members(part);
                members.iter().for_each(|node| waiting[*node].raise(level, &factors));
                let amounts: Vec<Int> =
                    members.iter().map(|node| std::mem::take(&mut waiting[*node].amount)).collect();
                if amounts.iter().all(Int::is_zero) {
                    continue;
                } else if self.edges(members[0]).is_empty() {
                    let amount = amounts.into_iter().sum();
                    flow.arrivals.insert(members[0], Arrival { amount, divisor: divisor.clone() });
                } else if members.iter().all(|node| self.stays(*node, &parts)) {
                    flow.trapped.add(&Weight::new(
                        amounts.into_iter().sum::<Int>().unsigned_abs(),
                        (*divisor).clone(),
                    ));
                } else {
                    leaving.push((part, self.circulate(part, &parts, amounts, budget)?));
                }
            }
            let factor =
                leaving.iter().fold(Nat::ONE, |factor, (_, (_, divisor))| lcm(&factor, divisor));
            divisor = Rc::new(&*divisor * &factor);
            limits::DIGITS.check(divisor.bit_len() / 10 * 3)?;
            factors.push(factor);
            for (part, (amounts, own_divisor)) in leaving {
                let scale = &factors[level] / own_divisor;
                for (node, amount) in parts.members(part).iter().zip(amounts) {
                    budget.spend(self.edges(*node).len() * (1 + amount.bit_len() / 256))?;
                    for (next, share) in
                        self.edges(*node).iter().filter(|edge| parts.of[edge.0] != part)
                    {
                        waiting[*next].raise(level + 1, &factors);
                        waiting[*next].amount += &amount * (share * &scale);
                    }
                }
            }
        }
        Ok(flow)
    }

    fn stays(&self, node: usize, parts: &Components) -> bool {
        !self.loses[node] && self.edges(node).iter().all(|edge| parts.of[edge.0] == parts.of[node])
    }

    /// The components by the length of the longest path to them.
    fn levels(&self, parts: &Components) -> Vec<Vec<usize>> {
        let mut depths = vec![0; parts.count()];
        let mut levels: Vec<Vec<usize>> = Vec::new();
        for part in (0..parts.count()).rev() {
            let depth = depths[part];
            levels.resize(levels.len().max(depth + 1), Vec::new());
            levels[depth].push(part);
            for (next, _) in parts.members(part).iter().flat_map(|node| self.edges(*node)) {
                depths[parts.of[*next]] = depths[parts.of[*next]].max(depth + 1);
            }
        }
        levels
    }

    /// All that passes through each member, divided by that member's total, given what comes in.
    fn circulate(
        &self,
        part: usize,
        parts: &Components,
        incoming: Vec<Int>,
        budget: &Budget,
    ) -> Result<(Vec<Int>, Nat)> {
        let members = parts.members(part);
        if let [node] = members {
            let kept: Int =
                self.edges(*node).iter().filter(|edge| edge.0 == *node).map(|edge| &edge.1).sum();
            return Ok((incoming, (&self.totals[*node] - kept).unsigned_abs()));
        }
        let places: FxHashMap<usize, usize> =
            members.iter().enumerate().map(|(at, node)| (*node, at)).collect();
        let mut rows = vec![Vec::new(); members.len()];
        for (column, node) in members.iter().enumerate() {
            rows[column].push((column, Int::from(self.totals[*node].clone())));
            for (next, share) in self.edges(*node) {
                if let Some(row) = places.get(next) {
                    rows[*row].push((column, -share));
                }
            }
        }
        linear::solve(&rows, &incoming, budget)
    }
}
