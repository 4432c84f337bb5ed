//! The order of the phases, and the checks that lie between them.

use super::{Choice, Decider, NightKind, Resolver, Setup, State};
use crate::base::Result;
use crate::village::model::{EventKind, FIRST_WHITE, RoleSet, Team};

/// A stretch of the game in which nobody acts on what it brings to light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Phase {
    /// From the facts to the first day, or to the first night.
    Opening {
        to_night: bool,
    },
    /// In the morning, and after each call.
    Reports,
    /// One call and its answers, or the end of the day's calls.
    Calls,
    Lynch,
    Shot {
        at_night: bool,
    },
    Night,
    /// The facts say that this team has won.
    Over(Team),
}

/// Night n follows day n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Moment {
    pub day: usize,
    pub phase: Phase,
}

/// What everyone knows of a game beside its seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Public {
    pub called: RoleSet,
    /// Whether last night passed with no death.
    pub peace: bool,
    /// Whether nobody has died since the town last passed.
    pub stalled: bool,
}

/// How a game ended. `day` is the day on which, or in whose night, it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ending {
    pub winner: Team,
    pub day: usize,
}

/// Where a phase leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sequel {
    Next(Moment),
    Over(Ending),
}

impl Public {
    /// Takes in the end of a day or a night.
    #[inline]
    pub fn close(&mut self, at_night: bool, has_died: bool) {
        self.stalled = !has_died && (self.stalled || !at_night);
        if at_night {
            self.peace = !has_died;
        }
    }
}

impl Phase {
    pub const AFTER_REPORTS: Phase = Phase::Calls;

    pub fn is_at_night(self) -> bool {
        matches!(self, Phase::Night | Phase::Shot { at_night: true })
    }
}

/// One phase of one game, being played.
pub(super) struct Round<'a, R> {
    pub setup: Setup<'a>,
    pub day: usize,
    pub game: &'a mut R,
}

#[inline]
pub fn play_phase<R: Resolver>(setup: Setup, moment: Moment, game: &mut R) -> Result<Sequel> {
    let mut round = Round { setup, day: moment.day, game };
    match moment.phase {
        Phase::Opening { to_night } => {
            round.opening()?;
            if to_night { round.dusk() } else { round.morning() }
        }
        Phase::Reports => round.reports().map(|()| round.next(Phase::AFTER_REPORTS)),
        Phase::Calls => {
            let was_made = round.call()?;
            Ok(round.next(if was_made { Phase::Reports } else { Phase::Lynch }))
        }
        Phase::Lynch => {
            let has_died = round.lynch()?;
            round.after_deaths(false, has_died)
        }
        Phase::Night => {
            let has_died = round.night()?;
            round.after_deaths(true, has_died)
        }
        Phase::Shot { at_night } => {
            round.shot()?;
            round.followers(true)?;
            round.close(at_night, true)
        }
        Phase::Over(winner) => round.won(winner),
    }
}

impl<R: Resolver> Round<'_, R> {
    fn next(&self, phase: Phase) -> Sequel {
        Sequel::Next(Moment { day: self.day, phase })
    }

    fn opening(&mut self) -> Result<()> {
        if self.setup.rules.reveal {
            self.game.state().dead().into_iter().try_for_each(|seat| self.show(seat))?;
        }
        if self.setup.rules.first_white {
            for seer in self.game.lookers() {
                let white = self.game.target(Choice::new(Decider::FirstWhite, Some(seer)))?;
                self.game.emit(EventKind::Looked { night: FIRST_WHITE }.by(seer, white))?;
            }
        }
        Ok(())
    }

    fn after_deaths(&mut self, at_night: bool, has_died: bool) -> Result<Sequel> {
        if has_died && self.game.state().armed().is_some() {
            return Ok(self.next(Phase::Shot { at_night }));
        } else if has_died {
            self.followers(!at_night)?;
        }
        self.close(at_night, has_died)
    }

    /// Ends a day or a night, with the win check if anybody died in it.
    #[inline]
    fn close(&mut self, at_night: bool, has_died: bool) -> Result<Sequel> {
        if has_died {
            let census = self.setup.census(self.game.state().living());
            if let Some(winner) = self.setup.winner(census) {
                return self.won(winner);
            }
        }
        self.game.public().close(at_night, has_died);
        if !at_night {
            return self.dusk();
        }
        self.day += 1;
        self.morning()
    }

    fn won(&mut self, winner: Team) -> Result<Sequel> {
        self.game.emit(EventKind::Won(winner).alone())?;
        Ok(Sequel::Over(Ending { winner, day: self.day }))
    }

    fn dusk(&mut self) -> Result<Sequel> {
        if self.setup.night(self.day) != NightKind::Skipped {
            return Ok(self.next(Phase::Night));
        }
        self.day += 1;
        self.morning()
    }

    #[inline]
    fn morning(&mut self) -> Result<Sequel> {
        if self.setup.is_power_play(self.setup.census(self.game.state().living())) {
            self.game.emit(EventKind::PowerPlay.alone())?;
            return Ok(Sequel::Over(Ending { winner: Team::Wolves, day: self.day }));
        }
        Ok(self.next(Phase::Reports))
    }
}
