//! Writes a transcript as one script, giving each version of a name its own spelling.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::{Range, RangeFrom};
use std::rc::Rc;

use super::transcript::{Part, defined_names};
use crate::base::{Budget, Result};
use crate::eval::File;
use crate::lower::{Mention, Place};
use crate::syntax::ast::{Definition, Name, Script, Statement, StatementKind, starts_log};
use crate::syntax::log::NEW_GAME;
use crate::syntax::{self, TokenClass};
use crate::village::{folded, plural};

pub fn script(parts: &[Part], budget: &Budget) -> Result<String> {
    let statements = parts.iter().flat_map(|part| &part.file.script.statements);
    let roles = statements
        .filter(|statement| matches!(statement.kind, StatementKind::Role(_)))
        .flat_map(defined_names);
    let mut history =
        History { roles: roles.map(|name| name.text.as_str()).collect(), ..History::default() };
    for part in parts {
        budget.spend(part.file.script.text.len() + history.functions.len())?;
        history.add(part);
    }
    let spellings = history.spellings(parts);
    let mut script = String::new();
    for piece in &history.pieces {
        budget.spend(piece.range.len())?;
        let text = history.write(piece, &spellings);
        script.extend([text.as_str(), if text.is_empty() { "" } else { "\n" }]);
    }
    Ok(script)
}

/// The version that each name stands for.
type Scope<'a> = HashMap<&'a str, usize>;
type Edits<'a> = Vec<(Range<usize>, Edit<'a>)>;

#[derive(Default)]
struct History<'a> {
    /// Every name that is ever given to a role.
    roles: Vec<&'a str>,
    /// The name of each version.
    versions: Vec<&'a str>,
    current: Scope<'a>,
    /// What each used file brings in.
    exports: HashMap<*const File, Scope<'a>>,
    /// The functions that entries defined, oldest first. Those of used files never change their meaning.
    functions: Vec<Function<'a>>,
    /// Names that were read with the library's meaning, which no definition in the script may hide.
    from_library: HashSet<&'a str>,
    pieces: Vec<Piece<'a>>,
    has_log: bool,
}

struct Function<'a> {
    part: &'a Part,
    statement: &'a Statement,
    version: usize,
    /// The names that it reads, and what they stood for.
    reads: Vec<(&'a str, Option<usize>)>,
}

/// A stretch of typed text, and the changes to it.
struct Piece<'a> {
    text: &'a str,
    range: Range<usize>,
    edits: Edits<'a>,
}

enum Edit<'a> {
    Remove,
    /// Before the roster of any log but the first.
    NewGame,
    Name(usize),
    Roster(&'a str, Vec<usize>),
    LogLine(Vec<usize>),
}

impl<'a> History<'a> {
    fn add(&mut self, part: &'a Part) {
        // A used file sees only what it uses itself.
        let outer = part.is_used.then(|| std::mem::take(&mut self.current));
        for used in &part.file.uses {
            self.current.extend(&self.exports[&Rc::as_ptr(used)]);
        }
        self.add_statements(part);
        match outer {
            Some(outer) => {
                self.exports
                    .insert(Rc::as_ptr(&part.file), std::mem::replace(&mut self.current, outer));
            }
            None => self.renew_functions(),
        }
    }

    /// Functions and roles are known above their definitions, and a `let` only below its own.
    fn add_statements(&mut self, part: &'a Part) {
        let Script { text, statements, .. } = &part.file.script;
        let (kept, dropped): (Vec<_>, Vec<_>) = statements.iter().partition(|it| part.keeps(it));
        let removed = dropped.iter().map(|statement| statement.span.range()).chain(fences(text));
        let mut edits: Edits = removed.map(|range| (range, Edit::Remove)).collect();
        edits.extend(kept.iter().filter(|it| !is_let(it)).flat_map(|it| self.define(it)));
        for statement in &kept {
            let starts = matches!(&statement.kind, StatementKind::Log(lines) if starts_log(lines));
            if starts && std::mem::replace(&mut self.has_log, true) {
                let start = statement.span.start as usize;
                edits.push((start..start, Edit::NewGame));
            }
        }
        let (functions, others): (Vec<_>, Vec<_>) =
            kept.into_iter().partition(|it| is_function(it));
        for statement in others {
            edits.extend(self.rename(part, statement));
            if is_let(statement) {
                edits.extend(self.define(statement));
            }
        }
        for statement in functions {
            edits.extend(self.rename(part, statement));
            if !part.is_used {
                self.remember(part, statement);
            }
        }
        self.pieces.push(Piece { text, range: 0..text.len(), edits });
    }

    fn remember(&mut self, part: &'a Part, statement: &'a Statement) {
        let names = part.mentions(statement).flat_map(|mention| self.names_in(mention));
        let reads = names.map(|name| (name, self.current.get(name).copied())).collect();
        let version = self.current[defined_names(statement)[0].text.as_str()];
        self.functions.push(Function { part, statement, version, reads });
    }

    /// Writes out again each function that reads a replaced name, which replaces that function in turn.
    fn renew_functions(&mut self) {
        self.functions
            .retain(|function| self.current[self.versions[function.version]] == function.version);
        let is_stale = |function: &Function, current: &Scope| {
            function.reads.iter().any(|(name, version)| current.get(name) != version.as_ref())
        };
        let mut renewed = Vec::new();
        while let Some(index) = self.functions.iter().position(|it| is_stale(it, &self.current)) {
            let function = self.functions.remove(index);
            renewed.push((self.define(function.statement), function));
        }
        for (mut edits, Function { part, statement, .. }) in renewed {
            edits.extend(self.rename(part, statement));
            self.remember(part, statement);
            let text = &part.file.script.text;
            self.pieces.push(Piece { text, range: statement.span.range(), edits });
        }
    }

