//! Plans as values, and as what a village asks questions of.

use indexmap::IndexSet;

use crate::base::{Error, Result, Span};
use crate::eval::machine::{Defined, Flow, Here, Machine};
use crate::eval::value::{Shape, Value};
use crate::lower::{Builtin, FunctionId, OrderShape, TruthFor, wrong_arguments};
use crate::text::msg;
use crate::village::{Order, OrderKind, Plan, Role, SeatName, Team, View};

/// A plan holds three values for each order.
const TARGETS: usize = 0;
const ACTORS: usize = 1;
const CONDITION: usize = 2;
const PARTS: usize = 3;

/// The first key of the table behind `holders`.
const PACK_ONLY: Value = Value::Team(Team::Wolves);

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
            return Err(plan.is_not(msg!("kind-plan")).into());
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
                .with_hint(msg!("order-one-role"))
                .into());
        };
        let wanted = self.role(here, role)?;
        if table.items().first() == Some(&PACK_ONLY) && wanted.team != Team::Wolves {
            let role = &*wanted.name;
            return Err(Error::mistake(msg!("holders-of-town", role = role))
                .with_hint(msg!("holders-of-town-hint", role = role))
                .into());
        }
        let seats =
            table.items().chunks(2).find(|entry| entry[0] == **role).map(|entry| entry[1].clone());
        Ok(seats.map_or_else(|| Value::list([]), Ok)?)
    }
}

/// What some values, and every function and name that they lead to, could do with seats.
#[derive(Default)]
struct Reach {
    texts: IndexSet<SeatName>,
    functions: IndexSet<FunctionId>,
    picks_by_place: bool,
}

impl Reach {
    fn of(machine: &Machine, values: &[Value]) -> Self {
        let (mut reach, mut values) = (Self::default(), values.to_vec());
        while let Some(value) = values.pop() {
            match (&value, value.shape()) {
                (Value::Text(text), _) => drop(reach.texts.insert(text.clone())),
                (Value::Builtin(builtin), _) => reach.picks_by_place |= *builtin == Builtin::Sorted,
                (Value::Hand(hand), _) => {
                    values.extend(hand.sets().map(|set| machine.face_value(set.0)));
                }
                (_, Some(Shape::Function(function))) => {
                    reach.enter(machine, *function, &mut values)
                }
                _ => {}
            }
            values.extend(value.items().iter().cloned());
        }
        reach
    }

    /// Takes in a function and those that it names, and adds the top-level values that they read.
    fn enter(&mut self, machine: &Machine, function: FunctionId, values: &mut Vec<Value>) {
        if self.functions.contains(&function) {
            return;
        }
        for named in machine.program.named_from([function]) {
            if !self.functions.insert(named) {
                continue;
            }
            self.texts.extend(machine.program.texts(named).cloned());
            self.picks_by_place |= machine.program.depends_on_order(named);
            for name in machine.program.lets_read(named) {
                if let Some(Some(Defined::Fixed(value, _))) = machine.lets.get(name.0) {
                    values.push(value.clone());
                }
            }
        }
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
        let mut orders = Self { machine, plan, mentioned: Vec::new(), tells_seats_apart: false };
        let mut mentioned = IndexSet::new();
        for (order, parts) in plan.items().chunks(PARTS).enumerate() {
            let reach = Reach::of(orders.machine, parts);
            // An order that is given no list of seats can pick only among those that it names.
            orders.tells_seats_apart |=
                reach.picks_by_place && orders.orders()[order].reads.seats();
            mentioned.extend(reach.texts);
        }
        Self { mentioned: mentioned.into_iter().collect(), ..orders }
    }

    fn evaluate(&mut self, order: usize, part: usize, view: &View) -> Result<Value> {
        let span = self.orders()[order].span;
        let names = public_names(view)?;
        let found = self
            .machine
            .call_apart(&self.plan.items()[PARTS * order + part], &names.each_ref())
            .map_err(|error| error.at(span))?;
        found.filter(|value| !value.is_open()).ok_or_else(|| {
            Error::mistake(msg!("order-rolls")).at(span).with_hint(msg!("order-rolls-hint"))
        })
    }

    fn seats(&mut self, order: usize, part: usize, view: &View) -> Result<Vec<SeatName>> {
        let (value, span) = (self.evaluate(order, part, view)?, self.orders()[order].span);
        let name = |value: &Value| match value {
            Value::Text(name) => Ok(name.clone()),
            Value::Role(role) => {
                let error = value.is_not(msg!("wanted-seats"));
                Err(error.with_hint(msg!("wanted-seats-hint", role = &*role.name)).at(span))
            }
            _ => Err(value.is_not(msg!("wanted-seats")).at(span)),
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
    let table = |lead: &[Value], entries: &[(Role, Vec<SeatName>)]| {
        let items = entries
            .iter()
            .flat_map(|(role, seats)| [Ok(Value::Role(role.clone().into())), list(seats)]);
        Value::bundle(
            Shape::Lookup,
            lead.iter().cloned().map(Ok).chain(items).collect::<Result<_>>()?,
        )
    };
    Ok([
        Value::number(view.day),
        Value::Truth(view.peace),
        list(&view.alive)?,
        list(&view.greys)?,
        list(&view.accused)?,
        list(&view.suspects)?,
        table(&[], &view.claimants)?,
        table(&[], &view.proven)?,
        table(&[PACK_ONLY, Value::Nothing], &view.holders)?,
    ])
}
