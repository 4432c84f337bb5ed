//! `table`, over one variable or two.

use indexmap::IndexSet;

use super::Runner;
use crate::answer::{Body, Cell, Grid, Shown, Table};
use crate::base::{Result, Span};
use crate::eval::machine::Defined;
use crate::eval::value::{Shape, Value};
use crate::lower::{Item, LetId, Range, Subject};
use crate::text::{Message, msg};

impl Runner<'_> {
    pub(super) fn range(&mut self, members: &Subject, variables: &[Value]) -> Result<Vec<Value>> {
        let list = self.fixed(members, variables, msg!("what-list-after-in"))?;
        let not_a_list =
            || list.is_not(msg!("kind-list")).with_hint(msg!("range-hint")).at(members.span);
        Ok(list.as_list().ok_or_else(not_a_list)?.to_vec())
    }

    pub(super) fn table(&mut self, ranges: &[Range], columns: &[Item]) -> Result<Body> {
        if let ([down, across], [item]) = (ranges, columns) {
            return self.grid(down, across, item).map(Body::Grid);
        }
        let Range { variable, members, .. } = &ranges[0];
        let mut rows = Vec::new();
        for (place, member) in self.range(members, &[])?.into_iter().enumerate() {
            let cells = columns
                .iter()
                .map(|column| self.cell(&column.subject, std::slice::from_ref(&member)))
                .collect::<Result<_>>()?;
            rows.push((self.label(&ranges[0].written, place, &member), cells));
        }
        Ok(Body::Table(Table {
            variable: variable.to_string(),
            columns: columns.iter().map(|column| column.heading.clone()).collect(),
            rows,
        }))
    }

    /// Plans, villages and functions all look alike, so they go by how they were written.
    fn label(&self, written: &[Span], place: usize, member: &Value) -> Shown {
        let is_plan = matches!(member.shape(), Some(Shape::Plan(_)));
        if !is_plan && !member.is_function() && !matches!(member, Value::Village(_)) {
            return self.machine.shown(member);
        }
        let program = self.machine.program;
        let is_member =
            |it: &Option<Defined>| matches!(it, Some(Defined::Fixed(value, _)) if value == member);
        let named =
            || Some(program.definition(LetId(self.machine.lets.iter().position(is_member)?)));
        let label = written.get(place).map(|&span| program.quote(span));
        let label = label.or_else(|| Some(named()?.name.to_string()));
        Shown::Term(Message::verbatim(label.unwrap_or_else(|| format!("#{}", place + 1))))
    }

    /// The second range may depend on the first. A cell that its row does not have stays empty.
    fn grid(&mut self, down: &Range, across: &Range, item: &Item) -> Result<Grid> {
        let rows = self.range(&down.members, &[])?;
        let own_columns = rows.iter().map(|row| {
            let columns = self.range(&across.members, std::slice::from_ref(row))?;
            self.machine
                .budget
                .spend(columns.len())
                .map_err(|error| error.at(across.members.span))?;
            Ok(columns.into_iter().collect())
        });
        let own_columns: Vec<IndexSet<Value>> = own_columns.collect::<Result<_>>()?;
        let columns: IndexSet<&Value> = own_columns.iter().flatten().collect();
        let mut cells = Vec::with_capacity(rows.len());
        for (row, own) in rows.iter().zip(&own_columns) {
            let cell = |column: &&Value| match own.contains(*column) {
                true => self.cell(&item.subject, &[row.clone(), (*column).clone()]),
                false => Ok(Cell::Value(Shown::Term(Message::default()))),
            };
            cells.push(columns.iter().map(cell).collect::<Result<_>>()?);
        }
        // A column's place is its place in the text only if every row has them all.
        let is_regular = own_columns.iter().all(|own| own.iter().eq(columns.iter().copied()))
            && columns.len() == across.written.len();
        let written = if is_regular { &across.written[..] } else { &[] };
        Ok(Grid {
            subject: item.heading.clone(),
            row_variable: down.variable.to_string(),
            column_variable: across.variable.to_string(),
            rows: rows
                .iter()
                .enumerate()
                .map(|(at, row)| self.label(&down.written, at, row))
                .collect(),
            columns: columns
                .iter()
                .enumerate()
                .map(|(at, it)| self.label(written, at, it))
                .collect(),
            cells,
        })
    }
}
