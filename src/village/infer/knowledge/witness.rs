//! The resolver that allows every legal choice, and keeps the runs whose public events were seen.

use smallvec::SmallVec;

use crate::base::Result;
use crate::village::infer::Position;
use crate::village::model::{Audience, Call, Event, EventKind, Power, Reading, RoleSet, Verb};
use crate::village::rules::{
    Choice, Decider, Moment, Owed, Public, Resolver, Seat, SeatList, Sequel, play_phase,
};
use crate::village::state::{CountedSeats, Memory, Tape};

/// What everyone saw of one phase, after which the game went on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Observation {
    pub(super) moment: Moment,
    /// The roles that had been called before it. Only a call needs them.
    called: RoleSet,
    /// Sorted. Each seat is given as a class that has just that one seat.
    pub(super) events: Vec<Event>,
}

impl Observation {
    pub fn new(moment: Moment, called: RoleSet, events: impl IntoIterator<Item = Event>) -> Self {
        let mut events: Vec<_> = events.into_iter().filter(|it| is_telling(it.kind)).collect();
        events.sort_unstable();
        let has_call = events.iter().any(|event| matches!(event.kind, EventKind::Called(_)));
        Self { moment, called: if has_call { called } else { RoleSet::EMPTY }, events }
    }
}

/// To say that one has no result tells no more than to give none.
fn is_telling(kind: EventKind) -> bool {
    kind.audience() == Audience::Everyone
        && !matches!(kind, EventKind::Reported { reading: Reading::Nothing, .. })
}

/// One run of a phase from one seating.
pub struct Witness<'a> {
    pub position: &'a Position,
    /// The roles that may yet be called, whose holders would then give their past results.
    pub callable: RoleSet,
    pub seen: &'a Observation,
    pub tape: &'a mut Tape,
    pub seats: &'a mut CountedSeats,
    pub public: Public,
    /// How many of the events that were seen have happened, or None once another has.
    pub matched: Option<usize>,
}

impl Witness<'_> {
    /// Whether this run shows just what was seen.
    pub fn fits(mut self) -> Result<bool> {
        self.public.called = self.seen.called;
        let sequel = play_phase(self.position.setup(), self.seen.moment, &mut self)?;
        Ok(matches!(sequel, Sequel::Next(_)) && self.matched == Some(self.seen.events.len()))
    }

    fn seat(&self, class: usize) -> Option<Seat> {
        self.seats.bands.iter().position(|band| band.class as usize == class)
    }

    fn seen_by(&self, seat: Seat) -> impl Iterator<Item = &Event> {
        let class = Some(self.seats.bands[seat].class as usize);
        self.seen.events.iter().filter(move |event| event.by == class)
    }

    /// The target of a public choice.
    fn seen_target(&mut self, kind: EventKind) -> Option<Seat> {
        let event = self.seen.events.iter().find(|event| event.kind == kind);
        self.seat(event?.at?)
    }

    /// The legal targets, less some that could not lead to the deaths that were seen.
    fn candidates(
        position: &Position,
        seen: &Observation,
        seats: &CountedSeats,
        choice: Choice,
    ) -> SeatList {
        let (setup, cast) = (position.setup(), &position.cast);
        let dies =
            |&at: &usize| seen.events.contains(&EventKind::Died.at(seats.bands[at].class as usize));
        let must_die = match choice.verb() {
            // A kill that fails shows no more than none, and leaves fewer uses.
            Some(Verb::Kill) => true,
            Some(Verb::Bite) if !seats.has_living(cast.able_to(Verb::Kill)) => {
                let die_unbitten = setup.die_unattacked();
                seats.places().filter(dies).any(|at| !die_unbitten.contains(seats.bands[at].role))
            }
            _ => false,
        };
        let legal = seats.places().filter(|&at| setup.allows(seats, choice, at));
        legal.filter(|at| !must_die || dies(at)).collect()
    }
}

