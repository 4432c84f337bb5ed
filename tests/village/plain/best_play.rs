//! The game of the two teams as one whole tree: no symmetry, no shared positions, no move left out.

use rustc_hash::FxHashMap;

use super::sequence_form::SequenceForm;
use super::state::{Night, NightOrder};
use super::turn::{Choice, Turn};
use super::walk::Walk;
use super::{Mode, Seat, Set, Table};
use crate::script::{Rule, Team, Verb};

/// The town's chance. None if the phases would have to be played more than `patience` times, or if
/// the teams have more than `most_sequences` moves between them.
pub fn best_play(table: &Table, patience: usize, most_sequences: usize) -> Option<f64> {
    Some(Walk::new(table, Mode::Solve, patience)?.whole_tree(most_sequences)?.value())
}

impl Walk<'_> {
    pub fn whole_tree(mut self, most_sequences: usize) -> Option<SequenceForm> {
        while !self.games.is_empty() {
            self.day_and_night()?;
            for (state, chance) in self.ended.drain(..) {
                if state.winner == Some(Team::Town) {
                    self.ledger.form.add_win(state.minds, chance);
                }
            }
            (self.ledger.form.sequences() <= most_sequences).then_some(())?;
            self.next_day()?;
        }
        Some(self.ledger.form)
    }

    /// The town gives an order to each seat that, for all it knows, has an open choice tonight.
    pub fn give_night_orders(&mut self) -> Option<()> {
        let verbs = [Verb::Inspect, Verb::Protect, Verb::Block, Verb::Kill, Verb::Heal];
        let seats = self.table.everyone();
        let slots =
            Vec::from_iter(verbs.iter().flat_map(|&verb| seats.iter().map(move |it| (verb, it))));
        let mut open = FxHashMap::<_, Vec<Set>>::default();
        for (mind, options) in self.survey(|turn| {
            let options = slots.iter().map(|&(verb, seat)| turn.open_targets(verb, seat));
            (turn.state.minds[Team::Town as usize], Vec::from_iter(options))
        }) {
            let all = open.entry(mind).or_insert(options.clone());
            all.iter_mut().zip(options).for_each(|(all, some)| *all |= some);
        }
        self.play(&|turn| {
            if turn.state.bookmark.is_some() {
                turn.night_orders_by_the_book();
            } else if turn.mode == Mode::Solve {
                let open = &open[&turn.state.minds[Team::Town as usize]];
                let mut ranked = Vec::new();
                for (&(verb, seat), &options) in
                    slots.iter().zip(open).filter(|it| !it.1.is_empty())
                {
                    match verb == Verb::Protect && turn.shares_the_ranking(seat) {
                        true => ranked.push((seat, options)),
                        false => turn.give_order(verb, seat, options),
                    }
                }
                turn.give_ranking(ranked);
            }
        })
    }
}

impl Turn<'_> {
    fn give_order(&mut self, verb: Verb, seat: Seat, options: Set) {
        let targets = match verb {
            Verb::Heal => options.iter().filter(|_| self.pick(Team::Town, 2) == 1).collect(),
            _ => Set::of(self.decide(Team::Town, Choice { options, is_open: true })),
        };
        self.state.night_orders.push(NightOrder { verb, seat, targets });
    }

    fn shares_the_ranking(&self, seat: Seat) -> bool {
        let claims_guard = self.state.claims[seat].iter().any(|it| self.table.roles[it].protects);
        self.table.has(Rule::SimpleOrders) && !claims_guard
    }

    /// The ranking goes on until each of these seats has a target among its options.
    fn give_ranking(&mut self, mut waiting: Vec<(Seat, Set)>) {
        while !waiting.is_empty() {
            let options = waiting.iter().fold(Set::EMPTY, |all, it| all | it.1);
            let targets = Set::of(self.decide(Team::Town, Choice { options, is_open: true }));
            for (seat, _) in waiting.extract_if(.., |it| !(it.1 & targets).is_empty()) {
                self.state.night_orders.push(NightOrder { verb: Verb::Protect, seat, targets });
            }
        }
    }

    /// The targets among which the town's order would pick for this seat in this game.
    fn open_targets(&self, verb: Verb, seat: Seat) -> Set {
        let open = |choice: Choice| choice.options.when(choice.is_open);
        let acts = self.actors(verb).has(seat) && self.role(seat).team == Team::Town;
        let claim = self.table.sole_role(self.state.claims[seat]);
        let claims_seer = self.state.alive.has(seat) && claim.is_some_and(|role| role.inspects);
        match verb {
            Verb::Inspect if !claims_seer => Set::EMPTY,
            Verb::Inspect if !acts => {
                // A fake who has yet to name his first white may still bar any one seat.
                let owed = self.state.nights.get(usize::from(self.state.memories[seat].told));
                let legal = self.uninspected(seat, self.state.alive);
                let whites = legal.when(matches!(owed, Some(Night::FirstWhite { .. })));
                let ways = whites.iter().map(|white| legal - Set::of(white)).chain([legal]);
                let choices =
                    ways.map(|it| self.choice(&self.orders.aims, verb, Set::of(seat), it));
                choices.fold(Set::EMPTY, |all, choice| all | open(choice))
            }
            _ if !acts => Set::EMPTY,
            Verb::Heal => open(self.heal_choice(seat)),
            _ => open(self.night_choice(verb, seat)),
        }
    }
}
