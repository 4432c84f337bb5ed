//! A call for claims, and the answers that the rules allow.

use smallvec::{SmallVec, smallvec};

use super::{Cast, RoleId, RoleSet, Trait};

pub type Claims = SmallVec<[RoleSet; 4]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    groups: Claims,
    called_before: RoleSet,
}

impl Call {
    /// No role may be in two of the groups.
    pub fn new(groups: &[RoleSet], called_before: RoleSet) -> Self {
        Self { groups: groups.into(), called_before }
    }

    pub fn groups(&self) -> &[RoleSet] {
        &self.groups
    }

    /// The groups that it opens: those that it names, less the roles that were called before.
    pub fn new_groups(&self) -> impl Iterator<Item = RoleSet> {
        self.groups.iter().map(|&group| group - self.called_before).filter(|new| !new.is_empty())
    }

    pub fn opened(&self) -> RoleSet {
        self.new_groups().fold(RoleSet::EMPTY, |all, group| all | group)
    }

    /// What a claim is split into. The roles of it that the call leaves out stay together.
    pub fn parts(&self, claim: RoleSet) -> Claims {
        let rest = self.groups.iter().fold(claim, |rest, &group| rest - group);
        let parts = self.groups.iter().map(|&group| group & claim).chain([rest]);
        parts.filter(|part| !part.is_empty()).collect()
    }

    /// Whether it asks anything of living seats with these claims.
    pub fn is_new(&self, claims: impl IntoIterator<Item = RoleSet>) -> bool {
        let splits = |claim: RoleSet| claim.len() > 1 && self.parts(claim).len() > 1;
        !self.opened().is_empty() || claims.into_iter().any(splits)
    }

    /// Each claim that a living seat may have after the call. Silence, where it is allowed, is first.
    pub fn answers(&self, cast: &Cast, role: RoleId, claim: RoleSet) -> Claims {
        let lies = cast[role].has(Trait::Lies);
        let open_to_him = |group: &RoleSet| group.contains(role) || (lies && cast.fakeable(*group));
        if !claim.is_empty() {
            let parts: Claims = self.parts(claim).into_iter().filter(open_to_him).collect();
            return if parts.is_empty() { smallvec![claim] } else { parts };
        }
        let mut groups = self.new_groups().filter(open_to_him);
        if lies {
            std::iter::once(RoleSet::EMPTY).chain(groups).collect()
        } else {
            smallvec![groups.next().unwrap_or_default()]
        }
    }
}
