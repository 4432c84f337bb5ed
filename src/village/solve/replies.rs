//! The wolves' decisions at a node, with like choices counted as one, and their memory of them.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::hidden::HiddenState;
use super::marks::{Marks, Rename, Renaming};
use super::node::Views;
use super::recorder::Outcome;
use super::symmetry::families;
use crate::base::{Budget, Result};

pub struct Link {
    /// Its chance includes the even draw among like replies.
    pub step: Box<Outcome>,
    pub reply: Option<usize>,
    /// Its world at the next node.
    pub to: usize,
}

pub struct Replies {
    /// How many replies each decision has.
    pub decisions: Vec<usize>,
    /// For each step: its reply, if the wolves had a real choice, and how many like choices share
    /// that reply's chance evenly.
    pub of: Vec<(Option<usize>, usize)>,
}

impl Replies {
    pub fn new(
        steps: &[&Outcome],
        views: &Views,
        generators: &[Renaming],
        budget: &Budget,
    ) -> Result<Self> {
        let mut turns = IndexSet::<(usize, Marks), FxBuildHasher>::default();
        let mut choices = IndexSet::<(usize, Marks), FxBuildHasher>::default();
        let mut choice_of = Vec::with_capacity(steps.len());
        for step in steps {
            budget.spend(4)?;
            let turn = turns.insert_full((views.of[step.from], step.drawn.clone())).0;
            choice_of.push(choices.insert_full((turn, step.reply.clone())).0);
        }
        if choices.len() == turns.len() {
            return Ok(Self { decisions: Vec::new(), of: vec![(None, 1); steps.len()] });
        }
        let turn_image = |turn: usize, to: &Renaming| {
            let (view, drawn) = &turns[turn];
            let view = views.all.get_index_of(&views.all[*view].renamed(to))?;
            turns.get_index_of(&(view, drawn.renamed(to)))
        };
        let choice_image = |choice: usize, to: &Renaming| {
            let (turn, reply) = &choices[choice];
            choices.get_index_of(&(turn_image(*turn, to)?, reply.renamed(to)))
        };
        let decision_of = families(turns.len(), generators, turn_image, budget)?;
        let family_of = families(choices.len(), generators, choice_image, budget)?;

        let (like_turns, like_choices) = (sizes(&decision_of), sizes(&family_of));
        let mut members = vec![Vec::new(); like_turns.len()];
        let mut seen = 0;
        for (&family, (turn, _)) in family_of.iter().zip(&choices) {
            if family == seen {
                members[decision_of[*turn]].push(family);
                seen += 1;
            }
        }
        let (mut decisions, mut numbers) = (Vec::new(), 0..);
        let mut replies = vec![(None, 1); like_choices.len()];
        for (families, turns) in members.iter().zip(like_turns) {
            let is_choice = families.len() > 1;
            decisions.extend(is_choice.then_some(families.len()));
            for &family in families {
                let number = if is_choice { numbers.next() } else { None };
                replies[family] = (number, like_choices[family] / turns);
            }
        }
        Ok(Self {
            decisions,
            of: choice_of.iter().map(|&choice| replies[family_of[choice]]).collect(),
        })
    }
}

fn sizes(family_of: &[usize]) -> Vec<usize> {
    let mut sizes = vec![0; family_of.iter().max().map_or(0, |last| last + 1)];
    family_of.iter().for_each(|&family| sizes[family] += 1);
    sizes
}

/// Gives the wolves perfect recall. Among outcomes that show the same events, they remember what
/// they were told and what they chose, wherever the events leave that in doubt.
pub fn remember_what_is_unseen(links: &mut [Link], before: &[HiddenState], view_of: &[usize]) {
    let past = |link: &Link| (link.step.drawn.clone(), link.step.reply.clone());
    let is_same = |a: &Link, b: &Link| a.step.drawn == b.step.drawn && a.step.reply == b.step.reply;
    if links.iter().all(|link| is_same(link, &links[0])) {
        return;
    }
    let mut firsts = FxHashMap::<usize, (usize, bool)>::default();
    for (at, link) in links.iter().enumerate() {
        let (first, is_in_doubt) = firsts.entry(view_of[link.step.from]).or_insert((at, false));
        *is_in_doubt |= !is_same(link, &links[*first]);
    }
    for link in links.iter_mut().filter(|link| firsts[&view_of[link.step.from]].1) {
        let ((drawn, reply), age) = (past(link), before[link.step.from].next_age());
        let told = drawn.iter().map(|mark| mark.stamped(age));
        let chosen = reply.iter().map(|mark| mark.stamped(age.saturating_add(1)));
        told.chain(chosen).for_each(|memory| link.step.world.marks.add(memory));
    }
}
