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
mod json_advice;
mod layout;
mod lines;
mod markdown;
mod meter;
mod number;
mod screen;
mod text;

pub use diagnostic::diagnostic;
pub use escape::printable;
pub use html::Page;

use self::meter::Meter;
use self::screen::Screen;
use crate::answer::Answer;
use crate::base::{Budget, Result};
use crate::prob::Quantity;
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
    pub fn answer(&mut self, answer: &Answer, budget: &Budget) -> Result<String> {
        let mut painted = paint(answer, self.style, budget)?;
        let one_line = self.style.format == Format::Text && painted.lines().nth(1).is_none();
        let is_parted =
            self.last_was_one_line.replace(one_line).is_some_and(|last| !(last && one_line));
        if is_parted && self.style.format != Format::Json {
            painted.insert(0, '\n');
        }
        Ok(painted)
    }
}

/// One chance, for a front end that lays it out itself.
pub struct Chance {
    /// For a picture.
    pub size: Option<f64>,
    pub decimal: String,
    /// With its fraction.
    pub whole: String,
}

pub fn chance(chance: &Quantity, lang: Lang) -> Chance {
    let screen = Screen::new(lang, Meter::default());
    let datum = layout::Datum::Number(chance.clone(), number::Unit::Chance);
    let whole = screen.inline(&datum, number::Room::Sentence);
    Chance { size: datum.size(), decimal: screen.approximate(&datum), whole }
}

/// One answer, with a newline after it.
pub fn paint(answer: &Answer, style: Style, budget: &Budget) -> Result<String> {
    let screen = Screen::new(style.lang, Meter::new(budget));
    let screen = if style.format == Format::Csv { screen.boundless() } else { screen };
    let painted = match style.format {
        Format::Text => text::paint(answer, &screen, style.color),
        Format::Markdown => markdown::paint(answer, &screen),
        Format::Csv => csv::paint(answer, &screen),
        Format::Html => html::paint(answer, &screen),
        Format::Json => json::paint(answer, &screen.meter),
    };
    screen.meter.finish(painted).map_err(|error| error.at(answer.span))
}
