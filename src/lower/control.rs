//! Lowers choices to jumps.

use super::ir::Input;
use super::writer::{Target, Writer};
use super::{Constant, Op, Reducer, TruthFor};
use crate::base::{Error, Result, Span};
use crate::syntax::ast::{Arm, Expr, Operator};
use crate::text::msg;

/// An arm without a label goes by its own text, if that is no longer than this.
const SHORT_ARM: u32 = 40;

const FEW_ARMS: usize = 32;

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
        let weights = self.weights(arms, span)?;
        let fork = self.step(Op::Jump(0), weights, None, span);
        let (mut starts, mut ends) = (Vec::new(), Vec::new());
        for arm in arms {
            let is_short = arm.value.span.end - arm.value.span.start <= SHORT_ARM;
            let label =
                arm.label.clone().or_else(|| is_short.then(|| self.program.quote(arm.value.span)));
            starts.push((label, self.next_step()));
            self.arm(&arm.value, target)?;
            ends.extend(self.leave(target, span));
        }
        *self.op_mut(fork) = Op::Branch { arms: starts.into(), otherwise };
        self.meet(ends, target, span);
        Ok(())
    }

    /// Every world has every register, so the weights of many arms share one, as a list.
    fn weights(&mut self, arms: &[Arm], span: Span) -> Result<Vec<Input>> {
        let weights = arms.iter().filter_map(|arm| arm.weight.as_ref());
        if arms.len() <= FEW_ARMS {
            return self.values(weights);
        }
        let list = self.register();
        self.step(Op::List, Vec::new(), Some(list), span);
        for weight in weights {
            self.gather(Reducer::List, list, weight)?;
        }
        Ok(vec![Input::Register(list)])
    }

    pub fn jump_unless(&mut self, condition: &Expr, purpose: TruthFor) -> Result<usize> {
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
}
