//! A line on the terminal that shows work going on when there has been no output for a second.

use std::io::{IsTerminal, stderr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::report::printable;

const PATIENCE: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);

/// It holds nothing when standard error is no terminal.
pub struct Progress(Option<Mutex<State>>);

#[derive(Default)]
struct State {
    /// When the silence began. `None` while there is no work, or while output is being written.
    silent_since: Option<Instant>,
    doing: String,
    shown: Option<(ProgressBar, Instant)>,
}

impl Progress {
    pub fn new() -> Self {
        Self(stderr().is_terminal().then(Mutex::default))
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
        let State { silent_since, shown, .. } = std::mem::take(&mut *state);
        if let Some((bar, _)) = shown {
            bar.finish_and_clear();
        }
        silent_since.is_some()
    }

    pub fn set(&self, doing: &str) {
        if let Some(mut state) = self.state() {
            doing.clone_into(&mut state.doing);
        }
    }

    pub fn tick(&self) {
        let Some(mut state) = self.state() else { return };
        let Some(silence) =
            state.silent_since.map(|since| since.elapsed()).filter(|&it| it > PATIENCE)
        else {
            return;
        };
        if state.shown.as_ref().is_some_and(|(_, drawn)| drawn.elapsed() < FRAME) {
            return;
        }
        let bar = state.shown.take().map_or_else(spinner, |(bar, _)| bar);
        let doing =
            if state.doing.is_empty() { "working".to_owned() } else { printable(&state.doing) };
        bar.set_message(format!("{} s  {doing}", silence.as_secs()));
        bar.tick();
        state.shown = Some((bar, Instant::now()));
    }
}

fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::new_spinner().with_style(style)
}
