//! A list of like rolls that is read several times, and never by place, is made a pool as soon as it exists.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::{Here, Loaded, Machine, World};
use crate::base::Result;
use crate::eval::library::{places, pools};
use crate::eval::ops::joint_outcomes;
use crate::eval::value::Value;
use crate::lower::{Builtin, FunctionId, Instruction, Op, Reducer, Register, Slot};
use crate::syntax::ast::Operator;

/// With no more combinations than this, rolls are simply listed.
const FEW_COMBINATIONS: f64 = 500.0;

/// Each kind of die multiplies the states of a sweep.
const MOST_KINDS: usize = 3;

/// A value is followed through so many copies and calls.
const DEEPEST: usize = 8;

/// All that is done with a value, if it would be the same for a pool of the members' values.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    count: usize,
    /// Whether it may tell a member that is dice from their sum.
    sees_dice: bool,
}

const ONE_USE: Uses = Uses { count: 1, sees_dice: false };

#[derive(Clone, Copy, PartialEq)]
enum Role {
    List,
    Member,
}

/// A register, from a step of some code on.
#[derive(Clone, Copy)]
struct Trace<'c> {
    code: &'c Loaded,
    from: usize,
    register: Register,
    role: Role,
    depth: usize,
}

impl Machine<'_> {
    /// For a step that has just given an open value.
    pub(super) fn pool_if_unordered(
        &mut self,
        code: &Loaded,
        at: usize,
        base: usize,
        world: &mut World,
    ) -> Result<()> {
        let Instruction { op, output: Some(register), .. } = &code.instructions[at] else {
            return Ok(());
        };
        let list = &world.registers[base + register];
        let Some(members @ [_, _, _, ..]) = list.as_list() else { return Ok(()) };
        if matches!(op, Op::Gather(_) | Op::Join | Op::Copy) || self.is_repeating() {
            return Ok(());
        }
        let trace = Trace { code, from: at + 1, register: *register, role: Role::List, depth: 0 };
        let Some(uses) = *code.uses[at].get_or_init(|| self.uses(trace)) else { return Ok(()) };
        let is_plain = |member: &Value| match member {
            Value::Number(_) | Value::Formula(_) => true,
            _ => member.is_pool() && !uses.sees_dice,
        };
        if uses.count < 2
            || !members.iter().all(is_plain)
            || joint_outcomes(list, true) <= FEW_COMBINATIONS
        {
            return Ok(());
        }
        let dice =
            self.apart(|machine, _| places::as_dice(machine, &world.registers, members, true))?;
        let Some(dice) = dice.flatten().filter(|dice| dice.len() <= MOST_KINDS) else {
            return Ok(());
        };
        let next_id = Cell::new(world.next_id);
        if let Ok(pool) =
            Here::nowhere(|here| pools::pool_of(&Here { next_id: &next_id, ..*here }, dice))
            && places::has_sum(self, &pool)?
        {
            (world.registers[base + register], world.next_id) = (pool, next_id.get());
        }
        Ok(())
    }

    /// `None` if the value may be used in some other way.
    fn uses(&mut self, trace: Trace) -> Option<Uses> {
        let Trace { code, from, register, depth, .. } = trace;
        let (mut all, mut open, mut met) = (Uses::default(), vec![from], FxHashSet::default());
        while let Some(at) = open.pop() {
            let step = code.instructions.get(at).filter(|_| depth < DEEPEST)?;
            if !met.insert(at) || step.dead_before.contains(&register) {
                continue;
            }
            let is_kept = matches!(step.op, Op::Join);
            for place in (0..step.inputs.len()).filter(|_| !is_kept) {
                if step.inputs[place] == Slot::Register(register) {
                    let own =
                        self.use_at(Trace { from: at + 1, depth: depth + 1, ..trace }, place)?;
                    all = Uses {
                        count: all.count + own.count,
                        sees_dice: all.sees_dice || own.sees_dice,
                    };
                }
            }
            if is_kept || !(step.dying.contains(&register) || step.output == Some(register)) {
                open.extend(
                    step.op.targets().into_iter().chain(step.op.falls_through().then_some(at + 1)),
                );
            }
        }
        Some(all)
    }

    /// As that input of the step before the trace.
    fn use_at(&mut self, trace: Trace, place: usize) -> Option<Uses> {
        use Builtin::*;
        let (at, steps) = (trace.from - 1, &trace.code.instructions);
        let Instruction { op, inputs, output, .. } = &steps[at];
        let is_list = trace.role == Role::List;
        let seeing = |sees_dice: bool| Some(Uses { sees_dice, ..ONE_USE });
        match (op, place) {
            (Op::Copy | Op::Gathered(Reducer::List), _) => {
                self.uses(Trace { register: (*output)?, ..trace })
            }
            (Op::CallFunction(callee), _) => self.uses_in(*callee, place, trace),
            (Op::Closure(function), _) => {
                self.uses_in(*function, self.program.parameters(*function).len() + place, trace)
            }
            // The loop that follows has the same uses.
            (Op::Tally { .. }, _) => Some(Uses::default()),
            (Op::Binary(Operator::In | Operator::NotIn), 1) => is_list.then_some(ONE_USE),
            (Op::Builtin(Min | Max), _) => (is_list == (inputs.len() == 1)).then_some(ONE_USE),
            (
                Op::Binary(_) | Op::Negate | Op::InRange | Op::Builtin(Abs | Floor | Ceil | Round),
                _,
            )
            | (Op::Index | Op::Gather(Reducer::Sum | Reducer::Max | Reducer::Min), 1) => {
                (!is_list).then_some(ONE_USE)
            }
            (Op::Gather(Reducer::Len), 1) => Some(ONE_USE),
            _ if !is_list => None,
            (Op::Builtin(builtin), 0)
                if matches!(builtin, Sum | Len) || builtin.ignores_order() =>
            {
                Some(ONE_USE)
            }
            (Op::Builtin(Count), 0) => seeing(self.test_sees_dice(trace)),
            (Op::Builtin(builtin @ (Filter | Map)), 0) => {
                let after = self.uses(Trace { register: (*output)?, ..trace })?;
                if *builtin == Map && after.sees_dice {
                    return None;
                }
                seeing(after.sees_dice || self.test_sees_dice(trace))
            }
            (Op::Iterate { in_any_order: true }, 0) => {
                let item = (at..steps.len()).find(|at| matches!(steps[*at].op, Op::Item))?;
                let member = Trace {
                    from: item + 1,
                    register: steps[item].output?,
                    role: Role::Member,
                    ..trace
                };
                seeing(self.uses(member).is_none())
            }
            _ => None,
        }
    }

    /// For the test or the function that is the second input of the step before the trace.
    fn test_sees_dice(&mut self, trace: Trace) -> bool {
        let (code, at) = (trace.code, trace.from - 1);
        let maker = at.checked_sub(1).map(|before| &code.instructions[before]);
        match (code.instructions[at].inputs[1], maker) {
            (Slot::Constant(index), _) => code.constants[index].is_function(),
            (Slot::Register(test), Some(maker)) if maker.output == Some(test) => match maker.op {
                Op::Test(_) | Op::List | Op::Binary(_) => false,
                Op::Closure(function) => {
                    self.uses_in(function, 0, Trace { role: Role::Member, ..trace }).is_none()
                }
                _ => true,
            },
            _ => true,
        }
    }

    /// As that input of a call.
    fn uses_in(&mut self, function: FunctionId, input: usize, trace: Trace) -> Option<Uses> {
        let code = self.load(function).ok().filter(|_| self.program.ring(function).is_none())?;
        let code = self.code(code).clone();
        let (register, Trace { role, depth, .. }) = (*code.entries.get(input)?, trace);
        self.uses(Trace { code: &code, from: 0, register, role, depth })
    }
}
