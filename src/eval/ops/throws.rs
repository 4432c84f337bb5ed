//! Making fresh dice, and drawing from a deck.

use super::Part;
use super::pools::pool_of;
use crate::base::{Error, limits};
use crate::dice::{Die, Face, Faces, Group, Hand, Source, Throw, View};
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::value::{Pool, Value, renumber};
use crate::prob::{Law, Number};
use crate::text::msg;

impl Machine<'_> {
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
        let count = self.count(here, count, msg!("what-dice"))?;
        let sides = sides.map(|sides| self.count(here, sides, msg!("what-sides"))).transpose()?;
        if let Some(pool) = self.dice.plain.get(&(count, sides)) {
            return Ok(here.adopt(pool.clone()));
        }
        limits::POOL_DICE.check(count)?;
        let faces = match sides {
            None => -1..=1,
            Some(0) => return Err(Error::mistake(msg!("die-needs-a-side")).into()),
            Some(sides) => limits::OUTCOMES.check(sides).map(|()| 1..=sides as i64)?,
        };
        self.budget.spend(sides.unwrap_or(0))?;
        let mut pool = [pool_of(
            here,
            vec![Group { count, die: Die::new(Faces::even(faces.map(Face::from))) }],
        )?];
        renumber(&mut pool);
        let [pool] = pool;
        Ok(here.adopt(self.dice.plain.entry((count, sides)).or_insert(pool).clone()))
    }

    pub fn dice(&mut self, here: &Here, count: &Value, kind: &Value) -> Flow<Value> {
        let die = match self.known(here, kind)? {
            _ if kind.is_pool() => {
                let error = Error::mistake(msg!("pool-is-no-die"));
                return Err(error.with_hint(msg!("pool-is-no-die-hint")).into());
            }
            _ if kind.is_numeric() => return self.dice_literal(here, count, Some(kind)),
            _ if kind.as_list().is_some_and(<[_]>::is_empty) => {
                return Err(Error::mistake(msg!("die-needs-a-face")).into());
            }
            _ if kind.as_list().is_some() => {
                Some(Die::new(Faces::even(self.faces_of(here, kind.items())?)))
            }
            _ if kind.is_function() => {
                let function = self.settled(here, kind)?;
                self.die_from_call(&function, &[])?
            }
            _ => {
                return Err(kind.is_not(msg!("kind-die")).into());
            }
        };
        let dice = self.count(here, count, msg!("what-dice"))?;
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
                part => match part.law(&Number::ONE, self.budget)? {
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

    pub fn draw(&mut self, here: &Here, deck: &Value, count: &Value) -> Flow<Value> {
        let members = self.members(here, deck)?;
        let (deck, count) = (
            Hand::of(self.faces_of(here, members.items())?),
            self.count(here, count, msg!("what-draw"))?,
        );
        if count > deck.size() {
            return Err(Error::mistake(msg!("draws-too-many", size = deck.size())).into());
        }
        limits::POOL_DICE.check(count)?;
        Ok(match count {
            0 => Value::Hand(Hand::default()),
            _ if count == deck.size() => Value::Hand(deck),
            _ => Pool::new(Throw::of(vec![Source::Drawn { deck, count }]).into(), View::Source(0))
                .into_value(here.fresh_id()),
        })
    }
}
