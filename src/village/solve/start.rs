//! The first node of a game, from a village's facts.

use rustc_hash::FxHashMap;

use super::enumerator::Enumerator;
use super::hidden::HiddenState;
use super::marks::{Mark, Rename, Renaming, Seat, Seats};
use super::node::{PublicNode, Secrecy};
use super::public::{PublicState, REPORTED_ON, SeatRecord};
use super::symmetry::{Symmetry, identity, swap};
use crate::base::limits::Limit;
use crate::base::{Error, Result};
use crate::prob::{Nat, Ratio};
use crate::text::msg;
use crate::village::infer::{Cohort, Deals, Position};
use crate::village::model::{EventKind, Power, Role, Team, Trait};
use crate::village::rules::Public;

const SEATS: Limit = Limit { most: 64, what: msg!("limit-solve-seats") };
const DEALS: Limit = Limit { most: 1_000_000, what: msg!("limit-solve-deals") };

/// Refuses a village that is no game of two minds, or is far too large.
pub fn check(position: &Position) -> Result<()> {
    let at_roster = |error: Error| match position.spans.get(position.roster_line) {
        Some(&span) => error.at(span),
        None => error,
    };
    let mut roles = position.cast.dealt().iter().map(|role| &position.cast[role]);
    if !position.cast.on_team(Team::Foxes).is_empty() {
        let fact = msg!("solve-three-teams");
        let hint = msg!("solve-three-teams-hint");
        return Err(at_roster(Error::mistake(fact).with_hint(hint)));
    }
    if let Some((role, word)) = roles.find_map(|role| Some((role, misplaced_trait(role)?.word()))) {
        let fact =
            msg!("solve-misplaced-trait", role = &*role.name, word = word, team = role.team.word());
        let hint = msg!("solve-misplaced-trait-hint");
        return Err(at_roster(Error::mistake(fact).with_hint(hint)));
    }
    SEATS.check(position.cohorts.iter().map(|cohort| cohort.count).sum()).map_err(too_large)
}

/// A trait that gives a decision to the other team, or that only a fox may have.
fn misplaced_trait(role: &Role) -> Option<Trait> {
    let misplaced: &[Trait] = match role.team {
        Team::Town => &[Trait::Lies, Trait::DiesInspected],
        _ => &[Trait::Protects, Trait::Shoots, Trait::Heals, Trait::DiesInspected],
    };
    misplaced.iter().copied().find(|&it| role.has(it))
}

pub fn too_large(error: Error) -> Error {
    error.with_hint(msg!("solve-too-large-hint"))
}

impl Enumerator<'_> {
    /// The position must be seat by seat. The node's weights are those of the deals.
    pub fn first_node(&self) -> Result<PublicNode> {
        let position = self.position;
        if Deals::count(position, self.budget)? > Nat::from(DEALS.most) {
            return Err(too_large(DEALS.passed()));
        }
        let scene = self.first_scene(position);
        let (mut worlds, mut weights) = (Vec::new(), Vec::new());
        for (roles, weight) in position.deals(self.budget)? {
            let guards = position.setup().barred_roles();
            let guards = scene.living().filter(|&seat| guards.contains(roles[usize::from(seat)]));
            let bar = |by| Some(Mark::new(EventKind::Barred, by, position.protected? as Seat));
            let marks = guards.filter_map(bar).collect();
            worlds.push(HiddenState { roles: roles.into(), marks });
            weights.push(Ratio::from(weight));
        }
        let symmetry = self.first_symmetry(position, &scene, &worlds, &weights)?;
        Ok(PublicNode { scene, symmetry, secrecy: Secrecy::None, worlds, weights })
    }

    fn first_scene(&self, position: &Position) -> PublicState {
        let first_white = position.rules.first_white;
        let record = |(seat, cohort): (Seat, &Cohort)| SeatRecord {
            alive: cohort.is_alive(),
            claim: cohort.claim,
            noted: cohort.known || cohort.reported,
            accused: cohort.accused,
            cohort: self.orders.singles_out(seat.into()).then_some(seat),
            nights: u8::from(first_white && cohort.is_alive()),
            told: u8::from(!first_white),
        };
        let inspections = position.findings.iter().filter(|finding| finding.power == Power::Seer);
        PublicState {
            moment: position.opening(),
            public: Public { called: position.called, ..Public::default() },
            has_spoken: false,
            tonight: 1,
            known: self.knowledge.as_ref().map(|(_, known)| *known),
            seats: (0..).zip(&position.cohorts).map(record).collect(),
            marks: inspections
                .map(|it| Mark::new(REPORTED_ON, it.by as Seat, it.target as Seat))
                .collect(),
        }
    }

    /// Tries each swap of two seats, and of two claimants together with their targets.
    fn first_symmetry(
        &self,
        position: &Position,
        scene: &PublicState,
        worlds: &[HiddenState],
        weights: &[Ratio],
    ) -> Result<Symmetry> {
        let seats = scene.seats.len();
        let weight_of: FxHashMap<&HiddenState, &Ratio> = worlds.iter().zip(weights).collect();
        let mut spent = Ok(());
        let mut keeps = |to: &Renaming| {
            let keeps_deal = |(world, weight): (&HiddenState, &Ratio)| {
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
}
