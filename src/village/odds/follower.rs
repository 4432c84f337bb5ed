//! The resolver that follows a plan, and draws lots for the rest.

use smallvec::SmallVec;

use super::policy::Policy;
use super::world::World;
use crate::base::Result;
use crate::village::infer::Observation;
use crate::village::model::{Audience, Call, Event, EventKind, Power, Reading, RoleSet, Verb};
use crate::village::orders::{Board, Calling};
use crate::village::rules::{Choice, Moment, Owed, Phase, Public, Resolver, Seat, SeatList};
use crate::village::state::{Band, CountedSeats, Flag, Memory, Tape};

pub struct PlanFollower<'a, 'b> {
    pub policy: &'a mut Policy<'b>,
    pub tape: &'a mut Tape,
    pub world: &'a mut World,
    /// Those of the current phase, if anything needs them.
    pub events: Option<&'a mut Vec<Event>>,
    /// The seats that have just answered a call.
    pub newcomers: SeatList,
    pub moment: Moment,
}

impl PlanFollower<'_, '_> {
    fn board(&self) -> Board {
        self.policy.board(&self.world.seats, self.world.occasion(self.moment.day))
    }

    /// Ends a phase after which the game goes on, and lets the town learn from it.
    #[inline]
    pub fn move_on(&mut self, next: Moment, called_before: RoleSet) -> Result<()> {
        let moment = std::mem::replace(&mut self.moment, next);
        self.world.public.peace &= self.policy.needs.reads.peace;
        let Some(events) = self.events.as_deref_mut() else { return Ok(()) };
        let (World { seats, known, .. }, budget) = (&mut *self.world, self.policy.budget);
        if let Some(knowledge) = &mut self.policy.knowledge {
            events.retain(|event| event.kind.audience() == Audience::Everyone);
            for seat in events.iter().flat_map(|event| [event.by, event.at]).flatten() {
                let classes = || seats.bands.iter().map(|band| band.class as usize);
                let class = seats.bands[seat].class as usize;
                if classes().filter(|&other| other == class).count() > 1 {
                    let new = classes().max().unwrap_or_default() + 1;
                    seats.bands[seat].class = new as u32;
                    *known = knowledge.after_parting(*known, class, new, budget)?;
                }
            }
            let seen = events.iter().map(|it| it.map(|seat| seats.bands[seat].class as usize));
            *known = knowledge.after_seeing(
                *known,
                Observation::new(moment, called_before, seen),
                budget,
            )?;
            if moment.phase == Phase::Reports {
                seats.bands.iter_mut().for_each(|band| band.set(Flag::Unreported, false));
            }
        }
        events.clear();
        Ok(())
    }

    /// Makes the world equal to as many others as it can be.
    #[inline]
    pub fn forget_the_irrelevant(&mut self) -> Result<()> {
        let (needs, World { seats, public, known }) = (&self.policy.needs, &mut *self.world);
        for seer in seats.lookers() {
            if !needs.follows(seats, &seats.bands[seer], public.called) {
                seats.forget_looks(seer);
            }
        }
        let has_news = || seats.bands.iter().any(|band| band.is(Flag::Unreported));
        match &mut self.policy.knowledge {
            None => seats.drop_dead(),
            Some(_) if has_news() || needs.awaits_claimants(seats, public.called) => {}
            Some(_) if seats.bands.iter().all(Band::is_alive) => {}
            Some(knowledge) => {
                *known = knowledge.after_burial(*known, self.policy.budget)?;
                seats.drop_dead();
            }
        }
        if needs.has_twins {
            seats.sort_slots();
        }
        seats.tidy();
        Ok(())
    }

    /// Keeps what the plan can read of a claim, and starts to follow a new fake seer's targets.
    fn note_claim(&mut self, seat: Seat) -> Result<()> {
        let (Policy { position, needs, .. }, seats) = (&*self.policy, &mut self.world.seats);
        self.newcomers.push(seat);
        let band = &mut seats.bands[seat];
        band.set(Flag::Noted, needs.reads.greys);
        if band.looks.is_held() || !needs.may_report(band, self.world.public.called) {
            return Ok(());
        }
        let had_night = self.moment.day > position.day && !position.rules.nightless;
        if (had_night || position.rules.first_white) && !needs.pretenders.contains(band.role) {
            self.policy.late_pretenders = RoleSet::one(band.role);
        } else {
            seats.bands[seat].looks = seats.free_slot()?;
        }
        Ok(())
    }

    /// The answers that `fake` orders give. Each sends one more seat, drawn evenly.
    fn fakes(&mut self, call: &Call) -> Result<Vec<(Seat, RoleSet)>> {
        let (cast, mut answers) = (&self.policy.position.cast, Vec::new());
        for fake in self.policy.orders.fakes(&self.board(), call)?.lines {
            let answer = |band: &Band| fake.answer(call, cast, band.role, band.claim);
            let liar = self.tape.draw_seat(&mut self.world.seats, |seats| {
                let is_free = |&at: &usize| answers.iter().all(|&(taken, _)| taken != at);
                let is_able = |&at: &usize| {
                    fake.by.get(at) == Some(&true) && answer(&seats.bands[at]).is_some()
                };
                Ok((SeatList::from_iter(seats.places().filter(is_free).filter(is_able)), false))
            })?;
            if let Some(liar) = liar {
                answers.extend(answer(&self.world.seats.bands[liar]).map(|claim| (liar, claim)));
                self.policy.orders.mark_used(fake.order);
            }
        }
        Ok(answers)
    }
}

impl Resolver for PlanFollower<'_, '_> {
    type State = CountedSeats;

