//! From the typed lines of a log to its facts.

use std::ops::Range;
use std::rc::Rc;

use crate::base::{Error, Result, Span};
use crate::eval::machine::{Flow, Here, Machine};
use crate::eval::value::Value;
use crate::lower::{LoggedLine, no_such_role};
use crate::prob::Ratio;
use crate::syntax::log::{self, Clause, Form, Known, NICKNAMES, Said};
use crate::text::msg;
use crate::village::{
    self, Assumption, Deed, Fact, HouseRule, Lexicon, Line, LogEntry, Reading, Report, Role,
    SeatName, Seats, Team, Verb, Village,
};

impl Machine<'_> {
    /// `amounts` has one value for each line that ends in an expression.
    pub(super) fn logged(
        &mut self,
        here: &Here,
        village: &Village,
        (lines, lexicon): (&[LoggedLine], &Lexicon),
        amounts: &[&Value],
    ) -> Flow<Value> {
        let (mut village, mut amounts) = (village.clone(), amounts.iter());
        self.budget.spend(4 * village.lines.len())?;
        let mut known = Known::with_roles(lexicon.roles().iter().flat_map(Role::spellings));
        let (seats, is_complete) = village::log_seats(&village);
        known.add_seats(seats.iter().map(|seat| &**seat));
        known.is_complete = is_complete;
        for line in lines {
            self.budget.spend(log::STEPS_FOR_A_BYTE * line.text.len())?;
            let amount = line.has_amount.then(|| amounts.next()).flatten();
            let amount = amount.map(|it| self.exact(here, it)).transpose()?.map(|it| it.ratio());
            let read = read(line, amount, lexicon, &mut known);
            village.lines.extend(read.map_err(|error| error.at(line.span))?);
        }
        Ok(Value::Village(Rc::new(village)))
    }
}

fn read(
    line: &LoggedLine,
    amount: Option<Ratio>,
    lexicon: &Lexicon,
    known: &mut Known,
) -> Result<Vec<Line>> {
    let clauses = match log::read(&line.text, known)? {
        Said::Roster(text) => {
            return Ok(vec![Line { fact: Fact::Roster(lexicon.roster(&text)?), span: line.span }]);
        }
        Said::Clauses(clauses) => clauses,
    };
    let convert = |(mut clause, typed): (Clause, Range<usize>)| {
        let targets = clause.reports.iter().filter_map(|report| report.target.as_ref());
        known.add_seats(
            clause.seats.iter().chain(&clause.target).chain(targets).map(String::as_str),
        );
        known.is_complete |= clause.form == Form::seating;
        if amount.is_some() {
            // What looked like the weight of a `suspect` was one more seat.
            let last = std::mem::replace(&mut clause.number, amount.clone());
            match last {
                Some(seat) if clause.form == Form::suspect => clause.seats.push(seat.to_string()),
                None if clause.form != Form::random_nights => {}
                _ => return Err(log::unreadable(&line.text)),
            }
        }
        let [start, end] = [typed.start, typed.end].map(|at| line.span.start + at as u32);
        Ok(Line { fact: fact(&clause, lexicon)?, span: Span { start, end, ..line.span } })
    };
    clauses.into_iter().map(convert).collect()
}

fn fact(clause: &Clause, lexicon: &Lexicon) -> Result<Fact> {
    let seats = || Seats { named: names(&clause.seats), unnamed: 0 };
    let roles = || roles(&clause.roles, lexicon);
    Ok(match clause.form {
        Form::seating => Fact::Seats(seats()),
        Form::rules => {
            let rule = |(word, number): &(String, Option<Ratio>)| {
                HouseRule::named(word, number.as_ref().map(whole).transpose()?)
            };
            Fact::Rules(clause.rules.iter().map(rule).collect::<Result<_>>()?)
        }
        Form::is | Form::is_not => Fact::Is {
            seats: seats(),
            negated: clause.form == Form::is_not,
            roles: known_roles(clause, lexicon)?,
        },
        Form::may_hide => Fact::MayHide(roles()?),
        Form::suspect => Fact::Suspect { seats: seats(), weight: number(clause)? },
        _ => Fact::Log(entry(clause, lexicon)?),
    })
}

