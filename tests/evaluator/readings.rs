//! Random ways of reading large pools and long lists, checked against the same text on each outcome written out.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{fraction, run};

/// In all of these, `#` is a small number, `N` a number of the same rolls, and `C` a truth of them.
const NUMBERS: &[&str] = &[
    "(N + N)",
    "(N * N)",
    "max(N, N)",
    "(N // #)",
    "abs(N - #)",
    "(if C { N } else { N })",
    "(if C { N + d2 } else { # })",
    "{a: N, b: N}.a",
    "twice(N)",
    "(if flip(1/3) { N } else { N })",
];
const TRUTHS: &[&str] =
    &["N >= #", "N == #", "N < N", "(N > # and N <= #)", "(N in 2..# or not N > N)"];

const OF_A_POOL: &[&str] = &[
    "r.sorted()[#]",
    "reversed(r.sorted())[#]",
    "sum(r.sorted()[2..#])",
    "r.count(#)",
    "r.unique().len()",
    "sum(r.unique())",
    "r.unique()[1]",
    "r.filter(> #).sorted().len()",
    "r.map(x -> x mod 3).largest_set()",
    "r.map(x -> 9 - x).highest(2).sum()",
    "r.map(x -> x // 2).longest_run()",
    "r.map(x -> x / 2).longest_run()",
    "sum([r.count(f) // 2 for f in 1..8])",
    "sum([x * x for x in r if x != #])",
    "sum([x for x in r if r.count(x) == 1])",
    "sum([12 / r.count(x) for x in r.unique()])",
    "count([r.count(f) for f in 1..8], >= 2)",
    "len([f for f in 1..8 if f in r and f + 1 in r])",
    "max([f * r.count(f) for f in 1..8])",
    "max([0] + [f for f in 1..8 if r.count(f) >= 2])",
    "max([x mod 5 for x in r])",
    "min([9] + [x * 2 for x in r if x > #])",
    "min([abs(x - #) for x in r if x > 0])",
    "len(unique([x // 3 for x in r if x != #]))",
    "largest_set([{low: x < 5} for x in r])",
    "sum(highest([7 - x for x in r], 2))",
    "count([p[1] < p[2] for p in zip(r.sorted(), r.sorted()[2..4])], true)",
    "max_by(1..8, f -> r.count(f))",
    "min_by(r, x -> abs(x - #))",
    "(if all([x > 1 for x in r]) { 1 } else { 0 })",
    "(if any([x == # for x in r]) { 2 } else { 0 })",
    "(if r.sorted()[1..3] == [1, 1, 2] { 9 } else { 0 })",
    "fold(r, 0, (s, x) -> if x > s { s + 1 } else { s })",
    "fold(reversed(r.sorted()), #, (s, x) -> if x <= s { s - x } else { s + 1 })",
    "fold(r.sorted()[2..4], d2, (s, x) -> (2 * s + x) mod 5)",
    "fold(r.filter(> 2).sorted(), 0, (s, x) -> if flip(1/x) { s + 1 } else { s })",
    "fold_faces(r, 0, (s, face, n) -> (s * n + face) mod 7)",
    "fold_faces_down([r, r.highest(2)], 0, (s, face, n, top) -> (2 * s + n - top) mod 5)",
];

const OF_A_LIST: &[&str] = &[
    "sum(r)",
    "max(r)",
    "(max(r) - min(r))",
    "r[#]",
    "r[r[1]]",
    "count(r, >= 3)",
    "count([r[i] < r[i + 1] for i in 1..5], true)",
    "len([i for i in 1..4 if r[i] > 1 and r[i + 1] > 1 and r[i + 2] > 1])",
    "max([r[i] + r[i + 1] for i in 1..5])",
    "sum([p[1] * p[2] for p in zip(r, reversed(r))])",
    "fold(r, 0, (s, x) -> if x > s { x } else { s - 1 })",
    "pool(r).highest(3).sum()",
    "sorted(r)[#]",
    "largest_set(r)",
];

/// With these alone a list is made a pool.
const IN_ANY_ORDER: &[&str] = &[
    "(sum(r) - max(r))",
    "(min(r) + count(r, >= 3))",
    "sorted(r)[#]",
    "(len(unique(r)) + longest_run(r))",
    "sum([x * x for x in r if x < max(r)])",
    "sum(r.map(x -> x // 2))",
    "len(r.filter(x -> x > #))",
    "(if # in r { sum(r) } else { 0 })",
];

