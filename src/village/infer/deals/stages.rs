//! Whether a day or a night of a log can have gone as it says, given only what a `Node` knows.
//!
//! The rules are run on the stage's dead, on the few survivors that a report names, and on the
//! rest as counts. Those survivors are not dealt yet. So each role is tried for them, and where the
//! outcome turns on it, the node carries a promise that they will be dealt one of the same kind.

use std::collections::BTreeMap;

use dashu_base::UnsignedAbs;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::dealer::Node;
use super::hands::{Counts, in_stock};
use super::ledger::{Ledger, Ledgers, Uses};
use super::promises::Promises;
use super::replay::{Given, Scene};
use super::terms::{Case, Terms};
use crate::base::{Budget, Result};
use crate::prob::{Nat, Ratio, gcd, lcm};
use crate::village::infer::position::{History, Position};
use crate::village::model::{Role, RoleId, RoleSet, Trait, Verb};
use crate::village::state::{Band, CountedSeats, Tape};

/// One kind of way in which a stage can go.
#[derive(Clone, PartialEq, Eq)]
pub struct Way {
    pub promises: Promises,
    pub ledger: Ledger,
    pub weight: Nat,
}

/// Remembers what the rules said of each scene, since most recur in many nodes and cases.
pub struct Stages<'a> {
    position: &'a Position,
    budget: &'a Budget,
    stand_ins: Vec<RoleId>,
    pub ledgers: Ledgers,
    /// The flag says whether chances count.
    outcomes: FxHashMap<(Scene, Ledger, bool), Option<(Ledger, Nat)>>,
    /// For each stage that has been weighed, a multiple of every denominator of its chances.
    scales: FxHashMap<usize, Nat>,
    tape: Tape,
}

/// What stays the same while roles are tried for a stage's survivors.
struct Trial<'a> {
    terms: &'a Terms,
    case: &'a Case,
    node: &'a Node,
    survivors: &'a [usize],
}

impl<'a> Stages<'a> {
    pub fn new(position: &'a Position, budget: &'a Budget) -> Self {
        // A trait that is not listed here keeps its role apart.
        const IDLE: &[Trait] =
            &[Trait::Plain, Trait::Provable, Trait::Autopsies, Trait::Lies, Trait::Uncounted];
        let cast = &position.cast;
        let leaders = cast.followers().iter().flat_map(|role| cast.leaders_of(role).iter());
        let idle = cast.those(|role: &Role| role.has_only(IDLE)) - leaders.collect();
        let stand_in = |role| idle.iter().next().filter(|_| idle.contains(role)).unwrap_or(role);
        let stand_ins = cast.ids().map(stand_in).collect();
        let (ledgers, outcomes, scales, tape) = Default::default();
        Self { position, budget, stand_ins, ledgers, outcomes, scales, tape }
    }

    /// A role that does just the same in every lynch and night.
    pub fn stand_in(&self, role: RoleId) -> RoleId {
        self.stand_ins[usize::from(role)]
    }

    fn is_random(&self, terms: &Terms) -> bool {
        self.position
            .history
            .as_ref()
            .and_then(|it| it.random_nights)
            .is_some_and(|line| terms.holds(line))
    }

    pub fn counts_chances(&self, terms: &Terms) -> bool {
        terms.weighted && self.is_random(terms)
    }

    /// No deal takes two of the ways.
    pub fn ways(&mut self, terms: &Terms, case: &Case, at: usize, node: &Node) -> Result<Vec<Way>> {
        let Some(history) = &self.position.history else { return Ok(Vec::new()) };
        let stage = &history.stages[at];
        let has_died =
            |cohort: &usize| history.stages[..=at].iter().any(|it| it.place_of(*cohort).is_some());
        let acts = || case.acts.iter().filter(|(_, act)| act.stage == at);
        // A look that its target survives is harmless, whatever that seat holds.
        let targets =
            acts().filter(|(_, act)| act.verb != Verb::Inspect).filter_map(|(_, act)| act.target);
        let holders = case.holders.iter().copied().filter(|_| stage.at_night);
        let mut survivors = SmallVec::<[usize; 8]>::new();
        for cohort in acts().map(|&(by, _)| by).chain(holders).chain(targets) {
            if !survivors.contains(&cohort) && !has_died(&cohort) {
                survivors.push(cohort);
            }
        }
        let seat = |cohort: usize| {
            let survivor =
                || Some(stage.deaths.len() + survivors.iter().position(|&it| it == cohort)?);
            stage.place_of(cohort).or_else(survivor)
        };
        let given = acts().filter_map(|&(by, act)| {
            Some(Given {
                actor: seat(by)?,
                verb: act.verb,
                target: act.target.and_then(seat),
                has_result: act.target.is_some(),
            })
        });
        let mut scene = Scene {
            stage: at,
            is_random: self.is_random(terms),
            seats: CountedSeats {
                bands: node.bodies.iter().map(|&role| Band::default().dealt(role, 1)).collect(),
            },
            given: given.collect(),
            holders: case.holders.iter().map(|&cohort| seat(cohort)).collect(),
        };
        let trial = Trial { terms, case, node, survivors: &survivors };
        self.try_roles(history, &trial, &mut scene, &mut node.stock.clone(), 0)
    }

