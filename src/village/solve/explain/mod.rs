//! The best line as a branch list, told by someone who sees every role.
//!
//! Each history on the line is told as a row of beats, and histories share a branch for as long as
//! they are told in the same words. A branch's chance and worth are sums over its histories.

mod beats;
mod people;
mod talk;
mod walk;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Moves;
use super::graph::Graph;
use super::marks::{Kind, Rename};
use super::scene::Phase;
use crate::base::{Phrase, Result};
use crate::game::{NodeId, Solver, unproven};
use crate::prob::{Branch, Node, Quantity, Ratio, Tree};
use crate::village::notes::listed;
use crate::village::position::Position;
use beats::{Beat, Voice};
use people::Crowd;
use walk::{History, Walk};

pub struct Explained {
    pub moves: Moves,
    pub tree: Tree,
    pub notes: Vec<Phrase>,
}

pub fn explain(solver: &mut Solver<Graph>, position: &Position, depth: usize) -> Result<Explained> {
    let value = solver.value()?;
    let crowd = Crowd::new(position, solver.game.node(Solver::<Graph>::FIRST));
    let moves = match solver.first_choice()? {
        Some((node, worths)) => moves(&mut solver.game, &crowd, node, worths)?,
        None => Moves::new(),
    };
    let (mut walk, histories) = Walk::new(solver, crowd);
    let tree = tell(&mut walk, histories, depth)?;
    if tree.worth != Some(Quantity::Exact(value)) {
        return Err(unproven());
    }
    let mut notes = vec![Phrase::new(
        "The list shows every role. The town sees only deaths, claims, reports and its own orders; \
         the wolves know their team, but not the town's roles.",
        "分岐は全役職が見える視点で示す。村に見えるのは死亡・CO・結果・自分の指示のみ。狼は仲間を知るが村側の役職は知らない。",
    )];
    notes.extend(walk.has_secret_orders.then(|| {
        Phrase::new(
            "Before giving secret orders, the town shuffles by lot the seats that look alike.",
            "非公開の指示は、同じ立場の人の間でランダムに割り当てる。",
        )
    }));
    Ok(Explained { moves, tree, notes })
}

fn moves(graph: &mut Graph, crowd: &Crowd, id: NodeId, worths: Vec<Ratio>) -> Result<Moves> {
    let node = std::rc::Rc::clone(graph.node(id));
    if node.scene.phase != Phase::Day {
        return Ok(Moves::new());
    }
    let start = graph.expand(Solver::<Graph>::FIRST)?;
    let Some(start) = start.options.iter().flatten().find(|it| it.next.is_some()) else {
        return Ok(Moves::new());
    };
    let crowd = crowd.renamed(&start.seating);
    let (generators, budget) = (node.symmetry.generators(), graph.referee.budget);
    let mut moves = Vec::new();
    for (passages, worth) in graph.expand(id)?.options.iter().zip(worths) {
        let mut names = indexmap::IndexSet::new();
        for passage in passages {
            let mut event = passage.event.clone();
            event.retain(|mark| matches!(mark.kind, Kind::Lynched | Kind::Called { .. }));
            let (family, _) = node.symmetry.after(&event, &generators, budget)?;
            names.extend(family.keys().map(|event| crowd.day_move(&node.scene, event)));
        }
        names.sort();
        moves.push((listed(names, " or ", "、または"), worth));
    }
    moves.sort_by(|a, b| b.1.cmp(&a.1));
    Ok(moves.into_iter().map(|(name, worth)| (name, Quantity::Exact(worth))).collect())
}

/// The branch list from here on, for histories that have been told alike so far.
fn tell(walk: &mut Walk, histories: Vec<History<'_>>, depth: usize) -> Result<Tree> {
    let worth = walk.mean_worth(&histories)?;
    let is_settled = worth.is_zero() || worth.is_one();
    let (mut story, groups) = up_to_fork(walk, histories, is_settled)?;
    let node = match groups.first() {
        None => Node::Leaf(story.told().into()),
        Some(_) if is_settled => {
            story.add(None, Some(beats::foregone(worth.is_one()).words));
            Node::Leaf(story.told().into())
        }
        Some(_) if depth == 0 => Node::Folded,
        Some((first, _)) => {
            story.add(first.topic.clone(), None);
            let title = Some(story.told()).filter(|title| !title.en.is_empty());
            Node::Fork {
                title: title.map(Into::into),
                name: None,
                branches: branches(walk, groups, depth - 1)?,
            }
        }
    };
    Ok(Tree { worth: Some(Quantity::Exact(worth)), node })
}

