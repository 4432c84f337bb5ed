//! Villages, through the library's public API, against plain engines that share no code with it.
//!
//! A failure prints the script. More seeds make a longer search:
//! `WOLF_SEEDS=5000 cargo test --test village`, or `WOLF_SEEDS=5000..6000` for a range of them.

mod advice;
mod best_play;
mod board;
mod branch_lists;
mod deals;
mod log_conflicts;
mod logs;
mod odds;
mod plain;
mod product;
mod random;
mod remarks;
mod rosters;
mod script;

use std::panic::{AssertUnwindSafe, catch_unwind};

fn chosen_seeds() -> Option<std::ops::Range<u64>> {
    let chosen = std::env::var("WOLF_SEEDS").ok()?;
    let (first, end) = chosen.split_once("..").unwrap_or(("0", &chosen));
    Some(first.parse().unwrap()..end.parse().unwrap())
}

/// A longer search lets the plain engines take on larger games.
fn patience(usual: usize) -> usize {
    if chosen_seeds().is_some() { 2 * usual } else { usual }
}

/// What came of one seed.
enum Verdict {
    Compared,
    /// The seed gave no case of the kind that is checked, such as a village that no deal fits.
    NoCase,
    /// Only a plain engine may say so.
    TooLarge,
}

/// Runs a check on each seed, and goes on after a failure so that one search shows them all.
fn search(usual_seeds: u64, check: impl Fn(u64) -> Verdict) {
    let seeds = chosen_seeds().unwrap_or(0..usual_seeds);
    let (mut compared, mut too_large, mut failed) = (0, 0, Vec::new());
    for seed in seeds.clone() {
        match catch_unwind(AssertUnwindSafe(|| check(seed))) {
            Ok(Verdict::Compared) => compared += 1,
            Ok(Verdict::NoCase) => {}
            Ok(Verdict::TooLarge) => too_large += 1,
            Err(_) => {
                eprintln!("that was seed {seed}");
                failed.push(seed);
            }
        }
    }
    println!("of seeds {seeds:?}, {compared} were compared and {too_large} were too large");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    assert!(compared > too_large && compared > seeds.count() / 5, "too few were compared");
}
