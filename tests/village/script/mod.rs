//! Roles, villages and plans as plain data, which display as wolf source.

mod plan;
mod role;
mod village;

use std::fmt::{self, Display, Formatter};

pub use plan::{Act, Condition, List, Order, Verb};
pub use role::{BUILT_IN, Role, Team, either};
pub use village::{Fact, Line, Name, Rule, Seats, Village};

#[derive(Clone)]
pub struct Game {
    pub village: Village,
    pub plan: Vec<Order>,
}

/// Defines the village as `v` and the plan as `p`.
impl Display for Game {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}", self.village)?;
        writeln!(out, "fn nth(xs, n) = if len(xs) < n {{ [] }} else {{ [xs[n]] }}")?;
        writeln!(out, "let p = plan {{")?;
        self.plan.iter().try_for_each(|order| writeln!(out, "  {order}"))?;
        writeln!(out, "}}")
    }
}
