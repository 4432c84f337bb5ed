//! How a session works and writes.

use crate::eval::{self, Interpreter};
use crate::report::{Format, Style};
use crate::syntax::Encoding;
use crate::text::Lang;

/// How a session works and writes. Set fields on [`Options::default`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The form of answers.
    pub format: Format,
    /// The language of answers, of progress, and of a [`Diagnostic`](crate::Diagnostic) as it displays.
    pub lang: Lang,
    /// Whether answers in [`Format::Text`] use a terminal's colours.
    pub color: bool,
    /// How many forks deep `explain` goes, and how many days and nights `strategy` tells.
    pub depth: usize,
    /// Multiplies the work that `advise`, `strategy` and `review` do.
    pub effort: f64,
    /// Fixes the outcomes of `roll` and `simulate`.
    pub seed: Option<u64>,
    /// Fresh randomness, which `roll` uses when there is no seed.
    pub entropy: u64,
    /// The encoding of files that have no byte order mark. Without it, one that is not UTF-8 is guessed.
    pub encoding: Option<Encoding>,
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
            effort: 1.0,
            seed: None,
            entropy: 0,
            encoding: None,
            color_diagnostics: false,
            asserts_only: false,
        }
    }
}

impl Options {
    pub(super) fn interpreter(&self) -> Interpreter {
        let Self { depth, effort, seed, entropy, asserts_only, .. } = *self;
        Interpreter::new(eval::Settings { depth, effort, seed, entropy, asserts_only })
    }

    pub(super) fn style(&self) -> Style {
        Style { format: self.format, lang: self.lang, color: self.color }
    }
}
