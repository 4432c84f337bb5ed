//! How a branch list speaks of seats.

use crate::text::{Message, msg};
use crate::village::infer::Position;
use crate::village::model::{RoleId, RoleSet};

/// As much of a seat as is to be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Person {
    pub standing: Standing,
    pub identity: Identity,
}

/// What it really is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Identity {
    Untold,
    Side { is_wolf: bool },
    Role(RoleId),
}

/// What the town knows it as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Standing {
    Untold,
    /// The cohort of that number.
    Named(usize),
    Unnamed {
        record: Record,
        /// For a record that does not say so itself: whether a seer claimant has called it a wolf, if one has reported on it.
        is_accused: Option<bool>,
        is_suspected: bool,
        among: Among,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Record {
    Accused,
    Claimant(RoleSet),
    /// Where all joint claims are the same.
    JointClaimant,
    /// The roles that an `is` line leaves it.
    Known(RoleSet),
    Cleared,
    /// Cleared or known.
    Noted,
    Grey,
    Dead,
    Lynched,
}

/// Which of the seats with its record it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Among {
    Any,
    Only,
    Number(u8),
    /// The one that has no number.
    Other,
    Each,
    /// Each that has no number.
    EachOther,
}

impl Person {
    pub fn with_role(role: RoleId) -> Self {
        Self { standing: Standing::Untold, identity: Identity::Role(role) }
    }

    pub(super) fn role(self) -> Option<RoleId> {
        if let Identity::Role(role) = self.identity { Some(role) } else { None }
    }
}

impl Standing {
    pub fn any(record: Record) -> Self {
        Self::Unnamed { record, is_accused: None, is_suspected: false, among: Among::Any }
    }
}

/// Puts the beats of one village into words.
#[derive(Clone, Copy)]
pub struct Narrator<'a> {
    pub position: &'a Position,
}

impl Narrator<'_> {
    /// "a grey", "grey #1", or a name.
    pub fn standing(self, standing: Standing) -> Message {
        let (record, is_accused, is_suspected, among) = match standing {
            Standing::Untold => return msg!("seat-someone"),
            Standing::Named(cohort) => {
                return match &self.position.cohorts[cohort].name {
                    Some(name) => msg!("seat-named", name = &**name),
                    None => msg!("seat-numbered", number = cohort + 1),
                };
            }
            Standing::Unnamed { record, is_accused, is_suspected, among } => {
                (record, is_accused, is_suspected, among)
            }
        };
        let noun = match is_accused {
            Some(true) => msg!("seat-also-accused", noun = self.record(record)),
            Some(false) => msg!("seat-also-cleared", noun = self.record(record)),
            None => self.record(record),
        };
        one_among(if is_suspected { msg!("seat-also-suspected", noun = noun) } else { noun }, among)
    }

    fn record(self, record: Record) -> Message {
        let title = |roles| self.position.cast.claim_title(roles);
        match record {
            Record::Accused => msg!("seat-accused"),
            Record::Claimant(claim) => {
                msg!("seat-claimant", claim = self.position.cast.short_claim_title(claim))
            }
            Record::JointClaimant => msg!("seat-joint-claimant"),
            Record::Known(roles) if roles.len() == 1 => msg!("seat-known", role = title(roles)),
            Record::Known(roles) => msg!("seat-known-as", roles = title(roles)),
            Record::Cleared => msg!("seat-cleared"),
            Record::Noted => msg!("seat-noted"),
            Record::Grey => msg!("seat-grey"),
            Record::Dead => msg!("seat-dead"),
            Record::Lynched => msg!("seat-lynched"),
        }
    }

    /// "the guard" if it is the only one, and otherwise "a wolf".
    pub(super) fn identity(self, identity: Identity) -> Message {
        let cast = &self.position.cast;
        match identity {
            Identity::Untold => msg!("seat-someone"),
            Identity::Side { is_wolf: true } => msg!("seat-a-wolf"),
            Identity::Side { is_wolf: false } => msg!("seat-a-human"),
            Identity::Role(role) if cast.copies(role) == 1 => {
                one_among(cast[role].title(), Among::Only)
            }
            Identity::Role(role) => one_among(cast[role].title(), Among::Any),
        }
    }

    /// All that is told of a seat: "a grey wolf", or "grey #1 (wolf)".
    pub(super) fn person(self, person: Person) -> Message {
        let Some(id) = person.role() else { return self.standing(person.standing) };
        let (cast, role) = (&self.position.cast, self.position.cast[id].title());
        let record = match person.standing {
            Standing::Untold => return self.identity(person.identity),
            Standing::Unnamed { record, .. } if person.standing == Standing::any(record) => {
                Some(record)
            }
            _ => None,
        };
        match record {
            Some(Record::Grey) => msg!("seat-grey-role", role = role),
            Some(Record::Accused) => msg!("seat-accused-role", role = role),
            Some(Record::Noted) => msg!("seat-noted-role", role = role),
            Some(Record::Claimant(claim)) if claim.contains(id) => self.identity(person.identity),
            Some(Record::Claimant(claim)) => {
                msg!(
                    "seat-posing",
                    role = self.identity(person.identity),
                    claim = cast.short_claim_title(claim)
                )
            }
            _ => msg!("seat-with-role", seat = self.standing(person.standing), role = role),
        }
    }
}

fn one_among(noun: Message, among: Among) -> Message {
    match among {
        Among::Any => msg!("among-any", noun = noun),
        Among::Only => msg!("among-only", noun = noun),
        Among::Number(number) => msg!("among-number", noun = noun, number = number),
        Among::Other => msg!("among-other", noun = noun),
        Among::Each => msg!("among-each", noun = noun),
        Among::EachOther => msg!("among-each-other", noun = noun),
    }
}
