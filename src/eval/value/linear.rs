//! Numbers that are sums of multiples of unseen rolls.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Change, Id, Latent, Value};
use crate::dice::{Stat, Throw};
use crate::prob::{Bounds, Law, Number, Quantity};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    pub id: Id,
    pub law: Law,
    /// Whether it is a far tail that was left over when the rest was listed.
    pub is_remainder: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Atom {
    Roll(Roll),
    Stat(Id, Rc<Throw>, Rc<Stat>),
    /// The larger of two. It is kept as it is only while they are unlimited and something else mentions them.
    Larger(Rc<[Linear; 2]>),
}

/// No factor is zero, and no atom comes twice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Linear {
    offset: Number,
    terms: SmallVec<[(Number, Atom); 1]>,
}

/// Both ends are in. `None` is an open end.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub low: Option<Number>,
    pub high: Option<Number>,
}

impl Range {
    pub fn quantity(&self) -> Quantity {
        Quantity::between(
            self.low.as_ref().map(Number::ratio),
            self.high.as_ref().map(Number::ratio),
        )
    }

    fn is_under(&self, other: &Range) -> bool {
        self.high.as_ref().zip(other.low.as_ref()).is_some_and(|(high, low)| high <= low)
    }
}

impl From<Bounds> for Range {
    fn from(bounds: Bounds) -> Self {
        Self { low: bounds.low.map(Number::from), high: bounds.high.map(Number::from) }
    }
}

impl Atom {
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Atom, Id, Latent<'a>)) {
        match self {
            Atom::Roll(roll) => visitor(self, roll.id, Latent::Roll(roll)),
            Atom::Stat(id, throw, _) => visitor(self, *id, Latent::Throw(throw)),
            Atom::Larger(sides) => sides.iter().for_each(|side| side.visit(visitor)),
        }
    }

    /// As far as it is known with no sums done.
    pub fn known_bounds(&self) -> Bounds {
        match self {
            Atom::Roll(roll) => roll.law.bounds(),
            Atom::Stat(_, throw, stat) => throw.known_range(stat),
            Atom::Larger(_) => Bounds::ALL,
        }
    }

    pub fn is_remainder(&self) -> bool {
        match self {
            Atom::Roll(roll) => roll.is_remainder,
            Atom::Stat(_, throw, stat) => throw.is_remainder(stat),
            Atom::Larger(_) => false,
        }
    }

    fn rewritten(&self, change: &mut impl FnMut(Id) -> Option<Change>) -> Option<Linear> {
        match self {
            Atom::Roll(roll) => match change(roll.id)? {
                Change::Renamed(id) => Some(Linear::of(Atom::Roll(Roll { id, ..roll.clone() }))),
                Change::Becomes(Value::Number(number)) => Some(number.into()),
                Change::Becomes(Value::Formula(linear)) => Some(Rc::unwrap_or_clone(linear)),
                _ => None,
            },
            Atom::Stat(id, throw, stat) => match change(*id)? {
                Change::Renamed(id) => {
                    Some(Linear::single(Atom::Stat(id, throw.clone(), stat.clone())))
                }
                Change::Rethrown(id, throw, 0) => {
                    Some(Linear::of(Atom::Stat(id, throw, stat.clone())))
                }
                Change::Rethrown(id, throw, shift) => {
                    Some(Linear::of(Atom::Stat(id, throw, stat.shifted(shift as usize).into())))
                }
                Change::Becomes(_) => None,
            },
            Atom::Larger(sides) => match [sides[0].rewritten(change), sides[1].rewritten(change)] {
                [None, None] => None,
                [a, b] => Some(
                    a.unwrap_or_else(|| sides[0].clone())
                        .larger(b.unwrap_or_else(|| sides[1].clone())),
                ),
            },
        }
    }
}

impl Linear {
    fn single(atom: Atom) -> Self {
        Self { offset: Number::ZERO, terms: [(Number::ONE, atom)].into() }
    }

    /// A constant, if the atom can have only one value.
    pub fn of(atom: Atom) -> Self {
        atom.known_bounds()
            .only()
            .map_or_else(|| Self::single(atom), |value| Number::from(value).into())
    }

    pub fn roll(id: Id, law: Law) -> Self {
        Self::of(Atom::Roll(Roll { id, law, is_remainder: false }))
    }

