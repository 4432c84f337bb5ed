//! The answer of `views`.

use num_rational::BigRational;

use super::Label;

/// A village from each claimant's point of view. Its lists of seats have the named ones, dead or alive.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Views {
    /// The seats with a standing claim.
    pub claimants: Vec<Claimant>,
    /// Each role with more claimants than copies, and the chance of each line-up of them, the likeliest first.
    pub contests: Vec<(Label, Vec<(Label, BigRational)>)>,
    /// The seats that are a wolf in no deal.
    pub clear: Vec<String>,
    /// The seats that are a wolf in every deal.
    pub wolves: Vec<String>,
    /// The rounds of votes, in order.
    pub ballots: Vec<Ballot>,
}

/// A seat with a standing claim. Its lists are of the other seats if he is true, and are empty if he cannot be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Claimant {
    /// His name.
    pub seat: Label,
    /// Whether he still lives.
    pub alive: bool,
    /// More than one is a joint claim.
    pub roles: Vec<Label>,
    /// That he holds one of them.
    pub chance: BigRational,
    /// Those who must be a wolf.
    pub wolves: Vec<String>,
    /// Those who may or may not be.
    pub possible: Vec<String>,
    /// Those who cannot be.
    pub clear: Vec<String>,
    /// Present if he cannot be true.
    pub refutation: Option<Refutation>,
}

/// Why a claimant cannot be true.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refutation {
    /// One sentence.
    pub reason: Label,
    /// The fewest lines that show it, each with its number from 1.
    pub lines: Vec<(usize, String)>,
}

/// One round of votes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ballot {
    /// As the log numbers it.
    pub day: usize,
    /// From 1, and one more after each `revote`.
    pub round: usize,
    /// Each voter with his target, in order.
    pub votes: Vec<(String, String)>,
}
