//! A village as a game for the solver, whose nodes are made as they are asked for.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::duties::{OrderSlot, count_fillings};
use super::enumerator::Enumerator;
use super::expansion::{Expansion, Showing};
use super::marks::{Marks, Rename, Renaming};
use super::node::{PublicNode, Secrecy};
use super::replies::Link;
use super::symmetry::families;
use crate::base::{Budget, Result};
use crate::game::{Exit, Flow, Game, Next, NodeId, OrderProfile, Round, Solver};
use crate::prob::Ratio;

pub struct Graph<'a> {
    pub enumerator: Enumerator<'a>,
    nodes: Vec<Entry>,
    open: FxHashMap<Rc<PublicNode>, NodeId>,
    /// The secret node behind each event of a node, so that a second look finds the same one.
    secret: FxHashMap<(NodeId, Marks), NodeId>,
}

struct Entry {
    node: Rc<PublicNode>,
    /// The situation of each world.
    situations: Rc<[usize]>,
}

impl<'a> Graph<'a> {
    pub fn solver(enumerator: Enumerator<'a>) -> Result<Solver<'a, Self>> {
        let (first, budget) = (enumerator.first_node()?, enumerator.budget);
        let mut graph =
            Self { enumerator, nodes: Vec::new(), open: <_>::default(), secret: <_>::default() };
        graph.add(Rc::new(first))?;
        let weights = graph.totals(Solver::<Self>::FIRST);
        Ok(Solver::new(graph, weights, budget))
    }

    pub fn node(&self, id: NodeId) -> &Rc<PublicNode> {
        &self.nodes[id].node
    }

    /// The weight of each situation of a node without secrecy.
    pub fn totals(&self, id: NodeId) -> Vec<Ratio> {
        let Entry { node, situations } = &self.nodes[id];
        let mut totals = vec![Ratio::ZERO; situations.iter().max().map_or(0, |last| last + 1)];
        situations.iter().zip(&node.weights).for_each(|(&at, weight)| totals[at] += weight);
        totals
    }

    /// The number of a node without secrecy, which must be in its standard form.
    pub fn open_node(&mut self, node: PublicNode) -> Result<NodeId> {
        if let Some(&id) = self.open.get(&node) {
            return Ok(id);
        }
        let node = Rc::new(node);
        self.open.insert(Rc::clone(&node), self.nodes.len());
        self.add(node)
    }

    /// The number of the secret node that follows an event at another node.
    pub fn secret_node(&mut self, from: NodeId, event: &Marks, node: PublicNode) -> Result<NodeId> {
        let fresh = self.nodes.len();
        let id = *self.secret.entry((from, event.clone())).or_insert(fresh);
        if id == fresh { self.add(Rc::new(node)) } else { Ok(id) }
    }

    fn add(&mut self, node: Rc<PublicNode>) -> Result<NodeId> {
        let situations = node.situations(self.enumerator.pack, self.enumerator.budget)?.into();
        self.nodes.push(Entry { node, situations });
        Ok(self.nodes.len() - 1)
    }

    fn exit(&self, id: NodeId, shares: &[Ratio], showing: Showing) -> Exit {
        let situation = |id: NodeId, world: usize| self.nodes[id].situations[world];
        let mut flows = IndexMap::<_, Ratio, FxBuildHasher>::default();
        for Link { step, reply, to } in showing.links.into_iter().filter(|_| showing.next.is_some())
        {
            let to = match showing.next {
                Some(Next::Open(next) | Next::Secret(next)) => situation(next, to),
                _ => 0,
            };
            let chance = match shares.get(step.from) {
                Some(share) if step.chance.is_one() => share.clone(),
                Some(share) if !share.is_one() => share * &step.chance,
                _ => step.chance,
            };
            *flows.entry((situation(id, step.from), to, reply, step.needs)).or_default() += chance;
        }
        let flow = |((from, to, reply, needs), chance)| Flow { from, to, reply, needs, chance };
        Exit {
            next: showing.next.unwrap_or(Next::Win),
            flows: flows.into_iter().map(flow).collect(),
        }
    }
}

impl Game for Graph<'_> {
    fn round(&mut self, id: NodeId, budget: &Budget) -> Result<Round> {
        let Expansion { slots, decisions, options } = self.expand(id)?;
        let (Entry { node, situations }, totals) = (&self.nodes[id], self.totals(id));
        let is_open = node.secrecy == Secrecy::None;
        let weights = node.weights.iter().zip(situations.iter()).filter(|_| is_open);
        let shares: Vec<Ratio> = weights.map(|(weight, &at)| weight / &totals[at]).collect();
        let generators =
            if is_open && !slots.is_empty() { node.symmetry.generators() } else { Vec::new() };
        let exit = |showing: Showing| {
            budget.spend(20 * showing.links.len())?;
            Ok(self.exit(id, &shares, showing))
        };
        let exits = |showings: Vec<Showing>| showings.into_iter().map(exit).collect();
        let is_last_subgame = options.iter().flatten().all(|showing| match showing.next {
            Some(Next::Open(next) | Next::Secret(next)) => {
                self.node(next).secrecy == Secrecy::Lasting
            }
            _ => true,
        });
        Ok(Round {
            is_last_subgame,
            situations: totals.len(),
            slots: slots.iter().map(|slot| slot.targets.len()).collect(),
            profiles: unlike_profiles(&slots, &generators, budget)?,
            decisions,
            follows: Vec::new(),
            options: options.into_iter().map(exits).collect::<Result<_>>()?,
        })
    }
}

/// One of each family of secret orders, or `None` if no two are alike.
fn unlike_profiles(
    slots: &[OrderSlot],
    generators: &[Renaming],
    budget: &Budget,
) -> Result<Option<Vec<OrderProfile>>> {
    if generators.is_empty() {
        return Ok(None);
    }
    let profile = |mut number: usize| -> OrderProfile {
        let digit = |slot: &OrderSlot| {
            let choice = number % slot.targets.len();
            number /= slot.targets.len();
            choice as u8
        };
        slots.iter().map(digit).collect()
    };
    let image = |number: usize, to: &Renaming| {
        let profile = profile(number);
        slots.iter().rev().try_fold(0, |number, slot| {
            let source = slots.iter().position(|it| it.key.renamed(to) == slot.key)?;
            let target = slots[source].targets[usize::from(profile[source])].renamed(to);
            Some(number * slot.targets.len() + slot.targets.iter().position(|&at| at == target)?)
        })
    };
    budget.reserve(count_fillings(slots) * size_of::<usize>())?;
    let mut firsts = Vec::new();
    for (number, family) in
        families(count_fillings(slots), generators, image, budget)?.into_iter().enumerate()
    {
        firsts.extend((family == firsts.len()).then(|| profile(number)));
    }
    Ok(Some(firsts))
}
