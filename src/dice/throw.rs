//! Dice that were thrown together, and what has been learnt of them so far.

use std::cell::OnceCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Deref;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::die::Shape;
use super::hand::Stack;
use super::sighting::Sighting;
use super::{Die, Face, Faces, Hand, View};
use crate::base::Result;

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
    Drawn {
        deck: Hand,
        count: usize,
    },
    /// A deck in a random order, which only diagrams ask about. Once it has been sampled: the kind of card at each place.
    Shuffled(Hand, Option<Rc<[usize]>>),
}

/// Shared and hashed once, since every mention of a throw holds them, and a list of rolls has many.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources(Rc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    hash: u64,
    sources: Vec<Source>,
    handfuls: OnceCell<f64>,
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.sources == other.sources
    }
}

impl Eq for Shared {}

impl Sources {
    /// About how many it takes to list them all.
    pub fn handfuls(&self) -> f64 {
        *self.0.handfuls.get_or_init(|| self.iter().map(Source::handfuls).product())
    }
}

impl From<Vec<Source>> for Sources {
    fn from(sources: Vec<Source>) -> Self {
        let hash = FxBuildHasher.hash_one(&sources);
        Self(Rc::new(Shared { hash, sources, handfuls: OnceCell::new() }))
    }
}

impl Deref for Sources {
    type Target = [Source];

    fn deref(&self) -> &[Source] {
        &self.0.sources
    }
}

impl Hash for Sources {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Throw {
    pub(super) sources: Sources,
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
            Source::Settled(hand) | Source::Shuffled(hand, _) => hand.size(),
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
            Source::Settled(hand)
            | Source::Drawn { deck: hand, .. }
            | Source::Shuffled(hand, _) => Ok(hand.sets().map(|set| set.0.clone()).collect()),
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
        Self { sources: sources.into(), seen: Vec::new() }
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

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The throws as one, each with its sources after those before it.
    pub fn together<'a>(throws: impl IntoIterator<Item = &'a Throw>) -> Throw {
        let (mut sources, mut seen) = (Vec::new(), Vec::new());
        for throw in throws {
            let moved = |sighting: &Sighting| Sighting {
                stat: sighting.stat.shifted(sources.len()),
                ..sighting.clone()
            };
            seen.extend(throw.seen.iter().map(moved));
            sources.extend_from_slice(&throw.sources);
        }
        Throw { sources: sources.into(), seen }
    }

    /// How many times more states a sweep has because the dice of a source are of several kinds.
    pub fn tangle(&self) -> usize {
        let mixed = self
            .sources
            .iter()
            .filter(|source| source.groups().len() > 1 && !source.is_one_variable());
        let of_source = |source: &Source| {
            source.groups().iter().map(|group| group.count + 1).fold(1, usize::saturating_mul)
                / (source.size().0 + 1)
        };
        mixed.map(of_source).fold(1, usize::saturating_mul)
    }

    pub fn has_shuffle(&self) -> bool {
        self.sources.iter().any(|source| matches!(source, Source::Shuffled(..)))
    }

    pub fn is_all_finite(&self) -> bool {
        self.sources.iter().all(Source::is_finite)
    }

    /// Whether the view has finitely many outcomes, all that is tied to it included.
    pub fn is_finite(&self, view: &View) -> bool {
        self.tied_to(view.sources()).0.into_iter().all(|source| self.sources[source].is_finite())
    }

    /// The plain die behind every die of the view, if they all have the same one.
    pub fn only_plain(&self, view: &View) -> Option<&Rc<Faces>> {
        let mut sources = view.sources().into_iter().map(|source| &self.sources[source]);
        let [first] = sources.next()?.groups() else { return None };
        let is_like = |source: &Source| matches!(source.groups(), [group] if group.die.plain == first.die.plain);
        let has_others = view.any(&|part| matches!(part, View::Fixed(_) | View::Map(..)));
        first.die.plain.as_ref().filter(|_| !has_others && sources.all(is_like))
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
                    Source::Drawn { .. } | Source::Shuffled(..) => is_plain = false,
                }
            }
            _ => is_plain = false,
        });
        is_plain.then_some(groups)
    }
}