fn expand(form: &str, atoms: &[&str], depth: usize, random: &mut ChaCha8Rng) -> String {
    let piece = |letter: char| match letter {
        '#' => random.random_range(1..5).to_string(),
        'C' => expand(TRUTHS.choose(random).unwrap(), atoms, depth.saturating_sub(1), random),
        'N' => {
            let forms = if depth == 0 { atoms } else { NUMBERS };
            expand(forms.choose(random).unwrap(), atoms, depth.saturating_sub(1), random)
        }
        other => other.to_string(),
    };
    form.chars().map(piece).collect()
}

/// Every way to take one face of each die, as wolf's `pick`. `keeps` may sort it, or leave it out.
fn written_out(dice: &[&[i64]], keeps: impl Fn(&[usize], &mut Vec<i64>) -> bool) -> String {
    let mut ways: BTreeMap<Vec<i64>, usize> = BTreeMap::new();
    for mut number in 0..dice.iter().map(|die| die.len()).product() {
        let place = |die: &&[i64]| (number % die.len(), number /= die.len()).0;
        let places: Vec<usize> = dice.iter().map(place).collect();
        let mut faces = dice.iter().zip(&places).map(|(die, place)| die[*place]).collect();
        if keeps(&places, &mut faces) {
            *ways.entry(faces).or_default() += 1;
        }
    }
    format!("pick({:?}, {:?})", Vec::from_iter(ways.keys()), Vec::from_iter(ways.values()))
}

/// Each form is tried by itself, where nothing else mentions the rolls, and then in random company.
fn check(kinds: &[(&str, String)], atoms: &[&str], mixtures: usize) {
    for seed in 0..atoms.len() + mixtures {
        let mut random = ChaCha8Rng::seed_from_u64(seed as u64);
        let (rolled, listed) = kinds.choose(&mut random).unwrap();
        let body = expand(atoms.get(seed).unwrap_or(&"N"), atoms, 1 + seed % 2, &mut random);
        let functions = format!("fn twice(x) = x + x\nfn f(r) = {body}");
        let script = format!("{functions}\nmean(f({rolled}))\nP(f({rolled}) mod 3 == 1)");
        let one_by_one = format!("{functions}\nlet n = f({listed})\nmean(n)\nP(n mod 3 == 1)");
        let [fast, plain] = [&script, &one_by_one].map(|text| {
            let answers = run(text).unwrap_or_else(|said| panic!("{script}\n{said}"));
            Vec::from_iter(answers.iter().map(|answer| fraction(answer, "exact").unwrap()))
        });
        assert_eq!(fast, plain, "seed {seed}\n{script}");
    }
}

#[test]
fn large_pools_agree_with_every_handful() {
    let (d8, d6, loaded) =
        (&[1, 2, 3, 4, 5, 6, 7, 8][..], &[1, 2, 3, 4, 5, 6][..], &[1, 1, 2, 3, 5, 6, 7, 8, 9][..]);
    let deck = &[1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 6, 7, 8, 9, 10, 11][..];
    let sorted = |_: &[usize], faces: &mut Vec<i64>| (faces.sort(), true).1;
    let kinds = [
        ("5d8", written_out(&[d8; 5], sorted)),
        ("pool(2d8, 3d6)", written_out(&[d8, d8, d6, d6, d6], sorted)),
        ("dice(5, [1, 1, 2, 3, 5, 6, 7, 8, 9])", written_out(&[loaded; 5], sorted)),
        (
            &format!("draw({deck:?}, 4)"),
            written_out(&[deck; 4], |places, _| places.is_sorted_by(|a, b| a < b)),
        ),
    ];
    check(&kinds.map(|(rolled, listed)| (rolled, format!("pool({listed})"))), OF_A_POOL, 40);
}

#[test]
fn lists_of_rolls_agree_with_every_combination() {
    let (d4, d3, two) = (&[1, 2, 3, 4][..], &[2, 3, 4][..], &[2, 3, 3, 4][..]);
    let kinds = [
        ("[d4 for i in 1..6]", written_out(&[d4; 6], |_, _| true)),
        (
            "[d4, d3 + 1, 2d2, pick(1..4), 5 - d4, d4]",
            written_out(&[d4, d3, two, d4, d4, d4], |_, _| true),
        ),
    ];
    check(&kinds, OF_A_LIST, 12);
    check(&kinds[..1], IN_ANY_ORDER, 12);
}

#[test]
fn shuffled_decks_agree_with_every_order() {
    let deck = &[1, 1, 2, 3, 3, 3, 4][..];
    let takes_each_once = |places: &[usize], _: &mut Vec<i64>| {
        places.iter().enumerate().all(|(at, place)| !places[..at].contains(place))
    };
    let orders = written_out(&[deck; 6], takes_each_once);
    check(&[(&format!("shuffle({deck:?})[2..7]"), orders)], OF_A_LIST, 12);
}
