//! Seeded villages of up to six seats, and plans for them.

mod fixed;
mod open;
mod plan;
mod roster;
mod village;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use fixed::{fakes_a_first_white, fully_fixed};

use crate::script::{Game, Role};

/// What a game is made to be rich in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavour {
    Any,
    /// Calls, fakes and reports.
    Claims,
    /// Joint claims that are split on a later day.
    Splits,
    /// `suspects` and `proven`.
    Knowledge,
    /// Blocks, kills, heals and followers.
    Abilities,
}

pub const FLAVOURS: [Flavour; 5] =
    [Flavour::Any, Flavour::Claims, Flavour::Splits, Flavour::Knowledge, Flavour::Abilities];

pub struct Generator {
    rng: ChaCha8Rng,
    flavour: Flavour,
    /// Whether to deal only the roles that `solve` takes.
    two_teams: bool,
    roster: Vec<Role>,
}

impl Generator {
    pub fn new(seed: u64, flavour: Flavour) -> Self {
        let sizes: &[_] = match flavour {
            Flavour::Knowledge | Flavour::Splits => &[4, 4, 5, 5, 5],
            _ => &[4, 5, 5, 5, 6],
        };
        Self::dealt(seed, flavour, sizes, false)
    }

    pub fn for_solve(seed: u64, flavour: Flavour, sizes: &[usize]) -> Self {
        Self::dealt(seed, flavour, sizes, true)
    }

    fn dealt(seed: u64, flavour: Flavour, sizes: &[usize], two_teams: bool) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(flavour as u64);
        let mut generator = Self { rng, flavour, two_teams, roster: Vec::new() };
        let size = generator.one_of(sizes);
        generator.deal(size);
        generator
    }

    pub fn game(&mut self) -> Game {
        let facts = self.one_of(&[0, 0, 1, 1, 2]);
        Game { village: self.village(facts), plan: self.plan() }
    }

    fn chance(&mut self, p: f64) -> bool {
        self.rng.random_bool(p)
    }

    fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        options.choose(&mut self.rng).unwrap().clone()
    }

    fn role_where(&mut self, test: impl Fn(&Role) -> bool) -> Option<Role> {
        let roles: Vec<_> = self.roster.iter().filter(|role| test(role)).collect();
        roles.choose(&mut self.rng).map(|&role| role.clone())
    }

    fn any_role(&mut self) -> Role {
        self.role_where(|_| true).unwrap()
    }

    fn reporter(&mut self) -> Role {
        let role = self.role_where(|role| role.can_be_claimed() && role.reports());
        role.unwrap_or(Role::built_in("seer"))
    }

    fn claimable(&mut self) -> Role {
        let role = self.role_where(Role::can_be_claimed);
        let talks = !matches!(self.flavour, Flavour::Any | Flavour::Abilities);
        role.filter(|_| !(talks && self.chance(0.5))).unwrap_or_else(|| self.reporter())
    }

    /// One role to claim, or a joint claim of two.
    fn group(&mut self) -> Vec<Role> {
        let mut group = vec![self.claimable()];
        if self.chance(0.35) {
            group.push(self.claimable());
        }
        group.dedup();
        group
    }
}
