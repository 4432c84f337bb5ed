//! What the wolves' team may say: its answers to a call, and its fakes' results.

use smallvec::SmallVec;

use super::enumerator::Enumerator;
use super::marks::{Mark, Marks, NOBODY, Seat, Seats, packed, unpacked};
use super::public::{PublicState, REPORTED_ON};
use super::recorder::Recorder;
use crate::base::{Error, Result};
use crate::text::msg;
use crate::village::model::{Call, Effect, EventKind, Order, OrderKind, Power, Reading, RoleSet};
use crate::village::orders::Fakes;
use crate::village::rules::{Choice, Owed, Phase, State};

impl Enumerator<'_> {
    fn has_blockers(&self) -> bool {
        !self.position.cast.with_effect(Effect::Block).is_empty()
    }

    /// Whether a seer claimant who has a target left may still give no result.
    pub fn may_lack_results(&self) -> bool {
        self.has_blockers() || self.orders.has_fakes_skip()
    }

    /// The state with tonight behind it, so that a liar can later invent a result for tonight.
    pub fn logging_night(&mut self, before: &PublicState) -> Result<PublicState> {
        let (mut scene, night) = (before.clone(), before.tonight);
        scene.tonight += 1;
        if !self.may_be_heard(before, Power::Seer) {
            return Ok(scene);
        }
        let board = self.board(before, None);
        for by in before.living() {
            scene.seat_mut(by).nights = night + 1;
            let mut offered = Seats::from_elem(by, 1);
            for rank in 0.. {
                let (look, is_new) =
                    (Choice::look(by.into()), |at| !offered.contains(&(at as Seat)));
                let Some(order) = self.orders.targets(look, &board, is_new)? else { break };
                for at in order.places.into_iter().map(|at| at as Seat) {
                    scene.marks.add(Mark::new(EventKind::Looked { night }, by, at).stamped(rank));
                    offered.push(at);
                }
            }
        }
        Ok(scene)
    }
}

impl Recorder<'_, '_> {
    /// Each `fake` line sends one more seat, drawn evenly. If one does, the others stay silent.
    pub fn answer_call(&mut self, call: &Call) -> Result<Vec<(usize, RoleSet)>> {
        let (cast, seats) = (&self.enumerator.position.cast, self.seats);
        let mut fakes = Fakes::default();
        if self.enumerator.orders.has(|kind| matches!(kind, OrderKind::Fake(_))) {
            let board = self.enumerator.board(seats.scene, Some(seats.world));
            fakes = self.enumerator.orders.fakes(&board, call)?;
        }
        let mut answers = Vec::<(usize, RoleSet)>::new();
        let claim = |(seat, claim): (usize, RoleSet)| {
            Mark::new(EventKind::Claimed(claim), seat as Seat, NOBODY)
        };
        for line in &fakes.lines {
            let free = seats
                .places()
                .filter(|&seat| line.by[seat] && answers.iter().all(|it| it.0 != seat));
            let able = free.filter_map(|seat| {
                Some((seat, line.answer(call, cast, seats.role(seat), seats.claim(seat))?))
            });
            if let Some(sent) = self.tape.draw_among(&Vec::from_iter(able)) {
                self.outcome.drawn.add(claim(sent));
                self.enumerator.orders.mark_used(line.order);
                answers.push(sent);
            }
        }
        let sent = answers.len();
        for seat in seats.places() {
            let legal = call.answers(cast, seats.role(seat), seats.claim(seat));
            let is_silenced = sent > 0 || fakes.silenced.get(seat) == Some(&true);
            if is_silenced && legal[0].is_empty() || answers[..sent].iter().any(|it| it.0 == seat) {
                continue;
            }
            let answer = (seat, self.tape.decide(&legal).unwrap_or_default());
            if legal.len() > 1 {
                self.outcome.reply.add(claim(answer));
            }
            answers.extend((answer.1 != seats.claim(seat)).then_some(answer));
        }
        Ok(answers)
    }

    /// The results that a claimant owes, which are then no longer his secret. A fake learns here
    /// whom he was ordered to inspect.
    pub fn take_results(&mut self, speaker: Seat, power: Power) -> SmallVec<[Owed; 2]> {
        let (scene, world) = (self.seats.scene, self.seats.world);
        let is_his = |mark: Mark| {
            (mark.stamp, mark.by) == (0, speaker) && matches!(mark.kind, EventKind::Looked { .. })
        };
        self.outcome.world.marks.retain(|mark| !is_his(mark));
        if self.enumerator.pack.contains(world.role(speaker)) {
            world
                .marks
                .iter()
                .filter(|&mark| is_his(mark))
                .for_each(|it| self.outcome.drawn.add(it));
        }
        let owed = |night: u8| match power {
            Power::Seer => {
                let target = world.marks.target(EventKind::Looked { night }, speaker);
                Some(Owed { night, target: target.and_then(unpacked) })
            }
            Power::Medium => {
                let body = scene
                    .marks
                    .iter()
                    .find(|it| (it.kind, it.stamp) == (EventKind::Autopsied, night))?;
                Some(Owed { night, target: unpacked(body.at) })
            }
        };
        (scene.seat(speaker).told..scene.tonight).filter_map(owed).collect()
    }

