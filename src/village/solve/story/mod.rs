//! `explain solve`: today's moves, and the best line as a story takes it.

mod beats;
mod crowd;
mod walk;

use std::rc::Rc;

use indexmap::IndexSet;

use super::Moves;
use super::graph::Graph;
use super::marks::{Marks, Rename};
use super::symmetry::inverse;
use crate::base::Result;
use crate::game::{Next, Solver, unproven};
use crate::prob::{Quantity, Ratio, Tree};
use crate::text::msg;
use crate::village::infer::{Note, Position};
use crate::village::model::EventKind;
use crate::village::rules::Phase;
use crate::village::story::{Narrator, branch_list};
pub use crowd::Crowd;
use walk::Walk;

pub struct Explained {
    pub moves: Moves,
    pub tree: Tree,
    pub notes: Vec<Note>,
}

pub fn explain(solver: &mut Solver<Graph>, position: &Position, depth: usize) -> Result<Explained> {
    let (value, budget) = (solver.value()?, solver.game.enumerator.budget);
    let first = Rc::clone(solver.game.node(Solver::<Graph>::FIRST));
    let crowd = Crowd::new(position, first.worlds.iter());
    let told = |(alike, worth): (Vec<Marks>, Ratio)| {
        (crowd.moves_in_words(Narrator { position }, &first.scene, &alike), Quantity::Exact(worth))
    };
    let moves = first_moves(solver)?.into_iter().map(told).collect();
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

/// Each family of today's moves with its worth, best first. The seats have the position's numbers.
pub fn first_moves(solver: &mut Solver<Graph>) -> Result<Vec<(Vec<Marks>, Ratio)>> {
    let Some((id, worths)) = solver.first_choice()? else { return Ok(Vec::new()) };
    let (node, graph) = (Rc::clone(solver.game.node(id)), &mut solver.game);
    let start = graph.expand(Solver::<Graph>::FIRST)?;
    let start = start.options.iter().flatten().find(|it| it.next == Some(Next::Open(id)));
    let Some(start) = start.filter(|_| node.scene.moment.phase == Phase::Calls) else {
        return Ok(Vec::new());
    };
    let (generators, back) = (node.symmetry.generators(), inverse(&start.seating));
    let mut moves = Vec::new();
    for (showings, worth) in graph.expand(id)?.options.iter().zip(worths) {
        let mut alike = IndexSet::new();
        for showing in showings {
            let mut event = showing.event.clone();
            event.retain(|mark| matches!(mark.kind, EventKind::Lynched | EventKind::Called(_)));
            let (family, _) = node.symmetry.after(&event, &generators, graph.enumerator.budget)?;
            alike.extend(family.keys().map(|event| event.renamed(&back)));
        }
        moves.push((Vec::from_iter(alike), worth));
    }
    moves.sort_by(|a, b| b.1.cmp(&a.1));
    Ok(moves)
}
