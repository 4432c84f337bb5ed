//! Operands, and the calls, indices and suffixes after them.

use super::operators::Row;
use super::{Builder, all, has, last, literals, nth, one, optional};
use crate::base::{Error, Result};
use crate::syntax::ast::Operator;
use crate::syntax::ast::{Arm, Expr, ExprKind};
use crate::syntax::grammar::{Pair, Rule};
use crate::text::msg;

const POSTFIX: [Rule; 7] = [
    Rule::arguments,
    Rule::index,
    Rule::member,
    Rule::compound,
    Rule::explode,
    Rule::keep,
    Rule::with,
];

impl Builder<'_> {
    pub(super) fn suffixed(self, operand: Pair, row: &mut Row) -> Result<Expr> {
        let suffixes: Vec<_> =
            std::iter::from_fn(|| row.next_if(|next| POSTFIX.contains(&next.as_rule()))).collect();
        // Each suffix pushes all that came before it one level down.
        let inner = self.deeper(suffixes.len().saturating_sub(1), &operand)?;
        suffixes.into_iter().try_fold(inner.operand(operand)?, |subject, suffix| {
            let span = subject.span.to(self.span(&suffix));
            Ok(Expr {
                kind: inner.suffix(subject.into(), &suffix).map_err(|error| error.at(span))?,
                span,
            })
        })
    }

    fn suffix(self, subject: Box<Expr>, pair: &Pair) -> Result<ExprKind> {
        Ok(match pair.as_rule() {
            Rule::arguments => {
                self.check_callable(&subject)?;
                ExprKind::Call { callee: subject, arguments: self.arguments(pair.clone())? }
            }
            Rule::index => ExprKind::Index { subject, index: self.expr_in(pair)?.into() },
            Rule::member => {
                let name = self.name(nth(pair, 0))?;
                match optional(pair, Rule::arguments) {
                    Some(list) => ExprKind::Method {
                        receiver: subject,
                        name,
                        arguments: self.arguments(list)?,
                    },
                    None => ExprKind::Field { subject, name },
                }
            }
            Rule::with if let Some(fields) = optional(pair, Rule::record) => ExprKind::Chain {
                first: subject,
                rest: vec![(Operator::With, self.operand(fields)?)],
            },
            Rule::with => ExprKind::With(subject, self.facts(last(pair))?),
            _ => ExprKind::DiceSuffix(subject, literals::dice_suffix(pair)),
        })
    }

    fn check_callable(self, callee: &Expr) -> Result<()> {
        let hint = match callee.kind {
            ExprKind::Number(_)
                if self.tidy.typed[..callee.span.end as usize].ends_with(['%', '％']) =>
            {
                msg!("percent-before-bracket")
            }
            ExprKind::Number(_) | ExprKind::Dice { .. } => {
                msg!("multiply-before-bracket")
            }
            ExprKind::DiceSuffix(..) => {
                msg!("form-of-varying-keep")
            }
            _ => return Ok(()),
        };
        Err(Error::mistake(msg!("bracket-after-non-function")).with_hint(hint))
    }

    fn arguments(self, pair: Pair) -> Result<Vec<Expr>> {
        let argument = |part: Pair| {
            if part.as_rule() == Rule::test { self.test(&part) } else { self.expr(part) }
        };
        pair.into_inner().map(argument).collect()
    }

    pub(super) fn operand(self, pair: Pair) -> Result<Expr> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::number | Rule::digits => {
                ExprKind::Number(literals::decimal(pair.as_str()).map_err(|error| error.at(span))?)
            }
            Rule::hundred => ExprKind::Number(100.into()),
            Rule::text => ExprKind::Text(literals::text(&pair)),
            Rule::TRUE | Rule::FALSE => ExprKind::Truth(pair.as_rule() == Rule::TRUE),
            Rule::grouped if !has(&pair, Rule::sides) => self.expr_in(&nth(&pair, 0))?.kind,
            Rule::die if crate::syntax::words::sides_of_nameable_die(pair.as_str()).is_some() => {
                ExprKind::NameOrDie(
                    pair.as_str().to_owned(),
                    Box::new(Expr { kind: self.dice(&pair)?, span }),
                )
            }
            Rule::die | Rule::grouped => self.dice(&pair)?,
            Rule::group => self.expr_in(&pair)?.kind,
            Rule::list => self.list(&pair)?,
            Rule::record => ExprKind::Record(
                pair.into_inner().map(|field| self.named_value(&field)).collect::<Result<_>>()?,
            ),
            Rule::block => self.block(&pair)?.kind,
            Rule::choice => self.choice(&pair)?,
            Rule::branch => self.branch(&pair)?,
            Rule::village => ExprKind::Village(self.village(last(&pair))?),
            Rule::plan => ExprKind::Plan(self.orders(&pair)?),
            _ => ExprKind::Name(self.name(pair)?.text),
        };
        Ok(Expr { kind, span })
    }

    fn dice(self, pair: &Pair) -> Result<ExprKind> {
        let count = Some(nth(pair, 0)).filter(|first| first.as_rule() != Rule::sides);
        let sides = Some(nth(&last(pair), 0)).filter(|sides| sides.as_rule() != Rule::fate);
        let build =
            |part: Option<Pair>| part.map(|part| self.operand(part).map(Box::new)).transpose();
        Ok(ExprKind::Dice { count: build(count)?, sides: build(sides)? })
    }

    fn list(self, pair: &Pair) -> Result<ExprKind> {
        Ok(match optional(pair, Rule::clauses) {
            Some(clauses) => ExprKind::Comprehension {
                item: self.expr_in(pair)?.into(),
                clauses: self.clauses(clauses)?,
            },
            None => ExprKind::List(
                all(pair, Rule::expr).map(|member| self.expr(member)).collect::<Result<_>>()?,
            ),
        })
    }

    /// A block with no definitions is just its expression.
    pub(super) fn block(self, pair: &Pair) -> Result<Expr> {
        let written = pair.clone().into_inner().filter(|part| part.as_rule() != Rule::expr);
        let definitions: Vec<_> =
            written.map(|part| self.definition(&part)).collect::<Result<_>>()?;
        let result = self.expr(last(pair))?;
        if definitions.is_empty() {
            return Ok(result);
        }
        Ok(self.located(ExprKind::Block { definitions, result: result.into() }, pair))
    }

    fn choice(self, pair: &Pair) -> Result<ExprKind> {
        let written = all(pair, Rule::expr).zip(all(pair, Rule::block));
        let arms = written.map(|(condition, then)| Ok((self.expr(condition)?, self.block(&then)?)));
        Ok(ExprKind::If {
            arms: arms.collect::<Result<_>>()?,
            otherwise: self.block(&last(pair))?.into(),
        })
    }

    fn branch(self, pair: &Pair) -> Result<ExprKind> {
        let mut rests = all(pair, Rule::arm).filter_map(|arm| optional(&arm, Rule::ELSE));
        if let Some(second) = rests.nth(1) {
            let error = Error::mistake(msg!("second-else-in-branch")).at(self.span(&second));
            return Err(error.with_hint(msg!("else-takes-the-rest")));
        }
        Ok(ExprKind::Branch(all(pair, Rule::arm).map(|arm| self.arm(&arm)).collect::<Result<_>>()?))
    }

    fn arm(self, pair: &Pair) -> Result<Arm> {
        Ok(Arm {
            weight: if has(pair, Rule::ELSE) {
                None
            } else {
                Some(self.expr(one(pair, Rule::expr))?)
            },
            label: optional(pair, Rule::text).as_ref().map(literals::text),
            value: self.expr(last(pair))?,
        })
    }
}
