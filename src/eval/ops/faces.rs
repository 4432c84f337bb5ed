//! Values as faces, and tests and functions as tables over faces.

use crate::base::{Error, ErrorKind, Result};
use crate::dice::{Face, FaceTable, Hand};
use crate::eval::machine::{Flow, Here, Machine, Pause, Symbols};
use crate::eval::value::{Shape, Value};
use crate::lower::TruthFor;
use crate::prob::Number;
use crate::syntax::ast::Operator;
use crate::text::msg;

impl Machine<'_> {
    pub fn face(&mut self, here: &Here, value: &Value) -> Flow<Face> {
        Ok(match self.plain(here, value)? {
            Value::Number(number) => Face::Number(number),
            Value::Interval(interval) => {
                return Err(self.unsettled(&interval, msg!("unsettled-face")));
            }
            other => Face::Other(self.symbols.borrow_mut().insert_full(other).0),
        })
    }

    pub fn faces_of(&mut self, here: &Here, values: &[Value]) -> Flow<Vec<Face>> {
        self.budget.spend(values.len())?;
        self.see_together(values)?;
        values.iter().map(|value| self.face(here, value)).collect()
    }

    pub fn face_value(&self, face: &Face) -> Value {
        Value::of_face(face, &self.symbols)
    }

    pub fn hand_as_list(&self, hand: &Hand) -> Result<Value> {
        let mut members: Vec<Value> = hand.dice().map(|face| self.face_value(face)).collect();
        self.budget.spend(members.len())?;
        members.sort_by(super::order);
        Value::list(members)
    }

    /// A test with no latent left in it, and a whole number past which its answer cannot change.
    /// A function has no such number.
    pub fn settled_test(&mut self, here: &Here, test: &Value) -> Flow<(Value, Option<i64>)> {
        fn largest(value: &Value) -> Option<Number> {
            match value {
                Value::Number(number) => Some(number.clone()),
                Value::Interval(interval) => {
                    interval.quantity.high().map(|high| high.clone().into())
                }
                _ => value
                    .items()
                    .iter()
                    .map(largest)
                    .try_fold(Number::ZERO, |most, next| Some(most.max(next?))),
            }
        }
        let keeps_dice = matches!(
            self.known(here, test)?.shape(),
            Some(Shape::Test(Operator::In | Operator::NotIn))
        );
        let test = if keeps_dice { self.settled(here, test)? } else { self.plain(here, test)? };
        let reach = largest(&test).and_then(|most| most.floor().small()?.checked_add(1));
        let is_opaque = test.is_function() || test.items().iter().any(Value::is_pool);
        Ok((test, reach.filter(|_| !is_opaque)))
    }

    /// `None` if there are no faces, or the test rolls.
    pub fn test_table(
        &mut self,
        here: &Here,
        test: &Value,
        faces: Vec<Face>,
    ) -> Flow<Option<FaceTable<bool>>> {
        self.face_table(faces, |machine, value| {
            let answer = if test.is_function() {
                machine.call_apart(test, &[value])?
            } else {
                Some(machine.passes(here, value, test)?)
            };
            answer
                .filter(|answer| !answer.is_open())
                .map(|answer| machine.truth(here, &answer, TruthFor::Filter))
                .transpose()
        })
    }

    /// `None` if there are no faces, or the function rolls.
    pub fn map_table(
        &mut self,
        here: &Here,
        function: &Value,
        faces: Vec<Face>,
    ) -> Flow<Option<FaceTable<Face>>> {
        self.face_table(faces, |machine, value| {
            let answer = machine.call_apart(function, &[value])?;
            answer
                .filter(|answer| !answer.is_open())
                .map(|answer| machine.face(here, &answer))
                .transpose()
        })
    }

    fn face_table<T: Clone + PartialEq>(
        &mut self,
        faces: Vec<Face>,
        entry: impl Fn(&mut Self, &Value) -> Flow<Option<T>>,
    ) -> Flow<Option<FaceTable<T>>> {
        let mut entries = Vec::with_capacity(faces.len());
        for face in faces {
            self.budget.spend(1)?;
            let Some(answer) = entry(self, &self.face_value(&face))? else { return Ok(None) };
            entries.push((face, answer));
        }
        Ok(FaceTable::new(entries))
    }

    /// A table is made for every face that a die has, but an error counts only on a face that comes up.
    pub fn unless_mistaken<T>(&self, table: Flow<Option<T>>) -> Flow<Option<T>> {
        match table {
            Err(Pause::Fails(error))
                if error.kind == ErrorKind::Mistake && !self.is_signalling() =>
            {
                Ok(None)
            }
            table => table,
        }
    }
}

impl Value {
    pub fn of_face(face: &Face, symbols: &Symbols) -> Value {
        match face {
            Face::Number(number) => Value::Number(number.clone()),
            Face::Other(symbol) => symbols.borrow().get_index(*symbol).cloned().unwrap_or_default(),
        }
    }
}

pub fn test_rolls() -> Error {
    Error::mistake(msg!("test-rolls")).with_hint(msg!("test-rolls-hint"))
}
