//! What one way of cutting a line says, if the grammar takes it.

use std::ops::Range;

use pest::Parser;

use super::cuts::{is_number, kanji_number};
use super::vocabulary;
use crate::prob::Ratio;
use crate::syntax::build::decimal;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/log.pest"]
struct Grammar;

type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// A word of a line, as it has been cut.
#[derive(Clone, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub keyword: Option<&'static str>,
    pub is_quoted: bool,
    /// Which run it is cut from, and its bytes there.
    pub run: usize,
    pub range: Range<usize>,
}

/// One event. Its form is the rule of the grammar that matched, and says which fields are filled.
#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    pub form: Rule,
    pub seats: Vec<String>,
    pub target: Option<String>,
    /// Roles, perhaps several in one word, or else a team.
    pub roles: Vec<String>,
    pub number: Option<Ratio>,
    pub reports: Vec<Report>,
    pub rules: Vec<(String, Option<Ratio>)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// `wolf`, `human`, `nothing`, `protected`, `blocked` or `killed`.
    pub deed: Rule,
    pub target: Option<String>,
    pub night: Option<Ratio>,
}

/// The words in each part are given by their places in the line.
#[derive(Default)]
pub struct Parse {
    /// Each with its first and last word.
    pub clauses: Vec<(Clause, [usize; 2])>,
    pub seats: Vec<usize>,
    pub roles: Vec<usize>,
}

pub fn parse(words: &[Word]) -> Option<Parse> {
    let (mut text, mut starts) = (String::new(), Vec::new());
    for word in words {
        starts.push(text.len());
        text.extend([word.keyword.unwrap_or_else(|| class(word)), " "]);
    }
    let line = Grammar::parse(Rule::line, &text).ok()?.next()?;
    let mut reader = Reader { words, starts, parse: Parse::default() };
    line.into_inner().try_for_each(|pair| reader.clause(pair))?;
    Some(reader.parse)
}

fn class(word: &Word) -> &'static str {
    match word.text {
        _ if word.is_quoted => "_",
        "a" | "an" | "the" | "The" => "a",
        text if is_number(text) => "#",
        _ => "_",
    }
}

struct Reader<'a> {
    words: &'a [Word<'a>],
    /// Where each word starts in what the grammar read.
    starts: Vec<usize>,
    parse: Parse,
}

impl Reader<'_> {
    fn place(&self, at: usize) -> usize {
        self.starts.partition_point(|&start| start <= at) - 1
    }

    fn text(&self, pair: &Pair) -> String {
        self.words[self.place(pair.as_span().start())].text.to_owned()
    }

    fn seat(&mut self, pair: &Pair) -> String {
        self.parse.seats.push(self.place(pair.as_span().start()));
        self.text(pair)
    }

    fn number(&self, pair: &Pair) -> Option<Ratio> {
        let text = self.text(pair);
        let read = |text: &str| {
            let digits = text.strip_suffix('%').unwrap_or(text).replacen('.', "", 1);
            let is_sound = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            is_sound.then(|| decimal(text).ok()).flatten()
        };
        match text.split_once('/') {
            Some((above, below)) => Some(read(above)? / read(below).filter(|it| !it.is_zero())?),
            None => kanji_number(&text).map(Ratio::from).or_else(|| read(&text)),
        }
    }

    fn clause(&mut self, pair: Pair) -> Option<()> {
        let (seats, target, roles, number, reports, rules) = Default::default();
        let mut clause =
            Clause { form: pair.as_rule(), seats, target, roles, number, reports, rules };
        let ends = [pair.as_span().start(), pair.as_span().end() - 1].map(|at| self.place(at));
        if clause.form == Rule::reports {
            clause.seats = self.parse.clauses.last()?.0.seats.clone();
        }
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::seat => clause.seats.push(self.seat(&part)),
                Rule::target => clause.target = Some(self.seat(&part)),
                Rule::role => {
                    self.parse.roles.push(self.place(part.as_span().start()));
                    clause.roles.push(self.text(&part));
                }
                Rule::team => clause.roles.push(vocabulary::team(&self.text(&part))?.into()),
                Rule::rule => clause.rules.push((self.text(&part), None)),
                Rule::number => {
                    let of_rule = clause.rules.last_mut().map(|rule| &mut rule.1);
                    *of_rule.unwrap_or(&mut clause.number) = Some(self.number(&part)?);
                }
                Rule::aimed => {
                    let mut parts = part.into_inner();
                    let deed = parts.next()?.as_rule();
                    parts.try_for_each(|aim| self.report(aim, deed, &mut clause.reports))?;
                }
                _ => self.report(part, Rule::nothing, &mut clause.reports)?,
            }
        }
        self.parse.clauses.push((clause, ends));
        Some(())
    }

    /// One report for each target. `deed` holds unless the report names its own.
    fn report(&mut self, pair: Pair, mut deed: Rule, reports: &mut Vec<Report>) -> Option<()> {
        let (mut targets, mut night) = (Vec::new(), None);
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::target => targets.push(Some(self.seat(&part))),
                Rule::number => night = Some(self.number(&part)?),
                named => deed = named,
            }
        }
        targets.resize(targets.len().max(1), None);
        reports.extend(targets.into_iter().map(|target| Report {
            deed,
            target,
            night: night.clone(),
        }));
        Some(())
    }
}
