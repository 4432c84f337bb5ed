//! How a game describes itself to the solver: one public point at a time, on demand.
//!
//! Max wants to win and Min wants to stop him. A node is what both have seen. At a node the truth
//! is one of its numbered situations. In its round Max makes a move and Min a reply, neither
//! seeing the other's, and then chance sends each situation out through an exit. Max learns which
//! exit it was, and nothing else. What Min learns is told by which situations share a decision.

use smallvec::SmallVec;

use crate::base::{Budget, Result};
use crate::prob::Ratio;

pub type NodeId = usize;

pub trait Game {
    /// Asked at most once for each node. No node may lead back to itself.
    fn round(&mut self, node: NodeId, budget: &Budget) -> Result<Round>;
}

#[derive(Clone, Debug, Default)]
pub struct Round {
    pub situations: usize,
    /// Max fills in each of these slots with one of so many choices, at most 64.
    pub slots: Vec<usize>,
    /// The only profiles that need be tried, if symmetry makes the others repeat them.
    pub profiles: Option<Vec<OrderProfile>>,
    /// How many replies each of Min's decisions has. Replies are numbered through all of them.
    pub decisions: Vec<usize>,
    /// For the first decisions or all, the earlier reply in this round that each follows, if any.
    /// A flow names the last reply on its way.
    pub follows: Vec<Option<usize>>,
    /// Max takes one option, and play leaves by one of its exits. What leaves by none is lost.
    pub options: Vec<Vec<Exit>>,
    /// A promise that no open node can follow, which allows a faster search.
    pub is_last_subgame: bool,
}

/// A choice for each slot.
pub type OrderProfile = SmallVec<[u8; 16]>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Move {
    pub option: usize,
    pub profile: OrderProfile,
}

impl Move {
    pub fn public(option: usize) -> Self {
        Self { option, profile: OrderProfile::new() }
    }
}

#[derive(Clone, Debug)]
pub struct Exit {
    pub next: Next,
    pub flows: Vec<Flow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Next {
    /// Max wins.
    Win,
    /// A node at which Max has no secret that matters, and Min knows the situation. The game from
    /// there depends only on the chance of each situation, so many paths may share the node.
    Open(NodeId),
    /// Any other node. Only exits of one round may lead to it, and all the flows into one of its
    /// decisions must follow the same last reply: Min forgets nothing.
    Secret(NodeId),
}

#[derive(Clone, Debug)]
pub struct Flow {
    pub from: usize,
    pub to: usize,
    pub reply: Option<usize>,
    pub needs: Needs,
    pub chance: Ratio,
}

pub type Needs = SmallVec<[Need; 4]>;

/// That a slot holds a choice, or does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Need {
    pub slot: u8,
    pub choice: u8,
    pub chosen: bool,
}

impl Need {
    #[inline]
    pub fn all_met(needs: &[Self], profile: &[u8]) -> bool {
        needs.iter().all(|need| (profile[need.slot as usize] == need.choice) == need.chosen)
    }
}

/// Every way to take one choice from each list.
pub fn profiles(choices: &[Vec<u8>]) -> impl Iterator<Item = OrderProfile> {
    let mut places = choices.iter().all(|list| !list.is_empty()).then(|| vec![0; choices.len()]);
    std::iter::from_fn(move || {
        let at = places.as_mut()?;
        let profile = choices.iter().zip(at.iter()).map(|(list, &place)| list[place]).collect();
        match (0..at.len()).rfind(|&slot| at[slot] + 1 < choices[slot].len()) {
            Some(slot) => {
                at[slot] += 1;
                at[slot + 1..].fill(0);
            }
            None => places = None,
        }
        Some(profile)
    })
}