    #[inline]
    fn state(&mut self) -> &mut CountedSeats {
        &mut self.world.seats
    }

    #[inline]
    fn public(&mut self) -> &mut Public {
        &mut self.world.public
    }

    #[inline(always)]
    fn emit(&mut self, event: Event) -> Result<()> {
        self.events.iter_mut().for_each(|events| events.push(event));
        let (needs, seats) = (&self.policy.needs, &mut self.world.seats);
        seats.apply(event);
        match (event.kind, event.by, event.at) {
            (EventKind::Claimed(_), Some(seat), _) => self.note_claim(seat)?,
            (EventKind::Reported { reading, .. }, _, Some(at)) if seats.bands[at].is_alive() => {
                let band = &mut seats.bands[at];
                let accuses = needs.reads.accused && reading == Reading::Wolf;
                band.set(Flag::Noted, needs.reads.greys);
                band.set(Flag::Accused, accuses || band.is(Flag::Accused));
            }
            (EventKind::Looked { .. }, Some(seer), _)
                if !needs.may_report(&seats.bands[seer], self.world.public.called) =>
            {
                seats.forget_results(seer);
            }
            // Only `suspects` and `proven` listen to mediums.
            (EventKind::Autopsied, _, Some(at)) if self.policy.knowledge.is_some() => {
                seats.bands[at].set(Flag::Autopsied, true);
                seats.bands[at].set(Flag::Unreported, true);
            }
            (EventKind::PowerPlay, ..) => self.policy.defaults.power_play = true,
            _ => {}
        }
        Ok(())
    }

    #[inline]
    fn target(&mut self, choice: Choice) -> Result<Option<Seat>> {
        let occasion = self.world.occasion(self.moment.day);
        let list = |seats: &_| Ok((self.policy.candidates(choice, seats, occasion)?, false));
        self.tape.draw_seat(&mut self.world.seats, list)
    }

    fn is_target(&mut self, choice: Choice, seat: Seat, ruled_out: &[Seat]) -> Result<bool> {
        let occasion = self.world.occasion(self.moment.day);
        self.tape.draw_hit(&self.world.seats, (seat, ruled_out), |seats| {
            let mut places = self.policy.candidates(choice, seats, occasion)?;
            // A healer draws nothing: he saves the victim if that is among his targets.
            places.retain(|at| choice.verb() != Some(Verb::Heal) || *at == seat);
            Ok((places, false))
        })
    }

    #[inline]
    fn lookers(&mut self) -> SeatList {
        self.world.seats.lookers()
    }

    fn night_number(&self) -> Result<u8> {
        let is_dated = self.policy.knowledge.as_ref().is_some_and(|it| it.follows_looks);
        let first_day = if is_dated { self.policy.position.day } else { self.moment.day };
        Memory::night_number(first_day, self.moment.day)
    }

    #[inline]
    fn call(&mut self) -> Result<Option<Call>> {
        if !self.policy.has_calls {
            return Ok(None);
        }
        Ok(match self.policy.orders.call(&self.board(), self.world.public.called)? {
            Calling::Call(call) => Some(call),
            Calling::Open | Calling::Nothing => None,
        })
    }

    /// The honest answer truly, a liar who must pick a part picks evenly, and the rest stay silent.
    fn answers(&mut self, call: &Call) -> Result<Vec<(Seat, RoleSet)>> {
        let mut answers = self.fakes(call)?;
        let (seats, nobody_fakes) = (&mut self.world.seats, answers.is_empty());
        let is_free = |at: &usize| answers.iter().all(|(taken, _)| taken != at);
        for at in seats.places().filter(is_free).collect::<SeatList>() {
            let band = seats.bands[at];
            let legal = call.answers(&self.policy.position.cast, band.role, band.claim);
            if legal[0] == band.claim {
                self.policy.defaults.liars_silent |= legal.len() > 1 && nobody_fakes;
                continue;
            }
            self.policy.defaults.part_drawn |= legal.len() > 1;
            for _ in 0..band.count {
                answers.extend(self.tape.draw_among(&legal).map(|it| (seats.take_one(at), it)));
            }
        }
        self.newcomers.clear();
        Ok(answers)
    }

    #[inline]
    fn speakers(&mut self) -> SeatList {
        if !self.policy.needs.hears_reports {
            return SeatList::new();
        }
        let (cast, hears_mediums) = (&self.policy.position.cast, self.policy.knowledge.is_some());
        self.world.seats.take_all(|band| match cast.power(band.claim) {
            Some(Power::Seer) => band.looks.is_held(),
            Some(Power::Medium) => band.is_alive() && hears_mediums,
            None => false,
        })
    }

    fn owed(&mut self, speaker: Seat, power: Power) -> Result<SmallVec<[Owed; 2]>> {
        let seats = &mut self.world.seats;
        if power == Power::Seer {
            return Ok(seats.untold_looks(speaker));
        }
        let due =
            if self.newcomers.contains(&speaker) { Flag::Autopsied } else { Flag::Unreported };
        let bodies = (0..seats.bands.len()).filter(|&at| seats.bands[at].is(due));
        Ok(bodies.map(|at| Owed { night: 1, target: Some(at) }).collect())
    }

    fn lie(
        &mut self,
        speaker: Seat,
        owed: Owed,
        allowed: &[Reading],
    ) -> Result<(Reading, Option<Seat>)> {
        let ordered = self.policy.orders.report(&self.board(), speaker, allowed)?;
        self.policy.defaults.says_human |= ordered.is_none();
        Ok((ordered.unwrap_or(Reading::Human), owed.target))
    }
}
