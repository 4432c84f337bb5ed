//! `explain solve`: today's moves, and the best line as a story takes it.

mod beats;
mod crowd;
mod walk;

use std::rc::Rc;

use indexmap::IndexSet;

use super::Moves;
use super::graph::Graph;
use super::marks::Rename;
use crate::base::Result;
use crate::game::{NodeId, Solver, unproven};
use crate::prob::{Quantity, Ratio, Tree};
use crate::text::{Message, msg};
use crate::village::infer::{Note, Position};
use crate::village::model::EventKind;
use crate::village::rules::Phase;
use crate::village::story::{Narrator, branch_list};
use crowd::Crowd;
use walk::Walk;

pub struct Explained {
    pub moves: Moves,
    pub tree: Tree,
    pub notes: Vec<Note>,
}

pub fn explain(solver: &mut Solver<Graph>, position: &Position, depth: usize) -> Result<Explained> {
    let (value, budget) = (solver.value()?, solver.game.enumerator.budget);
    let crowd = Crowd::new(position, solver.game.node(Solver::<Graph>::FIRST));
    let moves = match solver.first_choice()? {
        Some((node, worths)) => moves(&mut solver.game, &crowd, node, worths)?,
        None => Moves::new(),
    };
    let (mut walk, start) = Walk::new(solver, crowd);
    let tree = branch_list(&mut walk, position, start, depth, budget)?;
    if tree.worth != Some(Quantity::Exact(value)) {
        return Err(unproven());
    }
    let seen = msg!("story-sees-all");
    let shuffled = walk.has_secret_orders.then(|| msg!("story-shuffles"));
    Ok(Explained {
        moves,
        tree,
        notes: [seen].into_iter().chain(shuffled).map(Note::Sentence).collect(),
    })
}

fn moves(graph: &mut Graph, crowd: &Crowd, id: NodeId, worths: Vec<Ratio>) -> Result<Moves> {
    let node = Rc::clone(graph.node(id));
    let start = graph.expand(Solver::<Graph>::FIRST)?;
    let start = start.options.iter().flatten().find(|it| it.next.is_some());
    let Some(start) = start.filter(|_| node.scene.moment.phase == Phase::Calls) else {
        return Ok(Moves::new());
    };
    let (crowd, narrator) =
        (crowd.renamed(&start.seating), Narrator { position: graph.enumerator.position });
    let (generators, budget) = (node.symmetry.generators(), graph.enumerator.budget);
    let mut moves = Vec::new();
    for (showings, worth) in graph.expand(id)?.options.iter().zip(worths) {
        let mut alike = IndexSet::new();
        for showing in showings {
            let mut event = showing.event.clone();
            event.retain(|mark| matches!(mark.kind, EventKind::Lynched | EventKind::Called(_)));
            let (family, _) = node.symmetry.after(&event, &generators, budget)?;
            alike.extend(family.keys().map(|event| crowd.town_move(&node.scene, event)));
        }
        alike.sort();
        let names = alike.iter().map(|events| narrator.town_move(events));
        moves.push((Message::joined(&msg!("move-or"), names), worth));
    }
    moves.sort_by(|a, b| b.1.cmp(&a.1));
    Ok(moves.into_iter().map(|(name, worth)| (name, Quantity::Exact(worth))).collect())
}
