//! Writes a transcript as one script, giving each version of a name its own spelling.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::mentions::{Mention, Place, mentions};
use super::transcript::Part;
use crate::base::Span;
use crate::syntax::ast::{Definition, Name, RoleLine, Statement, StatementKind};
use crate::syntax::{self, TokenClass};

pub fn script(parts: &[Part]) -> String {
    let statements = parts.iter().flat_map(|part| &part.file.script.statements);
    let roles = statements
        .filter(|statement| matches!(statement.kind, StatementKind::Role(_)))
        .flat_map(defined_names);
    let mut history =
        History { roles: roles.map(|name| name.text.as_str()).collect(), ..History::default() };
    parts.iter().for_each(|part| history.add(part));
    let spellings = history.spellings(parts);
    let lines = history.pieces.iter().map(|piece| history.write(piece, &spellings));
    lines.filter(|text| !text.is_empty()).map(|text| text + "\n").collect()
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

#[derive(Default)]
struct History<'a> {
    /// Every name that is ever given to a role.
    roles: Vec<&'a str>,
    /// The name of each version.
    versions: Vec<&'a str>,
    current: HashMap<&'a str, usize>,
    /// The functions in force, oldest first.
    functions: Vec<Function<'a>>,
    /// Names that were read with the library's meaning, which no definition in the script may hide.
    from_library: HashSet<&'a str>,
    pieces: Vec<Piece<'a>>,
}

#[derive(Clone, Copy)]
struct Function<'a> {
    name: &'a str,
    part: &'a Part,
    statement: &'a Statement,
}

/// A stretch of typed text, and the changes to it.
struct Piece<'a> {
    text: &'a str,
    range: Range<usize>,
    edits: Vec<(Range<usize>, Edit<'a>)>,
}

enum Edit<'a> {
    Remove,
    Name(usize),
    Roster(&'a str, Vec<usize>),
}

impl<'a> History<'a> {
    fn add(&mut self, part: &'a Part) {
        let script = &part.file.script;
        let (kept, dropped): (Vec<_>, Vec<_>) =
            script.statements.iter().partition(|statement| part.keeps(statement));
        let stale =
            self.stale_functions(kept.iter().flat_map(|statement| defined_names(statement)));
        let is_let = |statement: &&Statement| {
            matches!(statement.kind, StatementKind::Define(Definition::Let { .. }))
        };
        let (functions, others): (Vec<_>, Vec<_>) =
            kept.iter().partition(|statement| is_function(statement));

        // Functions and roles are known above their definitions, and a `let` only below its own.
        let mut edits: Vec<_> =
            dropped.iter().map(|statement| (range(statement.span), Edit::Remove)).collect();
        edits.extend(
            kept.iter()
                .filter(|statement| !is_let(statement))
                .flat_map(|statement| self.define(statement)),
        );
        let renewed: Vec<_> =
            stale.iter().map(|function| self.define(function.statement)).collect();
        for statement in others {
            edits.extend(self.resolve(statement));
            if is_let(&statement) {
                edits.extend(self.define(statement));
            }
        }
        for statement in functions {
            edits.extend(self.resolve(statement));
            self.functions.push(Function {
                name: &defined_names(statement)[0].text,
                part,
                statement,
            });
        }
        edits.extend(fences(&script.text).map(|fence| (fence, Edit::Remove)));
        self.pieces.push(Piece { text: &script.text, range: 0..script.text.len(), edits });
        for (Function { part, statement, .. }, mut edits) in stale.into_iter().zip(renewed) {
            edits.extend(self.resolve(statement));
            self.pieces.push(Piece {
                text: &part.file.script.text,
                range: range(statement.span),
                edits,
            });
        }
    }

    /// Drops the functions that these definitions replace, and finds those whose meaning they change.
    fn stale_functions(&mut self, defined: impl Iterator<Item = &'a Name>) -> Vec<Function<'a>> {
        let mut changed: HashSet<&str> = defined.map(|name| name.text.as_str()).collect();
        self.functions.retain(|function| !changed.contains(function.name));
        let reads = |function: &Function<'a>| -> Vec<&str> {
            mentions(&function.statement.kind, &|_| false)
                .iter()
                .flat_map(|mention| self.names_in(mention))
                .collect()
        };
        let readers: Vec<_> =
            self.functions.iter().map(|function| (function.name, reads(function))).collect();
        while let Some((name, _)) = readers.iter().find(|(name, reads)| {
            !changed.contains(name) && reads.iter().any(|it| changed.contains(it))
        }) {
            changed.insert(name);
        }
        self.functions.iter().filter(|function| changed.contains(function.name)).copied().collect()
    }

