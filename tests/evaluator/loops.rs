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

fn exact_answers(script: &str) -> Vec<dashu_ratio::RBig> {
    let answers = run(script).unwrap_or_else(|said| panic!("{script}\n{said}"));
    answers
        .iter()
        .map(|answer| fraction(answer, "exact").unwrap_or_else(|| panic!("{script}\n{answer}")))
        .collect()
}

#[test]
fn counters_agree_with_adding_to_the_result() {
    let forms = [
        ("fn go(s, n) = @", "go(#, n + $)", "n + $", "go(0, 2)"),
        ("fn go(s, n) = @", "go(#, $ + n)", "{last: s, count: n + $}", "go(0, 2).count"),
        (
            "fn go(r) { let s = r.at; @ }",
            "go(r with {at: #, n: r.n + $})",
            "r.n + $",
            "go({at: 0, n: 2})",
        ),
        ("fn go(s, n) = @", "go(#, n + $)", "(n + $) * 3 + 6", "(go(0, 2) / 3 - 2)"),
        ("fn go(s, m, n) = @", "go(#, m + d2, n + $)", "{a: m, b: n + $}", "go(0, 0, 2).b"),
    ];
    for seed in 0..30 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (count, (head, onward, ending, call)) =
            (random.random_range(1..6), forms[seed as usize % forms.len()]);
        let mut step = |ends: bool| {
            ((!ends).then(|| random.random_range(0..count)), random.random_range(0..3))
        };
        let moves: Moves = (0..count).map(|_| [true, false, false, false].map(&mut step)).collect();
        let arm = |(to, gain): &(Option<usize>, i64)| {
            let form = to.map_or(ending.to_owned(), |next| onward.replace('#', &next.to_string()));
            format!("1/4 => {}", form.replace('$', &gain.to_string()))
        };
        let states = moves.iter().enumerate().map(|(state, moves)| {
            format!(
                "if s == {state} {{ branch {{ {} }} }} else ",
                moves.each_ref().map(arm).join(", ")
            )
        });
        let counted = head.replace('@', &(String::from_iter(states) + "{ 0 }"));
        let found = exact_answers(&format!(
            "{counted}\nmean({call}) - 2\nvariance({call})\nP({call} <= 5)"
        ));
        assert_eq!(found, exact_answers(&script(&moves)), "seed {seed}\n{counted}");
    }
}

/// Past the threshold nothing changes the answer, so the same loop with a ceiling written in is finite.
#[test]
fn thresholds_agree_with_loops_that_stop_growing() {
    for seed in 0..16 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (times, plus, limit) =
            (random.random_range(2..4), random.random_range(0..3), random.random_range(5..200));
        let grown = format!("{times} * x + {plus}");
        let found = exact_answers(&format!(
            "fn up(x) = if d3 == 1 {{ x }} else {{ up({grown}) }}
             fn back() = if d3 == 1 {{ d4 }} else {{ let x = back(); {grown} }}
             fn plain(x) = if x >= {limit} or d3 == 1 {{ x }} else {{ plain({grown}) }}
             P(up(d4) >= {limit}); P(back() >= {limit}); P(plain(d4) >= {limit})"
        ));
        assert!(found[0] == found[2] && found[1] == found[2], "seed {seed}: {found:?}");
    }
}

/// A limit of 40 explosions moves these by far less than the margin, and leaves only finite dice.
#[test]
fn remainders_and_joint_counts_agree_with_limited_explosions() {
    let rolls = [
        "d4.compound(4@)",
        "2d3.compound(3@) - 5",
        "d3.compound(3@) - d4.compound(>= 3@)",
        "max(d4.compound(4@), d3.compound(3@))",
        "3d3.compound(3@).highest(2)",
    ];
    let forms = [
        "x // 3",
        "x mod 4",
        "round(x / 4)",
        "trunc(x / 3)",
        "ceil(x * 2 / 5)",
        "round(x, -1)",
        "x // -2 + x mod 3",
        "if x mod 2 == 0 and x > 3 { x } else { 1 }",
    ];
    let of_rolls = rolls
        .iter()
        .flat_map(|roll| forms.map(|form| format!("mean({{ let x = {roll}; {form} }})")));
    let counts = [
        "r.count(>= 3) >= 2 and r.count(1) == 1",
        "r.count(4) mod 2 == 1 and r > 7",
        "r.count(1) > 0 and r.count(2) < 2 and r.count(>= 3) < 3",
    ];
    let of_pools =
        counts.iter().map(|test| format!("P({{ let r = pool(2d4, d3).explode(>= 3@); {test} }})"));
    let of_compounds =
        ["P({ let r = 3d4.compound(4@); r.count(>= 6) > 0 and r.count(1) > 0 })".to_owned()];
    for query in of_rolls.chain(of_pools).chain(of_compounds) {
        let [endless, limited] =
            ["", ", 40"].map(|limit| exact_answers(&query.replace('@', limit))[0].to_f64().value());
        assert!((endless - limited).abs() < 1e-8, "{query}: {endless} is not {limited}");
    }
}
