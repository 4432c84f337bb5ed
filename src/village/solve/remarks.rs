//! What comes with a solved value: the assumptions that it rests on, and warnings about the plan.

use super::enumerator::Assumed;
use super::graph::Graph;
use crate::base::{Error, Result};
use crate::game::Solver;
use crate::text::{Message, msg};
use crate::village::infer::{Note, Position, notes_on_position};
use crate::village::model::Team;

/// A game with more nodes is not searched to its end just to find orders that never apply.
const NODES_WORTH_A_WARNING: usize = 2000;

pub fn notes(position: &Position, assumed: Assumed) -> Vec<Note> {
    let rules = position.rules;
    let has_secrets = assumed.secret_orders
        || assumed.simple_orders && !rules.simple_orders && !rules.spoken_orders;
    let model = [
        Some(msg!("solve-best-play")),
        has_secrets.then(|| msg!("solve-secret-orders")),
        (assumed.simple_orders && rules.simple_orders).then(|| msg!("solve-simple-orders")),
        assumed.spoken_orders.then(|| msg!("solve-spoken-orders")),
    ];
    let limits = [
        assumed.hidden_seer.then(|| msg!("solve-hidden-seer")),
        assumed.spoken_guard.then(|| msg!("solve-spoken-guard")),
    ];
    let model = Message::joined(&msg!("solve-between-sentences"), model.into_iter().flatten());
    let limits = limits.into_iter().flatten().map(Note::Sentence);
    [Note::Sentence(model)].into_iter().chain(notes_on_position(position)).chain(limits).collect()
}

/// `is_whole` is whether the staged game is the village's own.
pub fn on_counsel(
    position: &Position,
    assumed: Assumed,
    is_exact: bool,
    is_whole: bool,
) -> Vec<Note> {
    let has_foxes = !position.cast.on_team(Team::Foxes).is_empty();
    let joined = has_foxes.then(|| Note::Sentence(msg!("advice-all-against-town")));
    if is_exact {
        return joined.into_iter().chain(notes(position, assumed)).collect();
    }
    let simple = (assumed.simple_orders && !is_whole).then(|| msg!("advice-floors-simple"));
    let floors = [msg!("advice-floors")].into_iter().chain(simple);
    let floors = Note::Sentence(Message::joined(&msg!("solve-between-sentences"), floors));
    let hidden_seer = assumed.hidden_seer.then(|| Note::Sentence(msg!("solve-hidden-seer")));
    joined
        .into_iter()
        .chain([floors])
        .chain(notes_on_position(position))
        .chain(hidden_seer)
        .collect()
}

/// The solver skips lines that cannot be best, so an order that it never met may still apply.
/// Such an order is blamed only once the whole game has been seen.
pub fn warnings(solver: &mut Solver<Graph>) -> Result<Vec<Error>> {
    let count = |saw_all_games| solver.game.enumerator.orders.warnings(saw_all_games).len();
    let saw_all_games = count(true) > count(false) && solver.visit_all(NODES_WORTH_A_WARNING)?;
    Ok(solver.game.enumerator.orders.warnings(saw_all_games))
}
