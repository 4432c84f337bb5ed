//! What a reader must be told along with an answer.

use indexmap::IndexSet;

use super::Runner;
use crate::answer::{Body, Cell};
use crate::eval::machine::Defined;
use crate::lower::{LetId, Subject};
use crate::prob::Quantity;
use crate::text::msg;
use crate::village::Note;

impl Runner<'_> {
    pub(super) fn notes<'s>(
        &mut self,
        subjects: impl Iterator<Item = &'s Subject>,
        body: Option<&Body>,
    ) -> Vec<Note> {
        let (machine, mut notes) = (&self.machine, IndexSet::new());
        let mut repeated: IndexSet<LetId> = IndexSet::new();
        // A fixed name has kept the notes of all that it rests on.
        let rolls = |name| machine.is_random(name) == Some(true);
        for function in machine.program.named_through(subjects.flat_map(Subject::functions), rolls)
        {
            notes.extend(
                machine.program.rolls_d66(function).then_some(Note::Sentence(msg!("note-d66"))),
            );
            for name in machine.program.lets_read(function) {
                if let Some(Some(Defined::Fixed(_, own))) = machine.lets.get(name.0) {
                    notes.extend(own.iter().cloned());
                }
            }
            repeated.extend(
                machine
                    .program
                    .lets_read_repeatedly(function)
                    .into_iter()
                    .filter(|name| rolls(*name)),
            );
        }
        notes.extend(machine.asides.notes.iter().cloned());
        notes.extend(
            repeated
                .into_iter()
                .map(|name| msg!("note-one-roll", name = &*machine.program.definition(name).name))
                .map(Note::Sentence),
        );
        notes.extend(
            (machine.asides.fixed_names_varied && body.is_some_and(is_random))
                .then_some(Note::Sentence(msg!("note-rolled-outside"))),
        );
        if let ((true, is_endless), true) = (machine.left_out(), body.is_some_and(is_inexact)) {
            notes.insert(Note::Sentence(if is_endless {
                msg!("note-endless-states")
            } else {
                msg!("note-no-exact-form")
            }));
        }
        notes.into_iter().collect()
    }
}

fn is_random(body: &Body) -> bool {
    let is_random = |cell: &Cell| matches!(cell, Cell::Distribution(_));
    match body {
        Body::Distribution(_) | Body::Simulation(_) => true,
        Body::Comparison(items) => items.iter().any(|item| is_random(&item.1)),
        Body::Table(table) => table.rows.iter().flat_map(|row| &row.1).any(is_random),
        Body::Grid(grid) => grid.cells.iter().flatten().any(is_random),
        Body::Explanation(explanation) => is_random(&explanation.result),
        Body::Value(_) | Body::Roll(_) | Body::Who(_) | Body::Views(..) => false,
        Body::Advice(_) | Body::Strategy(_) | Body::Review(_) => false,
    }
}

fn is_inexact(body: &Body) -> bool {
    match body {
        Body::Value(value) => matches!(value.quantity(), Some(Quantity::Interval { .. })),
        Body::Distribution(distribution) => distribution.unresolved.is_some(),
        _ => false,
    }
}
