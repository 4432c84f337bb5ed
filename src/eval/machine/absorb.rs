//! Solving a loop whose states have all been found: where does it end, and how likely is each ending?

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::explore::Exploration;
use super::memo::Edge;
use super::{Fate, Machine, Outcome, World, no_counter};
use crate::base::Result;
use crate::eval::value::Value;
use crate::prob::{Nat, Network, Weight, common_denominator};

/// One way out of a state.
pub enum Exit<'a> {
    Ends(&'a Value),
    /// To the state at that place, with an amount or nothing.
    Calls(usize, &'a Value),
    Meets(Fate),
}

impl Exploration {
    /// The exits of the state at a place with their ways, and the total of these.
    pub fn exits<'a>(&'a self, place: usize, machine: &'a Machine) -> (Vec<(Exit<'a>, Nat)>, Nat) {
        if let Some(leaf) = self.leaves.get(&place) {
            let weights = leaf
                .cases
                .iter()
                .map(|case| &case.weight)
                .chain(leaf.fates.iter().map(|fate| &fate.1));
            let (ways, total) = common_denominator(weights);
            let exits = leaf
                .cases
                .iter()
                .map(|case| Exit::Ends(case.last()))
                .chain(leaf.fates.iter().map(|fate| Exit::Meets(fate.0)));
            return (exits.zip(ways).collect(), total);
        }
        let Some(equation) = &machine.memo[self.nodes[place]].equation else {
            return (vec![(Exit::Meets(Fate::Lost), Nat::ONE)], Nat::ONE);
        };
        let exit = |edge: &'a Edge| match edge {
            Edge::Ends(value) => Exit::Ends(value),
            Edge::Calls(node, amount) => self
                .nodes
                .get_index_of(node)
                .map_or(Exit::Meets(Fate::Lost), |place| Exit::Calls(place, amount)),
            Edge::Meets(fate) => Exit::Meets(*fate),
        };
        (
            equation.edges.iter().map(|(edge, ways)| (exit(edge), ways.clone())).collect(),
            equation.total.clone(),
        )
    }

    /// What its calls add to their results, or to their counters.
    fn amounts<'a>(&'a self, machine: &'a Machine) -> impl Iterator<Item = &'a Value> {
        let followed =
            self.nodes.iter().enumerate().filter(|(place, _)| !self.leaves.contains_key(place));
        let edges = followed
            .filter_map(|(_, node)| machine.memo[*node].equation.as_ref())
            .flat_map(|equation| &equation.edges);
        edges.filter_map(|(edge, _)| match edge {
            Edge::Calls(_, amount) if *amount != Value::Nothing => Some(amount),
            _ => None,
        })
    }
}

impl Machine<'_> {
    pub(super) fn solve_loop(&mut self, states: &Exploration) -> Result<Outcome> {
        let is_counted = states.counted.is_some();
        if self.loops.is_counting
            && states.amounts(self).any(|amount| amount.is_counter() != is_counted)
        {
            return Err(no_counter());
        }
        if is_counted || states.amounts(self).next().is_some() {
            return self.total_of_loop(states);
        }
        let (endings, mut outcome) = self.endings(states, Value::clone)?;
        if !endings.is_empty() {
            let weight = if outcome.fates.is_empty() {
                Weight::ONE
            } else {
                Weight::sum(endings.iter().map(|ending| &ending.1))
            };
            outcome.cases.push(World::new(vec![Value::one_of(endings, self.budget)?], weight));
        }
        Ok(outcome)
    }

    /// The chance of each `class` of value that the loop can end with, and an outcome that has only its fates.
    pub(super) fn endings(
        &self,
        states: &Exploration,
        class: impl Fn(&Value) -> Value,
    ) -> Result<(Vec<(Value, Weight)>, Outcome)> {
        let mut ends: IndexSet<Result<Value, Fate>, FxBuildHasher> = IndexSet::default();
        let mut network = Network::default();
        for place in 0..states.nodes.len() {
            let (exits, total) = states.exits(place, self);
            self.budget.spend(exits.len())?;
            let edges = exits.into_iter().map(|(exit, ways)| {
                let target = match exit {
                    Exit::Calls(next, _) => next,
                    Exit::Ends(value) => states.nodes.len() + ends.insert_full(Ok(class(value))).0,
                    Exit::Meets(fate) => states.nodes.len() + ends.insert_full(Err(fate)).0,
                };
                (target, ways.into())
            });
            network.add_node(total, edges);
        }
        ends.iter().for_each(|_| network.add_end());
        let flow = network.flow(self.budget)?;
        let (mut endings, mut outcome) = (Vec::new(), Outcome::default());
        outcome.add_fate(Fate::Endless(self.function_of(states.nodes[0])), &flow.trapped);
        for (at, end) in ends.into_iter().enumerate() {
            match (end, flow.arrivals.get(&(states.nodes.len() + at))) {
                (Ok(value), Some(arrival)) => endings.push((value, arrival.weight())),
                (Err(fate), Some(arrival)) => outcome.add_fate(fate, &arrival.weight()),
                (_, None) => {}
            }
        }
        Ok((endings, outcome))
    }
}
