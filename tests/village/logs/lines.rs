//! A log as plain data, which displays as wolf source.

use std::fmt::{self, Display, Formatter};

use crate::plain::Set;
use crate::script::{Role, Rule, Team, either};

pub type Seat = usize;

pub const NAMES: [&str; 8] = ["Aki", "Ben", "Chie", "Dai", "Emi", "Fumi", "Gou", "Hana"];

#[derive(Clone, Copy, PartialEq)]
pub enum Report {
    /// Whether the seat is a wolf. A medium may leave the seat out.
    Finds(Option<Seat>, bool),
    Nothing,
    Protected(Seat),
    Blocked(Seat),
    Killed(Seat),
}

/// Those of one lynch or one night.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Deaths {
    /// By day, the lynched seat if there is one.
    pub bodies: Set,
    /// At night, just one more body.
    pub dragged: Option<Seat>,
    /// The shooter and his target.
    pub shot: Option<(Seat, Seat)>,
    pub followed: Set,
}

impl Deaths {
    pub fn all(&self) -> Set {
        let taken = self.dragged.into_iter().chain(self.shot.map(|(_, target)| target));
        self.bodies | self.followed | taken.collect()
    }
}

#[derive(Clone)]
pub enum Line {
    Claims(Seat, Vec<Role>),
    Denies(Seat, Role),
    Retracts(Seat),
    /// All of a seat's undated reports of one day, on one line or on a line each.
    Reports {
        seat: Seat,
        reports: Vec<Report>,
        apart: bool,
    },
    Dated {
        seat: Seat,
        report: Report,
        night: usize,
    },
    Votes(Seat, Seat),
    Revote,
    Day(usize),
    Lynch(Deaths),
    Night(Deaths),
    Wins(Team),
    Is {
        seat: Seat,
        roles: Vec<Role>,
        holds: bool,
    },
    MayHide(Role),
    MayBeFaked(Role),
    Suspect(Seat, u8),
    AssumeFakes {
        role: Role,
        claim: Option<Role>,
        percent: u8,
    },
    AssumeBlacks(u8),
    AssumeBussing(u8),
    AssumeRandomNights,
}

#[derive(Clone)]
pub struct Log {
    /// One role for each seat, with copies side by side.
    pub roster: Vec<Role>,
    pub rules: Vec<Rule>,
    pub has_seats_line: bool,
    /// He has no name, so no line but that of night 0 speaks of him.
    pub first_victim: Set,
    pub lines: Vec<Line>,
}

pub fn names(seats: Set) -> String {
    Vec::from_iter(seats.iter().map(|seat| NAMES[seat])).join(", ")
}

impl Report {
    pub fn target(self) -> Option<Seat> {
        match self {
            Report::Finds(seat, _) => seat,
            Report::Nothing => None,
            Report::Protected(seat) | Report::Blocked(seat) | Report::Killed(seat) => Some(seat),
        }
    }

    fn verb(self) -> &'static str {
        match self {
            Report::Finds(..) | Report::Nothing => "finds",
            Report::Protected(_) => "protected",
            Report::Blocked(_) => "blocked",
            Report::Killed(_) => "killed",
        }
    }
}

/// Each verb stands once for a run of reports, as in `finds Aki wolf, Ben human`.
fn phrase(reports: &[Report]) -> String {
    let object = |report: &Report| {
        let result = match report {
            Report::Finds(_, wolf) => Some(if *wolf { "wolf" } else { "human" }),
            Report::Nothing => Some("nothing"),
            _ => None,
        };
        Vec::from_iter(report.target().map(|seat| NAMES[seat]).into_iter().chain(result)).join(" ")
    };
    let run = |run: &[Report]| {
        format!("{} {}", run[0].verb(), Vec::from_iter(run.iter().map(object)).join(", "))
    };
    Vec::from_iter(reports.chunk_by(|a, b| a.verb() == b.verb()).map(run)).join(", ")
}

