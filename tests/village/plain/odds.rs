//! How the games under a plan end.

use std::collections::BTreeMap;

use dashu_ratio::RBig;

use super::state::State;
use super::walk::Walk;
use super::{Mode, Set, Table};
use crate::script::Team;

/// What `play_day` gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Course {
    pub lynched: Vec<String>,
    pub died: Vec<String>,
    pub night: bool,
}

#[derive(Default)]
pub struct Outcomes {
    /// By winner and last day.
    pub endings: BTreeMap<(Team, usize), RBig>,
    courses: BTreeMap<usize, BTreeMap<Course, RBig>>,
}

impl Outcomes {
    pub fn town_wins(&self) -> RBig {
        let won = self.endings.iter().filter(|((winner, _), _)| *winner == Team::Town);
        won.fold(RBig::ZERO, |sum, (_, chance)| sum + chance)
    }

    pub fn courses(&self, day: usize) -> BTreeMap<Course, RBig> {
        let mut courses = self.courses.get(&day).cloned().unwrap_or_default();
        let unplayed = courses.values().fold(RBig::ONE, |rest, chance| rest - chance);
        *courses.entry(Course::default()).or_default() += unplayed;
        courses.retain(|_, chance| !chance.is_zero());
        courses
    }
}

/// None if the phases would have to be played more than `patience` times.
pub fn outcomes(table: &Table, patience: usize) -> Option<Outcomes> {
    let (mut walk, mut outcomes) = (Walk::new(table, Mode::Odds, patience)?, Outcomes::default());
    while !walk.games.is_empty() {
        walk.day_and_night()?;
        let courses = outcomes.courses.entry(walk.day).or_default();
        for (state, chance) in walk.games.iter().chain(walk.ended.iter().map(|it| (&it.0, &it.1))) {
            *courses.entry(course(table, state)).or_default() += chance;
        }
        for (state, chance) in walk.ended.drain(..) {
            *outcomes.endings.entry((state.winner.unwrap(), walk.day)).or_default() += chance;
        }
        walk.next_day()?;
    }
    Some(outcomes)
}

fn course(table: &Table, state: &State) -> Course {
    let names = |seats: Set| {
        let mut roles: Vec<_> = seats.iter().map(|seat| usize::from(state.deal[seat])).collect();
        roles.sort();
        roles.into_iter().map(|role| table.roles[role].name.clone()).collect()
    };
    Course {
        lynched: names(state.lynched.into_iter().collect()),
        died: names(state.dusk.unwrap_or_default() - state.alive),
        night: state.dusk.is_some(),
    }
}
