//! Shows a cheap answer before Enter is pressed.

use std::rc::Rc;

use crate::answer::{Answer, Body, Shown};
use crate::base::{Budget, SourceId};
use crate::eval::{Event, File};
use crate::report::{Style, paint};
use crate::session::{Session, Watch, watch};
use crate::syntax::ast::{ExprKind, Statement, StatementKind};
use crate::syntax::parse;

const LONGEST_ENTRY: usize = 500;

impl Session {
    /// The answer to an entry that is still being typed, if it is one line and the watch allows the work.
    /// It works on a copy, so the session learns nothing of it.
    #[doc(hidden)]
    pub fn preview(&self, entry: &str, watch: impl Watch + 'static) -> Option<String> {
        let budget = watch::budget(Rc::new(watch), self.options.lang).without_long_steps();
        let script =
            (entry.len() <= LONGEST_ENTRY).then(|| parse(entry, SourceId::default()).ok())??;
        let [Statement { kind: StatementKind::Show(shown), .. }] = &script.statements[..] else {
            return None;
        };
        if matches!(shown.expr.kind, ExprKind::Number(_) | ExprKind::Dice { .. }) {
            return None;
        }
        let mut last = None;
        let file = File { script, uses: Vec::new() };
        let mut keep = |event| {
            last = Some(event);
            Ok(())
        };
        self.interpreter.clone().run(&file, &budget, &mut keep).ok()?;
        let Some(Event::Answer(answer)) = last else { return None };
        number_of(*answer, Style { lang: self.options.lang, ..Style::default() }, &budget)
    }
}

/// What the answer's line says after its heading.
fn number_of(mut answer: Answer, style: Style, budget: &Budget) -> Option<String> {
    if !matches!(
        answer.body,
        Body::Value(Shown::Number(_) | Shown::Chance(_) | Shown::TownChance(_))
    ) {
        return None;
    }
    answer.notes.clear();
    answer.heading.caption = None;
    answer.heading.expression.clear();
    Some(format!(
        "  {}",
        paint(&answer, style, budget).ok()?.lines().next()?.trim_start_matches([' ', ':'])
    ))
}
