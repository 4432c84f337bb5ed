//! Reads a log: keeps its clock and what each seat stands by, and turns that into a position.

mod claims;
mod clock;
mod reports;
mod testimony;
mod weights;

use rustc_hash::FxHashMap;

use super::Reader;
use crate::base::limits::Limit;
use crate::base::{Error, Result, nearest};
use crate::text::{Joint, Message, msg};
use crate::village::infer::position::{History, LineId, Position, Vote, plain_name};
use crate::village::model::{
    Assumption, Fact, LogEntry, Power, Role, RoleSet, SeatName, Seats, Village, excerpt,
};
use claims::Speech;
use clock::Hour;

const SEATS: Limit = Limit { most: 32, what: msg!("limit-log-seats") };

pub(super) struct LogReader {
    reader: Reader,
    history: History,
    hour: Hour,
    /// From 1, whatever the `day` lines say.
    day: usize,
    /// What the `day` lines add to that.
    numbering: usize,
    round: usize,
    /// The last `seats` line, if any.
    seats_line: Option<LineId>,
    speeches: FxHashMap<usize, Speech>,
    faked: RoleSet,
    assumed: Vec<(LineId, Assumption)>,
}

pub(super) fn read(reader: Reader, village: &Village) -> Result<Position> {
    let roster = reader.position.spans[reader.position.roster_line];
    SEATS.check(reader.unseated).map_err(|error| error.at(roster))?;
    let mut log = LogReader {
        reader,
        history: History::default(),
        hour: Hour::Start,
        day: 1,
        numbering: clock::numbering(village)?,
        round: 1,
        seats_line: None,
        speeches: FxHashMap::default(),
        faked: RoleSet::EMPTY,
        assumed: Vec::new(),
    };
    for read in [LogReader::read_setting, LogReader::read_line] {
        for (id, line) in village.lines.iter().enumerate() {
            log.reader.line = id;
            read(&mut log, &line.fact).map_err(|error| error.at(line.span))?;
        }
    }
    log.reader.check_roster()?;
    log.finish()
}

impl LogReader {
    /// The lines that hold for the whole log, wherever they stand.
    fn read_setting(&mut self, fact: &Fact) -> Result<()> {
        for role in fact.roles() {
            self.reader.position.cast.add(role, 0)?;
        }
        match fact {
            Fact::Rules(_) | Fact::MayHide(_) => self.reader.read_line(fact)?,
            Fact::Log(LogEntry::MayBeFaked(roles)) => self.faked = self.faked | self.set_of(roles),
            Fact::Seats(seats) => {
                for name in named(seats)? {
                    if self.reader.named.contains_key(&plain_name(name)) {
                        return Err(Error::mistake(msg!("log-seat-twice", seat = excerpt(name))));
                    }
                    self.reader.seat_named(name)?;
                }
                self.seats_line = Some(self.reader.line);
            }
            _ => {}
        }
        Ok(())
    }

    fn read_line(&mut self, fact: &Fact) -> Result<()> {
        match fact {
            Fact::Roster(_) | Fact::Rules(_) | Fact::Seats(_) | Fact::MayHide(_) => Ok(()),
            Fact::Is { seats, negated, roles } => {
                let roles = self.reader.roles_held(seats, *negated, roles)?;
                for cohort in self.cohorts(named(seats)?)? {
                    self.reader.bound(cohort, roles);
                }
                Ok(())
            }
            Fact::Suspect { seats, weight } => {
                let cohorts = self.cohorts(named(seats)?)?;
                self.reader.read_suspicion(&cohorts, weight)
            }
            Fact::Log(entry) => self.read_entry(entry),
            _ => {
                Err(Error::mistake(msg!("log-takes-no-fact"))
                    .with_hint(msg!("log-takes-no-fact-hint")))
            }
        }
    }

    fn read_entry(&mut self, entry: &LogEntry) -> Result<()> {
        match entry {
            LogEntry::Start | LogEntry::MayBeFaked(_) => Ok(()),
            LogEntry::Day(day) => self.check_day(*day),
            LogEntry::Claims { seats, roles } => {
                self.each_speaker(seats, |log, seat| log.read_claim(seat, roles))
            }
            LogEntry::Denies { seats, roles } => {
                self.each_speaker(seats, |log, seat| log.read_denial(seat, roles))
            }
            LogEntry::Retracts(seats) => self.each_speaker(seats, Self::retract),
            LogEntry::Reports { seats, reports } => {
                self.each_speaker(seats, |log, seat| log.read_reports(seat, reports))
            }
            LogEntry::Votes { seats, target } => self.each_speaker(seats, |log, by| {
                let (day, round, target) =
                    (log.day + log.numbering, log.round, log.living(target)?);
                log.history.votes.push(Vote { day, round, by, target });
                Ok(())
            }),
            LogEntry::Revote => self.by_day().map(|()| self.round += 1),
            LogEntry::Lynched(seat) => self.read_lynch(seat.as_ref()),
            LogEntry::Dragged(seat) => self.read_drag(seat),
            LogEntry::Shoots { hunter, target } => self.read_shot(hunter, target),
            LogEntry::Followed(seats) => self.read_followers(seats),
            LogEntry::Died(seats) => self.read_bodies(seats),
            LogEntry::FirstVictim => self.read_first_victim(),
            LogEntry::Peace => self.read_peace(),
            LogEntry::Wins(team) => self.read_win(*team),
            LogEntry::Assume(assumption) => self.read_assumption(assumption),
        }
    }

