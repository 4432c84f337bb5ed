//! Deals one cohort at a time. All that the later cohorts need to know is which roles are left,
//! so the deals are the paths through a small layered graph.

use dashu_base::UnsignedAbs;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::Tally;
use super::hands::{Counts, Hand, arrangements, each_hand};
use crate::base::{Budget, Result};
use crate::prob::{Nat, Ratio};
use crate::village::infer::position::{Cause, Finding, Position};
use crate::village::model::{Power, RoleSet, Trait};

/// Which facts a deal must fit. The search for a conflict leaves some out.
pub struct Terms {
    pub lines: Vec<bool>,
    pub win_checks: bool,
    pub weighted: bool,
}

impl Terms {
    pub fn all(position: &Position) -> Self {
        Self { lines: vec![true; position.spans.len()], win_checks: true, weighted: true }
    }
}

/// The roles that each cohort may hold, for each choice of the honest among the seats with results.
/// Once that is chosen, no seat's role depends on another's but through the roster.
pub fn bounds_by_honesty(
    position: &Position,
    terms: &Terms,
    budget: &Budget,
) -> Result<Vec<Vec<RoleSet>>> {
    let allowed = position.cohorts.iter().map(|cohort| {
        let bounds = cohort.bounds.iter().filter(|(line, _)| terms.lines[*line]);
        bounds.fold(position.cast.dealt(), |allowed, (_, roles)| allowed & *roles)
    });
    let mut choices = vec![allowed.collect::<Vec<_>>()];
    let mut results = IndexMap::<usize, Vec<&Finding>, FxBuildHasher>::default();
    for finding in position.findings.iter().filter(|finding| terms.lines[finding.line]) {
        results.entry(finding.by).or_default().push(finding);
    }
    for (speaker, findings) in results {
        let claim = position.cohorts[speaker].claim;
        for mut lying in std::mem::take(&mut choices) {
            budget.spend(lying.len())?;
            let mut honest = lying.clone();
            honest[speaker] = honest[speaker] & claim;
            lying[speaker] = lying[speaker] - claim;
            for finding in &findings {
                honest[finding.target] = honest[finding.target] & bearing_out(position, finding);
            }
            choices.extend([honest, lying].into_iter().filter(|bounds| {
                let holders = bounds.iter().filter(|&&allowed| allowed == claim).count();
                !bounds.contains(&RoleSet::EMPTY) && holders <= position.cast.seats(claim)
            }));
        }
    }
    Ok(choices)
}

/// The roles of its target with which an honest seat could have this result.
fn bearing_out(position: &Position, finding: &Finding) -> RoleSet {
    let death = position.cohorts[finding.target].death;
    let outlived = death.is_none_or(|death| death.cause != Cause::Unknown);
    position.cast.those(|role| {
        let cursed = finding.power == Power::Seer && role.has(Trait::DiesInspected);
        finding.power.reading(role) == finding.reading && !(cursed && outlived)
    })
}

pub struct Lattice {
    layers: Vec<Layer>,
    /// For each layer and one more, the weight of all the ways to finish from each of its nodes.
    finishes: Vec<Vec<Nat>>,
}

struct Layer {
    cohort: usize,
    edges: Vec<Edge>,
}

struct Edge {
    from: usize,
    to: usize,
    hand: Hand,
    weight: Nat,
}

type Nodes = IndexSet<Counts, FxBuildHasher>;

impl Lattice {
    /// None if no deal fits.
    pub fn build(
        position: &Position,
        terms: &Terms,
        bounds: &[RoleSet],
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let (cast, setup) = (&position.cast, position.setup());
        let goes_on = |living: &Counts| {
            let living = cast.ids().zip(living.iter().map(|&count| count as usize));
            !terms.win_checks || setup.goes_on(setup.census(living))
        };
        let mut nodes = Nodes::from_iter([cast.ids().map(|id| cast.copies(id) as u32).collect()]);
        let mut sizes = vec![1];
        let mut layers = Vec::new();
        for cohort in dealing_order(position, bounds) {
            let seats = &position.cohorts[cohort];
            let is_first_living = seats.is_alive()
                && layers.last().is_none_or(|it: &Layer| !position.cohorts[it.cohort].is_alive());
            let is_checked = seats
                .death
                .is_some_and(|death| death.cause != Cause::Unknown && terms.lines[death.line]);
            let (mut next, mut edges) = (Nodes::default(), Vec::new());
            for (from, stock) in nodes.iter().enumerate() {
                if is_first_living && !goes_on(stock) {
                    continue;
                }
                each_hand(stock, bounds[cohort], seats.count as u32, &mut |hand| {
                    budget.spend(10)?;
                    let mut left = stock.clone();
                    hand.iter().for_each(|&(role, count)| left[usize::from(role)] -= count);
                    if !is_checked || goes_on(&left) {
                        let mut weight = arrangements(hand, budget)?;
                        for odds in seats.suspicion.iter().filter(|_| terms.weighted) {
                            weight *= suspicion(position, hand, odds, budget)?;
                        }
                        let to = next.insert_full(left).0;
                        edges.push(Edge { from, to, hand: hand.clone(), weight });
                    }
                    Ok(())
                })?;
            }
            sizes.push(next.len());
            layers.push(Layer { cohort, edges });
            nodes = next;
        }
        if nodes.is_empty() || position.living() == 0 && terms.win_checks {
            return Ok(None);
        }
        Self::without_dead_ends(layers, &sizes, budget).map(Some)
    }

