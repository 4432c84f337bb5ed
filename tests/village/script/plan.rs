//! Orders, and the lists of seats that they speak of.

use std::fmt::{self, Display, Formatter};

use super::role::{Role, either};
use super::village::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verb {
    Lynch,
    Shoot,
    Protect,
    Inspect,
    Block,
    Kill,
    Heal,
    Bite,
}

#[derive(Clone)]
pub enum List {
    Alive,
    Greys,
    Accused,
    Suspects,
    Claimants(Role),
    Proven(Role),
    Holders(Role),
    Seat(Name),
    Without(Box<List>, Box<List>),
    /// The member in this place, counted from 1, if there is one.
    Nth(Box<List>, usize),
}

#[derive(Clone)]
pub enum Condition {
    Day(usize),
    FromDay(usize),
    Peace(bool),
    OddLength(List),
}

#[derive(Clone)]
pub enum Act {
    Aim {
        verb: Verb,
        targets: List,
        best: bool,
    },
    /// As in `lynch nobody`.
    Spare(Verb),
    /// With no groups, `call nothing`.
    Call(Vec<Vec<Role>>),
    /// With no roles, `fake nothing`.
    Fake(Vec<Role>),
    /// Whether the result is a wolf, or `report nothing`.
    Report(Option<bool>),
}

#[derive(Clone)]
pub struct Order {
    pub act: Act,
    pub by: Option<List>,
    pub condition: Option<Condition>,
}

impl Order {
    pub fn always(act: Act) -> Self {
        Self { act, by: None, condition: None }
    }

    /// The lists that it is made from.
    pub fn sources(&self) -> Vec<&List> {
        let mut waiting = Vec::from_iter(&self.by);
        if let Act::Aim { targets, .. } = &self.act {
            waiting.push(targets);
        }
        if let Some(Condition::OddLength(list)) = &self.condition {
            waiting.push(list);
        }
        let mut sources = Vec::new();
        while let Some(list) = waiting.pop() {
            match list {
                List::Without(all, those) => waiting.extend([&**all, &**those]),
                List::Nth(list, _) => waiting.push(list),
                source => sources.push(source),
            }
        }
        sources
    }
}

impl Display for Verb {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Display for List {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            List::Alive => write!(out, "alive"),
            List::Greys => write!(out, "greys"),
            List::Accused => write!(out, "accused"),
            List::Suspects => write!(out, "suspects"),
            List::Claimants(role) => write!(out, "claimants({})", role.name),
            List::Proven(role) => write!(out, "proven({})", role.name),
            List::Holders(role) => write!(out, "holders({})", role.name),
            List::Seat(name) => write!(out, "[\"{name}\"]"),
            List::Without(all, those) => write!(out, "({all} - {those})"),
            List::Nth(list, place) => write!(out, "nth({list}, {place})"),
        }
    }
}

impl Display for Order {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match &self.act {
            Act::Aim { verb, targets, best: true } => write!(out, "{verb} best {targets}"),
            Act::Aim { verb, targets, best: false } => write!(out, "{verb} {targets}"),
            Act::Spare(verb) => write!(out, "{verb} nobody"),
            Act::Call(groups) if groups.is_empty() => write!(out, "call nothing"),
            Act::Call(groups) => {
                write!(
                    out,
                    "call {}",
                    Vec::from_iter(groups.iter().map(|it| either(it))).join(", ")
                )
            }
            Act::Fake(roles) if roles.is_empty() => write!(out, "fake nothing"),
            Act::Fake(roles) => write!(out, "fake {}", either(roles)),
            Act::Report(Some(true)) => write!(out, "report wolf"),
            Act::Report(Some(false)) => write!(out, "report human"),
            Act::Report(None) => write!(out, "report nothing"),
        }?;
        self.by.iter().try_for_each(|by| write!(out, " by {by}"))?;
        match &self.condition {
            None => Ok(()),
            Some(Condition::Day(day)) => write!(out, " if day == {day}"),
            Some(Condition::FromDay(day)) => write!(out, " if day >= {day}"),
            Some(Condition::Peace(true)) => write!(out, " if peace"),
            Some(Condition::Peace(false)) => write!(out, " if not peace"),
            Some(Condition::OddLength(list)) => write!(out, " if len({list}) mod 2 == 1"),
        }
    }
}
