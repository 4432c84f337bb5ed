//! The lines that an error points at, made short and printable before miette sees them.
//!
//! Given whole sources, miette would count columns in bytes, miss a lone carriage return,
//! print a line of any length, and pass control codes on.

use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use crate::base::{SourceId, Sources, Span};
use crate::report::escape;
use crate::report::lines::Place;
use crate::text::{Lang, Message};

/// The most characters shown of one line, and how many of them may come before the place.
const SHOWN: usize = 100;
const SHOWN_BEFORE: usize = 40;
const MOST_PLACES: usize = 20;

/// The excerpts, one a line, as one text.
#[derive(Debug, Default)]
pub struct Excerpts {
    text: String,
    excerpts: Vec<Excerpt>,
}

#[derive(Debug)]
struct Excerpt {
    source: SourceId,
    name: String,
    /// Counted from 0, in the source.
    line: usize,
    /// The bytes of the source that are shown.
    shown: Range<usize>,
    /// Where the first shown character is: its column in the source, and its byte in the text.
    column: usize,
    at: usize,
    /// Its bytes in the text, with any ellipses and the newline.
    whole: Range<usize>,
}

impl Excerpts {
    /// The excerpts, and the places as labels on them. Places with no source are left out.
    pub fn of(
        places: &[(Span, Message)],
        sources: &Sources,
        lang: Lang,
    ) -> (Self, Vec<LabeledSpan>) {
        let has_source = |span: &Span| !sources.name(span.source).is_empty();
        let mut places: Vec<_> = places
            .iter()
            .filter(|(span, _)| has_source(span))
            .take(MOST_PLACES)
            .enumerate()
            .collect();
        let main = places.first().map(|(_, (span, _))| span.source);
        places.sort_by_key(|(_, (span, _))| (Some(span.source) != main, *span));

        let mut excerpts = Self::default();
        let labels = places.into_iter().map(|(rank, (span, label))| {
            let label = (!label.is_empty()).then(|| super::safe_lines(&label.say(lang)));
            let range = excerpts.show(*span, sources);
            match rank {
                0 => LabeledSpan::new_primary_with_span(label, range),
                _ => LabeledSpan::new_with_span(label, range),
            }
        });
        let labels = labels.collect();
        (excerpts, labels)
    }

    /// Sees that the start of `span` is shown, and gives its shown part as bytes of the text.
    fn show(&mut self, span: Span, sources: &Sources) -> Range<usize> {
        let source = sources.text(span.source);
        let place = Place::of(source, sources.line_starts(span.source), span.start as usize);
        let is_shown = |last: &Excerpt| {
            last.source == span.source
                && last.line == place.line
                && (place.at < last.shown.end || last.shown.end == place.whole_line.end)
        };
        let excerpt = match self.excerpts.pop_if(|last| is_shown(last)) {
            Some(last) => last,
            None => self.add(&place, span.source, sources),
        };
        let end = source.ceil_char_boundary(span.end as usize).clamp(place.at, excerpt.shown.end);
        let moved = |to| excerpt.at + escape::printable(&source[excerpt.shown.start..to]).len();
        let range = moved(place.at)..moved(end);
        self.excerpts.push(excerpt);
        range
    }

    fn add(&mut self, place: &Place, source: SourceId, sources: &Sources) -> Excerpt {
        let line = &sources.text(source)[place.whole_line.clone()];
        let byte_of = |column| line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
        let is_short = byte_of(SHOWN) == line.len();
        let column = if is_short { 0 } else { place.column.saturating_sub(SHOWN_BEFORE) };
        let (from, to) = (byte_of(column), byte_of(column + SHOWN));

        let start = self.text.len();
        self.text += if from > 0 { "…" } else { "" };
        let at = self.text.len();
        self.text += &escape::printable(&line[from..to]);
        self.text += if to < line.len() { "…\n" } else { "\n" };
        Excerpt {
            source,
            name: escape::printable(sources.name(source)),
            line: place.line,
            shown: place.whole_line.start + from..place.whole_line.start + to,
            column,
            at,
            whole: start..self.text.len(),
        }
    }
}

impl SourceCode for Excerpts {
    /// Refuses a span over excerpts that are not consecutive lines, so that miette keeps them apart.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let index = |at| self.excerpts.partition_point(|excerpt| excerpt.whole.end <= at);
        let run = self.excerpts.get(index(span.offset())..=index(span.offset() + span.len()));
        let follows =
            |[one, next]: &[Excerpt; 2]| next.source == one.source && next.line == one.line + 1;
        let run = run.filter(|run| run.array_windows().all(follows)).unwrap_or_default();
        let (first, last) = run.first().zip(run.last()).ok_or(MietteError::OutOfBounds)?;

        let whole = first.whole.start..last.whole.end;
        let before = self.text.get(first.at..span.offset()).unwrap_or_default();
        Ok(Box::new(MietteSpanContents::new_named(
            first.name.clone(),
            self.text[whole.clone()].as_bytes(),
            whole.into(),
            first.line,
            first.column + before.chars().count(),
            run.len(),
        )))
    }
}
