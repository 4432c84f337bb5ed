//! A spread as the rows of a table.

use super::Spread;
use super::listing::Entry;
use crate::answer::{Distribution, Moments, Row, Shown};
use crate::base::{Error, Result};
use crate::eval::machine::{Machine, Signal};
use crate::eval::ops::{Part, order};
use crate::eval::value::Value;
use crate::prob::{Quantity, Ratio, Weight};
use crate::text::msg;

/// An endless table stops once less than `2^-SHOWN_BITS` is left.
const SHOWN_BITS: usize = 12;

impl Spread {
    pub fn distribution(&self, machine: &mut Machine) -> Result<Distribution> {
        if self.all(Value::is_numeric) && !self.parts.is_empty() {
            self.of_numbers(machine)
        } else {
            self.of_any_kind(machine)
        }
    }

    /// The likeliest value, or the least of several.
    pub fn mode(&self, machine: &mut Machine) -> Result<Value> {
        let Distribution { rows, rest_below, rest_above, unresolved, .. } =
            self.distribution(machine)?;
        let rests = [rest_below, rest_above, unresolved.map(Quantity::Exact)];
        let best = rows.iter().enumerate().rev().max_by_key(|(_, row)| row.chance.low()).filter(
            |(at, best)| {
                let least = best.chance.low();
                let mut others = rows[at + 1..].iter().map(|row| &row.chance);
                others.all(|other| other.high() <= least)
                    && rows[..*at]
                        .iter()
                        .map(|row| &row.chance)
                        .chain(rests.iter().flatten())
                        .all(|other| other.high() < least)
            },
        );
        let mut values = self
            .parts
            .iter()
            .filter_map(|part| if let Part::Value(value) = &part.1 { Some(value) } else { None });
        let mode = match best.map(|best| &best.1.value) {
            Some(Shown::Number(number)) => Some(number.clone().into()),
            Some(shown) => values.find(|value| machine.shown(value) == *shown).cloned(),
            None => None,
        };
        mode.ok_or_else(|| {
            machine.signal(Signal::Unsettled, Error::mistake(msg!("unsettled-mode")))
        })
    }

    fn of_any_kind(&self, machine: &mut Machine) -> Result<Distribution> {
        let (numbers, others): (Vec<_>, Vec<_>) = self
            .parts
            .iter()
            .cloned()
            .partition(|part| !matches!(&part.1, Part::Value(value) if !value.is_numeric()));
        let mut unknown = self.lost.clone();
        let mut rows: Vec<(Value, Weight)> =
            others
                .into_iter()
                .filter_map(|(weight, part)| {
                    if let Part::Value(value) = part { Some((value, weight)) } else { None }
                })
                .collect();
        for entry in merged(Spread::whole(numbers).listing(machine.bits(), true, machine)?) {
            if entry.is_rest {
                unknown.add(&entry.weight)
            } else {
                rows.push((entry.range.into(), entry.weight))
            }
        }
        rows.sort_by(|a, b| order(&a.0, &b.0));
        let row = |(value, weight): (Value, Weight)| {
            machine.budget.spend(20 * weight.cost())?;
            Ok(Row {
                value: machine.shown(&value),
                chance: up_to(&weight, &unknown),
                at_least: None,
            })
        };
        let unresolved = (!unknown.is_zero()).then(|| unknown.ratio());
        Ok(Distribution {
            rows: rows.into_iter().map(row).collect::<Result<_>>()?,
            rest_below: None,
            rest_above: None,
            unresolved,
            moments: None,
        })
    }

