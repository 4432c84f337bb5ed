//! One step of a walk, with its worlds sorted by what they decided.

use indexmap::IndexMap;

use crate::base::Result;
use crate::eval::commands::shown::enclosed;
use crate::eval::commands::walk::{Did, Walk};
use crate::eval::machine::{CodeId, Fate, Machine, World};
use crate::eval::value::{Shape, Value, renumber};
use crate::lower::{FunctionId, LIBRARY, Op, Slot};
use crate::text::{Message, msg};

/// Worlds that would part more ways than this stay together.
pub const MOST_WAYS: usize = 12;

/// Some of the worlds, after the step.
pub struct Way {
    pub label: Message,
    pub walk: Walk,
    pub kind: Kind,
}

pub enum Kind {
    Onward,
    /// The `else` of an `if`, where the next `if` continues the same fork.
    Otherwise,
    /// Into a pass of a loop. Each world holds what is added to the result of the pass, if anything is.
    Pass {
        name: Message,
        amounts: Vec<World>,
    },
    /// Each world holds its result.
    Over,
    Lost,
}

pub fn otherwise() -> Message {
    msg!("fork-otherwise")
}

/// `may_add` says whether an amount added to the last call may be taken out of the walk.
pub fn step(
    mut walk: Walk,
    may_enter: bool,
    may_add: bool,
    machine: &mut Machine,
) -> Result<Vec<Way>> {
    let mut went: IndexMap<usize, Vec<World>> = IndexMap::new();
    let mut calls: IndexMap<CodeId, Vec<(World, Vec<Value>)>> = IndexMap::new();
    let (mut results, mut lost) = (Vec::new(), Vec::new());
    let caller = walk.frame.code.function;
    for (world, did) in walk.step(machine, |machine, callee, inputs| {
        Ok(may_enter && is_worth_entering(machine, caller, callee, inputs)?)
    })? {
        match did {
            Did::Went(next) => went.entry(next).or_default().push(world),
            Did::Calls(callee, inputs) => calls.entry(callee).or_default().push((world, inputs)),
            Did::Returned(value) => results.push((world, value)),
            Did::Ended(Fate::Excluded) => {}
            Did::Ended(_) => lost.push(world),
        }
    }
    let mut ways = Vec::new();
    went.sort_by_cached_key(|next, _| (is_else(&walk, *next), *next));
    for (next, worlds) in went {
        let (label, mut onward) = (jump_label(&walk, next, machine), walk.with_worlds(worlds));
        onward.go_to(next, machine)?;
        ways.push(Way {
            label,
            walk: onward,
            kind: if is_else(&walk, next) { Kind::Otherwise } else { Kind::Onward },
        });
    }
    for (callee, calls) in calls {
        ways.extend(call_ways(&walk, callee, calls, may_add, machine)?);
    }
    if !results.is_empty() {
        let mut onward = walk.with_worlds(Vec::new());
        let instruction = walk.frame.instruction();
        if matches!(instruction.op, Op::Return)
            && (walk.source.is_none() || matches!(instruction.inputs[0], Slot::Constant(_)))
        {
            onward.source = Some(instruction.span);
        }
        let kind = if onward.give_back(results, machine)? { Kind::Onward } else { Kind::Over };
        ways.push(Way { label: msg!("fork-rest"), walk: onward, kind });
    }
    let label = msg!("fork-unlikely");
    ways.extend((!lost.is_empty()).then(|| Way {
        label,
        walk: walk.with_worlds(lost),
        kind: Kind::Lost,
    }));
    Ok(ways)
}

/// A call is stepped into if the user wrote it, it may decide something, and it is random or ends a random loop.
fn is_worth_entering(
    machine: &mut Machine,
    caller: Option<FunctionId>,
    callee: CodeId,
    inputs: &[Value],
) -> Result<bool> {
    let code = machine.code(callee).clone();
    if !code.function.is_some_and(|function| machine.program.may_decide(function))
        || code.instructions[0].span.source == LIBRARY
    {
        return Ok(false);
    }
    // A fork before a `given` would have chances that the condition then changes.
    if code.instructions.iter().any(|instruction| matches!(instruction.op, Op::Require)) {
        return Ok(false);
    }
    let has_branch =
        code.instructions.iter().any(|instruction| matches!(instruction.op, Op::Branch { .. }));
    let is_next_pass = caller
        .zip(code.function)
        .is_some_and(|(caller, callee)| machine.loop_together(caller, callee));
    Ok(has_branch
        || is_next_pass
        || inputs.iter().any(Value::is_open)
        || machine.outcome_now(callee, inputs.to_vec())?.only().is_none_or(Value::is_open))
}

