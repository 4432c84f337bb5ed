//! Enters public events in a public state, and forgets what can no longer matter.

use super::enumerator::Enumerator;
use super::marks::{Mark, Marks, Seat};
use super::public::{PublicState, REPORTED_ON, SeatRecord};
use crate::base::Result;
use crate::village::infer::Observation;
use crate::village::model::{EventKind, Power, Reading, Role};
use crate::village::rules::{Moment, Phase, Public};

impl Enumerator<'_> {
    /// The next state in which anything can happen, once these events have and the game goes on.
    pub fn after(
        &mut self,
        before: &PublicState,
        event: &Marks,
        next: Moment,
        public: Public,
    ) -> Result<PublicState> {
        let is_answer = before.call().is_some();
        if next == before.moment && !is_answer {
            // An announcement, which the phase has yet to act on.
            let (marks, has_spoken) = (before.marks.with(event.iter()), next.phase == Phase::Night);
            return Ok(PublicState { marks, has_spoken, ..before.clone() });
        }
        let mut scene = self.noting(before, event)?;
        if is_answer || before.moment.phase == Phase::Reports {
            self.note_reports(&mut scene, event)?;
        }
        let counts_days = self.reads.day || scene.known.is_some();
        scene.moment = Moment {
            day: if counts_days || next.day == before.moment.day { next.day } else { 1 },
            ..next
        };
        scene.public = Public { peace: public.peace && self.reads.peace, ..public };
        if next.phase == Phase::Reports && !self.is_report_due(&scene) {
            scene.moment.phase = Phase::AFTER_REPORTS;
        }
        self.tidy(&mut scene);
        Ok(scene)
    }

    /// The same moment, with all the events but reports entered.
    pub fn noting(&mut self, before: &PublicState, event: &Marks) -> Result<PublicState> {
        let mut scene = PublicState { has_spoken: false, ..before.clone() };
        scene.marks.retain(|it| {
            !matches!(it.kind, EventKind::Called(_) | EventKind::Armed | EventKind::Ordered { .. })
        });
        for mark in event.iter() {
            match mark.kind {
                EventKind::Armed => scene.marks.add(mark),
                EventKind::Claimed(claim) => scene.seat_mut(mark.by).claim = claim,
                EventKind::Died => scene.seat_mut(mark.at).alive = false,
                EventKind::Autopsied if self.may_be_heard(before, Power::Medium) => {
                    scene.marks.add(mark.stamped(scene.tonight));
                }
                _ => {}
            }
        }
        // With no call to answer, the day's move was the lynch.
        let phase = match before.moment.phase {
            Phase::Calls if before.call().is_none() => Phase::Lynch,
            Phase::Reports => return Ok(scene),
            phase => phase,
        };
        self.learn(&mut scene, phase, event.iter().filter(|&mark| !is_report(mark)))?;
        Ok(scene)
    }

    fn note_reports(&mut self, scene: &mut PublicState, event: &Marks) -> Result<()> {
        for mark in event.iter() {
            if let EventKind::Reported {
                reading: reading @ (Reading::Human | Reading::Wolf), ..
            } = mark.kind
                && self.power(scene, mark.by) == Some(Power::Seer)
            {
                scene.marks.add(Mark { kind: REPORTED_ON, ..mark });
                scene.seat_mut(mark.at).noted = true;
                scene.seat_mut(mark.at).accused |= reading == Reading::Wolf;
            }
        }
        let claimants =
            scene.seats.iter_mut().filter(|it| self.position.cast.power(it.claim).is_some());
        claimants.for_each(|record| record.told = scene.tonight);
        self.learn(scene, Phase::Reports, event.iter().filter(|&mark| is_report(mark)))
    }

    fn learn(
        &mut self,
        scene: &mut PublicState,
        phase: Phase,
        seen: impl Iterator<Item = Mark>,
    ) -> Result<()> {
        if let (Some((knowledge, _)), Some(known)) = (&mut self.knowledge, &mut scene.known) {
            let seen = Observation::new(
                Moment { phase, ..scene.moment },
                scene.public.called,
                seen.map(Mark::event),
            );
            *known = knowledge.after_seeing(*known, seen, self.budget)?;
        }
        Ok(())
    }

    /// What a living claimant reports on.
    pub fn power(&self, scene: &PublicState, seat: Seat) -> Option<Power> {
        self.position.cast.power(scene.seat(seat).claim).filter(|_| scene.is_alive(seat))
    }

    pub fn is_report_due(&self, scene: &PublicState) -> bool {
        scene
            .living()
            .any(|seat| self.power(scene, seat).is_some() && scene.seat(seat).told < scene.tonight)
    }

    /// Whether a call may yet bring out a new claimant with this power.
    fn may_come_out(&self, scene: &PublicState, power: Power) -> bool {
        let cast = &self.position.cast;
        let roles = cast.with_power(power) & cast.those(Role::can_be_claimed);
        let is_joint = |it: &SeatRecord| it.alive && it.claim.len() > 1 && it.claim.meets(roles);
        !(roles - scene.public.called).is_empty() || scene.seats.iter().any(is_joint)
    }

    pub fn may_be_heard(&self, scene: &PublicState, power: Power) -> bool {
        self.may_come_out(scene, power)
            || scene.all().any(|it| self.power(scene, it) == Some(power))
    }

    /// Lets more histories share a state.
    fn tidy(&self, scene: &mut PublicState) {
        let is_gone =
            |power| scene.moment.phase == Phase::Calls && !self.may_come_out(scene, power);
        let (no_seers, no_mediums) = (is_gone(Power::Seer), is_gone(Power::Medium));
        // What the town knows goes by the true numbers of the nights.
        if no_seers && no_mediums && scene.known.is_none() {
            scene.tonight = 1;
        }
        let hunter = scene.marks.seats(EventKind::Armed).next();
        for (seat, record) in (0..).zip(&mut scene.seats) {
            record.noted &= self.reads.greys;
            record.accused &= self.reads.accused;
            record.nights = if no_seers { 0 } else { record.nights };
            record.told = if no_seers && no_mediums { scene.tonight } else { record.told };
            if !record.alive {
                let cohort = record.cohort.filter(|_| hunter == Some(seat));
                *record = SeatRecord { nights: record.nights, cohort, ..SeatRecord::default() };
            }
        }
        // A seat that was inspected before would be an idle look anyway.
        let keeps_looks = !self.skips_idle_looks(scene);
        let record = |seat: Seat| scene.seats[usize::from(seat)];
        scene.marks.retain(|mark| match mark.kind {
            REPORTED_ON => {
                keeps_looks
                    && record(mark.by).alive
                    && (record(mark.at).alive || record(mark.at).nights > 0)
            }
            EventKind::Looked { .. } => !no_seers && record(mark.by).alive,
            EventKind::Autopsied => !no_mediums,
            _ => true,
        });
    }
}

fn is_report(mark: Mark) -> bool {
    matches!(mark.kind, EventKind::Reported { .. })
}
