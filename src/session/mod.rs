//! Runs sources from text to painted answers, with no I/O. This is the library's public face.

mod answer;
pub mod board;
mod check;
mod completion;
mod examples;
pub mod imports;
#[cfg(feature = "cli")]
mod lookup;
mod options;
mod outcome;
pub mod reading;
#[cfg(feature = "cli")]
pub mod repl;
mod topics;
pub mod value;
mod watch;

use std::rc::Rc;

pub use answer::Answer;
pub use completion::Completion;
pub use examples::{Example, examples};
pub use imports::Loader;
pub use options::Options;
pub use outcome::{Diagnostic, Output, Page, Status};
pub use reading::{decode, decode_with};
pub use watch::Watch;

use crate::base::{Budget, Error, Result, SourceId, Sources, Span};
use crate::eval::{self, Event, Interpreter};
use crate::lower::Mentions;
use crate::report::{self, Format, Painter, Style};
use crate::syntax::log::Setting;

/// The stack that a thread needs to run any script without overflowing.
pub const STACK_BYTES: usize = 64 << 20;

/// Runs scripts, and keeps their definitions for those that follow.
pub struct Session {
    options: Options,
    sources: Sources,
    interpreter: Interpreter,
    painter: Painter,
    loader: Option<Rc<dyn Loader>>,
    watch: Option<Rc<dyn Watch>>,
    budget: Budget,
    /// Whether the text that is run is an entry, after which more may be typed.
    is_typed: bool,
}

/// What one run came to.
pub(crate) struct Run {
    pub status: Status,
    pub passed: usize,
    /// The place of each assert that failed.
    pub failed: Vec<Span>,
    /// The script, if it ran to its end and so left its definitions.
    pub file: Option<Rc<eval::File>>,
    pub mentions: Mentions,
    /// The script, then each file that it uses.
    sources: Vec<SourceId>,
}

impl Session {
    /// A session with no definitions, no loader and no watch.
    pub fn new(options: Options) -> Self {
        let (interpreter, painter) = (options.interpreter(), Painter::new(options.style()));
        Self {
            options,
            sources: Sources::default(),
            interpreter,
            painter,
            loader: None,
            watch: None,
            budget: Budget::default(),
            is_typed: false,
        }
    }

    /// Lets scripts `use` other files.
    pub fn set_loader(&mut self, loader: impl Loader + 'static) {
        self.loader = Some(Rc::new(loader));
    }

    /// Lets long work be stopped, and report its progress.
    pub fn set_watch(&mut self, watch: impl Watch + 'static) {
        let watch = self.watch.insert(Rc::new(watch));
        self.budget = watch::budget(Rc::clone(watch), self.options.lang);
    }

    /// Runs a script up to its first error, and gives `sink` each answer and diagnostic as it comes.
    /// A script with mistakes of syntax or of names is not run, and each faulty statement gets a diagnostic.
    ///
    /// Diagnostics call the script `name`, and `use` takes its paths as relative to `name`. A definition replaces
    /// an earlier run's of the same name. After an error the session is as it was before.
    pub fn run(&mut self, name: &str, text: &str, sink: &mut dyn FnMut(Output)) -> Status {
        self.run_painted(name, text, sink).status
    }

    /// Runs a script as [`run`](Self::run) does, but gives each answer as data, to be read or painted later.
    ///
    /// `sink` gets errors, failed asserts and warnings as `Err`. See [`value`](crate::value) for an example.
    pub fn evaluate(
        &mut self,
        name: &str,
        text: &str,
        sink: &mut dyn FnMut(Result<Answer, Diagnostic>),
    ) -> Status {
        let options = self.options;
        let run = self.execute(name, text, &mut |(sources, script), result| {
            sink(
                result
                    .map(Answer)
                    .map_err(|problem| Diagnostic::new(&problem, sources, script, &options)),
            );
            Ok(())
        });
        run.status
    }

    /// Runs a script as [`run`](Self::run) does, and lays it out with its answers as one HTML page.
    pub fn page(&mut self, name: &str, text: &str) -> Page {
        let (mut answers, mut problems) = (Vec::new(), Vec::new());
        let (style, budget) =
            (Style { format: Format::Html, ..self.options.style() }, self.budget.clone());
        let run = self.execute(name, text, &mut |_, result| {
            match result {
                Ok(answer) => {
                    let markup = report::paint(&answer, style, &budget)?;
                    answers.push((answer, markup));
                }
                Err(problem) => problems.push(problem),
            }
            Ok(())
        });
        let (sources, lang) = (&self.sources, self.options.lang);
        let html = report::Page {
            sources,
            files: &run.sources,
            answers: &answers,
            problems: &problems,
            lang,
        }
        .html();
        let describe = |problem| self.describe(problem, run.sources[0]);
        Page { html, diagnostics: problems.iter().map(describe).collect(), status: run.status }
    }

