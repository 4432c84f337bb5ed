//! What names stand for, and what to say of one that stands for nothing.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Constant, FunctionId, LetId, Query, Register};
use crate::base::{Error, Span, nearest};
use crate::village::Role;

/// What an order may read, in the order in which its functions take them.
pub const PUBLIC_NAMES: [&str; 9] =
    ["day", "peace", "alive", "greys", "accused", "suspects", "claimants", "proven", "holders"];

#[derive(Clone, Debug, PartialEq)]
pub enum Binding {
    Local(FunctionId, Register),
    Let(LetId),
    Function(FunctionId),
    Constant(Constant),
    Query(Query),
    /// The loop behind `fold`, which only the library can name.
    FoldLoop,
}

/// The top-level names of a file, in the order of their definitions.
#[derive(Clone, Debug, Default)]
pub struct Scope(pub(super) IndexMap<Rc<str>, (Binding, Span), FxBuildHasher>);

impl Scope {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|name| &**name)
    }

    pub(super) fn get(&self, name: &str) -> Option<&Binding> {
        self.0.get(name).map(|entry| &entry.0)
    }

    pub(super) fn set(&mut self, name: &str, binding: Binding, span: Span) {
        self.0.insert(name.into(), (binding, span));
    }

    pub(super) fn roles(&self) -> impl Iterator<Item = &Role> {
        self.0.iter().filter_map(|(name, (binding, _))| match binding {
            Binding::Constant(Constant::Role(role)) if role.name == *name => Some(&**role),
            _ => None,
        })
    }
}

pub fn quoted(name: &str) -> String {
    const LONGEST: usize = 40;
    match name.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("`{}…`", &name[..end]),
        None => format!("`{name}`"),
    }
}

pub(super) fn defined_twice(name: &str, first: Span, second: Span) -> Error {
    Error::mistake(format!("{} is defined twice", quoted(name)))
        .label(second, "again here")
        .label(first, "first here")
        .with_hint("a name keeps its meaning, so give one of the two another name")
}

pub(super) fn unknown<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    if name == "holders" {
        return Error::mistake("only the wolves know who holds their roles, and only in their own orders").with_hint(
            "`holders` works in `bite`, `fake` and `report` orders; a function called from one can take it as an argument",
        );
    }
    let hint = if PUBLIC_NAMES.contains(&name) {
        Some(format!(
            "`{name}` exists only inside the orders of a plan; a function called from one can take it as an argument"
        ))
    } else {
        dice_hint(name).or_else(|| other_word(name).map(str::to_owned))
    };
    let hint = hint.or_else(|| nearest(name, known).map(|near| format!("did you mean `{near}`?")));
    let error = Error::mistake(format!("nothing is called {}", quoted(name)));
    error.with_hint(hint.unwrap_or_else(|| {
        "define it with `let` or `fn`, or put it in quotes if it is text, such as a seat".into()
    }))
}

/// For `nd10`.
fn dice_hint(name: &str) -> Option<String> {
    let (count, sides) = name.rsplit_once(['d', 'D'])?;
    let is_die =
        !count.is_empty() && !sides.is_empty() && sides.bytes().all(|byte| byte.is_ascii_digit());
    (is_die && name.len() < 40)
        .then(|| format!("a count of dice that is a name goes in parentheses: `({count})d{sides}`"))
}

/// For what other tools call things.
fn other_word(name: &str) -> Option<&'static str> {
    Some(match name {
        "p" | "Pr" | "prob" | "probability" | "chance" => {
            "the chance of something is `P(...)`, with a capital"
        }
        "avg" | "average" | "E" | "expect" => "an average is `mean(...)`",
        "std" | "stdev" | "stddev" => "the standard deviation is `sd(...)`",
        "print" | "output" | "show" => "an expression on a line of its own is shown",
        "length" | "size" => "the number of members is `len(...)`",
        "range" => "the numbers from 1 to 6 are `1..6`",
        "random" | "rand" | "choice" => {
            "`pick(list)` takes one member at random, and `flip(p)` is true with chance p"
        }
        "werewolf" | "mafia" => "the role is `wolf`, and its team is `wolves`",
        _ => return None,
    })
}
