//! The diagrams of statistics and of what was seen, and chances given the latter.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Diagram, Room, Variable};
use crate::base::Result;
use crate::dice::program::Program;
use crate::dice::stat::Term;
use crate::dice::{End, Face, Hand, Measure, Source, Stat, Throw, View};
use crate::prob::{Nat, Weight};

/// A source with no more handfuls than this is one variable, and a pool with no more is simply listed.
pub const FEW_HANDFULS: f64 = 500.0;

/// The cells of a program, its total so far, then the counts at this face that have been asked.
type Progress = SmallVec<[i64; 6]>;

/// Remembers what it has made.
#[derive(Default)]
pub struct Diagrams {
    hands: FxHashMap<Source, Rc<Vec<(Hand, Nat)>>>,
    /// With the sources that each looks at.
    stats: FxHashMap<(Stat, Vec<Source>), Diagram<i64>>,
}

impl Diagrams {
    /// For a statistic of finite dice.
    pub fn of_stat(
        &mut self,
        sources: &[Source],
        stat: &Stat,
        room: &Room,
    ) -> Result<Diagram<i64>> {
        if let Some((_, Measure::Holds(diagram))) = stat.single() {
            return Ok(diagram.with_leaves(diagram.leaves().iter().map(|holds| i64::from(*holds))));
        }
        let key =
            (stat.clone(), stat.sources().into_iter().map(|at| sources[at].clone()).collect());
        if let Some(known) = self.stats.get(&key) {
            return Ok(known.clone());
        }
        let diagram = self.draft(sources, stat, room)?;
        Ok(self.stats.entry(key).or_insert(diagram).clone())
    }

    fn draft(&mut self, sources: &[Source], stat: &Stat, room: &Room) -> Result<Diagram<i64>> {
        let asked = stat.sources();
        let is_one_variable = matches!(asked[..], [only] if sources[only].is_one_variable());
        let goes_by_term =
            stat.terms.len() > 1 && asked.iter().all(|source| sources[*source].is_one_variable());
        let program = Program::new(&[stat], sources).filter(|_| !is_one_variable && !goes_by_term);
        match (program, stat.terms.as_slice()) {
            (Some(program), _) => self.swept(&program, sources, &asked, room),
            (None, terms @ [_, _, ..]) if !is_one_variable => terms.iter().try_fold(
                Diagram::constant(0),
                |sum, Term { factor, view, measure }| {
                    let own =
                        self.of_stat(sources, &Stat::of(view.clone(), measure.clone()), room)?;
                    sum.zip(&own, room, |sum, own| Ok(sum + factor * own))
                },
            ),
            (None, _) => {
                let mut seen = vec![Source::Settled(Hand::default()); sources.len()];
                self.of_hands(sources, &asked, room)?.map(room, |hands| {
                    asked
                        .iter()
                        .zip(hands)
                        .for_each(|(at, hand)| seen[*at] = Source::Settled(hand.clone()));
                    Ok(stat.value(&seen).unwrap_or(0))
                })
            }
        }
    }

    /// Runs the sweep's program on diagrams, a face at a time.
    fn swept(
        &mut self,
        program: &Program,
        sources: &[Source],
        asked: &[usize],
        room: &Room,
    ) -> Result<Diagram<i64>> {
        let mut faces: Vec<Face> = program.fixed_faces().cloned().collect();
        for view in asked.iter().map(|at| View::Source(*at)).chain(program.mapped().cloned()) {
            faces.extend(view.faces(sources, 0)?);
        }
        faces.sort();
        faces.dedup();
        if program.start == End::Highest {
            faces.reverse();
        }
        let inputs: Vec<(usize, View)> = program.inputs().collect();
        let (mut shown, mut numbers) = (vec![0; sources.len() + inputs.len()], Vec::new());
        let mut progress = Diagram::constant(Progress::from_elem(0, program.cells + 1));
        for (at, face) in faces.iter().enumerate() {
            let round = program.round(face, &faces[..at]);
            if program.cells == 0 && round.adds_nothing() {
                continue;
            }
            let mut last = Diagram::constant(0);
            for (place, (_, view)) in inputs.iter().enumerate() {
                last = self.showing(sources, view, face, room)?;
                if place + 1 < inputs.len() {
                    progress = progress.zip(&last, room, |so_far, count| {
                        Ok(so_far.iter().chain([count]).copied().collect())
                    })?;
                }
            }
            progress = progress.zip(&last, room, |so_far, count| {
                let (kept, counts) = so_far.split_at(program.cells + 1);
                inputs
                    .iter()
                    .zip(counts.iter().chain([count]))
                    .for_each(|(input, count)| shown[input.0] = *count);
                let mut next = Progress::from(kept);
                let (cells, total) = next.split_at_mut(program.cells);
                program.run(&round, &shown, cells, total, &mut numbers);
                Ok(next)
            })?;
        }
        progress.map(room, |end| Ok(end[program.cells]))
    }

