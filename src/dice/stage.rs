//! Runs of throws, in which each throw says whether another follows, and of what kind.

use std::rc::Rc;

use super::{Face, Faces};
use crate::base::{Budget, Result};
use crate::prob::{Chain, Gain, Law, Move, Nat, State, Weight, common_denominator, reduce};

/// One thing that a stage can throw, and the stage that then throws again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Side {
    pub face: Face,
    pub ways: Nat,
    pub next: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stage {
    pub sides: Vec<Side>,
    pub total: Nat,
}

impl Stage {
    pub(super) fn new(sides: Vec<(Face, Weight, Option<usize>)>) -> Self {
        let (mut ways, mut total) = common_denominator(sides.iter().map(|side| &side.1));
        reduce(&mut ways, &mut total);
        let sides =
            sides.into_iter().zip(ways).map(|((face, _, next), ways)| Side { face, ways, next });
        Self { sides: sides.collect(), total }
    }

    pub(super) fn of(faces: &Faces, next: impl Fn(&Face) -> Option<usize>) -> Self {
        let sides = faces.ways().iter().map(|(face, ways)| Side {
            face: face.clone(),
            ways: ways.clone(),
            next: next(face),
        });
        Self { sides: sides.collect(), total: faces.total().clone() }
    }

    /// The faces of the sides that `wanted` picks, and the chance of one of them. `None` if there are none.
    pub(super) fn faces(&self, wanted: impl Fn(&Side) -> bool) -> Option<(Rc<Faces>, Weight)> {
        let sides: Vec<_> = self
            .sides
            .iter()
            .filter(|side| wanted(side))
            .map(|side| (side.face.clone(), side.ways.clone()))
            .collect();
        let chance = Weight::new(sides.iter().map(|side| &side.1).sum::<Nat>(), self.total.clone());
        (!sides.is_empty()).then(|| (Faces::new(sides), chance))
    }

    /// Each side that `replaced` picks gives way to a throw of `faces`, and the run goes on as it would have.
    pub(super) fn rerolled(&self, replaced: impl Fn(&Side) -> bool, faces: &Faces) -> Self {
        let mut sides = Vec::new();
        let mut gathered: Vec<(Option<usize>, Nat)> = Vec::new();
        for side in &self.sides {
            match gathered.iter_mut().find(|(next, _)| *next == side.next) {
                _ if !replaced(side) => sides.push((
                    side.face.clone(),
                    Weight::new(side.ways.clone(), self.total.clone()),
                    side.next,
                )),
                Some((_, ways)) => *ways += &side.ways,
                None => gathered.push((side.next, side.ways.clone())),
            }
        }
        for (next, ways) in gathered {
            let total = &self.total * faces.total();
            sides.extend(
                faces.ways().iter().map(|(face, own)| {
                    (face.clone(), Weight::new(&ways * own, total.clone()), next)
                }),
            );
        }
        Self::new(sides)
    }
}

/// The distribution of what a run of throws is worth in all.
pub(super) fn run_total(
    stages: &[Stage],
    worth: impl Fn(&Face) -> i64,
    budget: &Budget,
) -> Result<Law> {
    let state = |stage: &Stage| {
        let moves = stage.sides.iter().map(|side| Move {
            to: side.next,
            ways: side.ways.clone(),
            gain: Gain::Fixed(worth(&side.face)),
        });
        State { total: stage.total.clone(), moves: moves.collect() }
    };
    let law = Chain::total(stages.iter().map(state).collect(), Weight::ONE)?;
    if law.abilities().recurrence { law.worked_out(budget) } else { Ok(law) }
}
