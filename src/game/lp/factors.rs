//! A sparse LU factorisation of a basis, kept up to date through pivots.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::base::{Budget, Result};
use crate::game::scalar::Scalar;

/// A float pivot must be at least this share of the largest entry in its column.
const STABLE_SHARE: f64 = 0.05;

type Entries<N> = Vec<(usize, N)>;

/// One step of elimination. The ranges point into `Factors::entries`.
struct Step<N> {
    row: usize,
    column: usize,
    pivot: N,
    /// How many times the pivot row was taken from each other row.
    lower: Range<usize>,
    /// The rest of the pivot row.
    upper: Range<usize>,
}

/// The replacement of one column, which is given in terms of the columns before it.
struct Update<N> {
    column: usize,
    pivot: N,
    rest: Range<usize>,
}

pub struct Factors<N> {
    steps: Vec<Step<N>>,
    updates: Vec<Update<N>>,
    entries: Entries<N>,
}

impl<N: Scalar> Factors<N> {
    /// Factors the square matrix with these rows. `None` if it is singular.
    pub fn new(rows: Vec<Entries<N>>, budget: &Budget) -> Result<Option<Self>> {
        let size = rows.len();
        let mut factors =
            Self { steps: Vec::with_capacity(size), updates: Vec::new(), entries: Vec::new() };
        let mut rest = Remainder::new(rows);
        for _ in 0..size {
            let Some((row, column)) = rest.choose_pivot() else { return Ok(None) };
            let step = rest.eliminate(row, column, &mut factors.entries, budget)?;
            factors.steps.push(step);
        }
        Ok(Some(factors))
    }

    pub fn updates(&self) -> usize {
        self.updates.len()
    }

    /// Goes back to the matrix that was factored.
    pub fn forget_updates(&mut self) {
        self.updates.clear();
    }

    /// The weights of the columns that add up to `target`.
    pub fn solve(&self, mut target: Vec<N>, budget: &Budget) -> Result<Vec<N>> {
        for step in self.steps.iter().filter(|step| !step.lower.is_empty()) {
            let amount = target[step.row].clone();
            self.scatter(&step.lower, &amount, &mut target, budget)?;
        }
        let mut weights = vec![N::ZERO; target.len()];
        for step in self.steps.iter().rev() {
            let amount = self.gather(&step.upper, &target[step.row], &weights, budget)?;
            if !amount.is_zero() {
                weights[step.column] = amount.over(&step.pivot);
            }
        }
        for update in &self.updates {
            let amount = weights[update.column].over(&update.pivot);
            self.scatter(&update.rest, &amount, &mut weights, budget)?;
            weights[update.column] = amount;
        }
        Ok(weights)
    }

    /// The weights of the rows that add up to `target`.
    pub fn solve_transposed(&self, mut target: Vec<N>, budget: &Budget) -> Result<Vec<N>> {
        for update in self.updates.iter().rev() {
            let amount = self.gather(&update.rest, &target[update.column], &target, budget)?;
            target[update.column] = amount.over(&update.pivot);
        }
        let mut weights = vec![N::ZERO; target.len()];
        for step in &self.steps {
            if !target[step.column].is_zero() {
                weights[step.row] = target[step.column].over(&step.pivot);
                self.scatter(&step.upper, &weights[step.row], &mut target, budget)?;
            }
        }
        for step in self.steps.iter().rev().filter(|step| !step.lower.is_empty()) {
            weights[step.row] = self.gather(&step.lower, &weights[step.row], &weights, budget)?;
        }
        Ok(weights)
    }

    /// Replaces `column` by the one that `solve` turned into `weights`.
    pub fn replace(&mut self, column: usize, weights: &[N]) {
        let start = self.entries.len();
        let rest = weights.iter().enumerate().filter(|(at, w)| *at != column && !w.is_zero());
        self.entries.extend(rest.map(|(at, weight)| (at, weight.clone())));
        let rest = start..self.entries.len();
        self.updates.push(Update { column, pivot: weights[column].clone(), rest });
    }

    #[inline]
    fn scatter(&self, span: &Range<usize>, by: &N, into: &mut [N], budget: &Budget) -> Result<()> {
        if by.is_zero() {
            return Ok(());
        }
        for (at, entry) in &self.entries[span.clone()] {
            into[*at].subtract_product(entry, by);
        }
        if N::EXACT { budget.spend(span.len() * by.cost()) } else { Ok(()) }
    }

    #[inline]
    fn gather(&self, span: &Range<usize>, start: &N, from: &[N], budget: &Budget) -> Result<N> {
        let mut rest = start.clone();
        for (at, entry) in &self.entries[span.clone()] {
            rest.subtract_product(entry, &from[*at]);
        }
        if N::EXACT {
            budget.spend(span.len() * rest.cost())?;
        }
        Ok(rest)
    }
}

