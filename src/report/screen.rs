//! A layout's figures as text, the same in a terminal, in Markdown and on a page.

use std::cell::Cell;

use unicode_width::UnicodeWidthStr;

use super::layout::{Column, Datum, Detail, Layout, Picture, Sheet, Step};
use super::meter::Meter;
use super::number::{self, Room, Unit};
use super::{Lang, escape};
use crate::answer::Heading;
use crate::prob::{Quantity, Ratio};
use crate::text::msg;

/// A sheet wider than this, in terminal columns, drops the fractions that it can spare.
const COMFORTABLE_WIDTH: usize = 80;
const LONGEST_EXPRESSION: usize = 120;
/// A longer fraction says less about a branch than its percentage does.
const LONGEST_BRIEF_FRACTION: usize = 15;

/// Writes the figures of one answer, and remembers whether it shortened any.
pub struct Screen {
    pub lang: Lang,
    pub meter: Meter,
    shortens: bool,
    has_shortened: Cell<bool>,
}

/// A cell of a sheet. Text and whole numbers are all in `main`.
#[derive(Default)]
pub struct Figure {
    pub fraction: String,
    pub main: String,
}

/// A column of a sheet, written out.
pub struct Written<'a> {
    pub column: &'a Column,
    pub figures: Vec<Figure>,
    /// Whether it holds numbers, which line up on the right.
    pub is_numeric: bool,
    /// The length of each row's bar, from 0 to 1. Empty if the column has no bars.
    pub bars: Vec<f64>,
}

impl Screen {
    pub fn new(lang: Lang, meter: Meter) -> Self {
        Self { lang, meter, shortens: true, has_shortened: Cell::new(false) }
    }

    /// For a file, which has room for every row and every digit.
    pub fn boundless(self) -> Self {
        Self { shortens: false, ..self }
    }

    pub fn shortens(&self) -> bool {
        self.shortens
    }

    /// `text` with a remark in brackets after it.
    pub fn aside(&self, text: &str, remark: &str) -> String {
        msg!("aside", text = text, remark = remark).say(self.lang)
    }

    pub fn title(&self, heading: &Heading) -> String {
        let expression = || escape::clipped(&heading.expression, LONGEST_EXPRESSION);
        heading.caption.clone().unwrap_or_else(expression)
    }

    pub fn fraction(&self, value: &Ratio, room: Room) -> String {
        if !self.shortens {
            return value.to_string();
        }
        number::fraction(value, room).unwrap_or_else(|shortened| {
            self.has_shortened.set(true);
            shortened
        })
    }

    pub fn decimal(&self, quantity: &Quantity, unit: Unit, room: Room) -> String {
        number::decimal(quantity, unit, room, self.lang)
    }

    /// A short fraction, or else the decimal.
    pub fn brief(&self, quantity: &Quantity, unit: Unit) -> String {
        let fraction = match quantity {
            Quantity::Exact(value) => number::whole_fraction(value, LONGEST_BRIEF_FRACTION),
            Quantity::Interval { .. } => None,
        };
        fraction.unwrap_or_else(|| self.decimal(quantity, unit, Room::Sentence))
    }

    /// Such as `1/6 ≈ 16.67%`.
    pub fn inline(&self, datum: &Datum, room: Room) -> String {
        self.figure(datum, Detail::Both, room).inline()
    }

    /// A row's name.
    pub fn key(&self, datum: &Datum) -> String {
        self.figure(datum, Detail::Fraction, Room::Sentence).main
    }

    /// The decimal alone.
    pub fn approximate(&self, datum: &Datum) -> String {
        self.figure(datum, Detail::Decimal, Room::Sentence).main
    }

    /// The layout's one value, with what it is.
    pub fn result(&self, layout: &Layout) -> Option<String> {
        let result = layout.result.as_ref()?;
        let mut written = self.inline(result, Room::Alone);
        if let Datum::Number(interval @ Quantity::Interval { .. }, unit) = result {
            let remark = match number::certain(interval, *unit, Room::Alone) {
                Some(_) => msg!("not-exact"),
                None => msg!("bounds-not-exact"),
            };
            written = self.aside(&written, &remark.say(self.lang));
        }
        let reading = layout.reading.as_ref().filter(|reading| **reading != layout.title);
        Some(reading.map_or(written.clone(), |reading| format!("{reading} {written}")))
    }

    pub fn facts(&self, facts: &[(String, Datum)]) -> String {
        let fact =
            |(name, datum): &(_, _)| format!("{name}: {}", self.inline(datum, Room::Sentence));
        facts.iter().map(fact).collect::<Vec<_>>().join(&msg!("list-comma").say(self.lang))
    }

    /// A line of a branch list: the chance, the label and the outcome. Any may be empty.
    pub fn step(&self, step: &Step, unit: Unit) -> [String; 3] {
        let chance = step.chance.as_ref().map(|chance| self.brief(chance, Unit::Chance));
        let outcome = self.outcome(step, unit);
        let label = if step.label == outcome { String::new() } else { step.label.clone() };
        let outcome = if outcome.is_empty() { outcome } else { format!("→ {outcome}") };
        [chance.unwrap_or_default(), label, outcome]
    }

    fn outcome(&self, step: &Step, unit: Unit) -> String {
        let worth = step.worth.as_ref().map(|worth| {
            let is_plain =
                unit == Unit::Chance && matches!(worth, Quantity::Exact(w) if w.is_int());
            (is_plain, self.brief(worth, unit), Datum::Number(worth.clone(), unit))
        });
        let outcome = match (&step.ending, worth) {
            (Some(ending), Some((false, brief, datum))) if *ending != brief => {
                self.aside(ending, &self.inline(&datum, Room::Sentence))
            }
            (Some(ending), _) => ending.clone(),
            (None, Some((_, _, datum))) => self.inline(&datum, Room::Sentence),
            (None, None) => return step.remark.clone().unwrap_or_default(),
        };
        step.remark.as_ref().map_or(outcome.clone(), |remark| self.aside(&outcome, remark))
    }