impl Resolver for Witness<'_> {
    type State = CountedSeats;

    fn state(&mut self) -> &mut CountedSeats {
        self.seats
    }

    fn public(&mut self) -> &mut Public {
        &mut self.public
    }

    fn emit(&mut self, event: Event) -> Result<()> {
        if is_telling(event.kind) {
            let shown = event.map(|seat| self.seats.bands[seat].class as usize);
            let was_seen = self.seen.events.binary_search(&shown).is_ok();
            self.matched = self.matched.filter(|_| was_seen).map(|count| count + 1);
        }
        // What a liar says has nothing to do with any looks of his own.
        let is_lie = |by: Seat| !self.seats.bands[by].is_honest();
        if !(matches!(event.kind, EventKind::Reported { .. }) && event.by.is_some_and(is_lie)) {
            self.seats.apply(event);
        }
        if let (EventKind::Looked { .. }, Some(seer)) = (event.kind, event.by) {
            let band = self.seats.bands[seer];
            if band.claim.is_empty() && !self.callable.contains(band.role) {
                self.seats.forget_results(seer);
            }
        }
        Ok(())
    }

    fn target(&mut self, choice: Choice) -> Result<Option<Seat>> {
        Ok(match choice.decider {
            Decider::Player(Verb::Lynch) => self.seen_target(EventKind::Lynched),
            Decider::Player(Verb::Shoot) => self.seen_target(EventKind::Shot),
            Decider::Drag => self.seen_target(EventKind::Dragged),
            _ if self.matched.is_none() => None,
            _ => {
                let list = |seats: &CountedSeats| {
                    Ok((
                        Self::candidates(self.position, self.seen, seats, choice),
                        choice.may_spare,
                    ))
                };
                self.tape.draw_seat(self.seats, list)?
            }
        })
    }

    fn is_target(&mut self, choice: Choice, seat: Seat, ruled_out: &[Seat]) -> Result<bool> {
        self.tape.draw_hit(self.seats, (seat, ruled_out), |seats| {
            Ok((Self::candidates(self.position, self.seen, seats, choice), choice.may_spare))
        })
    }

    fn lookers(&mut self) -> SeatList {
        self.seats.lookers()
    }

    fn night_number(&self) -> Result<u8> {
        Memory::night_number(self.position.day, self.seen.moment.day)
    }

    fn call(&mut self) -> Result<Option<Call>> {
        let groups = self.seen.events.iter().filter_map(|event| match event.kind {
            EventKind::Called(group) => Some(group),
            _ => None,
        });
        let groups: Vec<_> = groups.collect();
        Ok((!groups.is_empty()).then(|| Call::new(&groups, self.seen.called)))
    }

    fn answers(&mut self, call: &Call) -> Result<Vec<(Seat, RoleSet)>> {
        let (mut answers, mut are_legal) = (Vec::new(), true);
        for at in self.seats.places() {
            let band = self.seats.bands[at];
            let claimed = self.seen_by(at).find_map(|event| match event.kind {
                EventKind::Claimed(claim) => Some(claim),
                _ => None,
            });
            let legal = call.answers(&self.position.cast, band.role, band.claim);
            are_legal &= legal.contains(&claimed.unwrap_or(band.claim));
            answers.extend(claimed.map(|claim| (at, claim)));
        }
        self.matched = self.matched.filter(|_| are_legal);
        Ok(answers)
    }

    fn speakers(&mut self) -> SeatList {
        let speaks = |&at: &usize| self.position.cast.power(self.seats.bands[at].claim).is_some();
        self.seats.places().filter(speaks).collect()
    }

    /// Where a seer's looks are not followed, any that he names could have been his.
    fn owed(&mut self, speaker: Seat, _: Power) -> Result<SmallVec<[Owed; 2]>> {
        let band = self.seats.bands[speaker];
        if band.is_honest() && band.looks.is_held() {
            return Ok(self.seats.untold_looks(speaker));
        }
        let owed = self.seen_by(speaker).filter_map(|event| match event.kind {
            EventKind::Reported { night, .. } => Some(Owed { night, target: self.seat(event.at?) }),
            _ => None,
        });
        Ok(owed.collect())
    }

    fn lie(&mut self, speaker: Seat, owed: Owed, _: &[Reading]) -> Result<(Reading, Option<Seat>)> {
        let target = owed.target.map(|at| self.seats.bands[at].class as usize);
        let said = self.seen_by(speaker).find_map(|event| match event.kind {
            EventKind::Reported { night, reading } if (night, event.at) == (owed.night, target) => {
                Some(reading)
            }
            _ => None,
        });
        Ok((said.unwrap_or(Reading::Nothing), owed.target))
    }
}
