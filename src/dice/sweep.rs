//! Statistics of finite dice without listing handfuls: one pass over the faces, branching on how many dice show each.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::program::{Program, Round};
use super::{End, Face, Source, Stat, Throw};
use crate::base::{Budget, Result, limits};
use crate::prob::{Bounds, Nat, Packed, Table, binomial};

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
    let Some(program) = Program::new(&stats, &throw.sources) else {
        return by_handfuls(throw, sources, listed, carried, budget);
    };
    let supplies: Vec<Supply> =
        sources.iter().flat_map(|index| Supply::of(*index, &throw.sources[*index])).collect();
    let rounds = rounds(&program, &supplies, budget)?;
    let ranges =
        listed.iter().map(|_| Bounds::ALL).chain(tied.iter().map(|sighting| sighting.range));
    let only_rises = |stat| !rounds.iter().any(|(round, _)| program.may_lower(stat, round));
    let keyed = ranges.enumerate().map(|(stat, range)| (range, only_rises(stat))).collect();
    let sweep = Sweep { program, supplies, keyed, sources: throw.sources.len(), budget };
    let mut found: IndexMap<Vec<i64>, Packed, FxBuildHasher> = IndexMap::default();
    for (key, ways) in sweep.run(rounds)? {
        let totals = &key[key.len() - sweep.keyed.len()..];
        if totals.iter().zip(&sweep.keyed).all(|(total, (range, _))| range.contains(*total)) {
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

fn by_handfuls(
    throw: &Throw,
    sources: Vec<usize>,
    listed: &[Stat],
    carried: &Stat,
    budget: &Budget,
) -> Result<Vec<(Vec<i64>, Table)>> {
    let mut found: IndexMap<Vec<i64>, Vec<(i64, Nat)>, FxBuildHasher> = IndexMap::default();
    for (throw, ways) in throw.settled_sources(sources, budget)? {
        budget.spend(10)?;
        let value = |stat: &Stat| stat.value(&throw.sources).unwrap_or(0);
        found.entry(listed.iter().map(value).collect()).or_default().push((value(carried), ways));
    }
    found
        .into_iter()
        .map(|(values, pairs)| Ok((values, Table::from_pairs(pairs, Nat::ONE)?)))
        .collect()
}

/// Dice of one source that fall alike.
struct Supply {
    source: usize,
    count: usize,
    /// For rolled dice the ways of each face, and for drawn ones its copies in the deck.
    faces: Vec<(Face, Nat)>,
    is_drawn: bool,
}

impl Supply {
    fn of(source: usize, from: &Source) -> Vec<Supply> {
        let drawn = |deck: &super::Hand, count| {
            let faces = deck.sets().map(|(face, copies)| (face.clone(), copies.into())).collect();
            vec![Supply { source, count, faces, is_drawn: true }]
        };
        match from {
            Source::Settled(hand) => drawn(hand, hand.size()),
            Source::Drawn { deck, count } => drawn(deck, *count),
            Source::Rolled(groups) => groups
                .iter()
                .filter_map(|group| Some((group.count, group.die.finite_faces()?.ways().to_vec())))
                .map(|(count, faces)| Supply { source, count, faces, is_drawn: false })
                .collect(),
        }
    }

    /// A bound on the ways for any number of its dice to fall.
    fn most_ways(&self) -> Nat {
        let total: Nat = self.faces.iter().map(|side| &side.1).sum();
        let deck = usize::try_from(&total).unwrap_or(usize::MAX);
        if self.is_drawn { binomial(deck, self.count.min(deck / 2)) } else { total.pow(self.count) }
    }

    /// How many of the `left` dice may show a face of that weight, when the faces after it weigh `later`.
    fn options(&self, left: usize, weight: &Nat, later: &Nat) -> Vec<(i64, Nat)> {
        let small = |number: &Nat| usize::try_from(number).unwrap_or(usize::MAX);
        let (fewest, most) = match self.is_drawn {
            true => (left.saturating_sub(small(later)), left.min(small(weight))),
            false if weight.is_zero() => (0, 0),
            false => (if later.is_zero() { left } else { 0 }, left),
        };
        let (from, each) = if self.is_drawn { (small(weight), &Nat::ONE) } else { (left, weight) };
        let mut ways = binomial(from, fewest) * each.pow(fewest);
        let option = |taken: usize| {
            let next = &ways * each * (from - taken) / (taken + 1);
            (taken as i64, std::mem::replace(&mut ways, next))
        };
        (fewest..=most).map(option).collect()
    }
}

/// The faces in the order of the sweep, each with its weight in every supply.
fn rounds(
    program: &Program,
    supplies: &[Supply],
    budget: &Budget,
) -> Result<Vec<(Round, Vec<Nat>)>> {
    let supplied = supplies.iter().flat_map(|supply| supply.faces.iter().map(|side| &side.0));
    let mut faces: Vec<&Face> = supplied.chain(program.fixed_faces()).collect();
    faces.sort();
    faces.dedup();
    if program.start == End::Highest {
        faces.reverse();
    }
    let mut rounds: IndexMap<(usize, Round), Vec<Nat>, FxBuildHasher> = IndexMap::default();
    for (at, face) in faces.iter().enumerate() {
        budget.spend(10)?;
        let round = program.round(face, at.checked_sub(1).map(|before| faces[before]));
        let place = if program.ignores_order() { 0 } else { at };
        let weights =
            rounds.entry((place, round)).or_insert_with(|| vec![Nat::ZERO; supplies.len()]);
        for (weight, supply) in weights.iter_mut().zip(supplies) {
            if let Ok(found) = supply.faces.binary_search_by(|side| side.0.cmp(face)) {
                *weight += &supply.faces[found].1;
            }
        }
    }
    Ok(rounds.into_iter().map(|((_, round), weights)| (round, weights)).collect())
}

struct Sweep<'a> {
    program: Program<'a>,
    supplies: Vec<Supply>,
    /// For each statistic in the key, where it must end and whether it only rises.
    keyed: Vec<(Bounds, bool)>,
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
        for ((total, gain), (range, only_rises)) in
            totals.iter_mut().zip(&scratch.gains).zip(&self.keyed)
        {
            *total += gain;
            // A total that only rises is lost once it is too high, and all totals that are high enough are alike.
            match (range.low, range.high) {
                (_, Some(high)) if *only_rises && *total > high => return Ok(()),
                (Some(low), None) if *only_rises => *total = low.min(*total),
                _ => {}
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
