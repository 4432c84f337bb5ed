//! Values, some of which hold rolls that nobody has looked at yet.
//!
//! Such a roll is a *latent*: a distribution with an id. Two mentions of one id are one roll, and different
//! ids are independent. So independent rolls stay apart until an operation needs to know one of them.

mod bundle;
mod choice;
mod describe;
mod latent;
mod linear;

use std::cell::OnceCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub use bundle::{Bundle, Shape};
pub use choice::Choice;
pub use latent::{Change, Latent, renumber};
pub use linear::{Atom, Linear, Range, Roll};

use crate::dice::{Diagram, Hand, Stat, Throw, View};
use crate::lower::Builtin;
use crate::prob::{Number, Quantity};
use crate::village::{Role, SeatName, Team, Village};

pub type Id = u64;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Value {
    /// What a dead register holds.
    #[default]
    Nothing,
    Number(Number),
    Interval(Rc<Interval>),
    Truth(bool),
    Text(Rc<str>),
    Role(Rc<Role>),
    Team(Team),
    Builtin(Builtin),
    Village(Rc<Village>),
    Hand(Hand),
    Bundle(Rc<Bundle>),
    /// The members of a list from some place on.
    Cursor(Rc<Bundle>, usize),
    Choice(Id, Rc<Choice>),
    /// A number with at least one latent in it.
    Formula(Rc<Linear>),
    Pool(Id, Rc<Pool>),
    Reading(Id, Rc<Reading>),
    Deal(Id, Rc<Deal>),
    /// Lets a caller follow what becomes of a throw, and how many sources were put in front of its own.
    Marker(Id, Rc<Throw>, u32),
}

/// A number that is known only to lie in a range.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    pub quantity: Quantity,
    /// Whether it stands for the far tail of an unlimited roll. What such a range cannot settle is
    /// counted as unknown chance, where for any other it is an error.
    pub is_tail: bool,
}

#[derive(Debug)]
pub struct Pool {
    pub throw: Rc<Throw>,
    pub view: View,
    /// Its sum as a statistic, with the scale that makes that whole. `None` if the dice must be seen instead.
    pub sum: OnceCell<Option<(i64, Rc<Stat>)>>,
}

/// A value that depends on how a finite throw falls. Its leaves hold no latents.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Reading {
    pub throw: Rc<Throw>,
    pub diagram: Diagram<Value>,
}

/// A deal of which only some seats have been looked at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deal {
    pub village: Rc<Village>,
    pub known: Vec<(SeatName, Role)>,
}

impl Pool {
    pub fn new(throw: Rc<Throw>, view: View) -> Self {
        Self { throw, view, sum: OnceCell::new() }
    }

    /// A hand, if all its dice have been seen.
    pub fn into_value(self, id: Id) -> Value {
        self.view
            .hand(self.throw.sources())
            .map_or_else(|| Value::Pool(id, Rc::new(self)), Value::Hand)
    }
}

impl PartialEq for Pool {
    fn eq(&self, other: &Self) -> bool {
        self.throw == other.throw && self.view == other.view
    }
}

impl Eq for Pool {}

impl Hash for Pool {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.throw, &self.view).hash(state);
    }
}

impl Value {
    pub fn number(number: impl Into<Number>) -> Self {
        Value::Number(number.into())
    }

    /// Whether it holds a latent.
    #[inline]
    pub fn is_open(&self) -> bool {
        match self {
            Value::Choice(..)
            | Value::Formula(_)
            | Value::Pool(..)
            | Value::Reading(..)
            | Value::Deal(..)
            | Value::Marker(..) => true,
            Value::Bundle(bundle) | Value::Cursor(bundle, _) => bundle.is_open(),
            _ => false,
        }
    }

    /// Whether it is a number, or becomes one where a number is needed.
    pub fn is_numeric(&self) -> bool {
        matches!(
            self,
            Value::Number(_)
                | Value::Interval(_)
                | Value::Formula(_)
                | Value::Hand(_)
                | Value::Pool(..)
        )
    }

    pub fn is_pool(&self) -> bool {
        matches!(self, Value::Hand(_) | Value::Pool(..))
    }

    #[inline]
    pub fn shape(&self) -> Option<&Shape> {
        if let Value::Bundle(bundle) = self { Some(bundle.shape()) } else { None }
    }

    #[inline]
    pub fn items(&self) -> &[Value] {
        match self {
            Value::Bundle(bundle) => bundle.items(),
            Value::Cursor(list, next) => &list.items()[*next..],
            _ => &[],
        }
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        matches!(self.shape(), Some(Shape::List)).then(|| self.items())
    }

    pub fn field(&self, name: &str) -> Option<&Value> {
        let Some(Shape::Record(names)) = self.shape() else { return None };
        names.iter().position(|known| **known == *name).map(|at| &self.items()[at])
    }

    pub fn is_function(&self) -> bool {
        matches!(self, Value::Builtin(_))
            || matches!(self.shape(), Some(Shape::Function(_) | Shape::Lookup))
    }

    #[inline]
    pub fn is_pending(&self) -> bool {
        matches!(self.shape(), Some(Shape::Pending(_)))
    }

    fn depth(&self) -> usize {
        match self {
            Value::Bundle(bundle) | Value::Cursor(bundle, _) => bundle.depth(),
            Value::Choice(_, choice) => choice.depth(),
            _ => 0,
        }
    }

    /// Roughly how much memory it holds, in units of one small call.
    pub fn bulk(&self) -> usize {
        match self {
            Value::Number(number) => number.bits() / 256,
            _ => self.items().len() / 4,
        }
    }
}

impl From<Interval> for Value {
    fn from(interval: Interval) -> Self {
        match interval.quantity {
            Quantity::Exact(number) => Value::number(number),
            Quantity::Interval { .. } => Value::Interval(Rc::new(interval)),
        }
    }
}

impl From<Quantity> for Value {
    fn from(quantity: Quantity) -> Self {
        Interval { quantity, is_tail: false }.into()
    }
}
