//! What `advise`, `strategy` and `review` find. Every worth is the town's chance, and is proven.

use crate::prob::{Quantity, Ratio};
use crate::text::{Message, msg};

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// Of the position.
    pub worth: Quantity,
    /// Best first. There are none at night, or once the game is over.
    pub moves: Vec<AdvisedMove>,
    pub verdict: Verdict,
}

impl Advice {
    /// `None` where it would only speak of the order of a single move.
    pub fn verdict_in_words(&self) -> Option<Message> {
        let is_about_order =
            matches!(self.verdict, Verdict::OrderProven | Verdict::BestProven | Verdict::Unproven);
        (self.moves.len() > 1 || !is_about_order).then(|| self.verdict.sentence())
    }
}

/// One move, or several that are alike.
#[derive(Clone, Debug, PartialEq)]
pub struct AdvisedMove {
    pub label: Message,
    /// If it is a lynch, the named seats that it stands for.
    pub lynch: Vec<String>,
    /// With no upper end where no ceiling is proven.
    pub worth: Quantity,
}

/// The most that the figures prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    ForcedWin,
    ForcedLoss,
    OrderProven,
    BestProven,
    Unproven,
    /// The work ended before the floors could mean much.
    TooWeak,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedDay {
    pub day: usize,
    /// `None` if the town passed.
    pub lynched: Option<String>,
    pub worth: Quantity,
    pub best: Quantity,
    /// The move with the best floor.
    pub best_move: Message,
    /// What the lynch cost. Its lower end is above zero only if a loss is proven.
    pub loss: Quantity,
    pub is_too_weak: bool,
}

impl ReviewedDay {
    /// The exact loss, or else the least that it is, if that is anything.
    pub fn proven_loss(&self) -> Option<Quantity> {
        if let Quantity::Exact(_) = self.loss {
            return Some(self.loss.clone());
        }
        let least = self.loss.low().filter(|least| !least.is_zero())?;
        Some(Quantity::between(Some(least.clone()), None))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Strategy {
    /// What the plan wins against the best replies, as it is told here.
    pub floor: Quantity,
    pub is_too_weak: bool,
    /// The turns refer to seats by their places in this list.
    pub seats: Vec<Message>,
    /// For each of `seats`, the name that the user gave it.
    pub names: Vec<Option<String>>,
    /// The first is the start. There are none if there is nothing to play for.
    pub turns: Vec<Turn>,
}

impl Strategy {
    /// What is left when the work has found no plan.
    pub fn none() -> Self {
        let (seats, names, turns) = Default::default();
        let floor = unproven_worth();
        Self { floor, is_too_weak: true, seats, names, turns }
    }
}

/// Of a position that nothing has been proven about.
pub fn unproven_worth() -> Quantity {
    Quantity::Interval { low: Some(Ratio::ZERO), high: None }
}

/// One point at which the town acts, or waits to hear.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub day: usize,
    pub at_night: bool,
    /// `None` where the town only waits to hear.
    pub decides: Option<Decides>,
    pub choices: Vec<Choice>,
    /// What may be seen next, but for what ends the game.
    pub cases: Vec<Case>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decides {
    /// A call, or else the lynch.
    Day,
    Shot,
    Night,
}

/// For each seat in a text, the seat that takes its part.
pub type Exchange = Vec<usize>;

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub chance: Ratio,
    /// Empty if there is nothing to do.
    pub label: Message,
    /// The label for a reader who has drawn the lot already.
    pub without_lot: Message,
    pub orders: Vec<Act>,
    /// A lot picks one of these, and all that follows is read with the seats exchanged so.
    pub lots: Vec<Exchange>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub label: Message,
    /// With the night orders that it depends on.
    pub seen: Vec<Act>,
    /// The exchanges that give the cases like it, which are played in the same way.
    pub alike: Vec<Exchange>,
    pub then: Then,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Then {
    /// That turn, read with the seats exchanged so.
    Turn { turn: usize, exchange: Exchange, exchange_in_words: Option<Message> },
    /// The plan goes on, and is not told.
    Folded,
    /// The plan counts on nothing from here.
    GivenUp,
}

/// An order or an event, as data.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Act {
    pub kind: &'static str,
    pub by: Option<usize>,
    pub at: Option<usize>,
    pub roles: Vec<String>,
    /// The night of a result, or the rank of an order among those to one seat.
    pub number: usize,
}

impl Verdict {
    pub fn sentence(self) -> Message {
        match self {
            Self::ForcedWin => msg!("advice-forced-win"),
            Self::ForcedLoss => msg!("advice-forced-loss"),
            Self::OrderProven => msg!("advice-order-proven"),
            Self::BestProven => msg!("advice-best-proven"),
            Self::Unproven => msg!("advice-unproven"),
            Self::TooWeak => msg!("advice-too-weak"),
        }
    }
}
