//! Definitions and commands.

use super::{Builder, all, last, literals, nth, one, optional};
use crate::base::{ErrorKind, Result};
use crate::syntax::ast::{
    Captioned, Clause, Definition, Expr, Name, Question, Statement, StatementKind,
};
use crate::syntax::grammar::{self, Pair, Rule};

impl Builder<'_> {
    pub(super) fn statement(self, pair: Pair) -> Result<Statement> {
        let kind = match pair.as_rule() {
            Rule::binding | Rule::function => StatementKind::Define(self.definition(&pair)?),
            Rule::role => StatementKind::Role(self.role(&pair)?),
            Rule::import => StatementKind::Use(literals::text(&last(&pair))),
            Rule::log_line => StatementKind::Log(self.log_statement(&pair)?),
            Rule::shown => StatementKind::Show(self.captioned(&pair)?),
            _ => self.command_or_expression(&pair)?,
        };
        Ok(Statement { kind, span: self.span(&pair) })
    }

    pub(super) fn definition(self, pair: &Pair) -> Result<Definition> {
        let name = self.name(one(pair, Rule::name))?;
        let body = last(pair);
        let value =
            if body.as_rule() == Rule::block { self.block(&body)? } else { self.expr(body)? };
        Ok(match optional(pair, Rule::parameters) {
            Some(parameters) => {
                Definition::Function { name, parameters: self.names(&parameters)?, body: value }
            }
            None => Definition::Let { name, value },
        })
    }

    fn command_or_expression(self, pair: &Pair) -> Result<StatementKind> {
        let command = self.command(pair)?;
        let reader = Self { offset: self.offset + pair.as_span().start(), ..self };
        let expression =
            match grammar::read(Rule::lone_expr, pair.as_str()).map(|it| reader.expr(it)) {
                Some(Err(error)) if error.kind == ErrorKind::Stopped => return Err(error),
                reading => reading.and_then(Result::ok),
            };
        Ok(match expression {
            Some(expression) => StatementKind::Either {
                word: self.name(nth(pair, 0))?,
                expression,
                command: Box::new(command),
            },
            None => command,
        })
    }

    fn command(self, pair: &Pair) -> Result<StatementKind> {
        let subject = || self.captioned(&one(pair, Rule::shown));
        let subjects =
            || all(pair, Rule::shown).map(|shown| self.captioned(&shown)).collect::<Result<_>>();
        Ok(match pair.as_rule() {
            Rule::assert => StatementKind::Assert {
                condition: self.expr_in(pair)?,
                clauses: optional(pair, Rule::clauses)
                    .map_or(Ok(Vec::new()), |clauses| self.clauses(clauses))?,
            },
            Rule::table => StatementKind::Table {
                ranges: all(pair, Rule::range)
                    .map(|range| self.named_value(&range))
                    .collect::<Result<_>>()?,
                columns: subjects()?,
            },
            Rule::explain => StatementKind::Explain(subject()?),
            Rule::compare => StatementKind::Compare(subjects()?),
            Rule::simulate => {
                StatementKind::Simulate { subject: subject()?, times: self.expr_in(pair)? }
            }
            Rule::roll => StatementKind::Roll(subject()?),
            _ => {
                let question = Question::named(nth(pair, 0).as_str()).unwrap_or(Question::Who);
                StatementKind::Ask(question, subject()?)
            }
        })
    }

    fn captioned(self, pair: &Pair) -> Result<Captioned> {
        Ok(Captioned {
            caption: optional(pair, Rule::text).as_ref().map(literals::text),
            expr: self.expr_in(pair)?,
        })
    }

    /// `n in xs`, or a record's `hits: 2`.
    pub(super) fn named_value(self, pair: &Pair) -> Result<(Name, Expr)> {
        Ok((self.name(nth(pair, 0))?, self.expr_in(pair)?))
    }

    pub(super) fn clauses(self, pair: Pair) -> Result<Vec<Clause>> {
        // Each `for` is a loop inside the one before.
        let inner = self.deeper(all(&pair, Rule::range).count() - 1, &pair)?;
        let clause = |part: Pair| match part.as_rule() {
            Rule::range => {
                Some(inner.named_value(&part).map(|(name, values)| Clause::For(name, values)))
            }
            Rule::expr => Some(inner.expr(part).map(Clause::If)),
            _ => None,
        };
        pair.into_inner().filter_map(clause).collect()
    }
}
