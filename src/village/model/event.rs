//! What happens in a game, and who sees it. States are kept, and stories told, from these alone.

use super::{Effect, RoleId, RoleSet, Team, Verb};

/// The `night` of a first white. The nights of play count from 1.
pub const FIRST_WHITE: u8 = 0;

/// The rules give seats by number, and a story as it describes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Event<S = usize> {
    pub kind: EventKind,
    /// The seat that does it.
    pub by: Option<S>,
    /// The seat that it befalls.
    pub at: Option<S>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum EventKind {
    /// One group of a call.
    Called(RoleSet),
    Claimed(RoleSet),
    Reported {
        night: u8,
        reading: Reading,
    },
    /// With no seat, the town has passed.
    Lynched,
    /// The mediums will learn tonight whether it was a wolf.
    Autopsied,
    Dragged,
    Shot,
    /// Follows each way of dying, and is all that the morning tells of one.
    Died,
    Shown(RoleId),
    /// It has died, and its shot comes next.
    Armed,
    /// The town's night order to a seat. A fallback is for a guard whom the first order would make repeat.
    Ordered {
        verb: Verb,
        is_fallback: bool,
    },
    Won(Team),
    /// The wolves' team has taken the vote, and won.
    PowerPlay,

    /// The wolves' target, which may be nobody.
    Aimed(Verb),
    /// The one seat, if any, that he may not pick tomorrow night.
    Barred,
    /// A seer's look, or a fake's pretence of one. It has no target if he was blocked or had none left.
    Looked {
        night: u8,
    },
    /// So many uses of an ability are now gone.
    Spent {
        verb: Verb,
        uses: u8,
    },

    /// The bite was stopped in this way.
    Saved(Effect),
    /// The victim is one that no bite kills.
    Unharmed,
    /// The biter dies with his victim.
    Avenged,
    Killed,
    /// It dies of an inspection.
    Cursed,
    /// It dies with its leader. That goes unseen among the bodies of a night.
    Followed {
        is_seen: bool,
    },
}

/// A seer's or a medium's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Reading {
    Human,
    Wolf,
    /// A seer has none, and names no target.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Everyone,
    /// The seat that does it, and the wolves' team if he is on it or it is their bite.
    Actor,
    Nobody,
}

impl Reading {
    pub fn wolf_if(is_wolf: bool) -> Self {
        if is_wolf { Self::Wolf } else { Self::Human }
    }
}

impl EventKind {
    #[inline]
    pub fn audience(self) -> Audience {
        use EventKind::*;
        match self {
            Called(_) | Claimed(_) | Reported { .. } | Ordered { .. } => Audience::Everyone,
            Lynched | Autopsied | Dragged | Shot | Died | Shown(_) | Armed => Audience::Everyone,
            Won(_) | PowerPlay | Followed { is_seen: true } => Audience::Everyone,
            Aimed(_) | Barred | Looked { .. } | Spent { .. } => Audience::Actor,
            Saved(_) | Unharmed | Avenged | Killed | Cursed | Followed { .. } => Audience::Nobody,
        }
    }

    /// The event, with no seat.
    pub fn alone<S>(self) -> Event<S> {
        Event { kind: self, by: None, at: None }
    }

    pub fn at<S>(self, seat: S) -> Event<S> {
        Event { kind: self, by: None, at: Some(seat) }
    }

    pub fn by<S>(self, actor: S, target: Option<S>) -> Event<S> {
        Event { kind: self, by: Some(actor), at: target }
    }
}

impl<S> Event<S> {
    /// The same event, with its seats given in another way.
    pub fn map<T>(self, mut seat: impl FnMut(S) -> T) -> Event<T> {
        Event { kind: self.kind, by: self.by.map(&mut seat), at: self.at.map(seat) }
    }
}
