//! How the branch list speaks of seats. An unnamed seat goes by its public record, and gets a number
//! once something sets it apart from others with the same record.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::beats::Moment;
use crate::base::Phrase;
use crate::village::cast::{RoleId, RoleSet};
use crate::village::notes::listed;
use crate::village::position::{Cohort, Position};
use crate::village::solve::marks::{Kind, Marks, Rename, Seat, moved};
use crate::village::solve::node::Node;
use crate::village::solve::scene::{Phase, Scene, groups};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Person {
    /// Its place in the position, if it has a name.
    named: Option<Seat>,
    /// The roles that an `is` line leaves it.
    known: RoleSet,
    suspected: bool,
    /// Whether a seer claimant has called it a wolf, if one has reported on it.
    accused: Option<bool>,
    number: Option<u8>,
}

#[derive(Clone)]
pub struct Crowd<'a> {
    position: &'a Position,
    people: SmallVec<[Person; 12]>,
    numbers_given: u8,
    pub day: usize,
}

impl PartialEq for Crowd<'_> {
    fn eq(&self, other: &Self) -> bool {
        (&self.people, self.numbers_given, self.day)
            == (&other.people, other.numbers_given, other.day)
    }
}

impl Eq for Crowd<'_> {}

impl Hash for Crowd<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.people.hash(state);
    }
}

impl Rename for Crowd<'_> {
    fn renamed(&self, to: &[Seat]) -> Self {
        Self { people: moved(&self.people, to), ..*self }
    }
}

/// Fills each `{}` of both templates with the next of `parts`.
pub fn say(en: &str, ja: &str, parts: &[&Phrase]) -> Phrase {
    let fill = |template: &str, part: fn(&Phrase) -> &str| {
        let parts = parts.iter().map(|it| part(it)).chain(std::iter::repeat(""));
        template.split("{}").zip(parts).flat_map(|(text, part)| [text, part]).collect::<String>()
    };
    Phrase::new(fill(en, |it| &it.en), fill(ja, |it| &it.ja))
}

/// "the guard" if it is the only one, and otherwise "a wolf".
fn with_article(noun: Phrase, is_only: bool) -> Phrase {
    let any = if noun.en.starts_with(['a', 'e', 'i', 'o', 'u']) { "an {}" } else { "a {}" };
    say(if is_only { "the {}" } else { any }, "{}", &[&noun])
}

impl<'a> Crowd<'a> {
    pub fn new(position: &'a Position, first: &Node) -> Self {
        let person = |(seat, cohort): (Seat, &Cohort)| Person {
            named: cohort.name.as_ref().map(|_| seat),
            known: first.worlds.iter().filter(|_| cohort.known).map(|it| it.role(seat)).collect(),
            suspected: !cohort.suspicion.is_empty(),
            accused: cohort.reported.then_some(cohort.accused),
            number: None,
        };
        let people = (0..).zip(&position.cohorts).map(person).collect();
        Self { position, people, numbers_given: 0, day: position.day }
    }

    /// Takes in what was said, and gives the seats the numbers that they have at the next node.
    pub fn go_on(&mut self, moment: &Moment, seating: &[Seat]) {
        for mark in moment.step.event.iter() {
            if let Kind::Found { wolf, .. } = mark.kind {
                let accused = &mut self.people[usize::from(mark.at)].accused;
                *accused = Some(wolf || *accused == Some(true));
            }
        }
        let starts_day = moment.referee.checks(moment.scene, &moment.step.event).1;
        let is_first = moment.scene.phase == Phase::Start && !self.position.starts_at_night;
        self.day = self.day.saturating_add((starts_day && !is_first).into());
        self.people = moved(&self.people, seating);
    }

    /// The living seats that go by the same words as this one, itself among them.
    pub fn lookalikes(&self, scene: &Scene, seat: Seat) -> impl Iterator<Item = Seat> {
        let look = |seat: Seat| (self.people[usize::from(seat)], scene.seat(seat).claim);
        scene.living().filter(move |&other| look(other) == look(seat))
    }

    /// Gives the seat a number if it could be taken for another.
    pub fn set_apart(&mut self, scene: &Scene, seat: Seat) {
        let person = self.people[usize::from(seat)];
        if person.named.is_none() && person.number.is_none() && self.has_kin(scene, seat) {
            self.numbers_given += 1;
            self.people[usize::from(seat)].number = Some(self.numbers_given);
        }
    }

