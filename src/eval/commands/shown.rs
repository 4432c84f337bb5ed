//! Settled values as answers show them, and as messages quote them.

use crate::answer::Shown;
use crate::eval::machine::Machine;
use crate::eval::value::{Shape, Value};
use crate::prob::{Number, Quantity, Ratio};
use crate::text::{Lang, Message};

/// A quoted list stops after this many members, and a quoted string after this many characters.
const MOST_QUOTED: usize = 40;

impl Machine<'_> {
    pub fn shown(&self, value: &Value) -> Shown {
        let items = || value.items().iter().map(|item| self.shown(item));
        let term = |en: &str, ja: &str| Shown::Term(Message::named(en, ja));
        match (value, value.shape()) {
            (Value::Number(number), _) => Shown::Number(Quantity::Exact(number.ratio())),
            (Value::Interval(interval), _) => Shown::Number(interval.quantity.clone()),
            (Value::Truth(truth), _) => Shown::Truth(*truth),
            (Value::Text(text), _) => Shown::Text(text.to_string()),
            (Value::Role(role), _) => Shown::Term(role.phrase().into()),
            (Value::Team(team), _) => Shown::Term(team.phrase().into()),
            (Value::Hand(hand), _) => Shown::Dice(
                hand.dice().map(|face| self.shown(&self.face_value(face))).collect(),
                hand.sum().as_ref().map(Number::ratio),
            ),
            (Value::Village(_), _) => term(
                "a village: ask `odds`, `solve` or `who` about it",
                "村（`odds`・`solve`・`who` で調べられます）",
            ),
            (_, Some(Shape::List)) => Shown::List(items().collect()),
            (_, Some(Shape::Record(names))) => {
                Shown::Record(names.iter().map(|name| name.to_string()).zip(items()).collect())
            }
            (_, Some(Shape::Plan(_))) => term(
                "a plan: give it to `odds` or `solve` with a village",
                "進行（村と一緒に `odds` や `solve` に渡します）",
            ),
            (_, Some(Shape::Test(_))) => term("a test", "条件"),
            _ if value.is_function() => {
                term("a function: call it with `(...)`", "関数（`(...)` を付けて呼び出します）")
            }
            _ => term("a roll", "ロール"),
        }
    }

    /// On one line, and short.
    pub fn quote(&self, value: &Value) -> Message {
        let shown = self.shown(value);
        Message::named(quote(&shown, Lang::En), quote(&shown, Lang::Ja))
    }
}

pub fn quote_quantity(quantity: &Quantity) -> String {
    let end = |end: Option<&Ratio>, open: &str| {
        end.map_or(open.to_owned(), |end| end.to_f64().value().to_string())
    };
    match quantity {
        Quantity::Exact(number) => Number::from(number.clone()).to_string(),
        _ => format!(
            "about {} to {}",
            end(quantity.low(), "-infinity"),
            end(quantity.high(), "infinity")
        ),
    }
}

fn quote(shown: &Shown, lang: Lang) -> String {
    let listed = |parts: &mut dyn ExactSizeIterator<Item = String>| {
        let (mut text, mut left) = (String::new(), parts.len());
        while let Some(part) = parts.next().filter(|_| text.len() < 4 * MOST_QUOTED) {
            left -= 1;
            text.extend([part.as_str(), if left > 0 { ", " } else { "" }]);
        }
        text + if left > 0 { "…" } else { "" }
    };
    match shown {
        Shown::Number(number) | Shown::Chance(number) | Shown::TownChance(number) => {
            quote_quantity(number)
        }
        Shown::Truth(truth) => truth.to_string(),
        Shown::Text(text) => format!("\"{}\"", text.chars().take(MOST_QUOTED).collect::<String>()),
        Shown::Term(phrase) => phrase.say(lang),
        Shown::List(items) | Shown::Dice(items, _) => {
            format!("[{}]", listed(&mut items.iter().map(|item| quote(item, lang))))
        }
        Shown::Record(fields) => format!(
            "{{{}}}",
            listed(
                &mut fields.iter().map(|(name, value)| format!("{name}: {}", quote(value, lang)))
            )
        ),
    }
}
