//! The deals of one case, as the paths through the layers that a dealer makes.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::dealer::{Dealer, Move};
use super::stages::Stages;
use super::{Holding, Tally};
use crate::base::{Budget, Result};
use crate::prob::Nat;
use crate::village::infer::position::Position;
use crate::village::model::{RoleSet, Trait};

pub struct Lattice {
    layers: Vec<Layer>,
    /// For each layer and one more, the weight of all the ways to finish from each of its nodes.
    finishes: Vec<Vec<Nat>>,
}

struct Layer {
    /// None for a layer that only checks.
    cohort: Option<usize>,
    edges: Vec<Edge>,
}

struct Edge {
    from: usize,
    to: usize,
    by: Move,
}

impl Lattice {
    /// None if no deal fits.
    pub fn build(dealer: &Dealer, stages: &mut Stages, budget: &Budget) -> Result<Option<Self>> {
        let mut nodes = IndexSet::<_, FxBuildHasher>::from_iter([dealer.first_node(stages)]);
        let (mut layers, mut sizes) = (Vec::new(), vec![1]);
        for (depth, step) in dealer.steps.iter().enumerate() {
            let (mut next, mut edges) = (IndexSet::default(), Vec::new());
            for (from, node) in nodes.iter().enumerate() {
                dealer.each_move(stages, (depth, node), &mut |to, by| {
                    edges.push(Edge { from, to: next.insert_full(to).0, by });
                })?;
            }
            if next.is_empty() {
                return Ok(None);
            }
            sizes.push(next.len());
            layers.push(Layer { cohort: step.cohort(), edges });
            nodes = next;
        }
        Self::without_dead_ends(layers, &sizes, budget).map(Some)
    }

    fn without_dead_ends(mut layers: Vec<Layer>, sizes: &[usize], budget: &Budget) -> Result<Self> {
        let mut finishes = vec![Vec::new(); layers.len()];
        finishes.push(vec![Nat::ONE; sizes[layers.len()]]);
        for (depth, layer) in layers.iter_mut().enumerate().rev() {
            let (mut here, after) = (vec![Nat::ZERO; sizes[depth]], &finishes[depth + 1]);
            layer.edges.retain(|edge| !after[edge.to].is_zero());
            for edge in &layer.edges {
                budget.spend(cost(&edge.by.weight, &after[edge.to]))?;
                here[edge.from] += &edge.by.weight * &after[edge.to];
            }
            finishes[depth] = here;
        }
        Ok(Self { layers, finishes })
    }

    pub fn total(&self) -> Nat {
        self.finishes[0][0].clone()
    }

    pub fn add_shares(&self, shares: &mut [Vec<Nat>], budget: &Budget) -> Result<()> {
        let mut arrivals = vec![Nat::ONE];
        for (layer, finishes) in self.layers.iter().zip(&self.finishes[1..]) {
            let mut next = vec![Nat::ZERO; finishes.len()];
            for edge in &layer.edges {
                let arriving = &arrivals[edge.from] * &edge.by.weight;
                budget.spend(cost(&arriving, &finishes[edge.to]))?;
                if let Some(cohort) = layer.cohort {
                    let through = &arriving * &finishes[edge.to];
                    for &(role, count) in &edge.by.hand {
                        shares[cohort][usize::from(role)] += &through * count;
                    }
                }
                next[edge.to] += arriving;
            }
            arrivals = next;
        }
        Ok(())
    }

    /// Adds to `roles` what each cohort can hold in the deals in which `seat` holds one of `held`.
    pub fn add_possible(&self, (seat, held): (usize, RoleSet), roles: &mut [RoleSet]) {
        let edges = |depth: usize| {
            let layer: &Layer = &self.layers[depth];
            let is_open =
                move |edge: &&Edge| layer.cohort != Some(seat) || held.contains(edge.by.hand[0].0);
            layer.edges.iter().filter(is_open)
        };
        let mut leads_on: Vec<_> = self.finishes.iter().map(|it| vec![false; it.len()]).collect();
        leads_on[self.layers.len()].fill(true);
        for depth in (0..self.layers.len()).rev() {
            edges(depth)
                .for_each(|edge| leads_on[depth][edge.from] |= leads_on[depth + 1][edge.to]);
        }
        let mut reached = vec![true];
        for (depth, after) in leads_on[1..].iter().enumerate() {
            let mut next = vec![false; after.len()];
            for edge in edges(depth).filter(|edge| reached[edge.from] && after[edge.to]) {
                next[edge.to] = true;
                if let Some(cohort) = self.layers[depth].cohort {
                    roles[cohort] = roles[cohort] | edge.by.hand.iter().map(|it| it.0).collect();
                }
            }
            reached = next;
        }
    }

    /// Each number of wolves that the dead can leave alive.
    pub fn living_wolves(&self, position: &Position) -> Vec<usize> {
        let wolves = position.cast.with_trait(Trait::Bites);
        let mut left = IndexMap::from([(0, position.cast.seats(wolves))]);
        let is_early =
            |layer: &&Layer| layer.cohort.is_none_or(|at| !position.cohorts[at].is_alive());
        for layer in self.layers.iter().take_while(is_early) {
            let steps = layer.edges.iter().map(|edge| {
                let dead = edge.by.hand.iter().filter(|(role, _)| wolves.contains(*role));
                (edge.to, left[&edge.from] - dead.map(|&(_, count)| count as usize).sum::<usize>())
            });
            left = steps.collect();
        }
        left.into_values().collect()
    }

    pub fn tallies(&self, groups: &[Option<usize>], budget: &Budget) -> Result<Vec<(Tally, Nat)>> {
        type Paths = IndexMap<(usize, Tally), Nat, FxBuildHasher>;
        let group = |layer: &Layer| groups[layer.cohort?];
        let last = self.layers.iter().rposition(|layer| group(layer).is_some());
        let depth = last.map_or(0, |last| last + 1);
        let mut paths = Paths::from_iter([((0, Tally::new()), Nat::ONE)]);
        for layer in &self.layers[..depth] {
            for ((node, tally), weight) in std::mem::take(&mut paths) {
                let first = layer.edges.partition_point(|edge| edge.from < node);
                for edge in layer.edges[first..].iter().take_while(|edge| edge.from == node) {
                    budget.spend(10 + tally.len() + cost(&weight, &edge.by.weight))?;
                    let tally = with_hand(&tally, group(layer), &edge.by);
                    *paths.entry((edge.to, tally)).or_default() += &weight * &edge.by.weight;
                }
            }
        }
        let finishes = &self.finishes[depth];
        Ok(paths.into_iter().map(|((at, tally), weight)| (tally, weight * &finishes[at])).collect())
    }
}

fn with_hand(tally: &Tally, group: Option<usize>, by: &Move) -> Tally {
    let mut tally = tally.clone();
    let Some(group) = group else { return tally };
    for &(role, count) in &by.hand {
        let holding = Holding { role, spent: by.spent };
        match tally.binary_search_by_key(&(group, holding), |&(group, it, _)| (group, it)) {
            Ok(at) => tally[at].2 += count as usize,
            Err(at) => tally.insert(at, (group, holding, count as usize)),
        }
    }
    tally
}

/// The steps that a product takes.
fn cost(a: &Nat, b: &Nat) -> usize {
    1 + a.as_words().len().saturating_mul(b.as_words().len()) / 16
}
