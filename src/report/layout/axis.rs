//! Lines up distributions on one list of rows, which stays short enough to read.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::{Datum, value};
use crate::answer::{Distribution, Shown};
use crate::prob::{Quantity, Ratio};
use crate::report::number::{self, Room};
use crate::report::screen::Screen;
use crate::text::msg;

/// With more rows than this, rare ends are merged, and then neighbours.
const MOST_ROWS: usize = 200;
/// The most chance that a merged end may hold.
const RARE: f64 = 1e-4;
/// The most chance that goes into the rest because another endless table has stopped.
const UNCOMMON: f64 = 1e-2;
const NEVER: Quantity = Quantity::Exact(Ratio::ZERO);
const SURE: Quantity = Quantity::Exact(Ratio::ONE);

#[derive(Default)]
pub struct Axis {
    pub keys: Vec<Datum>,
    /// For each distribution, the chance of each key.
    pub chances: Vec<Vec<Quantity>>,
    /// For each distribution, the chance of each key or more. Empty unless the keys are numbers.
    pub at_least: Vec<Vec<Quantity>>,
    /// Where each key lies on the number line, if it is a number or a range.
    pub places: Vec<Option<f64>>,
    /// Whether rows were merged to save room.
    pub merged: bool,
    /// Whether the rows go on past the end of an endless table.
    pub overruns: bool,
}

impl Axis {
    pub fn of(randoms: &[&Distribution], screen: &Screen) -> Self {
        match randoms.iter().map(|random| Numbers::of(random)).collect::<Option<Vec<_>>>() {
            Some(numbers) => Self::of_numbers(&numbers, screen),
            None => Self::of_any(randoms, screen),
        }
    }

    fn of_any(randoms: &[&Distribution], screen: &Screen) -> Self {
        let values: IndexSet<&Shown> =
            randoms.iter().flat_map(|random| &random.rows).map(|row| &row.value).collect();
        let mut keys: Vec<_> = values.iter().map(|value| value::datum(value, screen)).collect();
        let has_rest = randoms.iter().any(|random| rests(random).next().is_some());
        if has_rest {
            keys.push(Datum::Text(msg!("row-rest").say(screen.lang)));
        }
        let chances = randoms.iter().map(|random| {
            let rest = rests(random).fold(NEVER, |all, rest| all.plus(rest));
            let unlisted = up_to(&rest.plus(&unplaced(random)));
            let listed: FxHashMap<_, _> =
                random.rows.iter().map(|row| (&row.value, &row.chance)).collect();
            let chance = |value| listed.get(value).copied().unwrap_or(&unlisted).clone();
            values.iter().map(chance).chain(has_rest.then_some(rest)).collect()
        });
        Self { keys, chances: chances.collect(), ..Self::default() }
    }

    fn of_numbers(all: &[Numbers], screen: &Screen) -> Self {
        let mut values: Vec<&Ratio> = all.iter().flat_map(|one| one.values.clone()).collect();
        values.sort();
        values.dedup();
        let merged = screen.shortens() && values.len() > MOST_ROWS;
        let slots = slots(all, &values, merged);
        let each = |read: fn(&Numbers, Slot) -> Quantity| {
            all.iter().map(|one| slots.iter().map(|slot| read(one, *slot)).collect()).collect()
        };
        Self {
            keys: slots.iter().map(|slot| slot.key(screen)).collect(),
            chances: each(|one, slot| one.chance(slot)),
            at_least: each(|one, slot| one.at_least(slot)),
            places: slots.iter().map(|slot| slot.place()).collect(),
            merged,
            overruns: slots
                .iter()
                .flat_map(|slot| slot.ends())
                .any(|end| all.iter().any(|one| !one.covers(end))),
        }
    }
}

