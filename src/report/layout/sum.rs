//! A branch list as one line of arithmetic, which wolf itself would find true.

use crate::prob::{Branch, Node, Ratio, Tree};
use crate::report::number::{self, exact};

/// A longer sum is written with its deepest forks as their worths.
const READABLE_LENGTH: usize = 240;
/// The first fork alone may take this much.
const MOST_LENGTH: usize = 1200;
const MOST_DEPTH: usize = 12;

/// Such as `2/3 * (1/2 + 1/2 * 1/2) + 1/3 * 1/2 = 2/3`.
/// Absent if there is nothing to add up, or if it cannot be written with whole, exact fractions.
pub fn written_sum(tree: &Tree) -> Option<String> {
    let worth = Sum::number(exact(tree.worth.as_ref()?)?)?;
    let sums = (1..=MOST_DEPTH).rev().filter_map(|depth| Sum::of(tree, depth));
    let mut sums = sums.filter(|sum| sum.text != worth.text && sum.text.len() <= MOST_LENGTH);
    let mut sum = sums.next()?;
    while sum.text.len() > READABLE_LENGTH
        && let Some(shorter) = sums.next()
    {
        sum = shorter;
    }
    Some(format!("{} = {}", sum.text, worth.text))
}

/// Arithmetic with the value that it really has.
struct Sum {
    text: String,
    value: Ratio,
    /// Whether it needs brackets to stand in a product.
    is_loose: bool,
}

impl Sum {
    /// The tree's worth, worked out `depth` forks deep where the parts do add up to it.
    fn of(tree: &Tree, depth: usize) -> Option<Self> {
        let worth = exact(tree.worth.as_ref()?)?;
        let terms = match &tree.node {
            _ if depth == 0 => None,
            Node::Fork { branches, .. } => {
                let depth = depth - usize::from(branches.len() > 1);
                branches.iter().map(|branch| Self::term(branch, depth)).collect()
            }
            Node::Plus(amount, rest) => {
                [exact(amount).and_then(Self::number), Self::of(rest, depth)].into_iter().collect()
            }
            Node::Leaf(_) | Node::Repeat(_) | Node::Folded => None,
        };
        terms.map(Self::total).filter(|sum| sum.value == *worth).or_else(|| Self::number(worth))
    }

    fn number(value: &Ratio) -> Option<Self> {
        let text = number::whole_fraction(value, MOST_LENGTH)?;
        Some(Self { text, value: value.clone(), is_loose: *value < Ratio::ZERO })
    }

    fn term(branch: &Branch, depth: usize) -> Option<Self> {
        let chance = Self::number(exact(&branch.chance)?)?;
        let worth = Self::of(&branch.tree, depth)?;
        Some(if chance.value.is_one() {
            worth
        } else if worth.text == "1" {
            chance
        } else {
            let factor = if worth.is_loose { format!("({})", worth.text) } else { worth.text };
            let text = format!("{} * {factor}", chance.text);
            Self { text, value: chance.value * worth.value, is_loose: false }
        })
    }

    fn total(mut terms: Vec<Self>) -> Self {
        terms.retain(|term| !term.value.is_zero());
        let texts: Vec<_> = terms.iter().map(|term| term.text.as_str()).collect();
        Self {
            text: if texts.is_empty() { "0".to_owned() } else { texts.join(" + ") },
            value: terms.iter().fold(Ratio::ZERO, |total, term| total + &term.value),
            is_loose: terms.len() > 1 || terms.iter().any(|term| term.is_loose),
        }
    }
}
