//! Statistics of finite dice without listing handfuls: one pass over the faces, branching on how many dice show each.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::program::{Program, Round};
use super::sighting::Sighting;
use super::supply::Supply;
use super::{Diagram, Diagrams, End, Face, Room, Stat, Throw};
use crate::base::{Budget, Result, limits};
use crate::prob::{Nat, Packed, Table};

/// Each source multiplies the states, so more small ones than this are read one after another.
const FEW_SOURCES: usize = 4;

/// With more kinds of faces than this, it is quicker to go a die at a time where the order does not matter.
const FEW_ROUNDS: usize = 4;

/// The dice left in each supply, the program's cells, then the running total of each statistic in the key.
type Key = SmallVec<[i64; 8]>;
type States = IndexMap<Key, Packed, FxBuildHasher>;

/// For each value of the `listed` statistics, the ways for each value of the `carried` one.
/// Only throws that fit what was seen are counted, so the ways are in proportion but have no total.
pub fn sweep(
    throw: &Throw,
    listed: &[Stat],
    carried: &Stat,
    budget: &Budget,
) -> Result<Vec<(Vec<i64>, Table)>> {
    let asked = listed.iter().chain([carried]).flat_map(Stat::sources).collect();
    let (sources, tied) = throw.tied_to(asked);
    let stats: Vec<&Stat> =
        listed.iter().chain(tied.iter().map(|sighting| &sighting.stat)).chain([carried]).collect();
    let program = Program::new(&stats, &throw.sources);
    let is_list = sources.len() > FEW_SOURCES
        && sources.iter().all(|source| throw.sources[*source].is_one_variable());
    let Some(program) = program.filter(|program| {
        program.mapped().next().is_none() && (program.ignores_order() || !is_list)
    }) else {
        let room = Room::new(Room::AMPLE, budget);
        let falls = match room.unless_full(by_diagrams(throw, listed, carried, &room))? {
            Some(falls) => falls,
            None => by_handfuls(throw, sources, listed, carried, budget)?,
        };
        return tabled(falls);
    };
    let supplies: Vec<Supply> =
        sources.iter().flat_map(|index| Supply::of(*index, &throw.sources[*index])).collect();
    let rounds = rounds(&program, &supplies, budget)?;
    let seen = listed.iter().map(|_| None).chain(tied.iter().copied().map(Some));
    let only_rises = |stat| !rounds.iter().any(|(round, _)| program.may_lower(stat, round));
    let keyed = seen.enumerate().map(|(stat, sighting)| (sighting, only_rises(stat))).collect();
    let sweep = Sweep { program, supplies, keyed, sources: throw.sources.len(), budget };
    let mut found: IndexMap<Vec<i64>, Packed, FxBuildHasher> = IndexMap::default();
    for (key, ways) in sweep.run(rounds)? {
        let totals = &key[key.len() - sweep.keyed.len()..];
        if totals
            .iter()
            .zip(&sweep.keyed)
            .all(|(total, (seen, _))| seen.is_none_or(|seen| seen.allows(*total)))
        {
            let sum =
                found.entry(totals[..listed.len()].to_vec()).or_insert_with(|| ways.zero_like());
            sum.add_product(&ways, &Nat::ONE, 0, i64::MAX);
        }
    }
    Ok(found
        .into_iter()
        .map(|(values, ways)| (values, Table::new(ways.low(), ways.coefficients(), Nat::ONE)))
        .collect())
}

/// The values of the listed statistics, then that of the carried one, with the ways for them.
type Falls = Vec<(Vec<i64>, Nat)>;

fn by_diagrams(throw: &Throw, listed: &[Stat], carried: &Stat, room: &Room) -> Result<Falls> {
    let (mut diagrams, mut joint) = (Diagrams::default(), Diagram::constant(Vec::new()));
    for stat in listed.iter().chain([carried]) {
        let own = diagrams.of_stat(&throw.sources, stat, room)?;
        joint = joint.zip(&own, room, |values, own| Ok([&values[..], &[*own]].concat()))?;
    }
    let outcomes = diagrams.outcomes(throw, &joint, room)?.into_iter();
    Ok(outcomes.map(|(leaf, ways)| (joint.leaves()[leaf].clone(), ways)).collect())
}

