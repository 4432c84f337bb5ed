//! The REPL without its terminal: entries, commands, and the record that `:save` writes.

mod command;
pub mod examples;
mod help;
mod mentions;
mod preview;
mod transcript;
mod versions;

use std::path::Path;

use super::imports::quoted;
use super::{Diagnostic, Options, Output, Session, Status, Watch};
use crate::base::{Error, Result};
use crate::{report, syntax};
use command::Command;
use transcript::Transcript;

/// What the REPL needs from the world outside.
pub trait Host {
    fn show(&mut self, output: Output);

    /// Tells the user something that is not an answer.
    fn say(&mut self, text: &str);

    fn read(&mut self, path: &Path) -> Result<String>;

    /// Writes a whole file or nothing. `Ok(false)` means that one is there already and was left alone.
    fn write(&mut self, path: &Path, text: &str, replace: bool) -> Result<bool>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Continue,
    Quit,
}

/// What Tab may complete at the cursor.
pub enum Completions {
    Paths,
    Words(Vec<String>),
}

pub struct Repl {
    session: Session,
    transcript: Transcript,
    entries: usize,
}

impl Repl {
    pub fn new(session: Session) -> Self {
        Self { session, transcript: Transcript::default(), entries: 0 }
    }

    /// Whether Enter should start another line of this entry.
    pub fn is_unfinished(entry: &str) -> bool {
        !command::is_command(entry) && syntax::is_unfinished(entry)
    }

    /// Runs a file as the command line does. Its definitions stay even if one of its asserts fails.
    pub fn run(&mut self, name: &str, text: &str, host: &mut dyn Host) -> Status {
        let run = self.session.run_painted(name, text, &mut |output| host.show(output));
        if let Some(file) = run.file {
            self.transcript.record(file, run.failed);
        }
        run.status
    }

    pub fn reset(&mut self) {
        self.session.forget_definitions();
        self.transcript = Transcript::default();
    }

    pub fn enter(&mut self, entry: &str, host: &mut dyn Host) -> Next {
        self.session.painter = self.session.options.painter();
        let outcome = match Command::parse(entry, &self.session.interpreter) {
            Some(Ok(Command::Quit)) => return Next::Quit,
            Some(command) => command.and_then(|command| self.obey(command, host)),
            None => {
                self.evaluate(entry, host);
                Ok(())
            }
        };
        if let Err(error) = outcome {
            host.show(Output::Diagnostic(Diagnostic::without_place(
                &error,
                self.session.options.color_diagnostics,
            )));
        }
        Next::Continue
    }

    fn evaluate(&mut self, entry: &str, host: &mut dyn Host) {
        self.entries += 1;
        let before = self.session.interpreter.clone();
        let run =
            self.session.run_painted(&format!("entry {}", self.entries), entry, &mut |output| {
                host.show(output)
            });
        match run.file {
            Some(file) if run.status == Status::Done => self.transcript.record(file, Vec::new()),
            _ => self.session.interpreter = before,
        }
    }

    fn obey(&mut self, command: Command, host: &mut dyn Host) -> Result<()> {
        match command {
            Command::Help(None) => host.show(Output::Answer(help::overview())),
            Command::Help(Some(name)) => self.help(&name, host)?,
            Command::List => match self.transcript.definitions() {
                definitions if definitions.is_empty() => {
                    host.say("Nothing is defined yet. Try `let x = d6`.")
                }
                definitions => host.show(Output::Answer(printable_lines(&definitions.join("\n")))),
            },
            Command::Load(path) => {
                let text = host.read(Path::new(&path))?;
                self.run(&path, &text, host);
            }
            Command::Save { path, replace } => self.save(&path, replace, host)?,
            Command::Reset => {
                self.reset();
                host.say("All definitions are forgotten.");
            }
            Command::Examples(None) => {
                host.show(Output::Answer(examples::listing()));
                host.say("Run one with `:examples NAME`; then `:list` shows what it defined.");
            }
            Command::Examples(Some(name)) => {
                let example = examples::find(&name)?;
                self.run(&format!("{}.wolf", example.name), example.source, host);
            }
            Command::Quit => {}
        }
        Ok(())
    }

    fn help(&self, name: &str, host: &mut dyn Host) -> Result<()> {
        if let Some(definition) = self.transcript.definition_of(name) {
            host.show(Output::Answer(printable_lines(definition)));
            return Ok(());
        }
        let topic = help::find(name)?;
        host.show(Output::Answer(topic.text()));
        // The example is run apart, so that it neither sees nor changes the user's definitions.
        let mut apart =
            Session::new(Options { format: report::Format::Text, ..self.session.options });
        apart.budget = self.session.budget.clone();
        apart.run("example", &topic.example(), &mut |output| host.show(output));
        Ok(())
    }

    fn save(&self, typed: &str, replace: bool, host: &mut dyn Host) -> Result<()> {
        if self.transcript.is_empty() {
            return Err(Error::mistake("there is nothing to save yet"));
        }
        let path = if Path::new(typed).extension().is_some() {
            typed.to_owned()
        } else {
            format!("{typed}.wolf")
        };
        if !host.write(Path::new(&path), &self.transcript.script(), replace)? {
            let hint = format!("to replace it, write `:save! {typed}`");
            return Err(
                Error::mistake(format!("{} is there already", quoted(&path))).with_hint(hint)
            );
        }
        host.say(&format!("Saved to {}.", report::printable(&quoted(&path))));
        Ok(())
    }

    /// The answer to an entry that is still being typed, if it is one line and the watch allows the work.
    pub fn preview(&self, entry: &str, watch: impl Watch + 'static) -> Option<String> {
        preview::preview(&self.session, entry, &super::watch::budget(watch))
    }

    /// What may come after `before`, the entry up to the word that is being completed.
    pub fn completions(&self, before: &str) -> Completions {
        let words: Vec<&str> = match before.trim() {
            ":" => command::NAMES.to_vec(),
            ":examples" => super::examples().iter().map(|example| example.name).collect(),
            ":help" => help::names().collect(),
            typed if [":load", ":save", "use \""].iter().any(|start| typed.starts_with(start)) => {
                return Completions::Paths;
            }
            _ => syntax::keywords().chain(help::names_in_scripts()).collect(),
        };
        let mut words: Vec<String> = words.into_iter().map(String::from).collect();
        if !command::is_command(before) {
            words.extend(self.session.interpreter.names());
        }
        words.sort();
        words.dedup();
        Completions::Words(words)
    }
}

fn printable_lines(text: &str) -> String {
    text.lines().map(|line| report::printable(line) + "\n").collect()
}
