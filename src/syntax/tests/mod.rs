mod errors;
mod spellings;
mod trees;

use super::parse;
use crate::base::{Error, SourceId};

/// The tree in debug form, without its spans.
fn shape(text: &str) -> String {
    let script = parse(text, SourceId(1)).unwrap_or_else(|error| panic!("{text}: {error:?}"));
    let debug = format!("{:?}", script.statements);
    debug
        .split("span: Span {")
        .map(|part| {
            part.split_once(" }").filter(|_| part.starts_with(" source")).map_or(part, |it| it.1)
        })
        .collect()
}

#[track_caller]
fn assert_same(pairs: &[(&str, &str)]) {
    for (written, plain) in pairs {
        assert_eq!(shape(written), shape(plain), "{written}");
    }
}

#[track_caller]
fn refusal(text: &str) -> Error {
    parse(text, SourceId(1)).err().unwrap_or_else(|| panic!("accepted: {text}"))
}
