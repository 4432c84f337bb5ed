//! Reads a village's lines from the top, and turns each into bounds on the roles of its seats.

mod claims;
mod deaths;
mod doubts;
mod log;

use rustc_hash::FxHashMap;

use super::{Cause, Cohort, LineId, Position, plain_name};
use crate::base::limits::{Limit, SEATS};
use crate::base::{Error, Result};
use crate::prob::Ratio;
use crate::text::{Message, msg};
use crate::village::model::{Fact, Role, RoleSet, SeatName, Seats, Trait, Village, excerpt};

const DAYS: Limit = Limit { most: 1_000_000, what: msg!("limit-days") };

pub fn read(village: &Village) -> Result<Position> {
    let spans = village.lines.iter().map(|line| line.span).collect();
    let position = Position { day: 1, spans, ..Position::default() };
    let mut reader = Reader { position, ..Reader::default() };
    reader.read_roster(village)?;
    if village.is_log() {
        return log::read(reader, village);
    }
    reader.dates_bites = village.lines.iter().any(|line| matches!(line.fact, Fact::Protected(_)));
    reader.each_line(village, Reader::name_seats)?;
    reader.each_line(village, Reader::read_line)?;
    reader.each_line(village, Reader::read_findings)?;
    reader.each_line(village, Reader::read_protected)?;
    reader.check_roster()?;
    reader.doubt_first_white(village);
    reader.finish()
}

#[derive(Default)]
struct Reader {
    position: Position,
    /// The line being read.
    line: LineId,
    named: FxHashMap<String, usize>,
    lookalikes: doubts::Lookalikes,
    unseated: usize,
    deaths: usize,
    /// The roles whose claims are no call.
    hiding: RoleSet,
    /// Whether it matters which of the bites was the last.
    dates_bites: bool,
    /// The role that each cohort's `is` line gives it outright.
    known_roles: FxHashMap<usize, RoleSet>,
}

impl Reader {
    fn each_line(
        &mut self,
        village: &Village,
        read: fn(&mut Self, &Fact) -> Result<()>,
    ) -> Result<()> {
        village.lines.iter().enumerate().try_for_each(|(id, line)| {
            self.line = id;
            read(self, &line.fact).map_err(|error| self.with_doubt(error.at(line.span)))
        })
    }

    fn read_roster(&mut self, village: &Village) -> Result<()> {
        let mut rosters = village.lines.iter().enumerate().filter_map(|(id, line)| {
            let Fact::Roster(roster) = &line.fact else { return None };
            Some((id, line.span, roster))
        });
        let (line, span, roster) = rosters.next().ok_or_else(|| {
            Error::mistake(msg!("roster-missing")).with_hint(msg!("roster-missing-hint"))
        })?;
        if let Some((_, second, _)) = rosters.next() {
            return Err(Error::mistake(msg!("roster-twice"))
                .label(second, msg!("roster-twice-second"))
                .label(span, msg!("roster-twice-first"))
                .with_hint(msg!("roster-twice-hint")));
        }
        for (copies, role) in &roster.roles {
            self.position.cast.add(role, *copies).map_err(|error| error.at(span))?;
        }
        (self.position.roster_line, self.position.victim_preset) = (line, roster.victim_preset);
        self.unseated = self.position.cast.seats(RoleSet::ANY);
        SEATS.check(self.unseated).map_err(|error| error.at(span))
    }

    /// Refuses a roster that the rules cannot be applied to.
    fn check_roster(&self) -> Result<()> {
        let Position { cast, rules, spans, roster_line, .. } = &self.position;
        let lonely = cast.followers().iter().find(|&role| cast.leaders_of(role).is_empty());
        let refusal = if let Some(follower) = lonely.map(|role| &cast[role]) {
            let (role, leader) =
                (follower.title(), excerpt(follower.leader.as_deref().unwrap_or_default()));
            Error::mistake(msg!("roster-no-leader", role = role, leader = leader))
                .with_hint(msg!("roster-no-leader-hint"))
        } else if rules.wipe_out_side && self.position.setup().sides() == [RoleSet::EMPTY; 2] {
            Error::mistake(msg!("roster-no-side"))
        } else {
            return Ok(());
        };
        Err(refusal.at(spans[*roster_line]))
    }

    /// Seats the named before any others, and adds every role to the cast.
    fn name_seats(&mut self, fact: &Fact) -> Result<()> {
        for role in fact.roles() {
            self.position.cast.add(role, 0)?;
        }
        let Some(seats) = fact.seats() else { return Ok(()) };
        let target = if let Fact::Finds { target, .. } = fact { Some(target) } else { None };
        for name in seats.named.iter().chain(target) {
            self.seat_named(name)?;
        }
        self.take_seats(seats.unnamed)
    }

    /// A new name takes a seat.
    fn seat_named(&mut self, name: &SeatName) -> Result<usize> {
        if let Some(&cohort) = self.named.get(&plain_name(name)) {
            return Ok(cohort);
        }
        self.doubt_name(name);
        self.take_seats(1)?;
        let cohort = self.add_cohort(Some(name.clone()), 1);
        self.named.insert(plain_name(name), cohort);
        Ok(cohort)
    }

