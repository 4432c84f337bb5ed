//! Lines of source text, with any of the line endings that the parser knows.

use std::ops::Range;

use crate::base::LINE_ENDINGS as ENDINGS;

/// A position in a text. Lines and columns count from 0, and columns count characters.
pub struct Place {
    pub at: usize,
    pub line: usize,
    pub column: usize,
    /// The bytes of its line, without the ending.
    pub whole_line: Range<usize>,
}

impl Place {
    /// The place of a byte. One past the last line's ending is taken as the end of that line.
    pub fn of(text: &str, line_starts: &[u32], at: usize) -> Self {
        let last = text.trim_end_matches(ENDINGS).len();
        let at = text.floor_char_boundary(at.min(last));
        let at = at - usize::from(text[..at].ends_with('\r') && text[at..].starts_with('\n'));
        let line = line_starts.partition_point(|&start| start as usize <= at) - 1;
        let (start, after) = (line_starts[line] as usize, &text[at..]);
        Self {
            at,
            line,
            column: text[start..at].chars().count(),
            whole_line: start..at + after.find(ENDINGS).unwrap_or(after.len()),
        }
    }
}

/// Each line without its ending, and the byte at which it starts.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    text.split_inclusive(ENDINGS).filter_map(move |line| {
        let start = next;
        next += line.len();
        let ends_crlf = line == "\n" && text[..start].ends_with('\r');
        (!ends_crlf).then(|| (start, line.trim_end_matches(ENDINGS)))
    })
}
