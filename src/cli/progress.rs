//! A few lines on the terminal that show work going on when there has been no output for a second.
//!
//! The cursor rests at the start of the first, where the terminal's echo of Ctrl-C is wiped with the rest.

use std::env;
use std::io::{IsTerminal, Write, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstream::AutoStream;

use crate::report::printable;
use crate::text::{Lang, Message, msg};

const PATIENCE: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);
const WIPE: &str = "\r\x1b[J";
const UP: &str = "\x1b[A";
const MOST_LINES: usize = 9;
const NO_WRAP: &str = "\x1b[?7l";
const WRAP: &str = "\x1b[?7h";

/// It holds nothing when standard error is no terminal.
pub struct Progress(Option<Mutex<State>>, Lang);

#[derive(Default)]
struct State {
    /// When the silence began. `None` while there is no work, or while output is being written.
    silent_since: Option<Instant>,
    doing: Message,
    drawn: Option<Instant>,
}

impl Progress {
    pub fn new(lang: Lang) -> Self {
        let can_redraw =
            stderr().is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb");
        Self(can_redraw.then(Mutex::default), lang)
    }

    fn state(&self) -> Option<MutexGuard<'_, State>> {
        Some(self.0.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn start(&self) {
        if let Some(mut state) = self.state() {
            state.silent_since = Some(Instant::now());
        }
    }

    /// Says whether work was going on.
    pub fn hide(&self) -> bool {
        let Some(mut state) = self.state() else { return false };
        let State { silent_since, drawn, .. } = std::mem::take(&mut *state);
        if drawn.is_some() {
            write_error(WIPE);
        }
        silent_since.is_some()
    }

    pub fn set(&self, doing: Message) {
        if let Some(mut state) = self.state() {
            state.doing = doing;
        }
    }

    pub fn tick(&self) {
        let Some(mut state) = self.state() else { return };
        let silence = state.silent_since.map(|since| since.elapsed()).unwrap_or_default();
        if silence > PATIENCE && state.drawn.is_none_or(|drawn| drawn.elapsed() > FRAME) {
            let doing =
                if state.doing.is_empty() { msg!("progress-working") } else { state.doing.clone() };
            let seconds = format!("{:.1}", silence.as_secs_f64());
            let line = msg!("progress-line", seconds = seconds, doing = doing).say(self.1);
            let lines = Vec::from_iter(line.lines().take(MOST_LINES).map(printable));
            let back = UP.repeat(lines.len().saturating_sub(1));
            write_error(&format!("{WIPE}{NO_WRAP}{}{WRAP}{back}\r", lines.join("\r\n")));
            state.drawn = Some(Instant::now());
        }
    }
}

/// If standard error is gone there is nowhere left to say so.
pub fn write_error(text: &str) {
    let _ = AutoStream::always(stderr()).write_all(text.as_bytes());
}
