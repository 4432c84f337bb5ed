//! A linear program that can grow between solves, and starts each solve where the last one ended.
//!
//! It maximises over columns that are at least 0. Row 0 sums to at most 1 and every other row to
//! at most 0, so all zeros is feasible, and stays so as rows and columns are added.

mod factors;
mod simplex;

use super::scalar::{Coefficient, Scalar};
use crate::base::{Budget, Result};
use crate::prob::Ratio;
use simplex::Simplex;

type Column = Vec<(usize, Coefficient)>;

pub struct LinearProgram {
    columns: Vec<Column>,
    /// The column that takes up the slack of each row.
    slacks: Vec<usize>,
    basis: Vec<usize>,
}

pub struct Solution<N> {
    /// By column.
    pub values: Vec<N>,
    /// By row: the dual solution. The price of row 0 is the objective's value.
    pub prices: Vec<N>,
}

impl LinearProgram {
    /// A program with only row 0.
    pub fn new() -> Self {
        let mut program = Self { columns: Vec::new(), slacks: Vec::new(), basis: Vec::new() };
        program.add_row();
        program
    }

    pub fn rows(&self) -> usize {
        self.slacks.len()
    }

    pub fn columns(&self) -> usize {
        self.columns.len()
    }

    /// What each row comes to at these values of the columns, without its slack.
    pub fn row_sums(&self, values: &[Ratio]) -> Vec<Ratio> {
        let mut sums: Vec<Ratio> =
            self.slacks.iter().map(|&slack| -values[slack].clone()).collect();
        for (column, value) in self.columns.iter().zip(values).filter(|(_, value)| !value.is_zero())
        {
            column.iter().for_each(|(row, entry)| sums[*row].add_product(&entry.exact, value));
        }
        sums
    }

    pub fn add_row(&mut self) -> usize {
        let row = self.slacks.len();
        let slack = self.add_column([(row, Ratio::ONE)]);
        self.slacks.push(slack);
        self.basis.push(slack);
        row
    }

    /// No row may be given twice.
    pub fn add_column(&mut self, entries: impl IntoIterator<Item = (usize, Ratio)>) -> usize {
        let entries = entries.into_iter().filter(|(_, entry)| !entry.is_zero());
        self.columns.push(entries.map(|(row, entry)| (row, entry.into())).collect());
        self.columns.len() - 1
    }

    /// Optimal in fractions, and only a hint in floats. Fractions are slow to pivot, so solve in
    /// floats first. The objective lists columns with their gains, and must be bounded.
    pub fn solve<N: Scalar>(
        &mut self,
        objective: &[(usize, N)],
        budget: &Budget,
    ) -> Result<Solution<N>> {
        loop {
            if let Some(simplex) = Simplex::new(&self.columns, &mut self.basis, budget)? {
                return simplex.optimise(objective);
            }
            // Rounding left a singular basis. The slacks never are one.
            self.basis.clone_from(&self.slacks);
        }
    }
}
