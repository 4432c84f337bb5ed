//! Finds a script's mistakes without answering its questions.

use super::{Diagnostic, Session};
use crate::base::{Error, ErrorKind, Result, SourceId};
use crate::eval::File;
use crate::syntax::ast::{FactKind, Script, Statement, StatementKind};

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
            return (script, [problems, loaded.errors].concat());
        }
        let survey = self.interpreter.survey(&loaded.file);
        problems.extend(survey.map_or_else(|error| vec![error], |survey| survey.problems));
        if problems.iter().all(|problem| problem.kind == ErrorKind::Warning) {
            problems.extend(self.run_log_of(&loaded.file).err().unwrap_or_default());
        }
        (script, problems)
    }

    fn run_log_of(&mut self, file: &File) -> Result<(), Vec<Error>> {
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