    fn of_numbers(&self, machine: &mut Machine) -> Result<Distribution> {
        let (rests, values): (Vec<Entry>, Vec<Entry>) =
            merged(self.listing(SHOWN_BITS, false, machine)?)
                .into_iter()
                .partition(|entry| entry.is_rest);
        let blurs: Vec<&Entry> = rests
            .iter()
            .chain(values.iter().filter(|entry| !matches!(entry.range, Quantity::Exact(_))))
            .collect();
        let is_open = |end: fn(&Quantity) -> Option<&Ratio>| {
            rests.iter().any(|rest| end(&rest.range).is_none())
        };
        let skipped = |open: bool, rest: &mut dyn Iterator<Item = &Entry>| {
            if open { unlikely(rest) } else { 0 }
        };
        let first = skipped(is_open(Quantity::low), &mut values.iter());
        let end =
            (values.len() - skipped(is_open(Quantity::high), &mut values.iter().rev())).max(first);
        let mut from_here = Weight::sum(
            values[first..]
                .iter()
                .filter(|entry| matches!(entry.range, Quantity::Exact(_)))
                .map(|entry| &entry.weight),
        );
        let (mut rows, mut unresolved) =
            (Vec::with_capacity(end - first), vec![false; blurs.len()]);
        for (at, entry) in values.iter().enumerate().take(end).skip(first) {
            machine.budget.spend(20 * entry.weight.cost() * (1 + blurs.len()))?;
            let others =
                || blurs.iter().enumerate().filter(|(_, blur)| !std::ptr::eq(**blur, entry));
            let overlapping: Vec<_> = others()
                .filter(|(_, blur)| {
                    !is_under(&blur.range, &entry.range) && !is_under(&entry.range, &blur.range)
                })
                .collect();
            overlapping.iter().for_each(|(at, _)| unresolved[*at] = true);
            let mut doubt = Weight::sum(overlapping.iter().map(|(_, blur)| &blur.weight));
            let mut at_least = Weight::sum(
                others()
                    .filter(|(_, blur)| is_under(&entry.range, &blur.range))
                    .map(|(_, blur)| &blur.weight),
            );
            at_least.add(&from_here);
            if let Quantity::Exact(_) = entry.range {
                from_here = Weight {
                    ways: from_here.ways
                        - &entry.weight.ways * (&from_here.total / &entry.weight.total),
                    ..from_here
                };
            } else {
                // Exact values inside an interval come after it, and may be that very number.
                let inside = Weight::sum(
                    values[at + 1..]
                        .iter()
                        .filter(|next| {
                            matches!(next.range, Quantity::Exact(_))
                                && !is_under(&entry.range, &next.range)
                        })
                        .map(|next| &next.weight),
                );
                at_least = Weight::from(at_least.ratio() + entry.weight.ratio() - inside.ratio());
                doubt.add(&inside);
            }
            rows.push(Row {
                value: Shown::Number(entry.range.clone()),
                chance: up_to(&entry.weight, &doubt),
                at_least: Some(up_to(&at_least, &doubt)),
            });
        }
        let beyond = |left_out: &[Entry],
                      edge: Option<&Entry>,
                      is_past: fn(&Quantity, &Quantity) -> bool,
                      is_short: fn(&Quantity, &Quantity) -> bool| {
            let edge = &edge?.range;
            let certain = Weight::sum(
                left_out
                    .iter()
                    .chain(rests.iter().filter(|rest| is_past(&rest.range, edge)))
                    .map(|entry| &entry.weight),
            );
            let doubt = Weight::sum(
                rests
                    .iter()
                    .filter(|rest| !is_past(&rest.range, edge) && !is_short(&rest.range, edge))
                    .map(|rest| &rest.weight),
            );
            (!certain.is_zero()).then(|| up_to(&certain, &doubt))
        };
        let shown = &values[first..end];
        let rest_below =
            beyond(&values[..first], shown.first(), is_under, |rest, edge| is_under(edge, rest));
        let rest_above =
            beyond(&values[end..], shown.last(), |rest, edge| is_under(edge, rest), is_under);
        let unresolved = Weight::sum(
            rests
                .iter()
                .zip(unresolved)
                .filter(|(_, overlaps)| *overlaps || shown.is_empty())
                .map(|(rest, _)| &rest.weight),
        );
        let (mean, variance) = self.moments(machine)?;
        let moments = Some(Moments { mean, deviation: variance.root(2) });
        Ok(Distribution {
            rows,
            rest_below,
            rest_above,
            unresolved: (!unresolved.is_zero()).then(|| unresolved.ratio()),
            moments,
        })
    }
}

/// In rising order, with equal values as one.
fn merged(mut entries: Vec<Entry>) -> Vec<Entry> {
    let is_exact = |entry: &Entry| matches!(entry.range, Quantity::Exact(_));
    entries.sort_by(|a, b| {
        (a.is_rest, a.range.low(), is_exact(a), a.range.high()).cmp(&(
            b.is_rest,
            b.range.low(),
            is_exact(b),
            b.range.high(),
        ))
    });
    entries.dedup_by(|later, first| {
        let same = later.range == first.range && later.is_rest == first.is_rest;
        if same {
            first.weight.add(&later.weight);
        }
        same
    });
    entries
}

/// How many of the first entries are together too unlikely to show.
fn unlikely(entries: &mut dyn Iterator<Item = &Entry>) -> usize {
    let mut so_far = Weight::ZERO;
    let is_unlikely = |entry: &&Entry| {
        so_far.add(&entry.weight);
        so_far.log2() < -(SHOWN_BITS as f32) - 2.0
    };
    entries.take_while(is_unlikely).count()
}

fn is_under(a: &Quantity, b: &Quantity) -> bool {
    a.high().zip(b.low()).is_some_and(|(high, low)| high < low)
}

fn up_to(least: &Weight, more: &Weight) -> Quantity {
    let low = least.ratio();
    if more.is_zero() {
        Quantity::Exact(low)
    } else {
        Quantity::between(Some(low.clone()), Some(low + more.ratio()))
    }
}
