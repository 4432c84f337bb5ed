//! `advise`, `strategy` and `review`: answers that always come, after a counted amount of work.

mod analysis;
mod instructions;
mod review;
mod wording;

use super::enumerator::Assumed;
use super::stages::Stages;
use super::story::Crowd;
use super::{remarks, start};
use crate::answer::{Advice, AdvisedMove, Strategy, Verdict, unproven_worth};
use crate::base::{Budget, Error, ErrorKind, Result};
use crate::prob::{Quantity, Ratio};
use crate::text::msg;
use crate::village::infer::{Deals, Note, Position, Remarks};
use crate::village::model::{EventKind, NoPlan, Team, Village};
use crate::village::story::Narrator;
use analysis::Analysis;
pub use analysis::{FIRST_CEILING_TOLERANCE, FIRST_TOLERANCE, TIGHTENING};
pub use review::review;

/// The steps of work at an effort of 1. `docs/performance.md` says how long they take.
const STEPS: f64 = 4.6e8;

/// An answer as far as it got.
pub struct Counsel<T> {
    pub answer: T,
    pub remarks: Remarks,
    /// The limit or Ctrl-C that ended the work early.
    pub stopped: Option<Error>,
}

fn steps(effort: f64) -> u64 {
    (STEPS * effort) as u64
}

/// Gives `show` the advice each time that it improves.
pub fn advise(
    village: &Village,
    effort: f64,
    budget: &Budget,
    show: &mut dyn FnMut(&Advice),
) -> Result<Counsel<Advice>> {
    let position = Position::new(village, &[])?;
    let too_large =
        Advice { worth: unproven_worth(), moves: Vec::new(), verdict: Verdict::TooWeak };
    if let Some(winner) = position.winner() {
        let verdict = if winner == Team::Town { Verdict::ForcedWin } else { Verdict::ForcedLoss };
        let worth = Quantity::Exact(u8::from(winner == Team::Town).into());
        return over(position, Advice { worth, verdict, ..too_large }, budget);
    }
    analyse(position, steps(effort), too_large, budget, |analysis, crowd, steps| {
        let mut show = |analysis: &Analysis| show(&advice(analysis, crowd));
        let worked = analysis.work(steps, Some(&mut NoPlan), &mut show);
        Ok((advice(analysis, crowd), worked))
    })
}

/// `depth` is how many days and nights are told.
pub fn strategy(
    village: &Village,
    (effort, depth): (f64, usize),
    budget: &Budget,
    show: &mut dyn FnMut(&Advice),
) -> Result<Counsel<Strategy>> {
    let position = Position::new(village, &[])?;
    let too_large = Strategy::none();
    if let Some(winner) = position.winner() {
        let floor = Quantity::Exact(u8::from(winner == Team::Town).into());
        return over(position, Strategy { floor, is_too_weak: false, ..too_large }, budget);
    }
    analyse(position, steps(effort), too_large, budget, |analysis, crowd, steps| {
        analysis.search.keeps_plans = true;
        let worked = analysis.work(steps, None, &mut |analysis| show(&advice(analysis, crowd)));
        let is_too_weak = verdict(analysis) == Verdict::TooWeak;
        // Telling is brief, and must be done even if the search was stopped.
        let told = budget.unwatched(|| instructions::tell(analysis, crowd, depth, budget))?;
        Ok((Strategy { is_too_weak, ..told }, worked))
    })
}

fn over<T>(position: Position, answer: T, budget: &Budget) -> Result<Counsel<T>> {
    Deals::fitting(&position, budget)?;
    let remarks = Remarks {
        notes: vec![Note::Sentence(msg!("advice-game-over"))],
        warnings: position.warnings,
    };
    Ok(Counsel { answer, remarks, stopped: None })
}

