//! Fingerprints of seats, which sort them into a standard order.
//!
//! That order picks among equally good plans, so it must not depend on the machine's word size.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use smallvec::SmallVec;

use super::marks::{Mark, Seat};
use super::public::PublicState;

/// One for each seat.
#[derive(Clone)]
pub struct Prints(pub SmallVec<[u64; 16]>);

#[inline]
pub fn mixed(a: u64, b: u64) -> u64 {
    let stirred = (a.rotate_left(23) ^ b).wrapping_add(0x2545_f491_4f6c_dd1d);
    let stirred = stirred.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    stirred ^ stirred >> 29
}

struct Portable(u64);

impl Hasher for Portable {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, value: u64) {
        self.0 = mixed(self.0, value);
    }

    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }
}

pub fn print_of(value: &impl Hash) -> u64 {
    let mut hasher = Portable(0);
    value.hash(&mut hasher);
    hasher.finish()
}

impl Prints {
    pub fn of_scene(scene: &PublicState) -> Self {
        Self(scene.seats.iter().map(print_of).collect())
    }

    pub fn whole(&self) -> u64 {
        self.0.iter().fold(0, |sum, &print| sum.wrapping_add(mixed(print, 2)))
    }

    /// Each seat takes in the marks that it makes or bears, and who is at their other end.
    pub fn relate(&mut self, marks: impl Iterator<Item = Mark>) {
        let before = self.0.clone();
        let print = |seat: Seat| before.get(usize::from(seat)).copied().unwrap_or(0);
        for mark in marks {
            let kind = print_of(&(mark.stamp, mark.kind));
            for (end, seat, other) in [(0, mark.by, mark.at), (1, mark.at, mark.by)] {
                if let Some(own) = self.0.get_mut(usize::from(seat)) {
                    *own = own.wrapping_add(mixed(mixed(kind, end), print(other)));
                }
            }
        }
    }

    /// Each seat takes in what it is in each row, and what the whole row then looks like.
    pub fn refine(&mut self, rows: &[Rc<[u64]>]) {
        let before = self.0.clone();
        for row in rows {
            let pairs = before.iter().zip(row.iter());
            let whole = pairs.fold(0u64, |sum, (&seat, &is)| sum.wrapping_add(mixed(seat, is)));
            for (own, &is) in self.0.iter_mut().zip(row.iter()) {
                *own = own.wrapping_add(mixed(whole, is));
            }
        }
    }
}
