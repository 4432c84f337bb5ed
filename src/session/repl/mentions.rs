//! Finds the places where a statement reads a top-level name.

use crate::base::Span;
use crate::lower::PUBLIC_NAMES;
use crate::syntax::ast::{
    Captioned, Clause, Definition, Expr, ExprKind, FactKind, Name, OrderKind, OrderLine, RoleLine,
    RosterEntry, StatementKind,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Value,
    /// Where a role is named, perhaps in the plural or with capitals.
    Role,
    /// A roster string, which may name several roles.
    Roster,
}

pub struct Mention<'a> {
    pub name: &'a str,
    /// It may take in brackets or quotes around the name.
    pub span: Span,
    pub place: Place,
}

/// `is_defined` settles a line such as `roll -1`.
pub fn mentions<'a>(
    statement: &'a StatementKind,
    is_defined: &dyn Fn(&str) -> bool,
) -> Vec<Mention<'a>> {
    let mut finder = Finder { locals: Vec::new(), found: Vec::new() };
    finder.statement(statement, is_defined);
    finder.found
}

struct Finder<'a> {
    locals: Vec<&'a str>,
    found: Vec<Mention<'a>>,
}

impl<'a> Finder<'a> {
    fn statement(&mut self, statement: &'a StatementKind, is_defined: &dyn Fn(&str) -> bool) {
        match statement {
            StatementKind::Define(definition) => self.definition(definition),
            StatementKind::Role(role) => {
                self.roles(role.lines.iter().filter_map(|line| match line {
                    RoleLine::Follows(leader) => Some(leader),
                    _ => None,
                }))
            }
            StatementKind::Use(_) | StatementKind::AskLog(_) => {}
            StatementKind::Log(lines) => lines.iter().for_each(|line| self.fact(&line.kind)),
            StatementKind::Show(shown)
            | StatementKind::Explain(shown)
            | StatementKind::Roll(shown)
            | StatementKind::Ask(_, shown) => self.expr(&shown.expr),
            StatementKind::Assert { condition, clauses } => self.looped(clauses, condition),
            StatementKind::Table { ranges, columns } => {
                for (name, values) in ranges {
                    self.expr(values);
                    self.locals.push(&name.text);
                }
                self.captioned(columns);
            }
            StatementKind::Compare(subjects) => self.captioned(subjects),
            StatementKind::Simulate { subject, times } => self.exprs([&subject.expr, times]),
            StatementKind::Either { word, expression, .. } if is_defined(&word.text) => {
                self.expr(expression)
            }
            StatementKind::Either { word, command, .. } => {
                self.value(&word.text, word.span);
                self.statement(command, is_defined);
            }
        }
    }

    fn definition(&mut self, definition: &'a Definition) {
        match definition {
            Definition::Let { value, .. } => self.expr(value),
            Definition::Function { parameters, body, .. } => self.function(parameters, body),
        }
    }

    fn value(&mut self, name: &'a str, span: Span) {
        if !self.locals.contains(&name) {
            self.found.push(Mention { name, span, place: Place::Value });
        }
    }

    fn roles(&mut self, roles: impl IntoIterator<Item = &'a Name>) {
        self.found.extend(roles.into_iter().map(|role| Mention {
            name: &role.text,
            span: role.span,
            place: Place::Role,
        }));
    }

    fn scoped(&mut self, inside: impl FnOnce(&mut Self)) {
        let outer = self.locals.len();
        inside(self);
        self.locals.truncate(outer);
    }

    fn function(&mut self, parameters: &'a [Name], body: &'a Expr) {
        self.scoped(|finder| {
            finder.locals.extend(parameters.iter().map(|parameter| parameter.text.as_str()));
            finder.expr(body);
        });
    }

    fn looped(&mut self, clauses: &'a [Clause], body: &'a Expr) {
        self.scoped(|finder| {
            for clause in clauses {
                let (Clause::For(_, expr) | Clause::If(expr)) = clause;
                finder.expr(expr);
                if let Clause::For(name, _) = clause {
                    finder.locals.push(&name.text);
                }
            }
            finder.expr(body);
        });
    }

    /// A block's functions are known throughout it, and each `let` from the next line on.
    fn block(&mut self, definitions: &'a [Definition], result: &'a Expr) {
        self.scoped(|finder| {
            for definition in definitions {
                if let Definition::Function { name, .. } = definition {
                    finder.locals.push(&name.text);
                }
            }
            for definition in definitions {
                finder.definition(definition);
                if let Definition::Let { name, .. } = definition {
                    finder.locals.push(&name.text);
                }
            }
            finder.expr(result);
        });
    }