    pub(crate) fn run_painted(
        &mut self,
        name: &str,
        text: &str,
        sink: &mut dyn FnMut(Output),
    ) -> Run {
        let (mut painter, options, budget) =
            (self.painter.clone(), self.options, self.budget.clone());
        let run = self.execute(name, text, &mut |(sources, script), result| {
            sink(match result {
                Ok(answer) => Output::Answer(painter.answer(&answer, &budget)?),
                Err(problem) => {
                    Output::Diagnostic(Diagnostic::new(&problem, sources, script, &options))
                }
            });
            Ok(())
        });
        self.painter = painter;
        run
    }

    fn setting(&self) -> Setting<'_> {
        self.interpreter.setting(self.is_typed)
    }

    /// For work that must leave no trace.
    fn copy(&self) -> Self {
        Self {
            sources: self.sources.clone(),
            interpreter: self.interpreter.clone(),
            painter: self.painter.clone(),
            loader: self.loader.clone(),
            watch: self.watch.clone(),
            budget: self.budget.clone(),
            ..*self
        }
    }

    fn describe(&self, problem: &Error, script: SourceId) -> Diagnostic {
        Diagnostic::new(problem, &self.sources, script, &self.options)
    }

    fn load(&mut self, name: &str, text: &str) -> (SourceId, imports::Loaded) {
        let script = self.sources.add(name, text);
        let loader = self.loader.as_deref();
        let setting = self.interpreter.setting(self.is_typed);
        let loaded = imports::load(
            (script, setting),
            &mut self.sources,
            loader,
            &self.options,
            &self.budget,
        );
        (script, loaded)
    }

    fn execute(&mut self, name: &str, text: &str, sink: &mut Sink) -> Run {
        let (script, loaded) = self.load(name, text);
        let mut run = Run {
            status: Status::Done,
            passed: 0,
            failed: Vec::new(),
            file: None,
            mentions: Mentions::default(),
            sources: [vec![script], loaded.used].concat(),
        };
        let place = (&self.sources, script);
        // Only the painting of an answer can fail.
        loaded.warnings.into_iter().for_each(|warning| drop(sink(place, Err(warning))));
        let read = match loaded.errors.is_empty() {
            true => Ok(loaded.file),
            false => Err(self.with_errors_of_names(loaded.errors, &loaded.file, script)),
        };
        let finished = read.and_then(|file| {
            let mut tell = |event| match (event, &self.watch) {
                (Event::Draft(advice), Some(watch)) => {
                    watch.draft(&Answer(*advice));
                    Ok(())
                }
                (event, _) => run.note(event).map_or(Ok(()), |result| sink(place, result)),
            };
            let mentions = self.interpreter.run(&file, &self.budget, &mut tell)?;
            Ok((file, mentions))
        });
        match finished {
            Ok((file, mentions)) => (run.file, run.mentions) = (Some(file), mentions),
            Err(errors) => {
                for error in errors {
                    run.status = Status::after(&error);
                    drop(sink(place, Err(error)));
                }
            }
        }
        run
    }
}

#[cfg(feature = "cli")]
impl Session {
    pub(crate) fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    pub(crate) fn forget_definitions(&mut self) {
        // Otherwise `roll` would start its old sequence again.
        self.options.entropy = self.options.entropy.wrapping_add(1);
        self.interpreter = self.options.interpreter();
    }
}

/// Takes an answer or a problem, with all the sources and the id of the script that is being run.
type Sink<'a> =
    dyn FnMut((&Sources, SourceId), Result<crate::answer::Answer, Error>) -> Result<()> + 'a;

impl Run {
    /// Counts an event, and gives back whatever is to be shown of it.
    fn note(&mut self, event: Event) -> Option<Result<crate::answer::Answer>> {
        match event {
            Event::Answer(answer) => Some(Ok(*answer)),
            Event::Draft(_) => None,
            Event::Warning(warning) => Some(Err(warning)),
            Event::AssertPassed => {
                self.passed += 1;
                None
            }
            Event::AssertFailed(failure) => {
                self.status = Status::AssertFailed;
                self.failed.push(failure.places.first().map(|(span, _)| *span).unwrap_or_default());
                Some(Err(failure))
            }
        }
    }
}
