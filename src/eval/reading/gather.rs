//! Making independent rolls the sources of one throw, so that one diagram can ask about them all.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::MANY_SOURCES;
use crate::base::Result;
use crate::dice::{
    Die, FEW_HANDFULS, Face, Faces, Group, Measure, Room, Source, Stat, Throw, View,
};
use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause, Then};
use crate::eval::ops::outcomes;
use crate::eval::value::{Atom, Change, Id, Latent, Linear, Reading, Value};
use crate::prob::Weight;

/// With no more combinations than this, rolls are simply listed.
const FEW_COMBINATIONS: f64 = 2_000.0;

/// Finite latents, each with its place in the list that holds it. A diagram asks about them in that order, which keeps
/// it narrow for a window that slides along a list, and for lists that are read side by side.
#[derive(Default)]
pub struct Gathering<'a> {
    latents: IndexMap<Id, (usize, Latent<'a>), FxBuildHasher>,
}

/// `None` unless it can be a source.
fn combinations(latent: Latent) -> Option<f64> {
    match latent {
        Latent::Throw(throw) => throw.is_all_finite().then(|| throw.sources().handfuls()),
        Latent::Roll(roll) => Some(outcomes(&roll.law))
            .filter(|count| *count <= FEW_HANDFULS && roll.law.abilities().chances),
        Latent::Choice(choice) => {
            choice.rows().iter().all(|row| !row.0.is_open()).then(|| choice.rows().len() as f64)
        }
        Latent::Deal(_) => None,
    }
}

fn is_large(latent: Latent) -> bool {
    matches!(latent, Latent::Throw(_)) && combinations(latent) > Some(FEW_HANDFULS)
}

impl<'a> Gathering<'a> {
    /// All the latents in the values, or none.
    pub fn of(values: &'a [Value]) -> Self {
        let mut all = Self::default();
        values.iter().for_each(|value| all.add(value, 0));
        // The largest throw goes first, so that its diagrams need not be written anew.
        let sources = |latent: &Latent| {
            if let Latent::Throw(throw) = latent { throw.sources().len() } else { 0 }
        };
        all.latents.sort_by_cached_key(|_, (_, latent)| std::cmp::Reverse(sources(latent)));
        if all.latents.values().all(|(_, latent)| combinations(*latent).is_some()) {
            all
        } else {
            Self::default()
        }
    }

    /// What outlives an operation that would fork on `wanted`, if that is many rolls or several large pools.
    /// A list that is only being walked drops each member after its turn, and needs none of this.
    pub fn of_world(here: &Here<'a>, wanted: Id) -> Self {
        let mut all = Self::default();
        for value in here.survivors() {
            if !matches!(value, Value::Cursor(..)) {
                all.add(value, 0);
                continue;
            }
            // A pool that several members look at outlives them.
            let mut met = FxHashSet::default();
            value.visit(&mut |id, latent| {
                if matches!(latent, Latent::Throw(_)) && !met.insert(id) && is_large(latent) {
                    all.latents.entry(id).or_insert((0, latent));
                }
            });
        }
        if all.latents.len() < 2 {
            return Self::default();
        }
        all.latents.retain(|_, (_, latent)| combinations(*latent).is_some());
        let count = |(_, latent): &(usize, Latent)| combinations(*latent).unwrap_or(1.0);
        if all.latents.len() < MANY_SOURCES
            || all.latents.values().map(count).product::<f64>() <= FEW_COMBINATIONS
        {
            all.latents.retain(|_, (_, latent)| is_large(*latent));
        }
        all.latents.sort_by_cached_key(|_, (place, _)| *place);
        if all.latents.contains_key(&wanted) { all } else { Self::default() }
    }

    fn add(&mut self, value: &'a Value, place: usize) {
        match value {
            Value::Bundle(bundle) if bundle.is_open() => {
                let is_outermost_list = place == 0 && value.as_list().is_some();
                for (at, item) in bundle.items().iter().enumerate() {
                    self.add(item, if is_outermost_list { at + 1 } else { place });
                }
            }
            _ => value.visit(&mut |id, latent| {
                let known = self.latents.entry(id).or_insert((place, latent));
                known.0 = if known.0 == 0 { place } else { known.0 };
            }),
        }
    }

    /// Pauses to make them one throw, if there are several.
    pub fn pause(self, here: &Here, machine: &mut Machine) -> Flow<()> {
        if self.latents.len() < 2 {
            return Ok(());
        }
        let throws: Vec<Rc<Throw>> = self
            .latents
            .values()
            .map(|(_, latent)| as_throw(*latent, machine))
            .collect::<Result<_>>()?;
        let (id, joined) =
            (here.fresh_id(), Rc::new(Throw::together(throws.iter().map(|throw| &**throw))));
        let (mut changes, mut source) = (Vec::with_capacity(throws.len()), 0);
        for ((old, (_, latent)), throw) in self.latents.into_iter().zip(throws) {
            let change = match latent {
                Latent::Roll(_) => {
                    let face = Stat::of(View::Source(source), Measure::Sum(1));
                    Change::Becomes(Linear::of(Atom::Stat(id, joined.clone(), face.into())).into())
                }
                Latent::Choice(choice) => {
                    let hands = machine.dice.diagrams.of_source(
                        joined.sources(),
                        source,
                        &Room::new(usize::MAX, machine.budget),
                    )?;
                    let row = |face: &Face| {
                        face.number()?.small().map(|row| choice.rows()[row as usize].0.clone())
                    };
                    let rows =
                        hands.leaves().iter().filter_map(|hand| hand.dice().next().and_then(row));
                    Change::Becomes(Reading::value(id, joined.clone(), hands.with_leaves(rows)))
                }
                _ => Change::Rethrown(id, joined.clone(), source as u32),
            };
            changes.push((old, change));
            source += throw.sources().len();
        }
        Err(Pause::Fork(vec![Alternative {
            weight: Weight::ONE,
            changes: changes.into(),
            then: Then::Retry,
        }]))
    }
}

/// A roll is one die, and so is a choice, whose faces are the numbers of its rows.
fn as_throw(latent: Latent, machine: &Machine) -> Result<Rc<Throw>> {
    let faces = match latent {
        Latent::Throw(throw) => return Ok(throw.clone()),
        Latent::Roll(roll) => Faces::of_table(&*roll.law.table(machine.budget)?),
        Latent::Choice(choice) => Faces::new(
            (0..).map(Face::from).zip(choice.rows().iter().map(|row| row.1.clone())).collect(),
        ),
        Latent::Deal(_) => return Ok(Rc::default()),
    };
    Ok(Throw::of(vec![Source::rolled([Group { count: 1, die: Die::new(faces).spent() }])]).into())
}
