//! Turns the deals of a position into the tables at which play starts.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Band, Mark, Table};
use crate::base::{Budget, Result};
use crate::prob::Nat;
use crate::village::cast::RoleId;
use crate::village::deals::{Deals, Tally};
use crate::village::position::Position;
use crate::village::rules::Power;

/// What a table must keep of each seat.
pub trait Memory {
    /// The band for a cohort, but for its role and count. None leaves the cohort out.
    fn record(&self, cohort: usize) -> Option<Band>;

    /// A role that plays just as this one does.
    fn stand_in(&self, role: RoleId) -> RoleId {
        role
    }

    /// Whether the inspections of this living seat must be followed.
    fn needs_eye(&self, table: &Table, band: &Band) -> bool;
}

/// Each table with its weight.
pub fn seat_everyone(
    position: &Position,
    deals: &Deals,
    memory: &impl Memory,
    budget: &Budget,
) -> Result<IndexMap<Table, Nat, FxBuildHasher>> {
    let pairs = position.findings.iter().flat_map(|finding| [finding.by, finding.target]);
    let remembered: FxHashSet<_> = pairs.chain(position.protected).collect();
    let mut records = IndexSet::<_, FxBuildHasher>::default();
    let groups = (0..position.cohorts.len()).map(|cohort| {
        let alone = remembered.contains(&cohort).then_some(cohort);
        Some(records.insert_full((memory.record(cohort)?, alone)).0)
    });
    let groups: Vec<_> = groups.collect();
    let mut tables = IndexMap::<Table, Nat, FxBuildHasher>::default();
    for (tally, weight) in deals.tallies(&groups, budget)? {
        budget.spend(10 * tally.len())?;
        let band = |&(group, role, count): &(usize, RoleId, usize)| Band {
            role: memory.stand_in(role),
            count: count as u32,
            ..records[group].0
        };
        let mut table = Table { bands: tally.iter().map(band).collect() };
        hand_out_slots(&mut table, position, memory)?;
        recall(&mut table, position, &tally, &groups);
        table.tidy();
        *tables.entry(table).or_default() += weight;
    }
    Ok(tables)
}

fn hand_out_slots(table: &mut Table, position: &Position, memory: &impl Memory) -> Result<()> {
    let mut places: Vec<_> = table.living().collect();
    // In an order that does not depend on which cohort a seat came from.
    places.sort_by_key(|&at| (table.bands[at].role, table.bands[at].claim));
    for at in places {
        let band = table.bands[at];
        let needs_eye = memory.needs_eye(table, &band);
        let needs_post = position.rules.no_repeat_guard && position.cast[band.role].traits.protects;
        if !needs_eye && !needs_post {
            continue;
        }
        for seat in table.spread(at) {
            if needs_eye {
                table.bands[seat].eye = table.free_slot()?;
            }
            if needs_post {
                table.bands[seat].post = table.free_slot()?;
            }
        }
    }
    Ok(())
}

/// Marks the inspections and the protection that the facts tell of.
fn recall(table: &mut Table, position: &Position, tally: &Tally, groups: &[Option<usize>]) {
    let place = |cohort: usize| tally.iter().position(|(group, ..)| Some(*group) == groups[cohort]);
    for finding in position.findings.iter().filter(|finding| finding.power == Power::Seer) {
        if let (Some(seer), Some(target)) = (place(finding.by), place(finding.target)) {
            let eye = table.bands[seer].eye;
            table.bands[target].set_mark(eye, Mark::DONE);
        }
    }
    let post = table.bands.iter().map(|band| band.post).find(|post| post.is_held());
    if let (Some(post), Some(target)) = (post, position.protected.and_then(place)) {
        table.bands[target].set_mark(post, Mark::DONE);
    }
}
