//! Gives each report of a claimant its night.

use super::LogReader;
use crate::base::{Error, Result};
use crate::text::msg;
use crate::village::infer::position::{LineId, StandingReport};
use crate::village::model::{Deed, Effect, Power, Reading, Report, Role, Trait, Verb};

/// A claimant has one report of each subject for each night.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Ability(Verb),
    /// Its night is the one after the lynch.
    Autopsy,
    /// It has no night.
    Partner,
}

#[derive(Clone, Copy)]
pub(super) struct Told {
    pub subject: Subject,
    pub night: usize,
    /// As it was typed.
    pub target: Option<usize>,
    pub reading: Option<Reading>,
    pub line: LineId,
    /// The day of an undated report. Others of the same day move it back.
    undated_on: Option<usize>,
}

impl Told {
    fn repeats(&self, earlier: &Told) -> bool {
        let is_same_seat = self.subject == Subject::Autopsy || self.target == earlier.target;
        self.reading == earlier.reading && is_same_seat
    }
}

impl LogReader {
    pub(super) fn read_reports(&mut self, seat: usize, reports: &[Report]) -> Result<()> {
        let mut undated = Vec::new();
        for report in reports {
            let (subject, line) = (self.subject(seat, report)?, self.reader.line);
            let target = report.target.as_ref().map(|name| self.cohort(name)).transpose()?;
            let reading = if let Deed::Found(reading) = report.deed { Some(reading) } else { None };
            let told = Told { subject, night: 0, target, reading, line, undated_on: None };
            match self.own_night(seat, &told, report.night)? {
                Some(night) => self.fix(seat, Told { night, ..told }, report.night.is_some()),
                None => undated.push(Told { undated_on: Some(self.day), ..told }),
            }
        }
        while let Some(subject) = undated.first().map(|told| told.subject) {
            let alike: Vec<_> = undated.extract_if(.., |told| told.subject == subject).collect();
            self.lay_out(seat, subject, &alike)?;
        }
        Ok(())
    }

    pub(super) fn list_reports(&mut self) {
        let stages = &self.history.stages;
        for (&by, speech) in &self.speeches {
            self.history.reports.extend(speech.reports.iter().map(|told| {
                let mut lynches = stages.iter().filter(|it| !it.at_night && it.line < told.line);
                let (night, target) = match told.subject {
                    Subject::Ability(_) => (told.night, told.target),
                    Subject::Autopsy => {
                        let lynch = lynches.find(|it| it.day == told.night);
                        (told.night, lynch.and_then(|it| it.lynched()))
                    }
                    Subject::Partner => (lynches.count(), told.target),
                };
                let deed = match (told.reading, told.subject) {
                    (None, Subject::Ability(verb)) => Deed::Aimed(verb),
                    (reading, _) => Deed::Found(reading.unwrap_or(Reading::Nothing)),
                };
                StandingReport { by, night, deed, target }
            }));
        }
        self.history.reports.sort_by_key(|told| (told.by, told.night));
    }

    /// What the seat's claim makes of this report.
    fn subject(&self, seat: usize, report: &Report) -> Result<Subject> {
        let (cast, speaker) = (&self.reader.position.cast, self.reader.seat(seat));
        let claim = self.speeches.get(&seat).map(|speech| speech.claim).unwrap_or_default();
        let claims = |test: &dyn Fn(&Role) -> bool| {
            claim.meets(cast.those(|it| it.can_be_claimed() && test(it)))
        };
        let reading = match report.deed {
            Deed::Found(reading) => reading,
            Deed::Aimed(verb) if claims(&|it| it.ability(verb).is_some()) => {
                return Ok(Subject::Ability(verb));
            }
            Deed::Aimed(verb) => {
                let shield = claim.iter().find_map(|role| cast[role].ability_with(Effect::Shield));
                let shield = shield.filter(|_| verb == Verb::Protect);
                return shield.map(|it| Subject::Ability(it.verb)).ok_or_else(|| {
                    Error::mistake(msg!("log-deed-without-claim", seat = &speaker))
                        .with_hint(msg!("log-deed-without-claim-hint"))
                });
            }
        };
        let refusal = match (cast.power(claim), reading, report.target.is_some()) {
            (Some(Power::Seer), Reading::Nothing, _) | (Some(Power::Seer), _, true) => {
                return Ok(Subject::Ability(Verb::Inspect));
            }
            (Some(Power::Seer), ..) => msg!("log-look-needs-target", seat = speaker),
            (Some(Power::Medium), Reading::Nothing, _) => msg!("log-medium-finds-nothing"),
            (Some(Power::Medium), ..) => return Ok(Subject::Autopsy),
            _ if claims(&|it| it.power().is_some()) => {
                msg!("log-joint-results", seat = speaker)
            }
            (_, Reading::Human, true)
                if claim.len() == 1 && claims(&|it| it.has(Trait::Provable)) =>
            {
                return Ok(Subject::Partner);
            }
            _ => {
                return Err(Error::mistake(msg!("log-result-without-claim", seat = speaker))
                    .with_hint(msg!("log-result-without-claim-hint")));
            }
        };
        Err(Error::mistake(refusal))
    }

