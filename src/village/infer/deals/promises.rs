//! What a night has made of seats that are dealt later.

use smallvec::SmallVec;

use super::hands::{Counts, in_stock};
use crate::village::model::RoleSet;

/// For cohorts that are not yet dealt, the roles that they must be dealt from. Sorted.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Promises(SmallVec<[(u32, RoleSet); 2]>);

impl Promises {
    pub fn of(&self, cohort: usize) -> RoleSet {
        self.0.iter().find(|it| it.0 as usize == cohort).map_or(RoleSet::ANY, |it| it.1)
    }

    pub fn make(&mut self, cohort: usize, roles: RoleSet) {
        match self.0.binary_search_by_key(&(cohort as u32), |it| it.0) {
            Ok(at) => self.0[at].1 = roles,
            Err(at) => self.0.insert(at, (cohort as u32, roles)),
        }
    }

    /// Drops those that are kept, now that a cohort is dealt. Gives whether the rest still can be.
    pub fn keep(&mut self, dealt: usize, stock: &Counts, bounds: &[RoleSet]) -> bool {
        if self.0.is_empty() {
            return true;
        }
        let left = in_stock(stock);
        self.0.retain(|(cohort, roles)| {
            *roles = *roles & left;
            *cohort as usize != dealt
                && (roles.is_empty() || *roles != bounds[*cohort as usize] & left)
        });
        self.0.iter().all(|(_, roles)| !roles.is_empty())
    }
}
