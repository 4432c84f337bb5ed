//! The ways to cut a run of letters into keywords and other words, and how doubtful each is.

use std::ops::Range;

use super::Known;
use super::runs::{Run, Sort};
use super::vocabulary::{self, CLOSERS, keywords_at};

/// Past these a run needs spaces. No game comes near them.
const LONGEST_RUN: usize = 400;
const MOST_STEPS: usize = 50_000;

/// The doubt of a run that brings in a new seat. One more is added if that seat's name is an odd one.
pub const NEW_SEAT: usize = 2;

#[derive(Clone, Debug)]
pub struct Piece {
    /// Its bytes in the run.
    pub range: Range<usize>,
    pub keyword: Option<&'static str>,
}

pub type Cut = Vec<Piece>;

pub fn whole(run: &Run) -> Cut {
    let keyword = if let Sort::Sign(sign) = run.sort { Some(sign) } else { None };
    vec![Piece { range: 0..run.text.len(), keyword }]
}

/// None at all if there are too many. `next` is the text of the run after this one.
pub fn cuts(run: &Run, next: &str, known: &Known) -> Vec<Cut> {
    let text = &*run.text;
    let is_keyword = || keywords_at(text).any(|(_, length)| length == text.len());
    if run.sort != Sort::Letters || (known.is_seat(text) && !is_keyword()) {
        return vec![whole(run)];
    } else if text.len() > LONGEST_RUN {
        return Vec::new();
    }
    let places: Vec<usize> = (0..=text.len()).filter(|&at| may_cut(text, at)).collect();
    let mut keywords = vec![Vec::new(); text.len() + 1];
    for &at in &places {
        let found = keywords_at(&text[at..]).map(|(keyword, length)| (keyword, at + length));
        let found = Vec::from_iter(found.filter(|&(_, end)| may_cut(text, end)));
        // 吊 gives way to 吊り, unless the り starts a seat's name.
        let is_cut_short = |&(keyword, end): &(&str, usize)| {
            let starts_seat = places.iter().any(|&to| to > end && known.is_seat(&text[end..to]));
            found.iter().any(|other| other.0 == keyword && other.1 > end) && !starts_seat
        };
        keywords[at].extend(found.iter().filter(|it| !is_cut_short(it)));
    }
    let mut cutter = Cutter {
        text,
        next,
        known,
        places: &places,
        keywords: &keywords,
        found: Vec::new(),
        steps: 0,
    };
    cutter.go_on(0, &mut Vec::new());
    if cutter.steps > MOST_STEPS { Vec::new() } else { cutter.found }
}

/// English words and numbers are never cut, but for a `CO` in capitals.
fn may_cut(text: &str, at: usize) -> bool {
    let Some((before, after)) = text.split_at_checked(at) else { return false };
    let both = |test: fn(char) -> bool| before.ends_with(test) && after.starts_with(test);
    let in_word = both(|it| it.is_ascii_alphabetic() || matches!(it, '_' | '-' | '\''));
    let in_number = both(|it| it.is_ascii_digit() || matches!(it, '.' | '/' | '%'));
    !in_number && (!in_word || before.ends_with("CO") || after.starts_with("CO"))
}

struct Cutter<'a> {
    text: &'a str,
    next: &'a str,
    known: &'a Known,
    places: &'a [usize],
    /// For each byte, the keywords that start there and where they end.
    keywords: &'a [Vec<(&'static str, usize)>],
    found: Vec<Cut>,
    steps: usize,
}

