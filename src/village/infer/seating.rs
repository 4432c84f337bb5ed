//! Turns the deals of a position into the counted seats at which play starts.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::deals::{Holding, Tally};
use super::{Deals, Position};
use crate::base::{Budget, Result};
use crate::prob::Nat;
use crate::village::model::RoleId;
use crate::village::state::{Band, CountedSeats, Memory};

/// What must be kept of each seat. The less that is, the more positions are the same.
pub trait Abstraction {
    /// The band for a cohort, but for its role and count. None leaves the cohort out.
    fn record(&self, cohort: usize) -> Option<Band>;

    /// A role that plays just as this one does.
    fn stand_in(&self, role: RoleId) -> RoleId {
        role
    }

    /// Whether the inspections of this living seat must be followed.
    fn follows_looks(&self, seats: &CountedSeats, band: &Band) -> bool;
}

/// Each seating with its weight.
pub fn seat_everyone(
    position: &Position,
    deals: &Deals,
    kept: &impl Abstraction,
    budget: &Budget,
) -> Result<IndexMap<CountedSeats, Nat, FxBuildHasher>> {
    let remembered: FxHashSet<_> = position.remembered().collect();
    let mut records = IndexSet::<_, FxBuildHasher>::default();
    let groups = (0..position.cohorts.len()).map(|cohort| {
        let alone = remembered.contains(&cohort).then_some(cohort);
        Some(records.insert_full((kept.record(cohort)?, alone)).0)
    });
    let groups: Vec<_> = groups.collect();
    let mut seatings = IndexMap::<CountedSeats, Nat, FxBuildHasher>::default();
    for (tally, weight) in deals.tallies(&groups, budget)? {
        budget.spend(10 * tally.len())?;
        let band = |&(group, Holding { role, spent }, count): &(usize, Holding, usize)| {
            let mut band = records[group].0.dealt(kept.stand_in(role), count);
            band.spent = spent;
            band
        };
        let mut seats = CountedSeats { bands: tally.iter().map(band).collect() };
        hand_out_slots(&mut seats, position, kept)?;
        recall(&mut seats, position, &tally, &groups);
        seats.tidy();
        *seatings.entry(seats).or_default() += weight;
    }
    Ok(seatings)
}

fn hand_out_slots(
    seats: &mut CountedSeats,
    position: &Position,
    kept: &impl Abstraction,
) -> Result<()> {
    let mut places: Vec<_> = seats.places().collect();
    // In an order that does not depend on which cohort a seat came from.
    places.sort_by_key(|&at| (seats.bands[at].role, seats.bands[at].claim));
    for at in places {
        let band = seats.bands[at];
        let looks = kept.follows_looks(seats, &band);
        let guards = position.setup().barred_roles().contains(band.role);
        for _ in 0..if looks || guards { band.count } else { 0 } {
            let seat = seats.take_one(at);
            if looks {
                seats.bands[seat].looks = seats.free_slot()?;
            }
            if guards {
                seats.bands[seat].guards = seats.free_slot()?;
            }
        }
    }
    Ok(())
}

/// Enters the inspections and the protection that the facts tell of.
fn recall(seats: &mut CountedSeats, position: &Position, tally: &Tally, groups: &[Option<usize>]) {
    let place = |cohort: usize| tally.iter().position(|(group, ..)| Some(*group) == groups[cohort]);
    for finding in &position.findings {
        if let Some(seer) = place(finding.by) {
            seats.remember(seats.bands[seer].looks, place(finding.target), Memory::TOLD);
        }
    }
    for bar in &position.bars {
        let holder = || seats.bands.iter().position(|band| band.guards.is_held());
        if let Some(guard) = bar.guard.map_or_else(holder, place) {
            seats.remember(seats.bands[guard].guards, place(bar.target), Memory::TOLD);
        }
    }
}
