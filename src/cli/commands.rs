//! What each form of the command does.

use std::fs;
use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use clap::CommandFactory;

use super::arguments::{Arguments, Command};
use super::console::Console;
use super::{editor, files};
use crate::base::{Error, Result};
use crate::session::imports::{is_wolf_file, quoted};
use crate::session::repl::{Repl, examples};
use crate::session::{Options, Session, Status};

pub fn run(arguments: Arguments, console: &Console) -> Status {
    let (color, color_diagnostics) = (console.color_answers, console.color_diagnostics);
    let options = Options { color, color_diagnostics, ..arguments.settings.options() };
    Runner { console, options }.dispatch(arguments).unwrap_or_else(|error| console.complain(&error))
}

struct Runner<'a> {
    console: &'a Console,
    options: Options,
}

struct Script {
    name: String,
    text: String,
    /// Whether it starts with no definitions.
    fresh: bool,
}

impl Script {
    fn read(path: &Path) -> Result<Self> {
        Ok(Self { name: files::name(path), text: files::read(path)?, fresh: true })
    }
}

impl Runner<'_> {
    fn dispatch(&self, arguments: Arguments) -> Result<Status> {
        let Arguments { command, files, eval, interactive, .. } = arguments;
        let Some(command) = command else { return self.scripts(files, eval, interactive) };
        let stays =
            interactive && !matches!(command, Command::Examples { name: Some(_), source: false });
        if !files.is_empty() || !eval.is_empty() || stays {
            let error =
                Error::mistake("files, `-e` and `-i` cannot come before a command such as `test`");
            return Err(error.with_hint("put the command first: `wolf test game.wolf`"));
        }
        match command {
            Command::Test { paths } => return self.test(&paths),
            Command::Share { file, output } => return self.share(&file, output.as_deref()),
            Command::Examples { name: None, .. } => {
                self.console.print(&examples::listing());
                self.console.remark("Run one with `wolf examples NAME`, or read it with `wolf examples NAME --source`.");
            }
            Command::Examples { name: Some(name), source: true } => {
                self.console.print(examples::find(&name)?.source)
            }
            Command::Examples { name: Some(name), source: false } => {
                let example = examples::find(&name)?;
                let script = Script {
                    name: format!("{}.wolf", example.name),
                    text: example.source.into(),
                    fresh: true,
                };
                return self.run_all(&[script], interactive);
            }
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Arguments::command(), "wolf", &mut script);
                self.console.print(&String::from_utf8_lossy(&script));
            }
        }
        Ok(Status::Done)
    }

    fn session(&self, options: Options) -> Session {
        let mut session = Session::new(options);
        session.set_loader(files::Disk);
        session.set_budget(self.console.monitor.budget());
        session
    }

    fn scripts(
        &self,
        mut paths: Vec<PathBuf>,
        sources: Vec<String>,
        mut interactive: bool,
    ) -> Result<Status> {
        if paths.is_empty() && sources.is_empty() && !interactive {
            interactive = stdin().is_terminal();
            paths.extend((!interactive).then(|| files::STANDARD_INPUT.into()));
        }
        let typed = sources
            .into_iter()
            .map(|text| Ok(Script { name: "<command line>".into(), text, fresh: false }));
        let scripts: Vec<_> =
            paths.iter().map(|path| Script::read(path)).chain(typed).collect::<Result<_>>()?;
        self.run_all(&scripts, interactive)
    }

    fn run_all(&self, scripts: &[Script], interactive: bool) -> Result<Status> {
        let mut repl = Repl::new(self.session(self.options));
        let mut status = Status::Done;
        self.console.monitor.job(|| {
            for (index, script) in scripts.iter().enumerate() {
                if script.fresh && index > 0 {
                    repl.reset();
                }
                status = status.max(repl.run(&script.name, &script.text, &mut { self.console }));
                if status > Status::AssertFailed {
                    break;
                }
            }
        });
        if interactive {
            return editor::converse(repl, self.console).map(|()| Status::Done);
        }
        // The process ends next, and freeing large tables one entry at a time would only delay that.
        std::mem::forget(repl);
        Ok(status)
    }

    fn test(&self, paths: &[PathBuf]) -> Result<Status> {
        let paths =
            paths.iter().map(|path| files::scripts_at(path)).collect::<Result<Vec<_>>>()?.concat();
        let (mut passed, mut failed, mut unfinished) = (0, 0, paths.len());
        let mut worst = Status::Done;
        self.console.monitor.job(|| {
            for path in paths.iter().take_while(|_| !self.console.monitor.is_stopped()) {
                let tested = Script::read(path).map(|script| {
                    let mut session = self.session(Options { asserts_only: true, ..self.options });
                    let run = session.run_painted(&script.name, &script.text, &mut |output| {
                        self.console.output(output)
                    });
                    passed += run.passed;
                    failed += run.failed.len();
                    run.status
                });
                let status = tested.unwrap_or_else(|error| self.console.complain(&error));
                unfinished -= usize::from(status <= Status::AssertFailed);
                worst = worst.max(status);
            }
        });
        if unfinished > 0 {
            // Files that a limit left untried have no error of their own.
            worst = if worst < Status::Mistake { Status::Limit } else { worst };
            self.console.remark(&format!(
                "Files that did not run to their end: {unfinished} of {}.",
                paths.len()
            ));
        }
        self.console.print_or_end(&format!("{passed} passed, {failed} failed\n"), worst);
        Ok(worst)
    }

    fn share(&self, path: &Path, output: Option<&Path>) -> Result<Status> {
        let script = Script::read(path)?;
        let output = output.filter(|&output| output != "-");
        if let Some(output) =
            output.filter(|output| is_wolf_file(output) || is_same_file(path, output))
        {
            let error = Error::mistake(format!(
                "the page would take the place of a script, {}",
                quoted(&files::name(output))
            ));
            return Err(error.with_hint("give it a name that ends in .html"));
        }
        let page = self
            .console
            .monitor
            .job(|| self.session(self.options).page(&script.name, &script.text));
        page.diagnostics.iter().for_each(|diagnostic| self.console.remark(&diagnostic.to_string()));
        match output {
            _ if page.status > Status::AssertFailed => {}
            Some(output) => drop(files::write(output, &page.html, true)?),
            None => self.console.print_or_end(&page.html, page.status),
        }
        Ok(page.status)
    }
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    fs::canonicalize(first)
        .is_ok_and(|first| fs::canonicalize(second).is_ok_and(|second| first == second))
}
