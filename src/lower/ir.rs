//! The small language that the evaluator runs.

use std::rc::Rc;

use super::{Builtin, Subject};
use crate::base::Span;
use crate::prob::Number;
use crate::syntax::ast::{DiceSuffix, Operator};
use crate::village::{Lexicon, OrderKind, Reads, Role, Team};

pub type Register = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(pub usize);

/// A top-level `let`. Later ones have higher numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LetId(pub usize);

/// A name that a function reads but does not define. Locals sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Variable {
    Local(FunctionId, Register),
    Let(LetId),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Nothing,
    Number(Number),
    Truth(bool),
    Text(Rc<str>),
    Role(Rc<Role>),
    Team(Team),
    Builtin(Builtin),
    /// A top-level name that is not random. Only in linked code.
    Let(LetId),
}

#[derive(Clone, Debug)]
pub enum Input {
    Register(Register),
    Constant(Constant),
    Outer(Variable),
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: Option<Rc<str>>,
    /// The first registers, with their names.
    pub parameters: Vec<Rc<str>>,
    pub registers: usize,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub op: Op,
    pub inputs: Vec<Input>,
    pub output: Option<Register>,
    pub span: Span,
    /// Whether it runs once for each member of a comprehension.
    pub repeats: bool,
}

/// An operation that names a function also gets, when it is linked, what that function captures.
#[derive(Clone, Debug)]
pub enum Op {
    Copy,
    /// A copy of a register to itself, where paths meet and outcomes may be merged.
    Join,
    Negate,
    Not,
    Binary(Operator),
    /// `x in a..b`, without the list.
    InRange,
    List,
    Record(Rc<[Rc<str>]>),
    Index,
    Field(Rc<str>),
    Test(Operator),
    Closure(FunctionId),
    /// Of its first input.
    Call,
    CallFunction(FunctionId),
    Builtin(Builtin),
    /// From a count and a number of sides, or from a count alone for Fate dice.
    Dice,
    DiceSuffix(DiceSuffix),
    Jump(usize),
    /// Jumps if its input is that truth.
    JumpIf(bool, usize, TruthFor),
    ExpectTruth(TruthFor),
    /// Each arm's label and first step. The inputs are the weights, but for that of the `else`, or one list of them.
    Branch {
        arms: Rc<[(Option<String>, usize)]>,
        otherwise: Option<usize>,
    },
    /// Does a whole comprehension and jumps, if its input is many dice and `each` tells what any one of them adds.
    /// For `List`, `Max` and `Min`, `each` gives the list of that die's members, and a whole list comes as a pool.
    Tally {
        reducer: Reducer,
        each: FunctionId,
        exit: usize,
    },
    /// Starts a walk over a list or a pool.
    Iterate {
        in_any_order: bool,
    },
    JumpIfDone(usize),
    /// Jumps if its input is already known to be this truth. It only saves work, so it may also go on.
    Shortcut(bool, usize),
    Item,
    Advance,
    /// Takes one more member into what a comprehension has made so far.
    Gather(Reducer),
    /// Fails if `max` or `min` has gathered nothing.
    Gathered(Reducer),
    Query(Query, Subject),
    /// Appends a line to the village that is its first input.
    Fact(Rc<FactShape>),
    /// Its first input if that is a role, and otherwise its second.
    RoleOr,
    EmptyPlan,
    /// Appends an order to a plan. The inputs are the plan, functions for the targets, the actors and the
    /// condition, then the roles.
    Order(Rc<OrderShape>),
    /// Drops the outcomes where a `given` fails.
    Require,
    /// Gives the functions inside its first input these top-level names, rolled afresh.
    Rebind(Rc<[LetId]>),
    Return,
    Finish(Finish),
}

impl Op {
    /// The steps other than the next one that may follow.
    pub fn targets(&self) -> Vec<usize> {
        match self {
            Op::Jump(target)
            | Op::JumpIf(_, target, _)
            | Op::JumpIfDone(target)
            | Op::Shortcut(_, target) => vec![*target],
            Op::Tally { exit, .. } => vec![*exit],
            Op::Branch { arms, .. } => arms.iter().map(|arm| arm.1).collect(),
            _ => Vec::new(),
        }
    }

    pub fn falls_through(&self) -> bool {
        !matches!(self, Op::Jump(_) | Op::Branch { .. } | Op::Return | Op::Finish(_))
    }

    /// The function that it calls or makes a value of.
    pub fn function(&self) -> Option<FunctionId> {
        if let Op::Closure(function)
        | Op::CallFunction(function)
        | Op::Tally { each: function, .. } = self
        {
            Some(*function)
        } else {
            None
        }
    }
}

/// What needs a truth, for the message if it gets something else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TruthFor {
    If,
    Logic,
    Filter,
    Given,
    Chance,
    Assert,
    Members,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reducer {
    List,
    Len,
    /// Of the members that are true.
    Count,
    Sum,
    Product,
    Max,
    Min,
    Any,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Query {
    Chance,
    Mean,
    Variance,
    Deviation,
    Median,
    Mode,
    /// Its first input is the share.
    Quantile,
}

/// How the result of a query's or a command's expression is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Finish {
    Chance,
    Assert,
    /// A number, or one roll that is left unlisted.
    Number,
    /// As it is displayed, with each pool as its sum.
    Shown,
    /// With every roll made.
    Settled,
}

/// A line of a village. Its expressions are the step's inputs, in the order of the fields.
#[derive(Clone, Debug)]
pub enum FactShape {
    Roster(Vec<RosterPart>, Lexicon),
    Day,
    Night,
    Seats,
    /// Each rule, and whether it has a number.
    Rules(Vec<(String, Span, bool)>),
    Is {
        seats: usize,
        negated: bool,
    },
    Claims {
        seats: usize,
    },
    Finds {
        wolf: bool,
    },
    Lynched,
    Bitten,
    Dead,
    Protected,
    Suspect,
    MayHide,
    LogStart,
    /// Lines of a log in a row, which are read once the seats before them are known.
    Logged(Vec<LoggedLine>, Lexicon),
    /// Adds nothing, but refuses a faulty log.
    End,
}

#[derive(Clone, Debug)]
pub struct LoggedLine {
    pub text: Rc<str>,
    pub span: Span,
    /// Whether an input gives its number.
    pub has_amount: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum RosterPart {
    /// A count and a role.
    Counted,
    /// A roster string.
    Text,
}

#[derive(Clone, Debug)]
pub struct OrderShape {
    /// Its lists of roles are still empty.
    pub kind: OrderKind,
    /// How many of the roles fall in each group.
    pub groups: Vec<usize>,
    pub reads: Reads,
}

pub fn number_input(number: impl Into<Number>) -> Input {
    Input::Constant(Constant::Number(number.into()))
}
