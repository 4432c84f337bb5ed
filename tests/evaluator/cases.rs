//! The scenarios in `tests/cases`, whose answers come from other programs or from hand.

use std::path::Path;
use std::process::Command;

fn passes(folder: &str) {
    passes_at(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(folder));
}

fn passes_at(path: &Path) {
    let output = Command::new(env!("CARGO_BIN_EXE_wolf")).arg("test").arg(path).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains(" passed, 0 failed"), "{said}");
    assert!(!said.lines().any(|line| line.starts_with("0 passed")), "{said}");
}

#[test]
fn articles() {
    passes("articles");
}

#[test]
fn core() {
    passes("core");
}

#[test]
fn dice() {
    passes("dice");
}

#[test]
fn village() {
    passes("village");
}

#[test]
fn solve() {
    passes("solve");
}

#[test]
fn nine() {
    passes("nine");
}

#[test]
fn abilities() {
    passes("abilities");
}

#[test]
fn log() {
    passes("log");
}

#[test]
fn faults() {
    passes("faults");
}

/// The two that take seconds are left to the benchmarks.
#[test]
fn dice_written_the_natural_way() {
    let files =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads/natural").read_dir().unwrap();
    let paths = files.map(|file| file.unwrap().path());
    paths
        .filter(|path| !path.ends_with("pity_state.wolf") && !path.ends_with("farkle_turn.wolf"))
        .for_each(|path| passes_at(&path));
}
