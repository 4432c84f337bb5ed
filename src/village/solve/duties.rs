//! Who picks each target at night: the town, the wolves, or a seat's own coin.

use std::collections::BTreeMap;

use super::enumerator::Enumerator;
use super::hidden::{HiddenState, ListedSeats};
use super::marks::{Mark, Marks, NOBODY, Rename, Seat, Seats, packed};
use super::public::PublicState;
use super::start::too_large;
use crate::base::Result;
use crate::base::limits::Limit;
use crate::game::{OrderProfile, profiles};
use crate::text::msg;
use crate::village::model::{EventKind, HouseRules, Power, Trait, Verb};
use crate::village::orders::{Board, Targets};
use crate::village::rules::{Choice, NightKind, Setup, State};

const NIGHT_ORDERS: Limit = Limit { most: 50_000_000, what: msg!("limit-night-orders") };
const SPOKEN_ORDERS: Limit = Limit { most: 1_000_000, what: msg!("limit-spoken-orders") };

/// Which of a night's decisions is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DutyKey {
    pub verb: Verb,
    /// For a guard who may not repeat the one target of the plan's first order.
    pub is_fallback: bool,
    /// Nobody, for the bite.
    pub by: Seat,
    /// A healer has a decision for each seat that may be the victim. Otherwise nobody.
    pub victim: Seat,
}

/// One decision of tonight in one world.
pub struct Duty {
    pub key: DutyKey,
    /// Whether a team picks the target. If not, it is drawn evenly.
    pub is_open: bool,
    pub is_the_wolves: bool,
    /// The slot in which the town picks it in secret.
    pub slot: Option<u8>,
    /// They may include nobody. A seat that is ordered to any other draws among these.
    pub targets: Seats,
    /// For the bite: who may make it, and whether the wolves pick among them.
    pub biters: (Seats, bool),
}

/// A night order that is the town's to give.
#[derive(Clone, Debug)]
pub struct OrderSlot {
    pub key: DutyKey,
    pub targets: Seats,
    /// Whether it is sure to be obeyed and then reported, if the seat lives.
    pub shows_by_morning: bool,
}

#[derive(Default)]
pub struct Duties {
    pub by_world: Vec<Vec<Duty>>,
    pub slots: Vec<OrderSlot>,
    /// The seats that strike back at the biter in some world.
    pub avengers: Seats,
    pub is_peace_telltale: bool,
}

impl DutyKey {
    /// The event of this order being given. An order not to heal goes unsaid.
    pub fn order(self, target: Seat) -> Option<Mark> {
        let kind = EventKind::Ordered { verb: self.verb, is_fallback: self.is_fallback };
        (target != NOBODY || self.victim == NOBODY).then(|| Mark::new(kind, self.by, target))
    }

    /// The target that these orders give.
    pub fn ordered(self, orders: &Marks) -> Seat {
        let is_given = |&at: &Seat| self.order(at).is_some_and(|order| orders.has(order));
        let mut targets = orders.iter().map(|mark| mark.at).filter(is_given);
        targets.find(|&at| self.victim == NOBODY || at == self.victim).unwrap_or(NOBODY)
    }
}

impl Rename for DutyKey {
    fn renamed(&self, to: &[Seat]) -> Self {
        Self { by: self.by.renamed(to), victim: self.victim.renamed(to), ..*self }
    }
}

impl Duties {
    pub fn with_verb(duties: &[Duty], verb: Verb) -> impl Iterator<Item = &Duty> {
        duties.iter().filter(move |duty| duty.key.verb == verb)
    }
}

