//! What has been proven about an open node.
//!
//! Its worth is a convex function of the chances of its situations. Each strategy of Max's gives a
//! plane under that function, and each strategy of Min's a point above it.

use rustc_hash::FxHashMap;

use super::fork::Bound;
use super::round::Move;
use super::scalar::{Dual, Scalar};
use super::table::{Reach, rough};
use crate::prob::Ratio;

/// A strategy of Max's from an open node on.
pub struct Guarantee {
    /// What it wins in each situation against Min's best response.
    pub wins: Vec<Dual>,
    pub strategy: Strategy,
}

pub enum Strategy {
    /// One move, then for some of its exits a guarantee of the next node.
    Pure(Move, Vec<(usize, usize)>),
    /// Columns of the node's stage, with their weights.
    Mixed(Vec<(usize, Ratio)>),
}

impl Guarantee {
    pub fn worth<N: Scalar>(&self, reach: &[(usize, N)]) -> N {
        let mut worth = N::ZERO;
        reach.iter().for_each(|(at, chance)| worth.add_product(chance, N::of(&self.wins[*at])));
        worth
    }
}

#[derive(Default)]
pub struct Proven {
    pub guarantees: Vec<Guarantee>,
    /// Whether the best guarantee is proven to be the worth, at any chances.
    pub is_complete: bool,
    /// The most that Max can win at these chances, which add up to 1.
    ceilings: FxHashMap<Reach<Ratio>, Ratio>,
}

impl Proven {
    /// The best guarantee for these chances and its worth, unless none wins anything.
    pub fn best<N: Scalar>(&self, reach: &Reach<N>) -> Option<(usize, N)> {
        let rough = rough(reach);
        let worths: Vec<f64> = self.guarantees.iter().map(|each| each.worth(&rough)).collect();
        let top = worths.iter().copied().fold(0.0, f64::max);
        (0..worths.len())
            .filter(|&at| !top.exceeds(&worths[at]))
            .map(|at| (at, self.guarantees[at].worth(reach)))
            .filter(|(_, worth)| worth.is_positive())
            .reduce(|best, next| if next.1.exceeds(&best.1) { next } else { best })
    }

    pub fn floor<N: Scalar>(&self, reach: &Reach<N>) -> N {
        self.best(reach).map_or(N::ZERO, |(_, worth)| worth)
    }

    /// Tight when a strategy of Max's and one of Min's meet, which is the proof of a value.
    pub fn bound(&self, belief: &Reach<Ratio>) -> Bound<Ratio> {
        let most = self.ceiling(belief);
        Bound { is_tight: most == self.floor(belief), most }
    }

    pub fn ceiling(&self, belief: &Reach<Ratio>) -> Ratio {
        self.ceilings.get(belief).cloned().unwrap_or(Ratio::ONE)
    }

    /// Keeps a guarantee if it is the best so far at this belief.
    pub fn offer(&mut self, belief: &Reach<Ratio>, guarantee: Guarantee) {
        if guarantee.worth(belief) > self.floor(belief) {
            self.is_complete = guarantee.wins.iter().all(|win| win.exact.is_one());
            self.guarantees.push(guarantee);
        }
    }

    pub fn cap(&mut self, belief: &Reach<Ratio>, most: Ratio) {
        if most < self.ceiling(belief) {
            self.ceilings.insert(belief.clone(), most);
        }
    }
}
