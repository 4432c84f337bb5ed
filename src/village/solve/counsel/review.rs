//! `review`: each lynch of a log beside the best move, on what the log held just before it.

use indexmap::IndexSet;

use super::analysis::Analysis;
use super::{Counsel, advice, analyse, steps};
use crate::answer::{Advice, ReviewedDay, Verdict, unproven_worth};
use crate::base::{Budget, Error, Result};
use crate::prob::{Quantity, Ratio};
use crate::text::{Message, msg};
use crate::village::infer::{Deals, Position, Remarks};
use crate::village::model::{EventKind, Fact, Line, LogEntry, SeatName, Seats, Village};
use crate::village::solve::marks::{Mark, NOBODY, packed};

/// The days share the work. The last come first, since what they do not need is left for the others.
pub fn review(
    village: &Village,
    effort: f64,
    budget: &Budget,
) -> Result<Counsel<Vec<ReviewedDay>>> {
    let whole = Position::new(village, &[])?;
    let Some(history) = &whole.history else {
        return Err(
            Error::mistake(msg!("review-needs-log")).with_hint(msg!("review-needs-log-hint"))
        );
    };
    Deals::check(&whole, budget)?;
    let lynches = Vec::from_iter(history.stages.iter().filter(|stage| !stage.at_night));
    let end = budget.spent().saturating_add(steps(effort));
    let (mut days, mut notes, mut stopped) = (Vec::new(), IndexSet::new(), None);
    for (earlier, lynch) in lynches.iter().enumerate().rev() {
        let lynched = lynch.lynched().and_then(|cohort| whole.cohorts[cohort].name.clone());
        let position = Position::new(&before(village, lynch.line, lynched.as_ref()), &[])?;
        let unknown = ReviewedDay {
            day: position.day,
            lynched: lynched.as_deref().map(str::to_owned),
            worth: unproven_worth(),
            best: unproven_worth(),
            best_move: Message::default(),
            loss: unproven_worth(),
            is_too_weak: true,
        };
        if stopped.is_some() {
            days.push(unknown);
            continue;
        }
        budget.progress(msg!("progress-reviewing", day = position.day));
        let share = end.saturating_sub(budget.spent()) / (earlier as u64 + 1);
        let found = analyse(position, share, unknown.clone(), budget, |analysis, crowd, steps| {
            analysis.focus = row_of(analysis, lynched.as_ref());
            let worked =
                analysis.work(steps, Some(&mut crate::village::model::NoPlan), &mut |_| {});
            Ok((judged(unknown, analysis, advice(analysis, crowd)), worked))
        })?;
        days.push(found.answer);
        notes.extend(found.remarks.notes);
        stopped = found.stopped;
    }
    days.reverse();
    let remarks = Remarks { notes: notes.into_iter().collect(), warnings: whole.warnings.clone() };
    Ok(Counsel { answer: days, remarks, stopped })
}

/// The log up to a line, with the later lines that hold for the whole game.
fn before(village: &Village, line: usize, lynched: Option<&SeatName>) -> Village {
    let is_setting = |line: &&Line| {
        matches!(
            line.fact,
            Fact::Rules(_)
                | Fact::MayHide(_)
                | Fact::Seats(_)
                | Fact::Log(LogEntry::MayBeFaked(_) | LogEntry::Assume(_))
        )
    };
    let (earlier, later) = village.lines.split_at(line);
    // The lynch may be the first line to name its seat, which a fact that says nothing does instead.
    let naming = lynched.zip(later.first()).map(|(name, lynch)| {
        let seats = Seats { named: vec![name.clone()], unnamed: 0 };
        Line { fact: Fact::Is { seats, negated: true, roles: Vec::new() }, span: lynch.span }
    });
    Village {
        lines: earlier
            .iter()
            .chain(later.iter().filter(is_setting))
            .cloned()
            .chain(naming)
            .collect(),
    }
}

fn row_of(analysis: &Analysis, lynched: Option<&SeatName>) -> Option<usize> {
    let cohorts = &analysis.search.game.enumerator.position.cohorts;
    let seat =
        lynched.and_then(|name| cohorts.iter().position(|it| it.name.as_ref() == Some(name)));
    let lynch = Mark::new(EventKind::Lynched, NOBODY, packed(seat));
    analysis.rows.iter().position(|row| row.alike.iter().any(|made| made.has(lynch)))
}

fn judged(unknown: ReviewedDay, analysis: &Analysis, advice: Advice) -> ReviewedDay {
    let best_move = advice.moves.first().map(|it| it.label.clone()).unwrap_or_default();
    let Some(at) = analysis.focus else {
        // Where the town has no say, as under a power play, no lynch costs anything.
        let is_lost = advice.verdict == Verdict::ForcedLoss;
        let or_unknown = |unknown| if is_lost { advice.worth.clone() } else { unknown };
        let (worth, loss) = (or_unknown(unknown.worth.clone()), or_unknown(unknown.loss.clone()));
        return ReviewedDay {
            worth,
            loss,
            best: advice.worth,
            best_move,
            is_too_weak: !is_lost,
            ..unknown
        };
    };
    let (played, best) = (&analysis.rows[at], advice.worth.low().cloned().unwrap_or_default());
    let above = |high: &Ratio, low: &Ratio| (high - low).max(Ratio::ZERO);
    let least = played.ceiling.as_ref().map_or(Ratio::ZERO, |ceiling| above(&best, ceiling));
    let others = analysis.rows.iter().enumerate().filter(|it| it.0 != at);
    let most =
        others.map(|it| above(it.1.ceiling.as_ref().unwrap_or(&Ratio::ONE), &played.floor)).max();
    ReviewedDay {
        worth: played.worth(),
        loss: Quantity::between(Some(least), Some(most.unwrap_or_default())),
        is_too_weak: advice.verdict == Verdict::TooWeak,
        best: advice.worth,
        best_move,
        ..unknown
    }
}
