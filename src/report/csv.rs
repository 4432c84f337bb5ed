//! CSV for spreadsheets: rectangular tables with one row of titles, parted by empty lines.

use super::escape;
use super::layout::{Block, Branches, Datum, Layout, Step};
use super::number::{self, Unit};
use super::screen::Screen;
use crate::answer::Answer;
use crate::prob::Quantity;
use crate::text::{Message, msg};

/// Columns, each with its title first. A short one is filled with empty cells.
struct Table<'a> {
    screen: &'a Screen,
    columns: Vec<Vec<String>>,
}

pub fn paint(answer: &Answer, screen: &Screen) -> String {
    let lang = screen.lang;
    let layout = Layout::of(answer, screen);
    let new = || Table { screen, columns: Vec::new() };
    let mut tables = Vec::new();
    if let Some(result) = &layout.result {
        let mut table = new();
        table.add_texts(&msg!("column-answer").say(lang), [layout.title.as_str()]);
        let reading = layout.reading.clone().unwrap_or_else(|| msg!("column-value").say(lang));
        table.add(&reading, &[Some(result)]);
        tables.push(table);
    }
    for block in &layout.blocks {
        // Facts stand to the right of their sheet, where they do not spoil the sum of a column.
        let joined = if matches!(block, Block::Facts(_)) { tables.pop() } else { None };
        let mut table = joined.unwrap_or_else(new);
        table.add_block(block);
        tables.push(table);
    }
    if let Some(first) = tables.first_mut() {
        if layout.result.is_none() {
            first.add_texts(&msg!("column-answer").say(lang), [layout.title.as_str()]);
        }
        if !layout.notes.is_empty() {
            first.add_texts(&msg!("column-notes").say(lang), [layout.notes.join(" / ").as_str()]);
        }
    }
    tables.iter().map(Table::written).collect::<Vec<_>>().join("\n")
}

