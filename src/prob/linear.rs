//! Exact solutions of square linear systems.

use dashu_base::{BitTest, DivRem, RemEuclid, UnsignedAbs};

use super::modular::{Factored, PRIMES};
use super::{Int, Nat};
use crate::base::{Budget, Error, Result};
use crate::text::msg;

/// Each row lists columns with their entries. Entries in the same column add up.
type Matrix = [Vec<(usize, Int)>];

/// Up to this size plain elimination wins, above all when the targets are long numbers.
const SMALL_SYSTEM: usize = 10;

/// The solution as whole numbers over one divisor.
pub fn solve(matrix: &Matrix, targets: &[Int], budget: &Budget) -> Result<(Vec<Int>, Nat)> {
    if matrix.len() > SMALL_SYSTEM {
        for prime in PRIMES {
            if let Some(factored) = Factored::new(matrix, prime, budget)? {
                return lift(matrix, &factored, targets, budget);
            }
        }
    }
    eliminate(matrix, targets, budget)
}

/// Fraction-free Gauss-Jordan elimination.
fn eliminate(matrix: &Matrix, targets: &[Int], budget: &Budget) -> Result<(Vec<Int>, Nat)> {
    let size = matrix.len();
    let mut rows = vec![vec![Int::ZERO; size + 1]; size];
    for ((row, entries), target) in rows.iter_mut().zip(matrix).zip(targets) {
        entries.iter().for_each(|(column, entry)| row[*column] += entry);
        row[size] = target.clone();
    }
    let mut last_pivot = Int::ONE;
    for step in 0..size {
        let found = (step..size).find(|row| !rows[*row][step].is_zero());
        rows.swap(step, found.ok_or_else(|| Error::mistake(msg!("no-single-answer")))?);
        let pivot_row = rows[step].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|(index, _)| *index != step) {
            budget.spend(size * (1 + row[size].bit_len() / 256))?;
            for column in step + 1..=size {
                row[column] = (&row[column] * &pivot_row[step] - &row[step] * &pivot_row[column])
                    / &last_pivot;
            }
        }
        last_pivot = pivot_row[step].clone();
    }
    let (sign, divisor) = last_pivot.into_parts();
    Ok((
        rows.into_iter().filter_map(|mut row| row.pop()).map(|entry| entry * sign).collect(),
        divisor,
    ))
}

/// Dixon's method: finds the solution digit by digit in base p, until its fractions can be read off.
/// They are put back into the system before they are trusted.
fn lift(
    matrix: &Matrix,
    factored: &Factored,
    targets: &[Int],
    budget: &Budget,
) -> Result<(Vec<Int>, Nat)> {
    let prime = factored.prime;
    let mut residual = targets.to_vec();
    let mut expansions = vec![Nat::ZERO; matrix.len()];
    let mut modulus = Nat::ONE;
    let mut batch = 4;
    loop {
        let mut digits = Vec::with_capacity(batch);
        for _ in 0..batch {
            let digit = factored
                .solve(residual.iter().map(|rest| prime.residue(rest)).collect(), budget)?;
            for (rest, row) in residual.iter_mut().zip(matrix) {
                budget.spend(row.len() + rest.bit_len() / 256)?;
                row.iter().for_each(|(column, entry)| *rest -= entry * digit[*column]);
                *rest /= prime.value();
            }
            digits.push(digit);
        }
        for (unknown, expansion) in expansions.iter_mut().enumerate() {
            budget.spend(batch * (1 + batch / 4))?;
            let higher = digits
                .iter()
                .rev()
                .fold(Nat::ZERO, |sum, digit| sum * prime.value() + digit[unknown]);
            *expansion += higher * &modulus;
        }
        modulus *= Nat::from(prime.value()).pow(batch);
        if let Some((solution, divisor)) = read_fractions(&expansions, &modulus, budget)? {
            let holds = |(row, target): (&Vec<(usize, Int)>, &Int)| {
                row.iter().map(|(column, entry)| entry * &solution[*column]).sum::<Int>()
                    == target * &divisor
            };
            if matrix.iter().zip(targets).all(holds) {
                return Ok((solution, divisor));
            }
        }
        batch = batch.max(modulus.bit_len() / 200);
    }
}

/// The small fractions, over one divisor, that these residues stand for.
fn read_fractions(
    residues: &[Nat],
    modulus: &Nat,
    budget: &Budget,
) -> Result<Option<(Vec<Int>, Nat)>> {
    // The margin makes a false reading rare, so that a try with too few digits ends at once.
    let most_bits = (modulus.bit_len() / 2).saturating_sub(16);
    let mut divisor = Nat::ONE;
    let mut tops: Vec<Int> = Vec::with_capacity(residues.len());
    for residue in residues {
        let (mut before, mut top) = (modulus.clone(), (residue * &divisor).rem_euclid(modulus));
        let (mut bottom_before, mut bottom) = (Int::ZERO, Int::ONE);
        while top.bit_len() > most_bits {
            budget.spend(1 + top.bit_len() / 256)?;
            let (quotient, rest) = (&before).div_rem(&top);
            before = std::mem::replace(&mut top, rest);
            let next = bottom_before - quotient * &bottom;
            bottom_before = std::mem::replace(&mut bottom, next);
        }
        budget.spend(1 + most_bits / 16)?;
        let extra = (&bottom).unsigned_abs();
        if !extra.is_one() {
            divisor *= &extra;
            if divisor.bit_len() > most_bits {
                return Ok(None);
            }
            tops.iter_mut().for_each(|earlier| *earlier *= &extra);
        }
        tops.push(Int::from_parts(bottom.sign(), top));
    }
    Ok(Some((tops, divisor)))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn lifting_agrees_with_plain_elimination() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let budget = Budget::default();
        for _ in 0..60 {
            let size = random.random_range(SMALL_SYSTEM + 1..30);
            let mut row = |at: usize| {
                let mut entries: Vec<_> = (0..3)
                    .map(|_| (random.random_range(0..size), Int::from(random.random_range(-9..9))))
                    .collect();
                entries.push(((at + 1) % size, Int::from(random.random_range(40..i64::MAX))));
                entries
            };
            let matrix: Vec<_> = (0..size).map(&mut row).collect();
            let targets: Vec<_> =
                (0..size).map(|_| Int::from(random.random_range(-99..99)).pow(30)).collect();
            let (fast, fast_divisor) = solve(&matrix, &targets, &budget).unwrap();
            let (plain, plain_divisor) = eliminate(&matrix, &targets, &budget).unwrap();
            for (fast, plain) in fast.iter().zip(&plain) {
                assert_eq!(fast * &plain_divisor, plain * &fast_divisor);
            }
        }
    }
}
