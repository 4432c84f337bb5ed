//! One phase of one game. The rules are straight-line code that asks for each choice, and the phase
//! is played again and again until every way through it has been taken.

use std::rc::Rc;

use dashu_ratio::RBig;

use super::history::{Event, Histories};
use super::orders::{Aim, Orders};
use super::replay::Strategy;
use super::sequence_form::SequenceForm;
use super::state::{Memory, State};
use super::{Mode, NOBODY, Seat, Set, Table};
use crate::script::{Role, Rule, Team, Verb};

/// What all the games of one walk share.
#[derive(Default)]
pub struct Ledger {
    pub keeps_log: bool,
    /// Whether a seer may ever report. If not, games that differ only in their pasts are merged.
    pub keeps_looks: bool,
    pub histories: Histories,
    pub form: SequenceForm,
    pub strategy: Rc<Strategy>,
}

/// The choices of one way through a phase, each with how many options it had.
#[derive(Default)]
pub struct Path {
    choices: Vec<(usize, usize)>,
    at: usize,
}

impl Path {
    pub fn choose(&mut self, options: usize) -> usize {
        if self.at == self.choices.len() {
            self.choices.push((0, options));
        }
        self.at += 1;
        self.choices[self.at - 1].0
    }

    /// Moves on to the next way, if there is one.
    pub fn advance(&mut self) -> bool {
        self.at = 0;
        while let Some((taken, options)) = self.choices.pop() {
            if taken + 1 < options {
                self.choices.push((taken + 1, options));
                return true;
            }
        }
        false
    }
}

pub struct Turn<'a> {
    pub table: &'a Table<'a>,
    pub mode: Mode,
    pub day: usize,
    /// None, for a game that need only be legal.
    pub orders: &'a Orders,
    pub ledger: &'a mut Ledger,
    pub path: &'a mut Path,
    pub state: State,
    /// The chance of the lots drawn so far is one in this.
    pub one_in: u64,
    /// And this, if a strategy's uneven lots were drawn too.
    pub share: Option<RBig>,
}

/// The options of a decision, after the plan has had its say. There is always one, if only `NOBODY`.
#[derive(Clone, Copy)]
pub struct Choice {
    pub options: Set,
    /// Whether a team picks, and not chance.
    pub is_open: bool,
}

impl<'a> Turn<'a> {
    pub fn role(&self, seat: Seat) -> &'a Role {
        self.table.role(&self.state.deal, seat)
    }

    pub fn living(&self, test: impl Fn(&Role) -> bool) -> Set {
        self.table.holders(&self.state.deal, self.state.alive, test)
    }

    /// An even lot among so many options.
    pub fn lot(&mut self, options: usize) -> usize {
        self.one_in *= options as u64;
        self.path.choose(options)
    }

    /// A team's own pick among so many options. Outside `solve` it is a lot.
    pub fn pick(&mut self, team: Team, options: usize) -> usize {
        if self.mode != Mode::Solve || options == 1 {
            return self.lot(options);
        }
        let mind = &mut self.state.minds[team as usize];
        let taken = self.path.choose(options);
        mind.sequence = self.ledger.form.first_move(team, *mind, options) + taken as u32;
        taken
    }

    /// A member drawn by lot, or `NOBODY` if there is none.
    pub fn draw(&mut self, options: Set) -> Seat {
        options.iter().nth(self.lot(options.len().max(1))).unwrap_or(NOBODY)
    }

    /// The team sees the outcome, even of a lot.
    pub fn decide(&mut self, team: Team, Choice { options, is_open }: Choice) -> Seat {
        if is_open {
            return options.iter().nth(self.pick(team, options.len().max(1))).unwrap_or(NOBODY);
        }
        let drawn = self.draw(options);
        if team == Team::Wolves {
            self.tell_wolves(Event::Drawn(drawn));
        }
        drawn
    }

    /// The first order that speaks to one of `actors` and has a legal target.
    pub fn first_aim(&self, aims: &[Aim], verb: Verb, actors: Set, legal: Set) -> Option<Aim> {
        let applies = |aim: &&Aim| {
            aim.verb == verb
                && !(aim.targets & legal).is_empty()
                && actors.iter().any(|actor| aim.speaks_to(actor))
        };
        aims.iter().find(applies).copied()
    }

    /// `legal` holds `NOBODY` if the actors may spare everyone.
    pub fn choice(&self, aims: &[Aim], verb: Verb, actors: Set, legal: Set) -> Choice {
        let (options, is_open) = match self.first_aim(aims, verb, actors, legal) {
            Some(aim) => (aim.targets & legal, aim.best),
            None if self.mode == Mode::Odds => (legal - Set::of(NOBODY), true),
            None => (legal, true),
        };
        match options.is_empty() {
            true => Choice { options: Set::of(NOBODY), is_open: false },
            false => Choice { options, is_open: is_open && self.mode == Mode::Solve },
        }
    }

    pub fn announce(&mut self, event: Event) {
        self.note_down(event);
        if self.ledger.keeps_log {
            self.ledger.histories.extend(&mut self.state.log, event);
        }
    }

    pub fn tell_wolves(&mut self, event: Event) {
        if self.mode == Mode::Solve {
            let secrets = &mut self.state.minds[Team::Wolves as usize].secrets;
            self.ledger.histories.extend(secrets, event);
        }
    }

    /// Ends a moment, and lets both teams hear all that was announced.
    pub fn pause(&mut self) {
        self.announce(Event::Pause);
        if self.mode == Mode::Solve {
            self.state.minds.iter_mut().for_each(|mind| mind.heard = self.state.log);
        }
    }

    /// These deaths are announced together.
    pub fn bury(&mut self, dead: Set) {
        for seat in (dead - Set::of(NOBODY)).iter() {
            let shoots = self.state.shooter == Some(seat);
            let shown = (shoots || self.table.has(Rule::Reveal)).then_some(self.state.deal[seat]);
            self.announce(Event::Death { seat, shown, shoots });
            (self.state.alive, self.state.had_death) = (self.state.alive - Set::of(seat), true);
            self.state.memories[seat] = Memory::default();
            self.state.looks.retain(|look| look.0 != seat);
        }
        self.pause();
    }

    /// These deaths, and those of all the followers that they leave behind.
    pub fn with_followers(&self, dead: Set) -> Set {
        match self.table.bereaved(&self.state.deal, self.state.alive - dead) {
            Set::EMPTY => dead,
            followers => self.with_followers(dead | followers),
        }
    }
}
