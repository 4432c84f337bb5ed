//! Each seat's chance of each role.

use super::{Block, Column, Datum, Detail, Layout, Picture};
use crate::answer::{Who, WhoRow};
use crate::prob::Quantity;
use crate::report::number;
use crate::report::screen::Screen;
use crate::text::Lang;
use crate::text::msg;

impl Layout {
    pub(super) fn add_who(&mut self, who: &Who, screen: &Screen) {
        let lang = screen.lang;
        let seats = who.rows.iter().map(|row| Datum::Text(seat(row, screen)));
        let mut columns = vec![Column::new(msg!("column-seat").say(lang), Detail::Fraction, seats)];
        for (index, role) in who.roles.iter().enumerate() {
            let chances = who.rows.iter().filter_map(|row| row.chances.get(index));
            let cells = chances.map(|chance| Datum::chance(Quantity::Exact(chance.clone())));
            columns.push(Column::new(role.say(lang), Detail::BothIfRoom, cells).plotted());
        }
        self.add_sheet(Picture::Heat, columns);
        self.blocks.push(Block::Facts(vec![
            (msg!("who-deals").say(lang), Datum::number(who.deals.clone())),
            (msg!("who-lynches-left").say(lang), Datum::number(who.lynches_left)),
            (msg!("who-may-miss").say(lang), may_miss(who.may_miss, lang)),
        ]));
    }
}

fn seat(row: &WhoRow, screen: &Screen) -> String {
    let lang = screen.lang;
    let name = match row.count {
        1 => row.seat.say(lang),
        count => format!("{} ×{count}", row.seat.say(lang)),
    };
    if row.alive { name } else { screen.aside(&name, &msg!("who-dead").say(lang)) }
}

fn may_miss((fewest, most): (i64, i64), lang: Lang) -> Datum {
    match fewest == most {
        true => Datum::number(most),
        false => Datum::Text(number::range(&fewest.to_string(), &most.to_string(), lang)),
    }
}
