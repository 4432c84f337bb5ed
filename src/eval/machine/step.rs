//! One instruction in one world.

use std::cell::Cell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Alternative, Fate, Flow, Here, Loaded, Machine, Pause, Then, World};
use crate::base::Result;
use crate::eval::value::{Shape, Value};
use crate::lower::{Instruction, Op, Reducer, Slot, TruthFor};
use crate::prob::Weight;

pub enum Moved {
    To(usize),
    Returned(Value),
    Ended(Fate),
}

impl Machine<'_> {
    pub fn step(
        &mut self,
        code: &Loaded,
        at: usize,
        base: usize,
        world: &mut World,
        is_inline: bool,
    ) -> Flow<Moved> {
        self.budget.spend(1)?;
        let instruction = &code.instructions[at];
        if let Some(list) = append_in_place(code, instruction, base, world)? {
            return Ok(self.complete(code, at, base, world, list, at + 1)?);
        }
        let next_id = Cell::new(world.next_id);
        let (registers, dying) = (&world.registers[..], &instruction.dying[..]);
        let here = Here {
            registers,
            base,
            dying,
            next_id: &next_id,
            weight: &world.weight,
            function: code.function,
            is_inline,
        };
        let inputs: SmallVec<[&Value; 4]> =
            instruction.inputs.iter().map(|slot| read(code, *slot, base, registers)).collect();
        let done = self.perform(&here, instruction, &inputs, at);
        drop(inputs);
        world.next_id = next_id.get();
        match done? {
            (value, Some(next)) => Ok(self.complete(code, at, base, world, value, next)?),
            (value, None) => Ok(Moved::Returned(value)),
        }
    }

    /// Ends an instruction with its value, and goes on to the step `next`.
    pub fn complete(
        &mut self,
        code: &Loaded,
        at: usize,
        base: usize,
        world: &mut World,
        value: Value,
        next: usize,
    ) -> Result<Moved> {
        let instruction = &code.instructions[at];
        if value.is_open() {
            self.check_no_roll()?;
        }
        world.clear(base, &instruction.dying);
        if let Some(output) = instruction.output.filter(|_| instruction.is_output_read) {
            world.registers[base + output] = value;
        }
        world.clear(base, &code.instructions[next].dead_before);
        Ok(Moved::To(next))
    }

    /// Gives the value, and the next step unless the function is over.
    fn perform(
        &mut self,
        here: &Here,
        instruction: &Instruction,
        inputs: &[&Value],
        at: usize,
    ) -> Flow<(Value, Option<usize>)> {
        if inputs.iter().any(|input| input.is_pending())
            && let Some(value) = self.with_pending(here, instruction, inputs)?
        {
            return Ok((value, (!matches!(instruction.op, Op::Return)).then_some(at + 1)));
        }
        let jump_if = |jumps: bool, target: &usize| {
            Ok((Value::Nothing, Some(if jumps { *target } else { at + 1 })))
        };
        match (&instruction.op, inputs) {
            (Op::Return, [value]) => Ok(((*value).clone(), None)),
            (Op::Finish(finish), [value]) => Ok((self.finish(here, value, *finish)?, None)),
            (Op::Jump(target), _) => jump_if(true, target),
            (Op::JumpIf(wanted, target, purpose), [truth]) => {
                jump_if(self.truth(here, truth, *purpose)? == *wanted, target)
            }
            (Op::JumpIfDone(target), [cursor]) => jump_if(cursor.items().is_empty(), target),
            (Op::Branch { arms, otherwise }, weights) => {
                Err(self.branch(here, arms, *otherwise, weights)?)
            }
            (Op::Require, [truth]) if self.truth(here, truth, TruthFor::Given)? => {
                Ok((Value::Nothing, Some(at + 1)))
            }
            (Op::Require, _) => {
                Err(Pause::Fork(vec![Alternative::new(Weight::ONE, Then::Ends(Fate::Excluded))]))
            }
            _ => Ok((self.compute(here, instruction, inputs)?, Some(at + 1))),
        }
    }

    fn compute(
        &mut self,
        here: &Here,
        instruction: &Instruction,
        inputs: &[&Value],
    ) -> Flow<Value> {
        let owned = || inputs.iter().map(|input| (*input).clone()).collect::<Vec<_>>();
        match (&instruction.op, inputs) {
            (Op::Copy | Op::Join, [value]) => Ok((*value).clone()),
            (Op::Binary(operator), [left, right]) => self.binary(here, *operator, left, right),
            (Op::Negate, [value]) => self.negate(here, value),
            (Op::Not, [value]) => self.not(here, value),
            (Op::ExpectTruth(purpose), [value]) => self.expect_truth(here, value, *purpose),
            (Op::InRange, [value, low, high]) => self.in_range(here, value, low, high),
            (Op::List, _) => Ok(Value::list(owned())?),
            (Op::Record(names), _) => Ok(Value::bundle(Shape::Record(names.clone()), owned())?),
            (Op::Test(operator), _) => Ok(Value::bundle(Shape::Test(*operator), owned())?),
            (Op::Closure(function), _) => Ok(Value::bundle(Shape::Function(*function), owned())?),
            (Op::Index, [subject, index]) => self.index(here, subject, index),
            (Op::Field(name), [subject]) => self.field(here, subject, name),
            (Op::Call, [callee, arguments @ ..]) => self.call_value(here, callee, arguments),
            (Op::CallFunction(function), _) => self.call(here, *function, owned()),
            (Op::Builtin(builtin), _) => self.builtin(here, *builtin, inputs),
            (Op::Dice, [count, sides @ ..]) => {
                self.dice_literal(here, count, sides.first().copied())
            }
            (Op::DiceSuffix(suffix), [dice]) => self.dice_suffix(here, dice, *suffix),
            (Op::Iterate { in_any_order }, [members]) => self.iterate(here, members, *in_any_order),
            (Op::Item, [cursor]) => Ok(cursor.items().first().cloned().unwrap_or_default()),
            (Op::Advance, [Value::Cursor(list, next)]) => Ok(Value::Cursor(list.clone(), next + 1)),
            (Op::Gather(reducer), [so_far, member]) => self.gather(here, *reducer, so_far, member),
            (Op::Gathered(reducer), [result]) => self.gathered(here, *reducer, result),
            (Op::Query(query, subject), _) => self.query(here, *query, subject, inputs),
            (Op::Rebind(names), [value, lets @ ..]) => Ok(self.rebind(value, names, lets)),
            (Op::Fact(shape), [village, parts @ ..]) => {
                self.fact(here, village, shape, parts, instruction.span)
            }
            (Op::RoleOr, [value, role]) => self.role_or(here, value, role),
            (Op::EmptyPlan, _) => Ok(Value::bundle(Shape::Plan(Rc::default()), Vec::new())?),
            (Op::Order(shape), [plan, parts @ ..]) => {
                self.order(here, plan, shape, parts, instruction.span)
            }
            _ => Ok(Value::Nothing),
        }
    }
}

fn read<'a>(code: &'a Loaded, slot: Slot, base: usize, registers: &'a [Value]) -> &'a Value {
    match slot {
        Slot::Register(register) => &registers[base + register],
        Slot::Constant(index) => &code.constants[index],
    }
}

/// A list that is being gathered has one owner, so it need not be copied for each member.
fn append_in_place(
    code: &Loaded,
    instruction: &Instruction,
    base: usize,
    world: &mut World,
) -> Result<Option<Value>> {
    let (Op::Gather(Reducer::List), [Slot::Register(list), member]) =
        (&instruction.op, instruction.inputs.as_slice())
    else {
        return Ok(None);
    };
    let member = read(code, *member, base, &world.registers).clone();
    match &mut world.registers[base + list] {
        Value::Bundle(bundle) if !member.is_pending() => Rc::make_mut(bundle).push(member)?,
        _ => return Ok(None),
    }
    Ok(Some(std::mem::take(&mut world.registers[base + list])))
}
