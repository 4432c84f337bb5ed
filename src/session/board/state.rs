//! All that the board shows of a log after each event.

use serde_json::{Value, json};

use super::Board;
use super::lines::{joint, stem};
use super::moves::deed_word;
use crate::answer::Who;
use crate::base::{LINE_ENDINGS, Result};
use crate::prob::{Quantity, Ratio};
use crate::report;
use crate::session::Diagnostic;
use crate::village::{self, Awaited, Chronicle, Fact, Fate, Line, LogEntry, Seat, Toll};

impl Board {
    /// The seats with their chances, the reports and deaths by day, and where the log's lines are in the text.
    /// `web/src/board/state.ts` describes each field.
    ///
    /// # Errors
    /// If the log's weights leave no deal, or the watch stops the work.
    pub fn state(&self) -> Result<Value, Diagnostic> {
        self.try_state().map_err(|error| self.describe(&error))
    }

    fn try_state(&self) -> Result<Value> {
        let budget = &self.session.budget;
        let chronicle = self.chronicle()?;
        let who =
            chronicle.awaits.is_none().then(|| village::who(&self.log, budget)).transpose()?;
        let who = who.as_ref().map(|(who, _)| who);
        let reports = chronicle.reports.iter().map(|it| {
            json!({ "by": it.by, "day": it.day, "deed": deed_word(it.deed), "target": it.target })
        });
        let events = self.own_lines().filter(|line| is_event(&line.fact));
        let mut steps = Vec::from_iter(events.map(|line| self.line_end(line)));
        steps.dedup();
        let head = self.own_lines().take_while(|line| !is_in_play(&line.fact)).last();
        Ok(json!({
            "day": chronicle.day,
            "isNight": chronicle.is_night,
            "winner": chronicle.winner.map(|team| team.word()),
            "awaits": chronicle.awaits.map(|it| if it == Awaited::Deaths { "deaths" } else { "claims" }),
            "lynchesLeft": who.map(|who| who.lynches_left),
            "deals": who.map(|who| who.deals.to_string()),
            "roles": Vec::from_iter(chronicle.roles.iter().map(|role| self.say(&role.title()))),
            "seats": Vec::from_iter(chronicle.seats.iter().map(|it| self.seat(it, chronicle, who))),
            "reports": Vec::from_iter(reports),
            "tolls": Vec::from_iter(chronicle.tolls.iter().map(|toll| self.toll(toll))),
            "votes": chronicle.votes,
            "premises": Vec::from_iter(self.own_lines().filter_map(|line| self.premise(line))),
            "head": head.map_or(0, |line| self.line_end(line)),
            "steps": steps,
            "end": self.own_lines().last().map_or(0, |line| self.line_end(line)),
        }))
    }

    fn seat(&self, seat: &Seat, chronicle: &Chronicle, who: Option<&Who>) -> Value {
        let chances = who.and_then(|who| who.rows.get(seat.row)).map(|row| &row.chances);
        let wolf = chances.map(|chances| {
            let wolves = chances.iter().zip(&chronicle.roles).filter(|(_, role)| role.is_wolf());
            wolves.fold(Ratio::ZERO, |sum, (chance, _)| sum + chance)
        });
        let chance = |chance: &Ratio| self.chance(&Quantity::Exact(chance.clone()));
        json!({
            "title": self.say(&seat.title),
            "isAlive": seat.is_alive,
            "claim": (!seat.claim.is_empty()).then(|| self.say(&joint(&seat.claim))),
            "wolf": wolf.as_ref().map(chance),
            "chances": chances.map(|chances| Vec::from_iter(chances.iter().map(chance))),
        })
    }

    pub(super) fn chance(&self, chance: &Quantity) -> Value {
        let report::Chance { size, decimal, whole } =
            report::chance(chance, self.session.options.lang);
        json!({ "size": size, "decimal": decimal, "whole": whole })
    }

    fn toll(&self, toll: &Toll) -> Value {
        let deaths = toll.deaths.iter().map(|&(seat, fate)| {
            let fate = match fate {
                Fate::Lynched => "lynched",
                Fate::Dragged => "dragged",
                Fate::Shot(_) => "shot",
                Fate::Followed => "followed",
                Fate::Body => "died",
            };
            json!({ "seat": seat, "fate": fate })
        });
        json!({
            "day": toll.day,
            "atNight": toll.at_night,
            "deaths": Vec::from_iter(deaths),
            "end": self.line_end(&self.log.lines[toll.line]),
        })
    }

    /// A line that is no event, and that a tap may change or take away.
    fn premise(&self, line: &Line) -> Option<Value> {
        let (start, end) = (line.span.start as usize, line.span.end as usize);
        let typed = self.text().get(start..end)?;
        let assumption = match &line.fact {
            // A number that the script works out is not the board's to change.
            Fact::Log(LogEntry::Assume(it)) => Some(it).filter(|_| !typed.contains(['(', '（'])),
            Fact::Is { .. } | Fact::Suspect { .. } | Fact::MayHide(_) => None,
            Fact::Log(LogEntry::MayBeFaked(_)) => None,
            _ => return None,
        };
        let slider = assumption.and_then(|it| {
            let chance = self.chance(&Quantity::Exact(it.chance()?.clone()));
            Some(json!({ "stem": self.say(&stem(it)), "chance": chance }))
        });
        Some(json!({
            "isSupposition": matches!(line.fact, Fact::Is { .. }),
            "text": report::printable(typed),
            "from": self.units(start),
            "to": self.units(end),
            "slider": slider,
        }))
    }

    /// Those that stand in the text itself, and not in a file that it uses.
    fn own_lines(&self) -> impl Iterator<Item = &Line> {
        self.log.lines.iter().filter(|line| line.span.source == self.script)
    }

    /// With any comment after it.
    fn line_end(&self, line: &Line) -> usize {
        let rest = self.text().get(line.span.end as usize..).unwrap_or_default();
        self.units(
            self.text().len() - rest.trim_start_matches(|it| !LINE_ENDINGS.contains(&it)).len(),
        )
    }

    fn units(&self, bytes: usize) -> usize {
        self.text().get(..bytes).unwrap_or_default().encode_utf16().count()
    }
}

fn is_event(fact: &Fact) -> bool {
    is_in_play(fact) && !matches!(fact, Fact::Log(LogEntry::Day(_)))
}

fn is_in_play(fact: &Fact) -> bool {
    use LogEntry::{Assume, MayBeFaked, Start};
    matches!(fact, Fact::Log(entry) if !matches!(entry, Start | Assume(_) | MayBeFaked(_)))
}
