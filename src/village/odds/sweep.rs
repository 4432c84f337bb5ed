//! Carries all games forward together, one phase at a time.
//!
//! Only the current phase is in memory, and its weights are whole numbers over one total.

use std::hash::BuildHasher;

use dashu_base::Gcd;
use indexmap::map::raw_entry_v1::{RawEntryApiV1, RawEntryMut};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::game::{Game, Goal};
use super::world::World;
use crate::base::{Budget, Result};
use crate::prob::Nat;
use crate::text::msg;
use crate::village::rules::{Ending, Moment};
use crate::village::state::Chance;

/// A map for the sake of its raw entries.
pub type Worlds = IndexMap<World, (), FxBuildHasher>;

/// With this many worlds in a phase, the sweep says how far it has come.
const MANY_WORLDS: usize = 5_000;

/// The ways from the worlds of one phase to those of the next.
pub struct Transitions {
    /// In the order of the worlds that they leave.
    pub edges: Vec<Transition>,
    /// An edge's chance is its factor over the scale.
    pub factors: Vec<Nat>,
    pub scale: Nat,
    pub endings: IndexSet<Ending, FxBuildHasher>,
    /// When the next worlds stand, if there are any.
    pub next_moment: Moment,
}

pub struct Transition {
    pub from: u32,
    /// A world of the next phase, or one of the step's endings.
    pub to: u32,
    pub factor: u32,
    pub ends: bool,
}

impl Transitions {
    /// Also gives the worlds that they lead to.
    pub fn new(game: &mut Game, moment: Moment, worlds: &Worlds) -> Result<(Self, Worlds)> {
        if worlds.len() >= MANY_WORLDS {
            game.budget.progress(msg!("progress-playing", day = moment.day, count = worlds.len()));
        }
        let mut next = Worlds::with_capacity_and_hasher(worlds.len(), FxBuildHasher);
        let mut edges = Vec::with_capacity(2 * worlds.len());
        let (mut endings, mut next_moment) = (IndexSet::default(), moment);
        let capacity = worlds.len().min(MANY_WORLDS);
        let mut chances = IndexSet::with_capacity_and_hasher(2 * capacity, FxBuildHasher);
        for (from, world) in (0..).zip(worlds.keys()) {
            game.each_outcome(moment, world, |outcome| {
                let (to, ends) = match outcome.goal {
                    Goal::End(ending) => (endings.insert_full(ending).0, true),
                    Goal::Next(world, moment) => {
                        next_moment = moment;
                        (place_of(&mut next, world), false)
                    }
                };
                let is_as_last = chances.last() == Some(&outcome.chance);
                let factor = if is_as_last {
                    chances.len() - 1
                } else {
                    chances.insert_full(outcome.chance).0
                } as u32;
                edges.push(Transition { from, to: to as u32, factor, ends });
            })?;
        }
        game.end_phase()?;
        let (factors, scale) = over_one_scale(&chances);
        Ok((Self { edges, factors, scale, endings, next_moment }, next))
    }
}

/// The numerators of the chances over their least common denominator, and that denominator.
fn over_one_scale(chances: &IndexSet<Chance, FxBuildHasher>) -> (Vec<Nat>, Nat) {
    let mut scale = Nat::ONE;
    for (_, whole) in chances.iter().map(Chance::parts) {
        if whole != scale && !(&scale % &whole).is_zero() {
            scale *= &whole / (&scale).gcd(&whole);
        }
    }
    let factor = |(part, whole)| if whole == scale { part } else { &scale / whole * part };
    (chances.iter().map(Chance::parts).map(factor).collect(), scale)
}

/// Hashes the world once, and copies it only if it is new.
fn place_of(worlds: &mut Worlds, world: &World) -> usize {
    let hash = worlds.hasher().hash_one(world);
    let entry = worlds.raw_entry_mut_v1().from_hash(hash, |known| known == world);
    let place = entry.index();
    if let RawEntryMut::Vacant(vacant) = entry {
        vacant.insert_hashed_nocheck(hash, world.clone(), ());
    }
    place
}

pub struct Sweep {
    pub moment: Moment,
    pub worlds: Worlds,
    pub weights: Vec<Nat>,
    /// The weight of the games that each team has won so far.
    pub won: [Nat; 3],
    /// The endings of the latest phase.
    pub just_ended: Vec<(Ending, Nat)>,
    pub total: Nat,
    /// How many words the total had when common factors were last taken out.
    reduced_size: usize,
}

impl Sweep {
    pub fn new(game: &Game) -> Result<Self> {
        let (worlds, weights) = game.start()?;
        Ok(Self {
            moment: game.position.opening(),
            total: weights.iter().sum(),
            worlds,
            weights,
            won: Default::default(),
            just_ended: Vec::new(),
            reduced_size: 1,
        })
    }

    /// Plays one phase, unless every game is over.
    pub fn advance(&mut self, game: &mut Game) -> Result<bool> {
        if self.worlds.is_empty() {
            return Ok(false);
        }
        if self.total.as_words().len() > self.reduced_size + self.reduced_size / 8 {
            self.reduce(game.budget)?;
        }
        let (step, next) = Transitions::new(game, self.moment, &self.worlds)?;
        self.carry(&step, next.len(), game.budget)?;
        (self.worlds, self.moment) = (next, step.next_moment);
        Ok(true)
    }

    fn carry(&mut self, step: &Transitions, worlds: usize, budget: &Budget) -> Result<()> {
        let mut next = vec![Nat::ZERO; worlds];
        let mut ended = vec![Nat::ZERO; step.endings.len()];
        let cost = 2 + self.total.as_words().len();
        for edges in step.edges.chunk_by(|a, b| a.from == b.from) {
            budget.spend(cost * edges.len())?;
            let mut weight = std::mem::take(&mut self.weights[edges[0].from as usize]);
            for (at, edge) in edges.iter().enumerate() {
                let factor = &step.factors[edge.factor as usize];
                let share = match (at + 1 == edges.len(), factor.is_one()) {
                    (true, true) => std::mem::take(&mut weight),
                    (true, false) => std::mem::take(&mut weight) * factor,
                    (false, _) => &weight * factor,
                };
                let sum = &mut (if edge.ends { &mut ended } else { &mut next })[edge.to as usize];
                if sum.is_zero() { *sum = share } else { *sum += share }
            }
        }
        if !step.scale.is_one() {
            self.won.iter_mut().chain([&mut self.total]).for_each(|weight| *weight *= &step.scale);
        }
        self.weights = next;
        self.just_ended = step.endings.iter().copied().zip(ended).collect();
        for (ending, weight) in &self.just_ended {
            self.won[ending.winner as usize] += weight;
        }
        Ok(())
    }

    /// Most of what the scales bring in cancels, so the numbers stay near the size of the answer.
    fn reduce(&mut self, budget: &Budget) -> Result<()> {
        let size = self.total.as_words().len();
        let mut common = self.total.clone();
        for weight in self.won.iter().chain(&self.weights).filter(|weight| !weight.is_zero()) {
            budget.spend(1 + size * size / 16)?;
            common = common.gcd(weight);
            if common.is_one() {
                break;
            }
        }
        if !common.is_one() {
            for weight in self.won.iter_mut().chain(&mut self.weights).chain([&mut self.total]) {
                budget.spend(1 + size * size / 16)?;
                *weight /= &common;
            }
        }
        self.reduced_size = self.total.as_words().len();
        Ok(())
    }
}
