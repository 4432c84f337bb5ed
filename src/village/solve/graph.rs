//! A village as a game for the solver, whose nodes are made as they are asked for.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::duties::count_fillings;
use super::marks::{Marks, Post, Rename, Renaming};
use super::node::{Node, Secrecy};
use super::referee::{Referee, Slot, Step};
use super::replies::Replies;
use super::scene::Scene;
use super::symmetry::{Symmetry, chained, families, identity, inverse};
use super::world::World;
use crate::base::{Budget, Result};
use crate::game::{Exit, Filling, Flow, Game, Needs, Next, NodeId, Round, unproven};
use crate::prob::Ratio;
use crate::village::Team;

pub struct Graph<'a> {
    pub referee: Referee<'a>,
    nodes: Vec<Entry>,
    open: FxHashMap<Rc<Node>, NodeId>,
    /// The secret node behind each event of a node, so that a second look finds the same one.
    secret: FxHashMap<(NodeId, Marks), NodeId>,
}

struct Entry {
    node: Rc<Node>,
    /// The situation of each world.
    situations: Rc<[usize]>,
}

/// All that can happen at a node, with where it leads.
pub struct Expansion {
    pub slots: Vec<Slot>,
    pub decisions: Vec<usize>,
    pub options: Vec<Vec<Passage>>,
}

/// The steps that show the same event and end the same way.
pub struct Passage {
    pub event: Marks,
    /// `None` if the wolves win.
    pub next: Option<Next>,
    /// The number that each seat has at the next node.
    pub seating: Renaming,
    pub links: Vec<Link>,
}

pub struct Link {
    /// Its chance includes the even draw among like replies.
    pub step: Step,
    pub reply: Option<usize>,
    /// Its world at the next node.
    pub to: usize,
}

/// Where one event leads. The other events of its family lead there too, with the seats renamed.
struct Arrival {
    next: Next,
    scene: Scene,
    seating: Renaming,
    places: FxHashMap<World, usize>,
}

impl<'a> Graph<'a> {
    pub fn new(referee: Referee<'a>, first: Node) -> Result<Self> {
        let mut graph =
            Self { referee, nodes: Vec::new(), open: <_>::default(), secret: <_>::default() };
        graph.add(Rc::new(first))?;
        Ok(graph)
    }

    pub fn node(&self, id: NodeId) -> &Rc<Node> {
        &self.nodes[id].node
    }

    /// The weight of each situation of a node without secrecy.
    pub fn totals(&self, id: NodeId) -> Vec<Ratio> {
        let Entry { node, situations } = &self.nodes[id];
        let mut totals = vec![Ratio::ZERO; situations.iter().max().map_or(0, |last| last + 1)];
        situations.iter().zip(&node.weights).for_each(|(&at, weight)| totals[at] += weight);
        totals
    }

    fn add(&mut self, node: Rc<Node>) -> Result<NodeId> {
        let situations = node.situations(self.referee.pack, self.referee.budget)?.into();
        self.nodes.push(Entry { node, situations });
        Ok(self.nodes.len() - 1)
    }

