//! `explain` for best play: what the last `max` or `min` of each state takes.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::answer::{Cell, Heading, Shown, Table};
use crate::base::{Result, Span};
use crate::eval::commands::walk::{Did, Walk};
use crate::eval::machine::{CodeId, Here, Machine, Pause, World};
use crate::eval::ops::order;
use crate::eval::value::Value;
use crate::lower::{Builtin, Finish, Op, Options, Query, Reducer};
use crate::prob::{Number, Quantity};
use crate::text::{Joint, Message, msg};

/// One `max` or `min`, with what each option is called and is worth.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Choice {
    span: Span,
    takes_largest: bool,
    options: Vec<(Message, Number)>,
}

/// One way through a state's code.
#[derive(Clone, Default)]
struct Trail {
    /// The latest member of each `for`, by the span of its list.
    members: Vec<(Span, Value)>,
    /// Whether a query or a call has been met. A `max` before the last of them only prepares its arguments.
    has_asked: bool,
    choice: Option<Choice>,
}

type Choices = IndexSet<Choice, FxBuildHasher>;

impl Machine<'_> {
    /// For the calls so far of functions that reach themselves through a query. `None` if none of them chooses.
    pub(super) fn best_choices(&mut self) -> Result<Option<Table>> {
        let mut states = self.decision_states();
        let asked = states.len().min(1);
        let arguments =
            |state: &(CodeId, Vec<Value>)| Value::list(state.1.clone()).unwrap_or_default();
        states[asked..]
            .sort_by(|a, b| a.0.cmp(&b.0).then_with(|| order(&arguments(a), &arguments(b))));
        let mut rows = Vec::new();
        for (code, inputs) in states {
            let Some(function) = self.code(code).function else { continue };
            let call = self.quote_call(
                self.program.name(function).unwrap_or_default(),
                &inputs[..self.program.parameters(function).len()],
            );
            let mut choices = Choices::default();
            self.collect_choices(Walk::new(self, code, inputs), &mut choices)?;
            rows.extend(choices.iter().filter_map(|choice| choice.row(&call, &choices)));
        }
        let columns =
            ["best", "value"].map(|name| Heading { caption: None, expression: name.into() });
        Ok((!rows.is_empty()).then(|| Table {
            variable: "state".into(),
            columns: columns.into(),
            rows,
        }))
    }

    /// Follows each world by itself, and goes into the queries that it meets.
    fn collect_choices(&mut self, start: Walk, choices: &mut Choices) -> Result<()> {
        let mut open = vec![(start, Trail::default())];
        while let Some((mut walk, mut trail)) = open.pop() {
            let (frame, Some(world)) = (walk.frame.clone(), walk.worlds.first()) else { continue };
            let instruction = frame.instruction();
            let inputs: Vec<Value> =
                instruction.inputs.iter().map(|slot| frame.read(*slot, world)).collect();
            let looked_at = match instruction.op {
                Op::Builtin(Builtin::Max | Builtin::Min)
                | Op::Gather(Reducer::Max | Reducer::Min)
                | Op::Query(..) => &inputs[..],
                _ => &[],
            };
            if let Some(worlds) = self.worlds_that_know(world, looked_at)? {
                open.extend(
                    worlds
                        .into_iter()
                        .rev()
                        .map(|world| (walk.with_worlds(vec![world]), trail.clone())),
                );
                continue;
            }
            self.note_step(&instruction.op, instruction.span, &inputs, &mut trail, choices)?;
            let is_root = frame.code.function.is_none();
            let enters = |machine: &mut Machine, callee, _: &[Value]| {
                Ok(is_root
                    && frame.code.subject.is_some_and(|(subject, _)| {
                        machine.code(callee).function == Some(subject.body)
                    }))
            };
            for (world, did) in walk.step(self, enters)?.into_iter().rev() {
                let mut next = walk.with_worlds(Vec::new());
                match did {
                    Did::Went(at) => (next.worlds, next.frame.at) = (vec![world], at),
                    Did::Calls(callee, inputs) => {
                        next.call(callee, vec![(world, inputs)], true, self)?
                    }
                    Did::Returned(_) | Did::Ended(_) => choices.extend(trail.choice.clone()),
                }
                open.push((next, trail.clone()));
            }
        }
        Ok(())
    }

    /// `None` if the values have no rolls left to look at.
    fn worlds_that_know(&mut self, world: &World, values: &[Value]) -> Result<Option<Vec<World>>> {
        let Some(value) = values.iter().find(|value| value.is_open() && !value.is_function())
        else {
            return Ok(None);
        };
        let next_id = world.next_id.into();
        let seen = Here::nowhere(|here| {
            self.plain(&Here { registers: &world.registers, next_id: &next_id, ..*here }, value)
        });
        let Err(Pause::Fork(alternatives)) = seen else { return Ok(None) };
        let world = World { next_id: next_id.get(), ..world.clone() };
        Ok(Some(
            alternatives
                .into_iter()
                .filter_map(|alternative| world.retrying(alternative))
                .collect(),
        ))
    }

    fn note_step(
        &mut self,
        op: &Op,
        span: Span,
        inputs: &[Value],
        trail: &mut Trail,
        choices: &mut Choices,
    ) -> Result<()> {
        match op {
            Op::Item => {
                trail.members.retain(|member| member.0 != span);
                trail
                    .members
                    .extend(inputs[0].items().first().map(|member| (span, member.clone())));
            }
            Op::Query(..) | Op::Call | Op::CallFunction(_) => {
                trail.has_asked = true;
                trail.choice.take_if(|choice| {
                    !(choice.span.start <= span.start && span.end <= choice.span.end)
                });
                if let Op::Query(query, subject) = op {
                    let inputs: Vec<&Value> =
                        inputs.iter().skip(usize::from(*query == Query::Quantile)).collect();
                    let started = self.apart(|machine, here| {
                        machine.start_query(here, *query, subject, Finish::Settled, &inputs)
                    })?;
                    if let Some((root, inputs)) =
                        started.filter(|_| self.program.chooses(subject.body))
                    {
                        self.collect_choices(Walk::new(self, root, inputs), choices)?;
                    }
                }
            }
            Op::Builtin(builtin @ (Builtin::Max | Builtin::Min)) if trail.has_asked => {
                let values = if let [list] = inputs { list.items() } else { inputs };
                let name = |at: usize| match self.program.options(span) {
                    Some(Options::Written(spans)) if spans.len() == values.len() => {
                        Message::verbatim(self.program.quote(spans[at]))
                    }
                    _ => msg!("option-numbered", number = at + 1),
                };
                let names: Vec<Message> = (0..values.len()).map(name).collect();
                let options = names
                    .into_iter()
                    .zip(values)
                    .map(|(name, value)| Some((name, self.worth(value)?)));
                trail.choice = options.collect::<Option<_>>().map(|options| Choice {
                    span,
                    takes_largest: *builtin == Builtin::Max,
                    options,
                });
            }
            Op::Gather(reducer @ (Reducer::Max | Reducer::Min)) if trail.has_asked => {
                let Some(Options::Looped(loops)) = self.program.options(span) else {
                    return Ok(());
                };
                let settings = loops.iter().filter_map(|(name, list)| {
                    let member = trail.members.iter().find(|member| member.0 == *list)?;
                    Some(setting(Message::verbatim(name), self.quote(&member.1)))
                });
                let option = (Message::list(Joint::Comma, settings), self.worth(&inputs[1]));
                // What was gathered before the first query was written out beside the loop.
                let so_far = self.worth(&inputs[0]);
                trail
                    .choice
                    .take_if(|choice| choice.span != span || choice.best() != so_far.as_ref());
                let choice = trail.choice.get_or_insert_with(|| Choice {
                    span,
                    takes_largest: *reducer == Reducer::Max,
                    options: Vec::from_iter(so_far.map(|worth| (worth.message(), worth))),
                });
                choice.options.extend(option.1.map(|worth| (option.0, worth)));
            }
            _ => {}
        }
        Ok(())
    }

    fn worth(&mut self, value: &Value) -> Option<Number> {
        Here::nowhere(|here| self.linear(here, value)).ok()?.constant().cloned()
    }
}

