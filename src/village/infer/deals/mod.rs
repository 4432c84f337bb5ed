//! The deals that fit a position, counted without being listed.

mod conflict;
mod hands;
mod lattice;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Position;
use crate::base::{Budget, Result};
use crate::prob::Nat;
use crate::village::model::RoleId;
use lattice::{Lattice, Terms};

/// How many seats hold each role in each group: `(group, role, count)`, sorted, with no zeros.
pub type Tally = Vec<(usize, RoleId, usize)>;

/// A lattice for each way to say which of the seats with results are honest.
pub struct Deals(Vec<Lattice>);

impl Deals {
    /// If none fits, the error names a smallest set of lines that conflict.
    pub fn fitting(position: &Position, budget: &Budget) -> Result<Self> {
        let deals = Self::on_terms(position, &Terms::all(position), budget)?;
        if deals.0.is_empty() { Err(conflict::explain(position, budget)?) } else { Ok(deals) }
    }

    /// How many fit, whatever `suspect` makes them weigh.
    pub fn count(position: &Position, budget: &Budget) -> Result<Nat> {
        let terms = Terms { weighted: false, ..Terms::all(position) };
        Ok(Self::on_terms(position, &terms, budget)?.total())
    }

    fn on_terms(position: &Position, terms: &Terms, budget: &Budget) -> Result<Self> {
        let mut lattices = Vec::new();
        for bounds in lattice::bounds_by_honesty(position, terms, budget)? {
            lattices.extend(Lattice::build(position, terms, &bounds, budget)?);
        }
        Ok(Self(lattices))
    }

    pub fn total(&self) -> Nat {
        self.0.iter().map(Lattice::total).sum()
    }

    /// For each cohort and role, the weight of the deals times how many of its seats hold the role.
    pub fn shares(&self, position: &Position, budget: &Budget) -> Result<Vec<Vec<Nat>>> {
        let mut shares = vec![vec![Nat::ZERO; position.cast.ids().count()]; position.cohorts.len()];
        self.0.iter().try_for_each(|lattice| lattice.add_shares(&mut shares, budget))?;
        Ok(shares)
    }

    /// The fewest and the most wolves that are alive in any deal.
    pub fn living_wolves(&self, position: &Position) -> (usize, usize) {
        let counts = || self.0.iter().flat_map(|lattice| lattice.living_wolves(position));
        (counts().min().unwrap_or_default(), counts().max().unwrap_or_default())
    }

    /// The weight of each tally, where `groups` puts each cohort in a group or leaves it out.
    pub fn tallies(&self, groups: &[Option<usize>], budget: &Budget) -> Result<Vec<(Tally, Nat)>> {
        let mut tallies = IndexMap::<Tally, Nat, FxBuildHasher>::default();
        for lattice in &self.0 {
            for (tally, weight) in lattice.tallies(groups, budget)? {
                *tallies.entry(tally).or_default() += weight;
            }
        }
        Ok(tallies.into_iter().collect())
    }
}

impl Position {
    /// Every deal that fits, with its weight. Each cohort must be one seat.
    pub fn deals(&self, budget: &Budget) -> Result<Vec<(Vec<RoleId>, Nat)>> {
        let seats: Vec<_> = (0..self.cohorts.len()).map(Some).collect();
        let tallies = Deals::fitting(self, budget)?.tallies(&seats, budget)?;
        let roles = |tally: Tally| tally.into_iter().map(|(_, role, _)| role).collect();
        Ok(tallies.into_iter().map(|(tally, weight)| (roles(tally), weight)).collect())
    }
}