    /// Gives each survivor from `next` on each kind of role in turn.
    fn try_roles(
        &mut self,
        history: &History,
        trial: &Trial,
        scene: &mut Scene,
        stock: &mut Counts,
        next: usize,
    ) -> Result<Vec<Way>> {
        let Some(&cohort) = trial.survivors.get(next) else {
            let outcome = self.outcome(history, trial, scene, stock)?;
            let promises = || trial.node.promises.clone();
            return Ok(Vec::from_iter(outcome.map(|(ledger, weight)| Way {
                promises: promises(),
                ledger,
                weight,
            })));
        };
        let open = trial.case.bounds[cohort]
            & trial.node.promises.of(cohort)
            & in_stock(&trial.node.stock);
        let (mut untried, mut kinds) = (open, Vec::<(RoleSet, Vec<Way>)>::new());
        while let Some(first) = untried.iter().next() {
            let stand_in = self.stand_in(first);
            let kind: RoleSet =
                untried.iter().filter(|&it| self.stand_in(it) == stand_in).collect();
            untried = untried - kind;
            let Some(taken) = in_stock(stock).iter().find(|&it| self.stand_in(it) == stand_in)
            else {
                continue;
            };
            stock[usize::from(taken)] -= 1;
            scene.seats.bands.push(Band::default().dealt(stand_in, 1));
            let ways = self.try_roles(history, trial, scene, stock, next + 1)?;
            scene.seats.bands.pop();
            stock[usize::from(taken)] += 1;
            match kinds.iter_mut().find(|(_, other)| *other == ways) {
                Some((roles, _)) => *roles = *roles | kind,
                None => kinds.push((kind, ways)),
            }
        }
        if kinds.len() > 1 {
            for (roles, ways) in &mut kinds {
                ways.iter_mut().for_each(|way| way.promises.make(cohort, *roles));
            }
        }
        Ok(kinds.into_iter().flat_map(|(_, ways)| ways).collect())
    }

    /// With `stock` as the other survivors. None if the stage cannot have gone so.
    fn outcome(
        &mut self,
        history: &History,
        trial: &Trial,
        scene: &Scene,
        stock: &Counts,
    ) -> Result<Option<(Ledger, Nat)>> {
        self.budget.spend(20)?;
        let (mut scene, mut counts) = (scene.clone(), Counts::from_elem(0, stock.len()));
        self.stand_ins
            .iter()
            .zip(stock)
            .for_each(|(&role, count)| counts[usize::from(role)] += count);
        let others = (0..).zip(counts).filter(|&(_, count)| count > 0);
        scene
            .seats
            .bands
            .extend(others.map(|(role, count)| Band::default().dealt(role, count as usize)));
        let counts_chances = self.counts_chances(trial.terms);
        let key = (scene, trial.node.ledger, counts_chances);
        if let Some(known) = self.outcomes.get(&key) {
            return Ok(known.clone());
        }
        let mut chances = BTreeMap::<Uses, Ratio>::new();
        for (before, weight) in self.ledgers.entries(key.1) {
            key.0.each_run(self.position, before, &mut self.tape, self.budget, |after, tape| {
                let chance = chances.entry(after).or_default();
                *chance = if counts_chances {
                    &*chance + tape.chance().ratio() * weight
                } else {
                    weight.clone().into()
                };
            })?;
        }
        let has_draws = counts_chances && history.stages[key.0.stage].at_night;
        let scale = if has_draws { self.scale(&key.0)? } else { Nat::ONE };
        let whole =
            |(uses, chance): (Uses, Ratio)| (uses, (chance * &scale).numerator().unsigned_abs());
        let mut entries: Vec<_> = chances.into_iter().map(whole).collect();
        let common = entries.iter().map(|it| it.1.clone()).reduce(|all, weight| gcd(&all, &weight));
        let outcome = common.map(|common| {
            entries.iter_mut().for_each(|(_, weight)| *weight /= &common);
            (self.ledgers.enter(entries), common)
        });
        self.outcomes.insert(key, outcome.clone());
        Ok(outcome)
    }

    /// Each draw is among no more than the living, and there is one for the victim, the biter and
    /// each ability. So it is the same for every scene of a stage.
    fn scale(&mut self, scene: &Scene) -> Result<Nat> {
        if let Some(scale) = self.scales.get(&scene.stage) {
            return Ok(scale.clone());
        }
        let cast = &self.position.cast;
        let abilities: usize =
            cast.ids().map(|role| cast.copies(role) * cast[role].abilities.len()).sum();
        let mut multiple = Nat::ONE;
        for seats in 2..=scene.seats.bands.iter().map(|band| band.count).sum() {
            self.budget.spend(multiple.as_words().len())?;
            multiple = lcm(&multiple, &seats.into());
        }
        self.budget.reserve(multiple.as_words().len().saturating_mul(8 * (2 + abilities)))?;
        Ok(self.scales.entry(scene.stage).or_insert(multiple.pow(2 + abilities)).clone())
    }
}
