//! Flips, picks and branches.

use std::borrow::Cow;

use super::lists;
use crate::base::Error;
use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause, Then};
use crate::eval::value::{Interval, Shape, Value};
use crate::prob::{Nat, Number, Quantity, Ratio, Weight, common_denominator};
use crate::text::msg;

fn checked_chance(machine: &mut Machine, here: &Here, value: &Value) -> Flow<Interval> {
    let chance = machine.interval(here, value)?;
    let is_past = |end: Option<&Ratio>, passes: fn(&Ratio) -> bool, open| end.map_or(open, passes);
    let (low, high) = (chance.quantity.low(), chance.quantity.high());
    if let Some(wrong) =
        high.filter(|high| **high < Ratio::ZERO).or(low.filter(|low| **low > Ratio::ONE))
    {
        let error =
            Error::mistake(msg!("chance-out-of-range", number = &Number::from(wrong.clone())));
        return Err(error.with_hint(msg!("percent-hint")).into());
    }
    if is_past(low, |low| *low < Ratio::ZERO, true)
        || is_past(high, |high| *high > Ratio::ONE, true)
    {
        return Err(machine.unsettled(&chance, msg!("unsettled-chance")));
    }
    Ok(chance)
}

pub fn flip(machine: &mut Machine, here: &Here, chance: &Value) -> Flow<Value> {
    if let Some(Shape::Unknown(chance)) = chance.shape() {
        return Ok(Value::token(Shape::UnknownFlip(chance.clone())));
    }
    if let Value::Number(Number::Large(ratio)) = chance
        && ratio.numerator().as_ubig().is_some_and(|ways| ways < ratio.denominator())
    {
        return Ok(here.adopt(Value::flip((**ratio).clone().into())));
    }
    let chance = checked_chance(machine, here, chance)?.quantity;
    let rest = Quantity::Exact(Ratio::ONE).minus(&chance);
    Err(at_least([
        (chance, Then::Gives(Value::Truth(true))),
        (rest, Then::Gives(Value::Truth(false))),
    ]))
}

pub fn pick(
    machine: &mut Machine,
    here: &Here,
    members: &Value,
    weights: Option<&Value>,
) -> Flow<Value> {
    let members = lists::members(machine, here, members)?;
    let count = members.items().len();
    if count == 0 {
        return Err(Error::mistake(msg!("nothing-to-pick")).into());
    }
    let shares = weights.map_or(Ok(vec![Weight::new(1_u8, count); count]), |weights| {
        shares(machine, here, weights, count)
    })?;
    let rows = members.items().iter().cloned().zip(shares).filter(|row| !row.1.is_zero());
    if members.is_open() {
        return Err(Pause::Fork(
            rows.map(|(member, share)| Alternative::new(share, Then::Gives(member))).collect(),
        ));
    }
    Ok(here.adopt(Value::one_of(rows.collect(), machine.budget)?))
}

/// Each weight as a share of them all.
fn shares(machine: &mut Machine, here: &Here, weights: &Value, count: usize) -> Flow<Vec<Weight>> {
    let listed =
        machine.known(here, weights)?.as_list().ok_or_else(|| weights.is_not(msg!("kind-list")))?;
    let weights =
        listed.iter().map(|weight| machine.exact(here, weight)).collect::<Flow<Vec<_>>>()?;
    if weights.len() != count {
        return Err(Error::mistake(msg!(
            "weights-and-members",
            weights = weights.len(),
            members = count
        ))
        .into());
    }
    if weights.iter().any(Number::is_negative) || weights.iter().all(Number::is_zero) {
        return Err(Error::mistake(msg!("weights-not-positive")).into());
    }
    let weights: Vec<Weight> = weights.iter().map(|weight| weight.ratio().into()).collect();
    let (ways, _) = common_denominator(weights.iter());
    let total: Nat = ways.iter().sum();
    Ok(ways.into_iter().map(|ways| Weight::new(ways, total.clone())).collect())
}

pub fn branch(
    machine: &mut Machine,
    here: &Here,
    arms: &[(Option<String>, usize)],
    otherwise: Option<usize>,
    weights: &[&Value],
) -> Flow<Pause> {
    let listed =
        weights.first().and_then(|it| it.as_list()).filter(|_| weights.len() + 1 < arms.len());
    let weights = listed.map_or_else(|| Cow::from(weights), |list| list.iter().collect());
    let mut chances =
        weights.iter().map(|weight| machine.interval(here, weight)).collect::<Flow<Vec<_>>>()?;
    // One that is over 1 shows in the total, which makes the better message.
    for (weight, _) in
        weights.iter().zip(&chances).filter(|(_, chance)| chance.quantity.signs().0.is_lt())
    {
        checked_chance(machine, here, weight)?;
    }
    let total = chances
        .iter()
        .fold(Quantity::Exact(Ratio::ZERO), |total, chance| total.plus(&chance.quantity));
    let rest = Interval {
        quantity: Quantity::Exact(Ratio::ONE).minus(&total),
        is_tail: chances.iter().any(|chance| chance.is_tail),
    };
    match (&total, rest.quantity.signs().0, otherwise) {
        (_, least, Some(at)) if least.is_ge() => chances.insert(at, rest),
        (Quantity::Exact(total), ..) if total.is_one() => {}
        (Quantity::Exact(total), least, _) => {
            let hint =
                if least.is_gt() { msg!("weights-short-hint") } else { msg!("weights-over-hint") };
            return Err(Error::mistake(msg!(
                "weights-total",
                total = &Number::from(total.clone())
            ))
            .with_hint(hint)
            .into());
        }
        _ => {
            return Err(machine.unsettled(&rest, msg!("unsettled-weights")));
        }
    }
    Ok(at_least(
        chances.into_iter().zip(arms).map(|(chance, arm)| (chance.quantity, Then::Jump(arm.1))),
    ))
}

/// Each alternative gets the least chance that it can have.
fn at_least(alternatives: impl IntoIterator<Item = (Quantity, Then)>) -> Pause {
    let certain = |(chance, then): (Quantity, Then)| {
        chance
            .low()
            .filter(|low| **low > Ratio::ZERO)
            .map(|low| Alternative::new(low.clone().into(), then))
    };
    Pause::partial(alternatives.into_iter().filter_map(certain).collect())
}
