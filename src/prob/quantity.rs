//! A number that is exact, or says that it is not.

use super::Ratio;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Quantity {
    Exact(Ratio),
    /// The true value is proven to lie between the ends, both included. `None` is an open end.
    Interval {
        low: Option<Ratio>,
        high: Option<Ratio>,
    },
}