    pub fn expand(&mut self, id: NodeId) -> Result<Expansion> {
        let (node, budget) = (Rc::clone(self.node(id)), self.referee.budget);
        let generators = node.symmetry.generators();
        let mut outlook = self.referee.outlook(&node.scene, &node.worlds)?;
        if node.secrecy == Secrecy::None {
            drop_like_options(&mut outlook.options, &node.symmetry, &generators, budget)?;
        }
        let steps: Vec<&Step> = outlook.options.iter().flatten().collect();
        let replies = Replies::new(&steps, &node.views(self.referee.pack), &generators, budget)?;
        let mut reply_of = replies.of.into_iter();

        let mut arrivals = FxHashMap::<Marks, (Rc<Arrival>, Renaming)>::default();
        let mut options = Vec::new();
        for steps in outlook.options {
            let mut groups = IndexMap::<_, Vec<Link>, FxBuildHasher>::default();
            for (step, (reply, ways)) in steps.into_iter().zip(&mut reply_of) {
                budget.spend(10)?;
                let key = (step.event.clone(), self.referee.winner(&node.scene, &step));
                let step = if ways == 1 { step } else { step.one_of(ways) };
                groups.entry(key).or_default().push(Link { step, reply, to: 0 });
            }
            let mut passages = Vec::new();
            for ((event, winner), mut links) in groups {
                if let Some(winner) = winner {
                    let next = (winner == Team::Town).then_some(Next::Win);
                    passages.push(Passage { event, next, seating: Renaming::new(), links });
                    continue;
                }
                if !arrivals.contains_key(&event) {
                    let (family, symmetry) = node.symmetry.after(&event, &generators, budget)?;
                    let scene = self.referee.after(&outlook.scene, &event)?;
                    let secrecy = secrecy(&node, &outlook.slots, &links);
                    let arrival =
                        Rc::new(self.arrive(id, &event, (scene, symmetry, secrecy), &links)?);
                    let back = |(event, path): (Marks, Renaming)| {
                        (event, (Rc::clone(&arrival), inverse(&path)))
                    };
                    arrivals.extend(family.into_iter().map(back));
                }
                let (arrival, back) = &arrivals[&event];
                for link in &mut links {
                    budget.spend(10)?;
                    let mut world = link.step.world.renamed(back);
                    world.tidy(&arrival.scene, self.referee.pack);
                    link.to = *arrival.places.get(&world).ok_or_else(unproven)?;
                }
                let seating = chained(back, &arrival.seating);
                passages.push(Passage { event, next: Some(arrival.next), seating, links });
            }
            options.push(passages);
        }
        Ok(Expansion { slots: outlook.slots, decisions: replies.decisions, options })
    }

    fn arrive(
        &mut self,
        from: NodeId,
        event: &Marks,
        (scene, symmetry, secrecy): (Scene, Symmetry, Secrecy),
        links: &[Link],
    ) -> Result<Arrival> {
        let mut weights = IndexMap::<World, Ratio, FxBuildHasher>::default();
        for Link { step, .. } in links {
            self.referee.budget.spend(40)?;
            let mut world = step.world.clone();
            world.tidy(&scene, self.referee.pack);
            let weight = weights.entry(world).or_default();
            if secrecy != Secrecy::Lasting {
                *weight += &self.node(from).weights[step.from] * &step.chance;
            }
        }
        let (worlds, weights): (Vec<_>, _) = weights.into_iter().unzip();
        let node =
            Node { scene: scene.clone(), symmetry, secrecy, worlds: worlds.clone(), weights };
        if secrecy != Secrecy::None {
            let key = (from, event.clone());
            let id = self.secret.get(&key).copied().map_or_else(|| self.add(Rc::new(node)), Ok)?;
            self.secret.insert(key, id);
            let (seating, places) =
                (identity(scene.seats.len()), worlds.into_iter().zip(0..).collect());
            return Ok(Arrival { next: Next::Secret(id), scene, seating, places });
        }
        let (node, seating, places) = node.standard(self.referee.pack);
        let id = match self.open.get(&node) {
            Some(&id) => id,
            None => {
                let node = Rc::new(node);
                self.open.insert(Rc::clone(&node), self.nodes.len());
                self.add(node)?
            }
        };
        Ok(Arrival {
            next: Next::Open(id),
            scene,
            seating,
            places: worlds.into_iter().zip(places).collect(),
        })
    }

