//! The log that a file or a session is keeping, and the words that ask about it.

use super::names::{Binding, Scope};
use super::program::Let;
use super::writer::Writer;
use super::{CommandKind, Item, LetId, Program};
use crate::answer::Heading;
use crate::base::{Error, Result, Span};
use crate::syntax::ast::{Expr, ExprKind, FactLine, Question, starts_log};
use crate::syntax::log::unreadable;
use crate::text::msg;

/// The log's own name, which no script can write or take.
pub(super) const LOG: &str = "the log";
/// Its name in scripts that have no other use for the word.
const GAME: &str = "game";

impl Scope {
    pub fn log(&self) -> Option<LetId> {
        if let Some(Binding::Let(name)) = self.get(LOG) { Some(*name) } else { None }
    }

    pub(super) fn set_log(&mut self, name: LetId, span: Span) {
        if self.get(GAME).is_none_or(|game| Some(game) == self.get(LOG)) {
            self.set(GAME, Binding::Let(name), span);
        }
        self.set(LOG, Binding::Let(name), span);
    }
}

impl Program {
    /// A new name for the log so far with these lines.
    pub(super) fn lower_log(
        &mut self,
        lines: &[FactLine],
        span: Span,
        (scope, later): (&Scope, &Scope),
        warnings: &mut Vec<Error>,
    ) -> Result<LetId> {
        let kind = match starts_log(lines) {
            true => ExprKind::Village(lines.to_vec()),
            false => ExprKind::With(log_so_far(span).into(), lines.to_vec()),
        };
        let function = self.reserve(None, Vec::new());
        Writer::new(self, scope, later, warnings).function(function, &[], &Expr { kind, span })?;
        self.lets.push_back_mut(Let { name: GAME.into(), span, function });
        Ok(LetId(self.lets.len() - 1))
    }
}

fn log_so_far(span: Span) -> Expr {
    Expr { kind: ExprKind::Name(LOG.into()), span }
}

impl Writer<'_> {
    pub(super) fn ask_log(&mut self, question: Question, span: Span) -> Result<CommandKind> {
        if self.scope.log().is_none() {
            let error = Error::mistake(msg!("log-not-started")).at(span);
            return Err(
                error.with_hint(msg!("log-not-started-hint", word = self.program.quote(span)))
            );
        }
        let heading = Heading { caption: None, expression: GAME.into() };
        Ok(CommandKind::Ask(question, Item { heading, subject: self.subject(&log_so_far(span))? }))
    }

    /// What a word that stands alone and is not defined asks of the log.
    pub(super) fn bare_word(&mut self, word: &str, span: Span) -> Result<Option<CommandKind>> {
        let is_defined = self.find(word).is_some() || self.later.get(word).is_some();
        match Question::named(word) {
            _ if is_defined => Ok(None),
            Some(question) => {
                self.mention(word, span);
                self.ask_log(question, span).map(Some)
            }
            None if self.scope.log().is_some() && !word.is_ascii() => {
                Err(unreadable(word).at(span))
            }
            None => Ok(None),
        }
    }
}
