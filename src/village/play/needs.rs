//! What a plan needs a table to keep. Whatever cannot change the game is left out, so that more
//! positions are the same.

use indexmap::IndexSet;

use crate::village::cast::{RoleId, RoleSet};
use crate::village::orders::Orders;
use crate::village::position::Position;
use crate::village::table::{Band, Flag, Memory, Table};
use crate::village::{OrderKind, Reads, Role, Team, Traits};

pub struct Needs {
    pub reads: Reads,
    /// Whether the seer claimants' reports can matter.
    pub reports: bool,
    /// The roles that the plan may call.
    pub callable: RoleSet,
    /// The lying roles that may claim seer late, and so must pick targets as a real seer would.
    pub shadowed: RoleSet,
    pub seers: RoleSet,
    pub cursable: RoleSet,
    /// Whether the roster has several seers, or several guards who remember their targets.
    has_twin_roles: bool,
    reporting: RoleSet,
    pack: RoleSet,
    called_at_start: RoleSet,
    records: Vec<Option<Band>>,
    stand_ins: Vec<RoleId>,
}

impl Needs {
    /// A story needs the whole public record, and every role under its own name.
    pub fn new(position: &Position, orders: &Orders, tells_story: bool) -> Self {
        let cast = &position.cast;
        let mut reads = orders.reads();
        reads.greys |= tells_story;
        reads.accused |= tells_story;
        let has_reports = orders.has(|kind| matches!(kind, OrderKind::Report { .. }));
        let remembers = |role: &Role| {
            role.traits.inspects || role.traits.protects && position.rules.no_repeat_guard
        };
        let mut needs = Self {
            reads,
            reports: reads.greys || reads.accused || reads.needs_knowledge() || has_reports,
            callable: orders.roles_in(|kind| matches!(kind, OrderKind::Call(_))),
            shadowed: RoleSet::EMPTY,
            seers: cast.those(|role| role.traits.inspects),
            cursable: cast.those(|role| role.traits.dies_inspected) & cast.dealt(),
            has_twin_roles: cast.ids().any(|role| cast.copies(role) > 1 && remembers(&cast[role])),
            reporting: cast.those(|role| role.power().is_some()),
            pack: cast.those(|role| role.team == Team::Wolves),
            called_at_start: position.called,
            records: Vec::new(),
            stand_ins: cast.ids().collect(),
        };
        needs.records = needs.records(position, orders, tells_story);
        if !tells_story && !reads.needs_knowledge() {
            needs.merge_plain_roles(position);
        }
        needs
    }

    fn records(&self, position: &Position, orders: &Orders, named: bool) -> Vec<Option<Band>> {
        let reasons = self.reads.needs_knowledge();
        let keeps_claims = self.reports || self.reads.claimants || !self.callable.is_empty();
        let pairs = position.findings.iter().flat_map(|finding| [finding.by, finding.target]);
        let remembered: IndexSet<_> = pairs.chain(position.protected).collect();
        let mut classes = IndexSet::new();
        let records = position.cohorts.iter().enumerate().map(|(at, cohort)| {
            if !(cohort.is_alive() || reasons && position.rules.reveal) {
                return None;
            }
            let mut band = Band::default();
            if reasons {
                let alone = (remembered.contains(&at) || !cohort.is_alive()).then_some(at);
                band.class = classes.insert_full((cohort.allowed(), cohort.claim, alone)).0 as u32;
            }
            // A story names the seats that the facts tell apart anyway.
            let is_named =
                named && cohort.name.is_some() && (cohort.known || remembered.contains(&at));
            band.seat = (orders.singles_out(at) || is_named).then_some(at as u32);
            band.claim = if keeps_claims { cohort.claim } else { RoleSet::EMPTY };
            band.set(Flag::Dead, !cohort.is_alive());
            band.set(Flag::Noted, self.reads.greys && !cohort.is_grey());
            band.set(Flag::Accused, self.reads.accused && cohort.accused);
            Some(band)
        });
        records.collect()
    }

    /// A townsman whose power never comes into play is as good as a villager.
    fn merge_plain_roles(&mut self, position: &Position) {
        let claims = position.cohorts.iter().map(|cohort| cohort.claim);
        let (joint, any) = claims.fold((RoleSet::EMPTY, RoleSet::EMPTY), |(joint, any), claim| {
            (if claim.len() > 1 { joint | claim } else { joint }, any | claim)
        });
        let heard = if self.reports { self.seers & any } else { RoleSet::EMPTY };
        let is_plain = |role: &Role| {
            let inspects = role.traits.inspects && !self.cursable.is_empty();
            let powers = Traits { autopsies: false, provable: false, inspects, ..role.traits };
            role.team == Team::Town && !role.reads_wolf && powers == Traits::default()
        };
        let plain = position.cast.those(is_plain) - self.callable - joint - heard;
        if let Some(first) = plain.iter().next() {
            plain.iter().for_each(|role| self.stand_ins[usize::from(role)] = first);
        }
    }

    /// Whether seats with a past of targets may be alike.
    pub fn has_twins(&self) -> bool {
        self.has_twin_roles || !self.shadowed.is_empty()
    }

    pub fn classes(&self) -> Vec<Option<u32>> {
        self.records.iter().map(|record| record.map(|band| band.class)).collect()
    }

    /// Whether the inspections of a living seat can still matter. Once false it stays so, until a
    /// liar who was not shadowed claims seer.
    pub fn follows(&self, table: &Table, band: &Band, called: RoleSet) -> bool {
        let is_real = self.seers.contains(band.role);
        is_real && table.has_living(self.cursable) || self.may_report(band, called)
    }

    /// Whether a seat is or may become a seer claimant who is listened to.
    pub fn may_report(&self, band: &Band, called: RoleSet) -> bool {
        let (is_real, may_be_called) = (self.seers.contains(band.role), self.callable - called);
        let is_ready = is_real || self.shadowed.contains(band.role);
        self.reports
            && match band.claim.len() {
                0 if is_real && may_be_called.contains(band.role) => true,
                0 => is_ready && self.pack.contains(band.role) && may_be_called.meets(self.seers),
                1 => band.claim.meets(self.seers),
                _ => is_ready && band.claim.meets(self.seers) && band.claim.meets(self.callable),
            }
    }

    /// Whether a seer or a medium may yet come forward with results on the dead.
    pub fn awaits_claimants(&self, table: &Table, called: RoleSet) -> bool {
        let may_split = |claim: RoleSet| claim.len() > 1 && claim.meets(self.callable);
        let mut claims = table.living().map(|at| table.bands[at].claim);
        (self.callable - called).meets(self.reporting)
            || claims.any(|claim| may_split(claim) && claim.meets(self.reporting))
    }
}

impl Memory for Needs {
    fn record(&self, cohort: usize) -> Option<Band> {
        self.records[cohort]
    }

    fn stand_in(&self, role: RoleId) -> RoleId {
        self.stand_ins[usize::from(role)]
    }

    fn needs_eye(&self, table: &Table, band: &Band) -> bool {
        self.follows(table, band, self.called_at_start)
    }
}
