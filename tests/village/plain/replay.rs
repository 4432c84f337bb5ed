//! A table that follows a strategy to the letter, as `docs/json.md` says to read it, against wolves
//! who know the strategy.

use std::rc::Rc;

use dashu_ratio::RBig;
use serde_json::Value;

use super::history::Event;
use super::state::NightOrder;
use super::turn::{Choice, Turn};
use super::walk::Walk;
use super::{Mode, NOBODY, Seat, Set, Table};
use crate::product::{exact, members};
use crate::script::{Rule, Team, Verb};

/// The `turns` of the answer.
pub type Strategy = Vec<Value>;

/// An order or an event. Every way to die is one kind here.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Act {
    kind: String,
    by: Seat,
    at: Seat,
    roles: Vec<usize>,
    /// Its place among one seat's orders, or among the results that he gives at once.
    place: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bookmark {
    turn: usize,
    /// The seat that each seat of the text stands for.
    seats: Vec<Seat>,
    /// Once they are drawn.
    orders: Option<Vec<Act>>,
    /// Since the town last decided anything.
    seen: Vec<Act>,
}

/// The town's chance, unless the tree is too large. Every seat must have a name.
pub fn replay(table: &Table, strategy: &Value, patience: usize) -> Option<RBig> {
    let seat = |name: &Value| table.seat(name.as_str().unwrap().parse().unwrap());
    let seats = members(&strategy["seats"]).iter().map(seat).collect();
    let bookmark = Bookmark { turn: 0, seats, orders: None, seen: Vec::new() };
    let mut walk = Walk::new(table, Mode::Solve, patience)?;
    walk.ledger.strategy = Rc::new(members(&strategy["turns"]).to_vec());
    walk.play(&|turn| {
        turn.state.bookmark = Some(bookmark.clone());
        let dead = (0..table.village.roster.len()).filter(|&seat| !turn.state.alive.has(seat));
        for seat in Vec::from_iter(dead.filter(|_| table.has(Rule::Reveal))) {
            let shown = Some(turn.state.deal[seat]);
            turn.note_down(Event::Death { seat, shown, shoots: false });
        }
    })?;
    Some(walk.whole_tree(usize::MAX)?.least_win())
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn exchanged(seats: &[Seat], exchange: &Value) -> Vec<Seat> {
    members(exchange).iter().map(|other| seats[number(other)]).collect()
}

fn is_result(kind: &str) -> bool {
    matches!(kind, "human" | "wolf")
}

impl Turn<'_> {
    fn acts(&self, list: &Value, seats: &[Seat]) -> Vec<Act> {
        let list = members(list);
        let act = |act: &Value| {
            let seat = |key: &str| act[key].as_u64().map_or(NOBODY, |at| seats[at as usize]);
            let role =
                |name: &Value| self.table.roles.iter().position(|it| *name == it.name).unwrap();
            let mut roles = Vec::from_iter(members(&act["roles"]).iter().map(role));
            roles.sort();
            let is_earlier = |other: &&Value| {
                is_result(other["kind"].as_str().unwrap())
                    && other["by"] == act["by"]
                    && number(&other["number"]) < number(&act["number"])
            };
            let (kind, by, place) = match act["kind"].as_str().unwrap() {
                "dragged" | "followed" | "died" => ("died", NOBODY, 0),
                kind @ ("lynch" | "shoot" | "shown") => (kind, NOBODY, 0),
                kind if is_result(kind) => {
                    (kind, seat("by"), list.iter().filter(is_earlier).count())
                }
                kind => (kind, seat("by"), number(&act["number"])),
            };
            Act { kind: kind.into(), by, at: seat("at"), roles, place }
        };
        list.iter().filter(|act| act["kind"] != "nothing").map(act).collect()
    }

    /// Keeps a public event, to find the case that it belongs to.
    pub fn note_down(&mut self, event: Event) {
        let Some(Bookmark { seen, .. }) = &mut self.state.bookmark else { return };
        let act = |kind: &str, by, at, roles: Set| Act {
            kind: kind.into(),
            by,
            at,
            roles: roles.iter().collect(),
            place: 0,
        };
        match event {
            Event::Death { seat, shown, .. } => {
                seen.push(act("died", NOBODY, seat, Set::EMPTY));
                seen.extend(shown.map(|role| act("shown", NOBODY, seat, Set::of(role.into()))));
            }
            Event::Claim(seat, claim) => seen.push(act("claimed", seat, NOBODY, claim)),
            Event::Report { by, target, wolf } if target != NOBODY => {
                let place = seen.iter().filter(|it| is_result(&it.kind) && it.by == by).count();
                seen.push(Act {
                    place,
                    ..act(["human", "wolf"][usize::from(wolf)], by, target, Set::EMPTY)
                });
            }
            _ => {}
        }
    }

    /// Reads on to the turn that decides this, and draws its orders. A town that is left without
    /// instructions has lost.
    pub fn turn_to(&mut self, decides: &str) {
        let Some(mut bookmark) = self.state.bookmark.clone() else { return };
        let turns = Rc::clone(&self.ledger.strategy);
        while bookmark.orders.is_some() || turns[bookmark.turn]["decides"].is_null() {
            let Some((then, seats)) = self.case_that_happened(&turns[bookmark.turn], &bookmark)
            else {
                panic!("no case of turn {} fits {bookmark:?}", bookmark.turn);
            };
            if then["kind"] == "given_up" {
                self.state.winner = Some(Team::Wolves);
                self.state.bookmark = Some(Bookmark { orders: Some(Vec::new()), ..bookmark });
                return;
            }
            assert_eq!(then["kind"], "turn");
            let seats = exchanged(&seats, &then["exchange"]);
            bookmark = Bookmark { turn: number(&then["turn"]), seats, orders: None, ..bookmark };
        }
        assert_eq!(turns[bookmark.turn]["decides"], decides);
        let choices = members(&turns[bookmark.turn]["choices"]);
        let choice = &choices[self.path.choose(choices.len())];
        self.share = Some(self.share.take().unwrap_or(RBig::ONE) * exact(&choice["chance"]));
        let lots = members(&choice["lots"]);
        let seats = exchanged(&bookmark.seats, &lots[self.lot(lots.len())]);
        let orders = Some(self.acts(&choice["orders"], &seats));
        self.state.bookmark = Some(Bookmark { seats, orders, seen: Vec::new(), ..bookmark });
    }

    /// Of the cases that say nothing false, the one with most events, and then most orders.
    fn case_that_happened<'t>(
        &self,
        turn: &'t Value,
        bookmark: &Bookmark,
    ) -> Option<(&'t Value, Vec<Seat>)> {
        let known = || bookmark.seen.iter().chain(bookmark.orders.iter().flatten());
        let mut fitting = Vec::new();
        for case in members(&turn["cases"]) {
            let alike = members(&case["alike"]).iter().map(|it| exchanged(&bookmark.seats, it));
            for seats in [bookmark.seats.clone()].into_iter().chain(alike) {
                let acts = self.acts(&case["seen"], &seats);
                if acts.iter().all(|act| known().any(|it| it == act)) {
                    let events = acts.iter().filter(|act| bookmark.seen.contains(act)).count();
                    fitting.push(((events, acts.len()), &case["then"], seats));
                }
            }
        }
        fitting.into_iter().max_by_key(|it| it.0).map(|it| (it.1, it.2))
    }

    fn given_orders(&self) -> Vec<Act> {
        self.state.bookmark.as_ref().unwrap().orders.clone().unwrap()
    }

    /// No groups, if the order is to lynch.
    pub fn call_by_the_book(&mut self) -> Vec<Set> {
        self.turn_to("day");
        let calls = self.given_orders().into_iter().filter(|it| it.kind == "call");
        calls.map(|it| it.roles.into_iter().collect()).collect()
    }

    /// Of the lynch or the shot that was drawn.
    pub fn target_by_the_book(&mut self, legal: Choice) -> Option<Seat> {
        self.state.bookmark.as_ref()?;
        let target = self.given_orders().first().map(|order| order.at);
        assert!(
            target.is_none_or(|it| legal.options.has(it)),
            "illegal: {:?}",
            self.state.bookmark
        );
        target.or(legal.options.iter().next())
    }

    pub fn night_orders_by_the_book(&mut self) {
        self.turn_to("night");
        let mut orders = self.given_orders();
        orders.sort_by_key(|order| order.place);
        for seat in self.state.alive.iter() {
            let to_him = |verb: Verb| {
                let his = orders.iter().filter(move |it| {
                    it.by == seat && it.kind == format!("{verb:?}").to_lowercase()
                });
                his.map(|order| order.at)
            };
            for verb in [Verb::Inspect, Verb::Protect, Verb::Block, Verb::Kill] {
                let order = |at| NightOrder { verb, seat, targets: Set::of(at) };
                self.state.night_orders.extend(to_him(verb).map(order));
            }
            let targets = to_him(Verb::Heal).collect();
            self.state.night_orders.push(NightOrder { verb: Verb::Heal, seat, targets });
        }
    }
}
