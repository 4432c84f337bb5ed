//! Text pasted from prose or Markdown. What wolf can read keeps its meaning, and gets a warning.

use rustc_hash::FxHashSet;

use super::site::Site;
use crate::base::{Error, nearest};
use crate::syntax::scan::Kind;
use crate::syntax::tidy::{Placed, Tidy};
use crate::syntax::words;
use crate::text::msg;

const MOST_WARNINGS: usize = 10;
const QUERIES: &[&str] = &["P", "mean", "variance", "sd", "median", "quantile", "odds", "solve"];

/// A statement that reads as a title or a sentence.
pub fn prose(tidy: &Tidy, statement: &[Placed]) -> Option<Error> {
    let line: Vec<_> = statement.iter().filter(|token| !token.ends_statement()).collect();
    let (first, last) = line.first().zip(line.last())?;
    let fits = |token: &&Placed| match token.kind {
        Kind::Word => !words::is_die(&token.plain),
        Kind::Symbol => token.is_any(&["(", ")", ",", ".", ":", "!", "-"]),
        kind => kind == Kind::Stray,
    };
    let has_call =
        line.windows(2).any(|pair| pair[0].plain.is_ascii() && pair[1].is("(") && !pair[1].spaced);
    let is_slip = nearest(&first.plain, words::COMMANDS.iter().copied()).is_some()
        && (line.len() == 2 || first.plain.starts_with(char::is_lowercase));
    let has_phrase = line.windows(2).any(|pair| pair.iter().all(|word| word.is_name()));
    let is_sentence = has_phrase && first.plain.starts_with(char::is_uppercase) && !first.is("P");
    let heads_more = first.start == tidy.tokens[0].start && statement.len() < tidy.tokens.len();
    let is_japanese = line.iter().any(|word| word.kind == Kind::Word && !word.plain.is_ascii());
    let is_title = heads_more
        && !words::keywords().any(|keyword| first.is(keyword))
        && (has_phrase && line.len() > 2 || is_japanese && (has_phrase || !first.is_name()));
    (line.iter().all(fits) && !has_call && !is_slip && (is_sentence || is_title)).then(|| {
        Error::mistake(msg!("line-is-prose"))
            .at(tidy.span_of(first).to(tidy.span_of(last)))
            .with_hint(msg!("make-it-a-comment"))
    })
}

pub fn warnings(tidy: &Tidy) -> Vec<Error> {
    let opener = |site: &Site| site.token(0).and_then(|token| token.opener);
    let mut spaced_lists: FxHashSet<usize> = (0..tidy.tokens.len())
        .map(|index| Site::at(tidy, index))
        .filter(|site| site.text(0) == "," && !site.touches(1))
        .filter_map(|site| opener(&site))
        .collect();
    let mut head = Site::at(tidy, 0);
    let warning = |index| {
        let site = Site::at(tidy, index);
        if site.text(0) == "-" && site.starts_line() {
            return rule(&site).or_else(|| bullet(&site, &head));
        } else if opener(&site).is_none() && site.test(0, |token| token.ends_statement()) {
            head = site.moved(1);
        }
        // In `[1,500, 2,500]` the spaces show which commas were meant to part the members.
        let is_doubtful = is_thousands(&site) && spaced_lists.remove(&opener(&site)?);
        is_doubtful.then(|| {
            let (before, after) = (site.shown(-2), site.shown(0));
            Error::warning(msg!("read-as-two-numbers", before = &before, after = &after))
                .at(site.moved(-2).span().to(site.span()))
                .with_hint(msg!("form-of-thousands", before = before, after = after))
        })
    };
    (0..tidy.tokens.len()).filter_map(warning).take(MOST_WARNINGS).collect()
}

fn is_thousands(site: &Site) -> bool {
    let has_digits = |offset, fewest| {
        (fewest..=3).contains(&site.text(offset).len()) && words::is_digits(site.text(offset))
    };
    site.text(-1) == ","
        && site.touches(0)
        && site.touches(-1)
        && has_digits(0, 3)
        && has_digits(-2, 1)
}

/// A line of nothing but dashes.
fn rule(site: &Site) -> Option<Error> {
    let more = (1..).take_while(|&at| site.text(at) == "-" && !site.moved(at).starts_line());
    let last = more.last()?;
    site.moved(last + 1).starts_line().then(|| {
        Error::warning(msg!("dashes-are-minus-signs"))
            .at(site.span().to(site.moved(last).span()))
            .with_hint(msg!("make-it-a-comment"))
    })
}

/// A dash before a query, or under another such dash, that no indent marks as going on from above.
fn bullet(site: &Site, head: &Site) -> Option<Error> {
    let is_dash = |site: &Site| site.text(0) == "-" && !site.touches(1);
    let is_item = site.test(1, |word| word.is_any(QUERIES)) || (is_dash(head) && !head.is(site));
    (is_dash(site) && is_item && site.opener().is_none() && site.indent() <= head.indent()).then(
        || {
            Error::warning(msg!("bullet-is-a-minus-sign"))
                .at(site.span())
                .with_hint(msg!("remove-bullet"))
        },
    )
}
