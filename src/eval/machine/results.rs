//! Keeping what a call gave, and judging whether that still serves when it is asked for again.

use std::rc::Rc;

use super::memo::{Edge, Equation};
use super::{Flow, Here, Machine, NodeId, Outcome, Pause, Run, merge};
use crate::base::Result;
use crate::eval::reading::rejoin;
use crate::eval::value::{Shape, renumber};
use crate::prob::{common_denominator, reduce};

/// A call that took fewer steps is not kept.
const CHEAP_STEPS: u64 = 60;

impl Machine<'_> {
    /// Whether its result rests on anything left out or assumed, and so may be otherwise in a later round.
    pub fn is_rough(&self, node: NodeId) -> bool {
        self.memo[node].rough.is_some()
    }

    pub fn outcome_of(&mut self, here: &Here, node: NodeId) -> Flow<Rc<Outcome>> {
        self.use_result(node);
        let reach = || {
            if self.function_of(node).is_some() { self.reach() + here.weight.log2() } else { 0.0 }
        };
        let known = &self.memo[node];
        match (&known.outcome, known.rough) {
            (Some(outcome), None) => return Ok(outcome.clone()),
            // What was left out when it was a remote possibility may matter now.
            (Some(_), Some(then)) if self.is_bottomless(node) && reach() > then + 4.0 => {}
            (Some(outcome), Some(_)) => {
                let outcome = outcome.clone();
                self.note_roughness();
                return Ok(outcome);
            }
            (None, _) if known.running.is_some() && !self.is_behind_query(node) => {
                return Ok(self.guess(node)?);
            }
            (None, _) if self.is_negligible(node, reach()) => return Err(Pause::lost()),
            (None, _) => return Err(Pause::Needs(node, reach())),
        }
        let reach = reach();
        (self.memo[node].outcome, self.memo[node].equation) = (None, None);
        Err(Pause::Needs(node, reach))
    }

    pub(super) fn keep_body(&mut self, node: NodeId, run: Run, steps: u64) -> Result<()> {
        let (base, mut outcome) = (run.base(), run.outcome);
        if outcome.cases.iter().any(|case| case.last().is_pending()) {
            self.memo[node].equation = Some(equation(outcome));
            return Ok(());
        }
        let function = self.function_of(node);
        if let [only] = outcome.cases.as_mut_slice() {
            only.next_id = renumber(&mut only.registers);
            only.registers.shrink_to_fit();
            outcome.cases.shrink_to_fit();
        } else {
            let result = function.map(|_| base);
            outcome.cases = merge(rejoin(outcome.cases, result, self)?, result, self)?;
        }
        let is_plain = outcome.only().is_some_and(|value| !value.is_open());
        self.memo[node].is_cheap = is_plain
            && steps < CHEAP_STEPS
            && function.is_some_and(|function| {
                !self.loop_together(function, function) && !self.program.decides(function)
            });
        self.memo[node].outcome = Some(Rc::new(outcome));
        Ok(())
    }
}

fn equation(outcome: Outcome) -> Equation {
    let weights = outcome
        .cases
        .iter()
        .map(|case| &case.weight)
        .chain(outcome.fates.iter().map(|fate| &fate.1));
    let (mut ways, mut total) = common_denominator(weights);
    reduce(&mut ways, &mut total);
    let edges = outcome.cases.into_iter().map(|mut case| {
        renumber(&mut case.registers);
        match case.last().shape() {
            Some(Shape::Pending(Some(node))) => {
                Edge::Calls(*node, case.last().items().first().cloned().unwrap_or_default())
            }
            _ => Edge::Ends(case.registers.pop().unwrap_or_default()),
        }
    });
    Equation {
        total,
        edges: edges
            .chain(outcome.fates.iter().map(|fate| Edge::Meets(fate.0)))
            .zip(ways)
            .collect(),
    }
}
