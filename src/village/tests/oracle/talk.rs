//! The oracle's calls and reports. A fake seer invents each target only when he reports it.

use std::rc::Rc;

use super::game::{Forks, Phase, State, branch};
use super::{Claim, claim_of};
use crate::prob::Ratio;
use crate::village::tests::kit::{self, Rule};
use crate::village::{OrderKind, Team, Verb};

/// A claim cut by the groups of a call.
fn parts(claim: &Claim, groups: &[Claim]) -> Vec<Claim> {
    let rest = groups.iter().fold(claim.clone(), |rest, group| &rest - group);
    groups.iter().map(|group| claim & group).chain([rest]).filter(|it| !it.is_empty()).collect()
}

impl Phase<'_> {
    /// A seer, true or fake, takes his target for one of the nights.
    pub fn look(&self, forks: Forks, seer: usize, night: usize) -> Forks {
        let options = |state: &State| {
            let (alive, view) = &state.nights[night];
            let is_new = |seat| !state.looks.iter().any(|look| (look.0, look.1) == (seer, seat));
            let mut legal: Vec<_> =
                (0..alive.len()).filter(|&it| alive[it] && it != seer && is_new(it)).collect();
            let may_be_anyone = self.view.is_none() && !self.role(state, seer).traits.inspects;
            let Some(view) = view else {
                let is_white = |seat: usize| {
                    !self.role(state, seat).reads_wolf && self.role(state, seat).team != Team::Foxes
                };
                legal.retain(|&seat| may_be_anyone || is_white(seat));
                return legal;
            };
            let view = self.view.as_ref().map(|_| &**view);
            self.options(view, Verb::Inspect, &[seer], &legal, false)
                .into_iter()
                .filter_map(|it| it.0)
                .collect()
        };
        branch(forks, options, |state, target| state.looks.push((seer, target, Some(night))))
    }

    pub fn reports(&self, state: State) -> Forks {
        let speakers = self.living(&state, |_, _| true);
        let (start, mut forks) = (state.clone(), vec![(state, Ratio::ONE)]);
        for seat in speakers {
            let is_honest = start.claims[seat].contains(&self.role(&start, seat).name);
            let says = |truth: bool| if is_honest { vec![truth] } else { self.lies(seat) };
            let is_seer = self.oracle.claims_only(&start, seat, |role| role.traits.inspects);
            let is_medium = self.oracle.claims_only(&start, seat, |role| role.traits.autopsies);
            let due = if is_seer {
                start.nights.len()
            } else if is_medium {
                start.bodies.len()
            } else {
                0
            };
            for turn in start.told[seat]..due {
                if is_seer && !is_honest {
                    forks = self.look(forks, seat, turn);
                }
                let options = |state: &State| {
                    let look = state.looks.iter().find(|it| (it.0, it.2) == (seat, Some(turn)));
                    let (target, results) = match look {
                        _ if is_medium => (
                            state.bodies[turn],
                            says(self.role(state, state.bodies[turn]).traits.bites),
                        ),
                        Some(&(_, target, _)) if state.nights[turn].1.is_none() => {
                            (target, vec![false])
                        }
                        Some(&(_, target, _)) => {
                            (target, says(self.role(state, target).reads_wolf))
                        }
                        None => return Vec::new(),
                    };
                    results.into_iter().map(|wolf| (target, wolf)).collect()
                };
                forks = branch(forks, options, |state, (target, wolf)| {
                    state.noted[target] |= is_seer;
                    state.accused[target] |= is_seer && wolf;
                    self.log(state, format_args!("{seat} finds {target} {wolf}"));
                });
            }
            forks.iter_mut().for_each(|(state, _)| state.told[seat] = due);
        }
        forks
    }

    fn speaks_to(&self, rule: &Rule, seat: usize) -> bool {
        let view = self.view.as_deref().unwrap();
        rule.holds(view)
            && rule.by.as_ref().is_none_or(|by| by.seats(view).contains(&self.oracle.names[seat]))
    }

    fn lies(&self, seat: usize) -> Vec<bool> {
        if self.view.is_none() {
            return vec![false, true];
        }
        let ordered = self.script.rules.iter().find_map(|rule| match rule.kind {
            OrderKind::Report { wolf } if self.speaks_to(rule, seat) => Some(wolf),
            _ => None,
        });
        vec![ordered.unwrap_or(false)]
    }

    /// At most one call.
    pub fn call(&self, state: State) -> Forks {
        let is_new = |groups: &[Claim]| {
            let splits = |seat: usize, _: &_| parts(&state.claims[seat], groups).len() > 1;
            groups.iter().any(|group| !group.is_subset(&state.called))
                || !self.living(&state, splits).is_empty()
        };
        let calls = self.script.rules.iter().filter_map(|rule| match &rule.kind {
            OrderKind::Call(groups) if self.view.as_ref().is_none_or(|view| rule.holds(view)) => {
                Some(groups.iter().map(|group| claim_of(group)).collect::<Vec<_>>())
            }
            _ => None,
        });
        let calls =
            calls.filter(|groups| !state.calls_over && (groups.is_empty() || is_new(groups)));
        let calls =
            calls.chain([Vec::new()]).take(if self.view.is_some() { 1 } else { usize::MAX });
        calls.flat_map(|groups| self.answer(state.clone(), &groups)).collect()
    }

    fn answer(&self, mut state: State, groups: &[Claim]) -> Forks {
        let start = state.clone();
        state.calls_over = groups.is_empty();
        state.called = Rc::new(groups.iter().flatten().chain(&*state.called).cloned().collect());
        self.log(&mut state, format_args!("call {groups:?}"));
        let offers = |seat: usize| -> Vec<Claim> {
            let (role, claim) = (self.role(&start, seat), &start.claims[seat]);
            let offered = match claim.is_empty() {
                true => groups.iter().map(|group| group - &start.called).collect(),
                false => parts(claim, groups),
            };
            let can_fake = |group: &Claim| {
                role.traits.lies && group.iter().any(|it| !kit::role(it).traits.provable)
            };
            offered
                .into_iter()
                .filter(|it| it != claim && (it.contains(&role.name) || can_fake(it)))
                .collect()
        };
        let claim = |state: &mut State, (seat, claim): (usize, Claim)| {
            Rc::make_mut(&mut state.claims)[seat] = claim
        };
        let is_free = |state: &State, seat: usize| state.claims[seat] == start.claims[seat];
        let (mut forks, mut silenced) = (vec![(state, Ratio::ONE)], Vec::new());
        for rule in self.script.rules.iter().filter(|_| self.view.is_some()) {
            let OrderKind::Fake(roles) = &rule.kind else { continue };
            let mut liars = self.living(&start, |seat, role| {
                role.team == Team::Wolves && self.speaks_to(rule, seat)
            });
            liars.retain(|seat| !silenced.contains(seat));
            if roles.is_empty() {
                silenced.append(&mut liars);
            }
            let options = |state: &State| {
                let fitting = |&seat: &usize| {
                    Some((
                        seat,
                        offers(seat).into_iter().find(|it| it.is_superset(&claim_of(roles)))?,
                    ))
                };
                liars.iter().filter(|&&seat| is_free(state, seat)).filter_map(fitting).collect()
            };
            forks = branch(forks, options, claim);
        }
        for seat in self.living(&start, |_, _| true) {
            let mut answers = offers(seat);
            if self.role(&start, seat).traits.lies && start.claims[seat].is_empty() {
                answers.retain(|_| self.view.is_none());
                answers.push(Claim::new());
            }
            let options = |state: &State| {
                answers
                    .iter()
                    .filter(|_| is_free(state, seat))
                    .map(|it| (seat, it.clone()))
                    .collect()
            };
            forks = branch(forks, options, claim);
        }
        branch(
            forks,
            |state| vec![state.claims.clone()],
            |state, all| self.log(state, format_args!("{all:?}")),
        )
    }
}
