//! Paints answers and errors.
//!
//! `layout` turns each kind of answer into sheets, branch lists and notes, once for all formats.
//! `screen` writes a layout's numbers for people, and each format adds only its own markup.
//! JSON mirrors the answer itself, so that a change of layout never reaches a program.

mod csv;
mod diagnostic;
mod escape;
mod html;
mod json;
mod lang;
mod layout;
mod lines;
mod markdown;
mod number;
mod screen;
mod text;

pub use diagnostic::diagnostic;
pub use escape::printable;
pub use html::Page;

use crate::answer::Answer;
use crate::text::Lang;

/// How answers are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Lined up for a terminal.
    #[default]
    Text,
    /// For blogs and chat.
    Markdown,
    /// For spreadsheets.
    Csv,
    /// One object a line, for programs.
    Json,
    /// The part of a shared page that shows one answer. It is for the playground, and may change.
    #[doc(hidden)]
    Html,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub format: Format,
    pub lang: Lang,
    /// Whether text may use a terminal's colours. No other format does.
    pub color: bool,
}

/// Paints the answers of one run, in order.
#[derive(Clone, Debug)]
pub struct Painter {
    style: Style,
    last_was_one_line: Option<bool>,
}

impl Painter {
    pub fn new(style: Style) -> Self {
        Self { style, last_was_one_line: None }
    }

    /// What to write next, with any separator before it and a newline after it.
    pub fn answer(&mut self, answer: &Answer) -> String {
        let Style { format, lang, color } = self.style;
        let mut painted = match format {
            Format::Text => text::paint(answer, lang, color),
            Format::Markdown => markdown::paint(answer, lang),
            Format::Csv => csv::paint(answer, lang),
            Format::Html => html::paint(answer, lang),
            Format::Json => return json::paint(answer),
        };
        let one_line = format == Format::Text && painted.lines().nth(1).is_none();
        if self.last_was_one_line.replace(one_line).is_some_and(|last| !(last && one_line)) {
            painted.insert(0, '\n');
        }
        painted
    }
}
