//! Lowers comprehensions and `fold` to jumps.

use super::ir::{Input, number_input};
use super::program::Options;
use super::writer::{Target, Writer};
use super::{Builtin, Constant, FunctionId, LIBRARY, Op, Reducer, Register, TruthFor};
use crate::base::{Result, Span};
use crate::syntax::ast::{Clause, Expr, ExprKind, Operator};

/// A loop whose body is being written.
struct OpenLoop {
    head: usize,
    exits: Vec<usize>,
    /// Jumps to the next member.
    skips: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Comprehension<'e> {
    pub item: &'e Expr,
    pub clauses: &'e [Clause],
    pub reducer: Reducer,
    /// Members that are written out beside it, as in `max([0] + [...])`.
    pub beside: &'e [Expr],
    /// Whether a pool will do for its list.
    pub is_unordered: bool,
    pub span: Span,
}

impl<'e> Comprehension<'e> {
    /// `None` unless the expression is one. `span` is that of the whole call.
    pub fn of(expr: &'e Expr, reducer: Reducer, span: Span) -> Option<Self> {
        match &expr.kind {
            ExprKind::Comprehension { item, clauses } => {
                Some(Self { item, clauses, reducer, beside: &[], is_unordered: false, span })
            }
            ExprKind::Chain { first, rest } if matches!(reducer, Reducer::Max | Reducer::Min) => {
                let [(Operator::Add, second)] = rest.as_slice() else { return None };
                let (beside, other) = match (&first.kind, &second.kind) {
                    (ExprKind::List(beside), _) => (beside, second),
                    (_, ExprKind::List(beside)) => (beside, &**first),
                    _ => return None,
                };
                let own = Self::of(other, reducer, span).filter(|own| own.beside.is_empty())?;
                Some(Self { beside, ..own })
            }
            _ => None,
        }
    }
}