fn by_handfuls(
    throw: &Throw,
    sources: Vec<usize>,
    listed: &[Stat],
    carried: &Stat,
    budget: &Budget,
) -> Result<Falls> {
    let values = |(throw, ways): (Throw, Nat)| {
        budget.spend(10)?;
        let value = |stat: &Stat| stat.value(&throw.sources).unwrap_or(0);
        Ok((listed.iter().chain([carried]).map(value).collect(), ways))
    };
    throw.settled_sources(sources, budget)?.into_iter().map(values).collect()
}

fn tabled(falls: Falls) -> Result<Vec<(Vec<i64>, Table)>> {
    let mut found: IndexMap<Vec<i64>, Vec<(i64, Nat)>, FxBuildHasher> = IndexMap::default();
    for (mut values, ways) in falls {
        let carried = values.pop().unwrap_or(0);
        found.entry(values).or_default().push((carried, ways));
    }
    found
        .into_iter()
        .map(|(values, pairs)| Ok((values, Table::from_pairs(pairs, Nat::ONE)?)))
        .collect()
}

/// The faces in the order of the sweep, each with its weight in every supply.
fn rounds(
    program: &Program,
    supplies: &[Supply],
    budget: &Budget,
) -> Result<Vec<(Round, Vec<Nat>)>> {
    let supplied = supplies.iter().flat_map(|supply| supply.faces.iter().map(|side| &side.0));
    let mut faces: Vec<Face> = supplied.chain(program.fixed_faces()).cloned().collect();
    faces.sort();
    faces.dedup();
    if program.start == End::Highest {
        faces.reverse();
    }
    let mut rounds: IndexMap<(usize, Round), Vec<Nat>, FxBuildHasher> = IndexMap::default();
    for (at, face) in faces.iter().enumerate() {
        budget.spend(10)?;
        let round = program.round(face, &faces[..at]);
        let place = if program.ignores_order() { 0 } else { at };
        let weights =
            rounds.entry((place, round)).or_insert_with(|| vec![Nat::ZERO; supplies.len()]);
        for (weight, supply) in weights.iter_mut().zip(supplies) {
            *weight += supply.weight(face);
        }
    }
    Ok(rounds.into_iter().map(|((_, round), weights)| (round, weights)).collect())
}

struct Sweep<'a> {
    program: Program<'a>,
    supplies: Vec<Supply>,
    /// For each statistic in the key, what was seen of it and whether it only rises.
    keyed: Vec<(Option<&'a Sighting>, bool)>,
    sources: usize,
    budget: &'a Budget,
}

/// Space that one face's transitions reuse.
struct Scratch {
    shown: Vec<i64>,
    gains: Vec<i64>,
    numbers: Vec<[i64; 3]>,
    next: States,
}

