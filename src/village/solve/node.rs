//! A public moment with all the worlds that fit it, in a standard form that many histories share.

use std::cmp::Reverse;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::hidden::HiddenState;
use super::marks::{Rename, Renaming};
use super::prints::{Prints, mixed};
use super::public::PublicState;
use super::symmetry::{Symmetry, families, identity, inverse};
use crate::base::{Budget, Result};
use crate::game::Chance;
use crate::prob::Ratio;
use crate::village::model::RoleSet;

/// What the town knows that still matters and the wolves do not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Secrecy {
    None,
    /// Its orders to seers, which their reports will give away.
    UntilMorning,
    /// Any other night orders.
    Lasting,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PublicNode {
    pub scene: PublicState,
    pub symmetry: Symmetry,
    pub secrecy: Secrecy,
    pub worlds: Vec<HiddenState>,
    /// How likely each world is, among those that look the same to the wolves. Under lasting
    /// secrecy that depends on the town's orders, and these mean nothing.
    pub weights: Vec<Ratio>,
}

/// The worlds of a node, as the wolves tell them apart.
pub struct Views {
    pub all: IndexSet<HiddenState, FxBuildHasher>,
    /// The view of each world.
    pub of: Vec<usize>,
}

impl Views {
    /// For each world, a number that is the same where the wolves will have nothing left to tell
    /// the worlds apart by once their fakes have reported.
    pub fn lasting(&self) -> Vec<usize> {
        let mut lasting = IndexSet::<_, FxBuildHasher>::default();
        let numbers = self.all.iter().map(|view| lasting.insert_full(view.without_looks()).0);
        let numbers: Vec<usize> = numbers.collect();
        self.of.iter().map(|&view| numbers[view]).collect()
    }
}

impl PublicNode {
    pub fn views(&self, pack: RoleSet, budget: &Budget) -> Result<Views> {
        let mut all = IndexSet::default();
        let view =
            |world: &HiddenState| budget.spend(10).map(|()| all.insert_full(world.view(pack)).0);
        let of = self.worlds.iter().map(view).collect::<Result<_>>()?;
        Ok(Views { all, of })
    }

    /// For each world, the situation that the solver knows it by. Without secrecy that is the
    /// family of its view: the wolves' odds within a view never change, and like views stay alike.
    pub fn situations(&self, pack: RoleSet, budget: &Budget) -> Result<Vec<usize>> {
        if self.secrecy != Secrecy::None {
            return Ok((0..self.worlds.len()).collect());
        }
        let views = self.views(pack, budget)?;
        let image =
            |view: usize, to: &Renaming| views.all.get_index_of(&views.all[view].renamed(to));
        let family_of = families(views.all.len(), &self.symmetry.generators(), image, budget)?;
        Ok(views.of.iter().map(|&view| family_of[view]).collect())
    }

    /// The standard form of a node without secrecy, with the renaming that leads to it and the
    /// new place of each world.
    pub fn standard(
        mut self,
        pack: RoleSet,
        budget: &Budget,
    ) -> Result<(Self, Renaming, Vec<usize>)> {
        self.forget(&self.views(pack, budget)?);
        budget.spend(20 * self.worlds.len())?;
        let to = if self.scene.known.is_none() {
            self.seating()
        } else {
            identity(self.scene.seats.len())
        };
        let renamed: Vec<HiddenState> =
            self.worlds.iter().map(|world| world.renamed(&to)).collect();
        let mut order: Vec<usize> = (0..renamed.len()).collect();
        order.sort_unstable_by_key(|&at| &renamed[at]);
        order.dedup_by_key(|at| &renamed[*at]);
        let worlds: Vec<HiddenState> = order.iter().map(|&at| renamed[at].clone()).collect();
        let places = renamed.iter().map(|world| worlds.partition_point(|it| it < world)).collect();
        let node = Self {
            scene: self.scene.renamed(&to),
            symmetry: self.symmetry.renamed(&to),
            secrecy: self.secrecy,
            weights: order.iter().map(|&at| self.weights[at].clone()).collect(),
            worlds,
        };
        Ok((node, to, places))
    }

    /// Scales the weights within each view to add up to 1, and lets the wolves forget their past
    /// where it tells them nothing: where all the pasts of one living team give the same odds.
    /// Worlds may then occur twice.
    fn forget(&mut self, views: &Views) {
        let mut totals = vec![Ratio::ZERO; views.all.len()];
        views.of.iter().zip(&self.weights).for_each(|(&view, weight)| totals[view] += weight);
        self.weights.iter_mut().zip(&views.of).for_each(|(weight, &view)| *weight /= &totals[view]);

        let bare: Vec<HiddenState> =
            self.worlds.iter().map(|it| it.without_memories(&self.scene)).collect();
        if bare == self.worlds {
            return;
        }
        let mut teams = IndexMap::<HiddenState, usize, FxBuildHasher>::default();
        let join = |view: &HiddenState| {
            let entry = teams.entry(view.without_memories(&self.scene));
            let team = entry.index();
            *entry.or_default() += 1;
            team
        };
        let team_of: Vec<usize> = views.all.iter().map(join).collect();
        // A team's pasts agree if each of its bare worlds occurs in all of them, with one weight.
        let mut agreeing = FxHashMap::<(&HiddenState, &Ratio), usize>::default();
        bare.iter().zip(&self.weights).for_each(|key| *agreeing.entry(key).or_default() += 1);
        let mut may_forget = vec![true; teams.len()];
        for (key, &view) in bare.iter().zip(&self.weights).zip(&views.of) {
            may_forget[team_of[view]] &= agreeing[&key] == teams[team_of[view]];
        }
        for ((world, bare), &view) in self.worlds.iter_mut().zip(bare).zip(&views.of) {
            if may_forget[team_of[view]] {
                *world = bare;
            }
        }
    }

    /// A renaming that sorts the seats by what is true of them. Nodes that differ only in the
    /// numbers of their seats then nearly always come out equal; if not, only time is lost.
    fn seating(&self) -> Renaming {
        let worlds: IndexMap<&HiddenState, &Ratio, FxBuildHasher> =
            self.worlds.iter().zip(&self.weights).collect();
        let row = |(world, weight): (&&HiddenState, &&Ratio)| {
            let weight = weight.approx().to_bits();
            world.roles.iter().map(|&role| mixed(weight, role.into())).collect()
        };
        let rows = Vec::from_iter(worlds.iter().map(row));
        let mut prints = Prints::of_scene(&self.scene);
        for _ in 0..2 {
            let hidden = worlds.keys().flat_map(|world| world.marks.iter());
            prints.relate(self.scene.marks.iter().chain(hidden));
            prints.refine(&rows);
        }
        let mut order: Renaming = self.scene.all().collect();
        order.sort_by_cached_key(|&seat| {
            let cell = (self.symmetry.members(seat).count(), self.symmetry.cell(seat));
            // The search tries seats in this order, and orders to claimants tend to matter most.
            let claim = Reverse(self.scene.seat(seat).claim);
            (!self.scene.is_alive(seat), claim, prints.0[usize::from(seat)], cell)
        });
        inverse(&order)
    }
}
