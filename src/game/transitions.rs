//! A round, laid out so that a few situations can be carried through it quickly.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use super::round::{Move, Need, Needs, Next, OrderProfile, Round};
use super::rounded_up::RoundedUp;
use super::scalar::{Coefficient, Scalar};
use crate::prob::Ratio;

/// The chance of each situation that has any, in order of situation. One that is called `reach`
/// is the chance of getting there too, and so may add up to less than 1.
pub type Belief<N> = Vec<(usize, N)>;

/// Sorts the terms, and adds up those with the same key.
pub fn merged<K: Ord + Copy, N: Scalar>(mut terms: Vec<(K, N)>) -> Vec<(K, N)> {
    // Stable, so that floats are added in the same order on every machine.
    terms.sort_by_key(|term| term.0);
    terms.dedup_by(|later, earlier| {
        if later.0 == earlier.0 {
            earlier.1.add(&later.1);
        }
        later.0 == earlier.0
    });
    terms
}

pub fn mass<N: Scalar>(reach: &[(usize, N)]) -> N {
    N::total(reach.iter().map(|(_, chance)| chance))
}

pub fn approximate<N: Scalar>(reach: &Belief<N>) -> Belief<f64> {
    reach.iter().map(|(at, chance)| (*at, chance.approx())).collect()
}

pub fn rounded_up<N: Scalar>(reach: &Belief<N>) -> Belief<RoundedUp> {
    reach.iter().map(|(at, chance)| (*at, chance.upper())).collect()
}

pub struct TransitionTable {
    pub slots: Vec<usize>,
    pub profiles: Option<Vec<OrderProfile>>,
    /// The replies of each decision.
    pub decisions: Vec<Range<usize>>,
    follows: Vec<Option<usize>>,
    /// The exits of each option.
    pub options: Vec<Range<usize>>,
    /// Where each exit leads.
    pub exits: Vec<Next>,
    pub groups: Vec<TransitionGroup>,
    pub is_last_subgame: bool,
    /// Whether all that is left is one public choice of Max's.
    pub is_final: bool,
    /// Where the transitions of each situation start, and then where the last ones end.
    starts: Vec<u32>,
    transitions: Vec<Transition>,
    chances: Vec<Coefficient>,
}

/// The flows of one exit that have the same needs.
pub struct TransitionGroup {
    pub exit: usize,
    pub needs: Needs,
}

/// A flow, packed: a large game holds millions.
#[derive(Clone, Copy)]
pub struct Transition {
    to: u32,
    group: u32,
    reply: u32,
    chance: u32,
}

const NO_REPLY: u32 = u32::MAX;

impl Transition {
    #[inline]
    pub fn to(self) -> usize {
        self.to as usize
    }

    #[inline]
    pub fn group(self) -> usize {
        self.group as usize
    }

    #[inline]
    pub fn reply(self) -> Option<usize> {
        (self.reply != NO_REPLY).then_some(self.reply as usize)
    }
}

impl TransitionTable {
    pub fn new(round: Round) -> Self {
        let options = spans(round.options.iter().map(Vec::len));
        let (mut exits, mut groups, mut transitions) = (Vec::new(), Vec::new(), Vec::new());
        let mut chances = IndexSet::<_, FxBuildHasher>::default();
        for exit in round.options.into_iter().flatten() {
            let mut needs = IndexSet::<_, FxBuildHasher>::default();
            for flow in exit.flows {
                let transition = Transition {
                    to: flow.to as u32,
                    group: (groups.len() + needs.insert_full(flow.needs).0) as u32,
                    reply: flow.reply.map_or(NO_REPLY, |reply| reply as u32),
                    chance: chances.insert_full(flow.chance).0 as u32,
                };
                transitions.push((flow.from, transition));
            }
            groups.extend(
                needs.into_iter().map(|needs| TransitionGroup { exit: exits.len(), needs }),
            );
            exits.push(exit.next);
        }
        transitions.sort_by_key(|(from, _)| *from);
        let start = |situation| transitions.partition_point(|(from, _)| *from < situation) as u32;
        Self {
            is_final: round.slots.is_empty()
                && round.decisions.is_empty()
                && exits.iter().all(|&next| next == Next::Win),
            is_last_subgame: round.is_last_subgame,
            slots: round.slots,
            profiles: round.profiles,
            decisions: spans(round.decisions),
            follows: round.follows,
            options,
            exits,
            groups,
            starts: (0..=round.situations).map(start).collect(),
            transitions: transitions.iter().map(|(_, transition)| *transition).collect(),
            chances: chances.into_iter().map(Coefficient::from).collect(),
        }
    }

