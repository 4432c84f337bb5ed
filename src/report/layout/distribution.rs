//! Random values, alone and side by side.

use super::axis::Axis;
use super::{Bins, Block, Column, Datum, Detail, Layout, Picture, Sheet};
use crate::answer::{Distribution, Moments};
use crate::report::number::{self, Unit};
use crate::report::screen::Screen;
use crate::text::Lang;
use crate::text::msg;

/// With more distributions than this side by side, there is no room for "at least".
const MOST_WITH_AT_LEAST: usize = 4;

impl Layout {
    pub(super) fn add_distribution(&mut self, random: &Distribution, screen: &Screen) {
        let lang = screen.lang;
        let (mut sheet, series) = self.lined_up(&[random], Detail::Both, screen);
        sheet.columns.extend(series.into_iter().flatten());
        self.blocks.push(Block::Sheet(sheet));
        if let Some(moments) = &random.moments {
            self.blocks.push(Block::Facts(named_moments(moments, lang).into()));
        }
    }

    pub(super) fn add_side_by_side(&mut self, named: &[(String, &Distribution)], screen: &Screen) {
        if named.is_empty() {
            return;
        }
        let randoms: Vec<_> = named.iter().map(|(_, random)| *random).collect();
        let (mut sheet, series) = self.lined_up(&randoms, Detail::BothIfRoom, screen);
        let each = if named.len() > MOST_WITH_AT_LEAST && screen.shortens() { 1 } else { 2 };
        let columns = named.iter().zip(series).flat_map(|((name, _), columns)| {
            columns.into_iter().take(each).map(|column| column.under(name))
        });
        sheet.columns.extend(columns);
        self.blocks.push(Block::Sheet(sheet));
    }

    /// A row for the mean and the deviation of each distribution that has them.
    pub(super) fn add_moments(&mut self, named: &[(String, &Distribution)], screen: &Screen) {
        let mut names = Column::new("", Detail::Fraction, []);
        let mut columns = moment_names(screen.lang).map(|name| Column::new(name, Detail::Both, []));
        for (name, random) in named {
            let Some(moments) = &random.moments else { continue };
            names.cells.push(Datum::Text(name.clone()));
            for (column, (_, datum)) in columns.iter_mut().zip(named_moments(moments, screen.lang))
            {
                column.cells.push(datum);
            }
        }
        if !names.cells.is_empty() {
            self.add_sheet(Picture::None, [names].into_iter().chain(columns).collect());
        }
    }

    /// A sheet with the column of values, and the columns of each distribution.
    fn lined_up(
        &mut self,
        randoms: &[&Distribution],
        detail: Detail,
        screen: &Screen,
    ) -> (Sheet, Vec<Vec<Column>>) {
        let lang = screen.lang;
        let Axis { keys, chances, at_least, places, merged, overruns } = Axis::of(randoms, screen);
        if overruns {
            self.note(msg!("note-past-endless-table").say(lang));
        }
        if merged {
            self.note(msg!("note-rows-merged").say(lang));
        }
        if let Some(most) = randoms.iter().filter_map(|random| random.unresolved.as_ref()).max() {
            let chance = number::bounds(None, Some(most), Unit::Chance, lang);
            self.note(msg!("note-unplaced-chance", chance = chance).say(lang));
        }
        let picture = if at_least.is_empty() { Picture::Bars } else { Picture::Histogram };
        let column = |title: String, detail, cells: Vec<_>| {
            Column::new(title, detail, cells.into_iter().map(Datum::chance))
        };
        // A file has every row, and no picture.
        let bins = screen.shortens().then(|| Bins { places, at_least: at_least.clone() });
        let mut at_least = at_least.into_iter();
        let series = chances.into_iter().map(|chances| {
            let chance = column(msg!("column-chance").say(lang), detail, chances).plotted();
            let title = msg!("column-at-least").say(lang);
            let at_least = at_least.next().map(|cells| column(title, Detail::Decimal, cells));
            [chance].into_iter().chain(at_least).collect()
        });
        let columns = vec![Column::new(msg!("column-value").say(lang), Detail::Fraction, keys)];
        (Sheet { columns, picture, bins: bins.unwrap_or_default() }, series.collect())
    }
}

fn moment_names(lang: Lang) -> [String; 2] {
    [msg!("column-mean"), msg!("column-deviation")].map(|name| name.say(lang))
}

fn named_moments(moments: &Moments, lang: Lang) -> [(String, Datum); 2] {
    let [mean, deviation] = moment_names(lang);
    [(mean, &moments.mean), (deviation, &moments.deviation)]
        .map(|(name, moment)| (name, Datum::Number(moment.clone(), Unit::Number)))
}
