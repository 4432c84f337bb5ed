//! The revised simplex method, in floats or in fractions.

use super::factors::Factors;
use super::{Column, Solution};
use crate::base::{Budget, Result};
use crate::game::scalar::Scalar;

const UPDATES_BETWEEN_FACTORINGS: usize = 48;
/// A smaller float is taken for rounding noise, and never divided by.
const LEAST_PIVOT: f64 = 1e-7;
/// Games are very degenerate. Raising each basic value by about this much breaks the ties.
const NUDGE: f64 = 1e-7;
/// Floats may go round in circles, so they get only so many pivots for each column.
const FLOAT_PIVOTS_PER_COLUMN: usize = 20;

/// Taking a nudge away can leave floats short of the best basis, so they try again so many times.
const FLOAT_ROUNDS: usize = 4;

pub struct Simplex<'a, N> {
    columns: &'a [Column],
    basis: &'a mut [usize],
    budget: &'a Budget,
    factors: Factors<N>,
    /// The basis as it was last factored, to go back to if rounding makes it singular.
    sound_basis: Vec<usize>,
    /// The value of each basic column.
    values: Vec<N>,
    /// What the objective gains by a unit of each column.
    gains: Vec<N>,
    /// Devex weights, which estimate how far a unit of each column moves the solution.
    strides: Vec<f64>,
    pivots_left: usize,
}

impl<'a, N: Scalar> Simplex<'a, N> {
    /// `None` if the basis is singular.
    pub fn new(
        columns: &'a [Column],
        basis: &'a mut [usize],
        budget: &'a Budget,
    ) -> Result<Option<Self>> {
        let Some(factors) = factor(columns, basis, budget)? else { return Ok(None) };
        let pivots_left =
            if N::EXACT { usize::MAX } else { FLOAT_PIVOTS_PER_COLUMN * columns.len() };
        let (values, gains, strides) = (Vec::new(), Vec::new(), vec![1.0; columns.len()]);
        let sound_basis = basis.to_vec();
        Ok(Some(Self {
            columns,
            basis,
            budget,
            factors,
            sound_basis,
            values,
            gains,
            strides,
            pivots_left,
        }))
    }

    /// Moves to a best basis. Floats may stop short of one.
    pub fn optimise(mut self, objective: &[(usize, N)]) -> Result<Solution<N>> {
        self.find_values()?;
        let mut prices = self.find_gains(objective)?;
        for _ in 0..FLOAT_ROUNDS {
            if self.entering().is_none() && self.leaving().is_none() {
                break;
            }
            if N::EXACT {
                self.regain_feasibility()?;
                self.find_gains(objective)?;
                self.climb()?;
            } else {
                self.nudge();
                self.climb()?;
                self.find_values()?;
                if self.leaving().is_some() {
                    self.find_gains(objective)?;
                    self.regain_feasibility()?;
                }
            }
            prices = self.find_gains(objective)?;
        }
        let mut values = vec![N::ZERO; self.columns.len()];
        self.basis.iter().zip(self.values).for_each(|(&column, value)| values[column] = value);
        Ok(Solution { values, prices })
    }

    fn find_values(&mut self) -> Result<()> {
        self.values = self.factors.solve(self.unit(0), self.budget)?;
        Ok(())
    }

    /// Also gives the price of each row.
    fn find_gains(&mut self, objective: &[(usize, N)]) -> Result<Vec<N>> {
        let mut gains = vec![N::ZERO; self.columns.len()];
        objective.iter().for_each(|(column, gain)| gains[*column] = gain.clone());
        let basic = self.basis.iter().map(|&column| gains[column].clone()).collect();
        let prices = self.factors.solve_transposed(basic, self.budget)?;
        for (gain, cost) in gains.iter_mut().zip(self.combine_rows(&prices)?) {
            *gain = gain.minus(&cost);
        }
        self.basis.iter().for_each(|&column| gains[column] = N::ZERO);
        self.gains = gains;
        Ok(prices)
    }

    fn nudge(&mut self) {
        let scale = N::whole((1024.0 / NUDGE) as usize);
        for (value, column) in self.values.iter_mut().zip(self.basis.iter()) {
            let scattered = column.wrapping_mul(40_503) % 1021;
            let nudge = N::whole(1024 + scattered).over(&scale);
            *value = if *value > N::ZERO { value.plus(&nudge) } else { nudge };
        }
    }

    /// The primal method. Fractions follow Bland's rule, which cannot cycle.
    fn climb(&mut self) -> Result<()> {
        while let Some(column) = self.entering().filter(|_| self.pivots_left > 0) {
            let direction = self.direction(column)?;
            let falling = direction.iter().enumerate().filter(|(_, rate)| can_pivot(*rate));
            let limits = falling.map(|(at, rate)| (at, self.basis[at], &self.values[at], rate));
            let Some(place) = tightest(limits) else {
                // The objective is bounded, so the gain was only rounding.
                self.gains[column] = N::ZERO;
                continue;
            };
            if self.values[place] < N::ZERO {
                self.values[place] = N::ZERO;
            }
            let row = self.row(place)?;
            if !self.pivot(place, column, &direction, &row)? {
                break;
            }
        }
        Ok(())
    }

    fn entering(&self) -> Option<usize> {
        let mut gaining = (0..self.gains.len()).filter(|&column| self.gains[column].is_positive());
        if N::EXACT {
            return gaining.next();
        }
        let slope = |column: usize| self.gains[column].approx().powi(2) / self.strides[column];
        gaining.map(|at| (at, slope(at))).max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
    }

