//! The order of a log's days and nights, and the deaths in each.

use super::LogReader;
use crate::base::{Error, Result};
use crate::text::{Message, msg};
use crate::village::infer::position::reader::DAYS;
use crate::village::infer::position::{Cause, Fate, Stage};
use crate::village::model::{Fact, LogEntry, Power, SeatName, Team, Village};

/// Where the log stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hour {
    Start,
    /// More of the night's deaths may be listed.
    Bodies,
    Day,
    /// More of the lynch's deaths may be listed.
    Dusk,
    Over,
}

/// How much higher the first `day` line numbers its day than a count from 1 does.
pub(super) fn numbering(village: &Village) -> Result<usize> {
    let mut day = 1;
    for line in &village.lines {
        match line.fact {
            Fact::Log(LogEntry::Lynched(_)) => day += 1,
            Fact::Log(LogEntry::Day(said)) => {
                DAYS.check(said).map_err(|error| error.at(line.span))?;
                return said.checked_sub(day).ok_or_else(|| wrong_day(said, day).at(line.span));
            }
            _ => {}
        }
    }
    Ok(0)
}

fn wrong_day(said: usize, day: usize) -> Error {
    Error::mistake(msg!("log-wrong-day", said = said, day = day))
        .with_hint(msg!("log-wrong-day-hint"))
}

impl LogReader {
    pub(super) fn check_day(&self, said: usize) -> Result<()> {
        let day = self.day + self.numbering + usize::from(self.hour == Hour::Dusk);
        if said == day || self.hour == Hour::Over { Ok(()) } else { Err(wrong_day(said, day)) }
    }

    fn out_of_place(&self, fact: Message) -> Error {
        let expected = match self.hour {
            Hour::Over => {
                let error = Error::mistake(msg!("log-is-over"));
                return error.with_hint(msg!("log-is-over-hint"));
            }
            Hour::Dusk if !self.reader.position.rules.nightless => {
                msg!("log-expected-night")
            }
            _ => msg!("log-expected-day"),
        };
        Error::mistake(fact).with_hint(expected)
    }

    /// For a line that belongs to a day.
    pub(super) fn by_day(&mut self) -> Result<()> {
        self.enter_day(msg!("log-talk-at-night"))
    }

    fn enter_day(&mut self, refusal: Message) -> Result<()> {
        match self.hour {
            Hour::Dusk if self.reader.position.rules.nightless => self.next_day(),
            Hour::Dusk | Hour::Over => return Err(self.out_of_place(refusal)),
            Hour::Start | Hour::Bodies | Hour::Day => {}
        }
        self.hour = Hour::Day;
        Ok(())
    }

    fn next_day(&mut self) {
        (self.day, self.round) = (self.day + 1, 1);
    }

    fn open_stage(&mut self, day: usize, at_night: bool) {
        let line = self.reader.line;
        self.history.stages.push(Stage { day, at_night, line, deaths: Vec::new() });
        self.hour = if at_night { Hour::Bodies } else { Hour::Dusk };
    }

    fn open_night(&mut self) -> Result<()> {
        if self.reader.position.rules.nightless {
            return Err(Error::mistake(msg!("log-nightless")));
        }
        match self.hour {
            Hour::Start => {}
            Hour::Dusk => self.next_day(),
            _ => {
                let fact = msg!("log-night-by-day");
                return Err(self.out_of_place(fact));
            }
        }
        self.open_stage(self.day - 1, true);
        Ok(())
    }

    /// The stage to which more deaths can be added.
    fn open_deaths(&self) -> Option<&Stage> {
        let is_open = matches!(self.hour, Hour::Bodies | Hour::Dusk);
        self.history.stages.last().filter(|stage| is_open && !stage.deaths.is_empty())
    }

    fn dies(&mut self, name: &SeatName, fate: Fate) -> Result<()> {
        let cohort = self.living(name)?;
        self.enter_death(cohort, fate);
        Ok(())
    }

    fn enter_death(&mut self, cohort: usize, fate: Fate) {
        let cause = if fate == Fate::Lynched { Cause::Lynch } else { Cause::Unknown };
        self.reader.note_death(cohort, cause);
        if let Some(stage) = self.history.stages.last_mut() {
            stage.deaths.push((cohort, fate));
        }
    }