/// `ask` is given the steps that are left, and gives an answer and how its work ended. A village
/// that is too large even to start on gets `too_large`.
fn analyse<T>(
    position: Position,
    steps: u64,
    too_large: T,
    budget: &Budget,
    ask: impl FnOnce(&mut Analysis, &Crowd, u64) -> Result<(T, Result<()>)>,
) -> Result<Counsel<T>> {
    start::check_roles(&position)?;
    let (end, mut plan) = (budget.spent().saturating_add(steps), NoPlan);
    let position = start::check_size(&position).map(|()| position.seat_by_seat());
    let started = position.as_ref().map_err(Error::clone).and_then(|position| {
        let plan = &mut plan;
        budget.within(steps.max(LEAST_STEPS), move || Analysis::new(position, plan, budget))
    });
    let mut analysis = match started {
        Ok(Some(analysis)) => analysis,
        Err(error) if error.kind != ErrorKind::Limit => return Err(error),
        _ => return Ok(Counsel { answer: too_large, remarks: Remarks::default(), stopped: None }),
    };
    let position = analysis.search.game.enumerator.position;
    let crowd = Crowd::new(position, analysis.search.game.first_worlds());
    let (answer, worked) = ask(&mut analysis, &crowd, end.saturating_sub(budget.spent()))?;
    let stopped = match worked {
        Err(error) if error.kind == ErrorKind::Stopped => Some(error),
        Err(error) if error.kind != ErrorKind::Limit => return Err(error),
        _ => None,
    };
    let assumed: Assumed = analysis.search.game.enumerator.assumed;
    let notes =
        remarks::on_counsel(position, assumed, analysis.is_exact(), analysis.has_ceilings());
    Ok(Counsel { answer, remarks: Remarks { notes, warnings: position.warnings.clone() }, stopped })
}

/// However small the effort, today's moves are listed if that takes no more than this.
const LEAST_STEPS: u64 = 20_000_000;

fn advice(analysis: &Analysis, crowd: &Crowd) -> Advice {
    let (rows, stages) = (&analysis.rows, &analysis.search.game);
    let (position, scene) = (stages.enumerator.position, stages.scene(Stages::FIRST));
    let advised = |at: usize| {
        let marks = rows[at].alike.iter().flat_map(|made| made.iter());
        let lynched = marks.filter(|mark| mark.kind == EventKind::Lynched);
        AdvisedMove {
            label: crowd.moves_in_words(Narrator { position }, scene, &rows[at].alike),
            lynch: lynched.filter_map(|mark| wording::name_of(position, mark.at)).collect(),
            worth: rows[at].worth(),
        }
    };
    let listed = analysis.ranking().into_iter().filter(|&at| !rows[at].alike.is_empty());
    Advice {
        worth: worth(analysis),
        moves: listed.map(advised).collect(),
        verdict: verdict(analysis),
    }
}

fn worth(analysis: &Analysis) -> Quantity {
    let floor = analysis.rows.iter().map(|row| &row.floor).max().cloned().unwrap_or_default();
    let ceilings: Option<Vec<&Ratio>> =
        analysis.rows.iter().map(|row| row.ceiling.as_ref()).collect();
    let ceiling =
        if floor.is_one() { Some(&floor) } else { ceilings.and_then(|all| all.into_iter().max()) };
    Quantity::between(Some(floor.clone()), ceiling.cloned())
}

fn verdict(analysis: &Analysis) -> Verdict {
    let rows: Vec<_> = analysis.ranking().into_iter().map(|at| &analysis.rows[at]).collect();
    let leads = |at: usize| {
        rows[at + 1..]
            .iter()
            .all(|later| later.ceiling.as_ref().is_some_and(|it| *it <= rows[at].floor))
    };
    match worth(analysis) {
        Quantity::Exact(worth) if worth.is_one() => Verdict::ForcedWin,
        Quantity::Exact(worth) if worth.is_zero() => Verdict::ForcedLoss,
        _ if !analysis.has_tried_all() => Verdict::TooWeak,
        _ if (0..rows.len()).all(leads) => Verdict::OrderProven,
        _ if leads(0) => Verdict::BestProven,
        _ => Verdict::Unproven,
    }
}
