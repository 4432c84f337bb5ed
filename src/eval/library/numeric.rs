//! Powers, roots, rounding, counting and extremes.

use dashu_base::{BitTest, EstimatedLog2};

use crate::base::Error;
use crate::eval::machine::{Flow, Here, Machine, Pause};
use crate::eval::ops::arithmetic::{check_digits, division_by_zero, size};
use crate::eval::ops::decide::Region;
use crate::eval::value::{Atom, Interval, Linear, Value};
use crate::game;
use crate::prob::{Nat, Number, Quantity, Ratio, binomial, product_above};
use crate::syntax::ast::Operator;
use crate::text::msg;

const HIGHEST_ROOT: usize = 1_000;

/// An extreme of unlimited rolls that others mention is kept as it is only up to this many rolls.
const MOST_LEAVES: usize = 32;

pub fn power(machine: &mut Machine, here: &Here, base: &Value, exponent: &Value) -> Flow<Value> {
    let (base, exponent) = (machine.interval(here, base)?, machine.interval(here, exponent)?);
    let Quantity::Exact(exact) = &exponent.quantity else {
        return power_of_range(machine, &base, &exponent);
    };
    let degree = usize::try_from(exact.denominator()).unwrap_or(usize::MAX);
    let base = if degree == 1 { base } else { root(machine, base, degree)? };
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
    machine.budget.spend(size(&quantity) / 8)?;
    match (sign == dashu_base::Sign::Negative).then(|| quantity.reciprocal()) {
        None => Ok(Interval { quantity, ..base }.into()),
        Some(Some(quantity)) => Ok(Interval { quantity, ..base }.into()),
        Some(None) if matches!(quantity, Quantity::Exact(_)) => Err(division_by_zero().into()),
        Some(None) => Err(machine.unsettled(&base, msg!("unsettled-negative-power"))),
    }
}

/// All that is kept of it is its sign.
fn power_of_range(machine: &mut Machine, base: &Interval, exponent: &Interval) -> Flow<Value> {
    if !exponent.is_tail || !base.quantity.signs().0.is_gt() {
        return Err(machine.unsettled(exponent, msg!("unsettled-power")));
    }
    let shrinks = base.quantity.high().is_some_and(|high| *high <= Ratio::ONE)
        && exponent.quantity.signs().0.is_ge();
    Ok(Interval {
        quantity: Quantity::between(Some(Ratio::ZERO), shrinks.then_some(Ratio::ONE)),
        is_tail: true,
    }
    .into())
}

pub fn root(machine: &mut Machine, number: Interval, degree: usize) -> Flow<Interval> {
    if degree > HIGHEST_ROOT {
        return Err(Error::limit(msg!("past-root-limit", most = HIGHEST_ROOT)).into());
    }
    check_digits(size(&number.quantity).saturating_mul(degree - 1))?;
    machine.budget.spend(1_000 * degree)?;
    match number.quantity.signs() {
        (least, _) if least.is_ge() => {
            Ok(Interval { quantity: number.quantity.root(degree), ..number })
        }
        (_, most) if most.is_lt() => Err(Error::mistake(msg!("negative-root")).into()),
        _ => Err(machine.unsettled(&number, msg!("unsettled-root"))),
    }
}

/// To a multiple of `unit`. `rounding` gives whole numbers, and never falls.
pub fn rounded(
    machine: &mut Machine,
    here: &Here,
    value: &Value,
    unit: &Number,
    rounding: impl Fn(&Ratio) -> Ratio,
) -> Flow<Value> {
    if let Some(units) = machine.rounded_by_residues(here, value, unit, &rounding)? {
        return machine.formula(here, &units.scaled(unit));
    }
    let (number, unit) = (machine.interval(here, value)?, unit.ratio());
    machine.budget.spend(size(&number.quantity) / 32)?;
    match number
        .quantity
        .rising(|end| if unit.is_one() { rounding(end) } else { rounding(&(end / &unit)) * &unit })
    {
        Quantity::Interval { .. } if !number.is_tail => {
            Err(machine.unsettled(&number, msg!("unsettled-rounding")))
        }
        quantity => Ok(Interval { quantity, ..number }.into()),
    }
}

pub fn round(
    machine: &mut Machine,
    here: &Here,
    value: &Value,
    digits: Option<&Value>,
) -> Flow<Value> {
    let digits = digits
        .map_or(Ok(Number::ZERO), |digits| machine.whole(here, digits, msg!("what-digits")))?;
    let unit = power(machine, here, &Value::number(10_i64), &Value::Number(-&digits))?;
    let unit = machine.exact(here, &unit)?;
    rounded(machine, here, value, &unit, |number| number.round().into())
}

