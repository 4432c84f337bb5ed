//! A village from each claimant's point of view.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::deals::refutation;
use super::who::remarks_on_chances;
use super::{Deals, Position, Remarks, ratio};
use crate::answer::{Ballot, Claimant, Contest, Views};
use crate::base::{Budget, Result};
use crate::prob::{Nat, Ratio};
use crate::text::{Message, msg};
use crate::village::model::{Role, RoleId, RoleSet, Team, Trait, Village};

pub fn views(village: &Village, budget: &Budget) -> Result<(Views, Remarks)> {
    let position = Position::new(village, &[])?.with_claimants_apart();
    let deals = Deals::fitting(&position, budget)?;
    let shares = deals.shares(&position, budget)?;
    let board = Board { position: &position, total: deals.total(), deals, budget };
    let claimants =
        (0..position.cohorts.len()).filter(|&at| !position.cohorts[at].claim.is_empty());
    let claimants = claimants.map(|at| board.claimant(at, &shares[at]));
    let possible =
        |shares: &Vec<Nat>| (0..).zip(shares).filter(|it| !it.1.is_zero()).map(|it| it.0).collect();
    let [wolves, _, clear] = board.sorted(&Vec::from_iter(shares.iter().map(possible)), None);
    let views = Views {
        claimants: claimants.collect::<Result<_>>()?,
        contests: board.contests()?,
        clear,
        wolves,
        votes: ballots(&position),
    };
    Ok((views, remarks_on_chances(&position, None)))
}

struct Board<'a> {
    position: &'a Position,
    deals: Deals,
    total: Nat,
    budget: &'a Budget,
}

impl Board<'_> {
    fn claimant(&self, at: usize, shares: &[Nat]) -> Result<Claimant> {
        let (position, cohort) = (self.position, &self.position.cohorts[at]);
        let honest: Nat = cohort.claim.iter().map(|role| &shares[usize::from(role)]).sum();
        self.budget.spend(100 * position.cohorts.len())?;
        let [wolves, possible, clear] =
            self.sorted(&self.deals.possible(position, at, cohort.claim), Some(at));
        Ok(Claimant {
            seat: position.title(cohort),
            alive: cohort.is_alive(),
            roles: (cohort.claim & position.cast.those(Role::can_be_claimed))
                .iter()
                .map(|role| position.cast[role].title())
                .collect(),
            chance: ratio(&honest, &self.total),
            wolves,
            possible,
            clear,
            refutation: honest
                .is_zero()
                .then(|| refutation(position, at, self.budget))
                .transpose()?,
        })
    }

    /// The named seats that must be a wolf, that may be, and that cannot be.
    fn sorted(&self, roles: &[RoleSet], but: Option<usize>) -> [Vec<String>; 3] {
        let wolves = self.position.cast.with_trait(Trait::Bites);
        let mut lists = <[Vec<String>; 3]>::default();
        for (at, (cohort, &roles)) in self.position.cohorts.iter().zip(roles).enumerate() {
            let list = usize::from(!wolves.holds(roles)) + usize::from(!wolves.meets(roles));
            if Some(at) != but && !roles.is_empty() {
                lists[list].extend(cohort.name.as_deref().map(str::to_owned));
            }
        }
        lists
    }

    fn contests(&self) -> Result<Vec<Contest>> {
        let (cast, cohorts) = (&self.position.cast, &self.position.cohorts);
        let mut claims =
            Vec::from_iter(cohorts.iter().map(|it| it.claim).filter(|it| !it.is_empty()));
        claims.sort_unstable();
        claims.dedup();
        let mut contests = Vec::new();
        for claim in claims {
            let groups: Vec<_> =
                cohorts.iter().map(|it| (it.claim == claim).then_some(0)).collect();
            if groups.iter().flatten().count() > cast.seats(claim) {
                contests.push(Contest {
                    role: cast.claim_title(claim),
                    line_ups: self.line_ups(claim, &groups)?,
                });
            }
        }
        Ok(contests)
    }

    fn line_ups(&self, claim: RoleSet, groups: &[Option<usize>]) -> Result<Vec<(Message, Ratio)>> {
        let cast = &self.position.cast;
        // As players say them: the true ones, the wolves' friends, the wolves, the foxes.
        let rank = |role: &RoleId| (cast[*role].team != Team::Wolves, cast[*role].is_wolf(), *role);
        let mut weights = IndexMap::<Vec<Option<RoleId>>, Nat>::new();
        for (tally, weight) in self.deals.tallies(groups, self.budget)? {
            let roles = tally
                .iter()
                .flat_map(|&(_, holding, count)| std::iter::repeat_n(holding.role, count));
            let mut fakes: Vec<_> =
                roles.map(|role| Some(role).filter(|&it| !claim.contains(it))).collect();
            fakes.sort_unstable_by_key(|fake| fake.as_ref().map(rank));
            *weights.entry(fakes).or_default() += weight;
        }
        weights.sort_by_cached_key(|fakes, weight| (Reverse(weight.clone()), fakes.clone()));
        let name =
            |fake: &Option<RoleId>| fake.map_or(msg!("line-up-true"), |role| cast[role].initial());
        let line_up =
            |fakes: &[_]| Message::joined(&Message::named(" + ", ""), fakes.iter().map(name));
        Ok(weights
            .iter()
            .map(|(fakes, weight)| (line_up(fakes), ratio(weight, &self.total)))
            .collect())
    }
}

fn ballots(position: &Position) -> Vec<Ballot> {
    let name = |at: usize| position.cohorts[at].name.as_deref().unwrap_or_default().to_owned();
    let votes = position.history.as_ref().map_or(&[][..], |history| &history.votes);
    let rounds = votes.chunk_by(|a, b| (a.day, a.round) == (b.day, b.round));
    let ballots = rounds.map(|votes| Ballot {
        day: votes[0].day,
        round: votes[0].round,
        votes: votes.iter().map(|vote| (name(vote.by), name(vote.target))).collect(),
    });
    ballots.collect()
}