    pub fn invent_result(
        &mut self,
        speaker: Seat,
        owed: Owed,
        allowed: &[Reading],
    ) -> Result<(Reading, Option<usize>)> {
        let (scene, world, night) = (self.seats.scene, self.seats.world, owed.night);
        let targets = match owed.target.map(|at| at as Seat) {
            Some(given) if !has_said(&self.outcome.reply, speaker, given) => {
                Seats::from_elem(given, 1)
            }
            None if world.marks.target(EventKind::Looked { night }, speaker).is_some() => {
                Seats::new()
            }
            _ => inventions(scene, speaker, night, &self.outcome.reply),
        };
        if targets.is_empty() {
            return Ok((Reading::Nothing, None));
        }
        let mut ordered = None;
        if self.enumerator.orders.has(|kind| matches!(kind, OrderKind::Report(_))) {
            let board = self.enumerator.board(scene, Some(world));
            ordered = self.enumerator.orders.report(&board, speaker.into(), allowed)?;
        }
        let ready = self.ready_word(ordered, allowed)?;
        let target = (ready != Reading::Nothing).then(|| self.tape.decide(&targets)).flatten();
        let reported = EventKind::Reported { night, reading: ready };
        self.outcome.reply.add(Mark::new(reported, speaker, packed(target.map(usize::from))));
        Ok((ordered.unwrap_or(ready), target.map(usize::from)))
    }

    /// The result that a liar settles on. When he answers a call, the plan's word may turn on claims
    /// that he has not heard yet. What he settles on must not depend on those, so he then has a
    /// word and a target ready whatever the plan will say.
    fn ready_word(&mut self, ordered: Option<Reading>, allowed: &[Reading]) -> Result<Reading> {
        let may_skip = self.enumerator.has_blockers() && allowed.contains(&Reading::Nothing);
        let open = allowed.iter().copied().filter(|&it| may_skip || it != Reading::Nothing);
        let open: SmallVec<[Reading; 3]> = open.collect();
        let applies =
            |order: &&Order| matches!(order.kind, OrderKind::Report(it) if allowed.contains(&it));
        let orders = || self.enumerator.orders.list().iter().filter(applies);
        let reads_claims = |Order { reads, .. }: &&Order| {
            reads.claimants || reads.greys || reads.needs_knowledge()
        };
        let is_answering = self.seats.scene.moment.phase == Phase::Calls;
        let Some(blind) = orders().find(reads_claims).filter(|_| is_answering) else {
            return Ok(ordered.or_else(|| self.tape.decide(&open)).unwrap_or(Reading::Human));
        };
        if orders().any(|order| !order.has_condition && !order.has_actors) {
            Ok(Reading::Human)
        } else if may_skip {
            Err(Error::mistake(msg!("solve-blind-report"))
                .at(blind.span)
                .with_hint(msg!("solve-blind-report-hint")))
        } else {
            Ok(self.tape.decide(&open).unwrap_or(Reading::Human))
        }
    }
}

fn has_said(said: &Marks, by: Seat, at: Seat) -> bool {
    said.iter().any(|mark| {
        matches!(mark.kind, EventKind::Reported { .. }) && (mark.by, mark.at) == (by, at)
    })
}

/// The seats that a seer's coin could have picked that night, had he made the reports in `said`.
fn inventions(scene: &PublicState, seer: Seat, night: u8, said: &Marks) -> Seats {
    let is_legal = |&at: &Seat| {
        let is_old = scene.marks.has(Mark::new(REPORTED_ON, seer, at));
        scene.seat(at).nights > night && at != seer && !is_old && !has_said(said, seer, at)
    };
    let rank_of = |at: Seat| {
        let offer = Mark::new(EventKind::Looked { night }, seer, at);
        scene.marks.iter().find(|mark| mark.stamped(0) == offer).map_or(u8::MAX, |mark| mark.stamp)
    };
    let first = scene.all().filter(is_legal).map(rank_of).min();
    scene.all().filter(is_legal).filter(|&at| Some(rank_of(at)) == first).collect()
}
