//! Making pools, and making pools of pools.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Part;
use super::simplify::no_sum;
use crate::base::{Budget, Error, Result, limits};
use crate::dice::{
    Again, Cut, Die, End, Face, Faces, Group, Hand, Match, Odds, Source, Stat, Throw, View,
};
use crate::eval::machine::{Alternative, Flow, Here, Machine, Pause, Then};
use crate::eval::value::{Change, Id, Pool, Value};
use crate::prob::{Law, Nat, Weight};
use crate::syntax::ast::DiceSuffix;

/// A view with more parts than this is seen before anything more is built on it.
const MOST_PARTS: usize = 200;

const FEW_HANDFULS: f64 = 3_000.0;

#[derive(Default)]
pub struct DiceCache {
    pub odds: Odds,
    /// By count and number of sides, with no sides for Fate dice.
    plain: FxHashMap<(usize, Option<usize>), Value>,
    again: FxHashMap<(Die, Again, Match), Option<Die>>,
    pub(super) versus: FxHashMap<[Rc<Pool>; 2], Value>,
    settled: FxHashMap<(Rc<Throw>, Rc<Stat>), Vec<(Rc<Throw>, Nat)>>,
}

impl DiceCache {
    pub(super) fn again(
        &mut self,
        die: Die,
        how: Again,
        matches: Match,
        budget: &Budget,
    ) -> Result<Option<Die>> {
        let key = (die, how, matches);
        if let Some(known) = self.again.get(&key) {
            return Ok(known.clone());
        }
        let die = key.0.again(how, &key.2, budget)?;
        Ok(self.again.entry(key).or_insert(die).clone())
    }

    pub(super) fn settled(
        &mut self,
        throw: &Rc<Throw>,
        stat: &Rc<Stat>,
        budget: &Budget,
    ) -> Result<Vec<(Rc<Throw>, Nat)>> {
        let key = (throw.clone(), stat.clone());
        if !self.settled.contains_key(&key) {
            let throws = throw
                .settled_behind(stat, budget)?
                .into_iter()
                .map(|(throw, ways)| (throw.into(), ways));
            self.settled.insert(key.clone(), throws.collect());
        }
        Ok(self.settled[&key].clone())
    }
}

/// A pool or a hand, in one form. A hand is a fixed view of a throw without sources.
pub struct Held {
    pub id: Id,
    pub throw: Rc<Throw>,
    pub view: View,
}

impl Held {
    pub fn is_seen(&self) -> bool {
        self.throw.sources().is_empty()
    }

    pub fn with_view(&self, view: View) -> Value {
        Pool::new(self.throw.clone(), view).into_value(self.id)
    }

    /// Its dice as independent ones, if it is the last mention of them.
    pub fn independent_dice(&self, here: &Here) -> Option<Vec<Group>> {
        self.throw.independent_dice(&self.view).filter(|_| self.is_seen() || here.is_free(self.id))
    }
}

pub fn pool_of(here: &Here, groups: Vec<Group>) -> Result<Value> {
    limits::POOL_DICE
        .check(groups.iter().map(|group| group.count).fold(0, usize::saturating_add))?;
    let (throw, view) = Throw::pool_of(groups);
    Ok(Pool::new(throw.into(), view).into_value(here.fresh_id()))
}

