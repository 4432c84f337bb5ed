//! Precedence: a flat row of operands and operators becomes a tree.

use pest::iterators::Pairs;

use super::{Builder, nth};
use crate::base::{Error, Result};
use crate::syntax::ast::{Expr, ExprKind, Operator};
use crate::syntax::diagnose;
use crate::syntax::grammar::{Pair, Rule};
use crate::text::msg;

/// Loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Given,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sum,
    Product,
    Negation,
    Power,
}

fn infix(rule: Rule) -> Option<(Operator, Level)> {
    Some(match rule {
        Rule::OR => (Operator::Or, Level::Or),
        Rule::AND => (Operator::And, Level::And),
        Rule::equal => (Operator::Equal, Level::Comparison),
        Rule::not_equal => (Operator::NotEqual, Level::Comparison),
        Rule::less => (Operator::Less, Level::Comparison),
        Rule::at_most => (Operator::AtMost, Level::Comparison),
        Rule::greater => (Operator::Greater, Level::Comparison),
        Rule::at_least => (Operator::AtLeast, Level::Comparison),
        Rule::IN => (Operator::In, Level::Comparison),
        Rule::not_in => (Operator::NotIn, Level::Comparison),
        Rule::through => (Operator::Range, Level::Range),
        Rule::add => (Operator::Add, Level::Sum),
        Rule::subtract => (Operator::Subtract, Level::Sum),
        Rule::multiply => (Operator::Multiply, Level::Product),
        Rule::divide => (Operator::Divide, Level::Product),
        Rule::floor_divide => (Operator::FloorDivide, Level::Product),
        Rule::MOD => (Operator::Modulo, Level::Product),
        Rule::power => (Operator::Power, Level::Power),
        _ => return None,
    })
}

pub(super) type Row<'a> = std::iter::Peekable<Pairs<'a, Rule>>;

impl Builder<'_> {
    pub(super) fn expr(self, pair: Pair) -> Result<Expr> {
        let inner = self.deeper(1, &pair)?;
        let mut row = pair.into_inner().peekable();
        let value = inner.tighter_than(Level::Given, &mut row)?;
        if row.next().is_none() {
            return Ok(value);
        }
        let condition = inner.tighter_than(Level::Given, &mut row)?;
        if let Some(second) = row.next() {
            let error = Error::mistake(msg!("second-given")).at(self.span(&second));
            return Err(error.with_hint(msg!("join-conditions")));
        }
        let span = value.span.to(condition.span);
        Ok(Expr {
            kind: ExprKind::Given { value: value.into(), condition: condition.into() },
            span,
        })
    }

    /// A bare comparison, as in `count(>= 8)`.
    pub(super) fn test(self, pair: &Pair) -> Result<Expr> {
        let (operator, _) =
            infix(nth(pair, 0).as_rule()).expect("the grammar requires a comparison");
        Ok(self.located(ExprKind::Test(operator, self.expr_in(pair)?.into()), pair))
    }

    /// Takes from the row as long as its operators bind more tightly than `floor`.
    fn tighter_than(self, floor: Level, row: &mut Row) -> Result<Expr> {
        let mut tree = self.prefixed(floor, row)?;
        while let Some((_, level)) = row.peek().and_then(|next| infix(next.as_rule()))
            && level > floor
        {
            tree = self.chain(tree, level, row)?;
        }
        Ok(tree)
    }

    fn chain(self, first: Expr, level: Level, row: &mut Row) -> Result<Expr> {
        let mut rest: Vec<(Operator, Expr)> = Vec::new();
        let mut span = first.span;
        while let Some((operator, _)) =
            row.peek().and_then(|next| infix(next.as_rule())).filter(|it| it.1 == level)
            && let Some(sign) = row.next()
        {
            let operand = match level {
                Level::Power => self.deeper(1, &sign)?.tighter_than(Level::Negation, row)?,
                _ => self.tighter_than(level, row)?,
            };
            span = span.to(operand.span);
            if let ([(_, middle)], Level::Comparison | Level::Range) = (&rest[..], level) {
                return Err(self.chained(level, [&first, middle, &operand]).at(span));
            }
            rest.push((operator, operand));
        }
        Ok(Expr { kind: ExprKind::Chain { first: first.into(), rest }, span })
    }

    fn chained(self, level: Level, [first, middle, last]: [&Expr; 3]) -> Error {
        if level == Level::Range {
            let hint = msg!("form-of-step");
            return Error::mistake(msg!("range-with-three-ends")).with_hint(hint);
        }
        let typed = |from: &Expr, to: &Expr| {
            diagnose::excerpt(&self.tidy.typed[from.span.start as usize..to.span.end as usize])
        };
        let hint =
            msg!("split-comparison", first = typed(first, middle), second = typed(middle, last));
        let hint = match middle.kind {
            ExprKind::Name(_) | ExprKind::Number(_) => hint,
            _ => msg!("name-the-middle", hint = &hint),
        };
        Error::mistake(msg!("chained-comparison")).with_hint(hint)
    }

    fn prefixed(self, floor: Level, row: &mut Row) -> Result<Expr> {
        let head = row.next().expect("the grammar requires an operand");
        let mut operand = |level| self.deeper(1, &head)?.tighter_than(level, row).map(Box::new);
        let (end, kind) = match head.as_rule() {
            Rule::negate => {
                operand(Level::Negation).map(|value| (value.span, ExprKind::Negate(value)))?
            }
            Rule::NOT => {
                operand(floor.max(Level::Not)).map(|value| (value.span, ExprKind::Not(value)))?
            }
            Rule::lambda => {
                let listed = nth(&head, 0);
                let parameters =
                    self.names(if listed.as_rule() == Rule::parameters { &listed } else { &head })?;
                operand(Level::Given)
                    .map(|body| (body.span, ExprKind::Lambda { parameters, body }))?
            }
            _ => return self.suffixed(head, row),
        };
        Ok(Expr { kind, span: self.span(&head).to(end) })
    }
}
