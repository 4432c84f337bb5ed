//! The answers of `advise`, `strategy` and `review`. Every worth is the town's chance.

use num_rational::BigRational;

use super::{Figure, Label};

/// Today's moves, each with what is proven of its worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// Of the position.
    pub worth: Figure,
    /// Best first. There are none at night, or once the game is over.
    pub moves: Vec<Move>,
    /// What the figures prove, or that they are too weak to guide.
    pub verdict: Label,
}

/// One move, or several that are alike.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// Such as "lynch A or lynch B".
    pub label: Label,
    /// If it is a lynch, the named seats that it stands for.
    pub lynch: Vec<String>,
    /// An interval has no upper end where no ceiling is proven.
    pub worth: Figure,
}

/// One lynch of a log.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReviewedDay {
    /// As the log numbers it.
    pub day: usize,
    /// `None` if the town passed.
    pub lynched: Option<String>,
    /// Of the lynch that was made.
    pub worth: Figure,
    /// Of the best move.
    pub best: Figure,
    /// The move with the best floor.
    pub best_move: Label,
    /// What the lynch cost. Its lower end is above zero only if a loss is proven.
    pub loss: Figure,
}

/// A plan for the town.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strategy {
    /// What it wins against the wolves' best replies.
    pub floor: Figure,
    /// The first is the start.
    pub turns: Vec<Turn>,
}

/// One point at which the town acts, or waits to hear.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn {
    /// Night n follows day n.
    pub day: usize,
    /// Whether it is that day's night.
    pub at_night: bool,
    /// What the town does, each with its chance. The label is empty if there is nothing to do.
    pub choices: Vec<(Label, BigRational)>,
    /// What may be seen next, but for what ends the game.
    pub cases: Vec<Case>,
}

/// Something that may be seen after a turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Case {
    /// Empty if it is only the town's own move.
    pub label: Label,
    /// The place of the turn that follows. `None` where the plan is folded or gives up.
    pub turn: Option<usize>,
    /// Which seats to read for which in that turn, if it was written for others.
    pub exchange: Option<Label>,
}
