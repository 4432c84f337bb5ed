//! Which facts a deal must fit, and the cases that they part the deals into.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::base::{Budget, Result};
use crate::village::infer::position::{Act, LineId, Position, Testimony};
use crate::village::model::{Role, RoleSet};

/// The search for a conflict leaves some lines out, and a count of deals leaves out their weights.
pub struct Terms {
    pub lines: Vec<bool>,
    pub win_checks: bool,
    pub weighted: bool,
}

/// The deals in which the same reports bind. In one case, no seat's role depends on another's but
/// through the roster and what happened in the nights.
#[derive(Clone)]
pub struct Case {
    /// The roles that each cohort may hold.
    pub bounds: Vec<RoleSet>,
    /// What the seats that are bound did, each with its actor.
    pub acts: Vec<(usize, Act)>,
    /// The cohorts that hold the roles whose uses a log must count.
    pub holders: Vec<usize>,
}

impl Terms {
    pub fn all(position: &Position) -> Self {
        Self { lines: vec![true; position.spans.len()], win_checks: true, weighted: true }
    }

    pub fn holds(&self, line: LineId) -> bool {
        self.lines[line]
    }

    /// No deal is in two of them.
    pub fn cases(&self, position: &Position, budget: &Budget) -> Result<Vec<Case>> {
        let allowed = position.cohorts.iter().map(|cohort| {
            let bounds = cohort.bounds.iter().filter(|(line, _)| self.holds(*line));
            bounds.fold(position.cast.dealt(), |allowed, (_, roles)| allowed & *roles)
        });
        let mut cases =
            vec![Case { bounds: allowed.collect(), acts: Vec::new(), holders: Vec::new() }];
        let mut speakers = IndexMap::<usize, Vec<&Testimony>, FxBuildHasher>::default();
        for testimony in position.testimonies.iter().filter(|it| self.holds(it.line)) {
            speakers.entry(testimony.by).or_default().push(testimony);
        }
        for (speaker, said) in speakers {
            let binding = said.iter().fold(RoleSet::EMPTY, |roles, it| roles | it.binds);
            cases = split(position, cases, (speaker, binding), budget, |case, role| {
                for testimony in said.iter().filter(|it| it.binds.meets(role)) {
                    if let Some((cohort, roles)) = testimony.shows {
                        case.bounds[cohort] = case.bounds[cohort] & roles;
                    }
                    case.acts.extend(testimony.act.map(|act| (speaker, act)));
                }
            })?;
        }
        let limited = position.cast.those(Role::has_limit) & position.cast.dealt();
        let has_nights =
            position.history.iter().flat_map(|it| &it.stages).any(|it| it.at_night && it.day > 0);
        for cohort in (0..position.cohorts.len()).filter(|_| has_nights && !limited.is_empty()) {
            cases = split(position, cases, (cohort, limited), budget, |case, _| {
                case.holders.push(cohort)
            })?;
        }
        Ok(cases)
    }
}

/// Parts each case by which of `roles` the seat holds, if any. `holding` adds what follows from one.
fn split(
    position: &Position,
    cases: Vec<Case>,
    (seat, roles): (usize, RoleSet),
    budget: &Budget,
    holding: impl Fn(&mut Case, RoleSet),
) -> Result<Vec<Case>> {
    let mut parts = Vec::new();
    for mut case in cases {
        budget.spend(10 + case.bounds.len())?;
        for role in (case.bounds[seat] & roles).iter().map(RoleSet::one) {
            let mut part = case.clone();
            part.bounds[seat] = role;
            holding(&mut part, role);
            let holders = part.bounds.iter().filter(|&&allowed| allowed == role).count();
            if holders <= position.cast.seats(role) {
                parts.push(part);
            }
        }
        case.bounds[seat] = case.bounds[seat] - roles;
        parts.push(case);
    }
    let is_possible = |case: &Case| {
        let placed = case.bounds.iter().fold(RoleSet::EMPTY, |all, &roles| all | roles);
        !case.bounds.contains(&RoleSet::EMPTY) && placed == position.cast.dealt()
    };
    parts.retain(is_possible);
    Ok(parts)
}
