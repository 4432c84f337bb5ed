//! A kept sum of dice without a top face, as a chain with finitely many states.
//!
//! All the dice climb together, a pip at a time, and each stops at its face. The dice still climbing are the
//! highest ones, so each pip adds to the sum as many of them as are kept. What a die does next depends only
//! on its phase: the stage that it is in, and how far into that throw it has climbed.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::die::Shape;
use super::stage::Stage;
use super::{Cut, Die, End, Face, Group, Source, View};
use crate::base::{Budget, Result, limits};
use crate::prob::{Chain, Gain, Law, Move, Nat, State, Weight, binomial, common_denominator};

/// A kind of die, its stage, and the pips climbed in this throw.
type Phase = (usize, usize, i64);

/// How many dice are in each phase, in order.
type Climbers = Vec<(Phase, usize)>;

/// Whether the view keeps a fixed range of ranks from independent dice that all have phases.
pub fn fits(sources: &[Source], view: &View, budget: &Budget) -> Result<bool> {
    let Some((groups, ..)) = ranks(sources, view) else { return Ok(false) };
    groups.iter().try_fold(true, |fits, group| Ok(fits && stages(&group.die, budget)?.is_some()))
}

/// The dice, and the ranks from the top that are kept: from the first and up to the second.
fn ranks(sources: &[Source], view: &View) -> Option<(Vec<Group>, usize, usize)> {
    let View::Cut(inner, cut) = view else {
        let groups = super::Throw::of(sources.to_vec()).independent_dice(view)?;
        let count = groups.iter().map(|group| group.count).sum();
        return Some((groups, 0, count));
    };
    let (groups, from, to) = ranks(sources, inner)?;
    let Cut { keeps, count, .. } =
        if cut.end == End::Highest { *cut } else { cut.turned(to - from) };
    let edge = to.min(from.saturating_add(count));
    Some(if keeps { (groups, from, edge) } else { (groups, edge, to) })
}

/// The die as a run of throws, in which every throw but the first climbs at least one pip.
fn stages(die: &Die, budget: &Budget) -> Result<Option<Rc<[Stage]>>> {
    let stages = match &die.shape {
        Shape::Finite(faces) => [Stage::of(faces, |_| None)].into(),
        Shape::Endless(_, Some(stages)) => stages.clone(),
        Shape::Endless(law, None) if law.abilities().recurrence => {
            match periodic_stages(law, budget)? {
                Some(stages) => stages,
                None => return Ok(None),
            }
        }
        _ => return Ok(None),
    };
    let climbs = |stage: usize| stages[stage].sides.iter().all(|side| side.face >= 1.into());
    let mut sides = stages.iter().flat_map(|stage| &stage.sides);
    Ok(sides
        .all(|side| side.face.whole().is_some() && side.next.is_none_or(climbs))
        .then(|| stages.clone()))
}

/// For a law whose tail repeats with a fixed period.
fn periodic_stages(law: &Law, budget: &Budget) -> Result<Option<Rc<[Stage]>>> {
    let Some((after, period, share)) = law.recurrence(budget)?.geometric() else { return Ok(None) };
    let head = law.head(after + period as i64, budget)?;
    let beyond = head.at_most(after).rest();
    if beyond.is_zero() {
        return Ok(None);
    }
    let (early, late): (Vec<_>, Vec<_>) = head.chances().partition(|(face, _)| *face <= after);
    let first = early.into_iter().map(|(face, chance)| (face.into(), chance, None));
    let later = late
        .into_iter()
        .map(|(face, chance)| (Face::from(face - after), chance.over(&beyond), None));
    let first = Stage::new(first.chain([(after.into(), beyond.clone(), Some(1))]).collect());
    Ok(Some(
        [
            first,
            Stage::new(later.chain([((period as i64).into(), share.into(), Some(1))]).collect()),
        ]
        .into(),
    ))
}

