//! What names stand for, and what to say of one that stands for nothing.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Constant, FunctionId, LetId, Query, Register};
use crate::base::{Error, Span, nearest};
use crate::text::{Message, msg};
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
        self.0.keys().map(|name| &**name).filter(|&name| name != super::log::LOG)
    }

    pub(super) fn get(&self, name: &str) -> Option<&Binding> {
        self.0.get(name).map(|entry| &entry.0)
    }

    pub(super) fn set(&mut self, name: &str, binding: Binding, span: Span) {
        self.0.insert(name.into(), (binding, span));
    }

    pub(super) fn roles(&self) -> impl Iterator<Item = &Role> {
        self.0.iter().filter_map(|(name, (binding, _))| match binding {
            Binding::Constant(Constant::Role(role)) if *role.name == **name => Some(&**role),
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
    Error::mistake(msg!("defined-twice", name = quoted(name)))
        .label(second, msg!("defined-twice-again"))
        .label(first, msg!("defined-twice-first"))
        .with_hint(msg!("defined-twice-hint"))
}

pub(super) fn unknown<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Error {
    if name == "holders" {
        return Error::mistake(msg!("holders-is-secret")).with_hint(msg!("holders-is-secret-hint"));
    }
    let hint = if PUBLIC_NAMES.contains(&name) {
        Some(msg!("plan-name-hint", name = name))
    } else {
        dice_hint(name).or_else(|| other_word(name))
    };
    let hint = hint.or_else(|| {
        nearest(name, known).map(|near| msg!("nearest-name-hint", name = format!("`{near}`")))
    });
    let error = Error::mistake(msg!("unknown-name", name = quoted(name)));
    error.with_hint(hint.unwrap_or(msg!("unknown-name-hint")))
}

/// For `nd10`.
fn dice_hint(name: &str) -> Option<Message> {
    let (count, sides) = name.rsplit_once(['d', 'D'])?;
    let is_die =
        !count.is_empty() && !sides.is_empty() && sides.bytes().all(|byte| byte.is_ascii_digit());
    (is_die && name.len() < 40).then(|| msg!("named-dice-count-hint", count = count, sides = sides))
}

/// For what other tools call things.
fn other_word(name: &str) -> Option<Message> {
    Some(match name {
        "p" | "Pr" | "prob" | "probability" | "chance" => {
            msg!("other-word-chance")
        }
        "avg" | "average" | "E" | "expect" => msg!("other-word-mean"),
        "std" | "stdev" | "stddev" => msg!("other-word-deviation"),
        "print" | "output" | "show" => msg!("other-word-print"),
        "length" | "size" => msg!("other-word-length"),
        "range" => msg!("other-word-range"),
        "random" | "rand" | "choice" => {
            msg!("other-word-random")
        }
        "werewolf" | "mafia" => msg!("other-word-wolf"),
        _ => return None,
    })
}
