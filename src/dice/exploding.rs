//! Pools that may hold any number of dice.
//!
//! The throws that end a run are as many as the dice first rolled, and independent. Only the throws that go
//! on are unlimited in number, so these are followed one at a time.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::die::Shape;
use super::odds::find_law;
use super::stage::{Side, Stage};
use super::{Die, Face, Faces, Group, Measure, Source, Stat, Throw, View};
use crate::base::{Budget, Result};
use crate::prob::{Chain, Gain, Law, Move, Nat, State, Weight, common_denominator};

/// Past this many states, an interval comes much sooner than the exact answer.
pub const MOST_STATES: usize = 50_000;

/// Throws of one stage that are not told apart.
struct Bin {
    source: usize,
    die: Die,
}

/// One throw of a run: the bin that it lands in, its chance, and the stage that throws next.
struct Landing {
    bin: usize,
    chance: Weight,
    next: Option<usize>,
}

/// The runs of all exploding dice, one after another.
#[derive(Default)]
struct Runs {
    bins: Vec<Bin>,
    /// For each group: how many runs it has, and the landings of each stage.
    groups: Vec<(usize, Vec<Vec<Landing>>)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Progress {
    group: usize,
    runs_done: usize,
    stage: usize,
    counts: Vec<usize>,
}

impl Runs {
    /// If `by_face`, each face that goes on has a bin of its own.
    fn new(sources: &[Source], wanted: &[usize], by_face: bool) -> Self {
        let mut runs = Runs::default();
        for &source in wanted {
            for group in sources[source].groups() {
                if let Shape::Exploding(stages) = &group.die.shape {
                    let landings = stages
                        .iter()
                        .map(|stage| runs.landings(source, &group.die, stage, by_face))
                        .collect();
                    runs.groups.push((group.count, landings));
                }
            }
        }
        runs
    }

    fn landings(&mut self, source: usize, die: &Die, stage: &Stage, by_face: bool) -> Vec<Landing> {
        let class =
            |side: &Side| (side.next, (by_face && side.next.is_some()).then(|| side.face.clone()));
        let classes: IndexSet<_> = stage.sides.iter().map(class).collect();
        let found = classes
            .iter()
            .filter_map(|wanted| Some((wanted.0, stage.faces(|side| class(side) == *wanted)?)));
        let landing = |(next, (faces, chance)): (Option<usize>, (Rc<Faces>, Weight))| {
            let die = Die { plain: die.plain.clone(), shape: Shape::Finite(faces) };
            let bin = self
                .bins
                .iter()
                .position(|bin| bin.source == source && bin.die == die)
                .unwrap_or_else(|| {
                    self.bins.push(Bin { source, die });
                    self.bins.len() - 1
                });
            Landing { bin, chance, next }
        };
        found.map(landing).collect()
    }

    fn start(&self) -> Progress {
        Progress { group: 0, runs_done: 0, stage: 0, counts: vec![0; self.bins.len()] }
    }

    /// Empty once every run is over.
    fn open(&self, at: &Progress) -> &[Landing] {
        self.groups.get(at.group).map_or(&[], |group| &group.1[at.stage])
    }

    fn after(&self, at: &Progress, landing: &Landing, counted: bool) -> Progress {
        let mut next = Progress { stage: landing.next.unwrap_or(0), ..at.clone() };
        next.counts[landing.bin] += usize::from(counted);
        next.runs_done += usize::from(landing.next.is_none());
        if next.runs_done == self.groups[at.group].0 {
            (next.group, next.runs_done) = (at.group + 1, 0);
        }
        next
    }

