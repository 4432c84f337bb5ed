//! The REPL's terminal: line editing, history, completion and colour.

use std::borrow::Cow;
use std::io::{BufRead, IsTerminal, stdin};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, fs};

use clap::builder::styling::AnsiColor;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Behavior, ColorMode, CompletionType, Config, Context, Editor, Helper};

use super::console::Console;
use crate::base::{Error, Result};
use crate::session::Watch;
use crate::session::imports::text_of;
use crate::session::repl::{Completions, Next, Repl};
use crate::syntax::{self, TokenClass};

const GREETING: &str = concat!(
    "wolf ",
    env!("CARGO_PKG_VERSION"),
    ". Try `P(2d6 >= 10)`, `:examples` or `:help`. Ctrl-D leaves."
);

pub fn converse(repl: Repl, console: &Console) -> Result<()> {
    console.monitor.start_repl();
    if stdin().is_terminal() {
        on_terminal(repl, console)
            .map_err(|error| Error::mistake(format!("cannot read from the terminal: {error}")))
    } else {
        from_pipe(repl, console)
    }
}

fn enter(repl: &mut Repl, entry: &str, mut console: &Console) -> Next {
    console.monitor.job(|| repl.enter(entry, &mut console))
}

/// rustyline would drop an unfinished entry at the end of the input in silence.
fn from_pipe(mut repl: Repl, console: &Console) -> Result<()> {
    let mut entry = String::new();
    for line in stdin().lock().split(b'\n') {
        entry = entry + &text_of("<stdin>", line)? + "\n";
        if !Repl::is_unfinished(&entry)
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
        .color_mode(if console.color_diagnostics { ColorMode::Forced } else { ColorMode::Disabled })
        // The prompt stays on the terminal when answers go to a file.
        .behavior(Behavior::PreferTerm)
        .build();
    let mut editor: Editor<Assistant, FileHistory> = Editor::with_config(config)?;
    editor.set_helper(Some(Assistant {
        repl,
        paths: FilenameCompleter::new(),
        color: console.color_diagnostics,
    }));
    // History is a convenience, so a file that cannot be read or written is passed over.
    let history = history_path();
    let _ = history.as_ref().map(|path| editor.load_history(path));
    console.remark(GREETING);
    loop {
        let entry = match editor.readline("> ") {
            Ok(entry) => entry,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                console.complain(&Error::mistake("the terminal sent text that is not UTF-8"));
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

struct Assistant {
    repl: Repl,
    paths: FilenameCompleter,
    color: bool,
}

impl Helper for Assistant {}

/// An answer shown after the cursor, which no key takes into the entry.
struct Preview(String);

impl Hint for Preview {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

/// Allows only work that typing will not feel.
struct Moment(Instant);

impl Watch for Moment {
    fn check(&self) -> Result<(), String> {
        if self.0.elapsed() < Duration::from_millis(20) { Ok(()) } else { Err(String::new()) }
    }

    fn reserve(&self, bytes: usize) -> Result<(), String> {
        if bytes < 1 << 16 { Ok(()) } else { Err(String::new()) }
    }
}

impl Hinter for Assistant {
    type Hint = Preview;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Preview> {
        // Without colour it could not be told from what was typed.
        let wanted = self.color && cursor == line.len();
        wanted.then(|| self.repl.preview(line, Moment(Instant::now())))?.map(Preview)
    }
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        // Two empty lines send the entry as it is, so that a forgotten bracket gets its error.
        let waits = Repl::is_unfinished(context.input()) && !context.input().ends_with("\n\n");
        Ok(if waits { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let in_word =
            |it: char| it.is_alphanumeric() || it == '_' || (it == '-' && line.starts_with(':'));
        let before = line[..cursor].trim_end_matches(in_word);
        let typed = &line[before.len()..cursor];
        let Completions::Words(words) = self.repl.completions(before) else {
            return self.paths.complete_path(line, cursor);
        };
        let fitting = words
            .into_iter()
            .filter(|word| word.starts_with(typed) && (!typed.is_empty() || line.starts_with(':')));
        Ok((
            before.len(),
            fitting.map(|word| Pair { display: word.clone(), replacement: word }).collect(),
        ))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _cursor: usize) -> Cow<'l, str> {
        if line.starts_with(':') {
            return line.into();
        }
        let mut painted = String::new();
        let mut done = 0;
        for (range, class) in syntax::highlight(line) {
            let style = color(class).on_default();
            painted +=
                &format!("{}{style}{}{style:#}", &line[done..range.start], &line[range.clone()]);
            done = range.end;
        }
        (painted + &line[done..]).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        let style = color(TokenClass::Comment).on_default();
        format!("{style}{hint}{style:#}").into()
    }

    fn highlight_char(&self, _line: &str, _cursor: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

fn color(class: TokenClass) -> AnsiColor {
    match class {
        TokenClass::Comment => AnsiColor::BrightBlack,
        TokenClass::Text => AnsiColor::Green,
        TokenClass::Number => AnsiColor::Cyan,
        TokenClass::Dice => AnsiColor::Yellow,
        TokenClass::Keyword => AnsiColor::Magenta,
        TokenClass::Operator => AnsiColor::Blue,
    }
}
