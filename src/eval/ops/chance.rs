//! Flips, picks and branches.

use crate::base::Error;
use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause, Then};
use crate::eval::value::{Interval, Value};
use crate::prob::{Number, Quantity, Ratio, Weight};
use crate::text::msg;

impl Machine<'_> {
    fn chance(&mut self, here: &Here, value: &Value) -> Flow<Interval> {
        let chance = self.interval(here, value)?;
        let is_past =
            |end: Option<&Ratio>, passes: fn(&Ratio) -> bool, open| end.map_or(open, passes);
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
            return Err(self.unsettled(&chance, msg!("unsettled-chance")));
        }
        Ok(chance)
    }

    pub fn flip(&mut self, here: &Here, chance: &Value) -> Flow<Value> {
        if let Value::Number(Number::Large(ratio)) = chance
            && ratio.numerator().as_ubig().is_some_and(|ways| ways < ratio.denominator())
        {
            return Ok(here.adopt(Value::flip((**ratio).clone().into())));
        }
        let chance = self.chance(here, chance)?.quantity;
        let rest = Quantity::Exact(Ratio::ONE).minus(&chance);
        Err(at_least([
            (chance, Then::Gives(Value::Truth(true))),
            (rest, Then::Gives(Value::Truth(false))),
        ]))
    }

    pub fn pick(&mut self, here: &Here, members: &Value) -> Flow<Value> {
        let members = self.members(here, members)?;
        let share = Weight::new(1_u8, members.items().len());
        if members.items().is_empty() {
            return Err(Error::mistake(msg!("nothing-to-pick")).into());
        }
        if members.is_open() {
            return Err(Pause::Fork(
                members
                    .items()
                    .iter()
                    .map(|member| Alternative::new(share.clone(), Then::Gives(member.clone())))
                    .collect(),
            ));
        }
        Ok(here.adopt(Value::one_of(
            members.items().iter().map(|member| (member.clone(), share.clone())).collect(),
            self.budget,
        )?))
    }

    pub fn branch(
        &mut self,
        here: &Here,
        arms: &[(Option<String>, usize)],
        otherwise: Option<usize>,
        weights: &[&Value],
    ) -> Flow<Pause> {
        let mut chances =
            weights.iter().map(|weight| self.interval(here, weight)).collect::<Flow<Vec<_>>>()?;
        // One that is over 1 shows in the total, which makes the better message.
        for (weight, _) in
            weights.iter().zip(&chances).filter(|(_, chance)| chance.quantity.signs().0.is_lt())
        {
            self.chance(here, weight)?;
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
                let hint = if least.is_gt() {
                    msg!("weights-short-hint")
                } else {
                    msg!("weights-over-hint")
                };
                return Err(Error::mistake(msg!(
                    "weights-total",
                    total = &Number::from(total.clone())
                ))
                .with_hint(hint)
                .into());
            }
            _ => {
                return Err(self.unsettled(&rest, msg!("unsettled-weights")));
            }
        }
        Ok(at_least(
            chances.into_iter().zip(arms).map(|(chance, arm)| (chance.quantity, Then::Jump(arm.1))),
        ))
    }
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
