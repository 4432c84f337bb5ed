//! Finds a smallest set of lines that no deal fits.

use super::lattice::{Lattice, Terms, bounds_by_honesty};
use crate::base::{Budget, Error, Result};
use crate::text::{Message, msg};
use crate::village::infer::position::{LineId, Position};
use crate::village::model::{Role, Team, Trait};
use crate::village::rules::Setup;

/// The error for a position that no deal fits.
pub fn explain(position: &Position, budget: &Budget) -> Result<Error> {
    if let Some(error) = over_when_dealt(position) {
        return Ok(error);
    }
    let mut search = Search { position, budget, win_checks: false, remedies: Vec::new() };
    search.win_checks = search.fits(&search.candidates())?;
    let mut lines = search.smallest()?;
    let error = if search.win_checks {
        lines.extend(deaths_behind(position, &lines));
        match position.cast.followers().is_empty() {
            true => Error::mistake(msg!("no-deal-over")),
            false => Error::mistake(msg!("no-deal-over-or-follower")),
        }
        .with_hint(msg!("no-deal-over-hint"))
    } else {
        Error::mistake(msg!("no-deal")).with_hint(hint(position, &lines))
    };
    lines.sort_unstable();
    lines.dedup();
    let label = match lines.len() {
        1 => msg!("conflict-one"),
        2 => msg!("conflict-two"),
        _ => msg!("conflict-many"),
    };
    Ok(lines
        .iter()
        .rev()
        .fold(error, |error, &line| error.label(position.spans[line], label.clone())))
}

fn over_when_dealt(position: &Position) -> Option<Error> {
    let (cast, setup) = (&position.cast, position.setup());
    let census = setup.census(cast.ids().map(|role| (role, cast.copies(role))));
    // Losing a wolf can bring a lost roster back into play, but only before the first win check.
    let (why, hint) = match setup.winner_but_for_foxes(census)? {
        Team::Town if census.wolves == 0 => (msg!("over-no-wolf"), msg!("over-no-wolf-hint")),
        Team::Town => (msg!("over-wolves-lost"), msg!("over-wolves-lost-hint")),
        _ if position.living() < census.living => return None,
        _ => (msg!("over-wolves-won"), msg!("over-wolves-won-hint")),
    };
    let error = Error::mistake(msg!("over-when-dealt", why = why));
    Some(error.at(position.spans[position.roster_line]).with_hint(hint))
}

/// The deaths that make `lines` end the game: those of their own seats, or else all of them.
fn deaths_behind(position: &Position, lines: &[LineId]) -> Vec<LineId> {
    let dead = || position.cohorts.iter().filter_map(|cohort| Some((cohort, cohort.death?.line)));
    let spoken_of =
        dead().filter(|(cohort, _)| cohort.bounds.iter().any(|(line, _)| lines.contains(line)));
    let own: Vec<_> = spoken_of.map(|(_, line)| line).collect();
    if own.is_empty() { dead().map(|(_, line)| line).collect() } else { own }
}

fn hint(position: &Position, lines: &[LineId]) -> Message {
    let mut deaths = position.cohorts.iter().filter_map(|cohort| cohort.death);
    let has_death = deaths.any(|death| lines.contains(&death.line));
    let has_company = |role: &Role| role.has(Trait::Avenges) || !Setup::is_lynched_alone(role);
    if position.findings.iter().any(|finding| lines.contains(&finding.line)) {
        msg!("no-deal-results")
    } else if has_death && position.cast.deals(has_company) {
        msg!("no-deal-company")
    } else if has_death {
        msg!("no-deal-bite")
    } else if position.called.is_empty() {
        msg!("no-deal-seats")
    } else {
        msg!("no-deal-claims")
    }
}

struct Search<'a> {
    position: &'a Position,
    budget: &'a Budget,
    win_checks: bool,
    /// Sets of lines without which a deal fits. Every conflict has a line of each.
    remedies: Vec<Vec<LineId>>,
}

impl Search<'_> {
    fn candidates(&self) -> Vec<LineId> {
        let bounds = self.position.cohorts.iter().flat_map(|cohort| &cohort.bounds);
        let findings = self.position.findings.iter().map(|finding| finding.line);
        let mut lines: Vec<_> = bounds.map(|(line, _)| *line).chain(findings).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    fn fits(&self, lines: &[LineId]) -> Result<bool> {
        let mut held = vec![false; self.position.spans.len()];
        lines.iter().for_each(|&line| held[line] = true);
        let terms = Terms { lines: held, win_checks: self.win_checks, weighted: false };
        for bounds in bounds_by_honesty(self.position, &terms, self.budget)? {
            if Lattice::build(self.position, &terms, &bounds, self.budget)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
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
        for line in self.candidates().into_iter().filter(|line| !lines.contains(line)) {
            held.push(line);
            if !self.fits(&held)? {
                remedy.extend(held.pop());
            }
        }
        self.remedies.push(remedy.clone());
        Ok(Some(remedy))
    }
}
