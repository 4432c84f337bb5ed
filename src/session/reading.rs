//! From a file's bytes to its text, or to the reason why there is none.

use std::io::{self, ErrorKind};

use super::{Diagnostic, Options};
use crate::base::{Error, Result};
use crate::syntax::{self, Decoded};
use crate::text::{Complaint, Lang, Message, msg};

/// Reads a saved file: UTF-8, UTF-16, or an older encoding, with the Japanese ones taken as the likeliest.
///
/// # Errors
/// If the bytes are not text, or are damaged.
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    let decoded = syntax::decode(bytes, None, Lang::Ja);
    decoded.map(|decoded| decoded.text).map_err(|why| refusal(&why, &Options::default()))
}

/// As [`decode`], but by the options' encoding and language, and it tells when it had to guess.
///
/// # Errors
/// If the bytes are not text, or are damaged.
pub fn decode_with(bytes: &[u8], options: &Options) -> Result<Decoded, Diagnostic> {
    syntax::decode(bytes, options.encoding, options.lang).map_err(|why| refusal(&why, options))
}

fn refusal(why: &Error, options: &Options) -> Diagnostic {
    Diagnostic::without_place(
        &unreadable(msg!("cannot-read-this-file", why = &why.message), why),
        options,
    )
}

/// The text of a file that was just read, and a warning if its encoding was guessed.
pub fn text_of(
    name: &str,
    read: io::Result<Vec<u8>>,
    options: &Options,
) -> Result<(String, Option<Error>)> {
    let bytes = read.map_err(|error| cannot_read(name, &error))?;
    let Decoded { text, guessed } = syntax::decode(&bytes, options.encoding, options.lang)
        .map_err(|why| {
            unreadable(msg!("cannot-read", file = quoted(name), why = &why.message), &why)
        })?;
    let warning = guessed.map(|encoding| {
        Error::warning(msg!("encoding-guessed", file = quoted(name), encoding = encoding.name()))
            .with_hint(msg!("name-the-encoding"))
    });
    Ok((text, warning))
}

fn unreadable(fact: Message, why: &Error) -> Error {
    why.hint.iter().cloned().fold(Error::new(why.kind, fact), Error::with_hint)
}

pub fn cannot_read(name: &str, error: &io::Error) -> Error {
    Error::mistake(msg!("cannot-read", file = quoted(name), why = cause(error)))
}

/// What went wrong with a file, in plain words. A rare cause stays in the system's own.
pub fn cause(error: &io::Error) -> Message {
    if let Some(Complaint(message)) = error.get_ref().and_then(|inner| inner.downcast_ref()) {
        return message.clone();
    }
    match error.kind() {
        ErrorKind::NotFound => msg!("file-not-found"),
        ErrorKind::IsADirectory => msg!("file-is-a-folder"),
        ErrorKind::StorageFull => msg!("file-disk-full"),
        ErrorKind::PermissionDenied => msg!("file-permission-denied"),
        ErrorKind::NotADirectory => msg!("file-not-a-folder"),
        ErrorKind::ReadOnlyFilesystem => msg!("file-system-read-only"),
        ErrorKind::FileTooLarge => msg!("file-too-large"),
        _ => Message::verbatim(error.to_string()),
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
