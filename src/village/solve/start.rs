//! The first node of a game, from a village's facts.

use rustc_hash::FxHashMap;

use super::marks::{Kind, Marks, Rename, Renaming, Seat};
use super::node::{Node, Secrecy};
use super::referee::{Referee, Seats, Step};
use super::scene::{Phase, Record, Scene};
use super::symmetry::{Symmetry, identity, swap};
use super::world::World;
use crate::base::limits::Limit;
use crate::base::{Error, Result};
use crate::prob::{Nat, Ratio};
use crate::village::deals::Deals;
use crate::village::position::{Cohort, Position};
use crate::village::rules::{Power, may_inspect};
use crate::village::{Role, Team};

const SEATS: Limit = Limit {
    most: 64,
    what: crate::text::Message::unworded("seats in a village that `solve` takes"),
};
const DEALS: Limit = Limit {
    most: 1_000_000,
    what: crate::text::Message::unworded("deals in a village that `solve` takes"),
};

/// Refuses a village that is no game of two minds, or is far too large.
pub fn check(position: &Position) -> Result<()> {
    let at_roster = |error: Error| match position.spans.get(position.roster_line) {
        Some(&span) => error.at(span),
        None => error,
    };
    let mut roles = position.cast.dealt().iter().map(|role| &position.cast[role]);
    if position.cast.deals(Role::is_fox) {
        let fact = "a village with a fox has three teams, so there is no single best play to solve";
        let hint = "write a plan, and ask `play(v, plan).winner` for the chance of each team";
        return Err(at_roster(Error::mistake(fact).with_hint(hint)));
    }
    if let Some((role, deed)) = roles.find_map(|role| Some((role, misplaced_deed(role)?))) {
        let fact =
            format!("`{}` {deed}, so `solve` cannot tell which team decides that", role.name);
        let hint = "drop that trait, or write a plan and ask `odds(v, plan)`";
        return Err(at_roster(Error::mistake(fact).with_hint(hint)));
    }
    SEATS.check(position.cohorts.iter().map(|cohort| cohort.count).sum()).map_err(too_large)
}

fn misplaced_deed(role: &Role) -> Option<&'static str> {
    match role.team {
        Team::Town if role.traits.lies => Some("lies but is on the town's team"),
        Team::Wolves if role.traits.protects => Some("protects but is on the wolves' team"),
        Team::Wolves if role.traits.shoots => Some("shoots but is on the wolves' team"),
        _ if role.traits.dies_inspected => Some("dies when inspected but is no fox"),
        _ => None,
    }
}

pub fn too_large(error: Error) -> Error {
    error.with_hint("solve a later position, or fix more of the play with a plan; `odds` takes far larger villages")
}

