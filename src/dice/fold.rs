//! The sweep with a state of the caller's: a fold over the faces of pools and their counts.

use std::collections::hash_map::Entry;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::program::Program;
use super::supply::Supplies;
use super::{End, Face, Measure, Stat, Throw, View};
use crate::base::{Budget, Result, limits};
use crate::prob::{Nat, Weight};

/// States of the caller's, by numbers that it gave them, with their chances.
pub type States = SmallVec<[(usize, Weight); 1]>;

/// From a state, a face and how many dice of each view show it. `None` gives the fold up.
pub type Step<'a> = dyn FnMut(usize, &Face, &[i64]) -> Result<Option<States>> + 'a;

/// The program's cells, then the total so far of each statistic that was seen.
type Memory = SmallVec<[i64; 2]>;
type Memories = IndexSet<Memory, FxBuildHasher>;

/// From the dice left and the memory before a face: the counts by their number, what is left, the memory and the ways.
type Moves = FxHashMap<(usize, usize), Vec<(usize, usize, usize, Nat)>>;

pub struct Fold<'a> {
    pub throw: &'a Throw,
    /// Of finite dice.
    pub views: &'a [View],
    pub start: End,
}

impl Fold<'_> {
    /// Takes each face that shows in some view. `arrange` puts faces in rising order, and is asked only if they are
    /// not all numbers. Gives the last states with weights in proportion, or `None` if the views cannot be read that way round.
    pub fn run(
        &self,
        first: States,
        arrange: impl FnOnce(&mut [Face]),
        step: &mut Step,
        budget: &Budget,
    ) -> Result<Option<States>> {
        let Self { throw, views, start } = *self;
        let counts: Vec<Stat> =
            views.iter().map(|view| Stat::of(view.clone(), Measure::Count)).collect();
        let (sources, tied) = throw.tied_to(counts.iter().flat_map(Stat::sources).collect());
        let stats: Vec<&Stat> = tied.iter().map(|sighting| &sighting.stat).chain(&counts).collect();
        let program = Program::starting(start, &stats, &throw.sources);
        let Some(program) = program.filter(|program| {
            program.mapped().next().is_none() && !views.iter().any(View::is_mapped)
        }) else {
            return Ok(None);
        };
        let mut faces: Vec<Face> = program.fixed_faces().cloned().collect();
        for source in &sources {
            faces.extend(throw.sources[*source].faces(0)?);
        }
        faces.sort();
        faces.dedup();
        if faces.iter().any(|face| face.number().is_none()) {
            if program.cells > 0 {
                return Ok(None);
            }
            arrange(&mut faces);
        }
        if start == End::Highest {
            faces.reverse();
        }
        let mut supplies = Supplies::new(&sources, &throw.sources);
        let mut memories: Memories =
            [Memory::from_elem(0, program.cells + tied.len())].into_iter().collect();
        let mut states: IndexMap<(usize, usize, usize), Weight, FxBuildHasher> =
            first.into_iter().map(|(state, weight)| ((state, Supplies::FULL, 0), weight)).collect();
        let (mut shown, mut numbers) = (vec![0; throw.sources.len()], Vec::new());
        for (at, face) in faces.iter().enumerate() {
            let round = program.round(face, &faces[..at]);
            let mut falls = supplies.round(face, None);
            let mut counted: Memories = [Memory::from_elem(0, views.len())].into_iter().collect();
            let (mut moves, mut steps) = (Moves::default(), FxHashMap::<_, States>::default());
            for ((state, left, memory), weight) in std::mem::take(&mut states) {
                if let Entry::Vacant(unknown) = moves.entry((left, memory)) {
                    let mut found = Vec::new();
                    for fall in falls.falls(left, budget)? {
                        sources
                            .iter()
                            .zip(&fall.shown)
                            .for_each(|(source, count)| shown[*source] = *count);
                        let mut after = memories[memory].clone();
                        after.resize(after.len() + views.len(), 0);
                        let (cells, gains) = after.split_at_mut(program.cells);
                        program.run(&round, &shown, cells, gains, &mut numbers);
                        let counts = counted
                            .insert_full(after.drain(after.len() - views.len()..).collect())
                            .0;
                        found.push((
                            counts,
                            fall.left,
                            memories.insert_full(after).0,
                            fall.ways.clone(),
                        ));
                    }
                    unknown.insert(found);
                }
                for (counts, left, memory, ways) in &moves[&(left, memory)] {
                    budget.spend(1 + weight.cost())?;
                    let weight = Weight::new(&weight.ways * ways, weight.total.clone());
                    let mut add = |state: usize, weight: &Weight| {
                        states.entry((state, *left, *memory)).or_insert(Weight::ZERO).add(weight)
                    };
                    if *counts == 0 {
                        add(state, &weight);
                        continue;
                    }
                    let next = match steps.entry((state, *counts)) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(unknown) => match step(state, face, &counted[*counts])? {
                            Some(next) => unknown.insert(next),
                            None => return Ok(None),
                        },
                    };
                    match next.as_slice() {
                        [(only, _)] => add(*only, &weight),
                        several => several
                            .iter()
                            .for_each(|(next, share)| add(*next, &weight.times(share))),
                    }
                }
                limits::OUTCOMES.check(states.len())?;
            }
        }
        let fits = |memory: usize| {
            tied.iter()
                .zip(&memories[memory][program.cells..])
                .all(|(sighting, total)| sighting.allows(*total))
        };
        Ok(Some(
            states
                .into_iter()
                .filter(|(key, _)| fits(key.2))
                .map(|(key, weight)| (key.0, weight))
                .collect(),
        ))
    }
}