/// Only for a view that [`fits`].
pub fn kept_sum(sources: &[Source], view: &View, budget: &Budget) -> Result<Law> {
    let (groups, from, to) = ranks(sources, view).unwrap_or_default();
    let kinds = groups
        .iter()
        .map(|group| Ok(stages(&group.die, budget)?.unwrap_or_default()))
        .collect::<Result<Vec<_>>>()?;
    let faces =
        kinds.iter().flat_map(|stages| &stages[0].sides).filter_map(|side| side.face.whole());
    let ground = faces.min().unwrap_or(1).min(1) - 1;
    let start =
        groups.iter().enumerate().map(|(kind, group)| ((kind, 0, ground), group.count)).collect();
    let mut found: IndexSet<Climbers, FxBuildHasher> = [start].into_iter().collect();
    let mut states = Vec::new();
    while let Some(climbers) = found.get_index(states.len()).cloned() {
        limits::OUTCOMES.check(found.len())?;
        let climbing: usize = climbers.iter().map(|phase| phase.1).sum();
        if climbing <= from {
            let gain = Gain::Fixed(ground * (to - from) as i64);
            states.push(State {
                total: Nat::ONE,
                moves: vec![Move { to: None, ways: Nat::ONE, gain }],
            });
            continue;
        }
        let outcomes = climb(&climbers, &kinds, budget)?;
        let (ways, total) = common_denominator(outcomes.values());
        let gain = Gain::Fixed((climbing.min(to) - from) as i64);
        let moves = outcomes.into_keys().zip(ways).map(|(next, ways)| Move {
            to: Some(found.insert_full(next).0),
            ways,
            gain: gain.clone(),
        });
        states.push(State { total, moves: moves.collect() });
    }
    Chain::total(states, Weight::ONE)
}

/// Where the dice may be after one more pip.
fn climb(
    climbers: &Climbers,
    kinds: &[Rc<[Stage]>],
    budget: &Budget,
) -> Result<IndexMap<Climbers, Weight, FxBuildHasher>> {
    let mut outcomes: IndexMap<Climbers, Weight, FxBuildHasher> =
        [(Vec::new(), Weight::ONE)].into_iter().collect();
    for &((kind, stage, climbed), count) in climbers {
        let mut fates: IndexMap<Option<Phase>, Nat> = IndexMap::new();
        for side in kinds[kind][stage].sides.iter().filter(|side| side.face > climbed.into()) {
            let lands = side.face == (climbed + 1).into();
            let fate = if lands {
                side.next.map(|next| (kind, next, 0))
            } else {
                Some((kind, stage, climbed + 1))
            };
            *fates.entry(fate).or_default() += &side.ways;
        }
        let total = fates.values().sum::<Nat>().pow(count);
        let mut partial: Vec<_> =
            outcomes.drain(..).map(|(so_far, chance)| (so_far, chance, count)).collect();
        for (at, (fate, ways)) in fates.iter().enumerate() {
            for (so_far, chance, left) in std::mem::take(&mut partial) {
                for taken in if at + 1 == fates.len() { left } else { 0 }..=left {
                    budget.spend(20 * chance.cost())?;
                    let share = Weight::new(binomial(left, taken) * ways.pow(taken), Nat::ONE);
                    partial.push((
                        joined(&so_far, *fate, taken),
                        chance.times(&share),
                        left - taken,
                    ));
                }
            }
        }
        for (next, chance, _) in partial {
            outcomes
                .entry(next)
                .or_insert(Weight::ZERO)
                .add(&Weight::new(chance.ways, chance.total * &total));
        }
    }
    Ok(outcomes)
}

fn joined(climbers: &Climbers, phase: Option<Phase>, count: usize) -> Climbers {
    let mut climbers = climbers.clone();
    if let Some(phase) = phase.filter(|_| count > 0) {
        match climbers.binary_search_by_key(&phase, |known| known.0) {
            Ok(at) => climbers[at].1 += count,
            Err(at) => climbers.insert(at, (phase, count)),
        }
    }
    climbers
}
