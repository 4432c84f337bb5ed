//! Rounding a formula of unlimited rolls. Once each roll's remainder is known, what rounding takes off is a constant.

use super::decide::Region;
use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause};
use crate::eval::value::{Atom, Change, Linear, Value};
use crate::prob::{Number, Ratio, lcm};
use crate::syntax::ast::Operator;

/// A roll is cut into no more parts than this.
const LARGEST_DIVISOR: i64 = 1_000;

impl Machine<'_> {
    /// The value as a multiple of `unit`, by a `rounding` that is the same between any two whole numbers of one sign.
    /// `None` unless it has unlimited rolls that can be cut by their remainders.
    pub fn rounded_by_residues(
        &mut self,
        here: &Here,
        value: &Value,
        unit: &Number,
        rounding: impl Fn(&Ratio) -> Ratio,
    ) -> Flow<Option<Linear>> {
        let Some(per_unit) = Number::ONE.divided_by(unit).filter(|_| value.is_open()) else {
            return Ok(None);
        };
        if !self.known(here, value)?.is_numeric() {
            return Ok(None);
        }
        let mut units = self.linear(here, value)?.scaled(&per_unit);
        let is_finite = |atom: &Atom| match atom {
            Atom::Stat(_, throw, _) => throw.is_all_finite(),
            Atom::Roll(roll) => roll.law.is_finite(),
            Atom::Larger(_) => false,
        };
        if units.terms().iter().all(|term| is_finite(&term.1)) {
            return Ok(None);
        }
        self.tidy_in_place(here, value)?;
        let mut known = units.offset().clone();
        for (factor, atom) in units.terms() {
            let Some(remainder) = self.remainder(atom, factor)? else { return Ok(None) };
            known = &known + &(factor * &remainder.into());
        }
        let over = (&known - &known.floor()).ratio();
        let [above_zero, below_zero] =
            [over.clone(), over - Ratio::ONE].map(|part| rounding(&part) - part);
        let is_negative = above_zero != below_zero
            && self.decide_now(here, &units, &Region::against_zero(Operator::Less))?;
        units.add(
            &Number::from(if is_negative { below_zero } else { above_zero }).into(),
            &Number::ONE,
        );
        Ok(Some(units))
    }

    /// What the atom leaves when divided by the factor's denominator. Pauses until that is known.
    fn remainder(&mut self, atom: &Atom, factor: &Number) -> Flow<Option<i64>> {
        let (known_divisor, known) = match atom {
            Atom::Stat(_, throw, stat) => throw.residue(stat),
            Atom::Roll(_) => (1, 0),
            Atom::Larger(_) => return Ok(None),
        };
        let divisor = lcm(factor.ratio().denominator(), &known_divisor.unsigned_abs().into());
        let Some(divisor) =
            i64::try_from(divisor).ok().filter(|divisor| *divisor <= LARGEST_DIVISOR)
        else {
            return Ok(None);
        };
        if divisor == known_divisor {
            return Ok(Some(known));
        }
        let law = self.law_of(atom)?;
        if atom.is_remainder() || !law.can_be_divided(divisor, self.budget)? {
            return Ok(None);
        }
        let mut alternatives = Vec::new();
        for remainder in (known..divisor).step_by(known_divisor as usize) {
            let Some((chance, quotient)) =
                self.dice.quotient(&law, divisor, remainder, self.budget)?
            else {
                continue;
            };
            let (id, change) = match atom {
                Atom::Stat(id, throw, stat) => (
                    *id,
                    Change::Rethrown(
                        *id,
                        throw.having_seen_residue(stat, (divisor, remainder)).into(),
                        0,
                    ),
                ),
                Atom::Roll(roll) => {
                    let mut whole = Linear::from(Number::from(remainder));
                    whole.add(&Linear::roll(roll.id, quotient), &divisor.into());
                    (roll.id, Change::Becomes(whole.into()))
                }
                Atom::Larger(_) => return Ok(None),
            };
            alternatives.push(Alternative::changing(chance, id, change));
        }
        Err(Pause::Fork(alternatives))
    }
}
