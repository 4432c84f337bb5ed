//! A spread of numbers as a list of values and ranges.

use super::Spread;
use crate::base::{Error, Result};
use crate::eval::machine::Machine;
use crate::eval::ops::Part;
use crate::eval::value::{Linear, Value};
use crate::prob::{Bounds, Int, Law, Number, Quantity, Ratio, Weight};
use crate::text::msg;

/// How far past its own likely values a roll is listed to reach the values of the other parts.
const FARTHEST_REACH: i64 = 2_000;

pub struct Entry {
    pub range: Quantity,
    pub weight: Weight,
    /// Whether it stands for many values that were not listed, and not for one value.
    pub is_rest: bool,
}

impl Spread {
    /// Unlimited rolls are listed over one window, which leaves out a chance of `2^-bits` at each open end.
    /// If the figure `depends_on_rest`, what is left out counts as roughness.
    pub(super) fn listing(
        &self,
        bits: usize,
        depends_on_rest: bool,
        machine: &mut Machine,
    ) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        let mut rolls = Vec::new();
        for (weight, part) in &self.parts {
            let (range, is_rest) = match part {
                Part::Value(Value::Number(number)) => (Quantity::Exact(number.ratio()), false),
                Part::Value(Value::Interval(interval)) => {
                    (interval.quantity.clone(), interval.is_tail)
                }
                Part::Value(_) => (Quantity::UNKNOWN, true),
                Part::Roll { offset, factor, law } => {
                    let bulk = if law.abilities().chances {
                        Some(law.bulk(bits, machine.budget)?)
                    } else {
                        None
                    };
                    rolls.push((weight, Line { offset, factor }, law, bulk));
                    continue;
                }
            };
            entries.push(Entry { range, weight: weight.clone(), is_rest });
        }
        let ends = rolls.iter().flat_map(|(_, line, _, bulk)| {
            bulk.iter().flat_map(|(low, high)| [line.at(*low), line.at(*high)])
        });
        let ends: Vec<Ratio> = ends
            .chain(
                entries
                    .iter()
                    .filter(|entry| !entry.is_rest)
                    .filter_map(|entry| entry.range.low().cloned()),
            )
            .collect();
        let window = ends.iter().min().zip(ends.iter().max());
        for (weight, line, law, bulk) in rolls {
            let listed = bulk.zip(window).map(|(bulk, window)| line.reaching(bulk, window));
            let before = entries.len();
            line.list(law, weight, listed, machine, &mut entries)?;
            if (depends_on_rest || listed.is_none())
                && entries[before..].iter().any(|entry| entry.is_rest)
            {
                machine.note_roughness();
            }
        }
        entries.extend((!self.lost.is_zero()).then(|| Entry {
            range: self.lost_range.clone(),
            weight: self.lost.clone(),
            is_rest: true,
        }));
        Ok(entries)
    }

    /// The least value whose cumulative chance reaches the share.
    pub fn quantile(&self, share: &Ratio, machine: &mut Machine) -> Result<Quantity> {
        let nearer_end = Weight::from(share.clone().min(Ratio::ONE - share));
        let bits = if nearer_end.is_zero() { 2 } else { 4 + -nearer_end.log2() as usize };
        let entries = self.listing(bits, false, machine)?;
        let reached = |end: fn(&Quantity) -> Option<&Ratio>, open_comes_first: bool| {
            let mut sorted: Vec<_> =
                entries.iter().map(|entry| (end(&entry.range), &entry.weight)).collect();
            sorted.sort_by_key(|(end, _)| (end.is_some() == open_comes_first, *end));
            let (mut so_far, share) = (Weight::ZERO, Weight::from(share.clone()));
            let found = sorted.into_iter().find(|(_, weight)| {
                so_far.add(weight);
                &so_far.ways * &share.total >= &share.ways * &so_far.total
            });
            found.and_then(|(end, _)| end.cloned())
        };
        let quantile =
            Quantity::between(reached(Quantity::low, true), reached(Quantity::high, false));
        if nearer_end.is_zero()
            && self.lost.is_zero()
            && (quantile.low().is_none() || quantile.high().is_none())
        {
            return Err(Error::mistake(msg!("no-last-value")).with_hint(msg!("no-last-value-hint")));
        }
        Ok(quantile)
    }
}

/// `offset + factor * roll`.
struct Line<'a> {
    offset: &'a Number,
    factor: &'a Number,
}

impl Line<'_> {
    fn at(&self, whole: i64) -> Ratio {
        (self.offset + &(self.factor * &whole.into())).ratio()
    }

    /// The roll's own bulk, widened to cover the window.
    fn reaching(&self, (low, high): (i64, i64), (least, most): (&Ratio, &Ratio)) -> (i64, i64) {
        let solved = |end: &Ratio| (end - self.offset.ratio()) / self.factor.ratio();
        let (a, b) = (solved(least), solved(most));
        let near = |end: Int, fewest: i64, most: i64| {
            i64::try_from(end.clamp(fewest.into(), most.into())).unwrap_or(fewest)
        };
        (
            near((&a).min(&b).ceil(), low - FARTHEST_REACH, low),
            near(a.max(b).floor(), high, high + FARTHEST_REACH),
        )
    }

    fn list(
        &self,
        law: &Law,
        weight: &Weight,
        listed: Option<(i64, i64)>,
        machine: &Machine,
        entries: &mut Vec<Entry>,
    ) -> Result<()> {
        let rest = |chance: &Weight, part: &Law| {
            let mut linear = Linear::from(self.offset.clone());
            linear.add(&Linear::roll(0, part.clone()), self.factor);
            Entry {
                range: linear.range(&mut |atom| atom.known_bounds()).quantity(),
                weight: weight.times(chance),
                is_rest: true,
            }
        };
        let table = match listed {
            Some((low, high)) => {
                for tail in [Bounds::at_most(low - 1), Bounds::at_least(high + 1)] {
                    entries.extend(
                        law.within(tail, machine.budget)?
                            .map(|(chance, part)| rest(&chance, &part)),
                    );
                }
                let Some((chance, part)) =
                    law.within(Bounds::between(low, high), machine.budget)?
                else {
                    return Ok(());
                };
                part.table(machine.budget)?.weighted(&chance.times(weight))
            }
            None => {
                let outline = law.outline(machine.bits(), machine.budget)?;
                entries.push(rest(&outline.mass().rest(), law));
                outline.weighted(weight)
            }
        };
        entries.extend(table.chances().map(|(whole, weight)| Entry {
            range: Quantity::Exact(self.at(whole)),
            weight,
            is_rest: false,
        }));
        entries.retain(|entry| !entry.weight.is_zero());
        Ok(())
    }
}
