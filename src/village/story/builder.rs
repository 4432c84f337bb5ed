//! Builds a branch list from the ways that games can go.
//!
//! A point of the list is a mixture of all the games that have been told alike so far. What the
//! list has not told, such as a guard's target that made no difference, stays mixed.

use std::collections::BTreeMap;
use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::narrative::Narrative;
use super::repeats::name_repeats;
use super::{Beat, Narrator, Topic};
use crate::base::{Budget, Result};
use crate::prob::{Branch, Node, Quantity, Ratio, Tree};
use crate::text::{Message, msg};
use crate::village::infer::Position;
use crate::village::model::Team;

/// However deep a list is asked to go, it has at most this many forks.
const MOST_FORKS: usize = 2_000;

/// A list is never deeper than this, so neither is the recursion that makes or prints it.
const DEEPEST: usize = 40;

/// The games that a list tells of.
pub trait Histories {
    type State: Copy + Ord + Hash;

    fn outlook(&self) -> Outlook;

    fn worth(&mut self, state: Self::State) -> Result<Ratio>;

    /// False where the list must fold, since no more was worked out.
    fn can_go_on(&self, state: Self::State) -> bool;

    /// Visits each way on from a state, with its chance.
    fn each_way(
        &mut self,
        state: Self::State,
        visit: impl FnMut(Ratio, &[Beat], Destination<Self::State>),
    ) -> Result<()>;
}

/// Whose chance the worths are, and how they come about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    Chance(Team),
    /// The town's, with best play. A won game then still has a move worth telling.
    BestPlay,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Destination<S> {
    At(S),
    Over { wins: bool },
}

/// The list goes `depth` forks deep, or less where it would then have more forks than a list of
/// that depth with two branches at each. The chances of the states at the start total 1.
pub fn branch_list<H: Histories>(
    histories: &mut H,
    position: &Position,
    start: impl IntoIterator<Item = (H::State, Ratio)>,
    depth: usize,
    budget: &Budget,
) -> Result<Tree> {
    let depth = depth.min(DEEPEST);
    let start: Point<_> =
        start.into_iter().map(|(at, it)| ((None, Destination::At(at)), it)).collect();
    let mut builder = Builder {
        histories,
        narrator: Narrator { position },
        budget,
        beats: IndexSet::default(),
        untold: IndexSet::default(),
        shown: FxHashMap::default(),
        recurs: Vec::new(),
        most_forks: 2usize.saturating_pow(depth as u32).min(MOST_FORKS),
    };
    let mut best = builder.tree(start.clone(), 0, true)?;
    for depth in 1..=depth {
        builder.shown.clear();
        builder.recurs.clear();
        let mut deeper = builder.tree(start.clone(), depth, true)?;
        name_repeats(&mut deeper, &builder.recurs);
        if builder.recurs.len() > builder.most_forks || deeper == best {
            break;
        }
        best = deeper;
    }
    Ok(best)
}

/// The beats of a way that are still to be told, as a place in `Builder::untold`.
type Untold = Option<usize>;

/// The games that have gone alike so far, with their chances.
type Point<S> = BTreeMap<(Untold, Destination<S>), Ratio>;

/// The games of a point that go on with the same beat, or with beats that come to the same.
struct Prong<S> {
    beats: Vec<usize>,
    chance: Ratio,
    worth: Ratio,
    point: Point<S>,
}

struct Builder<'a, H: Histories> {
    histories: &'a mut H,
    narrator: Narrator<'a>,
    budget: &'a Budget,
    beats: IndexSet<Beat, FxBuildHasher>,
    /// Lists of beats that share their tails: a place in `beats`, and the rest.
    untold: IndexSet<(usize, Untold), FxBuildHasher>,
    /// The number of the fork that shows each point, and how deep it goes.
    shown: FxHashMap<Point<H::State>, (usize, usize)>,
    /// For each fork in reading order, whether a later branch refers to it.
    recurs: Vec<bool>,
    most_forks: usize,
}

