//! The branch list behind an answer.

use super::Quantity;
use crate::text::Message;

#[derive(Clone, Debug, PartialEq)]
pub struct Tree {
    /// The chance or the mean from here on. A value that is neither a truth nor a number has none.
    pub worth: Option<Quantity>,
    pub node: Node,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// An ending, such as "the town wins".
    Leaf(Message),
    /// Its worth is the sum of each branch's chance times that branch's worth.
    Fork {
        /// What is decided here, such as "a grey is lynched".
        title: Option<Message>,
        /// Set if a `Repeat` elsewhere in the tree stands for this fork.
        name: Option<String>,
        branches: Vec<Branch>,
    },
    /// Its worth is the amount plus the worth of the rest, as in `1 + shots(...)`.
    Plus(Quantity, Box<Tree>),
    /// The same state as the fork of that name.
    Repeat(String),
    /// Too deep to show, so only its worth is given.
    Folded,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub label: Message,
    pub chance: Quantity,
    pub tree: Tree,
}
