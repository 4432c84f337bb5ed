//! Chooses how to find the distribution of a statistic, and remembers what it found.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::die::Shape;
use super::hand::Stack;
use super::stage::run_total;
use super::sweep::sweep;
use super::{
    Cut, End, Face, Hand, Measure, Source, Stat, Throw, View, endless, exploding, kept, tally,
};
use crate::base::{Budget, Result};
use crate::prob::{Bounds, Law, Nat, Table, Weight};

#[derive(Default)]
pub struct Odds {
    laws: FxHashMap<(Rc<Throw>, Rc<Stat>), Option<Law>>,
}

impl Odds {
    /// Given all that was seen. `None` if unlimited dice give it no exact form: see [`Odds::shortened`].
    pub fn law(
        &mut self,
        throw: &Rc<Throw>,
        stat: &Rc<Stat>,
        budget: &Budget,
    ) -> Result<Option<Law>> {
        let key = (throw.clone(), stat.clone());
        if let Some(law) = self.laws.get(&key) {
            return Ok(law.clone());
        }
        let law = match throw.sighting(stat) {
            None => find_law(throw, stat, budget)?,
            Some(own) => {
                let seen =
                    throw.seen.iter().filter(|sighting| sighting.stat != **stat).cloned().collect();
                match self.law(
                    &Rc::new(Throw { sources: throw.sources.clone(), seen }),
                    stat,
                    budget,
                )? {
                    Some(law) => own.applied_to(&law, budget)?.map(|part| part.1),
                    None => None,
                }
            }
        };
        self.laws.insert(key, law.clone());
        Ok(law)
    }

    /// The likely ways for the unlimited dice of a throw to be finite ones. Their chances fall short of one.
    pub fn shortened(
        &mut self,
        throw: &Throw,
        bits: usize,
        budget: &Budget,
    ) -> Result<Vec<(Throw, Weight)>> {
        let seen = self.chance_of_sightings(throw, budget)?;
        let mut shortened = Vec::new();
        for (sources, prior) in exploding::shortened(&throw.sources, bits, budget)? {
            let throw = Throw { sources: sources.into(), seen: throw.seen.clone() };
            let chance = prior.times(&self.chance_of_sightings(&throw, budget)?);
            if !chance.is_zero() && !seen.is_zero() {
                shortened.push((throw, chance.over(&seen)));
            }
        }
        Ok(shortened)
    }

    fn chance_of_sightings(&mut self, throw: &Throw, budget: &Budget) -> Result<Weight> {
        let mut chance = Weight::ONE;
        for (count, sighting) in throw.seen.iter().enumerate() {
            let before =
                Throw { sources: throw.sources.clone(), seen: throw.seen[..count].to_vec() };
            match self.law(&Rc::new(before), &Rc::new(sighting.stat.clone()), budget)? {
                Some(law) if !chance.is_zero() => {
                    chance = chance.times(
                        &sighting.applied_to(&law, budget)?.map_or(Weight::ZERO, |part| part.0),
                    )
                }
                _ => return Ok(Weight::ZERO),
            }
        }
        Ok(chance)
    }
}

impl Throw {
    /// Every set of values that statistics of finite dice can take together, each with its ways.
    pub fn joint(&self, stats: &[Stat], budget: &Budget) -> Result<Vec<(Vec<i64>, Nat)>> {
        let found = sweep(self, stats, &Stat::default(), budget)?;
        Ok(found.into_iter().map(|(values, table)| (values, table.mass().ways)).collect())
    }

    /// Every handful that a view of finite dice can hold, each with its ways. One may be listed twice.
    pub fn hands(&self, view: &View, budget: &Budget) -> Result<Vec<(Hand, Nat)>> {
        const FEW_HANDFULS: f64 = 500.0;
        let mut plains = Vec::new();
        view.visit(&mut |part| match part {
            View::Source(index) => match &self.sources[*index] {
                Source::Rolled(groups) => {
                    plains.extend(groups.iter().map(|group| &group.die.plain))
                }
                Source::Settled(hand)
                | Source::Drawn { deck: hand, .. }
                | Source::Shuffled(hand, _) => {
                    plains.extend(hand.stacks().iter().map(|stack| &stack.plain))
                }
            },
            View::Fixed(hand) => plains.extend(hand.stacks().iter().map(|stack| &stack.plain)),
            View::Map(..) | View::Unique(_) => plains.push(&None),
            _ => {}
        });
        plains.dedup();
        let narrows =
            view.any(&|part| !matches!(part, View::Source(_) | View::Fixed(_) | View::Join(_)));
        let ([plain], true) = (plains.as_slice(), narrows && self.handfuls(view) > FEW_HANDFULS)
        else {
            let throws = self.settled(view, budget)?.into_iter();
            return Ok(throws
                .filter_map(|(throw, ways)| Some((view.hand(&throw.sources)?, ways)))
                .collect());
        };
        let faces = view.faces(&self.sources, 0)?;
        let showing: Vec<_> = faces
            .iter()
            .map(|face| Stat::of(view.clone(), Measure::Showing(face.clone())))
            .collect();
        let hand = |counts: Vec<i64>| {
            let stack = |(face, count): (&Face, i64)| Stack {
                face: face.clone(),
                plain: (*plain).clone(),
                count: count as usize,
            };
            Hand::new(faces.iter().zip(counts).map(stack).collect())
        };
        Ok(self
            .joint(&showing, budget)?
            .into_iter()
            .map(|(counts, ways)| (hand(counts), ways))
            .collect())
    }
}

