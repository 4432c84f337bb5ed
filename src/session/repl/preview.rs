//! Shows a cheap answer before Enter is pressed.

use crate::answer::{Answer, Body, Shown};
use crate::base::{Budget, SourceId};
use crate::eval::{Event, File};
use crate::report::{Painter, Style};
use crate::session::Session;
use crate::syntax::ast::{ExprKind, Statement, StatementKind};
use crate::syntax::parse;

const LONGEST_ENTRY: usize = 500;

/// It works on a copy, so the session learns nothing of it.
pub fn preview(session: &Session, entry: &str, budget: &Budget) -> Option<String> {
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
    session.interpreter.clone().run(&file, budget, &mut keep).ok()?;
    let Some(Event::Answer(answer)) = last else { return None };
    number_of(*answer, Style { lang: session.options.lang, ..Style::default() })
}

/// What the answer's line says after its heading.
fn number_of(mut answer: Answer, style: Style) -> Option<String> {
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
        Painter::new(style).answer(&answer).lines().next()?.trim_start_matches([' ', ':'])
    ))
}
