//! Finds a smallest set of lines that no deal fits.

use super::any_fits;
use super::stages::Stages;
use super::terms::Terms;
use crate::base::{Budget, Result};
use crate::village::infer::position::{LineId, Position};

pub struct Search<'a> {
    position: &'a Position,
    budget: &'a Budget,
    stages: Stages<'a>,
    win_checks: bool,
    /// Sets of lines without which a deal fits. Every conflict has a line of each.
    remedies: Vec<Vec<LineId>>,
}

impl<'a> Search<'a> {
    pub fn new(position: &'a Position, win_checks: bool, budget: &'a Budget) -> Self {
        let stages = Stages::new(position, budget);
        Self { position, budget, stages, win_checks, remedies: Vec::new() }
    }

    /// Also gives whether it takes the win checks to make them conflict.
    pub fn conflict(position: &'a Position, budget: &'a Budget) -> Result<(Vec<LineId>, bool)> {
        let mut search = Self::new(position, false, budget);
        search.win_checks = search.fits(&search.candidates())?;
        Ok((search.smallest()?, search.win_checks))
    }

    fn candidates(&self) -> Vec<LineId> {
        let bounds = self.position.cohorts.iter().flat_map(|cohort| &cohort.bounds);
        let reports = self.position.testimonies.iter().map(|testimony| testimony.line);
        let mut lines: Vec<_> = bounds.map(|(line, _)| *line).chain(reports).collect();
        if let Some(history) = &self.position.history {
            lines.extend(history.stages.iter().map(|stage| stage.line));
            lines.extend(history.winner.map(|(line, _)| line));
            lines.extend(history.bussing.iter().filter(|it| it.1.is_zero()).map(|it| it.0));
            lines.extend(history.random_nights);
        }
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    pub fn fits(&mut self, lines: &[LineId]) -> Result<bool> {
        let mut held = vec![false; self.position.spans.len()];
        lines.iter().chain([&self.position.roster_line]).for_each(|&line| held[line] = true);
        let terms = Terms { lines: held, win_checks: self.win_checks, weighted: false };
        any_fits(self.position, &terms, &mut self.stages, self.budget)
    }

    /// Tries sets by rising size, growing each only by the lines of a remedy that it misses.
    fn smallest(&mut self) -> Result<Vec<LineId>> {
        let mut sets = vec![Vec::new()];
        while !sets.is_empty() {
            for set in std::mem::take(&mut sets) {
                self.budget.spend(10 * (1 + self.remedies.len()))?;
                let Some(remedy) = self.remedy_missed_by(&set)? else { return Ok(set) };
                sets.extend(remedy.into_iter().map(|line| {
                    let mut grown = [set.as_slice(), &[line]].concat();
                    grown.sort_unstable();
                    grown
                }));
            }
            sets.sort_unstable();
            sets.dedup();
        }
        Ok(self.candidates())
    }

    /// None if the lines conflict.
    fn remedy_missed_by(&mut self, lines: &[LineId]) -> Result<Option<Vec<LineId>>> {
        let missed = self.remedies.iter().filter(|it| !it.iter().any(|line| lines.contains(line)));
        if let Some(remedy) = missed.min_by_key(|remedy| remedy.len()) {
            return Ok(Some(remedy.clone()));
        }
        if !self.fits(lines)? {
            return Ok(None);
        }
        let (mut held, mut remedy) = (lines.to_vec(), Vec::new());
        let others: Vec<_> =
            self.candidates().into_iter().filter(|it| !lines.contains(it)).collect();
        // Most lines do no harm, so they are added in runs, and a run that does is halved.
        let mut runs = vec![others.as_slice()];
        while let Some(run) = runs.pop() {
            if self.fits(&[&held, run].concat())? {
                held.extend(run);
            } else if run.len() > 1 {
                let (first, second) = run.split_at(run.len() / 2);
                runs.extend([second, first]);
            } else {
                remedy.extend(run);
            }
        }
        self.remedies.push(remedy.clone());
        Ok(Some(remedy))
    }
}