    pub fn situations(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn transitions(&self, from: usize) -> &[Transition] {
        &self.transitions[self.starts[from] as usize..self.starts[from + 1] as usize]
    }

    /// The transitions that are open under this move, each with its exit.
    pub fn transitions_under(
        &self,
        from: usize,
        made: &Move,
    ) -> impl Iterator<Item = (usize, Transition)> {
        self.transitions(from).iter().filter_map(|&transition| {
            let TransitionGroup { exit, needs } = &self.groups[transition.group()];
            let is_open =
                self.options[made.option].contains(exit) && Need::all_met(needs, &made.profile);
            is_open.then_some((*exit, transition))
        })
    }

    /// What leaves by each exit of a move, when Min's replies have these chances.
    pub fn carry(
        &self,
        reach: &Belief<Ratio>,
        made: &Move,
        replies: &[Ratio],
    ) -> Vec<Belief<Ratio>> {
        let exits = &self.options[made.option];
        let mut carried = vec![Vec::new(); exits.len()];
        for (from, chance) in reach {
            for (exit, transition) in self.transitions_under(*from, made) {
                let chance = chance.times(self.chance(transition));
                let chance =
                    transition.reply().map_or(chance.clone(), |at| chance.times(&replies[at]));
                carried[exit - exits.start]
                    .extend((!chance.is_zero()).then_some((transition.to(), chance)));
            }
        }
        carried.into_iter().map(merged).collect()
    }

    /// The value of a final node.
    pub fn final_value<N: Scalar>(&self, reach: &Belief<N>) -> N {
        let mut wins: SmallVec<[N; 8]> = smallvec![N::ZERO; self.exits.len()];
        for (from, chance) in reach {
            for &transition in self.transitions(*from) {
                wins[self.groups[transition.group()].exit]
                    .add_product(chance, self.chance(transition));
            }
        }
        let values = self.options.iter().map(|exits| N::total(&wins[exits.clone()]));
        values.fold(N::ZERO, |most, value| if value > most { value } else { most })
    }

    /// Whether Max has more than one move.
    pub fn has_moves(&self) -> bool {
        self.options.len() > 1 || !self.slots.is_empty()
    }

    pub fn is_public_choice(&self) -> bool {
        self.needs_no_mixing() && self.slots.is_empty()
    }

    #[inline]
    pub fn chance<N: Scalar>(&self, transition: Transition) -> &N {
        N::of(&self.chances[transition.chance as usize])
    }

    pub fn decision_of(&self, reply: usize) -> usize {
        self.decisions.partition_point(|replies| replies.end <= reply)
    }

    /// The reply that must come before this one.
    pub fn reply_before(&self, reply: usize) -> Option<usize> {
        self.follows.get(self.decision_of(reply)).copied().flatten()
    }

    /// From the chance of each reply within its decision, the chance of it and all before it.
    pub fn chained<N: Scalar>(&self, mut replies: Vec<N>) -> Vec<N> {
        for (decision, before) in self.decisions.iter().zip(&self.follows) {
            if let Some(before) = before.map(|at| replies[at].clone()) {
                replies[decision.clone()].iter_mut().for_each(|it| *it = it.times(&before));
            }
        }
        replies
    }

    /// Min picks evenly at every decision.
    pub fn even_replies<N: Scalar>(&self) -> Vec<N> {
        self.chained(self.even_mixes())
    }

    pub fn even_mixes<N: Scalar>(&self) -> Vec<N> {
        let even = |replies: &Range<usize>| {
            std::iter::repeat_n(N::ONE.over(&N::whole(replies.len())), replies.len())
        };
        self.decisions.iter().flat_map(even).collect()
    }

    /// Whether Min has no say before the next open nodes, so that Max need not mix.
    pub fn needs_no_mixing(&self) -> bool {
        let is_secret = |next: &Next| matches!(next, Next::Secret(_));
        self.decisions.is_empty() && !self.exits.iter().any(is_secret)
    }
}

/// Ranges of these lengths, end to end.
fn spans(lengths: impl IntoIterator<Item = usize>) -> Vec<Range<usize>> {
    let span = |end: &mut usize, length| {
        *end += length;
        Some(*end - length..*end)
    };
    lengths.into_iter().scan(0, span).collect()
}
