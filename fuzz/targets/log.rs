#![no_main]

mod whole_runs;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| whole_runs::log(bytes));