    /// How many dice of a source or of a mapped view show the face.
    fn showing(
        &mut self,
        sources: &[Source],
        view: &View,
        face: &Face,
        room: &Room,
    ) -> Result<Diagram<i64>> {
        let View::Source(source) = *view else {
            return self.of_stat(
                sources,
                &Stat::of(view.clone(), Measure::Showing(face.clone())),
                room,
            );
        };
        let dice = sources[source].size().0;
        let most = match &sources[source] {
            Source::Settled(hand) | Source::Shuffled(hand, _) => {
                return Ok(Diagram::constant(hand.showing(face) as i64));
            }
            small if small.is_one_variable() => {
                return self
                    .of_source(sources, source, room)?
                    .map(room, |hand| Ok(hand.showing(face) as i64));
            }
            Source::Drawn { deck, .. } => deck.showing(face).min(dice),
            Source::Rolled(groups) => {
                let may_show = groups
                    .iter()
                    .filter(|group| group.die.finite_faces().is_some_and(|faces| faces.has(face)));
                may_show.map(|group| group.count).sum()
            }
        };
        Ok(match most {
            0 => Diagram::constant(0),
            _ => Diagram::asking(
                Variable::Count { face: face.clone(), source, dice },
                (0..=most as i64).collect(),
            ),
        })
    }

    /// The handful of a source that is seen, or is one variable.
    pub fn of_source(
        &mut self,
        sources: &[Source],
        source: usize,
        room: &Room,
    ) -> Result<Diagram<Hand>> {
        if let Source::Settled(hand) = &sources[source] {
            return Ok(Diagram::constant(hand.clone()));
        }
        if !sources[source].is_one_variable() {
            room.take(usize::MAX)?;
        }
        if !self.hands.contains_key(&sources[source]) {
            self.hands.insert(sources[source].clone(), sources[source].hands(room.budget)?.into());
        }
        let hands = self.hands[&sources[source]].clone();
        let leaves = hands.iter().map(|hand| hand.0.clone()).collect();
        Ok(Diagram::asking(Variable::Handful { source, hands }, leaves))
    }

    fn of_hands(
        &mut self,
        sources: &[Source],
        asked: &[usize],
        room: &Room,
    ) -> Result<Diagram<Vec<Hand>>> {
        asked.iter().try_fold(Diagram::constant(Vec::new()), |hands, source| {
            hands.zip(&self.of_source(sources, *source, room)?, room, |hands, hand| {
                Ok(hands.iter().chain([hand]).cloned().collect())
            })
        })
    }

    /// Whether a fall fits all that was seen of a finite throw.
    pub fn condition(&mut self, throw: &Throw, room: &Room) -> Result<Diagram<bool>> {
        self.condition_on(throw, (0..throw.sources.len()).collect(), room)
    }

    fn condition_on(
        &mut self,
        throw: &Throw,
        sources: Vec<usize>,
        room: &Room,
    ) -> Result<Diagram<bool>> {
        throw.tied_to(sources).1.into_iter().try_fold(Diagram::constant(true), |fits, sighting| {
            let value = self.of_stat(&throw.sources, &sighting.stat, room)?;
            fits.zip(&value, room, |fits, value| Ok(*fits && sighting.allows(*value)))
        })
    }

    /// The leaves that can come up given what was seen, by their places, with ways in proportion.
    pub fn outcomes<T>(
        &mut self,
        throw: &Throw,
        diagram: &Diagram<T>,
        room: &Room,
    ) -> Result<Vec<(usize, Nat)>> {
        let mut places = diagram.with_leaves((0..diagram.leaves().len()).map(Some));
        let fits = self.condition_on(throw, diagram.sources(), room)?;
        if fits.only() != Some(&true) {
            places = places.zip(&fits, room, |place, fits| Ok(place.filter(|_| *fits)))?;
        }
        if let [only] = places.leaves().iter().flatten().collect::<Vec<_>>()[..] {
            return Ok(vec![(*only, Nat::ONE)]);
        }
        let ways = places.ways(&throw.sources, room.budget)?;
        let found = places.leaves().iter().zip(ways).filter(|(_, ways)| !ways.is_zero());
        Ok(found.filter_map(|(place, ways)| Some(((*place)?, ways))).collect())
    }
}

impl Diagram<bool> {
    /// Of being true, whatever was seen.
    pub fn chance(&self, sources: &[Source], room: &Room) -> Result<Weight> {
        let ways = self.ways(sources, room.budget)?;
        let holds = ways.iter().zip(self.leaves()).filter(|leaf| *leaf.1).map(|leaf| leaf.0);
        Ok(Weight::new(holds.sum::<Nat>(), ways.iter().sum::<Nat>()))
    }
}

impl Source {
    pub fn is_one_variable(&self) -> bool {
        self.is_finite() && (self.size().0 == 1 || self.handfuls() <= FEW_HANDFULS)
    }
}
