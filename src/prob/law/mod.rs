//! Distributions of whole numbers, perhaps endless, that work out only what they are asked for.
//!
//! A law is a recipe. Its mean, its first chances and the shape of its tail are each found on demand, so
//! the mean of 100,000 dice needs no table, and a threshold on exploding dice needs only a finite head.

mod bounds;
mod extreme;
mod head;
mod moments;
mod residue;
mod split;
#[cfg(test)]
mod tests;

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

pub use bounds::Bounds;
pub use moments::Moments;
use rustc_hash::FxBuildHasher;

use super::fraction::Fraction;
use super::{Recurrence, Table, Weight};
use crate::base::{Budget, Error, Result, limits};
use crate::text::msg;

/// No value of a law is further from zero, which keeps all arithmetic on values inside a machine word.
const FARTHEST: i64 = 1 << 50;

/// A law nested deeper than this is worked out, so that no recipe is deep enough to exhaust the stack.
const SHALLOW: usize = 24;

const SHORT_TABLE: i64 = 500;

/// What a law can give exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub chances: bool,
    /// The shape of its tail, which is needed to weigh it against another endless law.
    pub recurrence: bool,
    pub moments: bool,
}

impl Abilities {
    pub const ALL: Abilities = Abilities { chances: true, recurrence: true, moments: true };

    pub fn and(self, other: Self) -> Self {
        Self {
            chances: self.chances && other.chances,
            recurrence: self.recurrence && other.recurrence,
            moments: self.moments && other.moments,
        }
    }
}

/// A law with its own methods. Each is called only if the law was made with the ability for it.
pub trait Recipe {
    /// The chances of the values up to `limit`.
    fn head(&self, limit: i64, budget: &Budget) -> Result<Table>;

    fn moments(&self, budget: &Budget) -> Result<Moments>;

    /// Only for an endless law.
    fn recurrence(&self, _budget: &Budget) -> Result<Recurrence> {
        Err(not_exact())
    }

    /// Lower bounds on the chances, closer for more `bits`. Only for a law without exact chances.
    fn outline(&self, _bits: usize, _budget: &Budget) -> Result<Table> {
        Err(not_exact())
    }
}

fn not_exact() -> Error {
    Error::mistake(msg!("no-exact-form"))
}

#[derive(Clone)]
pub struct Law(Rc<Node>);

struct Node {
    kind: Kind,
    /// Every value lies inside them, though they need not be tight.
    bounds: Bounds,
    abilities: Abilities,
    depth: usize,
    hash: u64,
    /// The longest head so far, and how far it reaches.
    head: RefCell<Option<(i64, Rc<Table>)>>,
    moments: OnceCell<Moments>,
    fraction: OnceCell<Rc<Fraction>>,
    sides: OnceCell<Vec<(Weight, Law)>>,
}

#[derive(PartialEq, Hash)]
enum Kind {
    Table(Rc<Table>),
    Fraction(Rc<Fraction>),
    /// Independent terms, each so many times.
    Sum(Vec<(Law, usize)>),
    Scaled(i64, Law),
    Mixture(Vec<(Weight, Law)>),
    /// Given that it is at least `from`, which has that chance.
    Tail {
        whole: Law,
        from: i64,
        chance: Weight,
    },
    /// Of two independent laws that both have a least value and no greatest.
    Extreme {
        larger: bool,
        sides: [Law; 2],
    },
    Recipe(Unique),
}

/// A recipe equals only itself.
struct Unique(Box<dyn Recipe>);

impl PartialEq for Unique {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl Hash for Unique {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Law {
    fn new(kind: Kind, bounds: Bounds, abilities: Abilities, depth: usize) -> Self {
        let hash = FxBuildHasher.hash_one((&kind, bounds));
        let (head, moments, fraction, sides) = Default::default();
        Law(Rc::new(Node { kind, bounds, abilities, depth, hash, head, moments, fraction, sides }))
    }

