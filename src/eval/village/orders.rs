//! Plans as values, and as what a village asks questions of.

use indexmap::IndexSet;

use crate::base::{Error, Result, Span};
use crate::eval::machine::{Defined, Flow, Here, Machine};
use crate::eval::value::{Shape, Value};
use crate::lower::{Builtin, FunctionId, OrderShape, TruthFor, wrong_arguments};
use crate::village::{Order, OrderKind, Plan, Role, SeatName, View};

/// A plan holds three values for each order.
const TARGETS: usize = 0;
const ACTORS: usize = 1;
const CONDITION: usize = 2;
const PARTS: usize = 3;

impl Machine<'_> {
    pub fn order(
        &mut self,
        here: &Here,
        plan: &Value,
        shape: &OrderShape,
        inputs: &[&Value],
        span: Span,
    ) -> Flow<Value> {
        let Some(Shape::Plan(orders)) = self.known(here, plan)?.shape() else {
            return Err(plan.is_not("a plan").into());
        };
        let (parts, roles) = inputs.split_at(PARTS);
        let mut roles = self.roles(here, roles)?.into_iter();
        let groups: Vec<Vec<Role>> =
            shape.groups.iter().map(|size| roles.by_ref().take(*size).collect()).collect();
        let kind = match &shape.kind {
            OrderKind::Call(_) => OrderKind::Call(groups),
            OrderKind::Fake(_) => OrderKind::Fake(groups.concat()),
            kind => kind.clone(),
        };
        let has = |part: usize| *parts[part] != Value::Nothing;
        let order = Order {
            kind,
            has_actors: has(ACTORS),
            has_condition: has(CONDITION),
            reads: shape.reads,
            span,
        };
        self.budget.spend(4 * orders.len())?;
        let items = plan.items().iter().chain(parts.iter().copied()).cloned().collect();
        Ok(Value::bundle(Shape::Plan(orders.iter().cloned().chain([order]).collect()), items)?)
    }

    /// A call of `claimants`, `proven` or `holders`.
    pub fn look_up(&mut self, here: &Here, table: &Value, arguments: &[&Value]) -> Flow<Value> {
        let [role] = arguments else {
            return Err(wrong_arguments(None, 1..=1, arguments.len())
                .with_hint("it takes one role, as in `claimants(seer)`")
                .into());
        };
        self.role(here, role)?;
        let seats =
            table.items().chunks(2).find(|entry| entry[0] == **role).map(|entry| entry[1].clone());
        Ok(seats.map_or_else(|| Value::list([]), Ok)?)
    }
}

/// A settled plan, with the machine that works out its expressions.
pub struct Orders<'m, 'a> {
    machine: &'m mut Machine<'a>,
    plan: &'m Value,
    mentioned: Vec<SeatName>,
    tells_seats_apart: bool,
}

impl<'m, 'a> Orders<'m, 'a> {
    pub fn new(machine: &'m mut Machine<'a>, plan: &'m Value) -> Self {
        let (mut texts, mut functions, mut sorts) = (IndexSet::new(), IndexSet::new(), false);
        let mut values = vec![plan.clone()];
        while let Some(value) = values.pop() {
            match (&value, value.shape()) {
                (Value::Text(text), _) => drop(texts.insert(text.clone())),
                (Value::Builtin(builtin), _) => sorts |= *builtin == Builtin::Sorted,
                (Value::Hand(hand), _) => {
                    values.extend(hand.sets().map(|set| machine.face_value(set.0)))
                }
                (_, Some(Shape::Function(function))) if !functions.contains(function) => {
                    let named: IndexSet<FunctionId> = machine.program.named_from([*function]);
                    let lets = named
                        .difference(&functions)
                        .flat_map(|function| machine.program.lets_read(*function));
                    values.extend(lets.filter_map(|name| {
                        if let Some(Some(Defined::Fixed(value, _))) = machine.lets.get(name.0) {
                            Some(value.clone())
                        } else {
                            None
                        }
                    }));
                    functions.extend(named);
                }
                _ => {}
            }
            values.extend(value.items().iter().cloned());
        }
        texts.extend(
            functions.iter().flat_map(|function| machine.program.texts(*function)).cloned(),
        );
        let tells_seats_apart =
            sorts || functions.iter().any(|function| machine.program.depends_on_order(*function));
        Self { machine, plan, mentioned: texts.into_iter().collect(), tells_seats_apart }
    }

    fn evaluate(&mut self, order: usize, part: usize, view: &View) -> Result<Value> {
        let span = self.orders()[order].span;
        let names = public_names(view)?;
        let found = self
            .machine
            .call_apart(&self.plan.items()[PARTS * order + part], &names.each_ref())
            .map_err(|error| error.at(span))?;
        found.filter(|value| !value.is_open()).ok_or_else(|| {
            Error::mistake("an order must not roll")
                .at(span)
                .with_hint("list all the targets, and one of them is drawn evenly")
        })
    }

    fn seats(&mut self, order: usize, part: usize, view: &View) -> Result<Vec<SeatName>> {
        let (value, span) = (self.evaluate(order, part, view)?, self.orders()[order].span);
        let name = |value: &Value| match value {
            Value::Text(name) => Ok(name.clone()),
            Value::Role(role) => {
                let error = value.is_not("a seat or a list of seats");
                Err(error
                    .with_hint(format!(
                        "orders see only what is public: try `claimants({0})` or `proven({0})`",
                        role.name
                    ))
                    .at(span))
            }
            _ => Err(value.is_not("a seat or a list of seats").at(span)),
        };
        value.as_list().unwrap_or(std::slice::from_ref(&value)).iter().map(name).collect()
    }
}

impl Plan for Orders<'_, '_> {
    fn orders(&self) -> &[Order] {
        if let Some(Shape::Plan(orders)) = self.plan.shape() { orders } else { &[] }
    }

    fn mentioned_seats(&self) -> &[SeatName] {
        &self.mentioned
    }

    fn tells_seats_apart(&self) -> bool {
        self.tells_seats_apart
    }

    fn holds(&mut self, order: usize, view: &View) -> Result<bool> {
        match self.evaluate(order, CONDITION, view)? {
            Value::Truth(holds) => Ok(holds),
            other => Err(other.is_no_truth(TruthFor::If).at(self.orders()[order].span)),
        }
    }

    fn targets(&mut self, order: usize, view: &View) -> Result<Vec<SeatName>> {
        self.seats(order, TARGETS, view)
    }

    fn actors(&mut self, order: usize, view: &View) -> Result<Vec<SeatName>> {
        self.seats(order, ACTORS, view)
    }
}

/// In the order in which an order's functions take them.
fn public_names(view: &View) -> Result<[Value; 9]> {
    let list = |seats: &[SeatName]| Value::list(seats.iter().cloned().map(Value::Text));
    let table = |entries: &[(Role, Vec<SeatName>)]| {
        let items = entries
            .iter()
            .flat_map(|(role, seats)| [Ok(Value::Role(role.clone().into())), list(seats)]);
        Value::bundle(Shape::Lookup, items.collect::<Result<_>>()?)
    };
    Ok([
        Value::number(view.day),
        Value::Truth(view.peace),
        list(&view.alive)?,
        list(&view.greys)?,
        list(&view.accused)?,
        list(&view.suspects)?,
        table(&view.claimants)?,
        table(&view.proven)?,
        table(&view.holders)?,
    ])
}
