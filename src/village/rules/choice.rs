//! The points at which a seat must be picked, and the seats that may be.

use super::{Seat, Setup, State};
use crate::village::model::{RoleSet, Team, Verb};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub decider: Decider,
    /// The seat that acts. The lynch and the bite are a team's, and have none.
    pub actor: Option<Seat>,
    /// Whether nobody may be picked although a seat could be.
    pub may_spare: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decider {
    /// A player, whom orders with this verb speak to.
    Player(Verb),
    /// The wolves, or chance under `random_biter`: which of them bites.
    Biter,
    /// Chance: whom a lynched cat takes along.
    Drag,
    /// Chance: a seer's first result.
    FirstWhite,
}

impl Choice {
    pub fn new(decider: Decider, actor: Option<Seat>) -> Self {
        Self { decider, actor, may_spare: false }
    }

    /// For a seat's own ability.
    pub fn of(actor: Seat, verb: Verb) -> Self {
        Self { decider: Decider::Player(verb), actor: Some(actor), may_spare: verb.is_optional() }
    }

    pub fn look(seer: Seat) -> Self {
        Self::of(seer, Verb::Inspect)
    }

    pub fn verb(self) -> Option<Verb> {
        if let Decider::Player(verb) = self.decider { Some(verb) } else { None }
    }
}

impl Setup<'_> {
    /// `stalled` is whether nobody died in the last day and night that were played.
    pub fn lynch_choice(self, stalled: bool) -> Choice {
        let may_spare = self.rules.may_pass && !stalled;
        Choice { decider: Decider::Player(Verb::Lynch), actor: None, may_spare }
    }

    pub fn bite_choice(self) -> Choice {
        let may_spare = self.rules.may_skip_bite;
        Choice { decider: Decider::Player(Verb::Bite), actor: None, may_spare }
    }

    /// The ability that may not have the same target two nights running, if any.
    #[inline]
    pub fn unrepeatable(self) -> Option<Verb> {
        self.rules.no_repeat_guard.then_some(Verb::Protect)
    }

    /// The roles that have it, and so must remember their last target.
    pub fn barred_roles(self) -> RoleSet {
        self.unrepeatable().map_or(RoleSet::EMPTY, |verb| self.cast.able_to(verb))
    }

    /// Whether a living seat may be picked.
    #[inline]
    pub fn allows(self, state: &impl State, choice: Choice, seat: Seat) -> bool {
        let target = || &self.cast[state.role(seat)];
        let is_himself = choice.actor == Some(seat);
        let is_new = || !is_himself && choice.actor.is_none_or(|by| !state.has_looked(by, seat));
        if choice.verb().is_some_and(|verb| self.unrepeatable() == Some(verb))
            && choice.actor.is_some_and(|by| state.is_barred(by, seat))
        {
            return false;
        }
        match choice.decider {
            Decider::Drag | Decider::Player(Verb::Lynch | Verb::Shoot) => true,
            Decider::Biter => target().is_wolf(),
            Decider::FirstWhite => is_new() && Self::may_be_first_white(target()),
            Decider::Player(Verb::Bite | Verb::Heal) => !target().is_wolf(),
            Decider::Player(Verb::Inspect) => is_new(),
            Decider::Player(Verb::Protect) => self.rules.self_guard || !is_himself,
            Decider::Player(Verb::Block | Verb::Kill) => {
                let team = choice.actor.map(|actor| self.cast[state.role(actor)].team);
                !is_himself && (team != Some(Team::Wolves) || !target().is_wolf())
            }
        }
    }

    /// Whether the seat has this ability, and a use of it left.
    pub fn can_use(self, state: &impl State, actor: Seat, verb: Verb) -> bool {
        let ability = self.cast[state.role(actor)].ability(verb);
        ability.is_some_and(|it| it.uses.is_none_or(|uses| state.spent(actor, verb) < uses))
    }
}
