//! Roles, which are made of traits.

use std::rc::Rc;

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
