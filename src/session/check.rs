//! Finds a script's mistakes without answering its questions.

use std::collections::HashSet;

use super::{Diagnostic, Session};
use crate::base::{Error, ErrorKind, Result, SourceId};
use crate::eval::File;
use crate::syntax;
use crate::syntax::ast::{FactKind, Script, Statement, StatementKind};
use crate::syntax::log::{Setting, has_events};

impl Session {
    /// The errors and warnings that show without running a script: those of its syntax, its names and its log.
    ///
    /// The session is left as it was. Counting the deals of a long log takes a while, which a watch can stop.
    pub fn check(&self, name: &str, text: &str) -> Vec<Diagnostic> {
        let mut copy = self.copy();
        let (script, problems) = copy.take_log(name, text);
        problems.iter().map(|problem| copy.describe(problem, script)).collect()
    }

    /// Checks a script, and runs only what makes its log. Gives its errors and warnings.
    pub(super) fn take_log(&mut self, name: &str, text: &str) -> (SourceId, Vec<Error>) {
        let (script, loaded) = self.load(name, text);
        let mut problems = loaded.warnings;
        if !loaded.errors.is_empty() {
            problems.extend(self.with_errors_of_names(loaded.errors, &loaded.file, script));
            return (script, problems);
        }
        let survey = self.interpreter.survey(&loaded.file);
        problems.extend(survey.map_or_else(|error| vec![error], |survey| survey.problems));
        if problems.iter().all(|problem| problem.kind == ErrorKind::Warning) {
            problems.extend(self.run_log_of(&loaded.file).err().unwrap_or_default());
        }
        (script, problems)
    }

    /// Adds the mistakes of the statements that could be read, but for any that the others may have caused.
    pub(super) fn with_errors_of_names(
        &self,
        mut errors: Vec<Error>,
        file: &File,
        script: SourceId,
    ) -> Vec<Error> {
        let text = self.sources.text(script);
        let place = |error: &Error| {
            error.places.first().map(|it| it.0).filter(|span| span.source == script)
        };
        let (mut unread, mut end) = (String::new(), 0);
        for statement in &file.script.statements {
            unread.extend([text.get(end..statement.span.start as usize).unwrap_or_default(), "\n"]);
            end = end.max(statement.span.end as usize);
        }
        unread.push_str(text.get(end..).unwrap_or_default());
        let words = HashSet::<_>::from_iter(syntax::words_in(&unread));
        let uses =
            file.script.statements.iter().filter(|it| matches!(it.kind, StatementKind::Use(_)));
        // A file, a role or a log brings in names that its own text does not spell.
        let may_hide_names = words.contains("use")
            || words.contains("role")
            || uses.count() > file.uses.len()
            || errors.iter().any(|error| place(error).is_none())
            || has_events(&unread, Setting::default());
        if may_hide_names || syntax::is_last_error(&errors) {
            return errors;
        }
        let is_own = |error: &Error| {
            let marked = place(error).and_then(|span| text.get(span.range()));
            error.kind == ErrorKind::Mistake
                && marked.is_some_and(|it| syntax::words_in(it).all(|word| !words.contains(&word)))
        };
        let found = self.interpreter.survey(file).map(|survey| survey.problems);
        errors.extend(found.unwrap_or_default().into_iter().filter(is_own));
        errors.sort_by_key(|error| place(error).map(|span| span.start));
        errors
    }

    pub(super) fn run_log_of(&mut self, file: &File) -> Result<(), Vec<Error>> {
        let all = &file.script.statements;
        let mut lines = all.iter().flat_map(|statement| match &statement.kind {
            StatementKind::Log(lines) => &lines[..],
            _ => &[],
        });
        if lines.clone().next().is_none() {
            return Ok(());
        }
        let reads_names = lines.any(|line| {
            !matches!(line.kind, FactKind::LogStart | FactKind::Logged { amount: None, .. })
        });
        let is_needed = |statement: &&Statement| match statement.kind {
            StatementKind::Log(_) | StatementKind::Role(_) | StatementKind::Use(_) => true,
            StatementKind::Define(_) => reads_names,
            _ => false,
        };
        let statements = all.iter().filter(is_needed).cloned().collect();
        let script = Script { text: file.script.text.clone(), statements, warnings: Vec::new() };
        let file = File { script, uses: file.uses.clone() };
        self.interpreter.run(&file, &self.budget, &mut |_| Ok(())).map(drop)
    }
}
