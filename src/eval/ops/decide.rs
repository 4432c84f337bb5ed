//! Comparing a formula with constants, without listing more of it than that takes.

use super::listing::outcomes;
use super::peel::narrowed;
use super::simplify::Merge;
use super::state::MOST_STATE_NUMBERS;
use crate::dice::{Measure, Stat};
use crate::eval::machine::{Flow, Here, Machine, Pause};
use crate::eval::value::{Atom, Linear, Range, Value};
use crate::prob::{Bounds, Number, Weight};
use crate::syntax::ast::Operator;

/// An end, and whether it is in.
type Edge = Option<(Number, bool)>;

/// The numbers between two ends, or all the others.
#[derive(Clone)]
pub struct Region {
    low: Edge,
    high: Edge,
    is_outside: bool,
}

impl Region {
    /// The numbers that stand in that relation to zero.
    pub fn against_zero(operator: Operator) -> Self {
        let zero = |is_in| Some((Number::ZERO, is_in));
        let (low, high) = match operator {
            Operator::Less | Operator::AtMost => (None, zero(operator == Operator::AtMost)),
            Operator::Greater | Operator::AtLeast => (zero(operator == Operator::AtLeast), None),
            _ => (zero(true), zero(true)),
        };
        Self { low, high, is_outside: operator == Operator::NotEqual }
    }

    pub fn between(low: Number, high: Number) -> Self {
        Self { low: Some((low, true)), high: Some((high, true)), is_outside: false }
    }

    /// Whether the whole range is in it, or none of it is.
    pub fn decides(&self, range: &Range) -> Option<bool> {
        let passes_low = |number: &Number| {
            self.low.as_ref().is_none_or(|(low, is_in)| number > low || (*is_in && number == low))
        };
        let passes_high = |number: &Number| {
            self.high
                .as_ref()
                .is_none_or(|(high, is_in)| number < high || (*is_in && number == high))
        };
        if range.high.as_ref().is_some_and(|high| !passes_low(high))
            || range.low.as_ref().is_some_and(|low| !passes_high(low))
        {
            return Some(self.is_outside);
        }
        let is_inside = range.low.as_ref().map_or(self.low.is_none(), passes_low)
            && range.high.as_ref().map_or(self.high.is_none(), passes_high);
        is_inside.then_some(!self.is_outside)
    }

    /// The whole numbers that put `offset + factor * x` between the ends.
    fn bounds(&self, offset: &Number, factor: &Number) -> Bounds {
        const FAR: i64 = 1 << 55;
        let solved = |edge: &Edge| {
            edge.as_ref()
                .and_then(|(end, is_in)| Some(((end - offset).divided_by(factor)?, *is_in)))
        };
        let (low, high) =
            if factor.is_negative() { (&self.high, &self.low) } else { (&self.low, &self.high) };
        let small = |whole: Number| {
            whole.small().unwrap_or(if whole.is_negative() { -FAR } else { FAR }).clamp(-FAR, FAR)
        };
        Bounds {
            low: solved(low)
                .map(|(end, is_in)| if is_in { small(end.ceil()) } else { small(end.floor()) + 1 }),
            high: solved(high)
                .map(|(end, is_in)| if is_in { small(end.floor()) } else { small(end.ceil()) - 1 }),
        }
    }
}

