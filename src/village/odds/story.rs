//! `explain odds`: what each world of the first days is worth, and its events as a story takes them.

use super::game::{Game, Goal, Passage};
use super::needs::Detail;
use super::sweep::{Transitions, Worlds};
use crate::base::{Budget, Result};
use crate::prob::{Nat, Ratio, Tree};
use crate::village::infer::{Position, Remarks, ratio};
use crate::village::model::{Event, EventKind, Plan, Power, Team, Village};
use crate::village::rules::{Moment, Phase};
use crate::village::state::{Band, Flag};
use crate::village::story::{
    Beat, Destination, Histories, Identity, Outlook, Person, Record, Standing, Topic, branch_list,
};

/// Days that may go by without a fork before the list gives up and folds.
const SPARE_DAYS: usize = 6;

/// The worth at each fork is `team`'s chance.
pub fn explain_odds(
    village: &Village,
    plan: &mut dyn Plan,
    team: Team,
    depth: usize,
    budget: &Budget,
) -> Result<(Tree, Remarks)> {
    Game::run(village, plan, Detail::Story, budget, |game| {
        let (worlds, weights) = game.start()?;
        let layers = layers(game, worlds, team, depth.saturating_add(SPARE_DAYS))?;
        let total: Nat = weights.iter().sum();
        let start = weights.iter().enumerate().map(|(world, it)| ((0, world), ratio(it, &total)));
        let (position, depth) = (game.position, if game.is_abandoned() { 0 } else { depth });
        game.records_events = true;
        branch_list(&mut Playthrough { game, layers, team }, position, start, depth, budget)
    })
}

/// The worlds at one moment, and the team's chance from each as a part of one whole.
struct WorthLayer {
    moment: Moment,
    worlds: Worlds,
    parts: Vec<Nat>,
    whole: Nat,
}

/// Plays every game to its end, and works the chances back from there. Keeps the first `days`.
fn layers(game: &mut Game, mut worlds: Worlds, team: Team, days: usize) -> Result<Vec<WorthLayer>> {
    let mut moment = game.position.opening();
    let last_day = moment.day.saturating_add(days);
    let (mut layers, mut steps) = (Vec::new(), Vec::new());
    loop {
        let (step, next) = Transitions::new(game, moment, &worlds)?;
        let count = worlds.len();
        if moment.day <= last_day {
            layers.push(WorthLayer { moment, worlds, parts: Vec::new(), whole: Nat::ONE });
        }
        if count == 0 {
            break;
        }
        (worlds, moment) = (next, step.next_moment);
        steps.push((step, count));
    }
    let (mut parts, mut whole) = (Vec::<Nat>::new(), Nat::ONE);
    while let Some((step, count)) = steps.pop() {
        let after = std::mem::replace(&mut parts, vec![Nat::ZERO; count]);
        for edge in &step.edges {
            game.budget.spend(2 + whole.as_words().len())?;
            let worth = match edge.ends {
                false => &after[edge.to as usize],
                true if step.endings[edge.to as usize].winner == team => &whole,
                true => continue,
            };
            parts[edge.from as usize] += worth * &step.factors[edge.factor as usize];
        }
        whole *= step.scale;
        if let Some(layer) = layers.get_mut(steps.len()) {
            (layer.parts, layer.whole) = (parts.clone(), whole.clone());
        }
    }
    Ok(layers)
}

struct Playthrough<'a, 'b> {
    game: &'a mut Game<'b>,
    layers: Vec<WorthLayer>,
    team: Team,
}

impl Histories for Playthrough<'_, '_> {
    /// A layer, and one of its worlds.
    type State = (usize, usize);

    fn outlook(&self) -> Outlook {
        Outlook::Chance(self.team)
    }

    fn worth(&mut self, (layer, world): Self::State) -> Result<Ratio> {
        Ok(ratio(&self.layers[layer].parts[world], &self.layers[layer].whole))
    }

    fn can_go_on(&self, (layer, _): Self::State) -> bool {
        layer + 1 < self.layers.len() && !self.game.is_abandoned()
    }

    fn each_way(
        &mut self,
        (layer, world): Self::State,
        mut visit: impl FnMut(Ratio, &[Beat], Destination<Self::State>),
    ) -> Result<()> {
        let (here, next, position) =
            (&self.layers[layer], &self.layers[layer + 1], self.game.position);
        let Some((world, ())) = here.worlds.get_index(world) else { return Ok(()) };
        self.game.each_outcome(here.moment, world, |outcome| {
            let destination = match outcome.goal {
                Goal::End(ending) => Some(Destination::Over { wins: ending.winner == self.team }),
                Goal::Next(world, _) => {
                    next.worlds.get_index_of(world).map(|at| Destination::At((layer + 1, at)))
                }
            };
            let beats = outcome.passages.iter().flat_map(|passage| beats(position, passage));
            let beats: Vec<Beat> = beats.collect();
            destination.into_iter().for_each(|it| visit(outcome.chance.ratio(), &beats, it));
        })
    }
}

fn beats(position: &Position, passage: &Passage) -> Vec<Beat> {
    let beat = |topic, mut events: Vec<Event<Person>>| {
        events.sort_unstable();
        Beat::new(passage.moment, topic, events)
    };
    match passage.moment.phase {
        Phase::Calls => vec![beat(Topic::Answers, answers(passage))],
        Phase::Reports => vec![
            beat(Topic::TrueResults, results(position, passage, true)),
            beat(Topic::FakeResults, results(position, passage, false)),
        ],
        _ => {
            let events: Vec<_> = passage.events.iter().map(|event| event.map(person)).collect();
            Beat::of_outcomes(passage.moment, Topic::OUTCOMES, &events)
        }
    }
}

/// Each new claim with the role of its maker, and each group that nobody joins.
fn answers(passage: &Passage) -> Vec<Event<Person>> {
    let is_made = |claim| passage.events.iter().any(|it| it.kind == EventKind::Claimed(claim));
    let told = passage.events.iter().filter_map(|event| match event.kind {
        EventKind::Called(group) => Some(group - passage.called_before)
            .filter(|&new| !new.is_empty() && !is_made(new))
            .map(|new| EventKind::Claimed(new).alone()),
        _ => Some(event.map(|band| Person::with_role(band.role))),
    });
    told.collect()
}

/// What the honest seers, or the fakes, say of the living.
fn results(position: &Position, passage: &Passage, of_honest: bool) -> Vec<Event<Person>> {
    let cast = &position.cast;
    let speaks =
        |by: Band| by.is_honest() == of_honest && cast.power(by.claim) == Some(Power::Seer);
    let told = passage.events.iter().filter_map(|event| {
        let EventKind::Reported { reading, .. } = event.kind else { return None };
        let side = |band: Band| Person {
            standing: Standing::Untold,
            identity: Identity::Side { is_wolf: cast[band.role].is_wolf() },
        };
        let report =
            Event { kind: EventKind::Reported { night: 0, reading }, by: None, at: event.at };
        (event.by.is_some_and(speaks) && event.at.is_none_or(|at| at.is_alive()))
            .then(|| report.map(side))
    });
    told.collect()
}

fn person(band: Band) -> Person {
    let standing = match band.cohort() {
        Some(cohort) => Standing::Named(cohort),
        None if band.is(Flag::Accused) => Standing::any(Record::Accused),
        None if !band.claim.is_empty() => Standing::any(Record::Claimant(band.claim)),
        None if band.is(Flag::Noted) => Standing::any(Record::Noted),
        None => Standing::any(Record::Grey),
    };
    Person { standing, identity: Identity::Role(band.role) }
}
