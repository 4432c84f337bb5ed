//! Errors and warnings with the lines that they point at, drawn by miette.

mod excerpt;
#[cfg(test)]
mod tests;

use std::fmt;

use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, Severity, SourceCode,
};

use self::excerpt::Excerpts;
use super::escape;
use crate::base::{Error, ErrorKind, Sources};
use crate::text::Lang;

/// A line of a message that quotes something huge is cut at this many characters.
const LONGEST_LINE: usize = 600;

/// The fact, the places and the hint, ending in a newline.
pub fn diagnostic(error: &Error, sources: &Sources, lang: Lang, color: bool) -> String {
    let (excerpts, labels) = Excerpts::of(&error.places, sources, lang);
    let report = Report { error, lang, excerpts, labels };
    let mut theme =
        if color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    // Like miette's `help:`, these tags are the same in every language, for scripts that look for them.
    theme.characters.warning = "warning:".to_owned();
    theme.characters.error =
        if error.kind == ErrorKind::FailedAssert { "failed:" } else { "error:" }.to_owned();
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_links(false)
        .with_context_lines(0)
        .with_wrap_lines(false);
    let mut painted = String::new();
    match handler.render_report(&mut painted, &report) {
        Ok(()) => painted.trim_start_matches('\n').to_owned(),
        Err(fmt::Error) => format!("error: {report}\n"),
    }
}

/// Text of several lines, each short and free of control codes.
fn safe_lines(text: &str) -> String {
    let lines = text.lines().map(|line| escape::printable(&escape::clipped(line, LONGEST_LINE)));
    lines.collect::<Vec<_>>().join("\n")
}

#[derive(Debug)]
struct Report<'a> {
    error: &'a Error,
    lang: Lang,
    excerpts: Excerpts,
    labels: Vec<LabeledSpan>,
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&safe_lines(&self.error.message.say(self.lang)))
    }
}

impl std::error::Error for Report<'_> {}

impl Diagnostic for Report<'_> {
    fn severity(&self) -> Option<Severity> {
        Some(if self.error.kind == ErrorKind::Warning {
            Severity::Warning
        } else {
            Severity::Error
        })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(safe_lines(&self.error.hint.as_ref()?.say(self.lang))))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpts)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.labels.iter().cloned()))
    }
}
