//! The REPL without its terminal: entries, commands, and the record that `:save` writes.

mod command;
mod entry;
pub mod examples;
mod help;
mod log;
mod preview;
mod transcript;
mod versions;

use std::collections::VecDeque;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::reading::quoted;
use super::{Completion, Diagnostic, Options, Output, Session, Status, Watch};
use crate::base::{Error, Result};
use crate::syntax::TokenClass;
use crate::text::{Message, msg};
use crate::{report, syntax};
use command::Command;
use entry::LastEntry;
use log::Step;
use transcript::Transcript;

/// What the REPL needs from the world outside.
pub trait Host {
    fn show(&mut self, output: Output);

    /// Tells the user something that is not an answer.
    fn say(&mut self, remark: &Message);

    /// The path that the user means by what was typed, such as `~/game.wolf`.
    fn locate(&self, typed: &str) -> PathBuf;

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
    Words(Completion),
}

pub struct Repl {
    session: Session,
    transcript: Transcript,
    entries: usize,
    last: Option<LastEntry>,
    /// What `:undo` can go back to, oldest first.
    steps: VecDeque<Step>,
}

impl Repl {
    pub fn new(session: Session) -> Self {
        Self {
            session,
            transcript: Transcript::default(),
            entries: 0,
            last: None,
            steps: VecDeque::new(),
        }
    }

    /// Whether Enter should start another line of this entry.
    pub fn is_unfinished(&self, entry: &str) -> bool {
        !command::is_command(entry) && syntax::is_unfinished(entry, self.session.setting())
    }

    pub fn highlight(&self, entry: &str) -> Vec<(Range<usize>, TokenClass)> {
        syntax::highlight_in(entry, self.session.setting())
    }

    /// Runs a file as the command line does. Its definitions stay even if one of its asserts fails.
    pub fn run(&mut self, name: &str, text: &str, host: &mut dyn Host) -> Status {
        let before = self.session.interpreter.clone();
        let run = self.session.run_painted(name, text, &mut |output| host.show(output));
        if let Some(file) = run.file {
            self.remember(before, name, &file);
            self.transcript.record(file, run.mentions, run.failed);
        }
        run.status
    }

    pub fn reset(&mut self) {
        self.session.forget_definitions();
        self.transcript = Transcript::default();
        self.steps.clear();
    }

    pub fn enter(&mut self, entry: &str, host: &mut dyn Host) -> Next {
        self.session.painter = report::Painter::new(self.session.options.style());
        let outcome = match Command::parse(entry, &self.session.interpreter) {
            Some(Ok(Command::Quit)) => return Next::Quit,
            Some(command) => {
                self.last = None;
                command.and_then(|command| self.obey(command, host))
            }
            None => {
                self.take(entry, host);
                Ok(())
            }
        };
        if let Err(error) = outcome {
            host.show(Output::Diagnostic(Diagnostic::without_place(&error, &self.session.options)));
        }
        Next::Continue
    }

    fn obey(&mut self, command: Command, host: &mut dyn Host) -> Result<()> {
        match command {
            Command::Help(None) => {
                host.show(Output::Answer(help::overview(self.session.options.lang)))
            }
            Command::Help(Some(name)) => self.help(&name, host)?,
            Command::List => match self.transcript.definitions() {
                definitions if definitions.is_empty() => host.say(&msg!("nothing-defined")),
                definitions => host.show(Output::Answer(printable_lines(&definitions.join("\n")))),
            },
            Command::Load(path) => {
                let path = host.locate(&path);
                let text = host.read(&path)?;
                self.run(&path.to_string_lossy(), &text, host);
            }
            Command::Save { path, replace } => self.save(&path, replace, host)?,
            Command::Undo => self.undo(host)?,
            Command::Reset => {
                self.reset();
                host.say(&msg!("definitions-forgotten"));
            }
            Command::Examples(None) => {
                host.show(Output::Answer(examples::listing()));
                host.say(&msg!("run-example-in-repl"));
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
        host.show(Output::Answer(topic.text(self.session.options.lang)));
        // The example is run apart, so that it neither sees nor changes the user's definitions.
        let mut apart =
            Session::new(Options { format: report::Format::Text, ..self.session.options });
        apart.budget = self.session.budget.clone();
        apart.run("example", topic.example, &mut |output| host.show(output));
        Ok(())
    }

    fn save(&self, typed: &str, replace: bool, host: &mut dyn Host) -> Result<()> {
        if self.transcript.is_empty() {
            return Err(Error::mistake(msg!("nothing-to-save")));
        }
        let path = if Path::new(typed).extension().is_some() {
            typed.to_owned()
        } else {
            format!("{typed}.wolf")
        };
        if !host.write(
            &host.locate(&path),
            &versions::script(self.transcript.parts(), &self.session.budget)?,
            replace,
        )? {
            let hint = msg!("save-to-replace", typed = typed);
            return Err(Error::mistake(msg!("file-exists", file = quoted(&path))).with_hint(hint));
        }
        host.say(&msg!("saved-to", file = report::printable(&quoted(&path))));
        Ok(())
    }

    pub fn preview(&self, entry: &str, watch: impl Watch + 'static) -> Option<String> {
        self.session.preview(entry, watch)
    }

    /// What the word that ends at `cursor` may become.
    pub fn completions(&self, entry: &str, cursor: usize) -> Completions {
        let in_command: fn(char) -> bool = |it| it.is_alphanumeric() || matches!(it, '_' | '-');
        let words: Vec<&str> = match entry[..cursor].trim_end_matches(in_command).trim() {
            ":" => command::NAMES.to_vec(),
            ":examples" => super::examples().iter().map(|example| example.name).collect(),
            ":help" => help::names().collect(),
            typed if [":load", ":save", "use \""].iter().any(|start| typed.starts_with(start)) => {
                return Completions::Paths;
            }
            _ => return Completions::Words(self.session.complete("", entry, cursor)),
        };
        let words = words.into_iter().map(String::from).collect();
        Completions::Words(Completion::among(words, &entry[..cursor], in_command))
    }
}

fn printable_lines(text: &str) -> String {
    text.lines().map(|line| report::printable(line) + "\n").collect()
}
