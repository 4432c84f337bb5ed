//! Lowers choices and loops to jumps.

use super::expr::number_input;
use super::ir::Input;
use super::writer::{Target, Writer};
use super::{Builtin, Constant, Op, Reducer, Register, TruthFor};
use crate::base::{Error, Result, Span};
use crate::syntax::ast::{Arm, Clause, Expr, Operator};
use crate::text::msg;

/// An arm without a label goes by its own text, if that is no longer than this.
const SHORT_ARM: u32 = 40;

/// A loop whose body is being written.
struct OpenLoop {
    head: usize,
    exit: usize,
    /// Jumps to the next member.
    skips: Vec<usize>,
}

impl Writer<'_> {
    pub fn choice(
        &mut self,
        arms: &[(Expr, Expr)],
        otherwise: &Expr,
        target: Target,
        span: Span,
    ) -> Result<()> {
        let mut ends = Vec::new();
        for (condition, value) in arms {
            let skip = self.jump_unless(condition, TruthFor::If)?;
            self.into(value, target)?;
            ends.extend(self.leave(target, span));
            self.land([skip]);
        }
        self.into(otherwise, target)?;
        self.meet(ends, target, span);
        Ok(())
    }

    pub fn logic(
        &mut self,
        first: &Expr,
        rest: &[(Operator, Expr)],
        target: Target,
        span: Span,
    ) -> Result<()> {
        let (mut ends, mut last) = (Vec::new(), first);
        for (operator, next) in rest {
            let truth = self.value(last)?;
            let skip = self.step(
                Op::JumpIf(*operator == Operator::And, 0, TruthFor::Logic),
                vec![truth],
                None,
                last.span,
            );
            self.deliver(Input::Constant(Constant::Truth(*operator == Operator::Or)), target, span);
            ends.extend(self.leave(target, span));
            self.land([skip]);
            last = next;
        }
        let value = self.value(last)?;
        let truth = self.compute(Op::ExpectTruth(TruthFor::Logic), vec![value], last.span);
        self.deliver(truth, target, span);
        self.meet(ends, target, span);
        Ok(())
    }

    pub fn branch(&mut self, arms: &[Arm], target: Target, span: Span) -> Result<()> {
        let mut elses = arms.iter().enumerate().filter(|(_, arm)| arm.weight.is_none());
        let otherwise = elses.next().map(|(at, _)| at);
        if let Some((_, second)) = elses.next() {
            return Err(Error::mistake(msg!("branch-has-two-elses")).at(second.value.span));
        }
        let weights = self.values(arms.iter().filter_map(|arm| arm.weight.as_ref()))?;
        let fork = self.step(Op::Jump(0), weights, None, span);
        let (mut starts, mut ends) = (Vec::new(), Vec::new());
        for arm in arms {
            let is_short = arm.value.span.end - arm.value.span.start <= SHORT_ARM;
            let label =
                arm.label.clone().or_else(|| is_short.then(|| self.program.quote(arm.value.span)));
            starts.push((label, self.next_step()));
            self.into(&arm.value, target)?;
            ends.extend(self.leave(target, span));
        }
        *self.op_mut(fork) = Op::Branch { arms: starts.into(), otherwise };
        self.meet(ends, target, span);
        Ok(())
    }

    fn jump_unless(&mut self, condition: &Expr, purpose: TruthFor) -> Result<usize> {
        let truth = self.value(condition)?;
        Ok(self.step(Op::JumpIf(false, 0, purpose), vec![truth], None, condition.span))
    }

    /// Ends one arm, with a jump unless it has returned.
    fn leave(&mut self, target: Target, span: Span) -> Option<usize> {
        matches!(target, Target::Register(_))
            .then(|| self.step(Op::Jump(0), Vec::new(), None, span))
    }

    fn meet(&mut self, ends: Vec<usize>, target: Target, span: Span) {
        if let Target::Register(register) = target {
            self.land(ends);
            self.join(register, span);
        }
    }

    /// The reducer takes each member as it is made, so the list itself need never exist.
    /// With a `test`, only the members that pass it are taken.
    pub fn comprehension(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
        reducer: Reducer,
        test: Option<&Expr>,
        span: Span,
    ) -> Result<Input> {
        let test = test.map(|test| self.kept(test)).transpose()?;
        let (so_far, outer) = (self.register(), self.locals.len());
        let (op, start) = match reducer {
            Reducer::List => (Op::List, None),
            Reducer::Len | Reducer::Sum => (Op::Copy, Some(number_input(0_i64))),
            Reducer::Product => (Op::Copy, Some(number_input(1_i64))),
            Reducer::Max | Reducer::Min => (Op::Copy, Some(Input::Constant(Constant::Nothing))),
            Reducer::Any | Reducer::All => {
                (Op::Copy, Some(Input::Constant(Constant::Truth(reducer == Reducer::All))))
            }
        };
        self.step(op, start.into_iter().collect(), Some(so_far), span);
        let mut loops: Vec<OpenLoop> = Vec::new();
        for clause in clauses {
            match clause {
                Clause::For(name, members) => {
                    let list = self.value(members)?;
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
            let passes = self.compute(Op::Builtin(Builtin::Passes), vec![member, test], span);
            let skip = self.step(Op::JumpIf(false, 0, TruthFor::Filter), vec![passes], None, span);
            loops.last_mut().into_iter().for_each(|open| open.skips.push(skip));
            member = Input::Constant(Constant::Nothing);
        }
        self.step(Op::Gather(reducer), vec![Input::Register(so_far), member], Some(so_far), span);
        loops.into_iter().rev().for_each(|open| self.close_loop(open, so_far, span));
        self.locals.truncate(outer);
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
        (OpenLoop { head, exit, skips: Vec::new() }, member)
    }

    /// Outcomes wait at the last join for all the others, so they go round together.
    fn close_loop(&mut self, open: OpenLoop, so_far: Register, span: Span) {
        self.land(open.skips);
        self.join(so_far, span);
        self.step(Op::Jump(open.head), Vec::new(), None, span);
        self.set_loop_depth(|depth| depth - 1);
        self.land([open.exit]);
        self.join(so_far, span);
    }
}
