//! The oracle's lynches, nights and win checks.

use super::game::{Forks, Phase, State, branch};
use crate::prob::Ratio;
use crate::village::tests::kit::List;
use crate::village::{HouseRule, OrderKind, Role, Team, Verb, View};

impl Phase<'_> {
    pub fn role(&self, state: &State, seat: usize) -> &Role {
        &self.oracle.roles[state.deal[seat]]
    }

    pub fn living(&self, state: &State, test: impl Fn(usize, &Role) -> bool) -> Vec<usize> {
        (0..state.deal.len())
            .filter(|&it| state.alive[it] && test(it, self.role(state, it)))
            .collect()
    }

    pub fn log(&self, state: &mut State, event: std::fmt::Arguments) {
        if self.logs {
            state.log.push(event.to_string().into());
        }
    }

    /// Each way to decide, as a target and a biter. `actors` are those whom `by` may name.
    pub fn options(
        &self,
        view: Option<&View>,
        verb: Verb,
        actors: &[usize],
        legal: &[usize],
        may_spare: bool,
    ) -> Vec<(Option<usize>, usize)> {
        let pairs = |targets: Vec<Option<usize>>, actors: &[usize]| -> Vec<_> {
            targets
                .into_iter()
                .flat_map(|target| actors.iter().map(move |&actor| (target, actor)))
                .collect()
        };
        let mut anyone: Vec<_> = legal.iter().copied().map(Some).collect();
        let Some(view) = view else {
            anyone.extend(may_spare.then_some(None));
            return pairs(anyone, actors);
        };
        for rule in
            self.script.rules.iter().filter(|it| it.kind.verb() == Some(verb) && it.holds(view))
        {
            let within = |list: &Option<List>, seat: &usize| {
                list.as_ref()
                    .is_none_or(|list| list.seats(view).contains(&self.oracle.names[*seat]))
            };
            let named: Vec<_> =
                actors.iter().copied().filter(|seat| within(&rule.by, seat)).collect();
            let targets: Vec<_> = match rule.kind {
                OrderKind::Spare(_) => may_spare.then_some(None).into_iter().collect(),
                _ => legal
                    .iter()
                    .filter(|seat| within(&rule.targets, seat))
                    .map(|&it| Some(it))
                    .collect(),
            };
            if !named.is_empty() && !targets.is_empty() {
                return pairs(
                    targets,
                    if self.oracle.has(HouseRule::RandomBiter) { actors } else { &named },
                );
            }
        }
        pairs(anyone, actors)
    }

    fn kill(&self, state: &mut State, seats: &[usize]) {
        for seat in (0..state.deal.len()).filter(|seat| seats.contains(seat)) {
            (state.alive[seat], state.had_death) = (false, true);
            let is_shown = self.oracle.has(HouseRule::Reveal) || state.shooter == Some(seat);
            let shown = is_shown.then_some((state.deal[seat], state.shooter == Some(seat)));
            self.log(state, format_args!("{seat} dies as {shown:?}"));
        }
    }

    pub fn opening(&self, mut state: State) -> Forks {
        let dead: Vec<_> = (0..state.deal.len()).filter(|&seat| !state.alive[seat]).collect();
        self.kill(&mut state, &dead);
        if !self.oracle.has(HouseRule::FirstWhite) {
            return vec![(state, Ratio::ONE)];
        }
        state.nights.push((state.alive.clone(), None));
        let seers = self.living(&state, |_, role| role.traits.inspects);
        seers.into_iter().fold(vec![(state, Ratio::ONE)], |forks, seer| self.look(forks, seer, 0))
    }

    pub fn vote(&self, mut state: State) -> Forks {
        let count = |test: fn(&Role) -> bool| self.living(&state, |_, role| test(role)).len();
        let is_majority = 2 * count(|it| it.team == Team::Wolves) > count(|_| true);
        if is_majority
            && count(|it| it.team == Team::Foxes) == 0
            && !self.oracle.has(HouseRule::NoPowerPlay)
        {
            state.winner = Some(Team::Wolves);
        }
        (state.may_not_pass, state.had_death, state.calls_over) = (!state.had_death, false, false);
        self.log(&mut state, format_args!("morning"));
        vec![(state, Ratio::ONE)]
    }

    pub fn lynch(&self, state: State) -> Forks {
        let may_pass = self.oracle.has(HouseRule::MayPass) && !state.may_not_pass;
        let options = |state: &State| {
            self.options(
                self.view.as_deref(),
                Verb::Lynch,
                &[0],
                &self.living(state, |_, _| true),
                may_pass,
            )
        };
        let forks = branch(vec![(state, Ratio::ONE)], options, |state, (seat, _)| {
            (state.lynched, state.shooter) =
                (seat, seat.filter(|&it| self.role(state, it).traits.shoots));
            self.kill(state, seat.as_slice());
        });
        let drags =
            |state: &State| state.lynched.is_some_and(|seat| self.role(state, seat).traits.drags);
        branch(
            forks,
            |state| self.living(state, |_, _| drags(state)),
            |state, seat| self.kill(state, &[seat]),
        )
    }

    pub fn shot_and_check(&self, mut state: State) -> Forks {
        let shooter = state.shooter.take();
        let options = |state: &State| {
            self.options(
                self.view.as_deref(),
                Verb::Shoot,
                shooter.as_slice(),
                &self.living(state, |_, _| true),
                false,
            )
        };
        let forks = branch(vec![(state, Ratio::ONE)], options, |state, (seat, _)| {
            self.kill(state, seat.as_slice())
        });
        branch(
            forks,
            |_| vec![()],
            |state, ()| {
                state.winner = self.oracle.winner(&state.deal, &state.alive);
                state.peace = state.next_peace.take().unwrap_or(state.peace);
                self.log(state, format_args!("check"));
            },
        )
    }

    pub fn night(&self, mut state: State) -> Forks {
        let is_quiet = self.day == 0 && self.oracle.has(HouseRule::QuietFirstNight);
        state.bodies.extend(state.lynched.take().filter(|_| self.logs && !is_quiet));
        state.nights.push((state.alive.clone(), Some(self.view.clone().unwrap_or_default())));
        let (night, view) = (state.nights.len() - 1, self.view.as_deref());
        let seers = self.living(&state, |_, role| role.traits.inspects);
        let guards = self.living(&state, |_, role| role.traits.protects && !is_quiet);
        let wolves = self.living(&state, |_, role| role.traits.bites);
        let mut forks = seers
            .iter()
            .fold(vec![(state, Ratio::ONE)], |forks, &seer| self.look(forks, seer, night));
        let repeats = !self.oracle.has(HouseRule::NoRepeatGuard);
        for &guard in &guards {
            let options = |state: &State| {
                let may_be = |seat| {
                    (seat != guard || self.oracle.has(HouseRule::SelfGuard))
                        && (repeats || state.protected[guard] != Some(seat))
                };
                let options = self.options(
                    view,
                    Verb::Protect,
                    &[guard],
                    &self.living(state, |seat, _| may_be(seat)),
                    false,
                );
                if options.is_empty() { vec![(None, guard)] } else { options }
            };
            forks = branch(forks, options, |state, (target, _)| state.protected[guard] = target);
        }
        let bites = |state: &State| match is_quiet {
            true => vec![(None, 0)],
            false => self.options(
                view,
                Verb::Bite,
                &wolves,
                &self.living(state, |_, role| !role.traits.bites),
                self.oracle.has(HouseRule::MaySkipBite),
            ),
        };
        branch(forks, bites, |state, (victim, biter)| {
            let looked_at =
                state.looks.iter().filter(|look| look.2 == Some(night)).map(|look| look.1);
            let mut dead: Vec<_> =
                looked_at.filter(|&it| self.role(state, it).traits.dies_inspected).collect();
            if let Some(victim) =
                victim.filter(|_| guards.iter().all(|&it| state.protected[it] != victim))
            {
                let traits = self.role(state, victim).traits;
                dead.extend(
                    (!traits.survives_bite)
                        .then_some(victim)
                        .into_iter()
                        .chain(traits.avenges.then_some(biter)),
                );
                state.shooter = traits.shoots.then_some(victim);
            }
            if repeats {
                state.protected.fill(None);
            }
            state.next_peace = Some(dead.is_empty());
            self.kill(state, &dead);
        })
    }
}
