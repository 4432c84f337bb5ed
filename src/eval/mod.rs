//! Runs lowered programs.
//!
//! `value` is what the machine holds, `machine` runs code over all outcomes at once, and `ops` is what each
//! operation does. `spread` reads figures from what a query found, and `commands` turns them into answers.

mod commands;
mod interpreter;
mod machine;
mod ops;
mod spread;
mod value;
mod village;

pub use interpreter::{Event, File, Interpreter, Settings};
