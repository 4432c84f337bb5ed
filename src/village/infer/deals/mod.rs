//! The deals that fit a position, counted without being listed.

mod conflict;
mod dealer;
mod hands;
mod lattice;
mod ledger;
mod log_hint;
mod promises;
mod refutation;
mod replay;
mod search;
mod stages;
mod terms;
mod votes;

pub use refutation::refutation;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Position;
use crate::base::{Budget, Result};
use crate::prob::Nat;
use crate::village::model::{RoleId, RoleSet, Spent};
use dealer::Dealer;
use lattice::Lattice;
use stages::Stages;
use terms::Terms;

/// A seat's role, and the uses that it spent before play starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Holding {
    pub role: RoleId,
    pub spent: Spent,
}

/// How many seats have each holding in each group: `(group, holding, count)`, sorted, with no zeros.
pub type Tally = Vec<(usize, Holding, usize)>;

/// A lattice for each case.
pub struct Deals(Vec<Lattice>);

impl Deals {
    /// If none fits, the error names a smallest set of lines that conflict.
    pub fn fitting(position: &Position, budget: &Budget) -> Result<Self> {
        let deals = Self::on_terms(position, &Terms::all(position), budget)?;
        if deals.0.is_empty() { Err(conflict::explain(position, budget)?) } else { Ok(deals) }
    }

    /// The same error, unless the next lines of a log may yet make a deal fit.
    pub fn check(position: &Position, budget: &Budget) -> Result<()> {
        match Self::may_yet_fit(position, budget)? {
            true => Ok(()),
            false => Err(conflict::explain(position, budget)?),
        }
    }

    pub fn any_fits(position: &Position, budget: &Budget) -> Result<bool> {
        let terms = Terms { weighted: false, ..Terms::all(position) };
        any_fits(position, &terms, &mut Stages::new(position, budget), budget)
    }

    /// Whether one fits all but the lines of a log that the next ones may complete.
    pub fn may_yet_fit(position: &Position, budget: &Budget) -> Result<bool> {
        let mut terms = Terms { weighted: false, ..Terms::all(position) };
        position
            .history
            .iter()
            .flat_map(|it| &it.unfinished)
            .for_each(|&line| terms.lines[line] = false);
        any_fits(position, &terms, &mut Stages::new(position, budget), budget)
    }

    /// How many fit, whatever they weigh.
    pub fn count(position: &Position, budget: &Budget) -> Result<Nat> {
        let terms = Terms { weighted: false, ..Terms::all(position) };
        Ok(Self::on_terms(position, &terms, budget)?.total())
    }

    fn on_terms(position: &Position, terms: &Terms, budget: &Budget) -> Result<Self> {
        let (mut lattices, mut stages) = (Vec::new(), Stages::new(position, budget));
        for case in terms.cases(position, budget)? {
            let dealer = Dealer::new(position, terms, &case, budget);
            lattices.extend(Lattice::build(&dealer, &mut stages, budget)?);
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

    /// The roles that each cohort can hold in the deals in which one seat holds one of `held`.
    pub fn possible(&self, position: &Position, seat: usize, held: RoleSet) -> Vec<RoleSet> {
        let mut roles = vec![RoleSet::EMPTY; position.cohorts.len()];
        self.0.iter().for_each(|lattice| lattice.add_possible((seat, held), &mut roles));
        roles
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

    /// The weight of each way that these cohorts, of one seat each, can hold roles.
    pub fn roles_of(
        &self,
        position: &Position,
        seats: &[usize],
        budget: &Budget,
    ) -> Result<Vec<(Vec<RoleId>, Nat)>> {
        let mut groups = vec![None; position.cohorts.len()];
        seats.iter().for_each(|&cohort| groups[cohort] = Some(cohort));
        let mut ways = IndexMap::<Vec<RoleId>, Nat, FxBuildHasher>::default();
        for (tally, weight) in self.tallies(&groups, budget)? {
            budget.spend(20 + seats.len())?;
            let role = |&cohort: &usize| tally[tally.partition_point(|it| it.0 < cohort)].1.role;
            *ways.entry(seats.iter().map(role).collect()).or_default() += weight;
        }
        Ok(ways.into_iter().collect())
    }
}

fn any_fits(
    position: &Position,
    terms: &Terms,
    stages: &mut Stages,
    budget: &Budget,
) -> Result<bool> {
    for case in terms.cases(position, budget)? {
        if Dealer::new(position, terms, &case, budget).finds_any(stages)? {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Position {
    /// Every deal that fits, with its weight. Each cohort must be one seat.
    pub fn deals(&self, budget: &Budget) -> Result<Vec<(Vec<Holding>, Nat)>> {
        let seats: Vec<_> = (0..self.cohorts.len()).map(Some).collect();
        let tallies = Deals::fitting(self, budget)?.tallies(&seats, budget)?;
        let roles = |tally: Tally| tally.into_iter().map(|(_, role, _)| role).collect();
        Ok(tallies.into_iter().map(|(tally, weight)| (roles(tally), weight)).collect())
    }
}
