//! Finds the order that covers a decision.

mod board;
mod checks;
mod reading;

use smallvec::SmallVec;

pub use board::{Board, Face};

use super::call::{Call, Claims};
use super::cast::{Cast, RoleSet};
use super::position::Position;
use super::rules::Rules;
use super::{Order, OrderKind, Plan, Reads, Verb};
use crate::base::{Budget, Error, Result};
use checks::Usage;
use reading::Reader;

/// Places in a board's `living`.
pub type Places = SmallVec<[usize; 6]>;

/// The order that covers a lynch, a shot, a protection, an inspection or a bite.
#[derive(Clone, Debug)]
pub struct Aim {
    pub order: usize,
    pub best: bool,
    /// Its legal targets. None at all is `nobody`.
    pub targets: Places,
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
    /// Whether they end at a `fake nothing`.
    pub closed: bool,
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

pub struct Orders<'a> {
    reader: Reader<'a>,
    list: Vec<Order>,
    /// The groups of each call, and the one group of each fake.
    groups: Vec<Claims>,
    usage: Vec<Usage>,
    cast: Cast,
    rules: Rules,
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
            reader: Reader::new(plan, position),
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

    /// None if the decision is open. `actor` is the guard, the seer or the hunter; a hunter is
    /// dead when he shoots, so he is on the board with a count of zero.
    pub fn aim(
        &mut self,
        verb: Verb,
        board: &Board,
        actor: Option<usize>,
        may_spare: bool,
        legal: impl Fn(usize) -> bool,
    ) -> Result<Option<Aim>> {
        for order in 0..self.list.len() {
            if self.list[order].kind.verb() != Some(verb) {
                continue;
            }
            self.usage[order].tried = true;
            let Some(reading) = self.reader.read(order, board)? else { continue };
            let wolves = || board.places().filter(|&at| board.is_wolf(at, &self.cast));
            let mut biters = Places::new();
            if verb == Verb::Bite {
                biters.extend(wolves().filter(|&at| reading.speaks_to(at)));
                if biters.is_empty() {
                    continue;
                } else if self.rules.random_biter {
                    biters = wolves().collect();
                }
            } else if actor.is_some_and(|actor| !reading.speaks_to(actor)) {
                continue;
            }
            let targets: Places =
                board.places().filter(|&at| reading.aims_at(at) && legal(at)).collect();
            let (best, applies) = match self.list[order].kind {
                OrderKind::Aim { best, .. } => (best, !targets.is_empty()),
                _ => (false, may_spare),
            };
            if applies {
                let left_nothing = board.places().all(|at| reading.aims_at(at));
                self.usage[order].note_use(left_nothing);
                return Ok(Some(Aim { order, best, targets, biters }));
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
            let asks = is_nothing || call.is_new(board.living.iter().map(|face| face.claim));
            if asks && self.reader.read(order, board)?.is_some() {
                self.usage[order].note_use(is_nothing);
                return Ok(if is_nothing { Calling::Nothing } else { Calling::Call(call) });
            }
        }
        Ok(Calling::Open)
    }

    /// The board is the one from before the answers.
    pub fn fakes(&mut self, board: &Board, call: &Call) -> Result<Fakes> {
        let splits = board.living.iter().map(|face| call.parts(face.claim));
        let offered: Vec<_> =
            splits.filter(|parts| parts.len() > 1).flatten().chain(call.new_groups()).collect();
        let mut free: Vec<_> = board.living.iter().map(|face| face.holds.is_some()).collect();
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
            let Some(reading) = self.reader.read(order, board)? else { continue };
            let by: Vec<_> = (0..free.len()).map(|at| free[at] && reading.speaks_to(at)).collect();
            if !roles.is_empty() {
                fakes.lines.push(Fake { order, roles, by });
                continue;
            }
            self.usage[order].note_use(true);
            free.iter_mut().zip(by).for_each(|(free, silenced)| *free &= !silenced);
            if !free.contains(&true) {
                fakes.closed = true;
                break;
            }
        }
        let is_silenced = |(face, free): (&Face, bool)| face.holds.is_some() && !free;
        fakes.silenced = board.living.iter().zip(free).map(is_silenced).collect();
        Ok(fakes)
    }

    /// Whether a fake seer or medium says "wolf"; None if that is open.
    pub fn report(&mut self, board: &Board, speaker: usize) -> Result<Option<bool>> {
        for order in 0..self.list.len() {
            let OrderKind::Report { wolf } = self.list[order].kind else { continue };
            self.usage[order].tried = true;
            let reading = self.reader.read(order, board)?;
            if reading.is_some_and(|reading| reading.speaks_to(speaker)) {
                self.usage[order].note_use(true);
                return Ok(Some(wolf));
            }
        }
        Ok(None)
    }
}
