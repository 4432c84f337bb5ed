//! What the orders of a plan come to at one moment of one game.

use super::state::State;
use super::{Deal, NOBODY, Seat, Set, Table};
use crate::script::{Act, Condition, List, Order, Team, Verb};

/// An order with targets whose condition holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Aim {
    pub verb: Verb,
    /// `NOBODY` alone for an order to spare.
    pub targets: Set,
    pub by: Option<Set>,
    pub best: bool,
}

impl Aim {
    pub fn speaks_to(&self, seat: Seat) -> bool {
        self.by.is_none_or(|by| by.has(seat))
    }
}

/// The orders whose conditions hold, in the plan's order.
#[derive(Default)]
pub struct Orders {
    pub aims: Vec<Aim>,
    pub calls: Vec<Vec<Set>>,
    /// The roles to fake, and the seats spoken to.
    pub fakes: Vec<(Set, Set)>,
    /// The result to give, and the seats spoken to.
    pub reports: Vec<(Option<bool>, Set)>,
}

/// What an order can see.
pub struct View<'a> {
    pub table: &'a Table<'a>,
    pub state: &'a State,
    pub day: usize,
    /// The deals of all the legal games with the same public log.
    pub possible: &'a [Deal],
}

impl View<'_> {
    pub fn orders(&self) -> Orders {
        let (table, mut orders) = (self.table, Orders::default());
        for order in table.plan.iter().filter(|order| self.holds(order)) {
            let by = order.by.as_ref().map(|list| self.seats(list));
            let spoken_to = by.unwrap_or(table.everyone());
            let (verb, targets, best) = match &order.act {
                Act::Aim { verb, targets, best } => (*verb, self.seats(targets), *best),
                Act::Spare(verb) => (*verb, Set::of(NOBODY), false),
                Act::Call(groups) => {
                    orders.calls.push(groups.iter().map(|group| table.role_set(group)).collect());
                    continue;
                }
                Act::Fake(roles) => {
                    orders.fakes.push((table.role_set(roles), spoken_to));
                    continue;
                }
                Act::Report(result) => {
                    orders.reports.push((*result, spoken_to));
                    continue;
                }
            };
            let peeks = || order.sources().iter().any(|list| matches!(list, List::Holders(_)));
            let by = match matches!(verb, Verb::Block | Verb::Kill) && peeks() {
                true => {
                    Some(table.holders(&self.state.deal, spoken_to, |it| it.team == Team::Wolves))
                }
                false => by,
            };
            orders.aims.push(Aim { verb, targets, by, best });
        }
        orders
    }

    fn holds(&self, order: &Order) -> bool {
        order.condition.as_ref().is_none_or(|condition| match condition {
            Condition::Day(day) => self.day == *day,
            Condition::FromDay(day) => self.day >= *day,
            Condition::Peace(peace) => self.state.peace == *peace,
            Condition::OddLength(list) => self.seats(list).len() % 2 == 1,
        })
    }

    fn seats(&self, list: &List) -> Set {
        let (table, state, alive) = (self.table, self.state, self.state.alive);
        let roles_of = |seat| self.possible.iter().map(move |deal| table.role(deal, seat));
        match list {
            List::Alive => alive,
            List::Greys => (alive - state.noted).filter(|seat| state.claims[seat].is_empty()),
            List::Accused => alive & state.accused,
            List::Suspects => alive.filter(|seat| roles_of(seat).any(|role| role.bites)),
            List::Claimants(role) => {
                alive.filter(|seat| state.claims[seat].has(table.role_id(role)))
            }
            List::Proven(role) => alive.filter(|seat| roles_of(seat).all(|it| it == role)),
            List::Holders(role) => table.holders(&state.deal, alive, |it| it == role),
            List::Seat(name) => Set::of(table.seat(*name)),
            List::Without(all, those) => self.seats(all) - self.seats(those),
            List::Nth(list, place) => self.seats(list).iter().skip(place - 1).take(1).collect(),
        }
    }
}