fn entry(clause: &Clause, lexicon: &Lexicon) -> Result<LogEntry> {
    let (seats, target) =
        (names(&clause.seats), clause.target.as_deref().unwrap_or_default().into());
    let roles = || roles(&clause.roles, lexicon);
    Ok(match clause.form {
        Form::day => LogEntry::Day(whole(&number(clause)?)?),
        Form::claims => LogEntry::Claims { seats, roles: roles()? },
        Form::denies => LogEntry::Denies { seats, roles: roles()? },
        Form::retracts => roles().map(|_| LogEntry::Retracts(seats))?,
        Form::reports | Form::own_reports => LogEntry::Reports {
            seats,
            reports: clause.reports.iter().map(report).collect::<Result<_>>()?,
        },
        Form::vote | Form::votes => LogEntry::Votes { seats, target },
        Form::revote => LogEntry::Revote,
        Form::lynched => LogEntry::Lynched(Some(target)),
        Form::no_lynch => LogEntry::Lynched(None),
        Form::dragged => LogEntry::Dragged(target),
        Form::shoots => LogEntry::Shoots { hunter: clause.seats.concat().into(), target },
        Form::followed => LogEntry::Followed(seats),
        Form::died => LogEntry::Died(seats),
        Form::first_victim => LogEntry::FirstVictim,
        Form::peace => LogEntry::Peace,
        Form::wins => {
            let named = Team::ALL.into_iter().find(|team| clause.roles == [team.word()]);
            LogEntry::Wins(named.unwrap_or(Team::Town))
        }
        Form::may_be_faked => LogEntry::MayBeFaked(roles()?),
        Form::fakes_find_wolf => LogEntry::Assume(Assumption::FakesFindWolf(number(clause)?)),
        Form::bussing => LogEntry::Assume(Assumption::Bussing(number(clause)?)),
        Form::random_nights => LogEntry::Assume(Assumption::RandomNights),
        _ => match &roles()?[..] {
            [role, claim @ ..] if claim.len() < 2 => LogEntry::Assume(Assumption::Fakes {
                role: role.clone(),
                claim: claim.first().cloned(),
                chance: number(clause)?,
            }),
            _ => {
                return Err(
                    Error::mistake(msg!("log-line-unreadable")).with_hint(msg!("log-form-weights"))
                );
            }
        },
    })
}

fn report(report: &log::Report) -> Result<Report> {
    let deed = match report.deed {
        Form::wolf | Form::human => Deed::Found(Reading::wolf_if(report.deed == Form::wolf)),
        Form::protected => Deed::Aimed(Verb::Protect),
        Form::blocked => Deed::Aimed(Verb::Block),
        Form::killed => Deed::Aimed(Verb::Kill),
        _ => Deed::Found(Reading::Nothing),
    };
    let night = report.night.as_ref().map(whole).transpose()?;
    Ok(Report { night, deed, target: report.target.as_deref().map(SeatName::from) })
}

fn names(seats: &[String]) -> Vec<SeatName> {
    seats.iter().map(|seat| seat.as_str().into()).collect()
}

fn number(clause: &Clause) -> Result<Ratio> {
    let missing = || Error::mistake(msg!("log-lacks-number")).with_hint(msg!("log-form-weights"));
    clause.number.clone().ok_or_else(missing)
}

fn whole(number: &Ratio) -> Result<usize> {
    let small = number.to_string().parse::<u16>();
    small.map(usize::from).map_err(|_| Error::mistake(msg!("log-number-not-whole")))
}

/// In a claim 人外 is any one role that lies. As a fact it is all of them.
fn known_roles(clause: &Clause, lexicon: &Lexicon) -> Result<Vec<Role>> {
    let is_loose = |word: &&String| *word == "人外" && lexicon.role(word).is_none();
    match clause.roles.iter().find(is_loose) {
        Some(word) => Err(no_such_role(word, lexicon)),
        None => roles(&clause.roles, lexicon),
    }
}

fn roles(words: &[String], lexicon: &Lexicon) -> Result<Vec<Role>> {
    let mut roles = Vec::new();
    for word in words {
        let nickname = NICKNAMES.iter().find(|(nickname, _)| nickname == word);
        let found = lexicon.role(word).or_else(|| lexicon.role(nickname?.1));
        match found {
            Some((role, _)) => roles.push(role.clone()),
            None if word.is_ascii() || word.contains(|it: char| it.is_ascii_digit()) => {
                return Err(no_such_role(word, lexicon));
            }
            None => {
                let joint = lexicon.roster(word).map_err(|_| no_such_role(word, lexicon))?;
                roles.extend(joint.roles.into_iter().map(|(_, role)| role));
            }
        }
    }
    Ok(roles)
}
