#![no_main]

#[allow(dead_code)]
mod whole_runs;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whole_runs::run(bytes));
