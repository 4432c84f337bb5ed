//! The words for what the teams decide, and for what they then see.

use super::{Beat, Narrator, Person, Standing, Topic};
use crate::text::{Joint, Message, msg};
use crate::village::model::{Event, EventKind, Reading, RoleSet, Verb};

impl Topic {
    /// What stands before its words, or is the title of its fork.
    pub(super) fn heading(self) -> Message {
        match self {
            Self::ShownDead => msg!("heading-dead"),
            Self::Whereabouts => msg!("heading-whereabouts"),
            Self::LiarsAnswer => msg!("heading-liars-answer"),
            Self::LiarsReport => msg!("heading-liars-report"),
            Self::WolvesMoves => msg!("heading-wolves"),
            Self::SpokenOrders => msg!("heading-spoken"),
            Self::SecretOrders => msg!("heading-secret"),
            _ => Message::default(),
        }
    }
}

impl Narrator<'_> {
    pub(super) fn decision(self, beat: &Beat) -> Message {
        let each = |words: &dyn Fn(&Event<Person>) -> Message| {
            Message::list(Joint::Comma, beat.events.iter().map(words))
        };
        let both = |event: &Event<Person>| {
            let at = event.at.or(event.by);
            (self.seat(at), at.map(|at| self.identity(at.identity)).unwrap_or_default())
        };
        match beat.topic {
            Topic::Foregone { town_wins: true } => msg!("story-town-will-win"),
            Topic::Foregone { town_wins: false } => msg!("story-wolves-will-win"),
            Topic::TownMove => self.town_move(&beat.events),
            Topic::ShownDead => each(&|event| {
                let (seat, role) = both(event);
                msg!("story-was", seat = seat, role = role)
            }),
            Topic::Whereabouts => each(&|event| {
                let (seat, role) = both(event);
                msg!("story-is", seat = seat, role = role)
            }),
            Topic::Dawn if beat.events.is_empty() => msg!("story-peace"),
            Topic::Dawn => each(&|event| match (event.at.map(|at| at.standing), both(event)) {
                (Some(Standing::Untold), (_, role)) => msg!("story-role-dies", role = role),
                (_, (seat, role)) => msg!("story-seat-dies", seat = seat, role = role),
            }),
            Topic::HonestSpeech if beat.events.is_empty() => msg!("story-no-honest-claim"),
            Topic::LiarsAnswer | Topic::LiarsReport if beat.events.is_empty() => {
                msg!("story-no-fake")
            }
            Topic::LiarsAnswer | Topic::LiarsReport | Topic::HonestSpeech => {
                let goes_on = |a: &Event<Person>, b: &Event<Person>| {
                    a.by == b.by && !matches!(b.kind, EventKind::Claimed(_))
                };
                Message::list(Joint::Comma, beat.events.chunk_by(goes_on).map(|it| self.speech(it)))
            }
            _ if beat.events.is_empty() => msg!("story-no-orders"),
            _ => each(&|event| self.night_move(event)),
        }
    }

    fn seat(self, person: Option<Person>) -> Message {
        person.map_or(msg!("seat-nobody"), |it| self.standing(it.standing))
    }

    /// A lynch, a shot or a call. The parts into which a call splits a claim are given as claims.
    pub fn town_move(self, events: &[Event<Person>]) -> Message {
        let groups = |is_split: bool| {
            let named = events.iter().filter_map(|event| match event.kind {
                EventKind::Called(group) if !is_split => Some(self.group(group)),
                EventKind::Claimed(group) if is_split => Some(self.group(group)),
                _ => None,
            });
            Some(Message::joined(&msg!("move-groups"), named)).filter(|it| !it.is_empty())
        };
        match events.first().map(|event| (event.kind, event.at)) {
            Some((EventKind::Shot, at)) => msg!("move-shoot", seat = self.seat(at)),
            Some((EventKind::Lynched, at @ Some(_))) => msg!("move-lynch", seat = self.seat(at)),
            Some((EventKind::Lynched, None)) | None => msg!("move-pass"),
            Some(_) => {
                let opened = groups(false).map(|it| msg!("move-call", groups = it));
                let split = groups(true).map(|it| msg!("move-split", groups = it));
                Message::joined(&msg!("story-and"), opened.into_iter().chain(split))
            }
        }
    }

    fn group(self, roles: RoleSet) -> Message {
        let title = self.position.cast.claim_title(roles);
        if roles.len() > 1 { msg!("move-jointly", roles = title) } else { title }
    }

    /// All that one seat says.
    fn speech(self, events: &[Event<Person>]) -> Message {
        let part = |event: &Event<Person>| match event.kind {
            EventKind::Claimed(claim) => {
                msg!("speech-claims", claim = self.position.cast.short_claim_title(claim))
            }
            EventKind::Reported { reading: Reading::Wolf, .. } => {
                msg!("speech-wolf", seat = self.seat(event.at))
            }
            EventKind::Reported { reading: Reading::Human, .. } => {
                msg!("speech-human", seat = self.seat(event.at))
            }
            _ => msg!("story-no-result"),
        };
        let speaker = events[0].by;
        let role = speaker.and_then(Person::role).map(|role| self.position.cast[role].title());
        let seat =
            msg!("seat-with-role", seat = self.seat(speaker), role = role.unwrap_or_default());
        msg!(
            "speech",
            seat = seat,
            words = Message::joined(&msg!("speech-and"), events.iter().map(part))
        )
    }

    /// An order of the town's, or a choice of the wolves'.
    fn night_move(self, event: &Event<Person>) -> Message {
        let (actor, seat) = (self.seat(event.by), self.seat(event.at));
        let (verb, is_fallback) = match event.kind {
            EventKind::Ordered { verb, is_fallback } => (verb, is_fallback),
            EventKind::Aimed(verb) => (verb, false),
            _ => return Message::default(),
        };
        match (verb, event.by, event.at) {
            (Verb::Bite, _, None) => msg!("move-no-bite"),
            (Verb::Bite, None, _) => msg!("move-bite", seat = seat),
            (_, _, None) => msg!("move-idle", actor = actor, verb = verb.word()),
            _ if is_fallback => msg!("move-protect-instead", actor = actor, seat = seat),
            _ => msg!("move-ability", actor = actor, verb = verb.word(), seat = seat),
        }
    }
}
