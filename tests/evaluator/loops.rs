//! Random loops with cycles, checked against running them step by step in floats.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{fraction, run};

/// For each state and each face of a d4: the next state or the end, and what is added.
type Moves = Vec<[(Option<usize>, i64); 4]>;

fn script(moves: &Moves) -> String {
    let arm = |(to, gain): &(Option<usize>, i64)| match to {
        Some(next) if *gain == 0 => format!("1/4 => walk({next})"),
        Some(next) => format!("1/4 => {gain} + walk({next})"),
        None => format!("1/4 => {gain}"),
    };
    let states = moves.iter().enumerate().map(|(state, moves)| {
        format!("if s == {state} {{ branch {{ {} }} }} else ", moves.each_ref().map(arm).join(", "))
    });
    format!(
        "fn walk(s) = {}{{ 0 }}\nmean(walk(0))\nvariance(walk(0))\nP(walk(0) <= 3)\n",
        states.collect::<String>()
    )
}

fn totals(moves: &Moves) -> BTreeMap<i64, f64> {
    let (mut ended, mut going) = (BTreeMap::new(), BTreeMap::from([((0, 0), 1.0)]));
    while !going.is_empty() {
        for ((state, so_far), chance) in
            std::mem::take(&mut going).into_iter().filter(|entry| entry.1 > 1e-17)
        {
            for (to, gain) in moves[state] {
                match to {
                    Some(next) => *going.entry((next, so_far + gain)).or_default() += chance / 4.0,
                    None => *ended.entry(so_far + gain).or_default() += chance / 4.0,
                }
            }
        }
    }
    ended
}

#[test]
fn loops_agree_with_stepping_through_them() {
    for seed in 0..48 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let states = random.random_range(1..16);
        // Loops that only end somewhere, that add, that take away, and that do both.
        let gains = [0..1, 0..3, -2..1, 0..2, 0..1, -1..2][seed as usize % 6].clone();
        let mut step = |ends: bool| match ends {
            true => (None, random.random_range(-2..6)),
            false => (Some(random.random_range(0..states)), random.random_range(gains.clone())),
        };
        let moves: Moves =
            (0..states).map(|state| [true, state % 2 == 0, false, false].map(&mut step)).collect();
        let (script, totals) = (script(&moves), totals(&moves));
        let average = |of: &dyn Fn(f64) -> f64| {
            totals.iter().map(|(total, chance)| of(*total as f64) * chance).sum::<f64>()
        };
        let mean = average(&|total| total);
        let expected = [
            mean,
            average(&|total| (total - mean).powi(2)),
            average(&|total| f64::from(total <= 3.0)),
        ];
        let answers = run(&script).unwrap_or_else(|said| panic!("seed {seed}\n{script}{said}"));
        for (at, expected) in expected.into_iter().enumerate() {
            let fields = if at == 2 && seed % 6 == 5 && answers[at]["exact"].is_null() {
                ["low", "high"]
            } else {
                ["exact"; 2]
            };
            for field in fields {
                let found = fraction(&answers[at], field)
                    .unwrap_or_else(|| panic!("seed {seed}\n{script}{}", answers[at]));
                assert!(
                    (found.to_f64().value() - expected).abs() < 1e-8,
                    "seed {seed}\n{script}{} is not {expected}",
                    answers[at]
                );
            }
        }
    }
}

/// No hit can matter past the health that is left, so capping the die changes nothing and makes it finite.
#[test]
fn loops_on_unlimited_dice_agree_with_the_same_loops_on_capped_dice() {
    let passes = [
        "fight(health - @)",
        "fight(health - d2 - @ + 1)",
        "fight(min(health - @ + 2, 12))",
        "{ let rested = health + 1; fight(min(rested - @, 12)) }",
        "fight(if flip(1/3) { health } else { health - @ })",
        "fight(hurt(health, @))",
        "fight(max(0, health - @))",
    ];
    for pass in passes {
        let answers = ["d4!", "min(d4!, 20)"].map(|hit| {
            let pass = pass.replace('@', hit);
            let script = format!(
                "fn hurt(health, hit) = if hit == 1 {{ health }} else {{ health - hit }}
                 fn fight(health) = if health <= 0 {{ 0 }} else {{ 1 + {pass} }}
                 mean(fight(12))"
            );
            fraction(&run(&script).unwrap_or_else(|said| panic!("{script}\n{said}"))[0], "exact")
        });
        assert!(answers[0].is_some() && answers[0] == answers[1], "{pass}: {answers:?}");
    }
}