fn is_else(walk: &Walk, next: usize) -> bool {
    matches!(walk.frame.instruction().op, Op::JumpIf(jumps_if, target, _) if (next == target) != jumps_if)
}

fn jump_label(walk: &Walk, next: usize, machine: &Machine) -> Message {
    let instruction = walk.frame.instruction();
    match &instruction.op {
        Op::Branch { arms, otherwise: last } => {
            match arms.binary_search_by_key(&next, |arm| arm.1).ok().map(|at| (at, &arms[at])) {
                Some((_, (Some(label), _))) => Message::verbatim(label),
                Some((at, _)) if Some(at) != *last => {
                    msg!("fork-numbered", number = at + 1)
                }
                _ => otherwise(),
            }
        }
        Op::JumpIf(..) if is_else(walk, next) => otherwise(),
        Op::JumpIf(..) => Message::verbatim(machine.program.quote(instruction.span)),
        _ => msg!("fork-rest"),
    }
}

/// A pass of a loop forks by its state, so that a state that comes again can be named.
fn call_ways(
    walk: &Walk,
    callee: CodeId,
    calls: Vec<(World, Vec<Value>)>,
    may_add: bool,
    machine: &Machine,
) -> Result<Vec<Way>> {
    let function = machine.code(callee).function;
    let loops = function.is_some_and(|function| machine.loop_together(function, function));
    let mut states: IndexMap<Vec<Value>, Vec<(World, Vec<Value>)>> = IndexMap::new();
    for (world, inputs) in calls {
        let mut state = if loops { inputs.clone() } else { Vec::new() };
        renumber(&mut state);
        states.entry(state).or_default().push((world, inputs));
    }
    if states.len() > MOST_WAYS {
        states = [(Vec::new(), states.into_values().flatten().collect())].into();
    }
    let is_bottom = walk.callers.iter().all(|caller| caller.returns_result_of(caller.at));
    let amount = walk.frame.amount_added().filter(|_| may_add && loops && is_bottom);
    let replaces = !walk.callers.is_empty()
        && (amount.is_some() || walk.frame.returns_result_of(walk.frame.at));
    let mut ways = Vec::with_capacity(states.len());
    for (state, calls) in states {
        let name = call_label(walk, callee, &state, machine);
        let amounts = amount.iter().flat_map(|slot| {
            calls.iter().map(|(world, _)| {
                World::new(vec![walk.frame.read(*slot, world)], world.weight.clone())
            })
        });
        let kind = if loops {
            Kind::Pass { name: name.clone(), amounts: amounts.collect() }
        } else {
            Kind::Onward
        };
        let mut onward = walk.with_worlds(Vec::new());
        onward.call(callee, calls, replaces, machine)?;
        onward.source = None;
        ways.push(Way { label: name, walk: onward, kind });
    }
    Ok(ways)
}

/// The call with its arguments, or as it was written if it has many.
fn call_label(walk: &Walk, callee: CodeId, state: &[Value], machine: &Machine) -> Message {
    let Some(function) = machine.code(callee).function else { return Message::default() };
    let arguments = state.get(..machine.program.parameters(function).len());
    let Some((name, arguments)) = machine.program.name(function).zip(arguments) else {
        return Message::verbatim(machine.program.quote(walk.frame.instruction().span));
    };
    machine.quote_call(name, arguments)
}

impl Machine<'_> {
    pub fn quote_call(&self, name: &str, arguments: &[Value]) -> Message {
        enclosed(
            &format!("{name}("),
            arguments.iter().map(|argument| self.quote_argument(argument)),
            ")",
        )
    }

    fn quote_argument(&self, value: &Value) -> Message {
        match (value, value.shape()) {
            (Value::Formula(linear), _) => {
                let sign =
                    if linear.terms().iter().all(|term| term.0.is_negative()) { '-' } else { '+' };
                msg!("argument-with-roll", offset = linear.offset(), sign = sign)
            }
            (_, Some(Shape::Function(function))) => {
                Message::verbatim(self.program.name(*function).unwrap_or("…"))
            }
            _ if value.is_open() || value.is_function() || matches!(value, Value::Village(_)) => {
                Message::verbatim("…")
            }
            _ => self.quote(value),
        }
    }
}
