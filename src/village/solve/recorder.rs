//! The resolver that tries every decision in turn, and records whose it was.

use smallvec::SmallVec;

use super::duties::{Duties, Duty};
use super::enumerator::Enumerator;
use super::hidden::{HiddenState, ListedSeats};
use super::marks::{Mark, Marks, NOBODY, Seat, Seats, packed, unpacked};
use super::public::PublicState;
use crate::base::Result;
use crate::game::{Need, Needs};
use crate::prob::Ratio;
use crate::village::model::{Audience, Call, Event, EventKind, Power, Reading, RoleSet, Verb};
use crate::village::rules::{
    Choice, Decider, Owed, Phase, Public, Resolver, SeatList, Sequel, State,
};
use crate::village::state::Tape;

/// One way for one world to go on.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub from: usize,
    /// What the wolves were told before they chose: their plan's draws, and a fake's orders.
    pub drawn: Marks,
    /// What the wolves chose.
    pub reply: Marks,
    /// What the town's secret orders must have been.
    pub needs: Needs,
    pub chance: Ratio,
    /// What everyone sees.
    pub event: Marks,
    pub world: HiddenState,
    pub public: Public,
    pub sequel: Sequel,
}

/// Boxed, since a node may have tens of thousands, which are sorted by event without being copied.
pub type Outcomes = Vec<Box<Outcome>>;

impl Outcome {
    pub fn start(scene: &PublicState, from: usize, world: &HiddenState) -> Self {
        let (drawn, reply, event, needs) = Default::default();
        let (public, sequel) = (scene.public, Sequel::Next(scene.moment));
        Self {
            from,
            drawn,
            reply,
            needs,
            chance: Ratio::ONE,
            event,
            world: world.clone(),
            public,
            sequel,
        }
    }
}

/// One run of one phase.
pub struct Recorder<'a, 'b> {
    pub enumerator: &'a mut Enumerator<'b>,
    pub tape: &'a mut Tape,
    pub seats: ListedSeats<'a>,
    pub outcome: &'a mut Outcome,
    /// The seats among which the town's public move draws.
    targets: &'a [Seat],
    duties: &'a Duties,
    /// The wolves' choices of tonight.
    wolves_aims: Marks,
}

impl<'a, 'b> Recorder<'a, 'b> {
    pub fn new(
        enumerator: &'a mut Enumerator<'b>,
        tape: &'a mut Tape,
        seats: ListedSeats<'a>,
        outcome: &'a mut Outcome,
        (targets, duties): (&'a [Seat], &'a Duties),
    ) -> Self {
        let mut recorder = Self {
            enumerator,
            tape,
            seats,
            outcome,
            targets,
            duties,
            wolves_aims: Marks::default(),
        };
        recorder.settle_wolves();
        recorder
    }

