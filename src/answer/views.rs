//! A village from each claimant's point of view.

use crate::base::Span;
use crate::prob::Ratio;
use crate::text::Message;

/// Every list of seats has the named ones only, dead or alive, in the village's order.
#[derive(Clone, Debug, PartialEq)]
pub struct Views {
    pub claimants: Vec<Claimant>,
    pub contests: Vec<Contest>,
    /// The seats that are a wolf in no deal.
    pub clear: Vec<String>,
    /// The seats that are a wolf in every deal.
    pub wolves: Vec<String>,
    pub votes: Vec<Ballot>,
}

/// Its lists are of the other seats if he is true, and are empty if he cannot be.
#[derive(Clone, Debug, PartialEq)]
pub struct Claimant {
    pub seat: Message,
    pub alive: bool,
    pub roles: Vec<Message>,
    /// That he holds a role that he claims.
    pub chance: Ratio,
    pub wolves: Vec<String>,
    /// Those who may or may not be a wolf.
    pub possible: Vec<String>,
    pub clear: Vec<String>,
    pub refutation: Option<Refutation>,
}

/// Why a claimant cannot be true.
#[derive(Clone, Debug, PartialEq)]
pub struct Refutation {
    pub reason: Message,
    /// The fewest lines that show it.
    pub lines: Vec<Span>,
}

/// A role with more claimants than copies.
#[derive(Clone, Debug, PartialEq)]
pub struct Contest {
    pub role: Message,
    /// What its claimants may be, such as 真狂, the likeliest first.
    pub line_ups: Vec<(Message, Ratio)>,
}

/// One round of votes.
#[derive(Clone, Debug, PartialEq)]
pub struct Ballot {
    pub day: usize,
    /// From 1, and one more after each `revote`.
    pub round: usize,
    /// Each voter with his target, in the order of the log. A seat may vote again.
    pub votes: Vec<(String, String)>,
}
