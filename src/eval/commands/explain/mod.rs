//! `explain`: finds what is asked about, and has its branch list made.

mod choices;
mod forks;
mod tree;

use super::Runner;
use super::walk::{Did, Walk};
use crate::answer::{Body, Cell, Explanation, Shown};
use crate::base::{Error, Result};
use crate::eval::machine::{CodeId, Here, Machine};
use crate::eval::value::Value;
use crate::lower::{Builtin, Finish, Flavour, Op, Query, Slot, Subject};
use crate::syntax::ast::Operator;
use crate::text::msg;
use crate::village::Team;

/// What a branch is worth.
#[derive(Clone, Copy, PartialEq)]
enum Worth {
    Chance,
    Mean,
    None,
}

/// The question that an expression comes down to.
enum Question {
    Query(Query, Subject, Vec<Value>),
    Village(Builtin, Team, Vec<Value>),
}

impl Runner<'_> {
    pub(super) fn explain(&mut self, subject: &Subject) -> Result<Body> {
        let (depth, mut subject) = (self.settings.depth, *subject);
        let program = self.machine.program;
        while let Some(name) =
            program.alias(subject.body).filter(|name| self.machine.is_random(*name) == Some(false))
        {
            subject.body = program.definition(name).function;
        }
        self.machine.refined(|machine| machine.explain(&subject, None, Vec::new(), depth))
    }
}

impl Machine<'_> {
    fn explain(
        &mut self,
        subject: &Subject,
        query: Option<Query>,
        inputs: Vec<Value>,
        depth: usize,
    ) -> Result<Body> {
        let finish = query.map_or(Finish::Shown, |query| {
            if query == Query::Chance { Finish::Chance } else { Finish::Number }
        });
        let root = self.root_for(subject, finish, &inputs)?;
        match (self.question(root, inputs.clone())?.filter(|_| subject.condition.is_none()), query)
        {
            (Some(Question::Query(query, subject, inputs)), None) => {
                return self.explain(&subject, Some(query), inputs, depth);
            }
            (Some(Question::Village(builtin, team, arguments)), _)
                if (builtin == Builtin::PlayWinner) || query.is_none() =>
            {
                return self
                    .explain_village(builtin, team, &arguments, depth)
                    .map(Body::Explanation)
                    .map_err(|error| error.at(subject.span));
            }
            _ => {}
        }
        let outcome = self.outcome_now(root, inputs.clone())?;
        let spread = self.spread(&outcome, subject, &inputs)?;
        let is_fixed = query.is_none() && spread.only().is_some();
        if (is_fixed || self.decisions.has_solved_a_cycle)
            && let Some(choices) = self.best_choices()?
        {
            return Ok(Body::Table(choices));
        }
        let (worth, result) = match query {
            Some(Query::Chance) => (Worth::Chance, Cell::Value(Shown::Chance(spread.chance()))),
            Some(_) => (Worth::Mean, Cell::Value(Shown::Number(spread.moments(self)?.0))),
            None if is_fixed => return Err(nothing_to_explain().at(subject.span)),
            None if spread.all(|value| matches!(value, Value::Truth(_))) => {
                (Worth::Chance, spread.cell(Flavour::Plain, self)?)
            }
            None => (
                if spread.all(Value::is_numeric) { Worth::Mean } else { Worth::None },
                spread.cell(Flavour::Plain, self)?,
            ),
        };
        let walk = Walk::new(self, root, inputs);
        Ok(Body::Explanation(Explanation {
            result,
            moves: Vec::new(),
            tree: tree::grow(self, walk, subject, worth, depth)?,
        }))
    }

    /// Follows the calls in last place, for as long as nothing is rolled.
    fn question(&mut self, root: CodeId, inputs: Vec<Value>) -> Result<Option<Question>> {
        const MOST_CALLS: usize = 100;
        let (mut walk, mut calls) = (Walk::new(self, root, inputs), 0);
        while let [world] = walk.worlds.as_slice()
            && calls < MOST_CALLS
            && !world.registers.iter().any(Value::is_open)
        {
            let (frame, is_last) = (&walk.frame, walk.is_last());
            let inputs: Vec<Value> =
                frame.instruction().inputs.iter().map(|slot| frame.read(*slot, world)).collect();
            match frame.instruction().op {
                Op::Query(query @ (Query::Chance | Query::Mean), subject) if is_last => {
                    let inputs: Vec<&Value> = inputs.iter().collect();
                    let started = self.apart(|machine, here: &Here| {
                        machine.start_query(here, query, &subject, Finish::Shown, &inputs)
                    })?;
                    return Ok(started.map(|(_, inputs)| Question::Query(query, subject, inputs)));
                }
                Op::Builtin(builtin @ (Builtin::Odds | Builtin::Solve)) if is_last => {
                    return Ok(Some(Question::Village(builtin, Team::Town, inputs)));
                }
                Op::Builtin(Builtin::PlayWinner) => {
                    return Ok(winner_tested(&walk)
                        .map(|team| Question::Village(Builtin::PlayWinner, team, inputs)));
                }
                _ => {}
            }
            let mut done = walk.step(self, |_, _, _| Ok(is_last))?;
            match done.pop().filter(|_| done.is_empty()) {
                Some((world, Did::Went(next))) => {
                    (walk.worlds, walk.frame.at) = (vec![world], next)
                }
                Some((world, Did::Calls(callee, inputs))) => {
                    calls += 1;
                    walk.call(callee, vec![(world, inputs)], false, self)?;
                }
                _ => break,
            }
        }
        Ok(None)
    }
}

/// The team, if the walk is at `play(...).winner == team` and that is its result.
fn winner_tested(walk: &Walk) -> Option<Team> {
    let frame = &walk.frame;
    let test = frame.code.instructions.get(frame.at + 1)?;
    let (
        Op::Binary(Operator::Equal),
        [_, team @ Slot::Constant(_)] | [team @ Slot::Constant(_), _],
    ) = (&test.op, test.inputs.as_slice())
    else {
        return None;
    };
    let is_last = frame.returns_result_of(frame.at + 1)
        && walk.callers.iter().all(|caller| caller.returns_result_of(caller.at));
    if let Value::Team(team) = frame.read(*team, walk.worlds.first()?) {
        is_last.then_some(team)
    } else {
        None
    }
}

fn nothing_to_explain() -> Error {
    Error::mistake(msg!("nothing-to-explain")).with_hint(msg!("nothing-to-explain-hint"))
}
