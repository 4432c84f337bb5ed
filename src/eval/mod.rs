//! Runs lowered programs.
//!
//! `value` is what the machine holds, `machine` runs code over all outcomes at once, and `ops` is what each
//! operation does, and `library` each built-in function. `reading` keeps many questions about one throw from multiplying
//! the outcomes. `spread` reads figures from what a query found, and `commands` turns them into answers.

mod commands;
mod interpreter;
mod library;
mod machine;
mod ops;
mod reading;
mod spread;
mod value;
mod village;

pub use interpreter::{Event, File, Interpreter, Settings};