/// Tells what is certain. Gives the groups into which the histories then part, or none at an ending.
fn up_to_fork<'a>(
    walk: &mut Walk,
    mut histories: Vec<History<'a>>,
    is_settled: bool,
) -> Result<(Story, Groups<'a>)> {
    let mut story = Story::default();
    loop {
        let groups = grouped(walk.with_beats(histories)?);
        let Some((Beat { topic, words, voice }, _)) = groups.first() else {
            return Ok((story, groups));
        };
        // Once the winner is beyond doubt, only the town's next move is of interest.
        let is_told_enough = is_settled
            && topic.is_some()
            && (*voice != Voice::Move || !story.sentences.is_empty())
            && *voice != Voice::Quiet;
        match voice {
            Voice::Aside if !is_told_enough && changes_nothing(&groups) => {}
            _ if groups.len() > 1 || is_told_enough => return Ok((story, groups)),
            Voice::Move => story.add_move(topic.clone(), words.clone()),
            Voice::Plain | Voice::Detail => story.add(topic.clone(), Some(words.clone())),
            Voice::Quiet | Voice::Aside => {}
            Voice::Ending => {
                story.add(None, Some(words.clone()));
                return Ok((story, Groups::default()));
            }
        }
        histories = groups.into_values().flatten().collect();
    }
}

fn branches(walk: &mut Walk, groups: Groups, depth: usize) -> Result<Vec<Branch>> {
    let whole = groups.values().fold(Ratio::ZERO, |whole, group| whole + walk::weight(group));
    let branch = |(beat, group): (Beat, Vec<History>)| {
        let chance = Quantity::Exact(walk::weight(&group) / &whole);
        if beat.voice != Voice::Ending {
            return Ok(Branch {
                label: beat.words.into(),
                chance,
                tree: tell(walk, group, depth)?,
            });
        }
        let worth = walk.mean_worth(&group)?;
        let node = Node::Leaf(beats::result(worth.is_one()).into());
        Ok(Branch {
            label: beat.words.into(),
            chance,
            tree: Tree { worth: Some(Quantity::Exact(worth)), node },
        })
    };
    groups.into_iter().map(branch).collect()
}

type Groups<'a> = IndexMap<Beat, Vec<History<'a>>, FxBuildHasher>;

/// Takes the next beat of each history. The likeliest come first.
fn grouped(histories: Vec<History>) -> Groups {
    let mut groups = Groups::default();
    for mut history in histories {
        if let Some(beat) = history.beats.pop_front() {
            groups.entry(beat).or_default().push(history);
        }
    }
    groups.sort_by_cached_key(|beat, group| (-walk::weight(group), beat.words.clone()));
    groups
}

/// Whether the next beat has the same odds in every group.
fn changes_nothing(groups: &Groups) -> bool {
    let odds = |group: &Vec<History>| {
        let (whole, mut odds) = (walk::weight(group), IndexMap::<_, Ratio>::new());
        for history in group {
            *odds.entry(history.beats.front().cloned()).or_default() += &history.chance / &whole;
        }
        odds
    };
    let all: Vec<_> = groups.values().map(odds).collect();
    all.windows(2).all(|two| two[0] == two[1])
}

/// What happens for certain on the way to a fork or an ending.
#[derive(Default)]
struct Story {
    sentences: Vec<Phrase>,
    /// The topic of the town's last move by day.
    day: Option<Phrase>,
}

impl Story {
    /// The day is named only once.
    fn add_move(&mut self, day: Option<Phrase>, words: Phrase) {
        let before = std::mem::replace(&mut self.day, day.clone());
        self.add(day.filter(|day| before.as_ref() != Some(day)), Some(words));
    }

    fn add(&mut self, topic: Option<Phrase>, words: Option<Phrase>) {
        let sentence = listed(topic.into_iter().chain(words), ": ", ": ");
        self.sentences.extend((!sentence.en.is_empty()).then_some(sentence));
    }

    fn told(self) -> Phrase {
        listed(self.sentences, "; ", "。")
    }
}
