//! What the session finds, in the protocol's shapes.

use serde_json::{Value, json};

use super::documents::Document;
use crate::session::{Diagnostic, Session};
use crate::syntax::{self, TokenClass};
use crate::text::Lang;

/// Each class with the protocol's nearest name for it, which every colour scheme knows.
const COLOURS: [(TokenClass, &str); 6] = [
    (TokenClass::Comment, "comment"),
    (TokenClass::Text, "string"),
    (TokenClass::Number, "number"),
    (TokenClass::Dice, "type"),
    (TokenClass::Keyword, "keyword"),
    (TokenClass::Operator, "operator"),
];
const WHOLE_TEXT: u8 = 1;
const ERROR: u8 = 1;
const WARNING: u8 = 2;

pub fn capabilities() -> Value {
    let legend = json!({ "tokenTypes": COLOURS.map(|it| it.1), "tokenModifiers": [] });
    json!({
        "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT },
        "completionProvider": {},
        "hoverProvider": true,
        "definitionProvider": true,
        "semanticTokensProvider": { "legend": legend, "full": true },
    })
}

/// Every place of a problem is marked, as each line of a conflict may be the wrong one.
pub fn diagnostics(found: &[Diagnostic], document: &Document, lang: Lang) -> Vec<Value> {
    let mut marks = Vec::new();
    for problem in found {
        let severity = if problem.is_warning() || problem.was_stopped() { WARNING } else { ERROR };
        let mut mark = |range, message: String| {
            let range = document.range(range);
            marks.push(
                json!({ "range": range, "severity": severity, "source": "wolf", "message": message }),
            );
        };
        let places = problem.places();
        if places.is_empty() {
            // Its place is in a file that this one uses.
            mark(0..0, problem.to_string().trim().to_owned());
        }
        for (range, label) in places {
            let parts =
                [Some(problem.message_in(lang)), Some(label.say(lang)), problem.hint_in(lang)];
            let parts = parts.into_iter().flatten().filter(|part| !part.is_empty());
            mark(range, Vec::from_iter(parts).join("\n"));
        }
    }
    marks
}

pub fn completion(session: &Session, document: &Document, cursor: usize) -> Option<Value> {
    let found = session.complete(&document.name, &document.text, cursor);
    let range = document.range(found.range);
    let item = |word| json!({ "label": word, "textEdit": { "range": range, "newText": word } });
    // In a log, one more letter may move the start of the word.
    Some(json!({ "isIncomplete": true, "items": Vec::from_iter(found.words.iter().map(item)) }))
}

pub fn hover(session: &Session, document: &Document, cursor: usize) -> Option<Value> {
    let found = session.look_up(&document.name, &document.text, cursor)?;
    let contents = json!({ "kind": "plaintext", "value": found.help });
    Some(json!({ "contents": contents, "range": document.range(found.range) }))
}

pub fn definition(session: &Session, document: &Document, cursor: usize) -> Option<Value> {
    let found = session.look_up(&document.name, &document.text, cursor)?.definition?;
    Some(match found.file == document.name {
        true => document.location(found.range),
        false => Document::at_path(&found.file, &found.text)?.location(found.range),
    })
}

pub fn colours(_: &Session, document: &Document, _: usize) -> Option<Value> {
    let (mut data, mut last) = (Vec::new(), (0, 0));
    for (range, class) in syntax::highlight(&document.text) {
        let (line, unit) = document.position(range.start);
        let length = document.text[range].encode_utf16().count() as u32;
        let colour = COLOURS.iter().position(|it| it.0 == class)? as u32;
        let after = if line == last.0 { unit - last.1 } else { unit };
        data.extend([line - last.0, after, length, colour, 0]);
        last = (line, unit);
    }
    Some(json!({ "data": data }))
}
