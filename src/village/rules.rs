//! The rules of a day and a night, free of any way of storing a game.
//! Dealing, playing, reasoning about suspects and solving all ask here.

use super::cast::{Cast, RoleId};
use super::{HouseRule, Role, Team};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub reveal: bool,
    pub may_pass: bool,
    pub may_skip_bite: bool,
    pub nightless: bool,
    pub quiet_first_night: bool,
    pub first_white: bool,
    pub majority_wins: bool,
    pub wolves_lose_at: usize,
    pub no_power_play: bool,
    pub self_guard: bool,
    pub no_repeat_guard: bool,
    pub random_biter: bool,
    pub spoken_orders: bool,
}

/// Who acts in a night.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Night {
    Skipped,
    SeersOnly,
    Full,
}

/// What a seat learns and reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Power {
    Seer,
    Medium,
}

/// What a lynch or a bite does and sets off. The deaths that it sets off set off nothing further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub dies: bool,
    pub drags: bool,
    pub avenges: bool,
    pub shoots: bool,
}

/// The living, as the win check and the vote count them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub living: usize,
    pub wolves: usize,
    /// The counted seats that are no wolves.
    pub others: usize,
    /// The wolves' whole team.
    pub pack: usize,
    pub foxes: usize,
}

impl Census {
    pub fn of(cast: &Cast, living: impl IntoIterator<Item = (RoleId, usize)>) -> Self {
        let mut census = Self::default();
        for (role, count) in living {
            let role = &cast[role];
            let those = |holds: bool| if holds { count } else { 0 };
            census.living += count;
            census.wolves += those(role.is_wolf());
            census.others += those(!role.is_wolf() && !role.traits.uncounted);
            census.pack += those(role.team == Team::Wolves);
            census.foxes += those(role.is_fox());
        }
        census
    }
}

impl Rules {
    pub fn adopt(&mut self, rule: HouseRule) {
        match rule {
            HouseRule::Reveal => self.reveal = true,
            HouseRule::MayPass => self.may_pass = true,
            HouseRule::MaySkipBite => self.may_skip_bite = true,
            HouseRule::Nightless => self.nightless = true,
            HouseRule::QuietFirstNight => self.quiet_first_night = true,
            HouseRule::FirstWhite => self.first_white = true,
            HouseRule::MajorityWins => self.majority_wins = true,
            HouseRule::WolvesLoseAt(left) => self.wolves_lose_at = left,
            HouseRule::NoPowerPlay => self.no_power_play = true,
            HouseRule::SelfGuard => self.self_guard = true,
            HouseRule::NoRepeatGuard => self.no_repeat_guard = true,
            HouseRule::RandomBiter => self.random_biter = true,
            HouseRule::SpokenOrders => self.spoken_orders = true,
        }
    }

    /// The win check, which follows the lynch and the night.
    pub fn winner(&self, census: Census) -> Option<Team> {
        let winner = if census.wolves <= self.wolves_lose_at {
            Team::Town
        } else if census.wolves >= census.others + usize::from(self.majority_wins) {
            Team::Wolves
        } else {
            return None;
        };
        Some(if census.foxes > 0 { Team::Foxes } else { winner })
    }

    /// Whether the wolves' team takes the vote on a day that starts with these seats.
    pub fn power_play(&self, census: Census) -> bool {
        !self.no_power_play && census.foxes == 0 && 2 * census.pack > census.living
    }

    /// `stalled` is whether nobody died in the last day and night that were played.
    pub fn lets_pass(&self, stalled: bool) -> bool {
        self.may_pass && !stalled
    }

    /// The night that follows `day`.
    pub fn night(&self, day: usize) -> Night {
        if self.nightless {
            Night::Skipped
        } else if self.quiet_first_night && day == 0 {
            Night::SeersOnly
        } else {
            Night::Full
        }
    }

    /// `last_night` is whether this guard protected the same living seat then.
    pub fn may_protect(&self, himself: bool, last_night: bool) -> bool {
        (self.self_guard || !himself) && !(self.no_repeat_guard && last_night)
    }
}

/// `before` is whether this seer has inspected the same living seat already.
pub fn may_inspect(himself: bool, before: bool) -> bool {
    !himself && !before
}

impl Power {
    /// Whether the true result on a seat of this role is "wolf".
    pub fn result(self, target: &Role) -> bool {
        match self {
            Power::Seer => target.reads_wolf,
            Power::Medium => target.is_wolf(),
        }
    }
}

impl Fate {
    pub fn dies_alone(self) -> bool {
        self.dies && !self.drags && !self.avenges && !self.shoots
    }
}

impl Role {
    pub(super) fn power(&self) -> Option<Power> {
        let medium = self.traits.autopsies.then_some(Power::Medium);
        self.traits.inspects.then_some(Power::Seer).or(medium)
    }

    pub(super) fn may_be_bitten(&self) -> bool {
        !self.is_wolf()
    }

    pub(super) fn may_be_first_white(&self) -> bool {
        !self.reads_wolf && !self.is_fox() && !self.traits.dies_inspected
    }

    pub(super) fn when_lynched(&self) -> Fate {
        Fate { dies: true, drags: self.traits.drags, avenges: false, shoots: self.traits.shoots }
    }

    /// For a bite that no guard stops.
    pub(super) fn when_bitten(&self) -> Fate {
        let traits = self.traits;
        let dies = !traits.survives_bite;
        Fate { dies, drags: false, avenges: traits.avenges, shoots: traits.shoots }
    }
}