    fn checked(kind: Kind, bounds: Bounds, abilities: Abilities, depth: usize) -> Result<Self> {
        limits::VALUE_DEPTH.check(depth)?;
        if [bounds.low, bounds.high].into_iter().flatten().all(Self::holds) {
            Ok(Self::new(kind, bounds, abilities, depth))
        } else {
            Err(limits::OUTCOMES.passed())
        }
    }

    fn combining<'a>(
        kind: Kind,
        bounds: Bounds,
        parts: impl Iterator<Item = &'a Law> + Clone,
    ) -> Result<Self> {
        let abilities = parts.clone().map(Law::abilities).fold(Abilities::ALL, Abilities::and);
        Self::checked(kind, bounds, abilities, 1 + parts.map(Law::depth).max().unwrap_or(0))
    }

    /// Whether a law may have this value.
    pub fn holds(value: i64) -> bool {
        (-FARTHEST..=FARTHEST).contains(&value)
    }

    pub fn certain(value: i64) -> Self {
        Self::from_table(Table::certain(value))
    }

    /// The table's weights add up to its total.
    pub fn from_table(table: Table) -> Self {
        let bounds = Bounds::between(table.low(), table.high());
        Self::new(Kind::Table(Rc::new(table)), bounds, Abilities::ALL, 0)
    }

    fn from_fraction(fraction: Rc<Fraction>) -> Self {
        let bounds = Bounds::at_least(fraction.low);
        Self::new(Kind::Fraction(fraction), bounds, Abilities::ALL, 0)
    }

    /// `depth` is that of the deepest law inside the recipe.
    pub fn from_recipe(
        bounds: Bounds,
        abilities: Abilities,
        depth: usize,
        recipe: impl Recipe + 'static,
    ) -> Result<Self> {
        Self::checked(Kind::Recipe(Unique(Box::new(recipe))), bounds, abilities, depth + 1)
    }

    pub fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    pub fn is_finite(&self) -> bool {
        self.bounds().finite().is_some()
    }

    pub fn abilities(&self) -> Abilities {
        self.0.abilities
    }

    pub fn depth(&self) -> usize {
        self.0.depth
    }

    /// The sum of independent terms, each so many times.
    pub fn sum(terms: impl IntoIterator<Item = (Law, usize)>, budget: &Budget) -> Result<Self> {
        let mut flat: Vec<(Law, usize)> = Vec::new();
        let mut constant = 0_i64;
        for (term, count) in terms.into_iter().filter(|(_, count)| *count > 0) {
            let single = [(term.shallow(budget)?, 1)];
            let inner =
                if let Kind::Sum(inner) = &single[0].0.0.kind { inner.as_slice() } else { &single };
            budget.spend(inner.len() * (1 + flat.len() / 16))?;
            for (law, times) in inner {
                let times = times.saturating_mul(count);
                limits::OUTCOMES.check(times)?;
                if let Some(value) = law.bounds().only() {
                    constant = constant.saturating_add(value.saturating_mul(times as i64));
                } else if let Some((_, known)) = flat.iter_mut().find(|(known, _)| known == law) {
                    *known += times;
                } else {
                    flat.push((law.clone(), times));
                }
            }
        }
        if constant != 0 || flat.is_empty() {
            flat.push((Law::checked_constant(constant)?, 1));
        }
        if let [(only, 1)] = flat.as_slice() {
            return Ok(only.clone());
        }
        let bounds = flat.iter().fold(Bounds::point(0), |sum, (law, count)| {
            sum.plus(law.bounds().scaled(*count as i64))
        });
        let mut abilities =
            flat.iter().map(|(law, _)| law.abilities()).fold(Abilities::ALL, Abilities::and);
        abilities.chances &= bounds != Bounds::ALL || abilities.recurrence;
        let depth = 1 + flat.iter().map(|(law, _)| law.depth()).max().unwrap_or(0);
        Self::checked(Kind::Sum(flat), bounds, abilities, depth)
    }