    fn without_dead_ends(mut layers: Vec<Layer>, sizes: &[usize], budget: &Budget) -> Result<Self> {
        let mut finishes = vec![Vec::new(); layers.len()];
        finishes.push(vec![Nat::ONE]);
        for (depth, layer) in layers.iter_mut().enumerate().rev() {
            let (mut here, after) = (vec![Nat::ZERO; sizes[depth]], &finishes[depth + 1]);
            layer.edges.retain(|edge| !after[edge.to].is_zero());
            for edge in &layer.edges {
                budget.spend(cost(&edge.weight, &after[edge.to]))?;
                here[edge.from] += &edge.weight * &after[edge.to];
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
                let arriving = &arrivals[edge.from] * &edge.weight;
                budget.spend(cost(&arriving, &finishes[edge.to]))?;
                let through = &arriving * &finishes[edge.to];
                for &(role, count) in &edge.hand {
                    shares[layer.cohort][usize::from(role)] += &through * count;
                }
                next[edge.to] += arriving;
            }
            arrivals = next;
        }
        Ok(())
    }

    /// Each number of wolves that the dead can leave alive.
    pub fn living_wolves(&self, position: &Position) -> Vec<usize> {
        let wolves = position.cast.with_trait(Trait::Bites);
        let mut left = IndexMap::from([(0, position.cast.seats(wolves))]);
        for layer in self.layers.iter().take_while(|it| !position.cohorts[it.cohort].is_alive()) {
            let steps = layer.edges.iter().map(|edge| {
                let dead = edge.hand.iter().filter(|(role, _)| wolves.contains(*role));
                (edge.to, left[&edge.from] - dead.map(|&(_, count)| count as usize).sum::<usize>())
            });
            left = steps.collect();
        }
        left.into_values().collect()
    }

    pub fn tallies(&self, groups: &[Option<usize>], budget: &Budget) -> Result<Vec<(Tally, Nat)>> {
        type Paths = IndexMap<(usize, Tally), Nat, FxBuildHasher>;
        let last = self.layers.iter().rposition(|layer| groups[layer.cohort].is_some());
        let depth = last.map_or(0, |last| last + 1);
        let mut paths = Paths::from_iter([((0, Tally::new()), Nat::ONE)]);
        for layer in &self.layers[..depth] {
            for ((node, tally), weight) in std::mem::take(&mut paths) {
                let first = layer.edges.partition_point(|edge| edge.from < node);
                for edge in layer.edges[first..].iter().take_while(|edge| edge.from == node) {
                    budget.spend(10 + tally.len() + cost(&weight, &edge.weight))?;
                    let tally = with_hand(&tally, groups[layer.cohort], &edge.hand);
                    *paths.entry((edge.to, tally)).or_default() += &weight * &edge.weight;
                }
            }
        }
        let finishes = &self.finishes[depth];
        Ok(paths.into_iter().map(|((at, tally), weight)| (tally, weight * &finishes[at])).collect())
    }
}

/// The dead as they died, for the win checks. Then the living, the freest last, so that the
/// largest cohort takes what is left and is never enumerated.
fn dealing_order(position: &Position, bounds: &[RoleSet]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..position.cohorts.len());
    order.sort_by_key(|&at| {
        let cohort = &position.cohorts[at];
        (cohort.death.map_or(usize::MAX, |death| death.turn), cohort.count, bounds[at].len())
    });
    order
}

/// A whole weight for a hand, in which each wolf weighs `odds` times as much as another seat.
fn suspicion(position: &Position, hand: &Hand, odds: &Ratio, budget: &Budget) -> Result<Nat> {
    let wolf = odds.numerator().unsigned_abs();
    hand.iter().try_fold(Nat::ONE, |weight, &(role, count)| {
        let each = if position.cast[role].is_wolf() { &wolf } else { odds.denominator() };
        let words = each.as_words().len().saturating_mul(count as usize);
        budget.reserve(words.saturating_mul(8))?;
        budget.spend(words)?;
        Ok(weight * each.pow(count as usize))
    })
}

fn with_hand(tally: &Tally, group: Option<usize>, hand: &Hand) -> Tally {
    let mut tally = tally.clone();
    let Some(group) = group else { return tally };
    for &(role, count) in hand {
        match tally.binary_search_by_key(&(group, role), |&(group, role, _)| (group, role)) {
            Ok(at) => tally[at].2 += count as usize,
            Err(at) => tally.insert(at, (group, role, count as usize)),
        }
    }
    tally
}

/// The steps that a product takes.
fn cost(a: &Nat, b: &Nat) -> usize {
    1 + a.as_words().len().saturating_mul(b.as_words().len()) / 16
}
