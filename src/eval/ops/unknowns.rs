//! Arithmetic on the answers of queries that are still being worked out.

use std::rc::Rc;

use super::arithmetic::division_by_zero;
use crate::base::Error;
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::value::{Shape, Value};
use crate::prob::{Affine, Number};
use crate::syntax::ast::Operator;
use crate::text::msg;

impl Machine<'_> {
    fn affine(&mut self, here: &Here, value: &Value) -> Flow<Affine> {
        match self.known(here, value)?.shape() {
            Some(Shape::Unknown(affine)) => Ok((**affine).clone()),
            _ => Ok(self.exact(here, value)?.into()),
        }
    }

    pub fn on_unknowns(
        &mut self,
        here: &Here,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> Flow<Value> {
        let (a, b) = (self.affine(here, left)?, self.affine(here, right)?);
        self.budget.spend(5 + a.terms.len() + b.terms.len())?;
        let (mut sum, other, times) = match (operator, a.terms.is_empty(), b.terms.is_empty()) {
            (Operator::Add, ..) => (a, b, Number::ONE),
            (Operator::Subtract, ..) => (a, b, Number::Small(-1)),
            (Operator::Multiply, true, _) => (Number::ZERO.into(), b, a.constant),
            (Operator::Multiply, _, true) => (Number::ZERO.into(), a, b.constant),
            (Operator::Divide, _, true) => (
                Number::ZERO.into(),
                a,
                Number::ONE.divided_by(&b.constant).ok_or_else(division_by_zero)?,
            ),
            _ => return Err(still_unknown().into()),
        };
        sum.add(&other, &times);
        Ok(Value::unknown(sum))
    }

    pub fn best_of_unknowns(
        &mut self,
        here: &Here,
        takes_largest: bool,
        a: &Value,
        b: &Value,
    ) -> Flow<Value> {
        let options = vec![self.affine(here, a)?, self.affine(here, b)?];
        Ok(Value::unknown(self.decisions.best_of(takes_largest, options)))
    }
}

impl Value {
    pub fn unknown(affine: Affine) -> Value {
        if affine.terms.is_empty() {
            Value::Number(affine.constant)
        } else {
            Value::token(Shape::Unknown(Rc::new(affine)))
        }
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.shape(), Some(Shape::Unknown(_)))
    }

    /// Whether it is an unknown number, or a flip with such a chance.
    pub fn is_unsolved(&self) -> bool {
        matches!(self.shape(), Some(Shape::Unknown(_) | Shape::UnknownFlip(_)))
    }

    /// The opposite of a flip whose chance is unknown.
    pub fn unknown_opposite(&self) -> Option<Value> {
        let Some(Shape::UnknownFlip(chance)) = self.shape() else { return None };
        let mut rest = Affine::from(Number::ONE);
        rest.add(chance, &Number::Small(-1));
        Some(Value::token(Shape::UnknownFlip(rest.into())))
    }
}

pub fn still_unknown() -> Error {
    Error::mistake(msg!("query-needs-itself")).with_hint(msg!("query-needs-itself-hint"))
}
