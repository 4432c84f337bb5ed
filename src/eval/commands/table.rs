//! `table`, over one variable or two.

use std::rc::Rc;

use indexmap::IndexSet;

use super::Runner;
use crate::answer::{Body, Cell, Grid, Shown, Table};
use crate::base::Result;
use crate::eval::value::Value;
use crate::lower::{Item, Subject};
use crate::text::{Message, msg};

type Range = (Rc<str>, Subject);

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
        let (variable, members) = &ranges[0];
        let mut rows = Vec::new();
        for member in self.range(members, &[])? {
            let cells = columns
                .iter()
                .map(|column| self.cell(&column.subject, std::slice::from_ref(&member)))
                .collect::<Result<_>>()?;
            rows.push((self.machine.shown(&member), cells));
        }
        Ok(Body::Table(Table {
            variable: variable.to_string(),
            columns: columns.iter().map(|column| column.heading.clone()).collect(),
            rows,
        }))
    }

    /// The second range may depend on the first. A cell that its row does not have stays empty.
    fn grid(&mut self, down: &Range, across: &Range, item: &Item) -> Result<Grid> {
        let rows = self.range(&down.1, &[])?;
        let own_columns = rows.iter().map(|row| {
            let columns = self.range(&across.1, std::slice::from_ref(row))?;
            self.machine.budget.spend(columns.len()).map_err(|error| error.at(across.1.span))?;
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
        Ok(Grid {
            subject: item.heading.clone(),
            row_variable: down.0.to_string(),
            column_variable: across.0.to_string(),
            rows: rows.iter().map(|row| self.machine.shown(row)).collect(),
            columns: columns.iter().map(|column| self.machine.shown(column)).collect(),
            cells,
        })
    }
}
