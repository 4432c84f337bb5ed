//! The `wolf` command. All I/O, clocks and threads are here.

mod arguments;
mod commands;
mod console;
mod editor;
mod files;
mod memory;
mod monitor;
mod progress;

use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use clap::Parser;

use crate::base::Error;
use crate::session::{STACK_BYTES, Status};
use arguments::Arguments;
use console::Console;
use monitor::Monitor;

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;
const CRASHED: u8 = 101;

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(apologise));
    let arguments = Arguments::parse();
    let monitor =
        Arc::new(Monitor::new(arguments.settings.time_limit, arguments.settings.max_memory));
    let console = Console::new(monitor.clone(), arguments.settings.color);
    let keys = monitor.clone();
    // If this fails, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || keys.interrupt());

    // The work needs a deep stack, which leaves this thread free to enforce the limits.
    let worker = console.clone();
    let started = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let status = commands::run(arguments, &worker);
        exit(if worker.monitor.was_interrupted() { INTERRUPTED } else { exit_code(status) })
    });
    let error = match started {
        Ok(_) => monitor.oversee(),
        Err(_) => Error::limit("there is too little memory for wolf to start"),
    };
    console.complain(&error);
    ExitCode::from(if monitor.was_interrupted() { INTERRUPTED } else { exit_code(Status::Limit) })
}

fn exit_code(status: Status) -> u8 {
    match status {
        Status::Done => 0,
        Status::AssertFailed => 1,
        Status::Mistake => 2,
        Status::Limit => 3,
    }
}

fn exit(code: u8) -> ! {
    std::process::exit(code.into())
}

fn apologise(panic: &std::panic::PanicHookInfo) {
    console::write_error(&format!(
        "Sorry, wolf has crashed. This is a fault in wolf, not in your script.\n\
         Please report it to wolf's maintainers, with the script and these lines:\n\n\
         wolf {} on {} {}\n{panic}\n",
        env!("CARGO_PKG_VERSION"),
        std::env::consts::OS,
        std::env::consts::ARCH,
    ));
    exit(CRASHED)
}
