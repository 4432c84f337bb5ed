//! The first node of a game, from a village's facts.

use rustc_hash::FxHashMap;

use super::enumerator::Enumerator;
use super::hidden::HiddenState;
use super::marks::{Mark, NOBODY, Rename, Renaming, Seat, Seats};
use super::node::{PublicNode, Secrecy};
use super::public::{PublicState, REPORTED_ON, SeatRecord};
use super::symmetry::{Symmetry, identity, swap};
use crate::base::limits::Limit;
use crate::base::{Error, Result};
use crate::prob::{Nat, Ratio};
use crate::text::msg;
use crate::village::infer::{Cohort, Deals, Finding, Holding, Position};
use crate::village::model::{EventKind, Role, Team, Trait, Verb};

const SEATS: Limit = Limit { most: 64, what: msg!("limit-solve-seats") };
const DEALS: Limit = Limit { most: 1_000_000, what: msg!("limit-solve-deals") };

fn at_roster(position: &Position, error: Error) -> Error {
    position.spans.get(position.roster_line).into_iter().fold(error, |error, &span| error.at(span))
}

/// Refuses a village that is no game of two minds, or is far too large.
pub fn check(position: &Position) -> Result<()> {
    if !position.cast.on_team(Team::Foxes).is_empty() {
        let fact = msg!("solve-three-teams");
        let hint = msg!("solve-three-teams-hint");
        return Err(at_roster(position, Error::mistake(fact).with_hint(hint)));
    }
    check_roles(position).and_then(|()| check_size(position))
}

pub fn check_roles(position: &Position) -> Result<()> {
    let mut roles = position.cast.dealt().iter().map(|role| &position.cast[role]);
    if let Some((role, word)) = roles.find_map(|role| Some((role, misplaced_trait(role)?.word()))) {
        let fact =
            msg!("solve-misplaced-trait", role = &*role.name, word = word, team = role.team.word());
        let hint = msg!("solve-misplaced-trait-hint");
        return Err(at_roster(position, Error::mistake(fact).with_hint(hint)));
    }
    Ok(())
}

pub fn check_size(position: &Position) -> Result<()> {
    SEATS.check(position.cohorts.iter().map(|cohort| cohort.count).sum()).map_err(too_large)
}

/// A trait that gives a decision to the other team, or that only a fox may have.
fn misplaced_trait(role: &Role) -> Option<Trait> {
    let misplaced: &[Trait] = match role.team {
        Team::Town => &[Trait::Lies, Trait::DiesInspected],
        Team::Foxes => &[Trait::Protects, Trait::Shoots, Trait::Heals],
        Team::Wolves => &[Trait::Protects, Trait::Shoots, Trait::Heals, Trait::DiesInspected],
    };
    misplaced.iter().copied().find(|&it| role.has(it))
}

pub fn too_large(error: Error) -> Error {
    error.with_hint(msg!("solve-too-large-hint"))
}

/// What a living seat remembers from before play: its last target, and the uses that it has spent.
fn memories(position: &Position, seat: Seat, holding: Holding) -> impl Iterator<Item = Mark> {
    let is_barred = position.setup().barred_roles().contains(holding.role);
    let bars = position
        .bars
        .iter()
        .filter(move |bar| is_barred && bar.guard.is_none_or(|it| it == usize::from(seat)));
    let spent = Verb::OPTIONAL.into_iter().zip(holding.spent).filter(|&(_, uses)| uses > 0);
    bars.map(move |bar| Mark::new(EventKind::Barred, seat, bar.target as Seat)).chain(
        spent.map(move |(verb, uses)| Mark::new(EventKind::Spent { verb, uses }, seat, NOBODY)),
    )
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
        for (holdings, weight) in position.deals(self.budget)? {
            let marks = scene
                .living()
                .flat_map(|seat| memories(position, seat, holdings[usize::from(seat)]));
            let roles = holdings.iter().map(|holding| holding.role).collect();
            worlds.push(HiddenState { roles, marks: marks.collect() });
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
        let reported = |it: &Finding| Mark::new(REPORTED_ON, it.by as Seat, it.target as Seat);
        let autopsy = |at: usize| Mark::new(EventKind::Autopsied, NOBODY, at as Seat).stamped(1);
        PublicState {
            moment: position.opening(),
            public: position.public,
            has_spoken: false,
            tonight: 1,
            known: self.knowledge.as_ref().map(|(_, known)| *known),
            seats: (0..).zip(&position.cohorts).map(record).collect(),
            marks: position
                .findings
                .iter()
                .map(reported)
                .chain(position.autopsy.map(autopsy))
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
            let own = position.testimonies.iter().filter(move |it| it.by == usize::from(by));
            own.filter_map(|it| Some(it.shows?.0))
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
