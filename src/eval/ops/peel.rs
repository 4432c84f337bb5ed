//! Listing the values of one roll in a formula. An unlimited roll is listed as far as it is likely, and its tail stays whole.

use std::rc::Rc;

use super::listing::{in_proportion, outcomes};
use super::simplify::blended;
use crate::dice::Throw;
use crate::eval::machine::{Alternative, Fate, Flow, Here, Machine, Pause, Then};
use crate::eval::value::{Atom, Change, Interval, Linear, Range, Roll, Value};
use crate::prob::{Bounds, Law, Number, Weight};

/// With so few handfuls, seeing the dice is quicker than asking about them.
const FEW_HANDFULS: f64 = 24.0;

/// The same for a third question about one throw, since worlds with different answers never merge.
pub const FEW_HANDFULS_TO_QUESTION: f64 = 3_000.0;

/// How far past its likely values a roll is listed in the hope of an exact answer.
const FARTHEST_REACH: i64 = 600;

impl Machine<'_> {
    /// Pauses if unlimited dice must be shortened first.
    pub fn law_of(&mut self, atom: &Atom) -> Flow<Law> {
        match atom {
            Atom::Roll(roll) => Ok(roll.law.clone()),
            Atom::Stat(id, throw, stat) => match self.dice.odds.law(throw, stat, self.budget)? {
                Some(law) if law.abilities().chances => Ok(law),
                _ => Err(self.shorten(*id, throw)?),
            },
            Atom::Larger(_) => Err(Pause::lost()),
        }
    }

    pub fn leaf_laws<'l>(&mut self, linear: &'l Linear) -> Flow<Vec<(&'l Atom, Law)>> {
        linear.leaves().into_iter().map(|(_, atom)| Ok((atom, self.law_of(atom)?))).collect()
    }

    pub fn range_of(&mut self, linear: &Linear) -> Flow<Range> {
        let laws = self.leaf_laws(linear)?;
        Ok(linear.range(&mut |atom| {
            laws.iter().find(|known| known.0 == atom).map_or(Bounds::ALL, |known| known.1.bounds())
        }))
    }

    /// A number, or an interval when only far tails are left in it.
    pub fn peel_to_number(&mut self, here: &Here, linear: &Linear) -> Flow<Value> {
        if let Some(number) = linear.constant() {
            return Ok(Value::Number(number.clone()));
        }
        let linear = blended(linear, |_| true);
        self.peel(here, &linear, |_| true, 0)?;
        Ok(Interval { quantity: self.range_of(&linear)?.quantity(), is_tail: true }.into())
    }

    /// Pauses to list the best of the rolls that `wanted` allows, unless only far tails are left.
    /// Rolls that others mention go first, since the rest may then be summed without listing.
    pub fn peel(
        &mut self,
        here: &Here,
        linear: &Linear,
        wanted: impl Fn(u64) -> bool,
        reach: i64,
    ) -> Flow<()> {
        let mut best: Option<((bool, f64), &Atom)> = None;
        for (id, atom) in
            linear.leaves().into_iter().filter(|(id, atom)| wanted(*id) && !atom.is_remainder())
        {
            self.see_if_few(atom)?;
            let rank = (here.is_free(id), outcomes(&self.law_of(atom)?));
            best = best.filter(|best| best.0 <= rank).or(Some((rank, atom)));
        }
        best.map_or(Ok(()), |(_, atom)| Err(self.list_atom(atom, reach)?))
    }

    pub fn see_if_few(&mut self, atom: &Atom) -> Flow<()> {
        let few = |throw: &Throw| {
            if throw.sightings() < 2 { FEW_HANDFULS } else { FEW_HANDFULS_TO_QUESTION }
        };
        match atom {
            Atom::Stat(id, throw, stat)
                if throw.handfuls_behind(stat) <= few(throw) && !self.is_read(throw) =>
            {
                let throws = self.dice.settled(throw, stat, self.budget)?;
                Err(in_proportion(*id, throws, |throw| Change::Rethrown(*id, throw, 0)))
            }
            _ => Ok(()),
        }
    }

    /// An unlimited roll is listed at least `reach` from zero.
    pub fn list_atom(&mut self, atom: &Atom, reach: i64) -> Flow<Pause> {
        let law = self.law_of(atom)?;
        let point = |(value, weight): (i64, Weight)| {
            narrowed(atom, Bounds::point(value), None, false, weight)
        };
        if !law.abilities().chances {
            return Ok(Pause::partial(
                law.outline(self.bits(), self.budget)?.chances().map(point).collect(),
            ));
        }
        if law.is_finite() {
            return Ok(Pause::Fork(law.table(self.budget)?.chances().map(point).collect()));
        }
        self.note_roughness();
        let (low, high) = law.bulk(self.bits(), self.budget)?;
        let (low, high) =
            (low.min(-reach).max(low - FARTHEST_REACH), high.max(reach).min(high + FARTHEST_REACH));
        let mut alternatives = Vec::new();
        if let Some((chance, bulk)) = law.within(Bounds::between(low, high), self.budget)? {
            alternatives.extend(bulk.table(self.budget)?.weighted(&chance).chances().map(point));
        }
        for tail in [Bounds::at_most(low - 1), Bounds::at_least(high + 1)] {
            alternatives.extend(
                law.within(tail, self.budget)?
                    .map(|(chance, part)| narrowed(atom, tail, Some(part), true, chance)),
            );
        }
        Ok(Pause::Fork(alternatives))
    }
}

/// The alternative in which the atom lies in a range. `part` is its law given that, unless the range is one value.
pub fn narrowed(
    atom: &Atom,
    range: Bounds,
    part: Option<Law>,
    is_remainder: bool,
    weight: Weight,
) -> Alternative {
    let (id, change) = match (atom, part) {
        (Atom::Stat(id, throw, stat), part) => {
            let range = part.and_then(|part| part.bounds().only()).map_or(range, Bounds::point);
            (*id, Change::Rethrown(*id, Rc::new(throw.having_seen(stat, range, is_remainder)), 0))
        }
        (Atom::Roll(Roll { id, .. }), Some(law)) => (
            *id,
            Change::Becomes(Linear::of(Atom::Roll(Roll { id: *id, law, is_remainder })).into()),
        ),
        (Atom::Roll(roll), None) => {
            (roll.id, Change::Becomes(Value::Number(Number::from(range.low.unwrap_or(0)))))
        }
        (Atom::Larger(_), _) => {
            return Alternative::new(weight, Then::Ends(Fate::Lost));
        }
    };
    Alternative::changing(weight, id, change)
}
