//! Why a claimant cannot be true, in the words of the lines that show it.

use indexmap::IndexSet;

use super::conflict::with_whole_stages;
use super::search::Search;
use crate::answer::Refutation;
use crate::base::{Budget, Result};
use crate::text::{Joint, Message, msg};
use crate::village::infer::position::{LineId, Position, Stage, Testimony};
use crate::village::model::Reading;

/// The position must have deals, and the claimant hold a role that he claims in none of them.
pub fn refutation(position: &Position, claimant: usize, budget: &Budget) -> Result<Refutation> {
    let mut supposed = position.clone();
    let cohort = &mut supposed.cohorts[claimant];
    cohort.bounds.push((position.roster_line, cohort.claim));
    let (lines, by_win_check) = Search::conflict(&supposed, budget)?;
    // A line may give several results, and the reason names only those that it needs.
    supposed.testimonies.retain(|testimony| lines.contains(&testimony.line));
    for at in (0..supposed.testimonies.len()).rev() {
        let testimony = supposed.testimonies.remove(at);
        if Search::new(&supposed, by_win_check, budget).fits(&lines)? {
            supposed.testimonies.insert(at, testimony);
        }
    }
    let reason = Wording { position, claimant }.reason(&supposed.testimonies, &lines, by_win_check);
    let lines = with_whole_stages(position, lines).into_iter().map(|line| position.spans[line]);
    Ok(Refutation { reason, lines: lines.collect() })
}

struct Wording<'a> {
    position: &'a Position,
    claimant: usize,
}

impl Wording<'_> {
    fn reason(&self, needed: &[Testimony], lines: &[LineId], by_win_check: bool) -> Message {
        let (own, others): (Vec<_>, Vec<_>) = needed.iter().partition(|it| it.by == self.claimant);
        let mut against: IndexSet<_> = others.iter().map(|it| self.report(it)).collect();
        let other_lines = || lines.iter().filter(|&&line| needed.iter().all(|it| it.line != line));
        against.extend(other_lines().filter_map(|&line| self.line(line)));
        if by_win_check && self.position.winner().is_none() {
            against.insert(msg!("against-going-on"));
        }
        if own.is_empty() && against.is_empty() {
            return msg!("refuted-alone");
        } else if against.is_empty() {
            against.insert(msg!("against-roster"));
        }
        let against = Message::list(Joint::And, against);
        if own.is_empty() {
            return msg!("refuted-claim", against = against);
        }
        let own = Message::list(Joint::And, own.iter().map(|it| self.deed(it)));
        msg!("refuted-reports", own = own, against = against)
    }

    fn seat(&self, cohort: usize) -> Message {
        self.position.title(&self.position.cohorts[cohort])
    }

    fn deed(&self, testimony: &Testimony) -> Message {
        let target =
            testimony.shows.map(|(target, _)| target).or(testimony.act.and_then(|it| it.target));
        match (target.map(|at| self.seat(at)), testimony.reading) {
            (None, _) => msg!("deed-nothing"),
            (Some(seat), Some(Reading::Wolf)) => msg!("deed-black", seat = seat),
            (Some(seat), Some(_)) => msg!("deed-white", seat = seat),
            (Some(seat), None) => msg!("deed-aimed", seat = seat),
        }
    }

    fn report(&self, testimony: &Testimony) -> Message {
        msg!("against-report", seat = self.seat(testimony.by), deed = self.deed(testimony))
    }

    /// None for a report of the claimant's that could not be true in any deal.
    fn line(&self, line: LineId) -> Option<Message> {
        let Position { cohorts, cast, calls, history, .. } = self.position;
        if let Some(history) = history {
            if let Some(stage) = history.stages.iter().find(|stage| stage.line == line) {
                return Some(self.stage(stage));
            } else if history.winner.is_some_and(|(won, _)| won == line) {
                return Some(msg!("against-ending"));
            } else if history.assumptions.iter().any(|(assumed, _)| *assumed == line) {
                return Some(msg!("against-assumption"));
            }
        }
        let seats = |test: &dyn Fn(usize) -> bool| {
            let seats = (0..cohorts.len()).filter(|&at| test(at)).map(|at| self.seat(at));
            Some(Message::list(Joint::And, seats)).filter(|list| !list.is_empty())
        };
        let called =
            calls.iter().filter(|call| call.0 == line).map(|call| call.1).reduce(|a, b| a | b);
        if let Some(roles) = called.filter(|roles| !roles.is_empty()) {
            return Some(msg!("against-call", role = cast.short_claim_title(roles)));
        } else if let Some(seats) = seats(&|at| cohorts[at].claim_line == Some(line)) {
            return Some(msg!("against-claim", seats = seats));
        } else if let Some(seats) = seats(&|at| cohorts[at].death.is_some_and(|it| it.line == line))
        {
            return Some(msg!("against-death", seats = seats));
        }
        let is_belied =
            |at| at == self.claimant && history.iter().any(|it| it.belied.contains(&line));
        let seats =
            seats(&|at| cohorts[at].bounds.iter().any(|it| it.0 == line) && !is_belied(at))?;
        Some(msg!("against-known", seats = seats))
    }

    fn stage(&self, stage: &Stage) -> Message {
        let seats =
            Message::list(Joint::And, stage.deaths.iter().map(|&(dead, _)| self.seat(dead)));
        match stage.lynched() {
            Some(lynched) => msg!("against-lynch", seat = self.seat(lynched)),
            None if stage.deaths.is_empty() => msg!("against-peace"),
            None => msg!("against-death", seats = seats),
        }
    }
}
