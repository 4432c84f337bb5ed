//! All that is true of one game between two phases.

use std::rc::Rc;

use super::history::{HistoryId, Mind};
use super::orders::Aim;
use super::replay::Bookmark;
use super::{Deal, MOST_SEATS, Seat, Set, Table};
use crate::script::{Fact, Team, Verb};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub deal: Deal,
    pub alive: Set,
    pub winner: Option<Team>,

    pub claims: [Set; MOST_SEATS],
    pub called: Set,
    /// The groups of the call that is about to be answered.
    pub call: Vec<Set>,
    pub calls_are_over: bool,
    /// The seats of an `is` line or of a seer claimant's report.
    pub noted: Set,
    pub accused: Set,

    pub memories: [Memory; MOST_SEATS],
    /// Each true seer with the target of each result that he has not reported, in order.
    pub looks: Vec<(Seat, Seat)>,
    pub nights: Rc<Vec<Night>>,
    /// The lynched seats that a medium has a result on.
    pub bodies: Vec<Seat>,

    /// Today's.
    pub lynched: Option<Seat>,
    /// Who was alive when tonight began.
    pub dusk: Option<Set>,
    pub shooter: Option<Seat>,
    pub peace: bool,
    /// Whether anyone has died since this morning.
    pub had_death: bool,
    pub must_lynch: bool,

    /// The public events so far, if anything depends on them.
    pub log: HistoryId,
    /// Of the town and of the wolves, in `solve`.
    pub minds: [Mind; 2],
    /// The town's open orders for tonight, in `solve`.
    pub night_orders: Vec<NightOrder>,
    /// Last night's, until they are read out under `simple_orders`.
    pub unread_orders: Vec<NightOrder>,
    /// Where the town is in the strategy that it follows, if it follows one.
    pub bookmark: Option<Bookmark>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Memory {
    /// For a fake seer, the seats that he says that he inspected.
    pub inspected: Set,
    /// How many nights or bodies he has reported on.
    pub told: u8,
    /// The seat that he may not protect again tonight.
    pub barred: Set,
    pub kills_spent: u8,
    pub heals_spent: u8,
}

/// What a fake seer needs of a night, to take a target for it later.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Night {
    FirstWhite { alive: Set },
    Played { alive: Set, aims: Vec<Aim>, orders: Vec<NightOrder> },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NightOrder {
    pub verb: Verb,
    pub seat: Seat,
    /// One seat or `NOBODY`; for `heal`, all the seats to save.
    pub targets: Set,
}

impl Table<'_> {
    pub(super) fn start(&self, deal: Deal) -> State {
        let (alive, claims) = (self.everyone(), self.claims().unwrap());
        let mut state = State { deal, alive, claims, had_death: true, ..State::default() };
        let mut known = Set::EMPTY;
        for (fact, seats) in &self.facts {
            let seats = Set::from_iter(seats.iter().copied());
            match fact {
                Fact::Claims(roles) => state.called |= self.role_set(roles),
                Fact::Is(roles) | Fact::IsNot(roles) => {
                    state.noted |= seats;
                    known |= seats.when(matches!(fact, Fact::Is(_)) && roles.len() == 1);
                }
                Fact::Finds { target, wolf } => {
                    let target = Set::of(self.seat(*target));
                    let claims_seer = |it| self.sole_role(claims[it]).is_some_and(|it| it.inspects);
                    for seer in seats.filter(claims_seer).iter() {
                        state.memories[seer].inspected |= target;
                        state.noted |= target;
                        state.accused |= target.when(*wolf);
                    }
                }
                Fact::Lynched | Fact::Bitten | Fact::Dead => state.alive = state.alive - seats,
                Fact::Protected => {
                    let guards = self.holders(&deal, alive, |role| role.protects);
                    guards.iter().for_each(|guard| state.memories[guard].barred = seats);
                }
                Fact::Exists | Fact::Suspect(_) => {}
            }
        }
        let roles_of = |seats: Set| Set::from_iter(seats.iter().map(|seat| deal[seat].into()));
        state.called |= roles_of(known) - roles_of(alive - known);
        state
    }
}
