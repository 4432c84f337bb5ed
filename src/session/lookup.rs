//! What an editor shows of the word at a place: its help, and where it is defined.

use std::ops::Range;

use super::{Session, topics};
use crate::base::{LINE_ENDINGS, Span};
use crate::eval::File;
use crate::lower::{Meaning, Place};
use crate::syntax::{self, TokenClass};

/// A longer definition is cut short in the help.
const MOST_LINES: usize = 15;

pub struct Lookup {
    /// The word's bytes.
    pub range: Range<usize>,
    /// Plain text.
    pub help: String,
    pub definition: Option<Definition>,
}

pub struct Definition {
    /// The script's own name, or the path of a file that it uses.
    pub file: String,
    pub text: String,
    pub range: Range<usize>,
}

impl Session {
    /// Statements that have mistakes are passed over. The session is left as it was.
    pub(crate) fn look_up(&self, name: &str, text: &str, cursor: usize) -> Option<Lookup> {
        let mut copy = self.copy();
        let (source, loaded) = copy.load(name, text);
        let mentions = self.interpreter.survey(&loaded.file).ok()?.mentions;
        let whole = Span { source, start: 0, end: text.len() as u32 };
        let touched = mentions
            .within(whole)
            .filter(|it| it.place != Place::Log && touches(&it.span.range(), cursor));
        let Some(mention) = touched.last() else { return self.keyword_at(text, cursor) };
        let (help, place) = match &mention.meaning {
            Meaning::Public => (self.help_on(&mention.name)?, None),
            Meaning::BuiltIn(name) => (self.help_on(name)?, None),
            Meaning::Local(place) => (copy.excerpt(*place), Some(*place)),
            Meaning::Defined(place) => {
                (copy.excerpt(statement_at(&loaded.file, *place).unwrap_or(*place)), Some(*place))
            }
        };
        let definition = place.map(|place| Definition {
            file: copy.sources.name(place.source).into(),
            text: copy.sources.text(place.source).into(),
            range: place.range(),
        });
        Some(Lookup { range: mention.span.range(), help, definition })
    }

    fn keyword_at(&self, text: &str, cursor: usize) -> Option<Lookup> {
        let mut stretches = syntax::highlight(text).into_iter();
        let (range, class) = stretches.rfind(|(range, _)| touches(range, cursor))?;
        let word = match class {
            TokenClass::Dice => "dice",
            TokenClass::Keyword | TokenClass::Operator => &text[range.clone()],
            _ => return None,
        };
        Some(Lookup { help: self.help_on(word)?, range, definition: None })
    }

    fn help_on(&self, word: &str) -> Option<String> {
        Some(topics::named(word)?.text(self.options.lang).trim_end().to_owned())
    }

    /// The whole lines of a place, with the comments straight above them.
    fn excerpt(&self, place: Span) -> String {
        let text = self.sources.text(place.source);
        let in_line = |character| !LINE_ENDINGS.contains(&character);
        let above = text[..place.start as usize].trim_end_matches(in_line);
        let end = text.len() - text[place.end as usize..].trim_start_matches(in_line).len();
        let is_comment = |line: &&str| line.trim_start().starts_with(['#', '＃']);
        let mut lines = Vec::from_iter(above.lines().rev().take_while(is_comment).take(MOST_LINES));
        lines.reverse();
        let mut own = text[above.len()..end].lines();
        lines.extend(own.by_ref().take(MOST_LINES));
        lines.extend(own.next().map(|_| "…"));
        lines.join("\n")
    }
}

/// A cursor may stand just after a word.
fn touches(range: &Range<usize>, cursor: usize) -> bool {
    (range.start..=range.end).contains(&cursor)
}

fn statement_at(file: &File, place: Span) -> Option<Span> {
    let (mut waiting, mut seen) = (vec![file], std::collections::HashSet::new());
    while let Some(file) = waiting.pop() {
        let mut spans = file.script.statements.iter().map(|statement| statement.span);
        if let Some(span) = spans.find(|span| span.contains(place)) {
            return Some(span);
        }
        let uses = file.uses.iter().map(|used| &**used);
        waiting.extend(uses.filter(|&used| seen.insert(std::ptr::from_ref(used))));
    }
    None
}
