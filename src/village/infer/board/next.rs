//! The lines that can come next in a log.
//!
//! The roster suggests them, and the log's own reader and dealer judge them, so no rule is stated twice.

use super::{Seat, open_votes, seats};
use crate::base::{Budget, Result};
use crate::prob::Ratio;
use crate::village::infer::position::History;
use crate::village::infer::{Deals, Position};
use crate::village::model::{
    Assumption, Deed, Effect, Fact, Line, LogEntry, Power, Reading, Report, Role, RoleSet,
    SeatName, Seats, Team, Trait, Verb, Village,
};

/// What one seat can say or suffer next, and each role that he can be supposed to hold.
pub fn next_for_seat(village: &Village, seat: usize, budget: &Budget) -> Result<Vec<Fact>> {
    let log = Log::of(village)?;
    let Some(name) = log.seats.get(seat).and_then(|seat| seat.name.as_ref()) else {
        return Ok(Vec::new());
    };
    let entries = [log.deaths(name), log.claims(seat, name), log.reports(seat, name)].concat();
    let entries = entries.into_iter().chain(log.votes(seat, name)).map(Fact::Log);
    let supposed = log.roles().map(|role| Fact::Is {
        seats: Seats { named: vec![name.clone()], unnamed: 0 },
        negated: false,
        roles: vec![role.clone()],
    });
    log.admitted(entries.chain(supposed), budget)
}

/// The events that name no seat, and the assumptions that the log does not yet make.
pub fn next_for_table(village: &Village, budget: &Budget) -> Result<Vec<Fact>> {
    let log = Log::of(village)?;
    let mut entries = vec![LogEntry::FirstVictim, LogEntry::Lynched(None)];
    entries.extend(log.position.starts_at_night.then_some(LogEntry::Peace));
    let has_votes = !open_votes(&log.position, &log.history).is_empty();
    entries.extend(has_votes.then_some(LogEntry::Revote));
    entries.extend(Team::ALL.map(LogEntry::Wins));
    log.admitted(entries.into_iter().map(Fact::Log).chain(log.assumptions()), budget)
}

struct Log<'a> {
    village: &'a Village,
    position: Position,
    history: History,
    seats: Vec<Seat>,
}

fn with(village: &Village, fact: Fact) -> Village {
    let span = village.lines.last().map(|line| line.span).unwrap_or_default();
    Village { lines: village.lines.iter().cloned().chain([Line { fact, span }]).collect() }
}

impl<'a> Log<'a> {
    fn of(village: &'a Village) -> Result<Self> {
        let position = Position::new(village, &[])?;
        let history = position.history.clone().unwrap_or_default();
        Ok(Self { village, seats: seats(village, &position, &history), position, history })
    }

    fn roles(&self) -> impl Iterator<Item = &Role> + Clone {
        let cast = &self.position.cast;
        Vec::from_iter(cast.dealt().iter()).into_iter().map(|role| &cast[role])
    }

    fn names(&self) -> impl Iterator<Item = (usize, &SeatName)> {
        self.seats.iter().enumerate().filter_map(|(at, seat)| Some((at, seat.name.as_ref()?)))
    }

    fn living_names(&self) -> impl Iterator<Item = (usize, &SeatName)> {
        self.names().filter(|&(at, _)| self.seats[at].is_alive)
    }

    fn admitted(&self, facts: impl Iterator<Item = Fact>, budget: &Budget) -> Result<Vec<Fact>> {
        let mut admitted = Vec::new();
        for fact in facts {
            let village = with(self.village, fact.clone());
            let Ok(after) = Log::of(&village) else { continue };
            budget.spend(100 * village.lines.len())?;
            let can_stand = match &fact {
                Fact::Is { .. } => Deals::any_fits(&after.position, budget)?,
                Fact::Log(entry) if entry.is_toll() => after.can_close(budget)?,
                _ => Deals::may_yet_fit(&after.position, budget)?,
            };
            admitted.extend(can_stand.then_some(fact));
        }
        Ok(admitted)
    }

