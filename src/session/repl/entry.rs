//! Runs an entry of source, alone or as the next line of the one before.

use super::{Host, Repl};
use crate::base::{Error, SourceId};
use crate::eval::Interpreter;
use crate::session::{Diagnostic, Output, Status};
use crate::syntax::{self, ast::StatementKind};
use crate::text::msg;

/// The entry just before, if it succeeded, with what it takes to run it again with one more line.
pub struct LastEntry {
    text: String,
    before: Interpreter,
    parts_before: usize,
    ends_in_definition: bool,
}

impl LastEntry {
    fn with(&self, line: &str) -> String {
        format!("{}\n{line}", self.text.trim_end())
    }
}

impl Repl {
    /// A terminal may hand over a paste line by line, so a line goes on from the last entry as it would in a file.
    /// `- 1` under an answer stands alone, as it is an entry too.
    pub(super) fn take(&mut self, entry: &str, host: &mut dyn Host) {
        if syntax::is_blank(entry) {
            // Blank lines and comments do not part a line from the one above.
            let last = self.last.take().map(|last| LastEntry { text: last.with(entry), ..last });
            self.evaluate(entry, host);
            self.last = last;
            return;
        }
        let stands_alone = || syntax::parse(entry, SourceId::default()).is_ok();
        match self.last.take().filter(|_| syntax::continues(entry) && !self.has_events(entry)) {
            Some(last) if last.ends_in_definition || !stands_alone() => {
                host.say(&msg!("line-goes-on"));
                let text = last.with(entry);
                let after = std::mem::replace(&mut self.session.interpreter, last.before);
                let replaced = self.transcript.split_off(last.parts_before);
                if !self.evaluate(&text, host) {
                    self.session.interpreter = after;
                    self.transcript.append(replaced);
                }
            }
            Some(_) => {
                let warning = Error::warning(msg!("line-stands-alone"))
                    .with_hint(msg!("end-line-with-operator"));
                host.show(Output::Diagnostic(Diagnostic::without_place(
                    &warning,
                    &self.session.options,
                )));
                self.evaluate(entry, host);
            }
            None => drop(self.evaluate(entry, host)),
        }
    }

    /// Says whether the entry succeeded.
    fn evaluate(&mut self, entry: &str, host: &mut dyn Host) -> bool {
        self.entries += 1;
        let before = self.session.interpreter.clone();
        let name = msg!("entry-name", number = self.entries).say(self.session.options.lang);
        let has_events = self.has_events(entry);
        self.session.is_typed = true;
        let run = self.session.run_painted(&name, entry, &mut |output| host.show(output));
        self.session.is_typed = false;
        let Some(file) = run.file.filter(|_| run.status == Status::Done) else {
            self.session.interpreter = before;
            if has_events {
                host.say(&msg!("log-line-dropped"));
            }
            return false;
        };
        if has_events {
            self.sum_up(host);
        }
        self.remember(before.clone(), entry, &file);
        self.last = file.script.statements.last().map(|statement| LastEntry {
            text: entry.to_owned(),
            before,
            parts_before: self.transcript.len(),
            ends_in_definition: matches!(statement.kind, StatementKind::Define(_)),
        });
        self.transcript.record(file, run.mentions, Vec::new());
        true
    }
}
