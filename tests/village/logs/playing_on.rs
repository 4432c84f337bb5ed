//! Playing on from a log, against playing on from the `village { }` that states the same position.

use super::game::play;
use super::lines::{Line, Log, NAMES, Report};
use super::named_seats;
use super::record::Record;
use crate::plain::Set;
use crate::product::{exact, run};
use crate::script::{Role, Rule, either};
use crate::{Verdict, search};

/// Without its end, and without the rules and lines that a village lacks or reads otherwise.
fn simplified(mut log: Log) -> Log {
    if log.lines.iter().any(|line| matches!(line, Line::Wins(_))) {
        let last = log.lines.iter().rposition(|it| matches!(it, Line::Lynch(_) | Line::Night(_)));
        log.lines.truncate(last.unwrap());
    }
    let differing = [Rule::FirstWhite, Rule::NoRepeatGuard, Rule::Reveal, Rule::MayPass];
    log.rules.retain(|rule| !differing.contains(rule));
    log.lines.retain(|line| {
        !matches!(
            line,
            Line::Is { .. }
                | Line::AssumeFakes { .. }
                | Line::AssumeBlacks(_)
                | Line::AssumeBussing(_)
                | Line::AssumeRandomNights
        )
    });
    Log { has_seats_line: true, ..log }
}

/// The standing claims and results, each claim after the deaths that came before it.
fn position(log: &Log, record: &Record) -> String {
    let quoted = |seat: usize| format!("\"{}\"", NAMES[seat]);
    let mut lines = log.heading();
    lines.extend(named_seats(log).iter().map(|seat| format!("seats {}", quoted(seat))));
    let claims = |witnesses: Set| {
        let talk = record.talk.iter().enumerate().filter(move |it| it.1.witnesses == witnesses);
        let talk = talk.filter(|(_, talk)| talk.claim.iter().all(Role::can_be_claimed));
        talk.map(|(seat, talk)| format!("{} claims {}", quoted(seat), either(&talk.claim)))
    };
    for phase in record.phases.iter().filter(|it| !it.deaths.all().is_empty()) {
        lines.extend(claims(phase.alive));
        let alone = if phase.is_night { "was bitten" } else { "was lynched" };
        let fate = if phase.deaths.all().len() == 1 { alone } else { "is dead" };
        for seat in phase.deaths.all().iter() {
            let name = if log.first_victim.has(seat) { "1".into() } else { quoted(seat) };
            lines.push(format!("{name} {fate}"));
        }
    }
    lines.extend(claims(record.alive));
    for (seat, talk) in record.talk.iter().enumerate() {
        for report in talk.reports.values() {
            if let Report::Finds(Some(target), wolf) = *report {
                let result = if wolf { "wolf" } else { "human" };
                lines.push(format!("{} finds {} {result}", quoted(seat), quoted(target)));
            }
        }
    }
    for line in &log.lines {
        if let Line::Suspect(seat, times) = line {
            lines.push(format!("suspect {} {times}", quoted(*seat)));
        }
    }
    let is_dusk = record.phases.last().is_some_and(|it| !it.is_night) && !log.has(Rule::Nightless);
    let day = record.days + usize::from(!is_dusk);
    lines.push(format!("{} {day}", if is_dusk { "night" } else { "day" }));
    format!("let v = village {{\n  {}\n}}\n", lines.join("\n  "))
}

#[test]
fn odds_from_a_log_are_those_of_the_same_position() {
    search(40, |seed| {
        // The first of a run of games that a village can state, since most cannot be.
        let compare = |seed| {
            let log = simplified(play(seed)?.log);
            let hides = log.lines.iter().any(|line| matches!(line, Line::MayHide(_)));
            let has_potions = log.roster.iter().any(|role| role.heals);
            (!hides && !has_potions).then_some(())?;
            let scripts = [log.to_string(), position(&log, &Record::of(&log))];
            let [logged, stated] = scripts.each_ref().map(|it| run(format!("{it}who v")));
            let (logged, stated) = (logged.answers.first()?, stated.answers.first()?);
            (logged["deals"] == stated["deals"] && logged["rows"] == stated["rows"])
                .then_some(())?;
            let plan = "plan { lynch accused; lynch greys; inspect greys; bite greys }";
            let [logged, stated] = scripts.map(|it| run(format!("{it}odds(v)\nodds(v, {plan})")));
            let odds = [&logged, &stated].map(|run| run.done::<2>().each_ref().map(exact));
            assert_eq!(odds[0], odds[1], "{logged}{stated}");
            Some(Verdict::Compared)
        };
        (4 * seed..4 * seed + 4).find_map(compare).unwrap_or(Verdict::NoCase)
    });
}
