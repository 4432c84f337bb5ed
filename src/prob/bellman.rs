//! Bellman equations: each unknown is the largest or the smallest of some affine forms in the unknowns.
//!
//! They are solved by policy iteration in whole numbers. A solution is given only after it has been put back into
//! every equation, and shown to be the only one.

use dashu_base::UnsignedAbs;
use rustc_hash::FxHashSet;

use super::{Int, Nat, Number, Ratio, feedback, lcm};
use crate::base::{Budget, ErrorKind, Result};

/// A policy that never stops is weighed as if each step went on with chance `1 - 2^-PATIENCE_BITS`.
const PATIENCE_BITS: usize = 64;

/// No factor is zero, and the unknowns rise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Affine {
    pub constant: Number,
    pub terms: Vec<(usize, Number)>,
}

pub struct Bellman {
    pub takes_largest: bool,
    /// There is at least one.
    pub options: Vec<Affine>,
}

impl Affine {
    pub fn unknown(number: usize) -> Self {
        Self { constant: Number::ZERO, terms: vec![(number, Number::ONE)] }
    }

    /// Adds a multiple of another.
    pub fn add(&mut self, other: &Affine, times: &Number) {
        self.constant = &self.constant + &(&other.constant * times);
        for (unknown, factor) in &other.terms {
            match self.terms.binary_search_by_key(unknown, |term| term.0) {
                Ok(at) => self.terms[at].1 = &self.terms[at].1 + &(factor * times),
                Err(at) => self.terms.insert(at, (*unknown, factor * times)),
            }
        }
        self.terms.retain(|term| !term.1.is_zero());
    }
}

impl From<Number> for Affine {
    fn from(constant: Number) -> Self {
        Self { constant, terms: Vec::new() }
    }
}

/// `scale * x = constant + the terms`, for the best of the options.
#[derive(Clone)]
struct Row {
    takes_largest: bool,
    scale: Int,
    options: Vec<(Int, Vec<(usize, Int)>)>,
}

/// Whole numbers over one divisor.
pub struct Solution(Vec<Int>, Nat);

impl Solution {
    pub fn of(&self, unknown: usize) -> Ratio {
        Ratio::from_parts(self.0[unknown].clone(), self.1.clone())
    }
}

/// The equations are those of the unknowns from `first` on. `None` unless they have one finite solution, which
/// is then also the limit of looking further and further ahead.
pub fn solve_bellman(
    equations: &[Bellman],
    first: usize,
    budget: &Budget,
) -> Result<Option<Solution>> {
    let constants = equations.iter().flat_map(|equation| &equation.options);
    let unit =
        constants.fold(Nat::ONE, |unit, option| lcm(&unit, option.constant.ratio().denominator()));
    let system = System {
        rows: equations.iter().map(|equation| Row::new(equation, first, &unit)).collect(),
        budget,
    };
    let never_grows = system
        .rows
        .iter()
        .all(|row| (0..row.options.len()).all(|option| row.gain(option) <= row.scale));
    if !never_grows && !system.is_contraction()? {
        return Ok(None);
    }
    let Some(solution) = system.fixed_point(never_grows)? else { return Ok(None) };
    // The fixed points of a map that never stretches are connected, so one with no other near it is the only one.
    let is_tied = |at: usize, option: usize| {
        system.rows[at].worth(option, &solution) == &system.rows[at].scale * &solution.0[at]
    };
    if never_grows && !system.must_stop(is_tied)? {
        return Ok(None);
    }
    Ok(Some(Solution(solution.0, solution.1 * unit)))
}

impl Row {
    /// For unknowns that are `unit` times as large, which makes every constant whole.
    fn new(equation: &Bellman, first: usize, unit: &Nat) -> Self {
        let factors = equation.options.iter().flat_map(|option| &option.terms);
        let scale = factors.fold(Nat::ONE, |scale, term| lcm(&scale, term.1.ratio().denominator()));
        let whole = |number: &Number, times: &Nat| {
            let (top, bottom) = number.ratio().into_parts();
            top * (times / bottom)
        };
        let option = |option: &Affine| {
            let terms = option
                .terms
                .iter()
                .map(|(unknown, factor)| (unknown - first, whole(factor, &scale)));
            (whole(&option.constant, unit) * &scale, terms.collect())
        };
        let options = equation.options.iter().map(option).collect();
        Self { takes_largest: equation.takes_largest, scale: scale.into(), options }
    }

    /// How much an option can stretch a difference, times the scale.
    fn gain(&self, option: usize) -> Int {
        self.options[option].1.iter().map(|term| (&term.1).unsigned_abs()).sum::<Nat>().into()
    }

    /// Times the scale and the divisor.
    fn worth(&self, option: usize, Solution(values, divisor): &Solution) -> Int {
        let (constant, terms) = &self.options[option];
        terms
            .iter()
            .fold(constant * divisor, |sum, (unknown, factor)| sum + factor * &values[*unknown])
    }