impl Table<'_> {
    fn add_block(&mut self, block: &Block) {
        match block {
            Block::Sheet(sheet) => {
                for column in &sheet.columns {
                    let title = column.full_title();
                    let title = if title.is_empty() {
                        msg!("column-name").say(self.screen.lang)
                    } else {
                        title
                    };
                    self.add(&title, &column.cells.iter().map(Some).collect::<Vec<_>>());
                }
            }
            Block::Facts(facts) => {
                facts.iter().for_each(|(name, fact)| self.add(name, &[Some(fact)]))
            }
            Block::Branches(branches) => self.add_branches(branches),
        }
    }

    /// A row for each step, which names the row that it hangs from.
    fn add_branches(&mut self, branches: &Branches) {
        let lang = self.screen.lang;
        let mut rows: Vec<(Option<usize>, &Step)> = Vec::new();
        let mut waiting = vec![(None, &branches.root)];
        while let Some((parent, step)) = waiting.pop() {
            rows.push((parent, step));
            waiting.extend(step.steps.iter().rev().map(|next| (Some(rows.len()), next)));
        }
        let steps = || rows.iter().map(|(_, step)| *step);
        let parents = rows.iter().map(|(parent, _)| parent.map(|row| row.to_string()));
        self.push(&msg!("column-step").say(lang), (1..=rows.len()).map(|row| row.to_string()));
        self.push(&msg!("column-after-step").say(lang), parents.map(Option::unwrap_or_default));
        self.add_texts(&msg!("column-event").say(lang), steps().map(|step| step.label.as_str()));
        let chances = steps().map(|step| step.chance.clone().or(Some(Quantity::Exact(1.into()))));
        self.add_numbers(&msg!("column-chance").say(lang), chances, Unit::Chance);
        let worths = steps().map(|step| step.worth.clone());
        self.add_numbers(&msg!("column-worth").say(lang), worths, branches.unit);
        let results = steps().map(|step| step.ending.as_ref().or(step.remark.as_ref()));
        self.add_texts(
            &msg!("column-result").say(lang),
            results.map(|text| text.map_or("", String::as_str)),
        );
        let forks = steps().map(|step| step.fork.as_deref().unwrap_or_default());
        self.add_texts(&msg!("column-next").say(lang), forks);
        self.add_texts(&msg!("column-sum").say(lang), branches.sum.as_deref());
    }

    fn add_numbers(
        &mut self,
        title: &str,
        numbers: impl Iterator<Item = Option<Quantity>>,
        unit: Unit,
    ) {
        let data: Vec<_> = numbers.map(|number| Some(Datum::Number(number?, unit))).collect();
        self.add(title, &data.iter().map(Option::as_ref).collect::<Vec<_>>());
    }

    /// A column of decimals, then whichever of exact fractions, bounds and margins it needs.
    fn add(&mut self, title: &str, cells: &[Option<&Datum>]) {
        let screen = self.screen;
        let affordable = || cells.iter().take_while(|_| screen.meter.allows_cell());
        self.push(title, affordable().map(|cell| cell.map(plain).unwrap_or_default()));
        let mut beside =
            |remark: Message, needed: fn(&Datum) -> bool, read: fn(&Datum) -> Option<String>| {
                if cells.iter().flatten().any(|cell| needed(cell)) {
                    let cells = affordable().map(|cell| cell.and_then(read).unwrap_or_default());
                    self.push(&screen.aside(title, &remark.say(screen.lang)), cells);
                }
            };
        beside(msg!("column-exact"), needs_fraction, fraction);
        beside(msg!("column-low"), is_interval, |cell| bound(cell, false));
        beside(msg!("column-high"), is_interval, |cell| bound(cell, true));
        beside(msg!("column-margin"), |cell| margin(cell).is_some(), margin);
    }

    fn add_texts<'a>(&mut self, title: &str, texts: impl IntoIterator<Item = &'a str>) {
        self.push(title, texts.into_iter().map(escape::csv));
    }

    fn push(&mut self, title: &str, cells: impl Iterator<Item = String>) {
        self.columns.push([escape::csv(title)].into_iter().chain(cells).collect());
    }

    fn written(&self) -> String {
        let mut writer = ::csv::Writer::from_writer(Vec::new());
        for row in 0..self.columns.iter().map(Vec::len).max().unwrap_or(0) {
            let cells =
                self.columns.iter().map(|column| column.get(row).map_or("", String::as_str));
            writer.write_record(cells).expect("rows of one length can be written to memory");
        }
        let bytes = writer.into_inner().expect("memory can be flushed");
        String::from_utf8(bytes).expect("every cell is a string")
    }
}

fn plain(datum: &Datum) -> String {
    match datum {
        Datum::Text(text) => escape::csv(text),
        Datum::Count(count) => count.to_string(),
        Datum::Number(quantity, _) => number::for_spreadsheet(quantity),
        Datum::Sampled { value, .. } => number::for_spreadsheet(&Quantity::Exact(value.clone())),
    }
}

fn needs_fraction(datum: &Datum) -> bool {
    matches!(datum, Datum::Number(Quantity::Exact(value), unit)
        if *unit == Unit::Chance || !value.is_int() || number::whole_fraction(value, 15).is_none())
}

fn fraction(datum: &Datum) -> Option<String> {
    match datum {
        Datum::Number(Quantity::Exact(value), _) => Some(value.to_string()),
        _ => None,
    }
}

fn is_interval(datum: &Datum) -> bool {
    matches!(datum, Datum::Number(Quantity::Interval { .. }, _))
}

fn bound(datum: &Datum, upper: bool) -> Option<String> {
    match datum {
        Datum::Number(Quantity::Interval { low, high }, _) => {
            Some(number::bound_for_spreadsheet(if upper { high } else { low }.as_ref()?, upper))
        }
        _ => None,
    }
}

fn margin(datum: &Datum) -> Option<String> {
    match datum {
        Datum::Sampled { margin, .. } => Some(number::bound_for_spreadsheet(margin, true)),
        _ => None,
    }
}
