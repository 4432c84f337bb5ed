//! One die, and the methods that roll it again.

use std::rc::Rc;

use super::stage::{Stage, run_total};
use super::{Face, FaceTable, Faces};
use crate::base::{Budget, Error, Result, limits};
use crate::prob::{Law, Table};
use crate::text::msg;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Finite(Rc<Faces>),
    /// A run of throws from stage 0, each of which is a die of the pool.
    Exploding(Rc<[Stage]>),
    /// One die without a top face. If it is the sum of a run of throws, their stages.
    Endless(Law, Option<Rc<[Stage]>>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    /// The die as first made. `None` if it cannot be rolled again.
    pub(super) plain: Option<Rc<Faces>>,
    pub(super) shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Again {
    Explode,
    Compound,
    Reroll,
    RerollOnce,
}

/// Which faces are rolled again.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Match {
    TopFace,
    Faces(FaceTable<bool>),
}

impl Die {
    pub fn new(faces: Rc<Faces>) -> Self {
        Self { plain: Some(faces.clone()), shape: Shape::Finite(faces) }
    }

    pub fn endless(law: Law) -> Self {
        Self { plain: None, shape: Shape::Endless(law, None) }
    }

    /// The same die, but it cannot be rolled again.
    pub fn spent(self) -> Self {
        Self { plain: None, ..self }
    }

    /// The distribution of its face, if it has no top face.
    pub fn endless_law(&self) -> Option<&Law> {
        if let Shape::Endless(law, _) = &self.shape { Some(law) } else { None }
    }

    pub fn finite_faces(&self) -> Option<&Faces> {
        if let Shape::Finite(faces) = &self.shape { Some(faces) } else { None }
    }

    /// The faces that it or its plain form may show, in no order. Without a top face, as far as `reach`.
    pub fn faces(&self, reach: i64, plain_too: bool) -> Result<Vec<Face>> {
        let mut faces: Vec<Face> = match &self.shape {
            Shape::Finite(faces) => faces.ways().iter().map(|side| side.0.clone()).collect(),
            Shape::Exploding(stages) => {
                stages.iter().flat_map(|stage| &stage.sides).map(|side| side.face.clone()).collect()
            }
            Shape::Endless(law, _) => {
                let low = law.bounds().low.unwrap_or(0);
                Table::length(low, reach)?;
                (low..=reach.max(low)).map(Face::from).collect()
            }
        };
        faces.extend(
            self.plain
                .iter()
                .filter(|_| plain_too)
                .flat_map(|plain| plain.ways())
                .map(|side| side.0.clone()),
        );
        Ok(faces)
    }

    /// `None` for a die without a top face.
    pub fn mapped(&self, table: &FaceTable<Face>) -> Option<Self> {
        let shape = match &self.shape {
            Shape::Finite(faces) => Shape::Finite(Faces::new(
                faces
                    .ways()
                    .iter()
                    .map(|(face, ways)| (table.get(face).clone(), ways.clone()))
                    .collect(),
            )),
            Shape::Exploding(stages) => {
                let mut stages = stages.to_vec();
                stages
                    .iter_mut()
                    .flat_map(|stage| &mut stage.sides)
                    .for_each(|side| side.face = table.get(&side.face).clone());
                Shape::Exploding(stages.into())
            }
            Shape::Endless(..) => return None,
        };
        Some(Self { plain: None, shape })
    }

