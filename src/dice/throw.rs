//! Dice that were thrown together, and what has been learnt of them so far.

use super::die::Shape;
use super::hand::Stack;
use super::{Die, Face, Faces, Hand, Stat, View};
use crate::base::Result;
use crate::prob::Bounds;

/// Independent dice of one kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    pub count: usize,
    pub die: Die,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Settled(Hand),
    Rolled(Vec<Group>),
    Drawn { deck: Hand, count: usize },
}

/// A range that a statistic is known to lie in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sighting {
    pub stat: Stat,
    pub range: Bounds,
    /// Whether the range is a far tail that was left over when the rest was listed.
    pub is_remainder: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Throw {
    pub(super) sources: Vec<Source>,
    /// At most one for each statistic.
    pub(super) seen: Vec<Sighting>,
}

impl Group {
    /// A group for each stack of dice that have been seen.
    pub(super) fn of_hand(hand: &Hand) -> impl Iterator<Item = Group> {
        hand.stacks().iter().map(|stack| {
            let shape = Shape::Finite(Faces::even([stack.face.clone()]));
            Group { count: stack.count, die: Die { plain: stack.plain.clone(), shape } }
        })
    }
}

impl Source {
    /// Equal dice are gathered, since one large group is far cheaper than several small ones.
    pub fn rolled(groups: impl IntoIterator<Item = Group>) -> Self {
        let mut gathered: Vec<Group> = Vec::new();
        for group in groups.into_iter().filter(|group| group.count > 0) {
            match gathered.iter_mut().find(|known| known.die == group.die) {
                Some(known) => known.count += group.count,
                None => gathered.push(group),
            }
        }
        if gathered.is_empty() {
            Source::Settled(Hand::default())
        } else {
            Source::Rolled(gathered)
        }
    }

    pub(super) fn groups(&self) -> &[Group] {
        if let Source::Rolled(groups) = self { groups } else { &[] }
    }

    pub(super) fn size(&self) -> (usize, Option<usize>) {
        let size = match self {
            Source::Settled(hand) => hand.size(),
            Source::Rolled(groups) => groups.iter().map(|group| group.count).sum(),
            Source::Drawn { count, .. } => *count,
        };
        (size, (!self.explodes()).then_some(size))
    }

    pub(super) fn explodes(&self) -> bool {
        self.groups().iter().any(|group| matches!(group.die.shape, Shape::Exploding(_)))
    }

    pub(super) fn has_endless_die(&self) -> bool {
        self.groups().iter().any(|group| group.die.endless_law().is_some())
    }

    pub(super) fn is_finite(&self) -> bool {
        self.groups().iter().all(|group| group.die.finite_faces().is_some())
    }

    pub(super) fn faces(&self, reach: i64) -> Result<Vec<Face>> {
        match self {
            Source::Settled(hand) | Source::Drawn { deck: hand, .. } => {
                Ok(hand.sets().map(|set| set.0.clone()).collect())
            }
            Source::Rolled(groups) => Ok(groups
                .iter()
                .map(|group| group.die.faces(reach, false))
                .collect::<Result<Vec<_>>>()?
                .concat()),
        }
    }
}

impl Throw {
    pub fn of(sources: Vec<Source>) -> Self {
        Self { sources, seen: Vec::new() }
    }

    /// Independent dice as a pool. Those that can show only one face are taken as seen.
    pub fn pool_of(groups: Vec<Group>) -> (Throw, View) {
        let (mut seen, mut rolled) = (Vec::new(), Vec::new());
        for group in groups {
            match group.die.finite_faces().map(Faces::ways) {
                Some([(face, _)]) => seen.push(Stack {
                    face: face.clone(),
                    plain: group.die.plain,
                    count: group.count,
                }),
                _ => rolled.push(group),
            }
        }
        let view = if seen.is_empty() {
            View::Source(0)
        } else {
            View::Join([View::Source(0), View::Fixed(Hand::new(seen))].into())
        };
        (Throw::of(vec![Source::rolled(rolled)]), view)
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    pub fn sightings(&self) -> usize {
        self.seen.len()
    }

    /// The two as one throw, with the other's sources after this one's.
    pub fn beside(&self, other: &Throw) -> Throw {
        let shift = self.sources.len();
        let moved = other
            .seen
            .iter()
            .map(|sighting| Sighting { stat: sighting.stat.shifted(shift), ..sighting.clone() });
        Throw {
            sources: [&self.sources[..], &other.sources[..]].concat(),
            seen: self.seen.iter().cloned().chain(moved).collect(),
        }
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
            None => throw.seen.push(Sighting { stat: stat.clone(), range, is_remainder }),
        }
        throw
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

    /// Whether the view has finitely many outcomes, all that is tied to it included.
    pub fn is_finite(&self, view: &View) -> bool {
        self.tied_to(view.sources()).0.into_iter().all(|source| self.sources[source].is_finite())
    }

    /// The dice without a top face that the view looks at.
    pub fn endless_dice(&self, view: &View) -> impl Iterator<Item = &Die> {
        let groups = view.sources().into_iter().flat_map(|source| self.sources[source].groups());
        groups.map(|group| &group.die).filter(|die| die.endless_law().is_some())
    }

    /// The view as independent dice, if it is just whole sources that nothing is known of, each once.
    pub fn independent_dice(&self, view: &View) -> Option<Vec<Group>> {
        let (mut groups, mut used) = (Vec::new(), Vec::new());
        let mut is_plain = self.seen.is_empty();
        view.visit(&mut |view| match view {
            View::Join(_) => {}
            View::Fixed(hand) => groups.extend(Group::of_hand(hand)),
            View::Source(index) => {
                is_plain &= !used.contains(index);
                used.push(*index);
                match &self.sources[*index] {
                    Source::Settled(hand) => groups.extend(Group::of_hand(hand)),
                    Source::Rolled(own) => groups.extend(own.iter().cloned()),
                    Source::Drawn { .. } => is_plain = false,
                }
            }
            _ => is_plain = false,
        });
        is_plain.then_some(groups)
    }
}
