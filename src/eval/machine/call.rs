//! Calls. The caller gives up the latents that it no longer mentions, and learns what became of the others.

use std::rc::Rc;

use smallvec::SmallVec;

use super::memo::Key;
use super::{Alternative, CodeId, Flow, Here, Machine, NodeId, Outcome, Pause, Then};
use crate::base::Result;
use crate::eval::value::{Change, Id, Shape, Value, renumber};
use crate::lower::{FunctionId, Instruction, Op, Reducer, Slot, wrong_arguments};
use crate::prob::Weight;
use crate::syntax::ast::Operator;
use crate::text::msg;

impl Machine<'_> {
    pub fn call_value(&mut self, here: &Here, callee: &Value, arguments: &[&Value]) -> Flow<Value> {
        match (self.known(here, callee)?, callee.shape()) {
            (Value::Builtin(builtin), _) => {
                builtin.check_arguments(arguments.len())?;
                self.builtin(here, *builtin, arguments)
            }
            (_, Some(Shape::Lookup)) => self.look_up(here, callee, arguments),
            (_, Some(Shape::Function(function))) => {
                let takes = self.program.parameters(*function).len();
                if takes != arguments.len() {
                    return Err(wrong_arguments(
                        self.program.name(*function),
                        takes..=takes,
                        arguments.len(),
                    )
                    .into());
                }
                self.call(
                    here,
                    *function,
                    arguments.iter().copied().chain(callee.items()).cloned().collect(),
                )
            }
            _ => {
                let hint = msg!("not-a-function-hint");
                Err(callee.is_not(msg!("kind-function")).with_hint(hint).into())
            }
        }
    }

    /// Hands the work over to a function of the library.
    pub fn delegate(&mut self, here: &Here, helper: &str, arguments: &[&Value]) -> Flow<Value> {
        self.call(here, self.program.helper(helper)?, arguments.iter().copied().cloned().collect())
    }

    /// The inputs are the arguments, then the captures.
    pub fn call(
        &mut self,
        here: &Here,
        function: FunctionId,
        mut inputs: Vec<Value>,
    ) -> Flow<Value> {
        let code = self.load(function)?;
        let loops = here.function.is_some_and(|caller| self.loop_together(caller, function));
        let mut shared: SmallVec<[Id; 2]> = SmallVec::new();
        let is_open = inputs.iter().any(Value::is_open);
        if is_open && loops {
            inputs = inputs.iter().map(|input| self.as_state(here, input)).collect::<Flow<_>>()?;
        }
        if here.is_inline {
            return Err(Pause::Enter(code, inputs));
        }
        if is_open {
            let mut handles = Vec::new();
            for input in &inputs {
                input.visit(&mut |id, latent| {
                    if !shared.contains(&id) && !here.is_free(id) {
                        shared.push(id);
                        handles.push(latent.handle(id));
                    }
                });
            }
            inputs.splice(0..0, handles);
            renumber(&mut inputs);
        }
        let node = self.memo.intern(Key { code, values: inputs.into() });
        if loops && shared.is_empty() && self.settled_result(node).is_none() {
            return Ok(Value::bundle(Shape::Pending(Some(node)), Vec::new())?);
        }
        let outcome = self.outcome_of(here, node)?;
        self.memo.drop_if_cheap(node);
        match outcome.only() {
            Some(value) => Ok(here.adopt(value.clone())),
            None => Err(fork(here, &outcome, &shared, |value| Ok(Then::Gives(value)))?),
        }
    }

    fn settled_result(&self, node: NodeId) -> Option<&Value> {
        let node = &self.memo[node];
        node.outcome.as_ref()?.only().filter(|value| !value.is_open() && node.rough.is_none())
    }

    /// What a call with closed inputs gives.
    pub fn outcome_of_call(
        &mut self,
        here: &Here,
        code: CodeId,
        inputs: Vec<Value>,
    ) -> Flow<Rc<Outcome>> {
        let node = self.memo.intern(Key { code, values: inputs.into() });
        self.outcome_of(here, node)
    }

    pub fn outcome_now(&mut self, code: CodeId, inputs: Vec<Value>) -> Result<Rc<Outcome>> {
        let outcome =
            self.apart(|machine, here| machine.outcome_of_call(here, code, inputs.clone()))?;
        Ok(outcome.unwrap_or_else(|| Outcome::lost().into()))
    }

    /// Calls a function on closed values, here and now. `None` if the result is not one closed value.
    pub fn call_apart(&mut self, callee: &Value, arguments: &[&Value]) -> Result<Option<Value>> {
        self.apart(|machine, here| {
            let mut result = [machine.call_value(here, callee, arguments)?];
            renumber(&mut result);
            let [result] = result;
            Ok(result)
        })
    }

    /// Does work on closed values, with whatever calls it needs. `None` if it would fork.
    pub fn apart<T>(
        &mut self,
        mut work: impl FnMut(&mut Self, &Here) -> Flow<T>,
    ) -> Result<Option<T>> {
        loop {
            match Here::nowhere(|here| work(self, here)) {
                Ok(result) => return Ok(Some(result)),
                Err(Pause::Needs(node, reach)) => self.work_out(node, reach)?,
                Err(Pause::Fails(error)) => return Err(error),
                Err(Pause::Fork(_) | Pause::Enter(..)) => return Ok(None),
            }
        }
    }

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
        let zero = Value::number(0_i64);
        let amount =
            self.binary(here, operator, pending.items().first().unwrap_or(&zero), amount)?;
        Ok(pending.with_items(vec![amount])?)
    }

    /// First the result joins the amount in the register, so that adding them may pause like any other addition.
    fn force(&mut self, here: &Here, register: usize, pending: &Value) -> Flow<Pause> {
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

/// An alternative for each case of an outcome. `shared` are the latents that its handles stand for.
fn fork(
    here: &Here,
    outcome: &Outcome,
    shared: &[Id],
    then: impl Fn(Value) -> Result<Then>,
) -> Result<Pause> {
    let mut alternatives = Vec::with_capacity(outcome.cases.len() + outcome.fates.len());
    for case in &outcome.cases {
        let mut values = case.registers.clone();
        here.adopt_all(&mut values);
        let then = then(values.pop().unwrap_or_default())?;
        let changes =
            shared.iter().copied().zip(values.into_iter().map(Change::read_from)).collect();
        alternatives.push(Alternative { weight: case.weight.clone(), changes, then });
    }
    alternatives.extend(
        outcome
            .fates
            .iter()
            .map(|(fate, weight)| Alternative::new(weight.clone(), Then::Ends(*fate))),
    );
    Ok(Pause::Fork(alternatives))
}
