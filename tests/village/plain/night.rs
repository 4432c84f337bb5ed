//! A night, all at once.

use std::rc::Rc;

use super::history::Event;
use super::orders::Aim;
use super::state::{Night, NightOrder};
use super::turn::{Choice, Turn};
use super::{MOST_SEATS, Mode, NOBODY, Seat, Set};
use crate::script::{Role, Rule, Team, Verb};

/// The target of each seat under one verb.
type Targets = [Seat; MOST_SEATS];

impl Turn<'_> {
    fn is_quiet(&self) -> bool {
        self.day == 0 && self.table.has(Rule::QuietFirstNight)
    }

    /// The seats that can do this tonight.
    pub fn actors(&self, verb: Verb) -> Set {
        let is_left = |spent: u8, most: Option<u8>| most.is_none_or(|most| spent < most);
        let awake = self.state.alive.when(verb == Verb::Inspect || !self.is_quiet());
        awake.filter(|seat| {
            let (role, memory) = (self.role(seat), &self.state.memories[seat]);
            match verb {
                Verb::Inspect => role.inspects,
                Verb::Protect => role.protects,
                Verb::Block => role.blocks || role.jails,
                Verb::Kill => {
                    (role.kills || role.poisons) && is_left(memory.kills_spent, role.most_kills)
                }
                Verb::Heal => role.heals && is_left(memory.heals_spent, role.most_heals),
                Verb::Bite => role.bites,
                Verb::Lynch | Verb::Shoot => false,
            }
        })
    }

    /// What a seat may inspect, protect, block or kill tonight.
    pub fn night_choice(&self, verb: Verb, seat: Seat) -> Choice {
        let (alive, himself) = (self.state.alive, Set::of(seat));
        let friends = self.living(|it| it.bites).when(self.role(seat).team == Team::Wolves);
        let legal = match verb {
            Verb::Inspect => self.uninspected(seat, alive),
            Verb::Protect => {
                let barred =
                    self.state.memories[seat].barred.when(self.table.has(Rule::NoRepeatGuard));
                alive - barred - himself.when(!self.table.has(Rule::SelfGuard))
            }
            _ => (alive - himself - friends) | Set::of(NOBODY).when(verb == Verb::Kill),
        };
        self.choice(&self.orders.aims, verb, himself, legal)
    }

    /// The seats that a healer saves if they are the victim; if that is open, those that he may save.
    pub fn heal_choice(&self, healer: Seat) -> Choice {
        let applies = |aim: &&Aim| aim.verb == Verb::Heal && aim.speaks_to(healer);
        let aim = self.orders.aims.iter().find(applies);
        Choice {
            options: aim.map_or(self.state.alive, |aim| aim.targets & self.state.alive),
            is_open: self.mode == Mode::Solve && aim.is_none_or(|aim| aim.best),
        }
    }

    fn night_order(&self, verb: Verb, seat: Seat) -> Option<Set> {
        ordered(&self.state.night_orders, verb, seat)
    }

    /// A seat with no order that he can follow tosses his own coin.
    fn obey(&mut self, verb: Verb, seat: Seat) -> Seat {
        let choice = self.night_choice(verb, seat);
        let his = self.state.night_orders.iter().filter(|it| (it.verb, it.seat) == (verb, seat));
        let legal = his.map(|it| it.targets).find(|&it| (it - choice.options).is_empty());
        self.draw(choice.under(legal))
    }

    fn saves(&mut self, healer: Seat, victim: Seat) -> bool {
        let choice = self.heal_choice(healer);
        let ordered = self.night_order(Verb::Heal, healer).filter(|_| choice.is_open);
        match self.mode {
            Mode::Legal => victim != NOBODY && self.lot(2) == 0,
            _ => ordered.unwrap_or(choice.options).has(victim),
        }
    }

    /// Gives the victim and the biter. The wolves see what their plan draws before they pick the rest.
    fn wolves_act(&mut self, blocks: &mut Targets, kills: &mut Targets) -> (Seat, Seat) {
        let (wolves, aims) = (self.actors(Verb::Bite), &self.orders.aims);
        let skip = Set::of(NOBODY).when(self.table.has(Rule::MaySkipBite));
        let prey = ((self.state.alive - wolves) | skip).when(!wolves.is_empty());
        let (bite, mut victim) = (self.choice(aims, Verb::Bite, wolves, prey), NOBODY);
        let team = self.living(|role| role.team == Team::Wolves);
        for is_open in [false, true] {
            if bite.is_open == is_open {
                victim = self.decide(Team::Wolves, bite);
            }
            for (verb, targets) in [(Verb::Block, &mut *blocks), (Verb::Kill, &mut *kills)] {
                for seat in (self.actors(verb) & team).iter() {
                    let choice = self.night_choice(verb, seat);
                    if choice.is_open == is_open {
                        targets[seat] = self.decide(Team::Wolves, choice);
                    }
                }
            }
        }
        let named = self.first_aim(aims, Verb::Bite, wolves, prey).and_then(|aim| aim.by);
        let biters = if self.table.has(Rule::RandomBiter) { Some(wolves) } else { named };
        let options = (biters.unwrap_or(wolves) & wolves).when(victim != NOBODY);
        (victim, self.decide(Team::Wolves, Choice { options, is_open: biters.is_none() }))
    }

    /// Keeps what seers, mediums and their fakes will report on.
    fn dusk(&mut self) {
        self.state.dusk = Some(self.state.alive);
        if self.ledger.keeps_log && !self.is_quiet() {
            self.state.bodies.extend(self.state.lynched);
        }
        let aims =
            self.orders.aims.iter().filter(|aim| aim.verb == Verb::Inspect).copied().collect();
        let orders = self.state.night_orders.iter().filter(|it| it.verb == Verb::Inspect);
        let night =
            Night::Played { alive: self.state.alive, aims, orders: orders.copied().collect() };
        if self.ledger.keeps_looks {
            Rc::make_mut(&mut self.state.nights).push(night);
        }
        if self.table.has(Rule::SpokenOrders) {
            self.state
                .night_orders
                .clone()
                .into_iter()
                .for_each(|it| self.tell_wolves(Event::Order(it)));
        }
    }

    pub fn night(&mut self) {
        self.dusk();
        let [mut looks, mut guards, mut blocks, mut kills] = [[NOBODY; MOST_SEATS]; 4];
        let (victim, biter) = self.wolves_act(&mut blocks, &mut kills);
        let healers: Set =
            self.actors(Verb::Heal).iter().filter(|&it| self.saves(it, victim)).collect();
        let others = self.living(|role| role.team != Team::Wolves);
        for (verb, targets, among) in [
            (Verb::Inspect, &mut looks, self.state.alive),
            (Verb::Protect, &mut guards, self.state.alive),
            (Verb::Block, &mut blocks, others),
            (Verb::Kill, &mut kills, others - healers),
        ] {
            (self.actors(verb) & among)
                .iter()
                .for_each(|seat| targets[seat] = self.obey(verb, seat));
        }

        let blocked = Set::from_iter(blocks);
        let free = self.state.alive - blocked;
        let reached = |targets: &Targets, test: fn(&Role) -> bool| -> Set {
            (self.living(test) & free).iter().map(|seat| targets[seat]).collect()
        };
        let protected = reached(&guards, |it| it.protects) | reached(&blocks, |it| it.jails);
        let mut dead = (reached(&kills, |it| it.kills) - protected)
            | reached(&kills, |it| it.poisons)
            | (reached(&looks, |it| it.inspects) & self.living(|it| it.dies_inspected));
        if free.has(biter) && !protected.has(victim) && (healers & free).is_empty() {
            let role = self.role(victim);
            dead |= Set::of(victim).when(!role.survives_bite) | Set::of(biter).when(role.avenges);
            self.state.shooter = role.shoots.then_some(victim);
        }

        for seat in self.state.alive.iter() {
            let role = self.role(seat);
            if role.inspects {
                self.look(seat, if free.has(seat) { looks[seat] } else { NOBODY });
            }
            let memory = &mut self.state.memories[seat];
            memory.barred = Set::of(guards[seat]).when(self.table.has(Rule::NoRepeatGuard));
            memory.kills_spent += u8::from(kills[seat] != NOBODY && role.most_kills.is_some());
            memory.heals_spent += u8::from(healers.has(seat) && role.most_heals.is_some());
        }
        let orders = std::mem::take(&mut self.state.night_orders);
        if self.table.has(Rule::SimpleOrders) {
            self.state.unread_orders = orders;
        }
        self.bury(if self.state.shooter.is_some() { dead } else { self.with_followers(dead) });
    }
}

pub fn ordered(orders: &[NightOrder], verb: Verb, seat: Seat) -> Option<Set> {
    orders.iter().find(|it| (it.verb, it.seat) == (verb, seat)).map(|it| it.targets)
}

impl Choice {
    /// The town's order if the choice is open and allows it, and otherwise all the options.
    pub fn under(self, order: Option<Set>) -> Set {
        order.filter(|&it| self.is_open && (it - self.options).is_empty()).unwrap_or(self.options)
    }
}
