//! What has been worked out about dice so far. Loops ask the same of them in every state.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::base::{Budget, Result};
use crate::dice::{Again, Diagrams, Die, Match, Odds, Sources, Stat, Throw};
use crate::eval::value::{Pool, Value};
use crate::prob::{Law, Nat, Weight};

/// Every way for a throw to fall, each with its ways.
type Falls = Vec<(Rc<Throw>, Nat)>;

#[derive(Default)]
pub struct DiceCache {
    pub odds: Odds,
    pub diagrams: Diagrams,
    /// The most room that was not enough for the diagrams of a throw.
    pub too_small: FxHashMap<Sources, usize>,
    quotients: FxHashMap<(Law, i64, i64), Option<(Weight, Law)>>,
    /// By count and number of sides, with no sides for Fate dice.
    pub plain: FxHashMap<(usize, Option<usize>), Value>,
    again: FxHashMap<(Die, Again, Match, Option<usize>), Option<Die>>,
    pub versus: FxHashMap<[Rc<Pool>; 2], Value>,
    settled: FxHashMap<(Rc<Throw>, Rc<Stat>), Falls>,
}

impl DiceCache {
    pub fn quotient(
        &mut self,
        law: &Law,
        divisor: i64,
        remainder: i64,
        budget: &Budget,
    ) -> Result<Option<(Weight, Law)>> {
        let key = (law.clone(), divisor, remainder);
        if let Some(known) = self.quotients.get(&key) {
            return Ok(known.clone());
        }
        let part = law.quotient_leaving(divisor, remainder, budget)?;
        Ok(self.quotients.entry(key).or_insert(part).clone())
    }

    pub fn again(
        &mut self,
        die: Die,
        how: Again,
        matches: Match,
        limit: Option<usize>,
        budget: &Budget,
    ) -> Result<Option<Die>> {
        let key = (die, how, matches, limit);
        if let Some(known) = self.again.get(&key) {
            return Ok(known.clone());
        }
        let die = key.0.again(how, &key.2, limit, budget)?;
        Ok(self.again.entry(key).or_insert(die).clone())
    }

    pub fn settled(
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
