//! One instruction in one world.

use std::cell::Cell;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Alternative, Fate, Flow, Here, Loaded, Machine, Pause, Then, World};
use crate::base::Result;
use crate::dice::FEW_HANDFULS;
use crate::eval::library::{self, chance, gather, lists, places, pools, records, throws};
use crate::eval::value::{Shape, Value};
use crate::lower::{Builtin, Instruction, Op, Reducer, Slot, TruthFor};
use crate::prob::Weight;

pub enum Moved {
    To(usize),
    Returned(Value),
    Ended(Fate),
}

impl Machine<'_> {
    #[inline(always)]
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
        if let (Op::Join, Some(register), true) =
            (&instruction.op, instruction.output, instruction.is_output_read)
            && !world.registers[base + register].is_open()
            && !world.registers[base + register].is_pending()
        {
            world.clear(base, &code.instructions[at + 1].dead_before);
            return Ok(Moved::To(at + 1));
        }
        if let (Op::Shortcut(decided, exit), [truth]) = (&instruction.op, &instruction.inputs[..]) {
            // A branch list would show the jump as a fork.
            let jumps = !is_inline
                && matches!(read(code, *truth, base, &world.registers), Value::Truth(it) if it == decided);
            let next = if jumps { *exit } else { at + 1 };
            return Ok(self.complete(code, at, base, world, Value::Nothing, next)?);
        }
        if let Some((value, next)) = self.at_once(code, instruction, &world.registers[base..])? {
            return Ok(self.complete(code, at, base, world, value, next.unwrap_or(at + 1))?);
        }
        self.step_in_full(code, at, base, world, is_inline)
    }

    #[inline(never)]
    fn step_in_full(
        &mut self,
        code: &Loaded,
        at: usize,
        base: usize,
        world: &mut World,
        is_inline: bool,
    ) -> Flow<Moved> {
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
        let mut inputs: SmallVec<[&Value; 6]> = SmallVec::new();
        instruction.inputs.iter().for_each(|slot| inputs.push(read(code, *slot, base, registers)));
        let done = match self.remembered(&here, &instruction.op, &inputs) {
            Some(value) => Ok((value, Some(at + 1))),
            None => self.perform(&here, instruction, &inputs, at),
        };
        drop(inputs);
        world.next_id = next_id.get();
        match done? {
            (value, Some(next)) => Ok(self.complete(code, at, base, world, value, next)?),
            (value, None) => Ok(Moved::Returned(value)),
        }
    }

    /// The commonest steps, where they can need nothing of the world. Gives the value, and the next step if it jumps.
    #[inline(always)]
    fn at_once(
        &self,
        code: &Loaded,
        instruction: &Instruction,
        registers: &[Value],
    ) -> Result<Option<(Value, Option<usize>)>> {
        let input = |at: usize| {
            instruction
                .inputs
                .get(at)
                .map_or(&Value::Nothing, |slot| read(code, *slot, 0, registers))
        };
        let jump_if =
            |jumps: bool, target: &usize| Ok(Some((Value::Nothing, jumps.then_some(*target))));
        let value = match (&instruction.op, input(0)) {
            (Op::Jump(target), _) => return jump_if(true, target),
            (Op::JumpIf(wanted, target, _), Value::Truth(truth)) => {
                return jump_if(truth == wanted, target);
            }
            (Op::JumpIfDone(target), cursor) => return jump_if(cursor.items().is_empty(), target),
            (Op::Item, cursor) => cursor.items().first().cloned().unwrap_or_default(),
            (Op::Advance, Value::Cursor(list, next)) => Value::Cursor(list.clone(), next + 1),
            (Op::Copy | Op::Join, value) if !value.is_pending() => value.clone(),
            (Op::ExpectTruth(_), Value::Truth(truth)) => Value::Truth(*truth),
            (Op::Binary(operator), Value::Number(a)) if let Value::Number(b) = input(1) => {
                return Ok(self.on_numbers(*operator, a, b)?.map(|value| (value, None)));
            }
            (Op::Builtin(builtin @ (Builtin::Min | Builtin::Max)), Value::Number(a))
                if let (Value::Number(b), 2) = (input(1), instruction.inputs.len()) =>
            {
                Value::Number(if *builtin == Builtin::Max { a.max(b) } else { a.min(b) }.clone())
            }
            (Op::Builtin(Builtin::Len), list) if let Some(members) = list.as_list() => {
                Value::number(members.len())
            }
            (Op::Builtin(Builtin::Len), Value::Hand(hand)) => Value::number(hand.size()),
            (Op::Gather(reducer @ (Reducer::Max | Reducer::Min)), Value::Number(a))
                if let Value::Number(b) = input(1) =>
            {
                Value::Number(if *reducer == Reducer::Max { a.max(b) } else { a.min(b) }.clone())
            }
            (Op::Field(name), record) => {
                return Ok(record.field(name).map(|value| (value.clone(), None)));
            }
            _ => return Ok(None),
        };
        Ok(Some((value, None)))
    }

    /// Ends an instruction with its value, and goes on to the step `next`.
    #[inline(always)]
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
        let is_open = value.is_open();
        if is_open {
            self.check_no_roll()?;
        }
        world.clear(base, &instruction.dying);
        if let Some(output) = instruction.output.filter(|_| instruction.is_output_read) {
            world.registers[base + output] = value;
        }
        world.clear(base, &code.instructions[next].dead_before);
        if is_open {
            self.pool_if_unordered(code, at, base, world)?;
        }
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
        if inputs
            .iter()
            .any(|input| matches!(input, Value::Reading(..) | Value::Formula(_) | Value::Pool(..)))
        {
            match self.on_readings(here, instruction, inputs)? {
                Some(Ok(value)) => return Ok((value, Some(at + 1))),
                Some(Err(leaves)) => return self.perform(here, instruction, &leaves, at),
                None => {}
            }
        }
        let done = self.operate(here, instruction, inputs, at);
        if let Err(Pause::Fork(alternatives)) = &done
            && let Some(value) = self.in_place_of_fork(here, instruction, inputs, alternatives)?
        {
            return Ok((value, Some(at + 1)));
        }
        done
    }

    fn operate(
        &mut self,
        here: &Here,
        instruction: &Instruction,
        inputs: &[&Value],
        at: usize,
    ) -> Flow<(Value, Option<usize>)> {
        let jump_if = |jumps: bool, target: &usize| {
            Ok((Value::Nothing, Some(if jumps { *target } else { at + 1 })))
        };
        match (&instruction.op, inputs) {
            (Op::Return, [value]) => Ok(((*value).clone(), None)),
            (Op::Finish(finish), [value]) => Ok((self.finish(here, value, *finish)?, None)),
            (Op::JumpIf(wanted, target, purpose), [truth]) => {
                jump_if(self.truth(here, truth, *purpose)? == *wanted, target)
            }

            (Op::Tally { reducer, each, exit }, [dice @ Value::Pool(_, pool), captures @ ..])
                if pool.throw.handfuls(&pool.view) > FEW_HANDFULS
                    && !self.loop_together(*each, *each) =>
            {
                let each = Value::bundle(
                    Shape::Function(*each),
                    captures.iter().copied().cloned().collect(),
                )?;
                Ok(places::tally(self, here, *reducer, dice, &each)?
                    .map_or((Value::Nothing, Some(at + 1)), |value| (value, Some(*exit))))
            }
            (Op::Tally { exit, .. }, _) => jump_if(false, exit),
            (Op::Branch { arms, otherwise }, weights) => {
                Err(chance::branch(self, here, arms, *otherwise, weights)?)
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

    pub fn compute(
        &mut self,
        here: &Here,
        instruction: &Instruction,
        inputs: &[&Value],
    ) -> Flow<Value> {
        let owned = || inputs.iter().map(|input| (*input).clone()).collect::<Vec<_>>();
        match (&instruction.op, inputs) {
            (Op::Binary(operator), [left, right]) => self.binary(here, *operator, left, right),
            (Op::Negate, [value]) => self.negate(here, value),
            (Op::Not, [value]) => self.not(here, value),
            (Op::ExpectTruth(purpose), [value]) => self.expect_truth(here, value, *purpose),
            (Op::InRange, [value, low, high]) => self.in_range(here, value, low, high),
            (Op::List, _) => Ok(Value::list(owned())?),
            (Op::Record(names), _) => Ok(Value::bundle(Shape::Record(names.clone()), owned())?),
            (Op::Test(operator), _) => Ok(Value::bundle(Shape::Test(*operator), owned())?),
            (Op::Closure(function), _) => Ok(Value::bundle(Shape::Function(*function), owned())?),
            (Op::Index, [subject, index]) => lists::index(self, here, subject, index),
            (Op::Field(name), [subject]) => records::field(self, here, subject, name),
            (Op::Call, [callee, arguments @ ..]) => self.call_value(here, callee, arguments),
            (Op::CallFunction(function), _) => self.call(here, *function, owned()),
            (Op::Builtin(builtin), _) => library::builtin(self, here, *builtin, inputs),
            (Op::Dice, [count, sides @ ..]) => {
                throws::dice_literal(self, here, count, sides.first().copied())
            }
            (Op::DiceSuffix(suffix), [dice]) => pools::dice_suffix(self, here, dice, *suffix),
            (Op::Iterate { in_any_order }, [members]) => {
                gather::iterate(self, here, members, *in_any_order)
            }

            (Op::Gather(reducer), [so_far, member]) => {
                gather::gather(self, here, *reducer, so_far, member)
            }
            (Op::Gathered(reducer), [result]) => gather::gathered(self, here, *reducer, result),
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
