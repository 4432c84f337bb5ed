//! The wolves' decisions within one stage, with like choices counted as one.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::atlas::{Atlas, MarksId, NO_MARKS, RenamingId, SymmetryId};
use crate::base::Result;
use crate::game::Decision;

/// All that the wolves know at some point of a stage, as one of a family of like histories.
#[derive(Clone, Copy)]
pub struct History {
    /// The families of the situations come first.
    pub family: u32,
    /// From this history to the first of its family.
    pub to_first: RenamingId,
    /// What leaves the first as it is.
    pub fixing: SymmetryId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum News {
    Told,
    Reply,
    Event,
    Secret,
}

pub struct Histories {
    situations: usize,
    /// Each later family, as an earlier one and what was then learnt or chosen.
    later: IndexSet<(u32, News, MarksId), FxBuildHasher>,
}

impl Histories {
    pub fn new(situations: usize) -> Self {
        Self { situations, later: <_>::default() }
    }

    /// The longer history, and how many like it the shorter one may lead to.
    #[inline]
    pub fn extend(
        &mut self,
        atlas: &mut Atlas,
        history: History,
        (news, marks): (News, MarksId),
    ) -> Result<(History, u32)> {
        if marks == NO_MARKS && news != News::Reply {
            return Ok((history, 1));
        }
        let marks = atlas.rename_marks(marks, history.to_first);
        let like = atlas.like_marks(history.fixing, marks)?;
        let family = self.situations + self.later.insert_full((history.family, news, like.first)).0;
        let to_first = atlas.chain(history.to_first, like.to_first);
        Ok((History { family: family as u32, to_first, fixing: like.fixing }, like.members))
    }

    /// The decisions that have more than one reply, and the sequence of each family.
    pub fn sequences(&self) -> (Vec<Decision>, Vec<u32>) {
        let mut replies = vec![0; self.situations + self.later.len()];
        for &(before, ..) in self.later.iter().filter(|it| it.1 == News::Reply) {
            replies[before as usize] += 1;
        }
        let (mut decisions, mut end) = (Vec::new(), self.situations as u32);
        let (mut sequences, mut next) = (Vec::from_iter(0..end), vec![0; replies.len()]);
        for &(before, news, _) in &self.later {
            let (after, count) = (sequences[before as usize], replies[before as usize]);
            if news != News::Reply || count == 1 {
                sequences.push(after);
                continue;
            }
            let next = &mut next[before as usize];
            if *next == 0 {
                decisions.push(Decision { after, replies: end..end + count });
                (*next, end) = (end, end + count);
            }
            sequences.push(*next);
            *next += 1;
        }
        (decisions, sequences)
    }
}
