//! The `wolf` command. All I/O, clocks and threads are here.

mod arguments;
mod assistant;
mod commands;
mod console;
mod destination;
mod editor;
mod files;
mod lsp;
mod memory;
mod monitor;
mod progress;
mod usage;

use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use clap::ColorChoice;

use crate::base::Error;
use crate::session::{Options, STACK_BYTES, Status};
use crate::text::{Lang, msg};
use arguments::Arguments;
use console::Console;
use destination::Destination;
use monitor::Monitor;

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;
const CRASHED: u8 = 101;

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(apologise));
    let arguments = Arguments::of_call().unwrap_or_else(|error| explain_call(&error));
    let options = arguments.settings.options();
    let monitor = Arc::new(Monitor::new(
        arguments.settings.time_limit,
        arguments.settings.max_memory,
        options.lang,
    ));
    let console = Console::new(
        monitor.clone(),
        options,
        arguments.settings.color,
        Destination::of(&arguments),
    );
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
        Err(_) => Error::limit(msg!("too-little-memory-to-start")),
    };
    console.complain(&error);
    console.finish(Status::Limit);
    ExitCode::from(if monitor.was_interrupted() { INTERRUPTED } else { exit_code(Status::Limit) })
}

/// Shows the help, the version or what is wrong with the call.
fn explain_call(bare: &clap::Error) -> ! {
    let lang = arguments::lang_of_call();
    let described = usage::described(lang).try_get_matches().err();
    let error = described.as_ref().unwrap_or(bare);
    if lang == Lang::En || !error.use_stderr() {
        error.exit();
    }
    let monitor = Arc::new(Monitor::new(None, memory::Bytes(usize::MAX), lang));
    let console =
        Console::new(monitor, Options { lang, ..Options::default() }, ColorChoice::Auto, None);
    exit(exit_code(console.complain(&usage::refusal(error))))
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
    let apology = msg!(
        "crash",
        version = env!("CARGO_PKG_VERSION"),
        system = format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        details = panic.to_string(),
    );
    progress::write_error(&(apology.say(arguments::lang_of_call()) + "\n"));
    exit(CRASHED)
}
