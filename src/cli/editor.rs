//! The REPL's terminal: reading entries, and their history.

use std::collections::HashSet;
use std::io::{BufRead, IsTerminal, stdin};
use std::path::PathBuf;
use std::{env, fs};

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Editor};

use super::assistant::Assistant;
use super::console::Console;
use crate::base::{Error, Result};
use crate::session::reading::text_of;
use crate::session::repl::{Next, Repl};
use crate::text::msg;

pub fn converse(repl: Repl, console: &Console) -> Result<()> {
    console.monitor.start_repl();
    if stdin().is_terminal() {
        on_terminal(repl, console).map_err(|error| {
            Error::mistake(msg!("cannot-read-terminal", error = error.to_string()))
        })
    } else {
        from_pipe(repl, console)
    }
}

fn enter(repl: &mut Repl, entry: &str, mut console: &Console) -> Next {
    console.monitor.job(|| repl.enter(entry, &mut console))
}

/// rustyline would drop an unfinished entry at the end of the input in silence.
fn from_pipe(mut repl: Repl, console: &Console) -> Result<()> {
    let (mut entry, mut warned) = (String::new(), HashSet::new());
    for line in stdin().lock().split(b'\n') {
        let (line, warning) = text_of("<stdin>", line, &console.options)?;
        if let Some(warning) = warning.filter(|it| warned.insert(it.message.clone())) {
            console.complain(&warning);
        }
        entry = entry + &line + "\n";
        if !repl.is_unfinished(&entry)
            && enter(&mut repl, &std::mem::take(&mut entry), console) == Next::Quit
        {
            return Ok(());
        }
    }
    enter(&mut repl, &entry, console);
    Ok(())
}

fn on_terminal(repl: Repl, console: &Console) -> rustyline::Result<()> {
    let config = Config::builder()
        .max_history_size(2000)?
        .completion_type(CompletionType::List)
        .color_mode(if console.options.color_diagnostics {
            ColorMode::Forced
        } else {
            ColorMode::Disabled
        })
        // The prompt stays on the terminal when answers go to a file.
        .behavior(Behavior::PreferTerm)
        .build();
    let mut editor: Editor<Assistant, FileHistory> = Editor::with_config(config)?;
    editor.set_helper(Some(Assistant::new(repl, console.options.color_diagnostics)));
    // History is a convenience, so a file that cannot be read or written is passed over.
    let history = history_path();
    let _ = history.as_ref().map(|path| editor.load_history(path));
    console.tell(&msg!("greeting", version = env!("CARGO_PKG_VERSION")));
    loop {
        let entry = match editor.readline("> ") {
            Ok(entry) => entry,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                console.complain(&Error::mistake(msg!("terminal-not-utf8")));
                continue;
            }
            Err(error) => return Err(error),
        };
        editor.add_history_entry(entry.trim_end())?;
        let _ = history.as_ref().map(|path| editor.append_history(path));
        if editor
            .helper_mut()
            .is_none_or(|assistant| enter(&mut assistant.repl, &entry, console) == Next::Quit)
        {
            return Ok(());
        }
    }
}

fn history_path() -> Option<PathBuf> {
    let named = ["XDG_STATE_HOME", "LOCALAPPDATA"]
        .into_iter()
        .filter_map(env::var_os)
        .find(|path| !path.is_empty());
    let folder = named
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".local/state")))?
        .join("wolf");
    fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

#[test]
fn the_history_of_the_first_release_opens_whole() {
    use rustyline::history::History;

    let mut history = FileHistory::new();
    history.load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/history").as_ref()).unwrap();
    assert_eq!((history.len(), history[11].as_str()), (18, "let 最善 = 4"));
}
