//! Random recipes, checked against long truncated lists of floats.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::prob::{Chain, Gain, Move, Nat, State};

type Plain = BTreeMap<i64, f64>;

fn combined(a: &Plain, b: &Plain, operation: fn(i64, i64) -> i64) -> Plain {
    let mut result = Plain::new();
    for (x, p) in a {
        for (y, q) in b.iter().filter(|(_, q)| p * *q > 1e-22) {
            *result.entry(operation(*x, *y)).or_default() += p * q;
        }
    }
    result
}

/// A chain of two states, in which each state ends with chance at least a half.
fn random_chain(random: &mut ChaCha8Rng) -> (Law, Plain) {
    let mut state = || {
        let targets = [None, None, Some(random.random_range(0..2)), Some(1)];
        let moves = targets.map(|to| (to, random.random_range(i64::from(to.is_some()) - 1..3)));
        moves.to_vec()
    };
    let table = [state(), state()];
    let (mut ended, mut going) = (Plain::new(), BTreeMap::from([((0, 0), 1.0)]));
    for _ in 0..70 {
        for ((at, so_far), chance) in std::mem::take(&mut going) {
            for (to, gain) in &table[at] {
                match to {
                    Some(next) => *going.entry((*next, so_far + gain)).or_default() += chance / 4.0,
                    None => *ended.entry(so_far + gain).or_default() += chance / 4.0,
                }
            }
        }
    }
    let states = table.map(|moves| State {
        total: Nat::from(4_u8),
        moves: moves
            .into_iter()
            .map(|(to, gain)| Move { to, ways: Nat::ONE, gain: Gain::Fixed(gain) })
            .collect(),
    });
    (Chain::total(states.to_vec(), Weight::ONE).unwrap(), ended)
}

fn random_law(depth: usize, random: &mut ChaCha8Rng, budget: &Budget) -> (Law, Plain) {
    if depth == 0 {
        if random.random_bool(0.6) {
            return random_chain(random);
        }
        let (low, sides) = (random.random_range(-3..3), random.random_range(1..6_usize));
        let plain = (0..sides).map(|face| (low + face as i64, 1.0 / sides as f64)).collect();
        return (Law::from_table(Table::new(low, vec![Nat::ONE; sides], sides.into())), plain);
    }
    let (a, plain_a) = random_law(depth - 1, random, budget);
    let (b, plain_b) = random_law(random.random_range(0..depth), random, budget);
    match random.random_range(0..7) {
        0 => (a.plus(&b, budget).unwrap(), combined(&plain_a, &plain_b, |x, y| x + y)),
        1 => (
            a.plus(&b.scaled(-1).unwrap(), budget).unwrap(),
            combined(&plain_a, &plain_b, |x, y| x - y),
        ),
        2 => (a.larger(&b, budget).unwrap(), combined(&plain_a, &plain_b, i64::max)),
        3 => (a.smaller(&b, budget).unwrap(), combined(&plain_a, &plain_b, i64::min)),
        4 => (a.scaled(-2).unwrap(), combined(&plain_a, &Plain::from([(-2, 1.0)]), |x, y| x * y)),
        5 => (Law::sum([(a, 2)], budget).unwrap(), combined(&plain_a, &plain_a, |x, y| x + y)),
        _ => match a.within(Bounds::at_least(1), budget).unwrap() {
            Some((chance, part)) => {
                let chance = chance.ratio().to_f64().value();
                (part, plain_a.range(1..).map(|(value, share)| (*value, share / chance)).collect())
            }
            None => (b, plain_b),
        },
    }
}

#[test]
fn recipes_agree_with_plain_lists() {
    let budget = Budget::default();
    let close =
        |exact: crate::prob::Ratio, plain: f64| (exact.to_f64().value() - plain).abs() < 1e-9;
    for seed in 0..300 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (law, plain) = random_law(2, &mut random, &budget);
        let average =
            |power| plain.iter().map(|(value, chance)| (*value as f64).powi(power) * chance).sum();
        for law in [law.worked_out(&budget).unwrap(), law] {
            let moments = law.moments(&budget).unwrap();
            assert!(
                close(moments.square(), average(2)) && close(moments.mean, average(1)),
                "seed {seed}"
            );
            for limit in [-20, -3, 0, 2, 25] {
                let chance = law.at_most(limit, &budget).unwrap().ratio();
                assert!(
                    close(chance, plain.range(..=limit).map(|entry| entry.1).sum()),
                    "seed {seed} at {limit}"
                );
            }
        }
    }
}
