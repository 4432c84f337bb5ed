//! Sets of a village's roles.

use std::ops::{BitAnd, BitOr, Sub};

/// A role's place in its village's cast.
pub type RoleId = u8;

/// A claim is one, and the empty set is no claim. It is packed so that an event stays small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(Rust, packed)]
pub struct RoleSet(u32);

impl RoleSet {
    pub const EMPTY: Self = Self(0);
    pub const ANY: Self = Self(u32::MAX);

    pub fn one(role: RoleId) -> Self {
        Self(1 << role)
    }

    #[inline]
    pub fn contains(self, role: RoleId) -> bool {
        self.0 >> role & 1 == 1
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline]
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
