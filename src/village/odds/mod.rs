//! Plays a village under a plan, and leaves to chance whatever the plan leaves open.

mod course;
mod follower;
mod game;
mod needs;
mod policy;
mod story;
mod sweep;
mod world;

use std::collections::BTreeMap;

pub use course::{Course, play_day};
pub use story::explain_odds;

use crate::base::{Budget, Result};
use crate::prob::Ratio;
use crate::village::infer::{Remarks, ratio};
use crate::village::model::{Plan, Team, Village};
use crate::village::rules::Ending;
use game::Game;
use needs::Detail;
use sweep::Sweep;

/// The chance of each team that can win.
pub fn winners(
    village: &Village,
    plan: &mut dyn Plan,
    budget: &Budget,
) -> Result<(Vec<(Team, Ratio)>, Remarks)> {
    Game::run(village, plan, Detail::Ending, budget, |game| {
        let mut sweep = Sweep::new(game)?;
        while sweep.advance(game)? {}
        let won = Team::ALL.into_iter().zip(&sweep.won).filter(|(_, weight)| !weight.is_zero());
        Ok(won.map(|(team, weight)| (team, ratio(weight, &sweep.total))).collect())
    })
}

/// The town's chance.
pub fn odds(village: &Village, plan: &mut dyn Plan, budget: &Budget) -> Result<(Ratio, Remarks)> {
    Game::run(village, plan, Detail::Ending, budget, |game| {
        let mut sweep = Sweep::new(game)?;
        while sweep.advance(game)? {}
        Ok(ratio(&sweep.won[Team::Town as usize], &sweep.total))
    })
}

/// The chance of each ending that can happen.
pub fn play(
    village: &Village,
    plan: &mut dyn Plan,
    budget: &Budget,
) -> Result<(Vec<(Ending, Ratio)>, Remarks)> {
    Game::run(village, plan, Detail::Ending, budget, |game| {
        let mut endings = BTreeMap::<Ending, Ratio>::new();
        let mut sweep = Sweep::new(game)?;
        while sweep.advance(game)? {
            for (ending, weight) in &sweep.just_ended {
                budget.spend(weight.as_words().len().pow(2) / 4)?;
                *endings.entry(*ending).or_default() += ratio(weight, &sweep.total);
            }
        }
        Ok(endings.into_iter().collect())
    })
}
