//! What an [`Answer`](crate::Answer) came to, as typed values with exact numbers.
//!
//! ```
//! use wolf::value::{Figure, Value};
//! use wolf::{BigRational, Lang, Options, Session};
//!
//! let mut answers = Vec::new();
//! let source = "odds(village { roster 5 villager, 2 wolf })";
//! Session::new(Options::default()).evaluate("game.wolf", source, &mut |result| match result {
//!     Ok(answer) => answers.push(answer),
//!     Err(diagnostic) => eprint!("{diagnostic}"),
//! });
//!
//! let Value::Chance(Figure::Exact(chance)) = answers[0].value() else { panic!("not exact") };
//! assert_eq!(chance, BigRational::new(8.into(), 35.into()));
//!
//! let mut japanese = Options::default();
//! japanese.lang = Lang::Ja;
//! assert!(answers[0].paint(&japanese).contains("村勝率 8/35"));
//! ```
//!
//! Later releases may add kinds of value, and fields.

// These mirror `crate::answer`, which is then free to change, and to keep its faster numbers.
mod advice;
pub(super) mod convert;
mod views;

use num_rational::BigRational;

pub use advice::{Advice, Case, Move, ReviewedDay, Strategy, Turn};
pub use views::{Ballot, Claimant, Refutation, Views};

use crate::text::{Lang, Message};

/// An answer, or a part of one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A number that is not known to be a chance.
    Number(Figure),
    /// From 0 to 1. From `odds` and `solve`, it is the town's.
    Chance(Figure),
    /// True or false.
    Truth(bool),
    /// A string.
    Text(String),
    /// A role, a team, or the description of a function, a village or a plan.
    Term(Label),
    /// The members of a list, or the dice that `roll` threw.
    List(Vec<Value>),
    /// A record's fields, in order.
    Record(Vec<(String, Value)>),
    /// A random value.
    Distribution(Box<Distribution>),
    /// From `explain`.
    Explanation(Box<Explanation>),
    /// From `table`.
    Table(Table),
    /// From `compare`: each item under its caption, or else its expression.
    Comparison(Vec<(String, Value)>),
    /// From `simulate`.
    Simulation(Simulation),
    /// From `roll`: what came up this time.
    Roll(Box<Value>),
    /// From `who`.
    Who(Who),
    /// From `views`.
    Views(Box<Views>),
    /// From `advise`.
    Advice(Box<Advice>),
    /// From `strategy`.
    Strategy(Box<Strategy>),
    /// From `review`.
    Review(Vec<ReviewedDay>),
}

/// A number that is exact, or says that it is not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// In lowest terms.
    Exact(BigRational),
    /// The true value is proven to lie between the ends, both included.
    Interval {
        /// `None` where it is open.
        low: Option<BigRational>,
        /// `None` where it is open.
        high: Option<BigRational>,
    },
}

impl Value {
    /// The number or the chance, if this is one and it is exact.
    pub fn exact(&self) -> Option<&BigRational> {
        match self {
            Self::Number(figure) | Self::Chance(figure) => figure.exact(),
            _ => None,
        }
    }
}

impl Figure {
    /// The number, unless it is only known to lie in an interval.
    pub fn exact(&self) -> Option<&BigRational> {
        if let Self::Exact(number) = self { Some(number) } else { None }
    }
}

/// Words for people, such as a role's name or a note. The wording may change between releases.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub(super) Message);

impl Label {
    /// As plain text, with nothing escaped.
    pub fn say(&self, lang: Lang) -> String {
        self.0.say(lang)
    }
}

/// The values that a random value may take.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Distribution {
    /// Each value with its chance, in rising order.
    pub rows: Vec<(Value, Figure)>,
    /// The chance of all values before the first row, where the table has no beginning.
    pub rest_below: Option<Figure>,
    /// The chance of all values after the last row, where the table has no end.
    pub rest_above: Option<Figure>,
    /// The most chance that is not known to belong to any row. The rows' intervals allow for it.
    pub unresolved: Option<BigRational>,
    /// Present when every value is a number.
    pub mean: Option<Figure>,
    /// The standard deviation. Present when every value is a number.
    pub deviation: Option<Figure>,
}

/// A result and how it comes about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// What is explained.
    pub result: Value,
    /// For `solve`: each move that is open today with its worth, best first.
    pub moves: Vec<(Label, Figure)>,
    /// The branch list.
    pub tree: Tree,
}

/// A branch list, or the part of one from some point on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tree {
    /// The chance or the mean from here on. A value that is neither a truth nor a number has none.
    pub worth: Option<Figure>,
    /// What happens here.
    pub node: Node,
}

/// What happens at one point of a branch list.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Node {
    /// An ending, such as "the town wins".
    Ending(Label),
    /// Its worth is the sum of each branch's chance times that branch's worth.
    #[non_exhaustive]
    Fork {
        /// What is decided here.
        title: Option<Label>,
        /// Set if a [`Node::Repeat`] stands for this fork.
        name: Option<String>,
        /// Each event, its chance, and what follows it.
        branches: Vec<(Label, Figure, Tree)>,
    },
    /// Its worth is the amount plus the worth of the rest.
    Plus(Figure, Box<Tree>),
    /// The same state as the fork of this name.
    Repeat(String),
    /// Past [`Options::depth`](crate::Options::depth), so only its worth is given.
    Folded,
}

/// A row for each value of a variable, or for each pair of values of two.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// The names of the variables.
    pub variables: Vec<String>,
    /// Each column's caption, or else its expression.
    pub columns: Vec<String>,
    /// The variables' values, then a cell for each column.
    pub rows: Vec<(Vec<Value>, Vec<Value>)>,
}

/// Sampled counts, which are not exact.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Simulation {
    /// How many times the value was sampled.
    pub trials: u64,
    /// The seed that gives these counts again.
    pub seed: u64,
    /// How often each value came up, in rising order of value.
    pub counts: Vec<(Value, u64)>,
}

/// Each seat's chance of each role.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Who {
    /// The roles that are dealt.
    pub roles: Vec<Label>,
    /// Unnamed seats that are alike share an entry.
    pub seats: Vec<Seat>,
    /// How many deals fit the facts.
    pub deals: BigRational,
    /// How many lynches are left if one seat dies each night.
    pub lynches_left: usize,
    /// How many of those may miss: with the most wolves that may be alive, then with the fewest.
    pub may_miss: (i64, i64),
}

/// One named seat, or unnamed seats that are all alike.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seat {
    /// Its name, or what its seats have in common.
    pub name: Label,
    /// How many seats it stands for.
    pub count: usize,
    /// Whether it still lives.
    pub alive: bool,
    /// One for each of [`Who::roles`].
    pub chances: Vec<BigRational>,
}
