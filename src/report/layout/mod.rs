//! What each kind of answer is made of, whatever the format: sheets, branch lists and notes.

mod advice;
mod axis;
mod branches;
mod distribution;
mod simulation;
mod strategy;
mod sum;
mod table;
#[cfg(test)]
mod tests;
mod value;
mod views;
mod who;

pub use simulation::{mean_with_margin, share_with_margin};
pub use sum::written_sum;

use super::number::Unit;
use super::screen::{Screen, width};
use crate::answer::{Answer, Body, Cell, Explanation, Heading, Shown};
use crate::prob::{Quantity, Ratio};
use crate::text::msg;

const LONGEST_COMPARISON_TITLE: usize = 60;

#[derive(Debug, Default)]
pub struct Layout {
    pub title: String,
    /// Whether the title is an expression, for want of a caption.
    pub title_is_code: bool,
    /// The answer itself, where it is one value.
    pub result: Option<Datum>,
    /// What the result is, where the title may not say: "the town wins".
    pub reading: Option<String>,
    pub blocks: Vec<Block>,
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub enum Block {
    Sheet(Sheet),
    /// Named figures, such as the mean.
    Facts(Vec<(String, Datum)>),
    Branches(Box<Branches>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Text(String),
    Number(Quantity, Unit),
    Count(u64),
    Sampled { value: Ratio, margin: Ratio, unit: Unit },
}

/// A table whose first column names its rows.
#[derive(Debug)]
pub struct Sheet {
    pub columns: Vec<Column>,
    pub picture: Picture,
    /// Empty but for a histogram.
    pub bins: Bins,
}

/// What a histogram's picture needs beyond its columns.
#[derive(Debug, Default)]
pub struct Bins {
    /// Where each row lies on the number line. An endless rest has no place.
    pub places: Vec<Option<f64>>,
    /// For each plotted column, the chance of each row or a later one.
    pub at_least: Vec<Vec<Quantity>>,
}

/// How a sheet's plotted columns are best drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    None,
    /// Each row is a thing of its own.
    Bars,
    /// The rows are the rising values of a random number.
    Histogram,
    /// The rows are the steps of a variable.
    Lines,
    Heat,
}

#[derive(Debug)]
pub struct Column {
    /// What this column and its neighbours are about.
    pub group: Option<String>,
    pub title: String,
    pub detail: Detail,
    pub plotted: bool,
    pub cells: Vec<Datum>,
}

/// Which forms of its numbers a column shows on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Fraction,
    Both,
    /// The decimal, and the fraction too if the sheet is not then too wide.
    BothIfRoom,
    Decimal,
}

#[derive(Debug)]
pub struct Branches {
    /// How to read a line.
    pub legend: String,
    /// The unit of every worth.
    pub unit: Unit,
    pub root: Step,
    pub sum: Option<String>,
}

/// One line of a branch list, with the lines under it.
#[derive(Debug, Default)]
pub struct Step {
    /// Absent where nothing else could happen.
    pub chance: Option<Quantity>,
    pub label: String,
    pub worth: Option<Quantity>,
    /// Such as "the town wins".
    pub ending: Option<String>,
    /// Where the worth comes from, if not from the steps under it alone.
    pub remark: Option<String>,
    /// What the steps under it decide.
    pub fork: Option<String>,
    pub steps: Vec<Step>,
}

impl Layout {
    /// Only the title, and the result if that is one value.
    pub fn headline(answer: &Answer, screen: &Screen) -> Self {
        let worth = match &answer.body {
            Body::Advice(advice) => Some(Shown::TownChance(advice.worth.clone())),
            Body::Strategy(strategy) => Some(Shown::Chance(strategy.floor.clone())),
            _ => None,
        };
        let result = match &answer.body {
            Body::Value(value)
            | Body::Roll(value)
            | Body::Explanation(Explanation { result: Cell::Value(value), .. }) => Some(value),
            _ => worth.as_ref(),
        };
        let reading = match (&answer.body, result) {
            (Body::Roll(_), _) => Some(msg!("rolled").say(screen.lang)),
            (Body::Strategy(_), _) => Some(msg!("strategy-reading-floor").say(screen.lang)),
            (_, Some(Shown::TownChance(_))) => Some(msg!("town-chance").say(screen.lang)),
            _ => None,
        };
        let (title, title_is_code) = title(answer, screen);
        Self {
            title,
            title_is_code,
            result: result.map(|value| value::datum(value, screen)),
            reading,
            ..Self::default()
        }
    }