    /// Whether the last lynch or night fits as it is, or as the game's end, or may with more deaths.
    fn can_close(&self, budget: &Budget) -> Result<bool> {
        if Deals::any_fits(&self.position, budget)? {
            return Ok(true);
        }
        for team in Team::ALL {
            let ended = with(self.village, Fact::Log(LogEntry::Wins(team)));
            if let Ok(position) = Position::new(&ended, &[])
                && Deals::any_fits(&position, budget)?
            {
                return Ok(true);
            }
        }
        let goes_on = |entry| Position::new(&with(self.village, Fact::Log(entry)), &[]).is_ok();
        let mut further = self.living_names().take(1).flat_map(|(_, it)| self.further_deaths(it));
        Ok(further.any(goes_on) && Deals::may_yet_fit(&self.position, budget)?)
    }

    fn deaths(&self, name: &SeatName) -> Vec<LogEntry> {
        let mut entries = vec![LogEntry::Lynched(Some(name.clone()))];
        let further = self.further_deaths(name);
        let body = LogEntry::Died(vec![name.clone()]);
        let is_first_body = self.position.starts_at_night || self.history.stages.is_empty();
        entries.extend(is_first_body.then_some(body));
        [entries, further].concat()
    }

    /// The ways in which the roster lets one more seat die in the last lynch or night.
    fn further_deaths(&self, name: &SeatName) -> Vec<LogEntry> {
        let cast = &self.position.cast;
        let stage = self.history.stages.last();
        let Some(stage) = stage.filter(|it| !it.deaths.is_empty()) else { return Vec::new() };
        let killers = cast.with_trait(Trait::Avenges)
            | cast.with_trait(Trait::DiesInspected)
            | cast.with_effect(Effect::Kill)
            | cast.with_effect(Effect::Poison);
        let (causes, entry) = match stage.at_night {
            true => (killers, LogEntry::Died(vec![name.clone()])),
            false => (cast.with_trait(Trait::Drags), LogEntry::Dragged(name.clone())),
        };
        let mut ways = vec![(causes, entry)];
        ways.push((cast.followers(), LogEntry::Followed(vec![name.clone()])));
        for hunter in stage.deaths.iter().filter_map(|death| self.seats[death.0].name.clone()) {
            let shot = LogEntry::Shoots { hunter, target: name.clone() };
            ways.push((cast.with_trait(Trait::Shoots), shot));
        }
        ways.into_iter().filter(|(causes, _)| !causes.is_empty()).map(|way| way.1).collect()
    }

    fn claims(&self, seat: usize, name: &SeatName) -> Vec<LogEntry> {
        let (seats, standing) = (|| vec![name.clone()], &self.seats[seat].claim);
        let callable = || self.roles().filter(|role| role.can_be_claimed());
        let plain = self.roles().find(|role| role.has(Trait::Plain));
        let wolf = self.roles().find(|role| role.is_wolf());
        let singles = callable().chain(plain).chain(wolf).map(|role| vec![role.clone()]);
        // A joint claimant can report no results, so only roles that have none are claimed so.
        let joinable = callable().filter(|it| it.power().is_none() && !it.has(Trait::Provable));
        let pairs = joinable.clone().enumerate().flat_map(|(at, first)| {
            joinable.clone().skip(at + 1).map(|second| vec![first.clone(), second.clone()])
        });
        let claims = singles.chain(pairs).filter(|roles| roles != standing);
        let denials = callable().filter(|_| standing.is_empty());
        let mut entries =
            Vec::from_iter(claims.map(|roles| LogEntry::Claims { seats: seats(), roles }));
        entries
            .extend(denials.map(|it| LogEntry::Denies { seats: seats(), roles: vec![it.clone()] }));
        entries.extend((!standing.is_empty()).then(|| LogEntry::Retracts(seats())));
        entries
    }

