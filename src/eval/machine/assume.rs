//! Calls that need their own result. Each round assumes what the last one found, starting from nothing.

use std::rc::Rc;

use indexmap::IndexSet;

use super::counter::{no_counter, take_counter};
use super::explore::Exploration;
use super::memo::Edge;
use super::refine::ENOUGH_BITS;
use super::{Fate, Machine, NodeId, Outcome, World, merge};
use crate::base::Result;
use crate::eval::ops::Part;
use crate::eval::value::Value;
use crate::lower::FunctionId;
use crate::prob::{Nat, Number, Weight};

impl Machine<'_> {
    /// `ring` are the functions on the way from the call back to itself.
    pub(super) fn assume(&mut self, node: NodeId, ring: &[FunctionId]) -> Result<Rc<Outcome>> {
        if self.loops.is_counting {
            take_counter(&mut self.memo.key(node).values.clone())?
                .map_or(Ok(()), |_| Err(no_counter()))?;
        }
        if !ring.iter().all(|function| self.loop_together(ring[0], *function)) {
            self.loops.entangled.extend(ring);
            return Err(self.restart());
        }
        self.note_roughness();
        Ok(self.loops.assumed.entry(node).or_insert_with(|| Rc::new(Outcome::lost())).clone())
    }

    /// Takes what each call that needs itself gave in this round. Says whether another round is worth it.
    pub(super) fn improve_assumptions(&mut self) -> Result<bool> {
        let mut is_worth_it = false;
        for (node, before) in self.loops.assumed.clone() {
            let Some(found) = self.found_so_far(node)? else { continue };
            let mut better = self.rounded_down(&found)?;
            let (was_lost, lost) = (before.chance_of(Fate::Lost), better.chance_of(Fate::Lost));
            if lost.ratio() < was_lost.ratio() {
                is_worth_it |= was_lost.log2() > -(self.bits() as f32);
            } else if found.cases.is_empty()
                && self.loops.assumed.len() == 1
                && self.bits() >= ENOUGH_BITS
                && self.loops.bottomless.is_empty()
                && lost.is_one()
            {
                // No pass ends unless the one inside it does, so none ever ends.
                better.fates = vec![(Fate::Endless(self.function_of(node)), Weight::ONE)];
                is_worth_it = true;
            } else {
                continue;
            }
            self.loops.assumed.insert(node, Rc::new(better));
        }
        Ok(is_worth_it)
    }

    /// From the equations that are at hand, with any state that has none counted as lost.
    fn found_so_far(&mut self, node: NodeId) -> Result<Option<Rc<Outcome>>> {
        if self.memo[node].outcome.is_some() || self.memo[node].equation.is_none() {
            return Ok(self.memo[node].outcome.clone());
        }
        let mut states = Exploration::new(node, 0.0);
        let mut next = 0;
        while let Some(known) = states.nodes.get_index(next).map(|node| &self.memo[*node]) {
            match (&known.equation, &known.outcome) {
                (Some(equation), _) => {
                    let called = equation.edges.iter().filter_map(|(edge, _)| {
                        if let Edge::Calls(node, _) = edge { Some(*node) } else { None }
                    });
                    states.nodes.extend(called.collect::<IndexSet<_>>());
                }
                (None, outcome) => {
                    states.leaves.extend(outcome.clone().map(|outcome| (next, outcome)))
                }
            }
            next += 1;
        }
        let solved = self.solve_loop(&states).map(Rc::new);
        if self.drop_signal() { Ok(None) } else { solved.map(Some) }
    }

    /// With short weights and finitely many values, or each round would double their length.
    fn rounded_down(&mut self, outcome: &Outcome) -> Result<Outcome> {
        let scale = Nat::ONE << (self.bits() + 32);
        let rounded =
            |weight: Weight| Weight::new(weight.ways * &scale / weight.total, scale.clone());
        let mut cases = Vec::new();
        for case in &outcome.cases {
            let (value, handles) = (case.last(), &case.registers[..case.registers.len() - 1]);
            let parts = if handles.iter().any(Value::is_open) {
                vec![(Weight::ONE, Part::Value(value.clone()))]
            } else {
                self.parts(value, false)?
            };
            for (share, part) in parts {
                let rows = match part {
                    Part::Value(value) => vec![(value, Weight::ONE)],
                    Part::Roll { offset, factor, law } => {
                        let at =
                            |whole: i64| Value::Number(&offset + &(&factor * &Number::from(whole)));
                        law.outline(self.bits(), self.budget)?
                            .chances()
                            .map(|(whole, chance)| (at(whole), chance))
                            .collect()
                    }
                };
                for (value, chance) in rows {
                    cases.push(World::new(
                        [handles, &[value]].concat(),
                        rounded(case.weight.times(&share).times(&chance)),
                    ));
                }
            }
        }
        cases.retain(|case| !case.weight.is_zero());
        let result = cases.first().map(|case| case.registers.len() - 1);
        let mut better = Outcome { cases: merge(cases, result, self)?, fates: Vec::new() };
        outcome
            .fates
            .iter()
            .filter(|fate| fate.0 != Fate::Lost)
            .for_each(|(fate, weight)| better.add_fate(*fate, &rounded(weight.clone())));
        let found = Weight::sum(
            better
                .cases
                .iter()
                .map(|case| &case.weight)
                .chain(better.fates.iter().map(|fate| &fate.1)),
        );
        better.add_fate(Fate::Lost, &found.rest());
        Ok(better)
    }
}
