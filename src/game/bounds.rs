//! How far the solver has come: the bounds on a value that it has proven so far.

use super::round::{Game, Move, Next, NodeId};
use super::scalar::Scalar;
use super::solver::{Solver, normalised};
use super::transitions::{Belief, mass};
use crate::prob::Ratio;
use crate::text::{Message, msg};

/// How many public choices deep the bounds look for news. It keeps them instant.
const LOOK_AHEAD: usize = 3;

/// `seen` counts positions.
pub fn progress(low: &Ratio, high: &Ratio, seen: usize) -> Message {
    let (low, high) = ((low.approx() * 1e3).floor() / 10.0, (high.approx() * 1e3).ceil() / 10.0);
    msg!("progress-solving", low = format!("{low:.1}"), high = format!("{high:.1}"), seen = seen)
}

impl<G: Game> Solver<'_, G> {
    /// The least and the most that the whole game is worth. It starts no work, so it cannot be stopped.
    pub fn bounds(&self) -> (Ratio, Ratio) {
        self.bounds_at(Self::FIRST, &self.start, LOOK_AHEAD)
    }

    pub(super) fn report_progress(&self) {
        let (low, high) = self.bounds();
        self.budget.progress(progress(&low, &high, self.expanded));
    }

    fn bounds_at(&self, node: NodeId, reach: &Belief<Ratio>, depth: usize) -> (Ratio, Ratio) {
        let Some(node) = self.nodes.get(node).filter(|_| !reach.is_empty()) else {
            return (Ratio::ZERO, mass(reach));
        };
        let (belief, whole) = normalised(reach);
        let (mut low, high) =
            (node.bounds.lower_bound(reach), node.bounds.upper_bound(&belief).times(&whole));
        let table = node.table.as_ref().filter(|it| it.is_public_choice() && depth > 0);
        let Some(table) = table.filter(|_| low < high) else { return (low, high) };
        let mut most = Ratio::ZERO;
        for (option, exits) in table.options.iter().enumerate() {
            let mut sums = (Ratio::ZERO, Ratio::ZERO);
            for (exit, reach) in exits.clone().zip(table.carry(reach, &Move::public(option), &[])) {
                let (low, high) = match table.exits[exit] {
                    Next::Open(next) => self.bounds_at(next, &reach, depth - 1),
                    _ => (mass(&reach), mass(&reach)),
                };
                sums = (sums.0 + low, sums.1 + high);
            }
            (low, most) = (low.max(sums.0), most.max(sums.1));
        }
        (low, high.min(most))
    }
}
