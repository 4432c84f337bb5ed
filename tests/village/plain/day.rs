//! The start of play, the morning, the lynch, and what follows a death.

use std::rc::Rc;

use super::history::Event;
use super::state::Night;
use super::turn::Turn;
use super::{NOBODY, Seat, Set};
use crate::script::{Role, Rule, Team, Verb};

impl Turn<'_> {
    pub fn opening(&mut self) {
        let (table, deal) = (self.table, self.state.deal);
        for ally in table.holders(&deal, table.everyone(), |it| it.team == Team::Wolves).iter() {
            self.tell_wolves(Event::Ally(ally, deal[ally]));
        }
        self.bury(table.everyone() - self.state.alive);
        if table.has(Rule::FirstWhite) {
            let alive = self.state.alive;
            Rc::make_mut(&mut self.state.nights).push(Night::FirstWhite { alive });
            for seer in self.living(|role| role.inspects).iter() {
                let white = self.draw(self.whites(self.uninspected(seer, alive)));
                self.look(seer, white);
            }
        }
    }

    /// Those of these seats that can be a true first white.
    pub fn whites(&self, seats: Set) -> Set {
        self.table.holders(&self.state.deal, seats, |role| {
            !(role.reads_wolf || role.is_fox() || role.dies_inspected)
        })
    }

    pub fn uninspected(&self, seer: Seat, alive: Set) -> Set {
        alive - Set::of(seer) - self.state.memories[seer].inspected
    }

    pub fn look(&mut self, seer: Seat, target: Seat) {
        self.state.memories[seer].inspected |= Set::of(target) - Set::of(NOBODY);
        self.state.looks.extend(self.ledger.keeps_looks.then_some((seer, target)));
    }

    pub fn morning(&mut self) {
        let has_the_vote =
            2 * self.living(|it| it.team == Team::Wolves).len() > self.state.alive.len();
        if has_the_vote
            && self.living(Role::is_fox).is_empty()
            && !self.table.has(Rule::NoPowerPlay)
        {
            self.state.winner = Some(Team::Wolves);
        }
        let state = &mut self.state;
        (state.must_lynch, state.had_death) = (!state.had_death, false);
        state.calls_are_over = false;
    }

    pub fn lynch(&mut self) {
        let may_pass = self.table.has(Rule::MayPass) && !self.state.must_lynch;
        let (alive, pass) = (self.state.alive, Set::of(NOBODY).when(may_pass));
        let choice = self.choice(&self.orders.aims, Verb::Lynch, alive, alive | pass);
        let seat =
            self.target_by_the_book(choice).unwrap_or_else(|| self.decide(Team::Town, choice));
        self.state.lynched = Some(seat).filter(|&seat| seat != NOBODY);
        self.state.shooter = self.state.lynched.filter(|&seat| self.role(seat).shoots);
        self.bury(Set::of(seat));
        let drags = self.state.lynched.is_some_and(|seat| self.role(seat).drags);
        let dragged = self.draw(self.state.alive.when(drags));
        self.bury(Set::of(dragged));
    }

    /// The shot, the followers and the win check, by day or by night.
    pub fn aftermath(&mut self) {
        if let Some(shooter) = self.state.shooter.take() {
            let choice =
                self.choice(&self.orders.aims, Verb::Shoot, Set::of(shooter), self.state.alive);
            self.read_out_orders();
            self.turn_to("shot");
            let target =
                self.target_by_the_book(choice).unwrap_or_else(|| self.decide(Team::Town, choice));
            self.bury(Set::of(target));
        }
        self.bury(self.with_followers(Set::EMPTY));
        self.state.winner =
            self.state.winner.or(self.table.winner(&self.state.deal, self.state.alive));
        if let Some(dusk) = self.state.dusk {
            self.state.peace = dusk == self.state.alive;
        }
    }
}
