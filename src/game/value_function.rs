//! What has been proven about an open node.
//!
//! Its value is a convex function of the chances of its situations. Each strategy of Max's gives a
//! plane under that function, and each strategy of Min's a point above it.

use rustc_hash::FxHashMap;

use super::expansion::UpperBound;
use super::round::Move;
use super::rounded_up::RoundedUp;
use super::scalar::{Coefficient, Scalar};
use super::transitions::{Belief, rounded_up};
use crate::prob::Ratio;

/// A strategy of Max's from an open node on.
pub struct AlphaVector {
    /// What it wins in each situation against Min's best response.
    pub wins: Vec<Coefficient>,
    pub strategy: MaxStrategy,
}

pub enum MaxStrategy {
    /// One move, then for some of its exits an alpha vector of the next node.
    Pure(Move, Vec<(usize, usize)>),
    /// Columns of the node's subgame, with their weights.
    Mixed(Vec<(usize, Ratio)>),
}

impl AlphaVector {
    pub fn value<N: Scalar>(&self, reach: &[(usize, N)]) -> N {
        let mut value = N::ZERO;
        reach.iter().for_each(|(at, chance)| value.add_product(chance, N::of(&self.wins[*at])));
        value
    }
}

#[derive(Default)]
pub struct ValueFunction {
    pub vectors: Vec<AlphaVector>,
    /// Whether the best alpha vector is proven to be the value, at any chances.
    pub is_complete: bool,
    /// The most that Max can win at these chances, which add up to 1.
    upper_bounds: FxHashMap<Belief<Ratio>, Ratio>,
}

impl ValueFunction {
    /// The best alpha vector for these chances and its value, unless none wins anything.
    pub fn best<N: Scalar>(&self, reach: &Belief<N>) -> Option<(usize, N)> {
        let value = |at: usize| (at, self.vectors[at].value(reach));
        let best = |values: &mut dyn Iterator<Item = (usize, N)>| {
            let gains = values.filter(|(_, value)| value.is_positive());
            gains.reduce(|best, next| if next.1.exceeds(&best.1) { next } else { best })
        };
        let all = 0..self.vectors.len();
        if !N::EXACT || all.len() < 2 {
            return best(&mut all.map(value));
        }
        // Fractions are slow, so those whose upper bounds are below the likely best are left out.
        let rounded = rounded_up(reach);
        let uppers: Vec<RoundedUp> = self.vectors.iter().map(|each| each.value(&rounded)).collect();
        let likely = value(all.clone().reduce(|a, b| if uppers[b] > uppers[a] { b } else { a })?);
        let bar = RoundedUp::below(&likely.1);
        let rivals = all.filter(|&at| uppers[at] >= bar);
        best(&mut rivals.map(|at| if at == likely.0 { likely.clone() } else { value(at) }))
    }

    pub fn lower_bound<N: Scalar>(&self, reach: &Belief<N>) -> N {
        self.best(reach).map_or(N::ZERO, |(_, value)| value)
    }

    /// Tight when a strategy of Max's and one of Min's meet, which is the proof of a value.
    pub fn bound(&self, belief: &Belief<Ratio>) -> UpperBound<Ratio> {
        let upper = self.upper_bound(belief);
        UpperBound { is_tight: upper == self.lower_bound(belief), upper }
    }

    pub fn upper_bound(&self, belief: &Belief<Ratio>) -> Ratio {
        self.upper_bounds.get(belief).cloned().unwrap_or(Ratio::ONE)
    }

    /// Keeps an alpha vector if it is the best so far at this belief.
    pub fn offer(&mut self, belief: &Belief<Ratio>, vector: AlphaVector) {
        if vector.value(belief) > self.lower_bound(belief) {
            self.is_complete = vector.wins.iter().all(|win| win.exact.is_one());
            self.vectors.push(vector);
        }
    }

    pub fn cap_at(&mut self, belief: &Belief<Ratio>, upper: Ratio) {
        if upper < self.upper_bound(belief) {
            self.upper_bounds.insert(belief.clone(), upper);
        }
    }
}
