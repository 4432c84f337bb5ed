//! Random games with cycles, checked against looking further and further ahead in floats.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{fraction, run};

/// For each face of a d4: what is won, and the next state with whether the turn passes.
type Move = [(i32, Option<(usize, bool)>); 4];

fn script(states: &[(bool, Vec<Move>)]) -> String {
    let arm = |(gain, next): &(i32, Option<(usize, bool)>)| match next {
        None => format!("1/4 => {gain}"),
        Some((next, false)) => format!("1/4 => {gain} + worth({next})"),
        Some((next, true)) => format!("1/4 => {gain} + 1 - worth({next})"),
    };
    let state = |(at, (takes_largest, moves)): (usize, &(bool, Vec<Move>))| {
        let means = moves
            .iter()
            .map(|faces| format!("mean(branch {{ {} }})", faces.each_ref().map(arm).join(", ")));
        format!(
            "if s == {at} {{ {}([{}]) }} else ",
            if *takes_largest { "max" } else { "min" },
            Vec::from_iter(means).join(", ")
        )
    };
    let asked = (0..states.len()).map(|state| format!("worth({state})\n"));
    format!(
        "fn worth(s) = {}{{ 0 }}\n{}",
        String::from_iter(states.iter().enumerate().map(state)),
        String::from_iter(asked)
    )
}

#[test]
fn best_play_agrees_with_value_iteration() {
    for seed in 0..60 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let count = random.random_range(1..16);
        let mut states: Vec<(bool, Vec<Move>)> = Vec::new();
        for _ in 0..count {
            let (takes_largest, moves) = (random.random(), random.random_range(1..4));
            let mut face = |ends: bool| {
                (
                    random.random_range(-3..4),
                    (!ends).then(|| (random.random_range(0..count), random.random())),
                )
            };
            states.push((
                takes_largest,
                (0..moves).map(|_| [true, false, false, false].map(&mut face)).collect(),
            ));
        }
        let mut worths = vec![0.0; count];
        for _ in 0..200 {
            let onward = |(next, passes): (usize, bool)| {
                if passes { 1.0 - worths[next] } else { worths[next] }
            };
            let mean = |faces: &Move| {
                faces
                    .iter()
                    .map(|(gain, next)| f64::from(*gain) + next.map_or(0.0, onward))
                    .sum::<f64>()
                    / 4.0
            };
            let best = |(takes_largest, moves): &(bool, Vec<Move>)| {
                moves
                    .iter()
                    .map(mean)
                    .reduce(if *takes_largest { f64::max } else { f64::min })
                    .unwrap()
            };
            worths = states.iter().map(best).collect();
        }
        let script = script(&states);
        let answers = run(&script).unwrap_or_else(|said| panic!("seed {seed}\n{script}{said}"));
        assert_eq!(answers.len(), count);
        for (answer, worth) in answers.iter().zip(worths) {
            let found = fraction(answer, "exact").unwrap().to_f64().value();
            assert!((found - worth).abs() < 1e-9, "seed {seed}\n{script}{answer} is not {worth}");
        }
    }
}

#[test]
fn a_cycle_with_no_single_finite_answer_is_refused() {
    for body in [
        "max(1/2, mean(if flip(1/2) { v() } else { v() }))",
        "max(0, mean(d6 + v()))",
        "mean(if flip(1/2) { 1 } else { 3 * v() })",
        "mean(if flip(1/2) { 1 - v() } else { 1 - v() })",
    ] {
        let said = run(&format!("fn v() = {body}\nv()")).unwrap_err();
        assert!(said.contains("no single finite answer"), "{body}: {said}");
    }
    for body in ["mean(if v() > 3 { d6 } else { 1 })", "mean(d6 * v() * v())", "variance(d6 + v())"]
    {
        let said = run(&format!("fn v() = {body}\nv()")).unwrap_err();
        assert!(said.contains("still being worked out"), "{body}: {said}");
    }
}

#[test]
fn explain_gives_the_best_choice_in_each_state() {
    let rows = |script: &str| run(script).unwrap()[0]["rows"].to_string();
    let stopping = rows("fn game() = mean(max(d6, game() - 1))\nexplain game()");
    assert!(
        stopping.contains("game(): d6 = 2") && stopping.contains("d6 or game() - 1"),
        "{stopping}"
    );
    let looped = rows(
        "fn v(n) = if n == 0 { 0 } else { max([mean(d(s) - s * s / 12 + v(n - 1)) for s in 1..6]) }\nexplain v(2)",
    );
    assert_eq!(looped.matches("s = 3").count(), 2, "{looped}");
}
