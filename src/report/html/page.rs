//! The page that `wolf share` writes: a scenario as an article, each answer after its question.

use super::{element, source, text, with_code_spans};
use crate::answer::Answer;
use crate::base::{Error, ErrorKind, SourceId, Sources, Span};
use crate::report::escape::html;
use crate::report::layout::Layout;
use crate::report::meter::Meter;
use crate::report::screen::Screen;
use crate::text::Lang;
use crate::text::msg;

const STYLE: &str = concat!(include_str!("answers.css"), include_str!("page.css"));
/// Should any markup ever slip through, it can neither run nor fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
/// With this many answers or more, the page opens with a list of them.
const FEWEST_LISTED: usize = 4;

pub struct Page<'a> {
    pub sources: &'a Sources,
    /// The scenario, then each file that it uses.
    pub files: &'a [SourceId],
    /// Each answer, and its markup.
    pub answers: &'a [(Answer, String)],
    /// Warnings, failed asserts, and any error that ended the run.
    pub problems: &'a [Error],
    pub lang: Lang,
}

impl Page<'_> {
    pub fn html(&self) -> String {
        let scenario = self.files.first().copied().unwrap_or_default();
        let name = self.file_name(scenario);
        let title = html(name.strip_suffix(".wolf").unwrap_or(name));
        let version = env!("CARGO_PKG_VERSION");
        let credit = msg!("page-credit", version = version).say(self.lang);
        format!(
            "<!DOCTYPE html>\n<html lang=\"{lang}\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n\
             <h1>{title}</h1>\n{article}{files}</main>\n{footer}\n</body>\n</html>\n",
            lang = msg!("language-tag").say(self.lang),
            article = self.article(scenario),
            files = self.whole_files(),
            footer = text("footer", "", &credit),
        )
    }

    /// Without its folders, which are the sender's own affair.
    fn file_name(&self, file: SourceId) -> &str {
        self.sources.name(file).rsplit(['/', '\\']).next().unwrap_or_default()
    }

    fn contents(&self) -> String {
        if self.answers.len() < FEWEST_LISTED {
            return String::new();
        }
        let screen = Screen::new(self.lang, Meter::default());
        let entries = self.answers.iter().zip(1..).map(|((answer, _), number)| {
            let layout = Layout::headline(answer, &screen);
            let result = layout.result.as_ref().map(|result| screen.approximate(result));
            let reading = text("small", "", layout.reading.as_deref().unwrap_or_default());
            let result = text("b", "", &result.unwrap_or_default());
            let entry = text("span", "", &layout.title) + &reading + &result;
            format!("<li><a href=\"#answer-{number}\">{entry}</a></li>\n")
        });
        let title = text("h2", "", &msg!("page-answers").say(self.lang));
        element("nav", "", &(title + &element("ol", "", &entries.collect::<String>()))) + "\n"
    }

    fn article(&self, scenario: SourceId) -> String {
        let place = |span: Option<Span>| {
            span.filter(|span| span.source == scenario).map_or(usize::MAX, |span| span.end as usize)
        };
        let answers = self.answers.iter().zip(1..).map(|((answer, markup), number)| {
            let markup = format!("<div id=\"answer-{number}\">{markup}</div>\n");
            (place(Some(answer.span)), markup)
        });
        let problems = self.problems.iter().map(|problem| {
            (place(problem.places.first().map(|(span, _)| *span)), self.problem(problem))
        });
        let mut inserts: Vec<_> = answers.chain(problems).collect();
        inserts.sort_by_key(|(place, _)| *place);

        let lines = source::highlighted(self.sources.text(scenario));
        let (opening, mut rest) = source::split_opening(&lines);
        let mut article = source::article(opening) + &self.contents();
        for (place, markup) in inserts {
            let (before, after) = rest.split_at(rest.partition_point(|line| line.start < place));
            article += &(source::article(before) + &markup);
            rest = after;
        }
        article + &source::article(rest)
    }

    fn problem(&self, problem: &Error) -> String {
        let (class, kind) = match problem.kind {
            ErrorKind::Warning => ("problem warning", msg!("page-warning").say(self.lang)),
            ErrorKind::FailedAssert => ("problem", msg!("page-failed-assert").say(self.lang)),
            _ => ("problem", msg!("page-error").say(self.lang)),
        };
        let labels = problem.places.iter().map(|(_, label)| label);
        let words = [&problem.message].into_iter().chain(labels).chain(&problem.hint);
        let words: Vec<_> = words.map(|words| words.say(self.lang)).collect();
        let lines = words.iter().flat_map(|words| words.lines()).filter(|line| !line.is_empty());
        let paragraphs = lines.map(|line| element("p", "", &with_code_spans(&html(line))));
        element("aside", class, &(text("b", "", &kind) + &paragraphs.collect::<String>())) + "\n"
    }

    /// Every file in one piece, for a reader to copy. The scenario itself starts folded.
    fn whole_files(&self) -> String {
        let files = self.files.iter().enumerate().map(|(index, file)| {
            let name = self.file_name(*file);
            let (state, title) = match index {
                0 => ("class=\"whole\"", msg!("page-whole-scenario")),
                _ => ("open", msg!("page-used-file")),
            };
            let summary =
                text("summary", "", &msg!("aside", text = title, remark = name).say(self.lang));
            let code = source::code(&source::highlighted(self.sources.text(*file)));
            format!("<details {state}>{summary}\n{code}</details>\n")
        });
        element("div", "files", &files.collect::<String>()) + "\n"
    }
}
