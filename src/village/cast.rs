//! The roles of one village, numbered, and sets of them.

use std::ops::{BitAnd, BitOr, Index, Sub};

use super::Role;
use super::role::excerpt;
use super::rules::Power;
use crate::base::limits::Limit;
use crate::base::{Error, Phrase, Result};

const ROLES: Limit = Limit {
    most: u32::BITS as usize,
    what: crate::text::Message::unworded("different roles in a village"),
};

pub type RoleId = u8;

/// A set of a village's roles. A claim is one, and the empty set is no claim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RoleSet(u32);

impl RoleSet {
    pub const EMPTY: Self = Self(0);
    pub const ANY: Self = Self(u32::MAX);

    pub fn one(role: RoleId) -> Self {
        Self(1 << role)
    }

    pub fn contains(self, role: RoleId) -> bool {
        self.0 >> role & 1 == 1
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The member, if there is just one.
    pub fn only(self) -> Option<RoleId> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as RoleId)
    }

    /// Whether it has every member of `other`.
    pub fn holds(self, other: Self) -> bool {
        self & other == other
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn iter(self) -> impl Iterator<Item = RoleId> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let role = (left != 0).then(|| left.trailing_zeros() as RoleId)?;
            left &= left - 1;
            Some(role)
        })
    }
}

impl BitAnd for RoleSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for RoleSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for RoleSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<RoleId> for RoleSet {
    fn from_iter<I: IntoIterator<Item = RoleId>>(roles: I) -> Self {
        roles.into_iter().fold(Self::EMPTY, |set, role| set | Self::one(role))
    }
}

/// The roster's roles, then any that only a fact or an order mentions, with no copies.
#[derive(Clone, Debug, Default)]
pub struct Cast {
    roles: Vec<Role>,
    copies: Vec<usize>,
}

impl Cast {
    pub fn add(&mut self, role: &Role, copies: usize) -> Result<RoleId> {
        let id = match self.id_of(role) {
            Some(id) => id,
            None => {
                ROLES.check(self.roles.len() + 1)?;
                self.roles.push(role.clone());
                self.copies.push(0);
                (self.roles.len() - 1) as RoleId
            }
        };
        self.copies[usize::from(id)] = self.copies(id).saturating_add(copies);
        Ok(id)
    }

    pub fn ids(&self) -> impl Iterator<Item = RoleId> + use<> {
        0..self.roles.len() as RoleId
    }

    pub fn id_of(&self, role: &Role) -> Option<RoleId> {
        self.ids().find(|&id| self[id] == *role)
    }

    pub fn set_of(&self, roles: &[Role]) -> RoleSet {
        roles.iter().filter_map(|role| self.id_of(role)).collect()
    }

    pub fn copies(&self, role: RoleId) -> usize {
        self.copies[usize::from(role)]
    }

    /// How many seats hold one of `roles`.
    pub fn seats(&self, roles: RoleSet) -> usize {
        let held = self.ids().filter(|&id| roles.contains(id));
        held.fold(0, |seats, id| seats.saturating_add(self.copies(id)))
    }

    /// The roles that have a copy in the roster.
    pub fn dealt(&self) -> RoleSet {
        self.ids().filter(|&id| self.copies(id) > 0).collect()
    }

    pub fn those(&self, test: impl Fn(&Role) -> bool) -> RoleSet {
        self.ids().filter(|&id| test(&self[id])).collect()
    }

    /// Whether the roster has a role that passes the test.
    pub fn deals(&self, test: impl Fn(&Role) -> bool) -> bool {
        self.those(test).meets(self.dealt())
    }

    /// Whether a liar can make this claim: some role in it must be beyond proof.
    pub fn fakeable(&self, claim: RoleSet) -> bool {
        claim.iter().any(|role| !self[role].traits.provable)
    }

    /// What a seat with this claim reports on. A joint claimant reports nothing.
    pub fn power(&self, claim: RoleSet) -> Option<Power> {
        self[claim.only()?].power()
    }

    /// An error or a warning, as `kind` makes it, if one of `roles` is not in the roster.
    pub fn missing(&self, roles: RoleSet, kind: fn(String) -> Error) -> Option<Error> {
        let role = &self[(roles - self.dealt()).iter().next()?];
        let fault = kind(format!("the roster has no {}", excerpt(&role.name)));
        if self.deals(|other| other.name == role.name) {
            return Some(fault.with_hint(
                "the roster holds another role of that name; \
                 a role that you define again has only the `names` that you give it",
            ));
        }
        Some(if role.traits.shoots || role.traits.protects { self.unmix(fault) } else { fault })
    }

    /// For a fault about a guard or a hunter. Dictionaries translate 狩人 as "hunter".
    pub fn unmix(&self, fault: Error) -> Error {
        if self.deals(|role| role.traits.shoots) == self.deals(|role| role.traits.protects) {
            return fault;
        }
        fault.with_hint(
            "狩人, who protects, is `guard`; `hunter` is ハンター, who shoots as he dies",
        )
    }

    /// "guard or cat".
    pub fn claim_phrase(&self, claim: RoleSet) -> Phrase {
        let (en, ja): (Vec<_>, Vec<_>) =
            claim.iter().map(|role| self[role].phrase()).map(|role| (role.en, role.ja)).unzip();
        Phrase::new(en.join(" or "), ja.join("or"))
    }
}

impl Index<RoleId> for Cast {
    type Output = Role;

    fn index(&self, role: RoleId) -> &Role {
        &self.roles[usize::from(role)]
    }
}
