//! What comes with a solved value: the assumptions that it rests on, and warnings about the plan.

use super::graph::Graph;
use super::referee::Assumed;
use crate::base::{Error, Phrase, Result};
use crate::game::Solver;
use crate::village::notes::of_position;
use crate::village::position::Position;

/// A game with more nodes is not searched to its end just to find orders that never apply.
const NODES_WORTH_A_WARNING: usize = 2000;

pub fn notes(position: &Position, assumed: Assumed) -> Vec<Phrase> {
    let model = [
        (true, "Both teams play every open decision best.", "指示のない判断は両陣営とも最善手。"),
        (
            assumed.secret_orders,
            "The wolves do not hear the town's night orders.",
            "夜の指示は狼に聞こえない。",
        ),
        (
            assumed.spoken_orders,
            "The wolves hear the town's night orders.",
            "夜の指示は狼にも聞こえる。",
        ),
    ];
    let limits = [
        (
            assumed.hidden_seer,
            "A seer who has not claimed inspects at random, so a plan that directs him may do better.",
            "未COの占い師はランダムに占う（占い先を指示すれば勝率が上がることがある）。",
        ),
        (
            assumed.spoken_guard,
            "A spoken order names one seat, so a plan that leaves the guard a coin may do better.",
            "公開の護衛指示は1人を指定する（2択護衛などを指示すれば勝率が上がることがある）。",
        ),
    ];
    let said = |(holds, en, ja): (bool, &str, &str)| holds.then(|| Phrase::new(en, ja));
    let model = crate::village::notes::listed(model.into_iter().filter_map(said), " ", "");
    [model]
        .into_iter()
        .chain(of_position(position))
        .chain(limits.into_iter().filter_map(said))
        .collect()
}

/// The solver skips lines that cannot be best, so an order that it never met may still apply.
/// Such an order is blamed only once the whole game has been seen.
pub fn warnings(solver: &mut Solver<Graph>) -> Result<Vec<Error>> {
    if !solver.game.referee.orders.warnings().is_empty()
        && !solver.visit_all(NODES_WORTH_A_WARNING)?
    {
        let referee = &mut solver.game.referee;
        (0..referee.plan.len()).for_each(|order| referee.orders.mark_used(order));
    }
    Ok(solver.game.referee.orders.warnings())
}
