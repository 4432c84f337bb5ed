//! Plays a village under a plan, and leaves to chance whatever the plan leaves open.

mod claims;
mod director;
mod game;
mod needs;
mod story;
mod sweep;
mod turn;

use std::collections::BTreeMap;

pub use game::{Game, Goal, Moment, Phase};
pub use story::{Beat, Said, Standing, Who};
pub use sweep::{Step, Worlds};

use super::{Plan, Remarks, Team, Village};
use crate::base::{Budget, Result};
use crate::prob::{Nat, Ratio};
use sweep::Sweep;

/// How a game ended. `day` is the day on which, or in whose night, it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ending {
    pub winner: Team,
    pub day: usize,
}

/// The chance of each team that can win.
pub fn winners(
    village: &Village,
    plan: &mut dyn Plan,
    budget: &Budget,
) -> Result<(Vec<(Team, Ratio)>, Remarks)> {
    Game::run(village, plan, false, budget, |game| {
        let mut sweep = Sweep::new(game)?;
        while sweep.advance(game)? {}
        let won = Team::ALL.into_iter().zip(&sweep.won).filter(|(_, weight)| !weight.is_zero());
        Ok(won.map(|(team, weight)| (team, ratio(weight, &sweep.total))).collect())
    })
}

/// The town's chance.
pub fn odds(village: &Village, plan: &mut dyn Plan, budget: &Budget) -> Result<(Ratio, Remarks)> {
    Game::run(village, plan, false, budget, |game| {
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
    Game::run(village, plan, false, budget, |game| {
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

pub fn ratio(part: &Nat, whole: &Nat) -> Ratio {
    Ratio::from_parts(part.clone().into(), whole.clone())
}