    fn define(&mut self, statement: &'a Statement) -> Vec<(Range<usize>, Edit<'a>)> {
        let version = |name: &'a Name| {
            self.current.insert(&name.text, self.versions.len());
            self.versions.push(&name.text);
            (range(name.span), Edit::Name(self.versions.len() - 1))
        };
        defined_names(statement).into_iter().map(version).collect()
    }

    fn resolve(&mut self, statement: &'a Statement) -> Vec<(Range<usize>, Edit<'a>)> {
        let mut edits = Vec::new();
        for mention in mentions(&statement.kind, &|name| self.current.contains_key(name)) {
            let names = self.names_in(&mention);
            self.from_library.extend(names.iter().filter(|&name| !self.current.contains_key(name)));
            let versions: Vec<usize> =
                names.iter().filter_map(|name| self.current.get(name)).copied().collect();
            match (mention.place, versions.first()) {
                (_, None) => {}
                (Place::Roster, _) => {
                    edits.push((range(mention.span), Edit::Roster(mention.name, versions)))
                }
                (_, Some(&version)) => edits.push((range(mention.span), Edit::Name(version))),
            }
        }
        edits
    }

    fn names_in(&self, mention: &Mention<'a>) -> Vec<&'a str> {
        let roles = self.roles.iter().copied();
        let typed = mention.name.to_lowercase();
        let spells =
            |role: &&str| matches!(typed.strip_prefix(&role.to_lowercase()), Some("" | "s" | "es"));
        match mention.place {
            Place::Value => vec![mention.name],
            Place::Role => vec![roles.clone().find(spells).unwrap_or(mention.name)],
            Place::Roster => roles.filter(|role| mention.name.contains(role)).collect(),
        }
    }

    /// The new spelling of each version that cannot keep its name.
    fn spellings(&self, parts: &[Part]) -> Vec<Option<String>> {
        let mut taken: HashSet<String> =
            self.versions.iter().map(|&name| name.to_owned()).collect();
        let is_typed = |name: &str| parts.iter().any(|part| part.file.script.text.contains(name));
        let spelling = |(version, &name): (usize, &&str)| {
            let keeps_name = self.current[name] == version && !self.from_library.contains(name);
            let mut numbered = (1..).map(|number| format!("{name}_{number}"));
            if keeps_name {
                None
            } else {
                numbered.find(|new| !is_typed(new) && taken.insert(new.clone()))
            }
        };
        self.versions.iter().enumerate().map(spelling).collect()
    }

    fn write(&self, piece: &Piece, spellings: &[Option<String>]) -> String {
        let mut edits: Vec<_> = piece.edits.iter().collect();
        edits.sort_by_key(|(range, _)| range.start);
        let (mut written, mut done) = (String::new(), piece.range.start);
        for (range, edit) in edits {
            if range.start >= done
                && let Some(replacement) =
                    self.replacement(&piece.text[range.clone()], edit, spellings)
            {
                written = written + &piece.text[done..range.start] + &replacement;
                done = range.end;
            }
        }
        standalone((written + &piece.text[done..piece.range.end]).trim())
    }

    fn replacement(
        &self,
        typed: &str,
        edit: &Edit,
        spellings: &[Option<String>],
    ) -> Option<String> {
        match edit {
            Edit::Remove => Some(String::new()),
            Edit::Name(version) => {
                spellings[*version].as_ref().map(|name| match syntax::highlight(typed).first() {
                    Some((_, TokenClass::Text)) => format!("\"{name}\""),
                    _ if typed.starts_with(['(', '（', '{', '｛']) => format!("({name})"),
                    _ => name.clone(),
                })
            }
            Edit::Roster(roster, versions) => {
                let renamed: HashMap<_, _> = versions
                    .iter()
                    .filter_map(|&it| Some((self.versions[it], spellings[it].as_ref()?)))
                    .collect();
                let roster = renamed
                    .iter()
                    .fold((*roster).to_owned(), |roster, (old, new)| roster.replace(old, new));
                (!renamed.is_empty()).then(|| format!("\"{roster}\""))
            }
        }
    }
}

fn is_function(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Define(Definition::Function { .. }))
}

fn range(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}

/// A fence may open in one entry and close in another, or never.
fn fences(text: &str) -> impl Iterator<Item = Range<usize>> {
    let comments =
        syntax::highlight(text).into_iter().filter(|&(_, class)| class == TokenClass::Comment);
    comments.map(|(range, _)| range).filter(|range| !text[range.clone()].starts_with(['#', '＃']))
}

/// Keeps an entry such as `- 1` from going on from the line above it.
fn standalone(text: &str) -> String {
    let joined = syntax::parse(&format!("0\n{text}"), Default::default());
    let goes_on = joined.map_or(true, |script| script.statements[0].span.end > 1);
    if goes_on { format!("; {text}") } else { text.to_owned() }
}