    /// The sources with the dice of the bins in place of the exploding ones.
    fn sources(&self, sources: &[Source], counts: &[usize]) -> Vec<Source> {
        let replaced = |(index, source): (usize, &Source)| {
            let binned = self.bins.iter().zip(counts).filter(|(bin, _)| bin.source == index);
            let binned: Vec<_> =
                binned.map(|(bin, count)| Group { count: *count, die: bin.die.clone() }).collect();
            let steady = source
                .groups()
                .iter()
                .filter(|group| !matches!(group.die.shape, Shape::Exploding(_)));
            if binned.is_empty() {
                source.clone()
            } else {
                Source::rolled(steady.cloned().chain(binned))
            }
        };
        sources.iter().enumerate().map(replaced).collect()
    }
}

/// How many dice of one face it takes before each further one adds a fixed amount. `None` if there is no such number.
fn saturation(stat: &Stat) -> Option<usize> {
    let mut most = 0;
    for term in &stat.terms {
        let mut needed = match term.measure {
            Measure::Sum(_) | Measure::Count | Measure::Showing(_) => Some(0),
            Measure::LongestRun | Measure::HasRun(_) => Some(1),
            Measure::HasSet(size) => Some(size),
            _ => None,
        };
        term.view.visit(&mut |view| match view {
            View::Cut(_, cut) => needed = needed.map(|needed| needed + cut.count),
            View::Cancel(_) => needed = None,
            _ => {}
        });
        most = most.max(needed?);
    }
    Some(most)
}

/// Counts the throws that go on only up to the saturation, which makes the states finite.
pub fn law(sources: &[Source], stat: &Stat, budget: &Budget) -> Result<Option<Law>> {
    let Some(cap) = saturation(stat) else { return Ok(None) };
    let runs = Runs::new(sources, &stat.sources(), true);
    let slope = |bin: &Bin| {
        let value = |face: &Face, count| stat.value_alone(sources.len(), bin.source, face, count);
        bin.die
            .finite_faces()
            .and_then(Faces::top)
            .map_or(0, |face| value(face, cap + 1) - value(face, cap))
    };
    let slopes: Vec<i64> = runs.bins.iter().map(slope).collect();
    let mut found: IndexSet<Progress, FxBuildHasher> = [runs.start()].into_iter().collect();
    let mut states = Vec::new();
    while let Some(at) = found.get_index(states.len()).cloned() {
        budget.spend(20)?;
        if found.len() > MOST_STATES {
            return Ok(None);
        }
        let (ways, total) =
            common_denominator(runs.open(&at).iter().map(|landing| &landing.chance));
        let moves = runs.open(&at).iter().zip(ways).map(|(landing, ways)| {
            let counted = landing.next.is_none() || at.counts[landing.bin] < cap;
            let to = Some(found.insert_full(runs.after(&at, landing, counted)).0);
            Move { to, ways, gain: Gain::Fixed(if counted { 0 } else { slopes[landing.bin] }) }
        });
        states.push(State { moves: moves.collect(), total });
    }
    for (state, at) in states.iter_mut().zip(&found).filter(|(state, _)| state.moves.is_empty()) {
        let throw = Throw::of(runs.sources(sources, &at.counts));
        let Some(law) = find_law(&throw, stat, budget)? else { return Ok(None) };
        state.moves.push(Move { to: None, ways: Nat::ONE, gain: Gain::Random(law) });
    }
    Chain::total(states, Weight::ONE).map(Some)
}

/// The likely finite forms of the sources, each with its chance.
pub fn shortened(
    sources: &[Source],
    bits: usize,
    budget: &Budget,
) -> Result<Vec<(Vec<Source>, Weight)>> {
    let mut sources = sources.to_vec();
    let mut kept = Weight::ONE;
    for source in &mut sources {
        let Source::Rolled(groups) = source else { continue };
        for group in groups {
            let Some(law) = group.die.endless_law() else { continue };
            let outline = law.outline(bits, budget)?;
            if outline.is_empty() {
                return Ok(Vec::new());
            }
            let chance = outline.mass().reduced();
            kept = kept
                .times(&Weight::new(chance.ways.pow(group.count), chance.total.pow(group.count)));
            group.die.shape = Shape::Finite(Faces::of_table(&outline));
        }
    }
    let runs = Runs::new(&sources, &Vec::from_iter(0..sources.len()), false);
    let mut going: IndexMap<Progress, Weight, FxBuildHasher> =
        [(runs.start(), Weight::ONE)].into_iter().collect();
    let mut ended = Vec::new();
    while !going.is_empty() {
        for (at, chance) in std::mem::take(&mut going)
            .into_iter()
            .filter(|(_, chance)| chance.log2() > -(bits as f32) - 4.0)
        {
            budget.spend(20 * chance.cost())?;
            if runs.open(&at).is_empty() {
                ended.push((runs.sources(&sources, &at.counts), kept.times(&chance)));
            }
            for landing in runs.open(&at) {
                going
                    .entry(runs.after(&at, landing, true))
                    .or_insert(Weight::ZERO)
                    .add(&chance.times(&landing.chance));
            }
        }
    }
    Ok(ended)
}
