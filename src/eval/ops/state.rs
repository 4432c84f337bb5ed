//! The inputs of a loop or of a decision as states, which are listed so that equal ones meet.

use super::listing::{joint_outcomes, outcomes};
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::value::Value;
use crate::prob::Law;

/// A loop's state is listed if it has no more outcomes than this: a number, then anything else.
/// Unless equal states are seen to be equal, a cycle is never closed.
pub const MOST_STATE_NUMBERS: f64 = 100_000.0;
const MOST_STATE_VALUES: f64 = 10_000.0;

impl Machine<'_> {
    /// An input of a call within a loop. Unlimited numbers go in whole, so that a test such as `hp <= 0` can
    /// take their whole tail as one state.
    pub fn as_state(&mut self, here: &Here, value: &Value) -> Flow<Value> {
        let value = self.known(here, value)?;
        match value {
            Value::Formula(linear) => {
                self.tidy_in_place(here, value)?;
                let laws = self.leaf_laws(linear)?;
                let is_listable = |law: &Law| outcomes(law) <= MOST_STATE_NUMBERS;
                match laws.iter().find(|(atom, law)| is_listable(law) && !atom.is_remainder()) {
                    _ if laws
                        .iter()
                        .all(|(atom, law)| is_listable(law) && !atom.is_remainder()) =>
                    {
                        self.number(here, value)
                    }
                    Some((atom, _)) => Err(self.list_atom(atom, 0)?),
                    None => Ok(value.clone()),
                }
            }
            Value::Pool(id, pool)
                if (pool.throw.sightings() > 0 || !here.is_free(*id))
                    && pool.throw.handfuls(&pool.view) <= MOST_STATE_VALUES =>
            {
                Err(self.see_pool(here, *id, pool)?)
            }
            Value::Bundle(bundle)
                if bundle.is_open()
                    && !value.is_counter()
                    && joint_outcomes(value, false) <= MOST_STATE_VALUES =>
            {
                self.with_each_item(here, value, Self::as_state)
            }
            _ => Ok(value.clone()),
        }
    }

    pub fn see_small_pool(&mut self, here: &Here, value: &Value) -> Flow<()> {
        match value {
            Value::Pool(id, pool) if pool.throw.handfuls(&pool.view) <= MOST_STATE_VALUES => {
                Err(self.see_pool(here, *id, pool)?)
            }
            _ => Ok(()),
        }
    }
}
