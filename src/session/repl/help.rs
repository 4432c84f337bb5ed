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

#[cfg(test)]
mod tests {
    use super::{TOPICS, find, names};
    use crate::session::repl::command;
    use crate::session::{Options, Output, Session};
    use crate::syntax;

    #[test]
    fn every_name_has_one_topic() {
        let library = Options::default().interpreter().names();
        let wanted = syntax::keywords().chain(command::NAMES).map(String::from).chain(library);
        assert_eq!(wanted.filter(|name| find(name).is_err()).collect::<Vec<_>>(), [""; 0]);
        let repeated = |name: &&str| names().filter(|other| other == name).count() > 1;
        assert_eq!(names().filter(repeated).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn every_example_answers_with_no_diagnostic() {
        let mut faults = Vec::new();
        for topic in TOPICS.iter().filter(|topic| {
            !topic.names().any(|name| name == "use" || command::NAMES.contains(&name))
        }) {
            let mut answers = 0;
            Session::new(Options::default()).run(topic.heading, topic.example, &mut |output| {
                match output {
                    Output::Answer(_) => answers += 1,
                    Output::Diagnostic(diagnostic) => faults.push(diagnostic.to_string()),
                }
            });
            if answers == 0 {
                faults.push(format!("{}: no answer", topic.heading));
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
