//! The calls that the town may make.

use rustc_hash::FxHashSet;

use super::enumerator::Enumerator;
use super::hidden::HiddenState;
use super::marks::{Mark, Marks, NOBODY};
use super::public::PublicState;
use super::start::too_large;
use crate::base::Result;
use crate::base::limits::Limit;
use crate::text::msg;
use crate::village::model::{Call, Claims, EventKind, Role, RoleSet};
use crate::village::orders::Calling;

const CALLS: Limit = Limit { most: 100_000, what: msg!("limit-calls") };

impl Enumerator<'_> {
    /// The calls that the plan leaves the town, each as its announcement.
    pub fn calls<'w>(
        &self,
        calling: Calling,
        scene: &PublicState,
        worlds: impl IntoIterator<Item = &'w HiddenState>,
    ) -> Result<Vec<Marks>> {
        let calls = match calling {
            Calling::Call(call) => vec![call],
            Calling::Nothing => Vec::new(),
            Calling::Open => self.open_calls(scene, worlds).map_err(too_large)?,
        };
        Ok(calls.iter().map(|call| announcement(call, scene)).collect())
    }

    /// Whether the mark is a call that brings out seers or mediums, with their results.
    pub fn calls_for_reports(&self, mark: Mark) -> bool {
        matches!(mark.kind, EventKind::Called(group) if self.position.cast.power(group).is_some())
    }

    /// Every call that asks something new: any groups of uncalled roles, with any splits.
    fn open_calls<'w>(
        &self,
        scene: &PublicState,
        worlds: impl IntoIterator<Item = &'w HiddenState>,
    ) -> Result<Vec<Call>> {
        let (cast, called) = (&self.position.cast, scene.public.called);
        let mut openings =
            groupings((cast.those(Role::can_be_claimed) & cast.dealt()) - called, true)?;
        if self.reductions.dead_roles_uncalled && openings.len() > 1 {
            let held =
                worlds.into_iter().flat_map(|world| scene.living().map(|seat| world.role(seat)));
            let living: RoleSet = held.collect();
            openings.retain(|groups| groups.iter().all(|group| group.meets(living)));
        }
        let joint =
            || scene.seats.iter().map(|record| record.claim).filter(|claim| claim.len() > 1);
        let mut splits = groupings(joint().fold(RoleSet::EMPTY, |all, claim| all | claim), false)?;
        let mut effects = FxHashSet::default();
        splits.retain(|groups| {
            let call = Call::new(groups, called);
            effects.insert(joint().map(|claim| sorted(call.parts(claim))).collect::<Vec<_>>())
        });
        CALLS.check(openings.len() * splits.len())?;
        let both = splits
            .iter()
            .flat_map(|split| openings.iter().map(move |new| [&new[..], split].concat()));
        Ok(both
            .map(|groups| Call::new(&groups, called))
            .filter(|call| call.is_new(joint()))
            .collect())
    }
}

fn sorted(mut groups: Claims) -> Claims {
    groups.sort_unstable();
    groups
}

/// A call in a standard form: its new groups, and the parts of the claims that it splits.
fn announcement(call: &Call, scene: &PublicState) -> Marks {
    let claims = scene.seats.iter().map(|record| record.claim);
    let split = claims.filter(|&claim| call.parts(claim).len() > 1);
    let groups =
        call.new_groups().chain(call.parts(split.fold(RoleSet::EMPTY, |all, it| all | it)));
    groups.map(|group| Mark::new(EventKind::Called(group), NOBODY, NOBODY)).collect()
}

/// Every way to put these roles in groups, perhaps leaving some out.
fn groupings(roles: RoleSet, may_leave_out: bool) -> Result<Vec<Claims>> {
    let mut all = vec![Claims::new()];
    for role in roles.iter().map(RoleSet::one) {
        let mut longer = if may_leave_out { all.clone() } else { Vec::new() };
        for groups in &all {
            for place in 0..=groups.len() {
                let mut groups = groups.clone();
                match groups.get_mut(place) {
                    Some(group) => *group = *group | role,
                    None => groups.push(role),
                }
                longer.push(groups);
            }
        }
        CALLS.check(longer.len())?;
        all = longer;
    }
    Ok(all)
}