    /// The nights so far that can have a report on this subject.
    fn nights(&self, subject: Subject) -> Vec<usize> {
        let stages = self.history.stages.iter();
        match subject {
            Subject::Autopsy => {
                stages.filter(|it| it.lynched().is_some()).map(|it| it.day).collect()
            }
            _ => {
                let first = (subject == Subject::Ability(Verb::Inspect)).then_some(0);
                let later = stages.filter(|it| it.at_night && it.day > 0).map(|it| it.day);
                first.into_iter().chain(later).collect()
            }
        }
    }

    /// The night that the report itself settles, by its date or by the lynch that it is about.
    fn own_night(&self, seat: usize, told: &Told, date: Option<usize>) -> Result<Option<usize>> {
        let dated = date.map(|date| {
            let night = date.checked_sub(self.numbering);
            night.filter(|it| self.nights(told.subject).contains(it)).ok_or_else(|| {
                Error::mistake(msg!("log-no-such-night", night = date))
                    .with_hint(msg!("log-no-such-night-hint", last = self.day + self.numbering - 1))
            })
        });
        match (told.subject, told.target) {
            (Subject::Partner, target) if target == Some(seat) => {
                Err(Error::mistake(msg!("finds-himself", seat = self.reader.seat(seat))))
            }
            (Subject::Partner, _) => Ok(Some(0)),
            (Subject::Autopsy, Some(target)) => {
                let lynch = self.history.stages.iter().find(|it| it.lynched() == Some(target));
                let dated = dated.transpose()?;
                let day = lynch.map(|it| it.day).filter(|&day| dated.is_none_or(|it| it == day));
                day.map(Some).ok_or_else(|| {
                    Error::mistake(msg!("log-not-lynched", seat = self.reader.seat(target)))
                })
            }
            _ => dated.transpose(),
        }
    }

    fn fix(&mut self, seat: usize, told: Told, replaces: bool) {
        let reports = &mut self.speeches.entry(seat).or_default().reports;
        let is_rival = |it: &Told| (it.subject, it.night) == (told.subject, told.night);
        reports.retain(|it| {
            !(is_rival(it) && (replaces && told.subject != Subject::Partner || told.repeats(it)))
        });
        reports.push(told);
    }

    /// The day's undated reports fill the latest nights that have none.
    fn lay_out(&mut self, seat: usize, subject: Subject, mut new: &[Told]) -> Result<()> {
        let (mut free, today) = (self.nights(subject), Some(self.day));
        let nights = free.len();
        let reports = &mut self.speeches.entry(seat).or_default().reports;
        let mut earlier: Vec<_> =
            reports.iter().filter(|it| it.subject == subject).copied().collect();
        earlier.sort_by_key(|it| it.night);
        let (mut loose, fixed): (Vec<Told>, Vec<Told>) =
            earlier.iter().partition(|it| it.undated_on == today);
        free.retain(|&night| fixed.iter().all(|it| it.night != night));
        let is_recap = loose.len() + new.len() > free.len()
            && earlier.len() <= new.len()
            && new.iter().zip(&earlier).all(|(new, old)| new.repeats(old));
        if is_recap {
            new = &new[earlier.len()..];
        }
        loose.extend(new);
        let Some(first) = free.len().checked_sub(loose.len()) else {
            let (seat, given) = (self.reader.seat(seat), fixed.len() + loose.len());
            let fact = match subject {
                Subject::Autopsy => {
                    msg!("log-too-many-autopsies", seat = seat, given = given, lynches = nights)
                }
                _ => msg!("log-too-many-reports", seat = seat, given = given, nights = nights),
            };
            return Err(Error::mistake(fact).with_hint(msg!("log-too-many-reports-hint")));
        };
        reports.retain(|it| it.subject != subject || it.undated_on != today);
        reports
            .extend(loose.iter().zip(&free[first..]).map(|(told, &night)| Told { night, ..*told }));
        Ok(())
    }
}
