//! Finds the order that covers a decision.

mod board;
mod checks;
mod reading;

use smallvec::SmallVec;

pub use board::{Board, Face};

use crate::base::{Budget, Error, Result};
use crate::village::infer::Position;
use crate::village::model::{
    Call, Cast, Claims, HouseRules, Order, OrderKind, Plan, Reading, Reads, RoleId, RoleSet, Verb,
};
use crate::village::rules::Choice;
use checks::Usage;
use reading::PlanReader;

/// Places in a board's `living`.
pub type Places = SmallVec<[usize; 6]>;

/// The order that covers a choice of a seat.
#[derive(Clone, Debug)]
pub struct Targets {
    pub order: usize,
    pub best: bool,
    /// Its legal targets. None at all is `nobody`.
    pub places: Places,
    /// For a bite, the wolves who may be the biter.
    pub biters: Places,
}

pub enum Calling {
    Open,
    Nothing,
    Call(Call),
}

/// The `fake` lines that apply to a call.
#[derive(Clone, Debug, Default)]
pub struct Fakes {
    pub lines: Vec<Fake>,
    /// For each of the living, whether a `fake nothing` spoke to it.
    pub silenced: Vec<bool>,
}

/// Sends one able seat to the answer that holds `roles`.
#[derive(Clone, Debug)]
pub struct Fake {
    pub order: usize,
    pub roles: RoleSet,
    /// For each of the living, whether the line speaks to it. Only the wolves' team is spoken to.
    pub by: Vec<bool>,
}

impl Fake {
    /// The answer that this line would send a seat to, if he is able.
    pub fn answer(
        &self,
        call: &Call,
        cast: &Cast,
        role: RoleId,
        claim: RoleSet,
    ) -> Option<RoleSet> {
        call.answers(cast, role, claim).into_iter().find(|&it| it != claim && it.holds(self.roles))
    }
}

pub struct Orders<'a> {
    reader: PlanReader<'a>,
    list: Vec<Order>,
    /// The groups of each call, and the one group of each fake.
    groups: Vec<Claims>,
    usage: Vec<Usage>,
    cast: Cast,
    rules: HouseRules,
    /// The warnings on the facts.
    doubts: Vec<Error>,
}

impl<'a> Orders<'a> {
    pub fn new(plan: &'a mut dyn Plan, position: &Position) -> Result<Self> {
        let (list, cast) = (plan.orders().to_vec(), position.cast.clone());
        list.iter().try_for_each(|order| checks::check(order).map_err(|it| it.at(order.span)))?;
        let groups = list.iter().map(|order| match &order.kind {
            OrderKind::Call(groups) => groups.iter().map(|group| cast.set_of(group)).collect(),
            kind => Claims::from_iter([kind.roles().filter_map(|it| cast.id_of(it)).collect()]),
        });
        Ok(Self {
            reader: PlanReader::new(plan, position),
            groups: groups.collect(),
            usage: vec![Usage::default(); list.len()],
            list,
            cast,
            rules: position.rules,
            doubts: position.warnings.clone(),
        })
    }

    /// Everything that any order reads.
    pub fn reads(&self) -> Reads {
        self.list.iter().fold(Reads::default(), |all, order| all.union(order.reads))
    }

    /// Whether the plan may treat this cohort unlike others with the same public record.
    pub fn singles_out(&self, cohort: usize) -> bool {
        self.reader.singles_out(cohort)
    }

    pub fn list(&self) -> &[Order] {
        &self.list
    }

    /// Whether some order has a fake give no result.
    pub fn has_fakes_skip(&self) -> bool {
        self.has(|kind| *kind == OrderKind::Report(Reading::Nothing))
    }

    #[inline]
    pub fn has(&self, is_kind: impl Fn(&OrderKind) -> bool) -> bool {
        self.list.iter().any(|order| is_kind(&order.kind))
    }

    /// The roles that the orders of this kind name.
    pub fn roles_in(&self, is_kind: impl Fn(&OrderKind) -> bool) -> RoleSet {
        let orders = self.list.iter().zip(&self.groups).filter(|(order, _)| is_kind(&order.kind));
        orders.flat_map(|(_, groups)| groups).fold(RoleSet::EMPTY, |all, &group| all | group)
    }

    /// Frees what was remembered of boards that will not come up again.
    pub fn forget_boards(&mut self, budget: &Budget) -> Result<()> {
        budget.spend(self.reader.forget())
    }

    pub fn mark_used(&mut self, order: usize) {
        self.usage[order].used = true;
    }

