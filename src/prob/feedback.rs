//! Linear systems in which a few unknowns close every cycle. The rest are written in terms of those, and put back.

use super::{Int, Nat, lcm, linear};
use crate::base::{Budget, Result};

/// With more unknowns that close cycles, the system is solved as a whole.
const MOST_FEEDBACK: usize = 8;

/// `scale * x = constant + the terms`.
pub struct Row {
    pub scale: Nat,
    pub constant: Int,
    pub terms: Vec<(usize, Int)>,
}

/// A factor for each feedback unknown and then a constant, over a divisor.
type Form = (Vec<Int>, Nat);

/// The solution as whole numbers over one divisor.
pub fn solve(rows: &[Row], budget: &Budget) -> Result<(Vec<Int>, Nat)> {
    let (order, feedback) = depth_first(rows);
    if feedback.len() > MOST_FEEDBACK {
        return solve_whole(rows, budget);
    }
    let size = feedback.len();
    let mut forms: Vec<Form> = vec![Form::default(); rows.len()];
    for (place, at) in feedback.iter().enumerate() {
        forms[*at] = ((0..=size).map(|other| u8::from(other == place).into()).collect(), Nat::ONE);
    }
    for at in order.into_iter().filter(|at| !feedback.contains(at)) {
        forms[at] = substituted(&rows[at], &forms, size, budget)?;
    }
    let mut small = Vec::with_capacity(size);
    for at in &feedback {
        let (mut factors, scale) = substituted(&rows[*at], &forms, size, budget)?;
        let constant = factors.pop().unwrap_or_default();
        small.push(Row { scale, constant, terms: factors.into_iter().enumerate().collect() });
    }
    let (mut known, divisor) = solve_whole(&small, budget)?;
    known.push(divisor.clone().into());
    let common = forms.iter().fold(Nat::ONE, |common, form| lcm(&common, &form.1));
    let value = |(factors, own): &Form| {
        factors.iter().zip(&known).map(|(factor, known)| factor * known).sum::<Int>()
            * (&common / own)
    };
    Ok((forms.iter().map(value).collect(), divisor * &common))
}

fn solve_whole(rows: &[Row], budget: &Budget) -> Result<(Vec<Int>, Nat)> {
    let entries = |(at, row): (usize, &Row)| {
        let others = row.terms.iter().map(|(unknown, factor)| (*unknown, -factor));
        others.chain([(at, row.scale.clone().into())]).collect()
    };
    let matrix: Vec<_> = rows.iter().enumerate().map(entries).collect();
    linear::solve(&matrix, &Vec::from_iter(rows.iter().map(|row| row.constant.clone())), budget)
}

fn substituted(row: &Row, forms: &[Form], size: usize, budget: &Budget) -> Result<Form> {
    let common = row.terms.iter().fold(Nat::ONE, |common, term| lcm(&common, &forms[term.0].1));
    budget.spend((1 + row.terms.len()) * (1 + size) * (2 + common.as_words().len()))?;
    let mut sum = vec![Int::ZERO; size + 1];
    sum[size] = &row.constant * &common;
    for (unknown, factor) in &row.terms {
        let (own, divisor) = &forms[*unknown];
        let factor = factor * (&common / divisor);
        sum.iter_mut().zip(own).for_each(|(sum, own)| *sum += &factor * own);
    }
    Ok((sum, common * &row.scale))
}

/// The unknowns, each after those that it needs, and the ones that are needed before their turn.
fn depth_first(rows: &[Row]) -> (Vec<usize>, Vec<usize>) {
    let (mut is_met, mut is_done) = (vec![false; rows.len()], vec![false; rows.len()]);
    let (mut order, mut feedback) = (Vec::with_capacity(rows.len()), Vec::new());
    for start in 0..rows.len() {
        let mut path =
            Vec::from_iter((!std::mem::replace(&mut is_met[start], true)).then_some((start, 0)));
        while let Some((at, term)) = path.pop() {
            let Some((next, _)) = rows[at].terms.get(term) else {
                is_done[at] = true;
                order.push(at);
                continue;
            };
            path.push((at, term + 1));
            if !std::mem::replace(&mut is_met[*next], true) {
                path.push((*next, 0));
            } else if !is_done[*next] {
                feedback.push(*next);
            }
        }
    }
    feedback.sort_unstable();
    feedback.dedup();
    (order, feedback)
}
