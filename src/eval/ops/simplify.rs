//! Formulas: making them, and summing out the rolls that nothing else mentions.

use std::rc::Rc;

use dashu_base::UnsignedAbs;

use super::listing::outcomes;
use crate::base::{Error, Result};
use crate::dice::Stat;
use crate::eval::library::measures;
use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause, Then};
use crate::eval::value::{Atom, Id, Linear, Value};
use crate::prob::{Law, Nat, Number, Ratio, Weight, gcd, lcm};
use crate::text::msg;

/// Rolls with unlike factors are summed into one law only while its table would stay this short.
const WIDEST_SUM: f64 = 1_000_000.0;

/// The largest factor on a statistic that is asked together with others.
const LARGEST_FACTOR: i64 = 100;

/// Which rolls are summed into one.
#[derive(Clone, Copy, PartialEq)]
pub enum Merge {
    /// Finite rolls stay apart from unlimited ones, so that a loop can list the first and keep the second whole.
    Alike,
    All,
}

/// A multiple of a roll that is mentioned just once, and its atom if it has one already.
struct Loose {
    factor: Number,
    law: Law,
    atom: Option<Atom>,
}

impl Machine<'_> {
    pub fn linear(&mut self, here: &Here, value: &Value) -> Flow<Linear> {
        match self.known(here, value)? {
            Value::Number(number) => Ok(number.clone().into()),
            Value::Formula(linear) => Ok((**linear).clone()),
            Value::Hand(hand) => Ok(hand.sum().ok_or_else(no_sum)?.into()),
            Value::Pool(id, pool) => measures::pool_sum(self, here, *id, pool),
            other => Err(other.is_not(msg!("kind-number")).into()),
        }
    }

    /// The result stands in for the formula, which must not be used beside it.
    pub fn simplify(&mut self, here: &Here, linear: &Linear, merge: Merge) -> Result<Linear> {
        if matches!(linear.terms(), [] | [(_, Atom::Roll(_))]) {
            return Ok(linear.clone());
        }
        self.budget.spend(linear.terms().len() * (1 + linear.terms().len() / 8))?;
        let linear = blended(linear, |id| merge == Merge::All || here.is_free(id));
        let leaves = linear.leaves();
        let is_loose =
            |id: Id| leaves.iter().filter(|leaf| leaf.0 == id).count() == 1 && here.is_free(id);
        self.sum_loose(here, &linear, &is_loose, merge)
    }

    fn sum_loose(
        &mut self,
        here: &Here,
        linear: &Linear,
        is_loose: &dyn Fn(Id) -> bool,
        merge: Merge,
    ) -> Result<Linear> {
        let mut sum = Linear::from(linear.offset().clone());
        let (mut finite, mut endless) = (Vec::new(), Vec::new());
        for (factor, atom) in linear.terms() {
            match self.loose(here, factor, atom, is_loose)? {
                Some(loose) if loose.law.is_finite() || merge == Merge::All => finite.push(loose),
                Some(loose) => endless.push(loose),
                None => sum.add_atom(atom, factor),
            }
        }
        for group in [finite, endless] {
            let joined =
                if group.len() > 1 { self.as_one_law(&Number::ZERO, &group, None)? } else { None };
            for Loose { factor, law, atom } in joined.map_or(group, |one| vec![one]) {
                sum.add(
                    &atom.map_or_else(|| Linear::roll(here.fresh_id(), law), Linear::of),
                    &factor,
                );
            }
        }
        Ok(sum)
    }

    fn loose(
        &mut self,
        here: &Here,
        factor: &Number,
        atom: &Atom,
        is_loose: &dyn Fn(Id) -> bool,
    ) -> Result<Option<Loose>> {
        let mut is_alone = true;
        atom.visit(&mut |leaf, id, _| is_alone &= !leaf.is_remainder() && is_loose(id));
        let factor = factor.clone();
        Ok(match atom {
            _ if !is_alone => None,
            Atom::Roll(roll) => {
                Some(Loose { factor, law: roll.law.clone(), atom: Some(atom.clone()) })
            }
            Atom::Stat(_, throw, stat) => self
                .dice
                .odds
                .law(throw, stat, self.budget)?
                .map(|law| Loose { factor, law, atom: None }),
            Atom::Larger(sides) => self
                .larger_law(here, sides)?
                .map(|larger| Loose { factor: &factor * &larger.factor, ..larger }),
        })
    }

    /// For two sides in which every roll is loose.
    fn larger_law(&mut self, here: &Here, sides: &[Linear; 2]) -> Result<Option<Loose>> {
        let mut terms = [Vec::new(), Vec::new()];
        for (side, terms) in sides.iter().zip(&mut terms) {
            for (factor, atom) in side.terms() {
                let Some(loose) = self.loose(here, factor, atom, &|_| true)? else {
                    return Ok(None);
                };
                terms.push(loose);
            }
        }
        let unit = common_unit(
            terms.iter().flatten().map(|term| &term.factor).chain(sides.iter().map(Linear::offset)),
        );
        let a = self.as_one_law(sides[0].offset(), &terms[0], Some(&unit))?;
        let b = self.as_one_law(sides[1].offset(), &terms[1], Some(&unit))?;
        match a.zip(b).filter(|(a, b)| a.law.abilities().chances && b.law.abilities().chances) {
            Some((a, b)) => Ok(Some(Loose { law: a.law.larger(&b.law, self.budget)?, ..a })),
            None => Ok(None),
        }
    }

    /// `None` if the sum would be too thinly spread for a table.
    fn as_one_law(
        &self,
        offset: &Number,
        terms: &[Loose],
        unit: Option<&Number>,
    ) -> Result<Option<Loose>> {
        let unit =
            unit.cloned().unwrap_or_else(|| common_unit(terms.iter().map(|term| &term.factor)));
        let in_units = |number: &Number| {
            number.divided_by(&unit)?.small().filter(|whole| whole.unsigned_abs() < 1 << 30)
        };
        let Some(offset) = in_units(offset) else { return Ok(None) };
        let mut laws = vec![(Law::certain(offset), 1)];
        for term in terms {
            let fits = |times: &i64| match term.law.is_finite() {
                true => times.abs() == 1 || outcomes(&term.law) * times.abs() as f64 <= WIDEST_SUM,
                false => times.abs() as f64 <= WIDEST_SUM,
            };
            let Some(times) = in_units(&term.factor).filter(fits) else { return Ok(None) };
            laws.push((term.law.scaled(times)?, 1));
        }
        Ok(Some(Loose { factor: unit, law: Law::sum(laws, self.budget)?, atom: None }))
    }

    /// Pauses to sum out the rolls of a formula that nothing mentions any more but its own register.
    /// Otherwise they would be listed in every combination.
    pub fn tidy_in_place(&mut self, here: &Here, value: &Value) -> Flow<()> {
        let Value::Formula(linear) = value else { return Ok(()) };
        let holds =
            |register: &Value| matches!(register, Value::Formula(held) if Rc::ptr_eq(held, linear));
        let before = linear.leaves().len();
        let Some(register) =
            here.registers[here.base..].iter().position(holds).filter(|_| before > 1)
        else {
            return Ok(());
        };
        let tidy = self.simplify(&Here { dying: &[register], ..*here }, linear, Merge::Alike)?;
        if tidy.leaves().len() < before {
            return Err(Pause::Fork(vec![Alternative::new(
                Weight::ONE,
                Then::Store(register, tidy.into()),
            )]));
        }
        Ok(())
    }

    /// A number, an interval, or a formula of one roll.
    pub fn one_roll(&mut self, here: &Here, value: &Value) -> Flow<Value> {
        if let Value::Interval(_) = value {
            return Ok(value.clone());
        }
        let linear = self.linear(here, value)?;
        let tidy = self.simplify(here, &linear, Merge::All)?;
        if matches!(tidy.terms(), [] | [(_, Atom::Roll(_))]) {
            return Ok(tidy.into());
        }
        self.tidy_in_place(here, value)?;
        self.peel_to_number(here, &linear)
    }
}

