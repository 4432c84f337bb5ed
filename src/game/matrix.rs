//! Games of one move each, given as a table.

use super::lp::LinearProgram;
use super::scalar::Scalar;
use crate::base::{Budget, Result};
use crate::prob::Ratio;

/// The value of a matrix game to the row player, and a best mix for each side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minimax {
    pub value: Ratio,
    pub rows: Vec<Ratio>,
    pub columns: Vec<Ratio>,
}

/// Solves a matrix that is rectangular and not empty.
pub fn minimax(rows: &[Vec<Ratio>], budget: &Budget) -> Result<Minimax> {
    let payoffs = || rows.iter().flatten();
    let least = &payoffs().min().cloned().unwrap_or_default();
    let spread = payoffs().max().map(|most| most - least).filter(|spread| !spread.is_zero());
    let spread = spread.unwrap_or(Ratio::ONE);

    // Payoffs are moved to between 1 and 2, so that both sides spend their whole mix.
    let mut program = LinearProgram::new();
    let replies: Vec<usize> = rows.iter().take(1).flatten().map(|_| program.add_row()).collect();
    let value = program.add_column(replies.iter().map(|&reply| (reply, Ratio::ONE)));
    let mut moves = Vec::new();
    for row in rows {
        budget.spend(row.len() * spread.cost())?;
        let costs = row.iter().map(|payoff| (least - payoff) / &spread - Ratio::ONE);
        moves.push(program.add_column(replies.iter().copied().zip(costs).chain([(0, Ratio::ONE)])));
    }
    program.solve(&[(value, 1.0)], budget)?;
    let solution = program.solve(&[(value, Ratio::ONE)], budget)?;

    let found = Minimax {
        value: (&solution.values[value] - Ratio::ONE) * spread + least,
        rows: moves.iter().map(|&column| solution.values[column].clone()).collect(),
        columns: replies.iter().map(|&row| solution.prices[row].clone()).collect(),
    };
    if found.is_proven(rows, budget)? { Ok(found) } else { Err(super::unproven()) }
}

impl Minimax {
    /// Whether both are mixes, and the best answer to each gives just the value.
    fn is_proven(&self, rows: &[Vec<Ratio>], budget: &Budget) -> Result<bool> {
        let is_mix =
            |mix: &[Ratio]| !mix.iter().any(Scalar::is_negative) && Ratio::total(mix) == Ratio::ONE;
        let mut by_row = vec![Ratio::ZERO; self.rows.len()];
        let mut by_column = vec![Ratio::ZERO; self.columns.len()];
        for ((row, share), earned) in rows.iter().zip(&self.rows).zip(&mut by_row) {
            for ((payoff, other), paid) in row.iter().zip(&self.columns).zip(&mut by_column) {
                budget.spend(self.value.cost())?;
                earned.add_product(payoff, other);
                paid.add_product(payoff, share);
            }
        }
        let meet = [by_row.iter().max(), by_column.iter().min()] == [Some(&self.value); 2];
        Ok(meet && is_mix(&self.rows) && is_mix(&self.columns))
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn solved(rows: &[&[i64]]) -> Minimax {
        let rows: Vec<Vec<Ratio>> =
            rows.iter().map(|row| row.iter().map(|&payoff| payoff.into()).collect()).collect();
        minimax(&rows, &Budget::default()).unwrap()
    }

    fn shown(mix: &[Ratio]) -> String {
        mix.iter().map(Ratio::to_string).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn mixes_where_there_is_no_saddle_point() {
        let game = solved(&[&[3, -1], &[-2, 1]]);
        assert_eq!(game.value.to_string(), "1/7");
        assert_eq!(shown(&game.rows), "3/7 4/7");
        assert_eq!(shown(&game.columns), "2/7 5/7");
    }

    #[test]
    fn a_constant_game_is_worth_its_payoff() {
        assert_eq!(solved(&[&[-4, -4], &[-4, -4]]).value, Ratio::from(-4));
    }

    #[test]
    fn differences_too_small_for_floats_still_count() {
        let big = 1 << 60;
        let game = solved(&[&[big, big + 1, big + 5], &[big + 1, big, big + 5], &[0, 0, 0]]);
        assert_eq!(game.value, Ratio::from(2 * big + 1) / Ratio::from(2));
    }

    #[test]
    fn a_game_that_is_the_same_for_both_sides_is_worth_nothing() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for size in (1..40).chain([90]) {
            let drawn: Vec<i64> = (0..size * size).map(|_| random.random_range(0..3)).collect();
            let payoff = |a: usize, b: usize| (drawn[a * size + b] - drawn[b * size + a]).into();
            let rows: Vec<Vec<Ratio>> =
                (0..size).map(|a| (0..size).map(|b| payoff(a, b)).collect()).collect();
            assert_eq!(minimax(&rows, &Budget::default()).unwrap().value, Ratio::ZERO);
        }
    }
}
