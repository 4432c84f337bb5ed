//! What each function reaches: the variables that it captures, and whether it rolls or loops.

use std::collections::BTreeSet;
use std::rc::Rc;

use indexmap::IndexSet;

use super::ir::{Function, Input, Step};
use super::{Builtin, Constant, FunctionId, LetId, Op, Program, Query, Register, Variable};
use crate::prob::{Number, components};
use crate::syntax::ast::Operator;

#[derive(Debug, Default)]
pub struct Reach {
    /// The outer variables that it reads, itself or through others. Top-level names inside its queries are
    /// not among them, since a query rolls those for itself.
    pub variables: Vec<Variable>,
    /// Shared by the functions that call each other in a ring, or by one that calls itself.
    pub ring: Option<FunctionId>,
    /// Whether it can reach itself through a query, as the worth of a state under best play does.
    pub decides: bool,
}

/// What kind of number an expression gives, which decides how it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flavour {
    Plain,
    Chance,
    TownChance,
}

impl Step {
    fn queried(&self) -> impl Iterator<Item = FunctionId> + use<> {
        if let Op::Query(_, subject) = &self.op { Some(subject.functions()) } else { None }
            .into_iter()
            .flatten()
    }

    fn outer(&self) -> impl Iterator<Item = Variable> {
        self.inputs.iter().filter_map(|input| {
            if let Input::Outer(variable) = input { Some(*variable) } else { None }
        })
    }

    fn builtins(&self) -> impl Iterator<Item = Builtin> {
        let named = self.inputs.iter().filter_map(|input| {
            if let Input::Constant(Constant::Builtin(builtin)) = input {
                Some(*builtin)
            } else {
                None
            }
        });
        named.chain(if let Op::Builtin(builtin) = self.op { Some(builtin) } else { None })
    }
}

impl Program {
    /// For the functions added since the last time. No older function can name one of them.
    pub(super) fn find_reach(&mut self) {
        let (first, count) = (self.reach.len(), self.functions.len() - self.reach.len());
        let functions =
            Vec::from_iter((first..first + count).map(|at| Rc::clone(&self.functions[at])));
        let new = |function: FunctionId| function.0.checked_sub(first);
        let called = |at: usize| {
            functions[at].steps.iter().filter_map(|step| step.op.function()).filter_map(new)
        };
        let rings = components(count, called);
        let groups = components(count, |at| {
            called(at).chain(functions[at].steps.iter().flat_map(Step::queried).filter_map(new))
        });
        self.reach.extend(vec![Rc::default(); count]);
        for group in 0..groups.count() {
            let mut queried = groups
                .members(group)
                .iter()
                .flat_map(|at| &functions[*at].steps)
                .flat_map(Step::queried);
            let decides =
                queried.any(|body| new(body).is_some_and(|body| groups.of[body] == group));
            let mut changed = true;
            while std::mem::take(&mut changed) {
                for &at in groups.members(group) {
                    let variables = self.variables_read(FunctionId(first + at), &functions[at]);
                    let ring = rings.members(rings.of[at]);
                    let ring = called(at)
                        .any(|callee| rings.of[callee] == rings.of[at])
                        .then(|| FunctionId(first + ring[0]));
                    changed |= variables != self.reach[first + at].variables;
                    self.reach[first + at] = Rc::new(Reach { variables, ring, decides });
                }
            }
        }
    }

    fn variables_read(&self, id: FunctionId, function: &Function) -> Vec<Variable> {
        let mut variables = BTreeSet::new();
        for step in &function.steps {
            variables.extend(step.outer());
            variables.extend(
                step.op.function().iter().flat_map(|callee| &self.reach[callee.0].variables),
            );
            variables.extend(self.captured_locals(step.queried()));
        }
        variables
            .into_iter()
            .filter(|variable| !matches!(variable, Variable::Local(owner, _) if *owner == id))
            .collect()
    }