impl Referee<'_> {
    /// The position must be seat by seat. The node's weights are those of the deals.
    pub fn first_node(&self, position: &Position) -> Result<Node> {
        if Deals::count(position, self.budget)? > Nat::from(DEALS.most) {
            return Err(too_large(DEALS.passed()));
        }
        let scene = self.first_scene(position);
        let (mut worlds, mut weights) = (Vec::new(), Vec::new());
        for (roles, weight) in position.deals(self.budget)? {
            let guards =
                scene.living().filter(|&seat| self.cast[roles[usize::from(seat)]].traits.protects);
            let barred = position.protected.filter(|_| self.rules.no_repeat_guard);
            let marks =
                guards.filter_map(|by| Some(Kind::Guarded.by(by, barred? as Seat))).collect();
            worlds.push(World { roles: roles.into(), marks });
            weights.push(Ratio::from(weight));
        }
        let symmetry = self.first_symmetry(position, &scene, &worlds, &weights)?;
        Ok(Node { scene, symmetry, secrecy: Secrecy::None, worlds, weights })
    }

    fn first_scene(&self, position: &Position) -> Scene {
        let log = u8::from(self.rules.first_white);
        let record = |(seat, cohort): (Seat, &Cohort)| Record {
            alive: cohort.is_alive(),
            claim: cohort.claim,
            noted: cohort.known || cohort.reported,
            accused: cohort.accused,
            cohort: self.orders.singles_out(seat.into()).then_some(seat),
            nights: if cohort.is_alive() { log } else { 0 },
            told: 0,
        };
        let inspections = position.findings.iter().filter(|finding| finding.power == Power::Seer);
        Scene {
            phase: Phase::Start,
            day: position.day,
            peace: false,
            stalled: false,
            called: position.called,
            log,
            first_white: self.rules.first_white,
            known: self.knowledge.as_ref().map(|(_, known)| *known),
            seats: (0..).zip(&position.cohorts).map(record).collect(),
            marks: inspections
                .map(|it| Kind::Inspected.by(it.by as Seat, it.target as Seat))
                .collect(),
        }
    }

    /// Tries each swap of two seats, and of two claimants together with their targets.
    fn first_symmetry(
        &self,
        position: &Position,
        scene: &Scene,
        worlds: &[World],
        weights: &[Ratio],
    ) -> Result<Symmetry> {
        let seats = scene.seats.len();
        let weight_of: FxHashMap<&World, &Ratio> = worlds.iter().zip(weights).collect();
        let mut spent = Ok(());
        let mut keeps = |to: &Renaming| {
            let keeps_deal = |(world, weight): (&World, &Ratio)| {
                spent = spent.clone().and_then(|()| self.budget.spend(seats));
                spent.is_ok() && weight_of.get(&world.renamed(to)) == Some(&weight)
            };
            scene.renamed(to) == *scene && worlds.iter().zip(weights).all(keeps_deal)
        };
        let targets = |by: Seat| {
            position.findings.iter().filter(move |it| it.by == usize::from(by)).map(|it| it.target)
        };
        let claimants: Seats = scene.all().filter(|&seat| targets(seat).next().is_some()).collect();
        let mut joint = Vec::new();
        for (&a, &b) in claimants.iter().flat_map(|a| claimants.iter().map(move |b| (a, b))) {
            let mut to = swap(seats, a, b);
            for (first, second) in targets(a).zip(targets(b)) {
                if [first, second].iter().all(|&seat| to[seat] == identity(seats)[seat]) {
                    to.swap(first, second);
                }
            }
            joint.extend((a < b && keeps(&to)).then_some(to));
        }
        let symmetry = Symmetry::new(seats, |a, b| keeps(&swap(seats, a, b)), joint);
        spent.map(|()| symmetry)
    }

    /// Shows the dead where the rules say so, and gives each seer his first white.
    pub fn start(&mut self, scene: &Scene, worlds: &[World]) -> Result<Vec<Step>> {
        let mut all = Vec::new();
        for (from, world) in worlds.iter().enumerate() {
            let role = |seat: Seat| &self.cast[world.role(seat)];
            let shown = scene.all().filter(|&seat| self.rules.reveal && !scene.is_alive(seat));
            let event: Marks = shown.map(|seat| Kind::Shown(world.role(seat)).at(seat)).collect();
            let mut steps = vec![Step { event, ..Step::start(from, world) }];
            let is_seer =
                |&seat: &Seat| role(seat).traits.inspects && role(seat).team == Team::Town;
            for seer in scene.living().filter(|_| scene.first_white).filter(is_seer) {
                let is_white = |&at: &Seat| {
                    let before = scene.marks.has(Kind::Inspected.by(seer, at));
                    may_inspect(at == seer, before) && role(at).may_be_first_white()
                };
                let whites: Seats = scene.living().filter(is_white).collect();
                steps = self.branch(steps, |step, steps| {
                    for &at in &whites {
                        let mut step = step.one_of(whites.len());
                        step.world.marks.add(Kind::Looked { night: 0 }.by(seer, at));
                        steps.push(step);
                    }
                    steps.extend(whites.is_empty().then_some(step));
                })?;
            }
            self.budget.spend(10)?;
            self.gather(&mut all, steps)?;
        }
        Ok(all)
    }
}
