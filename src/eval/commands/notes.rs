//! What a reader must be told along with an answer.

use indexmap::IndexSet;

use super::Runner;
use crate::answer::{Body, Cell};
use crate::eval::machine::Defined;
use crate::lower::{LetId, Subject};
use crate::prob::Quantity;
use crate::text::Message;

impl Runner<'_> {
    pub(super) fn notes<'s>(
        &mut self,
        subjects: impl Iterator<Item = &'s Subject>,
        body: Option<&Body>,
    ) -> Vec<Message> {
        let (machine, mut notes) = (&self.machine, IndexSet::new());
        let mut repeated: IndexSet<LetId> = IndexSet::new();
        for function in machine.program.named_from(subjects.flat_map(Subject::functions)) {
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
                    .filter(|name| machine.is_random(*name) == Some(true)),
            );
        }
        notes.extend(machine.asides.notes.iter().cloned());
        notes.extend(
            repeated.into_iter().map(|name| one_roll(&machine.program.definition(name).name)),
        );
        notes.extend(
            (machine.asides.fixed_names_varied && body.is_some_and(is_random)).then(rolled_outside),
        );
        if let ((true, is_endless), true) = (machine.left_out(), body.is_some_and(is_inexact)) {
            notes.insert(if is_endless { endless_states() } else { no_exact_form() });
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
        Body::Value(_) | Body::Roll(_) | Body::Who(_) => false,
    }
}

fn is_inexact(body: &Body) -> bool {
    match body {
        Body::Value(value) => matches!(value.quantity(), Some(Quantity::Interval { .. })),
        Body::Distribution(distribution) => distribution.unresolved.is_some(),
        _ => false,
    }
}

fn no_exact_form() -> Message {
    Message::named(
        "There are endlessly many outcomes here, and no exact form for them. The rarest were not followed, and the range allows for whatever they give.",
        "結果が無限にあり、厳密な式にはなりません。ごくまれな結果は追わず、その分を幅として見込んでいます。",
    )
}

fn endless_states() -> Message {
    Message::named(
        "This loop has endlessly many states, so the rarest were not followed. A loop that counts with `1 + again()`, not with an argument, is exact.",
        "この繰り返しは状態が無限にあるため、ごくまれな状態は追っていません。回数を引数ではなく `1 + again()` の形で数えると厳密に求まります。",
    )
}

fn one_roll(name: &str) -> Message {
    Message::named(
        format!(
            "`{name}` is one roll, the same all through the loop that reads it. To roll afresh each time, write `fn {name}() = ...`."
        ),
        format!(
            "`{name}` は1回きりのロールで、繰り返しの中でもずっと同じ値です。毎回振り直すには `fn {name}() = ...` と書きます。"
        ),
    )
}

fn rolled_outside() -> Message {
    Message::named(
        "This answer is random because a name in a query was rolled outside it, and stays fixed there. To average over that roll, make it inside the query.",
        "クエリの中の名前がクエリの外で振られ、固定されているため、答えが分布になっています。そのロールも含めて平均するには、クエリの中で振ってください。",
    )
}