impl Machine<'_> {
    /// A truth, or a flip if nothing else mentions the formula's rolls.
    pub fn decide(&mut self, here: &Here, linear: &Linear, region: &Region) -> Flow<Value> {
        let known = |linear: &Linear, region: &Region| {
            region.decides(&linear.range(&mut Atom::known_bounds)).map(Value::Truth)
        };
        if let Some(truth) = known(linear, region) {
            return Ok(truth);
        }
        let threshold = as_threshold(linear, region);
        let (linear, region) =
            threshold.as_ref().map_or((linear, region), |(linear, region)| (linear, region));
        let tidy = self.simplify(here, linear, Merge::All)?;
        if let Some(truth) = known(&tidy, region) {
            return Ok(truth);
        }
        if let [(factor, atom @ (Atom::Roll(_) | Atom::Stat(..)))] = tidy.terms()
            && let Some(truth) =
                self.split(here, atom, region.bounds(tidy.offset(), factor), region.is_outside)?
        {
            return Ok(truth);
        }
        if let Some(truth) = region.decides(&self.range_of(&tidy)?) {
            return Ok(Value::Truth(truth));
        }
        let ends =
            [&region.low, &region.high].into_iter().flatten().map(|edge| &edge.0 - tidy.offset());
        let reach =
            ends.filter_map(|end| end.ceil().small()).map(i64::saturating_abs).max().unwrap_or(0);
        self.peel(here, &tidy, |id| !here.is_free(id), reach)?;
        self.peel(here, linear, |_| true, reach)?;
        Err(Pause::lost())
    }

    /// Settles it now, even if nothing else mentions the formula's rolls.
    pub fn decide_now(&mut self, here: &Here, linear: &Linear, region: &Region) -> Flow<bool> {
        Ok(self.decide(&Here { dying: &[], ..*here }, linear, region)? == Value::Truth(true))
    }

    /// `None` if the atom has no exact chances.
    fn split(
        &mut self,
        here: &Here,
        atom: &Atom,
        inside: Bounds,
        is_outside: bool,
    ) -> Flow<Option<Value>> {
        // Seeing a few dice makes a loop's steps quick, but a list of them would be seen in every combination.
        if self.is_in_loop() || matches!(atom, Atom::Stat(_, throw, _) if throw.sightings() > 1) {
            self.see_if_few(atom)?;
        }
        let law = self.law_of(atom)?;
        if !law.abilities().chances {
            return Ok(None);
        }
        let chance = law.chance_within(inside, self.budget)?;
        if chance.is_zero()
            || chance.is_one()
            || matches!(atom, Atom::Roll(roll) if here.is_free(roll.id))
        {
            return Ok(Some(here.adopt(Value::flip(if is_outside {
                Weight::rest(&chance)
            } else {
                chance
            }))));
        }
        let beside = [
            inside.low.map(|low| Bounds::at_most(low - 1)),
            inside.high.map(|high| Bounds::at_least(high + 1)),
        ];
        let mut alternatives = Vec::new();
        for range in [beside[0], Some(inside), beside[1]].into_iter().flatten() {
            let Some((chance, part)) = law.within(range, self.budget)? else { continue };
            // In a loop these values are states. Left unlisted, each pass would blend them into a new law.
            if !law.is_finite() && outcomes(&part) <= MOST_STATE_NUMBERS && self.is_in_loop() {
                let table = part.table(self.budget)?.weighted(&chance);
                alternatives.extend(table.chances().map(|(value, chance)| {
                    narrowed(atom, Bounds::point(value), None, false, chance)
                }));
                continue;
            }
            let is_remainder = atom.is_remainder() && !part.is_finite();
            alternatives.push(narrowed(atom, range, Some(part), is_remainder, chance));
        }
        Err(Pause::Fork(alternatives))
    }
}

/// Whether a set or a run reaches some size is a far smaller question than how large it is.
fn as_threshold(linear: &Linear, region: &Region) -> Option<(Linear, Region)> {
    let [(factor, Atom::Stat(id, throw, stat))] = linear.terms() else { return None };
    let (view, reaches): (_, fn(usize) -> Measure) = match stat.single()? {
        (view, Measure::LargestSet) => (view, Measure::HasSet),
        (view, Measure::LongestRun) => (view, Measure::HasRun),
        _ => return None,
    };
    let at_least = |size: i64| match usize::try_from(size.min(i64::from(i32::MAX))) {
        Ok(size @ 1..) => {
            Linear::of(Atom::Stat(*id, throw.clone(), Stat::of(view.clone(), reaches(size)).into()))
        }
        _ => Number::ONE.into(),
    };
    let sizes = region.bounds(linear.offset(), factor);
    let mut inside = at_least(sizes.low.unwrap_or(0));
    if let Some(high) = sizes.high {
        inside.add(&at_least(high + 1), &Number::Small(-1));
    }
    Some((
        inside,
        Region { is_outside: region.is_outside, ..Region::between(Number::ONE, Number::ONE) },
    ))
}