impl Writer<'_> {
    /// The reducer takes each member as it is made, so the list itself need never exist.
    /// `Count` takes the members that pass the `test`.
    pub fn comprehension(
        &mut self,
        comprehension: Comprehension,
        test: Option<&Expr>,
    ) -> Result<Input> {
        let test = test.map(|test| self.kept(test)).transpose()?;
        let Comprehension { item, clauses, reducer, span, .. } = comprehension;
        if matches!(reducer, Reducer::Max | Reducer::Min) {
            let named = |clause: &Clause| {
                if let Clause::For(name, list) = clause {
                    Some((name.text.as_str().into(), list.span))
                } else {
                    None
                }
            };
            self.program
                .options
                .insert_mut(span, Options::Looped(clauses.iter().filter_map(named).collect()));
        }
        let Some(Clause::For(_, first)) = clauses.first() else { return self.value(item) };
        let first = self.list_for(first, reducer)?;
        self.walk(&comprehension, first, test)
    }

    fn list_for(&mut self, list: &Expr, reducer: Reducer) -> Result<Input> {
        if reducer == Reducer::List { self.value(list) } else { self.members(list) }
    }

    /// The same comprehension over just one member, as a function. `None` if the members' results do not simply add up.
    fn each_member(
        &mut self,
        comprehension: &Comprehension,
        test: &Option<Input>,
    ) -> Result<Option<FunctionId>> {
        let Comprehension { reducer, span, clauses, beside, is_unordered, .. } = *comprehension;
        let (adds_up, reducer) = match reducer {
            Reducer::List => (is_unordered, reducer),
            Reducer::Max | Reducer::Min => (beside.is_empty(), Reducer::List),
            _ => (reducer != Reducer::Product, reducer),
        };
        let (Some(Clause::For(name, _)), true) =
            (clauses.first(), adds_up && !self.is_tallying && span.source != LIBRARY)
        else {
            return Ok(None);
        };
        let (owner, each) =
            (self.current(), self.program.reserve(None, vec![name.text.as_str().into()]));
        self.is_tallying = true;
        self.function_with(each, std::slice::from_ref(name), |writer| {
            let test = test.clone().map(|test| {
                if let Input::Register(register) = test {
                    writer.variable(owner, register)
                } else {
                    test
                }
            });
            let only = writer.compute(Op::List, vec![Input::Register(0)], span);
            writer
                .walk(&Comprehension { reducer, ..*comprehension }, only, test)
                .map(|result| writer.deliver(result, Target::Return, span))
        })?;
        self.is_tallying = false;
        Ok(Some(each))
    }

    /// `first` is the list of the first clause.
    fn walk(
        &mut self,
        comprehension: &Comprehension,
        first: Input,
        test: Option<Input>,
    ) -> Result<Input> {
        let Comprehension { item, clauses, reducer, beside, span, .. } = *comprehension;
        let (so_far, outer) = (self.register(), self.locals.len());
        let tally = self.each_member(comprehension, &test)?.map(|each| {
            self.step(Op::Tally { reducer, each, exit: 0 }, vec![first.clone()], Some(so_far), span)
        });
        let mut first = Some(first);
        let (op, start) = match reducer {
            Reducer::List => (Op::List, None),
            Reducer::Len | Reducer::Count | Reducer::Sum => (Op::Copy, Some(number_input(0_i64))),
            Reducer::Product => (Op::Copy, Some(number_input(1_i64))),
            Reducer::Max | Reducer::Min => (Op::Copy, Some(Input::Constant(Constant::Nothing))),
            Reducer::Any | Reducer::All => {
                (Op::Copy, Some(Input::Constant(Constant::Truth(reducer == Reducer::All))))
            }
        };
        self.step(op, start.into_iter().collect(), Some(so_far), span);
        for written in beside {
            self.gather(reducer, so_far, written)?;
        }
        let mut loops: Vec<OpenLoop> = Vec::new();
        for clause in clauses {
            match clause {
                Clause::For(name, members) => {
                    let list = first.take().map_or_else(|| self.list_for(members, reducer), Ok)?;
                    let (open, member) =
                        self.open_loop(list, so_far, reducer != Reducer::List, members.span);
                    self.declare_register(name, member, self.locals.len())?;
                    loops.push(open);
                }
                Clause::If(condition) => {
                    let skip = self.jump_unless(condition, TruthFor::Filter)?;
                    loops.last_mut().into_iter().for_each(|open| open.skips.push(skip));
                }
            }
        }
        let mut member = self.value(item)?;
        if let Some(test) = test {
            member = self.compute(Op::Builtin(Builtin::Passes), vec![member, test], span);
        }
        self.step(Op::Gather(reducer), vec![Input::Register(so_far), member], Some(so_far), span);
        let shortcut = self.shortcut(reducer, so_far, span);
        loops.first_mut().into_iter().for_each(|outermost| outermost.exits.extend(shortcut));
        loops.into_iter().rev().for_each(|open| self.close_loop(open, so_far, span));
        self.land(tally);
        self.locals.truncate(outer);
        Ok(self.compute(Op::Gathered(reducer), vec![Input::Register(so_far)], span))
    }

    pub fn gather(&mut self, reducer: Reducer, so_far: Register, member: &Expr) -> Result<()> {
        let inputs = vec![Input::Register(so_far), self.value(member)?];
        self.step(Op::Gather(reducer), inputs, Some(so_far), member.span);
        Ok(())
    }

    /// Once `any` or `all` is decided, looking at more members would only part the worlds.
    fn shortcut(&mut self, reducer: Reducer, so_far: Register, span: Span) -> Option<usize> {
        let op = Op::Shortcut(reducer == Reducer::Any, 0);
        matches!(reducer, Reducer::Any | Reducer::All)
            .then(|| self.step(op, vec![Input::Register(so_far)], None, span))
    }

    /// `any` or `all` of members that are written out.
    pub fn quantified(&mut self, reducer: Reducer, members: &[Expr], span: Span) -> Result<Input> {
        let (so_far, mut shortcuts) = (self.register(), Vec::new());
        let start = Input::Constant(Constant::Truth(reducer == Reducer::All));
        self.deliver(start, Target::Register(so_far), span);
        for member in members {
            self.gather(reducer, so_far, member)?;
            shortcuts.extend(self.shortcut(reducer, so_far, span));
        }
        self.land(shortcuts);
        self.join(so_far, span);
        Ok(self.compute(Op::Gathered(reducer), vec![Input::Register(so_far)], span))
    }

    pub fn fold(
        &mut self,
        list: &Expr,
        start: &Expr,
        function: &Expr,
        span: Span,
    ) -> Result<Input> {
        let so_far = self.register();
        self.into(start, Target::Register(so_far))?;
        let (function, list) = (self.kept(function)?, self.value(list)?);
        let (open, member) = self.open_loop(list, so_far, false, span);
        self.step(
            Op::Call,
            vec![function, Input::Register(so_far), Input::Register(member)],
            Some(so_far),
            span,
        );
        self.close_loop(open, so_far, span);
        Ok(Input::Register(so_far))
    }

    /// A value that may be read many times.
    fn kept(&mut self, expr: &Expr) -> Result<Input> {
        let register = self.register();
        self.into(expr, Target::Register(register)).map(|()| Input::Register(register))
    }

    fn open_loop(
        &mut self,
        list: Input,
        so_far: Register,
        in_any_order: bool,
        span: Span,
    ) -> (OpenLoop, Register) {
        let (cursor, member) = (self.register(), self.register());
        self.step(Op::Iterate { in_any_order }, vec![list], Some(cursor), span);
        self.set_loop_depth(|depth| depth + 1);
        let head = self.join(so_far, span);
        let exit = self.step(Op::JumpIfDone(0), vec![Input::Register(cursor)], None, span);
        self.step(Op::Item, vec![Input::Register(cursor)], Some(member), span);
        self.step(Op::Advance, vec![Input::Register(cursor)], Some(cursor), span);
        (OpenLoop { head, exits: vec![exit], skips: Vec::new() }, member)
    }

    /// Outcomes wait at the last join for all the others, so they go round together.
    fn close_loop(&mut self, open: OpenLoop, so_far: Register, span: Span) {
        self.land(open.skips);
        self.join(so_far, span);
        self.step(Op::Jump(open.head), Vec::new(), None, span);
        self.set_loop_depth(|depth| depth - 1);
        self.land(open.exits);
        self.join(so_far, span);
    }
}
