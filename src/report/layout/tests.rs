//! The sum and the merged rows are checked against plain arithmetic.

use proptest::prelude::*;

use super::axis::Axis;
use super::*;
use crate::answer::{Distribution, Row};
use crate::prob::{Branch, Node, Tree};
use crate::report::number::exact;
use crate::text::Lang;
use crate::text::Message;

fn ratio(numerator: i64, denominator: u64) -> Ratio {
    Ratio::from_parts(numerator.into(), denominator.into())
}

fn worth(tree: &Tree) -> Ratio {
    exact(tree.worth.as_ref().unwrap()).unwrap().clone()
}

fn tree(worth: Ratio, node: Node) -> Tree {
    Tree { worth: Some(Quantity::Exact(worth)), node }
}

fn leaf(worth: i64) -> Tree {
    tree(worth.into(), Node::Leaf(Message::default()))
}

fn fork(weighted: Vec<(i64, Tree)>) -> Tree {
    let total: i64 = weighted.iter().map(|(weight, _)| weight).sum();
    let mut sum = Ratio::ZERO;
    let branches = weighted.into_iter().map(|(weight, tree)| {
        let chance = ratio(weight, total as u64);
        sum += &chance * worth(&tree);
        Branch { label: Message::default(), chance: Quantity::Exact(chance), tree }
    });
    let node = Node::Fork { title: None, name: None, branches: branches.collect() };
    tree(sum, node)
}

fn any_tree() -> impl Strategy<Value = Tree> {
    let folded =
        (-9..9i64, 1..9u64).prop_map(|(top, bottom)| tree(ratio(top, bottom), Node::Folded));
    prop_oneof![(-2..3i64).prop_map(leaf), folded].prop_recursive(5, 80, 4, |inner| {
        let plus = (-2..3i64, inner.clone()).prop_map(|(amount, rest)| {
            let amount = Ratio::from(amount);
            tree(&amount + worth(&rest), Node::Plus(Quantity::Exact(amount), Box::new(rest)))
        });
        prop_oneof![3 => prop::collection::vec((1..5i64, inner), 1..5).prop_map(fork), 1 => plus]
    })
}

/// Works out sums of products, innermost brackets first.
fn calculate(text: &str) -> Ratio {
    if let Some((before, after)) = text.split_once(')') {
        let (before, inside) = before.rsplit_once('(').unwrap();
        return calculate(&format!("{before}{}{after}", calculate(inside)));
    }
    let product = |term: &str| {
        term.split(" * ")
            .fold(Ratio::ONE, |product, factor| product * factor.parse::<Ratio>().unwrap())
    };
    text.split(" + ").fold(Ratio::ZERO, |sum, term| sum + product(term))
}

#[test]
fn a_sum_leaves_out_lost_branches_and_factors_of_one() {
    let even = || fork(vec![(1, leaf(1)), (1, leaf(0))]);
    let gidora = fork(vec![(2, fork(vec![(1, leaf(1)), (1, even())])), (1, even())]);
    assert_eq!(written_sum(&gidora).unwrap(), "2/3 * (1/2 + 1/2 * 1/2) + 1/3 * 1/2 = 2/3");
}

#[test]
fn branches_that_do_not_add_up_to_their_worth_get_no_sum() {
    let node = fork(vec![(1, leaf(1)), (1, leaf(3))]).node;
    assert_eq!(written_sum(&tree(ratio(1, 2), node)), None);
}

/// Weights on the values from `first` up, of which only `listed` get rows.
#[derive(Clone, Debug)]
struct Weights {
    first: i64,
    weights: Vec<i64>,
    listed: std::ops::Range<usize>,
}

impl Weights {
    fn chance(&self, low: i64, high: i64) -> Ratio {
        let inside =
            (self.first..).zip(&self.weights).filter(|(value, _)| (low..=high).contains(value));
        ratio(inside.map(|(_, weight)| weight).sum(), self.weights.iter().sum::<i64>() as u64)
    }

    fn distribution(&self) -> Distribution {
        let [start, end] = [self.listed.start, self.listed.end].map(|at| self.first + at as i64);
        let rows = (start..end).map(|value| Row {
            value: Shown::Number(Quantity::Exact(value.into())),
            chance: Quantity::Exact(self.chance(value, value)),
            at_least: Some(Quantity::Exact(self.chance(value, i64::MAX))),
        });
        let rest = |chance: Ratio| (!chance.is_zero()).then_some(Quantity::Exact(chance));
        Distribution {
            rows: rows.collect(),
            rest_below: rest(self.chance(i64::MIN, start - 1)),
            rest_above: rest(self.chance(end, i64::MAX)),
            unresolved: None,
            moments: None,
        }
    }
}

fn any_weights() -> impl Strategy<Value = Weights> {
    let length = prop_oneof![6..12usize, 150..500usize];
    (-20..20i64, length, 0..7u32, 0..3usize, 0..3usize).prop_map(
        |(first, length, peak, below, above)| {
            let weights =
                (0..length).map(|at| (1 + at.min(length - at) as i64).pow(peak)).collect();
            Weights { first, weights, listed: below..length - above }
        },
    )
}

/// The least and the greatest value that a row's name stands for.
fn named_range(key: &str) -> (i64, i64) {
    match key.split(' ').collect::<Vec<_>>()[..] {
        ["<", value] => (i64::MIN, value.parse::<i64>().unwrap() - 1),
        [">", value] => (value.parse::<i64>().unwrap() + 1, i64::MAX),
        [low, "to", high] => (low.parse().unwrap(), high.parse().unwrap()),
        _ => (key.parse().unwrap(), key.parse().unwrap()),
    }
}

fn holds(quantity: &Quantity, value: &Ratio) -> bool {
    match quantity {
        Quantity::Exact(exact) => exact == value,
        Quantity::Interval { low, high } => {
            low.as_ref() <= Some(value) && Some(value) <= high.as_ref()
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_written_sum_is_true(trees in prop::collection::vec((1..5i64, any_tree()), 2..4)) {
        let root = fork(trees);
        let trivial = format!("{0} = {0}", worth(&root));
        let sum = written_sum(&root).unwrap_or(trivial);
        let (left, right) = sum.split_once(" = ").unwrap();
        prop_assert_eq!((calculate(left), calculate(right)), (worth(&root), worth(&root)));
    }

    #[test]
    fn lined_up_rows_hold_the_chances_that_they_name(all in prop::collection::vec(any_weights(), 1..3)) {
        let randoms: Vec<_> = all.iter().map(Weights::distribution).collect();
        let screen = Screen::new(Lang::En, Default::default());
        let axis = Axis::of(&randoms.iter().collect::<Vec<_>>(), &screen);
        prop_assert!(axis.keys.len() <= 202 && (all.len() > 1 || !axis.overruns));
        for (index, weights) in all.iter().enumerate() {
            let mut total = Ratio::ZERO;
            for (row, key) in axis.keys.iter().enumerate() {
                let (low, high) = named_range(&screen.key(key));
                let chance = &axis.chances[index][row];
                prop_assert!(holds(chance, &weights.chance(low, high)));
                prop_assert!(holds(&axis.at_least[index][row], &weights.chance(low, i64::MAX)));
                prop_assert!(axis.overruns || exact(chance).is_some());
                total += weights.chance(low, high);
            }
            prop_assert!(total.is_one() || axis.overruns);
        }
    }
}
