//! Tables, grids and lists of named values, where each cell has room for one figure.

use super::{Column, Datum, Detail, Layout, Picture, axis, value};
use crate::answer::{Cell, Distribution, Grid, Shown, Table};
use crate::prob::Quantity;
use crate::report::number::{Room, Unit};
use crate::report::screen::Screen;
use crate::text::{Message, msg};

/// Up to this many random cells of a column are also shown in full, side by side.
const MOST_IN_FULL: usize = 12;

impl Layout {
    pub(super) fn add_table(&mut self, table: &Table, screen: &Screen) {
        let keys = || table.rows.iter().map(|(key, _)| key);
        let cells = |index: usize| table.rows.iter().filter_map(move |(_, cells)| cells.get(index));
        let detail = if table.columns.len() > 2 { Detail::BothIfRoom } else { Detail::Both };
        let mut columns = vec![key_column(&table.variable, keys(), screen)];
        for (index, heading) in table.columns.iter().enumerate() {
            let (reading, data) = summaries(cells(index), screen);
            let title = titled(&screen.title(heading), reading, screen);
            columns.push(Column::new(title, detail, data).plotted());
        }
        self.add_sheet(picture_over(keys()), columns);

        for (index, heading) in table.columns.iter().enumerate() {
            let named = keys().zip(cells(index)).map(|(key, cell)| {
                let name = format!("{} = {}", table.variable, value::literal(key, screen));
                let name = match table.columns.len() {
                    1 => name,
                    _ => format!("{}, {name}", screen.title(heading)),
                };
                random_number(cell).map(|random| (name, random))
            });
            if table.rows.len() <= MOST_IN_FULL {
                self.add_side_by_side(&named.flatten().collect::<Vec<_>>(), screen);
            }
        }
    }

    pub(super) fn add_grid(&mut self, grid: &Grid, screen: &Screen) {
        let (reading, data) = summaries(grid.cells.iter().flatten(), screen);
        let subject = titled(&screen.title(&grid.subject), reading, screen);
        let mut columns = vec![key_column(&grid.row_variable, grid.rows.iter(), screen)];
        for (index, key) in grid.columns.iter().enumerate() {
            let title = format!("{} = {}", grid.column_variable, value::literal(key, screen));
            let cells = data.iter().skip(index).step_by(grid.columns.len()).cloned();
            columns.push(Column::new(title, Detail::BothIfRoom, cells).plotted().under(&subject));
        }
        self.add_sheet(picture_over(grid.rows.iter()), columns);
    }

    pub(super) fn add_named_values(&mut self, named: &[(String, &Cell)], screen: &Screen) {
        if named.is_empty() {
            return;
        }
        let (readings, data): (Vec<_>, Vec<_>) =
            named.iter().map(|(_, cell)| summary(cell, screen)).unzip();
        let reading = shared(&readings).and_then(Option::clone);
        let names = named.iter().zip(readings).map(|((name, _), own)| {
            Datum::Text(titled(name, own.filter(|_| reading.is_none()), screen))
        });
        let title = match data.iter().all(|datum| datum.unit() == Some(Unit::Chance)) {
            true => msg!("column-chance"),
            false => msg!("column-value"),
        };
        let title = reading.clone().unwrap_or(title).say(screen.lang);
        let values = Column::new(title, Detail::Both, data).plotted();
        self.add_sheet(Picture::Bars, vec![Column::new("", Detail::Fraction, names), values]);
    }
}

fn titled(title: &str, reading: Option<Message>, screen: &Screen) -> String {
    let reading = reading.map(|it| it.say(screen.lang)).filter(|reading| !title.contains(reading));
    reading.map_or_else(|| title.to_owned(), |reading| screen.aside(title, &reading))
}

/// What all the items are, if they are all the same.
fn shared<T: PartialEq>(items: &[T]) -> Option<&T> {
    items.first().filter(|&first| items.iter().all(|item| item == first))
}

fn key_column<'a>(title: &str, keys: impl Iterator<Item = &'a Shown>, screen: &Screen) -> Column {
    Column::new(title, Detail::Fraction, keys.map(|key| value::datum(key, screen)))
}

fn picture_over<'a>(mut keys: impl Iterator<Item = &'a Shown>) -> Picture {
    if keys.all(|key| key.exact().is_some()) { Picture::Lines } else { Picture::Bars }
}

fn random_number(cell: &Cell) -> Option<&Distribution> {
    match cell {
        Cell::Distribution(random) if random.moments.is_some() => Some(random),
        _ => None,
    }
}

/// One figure for each cell, and what those figures are if they are all the same thing.
fn summaries<'a>(
    cells: impl Iterator<Item = &'a Cell>,
    screen: &Screen,
) -> (Option<Message>, Vec<Datum>) {
    let (readings, data): (Vec<_>, Vec<_>) = cells.map(|cell| summary(cell, screen)).unzip();
    if let Some(reading) = shared(&readings) {
        return (reading.clone(), data);
    }
    let data = readings.into_iter().zip(data).map(|(reading, datum)| match reading {
        Some(reading) => Datum::Text(format!(
            "{} {}",
            reading.say(screen.lang),
            screen.inline(&datum, Room::Sentence)
        )),
        None => datum,
    });
    (None, data.collect())
}

fn summary(cell: &Cell, screen: &Screen) -> (Option<Message>, Datum) {
    match cell {
        Cell::Value(value) => {
            let reading = matches!(value, Shown::TownChance(_)).then_some(msg!("town-chance"));
            (reading, value::datum(value, screen))
        }
        Cell::Distribution(Distribution { moments: Some(moments), .. }) => {
            (Some(msg!("column-mean")), Datum::Number(moments.mean.clone(), Unit::Number))
        }
        Cell::Distribution(random) if random.is_of_truths() => {
            let row = random.rows.iter().find(|row| row.value == Shown::Truth(true));
            let chance = row.map_or_else(|| axis::unplaced(random), |row| row.chance.clone());
            (Some(msg!("column-chance-of-true")), Datum::chance(chance))
        }
        Cell::Distribution(random) => (None, Datum::Text(outcomes(random, screen))),
    }
}

/// Every value with its chance, on one line.
fn outcomes(random: &Distribution, screen: &Screen) -> String {
    let axis = axis::Axis::of(&[random], screen);
    let outcome = |(key, chance): (&Datum, &Quantity)| {
        let chance = screen.inline(&Datum::chance(chance.clone()), Room::Sentence);
        format!("{} {chance}", screen.inline(key, Room::Sentence))
    };
    let outcomes: Vec<_> =
        axis.keys.iter().zip(axis.chances.iter().flatten()).map(outcome).collect();
    outcomes.join(&msg!("list-comma").say(screen.lang))
}