    /// The present option, unless another is strictly better.
    fn best(&self, present: usize, solution: &Solution) -> usize {
        let merit = |option: &usize| {
            let worth = self.worth(*option, solution);
            (if self.takes_largest { worth } else { -worth }, *option == present)
        };
        if self.options.len() == 1 {
            0
        } else {
            (0..self.options.len()).max_by_key(merit).unwrap_or(0)
        }
    }
}

struct System<'a> {
    rows: Vec<Row>,
    budget: &'a Budget,
}

impl System<'_> {
    /// All rows switch at once until a policy comes again, as it can with two players. From then on only the first
    /// row that can do better switches, which is Murty's rule.
    fn fixed_point(&self, may_not_stop: bool) -> Result<Option<Solution>> {
        let zeros = Solution(vec![Int::ZERO; self.rows.len()], Nat::ONE);
        let mut policy: Vec<usize> = self.rows.iter().map(|row| row.best(0, &zeros)).collect();
        let (mut tried, mut switches) = (FxHashSet::default(), usize::MAX);
        loop {
            if !tried.insert(policy.clone()) {
                if switches == 1 {
                    return Ok(None);
                }
                (tried, switches) = ([policy.clone()].into_iter().collect(), 1);
            }
            let stops = !may_not_stop || self.must_stop(|at, option| policy[at] == option)?;
            let solution = self.follow(&policy, stops)?;
            let better =
                self.rows.iter().enumerate().map(|(at, row)| (at, row.best(policy[at], &solution)));
            let better: Vec<_> =
                better.filter(|(at, best)| policy[*at] != *best).take(switches).collect();
            if better.is_empty() {
                let mut rows = self.rows.iter().zip(&policy).zip(&solution.0);
                let holds = rows.all(|((row, option), value)| {
                    row.worth(*option, &solution) == &row.scale * value
                });
                return Ok(holds.then_some(solution));
            }
            better.into_iter().for_each(|(at, best)| policy[at] = best);
        }
    }

    /// What each unknown is worth under a policy.
    fn follow(&self, policy: &[usize], stops: bool) -> Result<Solution> {
        let whole = if stops { Int::ONE } else { Int::ONE << PATIENCE_BITS };
        let kept = &whole - u8::from(!stops);
        let mut rows = Vec::with_capacity(self.rows.len());
        for (row, option) in self.rows.iter().zip(policy) {
            let (constant, terms) = &row.options[*option];
            self.budget.spend(10 * (1 + terms.len()))?;
            rows.push(feedback::Row {
                scale: (&row.scale * &whole).unsigned_abs(),
                constant: constant * &whole,
                terms: terms.iter().map(|(unknown, factor)| (*unknown, factor * &kept)).collect(),
            });
        }
        feedback::solve(&rows, self.budget).map(|(values, divisor)| Solution(values, divisor))
    }

    /// Whether weight leaks away from every row, however the options that are `open` are chosen.
    fn must_stop(&self, open: impl Fn(usize, usize) -> bool) -> Result<bool> {
        let mut waiting: Vec<Vec<(usize, usize)>> = vec![Vec::new(); self.rows.len()];
        let mut tight: Vec<Vec<usize>> = vec![Vec::new(); self.rows.len()];
        for (at, row) in self.rows.iter().enumerate() {
            for option in (0..row.options.len())
                .filter(|option| row.gain(*option) == row.scale && open(at, *option))
            {
                self.budget.spend(10)?;
                tight[at].push(option);
                row.options[option].1.iter().for_each(|term| waiting[term.0].push((at, option)));
            }
        }
        let mut leaking: Vec<usize> =
            (0..self.rows.len()).filter(|at| tight[*at].is_empty()).collect();
        while let Some(leaks) = leaking.pop() {
            for (at, option) in &waiting[leaks] {
                if let Some(place) = tight[*at].iter().position(|own| own == option) {
                    tight[*at].swap_remove(place);
                    leaking.extend(tight[*at].is_empty().then_some(*at));
                }
            }
        }
        Ok(tight.iter().all(Vec::is_empty))
    }

    /// Whether it shrinks all differences in some weighted norm. The weights solve `w = 1 + the largest |A| w`.
    fn is_contraction(&self) -> Result<bool> {
        let mut rows = self.rows.clone();
        for row in &mut rows {
            row.takes_largest = true;
            for (constant, terms) in &mut row.options {
                constant.clone_from(&row.scale);
                terms.iter_mut().for_each(|term| term.1 = (&term.1).unsigned_abs().into());
            }
        }
        match (System { rows, budget: self.budget }).fixed_point(false) {
            Err(singular) if singular.kind == ErrorKind::Mistake => Ok(false),
            weights => {
                Ok(weights?
                    .is_some_and(|weights| weights.0.iter().all(|weight| *weight > Int::ZERO)))
            }
        }
    }
}
