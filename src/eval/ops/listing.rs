//! Listing the ways for dice and cards to fall, and judging beforehand how many there are.

use indexmap::IndexSet;

use crate::dice::{Stat, Throw, View};
use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause};
use crate::eval::value::{Atom, Change, Id, Latent, Pool, Value};
use crate::prob::{Law, Nat, Weight};

impl Machine<'_> {
    /// Pauses to find many statistics of one throw at once, which one by one would take a sweep for each value so far.
    pub fn see_together(&mut self, values: &[Value]) -> Flow<()> {
        let mut atoms = values
            .iter()
            .filter_map(|value| match value {
                Value::Formula(linear)
                    if let [(_, Atom::Stat(id, throw, stat))] = linear.terms() =>
                {
                    Some((*id, throw, stat))
                }
                _ => None,
            })
            .peekable();
        let Some(&(id, throw, first)) = atoms.peek() else { return Ok(()) };
        let stats: IndexSet<&Stat> =
            atoms.filter(|atom| atom.0 == id).map(|atom| &**atom.2).collect();
        if stats.len() < 3 || !throw.is_all_finite() {
            return Ok(());
        }
        if let Some((all, _)) = first.single().and_then(|(view, _)| view.as_place())
            && let View::Source(_) = **all
            && 2 * stats.len() >= all.size(throw.sources()).0
        {
            return Err(in_proportion(id, throw.settled(all, self.budget)?, |throw| {
                Change::Rethrown(id, throw.into(), 0)
            }));
        }
        let stats: Vec<Stat> = stats.into_iter().cloned().collect();
        let seen = |values: Vec<i64>| {
            Change::Rethrown(id, throw.having_seen_all(&stats, &values).into(), 0)
        };
        Err(in_proportion(id, throw.joint(&stats, self.budget)?, seen))
    }

    /// The ways for a pool to be a hand.
    pub fn see_pool(&mut self, here: &Here, id: Id, pool: &Pool) -> Flow<Pause> {
        if !pool.throw.is_finite(&pool.view) {
            return self.shorten(id, &pool.throw);
        }
        Ok(if here.mentions(id) == 1 {
            in_proportion(id, pool.throw.hands(&pool.view, self.budget)?, |hand| {
                Change::Becomes(Value::Hand(hand))
            })
        } else {
            in_proportion(id, pool.throw.settled(&pool.view, self.budget)?, |throw| {
                Change::Rethrown(id, throw.into(), 0)
            })
        })
    }

    /// The likely ways for unlimited dice to be finite ones.
    pub fn shorten(&mut self, id: Id, throw: &Throw) -> Flow<Pause> {
        let shortened = self.dice.odds.shortened(throw, self.bits(), self.budget)?.into_iter();
        Ok(Pause::partial(
            shortened
                .map(|(throw, weight)| {
                    Alternative::changing(weight, id, Change::Rethrown(id, throw.into(), 0))
                })
                .collect(),
        ))
    }
}

pub fn in_proportion<T>(id: Id, outcomes: Vec<(T, Nat)>, change: impl Fn(T) -> Change) -> Pause {
    let total: Nat = outcomes.iter().map(|outcome| &outcome.1).sum();
    Pause::Fork(
        outcomes
            .into_iter()
            .map(|(outcome, ways)| {
                Alternative::changing(Weight::new(ways, total.clone()), id, change(outcome))
            })
            .collect(),
    )
}

pub fn outcomes(law: &Law) -> f64 {
    law.bounds().finite().map_or(f64::INFINITY, |(low, high)| (high - low + 1) as f64)
}

/// Roughly. Unless it must be `complete`, it counts only the finite latents, and a throw as one roll.
pub fn joint_outcomes(value: &Value, complete: bool) -> f64 {
    const TYPICAL_THROW: f64 = 6.0;
    let mut product = 1.0;
    value.visit(&mut |_, latent| {
        product *= match latent {
            Latent::Choice(choice) if complete => {
                choice.rows().iter().map(|row| joint_outcomes(&row.0, true)).sum()
            }
            Latent::Choice(choice) => choice.rows().len() as f64,
            Latent::Roll(roll) if complete || roll.law.is_finite() => outcomes(&roll.law),
            Latent::Throw(throw) if complete => throw.sources().handfuls(),
            Latent::Deal(_) if complete => f64::INFINITY,
            Latent::Throw(_) => TYPICAL_THROW,
            _ => 1.0,
        }
    });
    product
}
