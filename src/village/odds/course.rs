//! `play_day`: who dies on one day of a game and in the night after it.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::game::{Game, Goal, Passage};
use super::needs::Detail;
use super::sweep::Sweep;
use super::world::World;
use crate::base::{Budget, Result};
use crate::prob::{Nat, Ratio};
use crate::village::infer::{Remarks, ratio};
use crate::village::model::{EventKind, Plan, Role, RoleId, Village};

/// What was not played is empty.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Course<R = Role> {
    pub lynched: Option<R>,
    /// The night's dead, in the roster's order. None if the night was not played.
    pub died: Option<Vec<R>>,
}

const UNPLAYED: Course<RoleId> = Course { lynched: None, died: None };

impl Course<RoleId> {
    fn add(&mut self, passage: &Passage) {
        let roles = |kind| {
            let events = passage.events.iter().filter(move |event| event.kind == kind);
            events.filter_map(|event| Some(event.at?.role))
        };
        self.lynched = self.lynched.or(roles(EventKind::Lynched).next());
        if passage.moment.phase.is_at_night() {
            let died = self.died.get_or_insert_default();
            died.extend(roles(EventKind::Died));
            died.sort_unstable();
        }
    }
}

/// The chance of each course that the day can take.
pub fn play_day(
    village: &Village,
    day: usize,
    plan: &mut dyn Plan,
    budget: &Budget,
) -> Result<(Vec<(Course, Ratio)>, Remarks)> {
    Game::run(village, plan, Detail::OneDay, budget, |game| {
        let mut sweep = Sweep::new(game)?;
        while sweep.moment.day < day && sweep.advance(game)? {}
        let role = |role: RoleId| game.position.cast[role].clone();
        let named = |(Course { lynched, died }, chance): (Course<RoleId>, Ratio)| {
            let died = died.map(|died| died.into_iter().map(role).collect());
            (Course { lynched: lynched.map(role), died }, chance)
        };
        Ok(courses(game, sweep, day)?.into_iter().map(named).collect())
    })
}

fn courses(game: &mut Game, sweep: Sweep, day: usize) -> Result<BTreeMap<Course<RoleId>, Ratio>> {
    let Sweep { mut moment, worlds, weights, won, total, .. } = sweep;
    let mut courses = BTreeMap::from([(UNPLAYED, ratio(&won.iter().sum::<Nat>(), &total))]);
    let chances = weights.iter().map(|weight| ratio(weight, &total));
    let mut going: IndexMap<(World, Course<RoleId>), Ratio, FxBuildHasher> =
        worlds.into_keys().map(|world| (world, UNPLAYED)).zip(chances).collect();
    game.records_events = true;
    while moment.day == day && !going.is_empty() {
        let now = moment;
        for ((world, before), chance) in std::mem::take(&mut going) {
            game.each_outcome(now, &world, |outcome| {
                let mut course = before.clone();
                outcome.passages.iter().for_each(|passage| course.add(passage));
                *match outcome.goal {
                    Goal::End(_) => courses.entry(course).or_default(),
                    Goal::Next(world, next) => {
                        moment = next;
                        going.entry((world.clone(), course)).or_default()
                    }
                } += &chance * outcome.chance.ratio();
            })?;
        }
    }
    going
        .into_iter()
        .for_each(|((_, course), chance)| *courses.entry(course).or_default() += chance);
    Ok(courses)
}
