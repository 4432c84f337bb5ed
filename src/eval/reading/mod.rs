//! Readings: values that are functions of a large throw, kept as decision diagrams.
//!
//! Worlds that know different things about one throw never merge, so each question about it would multiply them.
//! Instead an operation is done on all the leaves at once (`lift`), and worlds that an `if` has parted become one
//! again after it (`rejoin`). The rolls of a list are first made into one throw (`gather`).

mod gather;
mod lift;
mod rejoin;

use std::rc::Rc;

use super::machine::{Alternative, Flow, Here, Machine, Pause};
use super::ops::in_proportion;
use super::value::{Atom, Change, Id, Linear, Reading, Value};
use crate::base::Result;
use crate::dice::{Diagram, FEW_HANDFULS, Room, Throw};
use crate::prob::{Nat, Number, Weight};

pub use rejoin::rejoin;

/// The room for a first and a second question. Two questions part few worlds, so only small diagrams are quicker.
const FIRST_ROOMS: [usize; 2] = [30_000, 300_000];

/// A loop asks the same few questions in every state, and their laws are remembered where diagrams are not.
const QUESTIONS_IN_A_LOOP: usize = 3;

/// A throw with this many sources stands for a list of rolls.
const MANY_SOURCES: usize = 4;

impl<'a> Machine<'a> {
    /// Whether what is being worked out is one of many states.
    pub fn is_repeating(&self) -> bool {
        self.is_in_loop() || self.query_depth() > 3
    }

    /// Whether questions about the throw are already answered by diagrams.
    pub fn is_read(&self, throw: &Throw) -> bool {
        (throw.has_guard() || throw.sources().len() >= MANY_SOURCES)
            && self.room_for(throw, 1).is_some()
    }

    /// How many edges it is worth following for that many questions about the throw. `None` if diagrams do not suit it.
    fn room_for(&self, throw: &Throw, questions: usize) -> Option<usize> {
        let edges = match FIRST_ROOMS.get(questions.saturating_sub(1)) {
            _ if throw.has_guard() => Room::AMPLE,
            _ if questions <= QUESTIONS_IN_A_LOOP && self.is_repeating() => return None,
            Some(edges) if throw.sources().len() < MANY_SOURCES => edges / throw.tangle(),
            _ => Room::AMPLE,
        };
        let handfuls = throw.sources().handfuls();
        let was_too_small =
            self.dice.too_small.get(throw.sources()).is_some_and(|room| *room >= edges);
        (throw.is_all_finite() && handfuls > FEW_HANDFULS && !was_too_small).then_some(edges)
    }

    /// `None` if the work gives up or runs out of room.
    fn with_room<T>(
        &mut self,
        throw: &Throw,
        edges: usize,
        work: impl FnOnce(&mut Self, &Room<'a>) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let room = Room::new(edges, self.budget);
        let done = work(self, &room);
        let done = room.unless_full(done)?;
        if done.is_none() {
            self.dice.too_small.insert(throw.sources().clone(), edges);
        }
        Ok(done.flatten())
    }

    /// The leaves that can come up, by their places, with their chances.
    fn chances<T>(
        &mut self,
        throw: &Throw,
        diagram: &Diagram<T>,
        room: &Room,
    ) -> Result<Vec<(usize, Weight)>> {
        let outcomes = self.dice.diagrams.outcomes(throw, diagram, room)?;
        let total: Nat = outcomes.iter().map(|outcome| &outcome.1).sum();
        Ok(outcomes
            .into_iter()
            .map(|(leaf, ways)| (leaf, Weight::new(ways, total.clone())))
            .collect())
    }

    /// The leaf that a reading has in this world.
    pub fn read<'v>(&mut self, here: &Here, id: Id, reading: &'v Reading) -> Flow<&'v Value> {
        let (room, leaves) = (Room::new(usize::MAX, self.budget), reading.diagram.leaves());
        let chances = self.chances(&reading.throw, &reading.diagram, &room);
        // What has been seen since may have no diagram.
        let Some(chances) = room.unless_full(chances)? else {
            let throws = reading.throw.settled(&reading.diagram.view(), self.budget)?;
            return Err(in_proportion(id, throws, |throw| Change::Rethrown(id, throw.into(), 0)));
        };
        if let [(only, _)] = chances[..] {
            return Ok(&leaves[only]);
        }
        let is_alone = here.mentions(id) <= 1;
        let alternative = |(leaf, weight): (usize, Weight)| {
            let change = if is_alone {
                Change::Becomes(leaves[leaf].clone())
            } else {
                let holds =
                    reading.diagram.with_leaves((0..leaves.len()).map(|other| other == leaf));
                Change::Rethrown(id, reading.throw.having_read(&holds, &room)?.into(), 0)
            };
            Ok(Alternative::changing(weight, id, change))
        };
        Err(Pause::Fork(chances.into_iter().map(alternative).collect::<Result<_>>()?))
    }

    /// A reading of a throw that nothing else mentions, as a closed value with a latent of its own.
    pub fn released(&mut self, reading: &Reading) -> Result<Value> {
        let chances =
            self.chances(&reading.throw, &reading.diagram, &Room::new(usize::MAX, self.budget))?;
        let row =
            |(leaf, weight): (usize, Weight)| (reading.diagram.leaves()[leaf].clone(), weight);
        Value::one_of(chances.into_iter().map(row).collect(), self.budget)
    }

    /// For a closed value, or a reading or a formula of one throw.
    fn diagram_of(&mut self, value: &Value, room: &Room) -> Result<Option<Diagram<Value>>> {
        Ok(match value {
            Value::Reading(_, reading) => Some(reading.diagram.clone()),
            Value::Formula(linear) => self
                .diagram_of_formula(linear, room)?
                .map(|sum| sum.with_leaves(sum.leaves().iter().cloned().map(Value::Number))),
            _ => (!value.is_open()).then(|| Diagram::constant(value.clone())),
        })
    }

    fn diagram_of_formula(
        &mut self,
        linear: &Linear,
        room: &Room,
    ) -> Result<Option<Diagram<Number>>> {
        let mut sum = Diagram::constant(linear.offset().clone());
        for (factor, atom) in linear.terms() {
            let plus = |sum: &Number, own: &Number| Ok(sum + &(factor * own));
            sum = match atom {
                Atom::Roll(_) => return Ok(None),
                Atom::Stat(_, throw, stat) => {
                    let own = self.dice.diagrams.of_stat(throw.sources(), stat, room)?;
                    sum.zip(&own, room, |sum, own| plus(sum, &Number::Small(*own)))?
                }
                Atom::Larger(sides) => {
                    let (a, b) = (
                        self.diagram_of_formula(&sides[0], room)?,
                        self.diagram_of_formula(&sides[1], room)?,
                    );
                    let Some((a, b)) = a.zip(b) else { return Ok(None) };
                    sum.zip(&a.zip(&b, room, |a, b| Ok(a.max(b).clone()))?, room, plus)?
                }
            };
        }
        Ok(Some(sum))
    }
}

impl Reading {
    /// Its leaf, if the throw no longer leaves that open.
    pub fn value(id: Id, throw: Rc<Throw>, diagram: Diagram<Value>) -> Value {
        match diagram.only().or_else(|| diagram.value(throw.sources())) {
            Some(leaf) => leaf.clone(),
            None => Value::Reading(id, Rc::new(Reading { throw, diagram })),
        }
    }
}
