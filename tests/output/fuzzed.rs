//! What the fuzzer has found in whole runs.

#[path = "../../fuzz/targets/whole_runs.rs"]
mod whole_runs;

use whole_runs::{log, run};

#[test]
fn inputs_that_once_failed_pass() {
    let replay = || {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fuzz/regressions"));
        let inputs = files.unwrap().map(|entry| std::fs::read(entry.unwrap().path()).unwrap());
        assert!(inputs.inspect(|it| run(it)).inspect(|it| log(it)).count() > 0);
    };
    let thread = std::thread::Builder::new().stack_size(wolf::STACK_BYTES);
    thread.spawn(replay).unwrap().join().unwrap();
}