    /// The local names that any of the functions captures, in the order in which a query takes them.
    pub fn captured_locals(&self, functions: impl Iterator<Item = FunctionId>) -> Vec<Variable> {
        let variables = functions.flat_map(|function| &self.reach[function.0].variables).copied();
        variables
            .filter(|variable| matches!(variable, Variable::Local(..)))
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect()
    }

    /// The top-level names that it reads outside its queries.
    pub fn lets_read(&self, function: FunctionId) -> impl Iterator<Item = LetId> {
        self.reach[function.0].variables.iter().filter_map(|variable| {
            if let Variable::Let(name) = variable { Some(*name) } else { None }
        })
    }

    /// The same, and the names that their definitions read.
    pub fn lets_behind(&self, function: FunctionId) -> IndexSet<LetId> {
        let mut names: IndexSet<LetId> = self.lets_read(function).collect();
        let mut next = 0;
        while let Some(name) = names.get_index(next).copied() {
            names.extend(self.lets_read(self.lets[name.0].function));
            next += 1;
        }
        names
    }

    pub fn ring(&self, function: FunctionId) -> Option<FunctionId> {
        self.reach[function.0].ring
    }

    pub fn decides(&self, function: FunctionId) -> bool {
        self.reach[function.0].decides
    }

    /// Whether its own text has a query.
    pub fn asks(&self, function: FunctionId) -> bool {
        self.steps(function).iter().any(|step| matches!(step.op, Op::Query(..)))
    }

    /// Whether its own text has a `max` or a `min`.
    pub fn chooses(&self, function: FunctionId) -> bool {
        self.steps(function).iter().any(|step| self.options(step.span).is_some())
    }

    /// The functions and all that their text names, through queries and top-level names too.
    pub fn named_from(&self, start: impl IntoIterator<Item = FunctionId>) -> IndexSet<FunctionId> {
        self.named_through(start, |_| true)
    }

    /// The same, through only some of the top-level names.
    pub fn named_through(
        &self,
        start: impl IntoIterator<Item = FunctionId>,
        is_entered: impl Fn(LetId) -> bool,
    ) -> IndexSet<FunctionId> {
        let mut found: IndexSet<FunctionId> = start.into_iter().collect();
        let mut next = 0;
        while let Some(function) =
            found.get_index(next).map(|function| self.functions[function.0].clone())
        {
            next += 1;
            for step in &function.steps {
                let lets = step.outer().filter_map(|variable| match variable {
                    Variable::Let(name) if is_entered(name) => Some(self.lets[name.0].function),
                    _ => None,
                });
                found.extend(step.op.function().into_iter().chain(step.queried()).chain(lets));
            }
        }
        found
    }

    fn steps(&self, function: FunctionId) -> &[Step] {
        &self.functions[function.0].steps
    }

    /// Whether its own text holds a roll.
    pub fn rolls(&self, function: FunctionId) -> bool {
        self.steps(function).iter().any(|step| {
            matches!(step.op, Op::Dice | Op::Branch { .. }) || step.builtins().any(Builtin::rolls)
        })
    }

    /// Whether its own text has a `d66`, which many games read as two digits.
    pub fn rolls_d66(&self, function: FunctionId) -> bool {
        self.steps(function).iter().any(|step| {
            matches!(
                (&step.op, step.inputs.get(1)),
                (Op::Dice, Some(Input::Constant(Constant::Number(Number::Small(66)))))
            )
        })
    }

    /// Whether its own text can make a negative number out of numbers that are not.
    pub fn may_go_negative(&self, function: FunctionId) -> bool {
        self.steps(function).iter().any(|step| {
            let is_fate = matches!(step.op, Op::Dice) && step.inputs.len() == 1;
            let is_negative = |input: &Input| matches!(input, Input::Constant(Constant::Number(number)) if number.is_negative());
            is_fate || step.inputs.iter().any(is_negative) || matches!(step.op, Op::Negate | Op::Binary(Operator::Subtract))
        })
    }

