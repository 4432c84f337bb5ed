//! Sorts the steps of a node by what everyone sees, and makes the nodes that they lead to.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::graph::Graph;
use super::marks::{Marks, Rename, Renaming};
use super::node::{Node, Secrecy};
use super::referee::{Outlook, Slot, Step};
use super::replies::Replies;
use super::scene::{Phase, Scene};
use super::symmetry::{Symmetry, chained, identity, inverse};
use super::world::World;
use crate::base::{Budget, Result};
use crate::game::{Need, Needs, Next, NodeId, unproven};
use crate::prob::Ratio;
use crate::village::Team;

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

/// A node in the course of its expansion.
struct Departure {
    id: NodeId,
    node: Rc<Node>,
    generators: Vec<Renaming>,
    scene: Scene,
    slots: Vec<Slot>,
    /// For each event, where it leads and the renaming that turns it into the first of its family.
    arrivals: FxHashMap<Marks, (Rc<Arrival>, Renaming)>,
}

impl Graph<'_> {
    pub fn expand(&mut self, id: NodeId) -> Result<Expansion> {
        let (node, budget) = (Rc::clone(self.node(id)), self.referee.budget);
        let generators = node.symmetry.generators();
        let Outlook { scene, slots, mut options } =
            self.referee.outlook(&node.scene, &node.worlds)?;
        if node.secrecy == Secrecy::None {
            drop_like_options(&mut options, &node.symmetry, &generators, budget)?;
        }
        let steps: Vec<&Step> = options.iter().flatten().collect();
        let views = node.views(self.referee.pack, budget)?;
        let replies = Replies::new(&steps, &views, &generators, budget)?;
        let mut reply_of = replies.of.into_iter();

        let mut from = Departure { id, node, generators, scene, slots, arrivals: <_>::default() };
        let mut expanded = Vec::new();
        for steps in options {
            let mut groups = IndexMap::<_, Vec<Link>, FxBuildHasher>::default();
            for (step, (reply, ways)) in steps.into_iter().zip(&mut reply_of) {
                budget.spend(10)?;
                let key = (step.event.clone(), self.referee.winner(&from.scene, &step));
                let step = if ways == 1 { step } else { step.one_of(ways) };
                groups.entry(key).or_default().push(Link { step, reply, to: 0 });
            }
            let passage = |((event, winner), links)| match winner {
                Some(winner) => {
                    let next = (winner == Team::Town).then_some(Next::Win);
                    Ok(Passage { event, next, seating: Renaming::new(), links })
                }
                None => self.passage(&mut from, event, links),
            };
            expanded.push(groups.into_iter().map(passage).collect::<Result<_>>()?);
        }
        Ok(Expansion { slots: from.slots, decisions: replies.decisions, options: expanded })
    }

    /// For steps after which the game goes on.
    fn passage(
        &mut self,
        from: &mut Departure,
        event: Marks,
        mut links: Vec<Link>,
    ) -> Result<Passage> {
        let budget = self.referee.budget;
        if !from.arrivals.contains_key(&event) {
            let (family, symmetry) = from.node.symmetry.after(&event, &from.generators, budget)?;
            let arrival = Rc::new(self.arrive(from, &event, symmetry, &links)?);
            let back =
                |(event, path): (Marks, Renaming)| (event, (Rc::clone(&arrival), inverse(&path)));
            from.arrivals.extend(family.into_iter().map(back));
        }
        let (arrival, back) = &from.arrivals[&event];
        for link in &mut links {
            budget.spend(10)?;
            let mut world = link.step.world.renamed(back);
            world.tidy(&arrival.scene, self.referee.pack);
            link.to = *arrival.places.get(&world).ok_or_else(unproven)?;
        }
        Ok(Passage {
            event,
            next: Some(arrival.next),
            seating: chained(back, &arrival.seating),
            links,
        })
    }

    fn arrive(
        &mut self,
        from: &Departure,
        event: &Marks,
        symmetry: Symmetry,
        links: &[Link],
    ) -> Result<Arrival> {
        let (scene, secrecy) = (self.referee.after(&from.scene, event)?, from.secrecy(links));
        let (pack, budget) = (self.referee.pack, self.referee.budget);
        let mut weights = IndexMap::<World, Ratio, FxBuildHasher>::default();
        for Link { step, .. } in links {
            budget.spend(20)?;
            let mut world = step.world.clone();
            world.tidy(&scene, pack);
            let weight = weights.entry(world).or_default();
            if secrecy != Secrecy::Lasting {
                *weight += &from.node.weights[step.from] * &step.chance;
            }
        }
        let (worlds, weights): (Vec<_>, _) = weights.into_iter().unzip();
        let node =
            Node { scene: scene.clone(), symmetry, secrecy, worlds: worlds.clone(), weights };
        let (next, seating, places) = if secrecy == Secrecy::None {
            let (node, seating, places) = node.standard(pack, budget)?;
            (Next::Open(self.open_node(node)?), seating, places)
        } else {
            let id = self.secret_node(from.id, event, node)?;
            (Next::Secret(id), identity(scene.seats.len()), (0..worlds.len()).collect())
        };
        Ok(Arrival { next, scene, seating, places: worlds.into_iter().zip(places).collect() })
    }
}

impl Departure {
    /// What the town will know and the wolves will not, after steps that show the same event.
    fn secrecy(&self, links: &[Link]) -> Secrecy {
        let is_kept = |need: &Need| !self.slots[usize::from(need.slot)].shows_by_morning;
        let kept = |link: &Link| link.step.needs.iter().copied().filter(is_kept).collect::<Needs>();
        // Orders that weigh on every world alike leave the town none the wiser.
        let learns = links.windows(2).any(|two| kept(&two[0]) != kept(&two[1]));
        match self.node.secrecy {
            Secrecy::Lasting => Secrecy::Lasting,
            _ if learns => Secrecy::Lasting,
            Secrecy::UntilMorning if self.scene.phase != Phase::Report => Secrecy::UntilMorning,
            _ if links.iter().all(|link| link.step.needs.iter().all(is_kept)) => Secrecy::None,
            _ => Secrecy::UntilMorning,
        }
    }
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
