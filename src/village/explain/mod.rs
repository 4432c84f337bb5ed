//! The branch list behind `odds`: the events of the game, each with its chance and its worth.
//!
//! A point of the list is a mixture of all the games that have gone the same way so far. What the
//! list has not told, such as a guard's target that made no difference, stays mixed.

mod wording;
mod worth;

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::play::{Beat, Game, Goal, ratio};
use super::{Plan, Remarks, Team, Village};
use crate::base::{Budget, Phrase, Result};
use crate::prob::{Branch, Nat, Node, Quantity, Ratio, Tree};
use wording::{Narrative, Wording};
use worth::Worths;

/// However deep a list is asked to go, it has at most this many forks.
const MOST_FORKS: usize = 2_000;

/// A list is never deeper than this, so neither is the recursion that makes or prints it.
const DEEPEST: usize = 40;

/// The worth at each fork is `team`'s chance. The list goes `depth` forks deep, or less where it
/// would then have more forks than a list of that depth with two branches at each.
pub fn explain_odds(
    village: &Village,
    plan: &mut dyn Plan,
    team: Team,
    depth: usize,
    budget: &Budget,
) -> Result<(Tree, Remarks)> {
    let depth = depth.min(DEEPEST);
    let most_forks = 2usize.saturating_pow(depth as u32).min(MOST_FORKS);
    Game::run(village, plan, true, budget, |game| {
        let (worths, weights) = Worths::new(game, team, depth)?;
        let total: Nat = weights.iter().sum();
        let start = weights.iter().enumerate().map(|(world, weight)| {
            (Path { beats: Rc::new([]), goal: Ok(world) }, ratio(weight, &total))
        });
        let start = Point { phase: 0, paths: start.collect() };
        let wording = Wording { position: game.position };
        let mut lister = Lister {
            game,
            worths,
            team,
            wording,
            shown: FxHashMap::default(),
            recurs: Vec::new(),
            most_forks,
        };
        lister.deepest_list(&start, depth)
    })
}

/// The rest of one way through a phase.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Path {
    /// Those not told yet.
    beats: Rc<[Beat]>,
    /// A world before the next phase, or the winner.
    goal: Result<usize, Team>,
}

/// The games that have gone alike so far. Their chances total 1.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Point {
    /// The number of the phase that the paths lead to.
    phase: usize,
    paths: BTreeMap<Path, Ratio>,
}

/// The games of a point that go on with the same beat, or with beats that come to the same.
struct Prong {
    beats: Vec<Beat>,
    chance: Ratio,
    worth: Ratio,
    point: Point,
}

struct Lister<'a, 'b> {
    game: &'a mut Game<'b>,
    worths: Worths,
    team: Team,
    wording: Wording<'b>,
    /// The number of the fork that shows each point, and how deep it goes.
    shown: FxHashMap<Point, (usize, usize)>,
    /// For each fork in reading order, whether a later branch refers to it.
    recurs: Vec<bool>,
    most_forks: usize,
}

impl Lister<'_, '_> {
    fn deepest_list(&mut self, start: &Point, deepest: usize) -> Result<Tree> {
        let mut best = self.tree(start.clone(), 0)?;
        for depth in 1..=deepest {
            self.shown.clear();
            self.recurs.clear();
            let deeper = self.tree(start.clone(), depth)?;
            if self.recurs.len() > self.most_forks {
                break;
            }
            let shallower = std::mem::replace(&mut best, deeper);
            self.name_repeats(&mut best);
            if best == shallower {
                break;
            }
        }
        Ok(best)
    }

    fn tree(&mut self, mut point: Point, depth: usize) -> Result<Tree> {
        let worth = self.worth(&point)?;
        let is_certain = is_certain(&worth);
        let mut told = Narrative::default();
        let node = loop {
            if point.paths.keys().all(|path| path.beats.is_empty()) {
                let winner = point.paths.keys().find_map(|path| path.goal.err());
                if winner.is_some() || is_certain && (point.phase > 1 || !told.is_empty()) {
                    let outlook = self.outlook(&told, winner, &worth);
                    break Node::Leaf(told.ending_with(outlook).into());
                } else if !self.worths.keeps(point.phase + 1) {
                    break Node::Folded;
                }
                point = self.play_on(&point)?;
                continue;
            }
            let moment = self.worths.moment(point.phase - 1);
            let mut prongs = self.prongs(&point)?;
            if let [only] = &mut prongs[..] {
                told.add(moment, self.wording.sentence(&only.beats));
                point = only.point.clone();
            } else if is_certain {
                let outlook = self.outlook(&told, None, &worth);
                break Node::Leaf(told.ending_with(outlook).into());
            } else if depth == 0 || self.recurs.len() > self.most_forks {
                break Node::Folded;
            } else {
                let beats: Vec<_> = prongs.iter().map(|prong| &prong.beats[..]).collect();
                let (title, labels) = self.wording.fork(&beats);
                told.add(moment, Some(title));
                break self.fork(point, depth, told.ending_with(None), prongs, labels)?;
            }
        };
        Ok(Tree { worth: Some(Quantity::Exact(worth)), node })
    }

    /// The last words of a leaf, unless the verdict is already among those `told`.
    fn outlook(&self, told: &Narrative, winner: Option<Team>, worth: &Ratio) -> Option<Phrase> {
        match winner {
            Some(_) => told.is_empty().then(|| Phrase::new("the game is over", "ゲーム終了")),
            None => Some(self.wording.foregone(self.team, worth.is_one())),
        }
    }

