//! Doing one operation on every leaf of its inputs, in place of a fork.

use std::rc::Rc;

use smallvec::SmallVec;

use super::gather::Gathering;
use crate::base::{ErrorKind, Result};
use crate::dice::{Diagram, Room, Throw};
use crate::eval::library::again;
use crate::eval::library::measures;
use crate::eval::machine::{Alternative, Flow, Here, Machine};
use crate::eval::value::{Change, Id, Latent, Reading, Shape, Value};
use crate::lower::{Builtin, Instruction, Op, Reducer};
use crate::syntax::ast::Operator;

/// A condition with few edges keeps a result small, but a larger one would be copied into it.
const SMALL_CONDITION: usize = 3_000;

type Leaves<'v> = SmallVec<[&'v Value; 4]>;

/// Which leaf each input has. `None` where that cannot be, given what was seen.
type Picks = Option<SmallVec<[u32; 4]>>;

#[derive(PartialEq, Eq, Hash)]
enum Leaf {
    Gives(Value),
    Excluded,
    Fails,
}

/// Whether the operation hands that input on without looking at it.
pub fn passes_on(op: &Op, inputs: &[&Value], at: usize) -> bool {
    let is_function = |value: &Value| matches!(value.shape(), Some(Shape::Function(_)));
    match op {
        Op::Copy | Op::Join | Op::Return | Op::List | Op::Record(_) | Op::Test(_) => true,
        Op::Closure(_) | Op::CallFunction(_) | Op::Rebind(_) | Op::Tally { .. } => true,
        Op::Gathered(reducer) => !matches!(reducer, Reducer::Max | Reducer::Min),
        Op::Call => is_function(inputs[0]),
        Op::Gather(Reducer::List) => inputs[0].as_list().is_some(),
        Op::Builtin(Builtin::Passes) => is_function(inputs[1]),
        Op::Builtin(Builtin::Fold | Builtin::FoldFaces | Builtin::FoldFacesDown) => at == 1,
        _ => false,
    }
}

/// Whether the operation takes a pool in that place for its sum. `None` if it cannot be done leaf by leaf.
fn sums(op: &Op, inputs: usize, at: usize) -> Option<bool> {
    use Builtin::*;
    Some(match op {
        Op::Binary(Operator::In | Operator::NotIn) | Op::Builtin(Passes) => at == 0,
        Op::Index => at == 1,
        Op::Gather(reducer) => *reducer != Reducer::List,
        Op::Binary(_) | Op::Negate | Op::InRange => true,
        Op::Not | Op::ExpectTruth(_) | Op::Field(_) | Op::Gathered(_) => false,
        Op::Builtin(Min | Max) => inputs > 1,
        Op::Builtin(Abs | Floor | Ceil | Trunc | Round | Sqrt | Factorial | Choose) => true,
        Op::Builtin(builtin) if !builtin.rolls() => false,
        _ => return None,
    })
}

fn always_forks(op: &Op, inputs: usize) -> bool {
    match op {
        Op::Binary(operator) => !matches!(
            operator,
            Operator::Add | Operator::Subtract | Operator::Multiply | Operator::Divide
        ),
        Op::Builtin(Builtin::Min | Builtin::Max) => inputs > 1,
        _ => matches!(
            op,
            Op::Gather(Reducer::Max | Reducer::Min) | Op::InRange | Op::Builtin(Builtin::Abs)
        ),
    }
}

