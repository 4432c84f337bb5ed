//! Says why no deal fits, by a smallest set of lines that conflict.

use super::log_hint;
use super::search::Search;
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
    let (mut lines, by_win_check) = Search::conflict(position, budget)?;
    let error = if let Some(history) = &position.history {
        let hint = log_hint::hint(position, history, (&lines, by_win_check), budget)?;
        lines = with_whole_stages(position, lines);
        Error::mistake(msg!("no-deal-log")).with_hint(hint)
    } else if by_win_check {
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

/// A stage of a log goes by its first line, but is told by all of them.
pub fn with_whole_stages(position: &Position, mut lines: Vec<LineId>) -> Vec<LineId> {
    let stages = position.history.iter().flat_map(|history| &history.stages);
    let deaths = stages.filter(|stage| lines.contains(&stage.line)).flat_map(|stage| &stage.deaths);
    let more: Vec<_> = deaths.filter_map(|&(cohort, _)| position.cohorts[cohort].death).collect();
    lines.extend(more.iter().map(|death| death.line));
    lines.sort_unstable();
    lines.dedup();
    lines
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
    if position.testimonies.iter().any(|it| lines.contains(&it.line)) {
        msg!("no-deal-results")
    } else if has_death && position.cast.deals(has_company) {
        msg!("no-deal-company")
    } else if has_death {
        msg!("no-deal-bite")
    } else if position.public.called.is_empty() {
        msg!("no-deal-seats")
    } else {
        msg!("no-deal-claims")
    }
}
