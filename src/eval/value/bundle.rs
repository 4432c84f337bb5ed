//! Values that hold other values.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::Value;
use crate::base::{Result, limits};
use crate::eval::machine::NodeId;
use crate::lower::FunctionId;
use crate::prob::{Affine, Number};
use crate::syntax::ast::Operator;
use crate::village::Order;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    List,
    Record(Rc<[Rc<str>]>),
    /// It holds what the function captures.
    Function(FunctionId),
    /// It holds the right side of a bare comparison.
    Test(Operator),
    /// For each order it holds three functions or nothings: the targets, the actors and the condition.
    Plan(Rc<[Order]>),
    /// A function from roles to seats. It holds each role, followed by its list.
    Lookup,
    /// The result of a call within a loop, plus an amount. It holds the amount if there is one, and then
    /// the result once the call has been worked out. A loop that only returns these is a chain, and is solved as a whole.
    Pending(Option<NodeId>),
    /// That multiple of a number that a loop may only add to. It holds what has been added, if anything has.
    Counter(Number),
    /// A number made of the answers of queries that are still being worked out.
    Unknown(Rc<Affine>),
    /// A flip whose chance is such a number.
    UnknownFlip(Rc<Affine>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bundle {
    hash: u64,
    shape: Shape,
    items: Vec<Value>,
    depth: usize,
    is_open: bool,
    holds_function: bool,
}

impl Bundle {
    /// The caller sees to the limits.
    pub(super) fn unchecked(shape: Shape, items: Vec<Value>) -> Self {
        let (hash, holds_function) =
            (FxBuildHasher.hash_one(&shape), matches!(shape, Shape::Function(_)));
        let mut bundle =
            Self { hash, shape, items: Vec::new(), depth: 1, is_open: false, holds_function };
        items.iter().for_each(|item| bundle.count_in(item));
        Self { items, ..bundle }
    }

    fn count_in(&mut self, item: &Value) {
        self.hash = FxBuildHasher.hash_one((self.hash, item));
        self.depth = self.depth.max(item.depth() + 1);
        self.is_open |= item.is_open();
        self.holds_function |= item.holds_function();
    }

    fn check(&self) -> Result<()> {
        limits::LIST_LENGTH.check(self.items.len())?;
        limits::VALUE_DEPTH.check(self.depth)
    }

    pub fn push(&mut self, item: Value) -> Result<()> {
        self.count_in(&item);
        self.items.push(item);
        self.check()
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub fn items(&self) -> &[Value] {
        &self.items
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }
}

impl Hash for Bundle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl Value {
    pub fn bundle(shape: Shape, items: Vec<Value>) -> Result<Value> {
        let bundle = Bundle::unchecked(shape, items);
        bundle.check().map(|()| Value::Bundle(Rc::new(bundle)))
    }

    /// A bundle that holds nothing.
    pub fn token(shape: Shape) -> Value {
        Value::Bundle(Rc::new(Bundle::unchecked(shape, Vec::new())))
    }

    pub fn list(items: impl IntoIterator<Item = Value>) -> Result<Value> {
        Value::bundle(Shape::List, items.into_iter().collect())
    }

    pub fn record<const N: usize>(fields: [(&str, Value); N]) -> Result<Value> {
        let (names, values): (Vec<Rc<str>>, _) =
            fields.into_iter().map(|(name, value)| (Rc::from(name), value)).unzip();
        Value::bundle(Shape::Record(names.into()), values)
    }

    /// The same kind of bundle with other items.
    pub fn with_items(&self, items: Vec<Value>) -> Result<Value> {
        Value::bundle(self.shape().cloned().unwrap_or(Shape::List), items)
    }

    /// Whether it is or holds a function that was written in wolf.
    pub fn holds_function(&self) -> bool {
        matches!(self, Value::Bundle(bundle) if bundle.holds_function)
    }

    /// Each such function, with what it captures.
    pub fn visit_functions(&self, visitor: &mut impl FnMut(FunctionId, &[Value])) {
        if let Some(Shape::Function(function)) = self.shape() {
            visitor(*function, self.items());
        }
        self.items()
            .iter()
            .filter(|item| item.holds_function())
            .for_each(|item| item.visit_functions(visitor));
    }

    /// With the captures of each such function edited.
    pub fn with_captures(&self, edit: &mut impl FnMut(FunctionId, &mut [Value])) -> Value {
        let Value::Bundle(bundle) = self else { return self.clone() };
        if !bundle.holds_function {
            return self.clone();
        }
        let mut items: Vec<Value> =
            bundle.items.iter().map(|item| item.with_captures(edit)).collect();
        if let Shape::Function(function) = bundle.shape {
            edit(function, &mut items);
        }
        Value::Bundle(Rc::new(Bundle::unchecked(bundle.shape.clone(), items)))
    }
}
