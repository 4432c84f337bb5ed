//! What a village needs to know of a plan. The evaluator supplies the expressions in its orders.

use super::{Reading, Role, SeatName, Verb};
use crate::base::{Error, Result, Span};
use crate::text::msg;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum OrderKind {
    /// Groups of roles. None at all is `call nothing`.
    Call(Vec<Vec<Role>>),
    /// One group of roles. None at all is `fake nothing`.
    Fake(Vec<Role>),
    Report(Reading),
    Aim {
        verb: Verb,
        best: bool,
    },
    /// Such as `lynch nobody`.
    Spare(Verb),
}

impl OrderKind {
    /// The word that starts the order.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Call(_) => "call",
            Self::Fake(_) => "fake",
            Self::Report(_) => "report",
            Self::Aim { verb, .. } | Self::Spare(verb) => verb.word(),
        }
    }

    pub fn verb(&self) -> Option<Verb> {
        match self {
            Self::Aim { verb, .. } | Self::Spare(verb) => Some(*verb),
            _ => None,
        }
    }

    /// Refuses `holders` in an order that is the town's alone.
    pub fn check_holders(&self) -> Result<()> {
        let is_the_wolves = |verb: Verb| verb == Verb::Bite || verb.is_each_teams();
        if matches!(self, Self::Fake(_) | Self::Report(_)) || self.verb().is_some_and(is_the_wolves)
        {
            return Ok(());
        }
        Err(Error::mistake(msg!("order-peeks", order = self.word()))
            .with_hint(msg!("order-peeks-hint")))
    }

    /// The roles that a call or a fake names.
    pub fn roles(&self) -> impl Iterator<Item = &Role> {
        let groups = match self {
            Self::Call(groups) => groups.as_slice(),
            Self::Fake(group) => std::slice::from_ref(group),
            _ => &[],
        };
        groups.iter().flatten()
    }
}

/// Which public names the expressions of an order mention.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reads {
    pub day: bool,
    pub peace: bool,
    pub alive: bool,
    pub greys: bool,
    pub accused: bool,
    pub suspects: bool,
    pub claimants: bool,
    pub proven: bool,
    pub holders: bool,
}

impl Reads {
    pub fn union(self, other: Reads) -> Reads {
        Reads {
            day: self.day || other.day,
            peace: self.peace || other.peace,
            alive: self.alive || other.alive,
            greys: self.greys || other.greys,
            accused: self.accused || other.accused,
            suspects: self.suspects || other.suspects,
            claimants: self.claimants || other.claimants,
            proven: self.proven || other.proven,
            holders: self.holders || other.holders,
        }
    }

    /// Whether any of them is a list of seats.
    pub fn seats(self) -> bool {
        Reads { day: false, peace: false, ..self } != Reads::default()
    }

    /// Whether it takes reasoning about every history that the public events allow.
    pub fn needs_knowledge(self) -> bool {
        self.suspects || self.proven
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    pub kind: OrderKind,
    /// Whether it has a `by`.
    pub has_actors: bool,
    /// Whether it has an `if`.
    pub has_condition: bool,
    pub reads: Reads,
    pub span: Span,
}

/// What an order may see. Only the parts that the order reads need be filled in.
/// A role that is missing from a list of roles has no seats.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct View {
    pub day: usize,
    pub peace: bool,
    pub alive: Vec<SeatName>,
    pub greys: Vec<SeatName>,
    pub accused: Vec<SeatName>,
    pub suspects: Vec<SeatName>,
    pub claimants: Vec<(Role, Vec<SeatName>)>,
    pub proven: Vec<(Role, Vec<SeatName>)>,
    pub holders: Vec<(Role, Vec<SeatName>)>,
}

/// Orders are told apart by their index in `orders`. Each answer depends on the view alone.
pub trait Plan {
    fn orders(&self) -> &[Order];

    /// Every string that the orders could use as a seat without taking it from the view.
    fn mentioned_seats(&self) -> &[SeatName];

    /// False if swapping two seats that are not mentioned, all through a view, can only swap them
    /// in the answers. True if the orders might tell them apart, as `greys[1]` does.
    fn tells_seats_apart(&self) -> bool;

    /// The order's `if`. Only for an order that has one.
    fn holds(&mut self, order: usize, view: &View) -> Result<bool>;

    /// Only for `OrderKind::Aim`. It may name a seat twice, or one that does not exist.
    fn targets(&mut self, order: usize, view: &View) -> Result<Vec<SeatName>>;

    /// The order's `by`. Only for an order that has one.
    fn actors(&mut self, order: usize, view: &View) -> Result<Vec<SeatName>>;
}

/// Leaves every decision open.
pub struct NoPlan;

impl Plan for NoPlan {
    fn orders(&self) -> &[Order] {
        &[]
    }

    fn mentioned_seats(&self) -> &[SeatName] {
        &[]
    }

    fn tells_seats_apart(&self) -> bool {
        false
    }

    fn holds(&mut self, _: usize, _: &View) -> Result<bool> {
        Ok(false)
    }

    fn targets(&mut self, _: usize, _: &View) -> Result<Vec<SeatName>> {
        Ok(Vec::new())
    }

    fn actors(&mut self, _: usize, _: &View) -> Result<Vec<SeatName>> {
        Ok(Vec::new())
    }
}