    fn own_duties(&self) -> &'a [Duty] {
        self.duties.by_world.get(self.outcome.from).map_or(&[], Vec::as_slice)
    }

    /// The wolves settle all their moves at dusk. If one waited until the rules asked for it, the
    /// asking would tell them of roles that they cannot see. They hear their plan's draws first.
    fn settle_wolves(&mut self) {
        for is_open in [false, true] {
            for duty in
                self.own_duties().iter().filter(|it| it.is_the_wolves && it.is_open == is_open)
            {
                let at = if is_open {
                    self.tape.decide(&duty.targets)
                } else {
                    self.tape.draw_among(&duty.targets)
                };
                let aim =
                    Mark::new(EventKind::Aimed(duty.key.verb), duty.key.by, at.unwrap_or(NOBODY));
                if is_open { &mut self.outcome.reply } else { &mut self.outcome.drawn }.add(aim);
                self.wolves_aims.add(aim);
            }
        }
        let Some(bite) = Duties::with_verb(self.own_duties(), Verb::Bite).next() else { return };
        let (victim, (biters, is_picked)) = (self.wolves_aim(Verb::Bite, NOBODY), &bite.biters);
        let is_simple = self.enumerator.reductions.only_revenge_needs_biter;
        // Revenge shows the biter, so where nothing else needs him a drawn one can wait for that.
        if victim == NOBODY
            || biters.len() < 2
            || is_simple && !(*is_picked && self.duties.avengers.contains(&victim))
        {
            return;
        }
        let biter =
            if *is_picked { self.tape.decide(biters) } else { self.tape.draw_among(biters) };
        let aim = Mark::new(EventKind::Aimed(Verb::Bite), biter.unwrap_or(NOBODY), victim);
        self.wolves_aims.add(aim);
        match is_picked {
            true => self.outcome.reply.add(aim),
            false => self
                .outcome
                .world
                .marks
                .add(aim.stamped(self.seats.world.next_age().saturating_add(2))),
        }
    }

    fn wolves_aim(&self, verb: Verb, by: Seat) -> Seat {
        self.wolves_aims.target(EventKind::Aimed(verb), by).unwrap_or(NOBODY)
    }

    fn biter(&mut self) -> Option<Seat> {
        let is_bite = |aim: &Mark| aim.kind == EventKind::Aimed(Verb::Bite) && aim.by != NOBODY;
        let settled = self.wolves_aims.iter().find(is_bite).map(|aim| aim.by);
        let bite = Duties::with_verb(self.own_duties(), Verb::Bite).next()?;
        settled.or_else(|| self.tape.draw_among(&bite.biters.0))
    }

    /// `victim` matters only to a healer.
    fn duty(&self, choice: Choice, victim: Seat) -> Option<&'a Duty> {
        let is_meant = |duty: &&Duty| {
            duty.key.by == packed(choice.actor) && [NOBODY, victim].contains(&duty.key.victim)
        };
        Duties::with_verb(self.own_duties(), choice.verb()?).find(is_meant)
    }

    /// The seats among which chance picks, where the town has no secret order to give.
    fn candidates(&self, duty: &Duty) -> Seats {
        let scene = self.seats.scene;
        match (duty.is_open && scene.has_spoken).then(|| duty.key.ordered(&scene.marks)) {
            _ if duty.is_the_wolves => {
                Seats::from_elem(self.wolves_aim(duty.key.verb, duty.key.by), 1)
            }
            Some(ordered) if duty.targets.contains(&ordered) => Seats::from_elem(ordered, 1),
            _ => duty.targets.clone(),
        }
    }

    fn carry_out(&mut self, duty: &Duty) -> Option<Seat> {
        let Some(slot) = duty.slot else { return self.tape.draw_among(&self.candidates(duty)) };
        let offered = &self.duties.slots[usize::from(slot)].targets;
        let ordered = self.tape.decide(offered)?;
        self.need(slot, offered, ordered, true);
        if duty.targets.contains(&ordered) {
            Some(ordered)
        } else {
            self.tape.draw_among(&duty.targets)
        }
    }

    /// Kept in order, and with no more than is news, so that equal needs are equal values.
    fn need(&mut self, slot: u8, offered: &[Seat], target: Seat, chosen: bool) {
        let choice = offered.iter().position(|&at| at == target).unwrap_or_default() as u8;
        self.outcome.needs.retain(|need| need.slot != slot || !chosen);
        self.outcome.needs.push(Need { slot, choice, chosen });
        self.outcome.needs.sort_unstable();
    }

    /// Enters what only its actor knows, in place of what that makes out of date.
    fn keep_secret(&mut self, mark: Mark) {
        let (marks, is_fake) = (&mut self.outcome.world.marks, |by| {
            self.enumerator.pack.contains(self.seats.world.role(by))
        });
        match mark.kind {
            EventKind::Looked { .. } if mark.at != NOBODY || is_fake(mark.by) => marks.add(mark),
            EventKind::Barred => {
                marks.retain(|old| Mark { at: mark.at, ..old } != mark);
                *marks = marks.with((mark.at != NOBODY).then_some(mark));
            }
            EventKind::Spent { verb, uses } => {
                marks.retain(|old| {
                    old != Mark { kind: EventKind::Spent { verb, uses: uses - 1 }, ..mark }
                });
                marks.add(mark);
            }
            _ => {}
        }
    }
}