impl<H: Histories> Builder<'_, H> {
    fn tree(&mut self, mut point: Point<H::State>, depth: usize, is_root: bool) -> Result<Tree> {
        let worth = self.worth(&point)?;
        let dwells = is_root || self.histories.outlook() == Outlook::BestPlay;
        let mut told = Narrative::default();
        let node = loop {
            let is_idle = point.keys().all(|path| path.0.is_none());
            if is_idle && waiting(&point).next().is_none() {
                let last = told.is_empty().then(|| msg!("story-over"));
                break Node::Leaf(told.ending_with(last));
            } else if is_idle && is_certain(&worth) && !(dwells && told.is_empty()) {
                break Node::Leaf(told.ending_with(Some(self.foregone(worth.is_one()))));
            } else if waiting(&point).any(|state| !self.histories.can_go_on(state)) {
                break Node::Folded;
            } else if waiting(&point).next().is_some() {
                point = self.play_on(point)?;
                continue;
            }
            let parts = self.by_next_beat(&point);
            let is_detail =
                parts.iter().any(|it| it.0.is_some_and(|at| self.beats[at].topic.is_detail()));
            if is_detail && is_certain(&worth) {
                break Node::Leaf(told.ending_with(Some(self.foregone(worth.is_one()))));
            }
            if let Some(rest) = self.without_fork(&parts, &mut told) {
                point = rest;
                continue;
            }
            let mut prongs = self.prongs(parts)?;
            if let [only] = &mut prongs[..] {
                self.tell(&only.beats, &mut told);
                point = std::mem::take(&mut only.point);
            } else if is_certain(&worth) {
                break Node::Leaf(told.ending_with(Some(self.foregone(worth.is_one()))));
            } else if depth == 0 || self.recurs.len() > self.most_forks {
                break Node::Folded;
            } else {
                break self.fork(point, depth, told, prongs)?;
            }
        };
        Ok(Tree { worth: Some(Quantity::Exact(worth)), node })
    }

    fn tell(&self, beats: &[usize], told: &mut Narrative) {
        let beats: Vec<_> = beats.iter().map(|&at| &self.beats[at]).collect();
        if let Some(first) = beats.first().filter(|beat| !beat.is_quiet()) {
            told.add(first, self.narrator.words(&beats, false));
        }
    }

    /// For a team that has won or lost although the game is not over.
    fn foregone(&self, wins: bool) -> Message {
        match (self.histories.outlook(), wins) {
            (Outlook::BestPlay, true) => msg!("story-town-will-win"),
            (Outlook::BestPlay, false) => msg!("story-wolves-will-win"),
            (Outlook::Chance(Team::Town), true) => msg!("story-town-has-won"),
            (Outlook::Chance(team), true) => msg!("story-team-has-won", team = team.title()),
            (Outlook::Chance(team), false) => msg!("story-team-has-lost", team = team.title()),
        }
    }

    fn fork(
        &mut self,
        point: Point<H::State>,
        depth: usize,
        mut told: Narrative,
        prongs: Vec<Prong<H::State>>,
    ) -> Result<Node> {
        if let Some(&(first, _)) = self.shown.get(&point).filter(|(_, deep)| *deep >= depth) {
            self.recurs[first] = true;
            return Ok(Node::Repeat(first.to_string()));
        }
        let name = Some(self.recurs.len().to_string());
        self.shown.insert(point, (self.recurs.len(), depth));
        self.recurs.push(false);
        let beats = |prong: &Prong<_>| prong.beats.iter().map(|&at| &self.beats[at]).collect();
        let beats: Vec<Vec<&Beat>> = prongs.iter().map(beats).collect();
        let (title, labels) = self.narrator.fork(&beats);
        beats.iter().flatten().take(1).for_each(|first| told.add(first, title.clone()));
        let branches = prongs.into_iter().zip(labels).map(|(prong, label)| {
            let tree = self.tree(prong.point, depth - 1, false)?;
            Ok(Branch { label, chance: Quantity::Exact(prong.chance), tree })
        });
        let branches = branches.collect::<Result<_>>()?;
        let title = Some(told.ending_with(None)).filter(|title| !title.is_empty());
        Ok(Node::Fork { title, name, branches })
    }

    fn worth(&mut self, point: &Point<H::State>) -> Result<Ratio> {
        point.iter().try_fold(Ratio::ZERO, |sum, ((_, destination), chance)| {
            self.budget.spend(200)?;
            Ok(match *destination {
                Destination::At(state) => sum + chance * self.histories.worth(state)?,
                Destination::Over { wins: true } => sum + chance,
                Destination::Over { wins: false } => sum,
            })
        })
    }

    /// Plays on the games that have nothing left to tell.
    fn play_on(&mut self, before: Point<H::State>) -> Result<Point<H::State>> {
        let mut point = Point::new();
        for (path, chance) in before {
            let (None, Destination::At(state)) = path else {
                *point.entry(path).or_default() += chance;
                continue;
            };
            self.histories.each_way(state, |share, beats, destination| {
                let untold = beats.iter().rev().fold(None, |rest, beat| {
                    let known = self.beats.get_index_of(beat);
                    let beat = known.unwrap_or_else(|| self.beats.insert_full(beat.clone()).0);
                    Some(self.untold.insert_full((beat, rest)).0)
                });
                *point.entry((untold, destination)).or_default() += share * &chance;
            })?;
        }
        Ok(point)
    }

    /// The games that go on with each beat, in the order of the beats. Their chances are not scaled.
    fn by_next_beat(&self, point: &Point<H::State>) -> Vec<(Option<usize>, Point<H::State>)> {
        let mut parts = BTreeMap::<Option<usize>, Point<_>>::new();
        for (&(untold, destination), chance) in point {
            let (beat, rest) = untold.map(|at| self.untold[at]).unzip();
            parts.entry(beat).or_default().insert((rest.flatten(), destination), chance.clone());
        }
        let mut parts: Vec<_> = parts.into_iter().collect();
        parts.sort_by_key(|(beat, _)| beat.map(|at| &self.beats[at]));
        parts
    }

    /// The point after the next beat, if that is certain, or is an aside that changes nothing.
    fn without_fork(
        &self,
        parts: &[(Option<usize>, Point<H::State>)],
        told: &mut Narrative,
    ) -> Option<Point<H::State>> {
        if let [(beat, point)] = parts {
            self.tell(beat.as_slice(), told);
            return Some(point.clone());
        }
        let is_aside =
            |beat: Option<usize>| beat.is_some_and(|at| self.beats[at].topic == Topic::Whereabouts);
        let next_odds = |(_, point): &(_, Point<_>)| {
            let (whole, next) = (total(point), self.by_next_beat(point));
            Vec::from_iter(next.into_iter().map(|(beat, part)| (beat, total(&part) / &whole)))
        };
        let is_idle = parts.iter().all(|part| is_aside(part.0))
            && parts.windows(2).all(|two| next_odds(&two[0]) == next_odds(&two[1]));
        is_idle.then(|| parts.iter().fold(Point::new(), |all, part| joined(all, part.1.clone())))
    }

    /// A team's mix has the likeliest first, and any other fork the best.
    fn prongs(
        &mut self,
        parts: Vec<(Option<usize>, Point<H::State>)>,
    ) -> Result<Vec<Prong<H::State>>> {
        let is_mix =
            parts.iter().any(|it| it.0.is_some_and(|at| self.beats[at].topic.is_decision()));
        let mut prongs = Vec::<Prong<_>>::new();
        for (beat, point) in parts {
            let chance = total(&point);
            let worth = self.worth(&point)? / &chance;
            let is_twin = |other: &&mut Prong<_>| {
                let pair =
                    other.beats.first().zip(beat).map(|(&a, b)| (&self.beats[a], &self.beats[b]));
                other.worth == worth
                    && pair.is_some_and(|(a, b)| self.narrator.are_alike(a, b, is_certain(&worth)))
            };
            match prongs.iter_mut().find(is_twin) {
                Some(twin) => {
                    twin.beats.extend(beat);
                    twin.chance += chance;
                    twin.point = joined(std::mem::take(&mut twin.point), point);
                }
                None => prongs.push(Prong { beats: Vec::from_iter(beat), chance, worth, point }),
            }
        }
        for prong in &mut prongs {
            prong.point.values_mut().for_each(|chance| *chance /= &prong.chance);
        }
        prongs.sort_by(|a, b| if is_mix { b.chance.cmp(&a.chance) } else { b.worth.cmp(&a.worth) });
        Ok(prongs)
    }
}

/// The states of the games that have nothing left to tell, and are not over.
fn waiting<S: Copy>(point: &Point<S>) -> impl Iterator<Item = S> {
    point.keys().filter_map(|path| match *path {
        (None, Destination::At(state)) => Some(state),
        _ => None,
    })
}

fn total<S>(point: &Point<S>) -> Ratio {
    point.values().fold(Ratio::ZERO, |sum, chance| sum + chance)
}

fn joined<S: Ord>(mut all: Point<S>, more: Point<S>) -> Point<S> {
    more.into_iter().for_each(|(path, chance)| *all.entry(path).or_default() += chance);
    all
}

fn is_certain(worth: &Ratio) -> bool {
    worth.is_zero() || worth.is_one()
}
