//! What the editor asks while a scenario is typed.

use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::listener::Listener;
use crate::places::{byte_at, unit_at};
use crate::{options_in, watched};

/// JSON: the start, the end and the class of each stretch to colour.
#[wasm_bindgen]
pub fn highlight(source: &str) -> String {
    let (mut byte, mut unit) = (0, 0);
    let mut units = |to: usize| {
        unit += source[std::mem::replace(&mut byte, to)..to].encode_utf16().count();
        unit
    };
    let stretches = wolf::highlight(source).into_iter().filter(|(range, _)| !range.is_empty());
    let stretches = stretches.map(|(range, class)| {
        json!([units(range.start), units(range.end), format!("{class:?}").to_lowercase()])
    });
    Value::from_iter(stretches).to_string()
}

/// Tells of the problems that show without a run.
#[wasm_bindgen]
pub fn check(source: &str, lang: &str, listener: &Listener) {
    let options = options_in(lang);
    for diagnostic in watched(options, listener).check("", source) {
        listener.diagnostic(&diagnostic, source, options.lang);
    }
}

/// Answers in JSON: where the word at the cursor starts, and what it may become.
#[wasm_bindgen]
pub fn complete(source: &str, cursor: usize, lang: &str, listener: &Listener) {
    let found = watched(options_in(lang), listener).complete("", source, byte_at(source, cursor));
    let from = unit_at(source, found.range.start);
    listener.answer(&json!({ "from": from, "words": found.words }).to_string());
}