    /// Whether its own text has an `if` or a `branch`, or calls a function that may.
    pub fn may_decide(&self, function: FunctionId) -> bool {
        let decides = |step: &Step| {
            matches!(
                step.op,
                Op::JumpIf(..)
                    | Op::Branch { .. }
                    | Op::Call
                    | Op::CallFunction(_)
                    | Op::Query(..)
                    | Op::Builtin(_)
            )
        };
        self.steps(function).iter().any(|step| step.span.source != super::LIBRARY && decides(step))
    }

    /// Whether its own text can tell members of a list apart by their places.
    pub fn depends_on_order(&self, function: FunctionId) -> bool {
        self.steps(function)
            .iter()
            .any(|step| matches!(step.op, Op::Index) || step.builtins().any(Builtin::reads_order))
    }

    /// The strings and the field names in its own text.
    pub fn texts(&self, function: FunctionId) -> impl Iterator<Item = &Rc<str>> {
        let inputs = self.steps(function).iter().flat_map(|step| &step.inputs);
        inputs.filter_map(|input| {
            if let Input::Constant(Constant::Text(text)) = input { Some(text) } else { None }
        })
    }

    /// The top-level names that it reads again and again, as a loop or in a comprehension.
    pub fn lets_read_repeatedly(&self, function: FunctionId) -> Vec<LetId> {
        if self.ring(function).is_some() {
            return self.lets_read(function).collect();
        }
        let mut names = Vec::new();
        for step in self.steps(function).iter().filter(|step| step.repeats) {
            names.extend(step.outer().filter_map(|variable| {
                if let Variable::Let(name) = variable { Some(name) } else { None }
            }));
            names.extend(step.op.function().into_iter().flat_map(|callee| self.lets_read(callee)));
        }
        names
    }

    /// The top-level name that is all its text, if it is.
    pub fn alias(&self, function: FunctionId) -> Option<LetId> {
        match self.steps(function) {
            [Step { op: Op::Return, inputs, .. }]
                if let [Input::Outer(Variable::Let(name))] = inputs.as_slice() =>
            {
                Some(*name)
            }
            _ => None,
        }
    }

    pub fn flavour(&self, function: FunctionId) -> Flavour {
        const DEEPEST: usize = 8;
        self.flavour_within(function, DEEPEST)
    }

    fn flavour_within(&self, function: FunctionId, depth: usize) -> Flavour {
        match (self.steps(function).split_last(), depth.checked_sub(1)) {
            (Some((last, before)), Some(depth))
                if before.iter().all(|step| !matches!(step.op, Op::Return)) =>
            {
                last.inputs
                    .first()
                    .map_or(Flavour::Plain, |input| self.flavour_of(input, before, depth))
            }
            _ => Flavour::Plain,
        }
    }

    fn flavour_of(&self, input: &Input, before: &[Step], depth: usize) -> Flavour {
        let writer =
            |register: Register| before.iter().rposition(|step| step.output == Some(register));
        let (step, before) = match input {
            Input::Outer(Variable::Let(name)) => {
                return self.flavour_within(self.lets[name.0].function, depth);
            }
            Input::Register(register)
                if let Some(at) = writer(*register)
                    && depth > 0 =>
            {
                (&before[at], &before[..at])
            }
            _ => return Flavour::Plain,
        };
        match (&step.op, step.inputs.as_slice()) {
            (Op::Query(Query::Chance, _), _) => Flavour::Chance,
            (Op::Builtin(Builtin::Odds | Builtin::Solve | Builtin::SolveWithin), _) => {
                Flavour::TownChance
            }
            (Op::CallFunction(callee), _) => self.flavour_within(*callee, depth),
            (Op::Copy, [copied]) => self.flavour_of(copied, before, depth - 1),
            (
                Op::Binary(Operator::Subtract),
                [Input::Constant(Constant::Number(Number::Small(1))), taken],
            ) if self.flavour_of(taken, before, depth - 1) != Flavour::Plain => Flavour::Chance,
            _ => Flavour::Plain,
        }
    }
}
