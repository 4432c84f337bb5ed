//! Branch lists.

use super::{Block, Branches, Column, Datum, Detail, Layout, Picture, Step, value, written_sum};
use crate::answer::{Cell, Explanation, Shown};
use crate::prob::{Branch, Node, Quantity, Tree};
use crate::report::number::Unit;
use crate::report::screen::Screen;

impl Layout {
    pub(super) fn add_explanation(&mut self, explanation: &Explanation, screen: &Screen) {
        let Explanation { result, moves, tree } = explanation;
        let lang = screen.lang;
        if let Cell::Distribution(random) = result {
            self.add_distribution(random, screen);
        }
        if !moves.is_empty() {
            let names = moves.iter().map(|(name, _)| Datum::Text(lang.say(name)));
            let worths = moves.iter().map(|(_, worth)| Datum::chance(worth.clone()));
            let names =
                Column::new(lang.pick("today's move", "今日の進行"), Detail::Fraction, names);
            let worths = Column::new(value::town_wins(lang), Detail::Both, worths).plotted();
            self.add_sheet(Picture::Bars, vec![names, worths]);
        }

        let (unit, legend) = reading(result, tree, screen);
        let mut root = step(tree, unit, screen);
        root.label = root.fork.take().unwrap_or_else(|| lang.pick("start", "開始").to_owned());
        let branches = Branches { legend, unit, root, sum: written_sum(tree) };
        self.blocks.push(Block::Branches(Box::new(branches)));
    }
}

/// The unit of the tree's worths, and the legend that says what they are.
fn reading(result: &Cell, tree: &Tree, screen: &Screen) -> (Unit, &'static str) {
    let lang = screen.lang;
    let chance =
        lang.pick("chance, event → chance from there", "確率、出来事 → その後に成立する確率");
    match result {
        _ if tree.worth.is_none() => {
            (Unit::Number, lang.pick("chance, event → result", "確率、出来事 → 結果"))
        }
        Cell::Value(Shown::TownChance(_)) => (
            Unit::Chance,
            lang.pick(
                "chance, event → the town's chance from there",
                "確率、出来事 → その後の村勝率",
            ),
        ),
        Cell::Value(Shown::Chance(_) | Shown::Truth(_)) => (Unit::Chance, chance),
        Cell::Distribution(random) if random.is_of_truths() => (Unit::Chance, chance),
        _ => (
            Unit::Number,
            lang.pick("chance, event → mean from there", "確率、出来事 → その後の期待値"),
        ),
    }
}

fn step(tree: &Tree, unit: Unit, screen: &Screen) -> Step {
    let lang = screen.lang;
    let mut step = Step { worth: tree.worth.clone(), ..Step::default() };
    let mut addends = Vec::new();
    let mut rest = tree;
    let source = loop {
        match &rest.node {
            Node::Plus(amount, then) => {
                addends.push(screen.brief(amount, Unit::Number));
                rest = then;
            }
            Node::Leaf(ending) if addends.is_empty() => {
                step.ending = Some(lang.say(ending));
                break None;
            }
            Node::Leaf(ending) => break Some(lang.say(ending)),
            Node::Repeat(name) => {
                break Some(lang.pick(format!("as at [{name}]"), format!("[{name}] と同じ")));
            }
            Node::Folded => break Some(lang.pick("folded", "以下省略").to_owned()),
            Node::Fork { title, name, branches } => {
                let name = name.as_ref().map(|name| format!("[{name}]"));
                let words: Vec<_> =
                    name.into_iter().chain(title.iter().map(|t| lang.say(t))).collect();
                step.fork = (!words.is_empty()).then(|| words.join(" "));
                step.steps = branches.iter().map(|one| branch(one, unit, screen)).collect();
                let below = lang.pick("the branches below", "以下の分岐");
                break (!addends.is_empty()).then(|| below.to_owned());
            }
        }
    };
    step.remark = source.map(|source| [addends, vec![source]].concat().join(" + "));
    step
}

fn branch(branch: &Branch, unit: Unit, screen: &Screen) -> Step {
    let is_sure = matches!(&branch.chance, Quantity::Exact(chance) if chance.is_one());
    Step {
        chance: (!is_sure).then(|| branch.chance.clone()),
        label: screen.lang.say(&branch.label),
        ..step(&branch.tree, unit, screen)
    }
}