    pub fn sheet<'a>(&self, sheet: &'a Sheet) -> Vec<Written<'a>> {
        let had_shortened = self.has_shortened.get();
        let mut columns = self.columns(sheet, Detail::Both);
        let can_spare = sheet.columns.iter().any(|column| column.detail == Detail::BothIfRoom);
        let width: usize = columns.iter().map(|column| column.width() + 2).sum();
        if can_spare && width > COMFORTABLE_WIDTH {
            self.has_shortened.set(had_shortened);
            columns = self.columns(sheet, Detail::Decimal);
        }
        add_bars(sheet, &mut columns);
        columns
    }

    /// The layout's notes. Ask last, as one of them depends on what was written.
    pub fn notes(&self, layout: &Layout) -> Vec<String> {
        let shortened =
            self.has_shortened.get().then(|| msg!("note-numbers-shortened").say(self.lang));
        layout.notes.iter().cloned().chain(shortened).collect()
    }

    fn columns<'a>(&self, sheet: &'a Sheet, if_room: Detail) -> Vec<Written<'a>> {
        let write = |column: &'a Column| {
            let detail = if column.detail == Detail::BothIfRoom { if_room } else { column.detail };
            // Whole numbers take decimal places only to line up with numbers that need them.
            let room =
                if column.cells.iter().all(is_whole) { Room::Sentence } else { Room::Column };
            let figures = column.cells.iter().map(|cell| self.figure(cell, detail, room)).collect();
            let is_numeric = sheet.picture == Picture::Histogram
                || column.cells.iter().any(|cell| cell.unit().is_some());
            Written { column, figures, is_numeric, bars: Vec::new() }
        };
        sheet.columns.iter().map(write).collect()
    }

    fn figure(&self, datum: &Datum, detail: Detail, room: Room) -> Figure {
        let plain = |main| Figure { main, ..Figure::default() };
        let (quantity, unit) = match datum {
            _ if !self.meter.allows_cell() => return Figure::default(),
            Datum::Text(text) => return plain(text.clone()),
            Datum::Count(count) => return plain(number::grouped(*count)),
            Datum::Sampled { value, margin, unit } => {
                return plain(number::sampled(value, margin, *unit));
            }
            Datum::Number(quantity, unit) => (quantity, *unit),
        };
        let decimal = || self.decimal(quantity, unit, room);
        match quantity {
            Quantity::Exact(value) if detail == Detail::Fraction => {
                plain(self.fraction(value, room))
            }
            Quantity::Exact(value) if value.is_int() && unit == Unit::Chance => plain(decimal()),
            Quantity::Exact(value) if detail != Detail::Decimal => {
                let fraction = self.fraction(value, room);
                match value.is_int() && room != Room::Column && !fraction.contains('…') {
                    true => plain(fraction),
                    false => Figure { fraction, main: decimal() },
                }
            }
            _ => plain(decimal()),
        }
    }
}

fn is_whole(datum: &Datum) -> bool {
    match datum {
        Datum::Number(Quantity::Exact(value), _) => value.is_int(),
        Datum::Number(Quantity::Interval { .. }, _) | Datum::Sampled { .. } => false,
        Datum::Text(_) | Datum::Count(_) => true,
    }
}

/// Gives bars on one scale to the plotted columns, if they are few and can be compared.
fn add_bars(sheet: &Sheet, columns: &mut [Written]) {
    let most_columns = match sheet.picture {
        Picture::Histogram | Picture::Bars => 3,
        Picture::Lines => 1,
        Picture::None | Picture::Heat => 0,
    };
    let cells = || sheet.plotted().flat_map(|column| &column.cells);
    let unit = cells().next().and_then(Datum::unit);
    if sheet.plotted().count() > most_columns || cells().any(|cell| cell.unit() != unit) {
        return;
    }
    let sizes = || cells().filter_map(Datum::size);
    let longest = sizes().fold(0.0, f64::max);
    if longest == 0.0 || sizes().any(|size| size < 0.0) {
        return;
    }
    for written in columns.iter_mut().filter(|written| written.column.plotted) {
        let cells = written.column.cells.iter();
        written.bars = cells.map(|cell| cell.size().unwrap_or(0.0) / longest).collect();
    }
}

impl Figure {
    pub fn inline(&self) -> String {
        let Self { fraction, main } = self;
        if fraction.is_empty() {
            return main.clone();
        }
        let decimal = main.trim_start_matches(['≈', '>']);
        let sign = main.strip_suffix(decimal).filter(|sign| !sign.is_empty()).unwrap_or("=");
        format!("{fraction} {sign} {decimal}")
    }
}

impl Written<'_> {
    /// The widths of its fractions and of the rest, in terminal columns.
    pub fn widths(&self) -> (usize, usize) {
        self.figures.iter().fold((0, 0), |(fraction, main), figure| {
            (fraction.max(figure.fraction.width()), main.max(width(&figure.main)))
        })
    }

    fn width(&self) -> usize {
        let (fraction, main) = self.widths();
        (fraction + main + 2).max(width(&self.column.title))
    }
}

/// The terminal columns that text takes once it is printable.
pub fn width(text: &str) -> usize {
    escape::printable(text).width()
}

/// A bar of block characters, `full` of them at length 1.
pub fn bar(length: f64, full: usize) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (length * (full * 8) as f64).round() as usize;
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}
