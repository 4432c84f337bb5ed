//! Seeded rosters of five to eight seats, and their house rules.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::lines::Log;
use crate::plain::Set;
use crate::script::{Role, Rule};

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    pub fn chance(&mut self, p: f64) -> bool {
        self.0.random_bool(p)
    }

    pub fn up_to(&mut self, most: usize) -> usize {
        self.0.random_range(0..=most)
    }

    pub fn any<T: Clone>(&mut self, options: impl IntoIterator<Item = T>) -> Option<T> {
        Vec::from_iter(options).choose(&mut self.0).cloned()
    }
}

/// Roles that meet in the rules are dealt together often enough for that to show.
const THEMES: [&[&str]; 6] = [
    &["seer", "seer", "medium", "guard", "madman", "miller", "mason", "mason"],
    &["seer", "guard", "cat", "hunter", "fox", "fox", "immoralist", "immoralist"],
    &["seer", "guard", "jailkeeper", "vigilante", "witch"],
    &["cat", "hunter", "vigilante", "witch", "fox", "immoralist"],
    &["seer", "medium", "guard", "madman"],
    &[
        "seer",
        "medium",
        "guard",
        "cat",
        "hunter",
        "mason",
        "madman",
        "fox",
        "immoralist",
        "miller",
        "jailkeeper",
        "vigilante",
        "witch",
    ],
];

const RULES: [(Rule, f64); 13] = [
    (Rule::FirstWhite, 0.2),
    (Rule::QuietFirstNight, 0.1),
    (Rule::MaySkipBite, 0.15),
    (Rule::SelfGuard, 0.2),
    (Rule::NoRepeatGuard, 0.3),
    (Rule::MajorityWins, 0.25),
    (Rule::NoPowerPlay, 0.15),
    (Rule::WipeOutSide, 0.07),
    (Rule::WolvesLoseAtOne, 0.05),
    (Rule::Nightless, 0.02),
    (Rule::MayPass, 0.05),
    (Rule::RandomBiter, 0.05),
    (Rule::Reveal, 0.05),
];

/// A log with no lines yet.
pub fn setup(dice: &mut Dice) -> Log {
    let seats = dice.any([5, 6, 6, 7, 7, 8]).unwrap();
    let wolves = 1 + usize::from(seats > 5 && dice.chance(0.6));
    let kinds = ["wolf", "wolf", "wolf", "godfather", "roleblocker", "roleblocker"];
    let mut names = Vec::from_iter((0..wolves).filter_map(|_| dice.any(kinds)));
    let theme = dice.any(THEMES).unwrap();
    let specials = (2 + dice.up_to(2)).min(seats - wolves - 1);
    while names.len() < wolves + specials {
        let name = *dice.any(theme).unwrap();
        let copies = names.iter().filter(|&&it| it == name).count();
        let is_wanted = copies == 0 || copies == 1 && (name == "mason" || dice.chance(0.2));
        if is_wanted && (name != "immoralist" || names.contains(&"fox")) {
            names.push(name);
        }
    }
    names.resize(seats, "villager");
    names.sort_unstable();
    let rules = RULES.into_iter().filter(|&(_, p)| dice.chance(p)).map(|(rule, _)| rule);
    Log {
        roster: names.into_iter().map(Role::built_in).collect(),
        rules: rules.filter(|&rule| rule != Rule::WolvesLoseAtOne || wolves > 1).collect(),
        has_seats_line: dice.chance(0.6),
        first_victim: Set::EMPTY,
        lines: Vec::new(),
    }
}
