//! Branch lists.

use super::{Block, Branches, Column, Datum, Detail, Layout, Picture, Step, written_sum};
use crate::answer::{Cell, Explanation, Shown};
use crate::prob::{Branch, Node, Quantity, Tree};
use crate::report::number::Unit;
use crate::report::screen::Screen;
use crate::text::msg;

impl Layout {
    pub(super) fn add_explanation(&mut self, explanation: &Explanation, screen: &Screen) {
        let Explanation { result, moves, tree } = explanation;
        let lang = screen.lang;
        if let Cell::Distribution(random) = result {
            self.add_distribution(random, screen);
        }
        if !moves.is_empty() {
            let names = moves.iter().map(|(name, _)| Datum::Text(name.say(lang)));
            let worths = moves.iter().map(|(_, worth)| Datum::chance(worth.clone()));
            let names = Column::new(msg!("column-move").say(lang), Detail::Fraction, names);
            let worths = Column::new(msg!("town-chance").say(lang), Detail::Both, worths).plotted();
            self.add_sheet(Picture::Bars, vec![names, worths]);
        }

        let (unit, legend) = reading(result, tree, screen);
        let mut root = step(tree, unit, screen);
        root.label = root.fork.take().unwrap_or_else(|| msg!("branches-start").say(lang));
        let branches = Branches { legend, unit, root, sum: written_sum(tree) };
        self.blocks.push(Block::Branches(Box::new(branches)));
    }
}

/// The unit of the tree's worths, and the legend that says what they are.
fn reading(result: &Cell, tree: &Tree, screen: &Screen) -> (Unit, String) {
    let lang = screen.lang;
    let chance = msg!("legend-chance").say(lang);
    match result {
        _ if tree.worth.is_none() => (Unit::Number, msg!("legend-result").say(lang)),
        Cell::Value(Shown::TownChance(_)) => (Unit::Chance, msg!("legend-town-chance").say(lang)),
        Cell::Value(Shown::Chance(_) | Shown::Truth(_)) => (Unit::Chance, chance),
        Cell::Distribution(random) if random.is_of_truths() => (Unit::Chance, chance),
        _ => (Unit::Number, msg!("legend-mean").say(lang)),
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
                step.ending = Some(ending.say(lang));
                break None;
            }
            Node::Leaf(ending) => break Some(ending.say(lang)),
            Node::Repeat(name) => {
                break Some(msg!("branches-as-at", name = name).say(lang));
            }
            Node::Folded => break Some(msg!("branches-folded").say(lang)),
            Node::Fork { title, name, branches } => {
                let name = name.as_ref().map(|name| format!("[{name}]"));
                let words: Vec<_> =
                    name.into_iter().chain(title.iter().map(|t| t.say(lang))).collect();
                step.fork = (!words.is_empty()).then(|| words.join(" "));
                step.steps = branches.iter().map(|one| branch(one, unit, screen)).collect();
                let below = msg!("branches-below").say(lang);
                break (!addends.is_empty()).then_some(below);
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
        label: branch.label.say(screen.lang),
        ..step(&branch.tree, unit, screen)
    }
}
