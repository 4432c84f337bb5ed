//! The public events, and the tables that each one leaves possible.

use super::follows_looks;
use crate::base::{Budget, Result};
use crate::village::Verb;
use crate::village::call::Call;
use crate::village::cast::{RoleId, RoleSet};
use crate::village::position::Position;
use crate::village::rules::Power;
use crate::village::table::{Band, Choice, Chooser, Dusk, Mark, Table, Tape};

/// A seat is given as a class that has just that one seat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// One seat of a class becomes a class of its own.
    Apart {
        class: usize,
        new: usize,
    },
    /// Nobody will speak of the dead again. The classes are renumbered without them.
    Burial,
    /// Each seer was given his first result. `Knowledge` starts after this.
    FirstWhites,
    Shown {
        seat: usize,
        role: RoleId,
    },
    /// `claims` has the seats whose claim changed.
    Answers {
        call: Call,
        claims: Vec<(usize, RoleSet)>,
    },
    /// `night` is the day that the night followed, or None for a first white. A medium's is ignored.
    Report {
        by: usize,
        target: usize,
        wolf: bool,
        night: Option<usize>,
    },
    /// `shoots` is the role that the lynched seat showed, if it is about to shoot.
    Lynch {
        seat: usize,
        dragged: Option<usize>,
        shoots: Option<RoleId>,
    },
    /// All who died before any shot, and the one who showed a role that shoots.
    Night {
        day: usize,
        dead: Vec<usize>,
        shooter: Option<(usize, RoleId)>,
    },
    Shot(usize),
    /// The win check let the game go on.
    GoesOn,
    /// A day started without a power play.
    DayStarts,
}

pub struct Reasoner {
    position: Position,
    callable: RoleSet,
    tape: Tape,
}

fn place(table: &Table, seat: usize) -> Option<usize> {
    table.bands.iter().position(|band| band.class as usize == seat)
}

impl Reasoner {
    pub fn new(position: Position, callable: RoleSet) -> Self {
        Self { position, callable, tape: Tape::default() }
    }

    /// The tables that `table` can become by this event. There are none if it rules the event out.
    pub fn sequels(&mut self, table: &Table, event: &Event, budget: &Budget) -> Result<Vec<Table>> {
        let mut sequels = Vec::new();
        loop {
            budget.spend(10 * table.bands.len())?;
            let mut sequel = table.clone();
            if self.apply(&mut sequel, event)? {
                sequels.push(sequel);
            }
            if !self.tape.advance() {
                return Ok(sequels);
            }
        }
    }

    /// Whether the event can happen with the draws that the tape makes.
    fn apply(&mut self, table: &mut Table, event: &Event) -> Result<bool> {
        let Position { cast, rules, .. } = &self.position;
        Ok(match *event {
            Event::Apart { class, new } => self.part(table, class, new)?,
            Event::Burial => {
                table.drop_dead();
                true
            }
            Event::FirstWhites => {
                let mut chooser = self.anything(self.position.day, &[]);
                let (position, tape) = (&self.position, &mut self.tape);
                Dusk { position, table, tape, chooser: &mut chooser }.give_first_whites()?;
                true
            }
            Event::Shown { seat, role } => {
                place(table, seat).is_some_and(|at| table.bands[at].role == role)
            }
            Event::Answers { ref call, ref claims } => self.answers(table, call, claims),
            Event::Report { by, target, wolf, night } => {
                let (Some(by), Some(target)) = (place(table, by), place(table, target)) else {
                    return Ok(false);
                };
                self.report(table, by, target, wolf, night)?
            }
            Event::Lynch { seat, dragged, shoots } => place(table, seat).is_some_and(|at| {
                let role = table.bands[at].role;
                let fate = cast[role].when_lynched();
                table.kill(at);
                dragged
                    .and_then(|seat| place(table, seat))
                    .into_iter()
                    .for_each(|it| table.kill(it));
                fate.drags == dragged.is_some() && fate.shoots.then_some(role) == shoots
            }),
            Event::Night { day, ref dead, shooter } => self.night(table, day, dead, shooter)?,
            Event::Shot(seat) => place(table, seat).map(|at| table.kill(at)).is_some(),
            Event::GoesOn => rules.winner(table.census(cast)).is_none(),
            Event::DayStarts => !rules.power_play(table.census(cast)),
        })
    }