    fn fork(
        &mut self,
        point: Point,
        depth: usize,
        title: Phrase,
        prongs: Vec<Prong>,
        labels: Vec<Phrase>,
    ) -> Result<Node> {
        if let Some(&(first, _)) = self.shown.get(&point).filter(|(_, deep)| *deep >= depth) {
            self.recurs[first] = true;
            return Ok(Node::Repeat(first.to_string()));
        }
        let name = Some(self.recurs.len().to_string());
        self.shown.insert(point, (self.recurs.len(), depth));
        self.recurs.push(false);
        let branches = prongs.into_iter().zip(labels).map(|(prong, label)| {
            let tree = self.tree(prong.point, depth - 1)?;
            Ok(Branch { label: label.into(), chance: Quantity::Exact(prong.chance), tree })
        });
        Ok(Node::Fork {
            title: Some(title.into()),
            name,
            branches: branches.collect::<Result<_>>()?,
        })
    }

    /// Forks are numbered as they are made. Those that recur get letters, and the rest no name.
    fn name_repeats(&self, tree: &mut Tree) {
        let letters = |number: &str| {
            let number: usize =
                number.parse().ok().filter(|&number: &usize| self.recurs[number])?;
            let rank = self.recurs.iter().take(number).filter(|&&recurs| recurs).count();
            let letter = char::from(b'A' + (rank % 26) as u8);
            Some(if rank < 26 { letter.to_string() } else { format!("{letter}{}", rank / 26 + 1) })
        };
        match &mut tree.node {
            Node::Repeat(name) => *name = letters(name).unwrap_or_default(),
            Node::Fork { name, branches, .. } => {
                *name = name.as_deref().and_then(letters);
                branches.iter_mut().for_each(|branch| self.name_repeats(&mut branch.tree));
            }
            _ => {}
        }
    }

    fn worth(&self, point: &Point) -> Result<Ratio> {
        point.paths.iter().try_fold(Ratio::ZERO, |sum, (path, chance)| {
            self.game.budget.spend(200)?;
            Ok(match path.goal {
                Ok(world) => sum + chance * self.worths.of(point.phase, world),
                Err(winner) if winner == self.team => sum + chance,
                Err(_) => sum,
            })
        })
    }

    /// Plays the next phase of games that have told all of the last one.
    fn play_on(&mut self, point: &Point) -> Result<Point> {
        let mut paths = BTreeMap::<Path, Ratio>::new();
        let (worlds, next) = (self.worths.worlds(point.phase), self.worths.worlds(point.phase + 1));
        for (path, chance) in &point.paths {
            let Some((world, ())) = path.goal.ok().and_then(|at| worlds.get_index(at)) else {
                continue;
            };
            self.game.each_outcome(self.worths.moment(point.phase), world, |outcome| {
                let goal = match outcome.goal {
                    Goal::Next(world) => next.get_index_of(world).map(Ok),
                    Goal::End(ending) => Some(Err(ending.winner)),
                };
                if let Some(goal) = goal {
                    let (part, whole) = outcome.chance.parts();
                    let share = chance * ratio(&part, &whole);
                    *paths.entry(Path { beats: outcome.story.into(), goal }).or_default() += share;
                }
            })?;
        }
        Ok(Point { phase: point.phase + 1, paths })
    }

    /// Parts a point by its next beat, the best for the team first.
    fn prongs(&self, point: &Point) -> Result<Vec<Prong>> {
        let mut by_beat = BTreeMap::<Option<&Beat>, BTreeMap<Path, Ratio>>::new();
        for (path, chance) in &point.paths {
            let rest =
                Path { beats: path.beats.iter().skip(1).cloned().collect(), goal: path.goal };
            by_beat.entry(path.beats.first()).or_default().insert(rest, chance.clone());
        }
        let mut prongs = Vec::<Prong>::new();
        for (beat, paths) in by_beat {
            let point = Point { phase: point.phase, paths };
            let chance = point.paths.values().fold(Ratio::ZERO, |sum, chance| sum + chance);
            let worth = self.worth(&point)? / &chance;
            let twin = prongs.iter_mut().find(|other| {
                let alike = other
                    .beats
                    .first()
                    .zip(beat)
                    .is_some_and(|(a, b)| self.wording.alike(a, b, is_certain(&worth)));
                alike && other.worth == worth
            });
            match twin {
                Some(twin) => twin.absorb(beat, chance, point),
                None => prongs.push(Prong {
                    beats: beat.into_iter().cloned().collect(),
                    chance,
                    worth,
                    point,
                }),
            }
        }
        for prong in &mut prongs {
            prong.point.paths.values_mut().for_each(|chance| *chance /= &prong.chance);
        }
        prongs.sort_by(|a, b| b.worth.cmp(&a.worth));
        Ok(prongs)
    }
}

fn is_certain(worth: &Ratio) -> bool {
    worth.is_zero() || worth.is_one()
}

impl Prong {
    fn absorb(&mut self, beat: Option<&Beat>, chance: Ratio, point: Point) {
        self.beats.extend(beat.cloned());
        self.chance += chance;
        for (path, chance) in point.paths {
            *self.point.paths.entry(path).or_default() += chance;
        }
    }
}
