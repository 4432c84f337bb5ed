//! Sorts the outcomes of a node by what everyone sees, and makes the nodes that they lead to.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::duties::OrderSlot;
use super::enumerator::Options;
use super::graph::Graph;
use super::hidden::HiddenState;
use super::marks::{Marks, Rename, Renaming};
use super::node::{PublicNode, Secrecy};
use super::public::PublicState;
use super::recorder::{Outcome, Outcomes};
use super::replies::{Link, Replies, remember_what_is_unseen};
use super::symmetry::{Symmetry, chained, identity, inverse};
use crate::base::{Budget, Result};
use crate::game::{Need, Needs, Next, NodeId, unproven};
use crate::prob::Ratio;
use crate::village::model::Team;
use crate::village::rules::{Moment, Phase, Sequel};

/// All that can happen at a node, with where it leads.
pub struct Expansion {
    pub slots: Vec<OrderSlot>,
    pub decisions: Vec<usize>,
    pub options: Vec<Vec<Showing>>,
}

/// The outcomes that show the same events.
pub struct Showing {
    pub event: Marks,
    /// `None` if the wolves win.
    pub next: Option<Next>,
    /// The number that each seat has at the next node.
    pub seating: Renaming,
    pub links: Vec<Link>,
}

/// Where one event leads. The other events of its family lead there too, with the seats renamed.
struct Arrival {
    next: Next,
    scene: PublicState,
    seating: Renaming,
    places: FxHashMap<HiddenState, usize>,
}

/// A node in the course of its expansion.
struct Departure {
    id: NodeId,
    node: Rc<PublicNode>,
    generators: Vec<Renaming>,
    scene: PublicState,
    slots: Vec<OrderSlot>,
    /// For each event, where it leads and the renaming that turns it into the first of its family.
    arrivals: FxHashMap<Marks, (Rc<Arrival>, Renaming)>,
}

impl Graph<'_> {
    pub fn expand(&mut self, id: NodeId) -> Result<Expansion> {
        let (node, budget) = (Rc::clone(self.node(id)), self.enumerator.budget);
        let generators = node.symmetry.generators();
        let Options { scene, slots, mut options } =
            self.enumerator.options(&node.scene, &node.worlds)?;
        if node.secrecy == Secrecy::None {
            drop_like_options(&mut options, &node.symmetry, &generators, budget)?;
        }
        let steps: Vec<&Outcome> = options.iter().flatten().map(Box::as_ref).collect();
        let views = node.views(self.enumerator.pack, budget)?;
        let replies = Replies::new(&steps, &views, &generators, budget)?;
        let mut reply_of = replies.of.into_iter();
        let lasting_views = views.lasting();

        let mut from = Departure { id, node, generators, scene, slots, arrivals: <_>::default() };
        let mut expanded = Vec::new();
        for steps in options {
            let mut groups = IndexMap::<_, Vec<Link>, FxBuildHasher>::default();
            for (mut step, (reply, ways)) in steps.into_iter().zip(&mut reply_of) {
                budget.spend(10)?;
                if ways > 1 {
                    step.chance /= Ratio::from(ways);
                }
                groups.entry(step.event.clone()).or_default().push(Link { step, reply, to: 0 });
            }
            let showing = |(event, mut links): (Marks, Vec<Link>)| match links[0].step.sequel {
                Sequel::Over(ending) => {
                    let next = (ending.winner == Team::Town).then_some(Next::Win);
                    Ok(Showing { event, next, seating: Renaming::new(), links })
                }
                Sequel::Next(next) => {
                    remember_what_is_unseen(&mut links, &from.node.worlds, &lasting_views);
                    self.showing(&mut from, (event, next), links)
                }
            };
            expanded.push(groups.into_iter().map(showing).collect::<Result<_>>()?);
        }
        Ok(Expansion { slots: from.slots, decisions: replies.decisions, options: expanded })
    }

    /// For steps after which the game goes on.
    fn showing(
        &mut self,
        from: &mut Departure,
        (event, next): (Marks, Moment),
        mut links: Vec<Link>,
    ) -> Result<Showing> {
        let budget = self.enumerator.budget;
        if !from.arrivals.contains_key(&event) {
            let (family, symmetry) = from.node.symmetry.after(&event, &from.generators, budget)?;
            let arrival = Rc::new(self.arrive(from, (&event, next), symmetry, &links)?);
            let back =
                |(event, path): (Marks, Renaming)| (event, (Rc::clone(&arrival), inverse(&path)));
            from.arrivals.extend(family.into_iter().map(back));
        }
        let (arrival, back) = &from.arrivals[&event];
        for link in &mut links {
            budget.spend(10)?;
            let mut world = link.step.world.renamed(back);
            world.tidy(&arrival.scene, self.enumerator.pack);
            link.to = *arrival.places.get(&world).ok_or_else(unproven)?;
        }
        Ok(Showing {
            event,
            next: Some(arrival.next),
            seating: chained(back, &arrival.seating),
            links,
        })
    }

    fn arrive(
        &mut self,
        from: &Departure,
        (event, next): (&Marks, Moment),
        symmetry: Symmetry,
        links: &[Link],
    ) -> Result<Arrival> {
        let scene = self.enumerator.after(&from.scene, event, next, links[0].step.public)?;
        let secrecy = from.secrecy(links);
        let (pack, budget) = (self.enumerator.pack, self.enumerator.budget);
        let mut weights = IndexMap::<HiddenState, Ratio, FxBuildHasher>::default();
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
            PublicNode { scene: scene.clone(), symmetry, secrecy, worlds: worlds.clone(), weights };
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
            Secrecy::UntilMorning if self.scene.moment.phase != Phase::Reports => {
                Secrecy::UntilMorning
            }
            _ if links.iter().all(|link| link.step.needs.iter().all(is_kept)) => Secrecy::None,
            _ => Secrecy::UntilMorning,
        }
    }
}

/// Keeps one of each family of public moves. Any event of a move tells its family.
fn drop_like_options(
    options: &mut Vec<Outcomes>,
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
