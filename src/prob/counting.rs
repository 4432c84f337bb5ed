//! Factorials and binomial coefficients.

use super::Nat;

/// The product of the whole numbers above `low` up to `high`, in halves so that the long products are few.
pub fn product_above(low: usize, high: usize) -> Nat {
    if high.saturating_sub(low) <= 16 {
        return (low..high).map(|before| Nat::from(before + 1)).product();
    }
    let middle = low.midpoint(high);
    product_above(low, middle) * product_above(middle, high)
}

pub fn binomial(from: usize, taken: usize) -> Nat {
    let Some(left) = from.checked_sub(taken) else { return Nat::ZERO };
    let fewer = taken.min(left);
    product_above(from - fewer, from) / product_above(0, fewer)
}
