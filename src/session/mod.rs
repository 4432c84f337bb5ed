//! Runs sources from text to painted answers, with no I/O. This is the library's public face.

mod examples;
pub mod imports;
mod outcome;
#[cfg(feature = "cli")]
pub mod repl;
mod watch;

use std::rc::Rc;

pub use examples::{Example, examples};
pub use imports::Loader;
pub use outcome::{Diagnostic, Output, Page, Status};
pub use watch::Watch;

use crate::answer::Answer;
use crate::base::{Budget, Error, Result, SourceId, Sources, Span};
use crate::eval::{self, Event, Interpreter};
use crate::report::{self, Format, Painter, Style};
use crate::syntax;
use crate::text::Lang;

/// The stack that a thread needs to run any script without overflowing.
pub const STACK_BYTES: usize = 64 << 20;

/// How a session works and writes. Set fields on [`Options::default`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The form of answers.
    pub format: Format,
    /// The language of answers. Diagnostics are in English.
    pub lang: Lang,
    /// Whether answers in [`Format::Text`] use a terminal's colours.
    pub color: bool,
    /// How many forks deep `explain` goes before it folds a part into its worth.
    pub depth: usize,
    /// Fixes the outcomes of `roll` and `simulate`.
    pub seed: Option<u64>,
    /// Fresh randomness, which `roll` uses when there is no seed.
    pub entropy: u64,
    pub(crate) color_diagnostics: bool,
    pub(crate) asserts_only: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            format: Format::default(),
            lang: Lang::default(),
            color: false,
            depth: 6,
            seed: None,
            entropy: 0,
            color_diagnostics: false,
            asserts_only: false,
        }
    }
}

impl Options {
    fn interpreter(&self) -> Interpreter {
        let Self { depth, seed, entropy, asserts_only, .. } = *self;
        Interpreter::new(eval::Settings { depth, seed, entropy, asserts_only })
    }

    fn painter(&self) -> Painter {
        Painter::new(Style { format: self.format, lang: self.lang, color: self.color })
    }
}

/// Reads a saved file: UTF-8, UTF-16, Shift_JIS, EUC-JP, ISO-2022-JP or Windows-1252.
///
/// # Errors
/// If the bytes are not text, or are damaged.
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    syntax::decode(bytes).map_err(|error| {
        Diagnostic::without_place(&imports::unreadable("this file", &error), false)
    })
}

/// Runs scripts, and keeps their definitions for those that follow.
pub struct Session {
    options: Options,
    sources: Sources,
    interpreter: Interpreter,
    painter: Painter,
    loader: Option<Rc<dyn Loader>>,
    budget: Budget,
}

/// What one run came to.
pub(crate) struct Run {
    pub status: Status,
    pub passed: usize,
    /// The place of each assert that failed.
    pub failed: Vec<Span>,
    /// The script, if it ran to its end and so left its definitions.
    pub file: Option<Rc<eval::File>>,
    /// The script, then each file that it uses.
    sources: Vec<SourceId>,
}

impl Session {
    /// A session with no definitions, no loader and no watch.
    pub fn new(options: Options) -> Self {
        let (interpreter, painter) = (options.interpreter(), options.painter());
        Self {
            options,
            sources: Sources::default(),
            interpreter,
            painter,
            loader: None,
            budget: Budget::default(),
        }
    }

    /// Lets scripts `use` other files.
    pub fn set_loader(&mut self, loader: impl Loader + 'static) {
        self.loader = Some(Rc::new(loader));
    }

    /// Lets long work be stopped, and report its progress.
    pub fn set_watch(&mut self, watch: impl Watch + 'static) {
        self.budget = watch::budget(watch);
    }

    /// Runs a script up to its first error, and gives `sink` each answer and diagnostic as it comes.
    ///
    /// Diagnostics call the script `name`, and `use` takes its paths as relative to `name`. A definition replaces
    /// an earlier run's of the same name. After an error the session is as it was before.
    pub fn run(&mut self, name: &str, text: &str, sink: &mut dyn FnMut(Output)) -> Status {
        self.run_painted(name, text, sink).status
    }

    /// Runs a script as [`run`](Self::run) does, and lays it out with its answers as one HTML page.
    pub fn page(&mut self, name: &str, text: &str) -> Page {
        let (mut answers, mut problems) = (Vec::new(), Vec::new());
        let run = self.execute(name, text, &mut |_, result| match result {
            Ok(answer) => answers.push(answer),
            Err(problem) => problems.push(problem),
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
        let describe = |problem| {
            Diagnostic::new(problem, sources, run.sources[0], self.options.color_diagnostics)
        };
        Page { html, diagnostics: problems.iter().map(describe).collect(), status: run.status }
    }

    pub(crate) fn run_painted(
        &mut self,
        name: &str,
        text: &str,
        sink: &mut dyn FnMut(Output),
    ) -> Run {
        let (mut painter, color) = (self.painter.clone(), self.options.color_diagnostics);
        let run = self.execute(name, text, &mut |(sources, script), result| {
            sink(match result {
                Ok(answer) => Output::Answer(painter.answer(&answer)),
                Err(problem) => {
                    Output::Diagnostic(Diagnostic::new(&problem, sources, script, color))
                }
            });
        });
        self.painter = painter;
        run
    }

    fn execute(&mut self, name: &str, text: &str, sink: &mut Sink) -> Run {
        let script = self.sources.add(name, text);
        let mut run = Run {
            status: Status::Done,
            passed: 0,
            failed: Vec::new(),
            file: None,
            sources: vec![script],
        };
        let loaded = imports::load(script, &mut self.sources, self.loader.as_deref(), &self.budget);
        let place = (&self.sources, script);
        let finished = loaded.and_then(|(file, used)| {
            run.sources.extend(used);
            self.interpreter.run(&file, &self.budget, &mut |event| {
                run.note(event).into_iter().for_each(|result| sink(place, result));
                Ok(())
            })?;
            Ok(file)
        });
        match finished {
            Ok(file) => run.file = Some(file),
            Err(error) => {
                run.status = Status::after(&error);
                sink(place, Err(error));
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
type Sink<'a> = dyn FnMut((&Sources, SourceId), Result<Answer, Error>) + 'a;

impl Run {
    /// Counts an event, and gives back whatever is to be shown of it.
    fn note(&mut self, event: Event) -> Option<Result<Answer>> {
        match event {
            Event::Answer(answer) => Some(Ok(*answer)),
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
