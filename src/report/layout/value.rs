//! Values that are not random, each as one datum.

use super::Datum;
use crate::answer::Shown;
use crate::prob::Quantity;
use crate::report::number::{Room, Unit, grouped};
use crate::report::screen::Screen;
use crate::text::msg;

/// A longer list is cut short on screen.
const MOST_MEMBERS: usize = 1000;

pub fn datum(value: &Shown, screen: &Screen) -> Datum {
    match value {
        Shown::Number(number) => Datum::Number(number.clone(), Unit::Number),
        Shown::Chance(chance) | Shown::TownChance(chance) => Datum::chance(chance.clone()),
        Shown::Text(text) => Datum::Text(text.clone()),
        Shown::Truth(true) => Datum::Text(msg!("truth-true").say(screen.lang)),
        Shown::Truth(false) => Datum::Text(msg!("truth-false").say(screen.lang)),
        _ => Datum::Text(literal(value, screen)),
    }
}

/// The value as it is written inside a list or a record.
pub fn literal(value: &Shown, screen: &Screen) -> String {
    match value {
        Shown::Number(number) | Shown::Chance(number) | Shown::TownChance(number) => match number {
            Quantity::Exact(number) => screen.fraction(number, Room::Alone),
            Quantity::Interval { .. } => screen.decimal(number, Unit::Number, Room::Alone),
        },
        Shown::Truth(truth) => truth.to_string(),
        Shown::Text(text) => format!("\"{text}\""),
        Shown::Term(term) => term.say(screen.lang),
        Shown::List(list) | Shown::Dice(list, None) => format!("[{}]", members(list, screen)),
        Shown::Dice(dice, Some(sum)) if dice.len() == 1 => screen.fraction(sum, Room::Alone),
        Shown::Dice(dice, Some(sum)) => {
            format!("{} [{}]", screen.fraction(sum, Room::Alone), members(dice, screen))
        }
        Shown::Record(fields) => {
            let fields: Vec<_> = fields
                .iter()
                .map(|(name, value)| format!("{name}: {}", literal(value, screen)))
                .collect();
            format!("{{{}}}", fields.join(", "))
        }
    }
}

fn members(list: &[Shown], screen: &Screen) -> String {
    let shown = if screen.shortens() { list.len().min(MOST_MEMBERS) } else { list.len() };
    let mut written: Vec<_> = list[..shown].iter().map(|member| literal(member, screen)).collect();
    if shown < list.len() {
        let more = grouped((list.len() - shown) as u64);
        written.push(msg!("list-more-members", more = more).say(screen.lang));
    }
    written.join(", ")
}
