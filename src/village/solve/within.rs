//! Bounds from the staged game, brought to within a gap of each other.

use super::Solved;
use super::counsel::{FIRST_CEILING_TOLERANCE, FIRST_TOLERANCE, TIGHTENING};
use super::enumerator::Enumerator;
use super::stages::Stages;
use crate::base::{Budget, ErrorKind, Result};
use crate::game::{Chance, LEAST_TOLERANCE, Pass, Prospect, Search, Solver};
use crate::prob::Ratio;
use crate::village::infer::Remarks;

/// The steps that the exact solver gets, after the bounds, in case the fraction is as easy to find.
const STEPS_FOR_A_FRACTION: u64 = 4_000_000;

/// Where the staged game is not the village's own, this gives only a floor, as an interval up to 1.
pub fn solve_stages(enumerator: Enumerator, gap: &Ratio) -> Result<(Solved, Remarks)> {
    let (is_whole, budget) = (enumerator.is_staged_game_whole(), enumerator.budget);
    let (stages, start) = Stages::new(enumerator)?;
    let (mut search, mut bounds) = (Search::new(stages, budget), (Ratio::ZERO, Ratio::ONE));
    let mut found = narrow(&mut search, &start, gap, is_whole, budget);
    bounds.0 = search.floor(&start);
    if is_whole {
        bounds.1 = search.ceiling(&start);
    }
    if is_whole && found.is_ok() && bounds.0 < bounds.1 {
        let steps = if &bounds.1 - &bounds.0 <= *gap { STEPS_FOR_A_FRACTION } else { u64::MAX };
        let mut solver = Solver::new(&mut search.game, start.nodes[0].1.clone(), budget);
        found = match budget.within(steps, || solver.value()) {
            Err(error) if error.kind == ErrorKind::Limit && steps < u64::MAX => Ok(()),
            found => found.map(drop),
        };
        let (low, high) = solver.bounds();
        bounds = (bounds.0.max(low), bounds.1.min(high));
    }
    let enumerator = &search.game.enumerator;
    let notes = super::remarks::notes(enumerator.position, enumerator.assumed);
    let remarks = Remarks { notes, warnings: enumerator.orders.warnings(false) };
    Ok((Solved::between(bounds.0, bounds.1, found)?, remarks))
}

fn narrow(
    search: &mut Search<Stages>,
    start: &Prospect,
    gap: &Ratio,
    is_whole: bool,
    budget: &Budget,
) -> Result<()> {
    // A gap that is too fine for rounded numbers is left to the exact solver.
    let gap = gap.approx();
    let aim = if gap < 10.0 * LEAST_TOLERANCE { 0.02 } else { 0.97 * gap };
    let mut pass = |pass: Pass, tolerance: f64| {
        search.improve(start, pass, tolerance)?;
        let (low, high) =
            (search.floor(start), if is_whole { search.ceiling(start) } else { Ratio::ONE });
        budget.progress(crate::game::progress(&low, &high, search.opened()));
        Ok((high - low).approx() <= aim) as Result<bool>
    };
    let mut tolerance = FIRST_TOLERANCE;
    while tolerance > aim.max(if is_whole { FIRST_CEILING_TOLERANCE } else { 0.002 }) {
        if pass(Pass::Floors, tolerance)? {
            return Ok(());
        }
        tolerance *= TIGHTENING;
    }
    if !is_whole {
        return pass(Pass::Floors, tolerance).map(drop);
    }
    let mut tolerance = aim;
    while tolerance < FIRST_CEILING_TOLERANCE {
        tolerance *= 2.0;
    }
    while !pass(Pass::Ceilings, tolerance)? && tolerance > aim / 8.0 {
        tolerance /= 2.0;
    }
    Ok(())
}