impl Enumerator<'_> {
    pub fn duties(&mut self, scene: &PublicState, worlds: &[HiddenState]) -> Result<Duties> {
        let (board, mut duties) = (self.board(scene, None), Duties::default());
        for world in worlds {
            self.budget.spend(10 * scene.seats.len())?;
            duties.by_world.push(self.duties_in(ListedSeats::new(scene, world), &board)?);
        }
        if self.skips_idle_looks(scene) {
            self.drop_idle_looks(scene, worlds, &mut duties);
        }
        if !scene.has_spoken {
            duties.slots = self.slots(&duties);
            NIGHT_ORDERS.check(count_fillings(&duties.slots)).map_err(too_large)?;
        }
        for duty in
            duties.by_world.iter_mut().flatten().filter(|it| it.is_open && !it.is_the_wolves)
        {
            duty.slot =
                duties.slots.iter().position(|slot| slot.key == duty.key).map(|at| at as u8);
        }
        let avenging = self.position.cast.with_trait(Trait::Avenges);
        let may_avenge =
            |&seat: &Seat| worlds.iter().any(|world| avenging.contains(world.role(seat)));
        duties.avengers = scene.living().filter(may_avenge).collect();
        duties.is_peace_telltale = self.reductions.is_peace_telltale(&duties);
        Ok(duties)
    }

    /// A slot offers the seats that are legal in any world.
    fn slots(&self, duties: &Duties) -> Vec<OrderSlot> {
        let mut open = BTreeMap::<DutyKey, (Seats, bool)>::new();
        for duty in duties.by_world.iter().flatten().filter(|it| it.is_open && !it.is_the_wolves) {
            let (all, is_uniform) =
                open.entry(duty.key).or_insert_with(|| (duty.targets.clone(), true));
            if *all != duty.targets {
                *is_uniform = false;
                all.extend_from_slice(&duty.targets);
                all.sort_unstable_by_key(|seat| seat.wrapping_add(1));
                all.dedup();
            }
        }
        let slot = |(key, (targets, is_uniform)): (DutyKey, (Seats, bool))| {
            let is_reported = key.verb == Verb::Inspect && self.reductions.reports_show_orders;
            OrderSlot { key, targets, shows_by_morning: is_reported && is_uniform }
        };
        open.into_iter().map(slot).filter(|slot| slot.targets.len() > 1).collect()
    }

    pub fn duties_in(&mut self, seats: ListedSeats, board: &Board) -> Result<Vec<Duty>> {
        let (setup, ListedSeats { scene, world, .. }) = (self.position.setup(), seats);
        let is_full = setup.night(scene.moment.day) == NightKind::Full;
        let wolves_board = (!self.orders.list().is_empty()).then(|| self.board(scene, Some(world)));
        let wolves_board = wolves_board.as_ref().unwrap_or(board);
        let mut duties = Vec::new();
        if is_full {
            duties.push(self.bite(seats, wolves_board)?);
        }
        for seat in seats.places() {
            let is_in_pack = self.pack.contains(seats.role(seat));
            let is_claimant = self.power(scene, seat as Seat) == Some(Power::Seer);
            let abilities = setup.cast[seats.role(seat)].abilities.iter();
            for verb in abilities.map(|ability| ability.verb).filter(|&verb| verb != Verb::Inspect)
            {
                if is_full && setup.can_use(&seats, seat, verb) {
                    let board = if is_in_pack { wolves_board } else { board };
                    let (duty, order) = self.duty(seats, Choice::of(seat, verb), board, setup)?;
                    self.add_ability(
                        &mut duties,
                        Duty { is_the_wolves: is_in_pack, ..duty },
                        order,
                        (seats, board),
                    )?;
                }
            }
            // The town directs its seer claimants, true or fake, and no other seer.
            if is_claimant || !is_in_pack && setup.can_use(&seats, seat, Verb::Inspect) {
                let (duty, _) = self.duty(seats, Choice::of(seat, Verb::Inspect), board, setup)?;
                self.assumed.hidden_seer |= duty.is_open && !is_claimant && duty.targets.len() > 1;
                duties.push(Duty { is_open: duty.is_open && is_claimant, ..duty });
            }
        }
        Ok(duties)
    }

    /// The decision as the plan leaves it, and the order that covers it.
    fn duty(
        &mut self,
        seats: ListedSeats,
        choice: Choice,
        board: &Board,
        setup: Setup,
    ) -> Result<(Duty, Option<Targets>)> {
        let is_legal = |at| setup.allows(&seats, choice, at);
        let order = self.orders.targets(choice, board, is_legal)?;
        let places: Vec<usize> = match &order {
            Some(order) => order.places.to_vec(),
            None => seats.places().filter(|&at| is_legal(at)).collect(),
        };
        let nobody = (choice.may_spare && order.is_none()).then_some(NOBODY);
        let verb = choice.verb().unwrap_or(Verb::Bite);
        let duty = Duty {
            key: DutyKey { verb, is_fallback: false, by: packed(choice.actor), victim: NOBODY },
            is_open: order.as_ref().is_none_or(|order| order.best),
            is_the_wolves: false,
            slot: None,
            targets: nobody.into_iter().chain(places.into_iter().map(|at| at as Seat)).collect(),
            biters: Default::default(),
        };
        Ok((duty, order))
    }

    fn bite(&mut self, seats: ListedSeats, board: &Board) -> Result<Duty> {
        let setup = self.position.setup();
        let (duty, order) = self.duty(seats, setup.bite_choice(), board, setup)?;
        let wolves = seats.places().filter(|&at| setup.cast[seats.role(at)].is_wolf());
        let biters = order.as_ref().map_or_else(|| wolves.collect(), |order| order.biters.clone());
        let is_named = order.is_some_and(|order| self.orders.list()[order.order].has_actors);
        let biters =
            (biters.iter().map(|&at| at as Seat).collect(), !is_named && !setup.rules.random_biter);
        Ok(Duty { is_the_wolves: true, biters, ..duty })
    }

    fn add_ability(
        &mut self,
        duties: &mut Vec<Duty>,
        mut duty: Duty,
        order: Option<Targets>,
        (seats, board): (ListedSeats, &Board),
    ) -> Result<()> {
        let setup = self.position.setup();
        match duty.key.verb {
            Verb::Heal => {
                for &victim in duty.targets.iter().filter(|&&at| at != NOBODY) {
                    let targets =
                        duty.is_open.then_some(NOBODY).into_iter().chain([victim]).collect();
                    let key = DutyKey { victim, ..duty.key };
                    duties.push(Duty { key, targets, biters: Default::default(), ..duty });
                }
                return Ok(());
            }
            verb if setup.unrepeatable() == Some(verb) && !self.orders.list().is_empty() => {
                let rules = &HouseRules { no_repeat_guard: false, ..*setup.rules };
                let choice = Choice::of(duty.key.by.into(), verb);
                let (_, first) = self.duty(seats, choice, board, Setup { rules, ..setup })?;
                duty.key.is_fallback = first.map(|it| it.order) != order.map(|it| it.order);
            }
            _ => {}
        }
        duties.push(duty);
        Ok(())
    }

    /// Every set of night orders, as a public move.
    pub fn spoken_orders(
        &mut self,
        scene: &PublicState,
        worlds: &[HiddenState],
    ) -> Result<Vec<Marks>> {
        let slots = self.duties(scene, worlds)?.slots;
        self.assumed.spoken_orders |= !slots.is_empty();
        self.assumed.spoken_guard |= slots.iter().any(|slot| slot.key.verb != Verb::Inspect);
        SPOKEN_ORDERS.check(count_fillings(&slots)).map_err(too_large)?;
        let targets: Vec<Vec<Seat>> = slots.iter().map(|slot| slot.targets.to_vec()).collect();
        let orders = |profile: OrderProfile| {
            slots.iter().zip(profile).filter_map(|(slot, at)| slot.key.order(at)).collect()
        };
        Ok(profiles(&targets).map(orders).collect())
    }
}

pub fn count_fillings(slots: &[OrderSlot]) -> usize {
    slots.iter().fold(1, |count, slot| count.saturating_mul(slot.targets.len()))
}
