//! What has been learnt of a throw so far.

use super::{Diagram, Measure, Room, Stat, Throw};
use crate::base::{Budget, Result};
use crate::prob::{Bounds, Law, Weight};

/// What is known of one statistic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sighting {
    pub stat: Stat,
    pub range: Bounds,
    /// A divisor, and what the statistic leaves when divided by it.
    pub residue: (i64, i64),
    /// Whether the range is a far tail that was left over when the rest was listed.
    pub is_remainder: bool,
}

impl Sighting {
    fn of(stat: Stat, range: Bounds) -> Self {
        Self { stat, range, residue: (1, 0), is_remainder: false }
    }

    pub fn allows(&self, value: i64) -> bool {
        self.range.contains(value) && value.rem_euclid(self.residue.0) == self.residue.1
    }

    /// For a total that moves only in the direction `sign`: one that stands for all with the same prospects.
    /// `None` if it has none.
    pub fn as_good_as(&self, total: i64, sign: i64) -> Option<i64> {
        let (Bounds { low, high }, ahead) = (self.range.scaled(sign), total * sign);
        match (low.unwrap_or(0), high) {
            (_, Some(high)) => (ahead <= high).then_some(total),
            (enough, None) if ahead > enough => {
                Some(sign * (enough + (ahead - enough) % self.residue.0))
            }
            _ => Some(total),
        }
    }

    /// Its chance under the statistic's law, and that law given it. `None` if it cannot be.
    pub fn applied_to(&self, law: &Law, budget: &Budget) -> Result<Option<(Weight, Law)>> {
        let (inside, (divisor, remainder)) = (law.within(self.range, budget)?, self.residue);
        let Some((chance, part)) = inside.as_ref().filter(|_| divisor > 1) else {
            return Ok(inside);
        };
        if !part.is_finite() && !part.abilities().recurrence {
            return Ok(None);
        }
        Ok(part
            .leaving(divisor, remainder, budget)?
            .map(|(share, part)| (chance.times(&share), part)))
    }

    fn guard(&self) -> Option<&Diagram<bool>> {
        if let Some((_, Measure::Holds(guard))) = self.stat.single() { Some(guard) } else { None }
    }
}

impl Throw {
    pub fn sightings(&self) -> usize {
        self.seen.len()
    }

    /// With nothing known of it.
    pub fn unseen(&self) -> Throw {
        Throw { sources: self.sources.clone(), seen: Vec::new() }
    }

    pub fn has_guard(&self) -> bool {
        self.seen.iter().any(|sighting| sighting.guard().is_some())
    }

    /// Given that the diagram is true. All that is known in this way is one sighting, the guard.
    pub fn having_read(&self, holds: &Diagram<bool>, room: &Room) -> Result<Throw> {
        let (mut throw, mut guard) = (self.clone(), Diagram::constant(true));
        throw
            .seen
            .retain(|sighting| sighting.guard().inspect(|old| guard = (*old).clone()).is_none());
        let guard = guard.zip(holds, room, |old, new| Ok(*old && *new))?;
        if guard.only().is_none() {
            throw.seen.push(Sighting::of(
                Stat::of(guard.view(), Measure::Holds(guard)),
                Bounds::point(1),
            ));
        }
        Ok(throw)
    }

    /// A divisor, and the remainder that the statistic is known to leave.
    pub fn residue(&self, stat: &Stat) -> (i64, i64) {
        self.sighting(stat).map_or((1, 0), |sighting| sighting.residue)
    }

    /// The divisor is a multiple of any earlier one.
    pub fn having_seen_residue(&self, stat: &Stat, residue: (i64, i64)) -> Throw {
        let mut throw = self.having_seen(stat, Bounds::ALL, self.is_remainder(stat));
        throw
            .seen
            .iter_mut()
            .filter(|known| known.stat == *stat)
            .for_each(|known| known.residue = residue);
        throw
    }

    pub(super) fn sighting(&self, stat: &Stat) -> Option<&Sighting> {
        self.seen.iter().find(|sighting| sighting.stat == *stat)
    }

    /// Where the statistic is known to lie, with no sums done.
    pub fn known_range(&self, stat: &Stat) -> Bounds {
        let seen = || self.sighting(stat).map_or(Bounds::ALL, |sighting| sighting.range);
        stat.value(&self.sources).map_or_else(seen, Bounds::point)
    }

    pub fn is_remainder(&self, stat: &Stat) -> bool {
        self.sighting(stat).is_some_and(|sighting| sighting.is_remainder)
    }

    pub fn having_seen(&self, stat: &Stat, range: Bounds, is_remainder: bool) -> Throw {
        let mut throw = self.clone();
        match throw.seen.iter_mut().find(|sighting| sighting.stat == *stat) {
            Some(known) => {
                (known.range, known.is_remainder) = (known.range.overlap(range), is_remainder)
            }
            None => throw.seen.push(Sighting { is_remainder, ..Sighting::of(stat.clone(), range) }),
        }
        throw
    }

    pub fn having_seen_all(&self, stats: &[Stat], values: &[i64]) -> Throw {
        stats.iter().zip(values).fold(self.clone(), |throw, (stat, value)| {
            throw.having_seen(stat, Bounds::point(*value), false)
        })
    }

    /// The given sources and all that sightings tie to them, with those sightings. The rest is independent.
    pub(super) fn tied_to(&self, mut sources: Vec<usize>) -> (Vec<usize>, Vec<&Sighting>) {
        let (mut tied, mut loose): (Vec<&Sighting>, Vec<&Sighting>) =
            (Vec::new(), self.seen.iter().collect());
        while let Some(at) = loose.iter().position(|sighting| {
            sighting.stat.sources().iter().any(|source| sources.contains(source))
        }) {
            sources.extend(loose[at].stat.sources());
            tied.push(loose.remove(at));
        }
        sources.sort_unstable();
        sources.dedup();
        (sources, tied)
    }
}
