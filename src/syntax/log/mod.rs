//! The lines of a log, as players type them.
//!
//! `lines` finds them among the tokens of a script. What one says depends on the seats so far, so it is read
//! when the log is run: `runs` parts it at spaces and signs, `cuts` lists the ways to cut each run into words,
//! `clause` puts one way to the grammar, and `readings` keeps the least doubtful. A tie is an error.

mod clause;
mod cuts;
mod known;
mod lines;
mod readings;
mod runs;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::ops::Range;

pub use clause::{Clause, Report, Rule as Form};
pub use known::Known;
pub use lines::{Defines, MARK, NEW_GAME, Setting, has_events, tokens};
pub use vocabulary::{NICKNAMES, words};

use super::diagnose::excerpt;
use crate::base::{Error, Result, nearest};
use crate::text::{Message, msg};
use readings::Reading;
use runs::{Run, Sort, runs};
use vocabulary::{ROSTER, RULES, SEATS};

/// About the work of reading one byte of a line.
pub const STEPS_FOR_A_BYTE: usize = 50;

/// More than a line of any game has.
const MOST_RUNS: usize = 200;

pub enum Said {
    /// A roster string.
    Roster(String),
    /// Each with its bytes in the line.
    Clauses(Vec<(Clause, Range<usize>)>),
}

pub fn read(line: &str, known: &Known) -> Result<Said> {
    let mut runs = runs(line);
    if let Some(head) = heading(&runs, ROSTER, known) {
        let rest = line[head.end..].trim_start().trim_start_matches([':', '：', '=', '＝']);
        let unquoted = super::scan::scan(rest)
            .map(|token| [if token.spaced { " " } else { "" }, &token.content()].concat());
        return Ok(Said::Roster(unquoted.collect()));
    }
    let readings = readings(&mut runs, known);
    let reading = choose(readings.1, line, known)?;
    let typed =
        |at: usize| readings.0[reading.words[at].run].typed(reading.words[at].range.clone());
    let place = |[first, last]: [usize; 2]| match reading.parse.clauses.len() {
        1 => 0..line.len(),
        _ => typed(first).start..typed(last).end.max(typed(first).start),
    };
    let clauses = reading.parse.clauses.iter();
    Ok(Said::Clauses(clauses.map(|(clause, ends)| (clause.clone(), place(*ends))).collect()))
}

/// Refuses a line that has no reading, whatever the seats and roles may be.
pub fn check(line: &str) -> Result<()> {
    keywords(line).map(drop).ok_or_else(|| unreadable(line))
}

/// Where the keywords stand, if the line reads as a log's whatever its seats and roles may be.
pub(super) fn keywords(line: &str) -> Option<Vec<Range<usize>>> {
    let (mut runs, known) = (runs(line), Known::default());
    if let Some(head) = heading(&runs, ROSTER, &known) {
        return Some(vec![head]);
    }
    let (runs, readings) = readings(&mut runs, &known);
    let keywords = readings.first()?.words.iter().filter(|word| word.keyword.is_some());
    Some(keywords.map(|word| runs[word.run].typed(word.range.clone())).collect())
}

/// The length of the spelling with which a run starts. In Japanese no space need follow it.
fn head_of(run: &Run, spellings: &[&str], known: &Known) -> Option<usize> {
    let fits = |spelling: &&&str| {
        vocabulary::starts_with(&run.text, spelling)
            && (run.text.len() == spelling.len() || !spelling.is_ascii())
    };
    let may_be_keyword = run.sort == Sort::Letters && !known.is_seat(&run.text);
    spellings.iter().find(fits).filter(|_| may_be_keyword).map(|spelling| spelling.len())
}

fn heading(runs: &[Run], spellings: &[&str], known: &Known) -> Option<Range<usize>> {
    let first = runs.first()?;
    Some(first.typed(0..head_of(first, spellings, known)?))
}