fn setting(name: Message, value: Message) -> Message {
    Message::joined(&Message::verbatim(" = "), [name, value])
}

impl Choice {
    fn best(&self) -> Option<&Number> {
        let worths = self.options.iter().map(|option| &option.1);
        if self.takes_largest { worths.max() } else { worths.min() }
    }

    /// Options that are worth different things in the state's other choices tell this one from those.
    fn row(&self, call: &Message, all: &Choices) -> Option<(Shown, Vec<Cell>)> {
        let best = self.best()?;
        let taken: IndexSet<&Message> = self
            .options
            .iter()
            .filter(|option| option.1 == *best)
            .map(|option| &option.0)
            .collect();
        let varies = |option: &&(Message, Number)| {
            all.iter().any(|other| other.span == self.span && !other.options.contains(option))
        };
        let rolled = self
            .options
            .iter()
            .filter(varies)
            .map(|(name, worth)| setting(name.clone(), worth.message()));
        let state = Message::joined(
            &Message::verbatim(": "),
            [call.clone(), Message::list(Joint::Comma, rolled)],
        );
        let cells = [
            Shown::Term(Message::list(Joint::Or, taken.into_iter().cloned())),
            Shown::Number(Quantity::Exact(best.ratio())),
        ];
        Some((Shown::Term(state), cells.map(Cell::Value).into()))
    }
}
