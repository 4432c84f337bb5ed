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
