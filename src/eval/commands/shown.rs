//! Settled values as answers show them, and as messages quote them.

use crate::answer::Shown;
use crate::eval::machine::Machine;
use crate::eval::value::{Shape, Value};
use crate::prob::{Number, Quantity, Ratio};
use crate::text::{Message, msg};
use crate::village::is_stand_in;

/// A quoted list stops after this many members, and a quoted string after this many characters.
const MOST_QUOTED: usize = 40;

impl Machine<'_> {
    pub fn shown(&self, value: &Value) -> Shown {
        let items = || value.items().iter().map(|item| self.shown(item));

        match (value, value.shape()) {
            (Value::Number(number), _) => Shown::Number(Quantity::Exact(number.ratio())),
            (Value::Interval(interval), _) => Shown::Number(interval.quantity.clone()),
            (Value::Truth(truth), _) => Shown::Truth(*truth),
            (Value::Text(text), _) => Shown::Text(text.to_string()),
            (Value::Role(role), _) => Shown::Term(role.title()),
            (Value::Team(team), _) => Shown::Term(team.title()),
            (Value::Hand(hand), _) => Shown::Dice(
                hand.dice().map(|face| self.shown(&self.face_value(face))).collect(),
                hand.sum().as_ref().map(Number::ratio),
            ),
            (Value::Village(_), _) => Shown::Term(msg!("shown-village")),
            (_, Some(Shape::List)) => Shown::List(items().collect()),
            (_, Some(Shape::Record(names))) => {
                Shown::Record(names.iter().map(|name| name.to_string()).zip(items()).collect())
            }
            (_, Some(Shape::Plan(_))) => Shown::Term(msg!("shown-plan")),
            (_, Some(Shape::Test(_))) => Shown::Term(msg!("kind-test")),
            _ if value.is_function() => Shown::Term(msg!("shown-function")),
            _ => Shown::Term(msg!("shown-roll")),
        }
    }

    /// On one line, and short.
    pub fn quote(&self, value: &Value) -> Message {
        quote(&self.shown(value))
    }
}

pub fn quote_quantity(quantity: &Quantity) -> Message {
    let end = |end: Option<&Ratio>, open| {
        end.map_or(open, |end| Message::verbatim(end.to_f64().value().to_string()))
    };
    match quantity {
        Quantity::Exact(number) => Number::from(number.clone()).message(),
        _ => msg!(
            "about-range",
            low = end(quantity.low(), msg!("minus-infinity")),
            high = end(quantity.high(), msg!("infinity"))
        ),
    }
}

/// The parts between two brackets, as wolf's own notation has them.
pub fn enclosed(open: &str, parts: impl Iterator<Item = Message>, close: &str) -> Message {
    let inside = Message::joined(&Message::verbatim(", "), parts);
    Message::joined(
        &Message::default(),
        [Message::verbatim(open), inside, Message::verbatim(close)],
    )
}

fn quote(shown: &Shown) -> Message {
    quote_within(shown, &mut { MOST_QUOTED })
}

/// `room` is how many more members may be quoted, at any depth.
fn quote_within(shown: &Shown, room: &mut usize) -> Message {
    let mut listed = |open, members: &mut dyn Iterator<Item = (Message, &Shown)>, close| {
        let mut parts = Vec::new();
        for (name, member) in members {
            let Some(left) = room.checked_sub(1) else {
                parts.push(Message::verbatim("…"));
                break;
            };
            *room = left;
            parts.push(Message::joined(
                &Message::verbatim(": "),
                [name, quote_within(member, room)],
            ));
        }
        enclosed(open, parts.into_iter(), close)
    };
    match shown {
        Shown::Number(number) | Shown::Chance(number) | Shown::TownChance(number) => {
            quote_quantity(number)
        }
        Shown::Truth(truth) => Message::verbatim(truth.to_string()),
        Shown::Text(text) if is_stand_in(text) => msg!("shown-unnamed-seat"),
        Shown::Text(text) => {
            Message::verbatim(format!("\"{}\"", text.chars().take(MOST_QUOTED).collect::<String>()))
        }
        Shown::Term(term) => term.clone(),
        Shown::List(items) | Shown::Dice(items, _) => {
            listed("[", &mut items.iter().map(|item| (Message::default(), item)), "]")
        }
        Shown::Record(fields) => listed(
            "{",
            &mut fields.iter().map(|(name, value)| (Message::verbatim(name), value)),
            "}",
        ),
    }
}
