//! Top-level commands, lowered.

use std::rc::Rc;

use super::names::Binding;
use super::writer::Writer;
use super::{FunctionId, LetId};
use crate::answer::Heading;
use crate::base::{Error, Result, Span};
use crate::syntax::ast::{
    self, Captioned, Expr, ExprKind, Name, Operator, Question, StatementKind,
};
use crate::text::msg;

/// The expression of a query or a command, with its `given`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    pub condition: Option<(FunctionId, Span)>,
    pub body: FunctionId,
    pub span: Span,
}

impl Subject {
    pub fn functions(&self) -> impl Iterator<Item = FunctionId> + use<> {
        self.condition.map(|condition| condition.0).into_iter().chain([self.body])
    }
}

pub struct Item {
    pub heading: Heading,
    pub subject: Subject,
}

/// The variable of a command's first `For` is its register 0, and so on.
pub enum Clause {
    For(Rc<str>, Subject),
    If(Subject),
}

/// A variable of a `table`, and its list.
pub struct Range {
    pub variable: Rc<str>,
    pub members: Subject,
    /// Where each member stands, if the list is written out.
    pub written: Vec<Span>,
}

pub struct Assert {
    pub clauses: Vec<Clause>,
    pub condition: Subject,
    /// The parts that `and` joins, or else the whole condition.
    pub claims: Vec<Claim>,
}

pub struct Claim {
    pub subject: Subject,
    /// Both sides, if it is a comparison.
    pub sides: Option<[Subject; 2]>,
}

pub struct Command {
    pub kind: CommandKind,
    pub span: Span,
}

pub enum CommandKind {
    Let(LetId),
    Show(Item),
    Assert(Assert),
    Explain(Item),
    Table(Vec<Range>, Vec<Item>),
    Compare(Vec<Item>),
    Simulate { item: Item, times: Subject },
    Roll(Item),
    Ask(Question, Item),
}

impl Writer<'_> {
    /// `None` for a statement that is not a command.
    pub fn command(
        &mut self,
        statement: &StatementKind,
        span: Span,
    ) -> Result<Option<CommandKind>> {
        Ok(Some(match statement {
            StatementKind::Define(_)
            | StatementKind::Role(_)
            | StatementKind::Use(_)
            | StatementKind::Log(_) => {
                return Ok(None);
            }
            StatementKind::Show(Captioned { caption: None, expr })
                if let ExprKind::Name(word) = &expr.kind
                    && let Some(command) = self.bare_word(word, span)? =>
            {
                command
            }
            StatementKind::Show(shown) => CommandKind::Show(self.item(shown)?),
            StatementKind::Assert { condition, clauses } => {
                CommandKind::Assert(self.assert(condition, clauses)?)
            }
            StatementKind::Explain(shown) => CommandKind::Explain(self.item(shown)?),
            StatementKind::Table { ranges, columns } => self.table(ranges, columns, span)?,
            StatementKind::Compare(items) => CommandKind::Compare(self.items(items)?),
            StatementKind::Simulate { subject, times } => {
                CommandKind::Simulate { item: self.item(subject)?, times: self.subject(times)? }
            }
            StatementKind::Roll(shown) => CommandKind::Roll(self.item(shown)?),
            StatementKind::Ask(question, shown) => CommandKind::Ask(*question, self.item(shown)?),
            StatementKind::AskLog(question) => self.ask_log(*question, span)?,
            StatementKind::Either { word, expression, .. }
                if self.scope.get(&word.text).is_some() =>
            {
                CommandKind::Show(
                    self.item(&Captioned { caption: None, expr: expression.clone() })?,
                )
            }
            StatementKind::Either { word, command, .. } => {
                self.mention(&word.text, word.span);
                return self.command(command, span);
            }
        }))
    }

    fn item(&mut self, shown: &Captioned) -> Result<Item> {
        let heading = Heading {
            caption: shown.caption.clone(),
            expression: self.program.quote(shown.expr.span),
        };
        Ok(Item { heading, subject: self.subject(&shown.expr)? })
    }

    fn items(&mut self, items: &[Captioned]) -> Result<Vec<Item>> {
        items.iter().map(|item| self.item(item)).collect()
    }

    fn range(
        &mut self,
        name: &Name,
        members: &Expr,
        owner: FunctionId,
    ) -> Result<(Rc<str>, Subject)> {
        let members = self.subject(members)?;
        self.declare(name, Binding::Local(owner, self.locals.len()), 0)?;
        Ok((name.text.as_str().into(), members))
    }

    fn assert(&mut self, condition: &Expr, clauses: &[ast::Clause]) -> Result<Assert> {
        let owner = self.program.reserve(None, Vec::new());
        let lowered = |clause: &ast::Clause| match clause {
            ast::Clause::For(name, members) => {
                self.range(name, members, owner).map(|(name, members)| Clause::For(name, members))
            }
            ast::Clause::If(test) => self.subject(test).map(Clause::If),
        };
        let clauses = clauses.iter().map(lowered).collect::<Result<_>>()?;
        let whole = self.subject(condition)?;
        let warned = self.warnings.len();
        let claims = match &condition.kind {
            ExprKind::Chain { first, rest } if matches!(rest.first(), Some((Operator::And, _))) => {
                let parts = [&**first].into_iter().chain(rest.iter().map(|part| &part.1));
                parts
                    .map(|part| {
                        Ok(Claim { subject: self.subject(part)?, sides: self.sides(part)? })
                    })
                    .collect::<Result<_>>()?
            }
            _ => vec![Claim { subject: whole, sides: self.sides(condition)? }],
        };
        self.warnings.truncate(warned);
        Ok(Assert { clauses, condition: whole, claims })
    }

    fn sides(&mut self, claim: &Expr) -> Result<Option<[Subject; 2]>> {
        match &claim.kind {
            ExprKind::Chain { first, rest }
                if let [(operator, right)] = rest.as_slice()
                    && compares(*operator) =>
            {
                Ok(Some([self.subject(first)?, self.subject(right)?]))
            }
            _ => Ok(None),
        }
    }

    fn table(
        &mut self,
        ranges: &[(Name, Expr)],
        columns: &[Captioned],
        span: Span,
    ) -> Result<CommandKind> {
        if let Some((third, _)) = ranges.get(2) {
            return Err(Error::mistake(msg!("table-has-too-many-variables")).at(third.span));
        }
        if ranges.len() == 2 && columns.len() > 1 {
            let error = Error::mistake(msg!("grid-holds-one-expression"));
            return Err(error.at(span).with_hint(msg!("grid-holds-one-expression-hint")));
        }
        let owner = self.program.reserve(None, Vec::new());
        let ranges = ranges
            .iter()
            .map(|(name, list)| {
                let (variable, members) = self.range(name, list, owner)?;
                let written = if let ExprKind::List(items) = &list.kind { &items[..] } else { &[] };
                Ok(Range { variable, members, written: written.iter().map(|it| it.span).collect() })
            })
            .collect::<Result<_>>()?;
        Ok(CommandKind::Table(ranges, self.items(columns)?))
    }
}

fn compares(operator: Operator) -> bool {
    use Operator::*;
    matches!(operator, Equal | NotEqual | Less | AtMost | Greater | AtLeast | In | NotIn)
}
