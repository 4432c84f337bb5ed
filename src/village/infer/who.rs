//! Questions about the deal: who holds what.

use rustc_hash::FxHashMap;

use super::notes::{on_assumptions, on_facts};
use super::{Cohort, Deals, Note, Position, Remarks, no_such_seat, plain_name, ratio};
use crate::answer::{Who, WhoRow};
use crate::base::{Budget, Error, Result};
use crate::prob::{Nat, Ratio};
use crate::text::{Message, msg};
use crate::village::model::{Role, RoleId, SeatName, Village};
use crate::village::rules::NightKind;

/// The keys of a deal: the named seats, or "1", "2" and so on if the village names none.
pub fn seat_names(village: &Village) -> Result<Vec<SeatName>> {
    Ok(with_names(village)?.cohorts.into_iter().filter_map(|cohort| cohort.name).collect())
}

fn with_names(village: &Village) -> Result<Position> {
    let mut position = Position::new(village, &[])?;
    if position.cohorts.iter().all(|cohort| cohort.name.is_none()) {
        position = position.seat_by_seat();
        for (cohort, number) in position.cohorts.iter_mut().zip(1..) {
            cohort.name = Some(format!("{number}").into());
        }
    }
    Ok(position)
}

/// The chance of each way that `seats` can hold roles, among the deals that agree with `seen`.
pub fn deal(
    village: &Village,
    seen: &[(SeatName, Role)],
    seats: &[SeatName],
    budget: &Budget,
) -> Result<Vec<(Vec<Role>, Ratio)>> {
    let mut position = with_names(village)?;
    budget.spend(10 * position.cohorts.len())?;
    let cohorts = cohorts_named(&position, seats)?;
    let seen_cohorts = cohorts_named(&position, seen.iter().map(|(seat, _)| seat))?;
    for (cohort, (_, role)) in seen_cohorts.into_iter().zip(seen) {
        let role = position.cast.set_of(std::slice::from_ref(role));
        position.cohorts[cohort].bounds.push((position.roster_line, role));
    }
    let deals = Deals::fitting(&position, budget)?;
    let total = deals.total();
    let named = |(roles, weight): (Vec<RoleId>, Nat)| {
        (
            roles.into_iter().map(|role| position.cast[role].clone()).collect(),
            ratio(&weight, &total),
        )
    };
    Ok(deals.roles_of(&position, &cohorts, budget)?.into_iter().map(named).collect())
}

/// What any answer from a deal rests on.
pub fn remarks_on_deal(village: &Village) -> Result<Remarks> {
    let position = village.is_log().then(|| Position::new(village, &[])).transpose()?;
    let notes = position.iter().filter_map(on_assumptions).collect();
    Ok(Remarks { notes, warnings: Vec::new() })
}

fn cohorts_named<'a>(
    position: &Position,
    seats: impl IntoIterator<Item = &'a SeatName>,
) -> Result<Vec<usize>> {
    let names = || position.cohorts.iter().filter_map(|cohort| cohort.name.as_deref());
    let entry = |(at, cohort): (usize, &Cohort)| Some((plain_name(cohort.name.as_ref()?), at));
    let named: FxHashMap<_, _> = position.cohorts.iter().enumerate().filter_map(entry).collect();
    let cohort = |seat: &SeatName| {
        let missing = || no_such_seat(seat, names(), Error::mistake);
        named.get(&plain_name(seat)).copied().ok_or_else(missing)
    };
    seats.into_iter().map(cohort).collect()
}

/// Each seat's chance of each role.
pub fn who(village: &Village, budget: &Budget) -> Result<(Who, Remarks)> {
    let position = Position::new(village, &[])?;
    let deals = Deals::fitting(&position, budget)?;
    let (total, dealt) = (deals.total(), position.cast.dealt());
    let (mut rows, mut was_nameless) = (Vec::<WhoRow>::new(), false);
    for (cohort, shares) in position.cohorts.iter().zip(deals.shares(&position, budget)?) {
        budget.spend(20 + total.as_words().len().pow(2))?;
        let whole = &total * cohort.count;
        // A log says the same of all its nameless living seats, but may have dealt them one by one.
        let is_nameless = position.history.is_some() && cohort.name.is_none() && cohort.is_alive();
        let is_another = std::mem::replace(&mut was_nameless, is_nameless) && is_nameless;
        if let Some(row) = rows.last_mut().filter(|_| is_another) {
            row.count += cohort.count;
            continue;
        }
        rows.push(WhoRow {
            seat: position.title(cohort),
            count: cohort.count,
            alive: cohort.is_alive(),
            chances: dealt.iter().map(|role| ratio(&shares[usize::from(role)], &whole)).collect(),
        });
    }
    let count = if position.is_weighted() { Deals::count(&position, budget)? } else { total };
    let (fewest, most) = deals.living_wolves(&position);
    let misses = |wolves| if position.winner().is_some() { -1 } else { misses(&position, wolves) };
    let who = Who {
        roles: dealt.iter().map(|role| position.cast[role].title()).collect(),
        rows,
        deals: count.into(),
        lynches_left: (misses(position.rules.wolves_lose_at + 1) + 1).max(0) as usize,
        may_miss: (misses(most), misses(fewest)),
    };
    let by_count = position.rules.wipe_out_side.then(|| msg!("who-ignores-sides"));
    Ok((who, remarks_on_chances(&position, by_count)))
}

pub(super) fn remarks_on_chances(position: &Position, more: Option<Message>) -> Remarks {
    let even = (!position.is_weighted()).then(|| msg!("who-even"));
    let notes = even.into_iter().chain(more).map(Note::Sentence).chain(on_facts(position));
    Remarks { notes: notes.collect(), warnings: position.warnings.clone() }
}

/// How many lynches can miss before that many wolves win on numbers, if one seat dies each night.
fn misses(position: &Position, wolves: usize) -> i64 {
    let rules = &position.rules;
    let bitten_first =
        position.starts_at_night && position.setup().night(position.day) == NightKind::Full;
    let living = position.living() as i64 - i64::from(bitten_first);
    let fewest_in_play = 2 * wolves as i64 + i64::from(!rules.majority_wins);
    (living - fewest_in_play).div_euclid(if rules.nightless { 1 } else { 2 })
}
