//! Roles, facts and orders.

use super::{Builder, all, has, last, nth, one, optional};
use crate::base::Result;
use crate::syntax::ast::{
    Expr, FactKind, FactLine, Name, OrderKind, OrderLine, RoleDefinition, RoleLine, RosterEntry,
};
use crate::syntax::grammar::{Pair, Rule};
use crate::syntax::log;
use crate::syntax::scan::Kind;

impl Builder<'_> {
    pub(super) fn role(self, pair: &Pair) -> Result<RoleDefinition> {
        let lines = pair.clone().into_inner().skip(2).map(|line| self.role_line(line));
        Ok(RoleDefinition {
            name: self.name(one(pair, Rule::name))?,
            lines: lines.collect::<Result<_>>()?,
        })
    }

    fn role_line(self, pair: Pair) -> Result<RoleLine> {
        Ok(match pair.as_rule() {
            Rule::team => RoleLine::Team(self.name(last(&pair))?),
            Rule::reads => RoleLine::Reads(self.name(last(&pair))?),
            Rule::other_names => RoleLine::Names(
                all(&pair, Rule::text).map(|name| self.name(name)).collect::<Result<_>>()?,
            ),
            Rule::follows => RoleLine::Follows(self.name(last(&pair))?),
            _ => {
                // Too many for a `usize` is past the limit anyway.
                let count = |it: Pair| it.as_str().replace('_', "").parse().unwrap_or(usize::MAX);
                let uses = optional(&pair, Rule::digits).map(count);
                RoleLine::Trait(
                    self.name(nth(&pair, 0))?,
                    uses.or(has(&pair, Rule::ONCE).then_some(1)),
                )
            }
        })
    }

    pub(super) fn village(self, pair: Pair) -> Result<Vec<FactLine>> {
        let start = optional(&pair, Rule::LOG).map(|word| self.log_start(&word));
        Ok(start.into_iter().chain(self.facts(pair)?).collect())
    }

    pub(super) fn log_statement(self, pair: &Pair) -> Result<Vec<FactLine>> {
        let at = self.offset + pair.as_span().start();
        let token = &self.tidy.tokens[self.tidy.tokens.partition_point(|token| token.start < at)];
        let start = (token.kind == Kind::LogStart).then(|| self.log_start(pair));
        let line = FactLine { kind: self.fact(pair)?, span: self.span(pair) };
        Ok(start.into_iter().chain([line]).collect())
    }

    fn log_start(self, pair: &Pair) -> FactLine {
        FactLine { kind: FactKind::LogStart, span: self.span(pair) }
    }

    fn log_line(self, pair: &Pair) -> Result<FactKind> {
        let span = self.span(&nth(pair, 0));
        let text = &self.tidy.typed[span.range()];
        self.budget.spend(log::STEPS_FOR_A_BYTE * text.len()).map_err(|error| error.at(span))?;
        log::check(text).map_err(|error| error.at(span))?;
        let amount = optional(pair, Rule::group).map(|it| self.operand(it)).transpose()?;
        Ok(FactKind::Logged { text: text.into(), amount })
    }

    pub(super) fn facts(self, pair: Pair) -> Result<Vec<FactLine>> {
        pair.into_inner()
            .filter(|line| line.as_rule() != Rule::LOG)
            .map(|line| Ok(FactLine { kind: self.fact(&line)?, span: self.span(&line) }))
            .collect()
    }

    fn fact(self, pair: &Pair) -> Result<FactKind> {
        let seats = || {
            one(pair, Rule::seats)
                .into_inner()
                .map(|seat| self.operand(seat))
                .collect::<Result<_>>()
        };
        Ok(match pair.as_rule() {
            Rule::roster => FactKind::Roster(
                all(pair, Rule::dealt).map(|it| self.dealt(&it)).collect::<Result<_>>()?,
            ),
            Rule::day => FactKind::Day(self.operand(last(pair))?),
            Rule::night => FactKind::Night(self.operand(last(pair))?),
            Rule::seating => FactKind::Seats(seats()?),
            Rule::rules => FactKind::Rules(
                all(pair, Rule::house_rule)
                    .map(|it| self.counted_name(&it))
                    .collect::<Result<_>>()?,
            ),
            Rule::log_line => self.log_line(pair)?,
            Rule::hiding => FactKind::MayHide(
                all(pair, Rule::roles)
                    .map(|it| self.names(&it))
                    .collect::<Result<Vec<_>>>()?
                    .concat(),
            ),
            Rule::suspect => FactKind::Suspect { seats: seats()?, weight: self.expr_in(pair)? },
            _ => self.news(seats()?, &last(pair))?,
        })
    }

    fn dealt(self, pair: &Pair) -> Result<RosterEntry> {
        if !has(pair, Rule::name) {
            return Ok(RosterEntry::Text(self.operand(nth(pair, 0))?));
        }
        let (role, count) = self.counted_name(pair)?;
        Ok(RosterEntry::Role { count, role })
    }

    /// A name, and the amount before or after it.
    fn counted_name(self, pair: &Pair) -> Result<(Name, Option<Expr>)> {
        let amount = pair.clone().into_inner().find(|part| part.as_rule() != Rule::name);
        Ok((
            self.name(one(pair, Rule::name))?,
            amount.map(|amount| self.operand(amount)).transpose()?,
        ))
    }

    fn news(self, seats: Vec<Expr>, pair: &Pair) -> Result<FactKind> {
        let ending = last(pair);
        Ok(match (pair.as_rule(), ending.as_rule()) {
            (Rule::is, _) => {
                FactKind::Is { seats, negated: has(pair, Rule::NOT), roles: self.names(&ending)? }
            }
            (Rule::claims, _) => FactKind::Claims { seats, roles: self.names(&ending)? },
            (Rule::finds, read) => FactKind::Finds {
                seats,
                target: self.operand(nth(pair, 1))?,
                wolf: read == Rule::WOLF,
            },
            (_, Rule::LYNCHED) => FactKind::Lynched(seats),
            (_, Rule::BITTEN) => FactKind::Bitten(seats),
            (_, Rule::PROTECTED) => FactKind::Protected(seats),
            _ => FactKind::Dead(seats),
        })
    }

    pub(super) fn orders(self, plan: &Pair) -> Result<Vec<OrderLine>> {
        let line = |order: Pair| {
            let clause =
                |rule| optional(&order, rule).map(|clause| self.expr_in(&clause)).transpose();
            let kind = self.order(&nth(&order, 0))?;
            Ok(OrderLine {
                kind,
                actors: clause(Rule::actors)?,
                condition: clause(Rule::condition)?,
                span: self.span(&order),
            })
        };
        all(plan, Rule::order).map(line).collect()
    }

    fn order(self, pair: &Pair) -> Result<OrderKind> {
        let groups =
            || all(pair, Rule::roles).map(|group| self.names(&group)).collect::<Result<Vec<_>>>();
        let verb = match nth(pair, 0).as_rule() {
            Rule::CALL => return Ok(OrderKind::Call(groups()?)),
            Rule::FAKE => return Ok(OrderKind::Fake(groups()?.concat())),
            Rule::REPORT => {
                let wolf = (!has(pair, Rule::NOTHING)).then(|| has(pair, Rule::WOLF));
                return Ok(OrderKind::Report { wolf });
            }
            _ => self.name(nth(pair, 0))?,
        };
        let targets = optional(pair, Rule::expr).map(|targets| self.expr(targets)).transpose()?;
        Ok(OrderKind::Aim { verb, best: has(pair, Rule::best), targets })
    }
}
