//! The operators.

use super::simplify::Merge;
use crate::base::{Error, Result, limits};
use crate::eval::library::{lists, numeric, records};
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::value::{Interval, Linear, Shape, Value};
use crate::lower::TruthFor;
use crate::prob::{Number, Quantity, Ratio};
use crate::syntax::ast::Operator;
use crate::text::msg;

impl Machine<'_> {
    pub fn binary(
        &mut self,
        here: &Here,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> Flow<Value> {
        use Operator::*;
        if let (Value::Number(a), Value::Number(b)) = (left, right)
            && let Some(value) = self.on_numbers(operator, a, b)?
        {
            return Ok(value);
        }
        let (left, right) = (self.known(here, left)?, self.known(here, right)?);
        match (operator, left.shape(), right.shape()) {
            _ if left.is_counter() || right.is_counter() => {
                self.add_to_counter(here, operator, left, right)
            }
            _ if left.is_unknown() || right.is_unknown() => {
                self.on_unknowns(here, operator, left, right)
            }
            (With, ..) => Ok(records::with_fields(left, right)?),
            (Equal | NotEqual | Less | AtMost | Greater | AtLeast, ..) => {
                self.compare(here, operator, left, right)
            }
            (In | NotIn, ..) => self.is_in(here, left, right, operator == In),
            (Range, ..) => lists::range(self, here, left, right),
            (Add, Some(Shape::List), Some(Shape::List)) => lists::join_lists(self, left, right),
            (Add, Some(Shape::Plan(mine)), Some(Shape::Plan(theirs))) => {
                limits::LIST_LENGTH.check(left.items().len() + right.items().len())?;
                self.budget.spend(10 * (mine.len() + theirs.len()))?;
                Ok(Value::bundle(
                    Shape::Plan([&mine[..], theirs].concat().into()),
                    [left.items(), right.items()].concat(),
                )?)
            }
            (Subtract, Some(Shape::List), Some(Shape::List)) => {
                lists::remove_from_list(self, here, left, right)
            }
            (Multiply, Some(Shape::List), None) if right.is_numeric() => {
                lists::repeat_list(self, here, left, right)
            }
            (Multiply, None, Some(Shape::List)) if left.is_numeric() => {
                lists::repeat_list(self, here, right, left)
            }
            _ if !left.is_numeric() || !right.is_numeric() => {
                Err(mismatch(operator, left, right).into())
            }
            (Add | Subtract, ..) => {
                self.add(here, left, right, if operator == Add { 1 } else { -1 })
            }
            (Multiply, ..) => self.multiply(here, left, right),
            (Divide, ..) => self.divide(here, left, right),
            (FloorDivide | Modulo, ..) => self.floor_divide(here, operator, left, right),
            (Power | And | Or, ..) => numeric::power(self, here, left, right),
        }
    }

    #[inline]
    pub fn on_numbers(&self, operator: Operator, a: &Number, b: &Number) -> Result<Option<Value>> {
        use Operator::*;
        if !matches!((a, b), (Number::Small(_), Number::Small(_))) {
            self.budget.spend((a.bits() + b.bits()) / 32)?;
        }
        let number = match operator {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Divide => a.divided_by(b).ok_or_else(division_by_zero)?,
            FloorDivide => a.floor_divided_by(b).ok_or_else(division_by_zero)?,
            Modulo => a - &(b * &a.floor_divided_by(b).ok_or_else(division_by_zero)?),
            Equal | NotEqual | Less | AtMost | Greater | AtLeast => {
                return Ok(Some(Value::Truth(super::compare::holds(operator, a.cmp(b)))));
            }
            _ => return Ok(None),
        };
        if let Number::Large(_) = number {
            check_digits(number.bits())?;
        }
        Ok(Some(Value::Number(number)))
    }

    pub fn negate(&mut self, here: &Here, value: &Value) -> Flow<Value> {
        let zero = Value::number(0_i64);
        if self.known(here, value)?.is_unknown() {
            return self.on_unknowns(here, Operator::Subtract, &zero, value);
        }
        self.add(here, &zero, value, -1)
    }

    pub fn not(&mut self, here: &Here, value: &Value) -> Flow<Value> {
        if let Some(opposite) = self.known(here, value)?.unknown_opposite() {
            return Ok(opposite);
        }
        Ok(Value::Truth(!self.truth(here, value, TruthFor::Logic)?))
    }

    pub fn add(&mut self, here: &Here, left: &Value, right: &Value, sign: i64) -> Flow<Value> {
        if matches!(left, Value::Interval(_)) || matches!(right, Value::Interval(_)) {
            return self.on_intervals(here, left, right, |a, b| {
                if sign > 0 { a.plus(b) } else { a.minus(b) }
            });
        }
        let mut sum = self.linear(here, left)?;
        sum.add(&self.linear(here, right)?, &Number::Small(sign));
        self.formula(here, &sum)
    }

    /// The value of a formula that an operation has made.
    pub fn formula(&mut self, here: &Here, linear: &Linear) -> Flow<Value> {
        check_digits(
            linear
                .terms()
                .iter()
                .map(|term| term.0.bits())
                .fold(linear.offset().bits(), usize::max),
        )?;
        Ok(self.simplify(here, linear, Merge::Alike)?.into())
    }

    pub fn multiply(&mut self, here: &Here, left: &Value, right: &Value) -> Flow<Value> {
        // Only one side need be listed, and a finite one can be listed exactly.
        let lists_left = match (left, right) {
            (Value::Number(_), _) => true,
            (_, Value::Number(_)) => false,
            _ => self.is_finite(here, left)? && (!self.is_finite(here, right)? || left.is_open()),
        };
        let (listed, other) = if lists_left { (left, right) } else { (right, left) };
        match self.number(here, listed)? {
            Value::Number(factor) if !matches!(other, Value::Interval(_)) => {
                let product = self.linear(here, other)?.scaled(&factor);
                self.formula(here, &product)
            }
            _ => self.on_intervals(here, left, right, Quantity::times),
        }
    }

    fn is_finite(&mut self, here: &Here, value: &Value) -> Flow<bool> {
        if !value.is_open() {
            return Ok(true);
        }
        let linear = self.linear(here, value)?;
        Ok(self.leaf_laws(&linear)?.iter().all(|(_, law)| law.is_finite()))
    }

    fn divide(&mut self, here: &Here, left: &Value, right: &Value) -> Flow<Value> {
        let divisor = self.interval(here, right)?;
        match divisor.quantity.reciprocal() {
            Some(quantity) => self.multiply(here, left, &Interval { quantity, ..divisor }.into()),
            None if matches!(divisor.quantity, Quantity::Exact(_)) => {
                Err(division_by_zero().into())
            }
            None => Err(self.unsettled(&divisor, msg!("unsettled-divisor"))),
        }
    }

    fn floor_divide(
        &mut self,
        here: &Here,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> Flow<Value> {
        let right = self.number(here, right)?;
        if let Value::Number(divisor) = &right
            && let Some(whole) =
                self.rounded_by_residues(here, left, divisor, |number| number.floor().into())?
        {
            if operator == Operator::FloorDivide {
                return self.formula(here, &whole);
            }
            let mut rest = self.linear(here, left)?;
            rest.add(&whole, &-divisor);
            return Ok(rest.into());
        }
        let left = self.number(here, left)?;
        if let (Value::Number(_), Value::Number(_)) = (&left, &right) {
            return self.binary(here, operator, &left, &right);
        }
        let quotient = self.divide(here, &left, &right)?;
        let whole =
            numeric::rounded(self, here, &quotient, &Number::ONE, |number| number.floor().into())?;
        match (operator, &whole) {
            (Operator::FloorDivide, _) => Ok(whole),
            (_, Value::Interval(_)) => {
                let (divisor, zero) =
                    (self.interval(here, &right)?.quantity, Quantity::Exact(Ratio::ZERO));
                let quantity = Quantity::between(
                    divisor.smaller(&zero).low().cloned(),
                    divisor.larger(&zero).high().cloned(),
                );
                Ok(Interval { quantity, is_tail: true }.into())
            }
            _ => {
                let taken = self.multiply(here, &right, &whole)?;
                self.add(here, &left, &taken, -1)
            }
        }
    }

    pub fn on_intervals(
        &mut self,
        here: &Here,
        left: &Value,
        right: &Value,
        operation: impl Fn(&Quantity, &Quantity) -> Quantity,
    ) -> Flow<Value> {
        let (a, b) = (self.interval(here, left)?, self.interval(here, right)?);
        let quantity = operation(&a.quantity, &b.quantity);
        let bits = size(&quantity);
        self.budget.spend(50 + bits / 32)?;
        check_digits(bits)?;
        Ok(Interval { quantity, is_tail: a.is_tail || b.is_tail }.into())
    }
}

/// The length of its longest end.
pub fn size(quantity: &Quantity) -> usize {
    [quantity.low(), quantity.high()]
        .into_iter()
        .flatten()
        .map(|end| Number::from(end.clone()).bits())
        .max()
        .unwrap_or(0)
}

pub fn check_digits(bits: usize) -> Result<()> {
    limits::DIGITS.check((bits as f64 * std::f64::consts::LOG10_2) as usize)
}

pub fn division_by_zero() -> Error {
    Error::mistake(msg!("divides-by-zero"))
}

fn mismatch(operator: Operator, left: &Value, right: &Value) -> Error {
    let is_list = left.as_list().is_some() || right.as_list().is_some();
    let hint = match operator {
        Operator::Subtract if is_list && right.is_pool() => msg!("remove-hint"),
        Operator::Add | Operator::Subtract if is_list => {
            msg!("list-operands-hint")
        }
        Operator::Add if matches!(left, Value::Village(_)) => {
            msg!("village-plus-hint")
        }
        Operator::Add if matches!(left, Value::Text(_)) => {
            msg!("caption-hint")
        }
        _ => return if left.is_numeric() { right } else { left }.is_not(msg!("kind-number")),
    };
    let (left, right) = (left.kind(), right.kind());
    let message = match operator {
        Operator::Add => msg!("cannot-add", left = left, right = right),
        _ => msg!("cannot-subtract", left = left, right = right),
    };
    Error::mistake(message).with_hint(hint)
}
