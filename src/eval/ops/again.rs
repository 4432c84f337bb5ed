//! Methods that treat each die of a pool: rolling again, filtering and mapping.

use super::faces::test_rolls;
use super::pools::{Held, pool_of};
use crate::dice::{Again, Die, Group, Match, Measure, View};
use crate::eval::machine::{Flow, Here, Machine, Pause};
use crate::eval::value::{Linear, Pool, Value};

impl Machine<'_> {
    /// Without a test, the top face is rolled again.
    pub fn again(
        &mut self,
        here: &Here,
        how: Again,
        dice: &Value,
        test: Option<&Value>,
    ) -> Flow<Value> {
        let test = test.map(|test| self.settled_test(here, test)).transpose()?;
        let held = self.held(here, dice)?;
        let Some(groups) = held.independent_dice(here) else { return Err(self.see(here, &held)?) };
        let mut rolled = Vec::with_capacity(groups.len());
        for Group { count, die } in groups {
            let matches = match &test {
                None => Match::TopFace,
                Some((_, None)) if die.endless_law().is_some() => {
                    return Err(self.see(here, &held)?);
                }
                Some((test, reach)) => {
                    let mut faces = die.faces(reach.unwrap_or(0), true)?;
                    faces.sort();
                    faces.dedup();
                    Match::Faces(self.test_table(here, test, faces)?.ok_or_else(test_rolls)?)
                }
            };
            let Some(die) = self.dice.again(die, how, matches, self.budget)? else {
                return Err(self.see(here, &held)?);
            };
            rolled.push(Group { count, die });
        }
        Ok(pool_of(here, rolled)?)
    }

    pub(super) fn see(&mut self, here: &Here, held: &Held) -> Flow<Pause> {
        self.see_pool(here, held.id, &Pool::new(held.throw.clone(), held.view.clone()))
    }

    /// `None` if the test must be put to each die in turn.
    fn filtered(&mut self, here: &Here, dice: &Value, test: &Value) -> Flow<Option<Held>> {
        let (test, reach) = self.settled_test(here, test)?;
        let held = self.held(here, dice)?;
        let has_no_table = |die: &Die| {
            reach.is_none() || die.endless_law().is_some_and(|law| law.bounds().low.is_none())
        };
        if held.throw.endless_dice(&held.view).any(has_no_table) {
            return Ok(None);
        }
        let faces = held.view.faces(held.throw.sources(), reach.unwrap_or(0))?;
        if faces.is_empty() {
            return Ok(Some(held));
        }
        let table = self.test_table(here, &test, faces);
        let table = if test.is_function() { self.unless_mistaken(table)? } else { table? };
        Ok(table.map(|table| Held { view: View::Filter(held.view.clone().into(), table), ..held }))
    }

    pub fn filter_dice(&mut self, here: &Here, dice: &Value, test: &Value) -> Flow<Value> {
        match self.filtered(here, dice, test)? {
            Some(held) => Ok(held.with_view(held.view.clone())),
            None => self.delegate(here, "filter_dice", &[dice, test]),
        }
    }

    pub fn count_dice(&mut self, here: &Here, dice: &Value, test: &Value) -> Flow<Value> {
        match self.filtered(here, dice, test)? {
            Some(held) => Ok(held.measure(Measure::Count).into()),
            None => self.delegate(here, "count_each", &[dice, test]),
        }
    }

    pub fn dice_equal_to(&mut self, here: &Here, dice: &Value, wanted: &Value) -> Flow<Linear> {
        let test = Value::list([wanted.clone()])?;
        match self.filtered(here, dice, &test)? {
            Some(held) => Ok(held.measure(Measure::Count)),
            None => {
                let held = self.held(here, dice)?;
                Err(self.see(here, &held)?)
            }
        }
    }

    pub fn map_dice(&mut self, here: &Here, dice: &Value, function: &Value) -> Flow<Value> {
        let function = self.settled(here, function)?;
        let held = self.held(here, dice)?;
        let has_table = held.throw.endless_dice(&held.view).next().is_none();
        let table = if has_table {
            self.map_table(here, &function, held.view.faces(held.throw.sources(), 0)?)
        } else {
            Ok(None)
        };
        let table = self.unless_mistaken(table)?;
        let Some(groups) = held.independent_dice(here).filter(|_| !held.is_seen()) else {
            return match table {
                Some(table) => Ok(held.with_view(View::Map(held.view.clone().into(), table))),
                None => self.delegate(here, "map_dice", &[dice, &function]),
            };
        };
        let mut mapped = Vec::with_capacity(groups.len());
        for group in groups {
            let die = match (
                table.as_ref().and_then(|table| group.die.mapped(table)),
                self.one_die(&group)?,
            ) {
                (None, Some(face)) => self.die_from_call(&function, &[&face])?,
                (die, _) => die,
            };
            let Some(die) = die else { return self.delegate(here, "map_dice", &[dice, &function]) };
            mapped.push(Group { count: group.count, die: die.spent() });
        }
        Ok(pool_of(here, mapped)?)
    }
}
