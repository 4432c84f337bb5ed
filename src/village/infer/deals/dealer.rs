//! Deals one cohort at a time, the dead first and as they died. All that the later steps need to
//! know of the earlier ones is a `Node`, so the deals are the paths through a small layered graph.

use dashu_base::UnsignedAbs;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::hands::{Counts, Hand, Quotas, arrangements, each_hand};
use super::ledger::Ledger;
use super::promises::Promises;
use super::stages::Stages;
use super::terms::{Case, Terms};
use super::votes::Bussing;
use crate::base::{Budget, Result};
use crate::prob::{Nat, Ratio};
use crate::village::infer::position::{Cause, Position};
use crate::village::model::{RoleId, RoleSet, Spent, Team};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Node {
    /// The roles that are not yet dealt. Once a stage's dead are, these are the living.
    pub stock: Counts,
    /// The roles of those who have died in this stage.
    pub bodies: SmallVec<[RoleId; 8]>,
    pub promises: Promises,
    pub ledger: Ledger,
    /// The wolves so far who have votes with a seat that is not yet dealt.
    wolves: SmallVec<[u32; 4]>,
}

#[derive(Clone, Copy)]
pub enum Step {
    Deal(usize),
    /// One day or night of a log must have gone as it says.
    Stage(usize),
    /// The game must go on, or have been won by this team.
    WinCheck(Option<Team>),
    /// The nights are over, and with them the count of uses.
    Settle,
}

/// One way to take a step.
pub struct Move {
    pub hand: Hand,
    pub spent: Spent,
    pub weight: Nat,
}

/// Deals the deals of one case.
pub struct Dealer<'a> {
    position: &'a Position,
    terms: &'a Terms,
    case: &'a Case,
    budget: &'a Budget,
    pub steps: Vec<Step>,
    /// For each cohort, whether a stage waits for its role.
    holds_body: Vec<bool>,
    quotas: Quotas,
    bussing: Option<Bussing>,
}

impl<'a> Dealer<'a> {
    pub fn new(
        position: &'a Position,
        terms: &'a Terms,
        case: &'a Case,
        budget: &'a Budget,
    ) -> Self {
        let steps = steps(position, terms, &case.bounds);
        let order = || steps.iter().map(|step| step.cohort());
        let seats =
            order().map(|it| it.map(|at| (case.bounds[at], position.cohorts[at].count as u32)));
        let stages = position.history.iter().flat_map(|history| &history.stages);
        let mut holds_body = vec![false; position.cohorts.len()];
        for &(cohort, _) in stages.filter(|it| terms.holds(it.line)).flat_map(|it| &it.deaths) {
            holds_body[cohort] = true;
        }
        let (quotas, bussing) =
            (Quotas::new(seats.collect()), Bussing::new(position, terms, order().flatten()));
        Self { position, terms, case, budget, steps, holds_body, quotas, bussing }
    }

    pub fn first_node(&self, stages: &mut Stages) -> Node {
        let cast = &self.position.cast;
        let stock = cast.ids().map(|role| cast.copies(role) as u32).collect();
        Node { stock, ledger: stages.ledgers.unspent(self.case.holders.len()), ..Node::default() }
    }

    /// Visits each way to take the step at `depth`.
    pub fn each_move(
        &self,
        stages: &mut Stages,
        (depth, node): (usize, &Node),
        visit: &mut dyn FnMut(Node, Move),
    ) -> Result<()> {
        let mut pass =
            |next, weight| visit(next, Move { hand: Hand::new(), spent: Spent::default(), weight });
        match self.steps[depth] {
            Step::Deal(cohort) => return self.deal(stages, (depth, node), cohort, visit),
            Step::Stage(stage) => {
                for way in stages.ways(self.terms, self.case, stage, node)? {
                    let (promises, ledger) = (way.promises, way.ledger);
                    pass(
                        Node { bodies: SmallVec::new(), promises, ledger, ..node.clone() },
                        way.weight,
                    );
                }
            }
            Step::WinCheck(winner) if self.passes(&node.stock, winner) => {
                pass(node.clone(), Nat::ONE)
            }
            Step::WinCheck(_) => {}
            Step::Settle => {
                let (ledger, weight) = stages.ledgers.settle(node.ledger);
                let weight = if stages.counts_chances(self.terms) { weight } else { Nat::ONE };
                pass(Node { ledger, ..node.clone() }, weight);
            }
        }
        Ok(())
    }

    /// Tables miss power play, so it may end a game but need not.
    fn passes(&self, living: &Counts, winner: Option<Team>) -> bool {
        let setup = self.position.setup();
        let census = setup.census((0..).zip(living.iter().map(|&count| count as usize)));
        match (winner, setup.winner(census)) {
            (None, _) => setup.goes_on(census),
            (Some(Team::Wolves), None) => setup.is_power_play(census),
            (said, found) => said == found,
        }
    }

