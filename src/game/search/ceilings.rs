//! Ceilings: points above the worth of a node, and what they prove between them.
//!
//! The worth is convex, scales with weight, and grows no faster than weight. So any sum of
//! multiples of points caps it, if the weight that they leave uncovered counts as won.

use crate::game::stage::CERTAIN;

/// More points than this rarely lower a ceiling enough to pay for the larger program.
const MOST_COMBINED: usize = 24;

const TINY: f64 = 1e-9;

/// That Max wins at most `cap` with these weights on the situations.
struct Point {
    weights: Box<[u32]>,
    cap: u64,
}

#[derive(Default)]
pub struct Ceilings(Vec<Point>);

impl Ceilings {
    pub fn add(&mut self, weights: Box<[u32]>, cap: u64) {
        match self.0.iter_mut().find(|point| point.weights == weights) {
            Some(point) => point.cap = point.cap.min(cap),
            None => self.0.push(Point { weights, cap }),
        }
    }

    /// The most that Max can win, and the steps of work that it took to find.
    pub fn cap(&self, reach: &[u64]) -> (u64, usize) {
        let mass: u64 = reach.iter().sum();
        if self.0.is_empty() || mass == 0 {
            return (mass, 0);
        }
        let belief: Vec<f64> = reach.iter().map(|&it| it as f64 / mass as f64).collect();
        let points = self.nearest(&belief);
        let (multiples, pivots) = Cover::new(&points, &belief).solve();
        // From here on it is a proof, whatever the multiples are.
        let (mut covered, mut cap) = (vec![0u64; reach.len()], 0);
        for (at, multiple) in multiples {
            let multiple = (multiple.clamp(0.0, 2.0) * mass as f64) as u64;
            cap += (multiple * points[at].cap).div_ceil(CERTAIN);
            for (covered, &weight) in covered.iter_mut().zip(&points[at].weights) {
                *covered += multiple * u64::from(weight) / CERTAIN;
            }
        }
        cap += reach.iter().zip(covered).map(|(all, part)| all.saturating_sub(part)).sum::<u64>();
        (cap.min(mass), reach.len() * (self.0.len() + points.len() * (pivots + 2)))
    }

    /// The points that prove most when each is taken alone, with a lead for the newest.
    fn nearest(&self, belief: &[f64]) -> Vec<&Point> {
        if self.0.len() <= MOST_COMBINED {
            return self.0.iter().collect();
        }
        let distance = |point: &Point| {
            let pairs = belief.iter().zip(&point.weights);
            pairs.map(|(it, &weight)| (it - f64::from(weight) / CERTAIN as f64).abs()).sum()
        };
        let mut ranked: Vec<(f64, &Point)> =
            self.0.iter().rev().map(|point| (distance(point), point)).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().take(MOST_COMBINED).map(|it| it.1).collect()
    }
}

#[derive(Clone, Copy)]
enum Variable {
    Multiple(usize),
    /// How far the cover of a situation is from its weight, in either direction.
    Slack,
}

/// The simplex tableau that finds the multiples. It maximises the losses that they prove, less
/// all that they cover beyond a situation's weight.
struct Cover {
    /// A row for each situation, and last the gains. Each ends with its value.
    cells: Vec<f64>,
    basic: Vec<Variable>,
    others: Vec<Variable>,
}

impl Cover {
    fn new(points: &[&Point], belief: &[f64]) -> Self {
        let weight = |point: &Point, at: usize| f64::from(point.weights[at]) / CERTAIN as f64;
        let mut cells = Vec::with_capacity((belief.len() + 1) * (points.len() + 1));
        for (at, &chance) in belief.iter().enumerate() {
            cells.extend(points.iter().map(|point| weight(point, at)).chain([chance]));
        }
        let loss = |point: &&Point| {
            (0..belief.len()).map(|at| weight(point, at)).sum::<f64>()
                - point.cap as f64 / CERTAIN as f64
        };
        cells.extend(points.iter().map(loss).chain([0.0]));
        let others = (0..points.len()).map(Variable::Multiple).collect();
        Self { cells, basic: vec![Variable::Slack; belief.len()], others }
    }

    /// The multiples that are not zero, and the number of pivots.
    fn solve(mut self) -> (Vec<(usize, f64)>, usize) {
        let (rows, width) = (self.basic.len(), self.others.len() + 1);
        let mut pivots = 0;
        while let Some(column) = self.entering().filter(|_| pivots < 4 * (rows + width)) {
            let cell = |row: usize, column: usize| self.cells[row * width + column];
            let limits = (0..rows).filter(|&row| cell(row, column) > TINY);
            let limits = limits.map(|row| (row, cell(row, width - 1) / cell(row, column)));
            let Some((row, _)) = limits.min_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            self.pivot(row, column);
            pivots += 1;
        }
        let multiple = |(row, variable): (usize, &Variable)| match variable {
            Variable::Multiple(at) => Some((*at, self.cells[(row + 1) * width - 1])),
            Variable::Slack => None,
        };
        (self.basic.iter().enumerate().filter_map(multiple).collect(), pivots)
    }

    /// The column that gains most, with a slack turned round if it gains in the other direction.
    fn entering(&mut self) -> Option<usize> {
        let width = self.others.len() + 1;
        let gains = self.basic.len() * width;
        let gain = |column: usize| match (self.cells[gains + column], self.others[column]) {
            (gain, Variable::Slack) => gain.max(-gain - 1.0),
            (gain, Variable::Multiple(_)) => gain,
        };
        let columns = (0..width - 1).map(|column| (column, gain(column)));
        let (column, gain) = columns.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| it.1 > TINY)?;
        if self.cells[gains + column] < 0.0 {
            self.cells.iter_mut().skip(column).step_by(width).for_each(|cell| *cell = -*cell);
            self.cells[gains + column] = gain;
        }
        Some(column)
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let width = self.others.len() + 1;
        let mut lead = self.cells[row * width..][..width].to_vec();
        let inverse = 1.0 / std::mem::replace(&mut lead[column], 1.0);
        lead.iter_mut().for_each(|cell| *cell *= inverse);
        for cells in self.cells.chunks_exact_mut(width) {
            let factor = std::mem::take(&mut cells[column]);
            if factor != 0.0 {
                cells.iter_mut().zip(&lead).for_each(|(cell, lead)| *cell -= factor * lead);
            }
        }
        self.cells[row * width..][..width].copy_from_slice(&lead);
        std::mem::swap(&mut self.basic[row], &mut self.others[column]);
    }
}