impl Machine<'_> {
    /// For an operation that looks at a reading: its value, or else its inputs with the leaves that this world has.
    pub fn on_readings<'v>(
        &mut self,
        here: &Here,
        instruction: &Instruction,
        inputs: &[&'v Value],
    ) -> Flow<Option<Result<Value, Leaves<'v>>>> {
        let looks_at = |at: usize| {
            matches!(inputs[at], Value::Reading(..)) && !passes_on(&instruction.op, inputs, at)
        };
        if !(0..inputs.len()).any(looks_at) {
            // For these throws the law that a fork needs would be found from the same diagram.
            let mut is_read = false;
            if always_forks(&instruction.op, inputs.len()) {
                inputs.iter().filter(|input| input.is_numeric()).for_each(|input| {
                    input.visit(&mut |_, latent| {
                        is_read |= matches!(latent, Latent::Throw(throw) if self.is_read(throw))
                    })
                });
            }
            return Ok(if is_read {
                self.lift(here, instruction, inputs, false)?.map(Ok)
            } else {
                None
            });
        }
        if let Some(value) = self.lift(here, instruction, inputs, true)? {
            return Ok(Some(Ok(value)));
        }
        let leaf = |(at, input): (usize, &&'v Value)| {
            if looks_at(at) { self.known(here, input) } else { Ok(*input) }
        };
        Ok(Some(Err(inputs.iter().enumerate().map(leaf).collect::<Flow<_>>()?)))
    }

    /// The operation's value, if a reading is better than the fork that it has asked for.
    pub fn in_place_of_fork(
        &mut self,
        here: &Here,
        instruction: &Instruction,
        inputs: &[&Value],
        alternatives: &[Alternative],
    ) -> Flow<Option<Value>> {
        let [first, _, ..] = alternatives else { return Ok(None) };
        let Some((id, change)) = first.changes.first() else { return Ok(None) };

        if !self.is_repeating() && !here.is_free(*id) {
            Gathering::of_world(here, *id).pause(here, self)?;
        }
        match (change, &instruction.op, inputs) {
            (
                Change::Rethrown(..),
                Op::Binary(operator @ (Operator::In | Operator::NotIn)),
                [wanted, dice @ Value::Pool(..)],
            ) if !wanted.is_open() => {
                let alike = again::dice_equal_to(self, here, dice, wanted)?.into();
                let op = Op::Binary(if *operator == Operator::In {
                    Operator::Greater
                } else {
                    Operator::Equal
                });
                self.lift(
                    here,
                    &Instruction { op, ..instruction.clone() },
                    &[&alike, &Value::number(0_i64)],
                    false,
                )
            }
            (Change::Rethrown(..), ..) => self.lift(here, instruction, inputs, false),
            _ => Ok(None),
        }
    }

    fn lift(
        &mut self,
        here: &Here,
        instruction: &Instruction,
        inputs: &[&Value],
        has_reading: bool,
    ) -> Flow<Option<Value>> {
        let sums = |at: usize| sums(&instruction.op, inputs.len(), at);
        let is_single = |input: &&Value| {
            !input.is_open()
                || matches!(
                    input,
                    Value::Reading(..) | Value::Formula(_) | Value::Choice(..) | Value::Pool(..)
                )
        };
        if sums(0).is_none() || !inputs.iter().all(is_single) {
            return Ok(None);
        }
        let mut operands = Vec::with_capacity(inputs.len());
        for (at, input) in inputs.iter().enumerate() {
            operands.push(match input {
                Value::Pool(_, pool)
                    if sums(at) == Some(true) && measures::has_only_numbers(self, pool)? =>
                {
                    self.linear(here, input)?.into()
                }
                Value::Pool(..) => return Ok(None),
                _ => (*input).clone(),
            });
        }
        let Some((id, throw)) = only_throw(&operands) else {
            if has_reading {
                Gathering::of(&operands).pause(here, self)?;
            }
            return Ok(None);
        };
        let has_more_to_come = has_reading || (instruction.repeats && !self.is_repeating());
        let asked = || operands.iter().map(|operand| operand.mentions(id)).sum::<usize>();
        let questions = if has_more_to_come { usize::MAX } else { throw.sightings() + asked() };
        let Some(edges) = self.room_for(&throw, questions) else { return Ok(None) };
        let lifted = self.with_room(&throw, edges, |machine, room| {
            machine.on_leaves(instruction, &operands, &throw, room)
        })?;
        self.count_reading(instruction.span, lifted.as_ref().map_or(0, Diagram::edges));
        Ok(match lifted.map(|diagram| Reading::value(id, throw, diagram)) {
            Some(Value::Reading(_, reading)) if here.is_free(id) => {
                Some(here.adopt(self.released(&reading)?))
            }
            value => value,
        })
    }

    /// `None` if it rolls or fails on leaves that can come up.
    fn on_leaves(
        &mut self,
        instruction: &Instruction,
        operands: &[Value],
        throw: &Throw,
        room: &Room,
    ) -> Result<Option<Diagram<Value>>> {
        let fits = Some(self.dice.diagrams.condition(throw, room)?)
            .filter(|fits| fits.edges() <= SMALL_CONDITION)
            .unwrap_or(Diagram::constant(true));
        let mut diagrams = Vec::with_capacity(operands.len());
        for operand in operands {
            let Some(diagram) = self.diagram_of(operand, room)? else { return Ok(None) };
            diagrams.push(diagram);
        }
        // The last operand that varies is met and worked out in one pass.
        let last = diagrams.iter().rposition(|diagram| diagram.only().is_none()).unwrap_or(0);
        let places = |at: usize| diagrams[at].with_leaves(0..diagrams[at].leaves().len() as u32);
        let mut picks: Diagram<Picks> =
            fits.with_leaves(fits.leaves().iter().map(|fits| fits.then(SmallVec::new)));
        for at in 0..last {
            let more = |picks: &Picks, place: &u32| {
                picks.as_ref().map(|picks| picks.iter().chain([place]).copied().collect())
            };
            picks = picks.paired(&places(at), room, Option::is_none, more)?;
        }
        let (mut has_rolled, mut before) = (false, None);
        let values = picks.zip_unless(&places(last), room, Option::is_none, |picks, place| {
            // Any value will do for a fall that cannot be.
            let Some(picks) = picks.as_ref().filter(|_| !has_rolled) else {
                return Ok(before.clone().map_or(Leaf::Excluded, Leaf::Gives));
            };
            let picked = picks.iter().chain([place]).chain(std::iter::repeat(&0));
            let leaves: Leaves = diagrams
                .iter()
                .zip(picked)
                .map(|(own, leaf)| &own.leaves()[*leaf as usize])
                .collect();
            self.budget.spend(2)?;
            match self.apart(|machine, here| machine.compute(here, instruction, &leaves)) {
                Ok(Some(value)) if !value.is_open() => {
                    before.get_or_insert_with(|| value.clone());
                    Ok(Leaf::Gives(value))
                }
                Ok(_) => {
                    has_rolled = true;
                    Ok(Leaf::Fails)
                }
                Err(error) if error.kind == ErrorKind::Mistake && !self.is_signalling() => {
                    Ok(Leaf::Fails)
                }
                Err(error) => Err(error),
            }
        })?;
        let fails = |leaf: usize| values.leaves()[leaf] == Leaf::Fails;
        let Some(any) = before.filter(|_| !has_rolled) else { return Ok(None) };
        if (0..values.leaves().len()).any(fails)
            && self.chances(throw, &values, room)?.iter().any(|(leaf, _)| fails(*leaf))
        {
            return Ok(None);
        }
        let value = |leaf: &Leaf| if let Leaf::Gives(value) = leaf { value } else { &any }.clone();
        if values.leaves().iter().all(|leaf| matches!(leaf, Leaf::Gives(_))) {
            return Ok(Some(values.with_leaves(values.leaves().iter().map(value))));
        }
        values.map(room, |leaf| Ok(value(leaf))).map(Some)
    }
}

/// The throw, if it is the one latent in the values.
pub(super) fn only_throw(values: &[Value]) -> Option<(Id, Rc<Throw>)> {
    let (mut found, mut has_others) = (None::<(Id, Rc<Throw>)>, false);
    for value in values {
        value.visit(&mut |id, latent| match (latent, &found) {
            (Latent::Throw(throw), None) => found = Some((id, throw.clone())),
            (_, found) => has_others |= found.as_ref().is_none_or(|found| found.0 != id),
        });
    }
    found.filter(|_| !has_others)
}