impl<'a> Resolver for Recorder<'a, '_> {
    type State = ListedSeats<'a>;

    fn state(&mut self) -> &mut ListedSeats<'a> {
        &mut self.seats
    }

    fn public(&mut self) -> &mut Public {
        &mut self.outcome.public
    }

    fn emit(&mut self, event: Event) -> Result<()> {
        match (event.kind, event.at) {
            (EventKind::Died, Some(seat)) => self.seats.bury(seat),
            (EventKind::Armed, seat) => self.seats.armed = seat,
            (EventKind::Shot, _) => self.seats.armed = None,
            (EventKind::Saved(_), _) if self.duties.is_peace_telltale => {
                self.outcome.event.add(event.into())
            }
            (EventKind::Reported { reading: Reading::Nothing, .. }, _)
                if !self.enumerator.may_lack_results() =>
            {
                return Ok(());
            }
            _ => {}
        }
        match event.kind.audience() {
            Audience::Everyone => self.outcome.event.add(event.into()),
            Audience::Actor => self.keep_secret(event.into()),
            Audience::Nobody => {}
        }
        Ok(())
    }

    fn target(&mut self, choice: Choice) -> Result<Option<usize>> {
        let target = match choice.decider {
            Decider::Player(Verb::Lynch | Verb::Shoot) => self.tape.draw_among(self.targets),
            Decider::Player(_) => self.duty(choice, NOBODY).and_then(|duty| self.carry_out(duty)),
            Decider::Biter => self.biter(),
            Decider::Drag | Decider::FirstWhite => {
                let setup = self.enumerator.position.setup();
                let legal = self.seats.places().filter(|&at| setup.allows(&self.seats, choice, at));
                self.tape.draw_among(&Seats::from_iter(legal.map(|at| at as Seat)))
            }
        };
        Ok(target.and_then(unpacked))
    }

    /// The rules ask this only where the legal targets are the same in every world.
    fn is_target(&mut self, choice: Choice, seat: usize, ruled_out: &[usize]) -> Result<bool> {
        let seat = seat as Seat;
        let Some(duty) = self.duty(choice, seat) else { return Ok(false) };
        let mut left = self.candidates(duty);
        left.retain(|at| !ruled_out.contains(&usize::from(*at)));
        if !left.contains(&seat) {
            return Ok(false);
        }
        let Some(slot) = duty.slot else {
            let hit = self.tape.draw(|options| {
                options.add(0, left.len() as u32 - 1);
                options.add(1, 1);
                Ok(())
            })?;
            return Ok(hit == Some(1));
        };
        let is_hit = left.len() == 1 || self.tape.decide(&[false, true]) == Some(true);
        self.need(slot, &duty.targets, seat, is_hit);
        Ok(is_hit)
    }

    /// A fake whose target is left to his coin picks it when he reports, and so does his first white.
    fn lookers(&mut self) -> SeatList {
        let (cast, pack) = (&self.enumerator.position.cast, self.enumerator.pack);
        if self.seats.scene.moment.phase != Phase::Night {
            return self.seats.holders(cast.with_power(Power::Seer) - pack);
        }
        let is_played =
            |duty: &&Duty| duty.is_open || !pack.contains(self.seats.world.role(duty.key.by));
        Duties::with_verb(self.own_duties(), Verb::Inspect)
            .filter(is_played)
            .map(|duty| duty.key.by.into())
            .collect()
    }

    fn night_number(&self) -> Result<u8> {
        Ok(self.seats.scene.tonight)
    }

    fn call(&mut self) -> Result<Option<Call>> {
        Ok(self.seats.scene.call())
    }

    fn answers(&mut self, call: &Call) -> Result<Vec<(usize, RoleSet)>> {
        self.answer_call(call)
    }

    fn speakers(&mut self) -> SeatList {
        let reports =
            |&seat: &usize| self.enumerator.power(self.seats.scene, seat as Seat).is_some();
        self.seats.places().filter(reports).collect()
    }

    fn owed(&mut self, speaker: usize, power: Power) -> Result<SmallVec<[Owed; 2]>> {
        Ok(self.take_results(speaker as Seat, power))
    }

    fn lie(
        &mut self,
        speaker: usize,
        owed: Owed,
        allowed: &[Reading],
    ) -> Result<(Reading, Option<usize>)> {
        self.invent_result(speaker as Seat, owed, allowed)
    }
}