    /// `None` if the result is no longer one die or one run of throws, so the dice must be seen first.
    /// With a `limit`, no die explodes more often than that.
    pub fn again(
        &self,
        how: Again,
        test: &Match,
        limit: Option<usize>,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let plain = self.plain.as_ref().ok_or_else(cannot_roll_again)?;
        let matches = |face: &Face| match test {
            Match::TopFace => plain.top() == Some(face),
            Match::Faces(table) => *table.get(face),
        };
        let mut stages = match &self.shape {
            Shape::Finite(faces) => vec![Stage::of(faces, |_| None)],
            Shape::Exploding(stages) | Shape::Endless(_, Some(stages)) => stages.to_vec(),
            Shape::Endless(_, None) => return Ok(None),
        };
        let is_endless = matches!(self.shape, Shape::Endless(..));
        let misses_all =
            !stages.iter().flat_map(|stage| &stage.sides).any(|side| matches(&side.face));
        if limit == Some(0) || (!is_endless && misses_all) {
            return Ok(Some(self.clone()));
        }
        let misses = Stage::of(plain, |_| None).faces(|side| !matches(&side.face));
        let fresh = match (how, misses) {
            (Again::RerollOnce, _) => plain.clone(),
            _ if limit.is_some() => plain.clone(),
            (_, Some((misses, _))) => misses,
            (_, None) => return Err(never_stops(how)),
        };
        let shape = match (how, &self.shape) {
            (Again::Reroll | Again::RerollOnce, Shape::Endless(..))
                if matches_only_first_throws(&stages, test) =>
            {
                // Stage 0 may also serve the later throws, so they get a copy of their own.
                stages.insert(0, stages[0].clone());
                stages
                    .iter_mut()
                    .flat_map(|stage| &mut stage.sides)
                    .for_each(|side| side.next = side.next.map(|next| next + 1));
                stages[0] =
                    stages[0].rerolled(|side| side.next.is_none() && matches(&side.face), &fresh);
                compounded(stages, budget)?
            }
            (_, Shape::Endless(..)) | (Again::Compound, Shape::Exploding(_)) => return Ok(None),
            (Again::Reroll | Again::RerollOnce, shape) => {
                stages
                    .iter_mut()
                    .for_each(|stage| *stage = stage.rerolled(|side| matches(&side.face), &fresh));
                match (shape, stages[0].faces(|_| true)) {
                    (Shape::Finite(_), Some((faces, _))) => Shape::Finite(faces),
                    _ => Shape::Exploding(stages.into()),
                }
            }
            (Again::Explode, _) => {
                Shape::Exploding(exploded(stages, plain, matches, limit)?.into())
            }
            (Again::Compound, _) => compounded(exploded(stages, plain, matches, limit)?, budget)?,
        };
        Ok(Some(Self { plain: self.plain.clone(), shape }))
    }
}

/// Each match starts a run of plain dice, after which the old run goes on where it would have.
fn exploded(
    mut stages: Vec<Stage>,
    plain: &Faces,
    matches: impl Fn(&Face) -> bool,
    limit: Option<usize>,
) -> Result<Vec<Stage>> {
    // A limited run has a stage for each throw, and an unlimited one comes back to its only stage.
    let (old, length) = (stages.len(), limit.unwrap_or(1));
    limits::VALUE_DEPTH.check(length)?;
    let mut returns: Vec<Option<usize>> = Vec::new();
    let is_plain = limit.is_none() && stages == [Stage::of(plain, |_| None)];
    for side in
        stages.iter_mut().flat_map(|stage| &mut stage.sides).filter(|side| matches(&side.face))
    {
        let known = returns.iter().position(|next| *next == side.next).unwrap_or_else(|| {
            returns.push(side.next);
            returns.len() - 1
        });
        side.next = Some(if is_plain { 0 } else { old + known * length });
    }
    for (at, next) in returns.into_iter().enumerate().filter(|_| !is_plain) {
        for step in 1..=length {
            let again = match limit {
                None => Some(old + at),
                Some(_) if step < length => Some(old + at * length + step),
                Some(_) => next,
            };
            stages.push(Stage::of(plain, |face| if matches(face) { again } else { next }));
        }
    }
    limits::VALUE_DEPTH.check(stages.len()).map(|()| stages)
}

fn compounded(stages: Vec<Stage>, budget: &Budget) -> Result<Shape> {
    if !stages
        .iter()
        .flat_map(|stage| &stage.sides)
        .all(|side| side.face.whole().is_some_and(Law::holds))
    {
        return Err(Error::mistake(msg!("compound-needs-whole-faces"))
            .with_hint(msg!("compound-needs-whole-faces-hint")));
    }
    let law = run_total(&stages, |face| face.whole().unwrap_or(0), budget)?;
    Ok(if law.is_finite() {
        Shape::Finite(Faces::of_table(&*law.table(budget)?))
    } else {
        Shape::Endless(law, Some(stages.into()))
    })
}

/// Whether the test misses every total that takes more than one throw.
fn matches_only_first_throws(stages: &[Stage], test: &Match) -> bool {
    let Match::Faces(table) = test else { return false };
    let rises = stages.iter().flat_map(|stage| &stage.sides).all(|side| side.face >= 0.into());
    let least_long =
        stages[0].sides.iter().filter(|side| side.next.is_some()).map(|side| &side.face).min();
    rises
        && least_long.is_some_and(|face| {
            !table.get(face) && table.last_step().is_none_or(|last| last <= face)
        })
}

fn cannot_roll_again() -> Error {
    Error::mistake(msg!("cannot-roll-again")).with_hint(msg!("cannot-roll-again-hint"))
}

fn never_stops(how: Again) -> Error {
    let (message, example) = match how {
        Again::Reroll | Again::RerollOnce => (msg!("every-face-rerolled"), "d6.reroll(<= 2)"),
        Again::Explode | Again::Compound => (msg!("every-face-explodes"), "d6.explode(>= 5)"),
    };
    Error::mistake(message).with_hint(msg!("every-face-hint", example = example))
}