    fn define(&mut self, statement: &'a Statement) -> Edits<'a> {
        let version = |name: &'a Name| {
            self.current.insert(&name.text, self.versions.len());
            self.versions.push(&name.text);
            (name.span.range(), Edit::Name(self.versions.len() - 1))
        };
        defined_names(statement).into_iter().map(version).collect()
    }

    fn rename(&mut self, part: &'a Part, statement: &'a Statement) -> Edits<'a> {
        let mut edits = Vec::new();
        for mention in part.mentions(statement) {
            let names = self.names_in(mention);
            self.from_library.extend(names.iter().filter(|&name| !self.current.contains_key(name)));
            let versions: Vec<usize> =
                names.iter().filter_map(|name| self.current.get(name)).copied().collect();
            match (mention.place, versions.first()) {
                (_, None) => {}
                (Place::Roster, _) => {
                    edits.push((mention.span.range(), Edit::Roster(&mention.name, versions)))
                }
                (Place::Log, _) => edits.push((mention.span.range(), Edit::LogLine(versions))),
                (_, Some(&version)) => edits.push((mention.span.range(), Edit::Name(version))),
            }
        }
        edits
    }

    fn names_in(&self, mention: &'a Mention) -> Vec<&'a str> {
        let roles = self.roles.iter().copied();
        let typed = folded(&mention.name);
        let spells = |role: &&str| {
            let role = folded(role);
            typed == plural(&role) || matches!(typed.strip_prefix(&role), Some("" | "s"))
        };
        match mention.place {
            Place::Value => vec![&mention.name],
            Place::Role => vec![roles.clone().find(spells).unwrap_or(&mention.name)],
            Place::Roster | Place::Log => {
                roles.filter(|role| in_singular(&typed, role).contains(&folded(role))).collect()
            }
        }
    }

    /// The new spelling of each version that cannot keep its name.
    fn spellings(&self, parts: &[Part]) -> Vec<Option<String>> {
        let mut taken: HashSet<String> =
            self.versions.iter().map(|&name| name.to_owned()).collect();
        taken.extend(parts.iter().flat_map(|part| syntax::words_in(&part.file.script.text)));
        // A roster string runs its roles together, so a role's new name must be in no text at all.
        let is_typed = |name: &str| parts.iter().any(|part| part.file.script.text.contains(name));
        let mut numbers: HashMap<&str, RangeFrom<usize>> = HashMap::new();
        let spelling = |(version, &name): (usize, &&'a str)| {
            let keeps_name = self.current[name] == version && !self.from_library.contains(name);
            let is_role = self.roles.contains(&name);
            let mut numbered = numbers.entry(name).or_insert(1..).map(|number| match is_role {
                // A roster string would read a number as a count.
                true => name.to_owned() + &"_old".repeat(number),
                false => format!("{name}_{number}"),
            });
            if keeps_name {
                None
            } else {
                numbered.find(|new| !(is_role && is_typed(new)) && taken.insert(new.clone()))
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
        let renamed = |versions: &[usize]| -> BTreeMap<_, _> {
            let spelling = |&it: &usize| Some((self.versions[it], spellings[it].as_ref()?));
            versions.iter().filter_map(spelling).collect()
        };
        match edit {
            Edit::Remove => Some(String::new()),
            Edit::NewGame => Some(format!("{}\n", NEW_GAME[0])),
            Edit::Name(version) => {
                spellings[*version].as_ref().map(|name| match syntax::highlight(typed).first() {
                    Some((_, TokenClass::Text)) => format!("\"{name}\""),
                    _ if typed.starts_with(['(', '（', '{', '｛']) => format!("({name})"),
                    _ => name.clone(),
                })
            }
            Edit::LogLine(versions) => {
                let rename =
                    |line: String, (old, new): (&str, &String)| with_role_renamed(&line, old, new);
                Some(renamed(versions).into_iter().fold(typed.to_owned(), rename))
            }
            Edit::Roster(roster, versions) => {
                let renamed = renamed(versions);
                let roster = renamed.iter().fold(folded(roster), |roster, (old, new)| {
                    in_singular(&roster, old).replace(&folded(old), new)
                });
                (!renamed.is_empty()).then(|| format!("\"{roster}\""))
            }
        }
    }
}

/// A folded roster with this role's plural, such as `spies`, made singular.
fn in_singular(roster: &str, role: &str) -> String {
    roster.replace(&plural(&folded(role)), &folded(role))
}

/// A line of a log with one role under a new name. Japanese has no spaces to end a word.
fn with_role_renamed(line: &str, old: &str, new: &str) -> String {
    if !old.is_ascii() {
        return line.replace(old, new);
    }
    let in_word = |it: char| it.is_ascii_alphabetic() || it == '_';
    let rename = |piece: &str| {
        let word = piece.trim_end_matches(|it| !in_word(it));
        let is_role = in_singular(&folded(word), old) == folded(old);
        if is_role { piece.replacen(word, new, 1) } else { piece.to_owned() }
    };
    line.split_inclusive(|it| !in_word(it)).map(rename).collect()
}

fn is_let(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Define(Definition::Let { .. }))
}

fn is_function(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Define(Definition::Function { .. }))
}

/// A fence may open in one entry and close in another, or never.
fn fences(text: &str) -> impl Iterator<Item = Range<usize>> {
    let comments =
        syntax::highlight(text).into_iter().filter(|&(_, class)| class == TokenClass::Comment);
    comments.map(|(range, _)| range).filter(|range| !text[range.clone()].starts_with(['#', '＃']))
}

/// Keeps an entry such as `- 1` from going on from the line above it.
fn standalone(text: &str) -> String {
    if syntax::continues(text) { format!("; {text}") } else { text.to_owned() }
}
