//! Answers as data: what the evaluator gives and the painters take.

mod advice;
mod quotes;
mod views;

pub use advice::{
    Act, Advice, AdvisedMove, Case, Choice, Decides, Exchange, ReviewedDay, Strategy, Then, Turn,
    Verdict, unproven_worth,
};
pub use quotes::{Quote, Quotes};
pub use views::{Ballot, Claimant, Contest, Refutation, Views};

use crate::base::Span;
use crate::prob::{Quantity, Ratio, Tree};
use crate::text::Message;

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The statement that asked for it.
    pub span: Span,
    pub heading: Heading,
    pub body: Body,
    /// What the answer rests on, and anything that a reader could take wrongly.
    pub notes: Vec<Message>,
}

/// What an answer, a column or a compared item is called.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub caption: Option<String>,
    /// The expression in its plain spelling, on one line.
    pub expression: String,
}

#[derive(Clone, Debug, PartialEq)]
#[expect(
    clippy::large_enum_variant,
    reason = "there is one for each statement, and none is kept long"
)]
pub enum Body {
    Value(Shown),
    Distribution(Distribution),
    Explanation(Explanation),
    Table(Table),
    Grid(Grid),
    Comparison(Vec<(Heading, Cell)>),
    Simulation(Simulation),
    Roll(Shown),
    Who(Who),
    Views(Views, Quotes),
    Advice(Advice),
    Strategy(Strategy),
    Review(Vec<ReviewedDay>),
}

/// A value that is not random.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shown {
    Number(Quantity),
    /// A number that is a chance, so that it reads best as a percentage.
    Chance(Quantity),
    /// The town's chance, from `odds` or `solve`.
    TownChance(Quantity),
    Truth(bool),
    Text(String),
    /// A role, a team, or the description of a function, a village or a plan.
    Term(Message),
    List(Vec<Shown>),
    Record(Vec<(String, Shown)>),
    /// The dice that `roll` threw, and their sum if they are numbers.
    Dice(Vec<Shown>, Option<Ratio>),
}

#[derive(Clone, Debug, PartialEq)]
#[expect(
    clippy::large_enum_variant,
    reason = "a cell costs less to hold than to work out or paint"
)]
pub enum Cell {
    Value(Shown),
    Distribution(Distribution),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    /// In rising order.
    pub rows: Vec<Row>,
    /// The chance of all values before the first row, where the table has no beginning.
    pub rest_below: Option<Quantity>,
    /// The chance of all values after the last row, where the table has no end.
    pub rest_above: Option<Quantity>,
    /// The most chance that is not known to belong to any row. The rows' intervals allow for it.
    pub unresolved: Option<Ratio>,
    /// Present when every value is a number.
    pub moments: Option<Moments>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub value: Shown,
    pub chance: Quantity,
    /// Present when every value is a number.
    pub at_least: Option<Quantity>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Moments {
    pub mean: Quantity,
    pub deviation: Quantity,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// What is explained: a number, or a random value.
    pub result: Cell,
    /// For `solve`: the worth of each move that is open today, best first.
    pub moves: Vec<(Message, Quantity)>,
    pub tree: Tree,
}

/// A row for each value of one variable.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub variable: String,
    pub columns: Vec<Heading>,
    pub rows: Vec<(Shown, Vec<Cell>)>,
}

/// One expression over two variables: `cells[row][column]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub subject: Heading,
    pub row_variable: String,
    pub column_variable: String,
    pub rows: Vec<Shown>,
    pub columns: Vec<Shown>,
    pub cells: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    pub trials: u64,
    pub seed: u64,
    /// How often each value came up, in rising order of value.
    pub counts: Vec<(Shown, u64)>,
}

/// Each seat's chance of each role.
#[derive(Clone, Debug, PartialEq)]
pub struct Who {
    pub roles: Vec<Message>,
    pub rows: Vec<WhoRow>,
    /// How many deals fit the facts.
    pub deals: Ratio,
    /// How many lynches are left if one seat dies each night.
    pub lynches_left: usize,
    /// How many of those may miss: with the most wolves that may be alive, then with the fewest.
    pub may_miss: (i64, i64),
}

/// One named seat, or unnamed seats that are all alike.
#[derive(Clone, Debug, PartialEq)]
pub struct WhoRow {
    pub seat: Message,
    pub count: usize,
    pub alive: bool,
    /// One for each of the table's roles.
    pub chances: Vec<Ratio>,
}

impl Shown {
    pub fn quantity(&self) -> Option<&Quantity> {
        match self {
            Self::Number(number) | Self::Chance(number) | Self::TownChance(number) => Some(number),
            _ => None,
        }
    }

    pub fn exact(&self) -> Option<&Ratio> {
        match self.quantity()? {
            Quantity::Exact(number) => Some(number),
            Quantity::Interval { .. } => None,
        }
    }
}

impl Distribution {
    /// Whether every value is true or false.
    pub fn is_of_truths(&self) -> bool {
        self.rows.iter().all(|row| matches!(row.value, Shown::Truth(_)))
    }
}