    fn exit(&self, id: NodeId, shares: &[Ratio], passage: Passage) -> Exit {
        let situation = |id: NodeId, world: usize| self.nodes[id].situations[world];
        let mut flows = IndexMap::<_, Ratio, FxBuildHasher>::default();
        for Link { step, reply, to } in passage.links.into_iter().filter(|_| passage.next.is_some())
        {
            let to = match passage.next {
                Some(Next::Open(next) | Next::Secret(next)) => situation(next, to),
                _ => 0,
            };
            let chance =
                shares.get(step.from).map_or(step.chance.clone(), |share| share * &step.chance);
            *flows.entry((situation(id, step.from), to, reply, step.needs)).or_default() += chance;
        }
        let flow = |((from, to, reply, needs), chance)| Flow { from, to, reply, needs, chance };
        Exit {
            next: passage.next.unwrap_or(Next::Win),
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
        let exit = |passage: Passage| {
            budget.spend(20 * passage.links.len())?;
            Ok(self.exit(id, &shares, passage))
        };
        let exits = |passages: Vec<Passage>| passages.into_iter().map(exit).collect();
        let is_last_stage = options.iter().flatten().all(|passage| match passage.next {
            Some(Next::Open(next) | Next::Secret(next)) => {
                self.node(next).secrecy == Secrecy::Lasting
            }
            _ => true,
        });
        Ok(Round {
            is_last_stage,
            situations: totals.len(),
            slots: slots.iter().map(|slot| slot.targets.len()).collect(),
            fillings: unlike_fillings(&slots, &generators, budget)?,
            decisions,
            options: options.into_iter().map(exits).collect::<Result<_>>()?,
        })
    }
}

/// What the town will know and the wolves will not, after steps that show the same event.
fn secrecy(node: &Node, slots: &[Slot], links: &[Link]) -> Secrecy {
    let is_guard = |need: &crate::game::Need| slots[usize::from(need.slot)].post != Post::Seer;
    let guarding =
        |link: &Link| link.step.needs.iter().copied().filter(is_guard).collect::<Needs>();
    // Orders to guards that weigh on every world alike leave the town none the wiser.
    if node.secrecy == Secrecy::Lasting
        || links.windows(2).any(|two| guarding(&two[0]) != guarding(&two[1]))
    {
        return Secrecy::Lasting;
    }
    let is_waiting =
        node.secrecy == Secrecy::UntilMorning && node.scene.phase != super::scene::Phase::Report;
    let orders_seer = links.iter().any(|link| !link.step.needs.iter().all(is_guard));
    if is_waiting || orders_seer { Secrecy::UntilMorning } else { Secrecy::None }
}

/// Keeps one of each family of public moves. Any event of a move tells its family.
fn drop_like_options(
    options: &mut Vec<Vec<Step>>,
    symmetry: &Symmetry,
    generators: &[Renaming],
    budget: &Budget,
) -> Result<()> {
    if options.len() == 1 || generators.is_empty() {
        return Ok(());
    }
    let mut seen = FxHashSet::default();
    for steps in std::mem::take(options) {
        if !steps.iter().any(|step| seen.contains(&step.event)) {
            if let Some(step) = steps.first() {
                seen.extend(symmetry.after(&step.event, generators, budget)?.0.into_keys());
            }
            options.push(steps);
        }
    }
    Ok(())
}

/// One of each family of secret orders, or `None` if no two are alike.
fn unlike_fillings(
    slots: &[Slot],
    generators: &[Renaming],
    budget: &Budget,
) -> Result<Option<Vec<Filling>>> {
    if generators.is_empty() {
        return Ok(None);
    }
    let filling = |mut number: usize| -> Filling {
        let digit = |slot: &Slot| {
            let choice = number % slot.targets.len();
            number /= slot.targets.len();
            choice as u8
        };
        slots.iter().map(digit).collect()
    };
    let image = |number: usize, to: &Renaming| {
        let filling = filling(number);
        slots.iter().rev().try_fold(0, |number, slot| {
            let source =
                slots.iter().position(|it| it.post == slot.post && it.by.renamed(to) == slot.by)?;
            let target = slots[source].targets[usize::from(filling[source])].renamed(to);
            Some(number * slot.targets.len() + slot.targets.iter().position(|&at| at == target)?)
        })
    };
    budget.reserve(count_fillings(slots) * size_of::<usize>())?;
    let mut firsts = Vec::new();
    for (number, family) in
        families(count_fillings(slots), generators, image, budget)?.into_iter().enumerate()
    {
        firsts.extend((family == firsts.len()).then(|| filling(number)));
    }
    Ok(Some(firsts))
}
