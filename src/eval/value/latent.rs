//! Finding the latents in a value, and replacing them once something has been learnt.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Atom, Bundle, Choice, Deal, Id, Linear, Pool, Reading, Roll, Value};
use crate::dice::Throw;

#[derive(Clone, Copy)]
pub enum Latent<'a> {
    Choice(&'a Rc<Choice>),
    Roll(&'a Roll),
    Throw(&'a Rc<Throw>),
    Deal(&'a Rc<Deal>),
}

#[derive(Clone, Debug)]
pub enum Change {
    Renamed(Id),
    /// A roll becomes only a number or a formula. A throw becomes a hand only if one pool is its only mention.
    Becomes(Value),
    /// With so many sources put in front of its own.
    Rethrown(Id, Rc<Throw>, u32),
}

impl Latent<'_> {
    /// A value that is just this latent, so whatever becomes of the latent can be read off it.
    pub fn handle(self, id: Id) -> Value {
        match self {
            Latent::Choice(choice) => Value::Choice(id, choice.clone()),
            Latent::Roll(roll) => Linear::of(Atom::Roll(roll.clone())).into(),
            Latent::Throw(throw) => Value::Marker(id, throw.clone(), 0),
            Latent::Deal(deal) => Value::Deal(id, deal.clone()),
        }
    }
}

impl Change {
    /// What a handle's latent has become.
    pub fn read_from(handle: Value) -> Self {
        match handle {
            Value::Marker(id, throw, shift) => Change::Rethrown(id, throw, shift),
            value => Change::Becomes(value),
        }
    }
}

impl Value {
    /// Every latent in it, as often as it is mentioned.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(Id, Latent<'a>)) {
        match self {
            Value::Choice(id, choice) => visitor(*id, Latent::Choice(choice)),
            Value::Formula(linear) => linear.visit(&mut |_, id, latent| visitor(id, latent)),
            Value::Pool(id, pool) => visitor(*id, Latent::Throw(&pool.throw)),
            Value::Marker(id, throw, _) => visitor(*id, Latent::Throw(throw)),
            Value::Reading(id, reading) => visitor(*id, Latent::Throw(&reading.throw)),
            Value::Deal(id, deal) => visitor(*id, Latent::Deal(deal)),
            _ if self.is_open() => self.items().iter().for_each(|item| item.visit(visitor)),
            _ => {}
        }
    }

    pub fn mentions(&self, wanted: Id) -> usize {
        let mut count = 0;
        self.visit(&mut |id, _| count += usize::from(id == wanted));
        count
    }

    pub fn rewrite(&mut self, change: &mut impl FnMut(Id) -> Option<Change>) {
        if let Some(rewritten) = self.rewritten(change) {
            *self = rewritten;
        }
    }

    /// `None` if nothing changes. What a change brings in is not looked at again.
    fn rewritten(&self, change: &mut impl FnMut(Id) -> Option<Change>) -> Option<Value> {
        let (Value::Choice(id, _)
        | Value::Pool(id, _)
        | Value::Reading(id, _)
        | Value::Deal(id, _)
        | Value::Marker(id, ..)) = self
        else {
            return match self {
                Value::Formula(linear) => linear.rewritten(change).map(Value::from),
                Value::Bundle(bundle) if bundle.is_open() => {
                    rewritten_items(bundle, 0, change).map(Value::Bundle)
                }
                Value::Cursor(list, next) if list.is_open() => {
                    rewritten_items(list, *next, change).map(|rest| Value::Cursor(rest, 0))
                }
                _ => None,
            };
        };
        match (self, change(*id)?) {
            (_, Change::Becomes(value)) => Some(value),
            (Value::Choice(_, choice), Change::Renamed(id)) => {
                Some(Value::Choice(id, choice.clone()))
            }
            (Value::Pool(_, pool), Change::Renamed(id)) => Some(Value::Pool(id, pool.clone())),
            (Value::Reading(_, reading), Change::Renamed(id)) => {
                Some(Value::Reading(id, reading.clone()))
            }
            (Value::Reading(_, reading), Change::Rethrown(id, throw, shift)) => {
                Some(Reading::value(id, throw, reading.diagram.shifted(shift as usize)))
            }
            (Value::Deal(_, deal), Change::Renamed(id)) => Some(Value::Deal(id, deal.clone())),
            (Value::Marker(_, throw, shift), Change::Renamed(id)) => {
                Some(Value::Marker(id, throw.clone(), *shift))
            }
            (Value::Marker(.., before), Change::Rethrown(id, throw, shift)) => {
                Some(Value::Marker(id, throw, before + shift))
            }
            (Value::Pool(_, pool), Change::Rethrown(id, throw, shift)) => {
                Some(Pool::new(throw, pool.view.shifted(shift as usize)).into_value(id))
            }
            _ => None,
        }
    }
}

fn rewritten_items(
    bundle: &Bundle,
    first: usize,
    change: &mut impl FnMut(Id) -> Option<Change>,
) -> Option<Rc<Bundle>> {
    let items = &bundle.items()[first..];
    // A cursor drops the members that it has passed, so that they cannot keep equal outcomes apart.
    let mut copy = (first > 0).then(|| items.to_vec());
    for (at, item) in items.iter().enumerate() {
        if let Some(rewritten) = item.rewritten(change) {
            copy.get_or_insert_with(|| items.to_vec())[at] = rewritten;
        }
    }
    copy.map(|items| Rc::new(Bundle::unchecked(bundle.shape().clone(), items)))
}

/// Numbers the latents from zero in order of first mention, so that equal situations are equal values.
/// Gives how many there are.
pub fn renumber(values: &mut [Value]) -> Id {
    let mut order: IndexSet<Id, FxBuildHasher> = IndexSet::default();
    for value in values.iter_mut().filter(|value| value.is_open()) {
        value.rewrite(&mut |id| {
            Some(order.insert_full(id).0 as Id).filter(|new| *new != id).map(Change::Renamed)
        });
    }
    order.len() as Id
}
