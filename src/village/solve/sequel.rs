//! Moves a scene on once an event has happened.

use super::marks::{Kind, Mark, Marks, Seat};
use super::referee::Referee;
use super::scene::{Phase, Record, Scene, groups};
use crate::base::Result;
use crate::village::knowledge::Event;
use crate::village::rules::{Night, Power};

impl Referee<'_> {
    /// The next scene in which anything can happen, once this event has and the game goes on.
    pub fn after(&mut self, before: &Scene, event: &Marks) -> Result<Scene> {
        let mut scene = self.noting(before, event)?;
        let is_armed = event.seats(Kind::Shoots).next().is_some();
        let is_quiet = event.seats(Kind::Died).next().is_none();
        match before.phase {
            Phase::Start if self.starts_at_night => self.dusk(&mut scene),
            Phase::Start => self.open_day(&mut scene),
            Phase::Report | Phase::Answer => {
                let log = scene.log;
                let reports = |record: &&mut Record| self.cast.power(record.claim).is_some();
                scene.seats.iter_mut().filter(reports).for_each(|record| record.told = log);
                self.open_day(&mut scene);
            }
            Phase::Day if !groups(event).is_empty() => scene.phase = Phase::Answer,
            Phase::Day | Phase::Night if is_armed => {
                scene.stalled = false;
                scene.phase = Phase::Shot { at_night: before.phase == Phase::Night };
            }
            Phase::Day => {
                scene.stalled = is_quiet && self.rules.may_pass;
                self.dusk(&mut scene);
            }
            Phase::Shot { at_night: false } => self.dusk(&mut scene),
            Phase::Speak => scene.phase = Phase::Night,
            Phase::Night | Phase::Shot { at_night: true } => {
                scene.stalled &= is_quiet;
                scene.peace = is_quiet && self.reads.peace;
                self.dawn(&mut scene);
            }
        }
        let (was_checked, starts_day) = self.checks(before, event);
        let passed = [was_checked.then_some(Event::GoesOn), starts_day.then_some(Event::DayStarts)];
        self.learn(&mut scene, passed.into_iter().flatten())?;
        self.tidy(&mut scene);
        Ok(scene)
    }

    /// The same moment, with an event entered in the records.
    pub fn noting(&mut self, before: &Scene, event: &Marks) -> Result<Scene> {
        let mut scene = before.clone();
        scene.marks.retain(|mark| {
            !matches!(mark.kind, Kind::Called { .. } | Kind::Shoots | Kind::Ordered(_))
        });
        if before.phase == Phase::Answer {
            scene.called = scene.called | before.call().opened();
        }
        for mark in event.iter() {
            match mark.kind {
                Kind::Called { .. } | Kind::Shoots | Kind::Ordered(_) => scene.marks.add(mark),
                Kind::Claimed(role) => scene.seat_mut(mark.by).claim = before.answer(mark.by, role),
                Kind::Found { wolf, .. } if self.power(&scene, mark.by) == Some(Power::Seer) => {
                    scene.marks.add(Kind::Inspected.by(mark.by, mark.at));
                    scene.seat_mut(mark.at).noted = true;
                    scene.seat_mut(mark.at).accused |= wolf;
                }
                Kind::Lynched
                    if self.may_be_heard(before, Power::Medium) && !self.rules.nightless =>
                {
                    scene.marks.add(Kind::Buried { night: scene.log }.at(mark.at));
                }
                Kind::Died => scene.seat_mut(mark.at).alive = false,
                _ => {}
            }
        }
        if scene.known.is_some() {
            let events = public_events(before, &scene, event);
            self.learn(&mut scene, events)?;
        }
        Ok(scene)
    }

    fn learn(&mut self, scene: &mut Scene, events: impl IntoIterator<Item = Event>) -> Result<()> {
        if let (Some((knowledge, _)), Some(known)) = (&mut self.knowledge, &mut scene.known) {
            for event in events {
                *known = knowledge.after(*known, event, self.budget)?;
            }
        }
        Ok(())
    }

    fn dusk(&self, scene: &mut Scene) {
        match self.rules.night(scene.day) {
            Night::Skipped => self.dawn(scene),
            _ if self.rules.spoken_orders => scene.phase = Phase::Speak,
            _ => scene.phase = Phase::Night,
        }
    }

    fn dawn(&self, scene: &mut Scene) {
        let counts_days = self.reads.day || scene.known.is_some();
        scene.day = if counts_days { scene.day.saturating_add(1) } else { 1 };
        self.open_day(scene);
    }

    fn open_day(&self, scene: &mut Scene) {
        let owes = |seat| self.power(scene, seat).is_some() && scene.seat(seat).told < scene.log;
        scene.phase = if scene.living().any(owes) { Phase::Report } else { Phase::Day };
    }

    /// What a living claimant reports on.
    pub fn power(&self, scene: &Scene, seat: Seat) -> Option<Power> {
        self.cast.power(scene.seat(seat).claim).filter(|_| scene.is_alive(seat))
    }

    /// Whether a call may yet bring out a new claimant with this power.
    fn may_come_out(&self, scene: &Scene, power: Power) -> bool {
        let roles = self.cast.those(|role| role.can_be_claimed() && role.power() == Some(power));
        let is_joint =
            |record: &Record| record.alive && record.claim.len() > 1 && record.claim.meets(roles);
        !(roles - scene.called).is_empty() || scene.seats.iter().any(is_joint)
    }

    pub fn may_be_heard(&self, scene: &Scene, power: Power) -> bool {
        self.may_come_out(scene, power)
            || scene.all().any(|seat| self.power(scene, seat) == Some(power))
    }

    /// Forgets what can no longer matter, so that more histories share a scene.
    fn tidy(&self, scene: &mut Scene) {
        let is_gone = |power| scene.phase == Phase::Day && !self.may_come_out(scene, power);
        let (no_seers, no_mediums) = (is_gone(Power::Seer), is_gone(Power::Medium));
        let shooter = scene.marks.seats(Kind::Shoots).next();
        for (seat, record) in (0..).zip(&mut scene.seats) {
            record.noted &= self.reads.greys;
            record.accused &= self.reads.accused;
            if !record.alive {
                let cohort = record.cohort.filter(|_| shooter == Some(seat));
                *record = Record { nights: record.nights, cohort, ..Record::default() };
            }
            record.nights = if no_seers { 0 } else { record.nights };
            record.told = if no_seers && no_mediums { 0 } else { record.told };
        }
        if no_seers && no_mediums {
            (scene.log, scene.first_white) = (0, false);
        }
        // A seat that was inspected before would be an idle look anyway.
        let keeps_looks = !self.skips_idle_looks(scene);
        let seats = &scene.seats;
        let is_alive = |seat: Seat| seats[usize::from(seat)].alive;
        scene.marks.retain(|mark| match mark.kind {
            Kind::Inspected => {
                keeps_looks
                    && is_alive(mark.by)
                    && (is_alive(mark.at) || seats[usize::from(mark.at)].nights > 0)
            }
            Kind::Offered { .. } => !no_seers && is_alive(mark.by),
            Kind::Buried { .. } => !no_mediums,
            _ => true,
        });
    }
}

