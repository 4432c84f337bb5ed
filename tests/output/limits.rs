//! A watch stops reading and painting, as it does the work between them.

use std::cell::Cell;
use std::rc::Rc;

use wolf::{Format, Lang, Output, Session, Status, Watch};

use super::session;

/// Counts the polls, and stops the work after the given number.
struct Polls(Rc<Cell<usize>>, usize);

impl Watch for Polls {
    fn check(&self) -> Result<(), String> {
        self.0.set(self.0.get() + 1);
        if self.0.get() > self.1 { Err("enough".to_owned()) } else { Ok(()) }
    }
}

fn assert_stops_with_a_place(mut session: Session, source: &str, polls: usize) {
    session.set_watch(Polls(Rc::default(), polls));
    let mut outputs = Vec::new();
    assert_eq!(session.run("test.wolf", source, &mut |output| outputs.push(output)), Status::Limit);
    assert!(
        matches!(&outputs[..], [Output::Diagnostic(it)] if it.range().is_some()),
        "{outputs:?}"
    );
}

#[test]
fn reading_stops_before_it_reaches_a_late_mistake() {
    assert_stops_with_a_place(session(Format::Text, Lang::En), &("1\n".repeat(2000) + ")"), 1);
}

#[test]
fn painting_stops_in_every_format() {
    let source = "table n in 1..2000 { n }";
    let (polls, mut counting) = (Rc::new(Cell::new(0)), session(Format::Text, Lang::En));
    counting.set_watch(Polls(polls.clone(), usize::MAX));
    assert_eq!(counting.evaluate("test.wolf", source, &mut drop), Status::Done);
    for format in [Format::Text, Format::Markdown, Format::Csv, Format::Json, Format::Html] {
        assert_stops_with_a_place(session(format, Lang::En), source, polls.get());
    }
}

#[test]
fn no_long_step_is_begun_for_a_preview() {
    let session = session(Format::Text, Lang::En);
    let shown = |entry| session.preview(entry, Polls(Rc::default(), usize::MAX));
    assert_eq!(shown("P(2d6 == 7)").as_deref(), Some("  = 1/6 ≈ 16.67%"));
    assert_eq!(shown("factorial(200000)/3^2000000*7^1100000 + 1 + 2"), None);
}
