//! Sampled counts, each with its margin of error.

use super::{Block, Column, Datum, Detail, Layout, Picture, value};
use crate::answer::Simulation;
use crate::prob::Ratio;
use crate::report::number::{self, Unit};
use crate::report::screen::Screen;
use crate::text::msg;

/// A normal variable stays within this many deviations of its mean 95 times in 100.
const Z_95: f64 = 1.96;

impl Layout {
    pub(super) fn add_simulation(&mut self, simulation: &Simulation, screen: &Screen) {
        let Simulation { trials, seed, counts } = simulation;
        let lang = screen.lang;
        let share = |count| {
            let (value, margin) = share_with_margin(count, *trials);
            sampled(value, margin, Unit::Chance)
        };
        let values = counts.iter().map(|(value, _)| value::datum(value, screen));
        let tallies = || counts.iter().map(|(_, count)| *count);
        let mut columns = vec![
            Column::new(msg!("column-value").say(lang), Detail::Fraction, values),
            Column::new(
                msg!("column-times").say(lang),
                Detail::Decimal,
                tallies().map(Datum::Count),
            ),
            Column::new(msg!("column-sampled").say(lang), Detail::Decimal, tallies().map(share))
                .plotted(),
        ];
        let mean = mean_with_margin(simulation);
        if mean.is_some() {
            let at_least = tallies().scan(*trials, |left, count| {
                Some(std::mem::replace(left, left.saturating_sub(count)))
            });
            let title = msg!("column-at-least").say(lang);
            columns.push(Column::new(title, Detail::Decimal, at_least.map(share)));
        }
        self.add_sheet(if mean.is_some() { Picture::Histogram } else { Picture::Bars }, columns);
        if let Some((mean, margin)) = mean {
            let fact = (msg!("column-mean").say(lang), sampled(mean, margin, Unit::Number));
            self.blocks.push(Block::Facts(vec![fact]));
        }
        let note =
            msg!("note-sampled", trials = number::grouped(*trials), count = *trials, seed = *seed);
        self.note(note.say(lang));
    }
}

fn sampled(value: Ratio, margin: f64, unit: Unit) -> Datum {
    Datum::Sampled { value, margin: Ratio::try_from(margin).unwrap_or(Ratio::ZERO), unit }
}

/// The margin reaches the farther end of Wilson's interval, so it is never zero, even at 100%.
pub fn share_with_margin(count: u64, trials: u64) -> (Ratio, f64) {
    let trials = trials.max(1);
    let (share, n) = (count as f64 / trials as f64, trials as f64);
    let pull = Z_95 * Z_95 / n;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt() / (1.0 + pull);
    (Ratio::from_parts(count.into(), trials.into()), reach + (centre - share).abs())
}

/// Absent unless there are two trials or more, and every value is a number that a float can hold.
pub fn mean_with_margin(simulation: &Simulation) -> Option<(Ratio, f64)> {
    let degrees = simulation.trials.checked_sub(1).filter(|degrees| *degrees > 0)? as f64;
    let trials = simulation.trials as f64;
    let counts = simulation.counts.iter();
    let samples: Vec<_> = counts
        .map(|(value, count)| Some((number::middle(value.quantity()?)?, *count as f64 / trials)))
        .collect::<Option<_>>()?;
    let mean: f64 = samples.iter().map(|(value, share)| value * share).sum();
    let variance: f64 = samples.iter().map(|(value, share)| (value - mean).powi(2) * share).sum();
    let margin = Z_95 * (variance / degrees).sqrt();
    Ratio::try_from(mean).ok().zip(margin.is_finite().then_some(margin))
}
