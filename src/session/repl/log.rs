//! A log that is typed line by line: its summary, and `:undo`.

use super::{Host, Repl};
use crate::base::{Error, Result, SourceId};
use crate::eval::{File, Interpreter};
use crate::session::{Diagnostic, Output, Session};
use crate::syntax::ast::StatementKind;
use crate::text::msg;
use crate::{report, syntax, village};

/// Each holds all the definitions of its time. No game has as many lines.
const MOST_STEPS: usize = 500;

/// The session as it was before an entry that changed it.
pub struct Step {
    interpreter: Interpreter,
    parts: usize,
    entry: String,
}

impl Repl {
    pub(super) fn has_events(&self, entry: &str) -> bool {
        syntax::log::has_events(entry, self.session.setting())
    }

    /// A log that cannot be counted in time is still worth keeping, so this only shows its error.
    pub(super) fn sum_up(&self, host: &mut dyn Host) {
        let Session { interpreter, budget, sources, options, .. } = &self.session;
        match interpreter.log().map(|log| village::log_summary(log, budget)) {
            Some(Ok(summary)) => host.say(&summary),
            Some(Err(error)) => {
                let told = Diagnostic::new(&error, sources, SourceId::default(), options);
                host.show(Output::Diagnostic(told));
            }
            None => {}
        }
    }

    /// A question changes nothing, so `:undo` passes over it.
    pub(super) fn remember(&mut self, interpreter: Interpreter, entry: &str, file: &File) {
        use StatementKind::{Define, Log, Role, Use};
        let mut statements = file.script.statements.iter();
        if statements.any(|it| matches!(it.kind, Log(_) | Define(_) | Role(_) | Use(_))) {
            let parts = self.transcript.len();
            // An entry that went on from the one above has taken its place.
            self.steps.retain(|step| step.parts < parts);
            if self.steps.len() == MOST_STEPS {
                self.steps.pop_front();
            }
            self.steps.push_back(Step { interpreter, parts, entry: entry.trim().to_owned() });
        }
    }

    pub(super) fn undo(&mut self, host: &mut dyn Host) -> Result<()> {
        let step = self.steps.pop_back().ok_or_else(|| Error::mistake(msg!("nothing-to-undo")))?;
        let after = std::mem::replace(&mut self.session.interpreter, step.interpreter);
        self.transcript.split_off(step.parts);
        let mut lines = step.entry.lines();
        let first = report::printable(lines.next().unwrap_or_default());
        host.say(&msg!("undone", entry = first, more = lines.count()));
        if after.log() != self.session.interpreter.log() {
            self.sum_up(host);
        }
        Ok(())
    }
}
