//! Reads scripts, and writes whole files or none.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use crate::base::{Error, Result, limits, nearest};
use crate::session::Loader;
use crate::session::imports::is_wolf_file;
use crate::session::reading::{cannot_read, cause, quoted};
use crate::text::{Complaint, Message, msg};

pub const STANDARD_INPUT: &str = "-";

/// What diagnostics call the script at this path.
pub fn name(path: &Path) -> String {
    if path == STANDARD_INPUT { "<stdin>".to_owned() } else { path.to_string_lossy().into_owned() }
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    match path {
        _ if path == STANDARD_INPUT => read_bounded(io::stdin()),
        _ if path.is_dir() => Err(ErrorKind::IsADirectory.into()),
        _ => File::open(path).and_then(read_bounded),
    }
}

/// Reads just past the limit, so that an endless stream is refused too.
fn read_bounded(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limits::SOURCE_BYTES.most as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn hint(path: &Path, problem: ErrorKind) -> Option<Message> {
    let typed = path.to_string_lossy();
    if problem == ErrorKind::IsADirectory {
        return Some(msg!("name-file-in-folder", typed = &*typed));
    } else if problem != ErrorKind::NotFound {
        return None;
    }
    let stem = path.file_stem()?.to_string_lossy();
    let siblings = fs::read_dir(folder_of(path)).into_iter().flatten().flatten();
    let siblings: Vec<String> =
        siblings.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    // Notepad adds `.txt` unasked.
    let endings = [".wolf", ".wolf.txt"];
    let similar = endings.iter().find_map(|ending| {
        let stems = || siblings.iter().filter_map(|sibling| sibling.strip_suffix(ending));
        Some(format!(
            "{}{ending}",
            stems().find(|&it| it == stem).or_else(|| nearest(&stem, stems()))?
        ))
    });
    if let Some(similar) = similar {
        Some(msg!("did-you-mean", word = name(&path.with_file_name(similar))))
    } else if crate::session::examples().iter().any(|example| example.name == stem) {
        Some(msg!("run-the-example", stem = &*stem))
    } else if let Some(command) =
        nearest(&typed, ["test", "check", "share", "examples", "completions"])
    {
        Some(msg!("did-you-mean", word = format!("wolf {command}")))
    } else {
        (!is_wolf_file(path)).then_some(msg!("run-source-text"))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path itself, or for a folder every .wolf file under it that is not hidden.
pub fn scripts_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut scripts = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let found = entry
            .map_err(|error| cannot_read(&name(error.path().unwrap_or(path)), &error.into()))?
            .into_path();
        if is_wolf_file(&found) && found.is_file() {
            scripts.push(found);
        }
    }
    if scripts.is_empty() {
        return Err(Error::mistake(msg!("no-scripts-in-folder", folder = quoted(&name(path)))));
    }
    Ok(scripts)
}

/// `Ok(false)` means that a file is there already and was left alone.
pub fn write(path: &Path, text: &str, replace: bool) -> Result<bool> {
    match write_whole(path, text, replace) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists && !replace => Ok(false),
        Err(error) => Err(Error::mistake(msg!(
            "cannot-write",
            file = quoted(&name(path)),
            why = cause(&error)
        ))),
    }
}

fn write_whole(path: &Path, text: &str, replace: bool) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // A device or a pipe must not be replaced by a file.
        Some(metadata) if !metadata.is_file() => return fs::write(path, text),
        Some(metadata) if replace && metadata.permissions().readonly() => {
            return Err(ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    let target = end_of_links(path)?;
    let mut draft = tempfile::Builder::new()
        .prefix(".wolf")
        .make_in(folder_of(&target), |path| File::create_new(path))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    if let Some(metadata) = existing {
        draft.as_file().set_permissions(metadata.permissions())?;
    }
    draft.as_file().sync_all()?;
    if replace { draft.persist(target) } else { draft.persist_noclobber(target) }?;
    Ok(())
}

/// Where symbolic links lead, even if no file is there yet.
fn end_of_links(path: &Path) -> io::Result<PathBuf> {
    match (fs::canonicalize(path), fs::read_link(path)) {
        (Ok(target), _) => Ok(target),
        (Err(error), Ok(_)) if error.kind() != ErrorKind::NotFound => Err(error),
        (Err(_), Ok(next)) => end_of_links(&folder_of(path).join(next)),
        (Err(_), Err(_)) => Ok(path.to_owned()),
    }
}

pub struct Disk;

impl Loader for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match fs::metadata(path)? {
            metadata if metadata.is_dir() => Err(ErrorKind::IsADirectory.into()),
            metadata if !metadata.is_file() => {
                Err(io::Error::other(Complaint(msg!("file-is-a-device"))))
            }
            _ => read_bounded(File::open(path)?),
        }
    }

    /// Strings in a script are composed, while a file that came from a Mac may have a decomposed name.
    fn identify(&self, path: &Path) -> io::Result<PathBuf> {
        let decomposed = || {
            path.with_file_name(
                path.file_name().unwrap_or_default().to_string_lossy().nfd().collect::<String>(),
            )
        };
        fs::canonicalize(path).or_else(|error| fs::canonicalize(decomposed()).map_err(|_| error))
    }
}
