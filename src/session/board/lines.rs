//! Writes a fact as a line of a log, in the session's language.

use super::Board;
use crate::base::{ErrorKind, Result, SourceId};
use crate::eval::File;
use crate::syntax::ast::{FactKind, FactLine, Statement, StatementKind};
use crate::syntax::{self, log::Setting};
use crate::text::{Lang, Message, msg};
use crate::village::{Assumption, Deed, Fact, LogEntry, Reading, Report, Role, SeatName, Verb};

/// A line that is only tried is in no source.
const NOWHERE: SourceId = SourceId(u32::MAX - 1);

impl Board {
    /// A line that the log reads back as exactly this fact. Names are quoted only where they must be.
    pub(super) fn line_for(&self, fact: &Fact) -> Result<Option<String>> {
        for quotes in [false, true] {
            let line = Pen { quotes, lang: self.session.options.lang }.line(fact);
            if self.reading_of(&line)?.is_some_and(|read| read == *fact) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// The one fact that a line would add.
    pub(super) fn reading_of(&self, line: &str) -> Result<Option<Fact>> {
        let (mut interpreter, budget) = (self.session.interpreter.clone(), &self.session.budget);
        let setting = Setting { in_log: true, ..interpreter.setting(true) };
        let Ok(script) = syntax::read(line, NOWHERE, setting, budget) else { return Ok(None) };
        // A name must not be able to bring in a question or an expression.
        let [Statement { kind: StatementKind::Log(lines), .. }] = &script.statements[..] else {
            return Ok(None);
        };
        let [FactLine { kind: FactKind::Logged { amount: None, .. }, .. }] = &lines[..] else {
            return Ok(None);
        };
        match interpreter.run(&File { script, uses: Vec::new() }, budget, &mut |_| Ok(())) {
            Err(mut errors) if errors[0].kind == ErrorKind::Stopped => return Err(errors.remove(0)),
            _ => {}
        }
        Ok(match interpreter.log().and_then(|log| log.lines.get(self.log.lines.len()..)) {
            Some([added]) => Some(added.fact.clone()),
            _ => None,
        })
    }
}

pub(super) struct Pen {
    pub quotes: bool,
    pub lang: Lang,
}

impl Pen {
    pub fn name(&self, name: &str) -> String {
        let fits_corners = self.lang == Lang::Ja && !name.contains(['「', '」', '｢', '｣', '\\']);
        match self.quotes {
            false => name.to_owned(),
            true if fits_corners => format!("「{name}」"),
            true => {
                let escaped = name.chars().flat_map(|it| {
                    matches!(it, '\\' | '"' | '“' | '”').then_some('\\').into_iter().chain([it])
                });
                format!("\"{}\"", String::from_iter(escaped))
            }
        }
    }

    fn names(&self, names: &[SeatName]) -> String {
        Vec::from_iter(names.iter().map(|name| self.name(name))).join(" ")
    }

    /// Empty for a kind of fact that no tap writes.
    pub fn line(&self, fact: &Fact) -> String {
        let line = match fact {
            Fact::Is { seats, roles, .. } => {
                msg!("line-is", seat = self.names(&seats.named), role = joint(roles))
            }
            Fact::MayHide(roles) => msg!("line-may-hide", role = joint(roles)),
            Fact::Log(entry) => self.entry(entry),
            _ => Message::default(),
        };
        line.say(self.lang)
    }

    fn entry(&self, entry: &LogEntry) -> Message {
        match entry {
            LogEntry::Start => Message::default(),
            LogEntry::Day(day) => msg!("line-day", day = day.to_string()),
            LogEntry::Claims { seats, roles } => {
                msg!("line-claims", seat = self.names(seats), role = joint(roles))
            }
            LogEntry::Denies { seats, roles } => {
                msg!("line-denies", seat = self.names(seats), role = joint(roles))
            }
            LogEntry::Retracts(seats) => msg!("line-retracts", seat = self.names(seats)),
            LogEntry::Reports { seats, reports } => {
                reports.first().map(|it| self.report(self.names(seats), it)).unwrap_or_default()
            }
            LogEntry::Votes { seats, target } => {
                msg!("line-votes", seat = self.names(seats), target = self.name(target))
            }
            LogEntry::Revote => msg!("line-revote"),
            LogEntry::Lynched(Some(seat)) => msg!("line-lynched", seat = self.name(seat)),
            LogEntry::Lynched(None) => msg!("line-no-lynch"),
            LogEntry::Dragged(seat) => msg!("line-dragged", seat = self.name(seat)),
            LogEntry::Shoots { hunter, target } => {
                msg!("line-shoots", seat = self.name(hunter), target = self.name(target))
            }
            LogEntry::Followed(seats) => msg!("line-followed", seat = self.names(seats)),
            LogEntry::Died(seats) => msg!("line-died", seat = self.names(seats)),
            LogEntry::FirstVictim => msg!("line-first-victim"),
            LogEntry::Peace => msg!("line-peace"),
            LogEntry::Wins(team) => msg!("line-wins", team = team.word()),
            LogEntry::MayBeFaked(roles) => msg!("line-may-be-faked", role = joint(roles)),
            LogEntry::Assume(assumption) => {
                let number = assumption.chance().map(|chance| {
                    Message::verbatim(format!("{}%", chance * crate::prob::Ratio::from(100)))
                });
                Message::joined(
                    &Message::verbatim(" "),
                    [stem(assumption)].into_iter().chain(number),
                )
            }
        }
    }

    fn report(&self, seat: String, report: &Report) -> Message {
        let target = self.name(report.target.as_deref().unwrap_or_default());
        match report.deed {
            Deed::Found(Reading::Nothing) => msg!("line-finds-nothing", seat = seat),
            Deed::Found(Reading::Wolf) => msg!("line-finds-wolf", seat = seat, target = target),
            Deed::Found(Reading::Human) => msg!("line-finds-human", seat = seat, target = target),
            Deed::Aimed(Verb::Block) => msg!("line-blocked", seat = seat, target = target),
            Deed::Aimed(Verb::Kill) => msg!("line-killed", seat = seat, target = target),
            Deed::Aimed(_) => msg!("line-protected", seat = seat, target = target),
        }
    }
}

/// An `assume` line without its number.
pub(super) fn stem(assumption: &Assumption) -> Message {
    match assumption {
        Assumption::Fakes { role, claim: None, .. } => {
            msg!("line-fakes", role = role.short_title())
        }
        Assumption::Fakes { role, claim: Some(claim), .. } => {
            msg!("line-fakes-role", role = role.short_title(), claim = claim.short_title())
        }
        Assumption::FakesFindWolf(_) => msg!("line-fakes-find-wolf"),
        Assumption::Bussing(_) => msg!("line-bussing"),
        Assumption::RandomNights => msg!("line-random-nights"),
    }
}

/// "guard or cat".
pub(super) fn joint(roles: &[Role]) -> Message {
    Message::joined(&Message::named(" or ", "/"), roles.iter().map(Role::short_title))
}
