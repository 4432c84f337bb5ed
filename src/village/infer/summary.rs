//! What a front end asks of a log while it is being typed.

use super::{Deals, Position};
use crate::base::{Budget, Result};
use crate::text::{Message, msg};
use crate::village::model::{Fact, SeatName, Village};

/// Whether its lines are in their places, and some deal fits them or may yet.
pub fn check_log(village: &Village, budget: &Budget) -> Result<()> {
    Deals::check(&Position::new(village, &[])?, budget)
}

/// The seats named so far, and whether a `seats` line has closed the list.
pub fn log_seats(village: &Village) -> (Vec<SeatName>, bool) {
    let listed = village.lines.iter().filter_map(|line| match &line.fact {
        Fact::Seats(seats) => Some(seats.named.clone()),
        _ => None,
    });
    let listed: Vec<_> = listed.flatten().collect();
    if !listed.is_empty() {
        return (listed, true);
    }
    let cohorts = Position::new(village, &[]).map(|position| position.cohorts).unwrap_or_default();
    (cohorts.into_iter().filter_map(|cohort| cohort.name).collect(), false)
}

/// Where the game stands, in one line.
pub fn log_summary(village: &Village, budget: &Budget) -> Result<Message> {
    let position = Position::new(village, &[])?;
    let deals = Deals::count(&position, budget)?;
    if deals.is_zero() {
        return Ok(match position.history.is_some_and(|history| history.is_in_stage()) {
            true => msg!("log-summary-awaits-deaths"),
            false => msg!("log-summary-awaits-claims"),
        });
    }
    let (day, living, deals) = (position.day, position.living(), deals.to_string());
    Ok(match position.winner() {
        Some(team) => msg!("log-summary-over", day = day, team = team.title(), deals = deals),
        None if position.starts_at_night => {
            msg!("log-summary-night", day = day, living = living, deals = deals)
        }
        None => msg!("log-summary-day", day = day, living = living, deals = deals),
    })
}