impl Cutter<'_> {
    fn go_on(&mut self, start: usize, cut: &mut Cut) {
        if start == self.text.len() {
            return self.found.push(cut.clone());
        }
        let last_word = cut.last().filter(|it| it.keyword.is_none()).map(|it| it.range.clone());
        let keywords = self.keywords[start].iter().map(|&(keyword, end)| (Some(keyword), end));
        let words = self.places.iter().filter(|&&end| end > start).map(|&end| (None, end));
        for (keyword, end) in keywords.chain(words) {
            self.steps += 1;
            if self.steps > MOST_STEPS {
                return;
            }
            let may_follow = |last: &Range<usize>| self.may_follow(last.clone(), start..end);
            if keyword.is_some() || (last_word.iter().all(may_follow) && self.is_word(start..end)) {
                cut.push(Piece { range: start..end, keyword });
                self.go_on(end, cut);
                cut.pop();
            }
        }
    }

    /// A keyword is a name only if it is known as one, or has a capital.
    fn is_word(&self, range: Range<usize>) -> bool {
        let word = &self.text[range.clone()];
        match self.keywords[range.start].iter().find(|&&(_, end)| end == range.end) {
            _ if self.known.is_seat(word) => true,
            Some(&(keyword, _)) => {
                word.starts_with(|first: char| first.is_ascii_uppercase())
                    || (keyword != "wolf" && self.known.is_role(word))
            }
            // A remark in brackets is no seat.
            None if word.contains(['(', '[', '【']) => false,
            None => !word.chars().all(|it| it.is_ascii_punctuation() || it == '・'),
        }
    }

    /// Whether two words may touch with no keyword between them.
    fn may_follow(&self, first: Range<usize>, second: Range<usize>) -> bool {
        let rest = if second.end == self.text.len() { self.next } else { &self.text[second.end..] };
        let precedes = |wanted| keywords_at(rest).any(|(keyword, _)| keyword == wanted);
        let (first, second) = (&self.text[first], &self.text[second]);
        (self.known.is_seat(first)
            && (self.known.is_seat(second) || (is_number(second) && precedes("夜"))))
            || (self.known.is_roles(second) && precedes("CO"))
    }
}

pub fn is_number(word: &str) -> bool {
    let is_part = |it: char| it.is_ascii_digit() || matches!(it, '.' | '/' | '%');
    (word.starts_with(|first: char| first.is_ascii_digit()) && word.chars().all(is_part))
        || kanji_number(word).is_some()
}

pub fn kanji_number(word: &str) -> Option<usize> {
    let digits = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十"];
    digits.iter().position(|&digit| digit == word).map(|index| index + 1)
}

/// The doubt of a cut before it is known which of its words are seats. The true one is no less.
pub fn least_doubt(run: &Run, cut: &Cut, known: &Known) -> usize {
    let must_be_seat = |piece: &&Piece| {
        let word = &run.text[piece.range.clone()];
        let is_other = is_number(word) || known.is_roles(word) || vocabulary::team(word).is_some();
        piece.keyword.is_none() && !is_other
    };
    let seats = cut.iter().filter(must_be_seat).map(|piece| piece.range.clone());
    doubt(run, &Vec::from_iter(seats), known)
}

/// How much a reader must suppose, to take these parts of a run for seats.
pub fn doubt(run: &Run, seats: &[Range<usize>], known: &Known) -> usize {
    let is_new = |seat: &&Range<usize>| !known.stands_for_seat(&run.text[(*seat).clone()]);
    let is_odd = |seat: &Range<usize>| run.sort == Sort::Letters && is_odd(&run.text, seat, known);
    // While new seats may still come, two names that touch may as well be one.
    let touch = !known.is_complete && seats.windows(2).any(|pair| pair[0].end == pair[1].start);
    match seats.iter().any(|seat| is_new(&seat)) || touch {
        true => NEW_SEAT + usize::from(seats.iter().filter(is_new).any(is_odd)),
        false => 0,
    }
}

/// Whether a new name holds a keyword, is one letter cut from a word, or ends inside a role's name.
fn is_odd(text: &str, seat: &Range<usize>, known: &Known) -> bool {
    let name = &text[seat.clone()];
    let later_letters = || name.char_indices().skip(1).map(|(at, _)| seat.start + at);
    let holds_keyword = later_letters().filter(|&at| may_cut(text, at)).any(|at| {
        keywords_at(&text[at..seat.end])
            .any(|(keyword, length)| CLOSERS.contains(&keyword) && may_cut(text, at + length))
    });
    let is_stub = name.len() < text.len() && !name.is_ascii() && name.chars().count() == 1;
    let splits_role = later_letters().any(|at| {
        (seat.end + 1..=text.len()).filter_map(|end| text.get(at..end)).any(|it| known.is_role(it))
    });
    holds_keyword || is_stub || splits_role
}
