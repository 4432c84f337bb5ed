//! The file that `-o` names. It is written once, whole, when the command has succeeded.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::arguments::{Arguments, Command};
use super::files;
use crate::base::{Error, Result};
use crate::report::Format;
use crate::session::imports::is_wolf_file;
use crate::session::reading::quoted;
use crate::text::msg;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Csv,
    Page,
    Script,
    Other,
}

pub struct Destination {
    path: PathBuf,
    content: Content,
    is_input: bool,
    text: Mutex<String>,
}

impl Destination {
    pub fn of(arguments: &Arguments) -> Option<Self> {
        let path = arguments.settings.output.clone().filter(|path| path != Path::new("-"))?;
        let is_csv = arguments.settings.options().format == Format::Csv;
        let answers = if is_csv { Content::Csv } else { Content::Other };
        let (content, inputs) = match &arguments.command {
            None => (answers, &arguments.files[..]),
            Some(Command::Share { file }) => (Content::Page, std::slice::from_ref(file)),
            Some(Command::Test { paths } | Command::Check { paths }) => {
                (Content::Other, &paths[..])
            }
            Some(Command::Examples { source: true, .. }) => (Content::Script, &[][..]),
            Some(Command::Examples { name: Some(_), .. }) => (answers, &[][..]),
            Some(_) => (Content::Other, &[][..]),
        };
        let is_input = inputs.iter().any(|input| is_same_file(input, &path));
        Some(Self { path, content, is_input, text: Mutex::default() })
    }

    /// Called before any work is done.
    pub fn refuse_to_replace_script(&self) -> Result<()> {
        let leads_to_script = fs::canonicalize(&self.path).is_ok_and(|path| is_wolf_file(&path));
        if self.content == Content::Script
            || !(self.is_input || is_wolf_file(&self.path) || leads_to_script)
        {
            return Ok(());
        }
        Err(match self.content {
            Content::Page => Error::mistake(msg!("page-would-replace-script", file = self.name()))
                .with_hint(msg!("name-it-html")),
            _ => Error::mistake(msg!("answers-would-replace-script", file = self.name()))
                .with_hint(msg!("name-it-otherwise")),
        })
    }

    pub fn name(&self) -> String {
        quoted(&files::name(&self.path))
    }

    pub fn text(&self) -> MutexGuard<'_, String> {
        self.text.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn write(&self) -> Result<()> {
        // Without the mark, Excel takes UTF-8 for the system's own encoding.
        let mark = if self.content == Content::Csv { "\u{feff}" } else { "" };
        let text = [mark, &self.text()].concat();
        match files::write(&self.path, &text, self.content != Content::Script)? {
            true => Ok(()),
            false => Err(Error::mistake(msg!("file-exists", file = self.name()))),
        }
    }

    /// Whether its text is worth showing when the file cannot be had. A page or a script would only flood the terminal.
    pub fn holds_answers(&self) -> bool {
        !matches!(self.content, Content::Page | Content::Script) && !self.text().is_empty()
    }
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    fs::canonicalize(first)
        .is_ok_and(|first| fs::canonicalize(second).is_ok_and(|second| first == second))
}
