//! A beat: the events that are told in one breath, and at which a branch list may fork.

use super::{Person, Record, Standing};
use crate::village::model::{Event, EventKind, Verb};
use crate::village::rules::Moment;

/// Games are told alike for as long as their beats are equal. So a beat says of its seats only
/// what is to be told, and one with no events stands where something might have happened.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Beat {
    pub topic: Topic,
    pub events: Vec<Event<Person>>,
    /// The day, and whether it is its night.
    pub time: (usize, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Topic {
    // What comes of a phase.
    Answers,
    TrueResults,
    FakeResults,
    Lynch,
    Drag,
    Shot,
    Bite,
    /// Whether the bite lands.
    Rescue,
    Revenge,
    Kills,
    Curses,
    Followers,
    Verdict,
    PowerPlay,

    // What the teams decide, and what they then see.
    ShownDead,
    /// Where the wolves' team sits. It is told only if their next move depends on it.
    Whereabouts,
    TownMove,
    /// What the seat that the town picked turns out to be.
    Identity,
    LiarsAnswer,
    LiarsReport,
    HonestSpeech,
    WolvesMoves,
    SpokenOrders,
    SecretOrders,
    /// The night's dead.
    Dawn,
    /// The rest is not played, since its end is beyond doubt.
    Foregone {
        town_wins: bool,
    },
}

impl Topic {
    /// What may come of a lynch, a night or a shot, in the order of telling.
    pub const OUTCOMES: &[Topic] = &[
        Topic::Lynch,
        Topic::Drag,
        Topic::Shot,
        Topic::Bite,
        Topic::Rescue,
        Topic::Revenge,
        Topic::Kills,
        Topic::Curses,
        Topic::Followers,
        Topic::Verdict,
        Topic::PowerPlay,
    ];

    fn of_outcome(kind: EventKind) -> Option<Self> {
        Some(match kind {
            EventKind::Lynched => Self::Lynch,
            EventKind::Dragged => Self::Drag,
            EventKind::Shot => Self::Shot,
            EventKind::Aimed(Verb::Bite) => Self::Bite,
            EventKind::Saved(_) | EventKind::Unharmed => Self::Rescue,
            EventKind::Avenged => Self::Revenge,
            EventKind::Killed => Self::Kills,
            EventKind::Cursed => Self::Curses,
            EventKind::Followed { .. } => Self::Followers,
            EventKind::Won(_) => Self::Verdict,
            EventKind::PowerPlay => Self::PowerPlay,
            _ => return None,
        })
    }

    /// Whether it befalls one seat. What was told before shows whether it comes at all.
    pub(super) fn is_fate(self) -> bool {
        use Topic::*;
        matches!(self, Lynch | Drag | Shot | Bite | Revenge | Identity)
    }

    /// Whether it tells what a team does or says, which reads best with the likeliest first.
    pub(super) fn is_decision(self) -> bool {
        matches!(self, Self::TownMove | Self::HonestSpeech) || self.is_detail()
    }

    /// Whether it is a move that is of no interest once the winner is beyond doubt.
    pub(super) fn is_detail(self) -> bool {
        use Topic::*;
        matches!(
            self,
            Whereabouts | LiarsAnswer | LiarsReport | WolvesMoves | SpokenOrders | SecretOrders
        )
    }

    /// Whether it may be the first that is told of a day or a night, and so gives the time.
    pub(super) fn opens(self) -> bool {
        use Topic::*;
        matches!(
            self,
            Answers | Lynch | Bite | TownMove | WolvesMoves | SpokenOrders | SecretOrders
        )
    }
}

impl Beat {
    pub fn new(moment: Moment, topic: Topic, events: Vec<Event<Person>>) -> Self {
        Self { topic, events, time: (moment.day, moment.phase.is_at_night()) }
    }

    /// The beats on these topics, some of `Topic::OUTCOMES`, for the events of one phase.
    pub fn of_outcomes(moment: Moment, topics: &[Topic], events: &[Event<Person>]) -> Vec<Self> {
        let beat = |&topic: &Topic| {
            let told = events.iter().filter(|event| Topic::of_outcome(event.kind) == Some(topic));
            let mut told: Vec<_> = told.filter_map(|event| topic_part(topic, event)).collect();
            told.sort_unstable();
            (!told.is_empty() || !topic.is_fate()).then(|| Self::new(moment, topic, told))
        };
        topics.iter().filter_map(beat).collect()
    }

    /// The one seat that it befalls.
    pub(super) fn subject(&self) -> Option<Person> {
        self.events.first().filter(|_| self.topic.is_fate())?.at
    }

    /// Whether it goes without saying where it is certain.
    pub(super) fn is_quiet(&self) -> bool {
        let is_gone = |at: Person| {
            matches!(at.standing, Standing::Unnamed { record: Record::Dead | Record::Lynched, .. })
        };
        match self.topic {
            Topic::ShownDead | Topic::Whereabouts => true,
            Topic::LiarsAnswer | Topic::TownMove | Topic::Dawn | Topic::Foregone { .. } => false,
            // Honest seats give their true role, and true results on the dead.
            Topic::HonestSpeech => self.events.iter().all(|event| event.at.is_none_or(is_gone)),
            _ => self.events.is_empty(),
        }
    }
}

/// What a topic tells of one of its events.
fn topic_part(topic: Topic, event: &Event<Person>) -> Option<Event<Person>> {
    let at = match topic {
        Topic::Drag | Topic::Shot => Some(event.at?),
        Topic::Rescue | Topic::Curses => None,
        Topic::Followers => event.at.map(|at| Person { standing: Standing::Untold, ..at }),
        _ => event.at,
    };
    Some(Event { kind: event.kind, by: None, at })
}
