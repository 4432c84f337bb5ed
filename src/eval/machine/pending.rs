//! Calls within a loop that are left pending, for as long as their results are only returned or added to.

use super::call::fork;
use super::{Alternative, Flow, Here, Machine, Pause, Then, no_counter};
use crate::eval::value::{Shape, Value};
use crate::lower::{Instruction, Op, Reducer, Slot};
use crate::prob::Weight;
use crate::syntax::ast::Operator;

impl Machine<'_> {
    /// For an instruction with a pending input. Returning it or adding to it leaves it pending. Anything else
    /// needs the result, which is put in its register.
    pub(super) fn with_pending(
        &mut self,
        here: &Here,
        instruction: &Instruction,
        inputs: &[&Value],
    ) -> Flow<Option<Value>> {
        let register = |at: usize| {
            if let Slot::Register(register) = instruction.inputs[at] {
                Some(register)
            } else {
                None
            }
        };
        let is_last_use =
            |at: usize| register(at).is_some_and(|register| here.dying.contains(&register));
        let is_lazy = |at: usize| {
            matches!(inputs[at].shape(), Some(Shape::Pending(Some(_)))) && is_last_use(at)
        };
        let adds_late = here.function.is_some_and(|function| self.adds_late(function));
        match (&instruction.op, inputs) {
            (Op::Return, [pending]) if is_lazy(0) && here.base == 0 => {
                return Ok(Some((*pending).clone()));
            }
            (Op::Copy | Op::Join | Op::ExpectTruth(_) | Op::Gathered(_), [pending])
                if is_lazy(0) =>
            {
                return Ok(Some((*pending).clone()));
            }
            (Op::Binary(Operator::Add) | Op::Gather(Reducer::Sum), [a, b])
                if adds_late && a.is_pending() != b.is_pending() =>
            {
                let (at, amount) = if a.is_pending() { (0, b) } else { (1, a) };
                if is_lazy(at) && self.is_amount(here, amount)? {
                    return self.add_to_pending(here, inputs[at], Operator::Add, amount).map(Some);
                }
            }
            (Op::Binary(Operator::Subtract), [pending, amount])
                if adds_late && is_lazy(0) && self.is_amount(here, amount)? =>
            {
                return self.add_to_pending(here, pending, Operator::Subtract, amount).map(Some);
            }
            _ => {}
        }
        // One that is not running may lie outside the cycle, and then the other can stay pending.
        let is_running = |at: &usize| matches!(inputs[*at].shape(), Some(Shape::Pending(Some(node))) if self.memo[*node].running.is_some());
        let wanted = (0..inputs.len()).filter(|at| inputs[*at].is_pending()).min_by_key(is_running);
        match wanted.and_then(|at| register(at).map(|register| (register, inputs[at]))) {
            Some((register, pending)) => Err(self.force(here, register, pending)?),
            None => Ok(None),
        }
    }

    fn is_amount(&mut self, here: &Here, value: &Value) -> Flow<bool> {
        Ok(self.known(here, value)?.is_numeric() && !matches!(value, Value::Interval(_)))
    }

    fn add_to_pending(
        &mut self,
        here: &Here,
        pending: &Value,
        operator: Operator,
        amount: &Value,
    ) -> Flow<Value> {
        if pending.items().iter().any(Value::is_counter) {
            return Err(no_counter().into());
        }
        let zero = Value::number(0_i64);
        let amount =
            self.binary(here, operator, pending.items().first().unwrap_or(&zero), amount)?;
        Ok(pending.with_items(vec![amount])?)
    }

    /// First the result joins the amount in the register, so that adding them may pause like any other addition.
    fn force(&mut self, here: &Here, register: usize, pending: &Value) -> Flow<Pause> {
        if pending.items().iter().any(Value::is_counter) {
            return Err(no_counter().into());
        }
        if let Some(Shape::Pending(Some(node))) = pending.shape() {
            let outcome = self.outcome_of(here, *node)?;
            let beside_amount = |result: Value| match pending.items() {
                [amount] => Value::bundle(Shape::Pending(None), vec![amount.clone(), result]),
                _ => Ok(result),
            };
            return Ok(fork(here, &outcome, &[], |result| {
                Ok(Then::Store(register, beside_amount(result)?))
            })?);
        }
        let alone = Here { dying: &[register], ..*here };
        let sum = self.binary(&alone, Operator::Add, &pending.items()[0], &pending.items()[1])?;
        Ok(Pause::Fork(vec![Alternative::new(Weight::ONE, Then::Store(register, sum))]))
    }
}