/// For a statistic that has no sighting of its own.
pub(super) fn find_law(throw: &Throw, stat: &Stat, budget: &Budget) -> Result<Option<Law>> {
    let (sources, tied) = throw.tied_to(stat.sources());
    let any =
        |test: fn(&Source) -> bool| sources.iter().any(|source| test(&throw.sources[*source]));
    let stats = || tied.iter().map(|sighting| &sighting.stat).chain([stat]);
    let is_drawn = |source: &Source| matches!(source, Source::Drawn { .. });
    if any(|source| !source.is_finite())
        && stats().flat_map(Stat::views).any(View::needs_finite_dice)
    {
        return Ok(None);
    }
    if !tied.is_empty() {
        return if any(Source::has_endless_die) {
            endless::count_given_counts(throw, stat, budget)
        } else if !any(Source::explodes) {
            swept(throw, stat, budget)
        } else if stats().all(Stat::is_die_by_die) && !any(is_drawn) {
            tally::law(&throw.sources, &sources, stat, &tied, budget)
        } else {
            Ok(None)
        };
    }
    if stat.is_die_by_die() && !any(is_drawn) {
        die_by_die(&throw.sources, stat, budget)
    } else if any(Source::has_endless_die) {
        endless::law(&throw.sources, stat, budget)
    } else if any(Source::explodes) {
        exploding::law(&throw.sources, stat, budget)
    } else {
        kept_sum(&throw.sources, stat)
            .map_or_else(|| swept(throw, stat, budget), |law| law.map(Some))
    }
}

fn swept(throw: &Throw, stat: &Stat, budget: &Budget) -> Result<Option<Law>> {
    Ok(sweep(throw, &[], stat, budget)?.pop().map(|(_, table)| Law::from_table(table.normalised())))
}

/// A sum of independent terms, one for each die.
fn die_by_die(sources: &[Source], stat: &Stat, budget: &Budget) -> Result<Option<Law>> {
    let mut terms = vec![(Law::certain(stat.of_seen_dice(sources)), 1)];
    for index in stat.sources() {
        let worth = |face: &Face| stat.of_die(index, face);
        for group in sources[index].groups() {
            let law = match &group.die.shape {
                Shape::Finite(faces) => Some(Law::from_table(faces.table(worth)?)),
                Shape::Exploding(stages) => Some(run_total(stages, worth, budget)?),
                Shape::Endless(law, _) => endless_worth(law, stat.settles_at(), worth, budget)?,
            };
            let Some(law) = law else { return Ok(None) };
            terms.push((law, group.count));
        }
    }
    Law::sum(terms, budget).map(Some)
}

/// Past the last step of any filter, what a face is worth is a straight line.
fn endless_worth(
    law: &Law,
    settles_at: Option<i64>,
    worth: impl Fn(&Face) -> i64,
    budget: &Budget,
) -> Result<Option<Law>> {
    let from = settles_at.unwrap_or(0);
    let slope = worth(&(from + 1).into()) - worth(&from.into());
    let straight = |law: &Law| {
        law.scaled(slope)?.plus(&Law::certain(worth(&from.into()) - slope * from), budget)
    };
    if settles_at.is_none() {
        return straight(law).map(Some);
    }
    if law.bounds().low.is_none() || !law.abilities().chances {
        return Ok(None);
    }
    let head = law.head(from - 1, budget)?;
    let mut parts = Vec::new();
    if !head.is_empty() {
        let pairs =
            head.entries().map(|(face, ways)| (worth(&face.into()), ways.clone())).collect();
        parts
            .push((head.mass(), Law::from_table(Table::from_pairs(pairs, Nat::ONE)?.normalised())));
    }
    if let Some((chance, tail)) = law.within(Bounds::at_least(from), budget)? {
        parts.push((chance, straight(&tail)?));
    }
    Law::mixture(parts, budget).map(Some)
}

/// `None` unless the statistic is the sum of dice kept from one end of one group.
fn kept_sum(sources: &[Source], stat: &Stat) -> Option<Result<Law>> {
    let (View::Cut(inner, cut), measure @ Measure::Sum(_)) = stat.single()? else { return None };
    let View::Source(index) = **inner else { return None };
    let [group] = sources[index].groups() else { return None };
    let Cut { end, count, .. } = if cut.keeps { *cut } else { cut.turned(group.count) };
    let (faces, sign) = (group.die.finite_faces()?, if end == End::Highest { 1 } else { -1 });
    (count > 0).then(|| {
        let die = faces.table(|face| sign * measure.of_die(face).unwrap_or(0))?;
        kept::highest(die, group.count, count.min(group.count))?.scaled(sign)
    })
}
