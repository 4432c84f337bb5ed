//! Standard output for answers, and standard error for all else.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anstream::AutoStream;
use clap::ColorChoice;

use super::destination::Destination;
use super::files;
use super::monitor::Monitor;
use super::progress::write_error;
use crate::base::{Error, Result};
use crate::session::reading::{cause, text_of};
use crate::session::repl::Host;
use crate::session::{Diagnostic, Options, Output, Status};
use crate::text::{Message, msg};

#[derive(Clone)]
pub struct Console {
    pub monitor: Arc<Monitor>,
    pub options: Options,
    pub destination: Option<Arc<Destination>>,
}

impl Console {
    pub fn new(
        monitor: Arc<Monitor>,
        options: Options,
        color: ColorChoice,
        destination: Option<Destination>,
    ) -> Self {
        let decide = |by_stream: anstream::ColorChoice| match color {
            ColorChoice::Auto => by_stream != anstream::ColorChoice::Never,
            chosen => chosen == ColorChoice::Always,
        };
        let for_answers = match destination {
            Some(_) => anstream::ColorChoice::Never,
            None => AutoStream::choice(&io::stdout()),
        };
        let (color, color_diagnostics) =
            (decide(for_answers), decide(AutoStream::choice(&io::stderr())));
        let options = Options { color, color_diagnostics, ..options };
        Self { monitor, options, destination: destination.map(Arc::new) }
    }

    /// Ends the process if the text cannot be written, since nothing after it could be either.
    pub fn print(&self, text: &str) {
        self.print_or_end(text, Status::Done);
    }

    /// As `print`, with the status to end on if the reader has gone away.
    pub fn print_or_end(&self, text: &str, status: Status) {
        match &self.destination {
            Some(destination) => destination.text().push_str(text),
            None => self.write_or_end(text, status),
        }
    }

    /// Writes the file of `-o`. After an error it stays as it was, and the answers go to standard output instead.
    pub fn finish(&self, status: Status) -> Status {
        let Some(destination) = &self.destination else { return status };
        let status = match (status <= Status::AssertFailed).then(|| destination.write()) {
            Some(Ok(())) => return status,
            Some(Err(error)) => self.complain(&error),
            None => status,
        };
        if destination.holds_answers() {
            self.write_or_end(&destination.text(), status);
            self.tell(&msg!("output-not-written", file = destination.name()));
        }
        status
    }

    fn write_or_end(&self, text: &str, status: Status) {
        let mut stdout = AutoStream::always(io::stdout());
        match self
            .without_progress(|| stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
        {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                super::exit(super::exit_code(status))
            }
            Err(error) => {
                let status = self
                    .complain(&Error::mistake(msg!("cannot-write-answers", why = cause(&error))));
                super::exit(super::exit_code(status));
            }
        }
    }

    pub fn remark(&self, text: &str) {
        self.without_progress(|| write_error(&format!("{}\n", text.trim_end())));
    }

    pub fn tell(&self, remark: &Message) {
        self.remark(&remark.say(self.options.lang));
    }

    /// The text of a script, with a warning shown if its encoding was guessed.
    pub fn read(&self, path: &Path) -> Result<String> {
        let bytes = files::read(path);
        let hint = bytes.as_ref().err().and_then(|error| files::hint(path, error.kind()));
        let (text, warning) = text_of(&files::name(path), bytes, &self.options)
            .map_err(|error| hint.into_iter().fold(error, Error::with_hint))?;
        if let Some(warning) = warning {
            self.complain(&warning);
        }
        Ok(text)
    }

    /// Shows an error that has no place in a script, and gives the status that it calls for.
    pub fn complain(&self, error: &Error) -> Status {
        self.remark(&Diagnostic::without_place(error, &self.options).to_string());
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

impl Host for &Console {
    fn show(&mut self, output: Output) {
        self.output(output);
    }

    fn say(&mut self, remark: &Message) {
        self.tell(remark);
    }

    fn locate(&self, typed: &str) -> PathBuf {
        let at_home = Path::new(typed).strip_prefix("~").ok().zip(std::env::home_dir());
        at_home.map_or_else(|| typed.into(), |(rest, home)| home.join(rest))
    }

    fn read(&mut self, path: &Path) -> Result<String> {
        Console::read(self, path)
    }

    fn write(&mut self, path: &Path, text: &str, replace: bool) -> Result<bool> {
        files::write(path, text, replace)
    }
}
