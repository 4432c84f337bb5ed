//! What the word at the cursor may become, for the REPL and for editors alike.

use std::ops::Range;

use super::{Session, topics};
use crate::base::LINE_ENDINGS;
use crate::{report, syntax, village};

/// The words that may replace the start of a word.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The bytes that have been typed of it, which end at the cursor.
    pub range: Range<usize>,
    /// In order, and each once.
    pub words: Vec<String>,
}

impl Session {
    /// Completes the word that ends at byte `cursor`, from the keywords, the names that the session, the text
    /// or a file that it uses defines, and the seats and words of a log. The session is left as it was.
    pub fn complete(&self, name: &str, text: &str, cursor: usize) -> Completion {
        let before = &text[..text.floor_char_boundary(cursor)];
        let above = before.trim_end_matches(|it| !LINE_ENDINGS.contains(&it));
        // With nothing typed, every word would fit.
        if before.chars().next_back().is_none_or(char::is_whitespace) {
            return Completion { range: before.len()..before.len(), words: Vec::new() };
        }
        let mut words = self.interpreter.names();
        words.extend(syntax::keywords().chain(topics::names_in_scripts()).map(String::from));
        words.extend(syntax::names_around(text, before.len()));
        words.extend(self.known_words(name, above));
        let completion = Completion::among(words, before, |it| it.is_alphanumeric() || it == '_');
        if completion.range.is_empty() {
            return Completion { words: Vec::new(), ..completion };
        }
        completion
    }

    /// The names that the lines above bring in, and the seats and the keywords of their log.
    fn known_words(&self, name: &str, above: &str) -> Vec<String> {
        let mut copy = self.copy();
        let file = copy.load(name, above).1.file;
        let survey = self.interpreter.survey(&file);
        let known = survey.map(|survey| survey.names).unwrap_or_default();
        // Mistakes above are not this word's concern, and what could be taken of the log still names seats.
        copy.run_log_of(&file).ok();
        let log = copy.interpreter.log();
        if log.is_none() && !syntax::log::has_events(above, self.setting()) {
            return known;
        }
        let seats = log.into_iter().flat_map(|log| village::log_seats(log).0);
        let seats = seats.map(|seat| report::printable(&seat));
        seats.chain(syntax::log::words().map(String::from)).chain(known).collect()
    }
}

impl Completion {
    /// Those of the words that go on from the end of `before`.
    pub(super) fn among(mut words: Vec<String>, before: &str, in_word: fn(char) -> bool) -> Self {
        let typed = &before[before.trim_end_matches(in_word).len()..];
        // In a log a name may follow a keyword with no space, or start with an emoji.
        let run = before.rsplit(char::is_whitespace).next().unwrap_or_default();
        let longest = words.iter().map(String::len).max().unwrap_or_default();
        let tails = run.char_indices().map(|(at, _)| &run[at..]);
        let tails = tails.filter(|tail| tail.len() <= longest && !tail.is_ascii());
        let fits = |typed: &&str| !typed.is_empty() && words.iter().any(|it| it.starts_with(typed));
        let typed = [typed].into_iter().chain(tails).find(fits).unwrap_or(typed);
        words.retain(|word| word.starts_with(typed));
        words.sort();
        words.dedup();
        Self { range: before.len() - typed.len()..before.len(), words }
    }
}
