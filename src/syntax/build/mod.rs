//! Turns what the grammar matched into the syntax tree.

mod literals;
mod operands;
mod operators;
mod statements;
mod villages;

pub use literals::decimal;

use super::ast::{Expr, ExprKind, Name, Statement};
use super::grammar::{Pair, Rule};
use super::layout;
use super::tidy::Tidy;
use super::{diagnose, words};
use crate::base::{Budget, Error, Result, Span, limits};
use crate::text::msg;

/// The one statement, if any, of a script that the grammar read from `offset` on.
pub fn statement(
    tidy: &Tidy,
    offset: usize,
    script: Pair,
    budget: &Budget,
) -> Result<Option<Statement>> {
    let builder = Builder { tidy, budget, offset, depth: 0 };
    let written = script.into_inner().find(|pair| pair.as_rule() != Rule::EOI);
    written.map(|pair| builder.statement(pair)).transpose()
}

/// About the work of reading and building one expression.
const STEPS_FOR_A_LEVEL: usize = 50;

#[derive(Clone, Copy)]
struct Builder<'a> {
    tidy: &'a Tidy<'a>,
    budget: &'a Budget,
    /// Where the text that the grammar read starts in the tidied text.
    offset: usize,
    /// How many levels of the tree stand above what is being built.
    depth: usize,
}

impl Builder<'_> {
    fn span(self, pair: &Pair) -> Span {
        let matched = pair.as_span();
        self.tidy.span(self.offset + matched.start()..self.offset + matched.end())
    }

    /// Later passes recurse over the tree, so whatever makes it deeper comes through here.
    fn deeper(self, levels: usize, pair: &Pair) -> Result<Self> {
        self.budget.spend(STEPS_FOR_A_LEVEL).map_err(|error| error.at(self.span(pair)))?;
        let depth = self.depth + levels;
        // A statement's own expression is not nested.
        limits::NESTING
            .check(depth.saturating_sub(1))
            .map_err(|error| layout::too_deep(error, self.span(pair)))?;
        Ok(Self { depth, ..self })
    }

    fn located(self, kind: ExprKind, pair: &Pair) -> Expr {
        Expr { kind, span: self.span(pair) }
    }

    /// A name, or a string that stands for one.
    fn name(self, pair: Pair) -> Result<Name> {
        let span = self.span(&pair);
        if pair.as_rule() == Rule::signed {
            let size = literals::decimal(last(&pair).as_str())?;
            let number = if optional(&pair, Rule::negate).is_some() { -size } else { size };
            return Ok(Name { text: number.to_string(), span });
        }
        if pair.as_rule() == Rule::text {
            return Ok(Name { text: literals::text(&pair), span });
        }
        let text = pair.as_str();
        if words::is_die(text) && words::sides_of_nameable_die(text).is_none() {
            let shown = diagnose::excerpt(text);
            let error = Error::mistake(msg!("name-like-a-die", shown = &shown));
            return Err(error.at(span).with_hint(msg!("pick-name-unlike-a-die", shown = &shown)));
        }
        Ok(Name { text: text.to_owned(), span })
    }

    fn names(self, pair: &Pair) -> Result<Vec<Name>> {
        all(pair, Rule::name).map(|name| self.name(name)).collect()
    }

    /// The expression directly inside the pair.
    fn expr_in(self, pair: &Pair) -> Result<Expr> {
        self.expr(one(pair, Rule::expr))
    }
}

/// The children that matched a rule.
fn all<'a>(pair: &Pair<'a>, rule: Rule) -> impl Iterator<Item = Pair<'a>> + use<'a> {
    pair.clone().into_inner().filter(move |child| child.as_rule() == rule)
}

fn optional<'a>(pair: &Pair<'a>, rule: Rule) -> Option<Pair<'a>> {
    all(pair, rule).next()
}

fn has(pair: &Pair, rule: Rule) -> bool {
    optional(pair, rule).is_some()
}

fn one<'a>(pair: &Pair<'a>, rule: Rule) -> Pair<'a> {
    optional(pair, rule).expect("the grammar requires this part")
}

fn nth<'a>(pair: &Pair<'a>, index: usize) -> Pair<'a> {
    pair.clone().into_inner().nth(index).expect("the grammar requires this part")
}

fn last<'a>(pair: &Pair<'a>) -> Pair<'a> {
    pair.clone().into_inner().next_back().expect("the grammar requires this part")
}
