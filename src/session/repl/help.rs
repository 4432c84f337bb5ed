//! `:help`.

use crate::base::{Error, Result, nearest};
use crate::session::reading::quoted;
use crate::session::topics::{self, TOPICS, Topic};
use crate::text::{Lang, msg};

pub fn overview(lang: Lang) -> String {
    msg!("help-overview").say(lang) + "\n"
}

pub fn names() -> impl Iterator<Item = &'static str> {
    TOPICS.iter().flat_map(|topic| topic.names())
}

pub fn find(typed: &str) -> Result<&'static Topic> {
    let name = typed.trim_start_matches(':').trim_end_matches("()");
    topics::named(name).or_else(|| topics::named(name.trim_start_matches('.'))).ok_or_else(|| {
        let hint = match nearest(name, names()) {
            Some(near) => msg!("did-you-mean", word = format!(":help {near}")),
            None => msg!("help-lists-topics"),
        };
        Error::mistake(msg!("no-such-help", name = quoted(name))).with_hint(hint)
    })
}

#[test]
fn no_name_has_two_topics_and_every_command_has_one() {
    let repeated = |name: &&str| names().filter(|other| other == name).count() > 1;
    assert_eq!(names().filter(repeated).collect::<Vec<_>>(), [""; 0]);
    assert!(super::command::NAMES.iter().all(|name| find(name).is_ok()));
}