    pub fn of(answer: &Answer, screen: &Screen) -> Self {
        let mut layout = Self::headline(answer, screen);
        match &answer.body {
            Body::Value(_) | Body::Roll(_) => {}
            Body::Distribution(random) => layout.add_distribution(random, screen),
            Body::Explanation(explanation) => layout.add_explanation(explanation, screen),
            Body::Table(table) => layout.add_table(table, screen),
            Body::Grid(grid) => layout.add_grid(grid, screen),
            Body::Comparison(items) => layout.add_comparison(items, screen),
            Body::Simulation(simulation) => layout.add_simulation(simulation, screen),
            Body::Who(who) => layout.add_who(who, screen),
            Body::Views(views, quotes) => layout.add_views(views, quotes, screen),
            Body::Advice(advice) => layout.add_advice(advice, screen),
            Body::Strategy(strategy) => layout.add_strategy(strategy, screen),
            Body::Review(days) => layout.add_review(days, screen),
        }
        for note in &answer.notes {
            layout.note(note.say(screen.lang));
        }
        layout
    }

    /// Whether the result as written begins with the title, as that of `1/6` does.
    pub fn repeats_title(&self, result: &str) -> bool {
        let rest = result.strip_prefix(self.title.trim_matches('"')).filter(|_| !result.is_empty());
        self.title_is_code && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    }

    fn add_comparison(&mut self, items: &[(Heading, Cell)], screen: &Screen) {
        let (mut values, mut randoms) = (Vec::new(), Vec::new());
        for (heading, cell) in items {
            match cell {
                Cell::Distribution(random) if !random.is_of_truths() => {
                    randoms.push((screen.title(heading), random));
                }
                _ => values.push((screen.title(heading), cell)),
            }
        }
        self.add_named_values(&values, screen);
        self.add_side_by_side(&randoms, screen);
        self.add_moments(&randoms, screen);
    }

    fn add_sheet(&mut self, picture: Picture, columns: Vec<Column>) {
        self.blocks.push(Block::Sheet(Sheet { columns, picture, bins: Bins::default() }));
    }

    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

/// The title, and whether it is code. It leaves out what the answer's own columns will say.
fn title(answer: &Answer, screen: &Screen) -> (String, bool) {
    let title = screen.title(&answer.heading);
    match &answer.body {
        _ if answer.heading.caption.is_some() => (title, false),
        Body::Table(_) | Body::Grid(_) => (
            title.split_once('{').map_or(&*title, |(ranges, _)| ranges.trim_end()).to_owned(),
            true,
        ),
        Body::Comparison(items) => {
            let names: Vec<_> = items.iter().map(|(heading, _)| screen.title(heading)).collect();
            let names = names.join(" vs ");
            match width(&names) <= LONGEST_COMPARISON_TITLE {
                true => (names, items.iter().all(|(heading, _)| heading.caption.is_none())),
                false => (msg!("title-comparison").say(screen.lang), false),
            }
        }
        Body::Simulation(_) => (format!("simulate {title}"), true),
        Body::Who(_) => (format!("who {title}"), true),
        Body::Views(..) => (format!("views {title}"), true),
        Body::Advice(_) => (format!("advise {title}"), true),
        Body::Strategy(_) => (format!("strategy {title}"), true),
        Body::Review(_) => (format!("review {title}"), true),
        _ => (title, true),
    }
}

impl Datum {
    fn chance(chance: Quantity) -> Self {
        Self::Number(chance, Unit::Chance)
    }

    fn number(number: impl Into<Ratio>) -> Self {
        Self::Number(Quantity::Exact(number.into()), Unit::Number)
    }

    /// Its size, for a picture.
    pub fn size(&self) -> Option<f64> {
        match self {
            Self::Number(quantity, _) => super::number::middle(quantity),
            Self::Sampled { value, .. } => super::number::float(value),
            Self::Text(_) | Self::Count(_) => None,
        }
    }

    pub fn unit(&self) -> Option<Unit> {
        match self {
            Self::Number(_, unit) | Self::Sampled { unit, .. } => Some(*unit),
            Self::Count(_) => Some(Unit::Number),
            Self::Text(_) => None,
        }
    }
}

impl Sheet {
    pub fn height(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    pub fn plotted(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| column.plotted)
    }
}

impl Column {
    fn new(
        title: impl Into<String>,
        detail: Detail,
        cells: impl IntoIterator<Item = Datum>,
    ) -> Self {
        let cells = cells.into_iter().collect();
        Self { group: None, title: title.into(), detail, plotted: false, cells }
    }

    fn plotted(self) -> Self {
        Self { plotted: true, ..self }
    }

    fn under(self, group: &str) -> Self {
        Self { group: Some(group.to_owned()), ..self }
    }

    /// The group and the title as one, for formats with one row of titles.
    pub fn full_title(&self) -> String {
        match &self.group {
            Some(group) => format!("{group}: {}", self.title),
            None => self.title.clone(),
        }
    }
}