/// A list of seats or rules is not cut, so that any word may stand in it.
fn readings<'a>(runs: &'a mut Vec<Run>, known: &Known) -> (&'a [Run], Vec<Reading<'a>>) {
    let list = [SEATS, RULES]
        .into_iter()
        .find_map(|spellings| Some((spellings[0], head_of(runs.first()?, spellings, known)?)));
    let Some((keyword, length)) = list else {
        let is_short = runs.len() <= MOST_RUNS;
        return (runs, if is_short { readings::best(runs, known) } else { Vec::new() });
    };
    let first = runs.remove(0);
    runs.insert(0, first.part(length..first.text.len(), Sort::Letters));
    if keyword == RULES[0] {
        *runs = runs.iter().flat_map(rule_and_number).collect();
    }
    runs.retain(|run| !run.text.is_empty());
    runs.insert(0, first.part(0..length, Sort::Sign(keyword)));
    let cuts: Vec<_> = runs.iter().map(cuts::whole).collect();
    (runs, Vec::from_iter(Reading::of(runs, cuts.iter())))
}

/// For `狼残り1`.
fn rule_and_number(run: &Run) -> [Run; 2] {
    let at = run.text.trim_end_matches(|it: char| it.is_ascii_digit()).len();
    [run.part(0..at, run.sort), run.part(at..run.text.len(), run.sort)]
}

fn choose<'a>(mut readings: Vec<Reading<'a>>, line: &str, known: &Known) -> Result<Reading<'a>> {
    let is_unknown = |reading: &Reading| reading.seats().any(|it| !known.stands_for_seat(it.text));
    match &readings[..] {
        [] => Err(unreadable(line)),
        [only, ..] if only.lacks_speaker() => {
            Err(Error::mistake(msg!("log-line-lacks-speaker")).with_hint(msg!("log-form-talk")))
        }
        // A seat that does not exist gets its own error.
        [first, second, ..] if !(known.is_complete && is_unknown(first)) => {
            let (first, second) = (excerpt(&first.spelled()), excerpt(&second.spelled()));
            Err(Error::mistake(msg!("log-line-two-ways", first = first, second = second))
                .with_hint(msg!("log-line-two-ways-hint")))
        }
        [only, ..] => refuse_role_as_seat(only, known).map(|()| readings.swap_remove(0)),
    }
}

/// `アキ 猫 狩CO` may be a joint claim, or the claim of two seats.
fn refuse_role_as_seat(reading: &Reading, known: &Known) -> Result<()> {
    let Some(Clause { form: Form::claims | Form::retracts, seats, .. }) = reading.clauses().next()
    else {
        return Ok(());
    };
    let is_role = |word: &&clause::Word| {
        !word.is_quoted
            && !word.text.is_ascii()
            && known.is_role(word.text)
            && !known.stands_for_seat(word.text)
    };
    reading.seats().take(seats.len()).skip(1).find(is_role).map_or(Ok(()), |word| {
        Err(Error::mistake(msg!("log-role-or-seat", word = word.text))
            .with_hint(msg!("log-role-or-seat-hint", word = word.text)))
    })
}

/// The error for a line that has no reading. The hint is the form of the line that it is most like.
pub fn unreadable(line: &str) -> Error {
    let runs = runs(line);
    let mut keywords = Vec::new();
    for run in runs.iter().take(MOST_RUNS) {
        let cuts = cuts::cuts(run, "", &Known::default());
        keywords.extend(cuts.iter().flatten().filter_map(|piece| piece.keyword));
    }
    let has = |wanted: &[&str]| keywords.iter().any(|keyword| wanted.contains(keyword));
    let is_misspelt = |run: &&Run| run.text.len() > 3 && words().all(|word| word != run.text);
    let near = runs.iter().take(MOST_RUNS).filter(is_misspelt).find_map(|run| {
        let word = nearest(&run.text, words())?;
        self::keywords(&line.replacen(&run.text, word, 1)).map(|_| word)
    });
    let hint: Message = match near {
        Some(word) => msg!("did-you-mean", word = word),
        None if has(&["assume", "suspect", "fakes", "bussing"]) => msg!("log-form-weights"),
        None if has(&["lynched", "died", "dragged", "shoots", "followed"]) => {
            msg!("log-form-deaths")
        }
        None if has(&["votes", "->", "<-"]) => msg!("log-form-votes"),
        None if has(&["claims", "CO", "finds", "黒", "白", "protected"]) => msg!("log-form-talk"),
        None => msg!("log-form-any"),
    };
    Error::mistake(msg!("log-line-unreadable")).with_hint(hint)
}
