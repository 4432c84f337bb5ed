//! Powers, roots, rounding, counting and extremes.

use dashu_base::{BitTest, EstimatedLog2};

use super::arithmetic::{check_digits, division_by_zero, size};
use super::decide::Region;
use crate::base::Error;
use crate::eval::machine::{Flow, Here, Machine, Pause};
use crate::eval::value::{Atom, Interval, Linear, Value};
use crate::game::minimax;
use crate::prob::{Nat, Number, Quantity, Ratio, binomial, product_above};
use crate::syntax::ast::Operator;
use crate::text::msg;

const HIGHEST_ROOT: usize = 1_000;

/// An extreme of unlimited rolls that others mention is kept as it is only up to this many rolls.
const MOST_LEAVES: usize = 32;

impl Machine<'_> {
    pub fn power(&mut self, here: &Here, base: &Value, exponent: &Value) -> Flow<Value> {
        let (base, exponent) = (self.interval(here, base)?, self.interval(here, exponent)?);
        let Quantity::Exact(exact) = &exponent.quantity else {
            return self.power_of_range(&base, &exponent);
        };
        let degree = usize::try_from(exact.denominator()).unwrap_or(usize::MAX);
        let base = if degree == 1 { base } else { self.root(base, degree)? };
        let (sign, times) = exact.numerator().clone().into_parts();
        let is_unit = matches!(&base.quantity, Quantity::Exact(base) if base.is_int() && base.numerator().bit_len() <= 1 && *base >= Ratio::NEG_ONE);
        let times = if is_unit && times > Nat::ONE {
            2 + usize::from(times.bit(0))
        } else {
            usize::try_from(times).unwrap_or(usize::MAX)
        };
        let growth = |end: &Ratio| match &base.quantity {
            Quantity::Exact(_) => end.numerator().log2_est().max(end.denominator().log2_est()),
            _ if end.is_zero() => 0.0,
            _ => end.log2_est().abs(),
        };
        let bits = [base.quantity.low(), base.quantity.high()]
            .into_iter()
            .flatten()
            .map(growth)
            .fold(0.0, f32::max);
        check_digits((f64::from(bits) * times as f64) as usize)?;
        let quantity = match &base.quantity {
            Quantity::Exact(base) => {
                Quantity::Exact(base.pow(isize::try_from(times).unwrap_or(isize::MAX)))
            }
            range => range.power(times),
        };
        self.budget.spend(size(&quantity) / 8)?;
        match (sign == dashu_base::Sign::Negative).then(|| quantity.reciprocal()) {
            None => Ok(Interval { quantity, ..base }.into()),
            Some(Some(quantity)) => Ok(Interval { quantity, ..base }.into()),
            Some(None) if matches!(quantity, Quantity::Exact(_)) => Err(division_by_zero().into()),
            Some(None) => Err(self.unsettled(&base, msg!("unsettled-negative-power"))),
        }
    }

    /// All that is kept of it is its sign.
    fn power_of_range(&mut self, base: &Interval, exponent: &Interval) -> Flow<Value> {
        if !exponent.is_tail || !base.quantity.signs().0.is_gt() {
            return Err(self.unsettled(exponent, msg!("unsettled-power")));
        }
        let shrinks = base.quantity.high().is_some_and(|high| *high <= Ratio::ONE)
            && exponent.quantity.signs().0.is_ge();
        Ok(Interval {
            quantity: Quantity::between(Some(Ratio::ZERO), shrinks.then_some(Ratio::ONE)),
            is_tail: true,
        }
        .into())
    }

    pub fn root(&mut self, number: Interval, degree: usize) -> Flow<Interval> {
        if degree > HIGHEST_ROOT {
            return Err(Error::limit(msg!("past-root-limit", most = HIGHEST_ROOT)).into());
        }
        check_digits(size(&number.quantity).saturating_mul(degree - 1))?;
        self.budget.spend(1_000 * degree)?;
        match number.quantity.signs() {
            (least, _) if least.is_ge() => {
                Ok(Interval { quantity: number.quantity.root(degree), ..number })
            }
            (_, most) if most.is_lt() => Err(Error::mistake(msg!("negative-root")).into()),
            _ => Err(self.unsettled(&number, msg!("unsettled-root"))),
        }
    }

    /// `rounding` never falls.
    pub fn rounded(
        &mut self,
        here: &Here,
        value: &Value,
        rounding: impl Fn(&Ratio) -> Ratio,
    ) -> Flow<Value> {
        let number = self.interval(here, value)?;
        self.budget.spend(size(&number.quantity) / 32)?;
        match number.quantity.rising(rounding) {
            Quantity::Interval { .. } if !number.is_tail => {
                Err(self.unsettled(&number, msg!("unsettled-rounding")))
            }
            quantity => Ok(Interval { quantity, ..number }.into()),
        }
    }

    pub fn round(&mut self, here: &Here, value: &Value, digits: Option<&Value>) -> Flow<Value> {
        let digits = digits
            .map_or(Ok(Number::ZERO), |digits| self.whole(here, digits, msg!("what-digits")))?;
        let scale = self.power(here, &Value::number(10_i64), &Value::Number(digits))?;
        let scale = self.exact(here, &scale)?.ratio();
        self.rounded(here, value, |number| Ratio::from((number * &scale).round()) / &scale)
    }

    pub fn abs(&mut self, here: &Here, value: &Value) -> Flow<Value> {
        if let Value::Interval(number) = self.known(here, value)? {
            return Ok(Interval { quantity: number.quantity.magnitude(), ..**number }.into());
        }
        let linear = self.linear(here, value)?;
        self.tidy_in_place(here, value)?;
        let is_negative = self.decide_now(here, &linear, &Region::against_zero(Operator::Less))?;
        self.formula(here, &if is_negative { linear.negated() } else { linear })
    }

    pub fn factorial(&mut self, here: &Here, value: &Value) -> Flow<Value> {
        let count = self.count(here, value, msg!("what-factorial"))?;
        let bits = count as f64 * ((count as f64).log2() - std::f64::consts::LOG2_E);
        check_digits(bits as usize)?;
        self.budget.spend(bits as usize / 4)?;
        Ok(Value::number(Ratio::from(product_above(0, count))))
    }

    pub fn choose(&mut self, here: &Here, from: &Value, taken: &Value) -> Flow<Value> {
        let from = self.count(here, from, msg!("what-choose-from"))?;
        let taken = self.whole(here, taken, msg!("what-chosen"))?;
        if from == usize::MAX {
            return Err(Error::limit(msg!("choose-from-too-many")).into());
        }
        let taken =
            taken.small().and_then(|taken| usize::try_from(taken).ok()).unwrap_or(usize::MAX);
        let bits = taken.min(from.saturating_sub(taken)).saturating_mul(from.bit_len());
        check_digits(bits / 4)?;
        self.budget.spend(bits / 4)?;
        Ok(Value::number(Ratio::from(binomial(from, taken))))
    }

    /// The larger of two numbers, or the smaller.
    pub fn extreme(&mut self, here: &Here, larger: bool, a: &Value, b: &Value) -> Flow<Value> {
        if let (Value::Number(a), Value::Number(b)) = (a, b) {
            return Ok(Value::Number(if larger { a.max(b) } else { a.min(b) }.clone()));
        }
        if matches!(self.known(here, a)?, Value::Interval(_))
            || matches!(self.known(here, b)?, Value::Interval(_))
        {
            return self.on_intervals(
                here,
                a,
                b,
                if larger { Quantity::larger } else { Quantity::smaller },
            );
        }
        let (a, b) = (self.linear(here, a)?, self.linear(here, b)?);
        let extreme: Linear =
            if larger { a.larger(b) } else { a.negated().larger(b.negated()).negated() };
        let value = self.formula(here, &extreme)?;
        if matches!(&value, Value::Formula(linear) if linear.terms().iter().any(|term| matches!(term.1, Atom::Larger(_))))
        {
            let laws = self.leaf_laws(&extreme)?;
            let is_finite = |id| {
                extreme
                    .leaves()
                    .iter()
                    .zip(&laws)
                    .any(|(leaf, law)| leaf.0 == id && law.1.is_finite())
            };
            self.peel(here, &extreme, |id| laws.len() > MOST_LEAVES || is_finite(id), 0)?;
            if laws.len() > MOST_LEAVES {
                return Err(Pause::lost());
            }
        }
        Ok(value)
    }

    pub fn minimax(&mut self, here: &Here, matrix: &Value) -> Flow<Value> {
        let misshapen =
            || Error::mistake(msg!("minimax-misshapen")).with_hint(msg!("minimax-misshapen-hint"));
        let mut rows: Vec<Vec<Ratio>> = Vec::new();
        for row in self.known(here, matrix)?.as_list().ok_or_else(misshapen)? {
            let entries = self.known(here, row)?.as_list().ok_or_else(misshapen)?;
            rows.push(
                entries
                    .iter()
                    .map(|entry| Ok(self.exact(here, entry)?.ratio()))
                    .collect::<Flow<_>>()?,
            );
        }
        if rows
            .first()
            .is_none_or(|first| first.is_empty() || rows.iter().any(|row| row.len() != first.len()))
        {
            return Err(misshapen().into());
        }
        let solved = minimax(&rows, self.budget)?;
        let mix = |shares: Vec<Ratio>| Value::list(shares.into_iter().map(Value::number));
        Ok(Value::record([
            ("value", Value::number(solved.value)),
            ("rows", mix(solved.rows)?),
            ("columns", mix(solved.columns)?),
        ])?)
    }
}