/// With the statistics of each throw that `wanted` allows asked as one.
pub fn blended(linear: &Linear, wanted: impl Fn(Id) -> bool) -> Linear {
    let throw_of = |atom: &Atom| {
        if let Atom::Stat(id, _, stat) = atom { stat.single().map(|_| *id) } else { None }
    };
    let mut sum = Linear::from(linear.offset().clone());
    let mut done: Vec<Id> = Vec::new();
    for (factor, atom) in linear.terms() {
        let id = throw_of(atom);
        let group: Vec<_> =
            linear.terms().iter().filter(|term| id.is_some() && throw_of(&term.1) == id).collect();
        match (id, atom) {
            (Some(id), _) if done.contains(&id) => {}
            (Some(id), Atom::Stat(_, throw, _))
                if group.len() > 1
                    && wanted(id)
                    && let Some((unit, stat)) = blend(&group) =>
            {
                done.push(id);
                sum.add(&Linear::of(Atom::Stat(id, throw.clone(), stat.into())), &unit);
            }
            _ => sum.add_atom(atom, factor),
        }
    }
    sum
}

fn blend(terms: &[&(Number, Atom)]) -> Option<(Number, Stat)> {
    let unit = common_unit(terms.iter().map(|term| &term.0));
    let mut blend = Stat::default();
    for (factor, atom) in terms {
        let Atom::Stat(_, _, stat) = atom else { return None };
        blend.add(
            stat,
            factor
                .divided_by(&unit)?
                .small()
                .filter(|times| (-LARGEST_FACTOR..=LARGEST_FACTOR).contains(times))?,
        );
    }
    Some((unit, blend))
}

/// The largest positive number of which each is a whole multiple.
pub fn common_unit<'a>(numbers: impl Iterator<Item = &'a Number>) -> Number {
    let (mut top, mut bottom) = (Nat::ZERO, Nat::ONE);
    for number in numbers.map(Number::ratio) {
        (top, bottom) =
            (gcd(&top, &number.numerator().unsigned_abs()), lcm(&bottom, number.denominator()));
    }
    Ratio::from_parts(top.max(Nat::ONE).into(), bottom).into()
}

pub fn no_sum() -> Error {
    Error::mistake(msg!("faces-are-not-numbers")).with_hint(msg!("faces-are-not-numbers-hint"))
}
