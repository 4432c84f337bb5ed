//! The words for what comes of a phase.

use indexmap::IndexSet;

use super::{Beat, Narrator, Person, Standing, Topic};
use crate::text::{Joint, Message, msg};
use crate::village::model::{Effect, Event, EventKind, Reading, Team, Trait};

impl Narrator<'_> {
    /// Whether two beats of the same worth may share a branch.
    pub(super) fn are_alike(self, a: &Beat, b: &Beat, is_certain: bool) -> bool {
        let sets_off: &[Trait] = match a.topic {
            _ if a.topic != b.topic => return false,
            Topic::TrueResults | Topic::FakeResults => {
                return is_certain && !a.events.is_empty() && !b.events.is_empty();
            }
            Topic::Lynch | Topic::Identity => &[Trait::Drags, Trait::Shoots],
            Topic::Bite => &[Trait::SurvivesBite, Trait::Avenges, Trait::Shoots],
            _ => &[],
        };
        let role = |beat: &Beat| Some(&self.position.cast[beat.subject()?.role()?]);
        role(a).zip(role(b)).is_some_and(|(a, b)| {
            (a.is_wolf(), a.is_fox()) == (b.is_wolf(), b.is_fox())
                && sets_off.iter().all(|&it| a.has(it) == b.has(it))
        })
    }

    /// The title of a fork, and a label for the beats of each branch.
    pub(super) fn fork(self, branches: &[Vec<&Beat>]) -> (Message, Vec<Message>) {
        let beats = || branches.iter().flatten();
        let subjects: Option<Vec<Person>> = beats().map(|beat| beat.subject()).collect();
        let topic = beats().next().map_or(Topic::Verdict, |beat| beat.topic);
        let is_one_fate = topic != Topic::Identity && beats().all(|beat| beat.topic == topic);
        let Some(subjects @ [first, ..]) = subjects.as_deref().filter(|_| is_one_fate) else {
            return (
                self.question(topic),
                branches.iter().map(|it| self.words(it, true)).collect(),
            );
        };
        let is_mixed = subjects.iter().any(|it| it.standing != first.standing);
        let crowd = self.standing(if is_mixed { Standing::Untold } else { first.standing });
        let mut labels: Vec<_> = branches.iter().map(|it| self.subjects(it, is_mixed)).collect();
        if let Some(last) = labels.last_mut().filter(|_| branches[branches.len() - 1].len() > 2) {
            *last = msg!("story-anyone-else");
        }
        (fate(topic, crowd), labels)
    }

    fn question(self, topic: Topic) -> Message {
        let cast = &self.position.cast;
        match topic {
            Topic::Answers => msg!("fork-call"),
            Topic::TrueResults => msg!("fork-true-result"),
            Topic::FakeResults => msg!("fork-fake-result"),
            Topic::Lynch => msg!("fork-lynch"),
            Topic::Bite => msg!("fork-bite"),
            Topic::Rescue
                if (cast.with_effect(Effect::Block) | cast.with_effect(Effect::Heal))
                    .is_empty() =>
            {
                msg!("fork-protected")
            }
            Topic::Rescue => msg!("fork-rescue"),
            Topic::Kills => msg!("fork-kills"),
            Topic::Curses => msg!("fork-curse"),
            Topic::Followers => msg!("fork-followers"),
            Topic::Verdict => msg!("fork-verdict"),
            Topic::PowerPlay => msg!("fork-power-play"),
            _ => Message::default(),
        }
    }

    /// For beats that share a branch. Where one is certain, it is enough to give a seat's role.
    pub(super) fn words(self, beats: &[&Beat], with_standing: bool) -> Message {
        let Some(&beat @ Beat { topic, events, .. }) = beats.first() else {
            return msg!("story-nothing-more");
        };
        let targets =
            || Message::list(Joint::And, events.iter().filter_map(|it| Some(self.person(it.at?))));
        match (*topic, events.first().map(|event| event.kind)) {
            _ if beat.subject().is_some() => fate(*topic, self.subjects(beats, with_standing)),
            (Topic::Answers, None) => msg!("story-no-call"),
            (Topic::Answers, _) => self.answers(events),
            (Topic::TrueResults | Topic::FakeResults, _) => {
                any_of(beats.iter().map(|it| self.results(it)))
            }
            (Topic::Lynch, _) => msg!("story-no-lynch"),
            (Topic::Bite, _) => msg!("story-no-bite"),
            (Topic::Rescue, None) => msg!("story-bite-lands"),
            (_, Some(EventKind::Unharmed)) => msg!("story-unharmed"),
            (_, Some(EventKind::Saved(Effect::Heal))) => msg!("story-healed"),
            (_, Some(EventKind::Saved(Effect::Block))) => msg!("story-biter-blocked"),
            (Topic::Rescue, _) => msg!("story-protected"),
            (Topic::Kills, None) => msg!("story-no-kill"),
            (Topic::Kills, _) => msg!("story-killed", seats = targets(), count = events.len()),
            (Topic::Curses, _) => msg!("story-cursed", count = events.len()),
            (Topic::Followers, None) => msg!("story-no-follower"),
            (Topic::Followers, _) => {
                msg!("story-followed", seats = targets(), count = events.len())
            }
            (_, Some(EventKind::Won(Team::Town))) => msg!("story-town-wins"),
            (_, Some(EventKind::Won(team))) => msg!("story-team-wins", team = team.title()),
            (_, Some(EventKind::PowerPlay)) => msg!("story-power-play"),
            (Topic::Verdict | Topic::PowerPlay, _) => msg!("story-goes-on"),
            _ => self.decision(beat),
        }
    }

    fn subjects(self, beats: &[&Beat], with_standing: bool) -> Message {
        let name =
            |it: Person| if with_standing { self.person(it) } else { self.identity(it.identity) };
        any_of(beats.iter().filter_map(|beat| beat.subject()).map(name))
    }

    /// "the guard and a wolf claim guard".
    fn answers(self, events: &[Event<Person>]) -> Message {
        let groups = events.chunk_by(|a, b| a.kind == b.kind).filter_map(|group| {
            let EventKind::Claimed(claim) = group[0].kind else { return None };
            let claim = self.position.cast.short_claim_title(claim);
            let makers = group.iter().filter_map(|event| Some(self.person(event.by?)));
            Some(match group[0].by {
                None => msg!("story-no-claim", claim = claim),
                Some(_) => msg!(
                    "story-claims",
                    seats = Message::list(Joint::And, makers),
                    count = group.len(),
                    claim = claim
                ),
            })
        });
        Message::list(Joint::Comma, groups)
    }

    /// "the seer accuses a wolf and clears a human".
    fn results(self, beat: &Beat) -> Message {
        let result = |event: &Event<Person>| match (event.kind, event.at) {
            (EventKind::Reported { reading: Reading::Wolf, .. }, Some(at)) => {
                msg!("story-accuses", seat = self.identity(at.identity))
            }
            (_, Some(at)) => msg!("story-clears", seat = self.identity(at.identity)),
            (_, None) => msg!("story-no-result"),
        };
        let results = Message::joined(&msg!("story-and"), beat.events.iter().map(result));
        match beat.topic {
            _ if beat.events.is_empty() => msg!("story-no-news"),
            Topic::TrueResults => msg!("story-true-seer", results = results),
            _ => msg!("story-fake-seer", results = results),
        }
    }
}

fn fate(topic: Topic, seat: Message) -> Message {
    match topic {
        Topic::Lynch => msg!("story-lynched", seat = seat),
        Topic::Drag => msg!("story-dragged", seat = seat),
        Topic::Shot => msg!("story-shot", seat = seat),
        Topic::Bite => msg!("story-bitten", seat = seat),
        Topic::Revenge => msg!("story-avenged", seat = seat),
        _ => msg!("story-identity", seat = seat),
    }
}

/// "a, b or c", each only once.
fn any_of(choices: impl IntoIterator<Item = Message>) -> Message {
    Message::list(Joint::Or, choices.into_iter().collect::<IndexSet<_>>())
}
