//! Solving a loop that adds to its own result.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::absorb::Exit;
use super::explore::Exploration;
use super::{Machine, Outcome, World};
use crate::base::Result;
use crate::eval::ops::{Part, common_unit};
use crate::eval::value::{Linear, Value, renumber};
use crate::prob::{Chain, Gain, Move, Nat, State, Weight, common_denominator};
use crate::syntax::ast::Operator;

/// A finite total that is spread wider than this is better listed than tabled.
const WIDEST_TOTAL: i64 = 1_000_000;

/// The next state or the end, the chance, and what is gained.
type Step = (Option<usize>, Weight, Part);

impl Machine<'_> {
    pub(super) fn total_of_loop(&mut self, states: &Exploration) -> Result<Outcome> {
        let total = match self.total_of_path(states)? {
            Some(outcome) => Some(outcome),
            None => self.total_of_chain(states)?,
        };
        total.ok_or_else(|| self.add_early(states.nodes.iter().copied()))
    }

    /// For a loop with no forks. Each state on the way keeps its own total.
    fn total_of_path(&mut self, states: &Exploration) -> Result<Option<Outcome>> {
        let mut amounts = Vec::with_capacity(states.nodes.len());
        for place in 0..states.nodes.len() {
            match states.exits(place, self).0.as_slice() {
                [(Exit::Calls(next, amount), _)] if *next == place + 1 => {
                    amounts.push((*amount).clone())
                }
                [(Exit::Ends(value), _)] => amounts.push((*value).clone()),
                _ => return Ok(None),
            }
        }
        let is_exact =
            states.nodes.iter().all(|node| self.memo[*node].rough.is_none()) && !self.is_guessing();
        let mut total = [amounts.pop().unwrap_or_default()];
        let certain = |total: &[Value; 1]| Outcome {
            cases: vec![World::new(total.to_vec(), Weight::ONE)],
            fates: Vec::new(),
        };
        for (place, amount) in
            amounts.into_iter().enumerate().rev().filter(|(_, amount)| *amount != Value::Nothing)
        {
            let sum = self.apart(|machine, here| {
                machine.binary(
                    here,
                    Operator::Add,
                    &here.adopt(amount.clone()),
                    &here.adopt(total[0].clone()),
                )
            })?;
            let Some(sum) = sum else { return Ok(None) };
            total = [sum];
            renumber(&mut total);
            if is_exact {
                self.memo[states.nodes[place]].outcome = Some(Rc::new(certain(&total)));
            }
        }
        Ok(Some(certain(&total)))
    }

    /// `None` if the amounts are not numbers that a chain can add.
    fn total_of_chain(&mut self, states: &Exploration) -> Result<Option<Outcome>> {
        let steps = self.steps(states)?;
        let (endings, mut outcome) = self.endings(states, |_| Value::Nothing)?;
        let Some((_, ends)) = endings.into_iter().next() else { return Ok(Some(outcome)) };
        let unit = common_unit(steps.iter().flatten().flat_map(|step| step.2.numbers()));
        let mut chain = Vec::with_capacity(steps.len());
        for steps in steps {
            let (ways, total) = common_denominator(steps.iter().map(|step| &step.1));
            let mut moves = Vec::with_capacity(steps.len());
            for ((to, _, part), ways) in steps.into_iter().zip(ways) {
                let Some(law) = part.law(&unit, self.budget)? else { return Ok(None) };
                let gain = law.bounds().only().map_or(Gain::Random(law), Gain::Fixed);
                moves.push(Move { to, ways, gain });
            }
            chain.push(State { total, moves });
        }
        let ends = if outcome.fates.is_empty() { Weight::ONE } else { ends.reduced() };
        let law = Chain::total(chain, ends.clone())?;
        if law.bounds().finite().is_some_and(|(low, high)| high - low > WIDEST_TOTAL) {
            return Ok(None);
        }
        outcome.cases.push(World::new(vec![Linear::roll(0, law).scaled(&unit).into()], ends));
        Ok(Some(outcome))
    }

    fn steps(&mut self, states: &Exploration) -> Result<Vec<Vec<Step>>> {
        let mut parts: IndexMap<Value, Vec<(Weight, Part)>, FxBuildHasher> = IndexMap::default();
        parts.insert(Value::Nothing, vec![(Weight::ONE, Part::Value(Value::number(0_i64)))]);
        let mut all = Vec::with_capacity(states.nodes.len());
        for place in 0..states.nodes.len() {
            let (exits, total) = states.exits(place, self);
            let owned = |(exit, ways): (Exit, Nat)| match exit {
                Exit::Ends(value) => Some((None, value.clone(), ways)),
                Exit::Calls(next, amount) => Some((Some(next), amount.clone(), ways)),
                Exit::Meets(_) => None,
            };
            let mut steps = Vec::new();
            for (to, amount, ways) in exits.into_iter().filter_map(owned).collect::<Vec<_>>() {
                self.budget.spend(5)?;
                if !parts.contains_key(&amount) {
                    parts.insert(amount.clone(), self.parts(&amount, true)?);
                }
                let chance = Weight::new(ways, total.clone());
                steps.extend(
                    parts[&amount]
                        .iter()
                        .map(|(share, part)| (to, chance.times(share), part.clone())),
                );
            }
            all.push(steps);
        }
        Ok(all)
    }
}
