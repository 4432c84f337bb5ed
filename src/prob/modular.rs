//! Sparse elimination modulo a prime of one machine word.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dashu_base::Sign;

use super::Int;
use crate::base::{Budget, Result};

const BITS: u32 = 62;

/// `2^62 - gap`. So near a power of two, a product reduces without a division.
#[derive(Clone, Copy)]
pub struct Prime {
    gap: u64,
}

pub const PRIMES: [Prime; 4] =
    [Prime { gap: 57 }, Prime { gap: 87 }, Prime { gap: 117 }, Prime { gap: 143 }];

impl Prime {
    pub fn value(self) -> u64 {
        (1 << BITS) - self.gap
    }

    pub fn residue(self, number: &Int) -> u64 {
        let (sign, size) = number.as_sign_words();
        let shifted = |sum: u64, &word| {
            self.reduce((u128::from(sum) << dashu_int::Word::BITS) + u128::from(word))
        };
        let residue = size.iter().rev().fold(0, shifted);
        if sign == Sign::Negative { self.negated(residue) } else { residue }
    }

    fn reduce(self, number: u128) -> u64 {
        let fold =
            |number: u128| (number >> BITS) * u128::from(self.gap) + (number & ((1 << BITS) - 1));
        let folded = fold(fold(number)) as u64;
        if folded >= self.value() { folded - self.value() } else { folded }
    }

    fn negated(self, a: u64) -> u64 {
        if a == 0 { 0 } else { self.value() - a }
    }

    /// `sum + a * b`.
    fn add_product(self, sum: u64, a: u64, b: u64) -> u64 {
        self.reduce(u128::from(sum) + u128::from(a) * u128::from(b))
    }

    fn inverse(self, a: u64) -> u64 {
        (0..BITS).rev().fold(1, |power, bit| {
            let square = self.add_product(0, power, power);
            if (self.value() - 2) >> bit & 1 == 1 { self.add_product(0, square, a) } else { square }
        })
    }
}

/// Entries in rising order of column.
type Row = Vec<(usize, u64)>;

struct Pivot {
    row: usize,
    column: usize,
    inverse: u64,
    /// The multiple of this row that was added to each later row.
    additions: Vec<(usize, u64)>,
    /// The rest of the row, negated.
    rest: Row,
}

/// A square matrix, factored so that it solves any number of systems.
pub struct Factored {
    pub prime: Prime,
    pivots: Vec<Pivot>,
}

impl Factored {
    /// `None` if the matrix is singular modulo this prime.
    /// The shortest column goes first, on its shortest row, which keeps a sparse matrix sparse.
    pub fn new(
        matrix: &[Vec<(usize, Int)>],
        prime: Prime,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let mut rows: Vec<Row> = matrix.iter().map(|row| residues(row, prime)).collect();
        let mut columns = vec![Vec::new(); rows.len()];
        for (index, row) in rows.iter().enumerate() {
            row.iter().for_each(|(column, _)| columns[*column].push(index));
        }
        let mut counts: Vec<usize> = columns.iter().map(Vec::len).collect();
        let mut queue: BinaryHeap<_> =
            counts.iter().enumerate().map(|(at, count)| Reverse((*count, at))).collect();
        let mut done = vec![false; rows.len()];
        let mut pivots = Vec::new();
        while let Some(Reverse((count, column))) = queue.pop() {
            if count != counts[column] || std::mem::replace(&mut done[column], true) {
                continue;
            }
            let mut holders = Vec::new();
            for index in std::mem::take(&mut columns[column]) {
                if let Ok(at) = rows[index].binary_search_by_key(&column, |entry| entry.0) {
                    holders.push((index, rows[index].remove(at).1));
                }
            }
            holders.retain(|holder| holder.1 != 0);
            let shortest = (0..holders.len()).min_by_key(|at| rows[holders[*at].0].len());
            let Some((row, entry)) = shortest.map(|at| holders.swap_remove(at)) else {
                return Ok(None);
            };
            let (inverse, mut rest) = (prime.inverse(entry), std::mem::take(&mut rows[row]));
            for (index, entry) in &mut holders {
                budget.spend(rest.len() + rows[*index].len())?;
                *entry = prime.negated(prime.add_product(0, *entry, inverse));
                rows[*index] = add_multiple(&rows[*index], &rest, *entry, prime, |filled| {
                    columns[filled].push(*index);
                    counts[filled] += 1;
                });
            }
            for (touched, entry) in &mut rest {
                *entry = prime.negated(*entry);
                counts[*touched] -= 1;
                queue.push(Reverse((counts[*touched], *touched)));
            }
            pivots.push(Pivot { row, column, inverse, additions: holders, rest });
        }
        Ok(Some(Self { prime, pivots }))
    }

    pub fn solve(&self, mut targets: Vec<u64>, budget: &Budget) -> Result<Vec<u64>> {
        let prime = self.prime;
        for pivot in &self.pivots {
            budget.spend(1 + pivot.additions.len() / 4)?;
            let target = targets[pivot.row];
            for (row, multiple) in &pivot.additions {
                targets[*row] = prime.add_product(targets[*row], *multiple, target);
            }
        }
        let mut solution = vec![0; targets.len()];
        for pivot in self.pivots.iter().rev() {
            let known = |sum, (column, entry): &(usize, u64)| {
                prime.add_product(sum, *entry, solution[*column])
            };
            let sum = pivot.rest.iter().fold(targets[pivot.row], known);
            solution[pivot.column] = prime.add_product(0, sum, pivot.inverse);
        }
        Ok(solution)
    }
}

fn residues(row: &[(usize, Int)], prime: Prime) -> Row {
    let mut entries: Row =
        row.iter().map(|(column, entry)| (*column, prime.residue(entry))).collect();
    entries.sort_unstable();
    entries.dedup_by(|later, first| {
        let same = later.0 == first.0;
        if same {
            first.1 = prime.add_product(first.1, later.1, 1);
        }
        same
    });
    entries
}

fn add_multiple(
    row: &Row,
    other: &Row,
    multiple: u64,
    prime: Prime,
    mut filled: impl FnMut(usize),
) -> Row {
    let mut sum = Vec::with_capacity(row.len() + other.len());
    let mut entries = row.iter().copied().peekable();
    for &(column, entry) in other {
        sum.extend(std::iter::from_fn(|| entries.next_if(|next| next.0 < column)));
        let before = entries.next_if(|next| next.0 == column).map(|next| next.1);
        if before.is_none() {
            filled(column);
        }
        sum.push((column, prime.add_product(before.unwrap_or(0), multiple, entry)));
    }
    sum.extend(entries);
    sum
}
