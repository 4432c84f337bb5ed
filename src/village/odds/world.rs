//! One state of a game that follows a plan.

use crate::village::infer::Known;
use crate::village::rules::Public;
use crate::village::state::CountedSeats;

/// All that the rest of a game depends on, but the day and the phase.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct World {
    pub seats: CountedSeats,
    pub public: Public,
    pub known: Known,
}
