//! A small set of seats or of roles.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set(u8);

impl Set {
    pub const EMPTY: Self = Self(0);

    pub fn of(member: usize) -> Self {
        Self(1 << member)
    }

    pub fn has(self, member: usize) -> bool {
        self.0 >> member & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let least = (!self.is_empty()).then(|| self.0.trailing_zeros() as usize)?;
            self = self - Self::of(least);
            Some(least)
        })
    }

    pub fn only(self) -> Option<usize> {
        self.iter().next().filter(|_| self.len() == 1)
    }

    pub fn filter(self, test: impl Fn(usize) -> bool) -> Self {
        self.iter().filter(|&member| test(member)).collect()
    }

    /// Itself if `keep`, and otherwise nothing.
    pub fn when(self, keep: bool) -> Self {
        if keep { self } else { Self::EMPTY }
    }
}

impl FromIterator<usize> for Set {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        members.into_iter().map(Self::of).fold(Self::EMPTY, BitOr::bitor)
    }
}

impl BitOr for Set {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Set {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Set {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Set {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
