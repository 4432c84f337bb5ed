//! The oracle's days and nights. Beside the games under the plan it plays every legal game, and
//! finds `suspects` and `proven` among those with the same public log.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Claim, Oracle, claim_of};
use crate::prob::Ratio;
use crate::village::tests::kit::{self, Script};
use crate::village::{Ending, Fact, HouseRule, OrderKind, Plan, Reads, Role, Team, View};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub deal: Vec<usize>,
    pub alive: Vec<bool>,
    pub claims: Rc<Vec<Claim>>,
    pub called: Rc<Claim>,
    pub noted: Vec<bool>,
    pub accused: Vec<bool>,
    /// Each seer with a target, and the night of it; None is from before play.
    pub looks: Vec<(usize, usize, Option<usize>)>,
    /// How many of the nights, or of the bodies, each seat has reported on.
    pub told: Vec<usize>,
    /// Who was alive and what the orders saw in each night. A first white is a night with no view.
    pub nights: Vec<(Vec<bool>, Option<Rc<View>>)>,
    pub bodies: Vec<usize>,
    pub calls_over: bool,
    /// Only if the plan needs it.
    pub log: Vec<Rc<str>>,
    pub protected: Vec<Option<usize>>,
    pub lynched: Option<usize>,
    pub shooter: Option<usize>,
    pub peace: bool,
    pub next_peace: Option<bool>,
    pub had_death: bool,
    pub may_not_pass: bool,
    pub winner: Option<Team>,
}

/// Forks past this many are dropped. The game is then given up, since no patience is as great.
const MOST_FORKS: usize = 200_000;

pub type Forks = Vec<(State, Ratio)>;

/// Follows each fork by one of `options`, evenly, or by nothing if it has none.
pub fn branch<T>(
    forks: Forks,
    options: impl Fn(&State) -> Vec<T>,
    take: impl Fn(&mut State, T),
) -> Forks {
    let mut next = Vec::new();
    for (state, chance) in forks {
        if next.len() > MOST_FORKS {
            break;
        }
        let options = options(&state);
        let share = chance / Ratio::from(options.len().max(1));
        next.extend(options.is_empty().then(|| (state.clone(), share.clone())));
        for option in options {
            let mut state = state.clone();
            take(&mut state, option);
            next.push((state, share.clone()));
        }
    }
    next
}

/// One phase of one game. Without a view, every legal choice is open.
pub struct Phase<'a> {
    pub oracle: &'a Oracle,
    pub script: &'a Script,
    pub view: Option<Rc<View>>,
    pub day: usize,
    pub logs: bool,
}

type Act = fn(&Phase, State) -> Forks;

impl Oracle {
    /// Empty if no deal fits, and None if the game takes too many states.
    pub fn endings(&self, script: &Script, most_states: usize) -> Option<BTreeMap<Ending, Ratio>> {
        assert!(most_states < MOST_FORKS);
        let reads = script.orders().iter().fold(Reads::default(), |all, it| all.union(it.reads));
        let logs = reads.suspects || reads.proven;
        let deals = self.deals();
        let total = deals.iter().fold(Ratio::ZERO, |sum, (_, weight)| sum + weight);
        let mut games: FxHashMap<_, _> =
            deals.into_iter().map(|(deal, it)| (self.start(deal), it / &total)).collect();
        let mut legal: FxHashSet<_> = games.keys().filter(|_| logs).cloned().collect();
        let (mut endings, mut work) = (BTreeMap::<Ending, Ratio>::new(), 0);
        for day in self.day.. {
            for act in self.acts(script, day) {
                let mut deals = FxHashMap::<_, Vec<_>>::default();
                legal
                    .iter()
                    .for_each(|state| deals.entry(&state.log).or_default().push(&state.deal));
                let mut next = FxHashMap::<State, Ratio>::default();
                for (state, chance) in games {
                    let view =
                        self.view(&state, day, reads, deals.get(&state.log).map_or(&[], |it| it));
                    let phase = Phase { oracle: self, script, view: Some(view.into()), day, logs };
                    for (state, share) in act(&phase, state) {
                        work = Some(work + 1).filter(|&work| work < most_states)?;
                        *match state.winner {
                            Some(winner) => endings.entry(Ending { winner, day }).or_default(),
                            None => next.entry(state).or_default(),
                        } += share * &chance;
                    }
                }
                let seen: FxHashSet<_> = next.keys().map(|state| &state.log).collect();
                let phase = Phase { oracle: self, script, view: None, day, logs };
                let mut sequels = FxHashSet::default();
                for (state, _) in legal.into_iter().flat_map(|state| act(&phase, state)) {
                    work = Some(work + 1).filter(|&work| work < most_states)?;
                    sequels.extend(
                        (state.winner.is_none() && seen.contains(&state.log)).then_some(state),
                    );
                }
                (games, legal) = (next, sequels);
            }
            if games.is_empty() {
                break;
            }
        }
        Some(endings)
    }

