//! The syntax tree. Names and strings in it are already normalised.

use std::rc::Rc;

use crate::base::{Error, Span};
use crate::prob::Ratio;

#[derive(Clone, Debug)]
pub struct Script {
    /// The text as typed, which the spans point into.
    pub text: Rc<str>,
    pub statements: Vec<Statement>,
    pub warnings: Vec<Error>,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Define(Definition),
    Role(RoleDefinition),
    Use(String),
    Show(Captioned),
    Assert {
        condition: Expr,
        clauses: Vec<Clause>,
    },
    Explain(Captioned),
    Table {
        ranges: Vec<(Name, Expr)>,
        columns: Vec<Captioned>,
    },
    Compare(Vec<Captioned>),
    Simulate {
        subject: Captioned,
        times: Expr,
    },
    Roll(Captioned),
    Ask(Question, Captioned),
    /// The ending of a log that asks nothing.
    AskLog(Question),
    /// Lines in a row that start the file's log or add to it.
    Log(Vec<FactLine>),
    /// A line such as `roll -1`: the expression if the user has defined `word`, else the command.
    Either {
        word: Name,
        expression: Expr,
        command: Box<StatementKind>,
    },
}

/// What may be asked of a village by a word, which alone asks it of the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Who,
    Views,
    Advise,
    Strategy,
    Review,
}

impl Question {
    const WORDS: [(&str, Self); 11] = [
        ("who", Self::Who),
        ("役職", Self::Who),
        ("views", Self::Views),
        ("視点", Self::Views),
        ("内訳", Self::Views),
        ("advise", Self::Advise),
        ("最善", Self::Advise),
        ("strategy", Self::Strategy),
        ("手順", Self::Strategy),
        ("review", Self::Review),
        ("振り返り", Self::Review),
    ];

    pub fn named(word: &str) -> Option<Self> {
        Self::WORDS.iter().find(|row| row.0 == word).map(|row| row.1)
    }
}

#[derive(Clone, Debug)]
pub struct Captioned {
    pub caption: Option<String>,
    pub expr: Expr,
}

#[derive(Clone, Debug)]
pub enum Definition {
    Let { name: Name, value: Expr },
    Function { name: Name, parameters: Vec<Name>, body: Expr },
}

#[derive(Clone, Debug)]
pub struct RoleDefinition {
    pub name: Name,
    pub lines: Vec<RoleLine>,
}

#[derive(Clone, Debug)]
pub enum RoleLine {
    Team(Name),
    Reads(Name),
    Names(Vec<Name>),
    Follows(Name),
    /// With how often it may be used.
    Trait(Name, Option<usize>),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Number(Ratio),
    /// `true` or `false`. `win` and `lose` are library names.
    Truth(bool),
    Text(String),
    Name(String),
    List(Vec<Expr>),
    Comprehension {
        item: Box<Expr>,
        clauses: Vec<Clause>,
    },
    Record(Vec<(Name, Expr)>),
    Lambda {
        parameters: Vec<Name>,
        body: Box<Expr>,
    },
    Block {
        definitions: Vec<Definition>,
        result: Box<Expr>,
    },
    /// `if a { } else if b { } else { }`, flat, so that a long chain is not deep.
    If {
        arms: Vec<(Expr, Expr)>,
        otherwise: Box<Expr>,
    },
    Branch(Vec<Arm>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// `a + b - c`: operators of one level, applied from the left. Flat, so that a long sum is not deep.
    Chain {
        first: Box<Expr>,
        rest: Vec<(Operator, Expr)>,
    },
    /// A bare comparison such as `>= 8`, given as an argument.
    Test(Operator, Box<Expr>),
    Given {
        value: Box<Expr>,
        condition: Box<Expr>,
    },
    Call {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
    },
    /// `a.f(b)`.
    Method {
        receiver: Box<Expr>,
        name: Name,
        arguments: Vec<Expr>,
    },
    Index {
        subject: Box<Expr>,
        index: Box<Expr>,
    },
    Field {
        subject: Box<Expr>,
        name: Name,
    },
    /// `3d6`, `d%` (100 sides), `(n)d(s)`. No count means one die, and no sides means `dF`.
    Dice {
        count: Option<Box<Expr>>,
        sides: Option<Box<Expr>>,
    },
    /// `d1_000`, with the die that it is unless something has that name.
    NameOrDie(String, Box<Expr>),
    /// `!`, `!!`, `kh3` and the like.
    DiceSuffix(Box<Expr>, DiceSuffix),
    Village(Vec<FactLine>),
    With(Box<Expr>, Vec<FactLine>),
    Plan(Vec<OrderLine>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    /// A record with the fields of another changed.
    With,
}

#[derive(Clone, Copy, Debug)]
pub enum DiceSuffix {
    Explode,
    Compound,
    KeepHighest(u64),
    KeepLowest(u64),
    DropHighest(u64),
    DropLowest(u64),
}

#[derive(Clone, Debug)]
pub enum Clause {
    For(Name, Expr),
    If(Expr),
}

#[derive(Clone, Debug)]
pub struct Arm {
    /// `None` for `else`.
    pub weight: Option<Expr>,
    pub label: Option<String>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct FactLine {
    pub kind: FactKind,
    pub span: Span,
}

pub fn starts_log(lines: &[FactLine]) -> bool {
    lines.first().is_some_and(|line| matches!(line.kind, FactKind::LogStart))
}

/// The seats that start a line are expressions, each giving a name, a list of names or a count.
#[derive(Clone, Debug)]
pub enum FactKind {
    Roster(Vec<RosterEntry>),
    Day(Expr),
    Night(Expr),
    Seats(Vec<Expr>),
    /// Each rule with its number, if it was given one.
    Rules(Vec<(Name, Option<Expr>)>),
    Is {
        seats: Vec<Expr>,
        negated: bool,
        roles: Vec<Name>,
    },
    Claims {
        seats: Vec<Expr>,
        roles: Vec<Name>,
    },
    Finds {
        seats: Vec<Expr>,
        target: Expr,
        wolf: bool,
    },
    Lynched(Vec<Expr>),
    Bitten(Vec<Expr>),
    Dead(Vec<Expr>),
    Protected(Vec<Expr>),
    Suspect {
        seats: Vec<Expr>,
        weight: Expr,
    },
    MayHide(Vec<Name>),
    LogStart,
    /// A line of a log as it was typed, and any expression in brackets that ends it.
    Logged {
        text: Rc<str>,
        amount: Option<Expr>,
    },
}

#[derive(Clone, Debug)]
pub enum RosterEntry {
    Role {
        count: Option<Expr>,
        role: Name,
    },
    /// A roster string or a preset.
    Text(Expr),
}

#[derive(Clone, Debug)]
pub struct OrderLine {
    pub kind: OrderKind,
    pub actors: Option<Expr>,
    pub condition: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum OrderKind {
    /// Groups of roles. None at all is `call nothing`.
    Call(Vec<Vec<Name>>),
    /// One group of roles. None at all is `fake nothing`.
    Fake(Vec<Name>),
    /// No result is `report nothing`.
    Report { wolf: Option<bool> },
    /// No targets is `nobody`.
    Aim { verb: Name, best: bool, targets: Option<Expr> },
}