    /// None if the decision is open. A hunter is dead when he shoots, so he is on the board with a
    /// count of zero.
    pub fn targets(
        &mut self,
        choice: Choice,
        board: &Board,
        legal: impl Fn(usize) -> bool,
    ) -> Result<Option<Targets>> {
        let Some(verb) = choice.verb() else { return Ok(None) };
        let is_outside_pack = choice.actor.is_some_and(|actor| board.living[actor].holds.is_none());
        for order in 0..self.list.len() {
            if self.list[order].kind.verb() != Some(verb) {
                continue;
            }
            self.usage[order].tried = true;
            if self.list[order].reads.holders && is_outside_pack {
                continue;
            }
            let Some(mentions) = self.reader.read(order, board)? else { continue };
            let wolves = || board.places().filter(|&at| board.is_wolf(at, &self.cast));
            let mut biters = Places::new();
            if verb == Verb::Bite {
                biters.extend(wolves().filter(|&at| mentions.speaks_to(at)));
                if biters.is_empty() {
                    continue;
                } else if self.rules.random_biter {
                    biters = wolves().collect();
                }
            } else if choice.actor.is_some_and(|actor| !mentions.speaks_to(actor)) {
                continue;
            }
            let places: Places =
                board.places().filter(|&at| mentions.aims_at(at) && legal(at)).collect();
            // A healer does not pick his target, so an order that lacks it still decides.
            let is_final = verb == Verb::Heal;
            let (best, applies) = match self.list[order].kind {
                OrderKind::Aim { best, .. } => (best, is_final || !places.is_empty()),
                _ => (false, choice.may_spare),
            };
            if applies {
                let is_all = board.places().all(|at| mentions.aims_at(at));
                self.usage[order]
                    .note_use(is_all || is_final || places.is_empty() && verb.is_optional());
                return Ok(Some(Targets { order, best, places, biters }));
            }
        }
        Ok(None)
    }

    pub fn call(&mut self, board: &Board, called: RoleSet) -> Result<Calling> {
        for order in 0..self.list.len() {
            if !matches!(self.list[order].kind, OrderKind::Call(_)) {
                continue;
            }
            self.usage[order].tried = true;
            let call = Call::new(&self.groups[order], called);
            let is_nothing = self.groups[order].is_empty();
            let asks = is_nothing || call.is_new(board.places().map(|at| board.living[at].claim));
            if asks && self.reader.read(order, board)?.is_some() {
                self.usage[order].note_use(is_nothing);
                return Ok(if is_nothing { Calling::Nothing } else { Calling::Call(call) });
            }
        }
        Ok(Calling::Open)
    }

    /// The board is the one from before the answers.
    pub fn fakes(&mut self, board: &Board, call: &Call) -> Result<Fakes> {
        let splits = board.places().map(|at| call.parts(board.living[at].claim));
        let offered: Vec<_> =
            splits.filter(|parts| parts.len() > 1).flatten().chain(call.new_groups()).collect();
        let mut free: Vec<_> =
            board.living.iter().map(|face| face.holds.is_some() && face.count > 0).collect();
        let mut fakes = Fakes::default();
        for order in 0..self.list.len() {
            if !matches!(self.list[order].kind, OrderKind::Fake(_)) {
                continue;
            }
            self.usage[order].tried = true;
            let roles = self.groups[order][0];
            if !offered.iter().any(|group| group.holds(roles)) {
                continue;
            }
            let Some(mentions) = self.reader.read(order, board)? else { continue };
            let by: Vec<_> = (0..free.len()).map(|at| free[at] && mentions.speaks_to(at)).collect();
            if !roles.is_empty() {
                fakes.lines.push(Fake { order, roles, by });
                continue;
            }
            self.usage[order].note_use(true);
            free.iter_mut().zip(by).for_each(|(free, silenced)| *free &= !silenced);
            if !free.contains(&true) {
                break;
            }
        }
        let is_silenced = |(face, free): (&Face, bool)| face.holds.is_some() && !free;
        fakes.silenced = board.living.iter().zip(free).map(is_silenced).collect();
        Ok(fakes)
    }

    /// What a fake seer or medium says, among what he may; None if that is open.
    pub fn report(
        &mut self,
        board: &Board,
        speaker: usize,
        allowed: &[Reading],
    ) -> Result<Option<Reading>> {
        if let [only] = allowed {
            return Ok(Some(*only));
        }
        for order in 0..self.list.len() {
            let OrderKind::Report(reading) = self.list[order].kind else { continue };
            self.usage[order].tried |= allowed.contains(&reading);
            if allowed.contains(&reading)
                && self.reader.read(order, board)?.is_some_and(|it| it.speaks_to(speaker))
            {
                self.usage[order].note_use(reading != Reading::Nothing);
                return Ok(Some(reading));
            }
        }
        Ok(None)
    }
}
