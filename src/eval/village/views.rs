//! `views`, with the lines that it points to.

use indexmap::IndexSet;

use crate::answer::{Body, Quote, Quotes};
use crate::base::{LINE_ENDINGS, Result, SourceId, Span};
use crate::eval::machine::Machine;
use crate::eval::value::Value;
use crate::text::msg;
use crate::village::{self, Village};

impl Machine<'_> {
    pub fn views(&mut self, village: &Value) -> Result<Body> {
        let Value::Village(village) = village else {
            return Err(village.is_not(msg!("kind-village")));
        };
        let (views, remarks) = village::views(village, self.budget)?;
        self.remark(&remarks);
        let refutations = views.claimants.iter().filter_map(|it| it.refutation.as_ref());
        let quotes = self.quotes(village, refutations.flat_map(|it| it.lines.iter().copied()));
        Ok(Body::Views(views, quotes))
    }

    fn quotes(&self, village: &Village, places: impl Iterator<Item = Span>) -> Quotes {
        let line_start = |span: Span| {
            let before = self.program.text(span.source).get(..span.start as usize).unwrap_or("");
            (span.source, before.trim_end_matches(|it| !LINE_ENDINGS.contains(&it)).len())
        };
        let starts: IndexSet<(SourceId, usize)> =
            village.lines.iter().map(|line| line_start(line.span)).collect();
        let is_one_source = starts.iter().all(|start| start.0 == starts[0].0);
        let quote = |span: Span| {
            let start = line_start(span);
            let (before, rest) = self.program.text(span.source).split_at(start.1);
            let line = match is_one_source {
                true => before.matches(LINE_ENDINGS).count() - before.matches("\r\n").count(),
                false => starts.get_index_of(&start).unwrap_or_default(),
            };
            // The event, from after the `;` or `{` before it, so that a result keeps its speaker.
            let (lead, rest) = rest.split_at(span.start as usize - start.1);
            let lead = lead.rsplit([';', '；', '{', '｛']).next().unwrap_or_default();
            let own = rest.get(..(span.end - span.start) as usize).unwrap_or_default();
            (span, Quote { line: line + 1, text: [lead, own].concat().trim().to_owned() })
        };
        Quotes(places.map(quote).collect())
    }
}
