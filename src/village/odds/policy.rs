//! Makes the decisions of a game: by the plan where it speaks, and by the defaults elsewhere.

use super::needs::{Detail, Needs};
use super::world::World;
use crate::base::{Budget, Result};
use crate::village::infer::{Deals, Defaults, Knowledge, Known, Position};
use crate::village::model::{OrderKind, Plan, RoleSet, Team, Verb};
use crate::village::orders::{Board, Face, Orders, Places};
use crate::village::rules::{Choice, Decider};
use crate::village::state::{Band, CountedSeats, Flag};

pub struct Policy<'a> {
    pub position: &'a Position,
    pub budget: &'a Budget,
    pub orders: Orders<'a>,
    pub needs: Needs,
    /// Kept only if the plan reads `suspects` or `proven`.
    pub knowledge: Option<Knowledge>,
    pub known_at_start: Known,
    /// The defaults that some game has used.
    pub defaults: Defaults,
    /// The roles that have claimed seer late, with no past of targets to report.
    pub late_pretenders: RoleSet,
    pub has_calls: bool,
    /// Whether any order has this verb.
    is_ordered: [bool; Verb::ALL.len()],
}

/// What a board shows beside the seats.
#[derive(Clone, Copy)]
pub struct Occasion {
    day: usize,
    peace: bool,
    known: Known,
}

impl World {
    #[inline]
    pub fn occasion(&self, day: usize) -> Occasion {
        Occasion { day, peace: self.public.peace, known: self.known }
    }
}

impl<'a> Policy<'a> {
    /// `pretenders` are the lying roles that pick targets as a seer would, in case they claim late.
    pub fn new(
        position: &'a Position,
        deals: &Deals,
        plan: &'a mut dyn Plan,
        (detail, pretenders): (Detail, RoleSet),
        budget: &'a Budget,
    ) -> Result<Self> {
        let orders = Orders::new(plan, position)?;
        let needs = Needs::new(position, &orders, detail, pretenders);
        let talk = (needs.callable, orders.has_fakes_skip());
        let reasoning = (needs.reads.needs_knowledge())
            .then(|| Knowledge::new(position, deals, &needs.classes(), talk, budget));
        let (knowledge, known_at_start) = reasoning.transpose()?.unzip();
        Ok(Self {
            position,
            budget,
            is_ordered: Verb::ALL.map(|(verb, _)| orders.has(|kind| kind.verb() == Some(verb))),
            has_calls: orders.has(|kind| matches!(kind, OrderKind::Call(_))),
            orders,
            needs,
            knowledge,
            known_at_start: known_at_start.unwrap_or_default(),
            defaults: Defaults::default(),
            late_pretenders: RoleSet::EMPTY,
        })
    }

    /// Its places are those of the bands.
    pub fn board(&self, seats: &CountedSeats, Occasion { day, peace, known }: Occasion) -> Board {
        let face = |band: &Band| {
            let class = self.knowledge.as_ref().map(|it| (it, band.class as usize));
            Face {
                cohort: band.cohort(),
                claim: band.claim,
                grey: !band.is(Flag::Noted),
                accused: band.is(Flag::Accused),
                suspect: class.is_some_and(|(it, class)| it.suspect(known, class)),
                proven: class.and_then(|(it, class)| it.proven(known, class)),
                holds: (self.position.cast[band.role].team == Team::Wolves).then_some(band.role),
                count: if band.is_alive() { band.count as usize } else { 0 },
            }
        };
        Board { day, peace, living: seats.bands.iter().map(face).collect() }
    }

    /// The places among whose seats a choice is drawn evenly.
    #[inline]
    pub fn candidates(
        &mut self,
        choice: Choice,
        seats: &CountedSeats,
        occasion: Occasion,
    ) -> Result<Places> {
        let setup = self.position.setup();
        let asked = if choice.decider == Decider::Biter { setup.bite_choice() } else { choice };
        if asked.verb().is_some_and(|verb| self.is_ordered[verb as usize]) {
            let board = self.board(seats, occasion);
            let legal = |at| setup.allows(seats, asked, at);
            if let Some(targets) = self.orders.targets(asked, &board, legal)? {
                self.defaults.best_drawn |= targets.best;
                return Ok(if asked == choice { targets.places } else { targets.biters });
            }
        }
        let legal: Places = seats.places().filter(|&at| setup.allows(seats, choice, at)).collect();
        if let Some(verb) = choice.verb() {
            self.defaults.open[verb as usize] |= !legal.is_empty();
        }
        Ok(legal)
    }
}
