//! What the rules ask of whoever runs them.

use smallvec::SmallVec;

use super::{Choice, Public};
use crate::base::Result;
use crate::village::model::{Call, Event, Power, Reading, RoleId, RoleSet, Verb};

/// The number of one seat, which holds until the phase ends.
pub type Seat = usize;

pub type SeatList = SmallVec<[Seat; 6]>;

/// The seats of one game, however they are stored.
pub trait State {
    fn role(&self, seat: Seat) -> RoleId;

    fn claim(&self, seat: Seat) -> RoleSet;

    /// The roles of the living, each with a number of seats. A role may come more than once.
    fn living(&self) -> impl Iterator<Item = (RoleId, usize)>;

    /// The living who hold one of these roles.
    fn holders(&mut self, roles: RoleSet) -> SeatList;

    /// Those who were dead when play started.
    fn dead(&mut self) -> SeatList;

    /// The dead seat whose shot comes next.
    fn armed(&self) -> Option<Seat>;

    fn has_looked(&self, actor: Seat, seat: Seat) -> bool;

    /// Whether the actor picked the seat last night, and may not repeat.
    fn is_barred(&self, actor: Seat, seat: Seat) -> bool;

    /// How many uses of a limited ability are gone.
    fn spent(&self, actor: Seat, verb: Verb) -> u8;
}

/// A result that a claimant has yet to give.
#[derive(Clone, Copy, Debug)]
pub struct Owed {
    pub night: u8,
    /// The seat that he looked at or pretended to, or that was lynched.
    pub target: Option<Seat>,
}

/// Settles what the rules leave to chance or to a player, and keeps the state by the events.
pub trait Resolver {
    type State: State;

    fn state(&mut self) -> &mut Self::State;

    fn public(&mut self) -> &mut Public;

    fn emit(&mut self, event: Event) -> Result<()>;

    /// A legal target, or nobody.
    fn target(&mut self, choice: Choice) -> Result<Option<Seat>>;

    /// Whether a secret target is this seat, given that it is none of `ruled_out`. Asking no more
    /// than this leaves the target open, which spares a fork for each seat that it could be.
    fn is_target(&mut self, choice: Choice, seat: Seat, ruled_out: &[Seat]) -> Result<bool>;

    /// The seers whose looks can matter, and the liars who pretend to look.
    fn lookers(&mut self) -> SeatList;

    /// The number that tonight's looks are remembered by.
    fn night_number(&self) -> Result<u8>;

    /// The town's next call, if it makes one.
    fn call(&mut self) -> Result<Option<Call>>;

    /// The seats whose claim the call changes, each with one of `Call::answers`.
    fn answers(&mut self, call: &Call) -> Result<Vec<(Seat, RoleSet)>>;

    /// The living claimants whose reports can matter.
    fn speakers(&mut self) -> SeatList;

    fn owed(&mut self, speaker: Seat, power: Power) -> Result<SmallVec<[Owed; 2]>>;

    /// A liar's result, which is one of `allowed`, and the target that he names.
    fn lie(
        &mut self,
        speaker: Seat,
        owed: Owed,
        allowed: &[Reading],
    ) -> Result<(Reading, Option<Seat>)>;
}
