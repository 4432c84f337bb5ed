//! Calls. The caller gives up the latents that it no longer mentions, and learns what became of the others.

use std::rc::Rc;

use smallvec::SmallVec;

use super::memo::Key;
use super::{Alternative, CodeId, Flow, Here, Machine, NodeId, Outcome, Pause, Then, World};
use crate::base::Result;
use crate::eval::library::{self};
use crate::eval::ops::joint_outcomes;
use crate::eval::value::{Change, Id, Shape, Value, renumber};
use crate::lower::{Finish, FunctionId, Op, Query, Subject, wrong_arguments};
use crate::prob::Weight;
use crate::text::msg;

impl Machine<'_> {
    pub fn call_value(&mut self, here: &Here, callee: &Value, arguments: &[&Value]) -> Flow<Value> {
        match (self.known(here, callee)?, callee.shape()) {
            (Value::Builtin(builtin), _) => {
                builtin.check_arguments(arguments.len())?;
                library::builtin(self, here, *builtin, arguments)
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
        // The worth of a hand is remembered once for all the rolls that can give it.
        if is_open && self.program.decides(function) && self.program.asks(function) {
            inputs.iter().try_for_each(|input| self.see_small_pool(here, input))?;
            inputs = inputs.iter().map(|input| self.as_state(here, input)).collect::<Flow<_>>()?;
        }
        if loops && let Some(cap) = self.cap() {
            let capped =
                inputs.iter().map(|input| input.capped(cap)).collect::<Result<Vec<_>>>()?;
            if std::mem::replace(&mut inputs, capped) != inputs {
                self.note_roughness();
            }
        }
        if loops {
            self.ignore_counters(code, &mut inputs);
        }
        if here.is_inline {
            return Err(Pause::Enter(code, inputs));
        }
        if loops
            && self.loops.is_counting
            && let Some(pending) = self.call_with_counter(here, code, &mut inputs)?
        {
            return Ok(pending);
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

    /// For a query, or a call outside any loop, with closed inputs, whose one result is at hand.
    #[inline]
    pub(super) fn remembered(&self, here: &Here, op: &Op, inputs: &[&Value]) -> Option<Value> {
        let function = match op {
            Op::CallFunction(function) => *function,
            Op::Query(query, subject) => return self.remembered_answer(*query, subject, inputs),
            _ => return None,
        };
        if here.is_inline
            || self.loop_together(function, function)
            || self.decisions.has_open_cycle()
            || inputs.iter().any(|input| input.is_open() || input.is_pending())
        {
            return None;
        }
        let node = self.memo.find(self.loaded(function)?, inputs)?;
        self.settled_result(node).filter(|_| !self.memo[node].is_cheap).cloned()
    }

    /// An outermost query is left out, as it must note whether its names varied.
    fn remembered_answer(
        &self,
        query: Query,
        subject: &Subject,
        inputs: &[&Value],
    ) -> Option<Value> {
        let finish = match query {
            Query::Chance => Finish::Chance,
            Query::Mean => Finish::Number,
            _ => return None,
        };
        let is_plain = |input: &&Value| !input.is_open() && !input.holds_function();
        if self.query_depth() <= 1 || !inputs.iter().all(is_plain) {
            return None;
        }
        let node = self.memo.find(self.loaded_root(subject, finish)?, inputs)?;
        self.decisions.answer(node).cloned().map(Value::Number)
    }

    fn settled_result(&self, node: NodeId) -> Option<&Value> {
        let node = &self.memo[node];
        node.outcome.as_ref()?.only().filter(|value| !value.is_open() && node.rough.is_none())
    }

    /// A call with closed inputs.
    pub fn node_of(&mut self, code: CodeId, inputs: &[Value]) -> NodeId {
        self.memo.intern(Key { code, values: inputs.into() })
    }

    pub fn outcome_now(&mut self, code: CodeId, inputs: Vec<Value>) -> Result<Rc<Outcome>> {
        let node = self.node_of(code, &inputs);
        let outcome = self.apart(|machine, here| machine.outcome_of(here, node))?;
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

    /// Every way for a closed value to turn out. `None` if there are too many.
    pub fn outcomes_of(&mut self, value: Value) -> Result<Option<Vec<(Value, Weight)>>> {
        const MOST_OUTCOMES: f64 = 100_000.0;
        if !value.is_open() {
            return Ok(Some(vec![(value, Weight::ONE)]));
        }
        if joint_outcomes(&value, true) > MOST_OUTCOMES {
            return Ok(None);
        }
        let (mut open, mut outcomes) = (vec![World::new(vec![value], Weight::ONE)], Vec::new());
        while let Some(mut world) = open.pop() {
            self.budget.spend(5)?;
            let (registers, next_id) = (&world.registers[..], &world.next_id.into());
            let seen = Here::nowhere(|here| {
                self.settled(&Here { registers, next_id, ..*here }, &registers[0])
            });
            world.next_id = next_id.get();
            match seen {
                Ok(value) => outcomes.push((value, world.weight)),
                Err(Pause::Fork(alternatives)) => {
                    let worlds = alternatives
                        .into_iter()
                        .rev()
                        .map(|alternative| world.retrying(alternative));
                    let Some(worlds) = worlds.collect::<Option<Vec<_>>>() else { return Ok(None) };
                    open.extend(worlds);
                }
                Err(Pause::Fails(error)) => return Err(error),
                Err(_) => return Ok(None),
            }
        }
        Ok(Some(outcomes))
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
}

/// An alternative for each case of an outcome. `shared` are the latents that its handles stand for.
pub(super) fn fork(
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
