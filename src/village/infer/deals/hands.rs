//! The ways to deal roles to seats that are alike.

use smallvec::SmallVec;

use crate::base::{Budget, Result};
use crate::prob::Nat;
use crate::village::model::{RoleId, RoleSet};

/// A count for each role.
pub type Counts = SmallVec<[u32; 12]>;

/// The roles dealt to a cohort, each with its count.
pub type Hand = SmallVec<[(RoleId, u32); 2]>;

/// Visits each hand of `size` that can be taken from the `allowed` roles of `stock`.
pub fn each_hand(
    stock: &Counts,
    allowed: RoleSet,
    size: u32,
    visit: &mut dyn FnMut(&Hand) -> Result<()>,
) -> Result<()> {
    let stock = (0..).zip(stock.iter().copied());
    let stock: SmallVec<[_; 12]> =
        stock.filter(|&(role, left)| left > 0 && allowed.contains(role)).collect();
    extend(&mut Hand::new(), &stock, size, visit)
}

fn extend(
    hand: &mut Hand,
    stock: &[(RoleId, u32)],
    size: u32,
    visit: &mut dyn FnMut(&Hand) -> Result<()>,
) -> Result<()> {
    if size == 0 {
        return visit(hand);
    }
    let Some((&(role, left), rest)) = stock.split_first() else { return Ok(()) };
    let fewest = size.saturating_sub(rest.iter().map(|(_, left)| left).sum());
    for count in (fewest.max(1)..=left.min(size)).rev() {
        hand.push((role, count));
        extend(hand, rest, size - count, visit)?;
        hand.pop();
    }
    if fewest == 0 { extend(hand, rest, size, visit) } else { Ok(()) }
}

/// In how many ways the hand can fall on its seats.
pub fn arrangements(hand: &Hand, budget: &Budget) -> Result<Nat> {
    let mut ways = Nat::ONE;
    let mut seats = 0;
    for &(_, count) in hand {
        let fewer = count.min(seats);
        seats += count;
        if fewer > 0 {
            budget.spend((fewer as usize).saturating_mul(fewer as usize / 64 + 1))?;
            ways *= product(seats - fewer + 1, seats) / product(1, fewer);
        }
    }
    Ok(ways)
}

/// Of `low..=high`, in halves so that the big factors are of a size.
fn product(low: u32, high: u32) -> Nat {
    if low == high {
        return low.into();
    }
    let middle = low.midpoint(high);
    product(low, middle) * product(middle + 1, high)
}

/// How many of the roles of some sets the seats that are still to be dealt can take. A stock that
/// fails one of these leads to no deal.
pub struct Quotas {
    sets: Vec<RoleSet>,
    /// For each step and set: the seats from there on that must hold one of its roles, and that may.
    ranges: Vec<SmallVec<[(u32, u32); 16]>>,
}

impl Quotas {
    /// `seats` has, for each step that deals, the roles that it may deal and to how many.
    pub fn new(seats: Vec<Option<(RoleSet, u32)>>) -> Self {
        let bounds = || seats.iter().flatten().map(|&(roles, _)| roles);
        let singles =
            bounds().fold(RoleSet::EMPTY, |all, roles| all | roles).iter().map(RoleSet::one);
        let mut sets: Vec<_> = bounds().chain(singles).collect();
        sets.sort_unstable_by_key(|&roles| (roles.len(), roles));
        sets.dedup();
        let mut ranges = vec![SmallVec::from_elem((0, 0), sets.len()); seats.len() + 1];
        for (depth, seats) in seats.iter().enumerate().rev() {
            ranges[depth] = ranges[depth + 1].clone();
            let (roles, count) = seats.unwrap_or_default();
            for (set, (must, may)) in sets.iter().zip(&mut ranges[depth]) {
                *must += if set.holds(roles) { count } else { 0 };
                *may += if set.meets(roles) { count } else { 0 };
            }
        }
        Self { sets, ranges }
    }

    pub fn can_be_met(&self, depth: usize, stock: &Counts) -> bool {
        self.sets.iter().zip(&self.ranges[depth]).all(|(set, &(must, may))| {
            (must..=may).contains(&set.iter().map(|role| stock[usize::from(role)]).sum())
        })
    }
}

/// The roles of which any are left.
pub fn in_stock(stock: &Counts) -> RoleSet {
    (0..).zip(stock).filter(|(_, left)| **left > 0).map(|(role, _)| role).collect()
}
