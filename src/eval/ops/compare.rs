//! Comparisons, membership and tests.

use std::cmp::Ordering;

use super::decide::Region;
use super::still_unknown;
use crate::base::Error;
use crate::eval::library::again;
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::value::{Interval, Shape, Value};
use crate::lower::TruthFor;
use crate::prob::{Number, Ratio};
use crate::syntax::ast::Operator;
use crate::text::msg;

pub fn holds(operator: Operator, ordering: Ordering) -> bool {
    match operator {
        Operator::Less => ordering.is_lt(),
        Operator::AtMost => ordering.is_le(),
        Operator::Greater => ordering.is_gt(),
        Operator::AtLeast => ordering.is_ge(),
        Operator::NotEqual => ordering.is_ne(),
        _ => ordering.is_eq(),
    }
}

impl Machine<'_> {
    pub fn compare(
        &mut self,
        here: &Here,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> Flow<Value> {
        let (left, right) = (self.known(here, left)?, self.known(here, right)?);
        if matches!(left, Value::Interval(_)) || matches!(right, Value::Interval(_)) {
            return self.compare_intervals(here, operator, left, right).map(Value::Truth);
        }
        if left.is_numeric() && right.is_numeric() {
            self.tidy_in_place(here, left)?;
            self.tidy_in_place(here, right)?;
            let mut difference = self.linear(here, left)?;
            difference.add(&self.linear(here, right)?, &Number::Small(-1));
            return self.decide(here, &difference, &Region::against_zero(operator));
        }
        check_kinds(left, right)?;
        if !matches!(operator, Operator::Equal | Operator::NotEqual) {
            let error = Error::mistake(msg!("only-numbers-are-ordered", kind = left.kind()));
            return Err(error.with_hint(msg!("only-numbers-are-ordered-hint")).into());
        }
        let is_single = |item: &Value| item.shape().is_none() && !item.is_pool();
        if let Some((a, b)) = left.as_list().zip(right.as_list())
            && a.len() == b.len()
            && a.iter().chain(b).all(is_single)
            && a.iter().chain(b).filter(|item| item.is_open()).count() > 2
        {
            return self.delegate(
                here,
                "equal_each",
                &[left, right, &Value::Truth(operator == Operator::Equal)],
            );
        }
        let (left, right) = (self.plain(here, left)?, self.plain(here, right)?);
        Ok(Value::Truth(self.equal(here, &left, &right)? == (operator == Operator::Equal)))
    }

    fn compare_intervals(
        &mut self,
        here: &Here,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> Flow<bool> {
        check_kinds(left, right)?;
        let (a, b) = (self.interval(here, left)?, self.interval(here, right)?);
        let difference =
            Interval { quantity: a.quantity.minus(&b.quantity), is_tail: a.is_tail || b.is_tail };
        let (least, most) = difference.quantity.signs();
        let mut possible = [Ordering::Less, Ordering::Equal, Ordering::Greater]
            .into_iter()
            .filter(|sign| (least..=most).contains(sign));
        if possible.all(|sign| holds(operator, sign) == holds(operator, least)) {
            return Ok(holds(operator, least));
        }
        Err(self.unsettled(&difference, msg!("unsettled-comparison")))
    }

    /// For plain values.
    pub fn equal(&mut self, here: &Here, left: &Value, right: &Value) -> Flow<bool> {
        self.budget.spend(1)?;
        check_kinds(left, right)?;
        let pairs: Vec<(&Value, &Value)> = match (left.shape(), right.shape()) {
            _ if matches!(left, Value::Interval(_)) || matches!(right, Value::Interval(_)) => {
                return self.compare_intervals(here, Operator::Equal, left, right);
            }
            (Some(Shape::List), _) if left.items().len() == right.items().len() => {
                left.items().iter().zip(right.items()).collect()
            }
            (Some(Shape::Record(mine)), Some(Shape::Record(theirs)))
                if mine.len() == theirs.len() =>
            {
                let partner = |name| {
                    theirs.iter().position(|other| other == name).map(|at| &right.items()[at])
                };
                let pairs: Option<Vec<_>> = mine
                    .iter()
                    .zip(left.items())
                    .map(|(name, value)| Some((value, partner(name)?)))
                    .collect();
                let Some(pairs) = pairs else { return Ok(false) };
                pairs
            }
            _ => return Ok(left == right),
        };
        pairs.into_iter().try_fold(true, |equal, (a, b)| Ok(equal && self.equal(here, a, b)?))
    }

    /// For plain values.
    pub fn contains(&mut self, here: &Here, members: &[Value], wanted: &Value) -> Flow<bool> {
        members
            .iter()
            .try_fold(false, |found, member| Ok(found || self.equal(here, wanted, member)?))
    }

    pub fn is_in(
        &mut self,
        here: &Here,
        wanted: &Value,
        members: &Value,
        is_in: bool,
    ) -> Flow<Value> {
        let (wanted, members) = (self.known(here, wanted)?, self.known(here, members)?);
        if members.is_pool() {
            let alike = again::dice_equal_to(self, here, members, wanted)?;
            return self.decide(
                here,
                &alike,
                &Region::against_zero(if is_in { Operator::Greater } else { Operator::Equal }),
            );
        }
        let Some(items) = members.as_list() else {
            return Err(members
                .is_not(msg!("kind-list-or-pool"))
                .with_hint(msg!("members-in-brackets-hint"))
                .into());
        };
        if members.is_open() || (wanted.is_open() && wanted.is_numeric() && items.len() <= 8) {
            return self.delegate(
                here,
                if is_in { "holds_each" } else { "lacks_each" },
                &[members, wanted],
            );
        }
        let wanted = if matches!(wanted, Value::Formula(_)) {
            self.number(here, wanted)?
        } else {
            self.plain(here, wanted)?
        };
        let members = if items.iter().any(|item| item.is_pool() || item.shape().is_some()) {
            self.plain(here, members)?
        } else {
            members.clone()
        };
        Ok(Value::Truth(self.contains(here, members.items(), &wanted)? == is_in))
    }

    pub fn in_range(
        &mut self,
        here: &Here,
        value: &Value,
        low: &Value,
        high: &Value,
    ) -> Flow<Value> {
        let (low, high) = (
            self.whole(here, low, msg!("what-range-end"))?,
            self.whole(here, high, msg!("what-range-end"))?,
        );
        if let Value::Number(number) = value {
            return Ok(Value::Truth(number.is_whole() && (&low..=&high).contains(&number)));
        }
        check_kinds(self.known(here, value)?, &Value::number(0_i64))?;
        if let Value::Interval(interval) = value {
            let is_under = interval.quantity.high().is_some_and(|end| *end < low.ratio());
            let is_over = interval.quantity.low().is_some_and(|end| *end > high.ratio());
            let misses_wholes = interval
                .quantity
                .low()
                .zip(interval.quantity.high())
                .is_some_and(|(a, b)| Ratio::from(a.ceil()) > *b);
            let is_outside = is_under || is_over || misses_wholes;
            return if is_outside {
                Ok(Value::Truth(false))
            } else {
                Err(self.unsettled(interval, msg!("unsettled-test")))
            };
        }
        let linear = self.linear(here, value)?;
        if linear.is_whole() {
            return if low > high {
                Ok(Value::Truth(false))
            } else {
                self.decide(here, &linear, &Region::between(low, high))
            };
        }
        let number = self.number(here, value)?;
        self.in_range(here, &number, &Value::Number(low), &Value::Number(high))
    }

    /// A test is a function, a bare comparison, a list of values or a value.
    pub fn passes(&mut self, here: &Here, value: &Value, test: &Value) -> Flow<Value> {
        match (self.known(here, test)?.shape(), test.items()) {
            _ if test.is_function() => self.call_value(here, test, &[value]),
            (Some(Shape::Test(operator)), [bound]) => self.binary(here, *operator, value, bound),
            (Some(Shape::List), members)
                if self.known(here, value)?.as_list().is_none()
                    || members.iter().any(|member| member.as_list().is_some()) =>
            {
                self.is_in(here, value, test, true)
            }
            _ => self.compare(here, Operator::Equal, value, test),
        }
    }

    /// For a closed value and a settled test that is not a function.
    pub fn passes_now(&mut self, here: &Here, value: &Value, test: &Value) -> Flow<bool> {
        let passes = self.passes(here, value, test)?;
        self.truth(here, &passes, TruthFor::Filter)
    }
}

fn check_kinds(left: &Value, right: &Value) -> Result<(), Error> {
    if left.is_unsolved() || right.is_unsolved() {
        return Err(still_unknown());
    }
    let has_no_equals = left.is_function()
        || matches!(left, Value::Village(_))
        || matches!(left.shape(), Some(Shape::Plan(_) | Shape::Test(_)));
    if !has_no_equals && (left.kind() == right.kind() || (left.is_numeric() && right.is_numeric()))
    {
        return Ok(());
    }
    let error = Error::mistake(msg!("cannot-compare", left = left.kind(), right = right.kind()));
    Err(match (left, right) {
        (Value::Team(_), Value::Role(role)) | (Value::Role(role), Value::Team(_)) => {
            error.with_hint(msg!("role-or-team-hint", role = &*role.name, team = role.team.word()))
        }
        (Value::Text(_), Value::Role(_) | Value::Team(_))
        | (Value::Role(_) | Value::Team(_), Value::Text(_)) => {
            error.with_hint(msg!("quoted-role-hint"))
        }
        _ if left.is_function() || right.is_function() => error.with_hint(msg!("call-it-hint")),
        _ => error,
    })
}

/// The order in which plain values are sorted and shown.
pub fn order(left: &Value, right: &Value) -> Ordering {
    let low = |value: &Value| match value {
        Value::Number(number) => Some(number.ratio()),
        Value::Interval(interval) => interval.quantity.low().cloned(),
        _ => None,
    };
    match (left, right) {
        (Value::Number(a), Value::Number(b)) => a.cmp(b),
        (Value::Truth(a), Value::Truth(b)) => a.cmp(b),
        (Value::Text(a), Value::Text(b)) => a.cmp(b),
        (Value::Team(a), Value::Team(b)) => a.cmp(b),
        (Value::Role(a), Value::Role(b)) => (a.team, &a.name).cmp(&(b.team, &b.name)),
        _ if left.kind() != right.kind() => left.kind().cmp(&right.kind()),
        _ => {
            let mut members = left.items().iter().zip(right.items()).map(|(a, b)| order(a, b));
            let by_members = members
                .find(|ordering| ordering.is_ne())
                .unwrap_or_else(|| left.items().len().cmp(&right.items().len()));
            low(left).cmp(&low(right)).then(by_members)
        }
    }
}
