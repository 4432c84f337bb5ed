//! The REPL's own commands, which start with a colon.

use unicode_normalization::UnicodeNormalization;

use crate::base::{Error, Result, nearest};
use crate::eval::Interpreter;
use crate::session::reading::quoted;
use crate::syntax::log::Defines;
use crate::text::msg;

pub const NAMES: [&str; 8] = ["help", "list", "load", "save", "undo", "reset", "examples", "quit"];

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Help(Option<String>),
    List,
    Load(String),
    Save { path: String, replace: bool },
    Undo,
    Reset,
    Examples(Option<String>),
    Quit,
}

pub fn is_command(entry: &str) -> bool {
    entry.trim_start().starts_with([':', '：'])
}

impl Command {
    /// `None` for an entry that is wolf source.
    pub fn parse(entry: &str, defined: &Interpreter) -> Option<Result<Self>> {
        let entry = entry.trim();
        if is_command(entry) {
            let (word, argument) = entry.split_once(char::is_whitespace).unwrap_or((entry, ""));
            return Some(Self::with_colon(&plain(word)[1..], argument.trim()));
        }
        // What a newcomer types first, unless the word has been given a meaning.
        let command = match entry {
            "help" | "?" => Self::Help(None),
            "quit" | "exit" => Self::Quit,
            _ => return None,
        };
        (!defined.defines(entry)).then_some(Ok(command))
    }

    fn with_colon(word: &str, argument: &str) -> Result<Self> {
        let name = Some(plain(argument)).filter(|name| !name.is_empty());
        let path = || match argument.trim_matches(['"', '\'', '“', '”', '「', '」']) {
            "" => Err(Error::mistake(msg!("command-needs-file", word = word))
                .with_hint(msg!("form-of-file-command", word = word))),
            path => Ok(path.to_owned()),
        };
        match word.to_lowercase().as_str() {
            "help" | "h" | "?" => Ok(Self::Help(name)),
            "examples" | "example" => Ok(Self::Examples(name)),
            "load" => path().map(Self::Load),
            "save" | "save!" => {
                path().map(|path| Self::Save { path, replace: word.ends_with('!') })
            }
            "list" | "undo" | "reset" if name.is_some() => {
                Err(Error::mistake(msg!("command-takes-nothing", word = word)))
            }
            "list" => Ok(Self::List),
            "undo" => Ok(Self::Undo),
            "reset" => Ok(Self::Reset),
            "quit" | "q" | "exit" => Ok(Self::Quit),
            _ => Err(unknown(word)),
        }
    }
}

fn plain(typed: &str) -> String {
    typed.nfkc().collect()
}

fn unknown(word: &str) -> Error {
    let hint = match nearest(word, NAMES) {
        Some(name) => msg!("did-you-mean", word = format!(":{name}")),
        None => msg!("the-commands-are", commands = NAMES.join(", :")),
    };
    Error::mistake(msg!("no-such-command", command = quoted(&format!(":{word}")))).with_hint(hint)
}
