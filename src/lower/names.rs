//! What names stand for, and what to say of one that stands for nothing.

use std::rc::Rc;

use rpds::{RedBlackTreeMap, RedBlackTreeSet, Vector};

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
pub struct Scope {
    entries: Vector<(Rc<str>, Binding, Span)>,
    places: RedBlackTreeMap<Rc<str>, usize>,
    /// The places of the names that have ever been a role's.
    roles: RedBlackTreeSet<usize>,
}

impl Scope {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries().map(|entry| entry.0).filter(|&name| name != super::log::LOG)
    }

    pub fn has(&self, name: &str) -> bool {
        self.places.contains_key(name)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (&str, &Binding, Span)> {
        self.entries.iter().map(|(name, binding, span)| (&**name, binding, *span))
    }

    /// With the place of its definition.
    pub(super) fn entry(&self, name: &str) -> Option<(&Binding, Span)> {
        let (_, binding, span) = &self.entries[*self.places.get(name)?];
        Some((binding, *span))
    }

    pub(super) fn get(&self, name: &str) -> Option<&Binding> {
        Some(self.entry(name)?.0)
    }

    pub(super) fn set(&mut self, name: &str, binding: Binding, span: Span) {
        let place = self.places.get(name).copied().unwrap_or(self.entries.len());
        if matches!(binding, Binding::Constant(Constant::Role(_))) {
            self.roles.insert_mut(place);
        }
        let entry = (Rc::from(name), binding, span);
        if place < self.entries.len() {
            self.entries.set_mut(place, entry);
        } else {
            self.places.insert_mut(Rc::clone(&entry.0), place);
            self.entries.push_back_mut(entry);
        }
    }

    pub(super) fn take_in(&mut self, other: &Scope) {
        other.entries().for_each(|(name, binding, span)| self.set(name, binding.clone(), span));
    }

    pub(super) fn only(&self, is_kept: impl Fn(&str, &Binding) -> bool) -> Scope {
        let mut kept = Scope::default();
        let entries = self.entries().filter(|(name, binding, _)| is_kept(name, binding));
        entries.for_each(|(name, binding, span)| kept.set(name, binding.clone(), span));
        kept
    }

    pub(super) fn roles(&self) -> impl Iterator<Item = &Role> {
        self.roles.iter().filter_map(|&place| match &self.entries[place] {
            (name, Binding::Constant(Constant::Role(role)), _) if *role.name == **name => {
                Some(&**role)
            }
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
