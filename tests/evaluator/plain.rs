//! The plainest way to find a distribution: list every outcome.

use std::cell::Cell;
use std::collections::BTreeMap;

use dashu_ratio::RBig;

/// Its face, and the number of sides of the plain die.
pub type Die = (i64, i64);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Number(RBig),
    Truth(bool),
    /// Rising.
    Pool(Vec<Die>),
}

/// The chances fall short of one where a run of explosions was cut off.
pub type Outcomes<T = Value> = BTreeMap<T, RBig>;

const LONGEST_RUN: usize = 5;

thread_local! {
    static STEPS_LEFT: Cell<usize> = const { Cell::new(0) };
}

/// `None` if there is too much to list.
pub fn if_small<T>(enumerate: impl FnOnce() -> T) -> Option<T> {
    STEPS_LEFT.set(30_000);
    Some(enumerate()).filter(|_| STEPS_LEFT.get() > 0)
}

impl Value {
    pub fn whole(number: usize) -> Self {
        Value::Number(number.into())
    }

    pub fn pool(mut dice: Vec<Die>) -> Self {
        dice.sort_unstable();
        Value::Pool(dice)
    }

    pub fn number(&self) -> RBig {
        match self {
            Value::Number(number) => number.clone(),
            _ => self.dice().iter().map(|die| die.0).sum::<i64>().into(),
        }
    }

    pub fn dice(&self) -> Vec<Die> {
        let Value::Pool(dice) = self else { panic!("{self:?} is no pool") };
        dice.clone()
    }

    pub fn is_true(&self) -> bool {
        *self == Value::Truth(true)
    }
}

pub fn certain<T: Ord>(value: T) -> Outcomes<T> {
    [(value, RBig::ONE)].into()
}

pub fn then<A, B: Ord>(first: &Outcomes<A>, next: impl Fn(&A) -> Outcomes<B>) -> Outcomes<B> {
    let mut outcomes = Outcomes::new();
    for (value, chance) in first.iter().take_while(|_| STEPS_LEFT.get() > 0) {
        for (result, share) in next(value) {
            STEPS_LEFT.set(STEPS_LEFT.get().saturating_sub(1));
            *outcomes.entry(result).or_default() += chance * share;
        }
    }
    outcomes
}

pub fn die(sides: i64) -> Outcomes<Die> {
    (1..=sides).map(|face| ((face, sides), RBig::ONE / RBig::from(sides))).collect()
}

/// Each die gives way to what `replaced` makes of it.
pub fn each_die(dice: &[Die], replaced: impl Fn(Die) -> Outcomes<Vec<Die>>) -> Outcomes {
    dice.iter().fold(certain(Value::Pool(Vec::new())), |so_far, next| {
        let more = replaced(*next);
        then(&so_far, |pool| {
            then(&more, |more| certain(Value::pool([pool.dice(), more.clone()].concat())))
        })
    })
}

/// The die and all that its top face adds.
pub fn exploded(first: Die) -> Outcomes<Vec<Die>> {
    fn run(last: Die, room: usize) -> Outcomes<Vec<Die>> {
        match (last.0 == last.1, room) {
            (false, _) => certain(vec![last]),
            (true, 0) => Outcomes::new(),
            (true, _) => then(&die(last.1), |next| {
                then(&run(*next, room - 1), |rest| certain([vec![last], rest.clone()].concat()))
            }),
        }
    }
    run(first, LONGEST_RUN)
}
