//! Values in the words of messages.

use super::{Shape, Value};
use crate::base::Error;
use crate::eval::ops::still_unknown;
use crate::lower::TruthFor;
use crate::text::{Message, msg};

impl Value {
    /// With its article.
    pub fn kind(&self) -> Message {
        match self {
            Value::Number(_) | Value::Interval(_) | Value::Formula(_) => msg!("kind-number"),
            Value::Truth(_) => msg!("kind-truth"),
            Value::Text(_) => msg!("kind-string"),
            Value::Role(_) => msg!("kind-role"),
            Value::Team(_) => msg!("kind-team"),
            Value::Builtin(_) => msg!("kind-function"),
            Value::Village(_) => msg!("kind-village"),
            Value::Hand(_) | Value::Pool(..) => msg!("kind-pool"),
            Value::Deal(..) => msg!("kind-record"),
            Value::Bundle(bundle) => match bundle.shape() {
                Shape::List => msg!("kind-list"),
                Shape::Record(_) => msg!("kind-record"),
                Shape::Function(_) | Shape::Lookup => msg!("kind-function"),
                Shape::Test(_) => msg!("kind-test"),
                Shape::Plan(_) => msg!("kind-plan"),
                Shape::Pending(_) | Shape::Counter(_) => msg!("kind-value"),
                Shape::Unknown(_) | Shape::UnknownFlip(_) => msg!("kind-number"),
            },
            Value::Nothing
            | Value::Cursor(..)
            | Value::Choice(..)
            | Value::Marker(..)
            | Value::Reading(..) => {
                msg!("kind-value")
            }
        }
    }

    /// The error for finding this where `wanted` is needed.
    pub fn is_not(&self, wanted: impl Into<Message>) -> Error {
        let wanted = wanted.into();
        let wants_number = wanted == msg!("kind-number");
        let error = Error::mistake(msg!("wrong-kind", wanted = wanted, kind = self.kind()));
        match self {
            _ if self.is_unsolved() => still_unknown(),
            _ if self.is_function() => error.with_hint(msg!("call-it-hint")),
            Value::Truth(_) if wants_number => error.with_hint(msg!("truth-is-no-number-hint")),
            Value::Village(_) if wants_number => error.with_hint(msg!("village-odds-hint")),
            _ if self.as_list().is_some() && wants_number => {
                error.with_hint(msg!("list-is-no-number-hint"))
            }
            _ => error,
        }
    }

    pub fn is_no_truth(&self, purpose: TruthFor) -> Error {
        let user = match purpose {
            TruthFor::If => Message::verbatim("`if`"),
            TruthFor::Logic => msg!("truth-for-logic"),
            TruthFor::Filter => msg!("kind-test"),
            TruthFor::Given => Message::verbatim("`given`"),
            TruthFor::Chance => Message::verbatim("`P`"),
            TruthFor::Assert => Message::verbatim("`assert`"),
            TruthFor::Members => msg!("truth-for-members"),
        };
        let error = Error::mistake(msg!("needs-a-truth", user = user, kind = self.kind()));
        match purpose {
            _ if self.is_unsolved() => still_unknown(),
            TruthFor::Chance if self.is_numeric() => {
                error.with_hint(msg!("chance-of-a-number-hint"))
            }
            TruthFor::Logic if self.is_numeric() => error.with_hint(msg!("logic-on-a-number-hint")),
            _ if self.is_numeric() => error.with_hint(msg!("compare-it-hint")),
            _ if self.is_function() => error.with_hint(msg!("call-for-a-truth-hint")),
            _ if matches!(self, Value::Village(_)) => error.with_hint(msg!("village-odds-hint")),
            _ => error,
        }
    }
}
