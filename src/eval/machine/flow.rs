//! What an operation can see, and the ways in which it can stop short of a value.

use std::cell::Cell;

use smallvec::SmallVec;

use super::{CodeId, NodeId};
use crate::base::Error;
use crate::eval::value::{Change, Id, Value};
use crate::lower::{FunctionId, Register};
use crate::prob::Weight;

pub type Flow<T> = Result<T, Pause>;

/// An operation changes nothing before it pauses, so it can simply be run again.
pub enum Pause {
    Fork(Vec<Alternative>),
    /// A call must be worked out first. With it goes the logarithm of the chance of coming this far.
    Needs(NodeId, f32),
    /// For a walk that steps into calls.
    Enter(CodeId, Vec<Value>),
    Fails(Error),
}

pub struct Alternative {
    pub weight: Weight,
    pub changes: SmallVec<[(Id, Change); 1]>,
    pub then: Then,
}

pub enum Then {
    Retry,
    /// Puts a value in a register, then tries again.
    Store(Register, Value),
    Gives(Value),
    Jump(usize),
    Ends(Fate),
}

/// How a world can end without a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// Too unlikely to follow. It could have given anything.
    Lost,
    /// A `given` failed.
    Excluded,
    /// A loop of that function never ends.
    Endless(Option<FunctionId>),
}

impl Alternative {
    pub fn new(weight: Weight, then: Then) -> Self {
        Self { weight, changes: SmallVec::new(), then }
    }

    pub fn retries(&self) -> bool {
        matches!(self.then, Then::Retry | Then::Store(..))
    }

    pub fn changing(weight: Weight, id: Id, change: Change) -> Self {
        Self { weight, changes: [(id, change)].into(), then: Then::Retry }
    }
}

impl Pause {
    pub fn lost() -> Self {
        Pause::Fork(vec![Alternative::new(Weight::ONE, Then::Ends(Fate::Lost))])
    }

    /// The chance that the alternatives leave over is lost.
    pub fn partial(mut alternatives: Vec<Alternative>) -> Self {
        let rest = Weight::sum(alternatives.iter().map(|alternative| &alternative.weight)).rest();
        alternatives
            .extend((!rest.is_zero()).then(|| Alternative::new(rest, Then::Ends(Fate::Lost))));
        Pause::Fork(alternatives)
    }
}

impl From<Error> for Pause {
    fn from(error: Error) -> Self {
        Pause::Fails(error)
    }
}

/// The world as one operation sees it.
#[derive(Clone, Copy)]
pub struct Here<'a> {
    pub registers: &'a [Value],
    /// Where the running function's registers start. Those before it belong to its callers.
    pub base: usize,
    pub dying: &'a [Register],
    pub next_id: &'a Cell<Id>,
    pub weight: &'a Weight,
    pub function: Option<FunctionId>,
    /// Whether calls are stepped into.
    pub is_inline: bool,
}

impl<'a> Here<'a> {
    /// For work on closed values, which no world mentions.
    pub fn nowhere<T>(work: impl FnOnce(&Here) -> T) -> T {
        let (next_id, weight) = (&Cell::new(Id::MAX / 2), &Weight::ONE);
        work(&Here {
            registers: &[],
            base: 0,
            dying: &[],
            next_id,
            weight,
            function: None,
            is_inline: false,
        })
    }

    /// Whether the latent dies with this operation, which may then turn it into another.
    pub fn is_free(&self, id: Id) -> bool {
        self.survivors().all(|value| value.mentions(id) == 0)
    }

    /// The values with latents that outlive this operation.
    pub fn survivors(&self) -> impl Iterator<Item = &'a Value> {
        let survives =
            |at: usize| at.checked_sub(self.base).is_none_or(|own| !self.dying.contains(&own));
        self.registers
            .iter()
            .enumerate()
            .filter(move |(at, value)| value.is_open() && survives(*at))
            .map(|(_, value)| value)
    }

    pub fn mentions(&self, id: Id) -> usize {
        self.registers.iter().map(|value| value.mentions(id)).sum()
    }

    pub fn fresh_id(&self) -> Id {
        self.next_id.replace(self.next_id.get() + 1)
    }

    /// Brings closed values into the world, with new ids for their latents.
    pub fn adopt_all(&self, values: &mut [Value]) {
        let first = self.next_id.get();
        for value in values.iter_mut().filter(|value| value.is_open()) {
            value.rewrite(&mut |id| {
                self.next_id.set(self.next_id.get().max(first + id + 1));
                Some(Change::Renamed(first + id))
            });
        }
    }

    pub fn adopt(&self, mut value: Value) -> Value {
        self.adopt_all(std::slice::from_mut(&mut value));
        value
    }
}
