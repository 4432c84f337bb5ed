//! A strategy, to be clicked through. `web/src/board/counsel.ts` describes each field.
//!
//! One turn stands for all the seats that are alike, so its words leave the seats as blanks.

use serde_json::{Value, json};

use super::Board;
use super::lines::joint;
use crate::answer::{Act, Case, Choice, Decides, Strategy, Then};
use crate::prob::Ratio;
use crate::report;
use crate::text::{Message, msg};
use crate::village::Role;

/// It stands on either side of a seat's number. No other part of a strategy's words is free text.
const BLANK: char = '\0';

struct Writer<'a> {
    board: &'a Board,
    seats: &'a [Message],
    roles: &'a [Role],
}

impl Board {
    pub(super) fn strategy(&self, strategy: &Strategy, roles: &[Role]) -> Value {
        let writer = Writer { board: self, seats: &strategy.seats, roles };
        let turns = strategy.turns.iter().map(|turn| {
            json!({
                "day": turn.day,
                "isNight": turn.at_night,
                "hasDawn": turn.decides == Some(Decides::Night),
                "choices": Vec::from_iter(turn.choices.iter().map(|it| writer.choice(it))),
                "cases": Vec::from_iter(turn.cases.iter().map(|it| writer.case(it))),
            })
        });
        json!({
            "floor": self.worth(&strategy.floor),
            "isTooWeak": strategy.is_too_weak,
            "seats": Vec::from_iter(strategy.seats.iter().map(|seat| self.say(seat))),
            "turns": Vec::from_iter(turns),
        })
    }
}

impl Writer<'_> {
    fn choice(&self, choice: &Choice) -> Value {
        // A call names roles, and one of them may be called what a seat is.
        let names_seats = choice.orders.iter().any(|order| order.at.is_some());
        let words = choice.without_lot.replacing(&|part| {
            self.seats.iter().position(|seat| names_seats && seat == part).map(blank)
        });
        let chance = &choice.chance / Ratio::from(choice.lots.len().max(1));
        json!({
            "words": self.phrase(&words),
            "chance": chance.to_string(),
            "size": chance.to_f64_fast(),
            "orders": Vec::from_iter(choice.orders.iter().map(identity)),
            "lots": choice.lots,
        })
    }

    fn case(&self, case: &Case) -> Value {
        let (mut orders, mut events) = (Vec::new(), Vec::new());
        // Nobody need be asked whether the seat that he has just lynched or shot is dead.
        let is_aimed_at =
            |seat| case.seen.iter().any(|it| matches!(it.kind, "lynch" | "shoot") && it.at == seat);
        for act in case.seen.iter().filter(|it| it.kind != "died" || !is_aimed_at(it.at)) {
            match self.event(act) {
                Some(event) => events.push(event),
                None => orders.push(identity(act)),
            }
        }
        let then = match &case.then {
            Then::Turn { turn, exchange, .. } => json!({ "turn": turn, "exchange": exchange }),
            Then::Folded => "folded".into(),
            Then::GivenUp => "givenUp".into(),
        };
        json!({ "orders": orders, "events": events, "alike": case.alike, "then": then })
    }

    /// `None` for an order.
    fn event(&self, act: &Act) -> Option<Value> {
        let [by, at] = [act.by, act.at].map(|seat| seat.map(blank).unwrap_or_default());
        let is_named = |role: &&Role| act.roles.iter().any(|name| **name == *role.name);
        let role = joint(&Vec::from_iter(self.roles.iter().filter(is_named).cloned()));
        let (topic, words) = match act.kind {
            "died" => ("deaths", msg!("line-died", seat = at)),
            "dragged" => ("deaths", msg!("line-dragged", seat = at)),
            "followed" => ("deaths", msg!("line-followed", seat = at)),
            "shown" => ("roles", msg!("line-is", seat = at, role = role)),
            "claimed" => ("claims", msg!("line-claims", seat = by, role = role)),
            "wolf" => ("results", msg!("line-finds-wolf", seat = by, target = at)),
            "human" => ("results", msg!("line-finds-human", seat = by, target = at)),
            "nothing" => ("results", msg!("line-finds-nothing", seat = by)),
            _ => return None,
        };
        Some(
            json!({ "topic": topic, "by": act.by, "night": act.number, "words": self.phrase(&words) }),
        )
    }

    /// Words and seats in turn.
    fn phrase(&self, message: &Message) -> Value {
        let said = message.say(self.board.session.options.lang);
        let part = |(at, part): (usize, &str)| match part.parse::<usize>() {
            Ok(seat) if at % 2 == 1 => json!(seat),
            _ => json!(report::printable(part)),
        };
        said.split(BLANK).enumerate().map(part).collect()
    }
}

fn blank(seat: usize) -> Message {
    Message::verbatim(format!("{BLANK}{seat}{BLANK}"))
}

/// A phrase that tells an order from any other, and is never shown.
fn identity(Act { kind, by, at, roles, number }: &Act) -> Value {
    let seat = |seat: &Option<usize>| seat.map_or("".into(), Value::from);
    json!([format!("{kind} {number} {roles:?} "), seat(by), " ", seat(at)])
}
