//! What a plan needs a world to keep. Whatever cannot change the game is left out, so that more
//! positions are the same.

use indexmap::IndexSet;

use crate::village::infer::{Abstraction, Position};
use crate::village::model::{OrderKind, Power, Reads, Role, RoleId, RoleSet, Team, Trait};
use crate::village::orders::Orders;
use crate::village::state::{Band, CountedSeats, Flag};

/// How much of a game is asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Ending,
    /// The roles of those who die on one day.
    OneDay,
    /// The whole public record, and every role.
    Story,
}

pub struct Needs {
    pub reads: Reads,
    /// Whether the seer claimants' reports can matter.
    pub hears_reports: bool,
    /// The roles that the plan may call.
    pub callable: RoleSet,
    /// The lying roles that may claim seer late, and so must pick targets as a real seer would.
    pub pretenders: RoleSet,
    /// Whether seats with a past of targets may be alike.
    pub has_twins: bool,
    seers: RoleSet,
    cursable: RoleSet,
    reporting: RoleSet,
    pack: RoleSet,
    called_at_start: RoleSet,
    records: Vec<Option<Band>>,
    stand_ins: Vec<RoleId>,
}

impl Needs {
    pub fn new(position: &Position, orders: &Orders, detail: Detail, pretenders: RoleSet) -> Self {
        let (cast, tells_story) = (&position.cast, detail == Detail::Story);
        let mut reads = orders.reads();
        reads.greys |= tells_story;
        reads.accused |= tells_story;
        let has_reports = orders.has(|kind| matches!(kind, OrderKind::Report(_)));
        let seers = cast.with_power(Power::Seer);
        let remembering = seers | position.setup().barred_roles();
        let mut needs = Self {
            reads,
            hears_reports: reads.greys || reads.accused || reads.needs_knowledge() || has_reports,
            callable: orders.roles_in(|kind| matches!(kind, OrderKind::Call(_))),
            pretenders,
            has_twins: !pretenders.is_empty() || remembering.iter().any(|it| cast.copies(it) > 1),
            seers,
            cursable: cast.with_trait(Trait::DiesInspected),
            reporting: seers | cast.with_power(Power::Medium),
            pack: cast.on_team(Team::Wolves),
            called_at_start: position.public.called,
            records: Vec::new(),
            stand_ins: cast.ids().collect(),
        };
        needs.records = needs.records(position, orders, tells_story);
        if detail == Detail::Ending && !reads.needs_knowledge() {
            needs.merge_idle_roles(position);
        }
        needs
    }

    fn records(&self, position: &Position, orders: &Orders, named: bool) -> Vec<Option<Band>> {
        let reasons = self.reads.needs_knowledge();
        let keeps_claims = self.hears_reports || self.reads.claimants || !self.callable.is_empty();
        let remembered: IndexSet<_> = position.remembered().collect();
        let mut classes = IndexSet::new();
        let records = position.cohorts.iter().enumerate().map(|(at, cohort)| {
            if !(cohort.is_alive() || reasons && position.will_show(at)) {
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
            if orders.singles_out(at) || is_named {
                band.single_out(at);
            }
            band.claim = if keeps_claims { cohort.claim } else { RoleSet::EMPTY };
            band.set(Flag::Dead, !cohort.is_alive());
            band.set(Flag::Autopsied, position.autopsy == Some(at));
            band.set(Flag::Unreported, position.autopsy == Some(at));
            band.set(Flag::Noted, self.reads.greys && !cohort.is_grey());
            band.set(Flag::Accused, self.reads.accused && cohort.accused);
            Some(band)
        });
        records.collect()
    }

    /// A townsman whose power never comes into play is as good as a villager. A trait that is
    /// not listed here keeps its role apart.
    fn merge_idle_roles(&mut self, position: &Position) {
        let claims = position.cohorts.iter().map(|cohort| cohort.claim);
        let (joint, any) = claims.fold((RoleSet::EMPTY, RoleSet::EMPTY), |(joint, any), claim| {
            (if claim.len() > 1 { joint | claim } else { joint }, any | claim)
        });
        let heard = if self.hears_reports { self.seers & any } else { RoleSet::EMPTY };
        let cast = &position.cast;
        let mut idle_traits = vec![Trait::Plain, Trait::Provable, Trait::Autopsies];
        idle_traits.extend(self.cursable.is_empty().then_some(Trait::Inspects));
        let is_idle = |role: &Role| !role.reads_wolf && role.has_only(&idle_traits);
        let leaders = cast.followers().iter().flat_map(|role| cast.leaders_of(role).iter());
        let idle = cast.those(is_idle) - self.callable - joint - heard - leaders.collect();
        let town = [cast.on_team(Team::Town), RoleSet::EMPTY];
        for side in if position.rules.wipe_out_side { position.setup().sides() } else { town } {
            if let Some(first) = (side & idle).iter().next() {
                (side & idle).iter().for_each(|role| self.stand_ins[usize::from(role)] = first);
            }
        }
    }

    pub fn classes(&self) -> Vec<Option<u32>> {
        self.records.iter().map(|record| record.map(|band| band.class)).collect()
    }

    /// Whether the inspections of a living seat can still matter. Once false it stays so, until a
    /// liar who did not pretend claims seer.
    pub fn follows(&self, seats: &CountedSeats, band: &Band, called: RoleSet) -> bool {
        let is_real = self.seers.contains(band.role);
        is_real && seats.has_living(self.cursable) || self.may_report(band, called)
    }

    /// Whether a seat is or may become a seer claimant who is listened to.
    pub fn may_report(&self, band: &Band, called: RoleSet) -> bool {
        let (is_real, may_be_called) = (self.seers.contains(band.role), self.callable - called);
        let is_ready = is_real || self.pretenders.contains(band.role);
        self.hears_reports
            && match band.claim.len() {
                0 if is_real && may_be_called.contains(band.role) => true,
                0 => is_ready && self.pack.contains(band.role) && may_be_called.meets(self.seers),
                1 => band.claim.meets(self.seers),
                _ => is_ready && band.claim.meets(self.seers) && band.claim.meets(self.callable),
            }
    }

    /// Whether a seer or a medium may yet come forward with results on the dead.
    pub fn awaits_claimants(&self, seats: &CountedSeats, called: RoleSet) -> bool {
        let may_split = |claim: RoleSet| claim.len() > 1 && claim.meets(self.callable);
        let mut claims = seats.places().map(|at| seats.bands[at].claim);
        (self.callable - called).meets(self.reporting)
            || claims.any(|claim| may_split(claim) && claim.meets(self.reporting))
    }
}

impl Abstraction for Needs {
    fn record(&self, cohort: usize) -> Option<Band> {
        self.records[cohort]
    }

    fn stand_in(&self, role: RoleId) -> RoleId {
        self.stand_ins[usize::from(role)]
    }

    fn follows_looks(&self, seats: &CountedSeats, band: &Band) -> bool {
        self.follows(seats, band, self.called_at_start)
    }
}