    pub(super) fn read_lynch(&mut self, seat: Option<&SeatName>) -> Result<()> {
        self.enter_day(msg!("log-two-lynches"))?;
        self.open_stage(self.day, false);
        seat.map_or(Ok(()), |seat| self.dies(seat, Fate::Lynched))
    }

    fn make_room_for_body(&mut self) -> Result<()> {
        if self.open_deaths().is_some_and(|stage| stage.at_night) {
            Ok(())
        } else {
            self.open_night()
        }
    }

    pub(super) fn read_bodies(&mut self, seats: &[SeatName]) -> Result<()> {
        self.make_room_for_body()?;
        seats.iter().try_for_each(|seat| self.dies(seat, Fate::Body))
    }

    pub(super) fn read_first_victim(&mut self) -> Result<()> {
        let has_one = self.reader.position.cohorts.iter().any(|cohort| cohort.name.is_none());
        if self.day > 1 || !matches!(self.hour, Hour::Start | Hour::Bodies) || has_one {
            return Err(Error::mistake(msg!("log-late-first-victim")));
        }
        self.make_room_for_body()?;
        self.reader.take_seats(1)?;
        let victim = self.reader.add_cohort(None, 1);
        self.enter_death(victim, Fate::Body);
        Ok(())
    }

    pub(super) fn read_peace(&mut self) -> Result<()> {
        self.open_night()
    }

    pub(super) fn read_drag(&mut self, seat: &SeatName) -> Result<()> {
        match self.open_deaths() {
            Some(stage) if stage.at_night => self.dies(seat, Fate::Body),
            Some(stage) if stage.deaths.iter().all(|(_, fate)| *fate != Fate::Dragged) => {
                self.dies(seat, Fate::Dragged)
            }
            _ => Err(self.out_of_place(msg!("log-stray-drag"))),
        }
    }

    pub(super) fn read_shot(&mut self, hunter: &SeatName, target: &SeatName) -> Result<()> {
        let hunter = self.cohort(hunter)?;
        let may_shoot = |stage: &Stage| {
            stage.place_of(hunter).is_some()
                && stage.deaths.iter().all(|(_, fate)| !matches!(fate, Fate::Shot(_)))
        };
        if self.open_deaths().is_some_and(may_shoot) {
            return self.dies(target, Fate::Shot(hunter));
        }
        let seat = self.reader.seat(hunter);
        Err(self.out_of_place(msg!("log-stray-shot", seat = seat)))
    }

    pub(super) fn read_followers(&mut self, seats: &[SeatName]) -> Result<()> {
        if self.open_deaths().is_none() {
            return Err(self.out_of_place(msg!("log-stray-follower")));
        }
        seats.iter().try_for_each(|seat| self.dies(seat, Fate::Followed))
    }

    pub(super) fn read_win(&mut self, team: Team) -> Result<()> {
        if self.hour == Hour::Over {
            return Err(self.out_of_place(Message::default()));
        }
        (self.hour, self.history.winner) = (Hour::Over, Some((self.reader.line, team)));
        Ok(())
    }

    /// Play starts where the log ends.
    pub(super) fn set_clock(&mut self) {
        let (position, stages) = (&mut self.reader.position, &self.history.stages);
        let last_day = stages.last().map_or(1, |stage| stage.day.max(1));
        position.day = self.numbering + if self.hour == Hour::Over { last_day } else { self.day };
        position.starts_at_night = self.hour == Hour::Dusk;
        stages.iter().for_each(|it| position.public.close(it.at_night, !it.deaths.is_empty()));
        let last_line = stages.last().map(|stage| stage.line);
        self.history.unfinished = match self.hour {
            Hour::Day => position
                .calls
                .iter()
                .map(|call| call.0)
                .filter(|&it| Some(it) > last_line)
                .collect(),
            Hour::Bodies | Hour::Dusk => Vec::from_iter(last_line),
            Hour::Start | Hour::Over => Vec::new(),
        };
        let has_medium = !position.cast.with_power(Power::Medium).is_empty();
        if position.starts_at_night && has_medium && !position.rules.nightless {
            position.autopsy = stages.last().and_then(Stage::lynched);
        }
    }
}