impl Log {
    pub fn has(&self, rule: Rule) -> bool {
        self.rules.contains(&rule)
    }

    pub fn everyone(&self) -> Set {
        (0..self.roster.len()).collect()
    }

    /// The `roster` line and the `rules` lines.
    pub fn heading(&self) -> Vec<String> {
        let copies =
            self.roster.chunk_by(Role::eq).map(|it| format!("{} {}", it.len(), it[0].name));
        let rules = self.rules.iter().map(|rule| format!("rules {}", rule.word()));
        [format!("roster {}", Vec::from_iter(copies).join(", "))].into_iter().chain(rules).collect()
    }

    fn death_lines(&self, deaths: &Deaths, verb: &str, if_none: &str) -> String {
        let named = deaths.bodies - self.first_victim;
        let lines = [
            deaths.bodies.is_empty().then(|| if_none.into()),
            (named != deaths.bodies).then(|| "first victim".into()),
            (!named.is_empty()).then(|| format!("{verb} {}", names(named))),
            deaths.dragged.map(|seat| format!("dragged {}", NAMES[seat])),
            deaths.shot.map(|(seat, target)| format!("{} shoots {}", NAMES[seat], NAMES[target])),
            (!deaths.followed.is_empty()).then(|| format!("followed {}", names(deaths.followed))),
        ];
        Vec::from_iter(lines.into_iter().flatten()).join("; ")
    }

    fn source(&self, line: &Line) -> String {
        let says = |seat: &Seat, words: String| format!("{} {words}", NAMES[*seat]);
        match line {
            Line::Claims(seat, roles) => says(seat, format!("claims {}", either(roles))),
            Line::Denies(seat, role) => says(seat, format!("denies {}", role.name)),
            Line::Retracts(seat) => says(seat, "retracts".into()),
            Line::Reports { seat, reports, apart } => {
                let lines = reports.chunks(if *apart { 1 } else { reports.len() });
                Vec::from_iter(lines.map(|line| says(seat, phrase(line)))).join("; ")
            }
            Line::Dated { seat, report, night } => {
                says(seat, format!("{} on night {night}", phrase(&[*report])))
            }
            Line::Votes(seat, target) => says(seat, format!("votes {}", NAMES[*target])),
            Line::Revote => "revote".into(),
            Line::Day(day) => format!("day {day}"),
            Line::Lynch(deaths) => self.death_lines(deaths, "lynched", "no lynch"),
            Line::Night(deaths) => self.death_lines(deaths, "died", "peace"),
            Line::Wins(Team::Town) => "town wins".into(),
            Line::Wins(team) => format!("{} win", team.word()),
            Line::Is { seat, roles, holds } => {
                says(seat, format!("is {}{}", if *holds { "" } else { "not " }, either(roles)))
            }
            Line::MayHide(role) => format!("{} may hide", role.name),
            Line::MayBeFaked(role) => format!("{} may be faked", role.name),
            Line::Suspect(seat, times) => format!("suspect {} {times}", NAMES[*seat]),
            Line::AssumeFakes { role, claim, percent } => {
                let claim = claim.as_ref().map_or("", |claim| &claim.name);
                format!("assume {} fakes {claim} {percent}%", role.name)
            }
            Line::AssumeBlacks(percent) => format!("assume fakes find wolf {percent}%"),
            Line::AssumeBussing(percent) => format!("assume bussing {percent}%"),
            Line::AssumeRandomNights => "assume random nights".into(),
        }
    }
}

/// Defines itself as `v`.
impl Display for Log {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut lines = self.heading();
        let seats = names(self.everyone() - self.first_victim);
        lines.extend(self.has_seats_line.then(|| format!("seats {seats}")));
        lines.extend(self.lines.iter().map(|line| self.source(line)));
        writeln!(out, "let v = village log {{\n  {}\n}}", lines.join("\n  "))
    }
}