/// An event as the reasoning about suspects takes it. `scene` has its claims and deaths entered.
fn public_events(before: &Scene, scene: &Scene, event: &Marks) -> Vec<Event> {
    let seats = |kind| event.seats(kind).map(usize::from);
    let shown = event.iter().filter_map(|mark| match mark.kind {
        Kind::Shown(role) => Some((usize::from(mark.at), role)),
        _ => None,
    });
    let shooter = shown.clone().find(|&(seat, _)| seats(Kind::Shoots).any(|it| it == seat));
    let main = match before.phase {
        Phase::Day => seats(Kind::Lynched).next().map(|seat| {
            let dragged = seats(Kind::Died).find(|&dead| dead != seat);
            Event::Lynch { seat, dragged, shoots: shooter.map(|(_, role)| role) }
        }),
        Phase::Night => {
            Some(Event::Night { day: before.day, dead: seats(Kind::Died).collect(), shooter })
        }
        Phase::Shot { .. } => seats(Kind::Shot).next().map(Event::Shot),
        Phase::Answer => {
            let claimed = event.iter().filter(|mark| matches!(mark.kind, Kind::Claimed(_)));
            let claims = claimed.map(|mark| (mark.by.into(), scene.seat(mark.by).claim)).collect();
            Some(Event::Answers { call: before.call(), claims })
        }
        Phase::Start | Phase::Report | Phase::Speak => None,
    };
    let report = |Mark { kind, by, at }| {
        let Kind::Found { night, wolf } = kind else { return None };
        // With no fox, all that matters of the night is whether it is a first white.
        let night = (night > 0 || !before.first_white).then_some(before.day);
        Some(Event::Report { by: by.into(), target: at.into(), wolf, night })
    };
    let shown = shown.map(|(seat, role)| Event::Shown { seat, role });
    main.into_iter().chain(shown).chain(event.iter().filter_map(report)).collect()
}