    fn reports(&self, seat: usize, name: &SeatName) -> Vec<LogEntry> {
        let cast = &self.position.cast;
        let claim = self.position.cohorts.get(seat).map_or(RoleSet::EMPTY, |cohort| cohort.claim);
        let is_found = |target: usize| {
            let mut own = self.history.reports.iter().filter(|told| told.by == seat);
            own.any(|told| matches!(told.deed, Deed::Found(_)) && told.target == Some(target))
        };
        let was_lynched = |at| self.history.stages.iter().any(|it| it.lynched() == Some(at));
        let mut reports = Vec::new();
        for (at, target) in self.names() {
            let is_news = at != seat && !is_found(at);
            let readings = match cast.power(claim) {
                Some(Power::Medium) if !was_lynched(at) => &[][..],
                Some(_) => &[Reading::Human, Reading::Wolf],
                None => &[Reading::Human],
            };
            let findings = readings.iter().filter(|_| is_news).map(|&it| Deed::Found(it));
            let verbs = [Verb::Protect, Verb::Block, Verb::Kill].into_iter().filter(|&verb| {
                let may_aim =
                    at != seat || (verb == Verb::Protect && self.position.rules.self_guard);
                may_aim && claim.meets(cast.able_to(verb))
            });
            let deeds = findings.chain(verbs.map(Deed::Aimed));
            reports.extend(deeds.map(|deed| (deed, Some(target.clone()))));
        }
        if !cast.with_effect(Effect::Block).is_empty() {
            reports.push((Deed::Found(Reading::Nothing), None));
        }
        let entry = |(deed, target)| LogEntry::Reports {
            seats: vec![name.clone()],
            reports: vec![Report { night: None, deed, target }],
        };
        // The reader takes a line that only repeats his reports as a recap.
        let is_new = |entry: &LogEntry| {
            let after = Position::new(&with(self.village, Fact::Log(entry.clone())), &[]);
            let history = after.ok().and_then(|position| position.history);
            history.is_some_and(|it| it.reports.len() > self.history.reports.len())
        };
        reports.into_iter().map(entry).filter(is_new).collect()
    }

    fn votes(&self, seat: usize, name: &SeatName) -> Vec<LogEntry> {
        let cast = open_votes(&self.position, &self.history);
        let others =
            self.living_names().filter(|&(at, _)| at != seat && !cast.contains(&(seat, at)));
        others
            .map(|(_, target)| LogEntry::Votes {
                seats: vec![name.clone()],
                target: target.clone(),
            })
            .collect()
    }

    fn assumptions(&self) -> Vec<Fact> {
        let half = || Ratio::ONE / Ratio::from(2);
        let fakes = self.roles().filter(|role| role.has(Trait::Lies));
        let fakes =
            fakes.map(|role| Assumption::Fakes { role: role.clone(), claim: None, chance: half() });
        let others = [
            Assumption::FakesFindWolf(half()),
            Assumption::Bussing(half()),
            Assumption::RandomNights,
        ];
        let assumed = fakes.chain(others).map(|it| Fact::Log(LogEntry::Assume(it)));
        let claimed = self.roles().filter(|role| {
            role.can_be_claimed() && self.seats.iter().any(|seat| seat.claim.contains(role))
        });
        let hiding = claimed.clone().map(|role| Fact::MayHide(vec![role.clone()]));
        let faked = claimed.filter(|role| role.has(Trait::Provable));
        let faked = faked.map(|role| Fact::Log(LogEntry::MayBeFaked(vec![role.clone()])));
        let is_made = |fact: &Fact| self.village.lines.iter().any(|it| covers(&it.fact, fact));
        assumed.chain(hiding).chain(faked).filter(|fact| !is_made(fact)).collect()
    }
}

/// Whether a line already says what another would, whatever their numbers.
fn covers(made: &Fact, offered: &Fact) -> bool {
    use LogEntry::{Assume, MayBeFaked};
    match (made, offered) {
        (Fact::MayHide(made), Fact::MayHide(offered))
        | (Fact::Log(MayBeFaked(made)), Fact::Log(MayBeFaked(offered))) => {
            offered.iter().all(|role| made.contains(role))
        }
        (Fact::Log(Assume(first)), Fact::Log(Assume(second))) => {
            let is_same_kind = std::mem::discriminant(first) == std::mem::discriminant(second);
            is_same_kind && made.roles() == offered.roles()
        }
        _ => false,
    }
}
