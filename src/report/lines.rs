//! Lines of source text, which may end in LF, CRLF or CR.

use std::ops::Range;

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
    pub fn of(text: &str, at: usize) -> Self {
        let last = text.trim_end_matches(ENDINGS).len();
        let at = text.floor_char_boundary(at.min(last));
        let at = at - usize::from(text[..at].ends_with('\r') && text[at..].starts_with('\n'));
        let (before, after) = text.split_at(at);
        let start = before.rfind(ENDINGS).map_or(0, |ending| ending + 1);
        Self {
            at,
            line: before.matches(ENDINGS).count() - before.matches("\r\n").count(),
            column: before[start..].chars().count(),
            whole_line: start..at + after.find(ENDINGS).unwrap_or(after.len()),
        }
    }
}

const ENDINGS: [char; 2] = ['\n', '\r'];