impl Sweep<'_> {
    fn run(&self, rounds: Vec<(Round, Vec<Nat>)>) -> Result<States> {
        let mut start: Key = self.supplies.iter().map(|supply| supply.count as i64).collect();
        start.resize(start.len() + self.program.cells + self.keyed.len(), 0);
        let bound: Nat = self.supplies.iter().map(Supply::most_ways).product();
        let mut states = States::from_iter([(start, Packed::of(0, &[Nat::ONE], &bound))]);
        let mut later: Vec<Nat> = (0..self.supplies.len())
            .map(|at| rounds.iter().map(|round| &round.1[at]).sum())
            .collect();
        let (shown, gains) = (vec![0; self.sources], vec![0; self.keyed.len() + 1]);
        let mut scratch = Scratch { shown, gains, numbers: Vec::new(), next: States::default() };
        let is_tangled = self.supplies.len() > 1 || rounds.len() > FEW_ROUNDS;
        if is_tangled
            && self.program.ignores_order()
            && !self.supplies.iter().any(|supply| supply.is_drawn)
        {
            return self.die_by_die(states, &rounds, scratch);
        }
        for (round, weights) in &rounds {
            later.iter_mut().zip(weights).for_each(|(later, weight)| *later -= weight);
            let mut options: Vec<FxHashMap<i64, Vec<(i64, Nat)>>> =
                vec![FxHashMap::default(); self.supplies.len()];
            for (key, ways) in states {
                for (at, supply) in self.supplies.iter().enumerate() {
                    options[at].entry(key[at]).or_insert_with(|| {
                        supply.options(key[at] as usize, &weights[at], &later[at])
                    });
                }
                let open: SmallVec<[_; 4]> = options
                    .iter()
                    .zip(&key)
                    .map(|(options, left)| options[left].as_slice())
                    .collect();
                self.branch(round, &open, &mut key.clone(), &Nat::ONE, &ways, &mut scratch)?;
                limits::OUTCOMES.check(scratch.next.len())?;
            }
            states = std::mem::take(&mut scratch.next);
        }
        Ok(states)
    }

    /// Needs no count of the dice that are left.
    fn die_by_die(
        &self,
        mut states: States,
        rounds: &[(Round, Vec<Nat>)],
        mut scratch: Scratch,
    ) -> Result<States> {
        for (at, supply) in self.supplies.iter().enumerate() {
            scratch.shown.fill(0);
            scratch.shown[supply.source] = 1;
            for _ in 0..supply.count {
                for (key, ways) in &states {
                    for (round, weights) in rounds.iter().filter(|round| !round.1[at].is_zero()) {
                        self.advance(round, key.clone(), &weights[at], ways, &mut scratch)?;
                    }
                    limits::OUTCOMES.check(scratch.next.len())?;
                }
                states = std::mem::take(&mut scratch.next);
            }
        }
        Ok(states)
    }

    /// Tries each count for the first supply that is still `open`.
    fn branch(
        &self,
        round: &Round,
        open: &[&[(i64, Nat)]],
        key: &mut Key,
        factor: &Nat,
        ways: &Packed,
        scratch: &mut Scratch,
    ) -> Result<()> {
        let Some((options, rest)) = open.split_first() else {
            return self.advance(round, key.clone(), factor, ways, scratch);
        };
        let at = self.supplies.len() - open.len();
        for (taken, own) in *options {
            key[at] -= taken;
            scratch.shown[self.supplies[at].source] += taken;
            self.branch(round, rest, key, &(factor * own), ways, scratch)?;
            key[at] += taken;
            scratch.shown[self.supplies[at].source] -= taken;
        }
        Ok(())
    }

    fn advance(
        &self,
        round: &Round,
        mut key: Key,
        factor: &Nat,
        ways: &Packed,
        scratch: &mut Scratch,
    ) -> Result<()> {
        self.budget.spend(2 + ways.cost() / 16)?;
        let (cells, totals) = key[self.supplies.len()..].split_at_mut(self.program.cells);
        scratch.gains.fill(0);
        self.program.run(round, &scratch.shown, cells, &mut scratch.gains, &mut scratch.numbers);
        for ((total, gain), (seen, only_rises)) in
            totals.iter_mut().zip(&scratch.gains).zip(&self.keyed)
        {
            *total += gain;
            // A total that only rises is lost once it is too high, and all totals that are high enough are alike.
            if let Some(seen) = seen.filter(|_| *only_rises) {
                let Some(alike) = seen.as_good_as(*total, 1) else { return Ok(()) };
                *total = alike;
            }
        }
        let carried = scratch.gains[self.keyed.len()];
        scratch.next.entry(key).or_insert_with(|| ways.zero_like()).add_product(
            ways,
            factor,
            carried,
            i64::MAX,
        );
        Ok(())
    }
}
