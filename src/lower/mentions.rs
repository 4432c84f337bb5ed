//! What each name in a text was taken to mean, for editors and for `:save`.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::names::{PUBLIC_NAMES, Scope};
use super::writer::Writer;
use super::{LIBRARY, Program};
use crate::base::Span;
use crate::village::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Value,
    /// Where a role is named, perhaps in the plural or with capitals.
    Role,
    /// A roster string, which may name several roles.
    Roster,
    /// A line of a log, which may too.
    Log,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// A parameter, a loop's variable or a block's definition, which stands there.
    Local(Span),
    /// One of the names that every order may read.
    Public,
    /// A top-level definition, which stands there.
    Defined(Span),
    /// What the language itself calls so.
    BuiltIn(Rc<str>),
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub name: Rc<str>,
    /// It may take in brackets or quotes around the name.
    pub span: Span,
    pub place: Place,
    pub meaning: Meaning,
}

/// Each is kept once, though some expressions are lowered several times.
#[derive(Clone, Debug, Default)]
pub struct Mentions(BTreeMap<Span, Mention>);

impl Mentions {
    pub fn within(&self, span: Span) -> impl Iterator<Item = &Mention> {
        let point = |at| Span { start: at, end: at, ..span };
        self.0.range(point(span.start)..point(span.end)).map(|(_, mention)| mention)
    }

    fn add(&mut self, name: &str, span: Span, place: Place, meaning: Meaning) {
        if span.source != LIBRARY {
            self.0.entry(span).or_insert(Mention { name: name.into(), span, place, meaning });
        }
    }
}

impl Program {
    /// Those of all that has been lowered since the last call.
    pub fn take_mentions(&mut self) -> Mentions {
        std::mem::take(&mut self.mentions)
    }
}

impl Scope {
    fn meaning(&self, name: &str) -> Meaning {
        match self.entry(name) {
            Some((_, span)) => Meaning::Defined(span),
            None => Meaning::BuiltIn(name.into()),
        }
    }

    fn meaning_of_role(&self, role: &Role) -> Meaning {
        match self.roles().any(|own| own.name == role.name) {
            true => self.meaning(&role.name),
            false => Meaning::BuiltIn(Rc::from(&*role.name)),
        }
    }
}

impl Writer<'_> {
    /// Also for a word of the language that a definition of the same name would beat.
    pub fn mention(&mut self, name: &str, span: Span) {
        let meaning = match self.locals.iter().rev().find(|local| *local.name == *name) {
            // An order's names are declared by no text, and so are given the place of all that may read them.
            Some(local) if PUBLIC_NAMES.contains(&name) && local.span.contains(span) => {
                Meaning::Public
            }
            Some(local) => Meaning::Local(local.span),
            None if name == super::log::LOG => return,
            None => self.scope.meaning(name),
        };
        self.program.mentions.add(name, span, Place::Value, meaning);
    }

    pub fn mention_role(&mut self, word: &str, span: Span, role: &Role) {
        self.program.mentions.add(word, span, Place::Role, self.scope.meaning_of_role(role));
    }

    pub fn mention_roster(&mut self, text: &str, span: Span) {
        self.program.mentions.add(text, span, Place::Roster, Meaning::BuiltIn("roster".into()));
    }

    pub fn mention_log_line(&mut self, text: &str, span: Span) {
        self.program.mentions.add(text, span, Place::Log, Meaning::BuiltIn("log".into()));
    }
}
