//! Solving a loop that adds to its own result, or to a counter.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::absorb::Exit;
use super::counter::{no_counter, take_counter};
use super::explore::Exploration;
use super::{Machine, Outcome, World};
use crate::base::{Error, Result};
use crate::eval::ops::{Part, common_unit};
use crate::eval::value::{Linear, Value, renumber};
use crate::prob::{Chain, Gain, Move, Network, Number, State, Weight, common_denominator};
use crate::syntax::ast::Operator;

/// A finite total that is spread wider than this is better listed than tabled.
const WIDEST_TOTAL: i64 = 1_000_000;

/// Each ending has a chain of its own, and these may hold so many states in all.
const MOST_CHAINED: usize = 200_000;

/// The next state, the chance, and what is gained. Each ending is a state of its own, after the loop's.
type Step = (usize, Weight, Part);

/// The values that a loop can end with, each with a bare token where its total goes.
type Endings = IndexSet<Value, FxBuildHasher>;

impl Machine<'_> {
    pub(super) fn total_of_loop(&mut self, states: &Exploration) -> Result<Outcome> {
        if let Some(counted) = &states.counted {
            return self.total_of_chain(states, &counted.start)?.ok_or_else(no_counter);
        }
        let total = match self.total_of_path(states)? {
            Some(outcome) => Some(outcome),
            None => self.total_of_chain(states, &Number::ZERO)?,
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
        let is_exact = states.nodes.iter().all(|node| self.memo[*node].rough.is_none())
            && !self.is_guessing()
            && !self.is_waiting();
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
    fn total_of_chain(&mut self, states: &Exploration, start: &Number) -> Result<Option<Outcome>> {
        let (steps, endings) = self.steps(states)?;
        if endings.len() > 1 && endings.len() * steps.len() > MOST_CHAINED {
            return Ok(None);
        }
        let (ended, mut outcome) = self.endings(states, |_| Value::Nothing)?;
        let Some((_, ends)) = ended.into_iter().next() else { return Ok(Some(outcome)) };
        let unit = common_unit(steps.iter().flatten().flat_map(|step| step.2.numbers()));
        let mut chain = Vec::with_capacity(steps.len());
        for steps in steps {
            let (ways, total) = common_denominator(steps.iter().map(|step| &step.1));
            let mut moves = Vec::with_capacity(steps.len());
            for ((to, _, part), ways) in steps.into_iter().zip(ways) {
                let Some(law) = part.law(&unit, self.budget)? else { return Ok(None) };
                let gain = law.bounds().only().map_or(Gain::Random(law), Gain::Fixed);
                moves.push(Move { to: Some(to), ways, gain });
            }
            chain.push(State { total, moves });
        }
        let ends = if outcome.fates.is_empty() { Weight::ONE } else { ends.reduced() };
        let chances = if endings.len() == 1 {
            vec![ends.clone()]
        } else {
            self.chances_of_endings(&chain, endings.len())?
        };
        let mut rows = Vec::with_capacity(endings.len());
        for (at, (ending, chance)) in
            endings.into_iter().zip(chances).enumerate().filter(|(_, row)| !row.1.is_zero())
        {
            self.budget.spend(10 * chain.len())?;
            let law = Chain::total(ending_at(&chain, chain.len() + at), chance.clone())?;
            if law.bounds().finite().is_some_and(|(low, high)| high - low > WIDEST_TOTAL) {
                return Ok(None);
            }
            let mut ending = [ending];
            let mut total = Linear::from(start.clone());
            total.add(&Linear::roll(renumber(&mut ending), law), &unit);
            let total = total.scaled(ending[0].counter_factor().unwrap_or(&Number::ONE));
            let mut row = [ending[0].with_counter(&total.into())?];
            renumber(&mut row);
            rows.extend(row.map(|row| (row, chance.clone())));
        }
        outcome.cases.push(World::new(vec![Value::choice_of(rows, self.budget)?], ends));
        Ok(Some(outcome))
    }

    fn chances_of_endings(&self, chain: &[State], endings: usize) -> Result<Vec<Weight>> {
        let mut network = Network::default();
        for state in chain {
            network.add_node(
                state.total.clone(),
                state.moves.iter().filter_map(|step| Some((step.to?, step.ways.clone().into()))),
            );
        }
        (0..endings).for_each(|_| network.add_end());
        let arrivals = network.flow(self.budget)?.arrivals;
        let chance = |at| {
            arrivals
                .get(&(chain.len() + at))
                .map_or(Weight::ZERO, |arrival| arrival.weight().reduced())
        };
        Ok((0..endings).map(chance).collect())
    }

    fn steps(&mut self, states: &Exploration) -> Result<(Vec<Vec<Step>>, Endings)> {
        let mut parts: IndexMap<Value, Vec<(Weight, Part)>, FxBuildHasher> = IndexMap::default();
        parts.insert(Value::Nothing, vec![(Weight::ONE, Part::Value(Value::number(0_i64)))]);
        let (mut all, mut endings) = (Vec::with_capacity(states.nodes.len()), Endings::default());
        for place in 0..states.nodes.len() {
            let (exits, total) = states.exits(place, self);
            let mut moves = Vec::with_capacity(exits.len());
            for (exit, ways) in exits {
                let chance = Weight::new(ways, total.clone());
                let mut end = |value: &Value, chance: Weight| {
                    let (ending, amount) = ending_and_amount(value, states.counted.is_some())?;
                    moves.push((
                        states.nodes.len() + endings.insert_full(ending).0,
                        amount,
                        chance,
                    ));
                    Ok::<_, Error>(())
                };
                match exit {
                    Exit::Ends(Value::Choice(_, rows)) if states.counted.is_some() => rows
                        .chances()
                        .try_for_each(|(row, share)| end(row, chance.times(&share)))?,
                    Exit::Ends(value) => end(value, chance)?,
                    Exit::Calls(next, amount) => moves.push((next, added(amount), chance)),
                    Exit::Meets(_) => {}
                }
            }
            let mut steps = Vec::new();
            for (to, amount, chance) in moves {
                self.budget.spend(5)?;
                if !parts.contains_key(&amount) {
                    parts.insert(amount.clone(), self.parts(&amount, true)?);
                }
                steps.extend(
                    parts[&amount]
                        .iter()
                        .map(|(share, part)| (to, chance.times(share), part.clone())),
                );
            }
            all.push(steps);
        }
        Ok((all, endings))
    }
}

/// What has been added to a token. Any other amount is itself.
fn added(amount: &Value) -> Value {
    if amount.is_counter() {
        amount.items().first().cloned().unwrap_or_default()
    } else {
        amount.clone()
    }
}

fn ending_and_amount(value: &Value, is_counted: bool) -> Result<(Value, Value)> {
    if !is_counted {
        return Ok((Value::counter(), value.clone()));
    }
    let mut ending = [value.clone()];
    let amount = added(&take_counter(&mut ending)?.unwrap_or_default());
    let [ending] = ending;
    Ok((ending, amount))
}

/// The chain with only the moves to `ending` ending it. Those to other endings are lost.
fn ending_at(chain: &[State], ending: usize) -> Vec<State> {
    let kept = |step: &Move| match step.to {
        Some(to) if to == ending => Some(Move { to: None, ..step.clone() }),
        to => (to < Some(chain.len())).then(|| step.clone()),
    };
    chain
        .iter()
        .map(|state| State {
            total: state.total.clone(),
            moves: state.moves.iter().filter_map(kept).collect(),
        })
        .collect()
}
