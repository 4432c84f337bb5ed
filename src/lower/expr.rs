//! Lowers expressions.

use std::rc::Rc;

use super::ir::{Input, number_input};
use super::loops::Comprehension;
use super::names::{self, Binding};
use super::writer::{Target, Writer, parameter_names};
use super::{Builtin, Constant, Op, Reducer, Variable};
use crate::base::{Error, Result, Span, limits};
use crate::prob::{Number, Ratio};
use crate::syntax::ast::{Definition, DiceSuffix, Expr, ExprKind, Name, Operator};
use crate::text::msg;

/// A longer list is built a member at a time, so that it does not take a register for each.
const SHORT_LIST: usize = 64;

impl Writer<'_> {
    pub fn value(&mut self, expr: &Expr) -> Result<Input> {
        let span = expr.span;
        let (op, inputs) = match &expr.kind {
            ExprKind::Number(number) => return Ok(number_input(number.clone())),
            ExprKind::Truth(truth) => return Ok(Input::Constant(Constant::Truth(*truth))),
            ExprKind::Text(text) => {
                return Ok(Input::Constant(Constant::Text(text.as_str().into())));
            }
            ExprKind::Name(name) => return self.name(name, span),
            ExprKind::List(members) => return self.list(members, span),
            ExprKind::Comprehension { item, clauses } => {
                let (reducer, beside, is_unordered) = (Reducer::List, &[], false);
                let list = Comprehension { item, clauses, reducer, beside, is_unordered, span };
                return self.comprehension(list, None);
            }
            ExprKind::Record(fields) => (
                Op::Record(field_names(fields)?),
                self.values(fields.iter().map(|field| &field.1))?,
            ),
            ExprKind::Lambda { parameters, body } => {
                (Op::Closure(self.lambda(parameters, body)?), Vec::new())
            }
            ExprKind::Block { .. } | ExprKind::If { .. } | ExprKind::Branch(_) => {
                return self.through_register(expr);
            }
            ExprKind::Chain { .. } if is_logic(expr) => return self.through_register(expr),
            ExprKind::Chain { first, rest } => return self.chain(first, rest),
            ExprKind::Negate(inner) => (Op::Negate, vec![self.value(inner)?]),
            ExprKind::Not(inner) => (Op::Not, vec![self.value(inner)?]),
            ExprKind::Test(operator, bound) => (Op::Test(*operator), vec![self.value(bound)?]),
            ExprKind::Given { value, condition } if self.closing_givens.contains(&span) => {
                let holds = self.value(condition)?;
                self.step(Op::Require, vec![holds], None, condition.span);
                return self.value(value);
            }
            ExprKind::Given { .. } => return Err(misplaced_given(span)),
            ExprKind::Call { .. } | ExprKind::Method { .. } => return self.call(expr, false),
            ExprKind::Index { subject, index } => (Op::Index, self.values([&**subject, index])?),
            ExprKind::Field { subject, name }
                if name.text == "winner" && self.builtin_called(subject) == Some(Builtin::Play) =>
            {
                return self.call(subject, true);
            }
            ExprKind::Field { subject, name } => {
                (Op::Field(name.text.as_str().into()), vec![self.value(subject)?])
            }
            ExprKind::NameOrDie(name, die) => {
                return if self.find(name).is_some() {
                    self.name(name, span)
                } else {
                    self.value(die)
                };
            }
            ExprKind::Dice { count, sides } => {
                let count = count
                    .as_ref()
                    .map_or(Ok(number_input(Ratio::ONE)), |count| self.value(count))?;
                (Op::Dice, [vec![count], self.values(sides.as_deref())?].concat())
            }
            ExprKind::DiceSuffix(dice, suffix) => {
                (Op::DiceSuffix(*suffix), vec![self.value(dice)?])
            }
            ExprKind::Village(lines) => {
                return self.facts(Input::Constant(Constant::Nothing), lines, span);
            }
            ExprKind::With(village, lines) => {
                let village = self.value(village)?;
                return self.facts(village, lines, span);
            }
            ExprKind::Plan(orders) => return self.plan(orders, span),
        };
        Ok(self.compute(op, inputs, span))
    }

    pub fn values<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Result<Vec<Input>> {
        exprs.into_iter().map(|expr| self.value(expr)).collect()
    }

    pub fn into(&mut self, expr: &Expr, target: Target) -> Result<()> {
        match &expr.kind {
            ExprKind::Block { definitions, result } => self.block(definitions, result, target),
            ExprKind::If { arms, otherwise } => self.choice(arms, otherwise, target, expr.span),
            ExprKind::Branch(arms) => self.branch(arms, target, expr.span),
            ExprKind::Chain { first, rest } if is_logic(expr) => {
                self.logic(first, rest, target, expr.span)
            }
            _ => self.value(expr).map(|value| self.deliver(value, target, expr.span)),
        }
    }

    fn through_register(&mut self, expr: &Expr) -> Result<Input> {
        let register = self.temporary();
        self.into(expr, Target::Register(register)).map(|()| Input::Register(register))
    }

    pub fn name(&mut self, name: &str, span: Span) -> Result<Input> {
        Ok(match self.resolve(name, span)? {
            Binding::Local(function, register) => self.variable(function, register),
            Binding::Let(name) => Input::Outer(Variable::Let(name)),
            Binding::Function(function) => self.compute(Op::Closure(function), Vec::new(), span),
            Binding::Constant(constant) => Input::Constant(constant),
            Binding::Query(query) => {
                return Err(Error::mistake(msg!("query-is-no-value", name = name))
                    .at(span)
                    .with_hint(msg!("query-usage-hint", usage = query.usage())));
            }
            Binding::FoldLoop => Input::Constant(Constant::Nothing),
        })
    }

    fn list(&mut self, members: &[Expr], span: Span) -> Result<Input> {
        let (first, rest) = members.split_at(members.len().min(SHORT_LIST));
        let first = self.values(first)?;
        let mut list = self.compute(Op::List, first, span);
        for member in rest {
            let member = self.value(member)?;
            list = self.compute(Op::Gather(Reducer::List), vec![list, member], span);
        }
        Ok(list)
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Result<Input> {
        let mut left = self.value(first)?;
        for (operator, right) in rest {
            let span = first.span.to(right.span);
            self.warnings
                .extend(sum_cannot_miss(first, *operator, right).map(|warning| warning.at(span)));
            left = match (operator, &right.kind) {
                (Operator::In | Operator::NotIn, ExprKind::Chain { first: low, rest })
                    if let [(Operator::Range, high)] = rest.as_slice() =>
                {
                    let inputs = [vec![left], self.values([&**low, high])?].concat();
                    let inside = self.compute(Op::InRange, inputs, span);
                    if *operator == Operator::In {
                        inside
                    } else {
                        self.compute(Op::Not, vec![inside], span)
                    }
                }
                _ => {
                    let may_be_comment = *operator == Operator::FloorDivide
                        && matches!(right.kind, ExprKind::Name(_));
                    let right = self.value(right).map_err(|error| match may_be_comment {
                        true => error.with_hint(msg!("floor-divide-is-no-comment-hint")),
                        false => error,
                    })?;
                    self.compute(Op::Binary(*operator), vec![left, right], span)
                }
            };
        }
        Ok(left)
    }

    fn block(&mut self, definitions: &[Definition], result: &Expr, target: Target) -> Result<()> {
        let group = self.locals.len();
        let mut functions = Vec::new();
        for definition in definitions {
            if let Definition::Function { name, parameters, .. } = definition {
                functions.push(self.program.reserve(Some(&name.text), parameter_names(parameters)));
                self.declare(name, Binding::Function(functions[functions.len() - 1]), group)?;
            }
        }
        let mut functions = functions.into_iter();
        for definition in definitions {
            match definition {
                Definition::Let { name, value } => {
                    let register = self.register();
                    self.into(value, Target::Register(register))?;
                    self.declare_register(name, register, group)?;
                }
                Definition::Function { parameters, body, .. } => {
                    functions
                        .next()
                        .map(|function| self.function(function, parameters, body))
                        .transpose()?;
                }
            }
        }
        self.into(result, target)?;
        self.locals.truncate(group);
        Ok(())
    }
}

