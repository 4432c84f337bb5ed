//! The entries that succeeded, and the one script that means the same.
//!
//! A file may define a name only once, while the REPL replaces it: earlier `let`s keep the meaning they had, and
//! earlier functions see the new definition. So in the script each definition is a *version* of its name. The last
//! version keeps the name and the others get a number, and a function is written out again whenever something that
//! it reads is replaced. The definitions of used files are copied in, so the script runs from any folder.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use indexmap::IndexMap;

use crate::base::{SourceId, Span};
use crate::eval::File;
use crate::lower::{Meaning, Mention, Mentions};
use crate::syntax::ast::{Definition, Name, RoleLine, Statement, StatementKind};

#[derive(Default)]
pub struct Transcript {
    parts: Vec<Part>,
}

/// An entry, or a file that one used.
pub struct Part {
    pub file: Rc<File>,
    pub is_used: bool,
    /// Those of the whole entry.
    mentions: Rc<Mentions>,
    /// Where each starts.
    failed_asserts: BTreeSet<(SourceId, u32)>,
}

impl Part {
    /// Whether a statement belongs in the saved script.
    pub fn keeps(&self, statement: &Statement) -> bool {
        let Span { source, start, end } = statement.span;
        match statement.kind {
            StatementKind::Use(_) => false,
            StatementKind::Define(_) | StatementKind::Role(_) | StatementKind::Log(_) => true,
            _ if self.is_used => false,
            _ => self.failed_asserts.range((source, start)..(source, end)).next().is_none(),
        }
    }

    /// The places where a statement reads a name that a top-level definition has or could take.
    pub fn mentions(&self, statement: &Statement) -> impl Iterator<Item = &Mention> + use<'_> {
        let all = self.mentions.within(statement.span);
        all.filter(|it| matches!(it.meaning, Meaning::Defined(_) | Meaning::BuiltIn(_)))
    }

    pub fn text_at(&self, span: Span) -> &str {
        &self.file.script.text[span.range()]
    }
}

impl Transcript {
    pub fn record(&mut self, file: Rc<File>, mentions: Mentions, failed_asserts: Vec<Span>) {
        let mentions = Rc::new(mentions);
        self.record_uses(&file, &mentions, &mut HashSet::new());
        let failed_asserts = failed_asserts.iter().map(|it| (it.source, it.start)).collect();
        self.parts.push(Part { file, is_used: false, mentions, failed_asserts });
    }

    fn record_uses(
        &mut self,
        file: &File,
        mentions: &Rc<Mentions>,
        seen: &mut HashSet<*const File>,
    ) {
        for used in &file.uses {
            if seen.insert(Rc::as_ptr(used)) {
                self.record_uses(used, mentions, seen);
                self.parts.push(Part {
                    file: used.clone(),
                    is_used: true,
                    mentions: mentions.clone(),
                    failed_asserts: BTreeSet::new(),
                });
            }
        }
    }

    pub fn len(&self) -> usize {
        self.parts.len()
    }

    /// Takes back all that was recorded since it had this length.
    pub fn split_off(&mut self, len: usize) -> Vec<Part> {
        self.parts.split_off(len)
    }

    pub fn append(&mut self, parts: Vec<Part>) {
        self.parts.extend(parts);
    }

    pub fn is_empty(&self) -> bool {
        self.parts.iter().all(|part| part.file.script.statements.is_empty())
    }

    /// The definitions in force, as they were typed, oldest first.
    pub fn definitions(&self) -> Vec<&str> {
        self.in_force().into_values().collect()
    }

    pub fn definition_of(&self, name: &str) -> Option<&str> {
        self.in_force().get(name).copied()
    }

    fn in_force(&self) -> IndexMap<&str, &str> {
        let mut definitions = IndexMap::new();
        for part in &self.parts {
            for statement in &part.file.script.statements {
                if let Some(name) = defined_names(statement).first() {
                    definitions.shift_remove(name.text.as_str());
                    definitions.insert(name.text.as_str(), part.text_at(statement.span));
                }
            }
        }
        definitions
    }

    pub fn parts(&self) -> &[Part] {
        &self.parts
    }
}

/// The name that a statement defines, then a role's other names.
pub fn defined_names(statement: &Statement) -> Vec<&Name> {
    match &statement.kind {
        StatementKind::Define(Definition::Let { name, .. } | Definition::Function { name, .. }) => {
            vec![name]
        }
        StatementKind::Role(role) => {
            let others = role
                .lines
                .iter()
                .flat_map(|line| if let RoleLine::Names(names) = line { &names[..] } else { &[] });
            [&role.name].into_iter().chain(others).collect()
        }
        _ => Vec::new(),
    }
}
