//! The traits that roles are made of, and the abilities that some of them give.

use super::{excerpt, word_hint};
use crate::base::{Error, Result};
use crate::text::msg;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Trait {
    Inspects,
    Autopsies,
    Protects,
    Blocks,
    Jails,
    Kills,
    Poisons,
    Heals,
    Drags,
    Avenges,
    Shoots,
    Provable,
    Plain,
    Bites,
    Lies,
    SurvivesBite,
    DiesInspected,
    Uncounted,
}

/// What a decision about a seat is called in a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verb {
    Lynch,
    Shoot,
    Protect,
    Inspect,
    Bite,
    Block,
    Heal,
    Kill,
}

/// What an ability does to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Effect {
    /// The target's own abilities do nothing, but for a block.
    Block,
    /// Stops the bite and a kill.
    Shield,
    /// Stops the bite.
    Heal,
    Kill,
    /// A kill that no shield stops.
    Poison,
    Look,
}

/// Something that a seat does at night to a target. A role has at most one for each verb.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ability {
    pub verb: Verb,
    pub effects: &'static [Effect],
    /// How often each holder may use it, if that is limited.
    pub uses: Option<u8>,
}

/// The uses that a seat has spent, for each of `Verb::OPTIONAL`.
pub type Spent = [u8; Verb::OPTIONAL.len()];

type Gives = Option<(Verb, &'static [Effect])>;

/// Each trait with its word and the ability that it gives, in the order of the variants.
const TRAITS: [(Trait, &str, Gives); 18] = [
    (Trait::Inspects, "inspects", Some((Verb::Inspect, &[Effect::Look]))),
    (Trait::Autopsies, "autopsies", None),
    (Trait::Protects, "protects", Some((Verb::Protect, &[Effect::Shield]))),
    (Trait::Blocks, "blocks", Some((Verb::Block, &[Effect::Block]))),
    (Trait::Jails, "jails", Some((Verb::Block, &[Effect::Block, Effect::Shield]))),
    (Trait::Kills, "kills", Some((Verb::Kill, &[Effect::Kill]))),
    (Trait::Poisons, "poisons", Some((Verb::Kill, &[Effect::Poison]))),
    (Trait::Heals, "heals", Some((Verb::Heal, &[Effect::Heal]))),
    (Trait::Drags, "drags", None),
    (Trait::Avenges, "avenges", None),
    (Trait::Shoots, "shoots", None),
    (Trait::Provable, "provable", None),
    (Trait::Plain, "plain", None),
    (Trait::Bites, "bites", None),
    (Trait::Lies, "lies", None),
    (Trait::SurvivesBite, "survives_bite", None),
    (Trait::DiesInspected, "dies_inspected", None),
    (Trait::Uncounted, "uncounted", None),
];

/// The pairs for which the rules have no single meaning together.
pub(super) const CLASHES: [(Trait, Trait); 6] = [
    (Trait::Inspects, Trait::Autopsies),
    (Trait::SurvivesBite, Trait::Avenges),
    (Trait::SurvivesBite, Trait::Shoots),
    (Trait::Kills, Trait::Poisons),
    (Trait::Jails, Trait::Blocks),
    (Trait::Jails, Trait::Protects),
];

impl Trait {
    pub const COUNT: usize = TRAITS.len();

    pub fn all() -> impl Iterator<Item = Self> {
        TRAITS.iter().map(|row| row.0)
    }

    pub fn named(word: &str) -> Result<Self> {
        Self::all().find(|it| it.word() == word).ok_or_else(|| {
            Error::mistake(msg!("trait-unknown", word = excerpt(word)))
                .with_hint(word_hint(word, &TRAITS.map(|row| row.1)))
        })
    }

    pub fn word(self) -> &'static str {
        TRAITS[self as usize].1
    }

    pub(super) fn ability(self, uses: Option<u8>) -> Option<Ability> {
        TRAITS[self as usize].2.map(|(verb, effects)| Ability { verb, effects, uses })
    }
}

impl Verb {
    /// In the order of the variants.
    pub const ALL: [(Verb, &str); 8] = [
        (Verb::Lynch, "lynch"),
        (Verb::Shoot, "shoot"),
        (Verb::Protect, "protect"),
        (Verb::Inspect, "inspect"),
        (Verb::Bite, "bite"),
        (Verb::Block, "block"),
        (Verb::Heal, "heal"),
        (Verb::Kill, "kill"),
    ];

    /// The abilities that a holder may leave unused. Only these can have a limit.
    pub const OPTIONAL: [Verb; 2] = [Verb::Heal, Verb::Kill];

    pub fn named(word: &str) -> Result<Self> {
        let verb = Self::ALL.into_iter().find(|row| row.1 == word).map(|row| row.0);
        verb.ok_or_else(|| Error::mistake(word_hint(word, &Self::ALL.map(|row| row.1))))
    }

    pub fn word(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn is_optional(self) -> bool {
        Self::OPTIONAL.contains(&self)
    }

    /// Whether the wolves' team aims the seats of its own that have the ability.
    pub fn is_each_teams(self) -> bool {
        matches!(self, Verb::Block | Verb::Kill)
    }

    pub fn is_at_night(self) -> bool {
        !matches!(self, Verb::Lynch | Verb::Shoot)
    }
}

impl Effect {
    pub const COUNT: usize = Effect::Look as usize + 1;
}
