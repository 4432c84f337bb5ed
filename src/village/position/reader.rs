//! Reads a village's lines from the top, and turns each into bounds on the roles of its seats.

use rustc_hash::FxHashMap;

use super::{Cause, Cohort, Death, Finding, LineId, Position, plain_name};
use crate::base::limits::{Limit, SEATS};
use crate::base::{Error, Result};
use crate::prob::Ratio;
use crate::village::cast::RoleSet;
use crate::village::role::excerpt;
use crate::village::rules::Power;
use crate::village::{Fact, Role, SeatName, Seats, Village};

const DAYS: Limit = Limit { most: 1_000_000, what: "days before play starts" };

pub fn read(village: &Village) -> Result<Position> {
    let spans = village.lines.iter().map(|line| line.span).collect();
    let position = Position { day: 1, spans, ..Position::default() };
    let mut reader = Reader { position, ..Reader::default() };
    reader.read_roster(village)?;
    reader.each_line(village, Reader::name_seats)?;
    reader.each_line(village, Reader::read_line)?;
    reader.each_line(village, Reader::read_findings)?;
    reader.each_line(village, Reader::read_protected)?;
    reader.finish()
}

#[derive(Default)]
struct Reader {
    position: Position,
    /// The line being read.
    line: LineId,
    named: FxHashMap<String, usize>,
    unseated: usize,
    deaths: usize,
    /// The line that last changed each cohort's claim.
    claim_lines: FxHashMap<usize, LineId>,
    /// The roles that each claim line is the first to call.
    calls: Vec<(LineId, RoleSet)>,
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
            read(self, &line.fact).map_err(|error| error.at(line.span))
        })
    }

    fn read_roster(&mut self, village: &Village) -> Result<()> {
        let mut rosters = village.lines.iter().enumerate().filter_map(|(id, line)| {
            let Fact::Roster(roles) = &line.fact else { return None };
            Some((id, line.span, roles))
        });
        let (line, span, roles) = rosters.next().ok_or_else(|| {
            Error::mistake("this village has no roster")
                .with_hint("list every role that was dealt, as in `roster 3 villager, seer, wolf`")
        })?;
        if let Some((_, second, _)) = rosters.next() {
            return Err(Error::mistake("this village has two rosters")
                .label(second, "this could add to the first, or replace it")
                .label(span, "the first")
                .with_hint("write one `roster` line with every role that was dealt"));
        }
        for (copies, role) in roles {
            self.position.cast.add(role, *copies).map_err(|error| error.at(span))?;
        }
        self.position.roster_line = line;
        self.unseated = self.position.cast.seats(RoleSet::ANY);
        SEATS.check(self.unseated).map_err(|error| error.at(span))
    }

    /// Seats the named before any others, and adds every role to the cast.
    fn name_seats(&mut self, fact: &Fact) -> Result<()> {
        if let Fact::Is { roles, .. } | Fact::Claims { roles, .. } = fact {
            roles.iter().try_for_each(|role| self.position.cast.add(role, 0).map(drop))?;
        }
        let Some(seats) = fact.seats() else { return Ok(()) };
        let target = if let Fact::Finds { target, .. } = fact { Some(target) } else { None };
        for name in seats.named.iter().chain(target) {
            if !self.named.contains_key(&plain_name(name)) {
                self.take_seats(1)?;
                let cohort = self.add_cohort(Some(name.clone()), 1);
                self.named.insert(plain_name(name), cohort);
            }
        }
        self.take_seats(seats.unnamed)
    }

    fn take_seats(&mut self, count: usize) -> Result<()> {
        self.unseated = self.unseated.checked_sub(count).ok_or_else(|| {
            let seats = self.position.cast.seats(RoleSet::ANY);
            let fact = format!("the facts speak of more seats than the {seats} in the roster");
            self.clash(fact, "no seat is left for this", self.position.roster_line, "the roster")
                .with_hint(
                    "the roster lists the dead too. A number always means new seats: \
                     to speak of a seat twice, give it a name",
                )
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
            Fact::Suspect { seats, weight } => self.read_suspicion(seats, weight)?,
        }
        Ok(())
    }

    fn bound(&mut self, cohort: usize, roles: RoleSet) {
        self.position.cohorts[cohort].bounds.push((self.line, roles));
    }

    fn read_is(&mut self, seats: &Seats, negated: bool, roles: &[Role]) -> Result<()> {
        let cast = &self.position.cast;
        let roles = cast.set_of(roles);
        let is_claim = !negated && roles.only().is_some_and(|role| cast[role].can_be_claimed());
        self.each_cohort(seats, |reader, cohort| {
            reader.position.cohorts[cohort].known = true;
            reader.bound(cohort, if negated { RoleSet::ANY - roles } else { roles });
            if is_claim {
                reader.known_roles.insert(cohort, roles);
                reader.narrow_claim(cohort, roles)?;
            }
            Ok(())
        })
    }

    fn read_claims(&mut self, seats: &Seats, roles: &[Role]) -> Result<()> {
        roles.iter().try_for_each(Role::check_claimable)?;
        let cast = &self.position.cast;
        let claim = cast.set_of(roles);
        let liars = cast.those(|role| role.traits.lies && cast.fakeable(claim));
        self.calls.push((self.line, claim - self.position.called));
        self.position.called = self.position.called | claim;
        self.each_cohort(seats, |reader, cohort| {
            reader.bound(cohort, claim | liars);
            reader.narrow_claim(cohort, claim)
        })
    }

    fn narrow_claim(&mut self, cohort: usize, claim: RoleSet) -> Result<()> {
        let before = self.position.cohorts[cohort].claim;
        let narrowed = if before.is_empty() { claim } else { before & claim };
        if narrowed.is_empty() {
            let [first, second] = [before, claim].map(|c| self.position.cast.claim_phrase(c).en);
            let fact = format!("{} cannot be both {first} and {second}", self.seat(cohort));
            return Err(self
                .clash(fact, &second, self.claim_lines[&cohort], &first)
                .with_hint("claims are never withdrawn; for a joint claim write `guard or cat`"));
        }
        self.position.cohorts[cohort].claim = narrowed;
        self.claim_lines.insert(cohort, self.line);
        Ok(())
    }

    fn read_deaths(&mut self, seats: &Seats, cause: Cause) -> Result<()> {
        if cause != Cause::Lynch {
            // Bites take no wolves, so the win check after the last of them covers the others.
            return self.each_cohort(seats, |reader, cohort| reader.kill(cohort, cause));
        }
        let named = Seats { named: seats.named.clone(), unnamed: 0 };
        let one = Seats { named: Vec::new(), unnamed: 1 };
        let mut in_turn = std::iter::once(&named).chain(std::iter::repeat_n(&one, seats.unnamed));
        in_turn.try_for_each(|seats| self.each_cohort(seats, |it, cohort| it.kill(cohort, cause)))
    }

    fn kill(&mut self, cohort: usize, cause: Cause) -> Result<()> {
        if let Some(first) = self.position.cohorts[cohort].death {
            if cause == Cause::Unknown {
                return Ok(());
            }
            let fact = format!("{} dies twice", self.seat(cohort));
            return Err(self.clash(fact, "dies again", first.line, "dies first"));
        }
        self.position.cohorts[cohort].death =
            Some(Death { cause, line: self.line, turn: self.deaths });
        self.deaths += 1;
        let fitting = self.position.cast.those(|role| match cause {
            Cause::Lynch => role.when_lynched().dies_alone(),
            Cause::Bite => role.may_be_bitten() && role.when_bitten().dies_alone(),
            Cause::Unknown => true,
        });
        self.bound(cohort, fitting);
        Ok(())
    }

    /// Read once the house rules are known.
    fn read_protected(&mut self, fact: &Fact) -> Result<()> {
        let Fact::Protected(seats) = fact else { return Ok(()) };
        let guards = self.position.cast.those(|role| role.traits.protects);
        let cohorts = self.cohorts(seats);
        let refusal = match (self.position.cast.seats(guards), &cohorts[..]) {
            (_, []) => return Ok(()),
            (1, &[cohort]) if self.position.cohorts[cohort].count == 1 => {
                self.protect(cohort, guards);
                return Ok(());
            }
            (0, _) => "nobody was protected, since the roster has no guard",
            (1, _) => "a guard protects only one seat in a night",
            _ => "the roster has several guards, and this does not say whose target it was",
        };
        Err(Error::mistake(refusal).with_hint("`was protected` names one guard's one target"))
    }

    fn protect(&mut self, target: usize, guards: RoleSet) {
        self.position.protected = Some(target);
        if !self.position.rules.may_protect(true, false) {
            self.bound(target, RoleSet::ANY - guards);
        }
        for cohort in self.dead_before_last_night() {
            self.bound(cohort, RoleSet::ANY - guards);
        }
    }

    /// The seats that the lines above this one show to have died before the latest bite in the log.
    fn dead_before_last_night(&self) -> Vec<usize> {
        let deaths = self.position.cohorts.iter().enumerate();
        let deaths = deaths.filter_map(|(cohort, it)| Some((cohort, it.death?)));
        let above: Vec<_> = deaths.filter(|(_, death)| death.line < self.line).collect();
        let bites = above.iter().filter(|(_, death)| death.cause == Cause::Bite);
        let last_bite = bites.map(|(_, death)| death.turn).max();
        let is_earlier = |death: &Death| match death.cause {
            Cause::Unknown => false,
            Cause::Lynch if !self.position.starts_at_night => true,
            Cause::Lynch | Cause::Bite => Some(death.turn) < last_bite,
        };
        above.iter().filter(|(_, death)| is_earlier(death)).map(|(cohort, _)| *cohort).collect()
    }

    fn read_suspicion(&mut self, seats: &Seats, weight: &Ratio) -> Result<()> {
        if *weight < Ratio::ZERO {
            return Err(Error::mistake("a suspicion cannot be negative")
                .with_hint("a weight between 0 and 1, such as 1/2, makes a seat less suspect"));
        }
        let innocent = self.position.cast.those(|role| !role.is_wolf());
        self.each_cohort(seats, |reader, cohort| {
            if weight.is_zero() {
                reader.bound(cohort, innocent);
            } else {
                reader.position.cohorts[cohort].suspicion.push(weight.clone());
            }
            Ok(())
        })
    }

    /// Read last, so that a result may stand above the claim or the death that it belongs to.
    fn read_findings(&mut self, fact: &Fact) -> Result<()> {
        let Fact::Finds { seats, target, wolf } = fact else { return Ok(()) };
        let target = self.named[&plain_name(target)];
        self.each_cohort(seats, |reader, by| {
            let power = reader.power_behind(by, target)?;
            let finding = Finding { by, target, wolf: *wolf, power, line: reader.line };
            reader.position.findings.push(finding);
            let cohort = &mut reader.position.cohorts[target];
            cohort.reported |= power == Power::Seer;
            cohort.accused |= power == Power::Seer && *wolf;
            Ok(())
        })
    }

    fn power_behind(&self, by: usize, target: usize) -> Result<Power> {
        let (speaker, cohorts) = (self.seat(by), &self.position.cohorts);
        let power = self.position.cast.power(cohorts[by].claim).ok_or_else(|| {
            Error::mistake(format!("{speaker} has no results to report")).with_hint(
                "only a named seat that claims seer or medium, and not jointly, reports results",
            )
        })?;
        if by == target {
            return Err(Error::mistake(format!("{speaker} cannot have a result on himself")));
        }
        let maybe_lynched = cohorts[target].death.is_some_and(|death| death.cause != Cause::Bite);
        if power == Power::Medium && !maybe_lynched {
            let target = self.seat(target);
            return Err(Error::mistake(format!("a medium learns nothing of {target}"))
                .with_hint(format!("he learns only of the lynched: add `{target} was lynched`")));
        }
        Ok(power)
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
                position.called = position.called | RoleSet::one(role);
            }
        }
        Ok(position)
    }

    /// A seat that was alive at a call and is no claimant is no honest holder.
    fn bound_the_silent(&mut self) {
        let honest = self.position.cast.those(|role| !role.traits.lies);
        for &(line, roles) in self.calls.iter().filter(|(_, roles)| !roles.is_empty()) {
            for cohort in &mut self.position.cohorts {
                if cohort.death.is_none_or(|death| death.line > line) {
                    cohort.bounds.push((line, RoleSet::ANY - ((roles & honest) - cohort.claim)));
                }
            }
        }
    }

    fn seat(&self, cohort: usize) -> String {
        let name = self.position.cohorts[cohort].name.as_deref();
        name.map_or("an unnamed seat".to_owned(), |name| format!("\"{}\"", excerpt(name)))
    }

    /// An error between the line being read and an earlier one.
    fn clash(&self, fact: String, here: &str, other: LineId, there: &str) -> Error {
        let spans = &self.position.spans;
        Error::mistake(fact).label(spans[self.line], here).label(spans[other], there)
    }
}
