//! Listing every handful of a finite throw.

use std::rc::Rc;

use super::hand::Stack;
use super::{Faces, Group, Hand, Source, Stat, Throw, View};
use crate::base::{Budget, Result, limits};
use crate::prob::{Nat, binomial};
use crate::text::msg;

impl Throw {
    /// About how many handfuls it takes to list the view. Infinite for unlimited dice.
    pub fn handfuls(&self, view: &View) -> f64 {
        self.handfuls_of(view.sources())
    }

    pub fn handfuls_behind(&self, stat: &Stat) -> f64 {
        self.handfuls_of(stat.sources())
    }

    fn handfuls_of(&self, sources: Vec<usize>) -> f64 {
        self.tied_to(sources).0.into_iter().map(|source| self.sources[source].handfuls()).product()
    }

    pub fn settled_behind(&self, stat: &Stat, budget: &Budget) -> Result<Vec<(Throw, Nat)>> {
        self.settled_sources(stat.sources(), budget)
    }

    /// Every way for the sources of the view to fall that fits what was seen, each with its ways.
    pub fn settled(&self, view: &View, budget: &Budget) -> Result<Vec<(Throw, Nat)>> {
        self.settled_sources(view.sources(), budget)
    }

    pub(super) fn settled_sources(
        &self,
        sources: Vec<usize>,
        budget: &Budget,
    ) -> Result<Vec<(Throw, Nat)>> {
        let (sources, tied) = self.tied_to(sources);
        let handfuls: f64 = sources.iter().map(|source| self.sources[*source].handfuls()).product();
        limits::OUTCOMES
            .check(handfuls as usize)
            .map_err(|error| error.with_hint(msg!("every-handful-hint")))?;
        let loose: Vec<_> =
            self.seen.iter().filter(|sighting| !tied.contains(sighting)).cloned().collect();
        let mut falls = vec![(self.sources.to_vec(), Nat::ONE)];
        for source in sources {
            falls =
                cross(&falls, &self.sources[source].hands(budget)?, budget, |sources, hand| {
                    let mut sources = sources.clone();
                    sources[source] = Source::Settled(hand.clone());
                    sources
                })?;
        }
        let fits = |sources: &[Source]| {
            tied.iter().all(|sighting| {
                sighting.stat.value(sources).is_some_and(|value| sighting.allows(value))
            })
        };
        let fitting = falls.into_iter().filter(|(sources, _)| fits(sources));
        Ok(fitting
            .map(|(sources, ways)| (Throw { sources: sources.into(), seen: loose.clone() }, ways))
            .collect())
    }
}

impl Source {
    pub(super) fn handfuls(&self) -> f64 {
        let multisets = |count: usize, faces: usize| {
            let (few, many) = (count.min(faces - 1), count.max(faces - 1));
            (1..=few).map(|step| (many + step) as f64 / step as f64).product::<f64>()
        };
        match self {
            Source::Settled(_) => 1.0,
            // No handful tells its order.
            Source::Shuffled(..) => f64::INFINITY,
            Source::Rolled(groups) => {
                let of_group = |group: &Group| {
                    group.die.finite_faces().map(|faces| multisets(group.count, faces.ways().len()))
                };
                groups.iter().map(|group| of_group(group).unwrap_or(f64::INFINITY)).product()
            }
            Source::Drawn { deck, count } => {
                let fewer = (*count).min(deck.size() - count);
                let subsets = multisets(fewer, deck.size() - fewer + 1);
                subsets.min(multisets(fewer, deck.sets().count().max(1)))
            }
        }
    }

    pub(super) fn hands(&self, budget: &Budget) -> Result<Vec<(Hand, Nat)>> {
        match self {
            Source::Settled(hand) => Ok(vec![(hand.clone(), Nat::ONE)]),
            Source::Shuffled(..) => Err(limits::OUTCOMES.passed()),
            Source::Drawn { deck, count } => {
                let most: Vec<usize> = deck.stacks().iter().map(|stack| stack.count).collect();
                handfuls(deck.stacks(), &most, *count, budget, |at, _, taken| {
                    binomial(most[at], taken)
                })
            }
            Source::Rolled(groups) => {
                groups.iter().try_fold(vec![(Hand::default(), Nat::ONE)], |hands, group| {
                    let Some(faces) = group.die.finite_faces() else {
                        return Err(limits::OUTCOMES.passed());
                    };
                    let own = rolled_hands(faces, &group.die.plain, group.count, budget)?;
                    cross(&hands, &own, budget, |a, b| Hand::join([a, b]))
                })
            }
        }
    }
}

fn rolled_hands(
    faces: &Faces,
    plain: &Option<Rc<Faces>>,
    count: usize,
    budget: &Budget,
) -> Result<Vec<(Hand, Nat)>> {
    let kinds: Vec<_> = faces
        .ways()
        .iter()
        .map(|side| Stack { face: side.0.clone(), plain: plain.clone(), count })
        .collect();
    let ways = |at: usize, left, taken| binomial(left, taken) * faces.ways()[at].1.pow(taken);
    handfuls(&kinds, &vec![count; kinds.len()], count, budget, ways)
}

/// Every way to take `count` dice of the kinds, at most so many of each.
/// `ways` is told the kind, how many dice are left to take and how many it takes.
fn handfuls(
    kinds: &[Stack],
    most: &[usize],
    count: usize,
    budget: &Budget,
    ways: impl Fn(usize, usize, usize) -> Nat,
) -> Result<Vec<(Hand, Nat)>> {
    let mut room_after = vec![0_usize; kinds.len()];
    for at in (1..kinds.len()).rev() {
        room_after[at - 1] = room_after[at].saturating_add(most[at]);
    }
    let mut hands = Vec::new();
    let mut open = vec![(0, count, Vec::new(), Nat::ONE)];
    while let Some((first, left, stacks, so_far)) = open.pop() {
        budget.spend(5 + stacks.len())?;
        if left == 0 {
            hands.push((Hand::new(stacks), so_far));
            continue;
        }
        for at in (first..kinds.len()).rev() {
            for taken in left.saturating_sub(room_after[at]).max(1)..=left.min(most[at]) {
                let stacks = [&stacks[..], &[Stack { count: taken, ..kinds[at].clone() }]].concat();
                open.push((at + 1, left - taken, stacks, &so_far * ways(at, left, taken)));
            }
        }
    }
    Ok(hands)
}

fn cross<A, B>(
    left: &[(A, Nat)],
    right: &[(B, Nat)],
    budget: &Budget,
    join: impl Fn(&A, &B) -> A,
) -> Result<Vec<(A, Nat)>> {
    let mut joined = Vec::new();
    for (a, a_ways) in left {
        for (b, b_ways) in right {
            budget.spend(10)?;
            joined.push((join(a, b), a_ways * b_ways));
        }
    }
    Ok(joined)
}