    /// The dual method, for an objective that is lowered until no column gains.
    fn regain_feasibility(&mut self) -> Result<()> {
        if self.leaving().is_some() {
            self.gains.iter_mut().filter(|gain| **gain > N::ZERO).for_each(|gain| *gain = N::ZERO);
        }
        while let Some(place) = self.leaving().filter(|_| self.pivots_left > 0) {
            let row = self.row(place)?;
            let rising: Vec<(usize, N, N)> = (row.iter().zip(&self.gains).enumerate())
                .filter(|(_, (rate, _))| rate.is_negative())
                .map(|(column, (rate, gain))| (column, N::ZERO.minus(gain), N::ZERO.minus(rate)))
                .filter(|(_, _, rate)| can_pivot(rate))
                .collect();
            let limits = rising.iter().map(|(column, loss, rate)| (*column, *column, loss, rate));
            let Some(column) = tightest(limits) else { break };
            let direction = self.direction(column)?;
            if !self.pivot(place, column, &direction, &row)? {
                self.find_values()?;
                break;
            }
        }
        Ok(())
    }

    fn leaving(&self) -> Option<usize> {
        let negative = (0..self.values.len()).filter(|&place| self.values[place].is_negative());
        if N::EXACT {
            return negative.min_by_key(|&place| self.basis[place]);
        }
        negative.min_by(|&a, &b| self.values[a].approx().total_cmp(&self.values[b].approx()))
    }

    /// False if rounding forced a return to an earlier basis, so that the values and gains are stale.
    fn pivot(&mut self, place: usize, column: usize, direction: &[N], row: &[N]) -> Result<bool> {
        let rate = &direction[place];
        let amount = self.values[place].over(rate);
        for (value, rate) in self.values.iter_mut().zip(direction) {
            value.subtract_product(rate, &amount);
        }
        self.values[place] = amount;
        let gain = self.gains[column].over(rate);
        let stride = self.strides[column] / rate.approx().powi(2);
        for (at, entry) in row.iter().enumerate().filter(|(_, entry)| !entry.is_zero()) {
            self.gains[at].subtract_product(entry, &gain);
            self.strides[at] = self.strides[at].max(entry.approx().powi(2) * stride);
        }
        if stride > 1e8 {
            self.strides.fill(1.0);
        }
        self.basis[place] = column;
        self.basis.iter().for_each(|&column| self.gains[column] = N::ZERO);
        self.pivots_left -= 1;
        self.factors.replace(place, direction);
        if self.factors.updates() < UPDATES_BETWEEN_FACTORINGS { Ok(true) } else { self.refactor() }
    }

    /// False if the basis had become singular, and was put back to the last one that was not.
    fn refactor(&mut self) -> Result<bool> {
        let Some(factors) = factor(self.columns, self.basis, self.budget)? else {
            self.basis.copy_from_slice(&self.sound_basis);
            self.factors.forget_updates();
            return Ok(false);
        };
        self.factors = factors;
        self.sound_basis.copy_from_slice(self.basis);
        Ok(true)
    }

    /// How fast each basic value falls as the column rises.
    fn direction(&self, column: usize) -> Result<Vec<N>> {
        let mut dense = vec![N::ZERO; self.basis.len()];
        self.columns[column].iter().for_each(|(row, entry)| dense[*row] = N::of(entry).clone());
        self.factors.solve(dense, self.budget)
    }

    /// How fast the basic value at this place falls as each column rises.
    fn row(&self, place: usize) -> Result<Vec<N>> {
        self.combine_rows(&self.factors.solve_transposed(self.unit(place), self.budget)?)
    }

    fn combine_rows(&self, weights: &[N]) -> Result<Vec<N>> {
        let mut totals = Vec::with_capacity(self.columns.len());
        for column in self.columns {
            let mut total = N::ZERO;
            column.iter().for_each(|(row, entry)| total.add_product(N::of(entry), &weights[*row]));
            self.budget.spend(column.len() * total.cost())?;
            totals.push(total);
        }
        Ok(totals)
    }

    fn unit(&self, at: usize) -> Vec<N> {
        let mut unit = vec![N::ZERO; self.basis.len()];
        unit[at] = N::ONE;
        unit
    }
}

fn factor<N: Scalar>(
    columns: &[Column],
    basis: &[usize],
    budget: &Budget,
) -> Result<Option<Factors<N>>> {
    let mut rows = vec![Vec::new(); basis.len()];
    for (place, &column) in basis.iter().enumerate() {
        for (row, entry) in columns[column].iter().filter(|(_, entry)| !N::of(entry).is_zero()) {
            rows[*row].push((place, N::of(entry).clone()));
        }
    }
    Factors::new(rows, budget)
}

fn can_pivot<N: Scalar>(rate: &N) -> bool {
    if N::EXACT { rate.is_positive() } else { rate.approx() > LEAST_PIVOT }
}

/// Of `(name, rank, room, rate)`, the name that runs out of room first. Among ties, fractions take
/// the lowest rank, and floats the highest rate, which keeps the factors well conditioned.
fn tightest<'n, N: Scalar + 'n>(
    limits: impl Iterator<Item = (usize, usize, &'n N, &'n N)> + Clone,
) -> Option<usize> {
    if N::EXACT {
        let times = limits.map(|(name, rank, room, rate)| (room.over(rate), rank, name));
        return times.reduce(|a, b| if b < a { b } else { a }).map(|first| first.2);
    }
    let limits = limits.map(|(name, _, room, rate)| (name, room.approx().max(0.0), rate.approx()));
    let lenient = limits.clone().map(|(_, room, rate)| (room + NUDGE * 1e-2) / rate);
    let latest = lenient.fold(f64::INFINITY, f64::min);
    let tied = limits.filter(|(_, room, rate)| room / rate <= latest);
    tied.max_by(|a, b| a.2.total_cmp(&b.2)).map(|best| best.0)
}
