//! Advice on today's moves, and the review of a game.

use super::{Block, Column, Datum, Detail, Layout, Picture};
use crate::answer::{Advice, ReviewedDay};
use crate::prob::{Quantity, Ratio};
use crate::report::number::Unit;
use crate::report::screen::Screen;
use crate::text::{Joint, Message, msg};

impl Layout {
    pub(super) fn add_advice(&mut self, advice: &Advice, screen: &Screen) {
        let lang = screen.lang;
        if !advice.moves.is_empty() {
            let names = advice.moves.iter().map(|it| Datum::Text(it.label.say(lang)));
            let mut columns =
                vec![Column::new(msg!("column-move").say(lang), Detail::Fraction, names)];
            let worths = Vec::from_iter(advice.moves.iter().map(|it| &it.worth));
            columns.extend(worth_columns(msg!("town-chance"), &worths, screen));
            self.add_sheet(Picture::Bars, columns);
        }
        if let Some(verdict) = advice.verdict_in_words() {
            self.note(verdict.say(lang));
        }
    }

    pub(super) fn add_review(&mut self, days: &[ReviewedDay], screen: &Screen) {
        let lang = screen.lang;
        if days.is_empty() {
            return self.note(msg!("review-no-lynch").say(lang));
        }
        let words = |title: Message, each: &dyn Fn(&ReviewedDay) -> Message| {
            let cells = days.iter().map(|day| Datum::Text(each(day).say(lang)));
            Column::new(title.say(lang), Detail::Fraction, cells)
        };
        let figures = |title: Message, each: fn(&ReviewedDay) -> &Quantity| {
            let cells = days.iter().map(|day| Datum::chance(each(day).clone()));
            Column::new(title.say(lang), Detail::Decimal, cells)
        };
        let lynched =
            |day: &ReviewedDay| day.lynched.as_ref().map_or(msg!("seat-nobody"), Message::verbatim);
        let losses = days.iter().map(|day| match day.proven_loss() {
            Some(loss) => Datum::chance(loss),
            None => Datum::Text(msg!("review-unproven").say(lang)),
        });
        let columns = vec![
            Column::new(
                msg!("review-day").say(lang),
                Detail::Fraction,
                days.iter().map(|it| Datum::number(it.day)),
            ),
            words(msg!("review-lynched"), &lynched),
            figures(msg!("review-worth"), |day| &day.worth).plotted(),
            figures(msg!("review-best"), |day| &day.best).plotted(),
            Column::new(msg!("review-loss").say(lang), Detail::Decimal, losses),
            words(msg!("review-best-move"), &|day| day.best_move.clone()),
        ];
        self.add_sheet(Picture::Lines, columns);

        let proven = |day: &&ReviewedDay| day.loss.low().cloned().unwrap_or(Ratio::ZERO);
        if let Some(worst) = days.iter().rev().max_by_key(proven).filter(|it| !proven(it).is_zero())
        {
            let fact = msg!("review-costliest").say(lang);
            self.blocks.push(Block::Facts(vec![(
                fact,
                Datum::Text(msg!("review-on-day", day = worst.day).say(lang)),
            )]));
        }
        let weak = Vec::from_iter(
            days.iter().filter(|it| it.is_too_weak).map(|it| msg!("review-on-day", day = it.day)),
        );
        if !weak.is_empty() {
            self.note(msg!("review-too-weak", days = Message::list(Joint::And, weak)).say(lang));
        }
    }
}

/// One column if every worth is exact, and otherwise the floors and any ceilings.
fn worth_columns(title: Message, worths: &[&Quantity], screen: &Screen) -> Vec<Column> {
    let column = |title: Message, detail, cell: &dyn Fn(&Quantity) -> Datum| {
        Column::new(title.say(screen.lang), detail, worths.iter().map(|worth| cell(worth)))
    };
    if worths.iter().all(|worth| matches!(worth, Quantity::Exact(_))) {
        return vec![column(title, Detail::Both, &|worth| Datum::chance(worth.clone())).plotted()];
    }
    let end = |end: Option<&Ratio>, is_low: bool| match end {
        Some(end) => Datum::Number(Quantity::Exact(outward(end, is_low)), Unit::Chance),
        None => Datum::Text(String::new()),
    };
    let floors = column(msg!("advice-floor"), Detail::Decimal, &|it| end(it.low(), true)).plotted();
    let ceilings = column(msg!("advice-ceiling"), Detail::Decimal, &|it| end(it.high(), false));
    [floors]
        .into_iter()
        .chain(worths.iter().any(|it| it.high().is_some()).then_some(ceilings))
        .collect()
}

/// To a hundredth of a point, so that the figure as it is written is itself a proven bound.
fn outward(end: &Ratio, is_low: bool) -> Ratio {
    let scaled = end * Ratio::from(10_000u32);
    Ratio::from(if is_low { scaled.floor() } else { scaled.ceil() }) / Ratio::from(10_000u32)
}
