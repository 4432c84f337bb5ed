//! The uses of limited abilities that the nights of a log may have spent.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

use crate::prob::Nat;
use crate::village::model::Spent;

/// The number of a list of the uses that a case's holders may have spent, each with its weight.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Ledger(u32);

/// For each holder.
pub type Uses = SmallVec<[Spent; 4]>;

#[derive(Default)]
pub struct Ledgers(IndexSet<Vec<(Uses, Nat)>, FxBuildHasher>);

impl Ledgers {
    /// There must be an entry.
    pub fn enter(&mut self, entries: Vec<(Uses, Nat)>) -> Ledger {
        Ledger(self.0.insert_full(entries).0 as u32)
    }

    pub fn entries(&self, ledger: Ledger) -> &[(Uses, Nat)] {
        &self.0[ledger.0 as usize]
    }

    pub fn unspent(&mut self, holders: usize) -> Ledger {
        self.enter(vec![(smallvec![Spent::default(); holders], Nat::ONE)])
    }

    /// Play goes on with the fewest uses of each ability with which the deal fits. Also gives the
    /// weight of all the entries.
    pub fn settle(&mut self, ledger: Ledger) -> (Ledger, Nat) {
        let entries = self.entries(ledger);
        let (mut fewest, weight) = (entries[0].0.clone(), entries.iter().map(|it| &it.1).sum());
        for (uses, _) in entries {
            let pairs = fewest.iter_mut().flatten().zip(uses.iter().flatten());
            pairs.for_each(|(fewest, &uses)| *fewest = uses.min(*fewest));
        }
        (self.enter(vec![(fewest, Nat::ONE)]), weight)
    }

    /// Of a ledger that is settled.
    pub fn spent(&self, ledger: Ledger, holder: usize) -> Spent {
        self.entries(ledger)[0].0[holder]
    }
}