    /// Whether another living seat has the same public record, with a number or without.
    fn has_kin(&self, scene: &Scene, seat: Seat) -> bool {
        let look = |seat: Seat| {
            (Person { number: None, ..self.people[usize::from(seat)] }, scene.seat(seat).claim)
        };
        scene.living().any(|other| other != seat && look(other) == look(seat))
    }

    pub fn has_numbered_kin(&self, scene: &Scene, seat: Seat) -> bool {
        let is_numbered = |other: Seat| self.people[usize::from(other)].number.is_some();
        scene
            .living()
            .any(|other| is_numbered(other) && self.kind(scene, other) == self.kind(scene, seat))
    }

    pub fn seat(&self, scene: &Scene, seat: Seat) -> Phrase {
        let person = self.people[usize::from(seat)];
        if let Some(name) =
            person.named.and_then(|at| self.position.cohorts[usize::from(at)].name.as_ref())
        {
            return say("\"{}\"", "「{}」", &[&Phrase::verbatim(&**name)]);
        }
        let (kind, mut alike) = (self.kind(scene, seat), self.lookalikes(scene, seat));
        match (person.number, alike.all(|other| other == seat)) {
            (Some(number), _) => {
                say("{} #{}", "{}#{}", &[&kind, &Phrase::verbatim(number.to_string())])
            }
            (None, true) if self.has_kin(scene, seat) => say("the other {}", "残りの{}", &[&kind]),
            (None, is_only) => with_article(kind, is_only),
        }
    }

    /// The public record of an unnamed seat, as a noun.
    pub fn kind(&self, scene: &Scene, seat: Seat) -> Phrase {
        let (person, claim, cast) =
            (self.people[usize::from(seat)], scene.seat(seat).claim, &self.position.cast);
        let noun = match person.accused {
            _ if person.known.len() == 1 => {
                say("known {}", "確定{}", &[&cast.claim_phrase(person.known)])
            }
            _ if claim.len() > 1
                && scene.seats.iter().all(|it| it.claim.len() < 2 || it.claim == claim) =>
            {
                Phrase::new("joint claimant", "ギドラCO者")
            }
            _ if !claim.is_empty() => say("{} claimant", "{}CO者", &[&cast.claim_phrase(claim)]),
            _ if !person.known.is_empty() => {
                say("seat known as {}", "{}と分かっている人", &[&cast.claim_phrase(person.known)])
            }
            Some(true) => Phrase::new("accused seat", "黒を出された人"),
            Some(false) => Phrase::new("cleared seat", "白を出された人"),
            None => Phrase::new("grey", "グレー"),
        };
        let noun = match person.accused.filter(|_| !claim.is_empty() || !person.known.is_empty()) {
            Some(true) => say("accused {}", "黒を出された{}", &[&noun]),
            Some(false) => say("cleared {}", "白を出された{}", &[&noun]),
            None => noun,
        };
        if person.suspected { say("suspected {}", "疑われている{}", &[&noun]) } else { noun }
    }

    pub fn role(&self, role: RoleId) -> Phrase {
        with_article(self.position.cast[role].phrase(), self.position.cast.copies(role) == 1)
    }

    fn group(&self, roles: RoleSet) -> Phrase {
        let phrase = self.position.cast.claim_phrase(roles);
        if roles.len() > 1 { say("{} jointly", "{}（ギドラ）", &[&phrase]) } else { phrase }
    }

    /// The call or the lynch in an event of the day.
    pub fn day_move(&self, scene: &Scene, event: &Marks) -> Phrase {
        if let Some(seat) = event.seats(Kind::Lynched).next() {
            return say("lynch {}", "{}を吊る", &[&self.seat(scene, seat)]);
        }
        let named = |is_split: bool, en, ja| {
            let groups = groups(event).into_iter().filter(|it| it.meets(scene.called) == is_split);
            let groups = listed(groups.map(|it| self.group(it)), ", ", "・");
            (!groups.en.is_empty()).then(|| say(en, ja, &[&groups]))
        };
        let calls = [
            named(false, "call {}", "{}のCOを求める"),
            named(true, "split the claims into {}", "ギドラを解除する（{}）"),
        ];
        let calls = listed(calls.into_iter().flatten(), " and ", "、");
        if calls.en.is_empty() { Phrase::new("lynch nobody", "誰も吊らない") } else { calls }
    }
}
