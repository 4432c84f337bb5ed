//! What each form of the command does.

use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use super::arguments::{Arguments, Command};
use super::console::Console;
use super::{editor, files, lsp, usage};
use crate::base::{Error, Result};
use crate::session::repl::{Repl, examples};
use crate::session::{Diagnostic, Options, Session, Status};
use crate::text::msg;

pub fn run(arguments: Arguments, console: &Console) -> Status {
    let checked = console.destination.iter().try_for_each(|it| it.refuse_to_replace_script());
    let status = checked.and_then(|()| Runner { console }.dispatch(arguments));
    console.finish(status.unwrap_or_else(|error| console.complain(&error)))
}

fn scripts_at(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    Ok(paths.iter().map(|path| files::scripts_at(path)).collect::<Result<Vec<_>>>()?.concat())
}

struct Runner<'a> {
    console: &'a Console,
}

struct Script {
    name: String,
    text: String,
    /// Whether it starts with no definitions.
    fresh: bool,
}

impl Runner<'_> {
    fn read(&self, path: &Path) -> Result<Script> {
        Ok(Script { name: files::name(path), text: self.console.read(path)?, fresh: true })
    }

    fn dispatch(&self, arguments: Arguments) -> Result<Status> {
        let Arguments { command, files, eval, interactive, settings } = arguments;
        let Some(command) = command else { return self.scripts(files, eval, interactive) };
        let stays =
            interactive && !matches!(command, Command::Examples { name: Some(_), source: false });
        if !files.is_empty() || !eval.is_empty() || stays {
            let error = Error::mistake(msg!("files-before-command"));
            return Err(error.with_hint(msg!("put-command-first")));
        }
        match command {
            Command::Test { paths } => return self.test(&paths),
            Command::Check { paths } => return self.check(&paths),
            Command::Lsp { .. } => {
                return lsp::serve(self.console.options, settings.time_limit, settings.max_memory);
            }
            Command::Share { file } => return self.share(&file),
            Command::Examples { name: None, .. } => {
                self.console.print(&examples::listing());
                self.console.tell(&msg!("run-example"));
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
                clap_complete::generate(
                    shell,
                    &mut usage::described(self.console.options.lang),
                    "wolf",
                    &mut script,
                );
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
            paths.iter().map(|path| self.read(path)).chain(typed).collect::<Result<_>>()?;
        self.run_all(&scripts, interactive)
    }

    fn run_all(&self, scripts: &[Script], interactive: bool) -> Result<Status> {
        let mut repl = Repl::new(self.session(self.console.options));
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
        let paths = scripts_at(paths)?;
        let (mut passed, mut failed, mut unfinished) = (0, 0, paths.len());
        let mut worst = Status::Done;
        self.console.monitor.job(|| {
            for path in paths.iter().take_while(|_| !self.console.monitor.is_stopped()) {
                let tested = self.read(path).map(|script| {
                    let mut session =
                        self.session(Options { asserts_only: true, ..self.console.options });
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
            self.console.tell(&msg!(
                "files-unfinished",
                unfinished = unfinished,
                all = paths.len()
            ));
        }
        // Scripts read this line, so it is the same in every language.
        self.console.print_or_end(&format!("{passed} passed, {failed} failed\n"), worst);
        Ok(worst)
    }

    fn check(&self, paths: &[PathBuf]) -> Result<Status> {
        let paths = scripts_at(paths)?;
        let check = |path: &PathBuf| {
            let script = self.read(path)?;
            let found = self.session(self.console.options).check(&script.name, &script.text);
            found.iter().for_each(|diagnostic| self.console.remark(&diagnostic.to_string()));
            Ok(found.iter().map(Diagnostic::status).max().unwrap_or(Status::Done))
        };
        let statuses = self.console.monitor.job(|| {
            let begun = paths.iter().take_while(|_| !self.console.monitor.is_stopped());
            let checked = begun.map(check);
            Vec::from_iter(
                checked.map(|it| it.unwrap_or_else(|error| self.console.complain(&error))),
            )
        });
        let faulty = statuses.iter().filter(|&&status| status == Status::Mistake).count();
        if statuses.len() < paths.len() || statuses.contains(&Status::Limit) {
            self.console.tell(&msg!("check-unfinished"));
            return Ok(Status::Limit);
        }
        self.console.tell(&msg!("files-checked", faulty = faulty, all = paths.len()));
        Ok(if faulty > 0 { Status::Mistake } else { Status::Done })
    }

    fn share(&self, path: &Path) -> Result<Status> {
        let script = self.read(path)?;
        let page = self
            .console
            .monitor
            .job(|| self.session(self.console.options).page(&script.name, &script.text));
        page.diagnostics.iter().for_each(|diagnostic| self.console.remark(&diagnostic.to_string()));
        if page.status <= Status::AssertFailed {
            self.console.print_or_end(&page.html, page.status);
        }
        Ok(page.status)
    }
}
