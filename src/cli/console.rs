//! Standard output for answers, and standard error for all else.

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::Arc;

use anstream::AutoStream;
use clap::ColorChoice;

use super::files;
use super::monitor::Monitor;
use crate::base::{Error, Result};
use crate::session::imports::cause;
use crate::session::repl::Host;
use crate::session::{Diagnostic, Output, Status};

#[derive(Clone)]
pub struct Console {
    pub monitor: Arc<Monitor>,
    pub color_answers: bool,
    pub color_diagnostics: bool,
}

impl Console {
    pub fn new(monitor: Arc<Monitor>, color: ColorChoice) -> Self {
        let decide = |by_stream: anstream::ColorChoice| match color {
            ColorChoice::Auto => by_stream != anstream::ColorChoice::Never,
            chosen => chosen == ColorChoice::Always,
        };
        let color_answers = decide(AutoStream::choice(&io::stdout()));
        Self {
            monitor,
            color_answers,
            color_diagnostics: decide(AutoStream::choice(&io::stderr())),
        }
    }

    /// Ends the process if the text cannot be written, since nothing after it could be either.
    pub fn print(&self, text: &str) {
        self.print_or_end(text, Status::Done);
    }

    /// As `print`, with the status to end on if the reader has gone away.
    pub fn print_or_end(&self, text: &str, status: Status) {
        let mut stdout = AutoStream::always(io::stdout());
        match self
            .without_progress(|| stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
        {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                super::exit(super::exit_code(status))
            }
            Err(error) => {
                let status = self.complain(&Error::mistake(format!(
                    "cannot write the answers: {}",
                    cause(&error)
                )));
                super::exit(super::exit_code(status));
            }
        }
    }

    pub fn remark(&self, text: &str) {
        self.without_progress(|| write_error(&format!("{}\n", text.trim_end())));
    }

    /// Shows an error that has no place in a script, and gives the status that it calls for.
    pub fn complain(&self, error: &Error) -> Status {
        self.remark(&Diagnostic::without_place(error, self.color_diagnostics).to_string());
        Status::after(error)
    }

    pub fn output(&self, output: Output) {
        match output {
            Output::Answer(text) => self.print(&text),
            Output::Diagnostic(diagnostic) => self.remark(&diagnostic.to_string()),
        }
    }

    fn without_progress<T>(&self, write: impl FnOnce() -> T) -> T {
        let working = self.monitor.progress.hide();
        let result = write();
        if working {
            self.monitor.progress.start();
        }
        result
    }
}

/// If standard error is gone there is nowhere left to say so.
pub fn write_error(text: &str) {
    let _ = AutoStream::always(io::stderr()).write_all(text.as_bytes());
}

impl Host for &Console {
    fn show(&mut self, output: Output) {
        self.output(output);
    }

    fn say(&mut self, text: &str) {
        self.remark(text);
    }

    fn read(&mut self, path: &Path) -> Result<String> {
        files::read(path)
    }

    fn write(&mut self, path: &Path, text: &str, replace: bool) -> Result<bool> {
        files::write(path, text, replace)
    }
}
