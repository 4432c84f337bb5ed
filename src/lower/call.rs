//! Lowers calls and queries.

use super::builtin::wrong_arguments;
use super::ir::{Input, number_input};
use super::loops::Comprehension;
use super::names::Binding;
use super::writer::Writer;
use super::{Builtin, Constant, Op, Options, Query, Reducer, Subject};
use crate::base::{Result, Span};
use crate::syntax::ast::{Expr, ExprKind};
use crate::text::msg;

/// A call in either spelling: `f(a, b)` or `a.f(b)`.
struct Call<'a> {
    callee: Callee<'a>,
    arguments: Vec<&'a Expr>,
}

enum Callee<'a> {
    Name(&'a str, Span),
    Value(&'a Expr),
}

fn as_call(expr: &Expr) -> Option<Call<'_>> {
    match &expr.kind {
        ExprKind::Call { callee, arguments } => {
            let callee = if let ExprKind::Name(name) = &callee.kind {
                Callee::Name(name, callee.span)
            } else {
                Callee::Value(callee)
            };
            Some(Call { callee, arguments: arguments.iter().collect() })
        }
        ExprKind::Method { receiver, name, arguments } => Some(Call {
            callee: Callee::Name(&name.text, name.span),
            arguments: [&**receiver].into_iter().chain(arguments).collect(),
        }),
        _ => None,
    }
}

impl Writer<'_> {
    pub fn builtin_called(&mut self, expr: &Expr) -> Option<Builtin> {
        let Callee::Name(name, place) = as_call(expr)?.callee else { return None };
        if let Binding::Constant(Constant::Builtin(builtin)) = self.find(name)? {
            self.mention(name, place);
            Some(builtin)
        } else {
            None
        }
    }

    /// `only_winner` is for `play(...).winner`, which need not tell the days apart.
    pub fn call(&mut self, expr: &Expr, only_winner: bool) -> Result<Input> {
        let Some(Call { callee, arguments }) = as_call(expr) else { return self.value(expr) };
        let span = expr.span;
        let callee = match callee {
            Callee::Value(callee) => self.value(callee)?,
            Callee::Name(name @ ("d" | "D"), place)
                if arguments.len() == 1 && self.find(name).is_none() =>
            {
                self.mention(name, place);
                let inputs = vec![number_input(1_i64), self.value(arguments[0])?];
                return Ok(self.compute(Op::Dice, inputs, span));
            }
            Callee::Name(name, place) => match (self.resolve(name, place)?, arguments.as_slice()) {
                (Binding::Query(query), _) => return self.query(query, &arguments, span),
                (Binding::FoldLoop, [list, start, function]) => {
                    return self.fold(list, start, function, span);
                }
                (Binding::Constant(Constant::Builtin(builtin)), _) => {
                    return self.builtin(
                        if only_winner { Builtin::PlayWinner } else { builtin },
                        &arguments,
                        span,
                    );
                }
                (Binding::Function(function), _) => {
                    let takes = self.program.parameters(function).len();
                    if takes != arguments.len() {
                        let usage = msg!(
                            "own-usage-hint",
                            name = name,
                            parameters = self.program.parameters(function).join(", ")
                        );
                        return Err(wrong_arguments(Some(name), takes..=takes, arguments.len())
                            .with_hint(usage)
                            .at(span));
                    }
                    let inputs = self.values(arguments)?;
                    return Ok(self.compute(Op::CallFunction(function), inputs, span));
                }
                _ => self.name(name, place)?,
            },
        };
        let inputs = [vec![callee], self.values(arguments)?].concat();
        Ok(self.compute(Op::Call, inputs, span))
    }

    /// For where the order of the members does not matter, so that a pool will do as well as a list.
    pub fn members(&mut self, expr: &Expr) -> Result<Input> {
        match as_call(expr).filter(|_| self.builtin_called(expr) == Some(Builtin::Unique)) {
            Some(call) => self.builtin(Builtin::Distinct, &call.arguments, expr.span),
            None => self.value(expr),
        }
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[&Expr], span: Span) -> Result<Input> {
        builtin.check_arguments(arguments.len()).map_err(|error| error.at(span))?;
        let reduced = match arguments {
            [list] => builtin.reducer().map(|reducer| (list, reducer, None)),
            [list, test] if builtin == Builtin::Count => Some((list, Reducer::Count, Some(*test))),
            _ => None,
        };
        if let Some((list, reducer, test)) = reduced
            && let Some(comprehension) = Comprehension::of(list, reducer, span)
        {
            return self.comprehension(comprehension, test);
        }
        if let Some((list, reducer @ (Reducer::Any | Reducer::All), _)) = reduced
            && let ExprKind::List(members) = &list.kind
        {
            return self.quantified(reducer, members, span);
        }
        if matches!(builtin, Builtin::Max | Builtin::Min) {
            let written = match arguments {
                [Expr { kind: ExprKind::List(members), .. }] => {
                    members.iter().map(|member| member.span).collect()
                }
                [_] => Vec::new(),
                _ => arguments.iter().map(|argument| argument.span).collect(),
            };
            self.program.options.insert_mut(span, Options::Written(written));
        }
        let inputs = match (builtin, arguments) {
            (Builtin::Len | Builtin::Sum | Builtin::Count, [first, rest @ ..]) => {
                [vec![self.members(first)?], self.values(rest.iter().copied())?].concat()
            }
            (_, [first, rest @ ..])
                if builtin.ignores_order()
                    && let Some(list) = Comprehension::of(first, Reducer::List, first.span) =>
            {
                let first =
                    self.comprehension(Comprehension { is_unordered: true, ..list }, None)?;
                [vec![first], self.values(rest.iter().copied())?].concat()
            }
            _ => self.values(arguments.iter().copied())?,
        };
        Ok(self.compute(Op::Builtin(builtin), inputs, span))
    }

    fn query(&mut self, query: Query, arguments: &[&Expr], span: Span) -> Result<Input> {
        let takes = if query == Query::Quantile { 2 } else { 1 };
        if arguments.len() != takes {
            let error = wrong_arguments(Some(query.name()), takes..=takes, arguments.len());
            return Err(error.with_hint(msg!("query-usage-hint", usage = query.usage())).at(span));
        }
        let subject = self.subject(arguments[0])?;
        let inputs = self.values(arguments[1..].iter().copied())?;
        Ok(self.compute(Op::Query(query, subject), inputs, span))
    }

    pub fn subject(&mut self, expr: &Expr) -> Result<Subject> {
        let (body, condition) = match &expr.kind {
            ExprKind::Given { value, condition } => {
                (&**value, Some((self.lambda(&[], condition)?, condition.span)))
            }
            _ => (expr, None),
        };
        let mut last = body;
        while let ExprKind::Block { result, .. } = &last.kind {
            last = result;
        }
        self.closing_givens.push(last.span);
        Ok(Subject { condition, body: self.lambda(&[], body)?, span: body.span })
    }
}
