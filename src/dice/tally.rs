//! One count of exploding dice given others: a chain over the throws, which remembers each count that was seen
//! only for as long as its size matters.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::die::Shape;
use super::exploding::MOST_STATES;
use super::sighting::Sighting;
use super::stage::Stage;
use super::{Source, Stat};
use crate::base::{Budget, Result};
use crate::prob::{Chain, Gain, Law, Move, Nat, Network, State};

/// The run that is being thrown, its stage, and the total so far of each sighting.
type Progress = (usize, usize, Vec<i64>);

/// In every statistic each die counts for itself. `None` if a total would have to be followed without end.
pub fn law(
    all: &[Source],
    sources: &[usize],
    stat: &Stat,
    seen: &[&Sighting],
    budget: &Budget,
) -> Result<Option<Law>> {
    let mut runs: Vec<(usize, Rc<[Stage]>)> = Vec::new();
    for &source in sources {
        for group in all[source].groups() {
            let stages = match &group.die.shape {
                Shape::Finite(faces) => [Stage::of(faces, |_| None)].into(),
                Shape::Exploding(stages) => stages.clone(),
                Shape::Endless(..) => return Ok(None),
            };
            runs.extend(std::iter::repeat_n((source, stages), group.count));
        }
    }
    let mut signs = Vec::with_capacity(seen.len());
    for sighting in seen {
        let worths = runs.iter().flat_map(|(source, stages)| {
            let sides = stages.iter().flat_map(|stage| &stage.sides);
            sides.map(|side| (sighting.stat.of_die(*source, &side.face), side.next.is_some()))
        });
        budget.spend(10 * runs.len())?;
        let sign = [1, -1].into_iter().find(|sign| worths.clone().all(|worth| worth.0 * sign >= 0));
        if sign.is_none() && worths.clone().any(|(worth, goes_on)| goes_on && worth != 0) {
            return Ok(None);
        }
        signs.push(sign);
    }
    let start = (0, 0, seen.iter().map(|sighting| sighting.stat.of_seen_dice(all)).collect());
    let mut found: IndexSet<Progress, FxBuildHasher> = [start].into_iter().collect();
    let mut states = Vec::new();
    while let Some((run, stage, totals)) = found.get_index(states.len()).cloned() {
        if found.len() > MOST_STATES {
            return Ok(None);
        }
        let Some((source, stages)) = runs.get(run) else {
            let fits = seen.iter().zip(totals).all(|(sighting, total)| sighting.allows(total));
            let end = Move { to: None, ways: Nat::ONE, gain: Gain::Fixed(stat.of_seen_dice(all)) };
            states.push(State { total: Nat::ONE, moves: Vec::from_iter(fits.then_some(end)) });
            continue;
        };
        let mut moves: Vec<Move> = Vec::new();
        for side in &stages[stage].sides {
            budget.spend(10)?;
            let after = seen.iter().zip(&totals).zip(&signs).map(|((sighting, total), sign)| {
                let total = total + sighting.stat.of_die(*source, &side.face);
                sign.map_or(Some(total), |sign| sighting.as_good_as(total, sign))
            });
            let Some(totals) = after.collect() else { continue };
            let next = side.next.map_or((run + 1, 0), |stage| (run, stage));
            let to = Some(found.insert_full((next.0, next.1, totals)).0);
            let gain = stat.of_die(*source, &side.face);
            match moves.iter_mut().find(|known| {
                known.to == to && matches!(known.gain, Gain::Fixed(own) if own == gain)
            }) {
                Some(known) => known.ways += &side.ways,
                None => moves.push(Move { to, ways: side.ways.clone(), gain: Gain::Fixed(gain) }),
            }
        }
        states.push(State { total: stages[stage].total.clone(), moves });
    }
    let (mut network, end) = (Network::default(), states.len());
    for state in &states {
        let edges =
            state.moves.iter().map(|step| (step.to.unwrap_or(end), step.ways.clone().into()));
        network.add_node(state.total.clone(), edges);
    }
    network.add_end();
    let fits = network.flow(budget)?.arrivals.get(&end).map(|arrival| arrival.weight().reduced());
    fits.map(|fits| Chain::total(states, fits)).transpose()
}
