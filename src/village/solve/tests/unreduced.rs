//! A village as a plain game tree: no symmetry, no shared nodes, no stages, no move left out, and
//! wolves who remember everything.

use indexmap::{IndexMap, IndexSet};

use crate::base::{Budget, Result};
use crate::game::{Exit, Flow, Game, Next, NodeId, Round, Solver};
use crate::prob::Ratio;
use crate::village::cast::RoleSet;
use crate::village::position::Position;
use crate::village::solve::marks::Marks;
use crate::village::solve::referee::Referee;
use crate::village::solve::scene::Scene;
use crate::village::solve::world::World;
use crate::village::{Plan, Team, Village};

/// A world, with the number of all that the wolves have seen and done on the way to it.
type Situation = (World, usize);

struct Tree<'a> {
    referee: Referee<'a>,
    nodes: Vec<(Scene, IndexSet<Situation>)>,
    /// The chance of each deal. The first node has a single situation, which stands for them all.
    deals: Vec<Ratio>,
}

pub struct Unreduced {
    pub value: Ratio,
    pub wolves_chose: bool,
}

pub fn solve(village: &Village, plan: &mut dyn Plan, budget: &Budget) -> Result<Unreduced> {
    let position = Position::new(village, plan.orders())?.seat_by_seat();
    let referee = Referee { prunes: false, ..Referee::new(&position, plan, budget)? };
    let first = referee.first_node(&position)?;
    let whole = first.weights.iter().fold(Ratio::ZERO, |sum, weight| sum + weight);
    let deals = first.weights.iter().map(|weight| weight / &whole).collect();
    let nodes = vec![(first.scene, first.worlds.into_iter().map(|world| (world, 0)).collect())];
    let tree = Watched { tree: Tree { referee, nodes, deals }, wolves_chose: false };
    let mut solver = Solver::new(tree, vec![Ratio::ONE], budget);
    Ok(Unreduced { value: solver.value()?, wolves_chose: solver.game.wolves_chose })
}

struct Watched<'a> {
    tree: Tree<'a>,
    wolves_chose: bool,
}

impl Game for Watched<'_> {
    fn round(&mut self, node: NodeId, _: &Budget) -> Result<Round> {
        let round = self.tree.round(node)?;
        self.wolves_chose |= round.decisions.iter().any(|&replies| replies > 1);
        Ok(round)
    }
}

impl Tree<'_> {
    fn round(&mut self, node: NodeId) -> Result<Round> {
        let (scene, situations) = self.nodes[node].clone();
        let worlds: Vec<World> = situations.iter().map(|it| it.0.clone()).collect();
        let outlook = self.referee.outlook(&scene, &worlds)?;
        let pack = self.referee.pack;
        let turn = |from: usize, drawn: &Marks| {
            (situations[from].1, worlds[from].view(pack), drawn.clone())
        };

        let mut decisions = IndexMap::<_, IndexSet<Marks>>::new();
        for step in outlook.options.iter().flatten() {
            decisions.entry(turn(step.from, &step.drawn)).or_default().insert(step.reply.clone());
        }
        let mut replies = IndexSet::new();
        for (at, choices) in decisions.values().enumerate() {
            replies.extend(choices.iter().map(|reply| (at, reply.clone())));
        }

        let mut options = Vec::new();
        for steps in outlook.options {
            let mut exits = IndexMap::<Option<Marks>, Exit>::new();
            for step in steps {
                self.referee.budget.spend(100)?;
                let decision = decisions.get_index_of(&turn(step.from, &step.drawn)).unwrap();
                let reply = replies.get_index_of(&(decision, step.reply.clone())).unwrap();
                let event = match self.referee.winner(&scene, &step) {
                    Some(Team::Town) => None,
                    Some(_) => continue,
                    None => Some(step.event),
                };
                if !exits.contains_key(&event) {
                    let next = self.next(&outlook.scene, event.as_ref())?;
                    exits.insert(event.clone(), Exit { next, flows: Vec::new() });
                }
                let (exit, mut to) = (&mut exits[&event], 0);
                if let Next::Secret(next) = exit.next {
                    let (mut world, (scene, situations)) = (step.world, &mut self.nodes[next]);
                    world.tidy(scene, RoleSet::ANY);
                    to = situations.insert_full((world, reply)).0;
                }
                let (from, chance) = match node {
                    0 => (0, step.chance * &self.deals[step.from]),
                    _ => (step.from, step.chance),
                };
                exit.flows.push(Flow { from, to, reply: Some(reply), needs: step.needs, chance });
            }
            options.push(exits.into_values().collect());
        }
        Ok(Round {
            situations: if node == 0 { 1 } else { situations.len() },
            slots: outlook.slots.iter().map(|slot| slot.targets.len()).collect(),
            decisions: decisions.values().map(IndexSet::len).collect(),
            options,
            ..Round::default()
        })
    }

    fn next(&mut self, scene: &Scene, event: Option<&Marks>) -> Result<Next> {
        let Some(event) = event else { return Ok(Next::Win) };
        self.nodes.push((self.referee.after(scene, event)?, IndexSet::new()));
        Ok(Next::Secret(self.nodes.len() - 1))
    }
}