/// The values that one row stands for.
#[derive(Clone, Copy)]
enum Slot<'a> {
    Below(&'a Ratio),
    One(&'a Ratio),
    Range(&'a Ratio, &'a Ratio),
    Above(&'a Ratio),
}

impl<'a> Slot<'a> {
    /// The values that its name mentions.
    fn ends(self) -> [&'a Ratio; 2] {
        match self {
            Self::Below(value) | Self::One(value) | Self::Above(value) => [value; 2],
            Self::Range(low, high) => [low, high],
        }
    }

    fn place(self) -> Option<f64> {
        match self {
            Self::One(value) => number::float(value),
            Self::Range(low, high) => Some(number::float(low)?.midpoint(number::float(high)?)),
            Self::Below(_) | Self::Above(_) => None,
        }
    }

    fn key(self, screen: &Screen) -> Datum {
        let written = |value| screen.fraction(value, Room::Column);
        Datum::Text(match self {
            Self::One(value) => return Datum::number(value.clone()),
            Self::Below(value) => format!("< {}", written(value)),
            Self::Range(low, high) => number::range(&written(low), &written(high), screen.lang),
            Self::Above(value) => format!("> {}", written(value)),
        })
    }
}

fn slots<'a>(all: &[Numbers], values: &[&'a Ratio], merge: bool) -> Vec<Slot<'a>> {
    let most = if merge { RARE } else { UNCOMMON };
    let rare = |chance: Quantity| number::middle(&chance).is_some_and(|chance| chance <= most);
    let rare_below = |value| all.iter().all(|one| rare(one.chance(Slot::Below(value))));
    let rare_above = |value| all.iter().all(|one| rare(one.chance(Slot::Above(value))));
    // Endless tables stop at different values. Past the first to stop, rare rows are left to the rest.
    let listed = |value| !merge && all.iter().all(|one| one.covers(value));
    let pairs: Vec<_> = values.array_windows().copied().collect();
    let first = pairs.partition_point(|&[value, next]| !listed(value) && rare_below(next));
    let last =
        first + pairs[first..].partition_point(|&[value, next]| listed(next) || !rare_above(value));
    let kept = values.get(first..=last).unwrap_or_default();

    let mut slots = Vec::new();
    if first > 0 || all.iter().any(|one| one.random.rest_below.is_some()) {
        slots.extend(kept.first().map(|value| Slot::Below(value)));
    }
    let size = if merge { round_step(kept.len()) } else { 1 };
    slots.extend(kept.chunks(size).map(|chunk| match chunk {
        [low, .., high] => Slot::Range(low, high),
        _ => Slot::One(chunk[0]),
    }));
    if last + 1 < values.len() || all.iter().any(|one| one.random.rest_above.is_some()) {
        slots.extend(kept.last().map(|value| Slot::Above(value)));
    }
    slots
}

/// How many of `count` values share a row: 1, 2, 5, 10, 20 and so on.
fn round_step(count: usize) -> usize {
    let most_rows = if count <= MOST_ROWS { MOST_ROWS } else { MOST_ROWS / 2 };
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    steps.find(|step| count.div_ceil(*step) <= most_rows).unwrap_or(count)
}

/// A distribution of exact numbers.
struct Numbers<'a> {
    random: &'a Distribution,
    values: Vec<&'a Ratio>,
    at_least: Vec<&'a Quantity>,
}

impl<'a> Numbers<'a> {
    fn of(random: &'a Distribution) -> Option<Self> {
        let rows = random.rows.iter().map(|row| row.value.exact().zip(row.at_least.as_ref()));
        let (values, at_least) = rows.collect::<Option<(Vec<_>, Vec<_>)>>()?;
        (!values.is_empty()).then_some(Self { random, values, at_least })
    }

    /// The rest that `value` falls into, if it is past the end of an endless table.
    fn rest_holding(&self, value: &Ratio) -> Option<&Quantity> {
        let below = self.values.first().is_some_and(|first| value < *first);
        let above = self.values.last().is_some_and(|last| value > *last);
        let Distribution { rest_below, rest_above, .. } = self.random;
        rest_below.as_ref().filter(|_| below).or(rest_above.as_ref().filter(|_| above))
    }

    fn covers(&self, value: &Ratio) -> bool {
        self.rest_holding(value).is_none()
    }

    fn chance(&self, slot: Slot) -> Quantity {
        match slot {
            Slot::One(value) => match self.values.binary_search(&value) {
                Ok(index) => self.random.rows[index].chance.clone(),
                Err(_) => self.rest_holding(value).map_or_else(|| unplaced(self.random), up_to),
            },
            Slot::Below(value) => as_chance(SURE.minus(&self.from(value, true))),
            Slot::Range(low, high) => {
                as_chance(self.from(low, true).minus(&self.from(high, false)))
            }
            Slot::Above(value) => self.from(value, false),
        }
    }

    fn at_least(&self, slot: Slot) -> Quantity {
        match slot {
            Slot::Below(_) => SURE,
            Slot::One(value) | Slot::Range(value, _) => self.from(value, true),
            Slot::Above(value) => self.from(value, false),
        }
    }

    /// The chance of more than `value`, or of that much too.
    fn from(&self, value: &Ratio, included: bool) -> Quantity {
        let next = self.values.partition_point(|own| *own < value || (!included && *own == value));
        match (self.at_least.get(next), self.rest_holding(value)) {
            (Some(at_least), None) => (*at_least).clone(),
            (Some(at_least), Some(rest)) => as_chance(at_least.plus(&up_to(rest))),
            (None, Some(rest)) => up_to(rest),
            (None, None) => self.random.rest_above.clone().unwrap_or_else(|| unplaced(self.random)),
        }
    }
}

fn rests(random: &Distribution) -> impl Iterator<Item = &Quantity> {
    random.rest_below.iter().chain(&random.rest_above)
}

/// The chance of a value that has no row.
pub fn unplaced(random: &Distribution) -> Quantity {
    up_to(&Quantity::Exact(random.unresolved.clone().unwrap_or(Ratio::ZERO)))
}

fn up_to(chance: &Quantity) -> Quantity {
    Quantity::between(Some(Ratio::ZERO), chance.high().cloned())
}

/// A sum or a difference that is known to be a chance, though its interval may stray past 0 or 1.
fn as_chance(quantity: Quantity) -> Quantity {
    quantity.larger(&NEVER).smaller(&SURE)
}
