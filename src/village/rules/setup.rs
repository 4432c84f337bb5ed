//! What the roster and the house rules settle by themselves: who has won, and who acts when.

use crate::village::model::{Cast, HouseRules, Role, RoleId, RoleSet, Team, Trait};

/// All that stays the same through a game.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub cast: &'a Cast,
    pub rules: &'a HouseRules,
}

/// Who acts in a night.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NightKind {
    Skipped,
    SeersOnly,
    Full,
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
    pub roles: RoleSet,
}

impl Setup<'_> {
    #[inline]
    pub fn census(self, living: impl IntoIterator<Item = (RoleId, usize)>) -> Census {
        let wolves = self.cast.with_trait(Trait::Bites);
        let not_others = wolves | self.cast.with_trait(Trait::Uncounted);
        let pack = self.cast.on_team(Team::Wolves);
        let mut census = Census::default();
        for (role, count) in living.into_iter().filter(|&(_, count)| count > 0) {
            let among = |roles: RoleSet| if roles.contains(role) { count } else { 0 };
            census.living += count;
            census.wolves += among(wolves);
            census.others += count - among(not_others);
            census.pack += among(pack);
            census.roles = census.roles | RoleSet::one(role);
        }
        census
    }

    /// The win check, which follows the lynch and the night.
    #[inline]
    pub fn winner(self, census: Census) -> Option<Team> {
        let winner = self.winner_but_for_foxes(census)?;
        Some(if self.has_fox(census) { Team::Foxes } else { winner })
    }

    #[inline]
    pub fn winner_but_for_foxes(self, census: Census) -> Option<Team> {
        if census.wolves <= self.rules.wolves_lose_at {
            return Some(Team::Town);
        }
        let wolves_win = if self.rules.wipe_out_side {
            self.sides().iter().any(|side| !side.is_empty() && !side.meets(census.roles))
        } else {
            census.wolves >= census.others + usize::from(self.rules.majority_wins)
        };
        wolves_win.then_some(Team::Wolves)
    }

    /// For `wipe_out_side`: the town's plain roles, and its others.
    pub fn sides(self) -> [RoleSet; 2] {
        let (town, plain) = (self.cast.on_team(Team::Town), self.cast.with_trait(Trait::Plain));
        [town & plain, town - plain]
    }

    /// Whether the wolves' team takes the vote on a day that starts with these seats.
    #[inline]
    pub fn is_power_play(self, census: Census) -> bool {
        !self.rules.no_power_play && 2 * census.pack > census.living && !self.has_fox(census)
    }

    #[inline]
    fn has_fox(self, census: Census) -> bool {
        census.roles.meets(self.cast.on_team(Team::Foxes) - self.cast.followers())
    }

    /// The living followers who have no leader left.
    pub fn bereft(self, census: Census) -> RoleSet {
        let followers = (self.cast.followers() & census.roles).iter();
        followers.filter(|&role| !self.cast.leaders_of(role).meets(census.roles)).collect()
    }

    /// Whether a game with these seats alive waits for its next phase, with nobody left to die.
    pub fn goes_on(self, census: Census) -> bool {
        self.winner(census).is_none() && self.bereft(census).is_empty()
    }

    /// The night that follows `day`.
    #[inline]
    pub fn night(self, day: usize) -> NightKind {
        if self.rules.nightless {
            NightKind::Skipped
        } else if self.rules.quiet_first_night && day == 0 {
            NightKind::SeersOnly
        } else {
            NightKind::Full
        }
    }

    /// The roles that can die in a night in which no bite or kill lands.
    pub fn die_unattacked(self) -> RoleSet {
        self.cast.with_trait(Trait::DiesInspected) | self.cast.followers()
    }

    pub fn may_be_first_white(role: &Role) -> bool {
        !role.reads_wolf && !role.is_fox() && !role.has(Trait::DiesInspected)
    }

    /// Whether its lynch sets off nothing but followers.
    pub fn is_lynched_alone(role: &Role) -> bool {
        !role.has(Trait::Drags) && !role.has(Trait::Shoots)
    }

    /// Whether it can die of a bite, which then sets off nothing but followers.
    pub fn is_bitten_alone(role: &Role) -> bool {
        let exceptions = [Trait::Bites, Trait::SurvivesBite, Trait::Avenges, Trait::Shoots];
        !exceptions.into_iter().any(|it| role.has(it))
    }
}
