//! What a log's lines come to: its phases, and what stands of each seat's talk.

use std::collections::BTreeMap;

use super::lines::{Deaths, Line, Log, NAMES, Report, Seat};
use crate::plain::Set;
use crate::script::Role;

/// A lynch or a night, with the seats that were alive before it.
pub struct Phase {
    pub day: usize,
    pub is_night: bool,
    pub alive: Set,
    pub deaths: Deaths,
}

#[derive(Clone, Default)]
pub struct Talk {
    pub claim: Vec<Role>,
    /// Who was alive when the claim was made.
    pub witnesses: Set,
    pub denials: Vec<Role>,
    /// By night. A medium's results all have their targets.
    pub reports: BTreeMap<usize, Report>,
    /// The seats that he named as masons.
    pub partners: Vec<Seat>,
}

/// Whether a claim or a denial of `said` speaks of `role`.
pub fn covers(said: &Role, role: &Role) -> bool {
    said == role || said.plain && role.plain || said.lies && role.lies
}

impl Talk {
    pub fn includes(&self, role: &Role) -> bool {
        self.claim.iter().any(|said| covers(said, role))
    }

    /// Whether his claim is of just one role, and of such a one.
    pub fn is_only(&self, test: impl Fn(&Role) -> bool) -> bool {
        matches!(&self.claim[..], [role] if test(role))
    }
}

pub struct Record {
    pub alive: Set,
    /// How many days have ended.
    pub days: usize,
    pub phases: Vec<Phase>,
    pub talk: [Talk; NAMES.len()],
}

impl Record {
    pub fn of(log: &Log) -> Self {
        let (alive, talk) = (log.everyone(), Default::default());
        let mut record = Self { alive, days: 0, phases: Vec::new(), talk };
        log.lines.iter().for_each(|line| record.read(line));
        record
    }

    pub fn lynched_on(&self, day: usize) -> Option<Seat> {
        self.phases.iter().find(|it| it.day == day && !it.is_night)?.deaths.bodies.only()
    }

    /// The nights so far that a claimant can report on.
    pub fn nights_of(&self, seat: Seat) -> Vec<usize> {
        let talk = &self.talk[seat];
        let first = usize::from(!talk.is_only(|role| role.inspects));
        let is_medium = talk.is_only(|role| role.autopsies);
        (first..=self.days).filter(|&it| !is_medium || self.lynched_on(it).is_some()).collect()
    }

    pub fn open_nights(&self, seat: Seat) -> Vec<usize> {
        let nights = self.nights_of(seat).into_iter();
        nights.filter(|night| !self.talk[seat].reports.contains_key(night)).collect()
    }

    pub fn read(&mut self, line: &Line) {
        match line {
            Line::Claims(seat, roles) => self.claim(*seat, roles),
            Line::Denies(seat, role) => self.talk[*seat].denials.push(role.clone()),
            Line::Retracts(seat) => self.talk[*seat] = Talk::default(),
            Line::Reports { seat, reports, .. } => self.date(*seat, reports),
            Line::Dated { seat, report, night } => self.file(*seat, *report, *night),
            Line::Lynch(deaths) | Line::Night(deaths) => {
                let is_night = matches!(line, Line::Night(_));
                self.days += usize::from(!is_night);
                let (day, alive) = (self.days, self.alive);
                self.phases.push(Phase { day, is_night, alive, deaths: *deaths });
                self.alive = alive - deaths.all();
            }
            _ => {}
        }
    }

    fn claim(&mut self, seat: Seat, roles: &[Role]) {
        let talk = &mut self.talk[seat];
        let changes = !talk.claim.is_empty() && !roles.iter().all(|role| talk.includes(role));
        let was_denied = |role| talk.denials.iter().any(|said| covers(said, role));
        if changes || roles.iter().any(was_denied) {
            *talk = Talk::default();
        }
        if talk.claim.is_empty() {
            talk.witnesses = self.alive;
        }
        talk.claim = roles.to_vec();
    }

    fn date(&mut self, seat: Seat, reports: &[Report]) {
        if self.talk[seat].is_only(|role| role.provable) {
            return self.talk[seat].partners.extend(reports.iter().filter_map(|it| it.target()));
        }
        let open = self.open_nights(seat);
        let recapped = if reports.len() > open.len() { self.talk[seat].reports.len() } else { 0 };
        let is_medium = self.talk[seat].is_only(|role| role.autopsies);
        for (&report, &latest) in reports[recapped..].iter().rev().zip(open.iter().rev()) {
            let body = report.target().filter(|_| is_medium);
            let lynch = (1..=self.days).find(|&day| body.is_some() && self.lynched_on(day) == body);
            self.file(seat, report, lynch.unwrap_or(latest));
        }
    }

    fn file(&mut self, seat: Seat, report: Report, night: usize) {
        let report = match report {
            Report::Finds(None, wolf) => Report::Finds(self.lynched_on(night), wolf),
            _ => report,
        };
        self.talk[seat].reports.insert(night, report);
    }
}
