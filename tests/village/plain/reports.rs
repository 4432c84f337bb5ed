//! The results of seers and mediums. A fake seer invents each target only when he reports it.

use super::history::Event;
use super::night::ordered;
use super::state::{Night, NightOrder};
use super::turn::{Choice, Turn};
use super::{Mode, NOBODY, Seat, Set};
use crate::script::{Team, Verb};

/// A target, or `NOBODY` for no result, and whether it is called a wolf.
type Finding = (Seat, bool);

const NO_RESULT: Finding = (NOBODY, false);

impl Turn<'_> {
    /// Every claimant gives the results that he owes, all at once.
    pub fn reports(&mut self) {
        for seat in self.state.alive.iter() {
            let claim = self.state.claims[seat];
            let Some(role) = self.table.sole_role(claim).filter(|role| role.reports()) else {
                continue;
            };
            let is_honest = claim.has(self.state.deal[seat].into());
            let told = usize::from(self.state.memories[seat].told);
            let findings = match (role.inspects, is_honest) {
                (true, true) => self.true_looks(seat),
                (true, false) => self.fake_looks(seat, told),
                (false, _) => self.autopsies(seat, told, is_honest),
            };
            self.state.memories[seat].told += findings.len() as u8;
            for (target, wolf) in findings {
                let marked = (Set::of(target) - Set::of(NOBODY)).when(role.inspects);
                self.state.memories[seat].inspected |= marked;
                self.state.noted |= marked;
                self.state.accused |= marked.when(wolf);
                self.announce(Event::Report { by: seat, target, wolf });
            }
        }
        self.read_out_orders();
        self.pause();
    }

    pub fn read_out_orders(&mut self) {
        for order in std::mem::take(&mut self.state.unread_orders) {
            self.tell_wolves(Event::Order(order));
        }
    }

    fn true_looks(&mut self, seer: Seat) -> Vec<Finding> {
        let looks: Vec<_> = self.state.looks.extract_if(.., |look| look.0 == seer).collect();
        let reads_wolf = |target| target != NOBODY && self.role(target).reads_wolf;
        looks.into_iter().map(|(_, target)| (target, reads_wolf(target))).collect()
    }

    fn autopsies(&mut self, medium: Seat, told: usize, is_honest: bool) -> Vec<Finding> {
        let orders = self.orders.reports.iter().filter(|(_, by)| by.has(medium));
        let order = orders.filter_map(|(result, _)| *result).next();
        let bodies = self.state.bodies[told..].to_vec();
        let finding = |body| match is_honest {
            true => (body, self.role(body).bites),
            false => (body, self.fake_result(order)),
        };
        bodies.into_iter().map(finding).collect()
    }

    /// A `report` order may read the answers that go with the report, which the wolves have not
    /// heard. So they pick a result even if an order then overrules it, and learn nothing from that.
    fn fake_result(&mut self, order: Option<bool>) -> bool {
        let is_fixed = self.mode == Mode::Solve && self.table.always_reports();
        let own = self.mode != Mode::Odds && !is_fixed && self.pick(Team::Wolves, 2) == 1;
        order.unwrap_or(own)
    }

    fn fake_looks(&mut self, seer: Seat, told: usize) -> Vec<Finding> {
        let order = self.orders.reports.iter().find(|(_, by)| by.has(seer)).map(|order| order.0);
        let nights = self.state.nights.clone();
        for night in &nights[told..] {
            let Night::Played { orders, .. } = night else { continue };
            for &order in orders.iter().filter(|it: &&NightOrder| it.seat == seer) {
                self.tell_wolves(Event::Order(order));
            }
        }
        let may_be_silent = match self.mode {
            Mode::Odds => false,
            Mode::Solve => order.is_none() && self.table.deals_any(|it| it.blocks || it.jails),
            Mode::Legal => true,
        };
        let (mut inspected, mut findings) = (self.state.memories[seer].inspected, Vec::new());
        for night in &nights[told..] {
            let legal = |alive: Set| alive - Set::of(seer) - inspected;
            let target = match night {
                Night::FirstWhite { alive } => self.fake_white(legal(*alive)),
                Night::Played { alive, aims, orders } => {
                    let aims = if self.mode == Mode::Legal { &[][..] } else { aims };
                    let choice = self.choice(aims, Verb::Inspect, Set::of(seer), legal(*alive));
                    let allowed = choice.under(ordered(orders, Verb::Inspect, seer));
                    let options = allowed | Set::of(NOBODY).when(may_be_silent);
                    self.decide(Team::Wolves, Choice { options, is_open: true })
                }
            };
            inspected |= Set::of(target);
            findings.push(match night {
                _ if target == NOBODY => NO_RESULT,
                Night::FirstWhite { .. } => (target, false),
                Night::Played { .. } => {
                    let wolf = self.fake_result(order.flatten());
                    if order == Some(None) { NO_RESULT } else { (target, wolf) }
                }
            });
        }
        findings
    }

    /// Left to chance he draws it as a true seer would, but he is free to name anyone.
    fn fake_white(&mut self, legal: Set) -> Seat {
        let whites = self.whites(legal);
        let options = match self.mode {
            Mode::Odds => whites,
            Mode::Solve => legal,
            Mode::Legal => legal | Set::of(NOBODY).when(whites.is_empty()),
        };
        self.decide(Team::Wolves, Choice { options, is_open: true })
    }
}