fn is_logic(expr: &Expr) -> bool {
    matches!(&expr.kind, ExprKind::Chain { rest, .. } if matches!(rest.first(), Some((Operator::And | Operator::Or, _))))
}

fn field_names(fields: &[(Name, Expr)]) -> Result<Rc<[Rc<str>]>> {
    let mut seen = rustc_hash::FxHashMap::default();
    for (name, _) in fields {
        if let Some(first) = seen.insert(&name.text, name.span) {
            return Err(names::defined_twice(&name.text, first, name.span));
        }
    }
    Ok(fields.iter().map(|field| field.0.text.as_str().into()).collect())
}

fn misplaced_given(span: Span) -> Error {
    Error::mistake(msg!("misplaced-given")).at(span).with_hint(msg!("misplaced-given-hint"))
}

/// For `9d10 >= 8`, which other dice tools read as a count of successes.
fn sum_cannot_miss(left: &Expr, operator: Operator, right: &Expr) -> Option<Error> {
    let literal = |expr: &Expr| {
        if let ExprKind::Number(number) = &expr.kind {
            Number::from(number.clone()).small()
        } else {
            None
        }
    };
    let dice =
        if let ExprKind::DiceSuffix(dice, DiceSuffix::Explode) = &left.kind { dice } else { left };
    let ExprKind::Dice { count: Some(count), sides: Some(sides) } = &dice.kind else { return None };
    let (count, sides, target) = (literal(count)?, literal(sides)?, literal(right)?);
    let (sign, least) = match operator {
        Operator::AtLeast => (">=", target),
        Operator::Greater => (">", target.checked_add(1)?),
        _ => return None,
    };
    ((2..=sides).contains(&least) && (least..=limits::POOL_DICE.most as i64).contains(&count)).then(
        || {
            Error::warning(msg!("sum-cannot-miss", count = count)).with_hint(msg!(
                "sum-cannot-miss-hint",
                count = count,
                sides = sides,
                sign = sign,
                target = target
            ))
        },
    )
}
