//! Follows `use` from a script to the files that it needs.

use std::collections::HashMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::Options;
use super::reading::{cannot_read, quoted, text_of};
use crate::base::{Budget, Error, Result, SourceId, Sources, Span, limits};
use crate::eval::File;
use crate::syntax::log::Setting;
use crate::syntax::{self, ast::StatementKind};
use crate::text::msg;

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

/// A script with all that it uses.
pub struct Loaded {
    /// Without the statements that have errors. It may be run only if there are none.
    pub file: Rc<File>,
    pub errors: Vec<Error>,
    /// The sources of the files that it uses.
    pub used: Vec<SourceId>,
    pub warnings: Vec<Error>,
}

pub fn load(
    (script, setting): (SourceId, Setting),
    sources: &mut Sources,
    loader: Option<&dyn Loader>,
    options: &Options,
    budget: &Budget,
) -> Loaded {
    let (open, loaded, used, errors, warnings) = Default::default();
    let mut imports =
        Imports { sources, loader, options, budget, open, loaded, used, errors, warnings };
    let identity =
        loader.and_then(|loader| loader.identify(Path::new(imports.sources.name(script))).ok());
    Loaded {
        file: imports.parse(script, setting, identity),
        errors: imports.errors,
        used: imports.used,
        warnings: imports.warnings,
    }
}

struct Imports<'a> {
    sources: &'a mut Sources,
    loader: Option<&'a dyn Loader>,
    options: &'a Options,
    budget: &'a Budget,
    /// The files whose `use` is being followed, outermost first.
    open: Vec<(SourceId, Option<PathBuf>)>,
    loaded: HashMap<PathBuf, Rc<File>>,
    used: Vec<SourceId>,
    errors: Vec<Error>,
    warnings: Vec<Error>,
}

impl Imports<'_> {
    fn parse(&mut self, source: SourceId, setting: Setting, identity: Option<PathBuf>) -> Rc<File> {
        let (mut script, errors) =
            syntax::read_sound_part(self.sources.text(source), source, setting, self.budget);
        self.errors.extend(errors);
        self.warnings.append(&mut script.warnings);
        let folder =
            Path::new(self.sources.name(source)).parent().unwrap_or(Path::new("")).to_owned();
        self.open.push((source, identity));
        let mut uses = Vec::new();
        for statement in &script.statements {
            if let StatementKind::Use(path) = &statement.kind
                && !syntax::is_last_error(&self.errors)
            {
                match self.import(&folder.join(path.replace('\\', "/")), statement.span) {
                    Ok(file) => uses.push(file),
                    Err(error) => self.errors.push(error.at(statement.span)),
                }
            }
        }
        self.open.pop();
        Rc::new(File { script, uses })
    }

    fn import(&mut self, path: &Path, place: Span) -> Result<Rc<File>> {
        let (loader, identity) = self.identify(path)?;
        if let Some(file) = self.loaded.get(&identity) {
            return Ok(file.clone());
        }
        self.refuse_cycle(&identity)?;
        limits::NESTING.check(self.open.len())?;
        let name = path.to_string_lossy();
        let (text, warning) = text_of(&name, loader.read(&identity), self.options)?;
        self.warnings.extend(warning.map(|warning| warning.at(place)));
        let source = self.sources.add(&name, &text);
        self.used.push(source);
        let file = self.parse(source, Setting::default(), Some(identity.clone()));
        self.loaded.insert(identity, file.clone());
        Ok(file)
    }

    fn identify(&self, path: &Path) -> Result<(&dyn Loader, PathBuf)> {
        require_wolf_file(path)?;
        let loader = self.loader.ok_or_else(|| {
            Error::mistake(msg!("no-files-to-use")).with_hint(msg!("paste-definitions"))
        })?;
        let identity =
            loader.identify(path).map_err(|error| cannot_read(&path.to_string_lossy(), &error))?;
        // A link may lead anywhere.
        require_wolf_file(&identity)?;
        Ok((loader, identity))
    }

    fn refuse_cycle(&self, identity: &Path) -> Result<()> {
        let Some(first) = self.open.iter().position(|(_, open)| open.as_deref() == Some(identity))
        else {
            return Ok(());
        };
        let cycle = self.open[first..].iter().chain([&self.open[first]]);
        let names: Vec<_> = cycle.map(|&(source, _)| self.sources.name(source)).collect();
        let error = Error::mistake(msg!("use-cycle", files = names.join(" -> ")));
        Err(error.with_hint(msg!("move-shared-definitions")))
    }
}

fn require_wolf_file(path: &Path) -> Result<()> {
    if is_wolf_file(path) {
        return Ok(());
    }
    let error =
        Error::mistake(msg!("use-reads-wolf-files", file = quoted(&path.to_string_lossy())));
    Err(error.with_hint(msg!("give-whole-file-name")))
}

pub fn is_wolf_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wolf"))
}
