//! Values in the words of messages.

use super::{Shape, Value};
use crate::base::Error;
use crate::lower::TruthFor;

impl Value {
    /// With its article.
    pub fn kind(&self) -> &'static str {
        match self {
            Value::Number(_) | Value::Interval(_) | Value::Formula(_) => "a number",
            Value::Truth(_) => "a truth",
            Value::Text(_) => "a string",
            Value::Role(_) => "a role",
            Value::Team(_) => "a team",
            Value::Builtin(_) => "a function",
            Value::Village(_) => "a village",
            Value::Hand(_) | Value::Pool(..) => "a pool of dice",
            Value::Deal(..) => "a record",
            Value::Bundle(bundle) => match bundle.shape() {
                Shape::List => "a list",
                Shape::Record(_) => "a record",
                Shape::Function(_) | Shape::Lookup => "a function",
                Shape::Test(_) => "a test",
                Shape::Plan(_) => "a plan",
                Shape::Pending(_) => "a value",
            },
            Value::Nothing | Value::Cursor(..) | Value::Choice(..) | Value::Marker(..) => "a value",
        }
    }

    /// The error for finding this where `wanted` is needed.
    pub fn is_not(&self, wanted: &str) -> Error {
        let error = Error::mistake(format!("{wanted} is needed here, but this is {}", self.kind()));
        match self {
            _ if self.is_function() => error.with_hint("to get a function's result, call it, as in `attack()`"),
            Value::Truth(_) if wanted == "a number" => error
                .with_hint("`P(...)` gives the chance of a truth, `count` counts them, and `if c { 1 } else { 0 }` makes one a number"),
            Value::Village(_) if wanted == "a number" => error.with_hint("the town's chance in a village is `odds(...)`"),
            _ if self.as_list().is_some() && wanted == "a number" => error.with_hint("`sum(list)` adds up a list, and `pick(list)` takes one member"),
            _ => error,
        }
    }

    pub fn is_no_truth(&self, purpose: TruthFor) -> Error {
        let user = match purpose {
            TruthFor::If => "`if`",
            TruthFor::Logic => "each of `and`, `or` and `not`",
            TruthFor::Filter => "a test",
            TruthFor::Given => "`given`",
            TruthFor::Chance => "`P`",
            TruthFor::Assert => "`assert`",
            TruthFor::Members => "each member given to `any` or `all`",
        };
        let error =
            Error::mistake(format!("{user} needs true or false, but this is {}", self.kind()));
        match purpose {
            TruthFor::Chance if self.is_numeric() => {
                error.with_hint("compare it, as in `P(2d6 >= 7)`, or ask for `mean(...)`")
            }
            TruthFor::Logic if self.is_numeric() => error.with_hint(
                "write each comparison in full, or test for several values with `x in [5, 6]`",
            ),
            _ if self.is_numeric() => error.with_hint("compare it with something, as in `x > 0`"),
            _ if self.is_function() => {
                error.with_hint("to get a function's result, call it, as in `hits()`")
            }
            _ if matches!(self, Value::Village(_)) => {
                error.with_hint("the town's chance in a village is `odds(...)`")
            }
            _ => error,
        }
    }
}
