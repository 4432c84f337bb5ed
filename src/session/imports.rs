//! Follows `use` from a script to the files that it needs.

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use crate::base::{Budget, Error, Result, SourceId, Sources, limits};
use crate::eval::File;
use crate::syntax::{self, ast::StatementKind};

/// Gives a session the files that scripts `use`. It is only asked to read paths that end in `.wolf`.
pub trait Loader {
    /// The file's bytes, as they were saved.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// The one path that stands for all paths to this file. By default it takes out `.` and `..`.
    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        let mut plain = PathBuf::new();
        for part in path.components().filter(|&part| part != Component::CurDir) {
            if part == Component::ParentDir && plain.file_name().is_some() {
                plain.pop();
            } else {
                plain.push(part);
            }
        }
        Ok(plain)
    }
}

/// Parses a script and all that it uses, and lists the sources of the latter.
pub fn load(
    script: SourceId,
    sources: &mut Sources,
    loader: Option<&dyn Loader>,
    budget: &Budget,
) -> Result<(Rc<File>, Vec<SourceId>)> {
    let mut imports = Imports {
        sources,
        loader,
        budget,
        open: Vec::new(),
        loaded: HashMap::new(),
        used: Vec::new(),
    };
    let identity =
        loader.and_then(|loader| loader.identify(Path::new(imports.sources.name(script))).ok());
    Ok((imports.parse(script, identity)?, imports.used))
}

struct Imports<'a> {
    sources: &'a mut Sources,
    loader: Option<&'a dyn Loader>,
    budget: &'a Budget,
    /// The files whose `use` is being followed, outermost first.
    open: Vec<(SourceId, Option<PathBuf>)>,
    loaded: HashMap<PathBuf, Rc<File>>,
    used: Vec<SourceId>,
}

impl Imports<'_> {
    fn parse(&mut self, source: SourceId, identity: Option<PathBuf>) -> Result<Rc<File>> {
        let script = syntax::parse(self.sources.text(source), source)?;
        self.budget.spend(script.text.len())?;
        let folder =
            Path::new(self.sources.name(source)).parent().unwrap_or(Path::new("")).to_owned();
        self.open.push((source, identity));
        let mut uses = Vec::new();
        for statement in &script.statements {
            if let StatementKind::Use(path) = &statement.kind {
                uses.push(
                    self.import(&folder.join(path.replace('\\', "/")))
                        .map_err(|error| error.at(statement.span))?,
                );
            }
        }
        self.open.pop();
        Ok(Rc::new(File { script, uses }))
    }

    fn import(&mut self, path: &Path) -> Result<Rc<File>> {
        let name = path.to_string_lossy();
        require_wolf_file(path)?;
        let loader = self.loader.ok_or_else(|| {
            Error::mistake("there are no other files here to `use`")
                .with_hint("paste that file's definitions in its place")
        })?;
        let identity = loader.identify(path).map_err(|error| cannot_read(&name, &error))?;
        // A link may lead anywhere.
        require_wolf_file(&identity)?;
        if let Some(file) = self.loaded.get(&identity) {
            return Ok(file.clone());
        }
        self.refuse_cycle(&identity)?;
        limits::NESTING.check(self.open.len())?;
        let text = text_of(&name, loader.read(&identity))?;
        let source = self.sources.add(&name, &text);
        self.used.push(source);
        let file = self.parse(source, Some(identity.clone()))?;
        self.loaded.insert(identity, file.clone());
        Ok(file)
    }

    fn refuse_cycle(&self, identity: &Path) -> Result<()> {
        let Some(first) = self.open.iter().position(|(_, open)| open.as_deref() == Some(identity))
        else {
            return Ok(());
        };
        let cycle = self.open[first..].iter().chain([&self.open[first]]);
        let names: Vec<_> = cycle.map(|&(source, _)| self.sources.name(source)).collect();
        let error = Error::mistake(format!(
            "these files use each other in a cycle: {}",
            names.join(" -> ")
        ));
        Err(error
            .with_hint("move the definitions that they share into a file that uses none of them"))
    }
}

fn require_wolf_file(path: &Path) -> Result<()> {
    if is_wolf_file(path) {
        return Ok(());
    }
    let error = Error::mistake(format!(
        "`use` reads only .wolf files, and {} is not one",
        quoted(&path.to_string_lossy())
    ));
    Err(error.with_hint("give the file's whole name, as in `use \"roles.wolf\"`"))
}

pub fn is_wolf_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wolf"))
}

/// The text of a file that was just read, or why there is none.
pub fn text_of(name: &str, read: io::Result<Vec<u8>>) -> Result<String> {
    let bytes = read.map_err(|error| cannot_read(name, &error))?;
    syntax::decode(&bytes).map_err(|error| unreadable(&quoted(name), &error))
}

pub fn unreadable(what: &str, why: &Error) -> Error {
    let error = Error::new(
        why.kind,
        format!("cannot read {what}: {}", why.message.say(crate::text::Lang::En)),
    );
    why.hint.iter().fold(error, |error, hint| error.with_hint(hint.clone()))
}

pub fn cannot_read(name: &str, error: &io::Error) -> Error {
    Error::mistake(format!("cannot read {}: {}", quoted(name), cause(error)))
}

/// What went wrong with a file, in plain words.
pub fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        io::ErrorKind::StorageFull => "the disk is full".to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}

/// A path for a message. Of a long one, the end says most.
pub fn quoted(name: &str) -> String {
    const LONGEST: usize = 200;
    match name.char_indices().nth_back(LONGEST) {
        Some((cut, _)) => format!("`…{}`", &name[cut..]),
        None => format!("`{name}`"),
    }
}
