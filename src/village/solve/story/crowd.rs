//! What a story knows the seats as. An unnamed seat goes by its public record, and gets a number
//! once something sets it apart from others with the same record.

use smallvec::SmallVec;

use crate::text::{Message, msg};
use crate::village::infer::{Cohort, Position};
use crate::village::model::{Event, EventKind, Reading, RoleSet};
use crate::village::rules::Sequel;
use crate::village::solve::hidden::HiddenState;
use crate::village::solve::marks::{Mark, Marks, Rename, Seat, moved};
use crate::village::solve::public::PublicState;
use crate::village::solve::recorder::Outcome;
use crate::village::story::{Among, Identity, Narrator, Person, Record, Standing};

/// What has been told of a seat, some of which the solver has forgotten.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Reputation {
    /// Its place in the position, if it has a name.
    named: Option<Seat>,
    /// The roles that an `is` line leaves it.
    known: RoleSet,
    is_suspected: bool,
    /// Whether a seer claimant has called it a wolf, if one has reported on it.
    is_accused: Option<bool>,
    number: Option<u8>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Crowd {
    people: SmallVec<[Reputation; 12]>,
    numbers_given: u8,
    pub day: usize,
}

impl Rename for Crowd {
    fn renamed(&self, to: &[Seat]) -> Self {
        Self { people: moved(&self.people, to), ..*self }
    }
}

impl Crowd {
    pub fn new<'w>(
        position: &Position,
        worlds: impl Iterator<Item = &'w HiddenState> + Clone,
    ) -> Self {
        let reputation = |(seat, cohort): (Seat, &Cohort)| Reputation {
            named: cohort.name.as_ref().map(|_| seat),
            known: worlds.clone().take_while(|_| cohort.known).map(|it| it.role(seat)).collect(),
            is_suspected: cohort.is_suspected,
            is_accused: cohort.reported.then_some(cohort.accused),
            number: None,
        };
        let people = (0..).zip(&position.cohorts).map(reputation).collect();
        Self { people, numbers_given: 0, day: position.day }
    }

    /// Takes in what was said, and gives the seats the numbers that they have at the next node.
    pub fn go_on(&mut self, scene: &PublicState, outcome: &Outcome, seating: &[Seat]) {
        for mark in outcome.event.iter() {
            if let EventKind::Reported {
                reading: reading @ (Reading::Human | Reading::Wolf), ..
            } = mark.kind
            {
                let is_accused = &mut self.people[usize::from(mark.at)].is_accused;
                *is_accused = Some(reading == Reading::Wolf || *is_accused == Some(true));
            }
        }
        if let Sequel::Next(next) = outcome.sequel {
            self.day += next.day - scene.moment.day;
        }
        self.people = moved(&self.people, seating);
    }

    /// The living seats that go by the same words as this one, itself among them.
    pub fn lookalikes(&self, scene: &PublicState, seat: Seat) -> impl Iterator<Item = Seat> {
        let look = |seat: Seat| (self.people[usize::from(seat)], scene.seat(seat).claim);
        scene.living().filter(move |&other| look(other) == look(seat))
    }

    /// The other living seats with the same public record, with a number or without.
    fn kin(&self, scene: &PublicState, seat: Seat) -> impl Iterator<Item = Reputation> {
        let person = |seat: Seat| self.people[usize::from(seat)];
        let look =
            move |seat: Seat| (Reputation { number: None, ..person(seat) }, scene.seat(seat).claim);
        scene.living().filter(move |&other| other != seat && look(other) == look(seat)).map(person)
    }

    /// Gives the seat a number if it could be taken for another.
    pub fn set_apart(&mut self, scene: &PublicState, seat: Seat) {
        let person = self.people[usize::from(seat)];
        if person.named.is_none()
            && person.number.is_none()
            && self.kin(scene, seat).next().is_some()
        {
            self.numbers_given = self.numbers_given.saturating_add(1);
            self.people[usize::from(seat)].number = Some(self.numbers_given);
        }
    }

    /// One seat, with nothing of its role.
    pub fn person(&self, scene: &PublicState, seat: Seat) -> Person {
        let is_only = self.lookalikes(scene, seat).all(|other| other == seat);
        self.among(
            scene,
            seat,
            match (self.people[usize::from(seat)].number, is_only) {
                (Some(number), _) => Among::Number(number),
                (None, true) if self.kin(scene, seat).next().is_some() => Among::Other,
                (None, true) => Among::Only,
                (None, false) => Among::Any,
            },
        )
    }

    /// The seat together with its lookalikes.
    pub fn all_like(&self, scene: &PublicState, seat: Seat) -> Person {
        match self.kin(scene, seat).any(|other| other.number.is_some()) {
            _ if self.lookalikes(scene, seat).count() == 1 => self.person(scene, seat),
            true => self.among(scene, seat, Among::EachOther),
            false => self.among(scene, seat, Among::Each),
        }
    }

    fn among(&self, scene: &PublicState, seat: Seat, among: Among) -> Person {
        let Reputation { named, known, is_suspected, is_accused, .. } =
            self.people[usize::from(seat)];
        let claim = scene.seat(seat).claim;
        let is_only_joint =
            claim.len() > 1 && scene.seats.iter().all(|it| it.claim.len() < 2 || it.claim == claim);
        let (record, is_accused) = match is_accused {
            _ if known.len() == 1 => (Record::Known(known), is_accused),
            _ if is_only_joint => (Record::JointClaimant, is_accused),
            _ if !claim.is_empty() => (Record::Claimant(claim), is_accused),
            _ if !known.is_empty() => (Record::Known(known), is_accused),
            Some(true) => (Record::Accused, None),
            Some(false) => (Record::Cleared, None),
            None => (Record::Grey, None),
        };
        let unnamed = Standing::Unnamed { record, is_accused, is_suspected, among };
        Person {
            standing: named.map_or(unnamed, |at| Standing::Named(at.into())),
            identity: Identity::Untold,
        }
    }

    /// The groups of a call among these events. The parts of a claim that it splits are given as claims.
    pub fn call(scene: &PublicState, event: &Marks) -> Vec<Event<Person>> {
        let told = |mark: Mark| match mark.kind {
            EventKind::Called(part) if part.meets(scene.public.called) => {
                Some(EventKind::Claimed(part).alone())
            }
            EventKind::Called(_) => Some(mark.kind.alone()),
            _ => None,
        };
        event.iter().filter_map(told).collect()
    }

    /// The call, the lynch or the shot among these events.
    pub fn town_move(&self, scene: &PublicState, event: &Marks) -> Vec<Event<Person>> {
        let aimed =
            event.iter().filter(|it| matches!(it.kind, EventKind::Lynched | EventKind::Shot));
        let told = |mark: Mark| {
            Event { by: None, ..mark.event() }.map(|at| self.person(scene, at as Seat))
        };
        Self::call(scene, event).into_iter().chain(aimed.map(told)).collect()
    }

    /// Moves that are alike, each once.
    pub fn moves_in_words(
        &self,
        narrator: Narrator,
        scene: &PublicState,
        alike: &[Marks],
    ) -> Message {
        let mut told = Vec::from_iter(alike.iter().map(|made| self.town_move(scene, made)));
        told.sort();
        told.dedup();
        Message::joined(&msg!("move-or"), told.iter().map(|events| narrator.town_move(events)))
    }
}
