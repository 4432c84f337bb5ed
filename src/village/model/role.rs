//! Roles, which are made of traits.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::traits::CLASHES;
use super::{Ability, Effect, Reading, Trait, Verb, excerpt};
use crate::base::limits::Limit;
use crate::base::{Error, Result};
use crate::text::{Message, msg};

const USES: Limit = Limit { most: 250, what: msg!("limit-uses") };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Team {
    Town,
    Wolves,
    Foxes,
}

/// Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Role {
    pub name: Arc<str>,
    /// Its other names, valid in code and in roster strings.
    pub names: Arc<[String]>,
    pub team: Team,
    /// A bit for each trait.
    traits: u32,
    pub abilities: Arc<[Ability]>,
    /// The name of the role with whose last holder it dies.
    pub leader: Option<Arc<str>>,
    pub reads_wolf: bool,
}

/// What the lines of a role's definition have said so far.
#[derive(Default)]
pub struct RoleDraft {
    pub names: Vec<String>,
    pub team: Option<Team>,
    pub reads_wolf: Option<bool>,
    /// Each with its limit.
    traits: BTreeMap<Trait, Option<u8>>,
}

/// What a seat learns and reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Power {
    Seer,
    Medium,
}

impl Team {
    pub const ALL: [Team; 3] = [Team::Town, Team::Wolves, Team::Foxes];

    /// Its name in code.
    pub fn word(self) -> &'static str {
        ["town", "wolves", "foxes"][self as usize]
    }

    pub fn title(self) -> Message {
        match self {
            Team::Town => msg!("team-town"),
            Team::Wolves => msg!("team-wolves"),
            Team::Foxes => msg!("team-foxes"),
        }
    }
}

impl RoleDraft {
    pub fn add_trait(&mut self, word: &str, uses: Option<usize>) -> Result<()> {
        let added = Trait::named(word)?;
        if let Some(uses) = uses {
            if !added.ability(None).is_some_and(|ability| ability.verb.is_optional()) {
                return Err(Error::mistake(msg!("trait-takes-no-limit", word = word))
                    .with_hint(msg!("trait-takes-no-limit-hint")));
            } else if uses == 0 {
                return Err(Error::mistake(msg!("trait-never-used"))
                    .with_hint(msg!("trait-never-used-hint")));
            }
            USES.check(uses)?;
        }
        let uses = uses.map(|uses| uses as u8);
        match self.traits.insert(added, uses) {
            Some(before) if before != uses => Err(Self::said_twice()),
            _ => Ok(()),
        }
    }

    pub fn said_twice() -> Error {
        Error::mistake(msg!("role-says-twice"))
    }

    pub fn finish(mut self, name: &str) -> Result<Role> {
        let quoted = excerpt(name);
        let team = self.team.ok_or_else(|| {
            Error::mistake(msg!("role-without-team", role = &quoted))
                .with_hint(msg!("role-without-team-hint"))
        })?;
        if self.names.iter().any(|name| name.trim().is_empty()) {
            return Err(Error::mistake(msg!("role-empty-name")));
        }
        // A script's own `villager` could never be claimed, before there was a word for that.
        if name == "villager" {
            self.traits.insert(Trait::Plain, None);
        }
        let has = |it| self.traits.contains_key(&it);
        if has(Trait::Bites) && team != Team::Wolves {
            return Err(Error::mistake(msg!("role-bites-for-others", role = &quoted))
                .with_hint(msg!("role-bites-for-others-hint")));
        }
        if let Some((first, second)) = CLASHES.into_iter().find(|&(a, b)| has(a) && has(b)) {
            let (first, second) = (first.word(), second.word());
            return Err(Error::mistake(msg!(
                "role-clash",
                role = quoted,
                first = first,
                second = second
            ))
            .with_hint(msg!("role-clash-hint")));
        }
        Ok(Role {
            name: name.into(),
            team,
            traits: self.traits.keys().fold(0, |bits, &it| bits | 1 << it as u32),
            abilities: self.traits.iter().filter_map(|(it, &uses)| it.ability(uses)).collect(),
            reads_wolf: self.reads_wolf.unwrap_or(has(Trait::Bites)),
            names: self.names.into(),
            leader: None,
        })
    }
}

impl Role {
    pub fn title(&self) -> Message {
        let japanese = self.spellings().find(|name| !name.is_ascii());
        Message::named(&*self.name, japanese.unwrap_or(&self.name))
    }

    /// In Japanese, the title without a closing 者 or 師, if that is one of its names too.
    pub fn short_title(&self) -> Message {
        let Some(full) = self.spellings().find(|name| !name.is_ascii()) else {
            return self.title();
        };
        let stem = full.strip_suffix(['者', '師']).filter(|stem| stem.chars().count() > 1);
        let stem = stem.filter(|&stem| self.spellings().any(|name| name == stem));
        Message::named(&*self.name, stem.unwrap_or(full))
    }

    /// In Japanese its shortest name, as in the line-up 真狂.
    pub fn initial(&self) -> Message {
        let japanese = self.spellings().filter(|name| !name.is_ascii());
        Message::named(&*self.name, japanese.min_by_key(|name| name.len()).unwrap_or(&self.name))
    }

    /// Its name, then its other names.
    pub fn spellings(&self) -> impl DoubleEndedIterator<Item = &str> {
        std::iter::once(&*self.name).chain(self.names.iter().map(String::as_str))
    }

    #[inline]
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits >> wanted as u32 & 1 == 1
    }

    /// Whether it has no trait but these, and follows nobody.
    pub fn has_only(&self, known: &[Trait]) -> bool {
        self.leader.is_none() && Trait::all().all(|it| known.contains(&it) || !self.has(it))
    }

    pub fn ability(&self, verb: Verb) -> Option<Ability> {
        self.abilities.iter().copied().find(|ability| ability.verb == verb)
    }

    pub fn ability_with(&self, effect: Effect) -> Option<Ability> {
        self.abilities.iter().copied().find(|ability| ability.effects.contains(&effect))
    }

    /// Whether any ability of its can be used only so often.
    pub fn has_limit(&self) -> bool {
        self.abilities.iter().any(|ability| ability.uses.is_some())
    }

    pub fn power(&self) -> Option<Power> {
        let medium = self.has(Trait::Autopsies).then_some(Power::Medium);
        self.has(Trait::Inspects).then_some(Power::Seer).or(medium)
    }

    #[inline]
    pub fn is_wolf(&self) -> bool {
        self.has(Trait::Bites)
    }

    /// A follower of the foxes' team is none.
    #[inline]
    pub fn is_fox(&self) -> bool {
        self.team == Team::Foxes && self.leader.is_none()
    }

    pub fn can_be_claimed(&self) -> bool {
        self.team == Team::Town && !self.has(Trait::Plain)
    }

    pub fn check_claimable(&self) -> Result<()> {
        if self.can_be_claimed() {
            return Ok(());
        }
        let role = excerpt(&self.name);
        Err(Error::mistake(msg!("role-not-claimable", role = &role))
            .with_hint(msg!("role-not-claimable-hint", role = role)))
    }
}

impl Power {
    /// The true result on a seat of this role.
    pub fn reading(self, target: &Role) -> Reading {
        Reading::wolf_if(match self {
            Power::Seer => target.reads_wolf,
            Power::Medium => target.is_wolf(),
        })
    }
}
