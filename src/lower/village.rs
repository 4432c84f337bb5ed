//! Lowers facts and orders.

use std::rc::Rc;

use super::ir::{Input, number_input};
use super::names::PUBLIC_NAMES;
use super::writer::{Writer, parameter_names};
use super::{Constant, FactShape, LoggedLine, Op, OrderShape, RosterPart};
use crate::base::{Error, Result, Span};
use crate::syntax::ast::{self, Expr, FactKind, FactLine, Name, OrderLine, RosterEntry};
use crate::text::msg;
use crate::village::{OrderKind, Reading, Reads, Verb};

impl Writer<'_> {
    fn roles<'n>(&mut self, names: impl IntoIterator<Item = &'n Name>) -> Result<Vec<Input>> {
        names.into_iter().map(|name| self.role(name)).collect()
    }

    pub fn facts(&mut self, mut village: Input, lines: &[FactLine], span: Span) -> Result<Input> {
        // An empty list of seats says nothing, but checks that `with` follows a village.
        village = self.compute(Op::Fact(FactShape::Seats.into()), vec![village], span);
        let is_logged = |line: &FactLine| matches!(line.kind, FactKind::Logged { .. });
        for run in lines.chunk_by(|first, second| is_logged(first) && is_logged(second)) {
            let (shape, inputs) = self.fact(run)?;
            village =
                self.compute(Op::Fact(shape.into()), [vec![village], inputs].concat(), run[0].span);
        }
        Ok(self.compute(Op::Fact(FactShape::End.into()), vec![village], span))
    }

    fn logged(&mut self, run: &[FactLine]) -> Result<(FactShape, Vec<Input>)> {
        let (mut lines, mut amounts) = (Vec::new(), Vec::new());
        for line in run {
            if let FactKind::Logged { text, amount } = &line.kind {
                let end = amount.as_ref().map_or(line.span.end, |amount| amount.span.start);
                self.mention_log_line(text, Span { end, ..line.span });
                lines.push(LoggedLine {
                    text: text.clone(),
                    span: line.span,
                    has_amount: amount.is_some(),
                });
                amounts.extend(self.values(amount)?);
            }
        }
        Ok((FactShape::Logged(lines, self.lexicon()), amounts))
    }

    /// One line, or lines of a log in a row.
    fn fact(&mut self, run: &[FactLine]) -> Result<(FactShape, Vec<Input>)> {
        self.doubt_counts(&run[0]);
        Ok(match &run[0].kind {
            FactKind::Logged { .. } => return self.logged(run),
            FactKind::LogStart => (FactShape::LogStart, Vec::new()),
            FactKind::MayHide(roles) => (FactShape::MayHide, self.roles(roles)?),
            FactKind::Roster(entries) => return self.roster(entries),
            FactKind::Day(number) => (FactShape::Day, self.values([number])?),
            FactKind::Night(number) => (FactShape::Night, self.values([number])?),
            FactKind::Seats(seats) => (FactShape::Seats, self.values(seats)?),
            FactKind::Rules(rules) => {
                let shapes = rules
                    .iter()
                    .map(|(name, number)| (name.text.clone(), name.span, number.is_some()));
                (
                    FactShape::Rules(shapes.collect()),
                    self.values(rules.iter().filter_map(|rule| rule.1.as_ref()))?,
                )
            }
            FactKind::Is { seats, negated, roles } => (
                FactShape::Is { seats: seats.len(), negated: *negated },
                [self.values(seats)?, self.roles(roles)?].concat(),
            ),
            FactKind::Claims { seats, roles } => (
                FactShape::Claims { seats: seats.len() },
                [self.values(seats)?, self.roles(roles)?].concat(),
            ),
            FactKind::Finds { seats, target, wolf } => {
                (FactShape::Finds { wolf: *wolf }, self.values(seats.iter().chain([target]))?)
            }
            FactKind::Lynched(seats) => (FactShape::Lynched, self.values(seats)?),
            FactKind::Bitten(seats) => (FactShape::Bitten, self.values(seats)?),
            FactKind::Dead(seats) => (FactShape::Dead, self.values(seats)?),
            FactKind::Protected(seats) => (FactShape::Protected, self.values(seats)?),
            FactKind::Suspect { seats, weight } => {
                (FactShape::Suspect, self.values(seats.iter().chain([weight]))?)
            }
        })
    }

    /// Players number their seats, and write `3 was lynched` of seat 3.
    fn doubt_counts(&mut self, line: &FactLine) {
        let (FactKind::Is { seats, .. }
        | FactKind::Claims { seats, .. }
        | FactKind::Lynched(seats)
        | FactKind::Bitten(seats)
        | FactKind::Dead(seats)
        | FactKind::Protected(seats)) = &line.kind
        else {
            return;
        };
        let counts = Vec::from_iter(seats.iter().filter_map(|seat| match &seat.kind {
            ast::ExprKind::Number(count) => Some((count, seat.span)),
            _ => None,
        }));
        let (Some(&(count, span)), Some(last)) = (counts.last(), seats.last()) else { return };
        let rest = self.program.quote(Span { start: last.span.end, ..line.span });
        let is_singular = matches!(rest.split(' ').next(), Some("is" | "claims" | "was"));
        let warning = if count.is_zero() {
            Error::warning(msg!("count-of-nobody")).with_hint(msg!("count-of-nobody-hint"))
        } else if counts.len() > 1 || is_singular && !count.is_one() {
            let count = count.to_string();
            Error::warning(msg!("count-as-seat-number", count = &count))
                .with_hint(msg!("count-as-seat-number-hint", count = count))
        } else {
            return;
        };
        self.warnings.push(warning.at(span));
    }

    fn roster(&mut self, entries: &[RosterEntry]) -> Result<(FactShape, Vec<Input>)> {
        let (mut parts, mut inputs) = (Vec::new(), Vec::new());
        for entry in entries {
            match entry {
                RosterEntry::Role { count, role } => {
                    inputs.push(
                        count
                            .as_ref()
                            .map_or(Ok(number_input(1_i64)), |count| self.value(count))?,
                    );
                    inputs.push(self.role(role)?);
                    parts.push(RosterPart::Counted);
                }
                RosterEntry::Text(text) => {
                    if let ast::ExprKind::Text(roles) = &text.kind {
                        self.mention_roster(roles, text.span);
                    }
                    inputs.push(self.value(text)?);
                    parts.push(RosterPart::Text);
                }
            }
        }
        Ok((FactShape::Roster(parts, self.lexicon()), inputs))
    }

    pub fn plan(&mut self, orders: &[OrderLine], span: Span) -> Result<Input> {
        let mut plan = self.compute(Op::EmptyPlan, Vec::new(), span);
        for order in orders {
            let (kind, groups, targets): (_, Vec<&[Name]>, _) = match &order.kind {
                ast::OrderKind::Call(groups) => {
                    (OrderKind::Call(Vec::new()), groups.iter().map(Vec::as_slice).collect(), None)
                }
                ast::OrderKind::Fake(group) => (OrderKind::Fake(Vec::new()), vec![group], None),
                ast::OrderKind::Report { wolf } => (
                    OrderKind::Report(wolf.map_or(Reading::Nothing, Reading::wolf_if)),
                    Vec::new(),
                    None,
                ),
                ast::OrderKind::Aim { verb, targets: None, .. } => {
                    (OrderKind::Spare(Verb::named(&verb.text)?), Vec::new(), None)
                }
                ast::OrderKind::Aim { verb, best, targets } => (
                    OrderKind::Aim { verb: Verb::named(&verb.text)?, best: *best },
                    Vec::new(),
                    targets.as_ref(),
                ),
            };
            let mut read = [false; PUBLIC_NAMES.len()];
            let mut inputs = vec![plan];
            for part in [targets, order.actors.as_ref(), order.condition.as_ref()] {
                inputs.push(part.map_or(Ok(Input::Constant(Constant::Nothing)), |part| {
                    self.order_part(part, &kind, &mut read)
                })?);
            }
            inputs.extend(self.roles(groups.iter().copied().flatten())?);
            let [day, peace, alive, greys, accused, suspects, claimants, proven, holders] = read;
            let reads =
                Reads { day, peace, alive, greys, accused, suspects, claimants, proven, holders };
            let shape = OrderShape {
                kind,
                groups: groups.iter().map(|group| group.len()).collect(),
                reads,
            };
            plan = self.compute(Op::Order(Rc::new(shape)), inputs, order.span);
        }
        Ok(plan)
    }

    /// A function of the public names.
    fn order_part(&mut self, expr: &Expr, kind: &OrderKind, read: &mut [bool]) -> Result<Input> {
        let parameters = PUBLIC_NAMES.map(|name| Name { text: name.into(), span: expr.span });
        let function = self.program.reserve(None, parameter_names(&parameters));
        for (read, local) in read.iter_mut().zip(self.function(function, &parameters, expr)?) {
            *read |= local.is_read;
            if local.is_read && &*local.name == "holders" {
                kind.check_holders().map_err(|error| error.at(expr.span))?;
            }
        }
        Ok(self.compute(Op::Closure(function), Vec::new(), expr.span))
    }
}