    fn checked_constant(value: i64) -> Result<Self> {
        if Self::holds(value) { Ok(Self::certain(value)) } else { Err(limits::OUTCOMES.passed()) }
    }

    pub fn plus(&self, other: &Law, budget: &Budget) -> Result<Self> {
        Self::sum([(self.clone(), 1), (other.clone(), 1)], budget)
    }

    /// The factor is pushed down through sums and mixtures, so a law that only falls is the
    /// negation of one that only rises.
    pub fn scaled(&self, factor: i64) -> Result<Self> {
        let bounds = self.bounds().scaled(factor);
        let kind = match &self.0.kind {
            _ if factor == 1 => return Ok(self.clone()),
            _ if let Some(value) = bounds.only() => return Self::checked_constant(value),
            Kind::Scaled(inner, law) => return law.scaled(inner.saturating_mul(factor)),
            Kind::Sum(terms) => Kind::Sum(
                terms
                    .iter()
                    .map(|(law, count)| Ok((law.scaled(factor)?, *count)))
                    .collect::<Result<_>>()?,
            ),
            Kind::Mixture(parts) => Kind::Mixture(
                parts
                    .iter()
                    .map(|(weight, law)| Ok((weight.clone(), law.scaled(factor)?)))
                    .collect::<Result<_>>()?,
            ),
            _ => Kind::Scaled(factor, self.clone()),
        };
        let depth = self.depth() + usize::from(matches!(kind, Kind::Scaled(..)));
        Self::checked(kind, bounds, self.abilities(), depth)
    }

    /// One of the parts, by its share of their weights. There is at least one part.
    pub fn mixture(mut parts: Vec<(Weight, Law)>, budget: &Budget) -> Result<Self> {
        if parts.len() == 1 {
            return Ok(parts.swap_remove(0).1);
        }
        let whole = Weight::sum(parts.iter().map(|part| &part.0));
        for (weight, law) in &mut parts {
            budget.spend(10 * weight.cost())?;
            (*weight, *law) = (weight.over(&whole), law.shallow(budget)?);
        }
        let bounds =
            parts.iter().map(|part| part.1.bounds()).reduce(Bounds::hull).unwrap_or(Bounds::ALL);
        let laws: Vec<Law> = parts.iter().map(|part| part.1.clone()).collect();
        let mixture = Self::combining(Kind::Mixture(parts), bounds, laws.iter())?;
        // A short table is cheap, and nested mixtures would be walked once for each way to reach a shared part.
        let is_short = bounds.finite().is_some_and(|(low, high)| high - low <= SHORT_TABLE);
        if is_short && mixture.abilities().chances {
            mixture.worked_out(budget)
        } else {
            Ok(mixture)
        }
    }

    fn shallow(&self, budget: &Budget) -> Result<Self> {
        if self.depth() > SHALLOW && self.abilities() == Abilities::ALL {
            self.worked_out(budget)
        } else {
            Ok(self.clone())
        }
    }

    /// The same law as a table or as generating functions. It has every ability.
    pub fn worked_out(&self, budget: &Budget) -> Result<Self> {
        match (self.bounds().low, self.bounds().high) {
            (Some(_), Some(high)) => Ok(Self::from_table(self.head(high, budget)?)),
            (Some(_), None) => Ok(Self::from_fraction(self.fraction(budget)?)),
            (None, Some(_)) => self.scaled(-1)?.worked_out(budget)?.scaled(-1),
            (None, None) => {
                let sides = self
                    .sides(budget)?
                    .iter()
                    .map(|(weight, side)| Ok((weight.clone(), side.worked_out(budget)?)));
                Self::mixture(sides.collect::<Result<_>>()?, budget)
            }
        }
    }
}

impl PartialEq for Law {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
            || (self.0.hash == other.0.hash && self.0.kind == other.0.kind)
    }
}

impl Eq for Law {}

impl Hash for Law {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl fmt::Debug for Law {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Law({:?})", self.bounds())
    }
}
