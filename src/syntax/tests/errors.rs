use std::fmt::Write;

use super::refusal;
use crate::text::Lang;

/// `mistakes.txt` holds one faulty script a line, with `⏎` for its newlines.
#[test]
fn mistakes_are_explained() {
    let mut explained = String::new();
    for line in include_str!("mistakes.txt").lines() {
        let error = refusal(&line.replace('⏎', "\n"));
        let (span, _) = error.places[0];
        let mut marked = line.replace('⏎', "\n");
        marked.insert(span.end as usize, '»');
        marked.insert(span.start as usize, '«');
        let hint = error.hint.as_ref().map_or("none".to_owned(), |hint| hint.say(Lang::En));
        writeln!(
            explained,
            "{}\n  error: {}\n  hint: {hint}",
            marked.replace('\n', "⏎"),
            error.message.say(Lang::En)
        )
        .unwrap();
    }
    insta::assert_snapshot!(explained);
}
