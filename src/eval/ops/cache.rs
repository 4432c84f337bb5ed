//! What has been worked out about dice so far. Loops ask the same of them in every state.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::base::{Budget, Result};
use crate::dice::{Again, Die, Match, Odds, Stat, Throw};
use crate::eval::value::{Pool, Value};
use crate::prob::Nat;

/// Every way for a throw to fall, each with its ways.
type Falls = Vec<(Rc<Throw>, Nat)>;

#[derive(Default)]
pub struct DiceCache {
    pub odds: Odds,
    /// By count and number of sides, with no sides for Fate dice.
    pub(super) plain: FxHashMap<(usize, Option<usize>), Value>,
    again: FxHashMap<(Die, Again, Match), Option<Die>>,
    pub(super) versus: FxHashMap<[Rc<Pool>; 2], Value>,
    settled: FxHashMap<(Rc<Throw>, Rc<Stat>), Falls>,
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
    ) -> Result<Falls> {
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
