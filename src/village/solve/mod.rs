//! Best play for both teams.
//!
//! The enumerator runs the rules on each hidden state that fits a public one, and records what each
//! team decided on the way. The graph gathers that into nodes for the solver of `game`, as few as
//! symmetry and forgetting allow. The town is its Max and the wolves are its Min.

mod calls;
mod duties;
mod enumerator;
mod expansion;
mod graph;
mod hidden;
mod lies;
mod marks;
mod node;
mod public;
mod recorder;
mod reductions;
mod remarks;
mod replies;
mod sequel;
mod start;
mod story;
mod symmetry;

use crate::base::{Budget, Error, ErrorKind, Result};
use crate::game::Solver;
use crate::prob::{Node, Quantity, Ratio, Tree};
use crate::text::Message;
use crate::village::infer::{Deals, Position, Remarks};
use crate::village::model::{Plan, Team, Village};
use enumerator::Enumerator;
use graph::Graph;

/// The town's chance with best play.
#[derive(Clone, Debug)]
pub enum Solved {
    Exact(Ratio),
    /// A limit or Ctrl-C ended the work, and this much was proven by then.
    Stopped {
        low: Ratio,
        high: Ratio,
        cause: Error,
    },
}

/// What each move that is open today is worth, best first.
pub type Moves = Vec<(Message, Quantity)>;

pub fn solve(village: &Village, plan: &mut dyn Plan, budget: &Budget) -> Result<(Solved, Remarks)> {
    let (solved, _, remarks) = solve_then(village, plan, false, budget, |_, _| Ok(()))?;
    Ok((solved, remarks))
}

/// Also gives the best line, down to `depth` forks.
pub fn explain_solve(
    village: &Village,
    plan: &mut dyn Plan,
    depth: usize,
    budget: &Budget,
) -> Result<(Solved, Moves, Tree, Remarks)> {
    let (solved, explained, mut remarks) =
        solve_then(village, plan, true, budget, |solver, position| {
            story::explain(solver, position, depth)
        })?;
    let Some(explained) = explained else {
        let worth = match solved.clone() {
            Solved::Exact(value) => Quantity::Exact(value),
            Solved::Stopped { low, high, .. } => {
                Quantity::Interval { low: Some(low), high: Some(high) }
            }
        };
        return Ok((
            solved,
            Moves::new(),
            Tree { worth: Some(worth), node: Node::Folded },
            remarks,
        ));
    };
    remarks.notes.extend(explained.notes);
    Ok((solved, explained.moves, explained.tree, remarks))
}

/// Solves a village, and unless that is stopped asks `more` of the solution.
fn solve_then<T>(
    village: &Village,
    plan: &mut dyn Plan,
    is_shown: bool,
    budget: &Budget,
    more: impl FnOnce(&mut Solver<Graph>, &Position) -> Result<T>,
) -> Result<(Solved, Option<T>, Remarks)> {
    let position = Position::new(village, plan.orders())?;
    if let Some(winner) = position.winner() {
        Deals::fitting(&position, budget)?;
        let remarks = Remarks { notes: Vec::new(), warnings: position.warnings };
        return Ok((Solved::Exact(u8::from(winner == Team::Town).into()), None, remarks));
    }
    start::check(&position)?;
    let position = position.seat_by_seat();
    let enumerator = Enumerator::new(&position, plan, budget)?;
    let first = enumerator.first_node()?;
    let graph = Graph::new(enumerator, first)?;
    let weights = graph.totals(Solver::<Graph>::FIRST);
    let mut solver = Solver::new(graph, weights, budget);
    solver.prefers_simple = is_shown;
    let found = solver.value().and_then(|value| {
        Ok((value, more(&mut solver, &position)?, remarks::warnings(&mut solver)?))
    });
    let notes = remarks::notes(&position, solver.game.enumerator.assumed);
    match found {
        Ok((value, more, warnings)) => {
            Ok((Solved::Exact(value), Some(more), Remarks { notes, warnings }))
        }
        Err(cause) if cause.kind == ErrorKind::Stopped => {
            let (low, high) = solver.bounds();
            Ok((
                Solved::Stopped { low, high, cause },
                None,
                Remarks { notes, warnings: Vec::new() },
            ))
        }
        Err(error) => Err(error),
    }
}