impl Machine<'_> {
    /// A list is taken as dice that show its members.
    pub fn held(&mut self, here: &Here, dice: &Value) -> Flow<Held> {
        let hand = match self.known(here, dice)? {
            Value::Pool(id, pool) if pool.view.parts() > MOST_PARTS => {
                return Err(self.see_pool(here, *id, pool)?);
            }
            Value::Pool(id, pool) => {
                return Ok(Held { id: *id, throw: pool.throw.clone(), view: pool.view.clone() });
            }
            Value::Hand(hand) => hand.clone(),
            _ if dice.as_list().is_some() => Hand::of(self.faces_of(here, dice.items())?),
            Value::Number(_) | Value::Formula(_) => {
                return Err(dice
                    .is_not("a pool of dice")
                    .with_hint(
                        "arithmetic turns a pool into its sum; to join dice, write `pool(2d6, d8)`",
                    )
                    .into());
            }
            _ => return Err(dice.is_not("a pool of dice").into()),
        };
        Ok(Held { id: 0, throw: Rc::default(), view: View::Fixed(hand) })
    }

    /// For what goes by the order or the likeness of faces, which a map would upset.
    pub fn held_unmapped(&mut self, here: &Here, dice: &Value) -> Flow<Held> {
        match self.known(here, dice)? {
            Value::Pool(id, pool) if pool.view.is_mapped() => Err(self.see_pool(here, *id, pool)?),
            _ => self.held(here, dice),
        }
    }

    /// For what needs faces to be higher or lower.
    pub fn held_numbers(&mut self, here: &Here, dice: &Value) -> Flow<Held> {
        let held = self.held_unmapped(here, dice)?;
        let are_numbers = match dice {
            Value::Pool(_, pool) => self.has_only_numbers(pool)?,
            _ => held.view.faces(&[], 0)?.iter().all(|face| face.number().is_some()),
        };
        if are_numbers { Ok(held) } else { Err(no_sum().into()) }
    }

    /// The same pools as views of one throw.
    pub fn together(&mut self, here: &Here, mut pools: Vec<Held>) -> Flow<(Held, Vec<View>)> {
        let mut throws: Vec<(Id, usize)> = Vec::new();
        let mut joined = Held { id: 0, throw: Rc::default(), view: View::Fixed(Hand::default()) };
        for pool in pools.iter_mut().filter(|pool| !pool.is_seen()) {
            let shift =
                throws.iter().find(|known| known.0 == pool.id).map(|known| known.1).unwrap_or_else(
                    || {
                        let shift = joined.throw.sources().len();
                        (joined.id, joined.throw) = if shift == 0 {
                            (pool.id, pool.throw.clone())
                        } else {
                            (joined.id, joined.throw.beside(&pool.throw).into())
                        };
                        throws.push((pool.id, shift));
                        shift
                    },
                );
            pool.view = pool.view.shifted(shift);
        }
        if throws.len() > 1 && !throws.iter().all(|known| here.is_free(known.0)) {
            let changes = throws.iter().map(|(id, shift)| {
                (*id, Change::Rethrown(joined.id, joined.throw.clone(), *shift as u32))
            });
            return Err(Pause::Fork(vec![Alternative {
                weight: Weight::ONE,
                changes: changes.collect(),
                then: Then::Retry,
            }]));
        }
        Ok((joined, pools.into_iter().map(|pool| pool.view).collect()))
    }

    pub fn dice_literal(
        &mut self,
        here: &Here,
        count: &Value,
        sides: Option<&Value>,
    ) -> Flow<Value> {
        if let Some(faces) = sides
            && !self.known(here, faces)?.is_numeric()
        {
            return self.dice(here, count, faces);
        }
        let count = self.count(here, count, "a number of dice")?;
        let sides = sides.map(|sides| self.count(here, sides, "a number of sides")).transpose()?;
        if let Some(pool) = self.dice.plain.get(&(count, sides)) {
            return Ok(here.adopt(pool.clone()));
        }
        limits::POOL_DICE.check(count)?;
        let faces = match sides {
            None => -1..=1,
            Some(0) => return Err(Error::mistake("a die needs at least one side").into()),
            Some(sides) => limits::OUTCOMES.check(sides).map(|()| 1..=sides as i64)?,
        };
        self.budget.spend(sides.unwrap_or(0))?;
        let mut pool = [pool_of(
            here,
            vec![Group { count, die: Die::new(Faces::even(faces.map(Face::from))) }],
        )?];
        crate::eval::value::renumber(&mut pool);
        let [pool] = pool;
        Ok(here.adopt(self.dice.plain.entry((count, sides)).or_insert(pool).clone()))
    }

    pub fn dice(&mut self, here: &Here, count: &Value, kind: &Value) -> Flow<Value> {
        let die = match self.known(here, kind)? {
            _ if kind.is_pool() => {
                let error = Error::mistake(
                    "`dice` cannot take a pool, which is one roll and not a kind of die",
                );
                return Err(error.with_hint("for a fresh roll each time write `dice(3, () -> 2d6)`; for a rolled number of sides, `3d(2d6)`").into());
            }
            _ if kind.is_numeric() => return self.dice_literal(here, count, Some(kind)),
            _ if kind.as_list().is_some_and(<[_]>::is_empty) => {
                return Err(Error::mistake("a die needs at least one face").into());
            }
            _ if kind.as_list().is_some() => {
                Some(Die::new(Faces::even(self.faces_of(here, kind.items())?)))
            }
            _ if kind.is_function() => {
                let function = self.settled(here, kind)?;
                self.die_from_call(&function, &[])?
            }
            _ => {
                return Err(kind.is_not("a number of sides, a list of faces or a function").into());
            }
        };
        let dice = self.count(here, count, "a number of dice")?;
        limits::POOL_DICE.check(dice)?;
        match die {
            Some(die) => Ok(pool_of(here, vec![Group { count: dice, die }])?),
            None => self.delegate(here, "roll_each", &[&Value::number(dice), kind]),
        }
    }

    /// A die that shows what the call gives. `None` if that is neither finite nor a whole number.
    pub fn die_from_call(&mut self, function: &Value, arguments: &[&Value]) -> Flow<Option<Die>> {
        let Some(result) = self.call_apart(function, arguments)? else { return Ok(None) };
        let parts = self.parts(&result, true)?;
        let is_finite = parts.iter().all(|part| !matches!(&part.1, Part::Roll { law, .. } if !law.is_finite() || !law.abilities().chances));
        let (mut faces, mut laws) = (Vec::new(), Vec::new());
        for (weight, part) in parts {
            match part {
                Part::Value(value) if value.is_open() || matches!(value, Value::Interval(_)) => {
                    return Ok(None);
                }
                Part::Value(value) if is_finite => {
                    faces.push((Here::nowhere(|here| self.face(here, &value))?, weight))
                }
                Part::Roll { offset, factor, law } if is_finite => {
                    let face = |whole: i64| Face::Number(&offset + &(&factor * &whole.into()));
                    faces.extend(
                        law.table(self.budget)?
                            .chances()
                            .map(|(whole, chance)| (face(whole), weight.times(&chance))),
                    );
                }
                part => match part.law(&crate::prob::Number::ONE, self.budget)? {
                    Some(law) => laws.push((weight, law)),
                    None => return Ok(None),
                },
            }
        }
        Ok(Some(if is_finite {
            Die::new(Faces::weighted(faces))
        } else {
            Die::endless(Law::mixture(laws, self.budget)?)
        }))
    }

    /// A number is taken as one die that shows it.
    pub fn join_pools(&mut self, here: &Here, parts: &[&Value]) -> Flow<Value> {
        let mut pools = Vec::new();
        for part in parts {
            let is_handful = self.known(here, part)?.is_pool() || part.as_list().is_some();
            pools.push(self.held_unmapped(
                here,
                &if is_handful { (*part).clone() } else { Value::list([(*part).clone()])? },
            )?);
        }
        // Pools that carry what was asked of them would all differ, and grow with every join.
        for pool in pools.iter().filter(|pool| pool.throw.sightings() > 0) {
            if pool.throw.handfuls(&pool.view) <= FEW_HANDFULS {
                return Err(self.see(here, pool)?);
            }
        }
        let repeats = |pool: &Held| {
            !pool.is_seen()
                && pools.iter().filter(|other| !other.is_seen() && other.id == pool.id).count() > 1
        };
        if !pools.iter().any(repeats)
            && let Some(groups) =
                pools.iter().map(|pool| pool.independent_dice(here)).collect::<Option<Vec<_>>>()
        {
            return Ok(pool_of(here, groups.concat())?);
        }
        let (joined, views) = self.together(here, pools)?;
        let view = View::Join(views.into());
        limits::POOL_DICE.check(view.size(joined.throw.sources()).0)?;
        Ok(joined.with_view(view))
    }

    pub fn cut(&mut self, here: &Here, dice: &Value, cut: Cut) -> Flow<Value> {
        let held = self.held_numbers(here, dice)?;
        // No pool is larger, and the count is summed with others later.
        let cut = Cut { count: cut.count.min(100 * limits::POOL_DICE.most), ..cut };
        Ok(held.with_view(View::Cut(held.view.clone().into(), cut)))
    }

    pub fn cancel(&mut self, here: &Here, dice: &Value, others: &Value) -> Flow<Value> {
        let sides = vec![self.held_unmapped(here, dice)?, self.held_unmapped(here, others)?];
        let (joined, views) = self.together(here, sides)?;
        Ok(joined.with_view(View::Cancel(Rc::new([views[0].clone(), views[1].clone()]))))
    }

    pub fn draw(&mut self, here: &Here, deck: &Value, count: &Value) -> Flow<Value> {
        let members = self.members(here, deck)?;
        let (deck, count) = (
            Hand::of(self.faces_of(here, members.items())?),
            self.count(here, count, "a number to draw")?,
        );
        if count > deck.size() {
            return Err(Error::mistake(format!(
                "this draws more than the {} that there are",
                deck.size()
            ))
            .into());
        }
        limits::POOL_DICE.check(count)?;
        Ok(match count {
            0 => Value::Hand(Hand::default()),
            _ if count == deck.size() => Value::Hand(deck),
            _ => Pool::new(Throw::of(vec![Source::Drawn { deck, count }]).into(), View::Source(0))
                .into_value(here.fresh_id()),
        })
    }

    pub fn dice_suffix(&mut self, here: &Here, dice: &Value, suffix: DiceSuffix) -> Flow<Value> {
        let cut = |end, keeps, count: u64| Cut {
            end,
            keeps,
            count: usize::try_from(count).unwrap_or(usize::MAX),
        };
        let is_number = matches!(self.known(here, dice)?, Value::Number(_) | Value::Formula(_));
        match suffix {
            DiceSuffix::Explode if is_number => {
                Err(not_a_factorial("!", "a factorial is `factorial(n)`").into())
            }
            DiceSuffix::Compound if is_number => {
                Err(not_a_factorial("!!", DOUBLE_FACTORIAL).into())
            }
            DiceSuffix::Explode => self.again(here, Again::Explode, dice, None),
            DiceSuffix::Compound => self.again(here, Again::Compound, dice, None),
            DiceSuffix::KeepHighest(count) => self.cut(here, dice, cut(End::Highest, true, count)),
            DiceSuffix::KeepLowest(count) => self.cut(here, dice, cut(End::Lowest, true, count)),
            DiceSuffix::DropHighest(count) => self.cut(here, dice, cut(End::Highest, false, count)),
            DiceSuffix::DropLowest(count) => self.cut(here, dice, cut(End::Lowest, false, count)),
        }
    }
}

const DOUBLE_FACTORIAL: &str = "for a double factorial, define `fn double_factorial(n) = if n <= 1 { 1 } else { n * double_factorial(n - 2) }`";

fn not_a_factorial(sign: &str, hint: &str) -> Error {
    Error::mistake(format!("`{sign}` makes dice explode, but this is a number")).with_hint(hint)
}
