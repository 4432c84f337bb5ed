//! Roles, which are made of traits.

use std::rc::Rc;

use crate::base::{Error, Phrase, Result, nearest};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Team {
    Town,
    Wolves,
    Foxes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Traits {
    pub inspects: bool,
    pub autopsies: bool,
    pub protects: bool,
    pub drags: bool,
    pub avenges: bool,
    pub shoots: bool,
    pub provable: bool,
    pub bites: bool,
    pub lies: bool,
    pub survives_bite: bool,
    pub dies_inspected: bool,
    pub uncounted: bool,
}

/// Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Role {
    pub name: Rc<str>,
    /// Its other names, valid in code and in roster strings.
    pub names: Rc<[String]>,
    pub team: Team,
    pub traits: Traits,
    pub reads_wolf: bool,
}

impl Team {
    pub const ALL: [Team; 3] = [Team::Town, Team::Wolves, Team::Foxes];

    pub fn phrase(self) -> Phrase {
        match self {
            Team::Town => Phrase::new("town", "村陣営"),
            Team::Wolves => Phrase::new("wolves", "狼陣営"),
            Team::Foxes => Phrase::new("foxes", "狐陣営"),
        }
    }
}

impl Traits {
    /// Turns on the trait of that name.
    pub fn set(&mut self, word: &str) -> Result<()> {
        let switches = [
            ("inspects", &mut self.inspects),
            ("autopsies", &mut self.autopsies),
            ("protects", &mut self.protects),
            ("drags", &mut self.drags),
            ("avenges", &mut self.avenges),
            ("shoots", &mut self.shoots),
            ("provable", &mut self.provable),
            ("bites", &mut self.bites),
            ("lies", &mut self.lies),
            ("survives_bite", &mut self.survives_bite),
            ("dies_inspected", &mut self.dies_inspected),
            ("uncounted", &mut self.uncounted),
        ];
        let names = switches.each_ref().map(|(name, _)| *name);
        let (_, switch) = (switches.into_iter().find(|(name, _)| *name == word))
            .ok_or_else(|| unknown_word("trait", word, &names))?;
        *switch = true;
        Ok(())
    }
}

/// The error for a word that is none of `known`.
pub(super) fn unknown_word(kind: &str, word: &str, known: &[&str]) -> Error {
    let hint = match nearest(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the {kind}s are {}", known.join(", ")),
    };
    Error::mistake(format!("there is no {kind} called `{}`", excerpt(word))).with_hint(hint)
}

/// The start of a user's text, short enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

impl Role {
    pub fn define(
        name: &str,
        names: Vec<String>,
        team: Option<Team>,
        traits: Traits,
        reads_wolf: Option<bool>,
    ) -> Result<Role> {
        let team = team.ok_or_else(|| {
            Error::mistake(format!("the role `{}` has no team", excerpt(name)))
                .with_hint("add `team town`, `team wolves` or `team foxes`")
        })?;
        if names.iter().any(|name| name.trim().is_empty()) {
            return Err(Error::mistake("a role's name cannot be empty"));
        }
        if let Some((fact, hint)) = clash(team, traits) {
            return Err(Error::mistake(format!("`{}` {fact}", excerpt(name))).with_hint(hint));
        }
        let reads_wolf = reads_wolf.unwrap_or(traits.bites);
        Ok(Role { name: name.into(), names: names.into(), team, traits, reads_wolf })
    }

    pub fn phrase(&self) -> Phrase {
        let japanese = self.spellings().find(|name| !name.is_ascii());
        Phrase::new(&*self.name, japanese.unwrap_or(&self.name))
    }

    /// Its name, then its other names.
    pub(super) fn spellings(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&*self.name).chain(self.names.iter().map(String::as_str))
    }

    pub(super) fn is_wolf(&self) -> bool {
        self.traits.bites
    }

    pub(super) fn is_fox(&self) -> bool {
        self.team == Team::Foxes
    }

    pub(super) fn can_be_claimed(&self) -> bool {
        self.team == Team::Town && &*self.name != "villager"
    }

    pub(super) fn check_claimable(&self) -> Result<()> {
        if self.can_be_claimed() {
            return Ok(());
        }
        let name = excerpt(&self.name);
        Err(Error::mistake(format!("`{name}` cannot be claimed or called")).with_hint(format!(
            "any town role but villager can; for a role that all know, write `\"A\" is {name}`"
        )))
    }
}

/// Traits for which the rules have no single meaning together: what is wrong, and a hint.
fn clash(team: Team, traits: Traits) -> Option<(&'static str, &'static str)> {
    if traits.bites && team != Team::Wolves {
        Some(("bites, but is not on the wolves' team", "every role that bites needs `team wolves`"))
    } else if traits.inspects && traits.autopsies {
        Some((
            "both inspects and autopsies, so a `finds` line could mean either",
            "give the two traits to two roles",
        ))
    } else if traits.survives_bite && (traits.avenges || traits.shoots) {
        Some((
            "survives the bite, so it may or may not strike back when bitten",
            "`avenges` and `shoots` need a role that dies of the bite",
        ))
    } else {
        None
    }
}