/// The part of the matrix that is not yet eliminated.
struct Remainder<N> {
    rows: Vec<Entries<N>>,
    /// The rows of each column.
    columns: Vec<Vec<usize>>,
    /// Columns by their length. An entry whose length is out of date is skipped.
    shortest: BinaryHeap<Reverse<(usize, usize)>>,
    /// Columns and rows that have had a single entry. Taking them first causes no fill.
    lone_columns: Vec<usize>,
    lone_rows: Vec<usize>,
    /// Columns whose new length is not yet in `shortest`.
    changed: Vec<usize>,
    /// Where each column stands in the row that is being changed.
    place: Vec<Option<usize>>,
}

impl<N: Scalar> Remainder<N> {
    fn new(rows: Vec<Entries<N>>) -> Self {
        let size = rows.len();
        let mut columns = vec![Vec::new(); size];
        for (row, entries) in rows.iter().enumerate() {
            entries.iter().for_each(|(column, _)| columns[*column].push(row));
        }
        Self {
            shortest: BinaryHeap::new(),
            lone_columns: (0..size).filter(|&column| columns[column].len() == 1).collect(),
            lone_rows: (0..size).filter(|&row| rows[row].len() == 1).collect(),
            changed: (0..size).collect(),
            place: vec![None; size],
            rows,
            columns,
        }
    }

    fn choose_pivot(&mut self) -> Option<(usize, usize)> {
        while let Some(column) = self.lone_columns.pop() {
            if let [row] = self.columns[column][..] {
                return Some((row, column));
            }
        }
        while let Some(row) = self.lone_rows.pop() {
            if let [(column, _)] = self.rows[row][..] {
                return Some((row, column));
            }
        }
        let lengths = self.changed.drain(..).map(|column| (self.columns[column].len(), column));
        self.shortest.extend(lengths.filter(|(length, _)| *length > 0).map(Reverse));
        loop {
            let Reverse((length, column)) = self.shortest.pop()?;
            if length == self.columns[column].len() {
                return Some((self.choose_row(column)?, column));
            }
        }
    }

    fn choose_row(&self, column: usize) -> Option<usize> {
        let size = |row: usize| {
            let entry = self.rows[row].iter().find(|(at, _)| *at == column);
            entry.map_or(0.0, |(_, entry)| entry.approx().abs())
        };
        let rows = self.columns[column].iter().copied();
        let least = if N::EXACT { 0.0 } else { rows.clone().map(size).fold(0.0, f64::max) };
        rows.filter(|&row| N::EXACT || size(row) >= least * STABLE_SHARE)
            .min_by_key(|&row| self.rows[row].len())
    }

    fn eliminate(
        &mut self,
        row: usize,
        column: usize,
        entries: &mut Entries<N>,
        budget: &Budget,
    ) -> Result<Step<N>> {
        let pivot = self.take(row, column);
        let upper = std::mem::take(&mut self.rows[row]);
        let start = entries.len();
        for other in std::mem::take(&mut self.columns[column]) {
            if other != row {
                let times = self.take(other, column).over(&pivot);
                budget.spend((1 + upper.len()) * times.cost())?;
                self.subtract(other, &times, &upper);
                entries.push((other, times));
            }
        }
        upper.iter().for_each(|(column, _)| self.unlink(row, *column));
        let middle = entries.len();
        entries.extend(upper);
        Ok(Step { row, column, pivot, lower: start..middle, upper: middle..entries.len() })
    }

    fn take(&mut self, row: usize, column: usize) -> N {
        let entries = &mut self.rows[row];
        let place = entries.iter().position(|(at, _)| *at == column);
        place.map_or(N::ZERO, |place| entries.swap_remove(place).1)
    }

    fn subtract(&mut self, row: usize, times: &N, upper: &Entries<N>) {
        let mut entries = std::mem::take(&mut self.rows[row]);
        if !upper.is_empty() {
            entries.iter().enumerate().for_each(|(at, entry)| self.place[entry.0] = Some(at));
            for (column, entry) in upper {
                let place = self.place[*column].unwrap_or_else(|| {
                    self.columns[*column].push(row);
                    entries.push((*column, N::ZERO));
                    entries.len() - 1
                });
                entries[place].1.subtract_product(times, entry);
            }
            entries.retain(|(column, entry)| {
                self.place[*column] = None;
                if entry.is_zero() {
                    self.unlink(row, *column);
                }
                !entry.is_zero()
            });
        }
        if entries.len() == 1 {
            self.lone_rows.push(row);
        }
        self.rows[row] = entries;
    }

    fn unlink(&mut self, row: usize, column: usize) {
        let rows = &mut self.columns[column];
        if let Some(place) = rows.iter().position(|&other| other == row) {
            rows.swap_remove(place);
        }
        if rows.len() == 1 { self.lone_columns.push(column) } else { self.changed.push(column) }
    }
}