    fn each_speaker(
        &mut self,
        seats: &[SeatName],
        read: impl Fn(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        self.by_day()?;
        for cohort in self.cohorts(seats)? {
            self.check_alive(cohort)?;
            read(self, cohort)?;
        }
        Ok(())
    }

    fn set_of(&self, roles: &[Role]) -> RoleSet {
        self.reader.position.cast.set_of(roles)
    }

    fn cohorts(&mut self, names: &[SeatName]) -> Result<Vec<usize>> {
        let cohorts = names.iter().map(|name| self.cohort(name));
        Ok(cohorts.collect::<Result<indexmap::IndexSet<_>>>()?.into_iter().collect())
    }

    /// With a `seats` line, the start of exactly one name stands for it.
    fn cohort(&mut self, name: &SeatName) -> Result<usize> {
        let typed = plain_name(name);
        if self.seats_line.is_none() || self.reader.named.contains_key(&typed) {
            let hint = msg!("log-seats-too-many-hint");
            return self.reader.seat_named(name).map_err(|error| error.with_hint(hint));
        }
        let names = || self.reader.position.cohorts.iter().filter_map(|it| it.name.as_deref());
        let meant: Vec<_> = names().filter(|it| plain_name(it).starts_with(&typed)).collect();
        let seat = excerpt(name);
        match meant[..] {
            [only] => Ok(self.reader.named[&plain_name(only)]),
            [] => {
                let hint = match nearest(name, names()) {
                    Some(near) => msg!("village-near-name", near = near),
                    None => msg!("log-seats-are", seats = listed(names())),
                };
                Err(Error::mistake(msg!("log-seat-unknown", seat = seat)).with_hint(hint))
            }
            _ => {
                Err(Error::mistake(msg!("log-seat-ambiguous", seat = seat, seats = listed(meant)))
                    .with_hint(msg!("log-seat-ambiguous-hint")))
            }
        }
    }

    fn living(&mut self, name: &SeatName) -> Result<usize> {
        let cohort = self.cohort(name)?;
        self.check_alive(cohort).map(|()| cohort)
    }

    fn check_alive(&self, cohort: usize) -> Result<()> {
        let Some(death) = self.reader.position.cohorts[cohort].death else { return Ok(()) };
        let fact = msg!("log-seat-dead", seat = self.reader.seat(cohort));
        let here = msg!("log-seat-dead-here");
        Err(self.reader.clash(fact, here, death.line, msg!("log-seat-dead-there")))
    }

    /// A `seats` line names them all, once the first victim is out of the way.
    fn check_seats(&self) -> Result<()> {
        let (Reader { position, unseated, .. }, Some(line)) = (&self.reader, self.seats_line)
        else {
            return Ok(());
        };
        let may_be_victim = *unseated == 1 && self.day == 1 && self.hour == Hour::Bodies;
        if *unseated == 0 || self.hour == Hour::Start || may_be_victim {
            return Ok(());
        }
        let (dealt, named) = (position.cast.seats(RoleSet::ANY), self.reader.named.len());
        Err(Error::mistake(msg!("log-seats-too-few", dealt = dealt, named = named))
            .at(position.spans[line])
            .label(position.spans[position.roster_line], msg!("label-roster"))
            .with_hint(msg!("log-seats-too-few-hint")))
    }

    fn finish(mut self) -> Result<Position> {
        self.check_seats()?;
        self.seat_the_rest();
        self.enter_claims();
        self.enter_reports();
        self.enter_assumptions();
        self.set_clock();
        self.list_reports();
        (self.history.numbering, self.history.round) = (self.numbering, self.round);
        let Self { reader: Reader { mut position, .. }, mut history, .. } = self;
        let seers = position.cast.with_power(Power::Seer);
        history.first_white = position.rules.first_white;
        position.rules.first_white &= history.stages.iter().all(|it| it.lynched().is_none())
            && position.cohorts.iter().all(|cohort| !cohort.claim.meets(seers));
        position.history = Some(history);
        Ok(position)
    }

    /// Uses are counted seat by seat, so where they are limited no two seats share a cohort.
    fn seat_the_rest(&mut self) {
        let left = std::mem::take(&mut self.reader.unseated);
        let size = if self.reader.position.cast.deals(Role::has_limit) { 1 } else { left.max(1) };
        for _ in 0..left / size {
            self.reader.add_cohort(None, size);
        }
    }
}

fn named(seats: &Seats) -> Result<&[SeatName]> {
    if seats.unnamed == 0 {
        return Ok(&seats.named);
    }
    Err(Error::mistake(msg!("log-takes-no-count")).with_hint(msg!("log-takes-no-count-hint")))
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> Message {
    Message::list(Joint::Comma, names.into_iter().take(40).map(excerpt).map(Message::verbatim))
}
