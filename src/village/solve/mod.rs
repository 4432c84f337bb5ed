//! Best play for both teams.
//!
//! The enumerator runs the rules on each hidden state that fits a public one, and records what each
//! team decided on the way. The graph gathers that into nodes for the solver of `game`, as few as
//! symmetry and forgetting allow. The town is its Max and the wolves are its Min.

mod calls;
mod counsel;
mod duties;
mod enumerator;
mod expansion;
mod graph;
mod hidden;
mod lies;
mod marks;
mod node;
mod prints;
mod public;
mod recorder;
mod reductions;
mod remarks;
mod replies;
mod sequel;
mod stages;
mod start;
mod story;
mod symmetry;
mod within;

use crate::base::{Budget, Error, ErrorKind, Result};
use crate::game::Solver;
use crate::prob::{Node, Quantity, Ratio, Tree};
use crate::text::{Message, msg};
use crate::village::infer::{Deals, Position, Remarks};
use crate::village::model::{Plan, Team, Village};
pub use counsel::{Counsel, advise, review, strategy};
use enumerator::Enumerator;
use graph::Graph;

/// The town's chance with best play.
#[derive(Clone, Debug)]
pub enum Solved {
    Exact(Ratio),
    /// As close as was asked.
    Within {
        low: Ratio,
        high: Ratio,
    },
    /// A limit or Ctrl-C ended the work, and this much was proven by then.
    Stopped {
        low: Ratio,
        high: Ratio,
        cause: Error,
    },
}

/// What each move that is open today is worth, best first.
pub type Moves = Vec<(Message, Quantity)>;

impl Solved {
    fn between(low: Ratio, high: Ratio, work: Result<()>) -> Result<Self> {
        match work {
            Ok(()) if low == high => Ok(Self::Exact(low)),
            Ok(()) => Ok(Self::Within { low, high }),
            Err(cause) if cause.kind == ErrorKind::Stopped => {
                Ok(Self::Stopped { low, high, cause })
            }
            Err(error) => Err(error),
        }
    }

    fn bounds(&self) -> (&Ratio, &Ratio) {
        match self {
            Self::Exact(value) => (value, value),
            Self::Within { low, high } | Self::Stopped { low, high, .. } => (low, high),
        }
    }
}

/// An interval that is no wider than the gap, or the fraction.
pub fn solve(
    village: &Village,
    plan: &mut dyn Plan,
    gap: &Ratio,
    budget: &Budget,
) -> Result<(Solved, Remarks)> {
    let position = match opening(village, plan, budget)? {
        Ok(position) => position,
        Err(over) => return Ok(over),
    };
    // A guard's own coin may bar a seat in secret, and then no order says what a ranking does.
    let has_staged_floor = plan.orders().is_empty() || !position.rules.no_repeat_guard;
    let mut floor = Ratio::ZERO;
    if position.rules.simple_orders || !gap.is_zero() && has_staged_floor {
        let enumerator = Enumerator::new(&position, plan, budget)?;
        let is_whole = enumerator.is_staged_game_whole();
        let (solved, remarks) = within::solve_stages(enumerator, gap)?;
        let (low, high) = solved.bounds();
        if is_whole || high - low <= *gap || matches!(solved, Solved::Stopped { .. }) {
            return Ok((solved, remarks));
        }
        floor = low.clone();
    }
    let mut solver = Graph::solver(Enumerator::new(&position, plan, budget)?)?;
    let work =
        if gap.is_zero() { solver.value().map(drop) } else { solver.value_above(&(&floor + gap)) };
    conclude(&mut solver, &floor, work)
}

/// Also gives the best line, down to `depth` forks.
pub fn explain_solve(
    village: &Village,
    plan: &mut dyn Plan,
    depth: usize,
    budget: &Budget,
) -> Result<(Solved, Moves, Tree, Remarks)> {
    let (explained, (solved, mut remarks)) = match opening(village, plan, budget)? {
        Err(over) => (None, over),
        Ok(position) if position.rules.simple_orders => {
            let error = Error::mistake(msg!("explain-simple-orders"));
            return Err(error.with_hint(msg!("explain-simple-orders-hint")));
        }
        Ok(position) => {
            let mut solver = Graph::solver(Enumerator::new(&position, plan, budget)?)?;
            solver.prefers_simple = true;
            let mut explained = None;
            let work = story::explain(&mut solver, &position, depth).map(|it| explained = Some(it));
            (explained, conclude(&mut solver, &Ratio::ZERO, work)?)
        }
    };
    let Some(explained) = explained else {
        let (low, high) = solved.bounds();
        let worth = Quantity::between(Some(low.clone()), Some(high.clone()));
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

/// The position, seat by seat, or else the answer for a game that is over.
fn opening(
    village: &Village,
    plan: &dyn Plan,
    budget: &Budget,
) -> Result<std::result::Result<Position, (Solved, Remarks)>> {
    let position = Position::new(village, plan.orders())?;
    if let Some(winner) = position.winner() {
        Deals::fitting(&position, budget)?;
        let remarks = Remarks { notes: Vec::new(), warnings: position.warnings };
        return Ok(Err((Solved::Exact(u8::from(winner == Team::Town).into()), remarks)));
    }
    start::check(&position)?;
    Ok(Ok(position.seat_by_seat()))
}

/// What the exact solver has proven, given how its work ended and a floor that is known.
fn conclude(
    solver: &mut Solver<Graph>,
    floor: &Ratio,
    work: Result<()>,
) -> Result<(Solved, Remarks)> {
    let mut warnings = Vec::new();
    let work = work.and_then(|()| remarks::warnings(solver).map(|found| warnings = found));
    let ((low, high), enumerator) = (solver.bounds(), &solver.game.enumerator);
    let notes = remarks::notes(enumerator.position, enumerator.assumed);
    Ok((Solved::between(low.max(floor.clone()), high, work)?, Remarks { notes, warnings }))
}
