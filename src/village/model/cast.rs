//! The roles of one village, numbered.

use std::ops::Index;

use super::{Effect, Power, Reading, Role, RoleId, RoleSet, Team, Trait, Verb};
use crate::base::limits::Limit;
use crate::base::{Error, Result};
use crate::text::{Message, msg};

const ROLES: Limit = Limit { most: u32::BITS as usize, what: msg!("limit-roles") };

/// The roster's roles, then any that only a fact or an order mentions, with no copies.
#[derive(Clone, Debug, Default)]
pub struct Cast {
    roles: Vec<Role>,
    copies: Vec<usize>,
    // The rules ask for these sets in every phase.
    dealt: RoleSet,
    followers: RoleSet,
    by_team: [RoleSet; Team::ALL.len()],
    by_trait: [RoleSet; Trait::COUNT],
    by_verb: [RoleSet; Verb::ALL.len()],
    by_effect: [RoleSet; Effect::COUNT],
}

impl Cast {
    pub fn add(&mut self, role: &Role, copies: usize) -> Result<RoleId> {
        let id = self.id_of(role).map_or_else(|| self.enter(role), Ok)?;
        self.copies[usize::from(id)] = self.copies(id).saturating_add(copies);
        self.dealt = self.ids().filter(|&id| self.copies(id) > 0).collect();
        Ok(id)
    }

    fn enter(&mut self, role: &Role) -> Result<RoleId> {
        ROLES.check(self.roles.len() + 1)?;
        let id = self.roles.len() as RoleId;
        self.roles.push(role.clone());
        self.copies.push(0);
        let join = |set: &mut RoleSet| *set = *set | RoleSet::one(id);
        join(&mut self.by_team[role.team as usize]);
        if role.leader.is_some() {
            join(&mut self.followers);
        }
        Trait::all()
            .filter(|&it| role.has(it))
            .for_each(|it| join(&mut self.by_trait[it as usize]));
        for ability in role.abilities.iter() {
            join(&mut self.by_verb[ability.verb as usize]);
            ability.effects.iter().for_each(|&effect| join(&mut self.by_effect[effect as usize]));
        }
        Ok(id)
    }

    pub fn ids(&self) -> impl Iterator<Item = RoleId> + use<> {
        0..self.roles.len() as RoleId
    }

    pub fn id_of(&self, role: &Role) -> Option<RoleId> {
        self.ids().find(|&id| self[id] == *role)
    }

    pub fn set_of(&self, roles: &[Role]) -> RoleSet {
        roles.iter().filter_map(|role| self.id_of(role)).collect()
    }

    pub fn copies(&self, role: RoleId) -> usize {
        self.copies[usize::from(role)]
    }

    /// How many seats hold one of `roles`.
    pub fn seats(&self, roles: RoleSet) -> usize {
        (roles & self.dealt).iter().fold(0, |seats, id| seats.saturating_add(self.copies(id)))
    }

    /// The roles that have a copy in the roster.
    pub fn dealt(&self) -> RoleSet {
        self.dealt
    }

    pub fn those(&self, test: impl Fn(&Role) -> bool) -> RoleSet {
        self.ids().filter(|&id| test(&self[id])).collect()
    }

    /// Whether the roster has a role that passes the test.
    pub fn deals(&self, test: impl Fn(&Role) -> bool) -> bool {
        self.those(test).meets(self.dealt)
    }

    /// The roles of the roster that are on this team. So with the next four.
    #[inline]
    pub fn on_team(&self, team: Team) -> RoleSet {
        self.by_team[team as usize] & self.dealt
    }

    #[inline]
    pub fn with_trait(&self, wanted: Trait) -> RoleSet {
        self.by_trait[wanted as usize] & self.dealt
    }

    #[inline]
    pub fn able_to(&self, verb: Verb) -> RoleSet {
        self.by_verb[verb as usize] & self.dealt
    }

    #[inline]
    pub fn with_effect(&self, effect: Effect) -> RoleSet {
        self.by_effect[effect as usize] & self.dealt
    }

    #[inline]
    pub fn followers(&self) -> RoleSet {
        self.followers & self.dealt
    }

    /// The roles that a follower cannot outlive.
    pub fn leaders_of(&self, follower: RoleId) -> RoleSet {
        self.those(|role| self[follower].leader.as_ref() == Some(&role.name)) & self.dealt
    }

    /// The roles whose claimants report in this way, whether or not they were dealt.
    #[inline]
    pub fn with_power(&self, power: Power) -> RoleSet {
        self.by_trait[match power {
            Power::Seer => Trait::Inspects,
            Power::Medium => Trait::Autopsies,
        } as usize]
    }

    /// Whether a liar can make this claim: some role in it must be beyond proof.
    pub fn fakeable(&self, claim: RoleSet) -> bool {
        claim.iter().any(|role| !self[role].has(Trait::Provable))
    }

    /// What a seat with this claim reports on. A joint claimant reports nothing.
    pub fn power(&self, claim: RoleSet) -> Option<Power> {
        self[claim.only()?].power()
    }

    /// The roles of its target with which a result is true. `has_died` is whether the target may
    /// have died of a look.
    pub fn bearing_out(&self, power: Power, reading: Reading, has_died: bool) -> RoleSet {
        self.those(|role| {
            let is_cursed = power == Power::Seer && role.has(Trait::DiesInspected);
            power.reading(role) == reading && (has_died || !is_cursed)
        })
    }

    /// An error or a warning, as `kind` makes it, if one of `roles` is not in the roster.
    pub fn missing(&self, roles: RoleSet, kind: fn(Message) -> Error) -> Option<Error> {
        let role = &self[(roles - self.dealt).iter().next()?];
        let fault = kind(msg!("roster-lacks", role = role.title()));
        if self.deals(|other| other.name == role.name) {
            return Some(fault.with_hint(msg!("roster-lacks-namesake")));
        }
        let may_be_mixed_up = role.has(Trait::Shoots) || role.has(Trait::Protects);
        Some(if may_be_mixed_up { self.unmix(fault) } else { fault })
    }

    /// For a fault about a guard or a hunter. Dictionaries translate 狩人 as "hunter".
    pub fn unmix(&self, fault: Error) -> Error {
        if self.with_trait(Trait::Shoots).is_empty() == self.with_trait(Trait::Protects).is_empty()
        {
            return fault;
        }
        fault.with_hint(msg!("guard-or-hunter"))
    }

    /// "guard or cat".
    pub fn claim_title(&self, claim: RoleSet) -> Message {
        Message::joined(&msg!("claim-or"), claim.iter().map(|role| self[role].title()))
    }

    /// The same, as it stands before "CO" in Japanese: 霊能CO, not 霊能者CO.
    pub fn short_claim_title(&self, claim: RoleSet) -> Message {
        Message::joined(&msg!("claim-or"), claim.iter().map(|role| self[role].short_title()))
    }
}

impl Index<RoleId> for Cast {
    type Output = Role;

    #[inline]
    fn index(&self, role: RoleId) -> &Role {
        &self.roles[usize::from(role)]
    }
}