    fn take_seats(&mut self, count: usize) -> Result<()> {
        self.unseated = self.unseated.checked_sub(count).ok_or_else(|| {
            let seats = self.position.cast.seats(RoleSet::ANY);
            let fact = msg!("seats-too-many", seats = seats);
            let here = msg!("seats-too-many-here");
            self.clash(fact, here, self.position.roster_line, msg!("label-roster"))
                .with_hint(msg!("seats-too-many-hint"))
        })?;
        Ok(())
    }

    fn add_cohort(&mut self, name: Option<SeatName>, count: usize) -> usize {
        self.position.cohorts.push(Cohort { name, count, ..Cohort::default() });
        self.position.cohorts.len() - 1
    }

    fn cohorts(&mut self, seats: &Seats) -> Vec<usize> {
        let named = seats.named.iter().map(|name| self.named[&plain_name(name)]);
        let mut cohorts = Vec::from_iter(named.collect::<indexmap::IndexSet<_>>());
        if seats.unnamed > 0 {
            cohorts.push(self.add_cohort(None, seats.unnamed));
        }
        cohorts
    }

    fn each_cohort(
        &mut self,
        seats: &Seats,
        mut read: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        self.cohorts(seats).into_iter().try_for_each(|cohort| read(self, cohort))
    }

    fn read_line(&mut self, fact: &Fact) -> Result<()> {
        match fact {
            Fact::Roster(_) | Fact::Finds { .. } | Fact::Protected(_) => {}
            Fact::Day(day) | Fact::Night(day) => {
                DAYS.check(*day)?;
                self.position.day = *day;
                self.position.starts_at_night = matches!(fact, Fact::Night(_));
            }
            Fact::Seats(seats) => self.each_cohort(seats, |_, _| Ok(()))?,
            Fact::Rules(rules) => rules.iter().for_each(|&rule| self.position.rules.adopt(rule)),
            Fact::Is { seats, negated, roles } => self.read_is(seats, *negated, roles)?,
            Fact::Claims { seats, roles } => self.read_claims(seats, roles)?,
            Fact::Lynched(seats) => self.read_deaths(seats, Cause::Lynch)?,
            Fact::Bitten(seats) => self.read_deaths(seats, Cause::Bite)?,
            Fact::Dead(seats) => self.read_deaths(seats, Cause::Unknown)?,
            Fact::Suspect { seats, weight } => {
                let cohorts = self.cohorts(seats);
                self.read_suspicion(&cohorts, weight)?;
            }
            Fact::MayHide(roles) => {
                roles.iter().try_for_each(Role::check_claimable)?;
                self.hiding = self.hiding | self.position.cast.set_of(roles);
            }
            Fact::Log(_) => {
                return Err(Error::mistake(msg!("position-takes-no-log"))
                    .with_hint(msg!("position-takes-no-log-hint")));
            }
        }
        Ok(())
    }

    fn bound(&mut self, cohort: usize, roles: RoleSet) {
        self.position.cohorts[cohort].bounds.push((self.line, roles));
    }

    fn read_suspicion(&mut self, cohorts: &[usize], weight: &Ratio) -> Result<()> {
        if *weight < Ratio::ZERO {
            return Err(Error::mistake(msg!("suspicion-negative"))
                .with_hint(msg!("suspicion-negative-hint")));
        }
        let wolves = self.position.cast.with_trait(Trait::Bites);
        for &cohort in cohorts {
            self.position.cohorts[cohort].is_suspected |= !weight.is_zero();
            self.weigh(cohort, wolves, weight);
        }
        Ok(())
    }

    /// A deal of weight 0 does not fit.
    fn weigh(&mut self, cohort: usize, roles: RoleSet, weight: &Ratio) {
        if weight.is_zero() {
            self.bound(cohort, RoleSet::ANY - roles);
        } else {
            self.position.cohorts[cohort].weights.push((roles, weight.clone()));
        }
    }

    fn finish(mut self) -> Result<Position> {
        if self.unseated > 0 {
            self.add_cohort(None, self.unseated);
        }
        self.bound_the_silent();
        let mut position = self.position;
        for role in position.cast.dealt().iter() {
            let known = self.known_roles.iter().filter(|(_, known)| known.contains(role));
            let known: usize = known.map(|(&cohort, _)| position.cohorts[cohort].count).sum();
            if known >= position.cast.copies(role) {
                position.public.called = position.public.called | RoleSet::one(role);
            }
        }
        Ok(position)
    }

    fn seat(&self, cohort: usize) -> Message {
        match self.position.cohorts[cohort].name.as_deref() {
            Some(name) => Message::verbatim(format!("\"{}\"", excerpt(name))),
            None => msg!("seat-unnamed"),
        }
    }

    /// An error between the line being read and an earlier one.
    fn clash(&self, fact: Message, here: Message, other: LineId, there: Message) -> Error {
        let spans = &self.position.spans;
        Error::mistake(fact).label(spans[self.line], here).label(spans[other], there)
    }
}
