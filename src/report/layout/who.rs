//! Each seat's chance of each role.

use super::{Block, Column, Datum, Detail, Layout, Picture};
use crate::answer::{Who, WhoRow};
use crate::prob::Quantity;
use crate::report::number;
use crate::report::screen::Screen;
use crate::text::Lang;

impl Layout {
    pub(super) fn add_who(&mut self, who: &Who, screen: &Screen) {
        let lang = screen.lang;
        let seats = who.rows.iter().map(|row| Datum::Text(seat(row, lang)));
        let mut columns = vec![Column::new(lang.pick("seat", "参加者"), Detail::Fraction, seats)];
        for (index, role) in who.roles.iter().enumerate() {
            let chances = who.rows.iter().filter_map(|row| row.chances.get(index));
            let cells = chances.map(|chance| Datum::chance(Quantity::Exact(chance.clone())));
            columns.push(Column::new(&lang.say(role), Detail::BothIfRoom, cells).plotted());
        }
        self.add_sheet(Picture::Heat, columns);
        self.blocks.push(Block::Facts(vec![
            (lang.pick("deals that fit", "あり得る内訳"), Datum::number(who.deals.clone())),
            (lang.pick("lynches left", "残り吊り数"), Datum::number(who.lynches_left)),
            (lang.pick("may miss", "吊り余裕"), may_miss(who.may_miss, lang)),
        ]));
    }
}

fn seat(row: &WhoRow, lang: Lang) -> String {
    let name = match row.count {
        1 => lang.say(&row.seat),
        count => format!("{} ×{count}", lang.say(&row.seat)),
    };
    if row.alive { name } else { lang.aside(&name, lang.pick("dead", "死亡")) }
}

fn may_miss((fewest, most): (i64, i64), lang: Lang) -> Datum {
    match fewest == most {
        true => Datum::number(most),
        false => Datum::Text(number::range(&fewest.to_string(), &most.to_string(), lang)),
    }
}
