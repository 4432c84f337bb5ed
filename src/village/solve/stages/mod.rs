//! A village under `simple_orders`, as a staged game.
//!
//! The night orders are read out each morning, so the town keeps no secret past a node, and the
//! wolves need remember only what they believe. Far more histories then share a node than in
//! `graph`. The phases are played by the same enumerator.

mod atlas;
mod builder;
mod hunches;
mod moves;
mod night_orders;
mod nodes;
mod sequences;
mod steps;

use dashu_base::Gcd;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::enumerator::Enumerator;
use super::hidden::HiddenState;
use super::marks::{Marks, Renaming};
use super::public::PublicState;
use super::start::too_large;
use super::symmetry::Symmetry;
use crate::base::{Budget, Error, Result};
use crate::game::{
    Chance, FULL_WIDTH, Game, NodeId, Prospect, Round, Stage, StagedGame, Widening, Width,
};
use crate::prob::{Nat, Ratio};
use crate::text::msg;
use atlas::Atlas;
use builder::Builder;
use moves::TownMove;
use nodes::{Nodes, Standing};
use steps::{Steps, too_fine};

pub struct Stages<'a> {
    pub enumerator: Enumerator<'a>,
    atlas: Atlas<'a>,
    steps: Steps,
    nodes: Nodes,
    budget: &'a Budget,
}

/// A node's stage in fractions, with what a table would say and see.
pub struct Told {
    pub stage: Stage<Ratio>,
    pub moves: Vec<ToldMove>,
}

pub struct ToldMove {
    pub orders: Marks,
    /// Each event that may follow, with its exit and the number that each seat has behind it.
    pub sights: Vec<(Marks, usize, Renaming)>,
}

impl<'a> Stages<'a> {
    pub const FIRST: NodeId = 0;

    /// With the start of the game, whose seats keep the position's numbers.
    pub fn new(enumerator: Enumerator<'a>) -> Result<(Self, Prospect)> {
        let (first, budget) = (enumerator.first_node()?, enumerator.budget);
        let atlas = Atlas::new(first.scene.seats.len(), budget);
        let mut stages =
            Self { enumerator, atlas, steps: <_>::default(), nodes: <_>::default(), budget };
        let views = first.views(stages.enumerator.pack, budget)?;
        let mut members = vec![Vec::new(); views.all.len()];
        for ((world, weight), &view) in first.worlds.into_iter().zip(&first.weights).zip(&views.of)
        {
            members[view].push((
                stages.atlas.worlds.id(world),
                Nat::try_from(weight.floor()).unwrap_or_default(),
            ));
        }
        let mut masses = IndexMap::<_, Nat, FxBuildHasher>::default();
        for worlds in members {
            budget.spend(20 * worlds.len())?;
            let factor = worlds.iter().fold(Nat::ZERO, |all, it| all.gcd(&it.1));
            let mass: Nat = worlds.iter().map(|it| &it.1).sum();
            u64::try_from(&mass / &factor).map_err(|_| too_fine())?;
            let weights =
                worlds.iter().map(|it| (it.0, u64::try_from(&it.1 / &factor).unwrap_or(1)));
            *masses.entry(stages.situation(weights.collect())).or_default() += mass;
        }
        masses.sort_unstable_keys();
        let standing = Standing {
            scene: stages.atlas.scenes.id(first.scene),
            symmetry: stages.atlas.symmetries.id(first.symmetry),
            situations: masses.keys().copied().collect(),
        };
        let node = stages.node(standing)?;
        let (record, whole) = (&stages.nodes.all[node], masses.values().sum::<Nat>());
        let mut belief = vec![Ratio::ZERO; record.family_count as usize];
        for (mass, &family) in masses.into_values().zip(record.families.iter()) {
            belief[family as usize] += Ratio::from_parts(mass.into(), whole.clone());
        }
        Ok((stages, Prospect { won: Ratio::ZERO, nodes: vec![(node, belief)] }))
    }

    pub fn first_worlds(&self) -> impl Iterator<Item = &HiddenState> + Clone {
        let situations = self.nodes.all.keys().take(1).flat_map(|first| first.situations.iter());
        situations
            .flat_map(|&it| self.atlas.situations[it].iter())
            .map(|it| &self.atlas.worlds[it.0])
    }

    pub fn scene(&self, node: NodeId) -> &PublicState {
        &self.atlas.scenes[self.standing(node).scene]
    }

    pub fn symmetry(&self, node: NodeId) -> &Symmetry {
        &self.atlas.symmetries[self.standing(node).symmetry]
    }

    fn builder<C: Chance>(
        &mut self,
        node: NodeId,
        moves: &[TownMove],
    ) -> Result<Builder<'_, 'a, C>> {
        let mut builder = Builder::new(self, node)?;
        moves.iter().try_for_each(|&made| builder.add_move(made))?;
        Ok(builder)
    }

    fn all_moves(&mut self, node: NodeId) -> Result<Vec<TownMove>> {
        let even = vec![1.0; self.nodes.all[node].family_count as usize];
        let list = self.choose(node, &[], FULL_WIDTH, &even)?;
        if !list.is_full {
            return Err(too_large(Error::limit(msg!("solve-too-many-orders"))));
        }
        Ok(list.moves)
    }

    /// With every move.
    pub fn tell_all(&mut self, node: NodeId) -> Result<Told> {
        let moves = self.all_moves(node)?;
        self.tell_moves(node, &moves)
    }

    /// With the moves that the search has been given, under the numbers that it knows them by.
    pub fn tell(&mut self, node: NodeId) -> Result<Told> {
        self.tell_moves(node, &self.nodes.all[node].moves.clone())
    }

    fn tell_moves(&mut self, node: NodeId, moves: &[TownMove]) -> Result<Told> {
        let mut builder = self.builder(node, moves)?;
        let sights: Vec<_> =
            moves.iter().map(|&made| builder.sights(made)).collect::<Result<_>>()?;
        let (stage, atlas) = (builder.finish(), &self.atlas);
        let told = |(made, sights): (&TownMove, Vec<builder::Sight>)| ToldMove {
            orders: atlas.marks[made.orders].with(atlas.marks[made.looks].iter()),
            sights: (sights.iter())
                .map(|it| {
                    (atlas.marks[it.seen].clone(), it.exit, atlas.renamings[it.seating].clone())
                })
                .collect(),
        };
        Ok(Told { stage, moves: moves.iter().zip(sights).map(told).collect() })
    }
}

impl StagedGame for Stages<'_> {
    fn widen(&mut self, node: NodeId, width: Width, belief: &[f64]) -> Result<Widening> {
        let held = self.nodes.all[node].moves.clone();
        let list = self.choose(node, &held, width, belief)?;
        let mut stage = None;
        if list.moves.len() > held.len() {
            stage = Some(self.builder(node, &list.moves)?.finish());
            self.nodes.all[node].moves = list.moves;
        }
        Ok(Widening { stage, is_full: list.is_full })
    }
}

impl Game for &mut Stages<'_> {
    fn round(&mut self, node: NodeId, budget: &Budget) -> Result<Round> {
        let moves = self.all_moves(node)?;
        let stage: Stage<Ratio> = self.builder(node, &moves)?.finish();
        let flows = stage.passages.iter().map(|it| stage.flows(it.exit as usize).len());
        budget.spend(40 * flows.sum::<usize>())?;
        Ok(stage.round())
    }
}