    fn deal(
        &self,
        stages: &Stages,
        (depth, node): (usize, &Node),
        cohort: usize,
        visit: &mut dyn FnMut(Node, Move),
    ) -> Result<()> {
        let (seats, budget) = (&self.position.cohorts[cohort], self.budget);
        let allowed = self.case.bounds[cohort] & node.promises.of(cohort);
        let holder = self.case.holders.iter().position(|&it| it == cohort && seats.is_alive());
        let spent =
            holder.map(|holder| stages.ledgers.spent(node.ledger, holder)).unwrap_or_default();
        each_hand(&node.stock, allowed, seats.count as u32, &mut |hand| {
            budget.spend(10)?;
            let mut next = node.clone();
            hand.iter().for_each(|&(role, count)| next.stock[usize::from(role)] -= count);
            if !self.quotas.can_be_met(depth + 1, &next.stock)
                || !next.promises.keep(cohort, &next.stock, &self.case.bounds)
            {
                return Ok(());
            }
            let mut weight = arrangements(hand, budget)?;
            for (roles, odds) in seats.weights.iter().filter(|_| self.terms.weighted) {
                weight *= whole_weight(hand, *roles, odds, budget)?;
            }
            if self.holds_body[cohort] {
                next.bodies.push(stages.stand_in(hand[0].0));
            }
            if let Some(bussing) = &self.bussing {
                weight *= bussing.weigh(
                    cohort,
                    self.position.cast[hand[0].0].is_wolf(),
                    &mut next.wolves,
                );
            }
            if !weight.is_zero() {
                visit(next, Move { hand: hand.clone(), spent, weight });
            }
            Ok(())
        })
    }

    /// Whether any deal fits. It goes depth first, which finds one long before all are counted.
    pub fn finds_any(&self, stages: &mut Stages) -> Result<bool> {
        let mut waiting = vec![(0, self.first_node(stages))];
        let mut tried = FxHashSet::default();
        while let Some((depth, node)) = waiting.pop() {
            if depth == self.steps.len() {
                return Ok(true);
            } else if tried.insert((depth, node.clone())) {
                self.each_move(stages, (depth, &node), &mut |next, _| {
                    waiting.push((depth + 1, next))
                })?;
            }
        }
        Ok(false)
    }
}

impl Step {
    pub fn cohort(self) -> Option<usize> {
        if let Self::Deal(cohort) = self { Some(cohort) } else { None }
    }
}

/// The dead as they died, with their checks. Then the living, the freest last, so that the largest
/// cohort takes what is left and is never enumerated.
fn steps(position: &Position, terms: &Terms, bounds: &[RoleSet]) -> Vec<Step> {
    let (mut dead, mut living): (Vec<_>, Vec<_>) =
        (0..position.cohorts.len()).partition(|&at| !position.cohorts[at].is_alive());
    dead.sort_by_key(|&at| position.cohorts[at].death.map(|death| death.turn));
    living.sort_by_key(|&at| (position.cohorts[at].count, bounds[at].len()));
    let check =
        |line, winner| (terms.win_checks && terms.holds(line)).then_some(Step::WinCheck(winner));
    let mut steps = Vec::new();
    if let Some(history) = &position.history {
        for (at, stage) in history.stages.iter().enumerate() {
            steps.extend(stage.deaths.iter().map(|&(cohort, _)| Step::Deal(cohort)));
            steps.extend(terms.holds(stage.line).then_some(Step::Stage(at)));
            let is_the_end = at + 1 == history.stages.len() && history.winner.is_some();
            if !stage.deaths.is_empty() && !is_the_end {
                steps.extend(check(stage.line, None));
            }
        }
        steps.extend(history.winner.and_then(|(line, team)| check(line, Some(team))));
        steps.push(Step::Settle);
    } else {
        for &at in &dead {
            let death = position.cohorts[at].death.filter(|death| death.cause != Cause::Unknown);
            steps.push(Step::Deal(at));
            steps.extend(death.and_then(|death| check(death.line, None)));
        }
    }
    let is_checked =
        position.history.as_ref().is_some_and(|it| it.winner.is_some() || !dead.is_empty());
    if !is_checked {
        steps.extend(check(position.roster_line, None));
    }
    steps.extend(living.into_iter().map(Step::Deal));
    steps
}

/// A whole weight for a hand, in which each of `roles` weighs `odds` times as much as another.
fn whole_weight(hand: &Hand, roles: RoleSet, odds: &Ratio, budget: &Budget) -> Result<Nat> {
    let among = odds.numerator().unsigned_abs();
    hand.iter().try_fold(Nat::ONE, |weight, &(role, count)| {
        let each = if roles.contains(role) { &among } else { odds.denominator() };
        let words = each.as_words().len().saturating_mul(count as usize);
        budget.reserve(words.saturating_mul(8))?;
        budget.spend(words)?;
        Ok(weight * each.pow(count as usize))
    })
}