    pub fn offset(&self) -> &Number {
        &self.offset
    }

    pub fn terms(&self) -> &[(Number, Atom)] {
        &self.terms
    }

    pub fn constant(&self) -> Option<&Number> {
        self.terms.is_empty().then_some(&self.offset)
    }

    pub fn is_whole(&self) -> bool {
        let is_whole = |atom: &Atom| !matches!(atom, Atom::Larger(sides) if !sides.iter().all(Linear::is_whole));
        self.offset.is_whole()
            && self.terms.iter().all(|(factor, atom)| factor.is_whole() && is_whole(atom))
    }

    /// Adds a multiple of another.
    pub fn add(&mut self, other: &Linear, times: &Number) {
        self.offset = &self.offset + &(&other.offset * times);
        other.terms.iter().for_each(|(factor, atom)| self.add_atom(atom, &(factor * times)));
    }

    pub fn add_atom(&mut self, atom: &Atom, factor: &Number) {
        match self.terms.iter_mut().find(|term| term.1 == *atom) {
            Some(term) => term.0 = &term.0 + factor,
            None => self.terms.push((factor.clone(), atom.clone())),
        }
        self.terms.retain(|term| !term.0.is_zero());
    }

    pub fn scaled(&self, times: &Number) -> Self {
        let mut scaled = Linear::from(Number::ZERO);
        scaled.add(self, times);
        scaled
    }

    pub fn negated(&self) -> Self {
        self.scaled(&Number::Small(-1))
    }

    pub fn larger(self, other: Linear) -> Self {
        let (mine, theirs) =
            (self.range(&mut Atom::known_bounds), other.range(&mut Atom::known_bounds));
        if theirs.is_under(&mine) || self == other {
            self
        } else if mine.is_under(&theirs) {
            other
        } else {
            Self::single(Atom::Larger(Rc::new([self, other])))
        }
    }

    /// Every roll and statistic in it, as often as it is mentioned.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Atom, Id, Latent<'a>)) {
        self.terms.iter().for_each(|term| term.1.visit(visitor));
    }

    pub fn leaves(&self) -> SmallVec<[(Id, &Atom); 4]> {
        let mut leaves = SmallVec::new();
        self.visit(&mut |atom, id, _| leaves.push((id, atom)));
        leaves
    }

    pub fn range(&self, bounds: &mut impl FnMut(&Atom) -> Bounds) -> Range {
        let mut range = Range { low: Some(self.offset.clone()), high: Some(self.offset.clone()) };
        for (factor, atom) in &self.terms {
            let mut own = match atom {
                Atom::Larger(sides) => {
                    let (a, b) = (sides[0].range(bounds), sides[1].range(bounds));
                    Range { low: a.low.max(b.low), high: a.high.zip(b.high).map(|(a, b)| a.max(b)) }
                }
                _ => bounds(atom).into(),
            };
            if factor.is_negative() {
                std::mem::swap(&mut own.low, &mut own.high);
            }
            let plus = |sum: Option<Number>, end: Option<Number>| {
                sum.zip(end).map(|(sum, end)| &sum + &(&end * factor))
            };
            range = Range { low: plus(range.low, own.low), high: plus(range.high, own.high) };
        }
        range
    }

    /// `None` if nothing changes.
    pub(super) fn rewritten(
        &self,
        change: &mut impl FnMut(Id) -> Option<Change>,
    ) -> Option<Linear> {
        let changed: SmallVec<[Option<Linear>; 2]> =
            self.terms.iter().map(|term| term.1.rewritten(change)).collect();
        if changed.iter().all(Option::is_none) {
            return None;
        }
        let mut sum = Linear::from(self.offset.clone());
        for ((factor, atom), changed) in self.terms.iter().zip(changed) {
            match changed {
                Some(linear) => sum.add(&linear, factor),
                None => sum.add_atom(atom, factor),
            }
        }
        Some(sum)
    }
}

impl From<Number> for Linear {
    fn from(offset: Number) -> Self {
        Self { offset, terms: SmallVec::new() }
    }
}

impl From<Linear> for Value {
    fn from(linear: Linear) -> Self {
        if linear.terms.is_empty() {
            Value::Number(linear.offset)
        } else {
            Value::Formula(Rc::new(linear))
        }
    }
}
