//! `explain solve`: today's moves, and the best line as a story takes it.

mod beats;
mod crowd;
mod walk;

use std::rc::Rc;

use indexmap::IndexSet;

use super::Moves;
use super::graph::Graph;
use super::marks::{Marks, Rename};
use super::symmetry::{chained, identity, inverse};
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
    let is_day = |graph: &Graph, id| graph.node(id).scene.moment.phase == Phase::Calls;
    let Some((path, worths)) = solver.first_choice(is_day)? else { return Ok(Vec::new()) };
    let (id, graph) = (path[path.len() - 1], &mut solver.game);
    let node = Rc::clone(graph.node(id));
    // A night may take any one of several seats that are alike.
    let mut seatings = IndexSet::<_>::from_iter([identity(node.scene.seats.len())]);
    for step in path.windows(2) {
        let showings = graph.expand(step[0])?.options.into_iter().flatten();
        let onward = Vec::from_iter(showings.filter(|it| it.next == Some(Next::Open(step[1]))));
        let pairs = seatings.iter().flat_map(|before| onward.iter().map(move |it| (before, it)));
        seatings = pairs.map(|(before, it)| chained(before, &it.seating)).collect();
    }
    let (generators, backs) =
        (node.symmetry.generators(), Vec::from_iter(seatings.iter().map(|it| inverse(it))));
    let mut moves = Vec::new();
    for (showings, worth) in graph.expand(id)?.options.iter().zip(worths) {
        let mut alike = IndexSet::new();
        for showing in showings {
            let mut event = showing.event.clone();
            event.retain(|mark| matches!(mark.kind, EventKind::Lynched | EventKind::Called(_)));
            let (family, _) = node.symmetry.after(&event, &generators, graph.enumerator.budget)?;
            alike.extend(
                family.keys().flat_map(|event| backs.iter().map(|back| event.renamed(back))),
            );
        }
        moves.push((Vec::from_iter(alike), worth));
    }
    moves.sort_by(|a, b| b.1.cmp(&a.1));
    Ok(moves)
}