    fn acts(&self, script: &Script, day: usize) -> Vec<Act> {
        let mut acts: Vec<Act> = Vec::new();
        if day == self.day {
            acts.push(|phase, state| phase.opening(state));
        }
        if day > self.day || !self.starts_at_night {
            acts.extend::<[Act; 2]>([|it, state| it.vote(state), |it, state| it.reports(state)]);
            for _ in script.rules.iter().filter(|rule| matches!(rule.kind, OrderKind::Call(_))) {
                acts.extend::<[Act; 2]>([
                    |it, state| it.call(state),
                    |it, state| it.reports(state),
                ]);
            }
            acts.extend::<[Act; 2]>([
                |it, state| it.lynch(state),
                |it, state| it.shot_and_check(state),
            ]);
        }
        if !self.has(HouseRule::Nightless) {
            acts.extend::<[Act; 2]>([
                |it, state| it.night(state),
                |it, state| it.shot_and_check(state),
            ]);
        }
        acts
    }

    fn start(&self, deal: Vec<usize>) -> State {
        let seats = deal.len();
        let (no, claims) = (vec![false; seats], Rc::new(self.claims().unwrap()));
        let mut state = State {
            deal,
            alive: vec![true; seats],
            claims,
            noted: no.clone(),
            accused: no,
            ..State::default()
        };
        (state.told, state.protected, state.had_death) = (vec![0; seats], vec![None; seats], true);
        let (mut called, mut known) = (Claim::new(), FxHashMap::default());
        for (fact, seats) in &self.lines {
            if let Fact::Claims { roles, .. } = fact {
                called.extend(claim_of(roles));
            }
            for &seat in seats {
                match fact {
                    Fact::Is { negated, roles, .. } => {
                        state.noted[seat] = true;
                        known.extend((!negated && roles.len() == 1).then(|| (seat, &roles[0])));
                    }
                    Fact::Finds { target, wolf, .. }
                        if self.claims_only(&state, seat, |it| it.traits.inspects) =>
                    {
                        let target = self.seat(target);
                        state.looks.push((seat, target, None));
                        state.noted[target] = true;
                        state.accused[target] |= wolf;
                    }
                    Fact::Lynched(_) | Fact::Bitten(_) | Fact::Dead(_) => state.alive[seat] = false,
                    Fact::Protected(_) => state.protected.fill(Some(seat)),
                    _ => {}
                }
            }
        }
        let copies = |role: &Role| self.roles.iter().filter(|it| *it == role).count();
        let all_known =
            |role: &&Role| known.values().filter(|it| *it == role).count() == copies(role);
        called.extend(self.roles.iter().filter(all_known).map(|role| role.name.clone()));
        State { called: called.into(), ..state }
    }

    pub(super) fn claims_only(&self, state: &State, seat: usize, test: fn(&Role) -> bool) -> bool {
        let claim = &state.claims[seat];
        claim.len() == 1 && claim.iter().all(|name| test(&kit::role(name)))
    }

    /// `deals` are those of the legal games with the same log. What no order reads is left empty.
    fn view(&self, state: &State, day: usize, reads: Reads, deals: &[&Vec<usize>]) -> View {
        let those = |is_read: bool, test: &dyn Fn(usize) -> bool| -> Vec<_> {
            let seats = (0..state.deal.len()).filter(|&it| is_read && state.alive[it] && test(it));
            seats.map(|seat| self.names[seat].clone()).collect()
        };
        let by_role = |is_read: bool, test: &dyn Fn(usize, &Role) -> bool| -> Vec<_> {
            let roles = self.spoken_of.iter().filter(|_| is_read);
            let lists = roles.map(|role| (role.clone(), those(true, &|seat| test(seat, role))));
            lists.filter(|(_, seats)| !seats.is_empty()).collect()
        };
        let role = |deal: &[usize], seat: usize| &self.roles[deal[seat]];
        View {
            day,
            peace: state.peace,
            alive: those(reads.alive, &|_| true),
            greys: those(reads.greys, &|seat| !state.noted[seat] && state.claims[seat].is_empty()),
            accused: those(reads.accused, &|seat| state.accused[seat]),
            suspects: those(reads.suspects, &|seat| {
                deals.iter().any(|it| role(it, seat).traits.bites)
            }),
            claimants: by_role(reads.claimants, &|seat, it| state.claims[seat].contains(&it.name)),
            proven: by_role(reads.proven, &|seat, it| {
                deals.iter().all(|deal| role(deal, seat) == it)
            }),
            holders: by_role(reads.holders, &|seat, it| {
                it.team == Team::Wolves && role(&state.deal, seat) == it
            }),
        }
    }
}
