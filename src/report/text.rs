//! Plain text, lined up for a terminal or for a code block in a blog.

use super::escape::printable;
use super::layout::{Block, Branches, Datum, Layout, Sheet, Step};
use super::number::Unit;
use super::screen::{self, Screen, Written, width};
use crate::answer::Answer;
use crate::text::msg;

/// A title and a result that are longer than this together take a line each.
const LONGEST_LINE: usize = 100;
/// The room that a sheet's bars share.
const BAR_WIDTH: usize = 24;
/// One very long cell does not widen its column past this.
const WIDEST_COLUMN: usize = 120;
const INDENT: &str = "  ";
const GAP: &str = "  ";

/// Each holds the terminal's code for it.
#[derive(Clone, Copy)]
enum Ink {
    Bold = 1,
    Faint = 2,
    Green = 32,
    Cyan = 36,
}

struct Text<'a> {
    screen: &'a Screen,
    color: bool,
    lines: Vec<String>,
}

pub fn paint(answer: &Answer, screen: &Screen, color: bool) -> String {
    let mut text = Text { screen, color, lines: Vec::new() };
    let layout = Layout::of(answer, screen);
    text.heading(&layout);
    for (index, block) in layout.blocks.iter().enumerate() {
        if index > 0 && !matches!(block, Block::Facts(_)) {
            text.lines.push(String::new());
        }
        match block {
            Block::Sheet(sheet) => text.sheet(sheet),
            Block::Facts(facts) => text.facts(facts),
            Block::Branches(branches) => text.branches(branches),
        }
    }
    for note in text.screen.notes(&layout) {
        text.indented(text.ink(Ink::Faint, &msg!("note-line", note = note).say(screen.lang)));
    }
    text.lines.iter().flat_map(|line| [line.trim_end_matches(' '), "\n"]).collect()
}

impl Text<'_> {
    fn heading(&mut self, layout: &Layout) {
        let title = self.ink(Ink::Bold, &layout.title);
        let Some(result) = self.screen.result(layout) else {
            self.lines.push(title);
            return;
        };
        let is_equation = layout.title_is_code
            && layout.reading.is_none()
            && matches!(layout.result, Some(Datum::Number(..)));
        let inked = self.ink(Ink::Green, &result);
        if layout.repeats_title(&result) {
            self.lines.push(inked);
        } else if width(&layout.title) + width(&result) > LONGEST_LINE {
            self.lines.push(title);
            self.indented(if is_equation { format!("= {inked}") } else { inked });
        } else {
            self.lines.push(format!("{title}{} {inked}", if is_equation { " =" } else { ":" }));
        }
    }

    fn facts(&mut self, facts: &[(String, Datum)]) {
        self.indented(printable(&self.screen.facts(facts)));
    }

    fn sheet(&mut self, sheet: &Sheet) {
        let columns = self.screen.sheet(sheet);
        let with_bars = columns.iter().filter(|column| !column.bars.is_empty()).count();
        let mut lines = vec![String::new(); sheet.height() + 2];
        for group in columns.chunk_by(|left, right| left.column.group == right.column.group) {
            let mut strips: Vec<_> = group.iter().map(|column| self.strip(column)).collect();
            let barred = group.iter().filter(|column| !column.bars.is_empty());
            strips.extend(barred.map(|column| self.bars(column, BAR_WIDTH / with_bars)));

            let title = group[0].column.group.as_deref().unwrap_or_default();
            let taken: usize = strips.iter().map(|strip| strip.width + GAP.len()).sum();
            let room = taken.max(width(title) + GAP.len());
            lines[0] += &(self.ink(Ink::Bold, title) + &spaces(room, width(title)));
            for (row, line) in lines[1..].iter_mut().enumerate() {
                let cells = strips.iter().filter_map(|strip| strip.lines.get(row));
                line.extend(cells.flat_map(|cell| [cell, GAP]));
                *line += &spaces(room, taken);
            }
        }
        let has_groups = sheet.columns.iter().any(|column| column.group.is_some());
        for line in lines.into_iter().skip(usize::from(!has_groups)) {
            self.indented(line);
        }
    }

    fn strip(&self, written: &Written) -> Strip {
        let (fractions, mains) = written.widths();
        let mains = mains.min(WIDEST_COLUMN);
        let figures = if fractions == 0 { mains } else { fractions + GAP.len() + mains };
        let title = &written.column.title;
        let full = figures.max(width(title));
        let aligned = |text: &str, inked: String, room: usize| match written.is_numeric {
            true => spaces(room, width(text)) + &inked,
            false => inked + &spaces(room, width(text)),
        };
        let cells = written.figures.iter().map(|figure| {
            let main = printable(&figure.main);
            if fractions == 0 {
                return aligned(&figure.main, main, full);
            }
            let fraction =
                aligned(&figure.fraction, figure.fraction.clone(), full - mains - GAP.len());
            fraction + GAP + &aligned(&figure.main, main, mains)
        });
        let title = aligned(title, self.ink(Ink::Faint, title), full);
        Strip { width: full, lines: [title].into_iter().chain(cells).collect() }
    }

    fn bars(&self, written: &Written, full: usize) -> Strip {
        let bars = [0.0].iter().chain(&written.bars).map(|length| {
            let bar = screen::bar(*length, full);
            self.ink(Ink::Cyan, &bar) + &spaces(full, width(&bar))
        });
        Strip { width: full, lines: bars.collect() }
    }

    fn branches(&mut self, branches: &Branches) {
        self.indented(self.ink(Ink::Faint, &branches.legend));
        self.step(&branches.root, branches.unit, "", "");
        if let Some(sum) = &branches.sum {
            self.indented(sum.clone());
        }
    }

    /// `joint` goes before the step's own line, and `trunk` before the lines under it.
    fn step(&mut self, step: &Step, unit: Unit, joint: &str, trunk: &str) {
        let [chance, label, outcome] = self.screen.step(step, unit);
        let mut words =
            vec![self.ink(Ink::Cyan, &chance), printable(&label), self.ink(Ink::Green, &outcome)];
        words.retain(|word| !word.is_empty());
        self.indented(self.ink(Ink::Faint, joint) + &words.join(" "));
        if let Some(fork) = &step.fork {
            self.indented(self.ink(Ink::Faint, trunk) + &self.ink(Ink::Bold, fork));
        }
        for (index, next) in step.steps.iter().enumerate() {
            let (joint, on) = if index + 1 == step.steps.len() {
                ("└─ ", "   ")
            } else {
                ("├─ ", "│  ")
            };
            self.step(next, unit, &format!("{trunk}{joint}"), &format!("{trunk}{on}"));
        }
    }

    fn indented(&mut self, line: String) {
        self.lines.push(format!("{INDENT}{line}"));
    }

    /// Makes the text printable, and colours it if colour is wanted.
    fn ink(&self, ink: Ink, text: &str) -> String {
        match self.color && !text.is_empty() {
            true => format!("\x1b[{}m{}\x1b[0m", ink as u8, printable(text)),
            false => printable(text),
        }
    }
}

/// A column's title and cells, padded to one width.
struct Strip {
    width: usize,
    lines: Vec<String>,
}

/// What fills `room` once `taken` of it is used.
fn spaces(room: usize, taken: usize) -> String {
    " ".repeat(room.saturating_sub(taken))
}
