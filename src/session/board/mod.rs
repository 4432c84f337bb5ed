//! What the playground's board asks of a log. It is no part of the stable API, and speaks JSON.
//!
//! Places in the text are in UTF-16 units, as JavaScript counts them.

mod counsel;
mod lines;
mod moves;
mod opening;
mod state;
mod strategy;

use std::cell::OnceCell;
use std::rc::Rc;

use serde_json::{Value, json};

pub use opening::{Opening, setups};

use super::{Diagnostic, Session};
use crate::answer::{Answer, Body};
use crate::base::{Error, ErrorKind, Result, SourceId, Span};
use crate::eval::{Event, File};
use crate::report::{self, Format, Style};
use crate::syntax::ast::{Question, Script, Statement, StatementKind};
use crate::syntax::log::{Setting, has_events};
use crate::text::Message;
use crate::village::{self, Chronicle, Village};

/// The last log of a text.
pub struct Board {
    session: Session,
    script: SourceId,
    log: Rc<Village>,
    chronicle: OnceCell<Chronicle>,
}

/// Whether a text keeps a log, whatever mistakes it has.
pub fn is_log(text: &str) -> bool {
    has_events(text, Setting::default())
}

impl Board {
    /// None of the text's questions is answered.
    ///
    /// # Errors
    /// The text's mistakes, which are none if it only lacks a log.
    pub fn open(session: &Session, text: &str) -> Result<Self, Vec<Diagnostic>> {
        let mut session = session.copy();
        let (script, mut problems) = session.take_log("", text);
        problems.retain(|problem| problem.kind != ErrorKind::Warning);
        match session.interpreter.log().cloned() {
            Some(log) if problems.is_empty() => {
                Ok(Self { session, script, log, chronicle: OnceCell::new() })
            }
            _ => Err(problems.iter().map(|problem| session.describe(problem, script)).collect()),
        }
    }

    /// What a word such as `views` or `advise` asks of the log, whatever meaning the text gives that word.
    /// `draft` hears the advice so far each time that it improves.
    ///
    /// # Errors
    /// If the question has no answer, or the watch stops it before there is one.
    pub fn ask(&self, word: &str, draft: &mut dyn FnMut(Value)) -> Result<Value, Diagnostic> {
        let Some(question) = Question::named(word) else { return Ok(Value::Null) };
        let span = Span { source: self.script, start: 0, end: 0 };
        let statements = vec![Statement { kind: StatementKind::AskLog(question), span }];
        let script = Script { text: self.text().into(), statements, warnings: Vec::new() };
        let mut last = Value::Null;
        let mut keep = |event| {
            match event {
                Event::Draft(answer) => draft(self.drawn(&answer)?),
                Event::Answer(answer) => last = self.drawn(&answer)?,
                _ => {}
            }
            Ok(())
        };
        let file = File { script, uses: Vec::new() };
        match self.session.interpreter.clone().run(&file, &self.session.budget, &mut keep) {
            Err(errors) if last.is_null() => Err(self.describe(&errors[0])),
            _ => Ok(last),
        }
    }

    /// An answer that the board does not draw itself comes as markup.
    fn drawn(&self, answer: &Answer) -> Result<Value> {
        let budget = &self.session.budget;
        let mut drawn = match &answer.body {
            Body::Advice(advice) => self.advice(advice),
            Body::Review(days) => self.review(days),
            Body::Strategy(strategy) => {
                self.strategy(strategy, &budget.unwatched(|| self.chronicle())?.roles)
            }
            _ => {
                let style = Style { format: Format::Html, ..self.session.options.style() };
                return Ok(json!({ "html": report::paint(answer, style, budget)? }));
            }
        };
        drawn["notes"] = answer.notes.iter().map(|note| self.say(note)).collect();
        Ok(drawn)
    }

    /// It counts deals, and both the state and the moves need it.
    fn chronicle(&self) -> Result<&Chronicle> {
        if let Some(known) = self.chronicle.get() {
            return Ok(known);
        }
        let found = village::chronicle(&self.log, &self.session.budget)?;
        Ok(self.chronicle.get_or_init(|| found))
    }

    fn text(&self) -> &str {
        self.session.sources.text(self.script)
    }

    fn say(&self, message: &Message) -> String {
        report::printable(&message.say(self.session.options.lang))
    }

    fn describe(&self, error: &Error) -> Diagnostic {
        self.session.describe(error, self.script)
    }
}
