//! Dice that have been seen. Everything here is plain counting, which the sweep is checked against.

use std::rc::Rc;

use super::{Cut, End, Face, FaceTable, Faces, Pairing};
use crate::prob::Number;

/// Dice alike in face and in how they would be rolled again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    pub face: Face,
    /// The die as first made. `None` if it cannot be rolled again.
    pub plain: Option<Rc<Faces>>,
    pub count: usize,
}

/// Rising by face. Among equal faces the larger die counts as the higher.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand(Rc<[Stack]>);

impl Hand {
    pub(super) fn new(mut stacks: Vec<Stack>) -> Self {
        stacks.retain(|stack| stack.count > 0);
        let top = |stack: &'_ Stack| stack.plain.as_ref().and_then(|plain| plain.top().cloned());
        stacks.sort_by(|a, b| a.face.cmp(&b.face).then_with(|| top(a).cmp(&top(b))));
        stacks.dedup_by(|later, first| {
            let same = later.face == first.face && later.plain == first.plain;
            first.count += if same { later.count } else { 0 };
            same
        });
        Self(stacks.into())
    }

    /// Of dice that cannot be rolled again.
    pub fn of(faces: impl IntoIterator<Item = Face>) -> Self {
        Self::new(faces.into_iter().map(|face| Stack { face, plain: None, count: 1 }).collect())
    }

    pub(super) fn stacks(&self) -> &[Stack] {
        &self.0
    }

    pub fn dice(&self) -> impl DoubleEndedIterator<Item = &Face> {
        self.0.iter().flat_map(|stack| std::iter::repeat_n(&stack.face, stack.count))
    }

    /// Each face that shows, rising, with how many dice show it.
    pub fn sets(&self) -> impl Iterator<Item = (&Face, usize)> {
        let alike = self.0.chunk_by(|a, b| a.face == b.face);
        alike.map(|stacks| (&stacks[0].face, stacks.iter().map(|stack| stack.count).sum()))
    }

    pub fn showing(&self, face: &Face) -> usize {
        let start = self.0.partition_point(|stack| stack.face < *face);
        self.0[start..]
            .iter()
            .take_while(|stack| stack.face == *face)
            .map(|stack| stack.count)
            .sum()
    }

    pub(super) fn unique(&self) -> Self {
        Self::of(self.sets().map(|set| set.0.clone()))
    }

    pub fn size(&self) -> usize {
        self.0.iter().map(|stack| stack.count).sum()
    }

    /// `None` if a face is not a number.
    pub fn sum(&self) -> Option<Number> {
        self.0.iter().try_fold(Number::ZERO, |sum, stack| {
            Some(&sum + &(stack.face.number()? * &stack.count.into()))
        })
    }

    pub(super) fn join<'a>(hands: impl IntoIterator<Item = &'a Hand>) -> Self {
        Self::new(hands.into_iter().flat_map(|hand| hand.0.iter().cloned()).collect())
    }

    pub(super) fn cut(&self, cut: Cut) -> Self {
        let mut stacks = self.0.to_vec();
        if cut.end == End::Highest {
            stacks.reverse();
        }
        let mut left = cut.count;
        for stack in &mut stacks {
            let taken = stack.count.min(left);
            left -= taken;
            stack.count = if cut.keeps { taken } else { stack.count - taken };
        }
        Self::new(stacks)
    }

    pub(super) fn filter(&self, test: &FaceTable<bool>) -> Self {
        Self(self.0.iter().filter(|stack| *test.get(&stack.face)).cloned().collect())
    }

    pub(super) fn map(&self, table: &FaceTable<Face>) -> Self {
        let mapped = |stack: &Stack| Stack {
            face: table.get(&stack.face).clone(),
            plain: None,
            count: stack.count,
        };
        Self::new(self.0.iter().map(mapped).collect())
    }

    pub(super) fn cancel(&self, other: &Hand) -> Self {
        let mut stacks = self.0.to_vec();
        for (face, mut left) in other.sets() {
            let start = stacks.partition_point(|stack| stack.face < *face);
            for stack in stacks[start..].iter_mut().take_while(|stack| stack.face == *face) {
                let taken = stack.count.min(left);
                (left, stack.count) = (left - taken, stack.count - taken);
            }
        }
        Self::new(stacks)
    }

    pub(super) fn pairs(&self, other: &Hand, pairing: Pairing) -> usize {
        self.dice()
            .rev()
            .zip(other.dice().rev())
            .filter(|(mine, theirs)| mine.cmp(theirs) == pairing)
            .count()
    }

    pub(super) fn largest_set(&self) -> usize {
        self.sets().map(|set| set.1).max().unwrap_or(0)
    }

    pub(super) fn longest_run(&self) -> usize {
        let faces: Vec<&Face> = self.sets().map(|set| set.0).collect();
        faces.chunk_by(|a, b| a.adjoins(b)).map(<[_]>::len).max().unwrap_or(0)
    }
}