pub fn abs(machine: &mut Machine, here: &Here, value: &Value) -> Flow<Value> {
    if let Value::Interval(number) = machine.known(here, value)? {
        return Ok(Interval { quantity: number.quantity.magnitude(), ..**number }.into());
    }
    let linear = machine.linear(here, value)?;
    machine.tidy_in_place(here, value)?;
    let is_negative = machine.decide_now(here, &linear, &Region::against_zero(Operator::Less))?;
    machine.formula(here, &if is_negative { linear.negated() } else { linear })
}

pub fn factorial(machine: &mut Machine, here: &Here, value: &Value) -> Flow<Value> {
    let count = machine.count(here, value, msg!("what-factorial"))?;
    let bits = count as f64 * ((count as f64).log2() - std::f64::consts::LOG2_E);
    check_digits(bits as usize)?;
    machine.budget.spend(bits as usize / 4)?;
    Ok(Value::number(Ratio::from(product_above(0, count))))
}

pub fn choose(machine: &mut Machine, here: &Here, from: &Value, taken: &Value) -> Flow<Value> {
    let from = machine.count(here, from, msg!("what-choose-from"))?;
    let taken = machine.whole(here, taken, msg!("what-chosen"))?;
    if from == usize::MAX {
        return Err(Error::limit(msg!("choose-from-too-many")).into());
    }
    let taken = taken.small().and_then(|taken| usize::try_from(taken).ok()).unwrap_or(usize::MAX);
    let bits = taken.min(from.saturating_sub(taken)).saturating_mul(from.bit_len());
    check_digits(bits / 4)?;
    machine.budget.spend(bits / 4)?;
    Ok(Value::number(Ratio::from(binomial(from, taken))))
}

/// The larger of two numbers, or the smaller.
pub fn extreme(
    machine: &mut Machine,
    here: &Here,
    larger: bool,
    a: &Value,
    b: &Value,
) -> Flow<Value> {
    if let (Value::Number(a), Value::Number(b)) = (a, b) {
        return Ok(Value::Number(if larger { a.max(b) } else { a.min(b) }.clone()));
    }
    let (a, b) = (machine.known(here, a)?, machine.known(here, b)?);
    if a.is_unknown() || b.is_unknown() {
        return machine.best_of_unknowns(here, larger, a, b);
    }
    if matches!(a, Value::Interval(_)) || matches!(b, Value::Interval(_)) {
        return machine.on_intervals(
            here,
            a,
            b,
            if larger { Quantity::larger } else { Quantity::smaller },
        );
    }
    let (a, b) = (machine.linear(here, a)?, machine.linear(here, b)?);
    let extreme: Linear =
        if larger { a.larger(b) } else { a.negated().larger(b.negated()).negated() };
    let value = machine.formula(here, &extreme)?;
    if matches!(&value, Value::Formula(linear) if linear.terms().iter().any(|term| matches!(term.1, Atom::Larger(_))))
    {
        let laws = machine.leaf_laws(&extreme)?;
        let is_finite = |id| {
            extreme.leaves().iter().zip(&laws).any(|(leaf, law)| leaf.0 == id && law.1.is_finite())
        };
        machine.peel(here, &extreme, |id| laws.len() > MOST_LEAVES || is_finite(id), 0)?;
        if laws.len() > MOST_LEAVES {
            return Err(Pause::lost());
        }
    }
    Ok(value)
}

pub fn minimax(machine: &mut Machine, here: &Here, matrix: &Value) -> Flow<Value> {
    let misshapen =
        || Error::mistake(msg!("minimax-misshapen")).with_hint(msg!("minimax-misshapen-hint"));
    let mut rows: Vec<Vec<Ratio>> = Vec::new();
    for row in machine.known(here, matrix)?.as_list().ok_or_else(misshapen)? {
        let entries = machine.known(here, row)?.as_list().ok_or_else(misshapen)?;
        rows.push(
            entries
                .iter()
                .map(|entry| Ok(machine.exact(here, entry)?.ratio()))
                .collect::<Flow<_>>()?,
        );
    }
    if rows
        .first()
        .is_none_or(|first| first.is_empty() || rows.iter().any(|row| row.len() != first.len()))
    {
        return Err(misshapen().into());
    }
    let solved = game::minimax(&rows, machine.budget)?;
    let mix = |shares: Vec<Ratio>| Value::list(shares.into_iter().map(Value::number));
    Ok(Value::record([
        ("value", Value::number(solved.value)),
        ("rows", mix(solved.rows)?),
        ("columns", mix(solved.columns)?),
    ])?)
}