    fn captioned(&mut self, subjects: &'a [Captioned]) {
        self.exprs(subjects.iter().map(|subject| &subject.expr));
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Number(_) | ExprKind::Truth(_) | ExprKind::Text(_) => {}
            ExprKind::Name(name) => self.value(name, expr.span),
            ExprKind::List(members) => self.exprs(members),
            ExprKind::Comprehension { item, clauses } => self.looped(clauses, item),
            ExprKind::Record(fields) => self.exprs(fields.iter().map(|(_, value)| value)),
            ExprKind::Lambda { parameters, body } => self.function(parameters, body),
            ExprKind::Block { definitions, result } => self.block(definitions, result),
            ExprKind::If { arms, otherwise } => {
                self.exprs(
                    arms.iter()
                        .flat_map(|(condition, then)| [condition, then])
                        .chain([&**otherwise]),
                );
            }
            ExprKind::Branch(arms) => {
                self.exprs(arms.iter().flat_map(|arm| arm.weight.iter().chain([&arm.value])))
            }
            ExprKind::Negate(inner)
            | ExprKind::Not(inner)
            | ExprKind::Test(_, inner)
            | ExprKind::Field { subject: inner, .. }
            | ExprKind::DiceSuffix(inner, _) => self.expr(inner),
            ExprKind::Chain { first, rest } => {
                self.exprs(rest.iter().map(|(_, operand)| operand).chain([&**first]))
            }
            ExprKind::Given { value: first, condition: second }
            | ExprKind::Index { subject: first, index: second } => {
                self.exprs([&**first, second]);
            }
            ExprKind::Call { callee, arguments } => self.exprs(arguments.iter().chain([&**callee])),
            ExprKind::Method { receiver, name, arguments } => {
                self.value(&name.text, name.span);
                self.exprs(arguments.iter().chain([&**receiver]));
            }
            ExprKind::Dice { count, sides } => {
                self.exprs(count.as_deref().into_iter().chain(sides.as_deref()))
            }
            ExprKind::Village(lines) => lines.iter().for_each(|line| self.fact(&line.kind)),
            ExprKind::With(village, lines) => {
                self.expr(village);
                lines.iter().for_each(|line| self.fact(&line.kind));
            }
            ExprKind::Plan(lines) => lines.iter().for_each(|line| self.order(line)),
        }
    }

    fn fact(&mut self, fact: &'a FactKind) {
        match fact {
            FactKind::Roster(entries) => entries.iter().for_each(|entry| self.dealt(entry)),
            FactKind::LogStart => {}
            FactKind::Logged { amount, .. } => self.exprs(amount),
            FactKind::MayHide(roles) => self.roles(roles),
            FactKind::Day(number) | FactKind::Night(number) => self.expr(number),
            FactKind::Rules(rules) => {
                self.exprs(rules.iter().filter_map(|(_, amount)| amount.as_ref()))
            }
            FactKind::Is { seats, roles, .. } | FactKind::Claims { seats, roles } => {
                self.exprs(seats);
                self.roles(roles);
            }
            FactKind::Finds { seats, target: other, .. }
            | FactKind::Suspect { seats, weight: other } => {
                self.exprs(seats.iter().chain([other]));
            }
            FactKind::Seats(seats)
            | FactKind::Lynched(seats)
            | FactKind::Bitten(seats)
            | FactKind::Dead(seats)
            | FactKind::Protected(seats) => self.exprs(seats),
        }
    }

    fn dealt(&mut self, entry: &'a RosterEntry) {
        match entry {
            RosterEntry::Role { count, role } => {
                self.exprs(count);
                self.roles([role]);
            }
            RosterEntry::Text(Expr { kind: ExprKind::Text(text), span }) => {
                self.found.push(Mention { name: text, span: *span, place: Place::Roster });
            }
            RosterEntry::Text(text) => self.expr(text),
        }
    }

    fn order(&mut self, line: &'a OrderLine) {
        self.scoped(|finder| {
            finder.locals.extend(PUBLIC_NAMES);
            finder.exprs(line.actors.iter().chain(&line.condition));
            match &line.kind {
                OrderKind::Call(groups) => finder.roles(groups.iter().flatten()),
                OrderKind::Fake(group) => finder.roles(group),
                OrderKind::Report { .. } => {}
                OrderKind::Aim { targets, .. } => finder.exprs(targets),
            }
        });
    }
}
