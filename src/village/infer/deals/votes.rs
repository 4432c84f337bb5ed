//! `assume bussing`: the one weight that turns on the roles of two seats at once.

use dashu_base::UnsignedAbs;
use smallvec::SmallVec;

use super::terms::Terms;
use crate::prob::{Nat, Ratio};
use crate::village::infer::position::Position;

pub struct Bussing {
    /// The weight of a vote between two wolves, and of any other.
    among_wolves: Nat,
    other: Nat,
    /// For each cohort, the other seat of each vote with one that is dealt before it.
    earlier: Vec<Vec<u32>>,
    /// For each cohort, the last to be dealt of those that it has votes with.
    last: Vec<usize>,
}

impl Bussing {
    /// None if the votes make no difference. `order` is that of the dealing.
    pub fn new(
        position: &Position,
        terms: &Terms,
        order: impl Iterator<Item = usize>,
    ) -> Option<Self> {
        let history = position.history.as_ref()?;
        let counts = |&&(line, ref chance): &&(_, Ratio)| {
            terms.holds(line) && (terms.weighted || chance.is_zero())
        };
        let (_, chance) = history.bussing.as_ref().filter(counts)?;
        let cohorts = position.cohorts.len();
        let (mut earlier, mut last) = (vec![Vec::new(); cohorts], Vec::from_iter(0..cohorts));
        let mut is_dealt = vec![false; cohorts];
        for cohort in order {
            let pairs =
                history.votes.iter().flat_map(|it| [(it.by, it.target), (it.target, it.by)]);
            for (_, other) in pairs.filter(|&(own, other)| own == cohort && is_dealt[other]) {
                earlier[cohort].push(other as u32);
                last[other] = cohort;
            }
            is_dealt[cohort] = true;
        }
        let (among_wolves, other) =
            (chance.numerator().unsigned_abs(), chance.denominator().clone());
        Some(Self { among_wolves, other, earlier, last })
    }

    /// The weight of a seat's votes with those dealt before it. `wolves` is brought up to date.
    pub fn weigh(&self, cohort: usize, is_wolf: bool, wolves: &mut SmallVec<[u32; 4]>) -> Nat {
        let votes = &self.earlier[cohort];
        let among = votes.iter().filter(|other| is_wolf && wolves.contains(other)).count();
        wolves.extend(is_wolf.then_some(cohort as u32));
        wolves.retain(|wolf| self.last[*wolf as usize] != cohort);
        self.among_wolves.pow(among) * self.other.pow(votes.len() - among)
    }
}