    fn part(&mut self, table: &mut Table, class: usize, new: usize) -> Result<bool> {
        let band = self.tape.draw(|options| {
            let places = 0..table.bands.len();
            options.add_seats(table, places.filter(|&at| table.bands[at].class as usize == class));
            Ok(())
        })?;
        let Some(seat) = band.map(|at| table.single_out(at)) else { return Ok(false) };
        table.bands[seat].class = new as u32;
        Ok(true)
    }

    fn answers(&self, table: &mut Table, call: &Call, claims: &[(usize, RoleSet)]) -> bool {
        table.bands.iter_mut().filter(|band| band.is_alive()).all(|band| {
            let legal = call.answers(&self.position.cast, band.role, band.claim);
            let changed = claims.iter().find(|(seat, _)| *seat == band.class as usize);
            band.claim = changed.map_or(band.claim, |(_, claim)| *claim);
            legal.contains(&band.claim)
        })
    }

    fn report(
        &self,
        table: &mut Table,
        by: usize,
        target: usize,
        wolf: bool,
        night: Option<usize>,
    ) -> Result<bool> {
        let (cast, speaker) = (&self.position.cast, table.bands[by]);
        let Some(power) = cast.power(speaker.claim).filter(|_| speaker.is_honest()) else {
            return Ok(true);
        };
        let role = &cast[table.bands[target].role];
        let mut fits = power.result(role) == wolf;
        if power == Power::Seer && follows_looks(&self.position) {
            let dated = night.map(|day| Mark::dated(day - self.position.day)).transpose()?;
            fits &= table.bands[target].mark(speaker.eye) == dated.unwrap_or(Mark::FIRST_WHITE);
            table.bands[target].set_mark(speaker.eye, Mark::DONE);
        } else if power == Power::Seer && night.is_none() {
            fits &= role.may_be_first_white();
        }
        Ok(fits)
    }

    fn night(
        &mut self,
        table: &mut Table,
        day: usize,
        dead: &[usize],
        shooter: Option<(usize, RoleId)>,
    ) -> Result<bool> {
        let mut chooser = self.anything(day, dead);
        let (position, tape) = (&self.position, &mut self.tape);
        let mut dusk = Dusk { position, table, tape, chooser: &mut chooser };
        let dawn = dusk.pass(position.rules.night(day))?;
        let class = |at: usize| table.bands[at].class as usize;
        Ok(dawn.dead.len() == dead.len()
            && dawn.dead.iter().all(|&at| dead.contains(&class(at)))
            && dawn.shooter.map(|at| (class(at), table.bands[at].role)) == shooter)
    }

    fn anything<'a>(&self, day: usize, dead: &'a [usize]) -> Anything<'a> {
        Anything {
            night: day - self.position.day,
            dead,
            may_skip_bite: self.position.rules.may_skip_bite,
            callable: self.callable,
            cursable: self.position.cast.those(|role| role.traits.dies_inspected),
        }
    }
}

/// Allows every legal target that could lead to the deaths that were seen.
struct Anything<'a> {
    night: usize,
    dead: &'a [usize],
    may_skip_bite: bool,
    callable: RoleSet,
    cursable: RoleSet,
}

impl Chooser for Anything<'_> {
    fn choose(
        &mut self,
        verb: Verb,
        table: &Table,
        _: Option<usize>,
        legal: &dyn Fn(usize) -> bool,
    ) -> Result<Choice> {
        let died = |band: &Band| self.dead.contains(&(band.class as usize));
        let is_cursable = |band: &Band| self.cursable.contains(band.role);
        let bite_killed =
            verb == Verb::Bite && table.bands.iter().any(|band| died(band) && !is_cursable(band));
        let fits = |at: &usize| legal(*at) && (!bite_killed || died(&table.bands[*at]));
        let or_nobody = verb == Verb::Bite && self.may_skip_bite;
        Ok(Choice {
            targets: table.living().filter(fits).collect(),
            or_nobody,
            ..Choice::default()
        })
    }

    fn remember(&self, seer: &Band, dated: Mark) -> Mark {
        let may_report = !seer.claim.is_empty() || self.callable.contains(seer.role);
        if may_report { dated } else { Mark::DONE }
    }

    fn tonight(&self) -> Result<Mark> {
        Mark::dated(self.night)
    }
}
