//! What would mend a log that no deal fits.

use super::any_fits;
use super::stages::Stages;
use super::terms::Terms;
use crate::base::{Budget, Result};
use crate::text::{Message, msg};
use crate::village::infer::position::{History, LineId, Position};
use crate::village::model::{RoleId, RoleSet, Trait};

/// `lines` conflict, with the win checks if the flag says so.
pub fn hint(
    position: &Position,
    history: &History,
    (lines, by_win_check): (&[LineId], bool),
    budget: &Budget,
) -> Result<Message> {
    let fits = |mended: &Position| {
        let terms = Terms { weighted: false, ..Terms::all(mended) };
        any_fits(mended, &terms, &mut Stages::new(mended, budget), budget)
    };
    let cast = &position.cast;
    for role in cast.with_trait(Trait::Provable).iter() {
        if fits(&with_fakes(position, role))? {
            return Ok(msg!("mend-faked", role = cast[role].title()));
        }
    }
    for role in position.public.called.iter() {
        if fits(&with_hiding(position, role))? {
            return Ok(msg!("mend-hide", role = cast[role].title()));
        }
    }
    Ok(if by_win_check && history.winner.is_some_and(|(line, _)| lines.contains(&line)) {
        msg!("mend-winner")
    } else if by_win_check {
        msg!("mend-over")
    } else if history.stages.iter().any(|stage| lines.contains(&stage.line)) {
        msg!("mend-deaths")
    } else {
        msg!("mend-claims")
    })
}

/// The position in which claims of this role may be lies.
fn with_fakes(position: &Position, role: RoleId) -> Position {
    let (mut mended, liars) = (position.clone(), position.cast.with_trait(Trait::Lies));
    for cohort in mended.cohorts.iter_mut().filter(|cohort| cohort.claim.only() == Some(role)) {
        let stated = cohort.bounds.iter_mut().find(|(line, _)| Some(*line) == cohort.claim_line);
        stated.into_iter().for_each(|(_, roles)| *roles = *roles | liars);
    }
    mended
}

/// The position in which this role is not called.
fn with_hiding(position: &Position, role: RoleId) -> Position {
    let mut mended = position.clone();
    for &(line, roles) in position.calls.iter().filter(|(_, roles)| roles.contains(role)) {
        for cohort in &mut mended.cohorts {
            cohort.bounds.retain(|&bound| bound != (line, RoleSet::ANY - roles));
        }
    }
    mended
}
